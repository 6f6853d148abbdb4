//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/creack/pty"

	"fulcrum/stats"
)

// link is fulcrum at 80×24 in 256 colours, behind a line with a deep buffer. The
// far end answers status queries as they reach it, as a terminal does.
type link struct {
	command *exec.Cmd
	pty     *os.File

	mu      sync.Mutex
	bytes   int
	first   time.Time // when the footer of the first frame arrived
	drained time.Time // when the last byte so far arrives
}

// connect starts fulcrum. A rate, in bytes a second, of 0 is no limit.
func (b bench) connect(sample string, rate float64) (*link, error) {
	l := &link{command: exec.Command(b.binary, sample)}
	l.command.Env = []string{"TERM=xterm-256color", "LANG=C.UTF-8", "XDG_STATE_HOME=" + b.folder}
	var err error
	if l.pty, err = pty.StartWithSize(l.command, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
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
	if l.bytes += len(chunk); l.drained.Before(now) {
		l.drained = now
	}
	if rate > 0 {
		l.drained = l.drained.Add(time.Duration(float64(len(chunk)) / rate * float64(time.Second)))
	}
	if l.first.IsZero() && bytes.Contains(chunk, []byte("help")) {
		l.first = now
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

// Palm Beach lies at this cell of the opening screen, counted from 1.
const outlierX, outlierY = 30, 3

func mouse(button, x, y int) string { return fmt.Sprintf("\x1b[<%d;%d;%dM", button, x, y) }

func dragStep(i int) string {
	zigzag := func(i, length int) int { return length - max(i%(2*length)-length, length-i%(2*length)) }
	return mouse(32, outlierX+zigzag(i, 18), outlierY+zigzag(i/2, 8))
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

	for _, trial := range []struct {
		rate float64
		run  func(*link)
	}{
		{0, func(l *link) {
			idle, _ := l.settle(10 * time.Second)
			fmt.Printf("idle for 10 s: %d bytes, and %.1f ms of CPU in all, against %.1f ms for a start alone\n", idle, l.close().Seconds()*1000, stats.Median(startCPU))
		}},
		{0, func(l *link) {
			l.send("k")
			l.countSteps("cursor", func(i int) string { return string("llllkhhhhhhhhjjjllll"[i%20]) })
			l.send(mouse(0, outlierX, outlierY))
			l.countSteps("drag", dragStep)
		}},
		{256_000 / 8, (*link).slowDrag},
	} {
		l, err := b.connect("florida-2000", trial.rate)
		if err != nil {
			return err
		}
		l.settle(300 * time.Millisecond)
		trial.run(l)
		l.close()
	}
	return nil
}

func (l *link) countSteps(name string, step func(i int) string) {
	var counts []float64
	l.settle(100 * time.Millisecond)
	for i := 1; i <= 60; i++ {
		l.send(step(i))
		count, _ := l.settle(50 * time.Millisecond)
		counts = append(counts, float64(count))
	}
	fmt.Printf("bytes for a %s step: median %.0f, most %.0f\n", name, stats.Median(counts), slices.Max(counts))
}

func (l *link) slowDrag() {
	const perSecond = 120
	l.send(mouse(0, outlierX, outlierY))
	ticker := time.NewTicker(time.Second / perSecond)
	defer ticker.Stop()
	for i := 1; i <= 2*perSecond; i++ {
		<-ticker.C
		l.send(dragStep(i))
	}
	ended := time.Now()
	count, last := l.settle(time.Second)
	fmt.Printf("a two-second drag at 256 kbit/s: %d bytes, finished %d ms after the last event\n", count, last.Sub(ended).Milliseconds())
}
