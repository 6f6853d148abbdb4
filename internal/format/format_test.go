package format

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestNumbers(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Fixed(0.49972727), "0.4997"}, {Fixed(4.5), "4.500"}, {Number(4.5), "4.5"}, {Fixed(9.99996), "10.00"},
		{Fixed(-7649999943), "-7649999943"}, {Fixed(5.7e81), "5.700e81"}, {Number(0.00002238), "2.238e-5"},
		{Fixed(math.Copysign(0, -1)), "0"}, {Number(1200), "1200"}, {Datum(0.1 + 0.2), "0.3"},
		{Datum(1700000002123), "1700000002123"},
		{Unit(0.8164), "0.816"}, {Unit(-0.0001), "0.000"}, {Unit(0.9999966), "0.999997"}, {Unit(-0.9996), "-0.9996"},
		{Unit(1), "1.000"}, {Unit(1 - 3e-9), ">0.999999"}, {Change(3.2411), "+3.241"}, {Change(0), "0"},
		{P(1e-300), "< 1e-300"}, {PIs(0.0009), "p < 0.001"}, {PIs(0.03738), "p = 0.03738"},
		{Percent(0.999993), "99.999%"}, {Percent(1), "100%"},
		{Count(9999), "9999"}, {Count(1234567), "1,234,567"}, {Date(19358), "2023-01-01"},
		{Date(19358.5), "2023-01-01 12:00"},
		{Clock(0.375), "09:00"}, {Clock(1.25 + 5.0/86400), "30:00:05"}, {Clock(-1.0 / 48), "-00:30"},
		{List([]string{"1", "2", "3"}, 3), "1, 2 and 3"}, {List([]string{"1"}, 4), "1 and 3 more"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Clean("a\x1b[2Jb\u009b\x7f"), "a\ufffd[2Jb\ufffd\ufffd"}, {Clean("two\r\nlines"), "two  lines"},
		{Clean("\u202eevil\u200d"), "evil"}, {Clean("bad\xff"), "bad\ufffd"},
		{ASCII("Härdle's R² for ŷ: 東"), "Hardle's R^2 for y-hat: ?"},
		{Cut("東京都庁", 6, "…"), "東京…"}, {Cut("short", 5, "…"), "short"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestNothingShowsAsInfOrNaN(t *testing.T) {
	for _, form := range []func(float64) string{Fixed, Number, Datum, Change, Unit, Leverage,
		Percent, Date, Rounding(-2).Show} {
		for _, v := range []float64{math.Inf(1), math.Inf(-1), math.NaN()} {
			if text := form(v); strings.Contains(text, "Inf") || strings.Contains(text, "NaN") {
				t.Errorf("%v shows as %s", v, text)
			}
		}
	}
}

func TestUnits(t *testing.T) {
	for header, want := range map[string]string{
		"Time (s)": "Time|s", "Time [s]": "Time|s", "Time(ms)": "Time|ms", "g (m/s²)": "g|m/s²",
		"Price (in dollars)": "Price|dollars",
		"Yield [bushels]":    "Yield|bushels", "Dose (mg/kg)": "Dose|mg/kg", "Cost ($)": "Cost|$",
		"Heat (°C)": "Heat|°C", "f (Hz)": "f|Hz",
		"Height (father)": "", "Score (out of 10)": "", "Sales (2019)": "", "a[1]": "", "log(m)": "",
		"f(t)": "", "Sex (M/F)": "", "(s)": "",
	} {
		name, unit := SplitUnit(header)
		if got := name + "|" + string(unit); got != cmp.Or(want, header+"|") {
			t.Errorf("%s gives %s", header, got)
		}
	}
	part, rest := Split(0.0443)
	got := []string{
		Measure("$").Amount("-5"), Measure("hours").Amount("1"), Measure("inch").Amount("2"), Measure("%").Amount("13"),
		Measure("%").Difference("2"), Measure("$/kg").Amount("3"), part, rest,
	}
	if want := []string{"-$5", "1 hour", "2 inches", "13%", "2 percentage points", "$3/kg",
		"4.43%", "95.57%"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
