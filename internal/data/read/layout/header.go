package layout

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table/cell"
)

// findHeader returns the header, if any, and the index of the first row of data.
// unsure is true if that row could as well be the header.
func (m *sample) findHeader() (header *Record, first int, unsure bool) {
	records := m.records
	clean := m.firstCleanRow()
	if clean < 0 { // no values at all, so the first full line is as good as any
		i := slices.IndexFunc(records, func(r Record) bool { return r.width() == m.width && !r.comment })
		if i < 0 {
			return nil, len(records), false
		}
		return &records[i], i + 1, false
	}

	// Rows with gaps or stray words, and above them a subheading or two, may lie
	// between the header and the first clean row.
	const maxSubheadings = 2
	first, subheadings := clean, 0
	numbered := hasNumbersForNames(records[clean:])
	var commented *Record
	lastComment := true
	for i := clean - 1; i >= 0 && subheadings <= maxSubheadings; i-- {
		r := records[i]
		names := m.withoutMark(r)
		values, words := count(m.holds, r.Classes)
		apart := records[i+1].Line > r.Line+1
		switch {
		case isRule(r):
		case r.comment && names.filled() == 0:
		case r.comment:
			if lastComment && names.width() == m.width && m.namesValues(*names) && !isProse(*names) {
				commented = names
			}
			lastComment = lastComment && commented == nil && looksLikeUnits(*names)
		case numbered == yes && (apart || subheadings > 0):
			return &records[clean], clean + 1, false // export details, set apart from a header of years
		case r.width() == m.width-1 && records[first].Fields[0].Quoted && !slices.ContainsFunc(r.Fields, isBare):
			return names, first, false // R quotes names even when they are numbers, and has none over its row names
		case subheadings == 0 && m.isAbsent(i):
			first = i
		case m.namesValues(*names) && m.spans(*names, records[first:]):
			return m.aboveUnits(i), first, false
		case subheadings > 0, apart && words > 0, values == 0 && words > 0, r.width() != m.width && values <= words,
			i > 0 && m.hasNoUnits(r, records[i-1], records[first:]):
			subheadings++
		default:
			first = i
		}
	}
	top := records[first]
	if values, words := count(m.holds, top.Classes); commented == nil && words > 0 &&
		(words >= values || top.Classes[0] == cell.Word) {
		return &top, first + 1, values > 0 && isMeasuredLikeTheRest(records[first:], m.holds)
	}
	if numbered == yes {
		return &records[clean], clean + 1, false
	}
	return commented, first, numbered == maybe && commented == nil && first == clean
}

// MissingMark matches what people type in place of a value, besides the marks that every program knows.
var MissingMark = regexp.MustCompile(`(?i)^\PL*($|\pL\PL+\pL\PL*$|(abs|exc|exempt|miss|unk|tb[acd]|dn[fsq]|pending|` +
	`nil|nul|none|no[ _]|not[ _]|lost|void|blank|empty|err|fail|inf|ovf|trace|ill|sick|late|incomplete|refused|` +
	`withheld|withdr|suppressed|redacted|censored|true|false))`)

// isAbsent recognises a row such as "Ada,absent,absent" under the names, or under another such row.
func (m *sample) isAbsent(i int) bool {
	r := m.records[i]
	if i == 0 || r.width() != m.width || m.holds[0] != Words || r.Classes[0] != cell.Word || AreNames(r.Fields) ||
		!m.namesValues(r) || !m.namesValues(m.records[i-1]) {
		return false
	}
	for j, c := range r.Fields {
		if m.holds[j] != Words && r.Classes[j] == cell.Word && !MissingMark.Match(c.Text) {
			return false
		}
	}
	return !looksLikeUnits(r) && (AreNames(m.records[i-1].Fields) || m.isAbsent(i-1))
}

func isBare(f cell.Field) bool { return !f.Quoted }

