package charts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Kind names a sheet that can be made of any study.
type Kind string

// The kinds of sheet.
const (
	KindFit       Kind = "fit"
	KindScatter   Kind = "scatter"
	KindResiduals Kind = "residuals"
	KindInfluence Kind = "influence"
	KindSigns     Kind = "signs"
	KindDiagnose  Kind = "diagnose"
	KindFitted    Kind = "fitted"
	KindOrder     Kind = "order"
	KindHistogram Kind = "histogram"
	KindQQ        Kind = "qq"
	KindLeverage  Kind = "leverage"
	KindGroups    Kind = "groups"
	KindTogether  Kind = "together"
	KindMeans     Kind = "means"
	KindPartial   Kind = "partial"
)

// Kinds lists the names of the kinds, the usual one first.
func Kinds() []string {
	return strings.Fields("fit scatter residuals influence signs diagnose fitted order histogram qq leverage groups " +
		"together means partial")
}

// Extras is what to draw on a scatter plot besides the points and the line.
type Extras struct {
	Level                 float64
	Predict               []float64 // as plotted
	Bands, Robust, Smooth bool
	// Diagnosis names the rows that stand out, and chooses the method of the bands.
	Diagnosis *explain.Diagnosis
}

// sheetMaker is a sheet being made, with all that was asked of it.
type sheetMaker struct {
	chart.Sheet
	Extras
	kind      Kind
	study     *explain.Study
	inference *explain.Inference
}

// NewSheet makes one kind of sheet of a study. It walks the data.
func NewSheet(s *explain.Study, kind Kind, extras Extras) (chart.Sheet, error) {
	if why := whyNot(s, kind); why != "" {
		return chart.Sheet{}, errors.New(why)
	}
	m := sheetMaker{TitledSheet(s), extras, kind, s, s.Infer(extras.Diagnosis, extras.Level)}
	if kind != KindPartial && kind != KindDiagnose && !slices.Contains(DiagnosticKinds(), kind) {
		m.Note(s.UnadjustedText())
	}
	switch kind {
	case KindFit, KindScatter, KindInfluence, KindSigns:
		m.addScatter()
	case KindResiduals:
		m.addResiduals(chart.DataWindow(s.Set), m.groupsToMark())
	case KindDiagnose, KindFitted, KindOrder, KindHistogram, KindQQ, KindLeverage:
		m.addDiagnostics()
	case KindGroups, KindTogether, KindMeans:
		groups, err := s.Groups()
		if err != nil {
			return chart.Sheet{}, fmt.Errorf("the %s chart needs groups: %w", kind, err)
		}
		m.addGroups(groups)
	case KindPartial:
		partial := s.Partial()
		m.Subtitle, m.Charts = partial.Text(), []chart.Chart{Leftovers(s, partial)}
		m.Note(explain.Join(partial.SlopeText(m.Level), partial.CollinearText()))
	default:
		return chart.Sheet{}, fmt.Errorf("there is no chart named %q; the charts are %s", kind,
			strings.Join(Kinds(), ", "))
	}
	if m.Stacked || len(m.Charts) == 1 && kind != KindGroups {
		m.Title = cmp.Or(m.Charts[0].Caption, m.Charts[0].Title)
	}
	return m.Sheet, nil
}

// whyNot says why a kind of chart has no meaning for a study, or is "".
func whyNot(s *explain.Study, kind Kind) string {
	switch {
	case kind == KindSigns:
		return s.WhyPlainOnly("the signs chart")
	case kind == KindInfluence && !s.Fit.Model.HasSlope():
		return "the influence chart shades by the slope, and " + explain.Reason(stats.CurveSlope)
	case kind == KindPartial && s.Analysis.Controls() == nil:
		return cmp.Or(explain.WhyNoControls(s.Fit.Model),
			"the partial chart needs a column to hold fixed: choose one with --control")
	case kind == KindPartial:
		return explain.WhyNoControls(s.Fit.Model)
	}
	return ""
}

