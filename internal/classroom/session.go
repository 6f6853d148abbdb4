package classroom

import (
	"strings"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"fulcrum/internal/terminal"
	"fulcrum/internal/terminal/display"
)

// openSession allows a connection one session. No other kind of channel has a handler.
func openSession(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	if connectionOf(ctx).hasSession.Swap(true) {
		_ = channel.Reject(gossh.Prohibited, "a connection has one session")
		return
	}
	ssh.DefaultSessionHandler(server, conn, filteredChannel{channel}, ctx)
}

// filteredChannel is a session that gets only the requests that an explorer needs. The
// library would store any number of variables, agree to forward an agent, and
// block for good on a resize that comes before the shell.
type filteredChannel struct{ gossh.NewChannel }

const maxVariables = 32

func (s filteredChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, all, err := s.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	allowed := make(chan *gossh.Request)
	go func() {
		defer close(allowed)
		variables, started := 0, false
		for r := range all {
			switch {
			case r.Type == "shell", r.Type == "exec":
				started = true
			case r.Type == "env" && variables < maxVariables && len(r.Payload) <= 256:
				variables++
			case r.Type == "pty-req" && len(r.Payload) <= 2048, r.Type == "window-change" && started:
			default:
				_ = r.Reply(false, nil)
				continue
			}
			allowed <- r
		}
	}()
	return channel, allowed, nil
}

// request is the terminal that a session asked for.
type request struct {
	pty     ssh.Pty
	hasPty  bool
	resized <-chan ssh.Window
}

// noteRequest runs between a session's requests; any later, Pty would race with a resize.
func noteRequest(session ssh.Session, _ string) bool {
	r := &connectionOf(session.Context()).request
	r.pty, r.resized, r.hasPty = session.Pty()
	return true
}

func sizeOf(w ssh.Window) terminal.Size {
	return terminal.Size{Width: min(w.Width, maxColumns), Height: min(w.Height, maxLines)}
}

// sizes passes on the newest size, and never keeps the session's requests waiting.
func (r request) sizes() <-chan terminal.Size {
	if !r.hasPty {
		return nil
	}
	<-r.resized // the first size, which is in pty
	newest := make(chan terminal.Size, 1)
	go func() {
		for window := range r.resized {
			select {
			case <-newest:
			default:
			}
			newest <- sizeOf(window)
		}
	}()
	return newest
}

// lookOf decides a guest's colours and glyphs. Many clients send no locale, and
// nearly all of those can show UTF-8, so it is assumed unless TERM names a DEC terminal.
func lookOf(user string, environ []string) display.Look {
	env := map[string]string{}
	for _, variable := range environ {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	if env["LANG"] == "" && !strings.HasPrefix(env["TERM"], "vt") {
		env["LANG"] = "C.UTF-8"
	}
	look := terminal.DetectRemote(func(name string) string { return env[name] })
	if user == "ascii" || user == "plain" {
		look.Glyphs = display.ASCII
	}
	if user == "mono" || user == "plain" {
		look.Colours = display.NoColour
	}
	return look
}
