package cell

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestValues(t *testing.T) {
	number, date := Form{Kind: Number, Mark: '.', OwnMarks: true, AnyUnit: true},
		Form{Kind: Date, Order: DMY, FirstYear: UsualFirstYear}
	times := Form{Kind: Date, Times: true}
	for form, cells := range map[Form]map[string]float64{
		number: {
			"1,234,567.5": 1234567.5, "1.234.567,5": 1234567.5, "12,34,567": 1234567, "1'234.5": 1234.5,
			"1\u00a0234,5 €": 1234.5,
			"-$5":            -5, "R$ -5": -5, "($5.50)": -5.5, "+13%": 13, "−1,5E−3": -0.0015, "1.5D+02": 150,
			"0,123": 0.123, ".5": 0.5,
			"$-": 0, "£ -": 0, "- €": 0, "9.8 m/s²": 9.8, "21°C": 21, "1e3 Hz": 1000, "125 b": 125,
			"3.2**": 3.2, "１２．５": 12.5,
			"5'4": 64, `5' 10"`: 70, "5′4½″": 64.5, "6'": 72, "5 ft 4 in": 64, "5ft11": 71, "5'4.5''": 64.5,
			"1 1/2": 1.5, "1-3/16": 1.1875, "-2 3/4": -2.75, "½": 0.5, "1¾": 1.75, "-¼": -0.25, `3/8"`: 0.375,
			"1/2 cup": 0.5, "1.20 ± 0.02": 1.2, "1,5+/-0,1": 1.5, "-3 +- 1": -3, "(9.8 ± 0.1) m/s²": 9.8,
			"5 kg ± 2%": 5, "(1.2±0.1)e-3": 0.0012, "**1.2 ms**": 1.2, "**-3**": -3, "**3.5** ms": 3.5,
			"__2__": 2, "*4*": 4,
		},
		// From R's as.numeric(as.Date(...)): 2020-04-13 is day 18365.
		date: {
			"2020-04-13": 18365, "2020/4/13": 18365, "13.04.2020": 18365, "13/4/20": 18365,
			"Monday, April 13th, 2020": 18365,
			"13-Apr-20":                18365, "13APR2020": 18365, "Apr 2020": 18353, "2020-04": 18353, "Apr-20": 18353,
			"2020 Q2": 18353, "2020:Q2": 18353, "2020Q2": 18353, "Q2 2020": 18353, "15/3/45": -9058,
			"2020-04-13T18:00:00Z": 18365.75, "2020-04-13 20:00+02:00": 18365.75, "13/4/2020 6:00 PM": 18365.75,
			"2020/04/13 1:00:00 PM EST": 18365.75, "2020/04/13 11:00 AM PDT": 18365.75,
			"2020/04/13 11:30 PM GMT+5:30": 18365.75,
			"13. April 2020":               18365, "13 avr. 2020": 18365, "13 de abril de 2020": 18365,
			"2020-4-13 6:0:0": 18365.25,
			"31. Mär 2020":    18352, "31-Mrz-20": 18352, "1 févr. 2020": 18293,
			"2020-04-12 24:00": 18365, "2020-04-13 19:00:00.000 +0100": 18365.75,
		},
		times: {"06:00:00": 0.25, "6:00 pm": 0.75, "36:00:00": 1.5,
			"12:00": 0.5, "6:0:0": 0.25, "18:0": 0.75, "90:00.0": 0.0625},
		{Kind: Date, Times: true, Minutes: true}: {"90:00": 0.0625},
		{Kind: Number, Mark: '.', Multiples: true, Fractions: true}: {"1.1K": 1100, "$2.5M": 2.5e6,
			"3B": 3e9, "3/8": 0.375},
		{Kind: Date, Mark: '.', Packed: 8}: {"20200413": 18365},
	} {
		for text, want := range cells {
			if got := form.Read(text); got != want {
				t.Errorf("%q: got %v, want %v", text, got, want)
			}
		}
	}
}

func TestWhatIsNoValue(t *testing.T) {
	for want, cells := range map[Class][]string{
		Word: {
			"-%", "1,23,4", "Inf", "0x10", "1_000", "2d4", "1.2.10", "2021-02-29", "12:60", "1990-1995", "May 5", "3rd",
			"10 Downing Street", "2020M13x!", `4'30"`, "03/04", "2019/20", "Set-45", "1 ± x", "1/0",
		},
		Missing:  {"NA", "n/a", "#DIV/0!", "..", ":", ": c", "***"},
		Censored: {"<0.5", "> 100", "≤3", "ND", "<LOD"},
		WithUnit: {"5 kg", "5k"},
	} {
		for _, text := range cells {
			if got := Classify(Field{Text: []byte(text)}); got != want {
				t.Errorf("%q: got class %d, want %d", text, got, want)
			}
		}
	}
}

func TestWrittenValuesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 2000 {
		seconds, millis := random.Int64N(310e9)-60e9, random.IntN(1000)
		v := random.NormFloat64() * math.Pow10(random.IntN(60)-30)
		for _, c := range []struct {
			form Form
			v    float64
		}{
			{Form{Kind: Number, Mark: '.'}, v},
			{Form{Kind: Number, Mark: ',', Unit: "kg"}, v},
			{Form{Kind: Number, Mark: '.', Unit: "$", OnlyUnit: true}, v},
			{Form{Kind: Date, Order: MDY, FirstYear: 1930}, float64(seconds / 86400)},
			{Form{Kind: Date}, (float64(seconds) + float64(millis)/1000) / 86400},
			{Form{Kind: Date, Times: true}, float64(seconds%400_000) / 86400},
		} {
			if text := c.form.Write(c.v, "3/15/45"); c.form.Read(text) != c.v {
				t.Fatalf("%v became %q, then %v", c.v, text, c.form.Read(text))
			}
		}
	}
}

func TestTypedValuesAreNotGuessedAt(t *testing.T) {
	if v, ok := Typed(Number, "1,5"); v != 1.5 || !ok {
		t.Errorf("1,5 can only be 1.5, but gave %v", v)
	}
	for text, kind := range map[string]Kind{
		"1,234": Number, "NaN": Number, "1e999": Number, "": Number, "5k": Number, "03/04/2020": Date, "5": Date,
	} {
		if v, ok := Typed(kind, text); ok {
			t.Errorf("%q was taken for %v", text, v)
		}
	}
}

func TestOnlyFormulasAreGuarded(t *testing.T) {
	for text, want := range map[string]bool{
		"=1+1": true, "@SUM(1)": true, "-2+3": true, "+cmd|' /C calc'!A0": true, "-A1": true,
		"-1.5": false, "+15550101": false, "-": false, "-Inf": false, "-5 kg": false, "a=b": false,
	} {
		if IsFormula([]byte(text)) != want || want && string(Unguard([]byte("'"+text))) != text {
			t.Errorf("%q: want a guard: %v", text, want)
		}
	}
}
