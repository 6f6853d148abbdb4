package workbench

import (
	"fmt"
	"math"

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
	form := &dialog.Form{Title: "Values of " + s.Name(row)}
	if row == s.Set.Len() {
		e.Op, form.Title = dataset.Add, "A new point"
	}
	if w.Refuses(w.retarget(e)) {
		return
	}
	columns, names := []int{s.Analysis.X, s.Analysis.Y}, []string{s.X.Column, s.Y.Column}
	for i, column := range columns {
		var text string
		if v := s.Value(column, row); !math.IsNaN(v) {
			text = table.FormatValue(s.Column(column).Kind, v)
		}
		form.AddField(format.Name(names[i]), text)
	}
	form.Submit = func(typed []string) error {
		e.Cells = nil
		for i, column := range columns {
			v, err := w.parseValue(i, typed[i])
			if err != nil {
				return dialog.InField(i, err)
			}
			if v != s.Value(column, row) {
				e.Cells = append(e.Cells, dataset.Cell{Column: column, Value: v})
			}
		}
		if len(e.Cells) > 0 {
			w.placeTyped(e)
		}
		return nil
	}
	w.host.Show(form)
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
