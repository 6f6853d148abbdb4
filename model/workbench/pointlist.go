package workbench

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// pointList is the dialog that takes one point after another. It lies over the side panel, so the chart stays in view.
type pointList struct {
	bench   *Workbench
	line    *dialog.Field
	added   int // by this dialog, and so the most that it may take back
	problem string
	// correcting says that the line holds a point that was taken back.
	correcting bool
}

func (w *Workbench) whyNoList() string {
	if _, limited := w.Policy().OwnRow(); limited {
		return "you have one point here"
	}
	if w.Study.X.Date || w.Study.Y.Date {
		return w.host.Sprintf("dates and times are typed one point at a time, with %s", ui.ActType)
	}
	return ""
}

func (w *Workbench) typeList() {
	list := &pointList{bench: w}
	list.setLine("")
	w.host.Show(list)
}

func (l *pointList) setLine(text string) {
	l.line = dialog.NewField("x y", text).Unselected()
}

// values is a row's x and y as they would be typed.
func (l *pointList) values(row int) (x, y string) {
	s := l.bench.Study
	return table.FormatValue(table.Number, s.Value(s.Analysis.X, row)),
		table.FormatValue(table.Number, s.Value(s.Analysis.Y, row))
}

// Compose implements [ui.Dialog].
func (l *pointList) Compose(o *ui.Overlay) {
	s := l.bench.Study
	note := doc.Text{Text: "Such as 2 65, then enter. Or several: (2, 65) (4, 75)", Ink: doc.Muted}
	if l.problem != "" {
		note = doc.Text{Text: l.problem, Ink: doc.Warn}
	}
	var latest [][3]string
	for row := s.Set.Len() - 1; row >= max(0, s.Set.Len()-o.Area.H); row-- {
		if s.Set.At(row).Visible() {
			x, y := l.values(row)
			latest = append(latest, [3]string{format.Count(row + 1), x, y})
		}
	}
	x, y := format.Name(s.X.Column), format.Name(s.Y.Column)
	o.Add(views.PointList(o.Theme, o.Area, s.Count(), x, y, latest, l.line.View(true), note))

	o.Esc = "close" // the points that were added stay
	if l.canTakeBack() {
		o.Hint("↑", "correct the last")
		o.On("up", "", l.takeBack)
	}
	if strings.TrimSpace(l.line.Text()) == "" {
		o.On("enter", "done", o.Host.Cancel)
		o.On(o.Host.KeyFor(ui.ActType), "", func() {}) // pressed again for the next point
	} else {
		o.On("enter", "add", l.enter)
	}
	o.Other = func(key tea.KeyMsg) {
		switch l.problem = ""; key.Type {
		case tea.KeyTab:
			key.Type = tea.KeySpace
		case tea.KeyBackspace: // it mends a refused line, where a digit starts afresh
			l.line.Unselected()
		}
		l.line.Press(key)
	}
}

// Cancelled implements [ui.Cancellable]. A point that was being corrected goes back as it was. What the last point
// changed is of no interest.
func (l *pointList) Cancelled() {
	if l.correcting && l.line.Text() != "" {
		l.bench.redo()
		l.added++
	}
	if l.added > 0 {
		l.bench.Before = nil
	}
}

func (l *pointList) canTakeBack() bool {
	return l.added > 0 && l.line.Text() == "" && l.bench.Policy().WhyNoUndo() == ""
}

func (l *pointList) takeBack() {
	x, y := l.values(l.bench.Study.Set.Len() - 1)
	l.bench.undo()
	l.added, l.correcting = l.added-1, true
	l.setLine(x + " " + y)
}

func (l *pointList) enter() {
	text := strings.TrimSpace(l.line.Text())
	l.problem = ""
	if err := l.add(text); err != nil {
		l.problem = format.Sentence(err.Error())
		if len(strings.Fields(text)) <= 4 { // the next point would run on from it, but a long line is worth mending
			l.line.SelectAll()
		}
	}
}

// add adds the points on a line, or none if it has a mistake. An x by itself stays to wait for its y.
func (l *pointList) add(text string) error {
	w := l.bench
	words, err := splitPairs(text)
	if err != nil {
		return err
	}
	values := make([]float64, len(words))
	for i, word := range words {
		values[i], err = w.parseValue(i%2, word)
		if err != nil {
			return err
		}
	}
	if len(words) > 1 && len(words)%2 == 1 {
		return fmt.Errorf("that is %d numbers, and each point takes two", len(words))
	}
	for len(words) > 1 {
		a := w.Study.Analysis
		cells := []dataset.Cell{{Column: a.X, Value: values[0]}, {Column: a.Y, Value: values[1]}}
		if !w.placeTyped(dataset.Edit{Op: dataset.Add, Rows: points.Rows{w.Study.Set.Len()}, Cells: cells}) {
			break
		}
		words, values = words[2:], values[2:]
		l.added, l.correcting = l.added+1, false
		w.Select() // a selection would draw the line without it
	}
	l.setLine(strings.Join(append(words, ""), " "))
	return nil
}

var (
	bracketed  = regexp.MustCompile(`\([^()]*\)`)
	tightComma = regexp.MustCompile(`\d,\d`)
	// lonePair is two numbers with a bare comma between, and thousands is one that looks so.
	lonePair  = regexp.MustCompile(`^[^\s,;]+,[^\s,;]+$`)
	thousands = regexp.MustCompile(`^\D*\d{1,3},\d{3}(\.\d*)?$`)
)

// splitPairs cuts a line into numbers. It refuses a comma that could as well be inside a number.
func splitPairs(text string) ([]string, error) {
	split := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" ,;(){}", r) })
	}
	for _, pair := range bracketed.FindAllString(text, -1) {
		if len(split(pair)) != 2 {
			return nil, fmt.Errorf("%s is not one x and one y", pair)
		}
	}
	isOnePair := lonePair.MatchString(text) && !thousands.MatchString(text)
	if lonePair.MatchString(text) && !isOnePair {
		return nil, fmt.Errorf("is that two numbers or one? Type %s, or %s", strings.Replace(text, ",", " ", 1),
			strings.Replace(text, ",", "", 1))
	}
	if tightComma.MatchString(bracketed.ReplaceAllString(text, " ")) && !isOnePair {
		return nil, errors.New("put a space after a comma between numbers, and no comma within a number")
	}
	return split(text), nil
}
