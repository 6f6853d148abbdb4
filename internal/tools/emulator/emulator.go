// Package emulator runs a command on a pseudo-terminal and keeps the screen
// that a user would see. It compiles everywhere, but Start fails on Windows.
package emulator

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const pollInterval = 5 * time.Millisecond

// Terminal is a running command and its screen. It is safe for concurrent use.
type Terminal struct {
	cmd  *exec.Cmd
	pty  *os.File
	done chan struct{} // closed once the command has ended and its output is on the screen
	exit error         // set before done is closed

	mu     sync.Mutex
	screen *vt.Emulator
	output []byte
}

// Start runs cmd in a session of its own, with a new terminal as its
// controlling one and as each standard stream that cmd leaves nil.
// The environment, TERM included, is cmd.Env.
func Start(cmd *exec.Cmd, width, height int) (*Terminal, error) {
	master, err := startOnPTY(cmd, size(width, height))
	if err != nil {
		return nil, err
	}
	t := &Terminal{cmd: cmd, pty: master, done: make(chan struct{}), screen: vt.NewEmulator(width, height)}
	go t.answer()
	go t.show()
	return t, nil
}

func size(width, height int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
}

// answer passes on the emulator's replies to queries. The emulator blocks until
// they are read, so they are drained even when the command has gone.
func (t *Terminal) answer() {
	_, _ = io.Copy(t.pty, t.screen)
	_, _ = io.Copy(io.Discard, t.screen)
}

// show copies the command's output to the screen until it lets go of the terminal.
func (t *Terminal) show() {
	buffer := make([]byte, 64<<10)
	for {
		n, err := t.pty.Read(buffer)
		t.mu.Lock()
		t.output = append(t.output, buffer[:n]...)
		_, _ = t.screen.Write(buffer[:n])
		t.mu.Unlock()
		if err != nil {
			break
		}
	}
	t.exit = t.cmd.Wait()
	close(t.done)
}

// Send types keys, or any other bytes. Those sent to a command that has ended are lost.
func (t *Terminal) Send(keys string) { _, _ = t.pty.WriteString(keys) }

// Resize changes the size of the window, which sends the command SIGWINCH.
func (t *Terminal) Resize(width, height int) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.screen.Resize(width, height)
	return pty.Setsize(t.pty, size(width, height))
}

// Text is the screen without styles or trailing spaces.
func (t *Terminal) Text() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.screen.String()
}

// Output is every byte that the command has written so far.
func (t *Terminal) Output() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return bytes.Clone(t.output)
}

// WaitFor returns once text is on the screen. Its error shows the screen.
func (t *Terminal) WaitFor(text string, timeout time.Duration) error {
	deadline := time.Now().Add(timeout)
	for {
		ended, screen := t.Ended(), t.Text()
		switch {
		case strings.Contains(screen, text):
			return nil
		case ended:
			return fmt.Errorf("the command ended (%v) without showing %q:\n%s", t.cmd.ProcessState, text, screen)
		case time.Now().After(deadline):
			return fmt.Errorf("%q is not on the screen after %v:\n%s", text, timeout, screen)
		}
		time.Sleep(pollInterval)
	}
}

// Ended reports whether Wait would return at once.
func (t *Terminal) Ended() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

// Wait returns what cmd.Wait does, once all the output is on the screen.
func (t *Terminal) Wait() error {
	<-t.done
	return t.exit
}

// Close kills the command and its children if it still runs, and frees the
// terminal. The screen and the output can still be read.
func (t *Terminal) Close() {
	if !t.Ended() {
		killGroup(t.cmd.Process)
	}
	<-t.done
	// The emulator's own Close races with its Read; closing its pipe does not.
	if replies, ok := t.screen.InputPipe().(io.Closer); ok {
		replies.Close()
	}
	t.pty.Close()
}
