package dataset

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// maxControls is the limit on columns that are held fixed.
const maxControls = 12

// controlRoles has a role for each place in the list of controls, so that whatever
// renumbers, shares or stores the columns of [Roles] does so for every control.
var controlRoles = func() []Role {
	roles := []Role{RoleControl}
	for i := 1; i < maxControls; i++ {
		role := RoleControl
		role.Name, role.place = "control"+strconv.Itoa(i+1), i+1
		roles = append(roles, role)
	}
	return roles
}()

// IsControl reports whether the role is a place in the list of controls.
func (r Role) IsControl() bool { return r.place > 0 }

// Flag is the name of the role's flag, which the controls share.
func (r Role) Flag() string {
	if r.IsControl() {
		return RoleControl.Name
	}
	return r.Name
}

// SetControls fills the list of controls, and its other places with none.
func (c *Columns[C]) SetControls(controls []C, none C) error {
	if len(controls) > maxControls {
		return fmt.Errorf("at most %d columns can be held fixed", maxControls)
	}
	for i, role := range controlRoles {
		*c.Of(role) = none
		if i < len(controls) {
			*c.Of(role) = controls[i]
		}
	}
	return nil
}

// Controls lists the columns that are held fixed, each once.
func (a Analysis) Controls() (columns []int) {
	for _, role := range controlRoles {
		if column := *a.Of(role); column != table.None && !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// NextControl is the first free place in the list of controls, if there is one.
func (a Analysis) NextControl() (role Role, free bool) {
	for _, role := range controlRoles {
		if *a.Of(role) == table.None {
			return role, true
		}
	}
	return Role{}, false
}

// UnmarshalJSON gives no column to a role that the stored analysis does not name.
func (a *Analysis) UnmarshalJSON(data []byte) error {
	type fields Analysis
	*a = Plotting(table.None, table.None)
	return json.Unmarshal(data, (*fields)(a))
}

// Model is what is fitted.
func (a Analysis) Model() stats.Model {
	m := stats.Model{Degree: a.Degree, Origin: a.Origin}
	if a.Weight != table.None {
		m.Weights = stats.Precision
	} else if a.Count != table.None {
		m.Weights = stats.Frequency
	}
	return m
}

// WeightColumn is the column of weights or of counts, or table.None.
func (a Analysis) WeightColumn() int { return max(a.Weight, a.Count) }

// SetShape chooses a polynomial of some degree, where 1 is a straight line, or a line through the origin.
func (s *Settings) SetShape(degree uint8, origin bool) {
	s.Degree, s.Origin = degree, origin
	if degree == 1 {
		s.Degree = 0
	}
}

// SolveSeparator stands between the values in [Settings.Solve].
const SolveSeparator = ";"

// Targets reads the values of y to solve for, in the column's own units.
func (a Analysis) Targets(t *table.Table) (values []float64, err error) {
	const most = 100
	for text := range strings.SplitSeq(a.Solve, SolveSeparator) {
		if isBlank(text) {
			continue
		}
		y, err := table.ParseValue(t.Columns[a.Y].Kind, text)
		switch {
		case err != nil:
			return nil, fmt.Errorf("cannot solve for y: %w", err)
		case a.LogY && y <= 0:
			return nil, fmt.Errorf("cannot solve for %s, which has no logarithm", format.Datum(y))
		case len(values) == most:
			return nil, fmt.Errorf("at most %d values can be solved for at once", most)
		}
		values = append(values, y)
	}
	return values, nil
}

// PlottedY puts a value of the y column on the chart: NaN where it has no logarithm.
func (s Snapshot) PlottedY(v float64) float64 { return plotted(v, s.Analysis.LogY) }

// checkFit refuses the fits that have no meaning. t has the computed columns, in outline.
func (a Analysis) checkFit(t *table.Table) error {
	isDate := func(j int) bool { return t.Columns[j].Kind == table.Date && !t.Columns[j].Form.Times }
	switch {
	case a.Degree == 1 || a.Degree > stats.MaxDegree:
		return errors.New("the degree of a curve is 2 or 3")
	case a.Weight != table.None && a.Count != table.None:
		return errors.New("choose weights or counts, not both: weights say how precise a row is, " +
			"and counts how many cases it stands for")
	case a.Cluster != table.None && a.NoClusters:
		return errors.New("choose a column of clusters or none, not both")
	case a.Cluster == a.Y:
		return fmt.Errorf("column %s cannot be both y and the clusters, which must not depend on the outcome",
			table.Quote(t.Columns[a.Y].Name))
	case !a.Model().Valid():
		return errors.New("only a straight line can be held to the origin, not a curve")
	case a.Origin && (a.LogX || a.LogY):
		return errors.New("a line through the origin cannot have a log scale, on which there is no 0")
	case a.Origin && (isDate(a.X) || isDate(a.Y)):
		return errors.New("a line through the origin cannot have dates, whose 0 is arbitrary")
	}
	_, err := a.Targets(t)
	return err
}

// checkWeights names the first row that passes the filter with a weight that cannot be one. It walks the data.
func (a Analysis) checkWeights(ctx context.Context, source *table.Table) error {
	column, weighting := a.WeightColumn(), a.Model().Weights
	if column == table.None {
		return nil
	}
	isWrong := func(w float64) bool { return w != 0 && !math.IsNaN(w) && !points.Usable(weighting, w) }
	if column < len(source.Columns) && !slices.ContainsFunc(source.Columns[column].Values, isWrong) {
		return nil
	}
	f, _ := a.compile(ctx, source, source.Rows) // the outline had no mistake
	c := f.table.Columns[column]
	edited := slices.Clone(source.Saved.Added) // an edit only leaves its row out, in a saved file too
	for _, m := range source.Saved.Moved {
		edited = append(edited, m.Row)
	}
	excused := points.RowsOf(edited...)
	for row, w := range c.Values {
		if !isWrong(w) || excused.Has(row) || f.verdicts != nil && f.verdicts[row] != points.Passes {
			continue
		}
		rule := "a count must be a whole number; for rows that differ in precision, use weights"
		switch {
		case weighting == stats.Precision:
			rule = "a weight cannot be negative"
		case w < 0:
			rule = "a count cannot be negative"
		case w > points.MaxCount:
			rule = "a count is at most " + format.Grouped(points.MaxCount)
		}
		return fmt.Errorf("row %d of %s is %s, and %s", row+1, table.Quote(c.Name), format.Datum(w), rule)
	}
	return nil
}

// fitting gives the model and the column of weights, before any edit.
func (a Analysis) fitting(t *table.Table) points.Fitting {
	fitting := points.Fitting{Model: a.Model()}
	if column := a.WeightColumn(); column != table.None {
		fitting.Weights = t.Columns[column].Values
	}
	return fitting
}

// weightAt is a row's weight, with its edits.
func (s Snapshot) weightAt(row int) float64 {
	if column := s.Analysis.WeightColumn(); column != table.None {
		return s.Value(column, row)
	}
	return 1
}

// Completed gives a new point the filter in force, and the mean weight or a count of 1 as a cell of its own.
// Any other edit stays as it is.
func (s Snapshot) Completed(e Edit) Edit {
	if e.Op == Add {
		e.Filter = s.Analysis.Where
	}
	column := s.Analysis.WeightColumn()
	isWritten := slices.ContainsFunc(e.Cells, func(c Cell) bool { return c.Column == column })
	if e.Op != Add || column == table.None || s.IsComputed(column) || isWritten {
		return e
	}
	moments := s.Set.Moments()
	usual, _ := strconv.ParseFloat(strconv.FormatFloat(moments.UsualWeight(), 'g', 4, 64), 64)
	e.Cells = append(slices.Clip(e.Cells), Cell{column, usual})
	return e
}

// NewWeight is the weight that a point would have if it were added at a place on the chart.
func (s Snapshot) NewWeight(x, y float64) float64 {
	s.trial = new(s.Completed(s.Place(s.Set.Len(), x, y)))
	return s.weightAt(s.Set.Len())
}
