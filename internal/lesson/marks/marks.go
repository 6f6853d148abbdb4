// Package marks is what a class answered, as plain data, and writes it as CSV, as JSON or for a gradebook.
package marks

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"time"

	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
)

// Class is the marks of one class.
type Class struct {
	ID, Name string
	Started  time.Time
	Due      time.Time // zero if there is no such time
	Headings Headings  // of the class list; nil without one
	Lessons  []*lesson.Lesson
	Votes    []string // their questions
	Students []Student
}

// Student is one row. Its maps are never changed in place.
type Student struct {
	// Number counts from 1 in order of arrival, or of the list. It tells namesakes apart, and grants nothing.
	Number   int                        `json:"number"`
	Name     string                     `json:"name,omitempty"`
	Joined   time.Time                  `json:"joined"` // zero until they come
	Removed  bool                       `json:"removed,omitempty"`
	Progress map[string]lesson.Progress `json:"progress,omitempty"` // by lesson name
	Votes    map[int]string             `json:"votes,omitempty"`    // by the vote's number, from 1
	Listed   []string                   `json:"listed,omitempty"`   // their row of the class list
	// Times has when each answer that counts was given, and Marks the teacher's points. Both are by Lesson.Key.
	Times map[string]time.Time   `json:"times,omitempty"`
	Marks map[string]lesson.Mark `json:"-"`
}

// NameAmong tells namesakes apart by an id from the class list or else by their numbers, which the marks have too.
func (s *Student) NameAmong(all []Student) string {
	for _, other := range all {
		if other.Number == s.Number || !strings.EqualFold(other.Name, s.Name) {
			continue
		}
		for i, cell := range s.Listed[:min(len(s.Listed), len(other.Listed))] {
			if cell != other.Listed[i] && cell != "" {
				return s.Name + " (" + cell + ")"
			}
		}
		return fmt.Sprintf("#%d %s", s.Number, s.Name)
	}
	return s.Name
}

// Came reports whether the student has ever connected.
func (s *Student) Came() bool { return !s.Joined.IsZero() }

// In is the student's progress in a lesson, with the teacher's points.
func (s *Student) In(l *lesson.Lesson) lesson.Progress {
	p := s.Progress[l.Name]
	p.Marks = s.Marks
	return p
}

// Tally is the student's score in a lesson.
func (s *Student) Tally(l *lesson.Lesson) lesson.Tally { return l.Tally(s.In(l)) }

// Record replaces the student's progress, and notes the time of each first answer and each change to a written one.
func (s *Student) Record(lessons []*lesson.Lesson, progress map[string]lesson.Progress, now time.Time) {
	times := map[string]time.Time{}
	maps.Copy(times, s.Times)
	for _, l := range lessons {
		for i := range l.Steps {
			step := &l.Steps[i]
			was, a := s.Answer(l, i), progress[l.Name].Answers[step.ID]
			if a.First != was.First || step.Written && a.Last != was.Last {
				times[l.Key(step)] = now
			}
		}
	}
	s.Progress, s.Times = progress, times
}

// IsOverdue reports whether the answer that counts at a step came after a time, which may be zero for never.
func (s *Student) IsOverdue(l *lesson.Lesson, step int, due time.Time) bool {
	return !due.IsZero() && s.Times[l.Key(&l.Steps[step])].After(due)
}

// Overdue counts a lesson's overdue answers, and the points that they have earned.
func (s *Student) Overdue(l *lesson.Lesson, due time.Time) (answers int, points float64) {
	for i := range l.Steps {
		if s.IsOverdue(l, i, due) {
			earned, _ := l.Earned(&l.Steps[i], s.In(l))
			answers, points = answers+1, points+earned
		}
	}
	return answers, points
}

// Answer is the student's record of a step.
func (s *Student) Answer(l *lesson.Lesson, step int) lesson.Answer {
	return s.Progress[l.Name].Answers[l.Steps[step].ID]
}

