// Package terminal runs a Bubble Tea model on the process's own terminal or on
// a remote one. Bubble Tea supplies the event loop and the names of keys; this
// package owns the terminal's modes, its input stream and the painting.
//
// The model gets a tea.WindowSizeMsg first, then one key in each tea.KeyMsg. A
// paste is one message, with no runes if it is too large. It also gets a
// display.Ground or a display.Garbled if the terminal's answers give one, and a display.SlowLink on each change.
package terminal

import (
	"cmp"
	"context"
	"io"
	"runtime/debug"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/terminal/display"
	"fulcrum/internal/terminal/input"
)

const (
	defaultMaxPaste     = 64 << 10
	maxWidth, maxHeight = 1000, 500
)

// Model is a Bubble Tea model that Update changes in place, and that draws cells. View is never called.
type Model interface {
	tea.Model
	// Frame is called only for frames that are sent, so Update must not rely on it. The grid is the caller's, to
	// keep or release.
	Frame() *display.Grid
	// Questions is what the terminal should be asked.
	Questions() display.Questions
}

// Size is a terminal's size in cells.
type Size struct{ Width, Height int }

// usable takes an unsized terminal as 80×24, and bounds the memory that a size can claim.
func (s Size) usable() Size {
	return Size{
		Width:  min(cmp.Or(max(s.Width, 0), 80), maxWidth),
		Height: min(cmp.Or(max(s.Height, 0), 24), maxHeight),
	}
}

// Link is a terminal that is already in raw mode.
type Link struct {
	In       io.Reader
	Out      io.Writer
	Size     Size
	Resized  <-chan Size // may be nil or closed
	MaxPaste int         // in bytes; zero means 64 KiB
}

// Attach shows the model on a remote terminal, using no signals and writing
// only to link.Out. It returns nil when the model quits, and otherwise
// ErrDisconnected, a *PanicError or the cause of ctx's end, even if Out is
// stalled. No goroutine is left once the caller has closed In and Out.
func Attach(ctx context.Context, m Model, link Link) error {
	s := newSession(ctx, link)
	return s.run(m, func() {
		s.show()
		<-s.ctx.Done()
		s.hide()
	})
}

// session is one run of a model on a link.
type session struct {
	ctx        context.Context
	end        context.CancelCauseFunc
	link       Link
	program    *tea.Program
	budget     *budget
	changed    chan struct{} // the model has had a message since the last frame
	suspendKey chan struct{} // nil where Ctrl-Z is an ordinary key
	inputEnded chan struct{}
	questions  display.Questions

	// Only the goroutine that manages the screen uses these.
	painter painter
	showing bool
}

func newSession(ctx context.Context, link Link) *session {
	s := &session{
		link:       link,
		budget:     newBudget(),
		changed:    make(chan struct{}, 1),
		inputEnded: make(chan struct{}),
	}
	s.ctx, s.end = context.WithCancelCause(ctx)
	return s
}

// run drives the model on the calling goroutine. Beside it, manageScreen must
// show the screen, and hide it and return once the session has ended.
func (s *session) run(m Model, manageScreen func()) error {
	events := make(chan input.Event)
	s.questions = m.Questions()
	s.program = tea.NewProgram(&host{session: s, model: m, size: s.link.Size},
		tea.WithContext(s.ctx), tea.WithInput(tokenReader{s, events}), tea.WithOutput(io.Discard),
		tea.WithoutRenderer(), tea.WithoutSignalHandler(), tea.WithoutCatchPanics())

	// Input is read until the screen is given back, to catch the terminal's last reply.
	reading, stopReading := context.WithCancel(context.WithoutCancel(s.ctx))
	var workers sync.WaitGroup
	workers.Go(func() {
		defer close(events)
		defer close(s.inputEnded)
		source := input.Source{Reader: s.link.In, MaxPaste: cmp.Or(s.link.MaxPaste, defaultMaxPaste), Replies: s.budget}
		source.Pump(reading, events)
	})
	workers.Go(func() {
		defer stopReading()
		manageScreen()
	})
	workers.Go(s.forwardResizes)

	_, err := s.program.Run()
	if err != nil {
		err = cmp.Or(context.Cause(s.ctx), err)
	}
	s.end(nil)
	for range events { // too late for the model
	}
	workers.Wait()
	return err
}

func (s *session) forwardResizes() {
	for {
		select {
		case size, open := <-s.link.Resized:
			if !open {
				return
			}
			s.program.Send(size)
		case <-s.ctx.Done():
			return
		}
	}
}

// catchPanic, when deferred, turns a panic into the session's result.
func (s *session) catchPanic() {
	if value := recover(); value != nil {
		s.end(&PanicError{Value: value, Stack: debug.Stack()})
	}
}

// tokenReader gives Bubble Tea one whole token in each Read.
type tokenReader struct {
	session *session
	events  <-chan input.Event
}

// Read is called only once the loop has taken the last token's message, so a
// message sent from here keeps its place in the order.
func (r tokenReader) Read(p []byte) (int, error) {
	for event := range r.events {
		if event.Msg == nil {
			return copy(p, event.Token), nil
		}
		r.session.program.Send(event.Msg)
	}
	r.session.program.Send(endOfInput{})
	return 0, io.EOF
}

// endOfInput follows the last key through the loop.
type endOfInput struct{}
