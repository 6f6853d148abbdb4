package study

import (
	"math"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

const (
	lurkerRows  = 20_000 // more are sampled
	lurkerAlarm = 0.01   // for all the columns together
	strongTrend = 0.7    // the r with time from which a series is said to rise or fall
	maxSuspects = 5
	maxLevels   = 12
)

// Lurker looks through the other columns for groups that reverse the trend, and then for a time
// that x and y both follow. It is nil if there are none. Its time is bounded.
func (s *Study) Lurker() *Finding {
	groupings, times := s.suspects()
	if groupings == nil && times == nil {
		return nil
	}
	rows, parts := s.Table.Spread(slices.Concat(groupings, times), lurkerRows)
	sample := s.sampleOf(rows)
	x, y, weights := sample.x, sample.y, sample.weights
	for i, j := range groupings {
		if s.isReversedBy(parts[i], x, y, weights, lurkerAlarm/float64(len(groupings))) {
			return &Finding{Kind: Reversal, Role: &dataset.RoleGroup, Column: j}
		}
	}
	for i, j := range times {
		if s.sharesTrend(j, parts[len(groupings)+i].Values, x, y) {
			return &Finding{Kind: SharedTrend, Role: &dataset.RoleControl, Column: j}
		}
	}
	return nil
}

// suspects lists the first few columns of categories, and of times, that are not in use.
func (s *Study) suspects() (groupings, times []int) {
	if !s.Fit.Model.HasR() || !(math.Abs(s.Fit.R.V) >= minReversed) {
		return nil, nil
	}
	inUse := s.Analysis.Columns
	inUse.Label = table.None
	used := s.Inputs(inUse.All()...)
	for j, c := range s.Source.Table.Columns {
		switch {
		case c.Hidden || c.Question != nil || slices.Contains(used, j):
		case c.Kind == table.Text && len(c.Distinct(maxLevels+1, s.Table.Head())) <= maxLevels:
			groupings = append(groupings, j)
		case c.Kind != table.Text && s.IsTime(j) && !s.xIsTime():
			times = append(times, j)
		}
	}
	return groupings[:min(len(groupings), maxSuspects)], times[:min(len(times), maxSuspects)]
}

func (s *Study) isReversedBy(groups *table.Column, x, y, weights []float64, level float64) bool {
	codes, names := groups.Groups()
	if len(names) > maxLevels {
		return false
	}
	all := make([]Group, len(names)+1) // the last is the rest together
	for i, code := range codes {
		if code < 0 || math.IsNaN(x[i]) {
			continue
		}
		for _, g := range []*Group{&all[code], &all[len(names)]} {
			g.X, g.Y, g.weights = append(g.X, x[i]), append(g.Y, y[i]), append(g.weights, weights[i])
		}
	}
	for i := range all {
		all[i].Fit = stats.NewFit(s.Fit.Model.Summarize(all[i].X, all[i].Y, all[i].weights))
	}
	g := Groups{All: all[:len(names)], Pooled: all[len(names)].Fit}
	_, _, reversed := g.against(level)
	return reversed && g.Pooled.R.V*s.Fit.R.V > 0
}

// sharesTrend needs a row for each time, and both x and y to follow it strongly and by more than chance.
func (s *Study) sharesTrend(column int, times, x, y []float64) bool {
	times = slices.Clone(times)
	for i := range times {
		if math.IsNaN(x[i]) {
			times[i] = math.NaN()
		}
	}
	follows := func(values []float64) bool {
		fit := stats.FitPoints(times, values)
		return math.Abs(fit.R.V) >= strongTrend &&
			(fit.Exact && fit.N > 3 || fit.Infer(DefaultLevel).Slope.P.V < lurkerAlarm)
	}
	return follows(x) && follows(y) && s.ordersRows(column, slices.DeleteFunc(slices.Clone(times), math.IsNaN))
}
