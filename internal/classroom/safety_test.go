package classroom

import (
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	gossh "golang.org/x/crypto/ssh"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/model"
)

func TestOnlyACodeLetsAnyoneIn(t *testing.T) {
	c := newClass(t).open()
	_, key, _ := ed25519.GenerateKey(nil)
	for name, auth := range map[string][]gossh.AuthMethod{
		"nothing": nil, "an empty password": {gossh.Password("")}, "a hyphen": {gossh.Password("-")},
		"a prefix": {gossh.Password(joinCode[:5])}, "a key": {gossh.PublicKeys(must(gossh.NewSignerFromKey(key)))},
	} {
		if _, err := c.dial("student", auth...); err == nil {
			t.Errorf("%s was let in", name)
		}
	}
	guesses := 0
	_, err := c.dial("student", gossh.RetryableAuthMethod(gossh.PasswordCallback(func() (string, error) {
		guesses++
		if guesses > guessesAllowed {
			return joinCode, nil
		}
		return "wrong", nil
	}), 10))
	if err == nil {
		t.Error("a connection had a fourth guess")
	}
	c.join() // from the same address as all those mistakes
}

func TestGuestsGetNoCommandSubsystemOrForwarding(t *testing.T) {
	c := newClass(t).open()
	mark := filepath.Join(t.TempDir(), "mark")
	for command, want := range map[string]string{"touch " + mark: "runs no commands", "": "needs a terminal"} {
		if said, err := must(c.logIn().NewSession()).CombinedOutput(command); err == nil ||
			!strings.Contains(string(said), want) {
			t.Errorf("%q gave %q, %v", command, said, err)
		}
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("the command ran")
	}

	client := c.logIn()
	session := must(client.NewSession())
	if session.RequestSubsystem("sftp") == nil {
		t.Error("SFTP was allowed")
	}
	for _, kind := range []string{"auth-agent-req@openssh.com", "x11-req", "window-change"} {
		if must(session.SendRequest(kind, true, nil)) {
			t.Errorf("%s was allowed", kind)
		}
	}
	for range maxVariables {
		_ = session.Setenv("LANG", "C")
	}
	if session.Setenv("LANG", "C") == nil {
		t.Error("variables are unbounded")
	}
	if _, err := client.NewSession(); err == nil {
		t.Error("a second session was allowed")
	}
	own := must(net.Listen("tcp", "127.0.0.1:0"))
	defer own.Close()
	if _, err := client.Dial("tcp", own.Addr().String()); err == nil {
		t.Error("local forwarding was allowed")
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("remote forwarding was allowed")
	}
}

func TestGuestsReachNoFileAndSeeNoPath(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "private-folder")
	path := filepath.Join(folder, "marks.csv")
	if err := errors.Join(os.Mkdir(folder, 0o700),
		os.WriteFile(path, []byte("a,b\n1,2\n2,1\n3,5\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	c := newClass(t)
	c.config.Data = must(disk.Open(context.Background(), path, dataset.Request{}))
	ann := c.open().connect("student", joinCode, 200, 50).sees("marks.csv", "n = 3")
	ann.press("\td").sees("n = 2 of 3").press("s").sees("cannot be saved")
	ann.press("I").sees("Plotted").press("\r7\rn").sees("1 of ").press("q")
	if text := ann.press("o").sees("Search").text(); strings.Contains(text, "a file") ||
		strings.Contains(text, "earlier work") {
		t.Errorf("Open offers files:\n%s", text)
	}
	if strings.Contains(ann.sent(), "private-folder") {
		t.Error("the path was shown")
	}
	ann.press(path).sees("Nothing matches")
	_ = c.Close()
	if stored := must(os.ReadDir(must(c.config.Store.Dir()))); len(stored) != 2 || stored[0].Name() != "classes" {
		t.Errorf("the state folder holds %v, not the class and the host key alone", stored)
	}
}

func TestPastesAreBoundedAndStayText(t *testing.T) {
	ann := newClass(t).open().join()
	paste := func(text string) *person { return ann.press("\x1b[200~" + text + "\x1b[201~") }
	paste("a,b\n" + strings.Repeat("1,2\n", maxPastedBytes/4)).sees("too large")
	paste("a,b\n" + strings.Repeat("1,2\n", maxPastedCells/2+1)).sees("at most 20.000 cells")
	paste("a\x1b]0;title\a,b\n1,2\n2,1\n3,5\n").sees("pasted table", "n = 3")
	if strings.Contains(ann.sent(), "\x1b]") {
		t.Error("a pasted control sequence came back")
	}
}

// fragile panics at an exclamation mark.
type fragile struct{ *model.Model }

func (f fragile) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyMsg); ok && key.String() == "!" {
		panic("a planted fault")
	}
	_, command := f.Model.Update(msg)
	return f, command
}

