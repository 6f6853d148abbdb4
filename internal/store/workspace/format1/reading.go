package format1

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// Reader reads the content with a layout.
type Reader func(layout table.Options) (*table.Table, error)

// Read gives the table that the record's edits were made to, and the number of
// rows that it had. inUse are the record's numeric columns. rows is that number
// if the record shows it by adding one, and else -1.
func (f Found) Read(read Reader, inUse []int, rows int) (*table.Table, int, error) {
	layout := table.Options{
		table.LastLine.Is("end"), table.Multiline.Is("yes"), table.DroppedColumn.Is("marks"),
		table.Subtotals.Is("keep"),
	}.With(f.Layout...)
	var t *table.Table
	var err error
	// An answer can raise the next question, such as the century once the order is known.
	for range 4 {
		if t, err = read(layout); err != nil {
			return nil, 0, err
		}
		more := slices.DeleteFunc(oldAnswers(t, inUse),
			func(s table.Setting) bool { return slices.Contains(layout, s) })
		if len(more) == 0 {
			break
		}
		layout = layout.With(more...)
	}
	if t.Reading.Layout.Get(table.HeaderRow) == "" { // the rows of JSON records were all kept
		if rows < 0 {
			rows = min(t.Rows, cmp.Or(f.Lines, t.Rows))
		}
		return t, rows, nil
	}
	lines := lastRows(t, f.Lines)
	if rows < 0 && len(lines) > 0 {
		rows = withoutTotals(t, lines)
	}
	if i := slices.IndexFunc(lines, func(l row) bool { return l.index == rows }); i > 0 && f.Lines == 0 {
		t, err = read(layout.With(setting(table.LastLine, lines[i-1].line)))
	}
	return t, max(0, rows), err
}

// oldAnswers gives the readings that were taken without asking.
func oldAnswers(t *table.Table, inUse []int) (settings []table.Setting) {
	for _, j := range inUse {
		if j < 0 || j >= len(t.Columns) {
			continue
		}
		c := t.Columns[j]
		if c.Form.Packed > 0 {
			settings = append(settings, table.ReadAs.Is(c.Name+"=dot"))
		}
		if c.Form.Minutes {
			settings = append(settings, table.ReadAs.Is(c.Name+"=hh:mm"))
		}
		if c.Question != nil && c.Question.Answers[0].Setting.Flag == table.FirstYear ||
			slices.ContainsFunc(c.Settled, func(s table.Setting) bool { return s.Flag == table.FirstYear }) {
			settings = append(settings, setting(table.FirstYear, 1969))
		} else if c.Question != nil {
			settings = append(settings, Unasked(c.Question))
		}
	}
	return settings
}

var letter = regexp.MustCompile(`[A-Za-z]`)

// Unasked is the answer that a release took if it did not yet ask a question.
func Unasked(q *table.Question) table.Setting {
	answers := q.Answers
	if q.Matters != nil {
		return q.AsWritten()
	}
	// Signs were ignored, and a number followed by letters was a stray word.
	hasLetters := letter.MatchString(strings.TrimPrefix(answers[0].Setting.Value, q.Column+"=unit:"))
	for _, a := range answers {
		if _, form := a.Setting.CutColumn(); form == "same-day" || form == "hh:mm" ||
			form == "number" || form == "unit:" && hasLetters {
			return a.Setting
		}
	}
	return answers[0].Setting
}

// row is one of a table's last rows.
type row struct {
	index, line int
	name        string // its first cell with anything in it, in lower case
	column      int    // of that cell
}

// lastRows gives the last rows up to a line, or of all if that is 0.
func lastRows(t *table.Table, lastLine int) (rows []row) {
	const enough = 400
	from := cmp.Or(lastLine, t.Rows) - enough // a row's line is at least its number
	for line, err := range t.Reading.Origin.Lines(from) {
		if err != nil || lastLine > 0 && line.Number > lastLine {
			break
		}
		if j := slices.IndexFunc(line.Fields, func(f cell.Field) bool { return !f.IsBlank() }); line.Role.IsRow() &&
			j >= 0 {
			rows = append(rows, row{line.Row, line.Number,
				strings.TrimSuffix(strings.ToLower(string(line.Fields[j].Text)), ":"), j})
		}
	}
	return rows[max(0, len(rows)-enough):]
}

