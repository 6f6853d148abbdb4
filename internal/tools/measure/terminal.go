//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/creack/pty"

	"fulcrum/stats"
)

// link is fulcrum at 80×24 in 256 colours, behind a line with a deep buffer. The
// far end answers queries as they reach it, as a black terminal does.
type link struct {
	command *exec.Cmd
	pty     *os.File

	mu      sync.Mutex
	bytes   int
	first   time.Time // when the footer of the first frame arrived
	drained time.Time // when the last byte so far arrives
}

func (b bench) explorer(source string) *exec.Cmd {
	command := exec.Command(b.binary, source)
	command.Env = []string{"TERM=xterm-256color", "LANG=C.UTF-8", "XDG_STATE_HOME=" + b.folder}
	return command
}

// connect starts fulcrum. A rate, in bytes a second, of 0 is no limit.
func (b bench) connect(sample string, rate float64) (*link, error) {
	l := &link{command: b.explorer(sample)}
	var err error
	l.pty, err = pty.StartWithSize(l.command, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		return nil, err
	}
	go func() {
		buffer := make([]byte, 1<<16)
		for n, err := l.pty.Read(buffer); err == nil; n, err = l.pty.Read(buffer) {
			l.receive(buffer[:n], rate)
		}
	}()
	return l, nil
}

func (l *link) receive(chunk []byte, rate float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	l.bytes += len(chunk)
	if l.drained.Before(now) {
		l.drained = now
	}
	if rate > 0 {
		l.drained = l.drained.Add(time.Duration(float64(len(chunk)) / rate * float64(time.Second)))
	}
	if l.first.IsZero() && bytes.Contains(chunk, []byte("help")) {
		l.first = now
	}
	if bytes.Contains(chunk, []byte("\x1b]11;?")) {
		l.send("\x1b]11;rgb:0000/0000/0000\a")
	}
	for range bytes.Count(chunk, []byte("\x1b[5n")) {
		time.AfterFunc(l.drained.Sub(now), func() { l.send("\x1b[0n") })
	}
}

func (l *link) send(text string) { _, _ = l.pty.WriteString(text) } // a lost key shows in the figures

// settle waits until nothing has arrived for a while, and returns the bytes since it last did.
func (l *link) settle(quiet time.Duration) (count int, last time.Time) {
	for {
		time.Sleep(quiet)
		l.mu.Lock()
		count, last = l.bytes, l.drained
		done := !l.first.IsZero() && time.Since(last) >= quiet/2
		if done {
			l.bytes = 0
		}
		l.mu.Unlock()
		if done {
			return count, last
		}
	}
}

// close ends the program, and returns the processor time that it used.
func (l *link) close() time.Duration {
	_ = l.command.Process.Kill()
	_ = l.command.Wait() // it was killed
	l.pty.Close()
	return l.command.ProcessState.UserTime() + l.command.ProcessState.SystemTime()
}

func (b bench) measureTerminal() error {
	var starts, startCPU []float64
	for range 15 {
		begun := time.Now()
		l, err := b.connect("florida-2000", 0)
		if err != nil {
			return err
		}
		l.settle(100 * time.Millisecond)
		starts, startCPU = append(starts, l.first.Sub(begun).Seconds()*1000), append(startCPU, l.close().Seconds()*1000)
	}
	fmt.Printf("\nstart to first frame: median %.1f ms\n", stats.Median(starts))

	l, err := b.connect("florida-2000", 0)
	if err != nil {
		return err
	}
	l.settle(300 * time.Millisecond)
	idle, _ := l.settle(10 * time.Second)
	fmt.Printf("idle for 10 s: %d bytes, and %.1f ms of CPU in all, against %.1f ms for a start alone\n",
		idle, l.close().Seconds()*1000, stats.Median(startCPU))
	return b.measureSteps()
}