// cells gives each heading of the CSV, with a student's cell under it.
func (c *Class) cells(s *Student, add func(heading string, value any)) {
	ifCame := func(heading, value string) { add(heading, either(s.Came(), value, "")) }
	add("student", s.Number)
	add("name", s.Name)
	ifCame("joined", s.Joined.Format(time.DateTime))
	add("removed", either(s.Removed, "yes", "no"))
	for _, l := range c.Lessons {
		name, tally := l.ShortName(), s.Tally(l)
		add(name+" questions", tally.Questions)
		add(name+" answered", tally.Answered)
		add(name+" right", tally.Right)
		for i, step := range l.Steps {
			name, a := fmt.Sprint(name, " ", i+1), s.Answer(l, i)
			if step.IsMarked() {
				add(name+" result", a.Result)
			}
			if step.IsQuestion() {
				add(name+" first", a.First)
			}
			if step.Written || step.Number != "" {
				add(name+" last", a.Last)
			}
			if step.Number != "" {
				add(name+" expected", a.Expected)
				add(name+" edited", either(a.Edited, "yes", ""))
			}
		}
	}
	for i, question := range c.Votes {
		add(fmt.Sprintf("vote %d: %s", i+1, question), s.Votes[i+1])
	}
	for i, heading := range c.Headings {
		add("list: "+heading, s.Listed[i])
	}
	for _, l := range c.Lessons {
		name, tally := l.ShortName(), s.Tally(l)
		ifCame(name+" points", pointsText(tally.Points))
		ifCame(name+" possible", pointsText(tally.Possible))
		ifCame(name+" unmarked", strconv.Itoa(tally.Unmarked))
		if answers, points := s.Overdue(l, c.Due); !c.Due.IsZero() {
			ifCame(name+" overdue", strconv.Itoa(answers))
			ifCame(name+" overdue points", pointsText(points))
		}
	}
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// WriteCSV writes a row for each student. No cell holds a control character, or anything that a spreadsheet would run.
func (c *Class) WriteCSV(w io.Writer) error {
	rows := make([][]string, 1+len(c.Students))
	c.cells(&Student{Listed: c.Headings}, func(heading string, _ any) { rows[0] = append(rows[0], asText(heading)) })
	for i, s := range c.Students {
		c.cells(&s, func(_ string, value any) { rows[i+1] = append(rows[i+1], asText(fmt.Sprint(value))) })
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// afterSemicolon matches what would begin a formula if a spreadsheet split the line at semicolons, as it does in
// much of Europe.
var afterSemicolon = regexp.MustCompile(`;([ "]*[=+@-])`)

// seemsADate matches a fraction, a range or a ratio, which a spreadsheet would turn into a date or a time.
var seemsADate = regexp.MustCompile(`^\d+( ?[/:-] ?\d+){1,2}$`)

func withoutFormula(text string) string {
	text = afterSemicolon.ReplaceAllString(text, ";'$1")
	if cell.IsFormula([]byte(strings.TrimSpace(text))) {
		return "'" + text
	}
	return text
}

func asText(text string) string {
	if text = format.Clean(text); seemsADate.MatchString(text) {
		return "'" + text
	}
	return withoutFormula(text)
}

// schema is the version of the JSON.
const schema = 1

type (
	jsonClass struct {
		Schema   int           `json:"schema"`
		Class    string        `json:"class"`
		Name     string        `json:"name,omitempty"`
		Started  time.Time     `json:"started"`
		Due      time.Time     `json:"due,omitzero"`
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
		Worth   float64  `json:"worth"`
	}
	jsonStudent struct {
		Number  int               `json:"student"`
		Name    string            `json:"name"`
		Listed  map[string]string `json:"listed,omitempty"`
		Joined  time.Time         `json:"joined,omitzero"`
		Removed bool              `json:"removed"`
		Answers []jsonAnswer      `json:"answers"`
		Votes   []string          `json:"votes"`
	}
	jsonAnswer struct {
		Lesson string `json:"lesson"`
		Step   int    `json:"step"`
		lesson.Answer
		Points  *float64  `json:"points"` // nil while it is unmarked
		Time    time.Time `json:"time,omitzero"`
		Overdue bool      `json:"overdue,omitempty"`
	}
)

// WriteJSON writes the questions, and each student's record of those that they tried.
func (c *Class) WriteJSON(w io.Writer) error {
	out := jsonClass{schema, c.ID, c.Name, c.Started, c.Due, []jsonLesson{},
		append([]string{}, c.Votes...), []jsonStudent{}}
	for _, l := range c.Lessons {
		described := jsonLesson{format.Clean(l.ShortName()), format.Clean(l.Title), []jsonQuestion{}}
		for i := range l.Steps {
			if s := &l.Steps[i]; s.IsMarked() {
				question := jsonQuestion{Step: i + 1, Text: s.Wording(), Worth: s.MaxPoints()}
				for _, choice := range s.Choices {
					question.Choices = append(question.Choices, format.Clean(choice))
				}
				described.Questions = append(described.Questions, question)
			}
		}
		out.Lessons = append(out.Lessons, described)
	}
	for _, s := range c.Students {
		row := jsonStudent{s.Number, s.Name, map[string]string{}, s.Joined, s.Removed, []jsonAnswer{}, []string{}}
		for i, heading := range c.Headings {
			row.Listed[heading] = s.Listed[i]
		}
		for _, l := range c.Lessons {
			for i := range l.Steps {
				if a := s.Answer(l, i); a.Result != "" {
					a.Asked = format.Clean(a.Asked)
					answer := jsonAnswer{format.Clean(l.ShortName()), i + 1, a, nil,
						s.Times[l.Key(&l.Steps[i])], s.IsOverdue(l, i, c.Due)}
					if points, unmarked := l.Earned(&l.Steps[i], s.In(l)); !unmarked {
						answer.Points = &points
					}
					row.Answers = append(row.Answers, answer)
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
