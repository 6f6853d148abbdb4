// Package columns is the dialog that gives columns their roles.
package columns

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fulcrum/internal/analysis/pairs"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/pairtext"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/screen"
	"fulcrum/model/ui"
	"fulcrum/stats"
)

// Reader can read the open file again in another way.
type Reader interface {
	AskSheet()
	// AskIfAmbiguous reports whether the analysis needs a column that could be read
	// in two ways. It then asks which, and opens the result.
	AskIfAmbiguous(dataset.Analysis) bool
}

// Chooser changes the analysis of the workbench on show.
type Chooser struct {
	Host    *ui.Host
	Screens *screen.Switcher
	Reader  Reader
}

// roleNotes say what a role does on the screens.
var roleNotes = map[dataset.Role]string{
	dataset.RoleX:       "across",
	dataset.RoleY:       "up",
	dataset.RoleLabel:   "names each point",
	dataset.RoleGroup:   "colours points, splits Compare",
	dataset.RoleSize:    "shades points, not the fit",
	dataset.RoleWeight:  "how precise a row is",
	dataset.RoleCount:   "how many cases a row is",
	dataset.RoleControl: "held fixed on Compare",
}

var kindNotes = map[table.Kind]string{table.Text: "text", table.Number: "numbers", table.Date: "dates"}

const actFilter ui.ActionID = "filter"

// Actions open the dialog, or one of its parts.
func (c *Chooser) Actions(menu ui.Menu) {
	private := menu.Private()
	// On Retest, N goes back a step.
	offRetest := func() bool { return !c.Screens.Current.On(ui.Retest) }
	private.Add(ui.ActColumns, "c", "Choose columns and their roles, names, units or a sheet", c.show)
	private.When(offRetest).Add(ui.ActNameAxes, "N", "Name the axes", c.askNames)
	private.Add(actFilter, "&", "Filter the rows by a test", c.askFilter)
	private.Add("new-column", "", "Compute a new column from a formula", c.askNewColumn)
	private.Add("cluster-column", "", "Say which column puts rows in clusters, if any", c.askClusters)
	c.fitActions(menu)
}

// line is the text of a line of the dialog: a setting, and its value in a column of its own.
func line(setting, value string) string { return fmt.Sprintf(" %-16s%s", setting, value) }

func (c *Chooser) show() {
	s := c.Screens.Bench().Study
	p := dialog.Choose(c.Host, "Columns", "")
	for _, role := range []dataset.Role{dataset.RoleX, dataset.RoleY, dataset.RoleLabel,
		dataset.RoleGroup, dataset.RoleSize} {
		c.addRole(p, role)
	}
	c.addControls(p)
	names := format.Cut(format.Name(s.X.Column)+", "+format.Name(s.Y.Column), 30, "…")
	p.Add("n", line("names", names), "of the axes", c.askNames)
	units := cmp.Or(string(s.X.Unit), "none") + ", " + cmp.Or(string(s.Y.Unit), "none")
	p.Add("u", line("units", units), "of x and y, for sentences", c.askUnits)
	c.addFormulas(p)
	p.Add("f", line("fit", format.Cut(cmp.Or(s.FitName(), "straight line"), 30, "…")), "weights, a curve, solve for x",
		c.askFit)
	c.addClusters(p)
	if read := s.Source.Table.Reading; len(read.Sheets) > 1 {
		p.Add("w", line("worksheet", format.Name(read.Sheet)), "", c.Reader.AskSheet)
	}
}

func (c *Chooser) addRole(p *dialog.Picker, role dataset.Role) *dialog.Option {
	s, name := c.Screens.Bench().Study, "none"
	if column := *s.Analysis.Of(role); column != table.None {
		name = s.ColumnName(column)
	}
	kind, _ := dataset.RoleNamed(role.Flag())
	return p.Add(role.Name[:1], line(kind.Name+" column", name), roleNotes[kind], func() { c.Ask(role) })
}

