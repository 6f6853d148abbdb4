package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/lesson"
	"fulcrum/internal/load"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
	"fulcrum/samples"
	"fulcrum/stats"
	"fulcrum/views"
)

// run carries out a step's commands. key names them in an error.
func (c *course) run(key string, commands []string) error {
	m := c.m
	for _, command := range commands {
		m.finishAnimation()
		c.layOut()
		m.notice = views.Span{}
		err := m.runCommand(strings.Fields(command))
		if err == nil && m.notice.Ink == views.Warn && !strings.HasPrefix(command, "log-") {
			err = errors.New(m.notice.Text)
		}
		if m.refresh(); err != nil {
			return c.lesson.Mistake(c.at, key, fmt.Errorf("%q: %w", command, err))
		}
	}
	c.layOut()
	return nil
}

// layOut composes the screen unseen, because some actions work in its cells.
func (c *course) layOut() { c.m.screen().compose(views.Rect{W: 80, H: 20}) }

func (m *Model) runCommand(words []string) error {
	if len(words) == 0 {
		return errors.New("the command is empty")
	}
	verb, rest := words[0], words[1:]
	switch {
	case verb == "wait" && len(rest) == 0: // for an animation to end, which every command does
		return nil
	case len(rest) == 0:
		a := m.actionNamed(verb)
		switch {
		case a == nil:
			return fmt.Errorf("there is no such action on %s now; docs/keys.md lists them", m.screen().title())
		case a.private || a.run == nil:
			return errors.New("a lesson cannot run this action")
		}
		m.perform(a, step{})
		return nil
	case verb == "set" && len(rest) >= 2:
		label, value, _ := strings.Cut(strings.Join(rest, " "), " = ")
		return m.setControl(label, value)
	case slices.ContainsFunc(dataset.Roles, func(r dataset.Role) bool { return r.Name == verb }):
		name := strings.Join(rest, " ")
		column := slices.IndexFunc(m.study.Source.Table.Columns, func(c *table.Column) bool { return strings.EqualFold(c.Name, name) })
		if column < 0 {
			return errors.New("there is no such column")
		}
		m.assign(partNamed(verb), column)
		return nil
	}
	numbers := make([]float64, len(rest))
	for i, word := range rest {
		var err error
		if numbers[i], err = strconv.ParseFloat(word, 64); err != nil || !stats.Defined(numbers[i]).OK() {
			return fmt.Errorf("%s is not a number", word)
		}
	}
	m.settle()
	return m.runWithNumbers(verb, numbers)
}

func (m *Model) runWithNumbers(verb string, v []float64) error {
	var rows []int
	if count := map[string]int{"select": len(v), "move": 1}[verb]; count > 0 {
		for _, number := range v[:count] {
			if row := int(number) - 1; float64(row+1) == number && m.study.Set.At(row).Visible() {
				rows = append(rows, row)
			} else {
				return fmt.Errorf("there is no point in row %v", number)
			}
		}
	}
	e := m.explore()
	switch usage := fmt.Sprint(verb, len(v)); {
	case verb == "select":
		m.choose(points.RowsOf(rows...)...)
	case usage == "add2":
		m.addPoint(v[0], v[1])
	case usage == "move3":
		m.place(m.study.Place(rows[0], v[1], v[2]))
	case usage == "predict1":
		m.predict = &v[0]
	case usage == "line2" && e.eye != nil:
		e.eye.line.Y0, e.eye.line.Slope = v[0]+v[1]*e.eye.line.X0, v[1]
	case usage == "axes4" && v[0] < v[1] && v[2] < v[3]:
		e.follow()
		e.window = chart.Window{X: chart.Range{Min: v[0], Max: v[1]}.Drawable(), Y: chart.Range{Min: v[2], Max: v[3]}.Drawable()}
		e.residuals = e.residuals.With(-e.window.Y.Length()/2, e.window.Y.Length()/2)
		e.cursor = chart.XY{X: e.window.X.Middle(), Y: e.window.Y.Middle()}
	default:
		return errors.New("the commands with numbers are select ROW…, add X Y, move ROW X Y, predict X, line INTERCEPT SLOPE (after eye) and axes X1 X2 Y1 Y2")
	}
	return nil
}

// CheckLesson plays a lesson without a screen, and returns its first mistake: a
// command or figure that does not exist or, if goals is set, a goal that is not
// false before its solution and true after it.
func CheckLesson(l *lesson.Lesson, goals bool) error {
	data, err := load.BuiltIn(samples.Default, dataset.Request{})
	if err != nil {
		return err
	}
	m := New(context.Background(), Config{Theme: views.PlainTheme(false), Data: data})
	defer m.stop()
	m.inline = true
	c := &course{m: m, lesson: l, home: m.desk, homeLevel: m.Level}
	c.actions, m.course = c.makeActions(), c
	for i := range l.Steps {
		if err := c.checkStep(i, goals); err != nil {
			return err
		}
	}
	return nil
}

func (c *course) checkStep(at int, goals bool) error {
	if err := c.enter(at); err != nil {
		return err
	}
	s := c.step()
	expect := func(want bool, complaint string) error {
		c.m.finishAnimation()
		met, err := s.Met(c)
		if err == nil && goals && s.Goal != nil && met != want {
			err = errors.New(complaint)
		}
		if err != nil {
			return c.lesson.Mistake(at, "goal", err)
		}
		return nil
	}
	if err := expect(false, "it is already true before the solution"); err != nil {
		return err
	}
	if err := errors.Join(c.run("reveal", s.Reveal), c.run("solution", s.Solution)); err != nil {
		return err
	}
	if err := expect(true, "it is still false after the solution"); err != nil {
		return err
	}
	for _, part := range [][2]string{{"text", s.Text}, {"choices", strings.Join(s.Choices, " ")}, {"hint", s.Hint}, {"after", s.After}} {
		if _, err := lesson.Fill(part[1], c); err != nil {
			return c.lesson.Mistake(at, part[0], err)
		}
	}
	return nil
}
