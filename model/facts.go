package model

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/points"
	"fulcrum/internal/sim"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/stats"
)

// pendingFact stands in a lesson's text for a figure that is being worked out.
const pendingFact = "(…)"

// facts is figures by name, each worked out when it is asked for.
type facts map[string]func() lesson.Fact

func (f facts) figure(name string, form func(float64) string, value func() stats.Value) {
	f[name] = func() lesson.Fact { return lesson.Figure(value(), form) }
}

func (f facts) count(name string, count func() int) {
	f[name] = func() lesson.Fact { return lesson.Fact{Value: float64(count()), Text: format.Count(count())} }
}

func (f facts) words(name string, text func() string) {
	f[name] = func() lesson.Fact { return lesson.Words(text()) }
}

// later is a figure of a result that may still be pending, and is then nil.
func later[T any](f facts, name string, result func() *T, fact func(*T) lesson.Fact) {
	f[name] = func() lesson.Fact {
		if r := result(); r != nil {
			return fact(r)
		}
		return lesson.Words(pendingFact)
	}
}

func none() stats.Value { return stats.Undefined(stats.NoPoints) }

// fitFacts is the figures that take no time, which a lesson can also ask for as they were at the start.
func (m *Model) fitFacts() facts {
	f, s := facts{}, m.study
	fit := &s.Fit
	for name, v := range map[string]stats.Value{"r": fit.R, "r2": fit.RSquared} {
		f.figure(name, format.Unit, func() stats.Value { return v })
	}
	for name, v := range map[string]stats.Value{
		"slope": fit.Slope, "intercept": fit.Intercept, "mean_x": fit.MeanX, "mean_y": fit.MeanY, "sd_x": fit.SDX, "sd_y": fit.SDY,
		"sxx": fit.Sxx, "sxy": fit.Sxy, "syy": fit.SSTotal, "sse": fit.SSResidual, "residual_se": fit.ResidualSE,
		"min_x": stats.Defined(fit.X.Min), "max_x": stats.Defined(fit.X.Max),
	} {
		f.figure(name, format.Number, func() stats.Value { return v })
	}
	f.figure("p", format.P, func() stats.Value { return fit.Infer(m.Level).Slope.P })
	f.count("n", func() int { return fit.N })
	f.count("dropped", s.Set.DroppedCount)
	f.count("added", func() int { return s.Set.Len() - s.Loaded.Len() })
	f.count("moved", func() int {
		edits, done := m.data.History()
		if trial, trying := m.data.Trial(); trying {
			edits, done = append(edits[:done:done], trial), done+1
		}
		var rows []int
		for _, e := range edits[:done] {
			if e.Op == dataset.Reset {
				rows = nil
			} else if e.Op == dataset.Move && e.Rows[0] < s.Loaded.Len() {
				rows = append(rows, e.Rows[0])
			}
		}
		return len(points.RowsOf(rows...))
	})
	f["log_x"], f["log_y"] = func() lesson.Fact { return lesson.Truth(s.X.Log) }, func() lesson.Fact { return lesson.Truth(s.Y.Log) }
	f.words("x", func() string { return s.X.Name })
	f.words("y", func() string { return s.Y.Name })
	f.words("data", func() string { return s.Source.Name })
	f.words("equation", func() string { return s.Equation(fit, "x") })
	f.words("r_text", s.RText)
	f.words("slope_text", s.SlopeText)
	f.words("intercept_text", s.InterceptText)
	f.words("r2_text", s.RSquaredText)
	m.addSelectionFacts(f)
	return f
}

