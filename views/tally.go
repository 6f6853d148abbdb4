package views

import (
	"fmt"
	"strings"

	"fulcrum/internal/doc"
)

func (t *Theme) tally(b doc.Tally, width int) (lines []line) {
	most, labelWidth, longest := 1, 0, 8
	for _, count := range b.Counts {
		most, labelWidth = max(most, count.N), max(labelWidth, min(t.width(count.Label), width/2))
	}
	if !b.Compact {
		longest = max(1, min(60, width-labelWidth-6))
	}
	var flow doc.Flow
	for _, count := range b.Counts {
		label := t.cut(count.Label, labelWidth)
		if b.Compact {
			label += ":"
		} else {
			label += spaces(labelWidth - t.width(label))
		}
		bar := strings.Repeat(t.Glyphs.Filled, (count.N*longest+most-1)/most)
		spans := []doc.Span{{label + " ", doc.Plain}, {bar, doc.FitInk}, {fmt.Sprintf(" %d ", count.N), doc.Strong}}
		flow, lines = append(flow, spans), append(lines, line{spans: spans})
	}
	if b.Compact {
		return t.lines(flow, width)
	}
	return lines
}
