package terminal

import (
	"context"
	"encoding/base64"
	"time"

	"fulcrum/internal/terminal/display"
	"fulcrum/internal/terminal/input"
	"fulcrum/internal/terminal/paint"
)

const (
	// Alternate screen, no cursor, no line wrap, mouse drags in SGR form, bracketed paste.
	enterModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h\x1b[?2004h"
	// Clearing first serves terminals that have no alternate screen.
	leaveModes = "\x1b[?2004l\x1b[?1002l\x1b[?1006l\x1b[?7h\x1b[m\x1b[H\x1b[J\x1b[?25h\x1b[?1049l"

	frameInterval = time.Second / 120
	stallWait     = time.Second // how long leaving waits for a blocked write
)

// painter draws frames from when the alternate screen is entered until it is left. Its goroutine does all the writing.
type painter struct {
	cancel context.CancelFunc
	done   chan struct{}
}

// show takes over the screen and paints it in full, unless that is done already.
func (s *session) show() {
	if s.showing {
		return
	}
	previous := s.painter
	ctx, cancel := context.WithCancel(s.ctx)
	done := make(chan struct{})
	s.painter, s.showing = painter{cancel, done}, true
	go func() {
		defer close(done)
		defer s.catchPanic()
		if previous.done != nil {
			<-previous.done
		}
		s.write([]byte(enterModes))
		defer s.write([]byte(leaveModes))
		s.askQuestions()
		s.paintFrames(ctx)
	}()
}

// askQuestions ends with a status query. Terminals answer in order, so its answer shows that no reply is to come.
func (s *session) askQuestions() {
	var queries string
	if s.questions.Widths {
		queries += input.WidthQuery
	}
	if s.questions.Ground {
		queries += groundQuery
	}
	if queries != "" && s.budget.ask() {
		s.write([]byte(queries + statusQuery))
	}
}

// hide gives the screen back.
func (s *session) hide() {
	if !s.showing {
		return
	}
	s.showing = false
	s.painter.cancel()
	select {
	case <-s.painter.done:
		s.budget.awaitReply(s.inputEnded)
	case <-time.After(stallWait):
	}
}

// paintFrames asks for a view only when it can be sent at once, so no frame is
// rendered in vain or goes stale in a queue.
func (s *session) paintFrames(ctx context.Context) {
	var screen *paint.Screen
	var shown *display.Grid
	for s.awaitBudget(ctx) {
		started := time.Now()
		reply := make(frameRequest, 1)
		go s.program.Send(reply)
		var next frame
		select {
		case next = <-reply:
		case <-ctx.Done():
			return
		}
		if screen == nil || next.repaint {
			screen = paint.NewScreen(next.size.Width, next.size.Height)
		}
		out := screen.Paint(next.cells)
		if shown != nil {
			shown.Release()
		}
		shown = next.cells
		if next.clipboard != "" {
			out = append(out, "\x1b]52;c;"+base64.StdEncoding.EncodeToString([]byte(next.clipboard))+"\a"...)
		}
		if len(out) > 0 {
			if s.budget.spend(len(out)) {
				out = append(out, statusQuery...)
			}
			s.write(out)
		}
		select {
		case <-s.changed:
		case <-ctx.Done():
		}
		select {
		case <-time.After(frameInterval - time.Since(started)):
		case <-ctx.Done():
		}
	}
}

// awaitBudget returns false if ctx ends before a frame may be sent.
func (s *session) awaitBudget(ctx context.Context) bool {
	for ctx.Err() == nil {
		wait, ask := s.budget.delay()
		if wait <= 0 {
			return true
		}
		if ask {
			s.write([]byte(statusQuery))
		}
		select {
		case <-s.budget.answers:
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return false
}

func (s *session) write(out []byte) {
	if n, err := s.link.Out.Write(out); err != nil || n < len(out) {
		s.end(ErrDisconnected)
	}
}
