// Package explore is the scatter plot with its residuals, where points are handled.
package explore

import (
	"math"

	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/overlaytext"
	"fulcrum/internal/explain/panel"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/stats"
	"fulcrum/views"
)

// Screen implements [ui.Screen].
type Screen struct {
	bench *workbench.Workbench
	host  *ui.Host
	state
	pointer *pointer // nil unless a mouse button is down

	// The axes hold still until the user moves them, or these change.
	source *dataset.Source
	loaded *points.Set
	// cursorOn is the id of the selection that the cursor last went to.
	cursorOn int
	// browsedTo is the id of the last selection that the cursor made by landing on a point.
	browsedTo int
	// typed is the workbench's count of typed points when the axes last followed them.
	typed int
	// autoWindow is where the axes of live data were last put, other than by the user.
	autoWindow chart.Window

	unmoved        unmovedPoints
	boxed          job.Memo[boxKey, points.Rows]
	scatter, lower *views.Plot
	robust         job.Memo[*explain.Study, *resistant.Robust]
	robustAsLoaded job.Memo[*points.Set, *resistant.Robust]
	smooth         job.Memo[*explain.Study, *resistant.Smooth]
	errorSample    job.Memo[*explain.Study, []chart.XY]
	tipping        tippingWork
}

// New makes the screen.
func New(bench *workbench.Workbench, host *ui.Host) *Screen {
	return &Screen{bench: bench, host: host}
}

func (*Screen) Title() string { return "Explore" }

// sync starts afresh on other data, fits the axes to other columns, and takes the cursor to a new selection.
func (e *Screen) sync() {
	s := e.bench.Study
	if s.Source != e.source {
		e.state, e.source, e.loaded, e.cursorOn = state{}, s.Source, nil, 0
	}
	if s.Loaded != e.loaded {
		e.Manual = nil
		e.resetGesture()
		e.fitAxes()
		e.loaded = s.Loaded
		e.Cursor, e.CursorShown = e.Window.Middle(), s.Set.Len() == 0
	}
	e.Show.keepValid(s.Fit.Model)
	e.followTyping()
	if e.isBoxing() && !e.bench.Cost(job.Pick).Quick() && !e.bench.ViewOnly { // it is selected in the background
		e.stretchBox()
	}
	if e.Tipping.Over != e.Show {
		e.leaveTipping()
	}
	if p, one := e.bench.Only(); one && e.cursorOn != e.bench.SelectionID() {
		e.Cursor, e.cursorOn = chart.XY{X: p.X, Y: p.Y}, e.bench.SelectionID()
		if !e.isHolding() && e.pointer == nil && !e.bench.JustEdited {
			e.scrollTo(e.Cursor)
		}
	}
	if !e.isHolding() {
		e.ZScale = charts.ZScaleOf(&s.Fit)
	}
	e.bench.FitByEye = e.Manual.conceals()
}

// Update implements [ui.Updater]. It also widens the axes, once, for a new prediction or solution. They go back when
// there is neither, unless they have been moved since.
func (e *Screen) Update() {
	e.sync()
	if e.showsTipping() {
		return
	}
	if e.Window != e.Widened {
		e.Unwidened = e.Window
	}
	p, predicting := e.prediction()
	if predicting && p.X != e.WidenedFor {
		e.Window, e.WidenedFor = e.Window.WithPrediction(p), p.X
	}
	if solve := e.bench.Study.Analysis.Solve; solve != e.SolvedFor {
		e.Window, e.SolvedFor = e.Window.WithSolutions(e.bench.Solutions()), solve
	}
	if !predicting && e.SolvedFor == "" {
		e.Window, e.WidenedFor = e.Unwidened, math.NaN()
	}
	e.Widened = e.Window
}

func (e *Screen) Compose(body *ui.Body, area views.Rect) {
	body.OnMouse(e.mouse)
	if e.showsTipping() {
		e.composeTipping(body, area)
		return
	}
	if e.Manual != nil {
		body.Caption = overlaytext.ManualFitCaption(e.bench.Study, e.Manual.Line, e.Manual.Revealed)
	}
	card := e.fitCard()
	card.Other, card.OtherName = e.otherFit()
	plots, side, folded := views.WithCard(area)
	e.layOut(body, plots, e.describe(card))
	e.scatter.Notes = e.notes(card, folded)
	if e.bench.IsEnlarged() {
		e.lower.Notes = e.scatter.Notes
	}

	field := e.scatter.Chart.Field
	body.Message, body.Hints = e.message(field), e.hints()
	e.addGuidance(body)
	body.Add(views.CardSide(e.host.Theme, card.Card(), side, folded, e.sideItems(side, card, field),
		e.extraSections(side, card)...))
}

// prediction is at the chosen x, if there is one. It asks for the diagnosis only then, which spares a drag the work.
func (e *Screen) prediction() (stats.Prediction, bool) {
	if !e.bench.Predicting {
		return stats.Prediction{}, false
	}
	return e.bench.Prediction(e.bench.Inference().Suited())
}

// showsEveryInterval is false for a plain prediction. A lesson may ask about any of them.
func (e *Screen) showsEveryInterval() bool { return e.Show.Bands || !e.bench.Shown().Guidance }

// isOwnData reports whether the user brought the data, and so wants conclusions before things to try.
func (e *Screen) isOwnData() bool {
	kind := e.bench.Study.Source.Kind
	return kind == dataset.FromFile || kind == dataset.FromPipe || kind == dataset.FromPaste
}

