package tutor

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/screen"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// run carries out a step's commands. key names them in an error.
func (t *Tutor) run(key string, commands []string) error {
	t.scripted = true
	defer func() { t.scripted = false }()
	for _, command := range commands {
		t.screens.Current.FinishAnimation()
		t.layOut()
		t.host.ClearNotice()
		err := t.runCommand(command)
		if err == nil && t.host.Warned() && !strings.HasPrefix(command, "log-") {
			err = errors.New(t.host.Notice.Text)
		}
		t.screens.Bench().Refresh()
		if err != nil {
			return t.lesson.Mistake(t.At, key, fmt.Errorf("%q: %w", command, err))
		}
	}
	t.layOut()
	return nil
}

// layOut composes the screen unseen, because some actions work in its cells.
func (t *Tutor) layOut() {
	t.screens.Current.LayOut(t.screens.Current.Tab(), views.Rect{W: 80, H: 20})
}

func (t *Tutor) runCommand(command string) error {
	words := strings.Fields(command)
	if len(words) == 0 {
		return errors.New("the command is empty")
	}
	verb, rest := words[0], words[1:]
	role, isRole := dataset.RoleNamed(verb)
	switch {
	case verb == "wait" && len(rest) == 0: // for an animation to end, which every command does
		return nil
	case verb == "where" || verb == "column" || verb == "solve" && len(rest) > 0:
		return t.changeAnalysis(verb, strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(command), verb)))
	case role == dataset.RoleCluster && (len(rest) == 0 || slices.Equal(rest, []string{none})):
		bench := t.screens.Bench()
		bench.SetAnalysis(bench.Study.Analysis.WithoutClusterColumn(len(rest) == 0))
		return nil
	case verb == "also-control" && len(rest) > 0:
		return t.addControl(strings.Join(rest, " "))
	case len(rest) == 0:
		return t.runAction(ui.ActionID(verb))
	case verb == "set" && len(rest) >= 2:
		label, value, _ := strings.Cut(strings.Join(rest, " "), " = ")
		return t.setControl(label, value)
	case isRole:
		return t.assignColumn(role, strings.Join(rest, " "))
	}
	numbers := make([]float64, len(rest))
	for i, word := range rest {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil || !stats.Defined(number).OK() {
			return fmt.Errorf("%s is not a number", word)
		}
		numbers[i] = number
	}
	t.screens.Current.EndGesture()
	return t.runWithNumbers(verb, numbers)
}

func (t *Tutor) runAction(id ui.ActionID) error {
	a := ui.Named(t.keymap.Active(), id)
	switch {
	case a == nil:
		return fmt.Errorf("there is no such action on %s now; docs/keys.md lists them",
			t.screens.Current.Active().Title())
	case a.Private || a.Run == nil:
		return errors.New("a lesson cannot run this action")
	}
	// The next command, and the step's words, need the action's result.
	t.host.Jobs.AtOnce(func() { t.keymap.Perform(a, ui.Step{}) })
	return nil
}

func (t *Tutor) setControl(label, value string) error {
	if controlled, ok := t.screens.Current.Active().(ui.Controlled); ok {
		for _, control := range controlled.Controls() {
			if control.Label == label {
				return control.SetTo(value)
			}
		}
	}
	return fmt.Errorf("there is no setting named %q on this screen now", label)
}

// none takes a role from its column, or stops solving.
const none = "none"

func (t *Tutor) changeAnalysis(setting, text string) error {
	bench := t.screens.Bench()
	a := bench.Study.Analysis
	switch {
	case setting == "column":
		a.Define(dataset.ParseDefinition(text))
	case setting == "solve" && text == none:
		a.Set(setting, "")
	default:
		a.Set(setting, text)
	}
	bench.SetAnalysis(a)
	return bench.Study.NonePass()
}

func (t *Tutor) addControl(name string) error {
	role, free := t.screens.Bench().Study.Analysis.NextControl()
	if !free {
		return errors.New("no more columns can be held fixed")
	}
	return t.assignColumn(role, name)
}

func (t *Tutor) assignColumn(role dataset.Role, name string) error {
	columns := t.screens.Bench().Study.Table.Columns
	column := slices.IndexFunc(columns, func(c *table.Column) bool { return strings.EqualFold(c.Name, name) })
	if column < 0 && (name != none || !role.Optional) {
		return errors.New("there is no such column")
	}
	t.columns.Assign(role, column)
	return nil
}