func (m *sheetMaker) addScatter() {
	s, in := m.study, m.inference
	w := chart.DataWindow(s.Set)
	if !s.Fit.Model.HasIntercept() {
		w = FitWindow(s)
	}
	w = w.WithSolutions(in.Solutions())
	for _, x := range m.Predict {
		w = w.WithPrediction(in.Predict(x))
	}
	var groups *explain.Groups
	if m.kind != KindSigns { // whose marks show the signs
		groups = m.groupsToMark()
	}
	c := Scatter(s, w)
	switch {
	case m.kind == KindSigns:
		markBySign(&c, s)
	case groups != nil:
		c = Together(s, groups, 0, w)
		m.Subtitle = "pooled: " + m.Subtitle
	}
	if m.kind == KindInfluence {
		c.Field = influenceMap(s, OfSlope, w)
		addPivot(&c, &s.Fit)
	}
	if groups == nil {
		c.AddFit(&s.Fit, fitName(s, m.Robust || m.Smooth || s.Set.DroppedCount() > 0))
	}
	m.addExtras(&c)
	if m.Robust && s.IsWeighted() {
		m.Note(format.Sentence("there is no Theil–Sen line: " + explain.Reason(stats.IgnoresWeights)))
	}
	NoteMarks(&m.Sheet, s, in, &c)
	m.Charts = []chart.Chart{c}
	if m.kind == KindFit {
		m.addResiduals(w, groups)
		m.Stacked, m.Charts[1].Legend = true, nil // the scatter plot has the key
	}
}

// addResiduals adds the residuals of a scatter plot that shows a window. groups may be nil.
func (m *sheetMaker) addResiduals(w chart.Window, groups *explain.Groups) {
	s := m.study
	c := Residuals(s, chart.Window{X: w.X, Y: ResidualRange(s, w.Y)})
	if groups != nil && c.Empty == "" {
		drawGroups(&c, s, groups, 0, AboutFit(&s.Fit))
	}
	m.Charts = append(m.Charts, c)
}

func (m *sheetMaker) addExtras(c *chart.Chart) {
	s, in := m.study, m.inference
	if named := m.Diagnosis.Rows(); len(named) > 0 {
		markRows(c, chart.Noteworthy, s.Set, named, nil, s.Name(named...))
		if len(named) > 1 {
			c.AddKey(chart.Noteworthy, s.Name(named...))
		}
	}
	if dropped := s.Set.Dropped(); len(dropped) > 0 {
		with := s.Contrast(dropped)
		c.AddKey(chart.Dropped, "dropped")
		c.AddLine(chart.Contrast, &with.Fit, "with dropped rows")
	}
	if m.Bands || len(m.Predict) > 0 || s.Analysis.Solve != "" {
		addBands(c, in, true)
	}
	addSolutions(c, s.X, in.Solutions())
	for _, x := range m.Predict {
		AddPrediction(c, s.Y, &s.Fit, in.Predict(x))
	}
	if m.Robust {
		addRobust(c, resistant.NewRobust(&s.Study).TheilSen)
	}
	if m.Smooth {
		addSmooth(c, resistant.NewSmooth(&s.Study))
	}
}

func (m *sheetMaker) addDiagnostics() {
	s, diagnosis := m.study, m.Diagnosis
	if s.Analysis.Controls() != nil {
		if held := s.Partial().Held(); held.IsHeld() {
			s, diagnosis = held, held.Diagnose()
		}
	}
	m.Note(s.ControlsText())
	var groups *explain.Groups
	if m.kind != KindHistogram {
		groups = m.groupsToMark()
	}
	for i, d := range Diagnostics(s) {
		if m.kind != KindDiagnose && m.kind != DiagnosticKinds()[i] {
			continue
		}
		if len(d.Bars) == 0 && d.Empty == "" {
			if groups != nil {
				drawGroups(&d.Chart, s, groups, 0, d.Place)
			}
			d = d.Highlight(chart.Noteworthy, s.Set, diagnosis.Rows())
		}
		m.Charts = append(m.Charts, d.Chart)
	}
	m.Columns = min(3, len(m.Charts))
}
