// Package columns is the dialog that gives columns their roles.
package columns

import (
	"cmp"
	"context"
	"fmt"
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
	"fulcrum/views"
)

// Reader can read the open file again in another way.
type Reader interface {
	// ReadingOptions are further lines for the dialog, such as the choice of a sheet.
	ReadingOptions() []dialog.Option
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

// Line is the text of a line of the dialog: a setting, and its value in a column of its own.
func Line(setting, value string) string { return fmt.Sprintf(" %-16s%s", setting, value) }

func (c *Chooser) show() {
	s := c.Screens.Bench().Study
	p := &dialog.Picker{Title: "Columns"}
	for _, role := range []dataset.Role{dataset.RoleX, dataset.RoleY, dataset.RoleLabel,
		dataset.RoleGroup, dataset.RoleSize} {
		p.Add(c.roleOption(role))
	}
	p.Add(c.controlOptions()...)
	names := format.Cut(format.Name(s.X.Column)+", "+format.Name(s.Y.Column), 30, "…")
	p.Add(dialog.Option{Tag: "n", Text: Line("names", names), Note: "of the axes", Pick: c.askNames})
	units := cmp.Or(string(s.X.Unit), "none") + ", " + cmp.Or(string(s.Y.Unit), "none")
	p.Add(dialog.Option{Tag: "u", Text: Line("units", units), Note: "of x and y, for sentences", Pick: c.askUnits})
	p.Add(c.formulaOptions()...)
	p.Add(c.fitOption(), c.clusterOption())
	p.Add(c.Reader.ReadingOptions()...)
	c.Host.Show(p)
}

func (c *Chooser) roleOption(role dataset.Role) dialog.Option {
	s, name := c.Screens.Bench().Study, "none"
	if column := *s.Analysis.Of(role); column != table.None {
		name = s.ColumnName(column)
	}
	kind, _ := dataset.RoleNamed(role.Flag())
	return dialog.Option{
		Tag: role.Name[:1], Text: Line(kind.Name+" column", name), Note: roleNotes[kind],
		Pick: func() { c.Ask(role) },
	}
}

func (c *Chooser) askNames() {
	bench := c.Screens.Bench()
	s := bench.Study
	form := &dialog.Form{Title: "Names of the axes",
		Intro: "Such as score, or study time (hours). Left empty, a name is the column's."}
	form.AddField("x, across", format.Name(s.X.Column))
	form.AddField("y, up", format.Name(s.Y.Column))
	form.Submit = func(typed []string) error {
		analysis := s.Analysis
		for i, own := range []*string{&analysis.XName, &analysis.YName} {
			*own = strings.TrimSpace(typed[i])
			if *own == s.ColumnName([]int{analysis.X, analysis.Y}[i]) {
				*own = ""
			}
			if err := explain.CheckName(*own); err != nil {
				return dialog.InField(i, err)
			}
		}
		bench.SetAnalysis(analysis)
		return nil
	}
	c.Host.Show(form)
}

// askUnits starts from the units in force, and keeps as the user's own only those that they change.
func (c *Chooser) askUnits() {
	bench := c.Screens.Bench()
	s := bench.Study
	form := &dialog.Form{Title: "Units", Intro: "Such as kg, hours, $ or %. Left empty, a unit is taken from the data."}
	form.AddField("of "+format.Name(s.X.Column), string(s.X.Unit))
	form.AddField("of "+format.Name(s.Y.Column), string(s.Y.Unit))
	form.Submit = func(typed []string) error {
		analysis := s.Analysis
		for i, own := range []*string{&analysis.XUnit, &analysis.YUnit} {
			v, unit := []explain.Variable{s.X, s.Y}[i], strings.TrimSpace(typed[i])
			if unit == string(v.Unit) {
				continue
			}
			if err := explain.CheckUnit(unit, v.Date); err != nil {
				return dialog.InField(i, err)
			}
			*own = unit
		}
		bench.SetAnalysis(analysis)
		c.Host.Say(bench.Study.SlopeText())
		return nil
	}
	c.Host.Show(form)
}

// Ask lets the user choose the column for a role.
func (c *Chooser) Ask(role dataset.Role) {
	s := c.Screens.Bench().Study
	p := &dialog.Picker{Title: "Column for " + role.Flag(), Search: dialog.SearchField()}
	p.Intro = map[dataset.Role]string{dataset.RoleWeight: explain.WeightsHelp,
		dataset.RoleCount: explain.CountsHelp}[role]
	var numeric, options []int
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
		if column.Err() == nil && column.Kind != table.Text {
			numeric, options = append(numeric, i), append(options, len(p.Options))
		}
		p.Add(dialog.Option{Text: format.Name(column.Name), Note: note, Pick: func() { c.Assign(role, i) }})
	}
	if role.Optional {
		p.Add(dialog.Option{Text: "(none)", Pick: func() { c.Assign(role, table.None) }})
	} else if bench := c.Screens.Bench(); bench.Shown().LineNumbers && bench.Shown().Conclusions {
		c.Host.Show(newAxisPicker(p, s, role, numeric, options))
		return
	}
	c.Host.Show(p)
}

// axisPicker chooses the column for one axis. Some of its options give their columns' r with the other.
type axisPicker struct {
	*dialog.Picker
	study            *explain.Study
	other            dataset.Role
	columns, options []int
	correlations     job.Memo[*explain.Study, []stats.Value]
}

func newAxisPicker(p *dialog.Picker, s *explain.Study, role dataset.Role, columns, options []int) *axisPicker {
	other, name := dataset.RoleY, s.Y.Name
	if role == dataset.RoleY {
		other, name = dataset.RoleX, s.X.Name
	}
	p.Intro = "With each column, its " + ui.Either(s.IsWeighted(), "weighted r", "r") + " with " + name + "."
	return &axisPicker{Picker: p, study: s, other: other, columns: columns, options: options}
}

// Compose implements [ui.Dialog].
func (p *axisPicker) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	s := p.study
	correlate := func(ctx context.Context, _ job.Progress) ([]stats.Value, error) {
		return pairs.Against(ctx, s.Snapshot, p.other, p.columns)
	}
	all, _ := p.correlations.Run(h.Jobs, s, job.Bin.Times(s.Set.Len()*len(s.Table.Columns)), correlate)
	for i, r := range all {
		p.Options[p.options[i]].Note = format.Is("r", fmt.Sprintf("%5s", pairtext.Short(r)))
		if p.columns[i] == *s.Analysis.Of(p.other) {
			p.Options[p.options[i]].Note = "now " + p.other.Name
		}
	}
	return p.Picker.Compose(h, area)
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
