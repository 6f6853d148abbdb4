// Package format1 turns what version 1 of a class kept in Go's gob encoding into the keyed form of version 2.
// Its types are the stored format, and must never change. Their fields' names are the keys of version 2.
package format1

import (
	"bytes"
	"encoding/gob"
	"errors"

	"fulcrum/internal/store/keyed"
)

func decode(content []byte, into any) error {
	return gob.NewDecoder(bytes.NewReader(content)).Decode(into)
}

// Table converts a stored table.
func Table(content []byte) ([]byte, error) {
	var table struct {
		Kind, Name, Sample, Filter string
		Withheld, Pasted           []byte
		Dropped                    []int
		Options, Layout            []struct{ Flag, Value string }
		Columns                    []struct {
			Name, Unit     string
			Kind           uint8
			Times, Minutes bool
			Values         []float64
			Texts          []string
		}
	}
	err := decode(content, &table)
	return keyed.Encode(table), err
}

// Students divides the work file into each student's part, by their number.
func Students(content []byte) (map[int][]byte, error) {
	var file struct {
		Version  int
		Students map[int][]byte
	}
	err := decode(content, &file)
	if err == nil && file.Version != 1 {
		err = errors.New("it is not of version 1")
	}
	return file.Students, err
}

// Student converts a student's part. The tables that it refers to are still of version 1.
func Student(content []byte) ([]byte, error) {
	var part struct {
		State  session
		Tables []struct {
			Inline []byte
			File   string
		}
	}
	if err := decode(content, &part); err != nil {
		return nil, err
	}
	if place := part.State.Place; place != nil {
		place.Screens = convertScreens(place.Screens)
		if place.Lesson != nil {
			place.Lesson.Screens = convertScreens(place.Lesson.Screens)
		}
	}
	return keyed.Encode(part), nil
}

type session struct {
	Datasets []dataset
	Drafts   map[string]string
	Look     struct {
		Glyphs, Colours, Shade uint8
		Still                  bool
	}
	Place *struct {
		Screens  keyed.Raw
		Watching int
		Lesson   *struct {
			State struct {
				Lesson string
				Step   step
			}
			Data    dataset
			Held    int
			Screens keyed.Raw
		}
	}
}

type dataset struct {
	Source, Done int
	Analysis     struct {
		Columns
		Settings
	}
	Edits []struct {
		Op, Filter string
		Rows       []int
		Cells      []struct {
			Column int
			Value  float64
		}
	}
}

// Columns is exported, since gob passes over an embedded type that is not.
type Columns struct {
	X, Y, Label, Group, Size, Weight, Count, Control int
	MoreControls                                     [11]int `cbor:"more_controls"`
}

// Settings is exported for the same reason as Columns.
type Settings struct {
	LogX                 bool   `cbor:"log_x"`
	LogY                 bool   `cbor:"log_y"`
	XName                string `cbor:"x_name"`
	YName                string `cbor:"y_name"`
	XUnit                string `cbor:"x_unit"`
	YUnit                string `cbor:"y_unit"`
	Computed             string `cbor:"column"`
	Series, Where, Solve string
	Degree               uint8
	Origin               bool
}

type step struct {
	At, Phase, Choice                                 int
	SolutionShown, Changeable, Recalled, WarnedOfSkip bool
	Asked, Typed, Expected, After, UnlabelledAfter    string
	Hidden                                            hidden
	StartFacts                                        map[string]fact
	StartNumber                                       fact
	Uses                                              map[string]int
	Before                                            struct {
		Result, Asked, First, Last, Expected string
		Tries                                int
		Mended, Shown, Edited                bool
	}
}

type fact struct {
	Value float64
	Text  string
}

type hidden struct{ Numbers, Line, Points bool }
