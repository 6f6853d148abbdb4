package views

import (
	"fmt"
	"strings"

	"fulcrum/internal/marks"
)

// Tally is counts as bars: one to a line, or run together if Compact.
type Tally struct {
	Shares  []marks.Share
	Compact bool
}

func (b Tally) lines(t *Theme, width int) (lines []line) {
	most, labelWidth, longest := 1, 0, 8
	for _, share := range b.Shares {
		most, labelWidth = max(most, share.Count), max(labelWidth, min(t.width(share.Label), width/2))
	}
	if !b.Compact {
		longest = max(1, min(60, width-labelWidth-6))
	}
	var flow Flow
	for _, share := range b.Shares {
		label := t.cut(share.Label, labelWidth)
		if b.Compact {
			label += ":"
		} else {
			label += spaces(labelWidth - t.width(label))
		}
		bar := strings.Repeat(t.glyphs.filled, (share.Count*longest+most-1)/most)
		spans := []Span{{label + " ", Plain}, {bar, fitInk}, {fmt.Sprintf(" %d ", share.Count), Strong}}
		flow, lines = append(flow, spans), append(lines, line{spans: spans})
	}
	if b.Compact {
		return flow.lines(t, width)
	}
	return lines
}
