package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"
)

const localMaxPaste = 16 << 20

// Run shows the model on the process's own terminal, which supplies the keys
// even if stdin is a pipe. It returns nil when the model quits, and otherwise a
// *SignalError, a *PanicError or the cause of ctx's end. By then the terminal is
// restored and none of the model's methods is running.
func Run(ctx context.Context, m Model, stdin io.Reader, stdout io.Writer) error {
	screen, ok := stdout.(*os.File)
	if !ok || !IsTerminal(screen) {
		return errors.New("standard output is not a terminal")
	}
	keyboard, ok := stdin.(*os.File)
	if !ok || !IsTerminal(keyboard) {
		var err error
		keyboard, err = os.OpenFile(keyboardPath, os.O_RDWR, 0)
		if err != nil {
			return fmt.Errorf("cannot read keys from the terminal: %w", err)
		}
		defer keyboard.Close()
	}
	keys, stopKeys, err := readKeys(keyboard)
	if err != nil {
		return fmt.Errorf("cannot read keys from the terminal: %w", err)
	}
	defer stopKeys()

	resized := make(chan Size)
	s := newSession(ctx, Link{In: keys, Out: screen, Resized: resized, MaxPaste: localMaxPaste})
	defer s.end(nil)
	s.suspendKey = make(chan struct{}, 1)
	c := &console{session: s, keyboard: keyboard, screen: screen, resized: resized}

	fatal := make(chan os.Signal, 1)
	signal.Notify(fatal, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(fatal)
	go func() {
		select {
		case received := <-fatal:
			s.end(&SignalError{Signal: received.(syscall.Signal)})
		case <-s.ctx.Done():
		}
	}()

	err = c.run(m)
	if errors.Is(err, ErrDisconnected) {
		err = &SignalError{Signal: syscall.SIGHUP}
	}
	// A hang-up comes from the kernel and again from the shell. The second must
	// not kill the caller while it saves its work.
	if ended, ok := errors.AsType[*SignalError](err); ok && ended.Signal == syscall.SIGHUP {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // Ignore would race with one already on its way
	}
	return err
}

// console is the process's own terminal.
type console struct {
	*session
	keyboard, screen *os.File
	resized          chan<- Size
	restore          func() // undoes raw mode; nil while the shell has the terminal
}

func (c *console) size() Size {
	width, height, _ := term.GetSize(int(c.screen.Fd())) // zero on failure, like an unsized terminal
	return Size{width, height}
}

// reportSize passes the current size to the model.
func (c *console) reportSize() {
	select {
	case c.resized <- c.size():
	case <-c.ctx.Done():
	}
}

// acquire takes the terminal from the shell.
func (c *console) acquire() {
	restore, err := makeRaw(c.keyboard, c.screen)
	if err != nil {
		c.end(fmt.Errorf("cannot set up the terminal: %w", err))
		return
	}
	if c.restore == nil { // otherwise the modes to go back to are known already
		c.restore = restore
	}
	c.show()
}

// release leaves the terminal as it was found.
func (c *console) release() {
	c.hide()
	if c.restore != nil {
		c.restore()
		c.restore = nil
	}
}
