package columns

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/provenance"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// formulaPrompt is a formula being typed, with completion and a preview of its result.
type formulaPrompt struct {
	*Chooser
	title, intro string
	field        *dialog.Field
	columns      []*table.Column // that it may name
	data         *dataset.Dataset
	// change gives the analysis that the text asks for.
	change func(text string) (dataset.Analysis, error)
	// preview words the result. An error keeps the prompt open.
	preview func(dataset.Snapshot) (string, error)
	// done is called once the analysis has been taken on.
	done func()

	result job.Memo[string, outcome]
	// submitted says that Enter has been pressed on this text, so a mistake in it is no longer just an unfinished one.
	submitted bool
	// offered is what Tab is going through, and chosen the one in the field.
	offered []string
	chosen  int
}

type outcome struct {
	data *dataset.Dataset // with the formula
	text string
	err  error
}

// try works a formula out for every row. It gives an error only if ctx ends.
func (p *formulaPrompt) try(ctx context.Context, text string) (outcome, error) {
	a, err := p.change(text)
	if err != nil {
		return outcome{err: err}, nil
	}
	trial, err := p.data.Analysed(ctx, a)
	if err != nil {
		return outcome{err: err}, ctx.Err()
	}
	text, err = p.preview(trial.Now())
	return outcome{trial, text, err}, nil
}

// current is the outcome of the text in the field, and whether it is ready.
func (p *formulaPrompt) current() (outcome, bool) {
	text := p.field.Text()
	try := func(ctx context.Context, _ job.Progress) (outcome, error) { return p.try(ctx, text) }
	const charactersInAStep = 40
	steps := 1 + (len(text)+len(p.data.Analysis().Computed))/charactersInAStep
	return p.result.Run(p.Host.Jobs, text, job.Walk.Times(p.data.Source().Table.Rows*steps), try)
}

// Compose implements [ui.Dialog].
func (p *formulaPrompt) Compose(o *ui.Overlay) {
	text := p.field.Text()
	result, fresh := p.current()
	status := doc.Text{Text: result.text}
	switch {
	case strings.TrimSpace(text) == "" && !p.submitted:
		status = doc.Muted.Text(p.intro)
	case !fresh:
		status = doc.Muted.Text("Working" + doc.Pending)
	case result.err != nil && p.submitted:
		status = doc.Warn.Text(p.problem(result.err))
	case result.err != nil:
		status = doc.Muted.Text(p.problem(result.err))
	}
	options := p.offered
	if options == nil {
		_, options = formula.Complete(p.field.BeforeCaret(), p.columns)
	}
	var offers doc.Line
	for i := max(0, p.chosen-1); i < min(len(options), p.chosen+20); i++ {
		ink := doc.Muted
		if i == p.chosen {
			ink = doc.Accent
		}
		offers = append(offers, doc.Span{Text: format.Name(options[i]) + "  ", Ink: ink})
	}
	items := []doc.Block{p.field.View(true), offers, doc.Padded{Block: status, Lines: 3}}
	o.Add(views.Dialog(o.Theme, o.Area, p.title, items))
	o.On("enter", "done", p.enter)
	o.On("tab", ui.Either(len(options) > 0, "complete", ""), func() { p.complete(1) })
	o.On("shift-tab", "", func() { p.complete(-1) })
	o.Other = func(key tea.KeyMsg) {
		p.field.Press(key)
		p.submitted, p.offered, p.chosen = false, nil, 0
	}
}

// placeOf is where a mistake lies in the field, if it is in this formula.
func (p *formulaPrompt) placeOf(err error) (*formula.Error, bool) {
	in, _ := errors.AsType[*dataset.FormulaError](err)
	mistake, placed := errors.AsType[*formula.Error](err)
	text := strings.TrimRight(p.field.Text(), " ")
	if !placed || !strings.HasSuffix(text, in.Text) {
		return nil, false
	}
	return &formula.Error{At: utf8.RuneCountInString(strings.TrimSuffix(text, in.Text)) + mistake.At,
		Problem: mistake.Problem}, true
}

func (p *formulaPrompt) problem(err error) string {
	if mistake, here := p.placeOf(err); here {
		err = mistake
	}
	return format.Sentence(format.Clean(err.Error()))
}

func (p *formulaPrompt) complete(step int) {
	p.submitted = false
	var replaced int
	if p.offered == nil {
		replaced, p.offered = formula.Complete(p.field.BeforeCaret(), p.columns)
	} else {
		replaced, p.chosen = utf8.RuneCountInString(p.offered[p.chosen]), (p.chosen+step+len(p.offered))%len(p.offered)
	}
	if p.offered != nil {
		p.field.Replace(replaced, p.offered[p.chosen])
	}
}

// enter waits for the outcome, if it is not ready.
func (p *formulaPrompt) enter() {
	p.submitted, p.offered, p.chosen = true, nil, 0
	if result, fresh := p.current(); fresh {
		p.finish(result)
		return
	}
	text := p.field.Text()
	dialog.Await(p.Host, "Working it out", func(ctx context.Context, _ job.Progress) func() {
		result, _ := p.try(ctx, text) // it is unread if cancelled
		return func() { p.finish(result) }
	})
}

