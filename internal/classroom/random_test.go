package classroom

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/lesson"
	"fulcrum/model"
	"fulcrum/views"
)

// Routes lead to places that random keys seldom reach. \r is Enter, and \x1b is Esc.
var (
	teacherRoutes = []string{
		"Qa\r", "Qn\r", "1Ql", "Q", "Q", "G\r", "G\r\r", "Gv", "Gc", "Gx", "Gs", "Gs\r", "Gsa.toml\r", "Go",
		"A", "A\r", "Cspan 1 to 9\rreach\r", "C", "CZ", "Cid", "Cu",
		"?clear the class plot\r", "?share more\r", "#", "/", ".", "P", "2", "3", "4", "5", "6", "8", "7\r", "q",
	}
	studentRoutes = []string{
		"Ann\r", "V", "Va", "V\r3\r", "Vkl\r", "Vt", "Ce1\r2\r", "Ce99\r2\r", "C", "A", "an\r0.5\rn\rBecause\r", "q",
	}
)

func TestRandomKeysInALabAtAnySize(t *testing.T) {
	for run := range 4 {
		t.Run(fmt.Sprint(run), func(t *testing.T) {
			t.Parallel()
			c := newLab(t)
			c.config.ShowAnswers = run%2 == 0
			c.config.ReadLesson = func(_ context.Context, name string) (*lesson.Lesson,
				error) {
				return lesson.Parse(name, []byte(quiz))
			}
			if run >= 2 { // the teacher's own data, which are not all shared
				c.config.Lessons = nil
				content := strings.NewReader("x,y,name\n1,2,A\n2,5,B\n3,4,C\n4,9,D\n5,8,E\n")
				c.config.Data = must(load.Read(t.Context(), load.Stream(dataset.FromPipe, "own", content),
					dataset.Request{}))
			}
			c.open().pressAtRandom(rand.New(rand.NewPCG(3, uint64(run))))
		})
	}
}

func (c *testClass) pressAtRandom(random *rand.Rand) {
	var people []*model.Model
	for i, seat := range []*seat{c.room.teacher, c.room.newcomer(), c.room.newcomer()} {
		config := model.Config{Theme: views.PlainTheme(i == 2), Data: c.room.startingData(), Room: seat}
		if i == 0 {
			config.Data = c.config.Data.Clone()
		}
		people = append(people, model.New(c.t.Context(), config))
	}
	const anyKey = "GGoQQQVVCPvvlllnnnNabjkhLu5eiFq1\r\r\r\r\x1b\x1b\t\t\x7f"
	planned := make([]string, len(people))
	for i := range 2400 {
		who := i % len(people)
		if planned[who] == "" && random.IntN(4) == 0 {
			routes := studentRoutes
			if who == 0 {
				routes = teacherRoutes
			}
			planned[who] = "\x1b\x1b" + routes[random.IntN(len(routes))]
		}
		var msg tea.Msg = keyPress(anyKey[random.IntN(len(anyKey))])
		switch {
		case i%100 < len(people):
			msg = tea.WindowSizeMsg{Width: 38 + random.IntN(70), Height: 11 + random.IntN(25)}
		case planned[who] != "":
			msg, planned[who] = keyPress(planned[who][0]), planned[who][1:]
		case random.IntN(4) == 0:
			msg = tea.MouseMsg{X: random.IntN(80), Y: random.IntN(24), Action: tea.MouseAction(random.IntN(3)),
				Button: tea.MouseButtonLeft}
		}
		people[who].Update(msg)
		if view := people[who].View(); strings.Contains(view, "NaN") || strings.Contains(view, "%!") {
			c.t.Fatalf("at input %d:\n%s", i, view)
		}
		if err := people[who].Checkpoint().Check(); err != nil {
			c.t.Fatal(i, err)
		}
	}
	if len(c.room.votes) == 0 {
		c.t.Error("the keys never reached a vote")
	}
}

func keyPress(character byte) tea.KeyMsg {
	if character < ' ' || character == 0x7f {
		return tea.KeyMsg{Type: tea.KeyType(character)}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{rune(character)}}
}