var (
	totalNames     = []string{"total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal"}
	statisticNames = []string{"average", "mean", "median", "sd", "min", "max"}
)

// withoutTotals counts the rows that were left once totals had been cut: by their names, then by arithmetic.
func withoutTotals(t *table.Table, rows []row) int {
	count := rows[len(rows)-1].index + 1
	if t.Saved.Version == 1 {
		return count
	}
	isNamed := func(r row) bool {
		return slices.Contains(totalNames, r.name) || slices.Contains(statisticNames, r.name)
	}
	isSure := func(r row) bool {
		return slices.Contains(totalNames, r.name) ||
			isNamed(r) && r.column < len(t.Columns) && t.Columns[r.column].Kind != table.Text
	}
	start := len(rows)
	for start > 1 && isNamed(rows[start-1]) {
		start--
	}
	if slices.ContainsFunc(rows[start:], isSure) && !slices.ContainsFunc(rows[:start], isSure) && !isNamed(rows[0]) {
		count, rows = rows[start].index, rows[:start]
	}
	if count <= fewestTerms || count > 1<<20 {
		return count
	}
	upper, lower, alone := footings(t, count-2, count-2), footings(t, count-1, count-2), footings(t, count-1, count-1)
	switch {
	case areSums(upper) && areMeans(lower), areSums(lower) && areMeans(upper):
		return count - 2
	case areSums(alone), isNamed(rows[len(rows)-1]) && areMeans(alone):
		return count - 1
	}
	return count
}

const fewestTerms = 5

// footing is a number at the foot of a column, and the terms that it may sum up.
type footing struct {
	value, sum, count, unit float64
	terms                   []float64
}

func footings(t *table.Table, row, end int) (all []footing) {
	for _, c := range t.Columns {
		if c.Kind != table.Number || row >= len(c.Values) || math.IsNaN(c.Values[row]) {
			continue
		}
		f, scale := footing{value: c.Values[row], terms: c.Values[:end]}, 1.0
		for _, v := range f.terms {
			if !math.IsNaN(v) {
				f.sum, f.count = f.sum+v, f.count+1
			}
			for scale < 1e9 && math.Abs(v*scale-math.Round(v*scale)) > 1e-4 {
				scale *= 10
			}
		}
		f.unit = 1 / scale
		all = append(all, f)
	}
	return all
}

// mostOf gives the footings that pass, if they are at least two and at least half.
func mostOf(row []footing, pass func(footing) bool) []footing {
	passed := slices.DeleteFunc(slices.Clone(row), func(f footing) bool { return !pass(f) })
	if len(passed) < 2 || 2*len(passed) < len(row) {
		return nil
	}
	return passed
}

func areMeans(row []footing) bool {
	return mostOf(row, func(f footing) bool { return math.Abs(f.sum/f.count-f.value) <= 0.75*f.unit+1e-9*math.Abs(f.value) }) != nil
}

func areSums(row []footing) bool {
	sums := mostOf(row, func(f footing) bool {
		miss, size := math.Abs(f.sum-f.value), math.Abs(f.value)
		return miss < 0.025*size && miss <= f.unit*math.Sqrt(f.count+1)+1e-9*size
	})
	large := slices.IndexFunc(sums, func(f footing) bool {
		terms := slices.DeleteFunc(slices.Clone(f.terms), func(v float64) bool { return !(math.Abs(v) > 0) })
		return len(terms) >= fewestTerms && !slices.ContainsFunc(terms,
			func(v float64) bool { return 1.5*math.Abs(v) > math.Abs(f.value) })
	})
	return large >= 0 && slices.ContainsFunc(sums, func(f footing) bool {
		for i, v := range f.terms {
			if math.Abs(v/f.sum-sums[large].terms[i]/sums[large].sum) > 1e-9 {
				return true
			}
		}
		return false
	})
}
