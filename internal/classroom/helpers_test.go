package classroom

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	gossh "golang.org/x/crypto/ssh"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/lesson"
	"fulcrum/internal/store/workspace"
	"fulcrum/internal/terminal"
	"fulcrum/model"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

const joinCode = "test-code"

// testClass is a server on loopback. Its fields can be changed before open.
type testClass struct {
	*Server
	t           *testing.T
	config      Config
	limits      limits
	newExplorer func(context.Context, model.Config) explorer
	faults      chan error
	lesson      *lesson.Lesson          // the teacher starts in it
	wrapLink    func(net.Conn) net.Conn // the client's end
}

func storeIn(folder string) *workspace.Store {
	return workspace.New(func(string) string { return folder })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newClass(t *testing.T) *testClass {
	c := &testClass{t: t, limits: usualLimits(), faults: make(chan error, 10)}
	c.limits.guessStep = time.Millisecond
	c.newExplorer = func(ctx context.Context, config model.Config) explorer { return model.New(ctx, config) }
	c.config = Config{
		Listen: "127.0.0.1:0", JoinCode: joinCode, Store: storeIn(t.TempDir()), Seed: func() uint64 { return 1 },
		Data: must(load.BuiltIn("anscombe-3", dataset.Request{})), Report: func(fault error) { c.faults <- fault },
	}
	return c
}

func (c *testClass) open() *testClass {
	c.Server = must(start(c.config, c.limits, c.newExplorer))
	c.t.Cleanup(func() {
		if err := c.Close(); err != nil {
			c.t.Error(err)
		}
		for len(c.faults) > 0 {
			c.t.Error(<-c.faults)
		}
	})
	return c
}

func (c *testClass) dial(user string, auth ...gossh.AuthMethod) (*gossh.Client, error) {
	key := must(hostKey(must(c.config.Store.Dir())))
	link := must(net.Dial("tcp", c.Addr().String()))
	c.t.Cleanup(func() { link.Close() })
	if c.wrapLink != nil {
		link = c.wrapLink(link)
	}
	conn, channels, requests, err := gossh.NewClientConn(link, "", &gossh.ClientConfig{
		User: user, Auth: auth, HostKeyCallback: gossh.FixedHostKey(key.PublicKey()),
	})
	if err != nil {
		return nil, err
	}
	return gossh.NewClient(conn, channels, requests), nil
}

func (c *testClass) logIn() *gossh.Client { return must(c.dial("student", gossh.Password(joinCode))) }

// person is someone at a terminal.
type person struct {
	t       *testing.T
	client  *gossh.Client
	session *gossh.Session
	ended   chan error

	typing sync.Mutex
	keys   io.Writer

	mu sync.Mutex

	screen    *vt.Emulator
	output    []byte
	forbidden []string // see watchFor
}

func (c *testClass) newPerson(width, height int) *person {
	return &person{t: c.t, screen: vt.NewEmulator(width, height), ended: make(chan error, 1)}
}

func (c *testClass) connect(user, password string, width, height int) *person {
	p := c.newPerson(width, height)
	p.client = must(c.dial(user, gossh.Password(password)))
	p.session = must(p.client.NewSession())
	p.keys, p.session.Stdout = must(p.session.StdinPipe()), p
	if err := p.session.RequestPty("xterm-256color", height, width, nil); err != nil {
		c.t.Fatal(err)
	}
	if err := p.session.Shell(); err != nil {
		c.t.Fatal(err)
	}
	go func() {
		err := p.session.Wait()
		p.client.Close()
		p.ended <- err
	}()
	return p
}

func (c *testClass) join() *person { return c.connect("student", joinCode, 80, 24).sees("your code") }

// teach runs the teacher's explorer, which keeps its work in the class's store.
func (c *testClass) teach() *person {
	p := c.newPerson(100, 30)
	in, keys := net.Pipe()
	p.keys = keys
	ctx, stop := context.WithCancel(context.Background())
	m := model.New(ctx, model.Config{
		Theme: views.PlainTheme(false), Data: c.config.Data.Clone(), Seed: 7, Store: c.config.Store,
		Room: c.Teacher(), Lesson: c.lesson, Limits: workbench.Limits{People: MaxPeople},
	})
	go func() {
		err := terminal.Attach(ctx, m, terminal.Link{In: in, Out: p, Size: terminal.Size{Width: 100, Height: 30}})
		p.ended <- errors.Join(err, m.Close())
		close(p.ended)
	}()
	c.t.Cleanup(func() {
		stop()
		in.Close()
		if fault, ok := errors.AsType[*terminal.PanicError](<-p.ended); ok {
			c.t.Error(fault)
		}
	})
	return p.sees("ssh -p")
}

// Write answers queries itself, as a white terminal, since the emulator blocks on its own replies.
func (p *person) Write(output []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	shown := bytes.ReplaceAll(output, []byte("\x1b]11;?\a"), nil)
	if len(shown) < len(output) {
		go p.press("\x1b]11;rgb:ffff/ffff/ffff\a")
	}
	shown = bytes.ReplaceAll(shown, []byte("\x1b[6n"), nil) // with no answer, the widths are taken to be right
	before, after, asked := bytes.Cut(shown, []byte("\x1b[5n"))
	for asked {
		go p.press("\x1b[0n")
		_, _ = p.screen.Write(before)
		before, after, asked = bytes.Cut(after, []byte("\x1b[5n"))
	}
	_, _ = p.screen.Write(before)
	p.output = append(p.output, shown...)
	for _, word := range p.forbidden {
		if text := p.screen.String(); strings.Contains(text, word) {
			p.t.Errorf("%q was shown:\n%s", word, text)
			p.forbidden = nil
		}
	}
	return len(output), nil
}

func (p *person) press(keys string) *person {
	p.typing.Lock()
	defer p.typing.Unlock()
	_, _ = io.WriteString(p.keys, keys)
	return p
}

func (p *person) text() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.screen.String()
}

func (p *person) sent() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.output)
}

func eventually(t *testing.T, holds func() bool, complaint func() string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(3 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal(complaint())
		}
	}
}

// sees waits for all the patterns to be on the screen, with each run of white space as one space.
func (p *person) sees(patterns ...string) *person {
	p.t.Helper()
	eventually(p.t, func() bool {
		text := strings.Join(strings.Fields(p.text()), " ")
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return !regexp.MustCompile(pattern).MatchString(text) })
	}, func() string { return fmt.Sprintf("never saw %q in\n%s", patterns, p.text()) })
	return p
}

func (p *person) code() string {
	return regexp.MustCompile(`your code (\S+)`).FindStringSubmatch(p.text())[1]
}

// dropOutlier drops row 3 of anscombe-3.
func (p *person) dropOutlier() *person {
	p.t.Helper()
	return p.press("i").sees("Row 3").press("d").sees("n = 10 of 11")
}

func (p *person) hasTerminalBack() {
	p.t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.screen.IsAltScreen() || p.screen.CursorHidden() || !bytes.Contains(p.output, []byte("\x1b[?1002l")) {
		p.t.Error("the terminal was not restored")
	}
}
