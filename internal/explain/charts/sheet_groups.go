package charts

import (
	"fmt"
	"math"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// groupsToMark is the groups that a chart of all the rows should tell apart, or
// nil. It notes any that it cannot.
func (m *sheetMaker) groupsToMark() *explain.Groups {
	s := m.study
	if s.Analysis.Group == table.None {
		return nil
	}
	groups, err := s.Groups()
	switch {
	case err != nil:
		m.Note(format.Sentence("no groups are marked: " + err.Error()))
		return nil
	case len(groups.All) <= chart.GroupRoles:
	// The sample's suggestion, which would fade most of its points.
	case s.Column(s.Analysis.Group).Name == s.Source.Sample.Group:
		m.Note(fmt.Sprintf("The %d groups of %s are too many to mark here.", len(groups.All), groups.Column))
		return nil
	default:
		m.Note(fmt.Sprintf("The first %d of the %s groups of %s are marked, and the rest are faint.",
			chart.GroupRoles, format.Count(len(groups.All)), groups.Column))
	}
	m.noteUngrouped(groups)
	return groups
}

func (m *sheetMaker) noteUngrouped(groups *explain.Groups) {
	if left := len(groups.Ungrouped.Rows); left > 0 {
		m.Note(fmt.Sprintf("In no group, for lack of %s: %s.", groups.Column, format.Plural(left, "row")))
	}
}

func (m *sheetMaker) addGroups(groups *explain.Groups) {
	s := m.study
	m.noteUngrouped(groups)
	w, shown := chart.DataWindow(s.Set), len(groups.All)
	for _, x := range m.Predict {
		w = w.WithPrediction(stats.Prediction{X: x, Y: s.Fit.Fitted(x),
			Prediction: stats.Interval{Low: w.Y.Min, High: w.Y.Max}})
	}
	predict := func(c *chart.Chart, g *study.Group, name string) {
		for _, x := range m.Predict {
			if y := g.Fit.Fitted(x); y.OK() {
				c.AddMark(chart.Target, chart.XY{x, y.V}, name+s.Y.EstimateWithUnit(y.V))
			}
		}
	}
	switch {
	case m.kind == KindMeans:
		m.Charts = []chart.Chart{GroupMeans(s, groups, w)}
		name, rows := s.Strength(&groups.Pooled)
		_, means := s.Strength(&groups.Means)
		m.Subtitle = fmt.Sprintf("%s = %s for rows, %s for group means",
			name, format.Value(rows, format.Unit), format.Value(means, format.Unit))
		if !means.OK() {
			m.Note(s.MeansText(groups))
		}
	case m.kind == KindTogether || shown == 0:
		m.Charts, shown = []chart.Chart{Together(s, groups, 0, w)}, min(shown, chart.GroupRoles)
		for i := range shown {
			predict(&m.Charts[0], &groups.All[i], format.Name(groups.All[i].Name)+" ")
		}
		m.Subtitle = "pooled: " + m.Subtitle
	default:
		shown = min(shown, chart.MaxMultiples)
		m.Title, m.Subtitle = m.Title+", by "+groups.Column, "pooled: "+m.Subtitle
		m.Columns = int(math.Ceil(math.Sqrt(float64(shown))))
		if shown == 3 { // two by two would leave a quarter empty
			m.Columns = 3
		}
		for i := range shown {
			c := OneGroup(s, groups, i, w)
			predict(&c, &groups.All[i], "")
			c.Title = format.Cut(c.Title, 16, "…") + ": " + s.GroupFigures(&groups.All[i].Fit)
			m.Charts = append(m.Charts, c)
		}
	}
	if m.kind == KindGroups && shown == 1 { // a lone chart goes under the sheet's title
		m.Title += ": " + format.Name(groups.All[0].Name)
	}
	if shown < len(groups.All) {
		m.Subtitle += fmt.Sprintf(";  the first %d of %d groups", shown, len(groups.All))
	}
}
