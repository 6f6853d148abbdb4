package model

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/dataset"
	"fulcrum/model/job"
	"fulcrum/model/ui"
)

// errands lead to places that random keys seldom reach. A step is a key, ":" and an action, or "'" and
// text to paste, in which X and Y stand for the plotted columns. shows is on the screen after them.
var errands = []struct{ steps, shows string }{
	{"8", "All pairs"}, {"8;T;S", "Sorted by"},
	{"&;'X > 2 or Y < 4;enter", "where"}, {"&;'not (log(X) >= Y / 0)", "Kept"}, {"&;'X != X", "Filter"},
	{":new-column;'q = Y / (X - 2);enter;x", "q →"}, {":new-column;'big = X > 2;enter;g;&;'big;enter", "where big"},
	{":new-column;'e = exp(X * Y);enter;y;8", "All pairs"},
	{"I;tab", "header"},
	{":fit-parabola;3", "by fitted"}, {":fit-cubic;b;:solve;'5;enter", "cubic"}, {":fit-origin;4", "side by side"},
	{":weights;'z;enter", "weight"}, {":counts;'z;enter;5", "counted by z"},
	{":weights;'z;enter;8;T", "Ranks take no weights"},
	{":tipping;right;right", "taken out"}, {":tipping;up;end", "taken out"},
	{"2;D;:before-after", "Before and after"}, {"2;D;:before-after;e;'3;enter", "Before and after"},
	{"6;:shuffle;enter;m", "huffle"}, {"6;:bootstrap;enter;m", "resample"},
	{"4;:held-fixed;t", "held fixed"}, {"E", "eport"},
}

// perform is the message that runs an action, as help would, if it applies by then.
func (u *user) perform(id ui.ActionID) tea.Msg {
	return job.Done(func() {
		for _, a := range u.keymap.Active() {
			if a.ID == id && a.Applies() && u.host.Dialog == nil && !u.page.TooSmall() {
				u.keymap.Perform(&a, ui.Step{})
				return
			}
		}
	})
}

// errand gives the messages of some steps, after those that leave any dialog for Explore.
func (u *user) errand(steps string) (messages []tea.Msg) {
	s := u.bench().Study
	columns := strings.NewReplacer("X", "`"+s.Column(s.Analysis.X).Name+"`", "Y", "`"+s.Column(s.Analysis.Y).Name+"`")
	for step := range strings.SplitSeq("esc;esc;1;"+steps, ";") {
		switch step[0] {
		case ':':
			messages = append(messages, u.perform(ui.ActionID(step[1:])))
		case '\'':
			messages = append(messages, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(columns.Replace(step[1:])), Paste: true})
		default:
			messages = append(messages, keyNamed(step))
		}
	}
	return messages
}

func TestEachErrandArrives(t *testing.T) {
	var request dataset.Request
	request.Columns.Group, request.Columns.Control = "g", "z"
	data := fromText(t, "x,y,g,z\n1,2,a,1\n2,3,b,3\n3,9,a,2\n4,5,b,5\n5,6,a,3\n6,11,b,1\n7,8,a,2\n8,13,b,4\n", request)
	for _, e := range errands {
		t.Run(e.steps, func(t *testing.T) {
			u := startWith(t, Config{Data: data.Clone()})
			for _, msg := range u.errand(e.steps) {
				u.tell(msg)
			}
			u.sees(e.shows)
		})
	}
}
