// Package input turns the bytes a terminal sends into whole events, however the
// link has split or bunched them. Bubble Tea assumes that a read ends on an
// event's boundary, and turns the pieces into keys when it does not.
package input

import (
	"context"
	"io"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

const (
	escapeWait = 50 * time.Millisecond
	// reportWait replaces escapeWait while a report is more likely than the Esc key.
	reportWait = time.Second
	readSize   = 4096
	maxQueued  = 256 // events; beyond this the source is not read
)

// Replies is told of the terminal's answers to status queries.
type Replies interface {
	Expected() bool
	Answered()
}

// Source is a terminal's input.
type Source struct {
	Reader   io.Reader
	MaxPaste int // in bytes; a longer paste is delivered with no runes
	Replies  Replies
}

// Pump sends the source's events in order until ctx ends, or until the source
// has ended and all are taken. Of the mouse motions waiting in a row, only the
// newest is sent. A Read in progress outlives Pump until the reader is closed.
func (s Source) Pump(ctx context.Context, events chan<- Event) {
	var waiting queue
	d := decoder{emit: waiting.add, answered: s.Replies.Answered, paste: paste{limit: s.MaxPaste}}
	chunks := make(chan []byte)
	go readChunks(ctx, s.Reader, chunks)

	var silence <-chan time.Time
	for chunks != nil || len(waiting) > 0 {
		var out chan<- Event
		var next Event
		if len(waiting) > 0 {
			out, next = events, waiting[0]
		}
		in := chunks
		if waiting.full() {
			in = nil
		}
		select {
		case <-ctx.Done():
			return
		case out <- next:
			waiting = slices.Delete(waiting, 0, 1)
			if in == nil { // a wait with bytes left unread is not a pause
				silence = s.timeSilence(&d)
			}
		case chunk, open := <-in:
			d.write(chunk)
			if !open {
				chunks = nil
				d.pause()
			}
			silence = nil
			if !waiting.full() {
				silence = s.timeSilence(&d)
			}
		case <-silence:
			d.pause()
		}
	}
}

// timeSilence starts the timer for a pause, if one would mean anything to d.
func (s Source) timeSilence(d *decoder) <-chan time.Time {
	switch {
	case d.state == inPaste, d.unfinished():
		return time.After(reportWait)
	case !d.ambiguous():
		return nil
	case d.buttonHeld || s.Replies.Expected():
		return time.After(reportWait)
	default:
		return time.After(escapeWait)
	}
}

func readChunks(ctx context.Context, r io.Reader, chunks chan<- []byte) {
	defer close(chunks)
	buffer := make([]byte, readSize)
	for {
		n, err := r.Read(buffer)
		if n > 0 {
			select {
			case chunks <- slices.Clone(buffer[:n]):
			case <-ctx.Done():
				return
			}
		}
		if err != nil {
			return
		}
	}
}

// queue holds the events that the model has not taken yet.
type queue []Event

func (q *queue) add(event Event) {
	if last := len(*q) - 1; last >= 0 && event.motion != "" && (*q)[last].motion == event.motion {
		(*q)[last] = event
		return
	}
	*q = append(*q, event)
}

// full counts a paste as a whole queue, so that large ones cannot pile up.
func (q queue) full() bool {
	return len(q) >= maxQueued || slices.ContainsFunc(q, func(event Event) bool {
		key, ok := event.Msg.(tea.KeyMsg)
		return ok && key.Paste
	})
}
