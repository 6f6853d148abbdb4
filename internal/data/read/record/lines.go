package record

import "slices"

// Lines counts lines and remembers the first few.
type Lines struct {
	Count int
	First []int
}

// maxRemembered is how many lines of each sort are remembered.
const maxRemembered = 20

// Add counts a line.
func (s *Lines) Add(line int) {
	s.Count++
	if s.Count <= maxRemembered {
		s.First = append(s.First, line)
	}
}

// Merge adds other lines.
func (s *Lines) Merge(other Lines) {
	s.Count += other.Count
	s.First = slices.Sorted(slices.Values(slices.Concat(s.First, other.First)))
	s.First = s.First[:min(len(s.First), maxRemembered)]
}
