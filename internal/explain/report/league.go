package report

import (
	"iter"
	"math"

	"fulcrum/internal/analysis/league"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/leaguetext"
	"fulcrum/internal/explain/provenance"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// maxListed is the most units in a report's table, unless all are asked for.
const maxListed = 24

// composeLeague takes the place of the usual report, since a line through the counts is not what was asked.
func (r *Report) composeLeague(p doc.Page) {
	s, l := r.study, r.options.League
	p.Add(doc.Title(s.DataTitle() + ": " + l.Title() + ", n = " + format.Count(l.Units)))
	addText(p, l.SpreadText(), l.FunnelText())
	p.Add(doc.Plain.Text(explain.Join(l.EndsText(), l.LaterText().Long, r.leftOut)))
	if r.options.Brief {
		return
	}
	p.Add(doc.Heading("Ranks"), doc.Plain.Text(leaguetext.Why))
	count := maxListed
	if r.options.Points {
		count = l.Units
	} else if l.Units > count {
		addText(p, "These are the "+format.Count(count)+" at the ends; --points lists all.")
	}
	p.Add(l.Ranks(l.Standings().Ends(count), 0))
	p.Add(doc.Heading("Data"), doc.List(provenance.Notes(s)))
	p.Add(doc.Heading("Charts: the rates, then the forecasts"),
		doc.Charts{Sheet: trustchart.LeagueSheet(l), Height: 17})
}

func (r *Report) leagueObject() doc.Object {
	l := r.options.League
	return r.object(&r.study.Fit, doc.Object{
		{"mean", l.Mean}, {"spread", l.Spread}, {"real_share", l.RealShare}, {"chance_p", l.ChanceP},
		{"error_ratio", when(l.Later != table.None, stats.Defined(l.ErrorRatio()))},
		{"units", doc.Stretches{Count: r.study.Set.Runs(),
			Part: func(k int) iter.Seq[doc.Object] { return each(l.InRun(k), r.unitObject) }}},
	})
}

func (r *Report) unitObject(u league.Unit) doc.Object {
	interval := r.options.League.Interval(u)
	o := doc.Object{{"row", u.Row + 1}, {"label", r.study.Label(u.Row)}, {"rate", u.Rate}, {"forecast", u.Forecast},
		{"forecast_ci", [2]float64{interval.Low, interval.High}}, {"later", u.Later}}
	if math.IsNaN(u.Later) {
		return o[:len(o)-1]
	}
	return o
}
