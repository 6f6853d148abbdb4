package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/classroom"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"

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
		{"", "--headless --due friday", "a day or a time"},
		{"", "--headless --due 2001-01-01", "already passed"},
		{"", "--headless --name latest", "--name"},
		{"", "cars --headless --share speed_mph,colour", `--share: there is no column "colour"`},
	} {
		t.Setenv(joinCodeVariable, c.code)
		var said strings.Builder
		status := Run(ended, strings.Fields("serve --listen 127.0.0.1:0 "+c.flags), nil, io.Discard, &said)
		if status != exitUsage || !strings.Contains(said.String(), c.want) {
			t.Errorf("%q: status %d, %s", c.flags, status, &said)
		}
	}
}

func TestServeSaysWhatItShares(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	path := filepath.Join(t.TempDir(), "marks.csv")
	for _, c := range []struct{ last, flags, want string }{
		{"note", "", "2 of 5 columns: hours and score"},
		{"note", "--label name --group set", "3 of 5 columns: hours, score and set"},
		{"note", "--share NAME,5", "4 of 5 columns: name, hours, score and note"},
		{"note", "--share all", "every column"},
		{"all", "--share all", "3 of 5 columns: hours, score and all"},
	} {
		if err := os.WriteFile(path, []byte("name,hours,score,set,"+c.last+"\nAl,1,2,a,p\nBo,2,5,b,q\nCy,4,6,a,r\n"),
			0o600); err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		printed := &stopOnWrite{stop: stop}
		status := Run(ctx, append(strings.Fields("serve --headless --listen 127.0.0.1:0 "+c.flags), path),
			nil, printed, io.Discard)
		if status != 0 || !strings.Contains(printed.String(), "Students start on marks.csv, with "+c.want) {
			t.Errorf("%q: status %d, %s", c.flags, status, printed)
		}
	}
}

// stopOnWrite ends a class once it has begun to print its invitation.
type stopOnWrite struct {
	text []byte
	stop func()
}

func (s *stopOnWrite) Write(p []byte) (int, error) {
	s.stop()
	s.text = append(s.text, p...)
	return len(p), nil
}

func (s *stopOnWrite) String() string { return string(s.text) }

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
	found := regexp.MustCompile(`ssh -p (\d+) 127.0.0.1 .*\n.*: (\S+)\n.*(SHA256:\S+)`).FindStringSubmatch(text)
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
	stop()
	if <-status != 0 {
		t.Error("ending the class was a failure")
	}
}

func TestADueDayLastsToItsEnd(t *testing.T) {
	for text, want := range map[string]time.Time{
		"2027-03-09":             time.Date(2027, 3, 9, 23, 59, 59, 0, time.Local),
		"2027-03-09 17:00":       time.Date(2027, 3, 9, 17, 0, 0, 0, time.Local),
		"2027-03-09T17:00-05:00": time.Date(2027, 3, 9, 22, 0, 0, 0, time.UTC),
		"2027-02-30":             {},
	} {
		if got := parseDue(text); !got.Equal(want) {
			t.Errorf("%s gave %v", text, got)
		}
	}
}

func TestAHeadlessClassAsksAboutTheClustersThatItKeepsPrivate(t *testing.T) {
	text := "dose,pain,hospital\n" // constructed: each of ten hospitals has a level of its own
	for i := range 60 {
		text += fmt.Sprintf("%d,%d,Mercy %d\n", i/6*3+i*i%7, i/6*(i/6)%7*9+i%4, i/6)
	}
	source := dataset.Source{Kind: dataset.FromPipe, Name: "trial", Content: strings.NewReader(text)}
	data, err := load.Read(t.Context(), source, dataset.Request{})
	if err != nil {
		t.Fatal(err)
	}
	private := askAboutClusters(classroom.Config{Data: data})
	shared := askAboutClusters(classroom.Config{Data: data, Share: []int{2}})
	if !strings.Contains(fmt.Sprint(private), `--share "hospital"`) || shared != nil {
		t.Errorf("it says %q, and once they are shared %q", private, shared)
	}
}
