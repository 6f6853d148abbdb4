package table

import (
	"bytes"
	"slices"
	"strings"
)

// findHeader returns the header, if any, and the index of the first row of data.
func (l *layout) findHeader(m *sample) (*record, int) {
	records := m.records
	clean := l.firstCleanRow(m)
	if clean < 0 { // no values at all, so the first full line is as good as any
		i := slices.IndexFunc(records, func(r record) bool { return len(r.fields) == m.width && !r.comment })
		if i < 0 {
			return nil, len(records)
		}
		return &records[i], i + 1
	}

	// Rows with gaps or stray words, and above them a subheading or two, may lie
	// between the header and the first clean row.
	const maxSubheadings = 2
	first, subheadings := clean, 0
	numbered := hasNumbersForNames(records[clean:])
	var commented *record
	for i := clean - 1; i >= 0 && subheadings <= maxSubheadings; i-- {
		r := records[i]
		names := m.withoutMark(r)
		values, words := l.count(r.classes)
		apart := records[i+1].line > r.line+1
		switch {
		case isRule(r):
		case r.comment:
			if commented == nil && len(names.fields) == m.width && l.namesValues(*names) {
				commented = names
			}
		case numbered && (apart || subheadings > 0):
			return &records[clean], clean + 1 // export details, set apart from a header of years
		case l.namesValues(*names) && m.spans(*names, records[first:]):
			return l.aboveUnits(m, i), first
		case subheadings > 0, apart && words > 0, values == 0 && words > 0, len(r.fields) != m.width && values <= words,
			i > 0 && l.hasNoUnits(r, records[i-1], records[first:]):
			subheadings++
		default:
			first = i
		}
	}
	top := records[first]
	if values, words := l.count(top.classes); commented == nil && words > 0 && (words >= values || top.classes[0] == word) {
		return &top, first + 1
	}
	if numbered {
		return &records[clean], clean + 1
	}
	return commented, first
}

// hasNoUnits recognises a row of units in which every one is a dash: it lies under
// the names, and the data use no dash for a missing value.
func (l *layout) hasNoUnits(r, above record, data []record) bool {
	isDash := func(f field) bool { return string(f.text) == "-" }
	return l.namesValues(above) && slices.ContainsFunc(r.fields, isDash) &&
		!slices.ContainsFunc(r.fields, func(f field) bool { return len(f.text) > 0 && !isDash(f) }) &&
		!slices.ContainsFunc(data, func(row record) bool { return slices.ContainsFunc(row.fields, isDash) })
}

// count counts the values and words in the columns that should hold values.
func (l *layout) count(classes []class) (values, words int) {
	for j, c := range classes[:min(len(classes), len(l.holdsValues))] {
		if l.holdsValues[j] && c.isValue() {
			values++
		} else if l.holdsValues[j] && c == word {
			words++
		}
	}
	return values, words
}

// firstCleanRow finds the first row of the usual width with values and no stray
// word. It passes over export details such as "Year,2020" if names follow them.
func (l *layout) firstCleanRow(m *sample) int {
	const short = 10
	first, run := -1, 0
	for i := 0; i < len(m.records) && run <= short; i++ {
		r := m.records[i]
		if r.comment || len(r.fields) != m.width {
			continue
		}
		values, words := l.count(r.classes)
		switch {
		case values > 0 && words == 0:
			if run++; first < 0 {
				first = i
			}
			if filled(r.fields) > 2 || r.classes[0] != word {
				return first // more than a key and its value
			}
		case l.namesValues(r) && filled(r.fields) > 2 && i+1 < len(m.records):
			first, run = -1, 0
		}
	}
	return first
}

// namesValues reports whether r has words over at least half of the columns of
// values, and a value in none.
func (l *layout) namesValues(r record) bool {
	values, words := l.count(r.classes)
	columns := 0
	for _, holds := range l.holdsValues[:min(len(r.fields), len(l.holdsValues))] {
		if holds {
			columns++
		}
	}
	if len(r.fields) == len(l.holdsValues)-1 && r.values == 0 { // over row names, each name is one place early
		return filled(r.fields) == len(r.fields) && slices.Contains(r.classes, word)
	}
	return values == 0 && words > 0 && 2*words >= columns
}

// spans reports whether r has the width of a header for the data.
func (m *sample) spans(r record, data []record) bool {
	switch n := len(r.fields); {
	case n == 1 && m.width > 1:
		return m.width == 2 && r.fields[0].quoted && data[0].fields[0].quoted
	case m.separator.aligned():
		// Over a column of measurements, a line one word short is more likely a title.
		measured := slices.ContainsFunc(data, func(row record) bool {
			return row.classes[0] > whole && row.classes[0].isNumber() && !row.fields[0].quoted
		})
		return n == m.width || n == m.width-1 && !measured && hasRowNames(data, m.width)
	default:
		return n >= m.width-1
	}
}

// withoutMark removes the "#" or "Data:" that opens a line of names.
func (m *sample) withoutMark(r record) *record {
	first := r.fields[0].text
	bare := trim(bytes.TrimLeft(first, "#%"))
	switch {
	case m.separator.aligned() && len(r.fields) > 1 && (len(bare) == 0 && len(r.fields) != m.width || len(r.fields) == m.width+1 && bytes.HasSuffix(first, []byte{':'})):
		r.fields, r.classes = r.fields[1:], r.classes[1:]
	case hasCommentMark(r.fields) && len(bare) > 0:
		r.fields = slices.Concat([]field{{text: bare}}, r.fields[1:])
	case r.comment && m.separator.aligned():
		r.fields, r.classes = nil, nil // the mark would pass for a name
	}
	return &r
}

// aboveUnits returns record i, or the header above it if it holds units.
func (l *layout) aboveUnits(m *sample, i int) *record {
	if i >= 2 && bytes.HasPrefix(m.records[i].fields[0].text, []byte(`{"ImportId":`)) {
		return &m.records[i-2] // Qualtrics writes names, then questions, then ids
	}
	header := m.withoutMark(m.records[i])
	for ; i > 0; i-- {
		upper := m.records[i-1]
		if upper.comment || upper.line+1 != header.line || !l.namesValues(upper) || len(upper.fields) < len(header.fields) ||
			m.separator.aligned() && len(upper.fields) != m.width {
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

func distinctWords(r record) int {
	seen := map[string]bool{}
	for j, f := range r.fields {
		if r.classes[j] == word {
			seen[string(f.text)] = true
		}
	}
	return len(seen)
}

const commonUnits = " mm cm m km in ft mi mg g kg lb lbs oz ml l ms s sec min h hr hrs hours days yr years" +
	" c f k degc degf pa hpa kpa bar psi v mv a ma w kw kwh j kj n hz mph mpg ppm usd eur gbp count unit units "

// looksLikeUnits reports whether at least half of r's words could be units.
func looksLikeUnits(r record) bool {
	units, words := 0, 0
	for j, f := range r.fields {
		if r.classes[j] != word {
			continue
		}
		words++
		text := strings.ToLower(string(f.text))
		if text[0] == '(' || text[0] == '[' || len(text) <= 8 && strings.ContainsAny(text, "%°/$€£µ²^") ||
			strings.Contains(commonUnits, " "+text+" ") {
			units++
		}
	}
	return 2*units >= words
}
