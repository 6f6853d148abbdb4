package classroom

import (
	"fmt"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/guest"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/points"
	"fulcrum/model/class"
	"fulcrum/samples"
)

func (s *seat) SetOpening(opening class.Opening) {
	r := s.room
	if s != r.teacher {
		return
	}
	starting, text := startingDataOf(opening)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.opening, r.starting, r.startingText = opening, starting, text
	r.noteChange(unkept{class: true})
}

// startingDataOf makes the data that students start on, and describes them to the teacher.
func startingDataOf(opening class.Opening) (*dataset.Dataset, string) {
	if opening.Withheld {
		sample, _ := load.BuiltIn(samples.Default, dataset.Request{}) // a test opens every sample
		return sample, "Students start on the sample " + samples.Default + "."
	}
	data := opening.Data
	data.Set = data.Set.WithState(opening.Deleted, points.Deleted)
	text := fmt.Sprintf("Students start on %s, with %s.", data.Source.Name, class.SharedText(data, opening.Extra))
	return guest.Copy(data, guest.Columns(data, opening.Extra)), text
}

// startingData is a newcomer's own data set.
func (r *room) startingData() *dataset.Dataset {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.starting.Clone()
}
