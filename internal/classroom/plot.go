package classroom

import (
	"errors"
	"fmt"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/model/class"
	"fulcrum/model/workbench"
)

// Why the room refuses an edit, as sentences for the screen.
var (
	errOwnPoint  = refusal("in the class plot you can only add and move your own point")
	errFrozen    = refusal("the teacher has frozen the class plot")
	errOldPlot   = refusal("the teacher has started another class plot")
	errHalfPoint = refusal("a point needs both measurements")
	errPlotFull  = refusal(fmt.Sprintf("the class plot is full, at %d points", maxPlotPoints))
	errModerates = refusal("the teacher can correct, drop, bring back or delete the students' points")
)

func refusal(why string) error { return errors.New(format.Sentence(why)) }

// spareEdits is how far the plot's history may outgrow its points before it is squashed.
const spareEdits = 100

// classPlot is a point from each student. It holds the rules, whatever an explorer asks.
type classPlot struct {
	data *dataset.Dataset
	// These never change. The students' lacks deleted points and the old values of moved ones.
	forTeacher, forStudents *dataset.Dataset
	rows                    map[codeKey]int // by personal code
	measurements            [2]class.Measurement
	corrections             []correction // the teacher's, oldest first
	frozen                  bool
	hidden                  workbench.Hidden
}

func newClassPlot(x, y string) (*classPlot, error) {
	both, err := class.ParseMeasurements(x, y)
	if err != nil {
		return nil, err
	}
	data := dataset.FromColumns("class plot", table.Numbers(both[0].Name, nil), table.Numbers(both[1].Name, nil))
	return &classPlot{data: data, forTeacher: data.Clone(), forStudents: data.Clone(),
		rows: map[codeKey]int{}, measurements: both}, nil
}

// seenBy gives the plot as a student sees it or, if who is nil, as the teacher does. With no plot it gives nil.
func (p *classPlot) seenBy(who *student) *class.Plot {
	if p == nil {
		return nil
	}
	seen := &class.Plot{Data: p.forStudents, Mine: p.rowOf(who), Frozen: p.frozen, Hidden: p.hidden,
		Measurements: p.measurements}
	if who == nil {
		seen.Data = p.forTeacher
	}
	return seen
}

// rowOf gives the row of a student's point, or −1 if they have none or it was deleted.
func (p *classPlot) rowOf(who *student) int {
	if who == nil {
		return -1
	}
	if row, placed := p.rows[who.key]; placed && p.data.Now().Set.At(row).State != points.Deleted {
		return row
	}
	return -1
}

// place adds a student's point, or moves the one they have.
func (p *classPlot) place(who *student, e dataset.Edit) error {
	row, next := p.rowOf(who), p.data.Now().Set.Len()
	switch {
	case p.frozen:
		return errFrozen
	case e.Op != dataset.Add && (e.Op != dataset.Move || row < 0 || !slices.Equal(e.Rows, points.Rows{row})):
		return errOwnPoint
	case row >= 0:
		p.supersede(row)
		return p.do(dataset.Edit{Op: dataset.Move, Rows: points.Rows{row}, Cells: e.Cells})
	case len(e.Cells) != 2 || e.Cells[0].Column == e.Cells[1].Column:
		return errHalfPoint
	case next >= maxPlotPoints:
		return errPlotFull
	}
	err := p.do(dataset.Edit{Op: dataset.Add, Rows: points.Rows{next}, Cells: e.Cells})
	if deleted, had := p.rows[who.key]; had && err == nil {
		p.supersede(deleted)
	}
	if err == nil {
		p.rows[who.key] = next
	}
	return err
}

func (p *classPlot) do(e dataset.Edit) error {
	if err := p.data.Do(e); err != nil {
		return err
	}
	if _, done := p.data.History(); done > p.data.Now().Set.Len()+spareEdits {
		p.data.Squash()
	}
	p.forTeacher, p.forStudents = p.data.Clone(), p.data.Settled().WithoutPast()
	return nil
}

func (s *seat) StartPlot(x, y string) (*class.Plot, error) {
	r := s.room
	if s != r.teacher {
		return nil, errOwnPoint
	}
	plot, err := newClassPlot(x, y)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	old := r.plot.seenBy(nil)
	if r.plot != nil {
		plot.hidden = r.plot.hidden
	}
	r.plot = plot
	r.noteChange(unkept{class: true})
	r.markStale(r.teacher)
	r.markStale(r.students...)
	return old, nil
}

func (s *seat) FreezePlot(frozen bool) {
	s.changePlot(func(p *classPlot) { p.frozen = frozen })
}

func (s *seat) HideOnPlot(hidden workbench.Hidden) {
	s.changePlot(func(p *classPlot) { p.hidden = hidden })
}

// changePlot lets the teacher, and nobody else, change a setting of the class plot.
func (s *seat) changePlot(change func(*classPlot)) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if s == r.teacher && r.plot != nil {
		change(r.plot)
		r.noteChange(unkept{class: true})
		r.markWatchersStale(class.ThePlot)
	}
}

func (s *seat) EditPlot(of *dataset.Source, e dataset.Edit) (err error) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.plot == nil || r.plot.data.Source() != of:
		return errOldPlot
	case s == r.teacher:
		err = r.plot.moderate(e)
	default:
		err = r.plot.place(s.student, e)
	}
	if err == nil {
		r.notePlotEdit()
	}
	return err
}

func (s *seat) UndoOnPlot() (dataset.Edit, error) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if s != r.teacher || r.plot == nil {
		return dataset.Edit{}, errNothingToUndo
	}
	defer r.notePlotEdit()
	return r.plot.undo()
}

func (r *room) notePlotEdit() {
	r.markStale(r.teacher) // who keeps the plot, whatever is on the screen
	r.markWatchersStale(class.ThePlot)
	r.noteChange(unkept{class: true})
}