func (m *Model) addSelectionFacts(f facts) {
	s := m.study
	p, _ := m.only()
	f.count("selected", func() int { return len(m.selection.rows) })
	f.count("row", func() int { return p.Row + 1 })
	f.words("label", func() string { return s.Name(m.selection.rows...) })
	ofPoint := func(name string, form func(float64) string, value func(stats.Influence) stats.Value) {
		f.figure(name, form, func() stats.Value {
			if !p.InFit() {
				return none()
			}
			return value(s.Influence(p.Row))
		})
	}
	ofPoint("residual", format.Number, func(in stats.Influence) stats.Value { return in.Residual })
	ofPoint("fitted", format.Number, func(in stats.Influence) stats.Value { return in.Fitted })
	ofPoint("leverage", format.Leverage, func(in stats.Influence) stats.Value { return in.Leverage })
	ofPoint("cooks_d", format.Number, func(in stats.Influence) stats.Value { return in.CooksD })
	ofPoint("slope_without", format.Number, func(in stats.Influence) stats.Value { return in.SlopeWithout })
	ofPoint("r_without", format.Unit, func(in stats.Influence) stats.Value { return in.RWithout })

	ofPrediction := func(name string, value func(stats.Prediction) stats.Value) {
		f.figure(name, format.Number, func() stats.Value {
			if prediction, ok := m.prediction(new(s.Fit.Infer(m.Level))); ok {
				return value(prediction)
			}
			return none()
		})
	}
	ofPrediction("predict_x", func(stats.Prediction) stats.Value { return stats.Defined(*m.predict) })
	ofPrediction("prediction", func(p stats.Prediction) stats.Value { return p.Y })
	ofPrediction("prediction_low", func(p stats.Prediction) stats.Value { return stats.Defined(p.Prediction.Low) })
	ofPrediction("prediction_high", func(p stats.Prediction) stats.Value { return stats.Defined(p.Prediction.High) })
	f.figure("eye_excess", format.Number, func() stats.Value {
		if eye := m.explore().eye; eye != nil {
			return eye.excess(&s.Fit)
		}
		return none()
	})
}

// screenFacts is the figures of the screens, some of which walk the data.
func (m *Model) screenFacts() facts {
	f, compare := facts{}, m.screens[compareTab].(*compare)
	for i, name := range screenNames() {
		f["on_"+strings.ToLower(name)] = func() lesson.Fact { return lesson.Truth(m.active == i) }
	}
	m.addRobustFacts(f)
	later(f, "r_of_means", compare.currentGroups, func(g *grouping) lesson.Fact {
		if g.err != nil {
			return lesson.Figure(none(), nil)
		}
		return lesson.Figure(g.Means.R, format.Unit)
	})
	for i, name := range []string{"group1_prediction", "group2_prediction"} {
		later(f, name, compare.currentGroups, func(g *grouping) lesson.Fact {
			if g.err != nil || i >= len(g.All) || m.predict == nil {
				return lesson.Figure(none(), nil)
			}
			return lesson.Figure(g.All[i].Fit.Fitted(m.study.PlottedX(*m.predict)), format.Number)
		})
	}
	f["partial_r"] = func() lesson.Fact {
		if m.study.Analysis.Control == table.None {
			return lesson.Figure(none(), nil)
		}
		if partial := compare.currentPartial(); partial != nil {
			return lesson.Figure(partial.Fit.R, format.Unit)
		}
		return lesson.Words(pendingFact)
	}
	f.count("compare_view", func() int { return int(compare.view) + 1 })
	m.screens[meanTab].(*mean).addFacts(f)
	m.screens[simulateTab].(*simulate).addFacts(f)
	return f
}

func (m *Model) addRobustFacts(f facts) {
	later(f, "spearman", m.explore().currentRobust, func(r *study.Robust) lesson.Fact { return lesson.Figure(r.Spearman, format.Unit) })
	later(f, "resistant_slope", m.explore().currentRobust, func(r *study.Robust) lesson.Fact { return lesson.Figure(r.TheilSen.Slope, format.Number) })
	later(f, "findings_text", m.currentDiagnosis, func(d *study.Diagnosis) lesson.Fact {
		var seen []string
		for _, check := range d.Checks {
			if check.Verdict == study.Seen {
				seen = append(seen, strings.ToLower(check.Condition))
			}
		}
		if len(seen) == 0 {
			return lesson.Words("The checks saw no clear problem.")
		}
		return lesson.Words("The checks raise doubts about " + format.List(seen, len(seen)) + ".")
	})
}

