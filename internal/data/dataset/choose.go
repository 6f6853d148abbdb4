package dataset

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"fulcrum/internal/data/table"
)

// NoColumn is the name that gives an optional role to no column, whatever its default.
const NoColumn = "\x00"

// Choose finds the named columns and fills in the rest. Each name is "", a
// column's name or a position from 1. By default x and y are the first two
// columns of measurements, where a date can serve as x, and the label is the
// first text column of mostly distinct values.
func Choose(t *table.Table, names Columns[string]) (Columns[int], error) {
	chosen := Plotting(table.None, table.None).Columns
	for _, role := range Roles {
		name := *names.Of(role)
		if isBlank(name) {
			continue
		}
		column, err := find(t, name)
		if err != nil {
			return chosen, err
		}
		*chosen.Of(role) = column
	}
	fillAxes(t, &chosen)
	if isBlank(names.Label) {
		chosen.Label = slices.IndexFunc(t.Columns, func(c *table.Column) bool {
			return c.Kind == table.Text && c.Formula == "" && namesRows(t, c)
		})
	}
	if chosen.X == table.None || chosen.Y == table.None {
		return chosen, tooFewColumns(t, chosen)
	}
	return chosen, nil
}

func find(t *table.Table, name string) (int, error) {
	if name == NoColumn {
		return table.None, nil
	}
	return t.Find(name)
}

func isBlank(name string) bool { return strings.TrimSpace(name) == "" }

func fillAxes(t *table.Table, r *Columns[int]) {
	bothFree := r.X == table.None && r.Y == table.None
	wanted := 1
	if bothFree {
		wanted = 2
	}
	var numbers, counters, dates, constants []int
	for j, c := range t.Columns {
		switch {
		case c.Kind == table.Text || c.Hidden || slices.Contains(r.All(), j):
		case c.Kind == table.Number && isIndex(t, j):
		case isConstant(t, c):
			constants = append(constants, j)
		case c.Kind == table.Date:
			dates = append(dates, j)
		case isCounter(t, c):
			counters = append(counters, j)
		default:
			numbers = append(numbers, j)
		}
	}
	// A record's time is explained by its year.
	year := slices.IndexFunc(numbers, func(j int) bool { return yearName.MatchString(t.Columns[j].Name) })
	if others := slices.Concat(numbers, dates); r.X == table.None && year >= 0 {
		first := slices.Min(others)
		if len(numbers) < wanted && len(dates) > 0 {
			first = dates[0]
		}
		if c := t.Columns[first]; c.Form.Times || year == 1 && durationName.MatchString(c.Name) {
			r.X = numbers[year]
			if bothFree {
				r.Y = first
			}
			return
		}
	}
	// A date that comes first is x, unless its order is in question and numbers would do.
	leads := len(dates) > 0 && (len(numbers) < wanted || dates[0] < numbers[0] && !isUndated(t.Columns[dates[0]]))
	if r.X == table.None && leads {
		r.X, dates, wanted = dates[0], dates[1:], wanted-1
	}
	// Counters and further dates serve only where measurements are lacking.
	if lacking := wanted - len(numbers); lacking > 0 {
		numbers = append(slices.Sorted(slices.Values(append(numbers, counters[:min(lacking, len(counters))]...))),
			dates...)
	}
	if len(numbers) > 1 && t.Columns[numbers[0]].Form.Truth { // it is the outcome
		numbers[0], numbers[1] = numbers[1], numbers[0]
	}
	for _, axis := range []*int{&r.X, &r.Y} {
		if *axis == table.None && len(numbers) > 0 {
			*axis, numbers = numbers[0], numbers[1:]
		}
	}
	// A flat line is still a line. If nothing varies, the fit says so better than a refusal would.
	if bothFree && r.X == table.None && len(constants) > 1 {
		r.X, constants = constants[0], constants[1:]
	}
	if r.Y == table.None && len(constants) > 0 {
		r.Y = constants[0]
	}
	// The order of a file saved in format 1 is the order that was plotted, whatever the names.
	named := func(j int, name string) bool { return j != table.None && strings.EqualFold(t.Columns[j].Name, name) }
	if bothFree && named(r.X, "y") && named(r.Y, "x") && t.Columns[r.X].Kind == table.Number && t.Saved.Version != 1 {
		r.X, r.Y = r.Y, r.X
	}
}

