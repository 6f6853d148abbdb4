package table

import (
	"fmt"
	"strings"
)

// Question says that a file can be read in several ways that give different
// fits. As an error it is one line, with the flags that settle the matter.
type Question struct {
	Column  string // the column in doubt, or "" if it is the layout
	Ask     string // the question, as a title
	Cause   string // with an example and its line
	Answers []Answer
	// Matters is set if the question is only about certain rows. Until it is answered, they stand as they are written.
	Matters func(Fitted) bool
}

// Answer is one way to read the file.
type Answer struct {
	Meaning string
	Setting Setting
}

// Answer is the way to read the file that a value of the flag stands for.
func (f Flag) Answer(value, meaning string) Answer { return Answer{meaning, f.Is(value)} }

func (q *Question) Error() string {
	ways := make([]string, len(q.Answers))
	for i, a := range q.Answers {
		ways[i] = a.Setting.String() + " for " + a.Meaning
	}
	text := q.Cause + "; use " + strings.Join(ways, ", or ")
	if q.Column == "" {
		return text
	}
	return fmt.Sprintf("column %s is ambiguous: %s", Quote(q.Column), text)
}

// Fitted reports whether a row would be in the fit.
type Fitted func(row int) bool

// Affects reports whether there is a question, and its answer could change a fit of some rows.
func (q *Question) Affects(fitted Fitted) bool {
	return q != nil && (q.Matters == nil || q.Matters(fitted))
}

// Doubt gives a question about some of the rows, if a fit of y on x raises one.
type Doubt func(x, y *Column, fitted Fitted) *Question

// Question returns what must be answered about the rows before y can be fitted on x, or nil.
func (t *Table) Question(x, y int, fitted Fitted) *Question {
	for _, doubt := range t.Reading.Doubts {
		if q := doubt(t.Columns[x], t.Columns[y], fitted); q.Affects(fitted) {
			return q
		}
	}
	return nil
}

// AsWritten is the answer to a question about certain rows that leaves them as they stand.
func (q *Question) AsWritten() Setting {
	s := q.Answers[len(q.Answers)-1].Setting
	if s.Flag == Missing {
		s.Value = q.Column + "=" + s.Value
	}
	return s
}
