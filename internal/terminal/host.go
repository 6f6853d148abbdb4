package terminal

import (
	"reflect"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/terminal/display"
)

// frame is cells and the size they were made for.
type frame struct {
	cells     *display.Grid
	size      Size
	repaint   bool // what the terminal shows can no longer be trusted
	clipboard display.Clipboard
}

// frameRequest is the painter's message asking for the current frame.
type frameRequest chan frame

// host is the model that Bubble Tea sees. It stands between the loop and the
// caller's model, to render on demand and to turn panics into errors.
type host struct {
	session   *session
	model     Model
	size      Size
	repaint   bool
	clipboard display.Clipboard // to go with the next frame
	slow      display.SlowLink  // as last reported to the model
}

func (h *host) Init() tea.Cmd {
	defer h.session.catchPanic()
	return tea.Batch(h.session.guard(h.model.Init()), h.handle(h.size))
}

func (h *host) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return h, h.handle(msg) }

func (h *host) handle(msg tea.Msg) (cmd tea.Cmd) {
	s := h.session
	defer s.catchPanic()
	if s.ctx.Err() != nil || isUnknownSequence(msg) {
		return nil
	}
	switch event := msg.(type) {
	case frameRequest:
		select {
		case <-s.changed: // this frame covers it
		default:
		}
		event <- frame{h.model.Frame(), h.size, h.repaint, h.clipboard}
		h.repaint, h.clipboard = false, ""
		return nil
	case display.Clipboard:
		h.clipboard = event
		notify(s.changed)
		return nil
	case display.Repaint:
		h.repaint = true
		notify(s.changed)
		return nil
	case endOfInput:
		s.end(ErrDisconnected)
		return nil
	case Size:
		h.size, h.repaint = event.usable(), true
		msg = tea.WindowSizeMsg(h.size)
	case tea.KeyMsg:
		if event.Type == tea.KeyCtrlL {
			return h.handle(display.Repaint{})
		}
		if event.Type == tea.KeyCtrlZ && s.suspendKey != nil {
			notify(s.suspendKey)
			return nil
		}
	}
	reported := h.reportLink()
	_, cmd = h.model.Update(msg)
	notify(s.changed)
	return s.guard(tea.Batch(reported, cmd))
}

// reportLink tells the model if the link's speed has changed.
func (h *host) reportLink() (cmd tea.Cmd) {
	if slow := display.SlowLink(h.session.budget.slow()); slow != h.slow {
		h.slow = slow
		_, cmd = h.model.Update(slow)
	}
	return cmd
}

// View is empty because Bubble Tea calls it after every message.
func (h *host) View() string { return "" }

// isUnknownSequence goes by name because the type is not exported.
func isUnknownSequence(msg tea.Msg) bool {
	return reflect.TypeOf(msg).String() == "tea.unknownCSISequenceMsg"
}

// guard makes a panic in cmd, or in any command that it returns, end the session.
func (s *session) guard(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() tea.Msg {
		defer s.catchPanic()
		msg := cmd()
		// Batches and sequences are both lists of commands; only the first type is exported.
		list := reflect.ValueOf(msg)
		if list.Kind() != reflect.Slice || list.Type().Elem() != reflect.TypeFor[tea.Cmd]() {
			return msg
		}
		guarded := make([]tea.Cmd, list.Len())
		for i := range guarded {
			guarded[i] = s.guard(list.Index(i).Interface().(tea.Cmd))
		}
		return reflect.ValueOf(guarded).Convert(list.Type()).Interface()
	}
}
