package model

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/job"
	"fulcrum/stats"
	"fulcrum/views"
)

// cloud is a noisy line whose middle row is a lone outlier, with columns to group by and hold fixed.
func cloud(n int) *dataset.Dataset {
	random := rand.New(rand.NewPCG(1, 1))
	x, y, group := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range x {
		x[i], group[i] = random.NormFloat64(), float64(i%4)
		y[i] = 2*x[i] + random.NormFloat64()
	}
	x[n/2], y[n/2] = 4, -14
	data := dataset.FromColumns("cloud", table.Numbers("x", x), table.Numbers("y", y), table.Numbers("group", group))
	axes := data.Analysis()
	axes.Group, axes.Control = 2, 2
	data.SetAnalysis(axes)
	return data
}

func TestALoneOutlierAmongMillionsIsSeenPickedAndDropped(t *testing.T) {
	const n = 1_200_002
	u := startWith(t, Config{Data: cloud(n)})
	x, y := u.cellOfRow(n/2 + 1)
	if drawn := []rune(strings.Split(u.View(), "\n")[y])[x]; !strings.ContainsRune("▖▘b", drawn) {
		t.Fatalf("the outlier is drawn as %q:\n%s", drawn, u.View())
	}
	u.click(x, y)
	u.sees("Row 600002").keys("esc i").sees("Row 600002")

	// The numbers are exact at once, and the charts say that they are behind.
	u.slow = true
	u.keys("d")
	refit := stats.FitPoints(u.bench().Study.Set.Columns())
	u.sees("intercept "+format.Fixed(refit.Intercept.V), "updating…").idle()
	u.doesNotSee("updating")
}

func TestAResultForOlderDataIsNeverShownAsCurrent(t *testing.T) {
	u := startWith(t, Config{Data: cloud(6000)}).keys("T").sees("Theil–Sen ≈").keys("3").sees("Outliers warning").keys("1 i")
	u.slow = true
	u.keys("d").sees("Spearman …").keys("3").doesNotSee("Outliers").sees("Working")
	u.keys("u ctrl+r").idle() // the job in flight is now for older data
	u.sees("Outliers no warning")
}

func TestScreensShowAMarkedSampleUntilAllTheRowsAreDone(t *testing.T) {
	data := cloud(210_000)
	for keys, want := range map[string]string{
		"2 D": "Step 1 of 5", "3": "Q-Q", "4": "side by side", "i d esc 4 left left": "held fixed",
		"8": "All pairs",
	} {
		u := startWith(t, Config{Data: data.Clone()})
		u.slow = true
		u.keys(keys).sees("≈ Estimated from", want).idle()
		u.doesNotSee("≈ Estimated").doesNotSee("a sample of").sees(want)
	}
	u := startWith(t, Config{Data: data})
	u.slow = true
	u.keys("5 S").sees("sorting…", "↑row").idle()
	u.doesNotSee("sorting").sees("↑x")
}

func benchmarkUser(b *testing.B, n int) *user {
	u := startWith(b, Config{Data: cloud(n), Theme: views.NewTheme(display.Look{})})
	u.resize(200, 60)
	return u
}

// BenchmarkDragStep is one mouse motion to a frame at 200×60. With "numbers",
// the charts may still be on their way; with "charts" they have arrived too.
func BenchmarkDragStep(b *testing.B) {
	for _, n := range []int{100, 10_000, 1_000_000, 10_000_000} {
		for _, until := range []string{"numbers", "charts"} {
			if until == "numbers" && !job.IsLarge(n) {
				continue
			}
			b.Run(fmt.Sprintf("rows=%d/%s", n, until), func(b *testing.B) {
				u := benchmarkUser(b, n)
				x, y := u.cellOfRow(n/2 + 1)
				u.mouseAt(tea.MouseActionPress, tea.MouseButtonLeft, x, y)
				u.slow = until == "numbers"
				for i := 0; b.Loop(); i++ {
					u.mouseAt(tea.MouseActionMotion, tea.MouseButtonLeft, x-1-i%20, y-i%7)
					_ = u.Frame()
				}
			})
		}
	}
}

