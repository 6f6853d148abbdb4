//go:build unix

package terminal

import (
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/muesli/cancelreader"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const (
	keyboardPath = "/dev/tty"
	// killWait lets the SIGTERM that a shell sends a stopped job along with SIGCONT arrive.
	killWait = 100 * time.Millisecond
)

// readKeys returns a reader that takes nothing from the terminal once stopped.
func readKeys(keyboard *os.File) (keys io.Reader, stop func(), err error) {
	reader, err := cancelreader.NewReader(keyboard)
	if err != nil {
		return nil, nil, err
	}
	// Closing the reader during a Read would lose the cancellation, so the copier does it.
	keys, copied := io.Pipe()
	go func() {
		_, _ = io.Copy(copied, reader)
		_ = copied.Close()
		_ = reader.Close()
	}()
	return keys, func() {
		reader.Cancel()
		_ = copied.Close()
	}, nil
}

func makeRaw(keyboard, _ *os.File) (restore func(), err error) {
	fd := int(keyboard.Fd())
	before, err := term.MakeRaw(fd)
	return func() { _ = term.Restore(fd, before) }, err
}

// jobSignals are the signals of job control.
type jobSignals struct{ stop, resume chan os.Signal }

func (c *console) run(m Model) error {
	resize := make(chan os.Signal, 1)
	job := jobSignals{make(chan os.Signal, 1), make(chan os.Signal, 1)}
	for sig, channel := range map[os.Signal]chan os.Signal{unix.SIGWINCH: resize, unix.SIGTSTP: job.stop,
		unix.SIGCONT: job.resume} {
		signal.Notify(channel, sig)
		defer signal.Stop(channel)
	}
	c.link.Size = c.size() // after SIGWINCH is caught, so that no change is missed
	return c.session.run(m, func() {
		defer c.release()
		for c.acquire(); c.ctx.Err() == nil; {
			select {
			case <-resize:
				c.reportSize()
			case <-c.suspendKey:
				if hasJobControl() {
					c.release()
					c.suspend(job, wholeJob)
				}
			case <-job.stop:
				c.release()
				c.suspend(job, os.Getpid())
			case <-job.resume: // from SIGSTOP, which cannot be caught
				c.hide()
				c.resume(job)
			case <-c.ctx.Done():
			}
		}
	})
}

// hasJobControl is false under `ssh -t host fulcrum`, where no shell could resume us.
func hasJobControl() bool {
	sid, err := unix.Getsid(0)
	group, _ := unix.Getpgid(0)
	return err == nil && sid != group
}

// wholeJob is the process id that stands for our process group. Ctrl-Z stops all
// of it, as `go run` and pipelines need, and with one signal: if the others stopped
// first, the shell could resume the job before we had stopped.
const wholeJob = 0

// suspend stops a process, or the whole job, until it is continued. It uses SIGSTOP
// because Go cannot give SIGTSTP its default action back once it has been caught.
func (c *console) suspend(job jobSignals, pid int) {
	select {
	case <-job.resume: // an earlier one, which must not end this stop
	default:
	}
	_ = unix.Kill(pid, unix.SIGSTOP)
	select {
	case <-job.resume:
		c.resume(job)
	case <-c.ctx.Done():
	}
}

// resume takes the terminal again, or stops again after the shell's `bg`.
func (c *console) resume(job jobSignals) {
	if c.inForeground() {
		c.acquire()
		c.reportSize()
		return
	}
	select {
	case <-time.After(killWait):
		if c.inForeground() {
			c.resume(job)
		} else {
			c.suspend(job, wholeJob)
		}
	case <-c.ctx.Done():
	}
}

func (c *console) inForeground() bool {
	owner, err := unix.IoctlGetInt(int(c.keyboard.Fd()), unix.TIOCGPGRP)
	group, _ := unix.Getpgid(0)
	return err != nil || owner == group
}
