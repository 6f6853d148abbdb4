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

// Doubt gives a question about some of the rows, if it matters to a fit of y on x.
type Doubt func(x, y *Column) *Question

// Question returns what must be answered before y can be fitted on x, or nil.
func (t *Table) Question(x, y int) *Question {
	for _, doubt := range t.Reading.Doubts {
		if q := doubt(t.Columns[x], t.Columns[y]); q != nil {
			return q
		}
	}
	return nil
}
