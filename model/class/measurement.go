package class

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
)

// Measurement is an axis of the class plot.
type Measurement struct {
	// Name may end with a unit, as a column's does: "height (in)".
	Name string
	// Values outside Low to High are queried. Both are 0 if none is.
	Low, High float64
}

var endsWithRange = regexp.MustCompile(`^(.*\S)\s+(-?\d+(?:\.\d+)?)(?:\s+to\s+|\s*\.\.\s*)(-?\d+(?:\.\d+)?)$`)

// parseMeasurement reads one such as "height (in) 55 to 80".
func parseMeasurement(text string) (Measurement, error) {
	text = strings.TrimSpace(format.Clean(text))
	match := endsWithRange.FindStringSubmatch(text)
	if match == nil {
		return Measurement{Name: format.Name(text)}, nil
	}
	low, lowErr := strconv.ParseFloat(match[2], 64)
	high, highErr := strconv.ParseFloat(match[3], 64)
	if lowErr != nil || highErr != nil || low >= high {
		return Measurement{}, errors.New("a range runs from low to high, such as 55 to 80")
	}
	return Measurement{format.Name(match[1]), low, high}, nil
}

// ParseMeasurements reads an x and a y, or says why they will not do.
func ParseMeasurements(x, y string) ([2]Measurement, error) {
	first, firstErr := parseMeasurement(x)
	second, secondErr := parseMeasurement(y)
	err := cmp.Or(firstErr, secondErr)
	if err == nil && (first.Name == "" || second.Name == "" || strings.EqualFold(first.Name, second.Name)) {
		err = errors.New("give two different names")
	}
	return [2]Measurement{first, second}, err
}

func (m Measurement) rangeText() string {
	return strconv.FormatFloat(m.Low, 'f', -1, 64) + " to " + strconv.FormatFloat(m.High, 'f', -1, 64)
}

// String is what ParseMeasurements reads.
func (m Measurement) String() string {
	if m.Low == m.High {
		return m.Name
	}
	return m.Name + " " + m.rangeText()
}

// doubt says which of an edit's values are implausible; "" if none is.
func (p *Plot) doubt(e dataset.Edit) string {
	var doubts []string
	for _, c := range e.Cells {
		if c.Column >= len(p.Measurements) {
			continue
		}
		if m := p.Measurements[c.Column]; m.Low < m.High && (c.Value < m.Low || c.Value > m.High) {
			doubts = append(doubts, fmt.Sprintf("You gave %s for %s, which is usually %s.",
				format.Datum(c.Value), m.Name, m.rangeText()))
		}
	}
	return strings.Join(doubts, " ")
}

var errQueried = errors.New("Your point has not been placed yet.") //nolint:staticcheck // a sentence for the screen

// queries asks a student about a doubtful point before anyone else sees it, and reports whether it did.
func (m *Member) queries(e dataset.Edit) bool {
	source, doubt := m.plot.Source(), m.state.Plot.doubt(e)
	place := func() { m.host.Fail(m.room.EditPlot(source, e)) }
	switch {
	case doubt != "":
		p := dialog.Choose(m.host, "Is that right?", doubt+" Is it in another unit, or in the wrong field?")
		p.Add("n", "No, type it again", "", m.screens.Bench().TypePoint)
		p.Add("y", "Yes, it is right", "", place)
	case m.repeatsEarlierPoint(e):
		p := dialog.Choose(m.host, "Did you add this point earlier?", "The same point was there before you joined. "+
			"If it is yours, your personal code as the password lets you move it.")
		p.Add("y", "Yes, so do not add it twice", "", nil)
		p.Add("n", "No, it is someone else's: add mine", "", place)
	default:
		return false
	}
	return true
}

// repeatsEarlierPoint reports whether a student's first point is one that was there when they
// joined, as it would be if their link had dropped and they had given the join code again.
func (m *Member) repeatsEarlierPoint(e dataset.Edit) bool {
	earlier := m.plotOnArrival.Data
	if m.returning || m.state.Plot.Mine >= 0 || earlier == nil || earlier.Source() != m.plot.Source() {
		return false
	}
	now, rowsThen := m.plot.Now(), earlier.Clone().Now().Set.Len()
	for p := range now.Set.All() {
		differs := func(c dataset.Cell) bool { return c.Value != now.Value(c.Column, p.Row) }
		if p.Visible() && p.Row < rowsThen && !slices.ContainsFunc(e.Cells, differs) {
			return true
		}
	}
	return false
}
