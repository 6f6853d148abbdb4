package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/table"
)

// Analysis says which column has which role, and how x and y are to be treated.
// Flags, dialogs, lessons and saved work all carry this one value. It is comparable.
type Analysis struct {
	Columns[int] // indexes into the table's columns and then the computed ones, or table.None
	Settings
}

// Columns holds something for each [Role]: a column's index, or its name before the table is read.
type Columns[C int | string] struct {
	X      C `json:"x"`
	Y      C `json:"y"`
	Label  C `json:"label"`
	Group  C `json:"group"`
	Size   C `json:"size"`
	Weight C `json:"weight"`
	Count  C `json:"count"`
	// Cluster is the column that the user named. One is looked for if there is none, unless [Settings.NoClusters].
	Cluster C `json:"cluster"`
	// Control and MoreControls are the list of controls, which may have gaps: see [Analysis.Controls].
	Control      C                  `json:"control"`
	MoreControls [maxControls - 1]C `json:"more_controls"`
}

// Settings is the part of an analysis that holds no column's index. A field's JSON key names it in a saved file and,
// with - for _, as a flag.
type Settings struct {
	LogX bool `json:"log_x"`
	LogY bool `json:"log_y"`
	// XName and YName are what the user calls the axes, or "" for the columns' names.
	XName string `json:"x_name,omitempty"`
	YName string `json:"y_name,omitempty"`
	// XUnit and YUnit are the units that the user gave, or "".
	XUnit  string `json:"x_unit,omitempty"`
	YUnit  string `json:"y_unit,omitempty"`
	Series Series `json:"series,omitempty"`
	// NoClusters says that the rows are independent, whatever columns they share. Its flag is --cluster none.
	NoClusters bool `json:"no_clusters,omitempty"`
	// Where is the filter, or "". Computed has a line for each [Definition].
	Where    string `json:"where,omitempty"`
	Computed string `json:"column,omitempty"`
	// Degree is that of a curve, or 0 for a straight line, which Origin holds to (0, 0).
	Degree uint8 `json:"degree,omitempty"`
	Origin bool  `json:"origin,omitempty"`
	// Solve is the values of y at which the fit is read backwards, as they were typed.
	Solve string `json:"solve,omitempty"`
}

// Series is the user's answer to whether the rows are a time series.
type Series string

// The values of Series.
const (
	SeriesUnstated Series = ""
	SeriesYes      Series = "yes"
	SeriesNo       Series = "no"
)

// Role is a part that a column can have in an analysis.
type Role struct {
	Name     string // of its flag, its lesson command and its stored key
	Numeric  bool
	OrText   bool // a Numeric role that also takes a column of categories
	Optional bool
	place    int // of a control in the list of them, from 1; 0 for any other role
}

// The roles.
var (
	RoleX       = Role{Name: "x", Numeric: true}
	RoleY       = Role{Name: "y", Numeric: true}
	RoleLabel   = Role{Name: "label", Optional: true}
	RoleGroup   = Role{Name: "group", Optional: true}
	RoleSize    = Role{Name: "size", Numeric: true, Optional: true}
	RoleWeight  = Role{Name: "weight", Numeric: true, Optional: true}
	RoleCount   = Role{Name: "count", Numeric: true, Optional: true}
	RoleCluster = Role{Name: "cluster", Optional: true}
	RoleControl = Role{Name: "control", Numeric: true, OrText: true, Optional: true, place: 1}

	// Roles lists them in the order in which they are shown.
	Roles = append([]Role{RoleX, RoleY, RoleLabel, RoleGroup, RoleSize, RoleWeight, RoleCount, RoleCluster},
		controlRoles...)
)

// RoleNamed finds a role by its name.
func RoleNamed(name string) (role Role, found bool) {
	i := slices.IndexFunc(Roles, func(r Role) bool { return r.Name == name })
	if i < 0 {
		return Role{}, false
	}
	return Roles[i], true
}

// Of points at the field of a role.
func (c *Columns[C]) Of(role Role) *C {
	switch role {
	case RoleX:
		return &c.X
	case RoleY:
		return &c.Y
	case RoleLabel:
		return &c.Label
	case RoleGroup:
		return &c.Group
	case RoleSize:
		return &c.Size
	case RoleWeight:
		return &c.Weight
	case RoleCount:
		return &c.Count
	case RoleCluster:
		return &c.Cluster
	case RoleControl:
		return &c.Control
	}
	return &c.MoreControls[role.place-2]
}

// All lists the fields in the order of [Roles].
func (c Columns[C]) All() []C {
	all := make([]C, len(Roles))
	for i, role := range Roles {
		all[i] = *c.Of(role)
	}
	return all
}

// Plotting is the analysis of y on x with no other columns.
func Plotting(x, y int) Analysis {
	var a Analysis
	for _, role := range Roles {
		*a.Of(role) = table.None
	}
	a.X, a.Y = x, y
	return a
}

// Swapped exchanges x and y, with their scales, names and units.
func (a Analysis) Swapped() Analysis {
	a.X, a.Y = a.Y, a.X
	a.LogX, a.LogY = a.LogY, a.LogX
	a.XName, a.YName = a.YName, a.XName
	a.XUnit, a.YUnit = a.YUnit, a.XUnit
	a.Solve = ""
	return a
}

