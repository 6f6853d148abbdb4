package marks

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/lesson"
)

func TestStudentsTextStaysText(t *testing.T) {
	l, err := lesson.Parse("q.toml", []byte("title = 'Q'\n[[step]]\ntext = 'Why?'\nwritten = true"))
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "-2+3": "'-2+3", "-0.5": "-0.5", "a;=1+1": "a;'=1+1",
		"1/2": "'1/2", "3-4": "'3-4", "1:2": "'1:2", "1e-5": "1e-5", "1/2 of them": "1/2 of them",
		"a, \"b\"\nc": `a, "b" c`, "\x1b[2J": "\ufffd[2J",
	} {
		progress := lesson.Progress{}.With(&l.Steps[0], lesson.Answer{}.Giving(typed, "", lesson.Given))
		class := Class{Lessons: []*lesson.Lesson{l},
			Students: []Student{{Name: typed, Progress: map[string]lesson.Progress{"q": progress}}}}
		var out strings.Builder
		if err := class.WriteCSV(&out); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil || len(rows) != 2 || rows[1][1] != want || rows[1][slices.Index(rows[0], "q 1 last")] != want {
			t.Errorf("%q gave %q and %v", typed, rows, err)
		}
	}
}

func TestAVotesColumnHasItsQuestion(t *testing.T) {
	class := Class{Votes: []string{"Up, or down?", "Guess;=r"}, Students: []Student{{Votes: map[int]string{2: "0.5"}}}}
	var out strings.Builder
	err := class.WriteCSV(&out)
	if !strings.Contains(out.String(), `removed,"vote 1: Up, or down?",vote 2: Guess;'=r`) ||
		!strings.HasSuffix(out.String(), "no,,0.5\n") {
		t.Errorf("got %q and %v", out.String(), err)
	}
}

func TestSpread(t *testing.T) {
	for want, values := range map[string][]float64{
		"[]":              nil,
		"[{1 2} {2.5 1}]": {1, 2.5, 1},
		"[{under 0.2 1} {0.2 to under 0.3 2} {0.3 to under 0.4 1} {0.4 or more 2}]": {0.1, 0.2, 0.25, 0.3, 0.4, 1e99},
	} {
		if got := fmt.Sprint(Spread(values)); got != want {
			t.Errorf("%v gave %s, want %s", values, got, want)
		}
	}
}