func (p *formulaPrompt) finish(result outcome) {
	p.Host.Close()
	if result.err == nil {
		p.adopt(result.data)
		p.done()
		return
	}
	a, _ := p.change(p.field.Text())
	if mistake, here := p.placeOf(result.err); here {
		p.field.MoveCaret(mistake.At)
	}
	if _, ambiguous := errors.AsType[*table.Question](result.err); !ambiguous || !p.Reader.AskIfAmbiguous(a) {
		p.Host.Show(p)
	}
}

// adopt takes on the analysis of a trial, with the columns that it has worked out.
func (c *Chooser) adopt(trial *dataset.Dataset) {
	bench := c.Screens.Bench()
	bench.Data.Reuse(trial)
	bench.SetAnalysis(trial.Analysis())
}

func (c *Chooser) askFilter() {
	bench := c.Screens.Bench()
	s := bench.Study
	c.Host.Show(&formulaPrompt{
		title: "Filter the rows", field: dialog.NewField("Rows where", s.Analysis.Where).Unselected(),
		intro:   `Such as age >= 18 and sex == "F". Left empty, every row is used. Rows keep their numbers.`,
		columns: s.Table.Columns, data: bench.Data.Clone(), Chooser: c,
		change: func(text string) (dataset.Analysis, error) {
			a := s.Analysis
			a.Where = strings.TrimSpace(text)
			return a, nil
		},
		preview: func(data dataset.Snapshot) (string, error) { return provenance.PassingText(data), data.NonePass() },
		done: func() {
			if warnings := bench.Study.Warnings(); len(warnings) > 0 && len(warnings) != len(s.Warnings()) {
				c.Host.Warn(strings.Join(warnings, " "))
			}
		},
	})
}

// askComputed makes a computed column, or changes the one at an index, and then offers it a role.
func (c *Chooser) askComputed(column int) {
	bench := c.Screens.Bench()
	s, isNew := bench.Study, column == len(bench.Study.Table.Columns)
	prompt := &formulaPrompt{
		title: "New column", field: dialog.NewField("name = formula", ""),
		intro:   "Such as ratio = a / b, or size = log10(mass). It follows edits to the columns that it names.",
		columns: s.Table.Columns[:column], data: bench.Data.Clone(), Chooser: c,
		change: func(text string) (dataset.Analysis, error) {
			return s.Analysis.Redefined(s.Source.Table, column, dataset.ParseDefinition(text))
		},
		preview: func(data dataset.Snapshot) (string, error) {
			if len(data.Table.Columns) < len(s.Table.Columns) {
				return "", nil
			}
			return provenance.ComputedText(data, column), nil
		},
		done: func() {
			if isNew {
				c.offerRoles(column)
			}
		},
	}
	if !isNew {
		old := dataset.Definition{Name: s.Column(column).Name, Formula: s.Column(column).Formula}
		prompt.title, prompt.intro = "Computed column", "Left empty, the column is removed."
		prompt.field = dialog.NewField("name = formula", old.String()).Unselected()
	}
	c.Host.Show(prompt)
}

func (c *Chooser) offerRoles(column int) {
	computed := c.Screens.Bench().Study.Column(column)
	p := dialog.Choose(c.Host, fmt.Sprintf("Use %s as", format.Name(computed.Name)), "")
	for _, role := range []dataset.Role{dataset.RoleX, dataset.RoleY, dataset.RoleGroup} {
		if !role.Numeric || computed.Kind != table.Text {
			p.Add(role.Name[:1], " "+role.Name, roleNotes[role], func() { c.Assign(role, column) })
		}
	}
	p.Add("n", " nothing for now", "", nil)
}

// addFormulas adds the dialog's lines for the filter and the computed columns.
func (c *Chooser) addFormulas(p *dialog.Picker) {
	s := c.Screens.Bench().Study
	rows := "all"
	if s.Analysis.Where != "" {
		rows = format.Cut("where "+format.Name(s.Analysis.Where), 36, "…")
	}
	p.Add("&", line("rows", rows), "a filter", c.askFilter)
	for j, column := range s.Table.Columns {
		if s.IsComputed(j) {
			text := line(format.ShortName(column.Name, 15), "= "+format.Name(column.Formula))
			p.Add("", text, "computed", func() { c.askComputed(j) })
		}
	}
	p.Add("=", line("new column", ""), "from a formula", c.askNewColumn)
}

func (c *Chooser) askNewColumn() { c.askComputed(len(c.Screens.Bench().Study.Table.Columns)) }

// Banner names the filter above every screen that shows the data.
func (c *Chooser) Banner(width int) []doc.Line {
	s := c.Screens.Bench().Study
	if s.Filter() == "" || !c.Screens.Current.ShowsRows() {
		return nil
	}
	rows := s.Set.Len() - s.Set.DeletedCount()
	count := fmt.Sprintf("%s of %s", format.Count(rows-s.Set.FilteredCount()), format.Plural(rows, "row"))
	phrases := []string{format.Cut(count+" where "+s.Filter(), width-2, "…")}
	if !c.Screens.Bench().ViewOnly {
		phrases = append(phrases, c.Host.KeyFor(actFilter)+" change")
	}
	return []doc.Line{views.Banner(c.Host.Theme, width, phrases)}
}
