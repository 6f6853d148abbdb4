package mean

import (
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
)

// AddFacts implements [ui.FactSource].
func (m *Screen) AddFacts(f lesson.Sources) {
	r := m.retest()
	f.Known(lesson.Facts{
		"rho":         lesson.Shown(r.Design.Rho, simtext.TwoDecimals),
		"true_effect": lesson.Shown(r.Effect, r.Units(true).Gap),
		"people":      lesson.Count(r.Design.People),
		"stage":       lesson.Count(m.step() + 1),
	})
	f.Later("chosen outlasting first_mean retest_mean first_z retest_z naive_gain control_gain treated_gain",
		m.groupFacts)
	f.Later("chosen_rows change from_regression rest shift shift_low shift_high own own_low own_high "+
		"naive_difference adjusted_difference", m.changeFacts)
	f.Later("league_mean top_rate top_forecast error_ratio", m.leagueFacts)
}

func (m *Screen) groupFacts() lesson.Facts {
	r, g := m.retest(), m.currentGroup()
	if g == nil {
		return nil
	}
	gap := r.Units(true).Gap
	by, other := r.Occasions()
	return lesson.Facts{
		"chosen":       lesson.Number(float64(len(g.Chosen))),
		"outlasting":   lesson.Number(float64(g.Outlasting)),
		"first_mean":   lesson.Shown(g.ChosenBy, by.Show),
		"retest_mean":  lesson.Shown(g.Other, other.Show),
		"first_z":      lesson.Shown(g.ChosenBy, simtext.TwoDecimals),
		"retest_z":     lesson.Shown(g.Other, simtext.TwoDecimals),
		"naive_gain":   lesson.Shown(g.Trial.Naive, gap),
		"control_gain": lesson.Shown(g.Trial.ControlGain, gap),
		"treated_gain": lesson.Shown(g.Trial.TreatedGain, gap),
	}
}

func (m *Screen) changeFacts() lesson.Facts {
	found := m.currentAnswer()
	if found == nil {
		return nil
	} else if found.err != nil {
		return lesson.Facts{}
	}
	r, parts := found.result, found.result.Parts()
	facts := lesson.Facts{
		"chosen_rows": lesson.Number(float64(r.Chosen)),
		"change":      lesson.Shown(r.Change, r.Gap),
		"rest":        lesson.Shown(r.Rest(), r.Gap),
		"shift":       lesson.Figure(r.Shift.Estimate, r.Gap),
		"own":         lesson.Figure(r.Own().Estimate, r.Gap),
		// It reads as the bars have it, so that the parts add up.
		"from_regression": {Value: r.FromRegression.Estimate.V, Text: parts[len(parts)-2].Figure},
	}
	facts.AddEnds("shift", r.Shift.CI, r.Gap)
	facts.AddEnds("own", r.Own().CI, r.Gap)
	if len(r.Comparisons) > 0 {
		first := r.Comparisons[0].Difference
		facts["naive_difference"] = lesson.Figure(first.Plain.Estimate, r.Gap)
		facts["adjusted_difference"] = lesson.Figure(first.Adjusted.Estimate, r.Gap)
	}
	return facts
}

func (m *Screen) leagueFacts() lesson.Facts {
	found := m.currentLeague()
	if found == nil {
		return nil
	} else if found.err != nil {
		return lesson.Facts{}
	}
	l := found.league
	top := l.Standings().At(l.Standings().ByRate, 0)
	return lesson.Facts{
		"league_mean":  lesson.Shown(l.Mean, l.Show),
		"top_rate":     lesson.Shown(top.Rate, l.Show),
		"top_forecast": lesson.Shown(top.Forecast, l.Show),
		"error_ratio":  lesson.Shown(l.ErrorRatio(), func(v float64) string { return format.Digits(v, 2) }),
	}
}
