package dataset

import (
	"regexp"
	"slices"
	"sync"

	"fulcrum/internal/data/table"
)

// unitName matches what is often measured more than once, or has members.
var unitName = regexp.MustCompile(`(^| )(id|subj|subject|participant|patient|person|individual|student|child|worker|` +
	`customer|user|player|teacher|prof|rater|animal|rat|mouse|chick|cow|dog|cat|pig|sheep|fish|bird|boy|girl|` +
	`infant|plant|tree|nest|litter|brood|herd|family|household|school|class|classroom|team|firm|company|store|` +
	`hospital|clinic|cent(er|re)|lab|site|station|plot|block|batch|lot|village|town|city|county|district|state|` +
	`country|cluster|unit)( ?(id|no|nr|num|number|code|name))?$`)

// IsUnit reports whether a column is named as a unit that has several rows, such as a school or a subject.
func (s Snapshot) IsUnit(column int) bool {
	name := s.Column(column).Name
	return table.IsIDName(name) || unitName.MatchString(asWords(name))
}

// Grouping is a column's values in some rows.
type Grouping struct {
	Column int
	Rows   []int   // nil for all
	Codes  []int32 // for each row, its value's place in Names; −1 if it has none
	Names  []string
	// ByValue lists the places in Codes, value by value. Value i has those from Starts[i] to Starts[i+1].
	ByValue, Starts []int32
}

func newGrouping(column int, rows []int, c *table.Column) *Grouping {
	g := &Grouping{Column: column, Rows: rows}
	g.Codes, g.Names = c.Groups()
	g.Starts = make([]int32, len(g.Names)+2)
	for _, code := range g.Codes {
		if code >= 0 {
			g.Starts[code+2]++
		}
	}
	for i := 1; i < len(g.Starts); i++ {
		g.Starts[i] += g.Starts[i-1]
	}
	g.ByValue = make([]int32, g.Starts[len(g.Starts)-1])
	for i, code := range g.Codes {
		if code >= 0 {
			g.ByValue[g.Starts[code+1]] = int32(i)
			g.Starts[code+1]++
		}
	}
	g.Starts = g.Starts[:len(g.Names)+1]
	return g
}

// Members lists the places in Codes that have a value.
func (g *Grouping) Members(code int) []int32 { return g.ByValue[g.Starts[code]:g.Starts[code+1]] }

// CodeOf is the code of a row, in a grouping of all the rows; −1 for one that was added.
func (g *Grouping) CodeOf(row int) int {
	if row >= len(g.Codes) {
		return -1
	}
	return int(g.Codes[row])
}

// IsMostlyOne reports whether over half the rows have one value.
func (g *Grouping) IsMostlyOne() bool {
	for code := range g.Names {
		if 2*len(g.Members(code)) > len(g.Codes) {
			return true
		}
	}
	return false
}

// Numbering gives a function that numbers clusters from 0 as their rows are met, in a grouping of all the rows. A row
// with no value is a cluster of its own, so each row may be asked about once.
func (g *Grouping) Numbering() func(row int) int {
	numbers, met := slices.Repeat([]int{-1}, len(g.Names)), 0
	return func(row int) int {
		code := g.CodeOf(row)
		if code >= 0 && numbers[code] >= 0 {
			return numbers[code]
		} else if code >= 0 {
			numbers[code] = met
		}
		met++
		return met - 1
	}
}

// Runs counts the unbroken stretches of rows that have one value.
func (g *Grouping) Runs() int {
	return len(slices.Compact(slices.DeleteFunc(slices.Clone(g.Codes), func(c int32) bool { return c < 0 })))
}

// groupings keeps the last that were asked for, since each step of a drag asks again.
type groupings struct {
	sync.Mutex
	sampledOf []*table.Column
	sampled   []*Grouping
	wholeOf   *table.Column
	whole     *Grouping

	labels    map[int]string // the first few that a lean read had to read again
	allLabels *table.Column  // once more were wanted
}

const (
	maxGroupings    = 20
	maxGroupingRows = 20_000
)

// Groupings gives the first few columns that may put rows together: the group and cluster, text, and whole numbers
// that are named as units or begin in runs. Of a long table it takes a sample of the rows, the same for all. Its
// time is bounded.
func (s Snapshot) Groupings() []*Grouping {
	var indexes []int
	var columns []*table.Column
	for j, c := range s.Table.Columns {
		if j == s.Analysis.Group || j == s.Analysis.Cluster ||
			len(indexes) < maxGroupings && !c.Hidden && s.mayGroup(j) {
			indexes, columns = append(indexes, j), append(columns, c)
		}
	}
	s.kept.Lock()
	defer s.kept.Unlock()
	if !slices.Equal(columns, s.kept.sampledOf) {
		s.kept.sampledOf, s.kept.sampled = columns, nil
		rows, parts := s.Table.Spread(indexes, maxGroupingRows)
		for i, part := range parts {
			if j := indexes[i]; j == s.Analysis.Group || j == s.Analysis.Cluster {
				part = columns[i].Pick(rows, true)
			}
			s.kept.sampled = append(s.kept.sampled, newGrouping(indexes[i], rows, part))
		}
	}
	return s.kept.sampled
}

func (s Snapshot) mayGroup(column int) bool {
	c := s.Column(column)
	if c.Kind == table.Text || c.Question != nil {
		return c.Question == nil
	}
	values := head(s.Table, c)
	return areWhole(values) && (2*countRuns(values) <= len(values) || s.IsUnit(column))
}

// Grouping takes a column in all its rows, with its edits. It walks the data, and reads a column again that a lean
// read did not keep.
func (s Snapshot) Grouping(column int) *Grouping {
	c := s.Categories(column)
	s.kept.Lock()
	defer s.kept.Unlock()
	if s.kept.wholeOf != c {
		s.kept.wholeOf = c
		if c.Rows < s.Table.Rows {
			c = s.Table.Pick([]int{column}, nil)[0]
		}
		s.kept.whole = newGrouping(column, nil, c)
	}
	return s.kept.whole
}

// labelAgain reads a label that a lean read did not keep. A report names a few rows, or else all of them.
func (s Snapshot) labelAgain(row int) string {
	const maxSingly = 16
	s.kept.Lock()
	defer s.kept.Unlock()
	column := []int{s.Analysis.Label}
	label, known := s.kept.labels[row]
	switch {
	case known:
		return label
	case len(s.kept.labels) < maxSingly:
		s.kept.labels[row] = s.Table.Pick(column, []int{row})[0].Text(0)
		return s.kept.labels[row]
	case s.kept.allLabels == nil:
		s.kept.allLabels = s.Table.Pick(column, nil)[0]
	}
	return s.kept.allLabels.Text(row)
}
