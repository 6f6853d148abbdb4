package workbench

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// SelectionKey identifies a selection of a study, for a memo.
type SelectionKey struct {
	Study *explain.Study
	id    int
}

// Selection is the selected rows. They must not be changed.
func (w *Workbench) Selection() points.Rows { return w.selection }

// SelectionID changes whenever rows are selected, even the same ones. It is never 0.
func (w *Workbench) SelectionID() int { return w.selectionID }

// Select replaces the selection with rows in rising order, or with none.
func (w *Workbench) Select(rows ...int) {
	w.setSelection(rows)
	w.JustEdited = false
}

func (w *Workbench) setSelection(rows points.Rows) {
	w.selection = rows
	w.selectionID++
}

// Only is the selected point, if exactly one is selected.
func (w *Workbench) Only() (points.Point, bool) {
	if len(w.selection) != 1 {
		return w.Study.Set.At(-1), false
	}
	return w.Study.Set.At(w.selection[0]), true
}

func (w *Workbench) selectionKey() SelectionKey { return SelectionKey{w.Study, w.selectionID} }

// CloudKey identifies the selection only when it is drawn as a cloud, so that
// selecting single points bins nothing again.
func (w *Workbench) CloudKey() SelectionKey {
	if len(w.selection) > 1 {
		return w.selectionKey()
	}
	return SelectionKey{Study: w.Study}
}

// SelectedByRank reports whether the selection was made by influence.
func (w *Workbench) SelectedByRank() bool { return w.selectionKey() == w.selectedByRank }

// Contrast is the fit without the selection; nil if nothing is selected, or it is pending or not to be shown.
func (w *Workbench) Contrast() *study.Contrast {
	s, rows := w.Study, w.selection
	if len(rows) == 0 || !w.Shown().Previews {
		return nil
	}
	cost := min(w.Cost(job.Walk), job.Pick.Times(len(rows)*points.BlockSize)) // each row may alter one block
	return w.contrast.Current(w.host.Jobs, w.selectionKey(), cost,
		func() *study.Contrast { return new(s.Contrast(rows)) })
}

// CheckedContrast is Contrast for [Workbench.Checked].
func (w *Workbench) CheckedContrast() *study.Contrast {
	rows := w.selection
	if len(rows) == 0 || !w.Shown().Previews {
		return nil
	}
	switch s := w.Checked(); s {
	case nil:
		return nil
	case w.Study:
		return w.Contrast()
	default:
		return w.heldContrast.Current(w.host.Jobs, w.selectionKey(), w.heldCost(), func() *study.Contrast {
			s.AlongX() // describing a row needs it, and its first use walks the data
			return new(s.Contrast(rows))
		})
	}
}

// SelectionName names the selected rows, as their cluster if they are one.
func (w *Workbench) SelectionName() string {
	s, rows := w.Study, w.selection
	d := w.lastFindings()
	if d == nil || d.Clusters == nil || len(rows) < 2 || d.Clusters.CodeOf(rows[0]) < 0 {
		return s.Name(rows...)
	}
	cost := job.Pick.Times(len(d.Clusters.Members(d.Clusters.CodeOf(rows[0]))))
	name := w.name.Current(w.host.Jobs, w.selectionKey(), cost, func() string { return s.NameAmong(d.Clusters, rows) })
	return cmp.Or(name, s.Name(rows...))
}

// SelectionText describes the selection; it is empty if there is none.
func (w *Workbench) SelectionText() format.Phrase {
	c := w.CheckedContrast()
	switch {
	case len(w.selection) == 0:
		return format.Phrase{}
	case c == nil || !w.Shown().Points:
		return format.Phrasef("%s selected", w.SelectionName()).Sentence()
	case len(c.Rows) > 1:
		if d := w.Findings(); d != nil && d.Hidden != nil && slices.Equal(c.Rows, d.Hidden.Rows) {
			return w.Checked().HiddenText(d.Hidden)
		}
	}
	return w.Checked().DescribeAs(*c, w.SelectionName())
}

