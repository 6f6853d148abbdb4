package table

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// maxPrintedWidth is more than any printed table needs, and bounds the work.
const maxPrintedWidth = 4096

// asFixedWidth rescues aligned text in which counting the spaces fails, because
// names hold spaces or cells are blank, as when R prints a data frame. It cuts
// the longest run of lines wherever all of them have a space, and returns that
// source and its sample if the values then fall into clean columns.
func (s *source) asFixedWidth(m *sample, fromLine int) (*source, *sample) {
	run := m.longestRun()
	uneven := slices.ContainsFunc(run, func(r record) bool { return r.values > 0 && len(r.fields) != m.width })
	unnamed := len(run) > 1 && run[0].values == 0 && len(run[0].fields) != m.width
	if !m.separator.aligned() || !uneven && !unnamed || s.rest != nil || m.end < len(s.head) {
		return s, m
	}
	start, last := run[0].offset, run[len(run)-1].offset
	_, size, _ := m.separator.split(s.head[last:], nil)
	text := string(s.head[start : last+size])
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })
	longest := slices.MaxFunc(lines, func(a, b string) int { return len(a) - len(b) })
	if strings.ContainsAny(text, "\t\"") || len(longest) > maxPrintedWidth {
		return s, m
	}
	cut := &source{head: slices.Concat(s.head[:start], cutAtGutters(lines), s.head[last+size:])}
	fixed, err := cut.takeSample('\t', fromLine)
	if err != nil || fixed.width < 2 {
		return s, m
	}
	before, after := 0, 0
	for _, r := range run {
		before += r.values
	}
	columns := layout{holdsValues: fixed.valueColumns()}
	for _, r := range fixed.longestRun() {
		values, words := columns.count(r.classes)
		if after += values; values > 0 && words > 0 || len(r.fields) != fixed.width {
			return s, m
		}
		names := words > 0 || !uneven && r.line == run[0].line
		for j, holds := range columns.holdsValues {
			if names && holds && j > 0 && r.classes[j] != word { // the names do not line up with the values
				return s, m
			}
		}
	}
	if 4*after < 3*before || !uneven && after < before { // only numbers within names may go, as in Merc 230
		return s, m
	}
	fixed.wasAligned = true
	return cut, fixed
}

// longestRun finds the most records on consecutive lines.
func (m *sample) longestRun() (longest []record) {
	start := 0
	for i, r := range m.records {
		if r.comment {
			start = i + 1
		} else if i > 0 && r.line != m.records[i-1].line+1 {
			start = i
		}
		if i+1-start > len(longest) {
			longest = m.records[start : i+1]
		}
	}
	return longest
}

// cutAtGutters puts a tab before each column but the first.
func cutAtGutters(lines []string) []byte {
	var inked []bool
	for _, line := range lines {
		for i, r := range []rune(line) {
			if i == len(inked) {
				inked = append(inked, false)
			}
			inked[i] = inked[i] || r != ' '
		}
	}
	first := slices.Index(inked, true)
	var out []byte
	for _, line := range lines {
		for i := range inked {
			if i > first && inked[i] && !inked[i-1] {
				out = append(out, '\t')
			}
			_, size := utf8.DecodeRuneInString(line)
			out, line = append(out, line[:size]...), line[size:]
		}
		out = append(out, '\n')
	}
	return out
}
