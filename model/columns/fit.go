package columns

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/stats"
)

// shapes is the fits to choose among, apart from weights.
var shapes = []struct {
	id              ui.ActionID
	tag, note, help string
	model           stats.Model
}{
	{"fit-line", "1", "the usual fit", "Fit a straight line", stats.Model{}},
	{"fit-parabola", "2", "a curve with one bend", "Fit a parabola, a curve of degree 2", stats.Model{Degree: 2}},
	{"fit-cubic", "3", "a curve with two", "Fit a cubic, a curve of degree 3", stats.Model{Degree: 3}},
	{"fit-origin", "0", "y is 0 when x is", "Fit a line through the origin", stats.Model{Origin: true}},
}

// fitActions include those that a lesson can run.
func (c *Chooser) fitActions(menu ui.Menu) {
	private := menu.Private()
	private.Add("weights", "", "Weight the rows by their precision", func() { c.Ask(dataset.RoleWeight) })
	private.Add(ui.ActWeigh, "%", "Weight by 1/x or 1/x^2 to even out a fan, or undo that", c.toggleWeights)
	private.Add("counts", "", "Count each row as many cases", func() { c.Ask(dataset.RoleCount) })
	private.Add("solve", "", "Solve for x: read the fit backwards from a y", c.askTargets)
	private.Add("series", "", "Say whether the rows are a time series", c.nextSeries)
	menu.Add(ui.ActFair, "M", "Plot a change against the mean of its two measurements", c.showFairChart)
	for _, shape := range shapes {
		menu.Add(shape.id, "", shape.help, func() { c.setShape(shape.model) })
	}
	menu.Add(ui.ActCurve, "^", "Bend the fit: a parabola, a cubic, a line again", c.nextDegree)
}

// toggleWeights takes the weights that the diagnosis suggests, or else takes any weights away.
func (c *Chooser) toggleWeights() {
	bench := c.Screens.Bench()
	s, d := bench.Study, bench.Diagnosis()
	a := s.Analysis
	switch {
	case a.Weight != table.None:
		a.Weight = table.None
		bench.SetAnalysis(a)
	case d == nil:
		c.Host.Say("The checks are still being made.")
	case d.WeightPower == 0:
		c.Host.Say("The spread does not grow with x in a way that such weights would even out.")
	default:
		column, _ := s.SuggestedWeights(&d.Diagnosis)
		a.Define(column)
		a.Weight = len(s.Source.Table.Columns) + slices.Index(a.Definitions(), column)
		c.compute("Working out the weights", a)
	}
}

func (c *Chooser) showFairChart() {
	if found := c.Screens.Bench().Coupling(); found != nil {
		c.compute("Working out the fair chart", found.FairAnalysis())
	} else {
		c.Host.Fail(changetext.ErrNotCoupled)
	}
}

// compute takes on an analysis with new columns, once they have been worked out.
func (c *Chooser) compute(title string, a dataset.Analysis) {
	data := c.Screens.Bench().Data.Clone()
	dialog.Await(c.Host, title, func(ctx context.Context, _ job.Progress) func() {
		trial, err := data.Analysed(ctx, a)
		return func() {
			if !c.Host.Fail(err) {
				c.adopt(trial)
			}
		}
	})
}

func (c *Chooser) nextDegree() {
	next := map[uint8]uint8{0: 2, 2: 3}[c.Screens.Bench().Study.Analysis.Degree]
	c.setShape(stats.Model{Degree: next})
}

func (c *Chooser) setShape(m stats.Model) {
	bench := c.Screens.Bench()
	a := bench.Study.Analysis
	a.SetShape(m.Degree, m.Origin)
	bench.SetAnalysis(a)
}

func (c *Chooser) askFit() {
	s := c.Screens.Bench().Study
	p := dialog.Choose(c.Host, "Fit", "")
	for i, shape := range shapes {
		note := shape.note
		if shape.model.Degree == s.Analysis.Degree && shape.model.Origin == s.Analysis.Origin {
			p.Current, note = i, "chosen"
		}
		p.Add(shape.tag, " "+explain.ShapeName(shape.model), note, func() { c.setShape(shape.model) })
	}
	c.addRole(p, dataset.RoleWeight)
	c.addRole(p, dataset.RoleCount)
	targets := format.Cut(format.Clean(s.Analysis.Solve), 20, "…")
	p.Add("s", line("solve for x at", targets), "read the fit backwards", c.askTargets)
	p.Add("t", line("time series", seriesText(s.Analysis)), "rows in time order", c.nextSeries)
}

func seriesText(a dataset.Analysis) string { return cmp.Or(string(a.Series), "if x is a time") }

// nextSeries steps through what --series can say.
func (c *Chooser) nextSeries() {
	bench := c.Screens.Bench()
	a := bench.Study.Analysis
	a.Series = map[dataset.Series]dataset.Series{
		dataset.SeriesUnstated: dataset.SeriesYes, dataset.SeriesYes: dataset.SeriesNo,
	}[a.Series]
	bench.SetAnalysis(a)
	c.Host.Say("Are the rows a time series? " + format.Sentence(seriesText(a)))
}

func (c *Chooser) askTargets() {
	bench := c.Screens.Bench()
	s := bench.Study
	form := dialog.Ask(c.Host, "Solve for "+s.X.Name, "Put ; between several values. Leave it empty to stop.")
	form.Field("where "+format.Name(s.Y.Column)+" is", format.Clean(s.Analysis.Solve), func(typed string) error {
		a := bench.Study.Analysis
		a.Solve = strings.Trim(typed, " "+dataset.SolveSeparator)
		if _, err := a.Targets(s.Table); err != nil {
			return err
		}
		bench.SetAnalysis(a)
		if a.Solve != "" {
			c.Screens.Current.GoTo(ui.Explore)
			bench.Select()
			bench.StopPredicting()
		}
		return nil
	})
}

// addControls adds a line for each control, and one for the next. Only the first has the role's key.
func (c *Chooser) addControls(p *dialog.Picker) {
	a, first := c.Screens.Bench().Study.Analysis, len(p.Options)
	for _, role := range dataset.Roles {
		if role.IsControl() && *a.Of(role) != table.None {
			if option := c.addRole(p, role); option != p.Options[first] {
				option.Tag = " "
			}
		}
	}
	if next, free := a.NextControl(); free && len(p.Options) == first {
		c.addRole(p, next)
	} else if free {
		p.Add("+", line("another control", ""), "", func() { c.Ask(next) })
	}
}
