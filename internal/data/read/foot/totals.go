package foot

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// summary is what a row's name says that it holds.
type summary struct {
	names *regexp.Regexp
	// holds reports whether value is that summary of the terms.
	holds func(value float64, terms []float64) bool
	// weight is the name's evidence that the row is no data: 0 if it could as well be a person's or a state's.
	weight int
}

// called matches a word alone, after others as in "State Totals", or before others as in "Mean (n = 5)". Words in
// capitals must not follow it, as they do in "Total Recall".
func called(words string) *regexp.Regexp {
	return regexp.MustCompile(`(^|[ _])(?i:` + words + `)([^\pL\d]*$| *[(:=]|[ _][\p{Ll}\d])`)
}

func only(words string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(` + words + `)[ .:=]*$`) }

var (
	total = &summary{called(`(sub-?)?totals?|overall|sums?|summe|(ins)?gesamt|totale|totaal|suma|итого|合计|合計`),
		func(v float64, terms []float64) bool { return isSum(v, terms) || isMean(v, terms) }, 1}
	totalOrTitle = &summary{regexp.MustCompile(`(?i)^(total|all) `), isSum, 0}
	maxOrName    = &summary{only(`max`), isMax, 0}
	setting      = &summary{only(`pts\.?|points|punkte|puntos|barème|weight|score|marks|(high|low)(est)?`), never, 0}
	summaries    = []*summary{
		total,
		{only(`all( (countries|regions|states|districts|schools|students|sites|ages))?|(state|nation)wide`),
			total.holds, 1},
		totalOrTitle,
		{called(`averages?|avg`), isMean, 1},
		{called(`means?|mittelwert|durchschnitt|moyenne|promedio`), isMean, 2},
		{called(`median`), near(func(terms []float64) float64 { return stats.Median(slices.Clone(terms)) }), 2},
		{called(`st(d|andard)?[ ._]*dev(iation)?|std`), isSD, 2},
		{only(`sd`), isSD, 0},
		{only(`minimum`), isMin, 1},
		{only(`min`), isMin, 0},
		{only(`maximum`), isMax, 1},
		maxOrName,
		setting,
		{only(`count`), isCount, 1},
		{only(`n`), isCount, 0},
		{only(`slope|intercept|correlation|r²|r\^2|r[ _-]squared|variance|standard[ _]error|linest`), never, 2},
		{only(`(points|marks) (possible|available)|possible( points)?|max(imum|\.)? (points|scores?|marks?)|out of|` +
			`answer key|weights|weighting|pass(ing)? (mark|score|grade)|(no\.?|number|%) pass(ing|ed)`), never, 2},
		{only(`student, test|test student`), never, 2}, // Canvas adds it when a teacher previews the course
	}

	isMean = near(func(terms []float64) float64 { return stat.Mean(terms, nil) })
	isSD   = near(func(terms []float64) float64 { return stat.StdDev(terms, nil) })
)

var rating = regexp.MustCompile(`(?i)^(good|poor|excellent|(above|below) average)$`)

func summaryNamed(name []byte) *summary {
	const longest = 40
	for _, s := range summaries {
		if len(name) > 0 && len(name) <= longest && s.names.Match(name) {
			return s
		}
	}
	return nil
}

// named gives the summary that a row is called, and that name. It is none if another row has the name, as in a group,
// or if the rows are ratings or mostly have such names. Only the first cells can be a phrase, since a later one may
// be a note. A name with a value beside it, in two columns that the body leaves blank, is that value's.
func (e Edge) named(row entry) (*summary, string) {
	const maxColumns = 50
	for j, f := range row.Fields[:min(len(row.Fields), maxColumns)] {
		s, name := summaryNamed(f.Text), string(f.Text)
		inner := e.rows[len(e.rows)-1]
		isAside := j > 0 && inner.Cell(j).IsBlank() && inner.Cell(j+1).IsBlank() && !row.Cell(j+1).IsBlank()
		if s == nil || isAside || j >= labelColumns && strings.Contains(name, " ") {
			continue
		}
		twins, alike := 0, 0
		for _, other := range e.rows {
			if text := other.Cell(j).Text; string(text) == name || rating.Match(text) {
				twins++
			} else if summaryNamed(text) == s {
				alike++
			}
		}
		if twins == 1 && 2*alike < len(e.rows) {
			return s, name
		}
	}
	return nil, ""
}

// isTrue reports whether a row holds the summary that it is called, of the rows above end. A row of totals may also
// hold a ratio or two, but a pupil called Min can tie in one subject. A column that was not kept bears nothing out.
func (e Edge) isTrue(row entry, end int, columns []*table.Column) bool {
	s, _ := e.named(row)
	passed, all := 0, 0
	for j, c := range columns {
		v, terms := c.Form.ValueOf(row.Cell(j)), []float64(nil)
		if c.Kind == table.Number && len(c.Values) == e.Rows {
			v, terms = c.Values[row.row], present(c.Values[:end])
		}
		if c.Kind != table.Number || math.IsNaN(v) {
			continue
		}
		all++
		if len(terms) > 0 && s == total && isSum(v, terms) && outweighs(v, 1.5, terms) {
			return true
		} else if len(terms) > 0 && s.holds(v, terms) {
			passed++
		}
	}
	return passed == all && (all > 0 || s == total || s.weight > 1) || s.weight > 1 && 2*passed > all
}

// Totals cuts the last rows if each is the summary that it is called. all is true if no such name is left at the end.
func (e Edge) Totals(columns []*table.Column) (_ *Cut, all bool) {
	var names []string
	for _, row := range e.rows[:max(0, min(maxEdgeRows, len(e.rows)-1))] {
		s, name := e.named(row)
		if s == nil {
			break
		}
		names = append(names, name)
	}
	// A last row called Max, and no other summary, is a pupil who may have come top.
	for count := len(names); count > 1 || count == 1 && names[0] != "Max"; count-- {
		first := e.rows[count-1]
		if !slices.ContainsFunc(e.rows[:count], func(row entry) bool { return !e.isTrue(row, first.row, columns) }) {
			note := table.Warningf("Left out %s of totals, from the one %s.",
				format.Plural(count, "row"), e.at(first.Line))
			return &Cut{e.rows[count].Line, note}, count == len(names)
		}
	}
	return nil, names == nil
}

// KeptTotal warns of a row among the first that is called a total, and was kept.
func (f Foot) KeptTotal() []table.Note {
	for _, r := range f.Layout.Rows {
		j := slices.IndexFunc(r.Fields, func(f cell.Field) bool { return !f.IsBlank() })
		if j >= 0 && r.Classes[j] == cell.Word && total.names.Match(r.Fields[j].Text) {
			return []table.Note{table.Warningf("Kept the row called %s %s; drop it if it is a total.",
				table.Quote(string(r.Fields[j].Text)), f.at(r.Line))}
		}
	}
	return nil
}
