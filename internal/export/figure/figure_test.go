package figure

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/font"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
)

func TestFormatOf(t *testing.T) {
	for path, want := range map[string]Format{"a.svg": SVG, "b/A.PnG": PNG, "a.png.txt": "",
		"svg": "", "a.svg/b": "", "": ""} {
		if got, ok := FormatOf(path); got != want || ok != (want != "") {
			t.Errorf("FormatOf(%q) = %q, %v", path, got, ok)
		}
	}
}

func TestFailuresAreReported(t *testing.T) {
	if Write(io.Discard, sheetOf(), SVG) == nil || Write(io.Discard, sheetOf(make([]chart.Chart, 25)...), SVG) == nil {
		t.Error("a sheet of 0 or 25 charts was accepted")
	}
	if Write(io.Discard, sheetOf(square()), "gif") == nil {
		t.Error("an unknown format was accepted")
	}
	r, w := io.Pipe()
	r.Close()
	for _, f := range []Format{SVG, PNG} {
		if err := Write(w, sheetOf(square()), f); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s to a closed pipe: %v", f, err)
		}
	}
}

func TestPNGIsASlideAndLeavesTheFontCacheAlone(t *testing.T) {
	if size := picture(t, sheetOf(square())).Bounds().Size(); size != image.Pt(1920, 1080) {
		t.Errorf("size %v", size)
	}
	if font.DefaultCache.Has(font.Font{}) || font.DefaultCache.Has(font.Font{Typeface: "Liberation", Variant: "Sans"}) {
		t.Error("gonum's font cache was filled")
	}
}

// everywhere puts text in each of the nine places that a sheet has for it.
func everywhere(text string) chart.Sheet {
	c := square()
	c.X.Name, c.Y.Name, c.X.Named = text, text, []chart.Tick{{Value: 5, Label: text}}
	c.Legend, c.Marks = []chart.Key{{Role: chart.Fit, Text: text}}, []chart.Mark{{
		Role: chart.Target, XY: chart.XY{X: 5, Y: 5}, Label: text,
	}}
	c.Field = &chart.Field{Name: text, At: func(_, _ float64) float64 { return 0 }, Steps: [3]float64{1, 2, 3}}
	return chart.Sheet{Title: text, Subtitle: text, Credit: text, Charts: []chart.Chart{c}}
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		`<text a="b">`: "", `</svg>&amp;`: "", `$\frac{a$ %s`: "", `]]><!--'`: "", "売上 ŷ²·–": "",
		"a\x00\x1b\nb\xff\uffff": "a\ufffd\ufffd b\ufffd\ufffd",
	} {
		if want == "" {
			want = text
		}
		found := slices.DeleteFunc(labels(t, render(t, everywhere(text), SVG)), func(l label) bool {
			return !strings.Contains(l.text, want)
		})
		if len(found) != 9 {
			t.Errorf("%q appears in %d places of 9", text, len(found))
		}
	}
}

func TestSVGNamesAFontThatEveryoneHas(t *testing.T) {
	svg := render(t, everywhere("a"), SVG)
	if texts, fallbacks := bytes.Count(svg, []byte("<text")),
		bytes.Count(svg, []byte(",sans-serif;")); texts != fallbacks {
		t.Errorf("%d of %d texts have a fallback", fallbacks, texts)
	}
}

func TestAPNGIsRefusedOnlyForWhatTheFontLacks(t *testing.T) {
	var out bytes.Buffer
	err := Write(&out, chart.Sheet{Title: "a売", Charts: []chart.Chart{square()}}, PNG)
	if err == nil || !strings.Contains(err.Error(), "売") || !strings.Contains(err.Error(), ".svg") || out.Len() > 0 {
		t.Errorf("wrote %d bytes, with the error %v", out.Len(), err)
	}
	render(t, chart.Sheet{Title: "Größe, βάρος, вес, mg L⁻¹, ℃, CO₂, N⋅m, ㎏ and \x07", Charts: []chart.Chart{square()}}, PNG)
	p, err := newPen(PNG)
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range []lettering{p.plain(10, black), p.strong(10)} {
		if missing := lacking(l.face, "ŷ²·–−…×±≈√Σµé°€"); len(missing) > 0 {
			t.Errorf("the font lacks %s", string(missing))
		}
	}
}