func (c *Chooser) askNames() {
	s := c.Screens.Bench().Study
	a := s.Analysis
	form := dialog.Ask(c.Host, "Names of the axes",
		"Such as score, or study time (hours). Left empty, a name is the column's.")
	field := func(label string, v explain.Variable, column int, own *string) {
		form.Field(label, format.Name(v.Column), func(typed string) error {
			*own = ui.Either(typed == s.ColumnName(column), "", typed)
			return explain.CheckName(*own)
		})
	}
	field("x, across", s.X, a.X, &a.XName)
	field("y, up", s.Y, a.Y, &a.YName)
	form.Submit = func() error {
		c.Screens.Bench().SetAnalysis(a)
		return nil
	}
}

// askUnits starts from the units in force, and keeps as the user's own only those that they change.
func (c *Chooser) askUnits() {
	bench := c.Screens.Bench()
	s := bench.Study
	a := s.Analysis
	form := dialog.Ask(c.Host, "Units", "Such as kg, hours, $ or %. Left empty, a unit is taken from the data.")
	field := func(v explain.Variable, own *string) {
		before := *own
		form.Field("of "+format.Name(v.Column), string(v.Unit), func(typed string) error {
			if typed == string(v.Unit) {
				*own = before
				return nil
			}
			*own = typed
			return explain.CheckUnit(typed, v.Date)
		})
	}
	field(s.X, &a.XUnit)
	field(s.Y, &a.YUnit)
	form.Submit = func() error {
		bench.SetAnalysis(a)
		c.Host.Say(bench.Study.SlopeText())
		return nil
	}
}

// Ask lets the user choose the column for a role.
func (c *Chooser) Ask(role dataset.Role) {
	bench := c.Screens.Bench()
	s := bench.Study
	p := dialog.Search(c.Host, "Column for "+role.Flag(),
		map[dataset.Role]string{dataset.RoleWeight: explain.WeightsHelp, dataset.RoleCount: explain.CountsHelp}[role])
	numeric := map[int]*dialog.Option{} // by column
	for i, column := range s.Table.Columns {
		note := kindNotes[column.Kind]
		if column.Err() != nil {
			note = "ambiguous"
		} else if role.Numeric && !role.OrText && column.Kind == table.Text {
			continue
		}
		if i == *s.Analysis.Of(role) {
			p.Current = len(p.Options)
		}
		option := p.Add("", format.Name(column.Name), note, func() { c.Assign(role, i) })
		if column.Err() == nil && column.Kind != table.Text {
			numeric[i] = option
		}
	}
	if role.Optional {
		p.Add("", "(none)", "", func() { c.Assign(role, table.None) })
	} else if bench.Shown().LineNumbers && bench.Shown().Conclusions {
		c.noteCorrelations(p, role, numeric)
	}
}

// noteCorrelations gives the options for one axis their columns' r with the other.
func (c *Chooser) noteCorrelations(p *dialog.Picker, role dataset.Role, options map[int]*dialog.Option) {
	s, columns := c.Screens.Bench().Study, slices.Sorted(maps.Keys(options))
	other, name := dataset.RoleY, s.Y.Name
	if role == dataset.RoleY {
		other, name = dataset.RoleX, s.X.Name
	}
	p.Intro = "With each column, its " + ui.Either(s.IsWeighted(), "weighted r", "r") + " with " + name + "."
	correlate := func(ctx context.Context, _ job.Progress) ([]stats.Value, error) {
		return pairs.Against(ctx, s.Snapshot, other, columns)
	}
	var correlations job.Memo[*explain.Study, []stats.Value]
	p.Refresh = func() {
		all, _ := correlations.Run(c.Host.Jobs, s, job.Bin.Times(s.Set.Len()*len(s.Table.Columns)), correlate)
		for i, r := range all {
			options[columns[i]].Note = ui.Either(columns[i] == *s.Analysis.Of(other), "now "+other.Name,
				format.Is("r", fmt.Sprintf("%5s", pairtext.Short(r))))
		}
	}
}

// Assign gives a role to a column, and passes on any warning about how that was read.
func (c *Chooser) Assign(role dataset.Role, column int) {
	bench := c.Screens.Bench()
	analysis := bench.Study.Analysis.With(role, column)
	if analysis == bench.Study.Analysis || c.Reader.AskIfAmbiguous(analysis) {
		return
	}
	bench.SetAnalysis(analysis)
	if warnings := bench.Study.Warnings(); len(warnings) > 0 && c.Host.Notice.Text == "" {
		c.Host.Warn(strings.Join(warnings, " "))
	}
}
