package explain

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Study is an analysis with the names and units of its axes. Its methods word the analysis's results, and those that
// walk the data say so. It never changes.
type Study struct {
	study.Study
	X, Y Variable
}

// New fits the snapshot, in constant time.
func New(data dataset.Snapshot) *Study { return Of(study.New(data)) }

// OfPoints is the study of bare points, named x and y.
func OfPoints(x, y []float64) *Study { return Of(study.OfPoints(x, y)) }

// Of names the axes of an analysis.
func Of(s *study.Study) *Study {
	m, a := s.Loaded.Moments(), s.Analysis
	if m.N < 2 { // the points are being drawn
		m = s.Set.Moments()
	}
	return &Study{
		Study: *s,
		X:     NewVariable(s.Snapshot, a.X).plotted(a.LogX, a.XUnit, m.X, 2, year, day, hour, minute, second),
		Y:     NewVariable(s.Snapshot, a.Y).plotted(a.LogY, a.YUnit, m.Y, 10, day, hour, minute, second),
	}
}

// Why words a reason that arose in fit, naming the column and its value:
// "every x is 8".
func (s *Study) Why(reason stats.Reason, fit *stats.Fit) string {
	switch reason {
	case stats.ConstantX:
		return fmt.Sprintf("every %s is %s", s.X.symbol, s.X.amount(fit.X.Min))
	case stats.ConstantY:
		return fmt.Sprintf("every %s is %s", s.Y.symbol, s.Y.amount(fit.Y.Min))
	}
	return Reason(reason)
}

// Missing says which of a fit's main figures do not exist, and why; "" if all do.
func (s *Study) Missing(fit *stats.Fit) string {
	switch {
	case !fit.Exists() && !fit.Model.HasR():
		return "no " + s.Shape() + ": " + s.Why(fit.Why, fit)
	case !fit.Exists():
		return "no slope or r: " + s.Why(fit.Why, fit)
	case !fit.Model.HasR() && !fit.RSquared.OK():
		return "no R²: " + s.Why(fit.RSquared.Why, fit)
	case !fit.RSquared.OK():
		return "no r: " + s.Why(fit.R.Why, fit)
	}
	return ""
}

// Title says what is plotted, in the words of the sentences.
func (s *Study) Title() string { return s.Y.Noun + " against " + s.X.Noun }

func (s *Study) noun(column int) string { return NewVariable(s.Snapshot, column).Noun }

// ColumnName is a column's name as it is shown.
func (s *Study) ColumnName(column int) string { return format.Name(s.Column(column).Name) }

// AxesTitle is Title in the words of the axes.
func (s *Study) AxesTitle() string { return s.Y.AxisName() + " against " + s.X.AxisName() }

// Count is "n = 11", or "n = 10 of 11" once a row is dropped. Counts add "(2,450 cases)".
func (s *Study) Count() string {
	if s.Fit.Model.HasCounts() {
		return s.rowsInFit() + " (" + format.Plural(s.Fit.Cases(), "case") + ")"
	}
	return s.rowsInFit()
}

func (s *Study) rowsInFit() string {
	if dropped := s.Set.DroppedCount(); dropped > 0 {
		return fmt.Sprintf("n = %s of %s", format.Count(s.Fit.N), format.Count(s.Fit.N+dropped))
	}
	return "n = " + format.Count(s.Fit.N)
}

// Name counts many rows, and names a few with their labels: "row 50 (Palm Beach)".
func (s *Study) Name(rows ...int) string {
	if len(rows) == 0 || len(rows) > maxListed {
		return dataset.NameRows(rows)
	}
	return s.listed(rows)
}

// ExactText says that the points lie exactly on the line, or the curve.
func (s *Study) ExactText() string {
	if !s.Fit.Model.HasSlope() {
		return "the points lie exactly on the curve"
	}
	return Reason(stats.ExactLine)
}

// Join makes a paragraph of the sentences that are not empty.
func Join(sentences ...string) string { return strings.Join(Said(sentences...), " ") }

// Said is the sentences that are not empty.
func Said(sentences ...string) []string {
	return slices.DeleteFunc(slices.Clone(sentences), func(s string) bool { return s == "" })
}

// fill completes a template. {x} and {y} are the nouns, and {line} is "line" or "curve".
// blanks has any others, each name before its text.
func (s *Study) fill(template string, blanks ...string) string {
	own := []string{"{x}", s.X.Noun, "{y}", s.Y.Noun, "{line}", s.Shape()}
	return strings.NewReplacer(append(own, blanks...)...).Replace(template)
}
