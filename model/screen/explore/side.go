package explore

import (
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/views"
)

// tallSide is the height from which the side panel has room for conclusions that nobody asked for.
const tallSide = 30

func (e *Screen) fitCard() panel.FitCard {
	bench := e.bench
	return panel.FitCard{
		Study: bench.Study, Before: bench.Before, JustEdited: bench.JustEdited, Standardised: e.Show.Standardised,
		HideAll: !bench.Shown().Numbers, HideLine: e.Manual.conceals(), Note: bench.Study.LeftOutCount(),
	}
}

// Results implements [ui.Presenter], for when there is no side panel to show them.
func (e *Screen) Results(area views.Rect) []doc.Result {
	if _, _, folded := views.WithSide(area); !folded && !e.bench.IsEnlarged() {
		return nil
	}
	return e.fitCard().Card().Results()
}

// notes name the data and say what was done to them, in ever fewer words. Without a side
// panel they also count the rows that are left out, and over an enlarged chart they give the fit.
func (e *Screen) notes(card panel.FitCard, folded bool) []string {
	s, status := e.bench.Study, e.bench.ChangesText()
	if folded || e.bench.IsEnlarged() {
		status = strings.Join(e.bench.Status(), ", ")
	}
	count := s.Count()
	if results := card.Card().Results(); e.bench.IsEnlarged() && s.Fit.RSquared.OK() && !e.host.Theme.Present {
		count = results[0].Label + " " + results[0].Figure + ", " + results[1].Label + " " +
			results[1].Figure + ", " + count
	}
	if status == "" {
		return []string{s.Source.Title() + ", " + count, s.Source.Name + ", " + count, count, s.Count()}
	}
	count += " (" + status + ")"
	return []string{s.Source.Title() + ", " + count, s.Source.Name + ", " + count, count,
		s.Count() + " (" + status + ")", status}
}

// sideItems is what the side panel shows under the fit.
func (e *Screen) sideItems(box views.Rect, field *chart.Field) []doc.Block {
	bench, s := e.bench, e.bench.Study
	shown := bench.Shown()
	showsFit := shown.LineNumbers
	var items []doc.Block
	if e.Manual != nil {
		items = append(items, panel.OwnLineItems(s, e.Manual.Line, e.Manual.Revealed)...)
	}
	if s.Analysis.Solve != "" && showsFit && shown.Line {
		items = append(items, panel.SolutionItems(s, bench.Inference())...)
	}
	if p, ok := e.prediction(); ok && showsFit {
		items = append(items, panel.PredictionItems(s, bench.Inference(), p)...)
	} else if e.Show.Bands && showsFit {
		items = append(items, panel.SlopeItems(s, bench.Inference())...)
	}
	if field != nil {
		items = append(items, views.FieldItems(e.host.Theme, field, s.PivotName())...)
	}
	if e.Show.Resistant && shown.Numbers {
		items = append(items, panel.RobustItems(s, e.currentRobust(), e.loadedRobust())...)
	}
	if (e.Show.Trace || e.walk() != nil) && showsFit {
		items = append(items, panel.Trace(s, e.trace(), max(1, (box.H-24)/5))...)
	}
	p, one := bench.Only()
	switch {
	case one && showsFit && shown.Points:
		items = append(items, panel.PointItems(s, e.checkedAtRest(), p, shown.Previews)...)
	case len(bench.Selection()) > 1:
		items = append(items, doc.Heading("Selection"), doc.Pair("points", format.Count(len(bench.Selection()))))
	case e.cursorIsFree():
		items = append(items, doc.Heading("Cursor"))
		items = append(items, panel.PlaceItems(s, e.cursorPlace())...)
	case len(items) == 0 && s.Set.DroppedCount() > 0:
		items = panel.DroppedItems(s)
		if showsFit && e.isOwnData() && box.H < tallSide {
			items = append(panel.SlopeItems(s, bench.Inference()), items...)
		}
	case len(items) > 0 || !bench.Shown().Guidance || e.host.Theme.Present || box.H >= tallSide && showsFit:
	case showsFit && !s.Fit.Model.Plain():
		items = panel.SlopeItems(s, bench.Inference())
	case s.Source.Kind == dataset.FromSample:
		items = panel.SampleItems(s)
	case showsFit && e.isOwnData():
		items = panel.SlopeItems(s, bench.Inference())
	}
	if box.H < tallSide && e.isIdle() && !e.saysMost() {
		items = append(panel.MostItems(bench.Checked(), e.reliance()), items...)
	}
	return items
}

// isIdle reports whether the user has asked for nothing that the side panel would show.
func (e *Screen) isIdle() bool {
	bench, show := e.bench, e.Show
	return len(bench.Selection()) == 0 && !e.CursorShown && e.Manual == nil && !bench.Predicting &&
		bench.Study.Analysis.Solve == "" && !show.Bands && !show.Resistant && !show.Trace && show.Influence == "" &&
		!e.host.Theme.Present && e.reliance() != nil
}

// checkedAtRest is [workbench.Workbench.Checked], but spares a drag the fitting of controls: the point's figures are
// then those of the drawn line.
func (e *Screen) checkedAtRest() *explain.Study {
	if e.heldPoint() != nil {
		return e.bench.Study
	}
	return e.bench.Checked()
}

// extraSections fill whatever room the side panel has left, the most useful first.
func (e *Screen) extraSections(box views.Rect, card panel.FitCard) (sections [][]doc.Block) {
	bench, s := e.bench, e.bench.Study
	if !s.Fit.RSquared.OK() || !bench.Shown().LineNumbers || card.Standardised || !bench.Shown().Guidance {
		return nil
	}
	words := panel.WordItems(s)
	if box.H < tallSide || bench.Hidden.Any() {
		return append(sections, words)
	}
	trace := panel.Trace(s, e.trace(), 2)
	if e.Show.Trace || e.walk() != nil || bench.Before == nil {
		trace = nil
	}
	if held := e.heldPoint(); held != nil && held.Moved { // diagnosing each step would slow the drag
		return append(sections, trace, words)
	}
	if !e.Show.Bands || bench.Predicting { // else it is shown already
		sections = append(sections, panel.SlopeItems(s, bench.Inference()))
	}
	checked, d := bench.Checked(), bench.Findings()
	selected, _ := bench.Only()
	sections = append(sections, panel.FindingItems(checked, d, bench.GroupFinding()),
		panel.InfluenceItems(checked, d, selected.Row), trace, words)
	if s.Source.Kind == dataset.FromSample {
		sections = append(sections, panel.SampleItems(s))
	}
	return sections
}
