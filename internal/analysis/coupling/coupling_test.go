package coupling

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// studyOf has columns x, y and any others, made from two readings of a true value and from an unrelated number.
func studyOf(names string, rows int, row func(a, b, other float64) []float64) *study.Study {
	random, values := rand.New(rand.NewPCG(26, 3)), make([][]float64, len(strings.Fields(names)))
	for range rows {
		truth := 100 + 12*random.NormFloat64()
		for j, v := range row(truth+9*random.NormFloat64(), truth+9*random.NormFloat64(), random.Float64()) {
			values[j] = append(values[j], v)
		}
	}
	var columns []*table.Column
	for j, name := range strings.Fields(names) {
		columns = append(columns, table.Numbers(name, values[j]))
	}
	return study.New(dataset.FromColumns("", columns...).Now())
}

// The readings correlate 144/225, so chance gives an r of ∓√0.18.
func TestAChangeIsFoundInEachForm(t *testing.T) {
	for name, c := range map[string]struct {
		names string
		sign  float64
		row   func(a, b, other float64) []float64
	}{
		"a difference": {"p q r", -1, func(a, b, _ float64) []float64 { return []float64{a, b - a, b} }},
		"a loss":       {"p q r", 1, func(a, b, _ float64) []float64 { return []float64{a, a - b, b} }},
		"a ratio":      {"p q r", -1, func(a, b, _ float64) []float64 { return []float64{a, b / a, b} }},
		"its inverse":  {"p q r", 1, func(a, b, _ float64) []float64 { return []float64{a, a / b, b} }},
		"a rounded percentage": {"p q r", -1,
			func(a, b, _ float64) []float64 { return []float64{a, math.Round(100 * (b - a) / a), b} }},
		"a gain by everyone": {"t1 d t2", -1, func(a, b, _ float64) []float64 { return []float64{a, b + 55 - a, b + 55} }},
		"no second column":   {"baseline change", -1, func(a, b, _ float64) []float64 { return []float64{a, b - a} }},
	} {
		found := Find(studyOf(c.names, 3000, c.row))
		if found == nil || math.Abs(found.RByChance-c.sign*math.Sqrt(0.18)) > 0.03 || math.Abs(found.Fair.R.V) > 0.06 {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

func TestTotalsAndRatesAreNotChanges(t *testing.T) {
	for names, row := range map[string]func(a, b, other float64) []float64{
		"maths art total":      func(a, b, _ float64) []float64 { return []float64{a, b, a + b} },
		"total art maths":      func(a, b, _ float64) []float64 { return []float64{a + b, b, a} },
		"pay bonus gross":      func(a, _, u float64) []float64 { return []float64{a, 20 * u, a + 20*u} },
		"gross bonus pay":      func(a, _, u float64) []float64 { return []float64{a + 20*u, 20 * u, a} },
		"pay correction total": func(a, _, u float64) []float64 { return []float64{a, 20*u - 5, a + 20*u - 5} },
		"school own score":     func(a, _, u float64) []float64 { return []float64{a, 50*u - 25, a + 50*u - 25} },
		"enrolled rate passed": func(a, _, u float64) []float64 { return []float64{a, 1 - u/5, a * (1 - u/5)} },
		"calories weight_gain": func(a, _, u float64) []float64 { return []float64{a, 10 * u} },
		"trips quality cost": func(a, b, u float64) []float64 {
			return []float64{math.Floor(u*1.06) * a, math.Floor(u*1.06) * b, b / 50}
		},
		"before after":          func(a, b, _ float64) []float64 { return []float64{a, b} },
		"mean change before":    func(a, b, _ float64) []float64 { return []float64{(a + b) / 2, b - a, a} },
		"scored margin allowed": func(a, b, _ float64) []float64 { return []float64{a, a + b - 200, 200 - b} },
	} {
		if found := Find(studyOf(names, 200, row)); found != nil {
			t.Errorf("%s: %+v", names, found.Form)
		}
	}
}

// The counts are made up, and three of the later ones are 0. R: with a = log(base + 1) and b = log(later + 1),
// -sqrt((1 - cor(a, b))/2) is -0.2452439281 and cor(a + b, b - a) is 0.7247970492.
func TestARatioOfCountsWithZerosIsAChange(t *testing.T) {
	base := []float64{3, 12, 5, 20, 2, 8, 31, 4, 15, 6, 9, 25}
	later := []float64{0, 9, 7, 11, 0, 10, 22, 0, 6, 2, 12, 30}
	ratio := floats.DivTo(make([]float64, len(base)), later, base)
	found := Find(study.New(dataset.FromColumns("", table.Numbers("base", base), table.Numbers("ratio", ratio),
		table.Numbers("later", later)).Now()))
	if found == nil || math.Abs(found.RByChance+0.2452439281) > 1e-9 || math.Abs(found.Fair.R.V-0.7247970492) > 1e-9 {
		t.Errorf("%+v", found)
	}
}

// The counts are made up, and unrelated. Each is 0 in all but 4 rows of 100.
func TestTwoRareCountsAreNotARatio(t *testing.T) {
	x, y, other := make([]float64, 100), make([]float64, 100), make([]float64, 100)
	for i := range x {
		x[i] = float64(1 + i%3)
	}
	for i := range 4 {
		y[7*i], other[50+7*i] = float64(1+i%2), 1
	}
	s := study.New(dataset.FromColumns("", table.Numbers("kind", x), table.Numbers("events", y),
		table.Numbers("other", other)).Now())
	if c, _ := match(s); c != nil {
		t.Errorf("%+v", c)
	}
}