func checkEveryKind(t *testing.T, name string, s *explain.Study) {
	t.Helper()
	for _, kind := range charts.Kinds() {
		extras := charts.Extras{Level: 0.95, Predict: []float64{s.Fit.X.Min, 30}, Robust: true,
			Smooth: true, Diagnosis: s.Diagnose()}
		// A kind that needs a column which the data lack has no sheet.
		if sheet, err := charts.NewSheet(s, charts.Kind(kind), extras); err == nil {
			checkLegible(t, name+" "+kind, sheet)
		}
	}
}

func TestSamplesAreLegible(t *testing.T) {
	for _, name := range []string{"florida-2000", "galton", "anscombe", "penguins", "diminishing-returns",
		"dutch-schools", "mozzarella"} {
		d, err := load.BuiltIn(name, dataset.Request{})
		if err != nil {
			t.Fatal(err)
		}
		checkEveryKind(t, name, explain.New(d.Now()))
	}
}

func TestDegenerateDataAreLegible(t *testing.T) {
	plain := []float64{1, 3, 2, 5, 4}
	scaled := func(by, plus float64) (values []float64) {
		for _, v := range plain {
			values = append(values, v*by+plus)
		}
		return values
	}
	for n := range 4 {
		checkEveryKind(t, fmt.Sprint(n, " points"), studyOf(plain[:n], scaled(2, 1)[:n]))
	}
	other := []float64{2, 3, 7, 8, 6}
	for name, values := range map[string][]float64{
		"constant": scaled(0, 8), "zero": scaled(0, 0), "1e80": scaled(1e80, 0), "1e300": scaled(-1e300, 0),
		"1e-300": scaled(1e-300, 0),
		"epoch":  scaled(1, 1.7e9), "1e15": scaled(1, 1e15), "extremes": {-math.MaxFloat64, 0, 1, 2, math.MaxFloat64},
	} {
		checkEveryKind(t, name+" x", studyOf(values, other))
		checkEveryKind(t, name+" y", studyOf(other, values))
		s := studyOf(other, values)
		sheet, err := charts.NewSheet(s, charts.KindFit,
			charts.Extras{Level: 0.95, Bands: true, Diagnosis: s.Diagnose()})
		if err != nil {
			t.Fatal(err)
		}
		picture(t, sheet)
	}
}

func TestLongNamesAreLegibleInEveryGrid(t *testing.T) {
	long := strings.Repeat("a Wide name ", 300)
	for _, n := range []int{1, 2, 5, 9, 14, 23, 24} {
		sheet := everywhere(long)
		c := sheet.Charts[0]
		c.Title, c.Field, sheet.Charts, sheet.Columns = long, nil, nil, int(math.Ceil(math.Sqrt(float64(n))))
		for i := range n {
			if n%2 == 1 {
				c.X.Range.Max, c.Y.Range.Max = float64(10+i), float64(10+i)
			}
			sheet.Charts = append(sheet.Charts, c)
		}
		checkLegible(t, fmt.Sprint(n, " charts"), sheet)
	}
}

func TestFramesAlign(t *testing.T) {
	wide := square()
	wide.Y.Range.Max = 9999
	for _, stacked := range []bool{true, false} {
		p, err := newPen(SVG)
		if err != nil {
			t.Fatal(err)
		}
		g := newPage(p, chart.Sheet{Charts: []chart.Chart{square(), wide}, Columns: 1, Stacked: stacked})
		g.draw()
		upper, lower := g.panels[0], g.panels[1]
		share := lower.y.page.Length() / (lower.y.page.Length() + upper.y.page.Length())
		if upper.x != lower.x || math.Abs(share-map[bool]float64{true: 1.0 / 3, false: 0.5}[stacked]) > 0.05 {
			t.Errorf("stacked %v: x is %v and %v, and the lower has %.2f of the height", stacked,
				upper.x, lower.x, share)
		}
	}
}
