package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
)

// awkward has a few rows of huge, tiny, repeated or missing values, as numbers, logarithms or dates.
func awkward(random *rand.Rand) *explain.Study {
	n := random.IntN(25)
	column := func(name string) *table.Column {
		scale := []float64{1, 1, 1, 1e-300, 1e-9, 1e150, 1.7e307, 0}[random.IntN(8)]
		offset, levels, values := []float64{0, 0, 19000, 1e15}[random.IntN(4)],
			[]int{2, 3, 1000}[random.IntN(3)], make([]float64, n)
		for i := range values {
			values[i] = offset + scale*(10*float64(random.IntN(levels))/float64(levels)-2)
			if random.IntN(20) == 0 {
				values[i] = math.NaN()
			}
		}
		c := table.Numbers(name, values)
		if scale == 1 && offset < 1e6 && random.IntN(3) == 0 {
			c.Kind = table.Date
		}
		return c
	}
	x, y := column("year"), column("y (kg)")
	data := dataset.FromColumns("test", x, y, column("g"), column("z"))
	a := data.Analysis()
	a.Group, a.Control = 2, 3
	a.LogX, a.LogY = x.Kind != table.Date && random.IntN(4) == 0, y.Kind != table.Date && random.IntN(4) == 0
	data.SetAnalysis(a)
	return explain.New(data.Now())
}

func TestNoReportOrChartShowsInfOrNaN(t *testing.T) {
	random, wrong := rand.New(rand.NewPCG(1, 1)),
		regexp.MustCompile(`.{0,60}(Inf\b|NaN|%!|none%|\bnone (kg|higher|lower|times)).{0,30}`)
	for range 150 {
		s := awkward(random)
		options := Options{Points: true, Robust: true, Predict: []float64{1, 1e300}}
		texts := []string{prose(t, s, options), s.VariationText()}
		decoded[any](t, s, options)
		extras := charts.Extras{Level: 0.95, Predict: []float64{300}, Diagnosis: s.Diagnose()}
		for _, kind := range charts.Kinds() {
			sheet, _ := charts.NewSheet(s, charts.Kind(kind), extras)
			texts = append(texts, sheet.Subtitle, strings.Join(sheet.Notes, " "))
			for _, c := range sheet.Charts {
				texts = append(texts, c.Title, fmt.Sprint(c.Legend))
				for _, mark := range c.Marks {
					texts = append(texts, mark.Label)
				}
			}
		}
		if found := wrong.FindString(strings.Join(texts, "\n")); found != "" {
			t.Errorf("…%s…", found)
		}
	}
}
