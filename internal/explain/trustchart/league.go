package trustchart

import (
	"math"
	"slices"

	"fulcrum/internal/analysis/league"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain/leaguetext"
	"fulcrum/internal/format"
)

// Funnel is each unit's rate against its size, on the way to its forecast. Where all are of one size, they stand in
// order of rank instead.
type Funnel struct {
	*leaguetext.League
	// Slid runs from 0, with each unit at its rate, to 1, at its forecast.
	Slid float64
}

// maxTrails is the most units that each get a line from their rate.
const maxTrails = 300

func (f Funnel) isRanked() bool { return f.Standings().Smallest == f.Standings().Largest }

func (f Funnel) isLog() bool { return f.Standings().Largest > 10*f.Standings().Smallest }

// Place is where a unit is drawn.
func (f Funnel) Place(u league.Unit) chart.XY {
	at := chart.XY{u.Trials, f.Per() * (u.Rate + f.Slid*(u.Forecast-u.Rate))}
	if f.isRanked() {
		at.X = float64(f.Standings().Place(u) + 1)
	} else if f.isLog() {
		at.X = math.Log10(at.X)
	}
	return at
}

// Chart draws the limits until the units begin to slide, and then their trails.
func (f Funnel) Chart() chart.Chart {
	s, per := f.Standings(), f.Per()
	highest, lowest := s.At(s.ByRate, 0), s.At(s.ByRate, -1)
	c := chart.Chart{Title: f.RateName(), X: chart.Axis{Name: f.Study.X.Noun, Log: f.isLog(), Padded: true},
		Y: chart.Axis{Name: "rate", Range: chart.RangeOf(per*lowest.Rate, per*highest.Rate), Padded: true}}
	c.X.Range = chart.RangeOf(f.Place(league.Unit{Trials: s.Smallest}).X, f.Place(league.Unit{Trials: s.Largest}).X)
	if f.isRanked() {
		c.X.Name, c.X.Whole, c.X.Range = "rank", true, chart.RangeOf(1, float64(f.Units))
	}
	limits := func(level float64) func(float64) chart.Range {
		return func(x float64) chart.Range {
			if f.isLog() {
				x = math.Pow(10, x)
			}
			low, high := f.Limits(max(s.Smallest/2, min(x, 2*s.Largest)), level)
			if f.isRanked() {
				low, high = f.Limits(s.Largest, level)
			}
			return chart.Range{Min: per * low, Max: per * high}
		}
	}
	c.Y.Range = c.Y.Range.Union(limits(league.Outer)(c.X.Range.Max)).Padded(chart.Padding)
	c.X.Range = c.X.Range.Padded(chart.Padding)
	c.AddCloud(unitCloud(f.League, chart.Point, f.Place), "")
	named := slices.Concat(s.Beyond[:min(len(s.Beyond), 4)], []league.Unit{highest, lowest})
	if f.Slid == 0 {
		c.AddCurve(chart.Level(chart.Guide, per*f.Pooled), "")
		c.Bands = []chart.Band{{Role: chart.PredictionBand, At: limits(league.Outer)},
			{Role: chart.ConfidenceBand, At: limits(f.Level)}}
		c.AddKey(chart.ConfidenceBand, format.Percent(f.Level)+" limits")
		c.AddKey(chart.PredictionBand, format.Percent(league.Outer))
	} else {
		c.Title, named = "forecasts"+f.PerText(), []league.Unit{highest, lowest}
		c.AddCurve(chart.Level(chart.Guide, per*f.Mean), "")
		for _, u := range s.Ends(maxTrails) {
			c.AddPath(chart.Trail, Funnel{League: f.League}.Place(u), f.Place(u))
		}
		c.AddKey(chart.Trail, "from raw rate")
	}
	for i, u := range named {
		if !slices.ContainsFunc(named[:i], func(other league.Unit) bool { return other.Row == u.Row }) {
			c.AddMark(chart.NoRole, f.Place(u), f.Name(u))
		}
	}
	return c
}

func unitCloud(l *leaguetext.League, role chart.Role, place func(league.Unit) chart.XY) chart.Cloud {
	return chart.InFit(role, l.Study.Set, func(p points.Point) chart.XY {
		if !league.Holds(p) {
			return chart.Nowhere()
		}
		return place(l.Of(p))
	})
}

// Later is what happened next against the raw rates, or the forecasts. Either is perfect on the diagonal.
func Later(l *leaguetext.League, ofForecasts bool) chart.Chart {
	s, per, name := l.Standings(), l.Per(), "raw rate"
	if ofForecasts {
		name = "forecast"
	}
	span := chart.RangeOf(per*s.At(s.ByRate, 0).Rate, per*s.At(s.ByRate, -1).Rate, per*s.LeastLater, per*s.MostLater).
		Padded(chart.Padding)
	c := chart.Chart{Title: "later rate against " + name, X: chart.Axis{Name: name, Range: span, Padded: true},
		Y: chart.Axis{Name: "later rate", Range: span, Padded: true}}
	place := func(u league.Unit) chart.XY {
		if ofForecasts {
			return chart.XY{per * u.Forecast, per * u.Later}
		}
		return chart.XY{per * u.Rate, per * u.Later}
	}
	c.AddCloud(unitCloud(l, chart.Point, place), "")
	c.AddFunction(chart.Resistant, chart.Diagonal, "spot on")
	return c
}

// LeagueSheet has the funnel beside the forecasts, over what happened next.
func LeagueSheet(l *leaguetext.League) chart.Sheet {
	sheet := newSheet(l.Study, "")
	sheet.Title, sheet.Subtitle = "League table: "+l.RateName(), l.SpreadText()
	sheet.Charts = []chart.Chart{Funnel{l, 0}.Chart(), Funnel{l, 1}.Chart()}
	if l.Later != table.None {
		sheet.Charts = append(sheet.Charts, Later(l, false), Later(l, true))
	}
	sheet.Note(l.FunnelText(), l.LaterText().Long)
	return sheet
}