// LetPick lets the mouse select and drop the points of a plot.
func (w *Workbench) LetPick(body *ui.Body, p *views.Plot) {
	body.OnMouse(func(e tea.MouseEvent) { w.PickOn(p, e) })
}

// PickOn selects the point under a click on any plot of the data, and drops or
// brings back the one under a right-click. It reports whether there was one.
func (w *Workbench) PickOn(p *views.Plot, e tea.MouseEvent) bool {
	if e.Action != tea.MouseActionPress || e.IsWheel() {
		return false
	}
	row, ok := p.Pick(e.X, e.Y)
	if !ok || !w.Study.Set.At(row).Visible() {
		return false
	}
	right := e.Button == tea.MouseButtonRight
	if !p.ShowsSelectedAt(e.X, e.Y) && (!right || !w.selection.Has(row)) {
		w.Select(row)
	}
	if right {
		w.ToggleDropped()
	}
	return true
}

func (w *Workbench) selectNeighbour(direction int) {
	from, _ := w.Only()
	if next, ok := w.Study.Set.Neighbour(from, direction); ok {
		w.Select(next.Row)
	} else {
		w.host.Warn("There are no points.")
	}
}

// maxRanked is how many rows, or clusters, are stepped through before starting again.
const maxRanked = 20

func (w *Workbench) selectInfluential() {
	s := w.holdFixed(job.AtOnce).checked
	rank := func() []study.Ranked { return s.Extremes(maxRanked).Influential }
	ranked := w.ranking.Current(w.host.Jobs, s, job.AtOnce, rank)
	if len(ranked) == 0 {
		why := cmp.Or(s.Missing(&s.Fit), s.ExactText())
		w.host.Warnf("No point matters more than another (%s).", why)
		return
	}
	next := 0
	if w.SelectedByRank() {
		next = (slices.IndexFunc(ranked, func(r study.Ranked) bool { return r.Row == w.selection[0] }) +
			1) % len(ranked)
	}
	w.Select(ranked[next].Row)
	w.selectedByRank = w.selectionKey()
}

// selectGroup selects the cluster of a selected point, or else the next of the groups that matter.
func (w *Workbench) selectGroup() {
	d := w.diagnose(w.holdFixed(job.AtOnce).checked, job.AtOnce)
	groups := w.groupsThatMatter(d)
	at := slices.IndexFunc(groups, func(rows points.Rows) bool { return slices.Equal(rows, w.selection) })
	p, one := w.Only()
	switch c := d.Clusters; {
	case one && at < 0 && c != nil && c.CodeOf(p.Row) >= 0:
		w.Select(w.Study.RowsOf(c.Grouping, c.CodeOf(p.Row))...)
	case groups != nil:
		w.Select(groups[(at+1)%len(groups)]...)
	case w.host.Refuse(w.Study.WhyPlainOnly("the search for a hidden group")):
	case w.Study.Analysis.NoClusters:
		w.host.Say("No small group of points was found that turns the line, and clusters are turned off.")
	default:
		w.host.Say("No small group of points was found that turns the line while hiding one another, " +
			"and no clusters.")
	}
}

// groupsThatMatter is the rows of the warning, unless they are only the most influential one, and the clusters by
// influence.
func (w *Workbench) groupsThatMatter(d *explain.Diagnosis) (groups []points.Rows) {
	for _, code := range d.Clusters.Ranking(maxRanked) {
		groups = append(groups, w.Study.RowsOf(d.Clusters.Grouping, code))
	}
	warned := d.Reliance.Rows
	isWarned := func(rows points.Rows) bool { return slices.Equal(rows, warned) }
	switch {
	case warned == nil || isWarned(d.Most.Rows):
		return groups
	case d.Reliance.ClusterLeads:
		return slices.Concat(groups[:1], []points.Rows{warned}, slices.DeleteFunc(groups[1:], isWarned))
	}
	return slices.Insert(slices.DeleteFunc(groups, isWarned), 0, warned)
}