// otherFit is the fit that the next action would give, and its heading.
func (e *Screen) otherFit() (*stats.Fit, string) {
	c := e.bench.Contrast()
	switch {
	case c != nil && c.With:
		return &c.Fit, "with"
	case c != nil:
		return &c.Fit, "without"
	case e.previewsAddition():
		at := e.cursorPlace()
		return e.bench.Study.FitWith(at.X, at.Y), "if added"
	}
	return nil, ""
}

func (e *Screen) previewsAddition() bool {
	return e.bench.Shown().Previews && e.cursorIsFree() && len(e.bench.Selection()) == 0 && !e.isBoxing()
}

// cursorIsFree reports whether the cursor shows, and the arrows are not busy with a line or a prediction.
func (e *Screen) cursorIsFree() bool { return e.CursorShown && e.Manual == nil && !e.bench.Predicting }

// describe says what the two charts show.
func (e *Screen) describe(card panel.FitCard) *charts.Exploration {
	bench, s := e.bench, e.bench.Study
	x := &charts.Exploration{
		Study: s, Window: e.Window, ResidualRange: e.Residuals, Signs: e.Show.Signs, Influence: e.Show.Influence,
		HideLine: !bench.Shown().Line, HidePoints: !bench.Shown().Points,
		Other: card.Other, OtherName: card.OtherName, Selection: bench.Selection(), Held: e.isHolding(),
	}
	x.Grouping, x.Named, x.Browsing = bench.Grouping(), e.namedRows(), e.browsedTo == bench.SelectionID()
	if e.Show.Standardised {
		x.ZScale = &e.ZScale
	}
	if e.Manual != nil {
		x.Manual = new(e.Manual.Line)
	}
	if e.isBoxing() {
		x.Box = &[2]chart.XY{e.corner, e.Cursor}
	}
	if _, one := bench.Only(); e.cursorIsFree() && (!one || x.Box != nil) {
		x.Cursor = new(e.Cursor)
	}
	if x.HideLine {
		return x
	}
	if p, predicting := e.prediction(); predicting {
		x.Prediction = &p
	}
	x.Solutions = e.bench.Solutions()
	if e.Show.Bands || x.Prediction != nil || x.Solutions != nil {
		x.Bands, x.BothBands = bench.Inference(), e.showsEveryInterval()
	}
	if e.Show.Resistant {
		x.WantsRobust, x.Robust = true, e.currentRobust()
	}
	if e.Show.Lowess {
		x.Smooth = e.smooth.Current(e.host.Jobs, s, bench.Cost(job.Pair),
			func() *resistant.Smooth { return resistant.NewSmooth(&s.Study) })
		x.SmoothPending = x.Smooth == nil
	}
	return x
}

func (e *Screen) layOut(body *ui.Body, box views.Rect, x *charts.Exploration) {
	bench, upper := e.bench, x.Scatter()
	selection, residuals := bench.CloudKey(), x.Residuals()
	if still := *x; e.cloudStudy() != x.Study {
		still.Study, selection.Study = e.unmoved.study, e.unmoved.study
		upper.Clouds, residuals.Clouds = still.Scatter().Clouds, still.Residuals().Clouds
	}
	cost := bench.Cost(job.Walk)
	if len(upper.Clouds) <= 3 {
		cost = max(bench.Cost(job.Bin), job.Walk.Times(len(bench.Selection())))
	}
	switch {
	case bench.IsEnlarged():
		e.scatter, e.lower = body.Plot(box, upper), body.Plot(box, residuals)
	case e.Show.ScatterAlone || box.H < 12:
		e.scatter, e.lower = views.NewPlot(box, upper), nil
		body.Add(e.scatter)
	default:
		e.scatter, e.lower = views.NewFitStack(box, upper, residuals)
		body.Add(e.scatter, e.lower)
	}
	e.drawErrors()
	clouds := []any{selection, e.Show.Signs, x.Grouping, x.HighlightedGroup()}
	body.Bins.Fill(e.scatter, cost, clouds...)
	e.scatter.Pending = e.scatter.Pending || x.Bands != nil && x.Bands.Pending
	if e.lower == nil {
		return
	}
	if e.Manual != nil {
		e.lower.Title, clouds = "your residuals", append(clouds, e.Manual.Line)
	}
	body.Bins.Fill(e.lower, cost, clouds...)
}

// namedRows is the rows that findings speak of. There are none while the user has a selection
// of their own, or while a lesson or a teacher wants them found by eye.
func (e *Screen) namedRows() points.Rows {
	bench := e.bench
	if !bench.Shown().Guidance || !bench.Shown().LineNumbers || len(bench.Selection()) > 0 || bench.IsLarge() {
		return nil
	}
	if d := bench.Findings(); d != nil {
		return d.Rows()
	}
	return nil
}

func (e *Screen) currentRobust() *resistant.Robust {
	return e.robust.Current(e.host.Jobs, e.bench.Study, e.bench.Cost(job.Pair), robustOf(e.bench.Study))
}

func (e *Screen) loadedRobust() *resistant.Robust {
	loaded := e.bench.Study.Snapshot
	if loaded.Set == loaded.Loaded || e.bench.IsLarge() { // ranking millions of rows twice takes too long
		return e.currentRobust()
	}
	loaded.Set = loaded.Loaded
	return e.robustAsLoaded.Current(e.host.Jobs, loaded.Set, e.bench.Cost(job.Pair), robustOf(explain.New(loaded)))
}

func robustOf(s *explain.Study) func() *resistant.Robust {
	return func() *resistant.Robust { return resistant.NewRobust(&s.Study) }
}
