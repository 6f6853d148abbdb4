package report

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/export/page"
	"fulcrum/internal/format"
	"fulcrum/samples"
)

// blankPen draws charts as empty lines.
type blankPen struct{ ascii bool }

func (p blankPen) Spell(text string) string {
	if p.ascii {
		return format.ASCII(text)
	}
	return text
}

func (blankPen) DrawSheet(_ chart.Sheet, _, height int) string { return strings.Repeat("\n", height) }

func sample(t *testing.T, name string) *explain.Study {
	t.Helper()
	data, err := load.BuiltIn(name, dataset.Request{})
	if err != nil {
		t.Fatal(err)
	}
	return explain.New(data.Now())
}

func of(xName string, x, y []float64) *explain.Study {
	return explain.New(dataset.FromColumns("test", table.Numbers(xName, x), table.Numbers("y", y)).Now())
}

func write(t *testing.T, s *explain.Study, options Options, form page.Form, pen page.Pen) string {
	t.Helper()
	options.Level = study.DefaultLevel
	var out strings.Builder
	r, err := New(s, options)
	if err == nil {
		err = page.Write(&out, r, page.Options{Form: form, Pen: pen})
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// prose is the text report on one line.
func prose(t *testing.T, s *explain.Study, options Options) string {
	t.Helper()
	return strings.Join(strings.Fields(write(t, s, options, page.Text, blankPen{})), " ")
}

func decoded[T any](t *testing.T, s *explain.Study, options Options) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(write(t, s, options, page.JSON, blankPen{})), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func says(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in: %s", phrase, text)
		}
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got/want-1) < 1e-8) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

type slopeKeys struct {
	Method string
	SE     float64    `json:"slope_se"`
	P      float64    `json:"slope_p"`
	CI     [2]float64 `json:"slope_ci"`
}

type inferenceKeys struct {
	slopeKeys
	Inference   slopeKeys
	Predictions []struct{ Caution string }
}

