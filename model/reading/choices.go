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
)

// way is one value that a choice can take. With "" the reader works it out.
type way struct{ value, meaning string }

var automatic = way{"", "Work it out"}

// choices has a line for each thing that was decided, which changes it.
func (s *Screen) choices() (all dialog.Options) {
	t := s.table()
	r := t.Reading
	now := r.Layout.With(r.InForce...)
	pick := func(name string, flag table.Flag, value string, ways ...way) {
		all.Add("", name, value, func() {
			p := dialog.Choose(s.host, name, "")
			for _, w := range ways {
				p.Add("", w.meaning, "", func() { s.host.Fail(s.set(flag, w.value)) })
			}
		})
	}
	typed := func(name string, flag table.Flag, value, help string) {
		all.Add("", name, value, func() {
			s.ask(name, help+" Leave it blank to have it worked out.").Field(name,
				strings.Join(valuesOf(r.Options, flag), ","),
				func(typed string) error { return s.set(flag, strings.Split(typed, ",")...) })
		})
	}
	if len(r.Sheets) > 1 {
		all.Add("", "Sheet", format.Name(r.Sheet), s.changer.AskSheet)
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
		all.Add("", format.ShortName(c.Name, 14), describe(c), func() { s.pickForm(c) })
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

// apply reads the data with other options.
func (s *Screen) apply(options table.Options) {
	s.changer.Reread(options, func(err error) {
		s.host.ClearNotice()
		s.problem = s.bench.Study.Source.Notice
		if err != nil {
			s.problem = "Not changed: " + format.Clean(err.Error())
		}
	})
}

// set replaces a flag's values. With none, the reader works it out.
func (s *Screen) set(flag table.Flag, values ...string) error {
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
	s.apply(options)
	return nil
}

// ask keeps the source's lines in view above the form, which may ask for one of their numbers.
func (s *Screen) ask(title, intro string) *dialog.Form {
	const height = 7
	form := dialog.Ask(s.host, title, intro)
	form.Under = func(o *ui.Overlay) {
		behind := ui.NewOverlay(s.host, o.Area)
		s.Compose(behind)
		o.Add(behind.Widgets...)
		_, o.Area = o.Area.SplitY(o.Area.H - height)
	}
	return form
}

// askLine gives the current line a part in the table.
func (s *Screen) askLine() {
	turned := s.table().Reading.Layout.Get(table.Transpose)
	if turned == "true" {
		s.problem = "These are not lines of the file, so none can be its header or its end."
		return
	}
	p, line := dialog.Choose(s.host, fmt.Sprint("Line ", s.line), ""), strconv.Itoa(s.line)
	add := func(text string, flag table.Flag, value string) {
		p.Add("", text, flag.Is(value).String(), func() { s.host.Fail(s.set(flag, value)) })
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
	{"text", "Text"}, {"dot", "Numbers with a decimal point"}, {"comma", "Numbers with a decimal comma"},
	{"number", "Numbers, whatever unit follows"}, {"kmb", "Numbers with K, M or B"},
	{"date", "Dates"}, {"dmy", "Dates: day, month, year"},
	{"mdy", "Dates: month, day, year"},
	{"ymd", "Dates: year, month, day"}, {"hh:mm", "Times: hours and minutes"}, {"mm:ss", "Times: minutes and seconds"},
	{"overnight", "Times that run on past midnight"},
}

func (s *Screen) pickForm(c *table.Column) {
	p, names := dialog.Choose(s.host, "Read "+format.Name(c.Name)+" as", ""), s.table().Names()
	if c.Question != nil {
		p.Intro = format.Sentence(c.Question.Cause)
	}
	others := slices.DeleteFunc(slices.Clone(s.table().Reading.Options), func(o table.Setting) bool {
		name, _ := o.CutColumn()
		return o.Flag == table.ReadAs && table.FindName(names, name) == slices.Index(names, c.Name)
	})
	p.Add("", automatic.meaning, "", func() { s.apply(others) })
	if a, j := s.bench.Study.Analysis, slices.Index(names, c.Name); c.Kind == table.Number && (j == a.X || j == a.Y) {
		p.Add("", "Numbers in a unit…", "", func() {
			unit := ui.Either(j == a.X, &a.XUnit, &a.YUnit)
			s.ask("The unit of "+format.Name(c.Name), "").Field("Unit", cmp.Or(*unit, c.Unit),
				func(typed string) error {
					*unit = typed
					s.bench.SetAnalysis(a)
					return nil
				})
		})
	}
	for _, w := range columnWays {
		p.Add("", w.meaning, "", func() { s.apply(others.With(table.ReadAs.Is(c.Name + "=" + w.value))) })
	}
}
