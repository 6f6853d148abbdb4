package table

import (
	"bytes"
	"slices"
	"strconv"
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

	// Rows with gaps or stray words may lie between the header and the first clean row.
	first := clean
	var commented *record
	for i := clean - 1; i >= 0; i-- {
		r := records[i]
		if isRule(r) {
			continue
		}
		if names := m.withoutMark(r); r.comment {
			if commented == nil && len(names.fields) == m.width && l.namesValues(*names) {
				commented = names
			}
			continue
		} else if l.namesValues(*names) && m.spans(*names, records[first:]) {
			if first == clean && l.hasNumbersForNames(records[clean:]) && records[clean].line > r.line+1 {
				break // export details, set apart from a header of years
			}
			return l.aboveUnits(m, i), first
		}
		values, words := l.count(r.classes)
		apart := records[first].line > r.line+1 && words > 0
		if apart || len(r.fields) != m.width && values <= words || values == 0 && (words > 0 || filled(r.fields) == 1 && r.classes[0] == word) {
			break
		}
		first = i
	}
	if _, words := l.count(records[first].classes); commented == nil && words > 0 || l.hasNumbersForNames(records[first:]) {
		return &records[first], first + 1
	}
	return commented, first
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
// word. It passes over a short run that a row of names then cuts off from a
// longer one, as with "Year,2020" among export details.
func (l *layout) firstCleanRow(m *sample) int {
	first, run, named := -1, 0, false
	for i, r := range m.records {
		if r.comment {
			continue
		}
		values, words := l.count(r.classes)
		switch {
		case len(r.fields) == m.width && values > 0 && words == 0:
			if run++; first < 0 {
				first = i
			}
		case named || !l.namesValues(r) || len(r.fields) != m.width || filled(r.fields) < 2:
		case first < 0:
			named = !l.hasLabelsOnly(r)
		case run <= 10 && len(m.records)-i > run && l.hasLabelsOnly(m.records[first]):
			first, run = -1, 0
		}
		if run > 10 {
			break
		}
	}
	return first
}

// hasLabelsOnly reports whether r could be a key and a value above the table.
func (l *layout) hasLabelsOnly(r record) bool {
	return filled(r.fields) == 2 && r.classes[0] == word && !l.holdsValues[0]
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
		return n == m.width || n == m.width-1 && hasRowNames(data, m.width)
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

// hasNumbersForNames reports whether the first record is a header although it
// holds values: they alone are quoted, or they are dates over numbers, evenly
// spaced years over other numbers, or pandas' 0, 1, 2 over fractions.
func (l *layout) hasNumbersForNames(records []record) bool {
	if len(records) < 2 {
		return false
	}
	top, below := records[0], records[1:min(len(records), 20)]
	var series []int
	setApart, fractions := true, false
	for j, c := range top.classes {
		if !c.isValue() {
			continue
		}
		if n, err := strconv.Atoi(string(top.fields[j].text)); err == nil {
			series = append(series, n)
		}
		for _, r := range below {
			if j < len(r.fields) && r.classes[j].isValue() {
				quoted := top.fields[j].quoted && !r.fields[j].quoted && (c == whole || c.isDate())
				setApart = setApart && (quoted || c.isDate() && r.classes[j].isNumber())
				fractions = fractions || r.classes[j] != whole
			}
		}
	}
	if top.values > 0 && setApart && below[0].values > 0 {
		return true
	}
	if len(series) < 2 || len(series) != top.values {
		return false
	}
	step := series[1] - series[0]
	for i, n := range series {
		if n != series[0]+i*step {
			return false
		}
	}
	if series[0] == 0 && step == 1 {
		return top.classes[0] == blank && below[0].classes[0] != blank || len(series) > 2 && len(series) == len(top.fields) && fractions
	}
	return isYear(series[0]) && step != 0 && max(step, -step) <= 10 && !startsWithYear(below[0])
}

func isYear(n int) bool { return n >= 1800 && n <= 2100 }

func startsWithYear(r record) bool {
	j := slices.IndexFunc(r.classes, class.isValue)
	if j < 0 {
		return false
	}
	n, err := strconv.ParseFloat(string(r.fields[j].text), 64)
	return err == nil && isYear(int(n))
}