func TestAPanicEndsOneSessionAndKeepsItsWork(t *testing.T) {
	c := newClass(t)
	c.newExplorer = func(ctx context.Context, config model.Config) explorer { return fragile{model.New(ctx, config)} }
	ann, bob := c.open().join().dropOutlier(), c.join()
	code := ann.code()
	ann.press("3!").sees("a fault of its own").hasTerminalBack()
	if fault := <-c.faults; !strings.Contains(fault.Error(), "a planted fault") || strings.Contains(ann.sent(), ".go") {
		t.Errorf("the teacher is told %q, and the student %q", fault, ann.text())
	}
	bob.dropOutlier()
	c.connect("ann", code, 80, 24).sees("Welcome back", "n = 10 of 11", "Fit")
}

// stallable is a link that can go dead without closing.
type stallable struct {
	net.Conn
	stalled, closed chan struct{}
}

func (s stallable) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	select {
	case <-s.stalled:
		<-s.closed
	default:
	}
	return n, err
}

func TestAStalledLinkAndAFloodTouchNobodyElse(t *testing.T) {
	c := newClass(t)
	link := stallable{stalled: make(chan struct{}), closed: make(chan struct{})}
	defer close(link.closed)
	teacher := c.open().teach()
	c.wrapLink = func(raw net.Conn) net.Conn { link.Conn = raw; return link }
	dead := c.join().dropOutlier()
	code := dead.code()
	c.wrapLink = nil
	dead.press("V").sees("Following")
	close(link.stalled)

	flooder, ann := c.join(), c.join().press("V")
	go flooder.press(strings.Repeat("\tdd3\x00\xff1", 100_000))
	teacher.dropOutlier()
	ann.sees("n = 10 of 11").press("V").sees("n = 11 ").dropOutlier()
	c.connect("back", code, 80, 24).sees("Following").press("V").sees("n = 10 of 11")
}

func TestConnectionsAreBounded(t *testing.T) {
	c := newClass(t)
	c.limits.guests, c.limits.arriving, c.limits.absent = 1, 2, 1
	c.open()
	var silent []net.Conn
	for range 2 {
		conn := must(net.Dial("tcp", c.Addr().String()))
		defer conn.Close()
		must(conn.Read(make([]byte, 1)))
		silent = append(silent, conn)
	}
	ann := c.join()
	closes(t, silent[0])
	c.connect("bob", joinCode, 80, 24).sees("classroom is full")

	code := ann.code()
	c.connect("ann", code, 80, 24).sees("Welcome back").press("q").sees("To get your work back")
	c.join().press("q").sees("To get your work back")
	if _, err := c.dial("ann", gossh.Password(code)); err == nil {
		t.Error("work is kept for more absent students than the limit")
	}
}

func closes(t *testing.T, conn net.Conn) {
	t.Helper()
	_ = conn.SetReadDeadline(time.Now().Add(30 * time.Second))
	if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the connection was left open")
	}
}

func TestLoginAndIdleTimeAreBounded(t *testing.T) {
	slow := newClass(t)
	slow.limits.login = 50 * time.Millisecond
	conn := must(net.Dial("tcp", slow.open().Addr().String()))
	defer conn.Close()
	closes(t, conn)

	idle := newClass(t)
	idle.limits.idle = 50 * time.Millisecond
	idle.open().connect("student", joinCode, 80, 24).sees("idle for too long",
		"To get your work back").hasTerminalBack()
}

func TestWindowsAreBounded(t *testing.T) {
	ann := newClass(t).open().connect("student", joinCode, maxColumns+20, maxLines+5).sees(`\? help`)
	lines := strings.Split(strings.TrimRight(ann.text(), " \n"), "\n")
	if width := len([]rune(strings.TrimRight(lines[2], " "))); len(lines) != maxLines || width != maxColumns {
		t.Errorf("the screen is %d×%d", width, len(lines))
	}
}

func TestShuttingDownRestoresTerminalsAndLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	c := newClass(t).open()
	students := []*person{c.join(), c.join().press("V"), c.join().press("6\t\tm")}
	must(c.logIn().NewSession()) // never asks for a shell
	conn := must(net.Dial("tcp", c.Addr().String()))
	defer conn.Close()
	must(conn.Read(make([]byte, 1)))
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
	for _, p := range students {
		p.sees("The class has ended").hasTerminalBack()
	}
	closes(t, conn)
	eventually(t, func() bool { return runtime.NumGoroutine() <= before }, func() string {
		stacks := make([]byte, 1<<20)
		return string(stacks[:runtime.Stack(stacks, true)])
	})
}