// WithColumns takes other columns. An axis whose column changes loses its scale, name and unit.
func (a Analysis) WithColumns(columns Columns[int]) Analysis {
	if columns.X != a.X {
		a.LogX, a.XName, a.XUnit = false, "", ""
	}
	if columns.Y != a.Y {
		a.LogY, a.YName, a.YUnit, a.Solve = false, "", "", ""
	}
	a.Columns = columns
	return a
}

// With gives a role to a column. x and y trade places rather than share one, weights and counts replace each other,
// and a column of clusters ends [Settings.NoClusters].
func (a Analysis) With(role Role, column int) Analysis {
	columns := a.Columns
	if column != table.None && (role == RoleWeight || role == RoleCount) {
		columns.Weight, columns.Count = table.None, table.None
	}
	if column != table.None && role == RoleCluster {
		a.NoClusters = false
	}
	*columns.Of(role) = column
	if columns != a.Columns && columns.X == columns.Y && !role.Optional {
		return a.Swapped()
	}
	return a.WithColumns(columns)
}

// WithoutClusterColumn names no column of clusters. One is then looked for, or else the rows count as independent.
func (a Analysis) WithoutClusterColumn(lookFor bool) Analysis {
	a.Cluster, a.NoClusters = table.None, !lookFor
	return a
}

// NameOf is what the user calls a column, or "" if they have not named its axis.
func (a Analysis) NameOf(column int) string {
	switch column {
	case a.X:
		return a.XName
	case a.Y:
		return a.YName
	}
	return ""
}

// Check reports why the analysis cannot be made of the table.
func (a Analysis) Check(t *table.Table) error { return a.check(context.Background(), t) }

func (a Analysis) check(ctx context.Context, t *table.Table) error {
	f, err := a.outline(t)
	if q, asks := errors.AsType[*table.Question](err); asks {
		return q
	} else if err != nil {
		return err
	}
	source := t
	t = f.table
	for _, role := range Roles {
		column := *a.Of(role)
		if column == table.None && role.Optional {
			continue
		}
		if column < 0 || column >= len(t.Columns) {
			return errors.New("no such column")
		}
		if err := role.check(t.Columns[column]); err != nil {
			return err
		}
	}
	if a.LogX && t.Columns[a.X].Kind == table.Date || a.LogY && t.Columns[a.Y].Kind == table.Date {
		return errors.New("a date has no logarithm")
	}
	if q := a.question(f); q != nil {
		return q
	}
	return cmp.Or(a.checkFit(t), a.checkWeights(ctx, source))
}

// check reports why a column cannot have the role.
func (r Role) check(c *table.Column) error {
	switch name := table.Quote(c.Name); {
	case r.OrText && c.Kind == table.Text && c.Nearness >= table.HasNumbers: // each number would be a category
		return fmt.Errorf("column %s %s; to hold it fixed as categories, read it as text with --read-as",
			name, c.NotNumeric)
	case !r.Numeric || r.OrText:
	case c.Kind == table.Text:
		return fmt.Errorf("column %s %s", name, cmp.Or(c.NotNumeric, "holds text, not numbers")+asTwoValues(c))
	case c.Kind == table.Date && r.Optional:
		return fmt.Errorf("column %s holds dates, which cannot be a %s", name, r.Name)
	}
	return nil
}

// Question is what must be answered about the table's reading before this analysis of it, or nil.
func (a Analysis) Question(t *table.Table) *table.Question {
	q, _ := errors.AsType[*table.Question](a.Check(t))
	return q
}

func (a Analysis) question(f *formulas) *table.Question {
	t, fitted := f.table, a.fitted(f, f.filter)
	// Where the table ends comes first, since rows of results could raise the other questions.
	x, y := f.standIns(a.X, a.Y)
	if q := t.Question(x, y, fitted); q != nil {
		return q
	}
	for _, role := range Roles {
		for _, j := range f.inputs(*a.Of(role)) {
			if q := t.Columns[j].Question; (role.Numeric || *a.Of(role) >= f.own) && q.Affects(fitted) {
				return q
			}
		}
	}
	if f.filter == nil {
		return nil
	}
	for _, j := range f.inputs(f.filter.Inputs...) {
		// The answer decides what passes the filter.
		if q := t.Columns[j].Question; q.Affects(a.fitted(f, nil)) {
			return q
		}
	}
	return nil
}

// fitted tells the rows that would be in the fit under a filter, which may be nil. It needs no computed values.
func (a Analysis) fitted(f *formulas, filter *formula.Formula) table.Fitted {
	return func(row int) bool {
		r := formula.Row{Index: row}
		if f.computed != nil {
			r = f.row(row, map[int]float64{})
		}
		has := func(j int, mustBePositive bool) bool {
			if j == table.None {
				return true
			}
			v, isComputed := r.Edited[j]
			if c := f.table.Columns[j]; !isComputed && row < len(c.Values) && (c.Question == nil || !mustBePositive) {
				v = c.Values[row]
			} else if !isComputed {
				return true // it is not known yet
			}
			return v > 0 || !mustBePositive && !math.IsNaN(v)
		}
		return has(a.X, a.LogX) && has(a.Y, a.LogY) && has(a.WeightColumn(), true) &&
			(filter == nil || filter.Number(r) == 1)
	}
}
