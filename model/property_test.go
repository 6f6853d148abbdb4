package model

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

func fromText(t testing.TB, csv string, request dataset.Request) *dataset.Dataset {
	t.Helper()
	data, err := load.Read(t.Context(), dataset.Source{Kind: dataset.FromPipe, Name: "test",
		Content: strings.NewReader(csv)}, request)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// awkwardData is degenerate, huge-valued, many-grouped and hostile data.
func awkwardData(t *testing.T) (all []*dataset.Dataset) {
	var grouped dataset.Request
	grouped.Columns.Group, grouped.Columns.Control, grouped.Columns.Size, grouped.Columns.Label = "3", "4", "4", "3"
	manyGroups := "x,y,g,z\n"
	for i := range 700 {
		manyGroups += fmt.Sprintf("%d,%d,g%d,%d\n", i%37, i*i%101, i%500, i%7)
	}
	for _, csv := range []string{
		manyGroups,
		"\"東京\x1b[31m\u009b\",\"e\u0301\u202e👩‍👩‍👧\x07\",g,z\n" +
			"1,2,東東東東東東東東東東東東東東東東東東東東,1\n2,3,\"a\nb\",2\n3,9,é,2\n4,5,\x1b]0;x,5\n5,5,é,3\n",
		"x,y,g,z\n1e308,-1.7e308,a,1\n-1e308,1.7e308,a,2\n0,5e-324,b,3\n1e-300,1,b,1e300\n7,7,b,1\n",
		"x,y,g,z\n1e-320,3e-320,a,1\n2e-320,1e-320,a,1\n5e-320,9e-320,,1\n7e-320,2e-320,b,1\n",
		"x,y,g,z\n2020-01-01,1,a,1\n2020-03-05,4,a,2\n2021-07-09,2,b,\n2023-01-01,8,b,4\n2024-02-29,9,b,5\n",
		"x,y,g,z\n1,2,a,1\n", "x,y,g,z\n1,2,a,1\n1,2,b,1\n",
	} {
		grouped.Columns.X, grouped.Columns.Y = "1", "2"
		all = append(all, fromText(t, csv, grouped))
	}
	files, _ := filepath.Glob("../testdata/edge/*.csv")
	for _, path := range files {
		text, _ := os.ReadFile(path)
		all = append(all, fromText(t, string(text), dataset.Request{}))
	}
	for _, name := range []string{"blank", "florida-2000", "anscombe", "anscombe-4", "galton", "penguins"} {
		all = append(all, builtIn(t, name))
	}
	return all
}

var styling = regexp.MustCompile("\x1b\\[[0-9;]*m")

// checkFrame fails if the frame leaves the terminal, or holds anything but text and styling.
func (u *user) checkFrame(width, height int) {
	lines := strings.Split(styling.ReplaceAllString(u.View(), ""), "\n")
	if len(lines) > max(height, 1) {
		u.Fatalf("%d lines in %d×%d", len(lines), width, height)
	}
	for _, line := range lines {
		unfit := strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) || u.ascii && r > 127 })
		garbled := strings.Contains(line, "NaN") || strings.Contains(line, "+Inf") || strings.Contains(line, "%!")
		if unfit || garbled || format.Width(line) > width {
			u.Fatalf("in %d×%d: %q\n%s", width, height, line, strings.Join(lines, "\n"))
		}
	}
}

// checkComposingChangesNothing composes the screen in another size, as a follower or a saved figure would.
func (u *user) checkComposingChangesNothing() {
	bench := u.bench()
	settings, study, selection, byEye := bench.Settings, bench.Study, bench.SelectionID(), bench.FitByEye
	u.screens.Current.Compose(views.Rect{W: 100, H: 30}, nil)
	if fmt.Sprint(bench.Settings) != fmt.Sprint(settings) || bench.Study != study || bench.SelectionID() != selection ||
		bench.FitByEye != byEye {
		u.Fatalf("composing changed the workbench from %+v to %+v", settings, bench.Settings)
	}
	u.compose()
}

// randomRuns is raised for a deeper search: go test ./model -run Random -runs 5000
var randomRuns = flag.Int("runs", 96, "how many random sequences to try")

