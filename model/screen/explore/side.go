package explore

import (
	"slices"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// tallSide is the height from which the side panel has room for conclusions that nobody asked for.
const tallSide = 30

func (e *Screen) fitCard() panel.FitCard {
	bench := e.bench
	return panel.FitCard{
		Study: bench.Study, Before: bench.Before, JustEdited: bench.JustEdited, Standardised: e.Show.Standardised,
		HideAll: !bench.Shown().Numbers, HideLine: e.Manual.conceals(), Note: bench.Study.LeftOutCount(),
		Trace: e.trace(), Explains: bench.Shown().Guidance,
	}
}

// Results implements [ui.Presenter], for when there is no side panel to show them.
func (e *Screen) Results(area views.Rect) []doc.Result {
	if _, _, folded := views.WithCard(area); !folded && !e.bench.IsEnlarged() {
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
func (e *Screen) sideItems(box views.Rect, card panel.FitCard, field *chart.Field) []doc.Block {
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
		items = append(items, panel.PredictionItems(s, bench.Inference(), p, e.showsEveryInterval())...)
	} else if e.Show.Bands && showsFit {
		items = append(items, panel.SlopeItems(s, bench.Inference())...)
	}
	if field != nil {
		items = append(items, views.FieldItems(e.host.Theme, field, s.PivotName())...)
	}
	if e.Show.Resistant && shown.Numbers {
		items = append(items, panel.RobustItems(s, e.currentRobust(), e.loadedRobust())...)
	}
	if (e.Show.Trace || e.kind == walking) && showsFit {
		items = append(items, card.Large(max(2, (box.H-16)/5))...)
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
	}
	return items
}

// checkedAtRest is [workbench.Workbench.Checked], but spares a drag the fitting of controls: the point's figures are
// then those of the drawn line.
func (e *Screen) checkedAtRest() *explain.Study {
	if e.isHolding() {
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
	words, isTall := panel.WordItems(s), box.H >= tallSide
	// Diagnosing each step would slow a drag, and a low panel keeps to what was asked for.
	if held := e.heldPoint(); bench.Hidden.Any() || held != nil && held.Moved ||
		!isTall && (len(bench.Selection()) > 0 || e.CursorShown) {
		return append(sections, words)
	}
	checked, d := bench.Checked(), bench.Findings()
	selected, _ := bench.Only()
	sections = append(sections, panel.RestsOnItems(checked, d, selected.Row, ui.Either(isTall, 4, 2)))
	if !e.Show.Bands && !bench.Predicting && (isTall || e.isOwnData() || !s.Fit.Model.Plain()) {
		// The interval is what a choice of another fit changes most.
		sections = slices.Insert(sections, ui.Either(s.Fit.Model.Plain(), 1, 0), panel.SlopeItems(s, bench.Inference()))
	}
	if isTall {
		sections = append(sections, panel.FindingItems(checked, d, bench.GroupFinding()))
	}
	return append(sections, words)
}
