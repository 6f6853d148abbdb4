package archive

import (
	"encoding/json"
	"errors"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/lesson"
)

// Lesson is a lesson as it was set, so that the class does not depend on its files.
type Lesson struct {
	Name string             `json:"name"`
	Text string             `json:"text"`
	Data map[int]storedData `json:"data,omitempty"` // by step
}

// storedData is a data set that has no edits.
type storedData struct {
	Table    tableRef        `json:"table"`
	Analysis json.RawMessage `json:"analysis"`
}

func (f *Folder) storeData(data *dataset.Dataset) (storedData, error) {
	ref, err := f.storeTable(data.Source())
	if err != nil {
		return storedData{}, err
	}
	f.classTables[data.Source()] = true
	analysis, err := json.Marshal(data.Analysis())
	return storedData{ref, analysis}, err
}

func (f *Folder) readData(stored storedData, ofVersion int) (*dataset.Dataset, error) {
	source, err := f.readTable(stored.Table, ofVersion)
	if err != nil {
		return nil, err
	}
	var analysis dataset.Analysis
	if err := errors.Join(json.Unmarshal(stored.Analysis, &analysis), analysis.Check(source.Table)); err != nil {
		return nil, err
	}
	return dataset.New(source, analysis), nil
}

// ReadOpening makes the data that newcomers start on again.
func (f *Folder) ReadOpening(c *Class) (*dataset.Dataset, error) {
	return f.readData(c.Opening, c.Version)
}

func (stored Lesson) parse() (*lesson.Lesson, error) {
	l, err := lesson.Parse(stored.Name, []byte(stored.Text))
	if err == nil {
		l.Name = stored.Name
	}
	return l, err
}

func (f *Folder) storeLesson(l *lesson.Lesson) (stored Lesson, err error) {
	stored = Lesson{Name: l.Name, Text: string(l.Text), Data: map[int]storedData{}}
	for i, s := range l.Steps {
		if s.File != nil && err == nil {
			stored.Data[i], err = f.storeData(s.File)
		}
	}
	return stored, err
}

// ReadLesson makes a stored lesson again, with its data.
func (f *Folder) ReadLesson(c *Class, stored Lesson) (*lesson.Lesson, error) {
	l, err := stored.parse()
	for i := 0; err == nil && i < len(l.Steps); i++ {
		if data, has := stored.Data[i]; has {
			l.Steps[i].File, err = f.readData(data, c.Version)
		}
	}
	return l, err
}