func (t *Tutor) runWithNumbers(verb string, v []float64) error {
	bench := t.screens.Bench()
	switch {
	case verb == "select":
		rows, err := visibleRows(bench.Study.Set, v)
		if err == nil {
			bench.Select(rows...)
		}
		return err
	case verb == "move" && len(v) == 3:
		rows, err := visibleRows(bench.Study.Set, v[:1])
		if err == nil {
			bench.Place(bench.Study.Place(rows[0], v[1], v[2]))
		}
		return err
	case verb == "add" && len(v) == 2:
		bench.AddPoint(v[0], v[1])
		return nil
	case verb == "predict" && len(v) == 1:
		bench.PredictAt(v[0])
		return nil
	}
	for commander := range screen.Each[ui.Commander](t.screens.Current) {
		if commander.RunCommand(verb, v) {
			return nil
		}
	}
	return errors.New("the commands with numbers are select ROW…, add X Y, move ROW X Y, predict X, " +
		"line INTERCEPT SLOPE (after eye), axes X1 X2 Y1 Y2, cut-off V and population-mean M")
}

// visibleRows turns row numbers from 1 into rows.
func visibleRows(set *points.Set, numbers []float64) (points.Rows, error) {
	var rows []int
	for _, number := range numbers {
		row := int(number) - 1
		if float64(row+1) != number || !set.At(row).Visible() {
			return nil, fmt.Errorf("there is no point in row %v", number)
		}
		rows = append(rows, row)
	}
	return points.RowsOf(rows...), nil
}

// Check plays a lesson through, and returns its first mistake: a command or figure
// that does not exist or, if goals is set, a goal that is not false before its
// solution and true after it. numbers has, by step, the right answer to each number
// question as its step begins. The host's jobs must run inline.
func (t *Tutor) Check(l *lesson.Lesson, goals bool) (numbers map[int]string, err error) {
	t.begin(l)
	numbers = map[int]string{}
	for i := range l.Steps {
		if err := t.checkStep(i, goals, numbers); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func (t *Tutor) checkStep(at int, goals bool, numbers map[int]string) error {
	if err := t.enter(at); err != nil {
		return err
	}
	s := t.step()
	for _, action := range s.Disable {
		_, err := t.Did(action)
		if strings.HasPrefix(action, "lesson-") || strings.HasPrefix(action, string(actAnswer)) {
			err = fmt.Errorf("%s is the lesson's own, and stays on", action)
		}
		if err != nil {
			return t.lesson.Mistake(at, "disable", err)
		}
	}
	if s.Number != "" {
		t.screens.Current.FinishAnimation()
		number, err := s.Expected(t)
		if err == nil && math.IsNaN(number.Value) && number.Text != format.None {
			err = errors.New("it gives words, and not a number")
		}
		if err != nil {
			return t.lesson.Mistake(at, "number", err)
		}
		numbers[at] = number.Text
		for _, m := range s.Mistakes {
			likely, err := lesson.Evaluate(m.Number, t)
			if err == nil && goals && s.Sample == 0 && s.Data != lesson.Mine && s.Accepts(likely.Value, number.Value) {
				err = fmt.Errorf("%s is %s, which would be marked right", m.Number, likely.Text)
			}
			if _, unfilled := lesson.Fill(m.Feedback, t); err != nil || unfilled != nil {
				return t.lesson.Mistake(at, "mistakes", cmp.Or(err, unfilled))
			}
		}
		if worked := s.FromShownFigures(t); goals && !math.IsNaN(number.Value+worked) &&
			!s.Accepts(worked, number.Value) {
			return t.lesson.Mistake(at, "tolerance", fmt.Errorf("the figures as the screen rounds them give %s, "+
				"which would be marked wrong against %s; allow at least %s",
				format.Digits(worked, 7), number.Text, format.Digits(1.1*math.Abs(worked-number.Value), 2)))
		}
	}
	expect := func(want bool, complaint string) error {
		t.screens.Current.FinishAnimation()
		met, err := s.Met(t)
		if err == nil && goals && s.Goal != nil && met != want {
			err = errors.New(complaint)
		}
		return t.lesson.Mistake(at, "goal", err)
	}
	if err := expect(false, "it is already true before the solution"); err != nil {
		return err
	}
	if err := errors.Join(t.run("reveal", s.Reveal), t.run("solution", s.Solution)); err != nil {
		return err
	}
	if err := expect(true, "it is still false after the solution"); err != nil {
		return err
	}
	for _, part := range [][2]string{{"text", s.Text}, {"choices", strings.Join(s.Choices, " ")},
		{"feedback", strings.Join(s.Feedback, " ")}, {"hint", s.Hint}, {"after", s.After}} {
		if _, err := lesson.Fill(part[1], t); err != nil {
			return t.lesson.Mistake(at, part[0], err)
		}
	}
	return nil
}