func (x *mean) addFacts(f facts) {
	f.figure("rho", twoDecimals, func() stats.Value { return stats.Defined(x.design().Rho) })
	f["true_effect"] = func() lesson.Fact { return x.gainFact(x.trueEffect()) }
	f.count("people", func() int { return x.design().People })
	f.count("stage", func() int { return slices.Index(x.stages(), x.stage) + 1 })
	backwards := x.stage == stageBackwards
	for name, fact := range map[string]func(*chosenGroup) lesson.Fact{
		"chosen":     func(g *chosenGroup) lesson.Fact { return lesson.Number(float64(len(g.chosen))) },
		"outlasting": func(g *chosenGroup) lesson.Fact { return lesson.Number(float64(g.outlasting)) },
		"first_mean": func(g *chosenGroup) lesson.Fact {
			return lesson.Fact{Value: g.chosenBy, Text: x.units(backwards).show(g.chosenBy)}
		},
		"retest_mean": func(g *chosenGroup) lesson.Fact {
			return lesson.Fact{Value: g.other, Text: x.units(!backwards).show(g.other)}
		},
		"first_z":      func(g *chosenGroup) lesson.Fact { return lesson.Fact{Value: g.chosenBy, Text: twoDecimals(g.chosenBy)} },
		"retest_z":     func(g *chosenGroup) lesson.Fact { return lesson.Fact{Value: g.other, Text: twoDecimals(g.other)} },
		"naive_gain":   func(g *chosenGroup) lesson.Fact { return x.gainFact(g.trial.Naive) },
		"control_gain": func(g *chosenGroup) lesson.Fact { return x.gainFact(g.trial.ControlGain) },
		"treated_gain": func(g *chosenGroup) lesson.Fact { return x.gainFact(g.trial.TreatedGain) },
	} {
		later(f, name, x.currentGroup, fact)
	}
}

func (x *mean) gainFact(z float64) lesson.Fact {
	return lesson.Fact{Value: z, Text: x.units(true).gap(z)}
}

func (s *simulate) addFacts(f facts) {
	d, g, c, search, l := s.all[0].(*dial), s.all[1].(*guessing), s.all[2].(*coverage), s.all[3].(*spurious), s.all[4].(*lineUp)
	f.figure("dial", twoDecimals, func() stats.Value { return stats.Defined(rAt(d.r)) })
	f.count("rounds", func() int { return len(g.truths) })
	f.count("runs", func() int { return len(c.estimates) })
	f.count("covered", c.covered)
	f.count("sample_n", func() int { return c.population(s.m).N })
	f.figure("true_slope", format.Number, func() stats.Value { return stats.Defined(c.population(s.m).Slope) })
	latest := sim.Estimate{P: none(), RSquared: none()}
	if len(c.estimates) > 0 {
		latest = c.estimates[len(c.estimates)-1]
	}
	f.figure("sample_p", format.P, func() stats.Value { return latest.P })
	f.figure("sample_r2", format.Number, func() stats.Value { return latest.RSquared })
	f.count("tried", func() int { return search.search.Tried })
	f.figure("best_r", format.Unit, func() stats.Value { return stats.Defined(search.search.R) })
	f.count("spotted", func() int { return l.right })
}

func (c *course) noteStart() {
	for name, fact := range c.m.fitFacts() {
		c.start[name] = fact()
	}
}

// Fact is a figure for the lesson.
func (c *course) Fact(name string, atStart bool) (lesson.Fact, error) {
	if fact, found := c.start[name]; found && atStart {
		return fact, nil
	} else if found {
		return c.m.fitFacts()[name](), nil
	}
	if fact, found := c.m.screenFacts()[name]; found && !atStart {
		return fact(), nil
	}
	return lesson.Fact{}, fmt.Errorf("there is no figure named %s; docs/lessons.md lists them", map[bool]string{true: "start."}[atStart]+name)
}

// Key is an action's key, for the lesson.
func (c *course) Key(action string) (string, error) {
	if key := c.m.keyFor(action); key != "" {
		return key, nil
	}
	return "", fmt.Errorf("there is no action with a key named %s; docs/keys.md lists them", action)
}

// Did is how often an action has been used in this step.
func (c *course) Did(id string) (int, error) {
	if !slices.ContainsFunc(c.m.everyAction(), func(a action) bool { return a.id == id }) {
		return 0, fmt.Errorf("there is no action named %s; docs/keys.md lists them", id)
	}
	return c.did[id], nil
}
