package lesson

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/guest"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

// namesFile reports whether the step's data are a file's. No sample's name has an extension.
func (s *Step) namesFile() bool { return path.Ext(s.Data) != "" }

// ReadFiles gives the steps the data of the files that they name. Only the command line and the teacher's
// screen call it. Of each file a step keeps what a guest may have: the columns in use, and those that it lists.
func (l *Lesson) ReadFiles(open func(name string, request dataset.Request) (*dataset.Dataset, error)) error {
	read := map[string]*dataset.Dataset{}
	for i := range l.Steps {
		s := &l.Steps[i]
		if !s.namesFile() {
			continue
		}
		key := fmt.Sprintf("%q", append([]string{s.Data, s.X, s.Y}, s.Columns...))
		if read[key] == nil {
			data, err := open(s.Data, dataset.Request{Columns: dataset.Columns[string]{X: s.X, Y: s.Y}})
			if err != nil {
				return l.Mistake(i, "data", err)
			}
			read[key], err = withColumns(data.Settled(), s.Columns)
			if err != nil {
				return l.Mistake(i, "columns", err)
			}
		}
		s.File = read[key]
	}
	return nil
}

func withColumns(data dataset.Snapshot, names []string) (*dataset.Dataset, error) {
	var extra []int
	for _, name := range names {
		column, err := data.Table.Find(name)
		if err != nil {
			return nil, err
		}
		extra = append(extra, column)
	}
	return guest.Copy(data, guest.Columns(data, extra)), nil
}

// FileData is a fresh copy of the data of the step's file, or nil if it names none.
func (s *Step) FileData() (*dataset.Dataset, error) {
	switch {
	case !s.namesFile():
		return nil, nil
	case s.File == nil:
		return nil, errors.New("a lesson cannot open files unless it is started from its own file")
	}
	return s.File.Clone(), nil
}

// Sample draws so many of the rows in the fit, without replacement, and keeps their order.
// The same data and seed give the same rows, and a larger sample holds a smaller one.
func Sample(data *dataset.Dataset, size int, seed uint64) (*dataset.Dataset, error) {
	var usable, leftOut []int
	for p := range data.Settled().Set.All() {
		if p.InFit() {
			usable = append(usable, p.Row)
		} else {
			leftOut = append(leftOut, p.Row)
		}
	}
	if size > len(usable) {
		return nil, fmt.Errorf("the data have only %d rows with both x and y", len(usable))
	}
	random := rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(usable), func(i, j int) { usable[i], usable[j] = usable[j], usable[i] })
	chosen := data.Settled()
	chosen.Set = chosen.Set.WithState(points.RowsOf(slices.Concat(leftOut, usable[size:])...), points.Deleted)
	sample := guest.Copy(chosen, guest.EveryColumn(chosen.Source))
	// Nobody else holds it yet.
	sample.Source().Name = strings.TrimSuffix(chosen.Source.Name, " (edited)") + " (your sample)"
	return sample, nil
}

// ReadNumber reads a typed answer as the explorer reads any typed value.
func ReadNumber(text string) (float64, error) {
	return table.ParseValue(table.Number, strings.TrimSpace(text))
}
