//go:build unix

package terminal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

const childVariable = "FULCRUM_TEST_TERMINAL_CHILD"

// TestMain lets the test binary stand in for a program that runs a probe.
func TestMain(m *testing.M) {
	RestoreTERM()
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	err := Run(context.Background(), &probe{}, os.Stdin, os.Stdout)
	fmt.Printf("TERM=%s result=%v.\n", os.Getenv("TERM"), err)
	if ended, ok := errors.AsType[*SignalError](err); ok {
		time.Sleep(50 * time.Millisecond) // as if saving
		os.Exit(ended.ExitCode())
	}
	if err != nil {
		os.Exit(1)
	}
}

// child is a process on a pty that answers no query.
type child struct {
	t           *testing.T
	cmd         *exec.Cmd
	master, tty *os.File
	cooked      term.State
	unread      string
}

// start runs a shell script in which $0 is the probe program.
func start(t *testing.T, script string) *child {
	t.Parallel()
	master, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pty:", err)
	}
	c := &child{t: t, master: master, tty: tty, cmd: exec.Command("sh", "-c", script, os.Args[0])}
	c.cooked = c.modes()
	c.cmd.Env = []string{childVariable + "=1", "TERM=xterm-256color", "PATH=" + os.Getenv("PATH"),
		"GORACE=atexit_sleep_ms=0"}
	c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr = tty, tty, tty
	c.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := c.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// A hung child is killed, which ends any read with an error instead of hanging the test.
	stop := func() { _, _ = c.cmd.Process.Kill(), tty.Close() }
	watchdog := time.AfterFunc(30*time.Second, stop)
	t.Cleanup(func() {
		watchdog.Stop()
		stop()
		_ = master.Close()
	})
	return c
}

func (c *child) modes() term.State {
	state, err := term.GetState(int(c.master.Fd()))
	if err != nil {
		c.t.Fatal(err)
	}
	return *state
}

// expect reads up to the end of text, and returns what came before it.
func (c *child) expect(text string) string {
	c.t.Helper()
	for buffer := make([]byte, 4096); !strings.Contains(c.unread, text); {
		n, err := c.master.Read(buffer)
		c.unread += string(buffer[:n])
		if err != nil {
			c.t.Fatalf("no %q in %q: %v", text, c.unread, err)
		}
	}
	before, after, _ := strings.Cut(c.unread, text)
	c.unread = after
	return before
}

func (c *child) expectScreen(text string) {
	c.t.Helper()
	c.expect(enterModes)
	c.expect(text)
	if c.modes() == c.cooked {
		c.t.Error("the terminal is not raw")
	}
}

func (c *child) expectRestored(then string) {
	c.t.Helper()
	c.expect(leaveModes)
	c.expect(then)
	if c.modes() != c.cooked {
		c.t.Error("the terminal is still raw")
	}
}

func (c *child) expectExit(want int) {
	c.t.Helper()
	if err := c.cmd.Wait(); c.cmd.ProcessState.ExitCode() != want {
		c.t.Errorf("ended with %v, want status %d", err, want)
	}
}

func (c *child) press(keys string) { fmt.Fprint(c.master, keys) }

func (c *child) signal(sig syscall.Signal) {
	if err := c.cmd.Process.Signal(sig); err != nil {
		c.t.Fatal(err)
	}
}

func TestSilentTerminalIsAskedNothing(t *testing.T) {
	c := start(t, `exec "$0"`)
	if before := c.expect("{80 24}"); before != enterModes+"\x1b[m\x1b[2J\x1b[1H" {
		t.Errorf("before the first frame: %q", before)
	}
	c.press("q")
	c.expectRestored("TERM=xterm-256color result=<nil>.")
	c.expectExit(0)
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(sig.String(), func(t *testing.T) {
			c := start(t, `exec "$0"`)
			c.expectScreen("{80 24}")
			c.signal(sig)
			c.expectRestored("ended by signal")
			c.expectExit(128 + int(sig))
		})
	}
}

func TestSecondHangUpLeavesTimeToSave(t *testing.T) {
	c := start(t, `exec "$0"`)
	c.expectScreen("{80 24}")
	c.signal(syscall.SIGHUP)
	c.expectRestored("ended by signal")
	_ = c.cmd.Process.Signal(syscall.SIGHUP) // on a busy machine it may have gone already
	c.expectExit(129)
}

func TestClosedTerminalIsAHangUp(t *testing.T) {
	c := start(t, `exec "$0"`)
	c.expectScreen("{80 24}")
	_ = c.master.Close()
	c.expectExit(129)
}

func TestPanicsRestoreTheTerminal(t *testing.T) {
	for _, key := range []string{"U", "V", "B"} {
		t.Run(key, func(t *testing.T) {
			c := start(t, `exec "$0"`)
			c.expectScreen("{80 24}")
			c.press(key)
			c.expectRestored("terminal.explode")
			c.expectExit(1)
		})
	}
}

func TestKeysComeFromTheTerminalWhenStdinIsAPipe(t *testing.T) {
	c := start(t, `echo q | "$0"`)
	c.expectScreen("{80 24}")
	c.press("j")
	c.expect("_j")
	c.press("q")
	c.expectRestored("result=<nil>.")
}

func TestResize(t *testing.T) {
	c := start(t, `exec "$0"`)
	c.expectScreen("{80 24}")
	if err := pty.Setsize(c.master, &pty.Winsize{Cols: 100, Rows: 30}); err != nil {
		t.Fatal(err)
	}
	c.expect("{80 24}_{100 30}")
}

func TestCtrlZStopsTheWholeJobAndFgRepaints(t *testing.T) {
	// The inner shell stands for `go run`. The job is also tried in the background.
	c := start(t, `set -m; sh -c '"$0"; exit' "$0"; echo suspended; read line; bg; sleep 0.3; echo waited; read line; fg`)
	c.expectScreen("{80 24}")
	c.press("j\x1a")
	c.expectRestored("suspended")
	c.press("\n")
	if shown := c.expect("waited"); strings.Contains(shown, "\x1b") || c.modes() != c.cooked {
		t.Errorf("took the terminal from the background: %q", shown)
	}
	c.press("\n")
	c.expectScreen("{80 24}_j")
	c.press("q")
	c.expectRestored("result=<nil>.")
}

func TestCtrlZWithNoShellToReturnToDoesNothing(t *testing.T) {
	c := start(t, `exec "$0"`)
	c.expectScreen("{80 24}")
	c.press("\x1aj")
	if shown := c.expect("_j"); shown != "" {
		t.Errorf("wrote %q", shown)
	}
	c.press("q")
	c.expectExit(0)
}

func TestStopSignal(t *testing.T) {
	c := start(t, `exec "$0"`)
	c.expectScreen("{80 24}")
	stop := func() {
		c.signal(syscall.SIGTSTP)
		var status syscall.WaitStatus
		if _, err := syscall.Wait4(c.cmd.Process.Pid, &status, syscall.WUNTRACED, nil); err != nil || status.Exited() {
			t.Fatalf("status %v, error %v", status, err)
		}
		c.expectRestored("")
	}
	stop()
	c.signal(syscall.SIGCONT)
	c.expectScreen("{80 24}")
	stop()
	c.signal(syscall.SIGTERM)
	c.signal(syscall.SIGCONT)
	c.expect("ended by signal")
	c.expectExit(143)
}
