package mean

import (
	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/lesson"
)

// AddFacts implements [ui.FactSource].
func (m *Screen) AddFacts(f lesson.Facts) {
	m.addChangeFacts(f)
	m.addLeagueFacts(f)
	r := m.retest()
	shown := func(v float64, form func(float64) string) lesson.Fact { return lesson.Fact{Value: v, Text: form(v)} }
	gap := r.Units(true).Gap
	f["rho"] = func() lesson.Fact { return shown(r.Design.Rho, simtext.TwoDecimals) }
	f["true_effect"] = func() lesson.Fact { return shown(r.Effect, gap) }
	f.Count("people", func() int { return r.Design.People })
	f.Count("stage", func() int { return m.step() + 1 })
	for name, fact := range map[string]func(*sim.Group) lesson.Fact{
		"chosen":       func(g *sim.Group) lesson.Fact { return lesson.Number(float64(len(g.Chosen))) },
		"outlasting":   func(g *sim.Group) lesson.Fact { return lesson.Number(float64(g.Outlasting)) },
		"first_mean":   func(g *sim.Group) lesson.Fact { return shown(g.ChosenBy, r.Units(r.Backwards()).Show) },
		"retest_mean":  func(g *sim.Group) lesson.Fact { return shown(g.Other, r.Units(!r.Backwards()).Show) },
		"first_z":      func(g *sim.Group) lesson.Fact { return shown(g.ChosenBy, simtext.TwoDecimals) },
		"retest_z":     func(g *sim.Group) lesson.Fact { return shown(g.Other, simtext.TwoDecimals) },
		"naive_gain":   func(g *sim.Group) lesson.Fact { return shown(g.Trial.Naive, gap) },
		"control_gain": func(g *sim.Group) lesson.Fact { return shown(g.Trial.ControlGain, gap) },
		"treated_gain": func(g *sim.Group) lesson.Fact { return shown(g.Trial.TreatedGain, gap) },
	} {
		f[name] = lesson.Later(m.currentGroup, fact)
	}
}