// BenchmarkDragWithClusters is BenchmarkDragStep with bands, for rows in clusters of 20, to the frame that has the
// numbers. The intervals follow as the job size policy says.
func BenchmarkDragWithClusters(b *testing.B) {
	for _, n := range []int{200, 10_000, 100_000} {
		b.Run(fmt.Sprintf("rows=%d", n), func(b *testing.B) {
			x, y := cloud(n).Now().Set.Columns()
			school := make([]float64, n)
			for i := range school {
				school[i] = float64(i / 20)
				x[i], y[i] = x[i]+float64(i/20%3), y[i]+float64(i/20%7)
			}
			x[n/2], y[n/2] = 8, -14
			data := dataset.FromColumns("schools", table.Numbers("x", x), table.Numbers("y", y),
				table.Numbers("school", school))
			u := startWith(b, Config{Data: data, Theme: views.NewTheme(display.Look{})}).keys("b")
			u.resize(200, 60)
			u.sees("Allowing for clusters")
			col, row := u.cellOfRow(n/2 + 1)
			u.mouseAt(tea.MouseActionPress, tea.MouseButtonLeft, col, row)
			u.slow = true
			for i := 0; b.Loop(); i++ {
				u.mouseAt(tea.MouseActionMotion, tea.MouseButtonLeft, col-1-i%20, row-i%7)
				_ = u.Frame()
			}
			u.sees("Moving row")
		})
	}
}

// BenchmarkKey is how long a key holds the event loop, to the frame, with slow work left to the background.
func BenchmarkKey(b *testing.B) {
	for _, c := range []struct {
		name, setup, keys string
		rows              int
	}{
		{"explore", "T O b i", "d", 1e6}, {"mean", "2 D enter enter", "right left", 1e6}, {"diagnose", "3 i", "d", 1e6},
		{"compare", "4 i", "d", 1e6}, {"work", "5 S i", "d", 1e6}, {"scroll", "5 S", "down", 1e6},
		{"line-up", "6 shift+tab shift+tab", "enter", 1e6},
		{"box", "v L L K K", "left right", 1e6},
		{"tab", "", "tab", 1e7}, {"drop", "i", "d", 1e7}, {"influential", "", "i d", 1e7}, {"fit-axes", "", "f", 1e7}, {
			"cursor", "", "left right", 1e7,
		},
	} {
		b.Run(fmt.Sprintf("%s/rows=%d", c.name, c.rows), func(b *testing.B) {
			u, keys := benchmarkUser(b, c.rows).keys(c.setup), strings.Fields(c.keys)
			u.slow = true
			for i := 0; b.Loop(); i++ {
				_ = u.keys(keys[i%len(keys)]).Frame()
			}
		})
	}
}

// BenchmarkScreen is the time from a key to its exact screen at ten million rows, with that to the first frame.
func BenchmarkScreen(b *testing.B) {
	grouped := cloud(1e7)
	plain := grouped.Clone()
	plain.SetAnalysis(dataset.Plotting(0, 1))
	for _, c := range []struct{ name, setup, key string }{
		{"resistant", "", "T"}, {"lowess", "", "O"}, {"bands", "", "b"}, {"box", "v L L K", "K"},
		{"mean", "2", "D"}, {"diagnose", "", "3"},
		{"work", "", "5"}, {"work-sorted", "5", "S"}, {"line-up", "6 shift+tab", "shift+tab"}, {"pairs", "", "8"},
		{"groups", "", "4"},
	} {
		b.Run(c.name, func(b *testing.B) {
			data := plain
			if strings.Contains(c.setup+c.key, "4") {
				data = grouped
			}
			var first time.Duration
			for b.Loop() {
				b.StopTimer()
				u := startWith(b, Config{Data: data.Clone(), Theme: views.NewTheme(display.Look{})}).keys(c.setup)
				u.slow = true
				runtime.GC()
				b.StartTimer()
				began := time.Now()
				_ = u.keys(c.key).Frame()
				first += time.Since(began)
				u.idle()
				_ = u.Frame()
			}
			b.ReportMetric(first.Seconds()*1000/float64(b.N), "ms-to-first-frame")
		})
	}
}

// Explore fits the controls on opening, since its findings are of the adjusted slope.
func BenchmarkOpeningWithAControl(b *testing.B) {
	data := cloud(1e7)
	for b.Loop() {
		startWith(b, Config{Data: data.Clone(), Theme: views.NewTheme(display.Look{})}).idle()
	}
}
