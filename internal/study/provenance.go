package study

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
)

// Provenance says where the data came from, what was read and what was left
// out. With a logarithm on an axis it walks the data.
func (s *Study) Provenance() []string {
	var notes []string
	switch source := s.Source; source.Kind {
	case dataset.FromSample:
		notes = append(notes, format.Sentence(source.Sample.Shows), format.Sentence("Source: "+source.Sample.Credit))
		if skipped := s.Loaded.SkippedCount(); skipped > 0 && !s.X.Log && !s.Y.Log {
			notes = append(notes, fmt.Sprintf("Left out for lack of x or y: %s.", format.Plural(skipped, "row")))
		}
	case dataset.FromFile, dataset.FromPipe, dataset.FromPaste:
		for _, note := range s.Notes() {
			notes = append(notes, format.Clean(note))
		}
	}
	notes = append(notes, fmt.Sprintf(`Plotted: "%s" as x and "%s" as y.`, s.X.Name, s.Y.Name))
	if s.Set.Moments() != s.Loaded.WithState(s.Set.Dropped().Below(s.Loaded.Len()), points.Dropped).Moments() {
		notes = append(notes, "The data have been edited since they were loaded.")
	}
	if rows := s.NotPositive(); len(rows) > 0 {
		notes = append(notes, NotPositiveText(rows))
	}
	return notes
}

// ParseLevel reads a confidence level given as 0.9, 90 or 90%.
func ParseLevel(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	level, err := strconv.ParseFloat(number, 64)
	if percent || level >= 50 {
		level /= 100
	}
	if err != nil || !(level > 0 && level < 1) {
		return 0, errors.New("a level lies between 0 and 1, such as 0.95")
	}
	return level, nil
}
