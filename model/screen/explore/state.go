package explore

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/explain/charts"
	"fulcrum/model/ui"
	"fulcrum/stats"
)

// state is what the user has set. It starts afresh with each data set.
type state struct {
	Window     chart.Window `cbor:"window"`
	Residuals  chart.Range  `cbor:"residuals"`
	WidenedFor float64      `cbor:"widenedFor"` // the x of the prediction that the window was last widened for
	SolvedFor  string       `cbor:"solvedFor"`  // the same, for the values of y that are solved for
	// Widened is the window as it was last drawn, and Unwidened the same without the room made for those.
	Widened   chart.Window `cbor:"widened"`
	Unwidened chart.Window `cbor:"unwidened"`

	Cursor      chart.XY      `cbor:"cursor"`
	CursorShown bool          `cbor:"cursorShown"`
	Manual      *manualFit    `cbor:"manual"` // nil unless the user is fitting a line by eye
	Show        overlays      `cbor:"show"`
	Tipping     tippingState  `cbor:"tipping"`
	ZScale      charts.ZScale `cbor:"-"` // labels standardised axes, and holds still while a point moves

	gesture `cbor:"-"`
}

// overlays is what is drawn besides the points and the line.
type overlays struct {
	Influence    charts.Quantity `cbor:"influence"` // "" for no map
	Trace        bool            `cbor:"trace"`
	Resistant    bool            `cbor:"resistant"`
	Lowess       bool            `cbor:"lowess"`
	Bands        bool            `cbor:"bands"`
	Signs        bool            `cbor:"signs"`
	Standardised bool            `cbor:"standardised"`
	ScatterAlone bool            `cbor:"scatterAlone"`
}

// keepValid turns off the overlays that have no meaning for a model.
func (o *overlays) keepValid(m stats.Model) {
	if !m.Plain() {
		o.Signs, o.Standardised = false, false
	}
	if !m.HasSlope() || !m.HasR() && o.Influence == charts.OfR {
		o.Influence = ""
	}
}

// savedState is the screen as plain data.
type savedState struct {
	State state `cbor:"state"`
	// These say whether State had caught up with the workbench's source, axes and selection.
	OfSource    bool `cbor:"ofSource"`
	OfAxes      bool `cbor:"ofAxes"`
	OfSelection bool `cbor:"ofSelection"`
}

func (s state) clone() state {
	if s.Manual != nil {
		s.Manual = new(*s.Manual)
	}
	return s
}

func (e *Screen) State() any {
	s := e.bench.Study
	return savedState{e.clone(), e.source == s.Source, e.loaded == s.Loaded, e.cursorOn == e.bench.SelectionID()}
}

func (e *Screen) Adopt(state any) {
	saved, s := state.(savedState), e.bench.Study
	e.state, e.pointer = saved.State.clone(), nil
	e.source, e.loaded = ui.Either(saved.OfSource, s.Source, nil), ui.Either(saved.OfAxes, s.Loaded, nil)
	e.cursorOn = ui.Either(saved.OfSelection, e.bench.SelectionID(), 0)
	e.bench.FitByEye = e.Manual.conceals()
}
