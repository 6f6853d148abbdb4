// Package leaguetext words a league table.
package leaguetext

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"fulcrum/internal/analysis/league"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// League is a league table with its sentences.
type League struct {
	*league.Table
	Study *explain.Study
	// Standings sorts the data when it is first called, as any sentence may do.
	Standings func() *league.Standings
}

// New walks the data. later is the column of later rates, or table.None.
func New(s *explain.Study, later int, level float64) (*League, error) {
	scale := 1.0
	if later != table.None {
		c := s.Column(later)
		if c.Question != nil {
			return nil, c.Question
		} else if c.Kind != table.Number {
			return nil, fmt.Errorf("column %s does not hold numbers, so it cannot be the later rate",
				table.Quote(c.Name))
		}
		scale = WholeRate(s, later)
	}
	t, refusal := league.New(&s.Study, later, scale, level)
	if refusal.Problem != "" {
		return nil, errors.New(refusalText(s, later, refusal))
	}
	return &League{t, s, sync.OnceValue(t.Standings)}, nil
}

// WholeRate is the value in a column of rates at which every trial is an event.
func WholeRate(s *explain.Study, column int) float64 {
	if explain.NewVariable(s.Snapshot, column).Unit.IsPercent() {
		return 100
	}
	return 1
}

func refusalText(s *explain.Study, later int, r league.Refusal) string {
	switch r.Problem {
	case study.NeedsPlainLine:
		return s.WhyPlainOnly("a league table")
	case league.Logarithm:
		return "a league table needs the counts themselves, and not their logarithms"
	case league.TooFew:
		return "a league table needs two or more rows with trials"
	case league.NoVariety:
		return "every row has the same rate, of none or all, so there is nothing to rank"
	case league.NoneLater:
		return "no row has a later rate in " + table.Quote(s.Column(later).Name)
	case league.NotARate:
		return fmt.Sprintf("the later rate is events over trials, from 0 to 1, but %s has %s in %s",
			s.Name(r.Row), format.Datum(s.Value(later, r.Row)), table.Quote(s.Column(later).Name))
	}
	p := s.Set.At(r.Row)
	fault := map[study.Problem]string{league.Negative: "is negative", league.NotWhole: "is not a whole number",
		league.TooMany: "is more than its trials", league.OutOfRange: "is out of range"}[r.Problem]
	return fmt.Sprintf("a league table needs trials as x and a count of events as y, but %s has %s of %s, which %s",
		s.Name(r.Row), format.Datum(p.Y), format.Datum(p.X), fault)
}

// Per is the number of trials that rates are shown for.
func (l *League) Per() float64 {
	if l.Pooled >= 0.01 {
		return 100
	} else if l.Pooled >= 0.0005 {
		return 1000
	}
	return 100_000
}

// RateName names the rates as they are shown: "deaths per 1,000 births".
func (l *League) RateName() string {
	return l.Study.Y.Noun + l.PerText() + " " + l.Study.X.Noun
}

// PerText follows the first rate of a sentence: " per 1,000".
func (l *League) PerText() string { return " per " + format.Grouped(int(l.Per())) }

// Show is a rate, with the digits that tell the forecasts apart.
func (l *League) Show(rate float64) string {
	if math.IsNaN(rate) {
		return format.None
	}
	size := min(l.Pooled, 1-l.Pooled)
	if l.Spread > size/1000 {
		size = min(size, 10*l.Spread)
	}
	return format.Decimals(rate*l.Per(), max(0, 2-int(math.Floor(math.Log10(size*l.Per())))))
}

// Name is a unit's label, or its row.
func (l *League) Name(u league.Unit) string {
	switch s, label := l.Study, l.Study.Label(u.Row); {
	case label == "":
	case s.Column(s.Analysis.Label).Kind == table.Number: // a bare number would pass for a count
		return format.Name(s.Column(s.Analysis.Label).Name + " " + label)
	default:
		return format.Name(label)
	}
	return "row " + format.Count(u.Row+1)
}

// Title is the heading of a report or a figure.
func (l *League) Title() string { return "a league table of " + l.RateName() }

// SpreadText says how much of the spread is real.
func (l *League) SpreadText() string {
	switch {
	case l.Spread == 0:
		return "Chance alone could give this whole table, so every forecast is the mean, " + l.Show(l.Mean) +
			l.PerText() + "."
	case l.ChanceP > 1-l.Level:
		return fmt.Sprintf("About %s of the variation in the rates looks real, "+
			"and chance alone could give it all (%s).",
			l.realShare(), format.PIs(l.ChanceP))
	}
	return fmt.Sprintf("About %s of the variation in the rates is real, and the rest is chance. "+
		"True rates typically lie %s from the mean of %s.", l.realShare(), l.Show(l.Spread), l.Show(l.Mean)+l.PerText())
}

func (l *League) realShare() string {
	return format.Percent(max(1, min(99, math.Round(100*l.RealShare))) / 100)
}

