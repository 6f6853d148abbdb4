package model

import (
	"context"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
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
	{"4;:held-fixed;i;a", "fixed"}, {"c;u", "nit"}, {"c;f", "time series"}, {"p;'3;enter;right", "redict"},
	{"I;enter", "Semicolons"}, {"I;down;enter", "or 0 for none"}, {"I;down;down;down;down;down;down;enter;end", "unit"},
	{"2;:stage-control", "ottery"}, {"2;:stage-repeat", "trials"}, {"2;D;:before-after;e;'3;enter;P", "chosen"},
	{"6;:simulate-guess;enter;P", "You said"}, {"6;:simulate-coverage;m;P", "true slope"},
	{"6;:simulate-spurious;enter;P", "walk"},
	{"6;:simulate-line-up;enter;P", "real one"}, {"6;:shuffle;m;P", "huffle"}, {"6;:simulate-dial;P;e", "residuals"},
	{"6;:simulate-coverage;enter;e", "residuals"}, {"y;P", "your"},
	{"s;d;enter", "Saved"}, {"s;d;enter;s;f;ctrl+u;'class.csv;enter", "eplace"}, {"8;s;s;enter", "Saved"},
	{"s;m;enter", "Saved"},
	{"o;'a file;enter", "class.csv"}, {"o;'class.csv;enter;ctrl+o", "Resumed"}, {"o;'doubtful.csv;enter", "03/04/2020"},
	{"ctrl+o;o;'earlier work;enter", "class.csv"}, {"'a,b\n1,2\n2,5\n3,4\n", "n = 3"},
	{"o;'blank;enter;e;'1 2;enter;'2 5;enter;up;enter;enter", "n = 2"}, {"i;w;right;up", "Moving row 7"},
	{"o;'book.xlsx;enter;c;w", "Sheet"}, {"o;'class.csv;enter;I;down;down;down;down;down;down;enter;down;enter",
		"The unit of"},
	{"8;tab", "All pairs"}, {":tipping;right;:tipping-select", "Row 8"},
	{"7;enter;a;n;n;a;enter;s;a", "name"}, {"7;a", "1 of "},
	{"o;'class.csv;enter;d;s;d;ctrl+u;'class.csv;enter", "class.csv"},
}

// withinFolder keeps paths that are typed at random inside the scratch folder.
type withinFolder struct{ *folder }

func (f withinFolder) inside(path string) string {
	return filepath.Join(f.root, filepath.Clean("/"+strings.TrimPrefix(path, f.root)))
}

func (f withinFolder) Open(ctx context.Context, path string, request dataset.Request) (*dataset.Dataset, error) {
	return f.folder.Open(ctx, f.inside(path), request)
}

func (f withinFolder) List(path string) ([]fs.DirEntry, error) { return f.folder.List(f.inside(path)) }

func (f withinFolder) Digest(ctx context.Context, path string) (string, error) {
	return f.folder.Digest(ctx, f.inside(path))
}

func (f withinFolder) Write(path string, replace bool, check func() error, write func(io.Writer) error) error {
	return f.folder.Write(f.inside(path), replace, check, write)
}

// startForErrand adds the files that errands use. Keeping work is slow, so only an errand that resumes some has a
// store.
func startForErrand(t *testing.T, config Config, steps string) *user {
	f := newFolder(t)
	f.put(t, "doubtful.csv", "day,y\n03/04/2020,1\n05/06/2020,3\n07/01/2020,2\n")
	book, err := os.ReadFile("../internal/data/read/document/testdata/kinds.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	f.put(t, "book.xlsx", string(book))
	config.Files = withinFolder{f}
	if strings.Contains(steps, "ctrl+o") {
		if err := f.sit(t, "class.csv").keys("i d").Close(); err != nil {
			t.Fatal(err)
		}
		config.Store = workspace.New(func(string) string { return f.path("state") })
	}
	return startWith(t, config)
}

// dragAtRandom gives the messages of a drag, which begins on a point of Explore's if there is one on show.
func (u *user) dragAtRandom(random *rand.Rand, width, height int) []tea.Msg {
	x, y := random.IntN(width+1), random.IntN(height+1)
	rows := u.bench().Study.Set.Len()
	if plots := views.Plots(u.page.Body); len(plots) > 0 && rows > 0 && random.IntN(2) == 0 {
		p := u.row(1 + random.IntN(rows))
		x, y = cellOf(plots[0], chart.XY{X: p.X, Y: p.Y})
	}
	var messages []tea.Msg
	for _, action := range []tea.MouseAction{tea.MouseActionPress, tea.MouseActionMotion,
		tea.MouseActionMotion, tea.MouseActionRelease} {
		messages = append(messages, tea.MouseMsg{X: x, Y: y, Action: action, Button: tea.MouseButtonLeft})
		x, y = x+random.IntN(9)-4, y+random.IntN(5)-2
	}
	if random.IntN(3) == 0 { // a click
		press := messages[0].(tea.MouseMsg)
		return []tea.Msg{press, tea.MouseMsg{X: press.X, Y: press.Y, Action: tea.MouseActionRelease}}
	}
	return messages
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
			messages = append(messages, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(columns.Replace(step[1:])),
				Paste: true})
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
			t.Parallel()
			u := startForErrand(t, Config{Data: data.Clone()}, e.steps)
			for _, msg := range u.errand(e.steps) {
				u.tell(msg)
			}
			u.sees(e.shows)
		})
	}
}
