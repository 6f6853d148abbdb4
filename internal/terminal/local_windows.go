package terminal

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

const (
	keyboardPath = "CONIN$"
	resizePoll   = 200 * time.Millisecond // a console read as text reports no resizes
)

// readKeys returns a reader that takes nothing from the console once stopped.
func readKeys(keyboard *os.File) (keys io.Reader, stop func(), err error) {
	return consoleReader{keyboard}, func() { _ = windows.CancelIoEx(windows.Handle(keyboard.Fd()), nil) }, nil
}

// consoleReader undoes Go's reading of Ctrl-Z as the end of a console's input.
type consoleReader struct{ file *os.File }

func (r consoleReader) Read(p []byte) (int, error) {
	n, err := r.file.Read(p)
	if errors.Is(err, io.EOF) {
		return copy(p, "\x1a"), nil
	}
	return n, err
}

func makeRaw(keyboard, screen *os.File) (restore func(), err error) {
	in, out := windows.Handle(keyboard.Fd()), windows.Handle(screen.Fd())
	var inMode, outMode uint32
	if err := errors.Join(windows.GetConsoleMode(in, &inMode), windows.GetConsoleMode(out, &outMode)); err != nil {
		return nil, err
	}
	restore = func() {
		_ = windows.SetConsoleMode(in, inMode)
		_ = windows.SetConsoleMode(out, outMode)
	}
	// The extended flag on its own turns off quick edit, which would keep the mouse.
	const rawIn = windows.ENABLE_VIRTUAL_TERMINAL_INPUT | windows.ENABLE_EXTENDED_FLAGS | windows.ENABLE_MOUSE_INPUT
	const rawOut = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	if err := errors.Join(windows.SetConsoleMode(in, rawIn), windows.SetConsoleMode(out, outMode|rawOut)); err != nil {
		restore()
		return nil, err
	}
	return restore, nil
}

func (c *console) run(m Model) error {
	known := c.size()
	c.link.Size = known
	return c.session.run(m, func() {
		defer c.release()
		for c.acquire(); c.ctx.Err() == nil; {
			select {
			case <-time.After(resizePoll):
				if size := c.size(); size != known {
					known = size
					c.reportSize()
				}
			case <-c.ctx.Done():
			}
		}
	})
}
