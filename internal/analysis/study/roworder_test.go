package study

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

func TestASeriesIsSuggestedOnlyWhereRowsCouldBeInOrderOfTime(t *testing.T) {
	const n = 120
	random := rand.New(rand.NewPCG(4, 4))
	numbers := func(name string, of func(i float64) float64) *table.Column {
		values := make([]float64, n)
		for i := range values {
			values[i] = of(float64(i))
		}
		return table.Numbers(name, values)
	}
	texts := func(name string, of func(i int) string) *table.Column {
		cells := make([]string, n)
		for i := range cells {
			cells[i] = of(i)
		}
		return table.Texts(name, cells)
	}
	letter := func(i int) string { return string(rune('a' + i)) }
	price := numbers("price", func(i float64) float64 { return math.Sin(i / 7) })
	y := numbers("sales", func(i float64) float64 { return math.Sin(i/3) + 0.2*random.NormFloat64() })
	region := texts("region", func(i int) string { return letter(i / 30) })
	for name, c := range map[string]struct {
		x      *table.Column
		others []*table.Column
		want   bool
	}{
		"nothing else": {price, nil, true},
		"a mixed category": {price, []*table.Column{texts("weather",
			func(int) string { return letter(random.IntN(3)) })}, true},
		"an event": {price, []*table.Column{numbers("law",
			func(i float64) float64 { return math.Floor(i / 80) })}, true},
		"dates as names": {price, []*table.Column{texts("when",
			func(i int) string { return "wk " + strconv.Itoa(i) })}, true},
		"months of years": {price, []*table.Column{numbers("year",
			func(i float64) float64 { return math.Floor(i / 12) })}, true},
		"eras and a time": {price, []*table.Column{region, numbers("day", func(i float64) float64 { return i })},
			true},
		"sorted by category": {price, []*table.Column{region}, false},
		"numbered subjects": {price, []*table.Column{numbers("id",
			func(i float64) float64 { return math.Floor(i / 6) })}, false},
		"subjects in turn": {price, []*table.Column{texts("who", func(i int) string { return letter(i % 10) })},
			false},
		"repeated doses": {numbers("dose", func(i float64) float64 { return math.Mod(i, 12) }), nil, false},
		"sorted by a measure": {price, []*table.Column{numbers("girth",
			func(i float64) float64 { return math.Floor(0.8*i) / 10 })}, false},
		"named places": {price, []*table.Column{texts("county",
			func(i int) string { return letter(i%11) + letter(i/11) })}, false},
		"coordinates": {price, []*table.Column{numbers("Lat",
			func(float64) float64 { return random.Float64() })}, false},
	} {
		d := New(dataset.FromColumns("test", append([]*table.Column{c.x, y}, c.others...)...).Now()).Diagnose()
		if !d.Has(Runs) && !d.Has(Clustered) || d.MayBeSeries != c.want {
			t.Errorf("%s: runs %v, may be a series %v", name, d.Has(Runs), d.MayBeSeries)
		}
	}
}
