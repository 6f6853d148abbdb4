package model

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/terminal/display"
	"fulcrum/views"
)

// R: lm(visit_minutes ~ poly(diversity_score, 2)) has R² 0.951 and p = 6.539e-5 against the line; row 20's
// hat value is 0.246 under it, and 0.118 under the line.
func TestACurveIsOfferedTestedAndFollowsADrag(t *testing.T) {
	u := start(t, "content-diversity").keys("3").sees("Press ^ to try a parabola").keys("^ 1").sees("0.951",
		"6.539e-5", "x²")
	u.keys("i enter K").sees("The curve follows 24.6% of a move in row 20, a line 11.8%", "Beyond the data, at 115")
	u.keys("esc m").sees("a curve has no one slope").keys("y").sees("only for the plain line")
	u.follower().sees("Fit: parabola")
	u.keys("^").sees("x³").keys("^").sees("slope").doesNotSee("x²")
}

// R: with weights = people the slope is 6.807 (6.17 to 7.44); with the rows repeated, 6.78 to 6.84.
func TestWeightsAndCountsAreExplainedAndReplaceEachOther(t *testing.T) {
	u := start(t, "risk-score").keys("c f w").sees("Use them when y is an average").enters("people")
	u.sees("weighted by people", "6.807", "6.17 to 7.44")
	u.keys("c f c").sees("would overstate the certainty").enters("people").sees("2450",
		"6.78 to 6.84").doesNotSee("weighted by")
	u.keys("a").sees("2451")
}

func TestANewPointHasTheMeanWeightAsItsPreviewSaid(t *testing.T) {
	u := start(t, "risk-score").keys("c f w").enters("people").keys("K K L")
	preview := u.bench().Study.FitWith(6, 60)
	u.bench().AddPoint(6, 60)
	if s := u.bench().Study; s.Set.Weight(10) != 245 || s.Fit.Slope.V-preview.Slope.V > 1e-12 ||
		preview.Slope.V-s.Fit.Slope.V > 1e-12 {
		t.Errorf("weight %v, slope %v, preview %v", s.Set.Weight(10), s.Fit.Slope, preview.Slope)
	}
}

// R: the line reaches 60 ft at 19.73 mph, and the prediction band does at 11.75 and 28.12.
func TestSolvingIsDrawnAndEndsWithItsColumn(t *testing.T) {
	u := start(t, "cars").keys("? calibration enter").enters("60").sees("19.73 mph", "11.75 to 28.12", "interval for x")
	u.follower().sees("11.75 to 28.12")
	u.keys("#").doesNotSee("19.73").keys("# x").doesNotSee("Solved")
}

// R: lm(bill_depth_mm ~ bill_length_mm + body_mass_g + species) has the slope 0.09427, and 0.1028 without row 15,
// its largest dfbeta.
func TestRowsAreDroppedOnTheAddedVariablePlot(t *testing.T) {
	u := start(t, "penguins").keys("4 left left enter").enters("body_mass").keys("a").enters("species").sees("0.09427",
		"0.05641 to 0.1321")
	u.keys("i").sees("Row 15 (Adelie)", "Without it the adjusted slope rises 0.09427 → 0.1028")
	u.keys("d").sees("the adjusted slope rises from 0.09427 to 0.1028").keys("u t").sees("species: Gentoo -5.774")
	u.follower().sees("species: Gentoo -5.774")
}

var otherFits = map[string]func(*dataset.Analysis){
	"weights":               func(a *dataset.Analysis) { a.Weight = 2 },
	"counts":                func(a *dataset.Analysis) { a.Count = 2 },
	"origin":                func(a *dataset.Analysis) { a.Origin = true },
	"degree2":               func(a *dataset.Analysis) { a.Degree = 2 },
	"degree3+weights+solve": func(a *dataset.Analysis) { a.Degree, a.Weight, a.Solve = 3, 2, "30" },
}

func TestNoScreenShowsThePlainLineUnderAnotherFit(t *testing.T) {
	plain := start(t, "risk-score").bench().Study.Fit
	telltale := regexp.MustCompile(regexp.QuoteMeta(fmt.Sprintf("%.4g", plain.Slope.V)) + "|NaN|Inf\\b")
	tour := strings.Split("1,b,t,m,m,m,O,T,T,S,z,y,i,d,u,g,esc,F,F,esc,? tipping enter,esc,"+
		"2,D,3,left,enter,enter,4,right,right,right,t,right,"+
		"5,right,right,right,right,6,tab,tab,tab,tab,tab,tab,P,1,3,4,5,left,left", ",")
	for name, choose := range otherFits {
		data := builtIn(t, "risk-score")
		a := data.Analysis()
		a.Define(dataset.ParseDefinition("odd = risk_score % 2"))
		a.Group, a.Control = 3, 3
		choose(&a)
		data.SetAnalysis(a)
		u := startWith(t, Config{Data: data})
		u.resize(140, 44)
		for i, keys := range tour {
			u.keys(keys).checkFrame(140, 44)
			if found := telltale.FindString(u.words()); found != "" {
				t.Errorf("%s shows %s after %v", name, found, tour[:i+1])
			}
		}
	}
}

// BenchmarkDragOnAFit is BenchmarkDragStep at 100,000 rows for each fit.
func BenchmarkDragOnAFit(b *testing.B) {
	const n = 100_000
	random := rand.New(rand.NewPCG(1, 1))
	x, y, w := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range x {
		x[i], w[i] = random.NormFloat64(), float64(1+i%4)
		y[i] = 2*x[i] + random.NormFloat64()
	}
	x[n/2], y[n/2] = 4, -14
	for name, choose := range otherFits {
		b.Run(name, func(b *testing.B) {
			data := dataset.FromColumns("cloud", table.Numbers("x", x), table.Numbers("y", y), table.Numbers("w", w))
			a := data.Analysis()
			choose(&a)
			data.SetAnalysis(a)
			u := startWith(b, Config{Data: data, Theme: views.NewTheme(display.Look{})})
			u.resize(200, 60)
			col, row := u.cellOfRow(n/2 + 1)
			u.mouseAt(tea.MouseActionPress, tea.MouseButtonLeft, col, row)
			u.slow = true // as in use, the checks that a solution's interval waits for run in the background
			for i := 0; b.Loop(); i++ {
				u.mouseAt(tea.MouseActionMotion, tea.MouseButtonLeft, col-1-i%20, row-i%7)
				_ = u.Frame()
			}
		})
	}
}

func TestAFitIsKeptWithItsEdits(t *testing.T) {
	u := start(t, "risk-score").keys("c f w").enters("people").keys("^ c f s").enters("30; 50").keys("a")
	want := u.bench().Study
	got := u.comeBack().bench().Study
	if got.Analysis != want.Analysis || got.Fit.N != 11 || got.Fit.Moments != want.Fit.Moments {
		t.Errorf("got %+v, want %+v", got.Analysis, want.Analysis)
	}
}