// Measurements lists the columns of numbers and dates, apart from those that are hidden,
// number the rows, or hold an earlier fit. x and y are always among them.
func (s Snapshot) Measurements() (columns []int) {
	for j, c := range s.Table.Columns {
		isOther := c.Kind == table.Text || c.Hidden || isIndex(s.Table, j) || j == s.Analysis.Label ||
			slices.Contains(s.Table.Saved.Fitted, c.Name)
		if !isOther || j == s.Analysis.X || j == s.Analysis.Y {
			columns = append(columns, j)
		}
	}
	return columns
}

// QuestionAbout is what must be answered before a numeric column could be plotted, or nil.
func (s Snapshot) QuestionAbout(column int) *table.Question {
	if column == s.Analysis.X || column == s.Analysis.Y {
		return nil
	}
	return Plotting(s.Analysis.X, column).question(s.formulas)
}

func isUndated(c *table.Column) bool {
	return c.Question != nil && c.Question.Answers[0].Setting.Flag == table.DateOrder
}

var (
	// These mean an index only over 1, 2, 3 and so on.
	indexName = regexp.MustCompile(`(?i)^(#|index|idx|row|rownumber|no|nr|num|number|s\.no|serial no|` +
		`obs|observation|case|subject|participant|respondent|student|patient)\.?$`)
	// R's read.csv gives these to the row numbers that write.csv leaves unnamed.
	rowNamesInR = regexp.MustCompile(`^X(\.\d)?$`)
	partnerOfX  = regexp.MustCompile(`^Y\d*$`)
	// These identify something. Lines of code are counted.
	codeName = regexp.MustCompile(`^([spu]id|[ug]uid|uin|(student|user|emp|net|geo)id|ssn|isbn|sku)$|` +
		`^(zip|post|bar)code$|^((\S+ )*(\S{3,}|[^o]\S) )?(code|fips|zip)$|` +
		`^(id|student|roll|serial|account|phone|order|invoice|ticket|emp\w*|` +
		`customer|member|item|part|card|reg\w*) (no|nr|num|number)$`)
	yearName     = regexp.MustCompile(`(?i)^(year|yr|jahr|année|año|ano|anno)$`)
	durationName = regexp.MustCompile(`(?i)duration|run_?time|elapsed|^(winning[ _])?time\b`)
	// These number the repeats of a measurement.
	counterName = regexp.MustCompile(`(?i)^(run|rep|replicate|repeat|sample|well|plate|batch|block|trial|tube|specimen|` +
		`subject|participant|patient|student|item|question|section)([ _.]*(#|no|nr|num|number))?\.?$`)
)

// head gives a column's first values, which a lean read has too.
func head(t *table.Table, c *table.Column) []float64 { return c.Values[:min(len(c.Values), t.Head())] }

func countRuns(values []float64) int { return len(slices.Compact(slices.Clone(values))) }

func areWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) })
}

// isIndex reports whether a column numbers or identifies the rows.
func isIndex(t *table.Table, j int) bool {
	c := t.Columns[j]
	switch values := head(t, c); {
	case j == 0 && c.Unnamed:
		return true
	case rowNamesInR.MatchString(c.Name):
		return holdsRowNames(t, j)
	case table.IsIDName(c.Name):
		return areWhole(values)
	case t.Saved.Version != 1 && (codeName.MatchString(asWords(c.Name)) || isPadded(c)):
		return areWhole(values) || strings.HasSuffix(strings.ToLower(c.Name), "code")
	case indexName.MatchString(c.Name):
		rises := slices.IsSorted(values) && countRuns(values) == len(values)
		return rises && areWhole(values) && (len(values) == 0 || values[0] <= 1)
	}
	return false
}

// holdsRowNames tells R's row numbers from a measurement called X. They lead the table, and are whole,
// distinct and close together. Two other columns can be plotted, and none is X's Y.
func holdsRowNames(t *table.Table, j int) bool {
	names, others := t.Names(), 0
	for k, c := range t.Columns {
		isPartner := partnerOfX.MatchString(c.Name) || c.Name == "y" && !slices.Contains(names, "x")
		if isPartner || k < j && !c.Unnamed && !rowNamesInR.MatchString(c.Name) {
			return false
		}
		if k > j && c.Kind != table.Text && !rowNamesInR.MatchString(c.Name) {
			others++
		}
	}
	values := slices.Sorted(slices.Values(head(t, t.Columns[j])))
	if others < 2 || t.Saved.Version == 1 || len(values) == 0 || !areWhole(values) ||
		!(values[0] >= 1 && values[0] < 1000) {
		return false
	}
	isDense := values[len(values)-1]-values[0] < 1.5*float64(t.Rows)
	return isDense && countRuns(values) == len(values)
}