// hasNoUnits recognises a row of units in which every one is a dash: it lies under
// the names, and the data use no dash for a missing value.
func (m *sample) hasNoUnits(r, above Record, data []Record) bool {
	isDash := func(c cell.Field) bool { return string(c.Text) == "-" }
	return m.namesValues(above) && slices.ContainsFunc(r.Fields, isDash) &&
		!slices.ContainsFunc(r.Fields, func(c cell.Field) bool { return !c.IsBlank() && !isDash(c) }) &&
		!slices.ContainsFunc(data, func(row Record) bool { return slices.ContainsFunc(row.Fields, isDash) })
}

// firstCleanRow finds the first row of the usual width with values and no stray
// word. It passes over export details such as "Year,2020" if names follow them.
func (m *sample) firstCleanRow() int {
	const short = 10
	first, run := -1, 0
	for i := 0; i < len(m.records) && run <= short; i++ {
		r := m.records[i]
		if r.comment || r.width() != m.width {
			continue
		}
		values, words := count(m.holds, r.Classes)
		switch {
		case values > 0 && words == 0:
			run++
			if first < 0 {
				first = i
			}
			if r.filled() > 2 || r.Classes[0] != cell.Word {
				return first // more than a key and its value
			}
		case m.namesValues(r) && r.filled() > 2 && i+1 < len(m.records):
			first, run = -1, 0
		}
	}
	return first
}

// namesValues reports whether r has words over at least half of the columns of
// values, and a value in none.
func (m *sample) namesValues(r Record) bool {
	if r.width() == len(m.holds)-1 && r.values == 0 { // over row names, each name is one place early
		return r.filled() == r.width() && slices.Contains(r.Classes, cell.Word)
	}
	values, words := count(m.holds, r.Classes)
	return values == 0 && words > 0 && 2*words >= valueColumns(m.holds[:min(r.width(), len(m.holds))])
}

func valueColumns(holds []Holding) (n int) {
	for _, h := range holds {
		if h != Words {
			n++
		}
	}
	return n
}

// spans reports whether r is wide enough to be a header for the data.
func (m *sample) spans(r Record, data []Record) bool {
	switch n := r.width(); {
	case n == 1 && m.width > 1:
		return m.width == 2 && r.Fields[0].Quoted && data[0].Fields[0].Quoted
	case m.format.Separator.Aligned():
		// Over a column of measurements, a line one word short is more likely a title.
		measured := slices.ContainsFunc(data, func(row Record) bool {
			return row.Classes[0] > cell.Whole && row.Classes[0].IsNumber() && !row.Fields[0].Quoted
		})
		return !isProse(r) && (n == m.width || n == m.width-1 && !measured && hasRowNames(data, m.width))
	default:
		return n >= m.width-1 || r.filled() == n && 2*n >= m.width && r.Line+1 == data[0].Line && !isProse(r)
	}
}

var smallWords = regexp.MustCompile(`(?i)(^| )(the|of|by|us|our|please|is|are|was|were|for|and|with|this|these|see)( |$)`)

// isProse tells a sentence that happens to have a word for each column from names.
func isProse(r Record) bool {
	last := r.Fields[max(0, r.filled()-1)]
	return !last.Quoted && slices.ContainsFunc(r.Fields, func(c cell.Field) bool {
		return !bytes.ContainsRune(c.Text, ' ') && smallWords.Match(c.Text)
	})
}

// withoutMark removes the "#" or "Data:" that opens a line of names. In aligned
// text it also takes names that are set apart by commas, or followed by a unit in brackets.
func (m *sample) withoutMark(r Record) *Record {
	fields := slices.Clone(r.Fields)
	first, aligned := fields[0].Text, m.format.Separator.Aligned()
	bare := cell.Trim(bytes.TrimLeft(first, "#%"))
	switch {
	case aligned && len(fields) > 1 &&
		(len(bare) == 0 && len(fields) != m.width || len(fields) == m.width+1 && bytes.HasSuffix(first, []byte{':'})):
		fields = fields[1:]
	case (hasCommentMark(fields) || r.comment) && len(bare) > 0:
		fields[0] = cell.Field{Text: bare}
	case r.comment && (aligned || len(fields) == 1):
		fields = []cell.Field{{}} // the mark would pass for a name
	}
	if aligned {
		fields = m.regroup(fields)
	}
	names := newRecord(fields, r.Line, r.Offset)
	return &names
}

