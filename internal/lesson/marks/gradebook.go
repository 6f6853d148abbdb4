// Package marks is what a class answered, as plain data, and writes it as CSV or JSON.
package marks

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"time"

	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
)

// Class is the marks of one class.
type Class struct {
	ID       string
	Started  time.Time
	Lessons  []*lesson.Lesson
	Votes    []string // their questions
	Students []Student
}

// Student is one row. Its maps are never changed in place.
type Student struct {
	// Number counts from 1 in order of arrival. It tells namesakes apart, and grants nothing.
	Number   int                        `json:"number"`
	Name     string                     `json:"name,omitempty"`
	Joined   time.Time                  `json:"joined"`
	Removed  bool                       `json:"removed,omitempty"`
	Progress map[string]lesson.Progress `json:"progress,omitempty"` // by lesson name
	Votes    map[int]string             `json:"votes,omitempty"`    // by the vote's number, from 1
}

// Answer is the student's record of a step.
func (s *Student) Answer(l *lesson.Lesson, step int) lesson.Answer {
	return s.Progress[l.Name].Answers[l.Steps[step].ID]
}

// column is a heading, and how to fill its cells.
type column struct {
	heading string
	of      func(*Student) string
}

func (c *Class) columns() []column {
	columns := []column{
		{"student", func(s *Student) string { return strconv.Itoa(s.Number) }},
		{"name", func(s *Student) string { return s.Name }},
		{"joined", func(s *Student) string { return s.Joined.Format(time.DateTime) }},
		{"removed", func(s *Student) string { return yesOr("no", s.Removed) }},
	}
	for _, l := range c.Lessons {
		count := func(heading string, of func(lesson.Tally) int) column {
			return column{l.ShortName() + " " + heading,
				func(s *Student) string { return strconv.Itoa(of(l.Tally(s.Progress[l.Name]))) }}
		}
		columns = append(columns,
			count("questions", func(t lesson.Tally) int { return t.Questions }),
			count("answered", func(t lesson.Tally) int { return t.Answered }),
			count("right", func(t lesson.Tally) int { return t.Right }))
		for step := range l.Steps {
			columns = append(columns, stepColumns(l, step)...)
		}
	}
	for i, question := range c.Votes {
		columns = append(columns, column{fmt.Sprintf("vote %d: %s", i+1, question),
			func(s *Student) string { return s.Votes[i+1] }})
	}
	return columns
}

func stepColumns(l *lesson.Lesson, step int) (columns []column) {
	add := func(when bool, heading string, of func(lesson.Answer) string) {
		if when {
			heading = fmt.Sprintf("%s %d %s", l.ShortName(), step+1, heading)
			columns = append(columns, column{heading, func(s *Student) string { return of(s.Answer(l, step)) }})
		}
	}
	s := &l.Steps[step]
	add(s.IsMarked(), "result", func(a lesson.Answer) string { return string(a.Result) })
	add(s.IsQuestion(), "first", func(a lesson.Answer) string { return a.First })
	add(s.Written || s.Number != "", "last", func(a lesson.Answer) string { return a.Last })
	add(s.Number != "", "expected", func(a lesson.Answer) string { return a.Expected })
	add(s.Number != "", "edited", func(a lesson.Answer) string { return yesOr("", a.Edited) })
	return columns
}

func yesOr(otherwise string, holds bool) string {
	if holds {
		return "yes"
	}
	return otherwise
}

// WriteCSV writes a row for each student. No cell holds a control character, or anything that a spreadsheet would run.
func (c *Class) WriteCSV(w io.Writer) error {
	columns := c.columns()
	rows := make([][]string, 1+len(c.Students))
	for _, column := range columns {
		rows[0] = append(rows[0], asText(column.heading))
		for i := range c.Students {
			rows[i+1] = append(rows[i+1], asText(column.of(&c.Students[i])))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// afterSemicolon matches what would begin a formula if a spreadsheet split the line at semicolons, as it does in
// much of Europe.
var afterSemicolon = regexp.MustCompile(`;([ "]*[=+@-])`)

// seemsADate matches a fraction, a range or a ratio, which a spreadsheet would turn into a date or a time.
var seemsADate = regexp.MustCompile(`^\d+( ?[/:-] ?\d+){1,2}$`)

func asText(text string) string {
	text = afterSemicolon.ReplaceAllString(format.Clean(text), ";'$1")
	if cell.IsFormula([]byte(text)) || seemsADate.MatchString(text) {
		return "'" + text
	}
	return text
}

// schema is the version of the JSON.
const schema = 1

type (
	jsonClass struct {
		Schema   int           `json:"schema"`
		Class    string        `json:"class"`
		Started  time.Time     `json:"started"`
		Lessons  []jsonLesson  `json:"lessons"`
		Votes    []string      `json:"votes"`
		Students []jsonStudent `json:"students"`
	}
	jsonLesson struct {
		Name      string         `json:"name"`
		Title     string         `json:"title"`
		Questions []jsonQuestion `json:"questions"`
	}
	jsonQuestion struct {
		Step    int      `json:"step"`
		Text    string   `json:"text"`
		Choices []string `json:"choices,omitempty"`
	}
	jsonStudent struct {
		Number  int          `json:"student"`
		Name    string       `json:"name"`
		Joined  time.Time    `json:"joined"`
		Removed bool         `json:"removed"`
		Answers []jsonAnswer `json:"answers"`
		Votes   []string     `json:"votes"`
	}
	jsonAnswer struct {
		Lesson string `json:"lesson"`
		Step   int    `json:"step"`
		lesson.Answer
	}
)

// WriteJSON writes the questions, and each student's record of those that they tried.
func (c *Class) WriteJSON(w io.Writer) error {
	out := jsonClass{schema, c.ID, c.Started, []jsonLesson{}, append([]string{}, c.Votes...), []jsonStudent{}}
	for _, l := range c.Lessons {
		described := jsonLesson{format.Clean(l.ShortName()), format.Clean(l.Title), []jsonQuestion{}}
		for i := range l.Steps {
			if s := &l.Steps[i]; s.IsMarked() {
				question := jsonQuestion{Step: i + 1, Text: s.Wording()}
				for _, choice := range s.Choices {
					question.Choices = append(question.Choices, format.Clean(choice))
				}
				described.Questions = append(described.Questions, question)
			}
		}
		out.Lessons = append(out.Lessons, described)
	}
	for _, s := range c.Students {
		row := jsonStudent{s.Number, s.Name, s.Joined, s.Removed, []jsonAnswer{}, []string{}}
		for _, l := range c.Lessons {
			for i := range l.Steps {
				if a := s.Answer(l, i); a.Result != "" {
					a.Asked = format.Clean(a.Asked)
					row.Answers = append(row.Answers, jsonAnswer{format.Clean(l.ShortName()), i + 1, a})
				}
			}
		}
		for i := range c.Votes {
			row.Votes = append(row.Votes, s.Votes[i+1])
		}
		out.Students = append(out.Students, row)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(out)
}
