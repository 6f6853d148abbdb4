package layout

import (
	"bytes"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
)

// findSeparator samples the text under each likely separator, and keeps the
// one that turns the most text into numbers and dates in rows of one width.
// So 1,5;2,5 has semicolons: commas would leave "5;2" unexplained.
func findSeparator(text *source.Text, given record.Format, within lines) (*sample, error) {
	if given.Separator == 0 {
		given.Separator = declaredSeparator(text.Head)
	}
	if text.Typed {
		given.Separator = record.Typed
	}
	candidates := []record.Separator{'\t', ';', ',', '|', record.Spaces, record.Gaps}
	switch given.Separator {
	case 0:
	case record.Spaces:
		candidates = []record.Separator{record.Spaces, record.Gaps}
	default:
		return takeSample(text, given, within)
	}
	var best *sample
	var bestFit separatorFit
	for _, given.Separator = range candidates {
		if !mayUse(text.Head, given.Separator) ||
			given.Separator.Aligned() && bestFit.headed && !best.format.Separator.Aligned() {
			continue
		}
		m, err := takeSample(text, given, within)
		if err != nil {
			return nil, err
		}
		if fit := m.fit(); fit.beats(bestFit) {
			best, bestFit = m, fit
		}
	}
	if best == nil {
		return takeSample(text, record.Format{Separator: ','}, within) // a single column
	}
	return best, nil
}

// declaredSeparator reads the sep= line that Excel understands.
func declaredSeparator(head []byte) record.Separator {
	rest, found := bytes.CutPrefix(bytes.TrimPrefix(head, []byte{'"'}), []byte("sep="))
	if !found || len(rest) == 0 || !bytes.ContainsAny(rest[:1], ",;|\t :^~") {
		return 0
	}
	if after := bytes.TrimLeft(rest[1:], `",; `); len(after) > 0 && !record.IsLineEnd(after[0]) {
		return 0
	}
	return record.Separator(rest[0])
}

func mayUse(head []byte, s record.Separator) bool {
	switch s {
	case record.Spaces:
		return bytes.ContainsAny(head, " \t")
	case record.Gaps:
		return bytes.Contains(head, []byte("  ")) || bytes.IndexByte(head, '\t') >= 0
	}
	return bytes.IndexByte(head, byte(s)) >= 0
}

// separatorFit measures the records of the usual width.
type separatorFit struct {
	valueBytes int
	records    int
	headed     bool // most rows have that width, and so has a row of names above them
}

func (m *sample) fit() (f separatorFit) {
	if m.width < 2 {
		return f
	}
	named, others := false, 0
	for _, r := range m.records {
		if r.comment {
			continue
		}
		if r.width() != m.width {
			others += min(r.values, 1)
			continue
		}
		f.records++
		named = named || f.valueBytes == 0 && r.values == 0 && r.filled() > 1
		for j, c := range r.Classes {
			if Tentative.isValue(c) {
				f.valueBytes += len(r.Fields[j].Text)
			}
		}
	}
	f.headed = named && f.valueBytes > 0 && f.records > 2*others
	return f
}

func (f separatorFit) beats(other separatorFit) bool {
	if other.headed && !f.headed {
		return f.valueBytes > 4*other.valueBytes
	}
	if f.valueBytes != other.valueBytes {
		return f.valueBytes > other.valueBytes
	}
	return f.records > other.records
}