// answers is R's, from the stats package's test data.
func answers(t *testing.T) (r struct {
	Series []struct{ X, Y, P, CI []float64 }
	Cases  []struct {
		Name string
		HC3  [2]float64 `json:"hc3_se"`
	}
}) {
	t.Helper()
	text, err := os.ReadFile("../../../stats/testdata/r.json")
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestLakeHuronsFallIsWithinWhatItsMemoryWouldGive(t *testing.T) {
	lake := answers(t).Series[0]
	s, options := of("year", lake.X, lake.Y), Options{Predict: []float64{1950}}
	got := decoded[inferenceKeys](t, s, options)
	if got.Inference.Method != "serial" || got.P > 1e-7 {
		t.Errorf("got %+v", got)
	}
	near(t, "p", got.Inference.P, lake.P[0])
	near(t, "low", got.Inference.CI[0], lake.CI[0])
	says(t, prose(t, s, options), "A slope of 0 is within what chance would give ("+format.PIs(lake.P[0]),
		fmt.Sprintf("interval of %s to %s.", format.Number(lake.CI[0]), format.Number(lake.CI[1])),
		"That allows for serial correlation, which the textbook's interval of", "slope, serial")
}

func TestAFanSpeaksThroughHC3AndPlainDataThroughTheTextbook(t *testing.T) {
	florida := answers(t).Cases[4]
	got := decoded[inferenceKeys](t, sample(t, florida.Name), Options{})
	if got.Inference.Method != "hc3" {
		t.Errorf("got %+v", got)
	}
	near(t, "HC3 error", got.Inference.SE, florida.HC3[1])
	says(t, prose(t, sample(t, florida.Name), Options{}), "Inference The spread is unequal", "slope, HC3")

	got = decoded[inferenceKeys](t, sample(t, "galton"), Options{Predict: []float64{70}})
	got.Method = "classical"
	if got.Inference != got.slopeKeys || got.Predictions[0].Caution != "" {
		t.Errorf("got %+v", got)
	}
}

// From R 4.2.2: lm(depth ~ length + species), its anova against lm(depth ~ length * species), and confint for
// Adelie alone.
func TestGroupsAgreeWithR(t *testing.T) {
	got := decoded[map[string]any](t, sample(t, "penguins"), Options{})
	for key, want := range map[string]float64{
		"common_slope": 0.199894280954696, "common_slope_se": 0.0174936464346693,
		"common_slope_p": 8.66112374649431e-26, "equal_slopes_p": 0.620151320678908,
	} {
		near(t, key, got[key].(float64), want)
	}
	near(t, "common_slope_ci", got["common_slope_ci"].([]any)[0].(float64), 0.165484150527474)
	says(t, prose(t, sample(t, "penguins"), Options{}), "common slope is 0.1999", "p = 0.6202",
		"Adelie 151 0.1788 0.1108 to 0.2469 11.41")
}

func TestTheBriefReportIsTheOpeningOfTheFullOne(t *testing.T) {
	for _, each := range samples.All() {
		s := sample(t, each.Name)
		brief, full := prose(t, s, Options{Brief: true}), prose(t, s, Options{})
		opening, _, _ := strings.Cut(full, " Data - ")
		if !strings.HasPrefix(brief, opening) || !strings.Contains(opening, s.NamedEquation(&s.Fit)) {
			t.Errorf("%s opens\n%s\nbut in brief is\n%s", each.Name, opening, brief)
		}
		if s.Analysis.Controls() != nil {
			s = s.Partial().Held()
		}
		d := s.Diagnose()
		says(t, brief, d.Reliance.Warning.Long, d.Reliance.Aside.Long)
		for _, f := range d.Findings {
			says(t, full, f.Text)
		}
		for _, column := range s.Source.Table.Columns {
			if _, named := samples.TermOf(column.Name); column.Kind == table.Number && !named {
				t.Errorf("%s has no readable name for %s", each.Name, column.Name)
			}
		}
	}
}

func TestTheBriefReportNeverPasses24Lines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		x, y := make([]float64, 40), make([]float64, 40)
		for i := range x {
			x[i] = math.Exp(random.NormFloat64())
			y[i] = x[i] * math.Exp(random.NormFloat64())
		}
		x[3] = math.NaN()
		s := of(strings.Repeat("a long question on a survey ", random.IntN(8)+1), x, y)
		text := write(t, s, Options{Brief: true, Predict: make([]float64, random.IntN(5))},
			page.Text, blankPen{ascii: true})
		if lines := strings.Count(text, "\n"); lines > 24 || !strings.Contains(text, "y-hat = ") {
			t.Fatalf("%d lines:\n%s", lines, text)
		}
		d := s.Diagnose()
		says(t, strings.Join(strings.Fields(text), " "), format.ASCII(d.Reliance.Warning.Long))
		for _, f := range d.Findings {
			if f.Kind == study.Curve {
				says(t, strings.Join(strings.Fields(text), " "), format.ASCII(f.Text))
			}
		}
	}
}

func TestSectionsWithNothingToSayAreLeftOut(t *testing.T) {
	if text := write(t, sample(t, "five-students"), Options{}, page.Text, blankPen{}); strings.Count(text, "\n") > 60 {
		t.Errorf("five points take %d lines:\n%s", strings.Count(text, "\n"), text)
	}
	text := write(t, sample(t, "shoe-height"), Options{}, page.Markdown, blankPen{})
	if strings.Contains(text, "## Inference") || strings.Contains(text, "## Checks") {
		t.Errorf("an exact line has nothing to test or check:\n%s", text)
	}
}

// cor.test(hours, score, alternative = "greater") in R gives 0.01869304.
func TestOneSidedPValuesStandBesideTheTest(t *testing.T) {
	says(t, prose(t, sample(t, "five-students"), Options{}),
		"p = 0.01869 for a slope above 0, and p = 0.98131 for one below")
}

func TestATwoValuedYHasSharesAndNoPredictionInterval(t *testing.T) {
	s := of("x", []float64{1, 2, 3, 4, 5, 6}, []float64{0, 0, 1, 0, 1, 1}) // the slope is 3.5/17.5
	says(t, prose(t, s, Options{Predict: []float64{4, 9}}), "share of rows where y is 1 is 60%",
		"160%, which no share can be",
		"A prediction interval does not apply", "Normality (skipped)")
}
