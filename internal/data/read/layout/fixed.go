package layout

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table/cell"
)

// maxPrintedWidth is more than any printed table needs, and bounds the work.
const maxPrintedWidth = 4096

// asFixedWidth rescues aligned text in which counting the spaces fails, because
// names hold spaces or cells are blank, as when R prints a data frame. It cuts
// the longest run of lines wherever all of them have a space, and returns that
// text and its sample if the values then fall into clean columns.
func asFixedWidth(s *source.Text, m *sample, within lines) (*source.Text, *sample) {
	run := m.longestRun()
	uneven := slices.ContainsFunc(run, func(r Record) bool { return r.values > 0 && r.width() != m.width })
	unnamed := len(run) > 1 && run[0].values == 0 && run[0].width() != m.width
	if !m.format.Separator.Aligned() || !uneven && !unnamed || !s.Complete || m.end < len(s.Head) && within.last == 0 {
		return s, m
	}
	start, last := run[0].Offset, run[len(run)-1].Offset
	_, size, _ := m.format.Split(s.Head[last:], nil)
	text := string(s.Head[start : last+size])
	printed := strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })
	longest := slices.MaxFunc(printed, func(a, b string) int { return len(a) - len(b) })
	if strings.ContainsAny(text, "\t\"") || len(longest) > maxPrintedWidth {
		return s, m
	}
	cut := *s
	cut.Head = slices.Concat(s.Head[:start], cutAtGutters(printed), s.Head[last+size:])
	cut.ReaderAt, cut.Size, cut.From = bytes.NewReader(cut.Head), int64(len(cut.Head)), "in columns of fixed width"
	fixed, err := takeSample(&cut, record.Format{Separator: '\t'}, within)
	if err != nil || fixed.width < 2 {
		return s, m
	}
	before, after := 0, 0
	for _, r := range run {
		before += r.values
	}
	for _, r := range fixed.longestRun() {
		values, words := count(fixed.holds, r.Classes)
		after += values
		if values > 0 && words > 0 || r.width() != fixed.width {
			return s, m
		}
		names := words > 0 || !uneven && r.Line == run[0].Line
		for j, holds := range fixed.holds {
			if names && holds != Words && j > 0 && r.Classes[j] != cell.Word {
				// The names do not line up with the values.
				return s, m
			}
		}
	}
	if 4*after < 3*before || !uneven && after < before { // only numbers within names may go, as in Merc 230
		return s, m
	}
	return &cut, fixed
}

// longestRun finds the most records on consecutive lines.
func (m *sample) longestRun() (longest []Record) {
	start := 0
	for i, r := range m.records {
		if r.comment {
			start = i + 1
		} else if i > 0 && r.Line != m.records[i-1].Line+1 {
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
	var inked, below []bool // below is without the first line
	for n, line := range lines {
		for i, r := range []rune(line) {
			if i == len(inked) {
				inked, below = append(inked, false), append(below, false)
			}
			inked[i], below[i] = inked[i] || r != ' ', below[i] || r != ' ' && n > 0
		}
	}
	// A word with nothing under it, one space before another, starts a name such as "Rural Male".
	start := 0
	for i := range inked {
		if inked[i] {
			continue
		}
		if i > start && i+1 < len(inked) && inked[i+1] && !slices.Contains(below[start:i], true) {
			inked[i] = true
		} else {
			start = i + 1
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
