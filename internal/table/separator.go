package table

import (
	"bytes"
	"fmt"
)

// findSeparator samples the source under each likely separator, and keeps the
// one that turns the most text into numbers and dates in rows of one width.
// So 1,5;2,5 has semicolons: commas would leave "5;2" unexplained.
func (s *source) findSeparator(given separator, fromLine int) (*sample, error) {
	if given == 0 {
		given = declaredSeparator(s.head)
	}
	if given != 0 && given != spaces {
		return s.takeSample(given, fromLine)
	}
	candidates := []separator{'\t', ';', ',', '|', spaces, gaps}
	if given == spaces {
		candidates = []separator{spaces, gaps}
	}
	var best *sample
	var bestFit separatorFit
	for _, sep := range candidates {
		if !s.mayUse(sep) || sep.aligned() && (bestFit.headed || bestFit.measured) && !best.separator.aligned() {
			continue
		}
		m, err := s.takeSample(sep, fromLine)
		if err != nil {
			return nil, err
		}
		if fit := m.fit(); fit.beats(bestFit) {
			best, bestFit = m, fit
		}
	}
	if best == nil {
		return s.takeSample(',', fromLine) // a single column
	}
	return best, nil
}

// declaredSeparator reads the sep= line that Excel understands.
func declaredSeparator(head []byte) separator {
	rest, found := bytes.CutPrefix(bytes.TrimPrefix(head, []byte{'"'}), []byte("sep="))
	if !found || len(rest) == 0 || !bytes.ContainsAny(rest[:1], ",;|\t :^~") {
		return 0
	}
	if after := bytes.TrimLeft(rest[1:], `",; `); len(after) > 0 && !isLineEnd(after[0]) {
		return 0
	}
	return separator(rest[0])
}

func (s *source) mayUse(sep separator) bool {
	switch sep {
	case spaces:
		return bytes.IndexByte(s.head, ' ') >= 0 || bytes.IndexByte(s.head, '\t') >= 0
	case gaps:
		return bytes.Contains(s.head, []byte("  ")) || bytes.IndexByte(s.head, '\t') >= 0
	}
	return bytes.IndexByte(s.head, byte(sep)) >= 0
}

// separatorFit measures the records of the usual width.
type separatorFit struct {
	valueBytes int
	records    int
	headed     bool // most rows have that width, and so has a row of names above them
	measured   bool // all rows have that width, and under the names most cells start with a digit, as 2.1 kg does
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
		if len(r.fields) != m.width {
			others += min(r.values, 1)
			continue
		}
		f.records++
		named = named || f.valueBytes == 0 && r.values == 0 && filled(r.fields) > 1
		for j, c := range r.classes {
			if c.isValue() {
				f.valueBytes += len(r.fields[j].text)
			}
		}
	}
	f.headed = named && f.valueBytes > 0 && f.records > 2*others
	f.measured = m.holdsMeasurements()
	return f
}

func (m *sample) holdsMeasurements() bool {
	cells, numeric := 0, 0
	for _, r := range m.records {
		if r.comment {
			continue
		}
		if len(r.fields) != m.width {
			return false
		}
		for _, f := range r.fields {
			if digits := bytes.TrimLeft(f.text, "-+"); len(digits) > 0 && isDigit(digits[0]) {
				numeric++
			}
		}
		if cells == 0 && numeric > 0 {
			return false
		}
		cells += m.width
	}
	return 2*numeric > cells-m.width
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

func (s separator) String() string {
	switch s {
	case ',':
		return "commas"
	case ';':
		return "semicolons"
	case '\t':
		return "tabs"
	case '|':
		return "pipes"
	case spaces, gaps:
		return "spaces"
	}
	return fmt.Sprintf("%q", rune(s))
}