// FunnelText counts the units that chance hardly explains, and names the farthest.
func (l *League) FunnelText() string {
	s := l.Standings()
	text := fmt.Sprintf("Outside the %s limits: %s of %s, where chance would put up to %s.", format.Percent(l.Level),
		format.Count(s.Outside), format.Count(l.Units), format.Count(int(math.Round((1-l.Level)*float64(l.Units)))))
	if s.Beyond == nil {
		return text + " None is beyond the " + format.Percent(league.Outer) + " limits."
	}
	return fmt.Sprintf("%s Beyond the %s limits: %s.", text, format.Percent(league.Outer),
		format.Some(s.Beyond, 3, l.Name))
}

// UnitText gives one unit's rate and forecast, with their ranks.
func (l *League) UnitText(u league.Unit) string {
	s := l.Standings()
	return fmt.Sprintf("%s has %s in %s, a rate of %s (rank %s). Its forecast is %s (rank %s; %s interval %s).",
		l.Name(u), format.Datum(u.Events), format.Datum(u.Trials), l.Show(u.Rate)+l.PerText(),
		format.Count(s.ByRate.Rank(u.Rate)), l.Show(u.Forecast), format.Count(s.ByForecast.Rank(u.Forecast)),
		format.Percent(l.Level), format.Interval(l.Interval(u), l.Show))
}

// EndsText follows the highest and the lowest rate to their forecasts, and names any other that is forecast beyond
// them.
func (l *League) EndsText() string {
	s := l.Standings()
	var texts []string
	for i, end := range []string{"highest", "lowest"} {
		u, ahead := s.At(s.ByRate, -i), s.At(s.ByForecast, -i)
		if u.Rate == ahead.Rate {
			u = ahead
		}
		has := "has"
		if s.At(s.ByRate, 1-3*i).Rate == u.Rate { // the next in from that end
			has = "shares"
		}
		text := fmt.Sprintf("%s %s the %s rate, %s (%s in %s), and is forecast at %s",
			l.Name(u), has, end, l.Show(u.Rate),
			format.Datum(u.Events), format.Datum(u.Trials), l.Show(u.Forecast))
		if ahead.Forecast != u.Forecast {
			text += fmt.Sprintf("; the %s forecast is %s, for %s", end, l.Show(ahead.Forecast), l.Name(ahead))
		}
		texts = append(texts, text+".")
	}
	return explain.Join(texts...)
}

// LaterText says which did better, and what else would have; it is empty without later rates.
func (l *League) LaterText() format.Phrase {
	if l.Later == table.None {
		return format.Phrase{}
	}
	typical := func(squares float64) float64 { return math.Sqrt(squares / float64(l.Compared)) }
	raw, forecast, mean := l.Show(typical(l.RawError)), l.Show(typical(l.ForecastError)), l.Show(typical(l.MeanError))
	lead, ratio, factor := "The forecasts did better", l.ErrorRatio(), ""
	if ratio < 1 {
		lead = "The raw rates did better"
	}
	if raw == forecast {
		lead = "Neither did better"
	} else if !math.IsInf(ratio, 0) {
		factor = " (" + format.Digits(ratio, 2) + " times the squared error)"
	}
	if l.Compared < l.Units {
		factor += ", in the " + format.Plural(l.Compared, "row") + " with a later rate"
	}
	text := format.Phrasef("%s: a forecast typically missed by %s, and a raw rate by %s%s.",
		lead, forecast, raw, factor)
	short := fmt.Sprintf("%s (missing by %s against %s).", lead, forecast, raw)
	switch {
	case math.Abs(l.LaterMean-l.Mean) > typical(l.ForecastError)/2:
		shift := fmt.Sprintf("But both missed an overall move, from %s to %s.", l.Show(l.Mean), l.Show(l.LaterMean))
		return format.Phrase{Long: text.Long, Short: short}.Then(shift)
	case l.MeanError < 0.9*min(l.RawError, l.ForecastError):
		return format.Phrase{Long: text.Long, Short: short}.Then("Giving all the mean did better still (" + mean + ").")
	}
	return text
}

// Why explains the forecasts.
const Why = "The smaller a unit, the more of its rate is luck, which does not repeat. " +
	"So each forecast moves toward the mean: far for a small unit, and hardly at all for a large one."

// Ranks is a table of some units, with their raw and forecast ranks. With nameWidth above 0 it is narrow: the names are
// cut to that, and the counts, intervals and later rates left out.
func (l *League) Ranks(units []league.Unit, nameWidth int) doc.Table {
	s := l.Standings()
	t := doc.Table{Headings: []string{"", "events", "trials", "rate", "rank", "forecast", "rank",
		format.Percent(l.Level) + " interval", "later"}}
	for _, u := range units {
		t.Rows = append(t.Rows, []string{l.Name(u), format.Datum(u.Events), format.Datum(u.Trials), l.Show(u.Rate),
			format.Count(s.ByRate.Rank(u.Rate)), l.Show(u.Forecast), format.Count(s.ByForecast.Rank(u.Forecast)),
			format.Interval(l.Interval(u), l.Show), l.Show(u.Later)})
	}
	trim := func(row []string) []string {
		if nameWidth > 0 {
			return append([]string{format.Cut(row[0], nameWidth, "…")}, row[3:7]...)
		} else if l.Later == table.None {
			return row[:len(row)-1]
		}
		return row
	}
	for i := range t.Rows {
		t.Rows[i] = trim(t.Rows[i])
	}
	t.Headings = trim(t.Headings)
	return t
}
