package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
)

func render(t testing.TB, sheet chart.Sheet, f Format) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, sheet, f); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func picture(t *testing.T, sheet chart.Sheet) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(render(t, sheet, PNG)))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// square is a chart that shows 0 to 10 on both axes.
func square() chart.Chart {
	return chart.Chart{X: chart.Axis{Name: "x", Range: span(0, 10)}, Y: chart.Axis{Name: "y", Range: span(0, 10)}}
}

func sheetOf(charts ...chart.Chart) chart.Sheet {
	return chart.Sheet{Title: "Constructed", Charts: charts}
}

func studyOf(x, y []float64) *explain.Study {
	return explain.New(dataset.FromColumns("constructed", table.Numbers("x", x), table.Numbers("y", y)).Now())
}

// label is a line of text in an SVG, and the part of the page that it covers.
type label struct {
	text string
	box
}

// labels reads an SVG's text. It fails unless the SVG is well formed, of plain elements, with finite numbers.
func labels(t *testing.T, svg []byte) (found []label) {
	t.Helper()
	p, err := newPen(SVG)
	if err != nil {
		t.Fatal(err)
	}
	number := func(s string) float64 { v, _ := strconv.ParseFloat(s, 64); return v }
	size, shift := regexp.MustCompile(`font-size:([\d.]+)px`), regexp.MustCompile(`^translate\((.*), (.*)\)$`)
	var turnedAt *spot
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		} else if err != nil {
			t.Fatal(err)
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		attr := map[string]string{}
		for _, a := range element.Attr {
			if attr[a.Name.Local] = a.Value; strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf") {
				t.Fatalf("%s is not finite: %s", a.Name.Local, a.Value)
			}
		}
		switch element.Name.Local {
		case "svg", "path":
		case "g":
			if m := shift.FindStringSubmatch(attr["transform"]); m != nil {
				turnedAt = &spot{X: number(m[1]), Y: number(m[2])}
			}
		case "text":
			var content struct {
				Text string `xml:",chardata"`
			}
			if err := decoder.DecodeElement(&content, &element); err != nil {
				t.Fatal(err)
			}
			l := p.plain(number(size.FindStringSubmatch(attr["style"])[1]), black)
			if strings.Contains(attr["style"], "bold") {
				l = p.strong(l.size)
			}
			width, y := l.width(content.Text), -number(attr["y"])
			x := number(attr["x"]) - width*map[string]float64{"middle": 0.5, "end": 1}[attr["text-anchor"]]
			b := box{X: span(x, x+width), Y: span(y-0.2*l.size, y+0.75*l.size)}
			if at := turnedAt; at != nil {
				b, turnedAt = box{X: span(at.X-b.Y.Max, at.X-b.Y.Min), Y: span(at.Y+b.X.Min, at.Y+b.X.Max)}, nil
			}
			found = append(found, label{content.Text, b})
		default:
			t.Fatalf("unexpected element %s", element.Name.Local)
		}
	}
}

// checkLegible fails if any text leaves the page or touches other text.
func checkLegible(t *testing.T, name string, sheet chart.Sheet) {
	t.Helper()
	all := labels(t, render(t, sheet, SVG))
	for i, a := range all {
		if a.X.Min < 0 || a.X.Max > pageWidth || a.Y.Min < 0 || a.Y.Max > pageHeight {
			t.Errorf("%s: %q is cut by the edge: %v", name, a.text, a.box)
		}
		for _, b := range all[:i] {
			if !a.X.Within(b.X).IsEmpty() && !a.Y.Within(b.Y).IsEmpty() {
				t.Errorf("%s: %q collides with %q", name, a.text, b.text)
			}
		}
	}
}

// reader finds places on the PNG of a square chart as a person would: by its tick labels.
type reader struct {
	image.Image
	x, y ruler
}

func read(t *testing.T, c chart.Chart) reader {
	t.Helper()
	var zeros, tens []spot
	for _, l := range labels(t, render(t, sheetOf(c), SVG)) {
		switch at := (spot{X: l.X.Middle(), Y: l.Y.Middle() + 1}); l.text {
		case "0":
			zeros = append(zeros, at)
		case "10":
			tens = append(tens, at)
		}
	}
	// The axes are written last, x before y.
	zeros, tens = zeros[len(zeros)-2:], tens[len(tens)-2:]
	return reader{picture(t, sheetOf(c)), ruler{span(0, 10), span(zeros[0].X, tens[0].X)},
		ruler{span(0, 10), span(zeros[1].Y, tens[1].Y)}}
}

// tint is how much bluer than red a place is, out of 255: 0 for paper and grid, and below 0 for orange.
func (r reader) tint(x, y float64) int {
	red, _, blue, _ := r.At(int(r.x.place(x)*pixelsPerPoint), int((pageHeight-r.y.place(y))*pixelsPerPoint)).RGBA()
	if tint := (int(blue) - int(red)) / 257; tint < -6 || tint > 6 {
		return tint
	}
	return 0
}