func TestRandomInputNeverPanicsOrLeavesTheFrame(t *testing.T) {
	all := awkwardData(t)
	keys := strings.Fields("up down left right up down left right H J K L enter enter enter esc 0 9 5 - 1e9 " +
		"pgdown pgup n n n")
	for _, a := range startWith(t, Config{Data: all[0]}).keymap.Every() {
		keys = append(keys, a.Keys...)
	}
	lessons, err := lesson.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	lessons = append(lessons, parsed(t, quiz))
	for run := range *randomRuns {
		t.Run(fmt.Sprint(run), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(run), 1))
			look := display.Look{
				Glyphs: display.Glyphs(run % 3), Colours: display.Colours(run % 7 % 3),
				Ground: display.Shade(run % 5 % 3).Usual(),
			}
			config := Config{Data: all[run%len(all)].Clone(), Theme: views.NewTheme(look),
				Limits: workbench.Limits{People: 200}}
			if run%3 == 2 { // a few steps in, to reach the questions
				config.Lesson = lessons[run/3%len(lessons)]
			}
			first := errands[(run-run/3)%len(errands)].steps // each errand begins a run with no lesson
			u := startForErrand(t, config, first)
			if config.Lesson != nil {
				u.keys(strings.Repeat("n ", random.IntN(3*len(config.Lesson.Steps))))
			}
			u.slow = true
			var history []string
			defer func() {
				if cause := recover(); cause != nil {
					t.Fatalf("%v\n%s", cause, debug.Stack())
				} else if t.Failed() {
					t.Log("the last input:", history[max(0, len(history)-15):])
				}
			}()
			width, height := 80, 24
			var planned []tea.Msg
			for step := range 160 {
				var msg tea.Msg = keyNamed(keys[random.IntN(len(keys))])
				chance := random.IntN(30)
				if step == 0 && config.Lesson == nil {
					planned = u.errand(first)
				} else if len(planned) == 0 && run%4 != 0 && random.IntN(25) == 0 {
					planned = u.errand(errands[random.IntN(len(errands))].steps)
				} else if len(planned) == 0 && random.IntN(15) == 0 {
					planned = u.dragAtRandom(random, width, height)
				}
				if len(planned) > 0 {
					msg, planned, chance = planned[0], planned[1:], -1
				}
				switch chance {
				case 0:
					width, height = 40+random.IntN(110), 12+random.IntN(35)
					msg = tea.WindowSizeMsg{Width: width, Height: height}
				case 1:
					width, height = []int{0, 1, 39, 40, 41, 66, 80, 80}[random.IntN(8)],
						[]int{0, 11, 12, 13, 15, 24, 24}[random.IntN(7)]
					msg = tea.WindowSizeMsg{Width: width, Height: height}
				case 2, 3, 4, 5, 6, 7:
					msg = tea.MouseMsg{
						X: random.IntN(width+3) - 1, Y: random.IntN(height+3) - 1,
						Action: tea.MouseAction(random.IntN(3)),
						Button: []tea.MouseButton{1, 1, 1, 3, 4, 5}[random.IntN(6)],
					}
				case 8, 9, 10: // any action at all, as from help
					if actions := u.keymap.Active(); u.host.Dialog == nil && !u.page.TooSmall() {
						a := actions[random.IntN(len(actions))]
						msg = u.perform(a.ID)
						history = append(history, string(a.ID))
					}
				}
				history = append(history, fmt.Sprint(msg))
				u.tell(msg)
				if chance < 0 && run%2 == 0 { // the next step may need this one's result
					u.idle()
				}
				for range random.IntN(4) {
					u.step()
				}
				u.checkFrame(width, height)
				if step%8 == 0 {
					u.checkComposingChangesNothing()
				}
			}
			left := u.Session()
			if err := errors.Join(left.Check(), u.Close()); err != nil {
				t.Fatal(err)
			}
			startWith(t, Config{Earlier: left}).checkFrame(80, 24)
		})
	}
}

func TestEveryScreenSurvivesAwkwardData(t *testing.T) {
	for i, data := range awkwardData(t) {
		u := startWith(t, Config{Data: data, Theme: views.PlainTheme(i%2 == 0), Limits: workbench.Limits{People: 200}})
		for key := range strings.FieldsSeq("m T O b S z t i tab p 3 enter esc 2 D enter enter enter 3 enter right " +
			"right right " +
			"right right 4 down right right right 5 S S S right right right right 6 shift+tab enter m right m " +
			"shift+tab enter 1 y r w") {
			u.keys(key).checkFrame(80, 24)
		}
	}
}
