package explain

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

func says(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in: %s", phrase, text)
		}
	}
}

func dates(name string, days []float64) *table.Column {
	c := table.Numbers(name, days)
	c.Kind = table.Date
	return c
}

// analysed is a study of the first two columns, after a change to the analysis.
func analysed(change func(*dataset.Analysis), columns ...*table.Column) *Study {
	data := dataset.FromColumns("test", columns...)
	a := data.Analysis()
	if change != nil {
		change(&a)
	}
	data.SetAnalysis(a)
	return New(data.Now())
}

var printedEquation = regexp.MustCompile(`^ŷ = (\S+) ([+-]) (\S+)·(?:x|\(x ([+-]) (\S+)\)|` +
	`\((\w+) since ([^)]+)\))(?:, in (\w+) since (.+))?$`)

// evaluate works a printed equation as a reader would.
func evaluate(t *testing.T, equation string, x float64) float64 {
	t.Helper()
	part := printedEquation.FindStringSubmatch(equation)
	if part == nil {
		t.Fatalf("cannot read %s", equation)
	}
	number := func(text string) float64 {
		v, _ := strconv.ParseFloat(text, 64) // 0 for a part that is absent
		return v
	}
	moment := func(text string) float64 {
		at, err := time.Parse(time.DateTime[:len(text)], text)
		if err != nil {
			t.Fatal(err)
		}
		return float64(at.Unix()) / 86400
	}
	days := map[string]float64{"years": 365.25, "days": 1, "hours": 1.0 / 24, "minutes": 1.0 / 1440,
		"seconds": 1.0 / 86400}
	x += number(part[4] + part[5])
	if part[6] != "" {
		x = (x - moment(part[7])) / days[part[6]]
	}
	y := number(part[1]) + number(part[2]+part[3])*x
	if part[8] != "" {
		return moment(part[9]) + y*days[part[8]]
	}
	return y
}

func TestAPrintedEquationGivesTheFittedValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 13))
	size := func(low, high float64) float64 { return math.Pow(10, low+(high-low)*random.Float64()) }
	column := func(name string, value func(i int) float64) *table.Column {
		isDate, span, values := random.IntN(3) == 0, size(-3, 6), make([]float64, 12)
		offset := math.Copysign(span*size(-2, 7), random.NormFloat64())
		if isDate {
			offset, span = 19000+1000*random.Float64(), size(-3, 4)
		}
		for i := range values {
			values[i] = offset + span*value(i)
		}
		if isDate {
			return dates(name, values)
		}
		return table.Numbers(name, values)
	}
	for range 3000 {
		tilt, noise := random.NormFloat64(), size(-4, 0)
		s := analysed(nil, column("x", func(i int) float64 { return float64(i) / 11 }),
			column("y", func(i int) float64 { return tilt*float64(i)/11 + noise*random.NormFloat64() }))
		f := &s.Fit
		for _, x := range []float64{f.X.Min, f.X.Max} {
			miss := math.Abs(evaluate(t, s.Equation(f), x) - f.Fitted(x).V)
			if miss > min(f.ResidualSE.V/10, (f.Y.Max-f.Y.Min)/400) {
				t.Fatalf("%s misses by %g at %v, where a typical residual is %g", s.Equation(f),
					miss, x, f.ResidualSE.V)
			}
		}
	}
}

