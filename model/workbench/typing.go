package workbench

import (
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
)

// TypePoint asks for the values of the user's own point, or the selected one, or a new one.
// A point that is selected only because it was just typed is followed by another.
func (w *Workbench) TypePoint() {
	own, limited := w.Policy().OwnRow()
	selected, one := w.Only()
	switch {
	case own >= 0:
		w.TypeRow(own)
	case one && !limited && w.selectionID != w.selectedByTyping:
		w.TypeRow(selected.Row)
	default:
		w.TypeNew()
	}
}

// TypeNew asks for a new point or, on a chart that began empty, for a list of them.
func (w *Workbench) TypeNew() {
	if w.Study.Source.Kind == dataset.Drawn && w.Shown().Guidance && w.whyNoList() == "" {
		w.typeList()
	} else {
		w.TypeRow(w.Study.Set.Len())
	}
}

// TypeRow asks for a row's x and y in the table's own units. The row after the last is a new one.
func (w *Workbench) TypeRow(row int) {
	s, e := w.Study, dataset.Edit{Op: dataset.Move, Rows: points.Rows{row}}
	title := "Values of " + s.Name(row)
	if row == s.Set.Len() {
		e.Op, title = dataset.Add, "A new point"
	}
	if w.Refuses(w.retarget(e)) {
		return
	}
	form, cells := dialog.Ask(w.host, title, ""), []dataset.Cell{{Column: s.Analysis.X}, {Column: s.Analysis.Y}}
	for i, name := range []string{s.X.Column, s.Y.Column} {
		var text string
		if v := s.Value(cells[i].Column, row); !math.IsNaN(v) {
			text = table.FormatValue(s.Column(cells[i].Column).Kind, v)
		}
		form.Field(format.Name(name), text, func(typed string) (err error) {
			cells[i].Value, err = w.parseValue(i, typed)
			return err
		})
	}
	form.Submit = func() error {
		e.Cells = slices.DeleteFunc(cells, func(c dataset.Cell) bool { return c.Value == s.Value(c.Column, row) })
		if len(e.Cells) > 0 {
			w.placeTyped(e)
		}
		return nil
	}
}

// parseValue reads what was typed for x (axis 0) or y (axis 1).
func (w *Workbench) parseValue(axis int, text string) (float64, error) {
	s := w.Study
	v, err := table.ParseValue(s.Column([]int{s.Analysis.X, s.Analysis.Y}[axis]).Kind, text)
	if err == nil && v <= 0 && []bool{s.X.Log, s.Y.Log}[axis] {
		err = fmt.Errorf("%s has no logarithm", format.Datum(v))
	}
	return v, err
}

// placeTyped is Place for values that were typed, which may lie anywhere.
func (w *Workbench) placeTyped(e dataset.Edit) bool {
	if !w.Place(e) {
		return false
	}
	w.Typed++
	if e.Op == dataset.Add {
		w.selectedByTyping = w.selectionID
	}
	return true
}
