package reading

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// choice is one line of the list: something that was decided, and how to change it.
type choice struct {
	name, value string
	change      func()
}

// way is one value that a choice can take. With "" the reader works it out.
type way struct{ value, meaning string }

var automatic = way{"", "Work it out"}

func (s *Screen) choices(h *ui.Host) (all []choice) {
	t := s.table()
	r := t.Reading
	now := r.Layout.With(r.InForce...)
	pick := func(name string, flag table.Flag, value string, ways ...way) {
		all = append(all, choice{name, value, func() { s.pick(h, name, flag, ways) }})
	}
	typed := func(name string, flag table.Flag, value, help string) {
		all = append(all, choice{name, value, func() { s.ask(h, name, flag, help) }})
	}
	if len(r.Sheets) > 1 {
		all = append(all, choice{"Sheet", format.Name(r.Sheet), func() { s.changer.AskSheet(func() { h.Show(s) }) }})
	}
	if r.Style.Separator != "" {
		pick("Separator", table.Delimiter, strings.Replace(r.Style.Separator, "gaps", "space", 1),
			automatic, way{"comma", "Commas"},
			way{"semicolon", "Semicolons"}, way{"tab", "Tabs"}, way{"pipe", "Pipes"}, way{"space", "Spaces"})
	}
	hasLines := r.Layout.Get(table.Transpose) != "" // and not records
	if hasLines {
		header := "line " + strconv.Itoa(r.Style.HeaderLine)
		if r.Style.HeaderLine == 0 {
			header = "none"
		}
		typed("Header", table.HeaderRow, header, "The line with the columns' names, or 0 for none.")
	}
	typed("First line", table.FirstLine, cmp.Or(now.Get(table.FirstLine), "1"), "The line of the first row of data.")
	typed("Last line", table.LastLine, cmp.Or(now.Get(table.LastLine), "end"),
		"The table's last line, or end to keep every row.")
	if hasLines {
		variablesIn := "columns"
		if now.Get(table.Transpose) == "true" {
			variablesIn = "rows"
		}
		pick("Variables in", table.Transpose, variablesIn,
			way{"false", "Each variable is a column"}, way{"true", "Each variable is a row"})
	}
	typed("Missing codes", table.Missing, cmp.Or(strings.Join(valuesOf(r.InForce, table.Missing), ","), "none"),
		"What stands for a missing value, such as -999,absent. For one column, age=99.")
	for _, s := range r.InForce { // answers to questions
		if name, asked := askedNames[s.Flag]; asked && s.Flag == table.FirstYear {
			typed(name, s.Flag, s.Value, "The earliest year that two digits can stand for.")
		} else if asked {
			ways := []way{automatic}
			for _, value := range table.Choices[s.Flag] {
				ways = append(ways, way{value, value})
			}
			pick(name, s.Flag, s.Value, ways...)
		}
	}
	if r.Style.NotUTF8 || now.Get(table.Encoding) != "" {
		typed("Encoding", table.Encoding, cmp.Or(now.Get(table.Encoding), "utf-8"),
			"Such as windows-1252, macintosh or shift_jis.")
	}
	for _, c := range t.Columns {
		all = append(all, choice{format.ShortName(c.Name, 14), describe(c), func() { s.pickForm(h, c) }})
	}
	return all
}

var askedNames = map[table.Flag]string{
	table.Decimal: "Decimal mark", table.DateOrder: "Date order", table.FirstYear: "First year",
	table.Align:     "Names align",
	table.Multiline: "Quotes span lines", table.HiddenRows: "Hidden rows", table.Subtotals: "Subtotals",
	table.DroppedColumn: `"dropped" is`,
}

func valuesOf(options table.Options, flag table.Flag) (values []string) {
	for _, s := range options {
		if s.Flag == flag {
			values = append(values, s.Value)
		}
	}
	return values
}

// describe gives a column's kind and unit.
func describe(c *table.Column) string {
	switch {
	case c.Question != nil:
		return "in doubt"
	case c.Kind == table.Text:
		return "text"
	case c.Form.Truth:
		return "true/false"
	case c.Form.Times:
		return "times"
	case c.Kind == table.Date:
		return "dates"
	case c.Unit != "":
		return "in " + format.ShortName(c.Unit, 10)
	}
	return "numbers"
}

// apply reads the data with other options, and comes back to this screen.
func (s *Screen) apply(h *ui.Host, options table.Options) {
	s.changer.Reread(options, func(err error) {
		h.ClearNotice()
		h.Show(s)
		s.problem = s.bench.Study.Source.Notice
		if err != nil {
			s.problem = "Not changed: " + format.Clean(err.Error())
		}
	})
}

// set replaces a flag's values. With none, the reader works it out.
func (s *Screen) set(h *ui.Host, flag table.Flag, values ...string) error {
	options := s.table().Reading.Options.Without(flag)
	if slices.Contains([]table.Flag{table.Delimiter, table.HeaderRow, table.Transpose, table.Encoding}, flag) {
		// The names may change, and so may where the data start.
		options = slices.DeleteFunc(options.Without(table.FirstLine),
			func(o table.Setting) bool { return strings.Contains(o.Value, "=") && o.Flag != table.Sheet })
	}
	for _, value := range values {
		setting, err := table.NewSetting(flag, strings.TrimSpace(value))
		if strings.TrimSpace(value) == "" {
			continue
		}
		if err != nil {
			return err
		}
		options = options.With(setting)
	}
	s.apply(h, options)
	return nil
}

