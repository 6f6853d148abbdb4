package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
)

func TestServeRefusesBadUsage(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	ended, stop := context.WithCancel(context.Background())
	stop() // so that a class opened by mistake closes at once
	for _, c := range []struct{ code, flags, want string }{
		{"abc", "--headless", "FULCRUM_JOIN_CODE"},
		{"", "", "--headless"},
		{"", "--headless --listen 127.0.0.1", "an address and a port"},
		{"", "--headless --class-plot height", "two names"},
		{"", "--headless --class-plot height,Height", "different names"},
	} {
		t.Setenv(joinCodeVariable, c.code)
		var said strings.Builder
		status := Run(ended, strings.Fields("serve --listen 127.0.0.1:0 "+c.flags), nil, io.Discard, &said)
		if status != exitUsage || !strings.Contains(said.String(), c.want) {
			t.Errorf("%q: status %d, %s", c.flags, status, &said)
		}
	}
}

func TestServeListensOnLoopbackUnlessTold(t *testing.T) {
	if usual := (&app{}).serveCommand().Flag("listen").DefValue; usual != "127.0.0.1:2222" {
		t.Errorf("it listens on %s", usual)
	}
}

func TestHeadlessServePrintsAWayIn(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv(joinCodeVariable, "")
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer stdout.Close()
		status <- Run(ctx, strings.Fields("serve --headless --listen 127.0.0.1:0"), nil, stdout, io.Discard)
	}()
	var text string
	for lines := bufio.NewScanner(printed); !strings.Contains(text, "Ctrl-C") && lines.Scan(); {
		text += lines.Text() + "\n"
	}
	found := regexp.MustCompile(`ssh -p (\d+) 127.0.0.1\n.*: (\S+)\n.*(SHA256:\S+)`).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("it printed:\n%s", text)
	}
	client, err := ssh.Dial("tcp", "127.0.0.1:"+found[1], &ssh.ClientConfig{
		Auth: []ssh.AuthMethod{ssh.Password(found[2])},
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			if ssh.FingerprintSHA256(key) != found[3] {
				return errors.New("the host key is not the one printed")
			}
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	client.Close()
	if stop(); <-status != 0 {
		t.Error("ending the class was a failure")
	}
}