func TestTheSlopeIsReadAsATeacherWould(t *testing.T) {
	numbers, four := table.Numbers, []float64{1, 2, 3, 4}
	priced := numbers("cost", []float64{5, 10, 15, 20})
	priced.Unit = "$"
	logX, logY := func(a *dataset.Analysis) { a.LogX = true }, func(a *dataset.Analysis) { a.LogY = true }
	for want, s := range map[string]*Study{
		"each additional 1,000 votes for Bush, the line predicts 4.917 more votes for Buchanan": ofSample(t,
			"florida-2000"),
		"each additional 1 s of Time, the predicted Height is 1 cm higher": named("Time (s)", four,
			"Height [cm]", four),
		"each additional unit of Height (father), the predicted value of sales is 1 higher": named(
			"Height (father)", four, "sales", four),
		"each additional percentage point of Rate, the predicted cost is $5 higher": analysed(nil,
			numbers("Rate (%)", four), priced),
		"each additional hour of a, the predicted b is 1 lb higher": analysed(func(a *dataset.Analysis) {
			a.XUnit, a.YUnit = "hours", "lb"
		},
			numbers("a (s)", four), numbers("b", four)),
		"each doubling of a, the predicted b is 1 higher": analysed(logX, numbers("a", []float64{1, 2, 4, 8}),
			numbers("b", four)),
		"each additional year, the predicted b is 10% lower": analysed(logY,
			numbers("year", four), numbers("b", []float64{1000, 900, 810, 729})),
		"is 4 times as high, as a geometric mean. That is a doubling every 0.5 days.": analysed(logY,
			numbers("day", four), numbers("b", []float64{1, 4, 16, 64})),
		"each additional 1 °C of Heat, the predicted bloom is 5 days earlier": analysed(nil,
			numbers("Heat (°C)", four), dates("bloom", []float64{19015, 19010, 19005, 19000})),
		"difference of means: the mean y is 5.44 where x is 0 (2 rows) and 5.663 where x is 1 (3 rows), " +
			"which is 0.223 higher": OfPoints(
			[]float64{0, 0, 1, 1, 1}, []float64{5.4, 5.48, 5.6, 5.69, 5.7}),
		"estimates the share of rows where y is 2. " +
			"For each additional unit of x, that share is predicted to be 30 percentage points higher": OfPoints(
			[]float64{1, 2, 3, 4, 5}, []float64{1, 1, 1, 2, 2}),
	} {
		says(t, s.SlopeText(), want)
	}
}

func TestATrendIsPerYearEverywhere(t *testing.T) {
	// The first of January in 2016, 2020, 2024 and 2028: 1,461 days apart. The slope is 14/80 a year.
	s := analysed(nil, dates("date", []float64{16801, 18262, 19723, 21184}), table.Numbers("y", []float64{2, 2, 3, 4}))
	in := s.Infer(s.Diagnose(), 0.95)
	says(t, s.SlopeText(), "each additional year", "0.175 higher")
	says(t, s.Equation(&s.Fit), "ŷ = 1.7 + 0.175·(years since 2016-01-01)")
	says(t, in.IntervalText(), "0.175 per year")
	says(t, strings.Join(in.CoefficientTable().Rows[1], " "), "slope per year 0.1750")
	says(t, named("year", []float64{2015, 2018, 2024}, "y", []float64{1, 4, 10}).EquationText(),
		"ŷ = 6 + 1·(year - 2020)")
}

func TestADurationIsNeverShownAsADate(t *testing.T) {
	s := analysed(nil, table.Numbers("km", []float64{50, 100, 150}), dates("finish", []float64{0.25, 0.75, 1.25}))
	says(t, s.Equation(&s.Fit), "ŷ = -6 + 0.24·x, in hours")
	says(t, s.InterceptText(), "the predicted finish is -06:00")
	says(t, s.predictionText(s.Infer(s.Diagnose(), 0.95).Predict(150)), "30:00")
}

func TestAComparisonSaysWhichRowsItUses(t *testing.T) {
	x, y := table.Numbers("x", []float64{1, 2, 3, 4, 5, 6, 7}), table.Numbers("y", []float64{1, 3, 2, 4, 6, 5, -30})
	z, g := table.Numbers("z", []float64{2, 1, 4, 3, 1, 2, math.NaN()}),
		table.Texts("g", []string{"a", "a", "a", "b", "b", "b", ""})
	s := analysed(func(a *dataset.Analysis) { a.Control, a.Group = 2, 3 }, x, y, z, g)
	groups, _ := s.Groups()
	// In the first six rows Sxy is 15.5, and Sxx and Syy are 17.5.
	says(t, s.Partial().Text(), "from 0.886 to", "the same 6 rows, leaving out 1 with no number for z")
	says(t, s.CommonSlopeText(groups, 0.95), "common slope is 0.5 ",
		"pooled slope is 0.8857 (in the 6 rows with a group)")
}

