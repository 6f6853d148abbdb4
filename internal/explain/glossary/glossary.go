// Package glossary says what a first course's terms mean, in general and in some data.
package glossary

import (
	"fmt"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Term is an entry of the glossary.
type Term struct {
	Name string
	// Also is its other names, with commas between them.
	Also    string
	Meaning string
	// Action is the id of the action that shows it.
	Action string

	// figure is the key of the [explain.Figure] that it names; "" for an idea.
	figure string
	// read words it for some data, or gives "" if they have nothing to say. With none, the figure's value is given.
	read func(*Data) string
}

// Data is what terms are read in. Reading takes constant time.
type Data struct {
	*explain.Study
	Inference *explain.Inference
	// Checked is the study that Findings, and the figures of a row, are about. Both are nil while pending.
	Checked  *explain.Study
	Findings *explain.Diagnosis
	// Selected is the selected row, or −1.
	Selected int
}

// IsIdea reports whether the term's meaning explains something, where a figure's only says what is measured.
func (t *Term) IsIdea() bool { return t.figure == "" }

func figureOf(key string) explain.Figure {
	all := slices.Concat(explain.FitFigures, explain.RowFigures)
	return all[slices.IndexFunc(all, func(f explain.Figure) bool { return f.Key == key || f.ID == key })]
}

// In gives the term's value and meaning in some data; "" if it has none there.
func (t *Term) In(d *Data) string {
	var f explain.Figure
	if !t.IsIdea() {
		f = figureOf(t.figure)
	}
	var text string
	switch {
	case t.IsIdea() && t.read == nil:
		return ""
	case !d.Fit.Exists():
		return format.Sentence("there is " + d.Missing(&d.Fit))
	case f.OfFit == nil && (d.Inference.Pending || d.Findings == nil):
		return "Working" + doc.Pending
	case f.OfRow != nil:
		return t.ofRow(d, f)
	case t.IsIdea():
		return t.read(d)
	case t.read != nil:
		text = t.read(d)
	default:
		text = t.ofFit(d, f)
	}
	if f.OfFit == nil && d.Edited() {
		text = explain.Join(text, explain.Illustrative)
	}
	return explain.Join(text, d.UnadjustedText())
}

func (t *Term) ofFit(d *Data, f explain.Figure) string {
	value, _ := f.Of(&d.Fit, d.Inference.Suited()).(stats.Value)
	if !value.OK() {
		return format.Sentence("there is none: " + d.Why(value.Why, &d.Fit))
	}
	text := "it is " + d.Show(f.Scale, value)
	if f.Scale == explain.Rate {
		text += d.RateUnit()
	}
	if f.OfTest != nil && d.Inference.Adjusted() {
		text += ", " + explain.Allowing(d.Inference.Method)
	}
	return format.Sentence(text)
}

// ofRow reads a figure for the selected row, or else for the one that matters most.
func (t *Term) ofRow(d *Data, f explain.Figure) string {
	s, row, which := d.Checked, d.Selected, ""
	if row < 0 || !s.Set.At(row).InFit() {
		if len(d.Findings.Influential) == 0 {
			return "Select a point to see its own."
		}
		row, which = d.Findings.Influential[0].Row, ", the most influential"
	}
	if f.Scale == explain.YLevel { // a height is the drawn line's, whatever is held fixed
		s = d.Study
	}
	value := f.OfRow(new(s.Influence(row)))
	if !value.OK() {
		return format.Sentence(fmt.Sprintf("%s has none: %s", d.Name(row), d.Why(value.Why, &s.Fit)))
	}
	text := fmt.Sprintf("It is %s for %s%s.", d.Show(f.Scale, value), d.Name(row), which)
	if t.read != nil {
		text = explain.Join(text, t.read(d))
	}
	return explain.Join(text, s.ControlsText())
}

// found reads the first finding of some kinds, or says that there is none.
func found(kinds ...study.FindingKind) func(*Data) string {
	return func(d *Data) string {
		for _, f := range d.Findings.Findings {
			if slices.Contains(kinds, f.Kind) {
				return f.Text
			}
		}
		return "The checks found none."
	}
}

func mostInfluential(d *Data) string {
	r := d.Findings.Reliance
	if r.Warning.Short != "" {
		return r.Warning.Short
	}
	return r.Aside.Short
}

func averageLeverage(d *Data) string {
	if d.Checked.IsHeld() {
		return ""
	}
	return fmt.Sprintf("The average is %s.", format.Leverage(float64(d.Fit.Model.Terms())/float64(d.Fit.N)))
}

func means(d *Data) string {
	return fmt.Sprintf("The mean of %s is %s, and that of %s is %s.",
		d.X.Name, d.X.Mean(d.Fit.MeanX.V), d.Y.Name, d.Y.Mean(d.Fit.MeanY.V))
}

func deviations(d *Data) string {
	of := func(v explain.Variable, sd float64) string {
		return v.Per.Name.Amount(format.Number(sd/v.Per.Days)) + " for " + v.Name
	}
	return fmt.Sprintf("It is %s, and %s.", of(d.X, d.Fit.SDX.V), of(d.Y, d.Fit.SDY.V))
}

func typicalMiss(d *Data) string {
	if se := d.Fit.ResidualSE; !se.OK() {
		return format.Sentence("there is none: " + d.Why(se.Why, &d.Fit))
	}
	return d.ScatterText()
}

func span(d *Data) string {
	return fmt.Sprintf("The data have %s from %s to %s.", d.X.Noun, d.X.Plain(d.Fit.X.Min), d.X.Plain(d.Fit.X.Max))
}

func regression(d *Data) string {
	if !d.Fit.R.OK() {
		return ""
	}
	r := d.Fit.R.V
	side := "above"
	if r < 0 {
		r, side = -r, "below"
	}
	return fmt.Sprintf("Where %s is 1 standard deviation above its mean, the predicted %s is %s standard deviations "+
		"%s its own mean.", d.X.Name, d.Y.Name, format.Unit(r), side)
}