func (s *Screen) picker(h *ui.Host, title string) *dialog.Picker {
	p := &dialog.Picker{Title: title, OnCancel: func() { h.Show(s) }}
	h.Show(p)
	return p
}

func (s *Screen) pick(h *ui.Host, name string, flag table.Flag, ways []way) {
	p := s.picker(h, name)
	for _, w := range ways {
		p.Add(dialog.Option{Text: w.meaning, Pick: func() { h.Fail(s.set(h, flag, w.value)) }})
	}
}

// form is a dialog.Form that leads back to the screen.
type form struct {
	dialog.Form
	screen *Screen
	back   func()
}

func (f *form) Cancelled() { f.back() }

// Compose keeps the source's lines in view above the form, which may ask for one of their numbers.
func (f *form) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	const height = 7
	behind, _ := f.screen.Compose(h, area)
	_, foot := area.SplitY(area.H - height)
	widgets, hints := f.Form.Compose(h, foot)
	return append(behind, widgets...), hints
}

func (s *Screen) ask(h *ui.Host, name string, flag table.Flag, help string) {
	f := &form{
		Form: dialog.Form{Title: name, Intro: help + " Leave it blank to have it worked out."}, screen: s,
		back: func() { h.Show(s) },
	}
	f.AddField(name, strings.Join(valuesOf(s.table().Reading.Options, flag), ","))
	f.Submit = func(typed []string) error { return s.set(h, flag, strings.Split(typed[0], ",")...) }
	h.Show(f)
}

// askLine gives the current line a part in the table.
func (s *Screen) askLine(h *ui.Host) {
	turned := s.table().Reading.Layout.Get(table.Transpose)
	if turned == "true" {
		s.problem = "These are not lines of the file, so none can be its header or its end."
		return
	}
	p, line := s.picker(h, fmt.Sprint("Line ", s.line)), strconv.Itoa(s.line)
	add := func(text string, flag table.Flag, value string) {
		p.Add(dialog.Option{
			Text: text, Note: flag.Is(value).String(), Pick: func() { h.Fail(s.set(h, flag, value)) },
		})
	}
	add("The table ends with this line", table.LastLine, line)
	if turned != "" { // records name their own columns
		add("This line is the header", table.HeaderRow, line)
		add("There is no header", table.HeaderRow, "0")
	}
	add("The data start with this line", table.FirstLine, line)
	add("The table goes on to the end", table.LastLine, "end")
}

var columnWays = []way{
	automatic, {"text", "Text"}, {"dot", "Numbers with a decimal point"}, {"comma", "Numbers with a decimal comma"},
	{"number", "Numbers, whatever unit follows"}, {"kmb", "Numbers with K, M or B"},
	{"date", "Dates"}, {"dmy", "Dates: day, month, year"},
	{"mdy", "Dates: month, day, year"},
	{"ymd", "Dates: year, month, day"}, {"hh:mm", "Times: hours and minutes"}, {"mm:ss", "Times: minutes and seconds"},
	{"overnight", "Times that run on past midnight"},
}

func (s *Screen) pickForm(h *ui.Host, c *table.Column) {
	p, names := s.picker(h, "Read "+format.Name(c.Name)+" as"), s.table().Names()
	if c.Question != nil {
		p.Intro = format.Sentence(c.Question.Cause)
	}
	others := slices.DeleteFunc(slices.Clone(s.table().Reading.Options), func(o table.Setting) bool {
		name, _ := o.CutColumn()
		return o.Flag == table.ReadAs && table.FindName(names, name) == slices.Index(names, c.Name)
	})
	readAs := func(form string) {
		if form == "" {
			s.apply(h, others)
		} else {
			s.apply(h, others.With(table.ReadAs.Is(c.Name+"="+form)))
		}
	}
	for _, w := range columnWays {
		p.Add(dialog.Option{Text: w.meaning, Pick: func() { readAs(w.value) }})
	}
	if a, j := s.bench.Study.Analysis, slices.Index(names, c.Name); c.Kind == table.Number && (j == a.X || j == a.Y) {
		p.Options = slices.Insert(p.Options, 1,
			dialog.Option{Text: "Numbers in a unit…", Pick: func() { s.askUnit(h, c, j == a.X) }})
	}
}

func (s *Screen) askUnit(h *ui.Host, c *table.Column, isX bool) {
	f := &form{Form: dialog.Form{Title: "The unit of " + format.Name(c.Name)}, screen: s, back: func() { h.Show(s) }}
	a := s.bench.Study.Analysis
	unit := &a.YUnit
	if isX {
		unit = &a.XUnit
	}
	f.AddField("Unit", cmp.Or(*unit, c.Unit))
	f.Submit = func(typed []string) error {
		*unit = strings.TrimSpace(typed[0])
		s.bench.SetAnalysis(a)
		h.Show(s)
		return nil
	}
	h.Show(f)
}
