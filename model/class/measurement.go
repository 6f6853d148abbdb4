package class

import (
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

// ParseMeasurements reads an x and a y such as "height (in) 55 to 80", or says why they will not do.
func ParseMeasurements(x, y string) (both [2]Measurement, err error) {
	for i, text := range []string{x, y} {
		m := Measurement{Name: strings.TrimSpace(format.Clean(text))}
		if match := endsWithRange.FindStringSubmatch(m.Name); match != nil {
			low, lowErr := strconv.ParseFloat(match[2], 64)
			high, highErr := strconv.ParseFloat(match[3], 64)
			if lowErr != nil || highErr != nil || low >= high {
				return both, dialog.InField(i, errors.New("a range runs from low to high, such as 55 to 80"))
			}
			m = Measurement{match[1], low, high}
		}
		m.Name = format.Name(m.Name)
		both[i] = m
	}
	if both[0].Name == "" || both[1].Name == "" || strings.EqualFold(both[0].Name, both[1].Name) {
		return both, errors.New("give two different names")
	}
	return both, nil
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
		doubt += " Is it in another unit, or in the wrong field?"
		m.host.Show(&dialog.Picker{Title: "Is that right?", Intro: doubt, Options: []dialog.Option{
			{Tag: "n", Text: "No, type it again", Pick: m.screens.Bench().TypePoint},
			{Tag: "y", Text: "Yes, it is right", Pick: place},
		}})
	case m.repeatsEarlierPoint(e):
		m.host.Show(&dialog.Picker{
			Title: "Did you add this point earlier?",
			Intro: "The same point was there before you joined. If it is yours, " +
				"your personal code as the password lets you move it.",
			Options: []dialog.Option{
				{Tag: "y", Text: "Yes, so do not add it twice"},
				{Tag: "n", Text: "No, it is someone else's: add mine", Pick: place},
			},
		})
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
		differs := func(c dataset.Cell) bool { return c.Value != now.Values(c.Column)[p.Row] }
		if p.Visible() && p.Row < rowsThen && !slices.ContainsFunc(e.Cells, differs) {
			return true
		}
	}
	return false
}
