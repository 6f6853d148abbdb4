package classroom

import (
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/store/archive"
	"fulcrum/model/workbench"
)

// correction is an edit of the teacher's, with its points as they were before it.
type correction struct {
	dataset.Edit
	before []points.Point
}

// maxCorrections bounds how far the teacher can undo.
const maxCorrections = 100

var errNothingToUndo = refusal("there is nothing of yours to undo on the class plot")

func cellsOf(x, y float64) []dataset.Cell {
	return []dataset.Cell{{Column: 0, Value: x}, {Column: 1, Value: y}}
}

func (p *classPlot) moderate(e dataset.Edit) error {
	if e.Op == dataset.Add || e.Op == dataset.Reset {
		return errModerates
	}
	set := p.data.Now().Set
	if err := p.do(e); err != nil {
		return err
	}
	made := correction{Edit: e}
	for _, row := range e.Rows {
		made.before = append(made.before, set.At(row))
	}
	p.corrections = append(p.corrections[max(0, len(p.corrections)+1-maxCorrections):], made)
	return nil
}

// undo takes back the teacher's last correction, except where its student has placed a point since.
func (p *classPlot) undo() (dataset.Edit, error) {
	if len(p.corrections) == 0 {
		return dataset.Edit{}, errNothingToUndo
	}
	last := p.corrections[len(p.corrections)-1]
	p.corrections = p.corrections[:len(p.corrections)-1]
	for _, was := range last.before {
		var err error
		switch last.Op {
		case dataset.Move:
			err = p.do(dataset.Edit{Op: dataset.Move, Rows: points.Rows{was.Row}, Cells: cellsOf(was.X, was.Y)})
		case dataset.Delete:
			err = p.bringBack(was)
		default:
			err = p.setDropped(was.Row, was.State == points.Dropped)
		}
		if err != nil {
			return dataset.Edit{}, err
		}
	}
	return last.Edit, nil
}

// supersede forgets the corrections to a row whose student has just placed their point anew.
func (p *classPlot) supersede(row int) {
	for i := range p.corrections {
		if c := &p.corrections[i]; c.Op == dataset.Move || p.data.Now().Set.At(row).State == points.Deleted {
			c.before = slices.DeleteFunc(c.before, func(was points.Point) bool { return was.Row == row })
		}
	}
	p.corrections = slices.DeleteFunc(p.corrections, func(c correction) bool { return len(c.before) == 0 })
}

func (p *classPlot) setDropped(row int, dropped bool) error {
	e := dataset.Edit{Op: dataset.Restore, Rows: points.Rows{row}}
	if dropped {
		e.Op = dataset.Drop
	}
	return p.do(e)
}

func (p *classPlot) add(x, y float64, dropped bool) (row int, err error) {
	row = p.data.Now().Set.Len()
	if row >= maxPlotPoints {
		return row, errPlotFull
	}
	err = p.do(dataset.Edit{Op: dataset.Add, Rows: points.Rows{row}, Cells: cellsOf(x, y)})
	if err == nil && dropped {
		err = p.setDropped(row, true)
	}
	return row, err
}

// bringBack adds a deleted point as a new row, which takes the old one's place with its student and in earlier
// corrections.
func (p *classPlot) bringBack(was points.Point) error {
	row, err := p.add(was.X, was.Y, was.State == points.Dropped)
	if err != nil {
		return err
	}
	for key, own := range p.rows {
		if own == was.Row {
			p.rows[key] = row
		}
	}
	for _, c := range p.corrections {
		for i := range c.before {
			if c.before[i].Row == was.Row {
				c.before[i].Row = row
			}
		}
	}
	return nil
}

// stored gives the plot as the archive keeps it, or nil if there is no plot.
func (p *classPlot) stored(enrolled []*student) *archive.Plot {
	if p == nil {
		return nil
	}
	owners := map[int]int{}
	for _, who := range enrolled {
		owners[p.rowOf(who)] = who.marks.Number
	}
	stored := &archive.Plot{
		Measurements: [2]string{p.measurements[0].String(), p.measurements[1].String()},
		Frozen:       p.frozen, Hidden: archive.Hidden(p.hidden),
	}
	for point := range p.data.Now().Set.All() {
		if point.State != points.Deleted {
			stored.Points = append(stored.Points, archive.Point{
				Student: owners[point.Row], X: point.X, Y: point.Y, Dropped: point.State == points.Dropped,
			})
		}
	}
	return stored
}

func restorePlot(stored *archive.Plot, enrolled []*student) (*classPlot, error) {
	if stored == nil {
		return nil, nil
	}
	p, err := newClassPlot(stored.Measurements[0], stored.Measurements[1])
	if err != nil {
		return nil, err
	}
	p.frozen, p.hidden = stored.Frozen, workbench.Hidden(stored.Hidden)
	for _, point := range stored.Points {
		row, err := p.add(point.X, point.Y, point.Dropped)
		if err != nil {
			return nil, err
		}
		if who := numbered(enrolled, point.Student); who != nil {
			p.rows[who.key] = row
		}
	}
	return p, nil
}