// isPadded reports whether a column starts with codes such as 04450000. A time such as 0830 is shorter.
func isPadded(c *table.Column) bool {
	const enough = 10
	for row, text := range c.Written.All {
		if row >= enough {
			break
		}
		if len(text) > len("0830") && text[0] == '0' && strings.Trim(text, "0123456789") == "" {
			return true
		}
	}
	return false
}

// isCounter reports whether a column numbers runs or items, perhaps as 1.1, 1.2 and 2.1, or holds TRUE and FALSE. In a
// file saved in format 1, x and y come first regardless.
func isCounter(t *table.Table, c *table.Column) bool {
	values := head(t, c)
	isOutline := len(values) > 0 && values[0] >= 1 &&
		slices.IsSortedFunc(values, func(a, b float64) int { return cmp.Compare(math.Floor(a), math.Floor(b)) })
	return c.Form.Truth || t.Saved.Version != 1 && counterName.MatchString(c.Name) && (areWhole(values) || isOutline)
}

// isConstant reports whether a column is known to hold one value throughout, as a station's does, and is not called x.
func isConstant(t *table.Table, c *table.Column) bool {
	first := slices.IndexFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) })
	if len(c.Values) < t.Rows || t.Rows < 3 || first < 0 || t.Saved.Version == 1 || strings.EqualFold(c.Name, "x") {
		return false
	}
	return !slices.ContainsFunc(c.Values, func(v float64) bool { return math.Abs(v-c.Values[first]) > 0 })
}

// namesRows reports whether a column's first cells are mostly distinct.
func namesRows(t *table.Table, c *table.Column) bool {
	seen := map[string]bool{"": true}
	for row := range t.Head() {
		seen[c.Text(row)] = true
	}
	return 4*(len(seen)-1) > 3*t.Head() && !c.Hidden
}

// tooFewColumns explains why x or y has no column to default to.
func tooFewColumns(t *table.Table, chosen Columns[int]) error {
	var numeric, text []*table.Column
	for j, c := range t.Columns {
		switch {
		case c.Kind == table.Text:
			text = append(text, c)
		case j != chosen.X && j != chosen.Y:
			numeric = append(numeric, c)
		}
	}
	message := "there are fewer than two numeric columns among " + table.QuoteList(t.Names())
	if len(numeric) > 0 {
		message = "there are fewer than two numeric columns without " + table.Quote(numeric[0].Name) +
			": choose it with -x or -y if it is a measurement"
	}
	if len(text) > 0 {
		nearest := slices.MaxFunc(text, func(a, b *table.Column) int { return cmp.Compare(a.Nearness, b.Nearness) })
		message += "; " + table.Quote(nearest.Name) + " " + cmp.Or(nearest.NotNumeric, "holds text")
	}
	if len(t.Columns) == 1 && t.Reading.Style.Separator != "" {
		message += "; if that should be several, name the separator with --delimiter"
	}
	if t.Reading.Style.NotUTF8 {
		message += "; the text is not UTF-8, so try --encoding"
	}
	return errors.New(message)
}

// Only names the columns that a lean read must keep, and those whose kind it must
// judge, for [Start] to answer the request as it would on the whole table.
func (r Request) Only(t *table.Table) (keep, judge []int) {
	a, err := r.analysis(t)
	_, saved := savedAnalysis(t)
	defaultX, defaultY := isBlank(r.Columns.X), isBlank(r.Columns.Y)
	isFirstChoice := func(j int) bool {
		c := t.Columns[j]
		return c.Kind == table.Number && !isCounter(t, c) && !isConstant(t, c)
	}
	horizon := 0 // a default depends on the kinds of the columns before it
	switch {
	case saved || !defaultX && !defaultY:
	case err != nil, max(a.X, a.Y) >= len(t.Columns),
		defaultX && !isFirstChoice(a.X) && (!defaultY || a.X > a.Y || t.Columns[a.X].Kind == table.Number),
		defaultY && !isFirstChoice(a.Y):
		horizon = len(t.Columns)
	default:
		horizon = max(a.X, a.Y)
	}
	if !saved && isBlank(r.Columns.Label) { // the few that a report needs are read again
		a.Label = table.None
	}
	keep = append(a.All(), a.Mentioned(t)...) // the reader passes over what is no column of its own
	for j := range horizon {
		if judge = append(judge, j); isConstant(t, t.Columns[j]) { // only all its rows show whether it is
			keep = append(keep, j)
		}
	}
	for _, m := range t.Saved.Moved { // a saved file's report lists them, in any column
		keep = append(keep, m.Column)
	}
	return keep, judge
}