func TestARowWithALargeDThatBarelyMovesTheFiguresIsNotSaidToChangeThem(t *testing.T) {
	x, y := simulated(rand.New(rand.NewPCG(4, 4)), 20, func(x, e float64) float64 { return x + 0.02*e }).Set.Columns()
	x[0], y[0] = 14, 14.5
	s := OfPoints(x, y)
	if in := s.Influence(0); in.CooksD.V < 1 || math.Abs(in.SlopeWithout.V/s.Fit.Slope.V-1) > 0.05 {
		t.Fatalf("the row is not as intended: %+v", in)
	}
	says(t, s.Diagnose().Reliance.Warning.Long, "One row pulls hard on the line. Without row 1")
	students := ofSample(t, "five-students") // R gives row 3 a Cook's D of 1.895
	says(t, students.DescribeAs(students.Contrast([]int{2}), students.Name(2)).Long, "strong pull")
}

func TestRWeakensOrStrengthens(t *testing.T) {
	says(t, plainR.shift(stats.Defined(-0.87), stats.Defined(-0.84)).Long, "r weakens from -0.870 to -0.840")
	says(t, plainR.shift(stats.Defined(-0.2), stats.Defined(-0.5)).Short, "r strengthens -0.200 → -0.500")
}

func TestSumsOfSquaresAddUpAsPrinted(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 500 {
		scale := math.Pow(10, 6*random.Float64()-3)
		text := simulated(random, 6, func(x, e float64) float64 { return scale * (x + e) }).VariationText()
		var figures []float64
		for word := range strings.FieldsSeq(text) {
			if v, err := strconv.ParseFloat(word, 64); err == nil {
				figures = append(figures, v)
			}
		}
		if format.Datum(figures[1]+figures[2]) != format.Datum(figures[0]) {
			t.Fatal(text)
		}
	}
}

func ofSample(t *testing.T, name string) *Study {
	t.Helper()
	data, err := load.BuiltIn(name, dataset.Request{})
	if err != nil {
		t.Fatal(err)
	}
	return New(data.Now())
}

// simulated has x even on 1 to 10, and y made from x and a standard normal error.
func simulated(random *rand.Rand, n int, y func(x, e float64) float64) *Study {
	xs, ys := make([]float64, n), make([]float64, n)
	for i := range xs {
		xs[i] = 1 + 9*random.Float64()
		ys[i] = y(xs[i], random.NormFloat64())
	}
	return OfPoints(xs, ys)
}

func named(xName string, x []float64, yName string, y []float64) *Study {
	return analysed(nil, table.Numbers(xName, x), table.Numbers(yName, y))
}
func TestABendIsNamedForWhatItDoesAtTheEnds(t *testing.T) {
	for name, c := range map[string]struct {
		y    func(x float64) float64
		want string
	}{
		"logistic":            {func(x float64) float64 { return 1 / (1 + math.Exp(10-2*x)) }, "an S"},
		"logistic off centre": {func(x float64) float64 { return 1 / (1 + math.Exp(8.6-2*x)) }, "an S"},
		"falling cubic":       {func(x float64) float64 { return (5 - x) * (5 - x) * (5 - x) }, "an S"},
		"root":                {math.Sqrt, "an arch"},
		"growth":              {func(x float64) float64 { return math.Exp(x / 3) }, "a valley"},
	} {
		var x, y []float64
		for i := 1.0; i <= 40; i++ {
			x, y = append(x, i/4), append(y, c.y(i/4))
		}
		if check := OfPoints(x, y).Diagnose().Checks[0]; check.Verdict != study.Seen ||
			!strings.Contains(check.Text.Long, c.want) {
			t.Errorf("%s: got %+v, want %q", name, check, c.want)
		}
	}
}

func TestTheFourGiantsHideOneAnother(t *testing.T) {
	s := ofSample(t, "stars")
	group := s.Diagnose().Hidden
	if group == nil || !slices.Equal(group.Rows, points.Rows{10, 19, 29, 33}) {
		t.Fatalf("found %+v, want rows 11, 20, 30 and 34", group)
	}
	want := "4 rows change this result together, and hide one another. In all 4, type is giant. " +
		"Without them the slope turns from -0.4133 to +2.047 and r turns from -0.210 to +0.605."
	if got := s.HiddenText(group).Long; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
