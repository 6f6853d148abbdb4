package cli

import (
	"bufio"
	"fmt"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
	"fulcrum/internal/store/archive"
)

// markWritten asks for the points of each written answer, a question at a time, and stores each at once.
// Unless again is set, it passes over those that have their points.
func (a *app) markWritten(folder *archive.Folder, class *marks.Class, again bool) error {
	typed := bufio.NewScanner(a.stdin)
	for _, l := range class.Lessons {
		for at := range l.Steps {
			step := &l.Steps[at]
			heading := []string{"", fmt.Sprintf("%s, step %d: %s", l.Title, at+1, step.Outline()),
				"Type each answer's points. Enter passes over it, and q stops."}
			asked := step.Outline()
			for _, student := range class.Students {
				answer := student.Answer(l, at)
				points, unmarked := l.Earned(step, student.In(l))
				canMark := step.Written && answer.Answered() && step.MaxPoints() > 0 && !student.Removed
				if !canMark || !unmarked && !again {
					continue
				}
				lines := append(heading, "", student.NameAmong(class.Students)+": "+answer.Last)
				note := func(when bool, text string) {
					if when {
						lines = append(lines, "  "+text)
					}
				}
				note(answer.Asked != asked, "Asked: "+answer.Asked)
				asked = answer.Asked
				note(answer.First != answer.Last, "At first: "+answer.First)
				note(student.IsOverdue(l, at, class.Due), "Overdue.")
				note(!unmarked, "It has "+format.Datum(points)+".")
				if err := a.print(lines...); err != nil {
					return err
				}
				heading = nil
				points, given, stop := a.askPoints(typed, step.MaxPoints())
				if stop {
					return typed.Err()
				} else if !given {
					continue
				}
				mark := lesson.Mark{Points: points, For: answer.Last}
				if err := folder.AddMark(student.Number, l.Key(step), mark); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (a *app) askPoints(typed *bufio.Scanner, maxPoints float64) (points float64, given, stop bool) {
	for {
		fmt.Fprintf(a.stdout, "Points, from 0 to %s: ", format.Datum(maxPoints))
		if !typed.Scan() {
			return 0, false, true
		}
		text := strings.TrimSpace(typed.Text())
		if points, err := lesson.ReadNumber(text); err == nil && points >= 0 && points <= maxPoints {
			return points, true, false
		} else if text == "" || text == "q" {
			return 0, false, text == "q"
		}
		fmt.Fprint(a.stdout, "That is not in the range. ")
	}
}