// splitAtHashes takes each line such as "## angle ## force ##" above the values for one of names.
func (m *sample) splitAtHashes() {
	for i, r := range m.records {
		if r.width() == m.width && r.values > 0 && !r.comment {
			return
		}
		var names []cell.Field
		for name := range strings.SplitSeq(strings.Join(r.texts(), " "), "#") {
			if text := cell.Trim([]byte(name)); len(text) > 0 {
				names = append(names, cell.Field{Text: text})
			}
		}
		if len(names) == m.width && r.width() != m.width && AreNames(names) {
			m.records[i] = newRecord(names, r.Line, r.Offset)
		}
	}
}

func (m *sample) regroup(fields []cell.Field) []cell.Field {
	var words [][]byte
	var joined []cell.Field
	for j, c := range fields {
		words = append(words, c.Text)
		if j > 0 && bytes.IndexAny(c.Text, "([") == 0 {
			joined[len(joined)-1].Text = bytes.Join([][]byte{joined[len(joined)-1].Text, c.Text}, []byte{' '})
		} else {
			joined = append(joined, c)
		}
	}
	listed, _, _ := record.Format{Separator: ','}.Split(bytes.Join(words, []byte{' '}), nil)
	switch {
	case len(listed) == m.width && m.width > 1:
		return listed
	case len(joined) == m.width:
		return joined
	}
	return m.overUncertainties(joined, fields)
}

// overUncertainties adds names for the two cells that spaces make of "± 0.02", if those are all that are lacking.
func (m *sample) overUncertainties(names, otherwise []cell.Field) []cell.Field {
	if last := m.records[len(m.records)-1]; len(names) < m.width && last.width() == m.width {
		for j, c := range last.Fields {
			if sign := string(c.Text); (sign == "±" || sign == "+/-") && j > 0 && j <= len(names) {
				names = slices.Insert(names, j, c, cell.Field{Text: slices.Concat(c.Text, names[j-1].Text)})
			}
		}
	}
	if len(names) == m.width {
		return names
	}
	return otherwise
}

// aboveUnits returns record i, or the header above it if it holds units.
func (m *sample) aboveUnits(i int) *Record {
	if i >= 2 && bytes.HasPrefix(m.records[i].Fields[0].Text, []byte(`{"ImportId":`)) {
		return &m.records[i-2] // Qualtrics writes names, then questions, then ids
	}
	header := m.withoutMark(m.records[i])
	for ; i > 0; i-- {
		upper := m.records[i-1]
		if upper.comment || upper.Line+1 != header.Line || !m.namesValues(upper) || upper.width() < header.width() ||
			m.format.Separator.Aligned() && (upper.width() != m.width || isProse(upper)) {
			break
		}
		above, below := distinctWords(upper), distinctWords(*header)
		if above < below || above == below && !looksLikeUnits(*header) {
			break
		}
		header = &upper
	}
	return header
}

func distinctWords(r Record) int {
	seen := map[string]bool{}
	for j, c := range r.Fields {
		if r.Classes[j] == cell.Word || r.Classes[j].IsTentative() {
			seen[string(c.Text)] = true
		}
	}
	return len(seen)
}

// looksLikeUnits reports whether at least half of r's words could be units.
func looksLikeUnits(r Record) bool {
	units, words := 0, 0
	for j, c := range r.Fields {
		if r.Classes[j] != cell.Word {
			continue
		}
		words++
		text := string(c.Text)
		hasSymbol := len(text) <= 8 && strings.ContainsAny(text, "%°/$€£µ²^")
		if text[0] == '(' || text[0] == '[' || hasSymbol || cell.IsUnit(text) {
			units++
		}
	}
	return 2*units >= words
}

// isRule recognises a line drawn under a header, as in Markdown.
func isRule(r Record) bool {
	drawn := 0
	for _, c := range r.Fields {
		if c.Typed != cell.Blank || len(bytes.Trim(c.Text, "-=_+:|#% ")) > 0 {
			return false
		}
		drawn = max(drawn, len(c.Text))
	}
	return drawn >= 3
}
