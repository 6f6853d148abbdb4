package charts

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/samples"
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
	return strings.Fields("fit scatter residuals influence signs diagnose fitted order histogram qq leverage groups together means partial")
}

// Extras is what to draw on a scatter plot besides the points and the line.
type Extras struct {
	Level                 float64
	Predict               []float64 // as plotted
	Bands, Robust, Smooth bool
	// Diagnosis names the rows that stand out, and chooses the method of the bands.
	Diagnosis *explain.Diagnosis
}

// NewSheet draws up a study. It walks the data.
func NewSheet(s *explain.Study, kind Kind, extras Extras) (chart.Sheet, error) {
	sheet, in := TitledSheet(s), s.Infer(extras.Diagnosis, extras.Level)
	err := checkKind(s, kind)
	if err != nil {
		return sheet, err
	}
	if kind != KindPartial {
		sheet.Note(s.UnadjustedText())
	}
	switch kind {
	case KindFit, KindScatter, KindInfluence, KindSigns:
		addScatter(&sheet, s, in, kind, extras)
	case KindResiduals:
		w := chart.DataWindow(s.Set)
		sheet.Charts = []chart.Chart{Residuals(s, chart.Window{X: w.X, Y: ResidualRange(s, w.Y)})}
		if groups := groupsToMark(&sheet, s); groups != nil {
			colourGroups(&sheet.Charts[0], s, groups, AboutFit(&s.Fit))
		}
	case KindDiagnose, KindFitted, KindOrder, KindHistogram, KindQQ, KindLeverage:
		addDiagnostics(&sheet, s, kind, extras)
	case KindGroups, KindTogether, KindMeans:
		err = addGroups(&sheet, s, kind, extras)
	case KindPartial:
		if s.Analysis.Controls() == nil {
			return sheet, fmt.Errorf("the %s chart needs a column to hold fixed: choose one with --control", kind)
		}
		partial := s.Partial()
		sheet.Subtitle, sheet.Charts = partial.Text(), []chart.Chart{Leftovers(s, partial)}
		sheet.Note(explain.Join(partial.SlopeText(extras.Level), partial.CollinearText()))
	default:
		err = fmt.Errorf("there is no chart named %q; the charts are %s", kind, strings.Join(Kinds(), ", "))
	}
	if sheet.Stacked || len(sheet.Charts) == 1 && kind != KindGroups {
		sheet.Title = cmp.Or(sheet.Charts[0].Caption, sheet.Charts[0].Title)
	}
	return sheet, err
}

// checkKind refuses a chart that has no meaning for the chosen fit.
func checkKind(s *explain.Study, kind Kind) error {
	var why string
	switch {
	case kind == KindSigns:
		why = s.WhyPlainOnly("the signs chart")
	case kind == KindInfluence && !s.Fit.Model.HasSlope():
		why = "the influence chart shades by the slope, and " + explain.Reason(stats.CurveSlope)
	case kind == KindPartial:
		why = explain.WhyNoControls(s.Fit.Model)
	}
	if why == "" {
		return nil
	}
	return errors.New(why)
}

// TitledSheet is a sheet with no charts yet, headed by the study's figures. It walks the data.
func TitledSheet(s *explain.Study) chart.Sheet {
	figures := append([]string{s.Equation(&s.Fit)}, s.Figures(&s.Fit)...)
	sheet := chart.Sheet{
		Title: s.Title(), Subtitle: strings.Join(append(figures, s.Count()), ",  "), Credit: "Data: " + s.Source.Title(),
		Columns: 1,
	}
	if sample := s.Source.Sample; sample != (samples.Sample{}) {
		sheet.Credit += ". " + sample.Credit
	}
	if s.Edited() {
		sheet.Credit += ". Edited, or with rows dropped"
	}
	sheet.Note(s.ModelText(), s.FilterText(), s.DefinitionsText(), s.LeftOutText())
	return sheet
}

// NoteMarks notes what the sizes of a scatter plot's marks mean, and how far its bands can be trusted.
func NoteMarks(sheet *chart.Sheet, s *explain.Study, in *explain.Inference, c *chart.Chart) {
	if s.Analysis.Size != table.None && s.Analysis.Size != s.Analysis.WeightColumn() {
		size, equally := explain.NewVariable(s.Snapshot, s.Analysis.Size).Noun, "every row counts equally in the "+s.Shape()
		if s.IsWeighted() {
			equally = "the fit goes by " + s.WeightName()
		}
		if c.Size() != nil {
			sheet.Note("The marks show " + size + ", but " + equally + ".")
		} else {
			sheet.Note("The marks do not show " + size + ", and " + equally + ".")
		}
	}
	if !s.Fit.Model.HasSlope() && s.Fit.Exists() && !in.Pending && (!in.Adjusted() || len(c.Bands) == 0) {
		sheet.Note(in.AgainstLineText())
	}
	sheet.Note(in.SolutionTexts()...)
	if len(c.Bands) == 0 || in.Pending {
		return
	}
	if in.Adjusted() {
		sheet.Note(in.Headline())
	}
	sheet.Note(in.PredictionCaution())
}

func addScatter(sheet *chart.Sheet, s *explain.Study, in *explain.Inference, kind Kind, extras Extras) {
	w := chart.DataWindow(s.Set)
	if !s.Fit.Model.HasIntercept() {
		w = FitWindow(s)
	}
	w = w.WithSolutions(in.Solutions())
	for _, x := range extras.Predict {
		w = w.WithPrediction(in.Predict(x))
	}
	var groups *explain.Groups
	if kind != KindSigns { // whose marks show the signs
		groups = groupsToMark(sheet, s)
	}
	c := Scatter(s, w)
	switch {
	case kind == KindSigns:
		markBySign(&c, s)
	case groups != nil:
		c = Together(s, groups, 0, w)
		sheet.Subtitle = "pooled: " + sheet.Subtitle
	}
	if kind == KindInfluence {
		c.Field = influenceMap(s, OfSlope, w)
		addPivot(&c, &s.Fit)
	}
	if groups == nil {
		c.AddFit(&s.Fit, fitName(s, extras.Robust || extras.Smooth || s.Set.DroppedCount() > 0))
	}
	addExtras(&c, s, in, extras)
	if extras.Robust && s.IsWeighted() {
		sheet.Note(format.Sentence("there is no Theil–Sen line: " + explain.Reason(stats.IgnoresWeights)))
	}
	NoteMarks(sheet, s, in, &c)
	sheet.Charts = []chart.Chart{c}
	if kind != KindFit {
		return
	}
	residuals := Residuals(s, chart.Window{X: c.X.Range, Y: ResidualRange(s, c.Y.Range)})
	if groups != nil {
		colourGroups(&residuals, s, groups, AboutFit(&s.Fit))
		residuals.Legend = nil // the scatter plot has the key
	}
	sheet.Stacked, sheet.Charts = true, append(sheet.Charts, residuals)
}

func addExtras(c *chart.Chart, s *explain.Study, in *explain.Inference, extras Extras) {
	if named := extras.Diagnosis.Rows(); len(named) > 0 {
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
	if extras.Bands || len(extras.Predict) > 0 || s.Analysis.Solve != "" {
		addBands(c, in)
	}
	addSolutions(c, s.X, in.Solutions())
	for _, x := range extras.Predict {
		AddPrediction(c, s.Y, &s.Fit, in.Predict(x))
	}
	if extras.Robust {
		addRobust(c, s.Robust().TheilSen)
	}
	if extras.Smooth {
		addSmooth(c, s.Smooth())
	}
}

func addDiagnostics(sheet *chart.Sheet, s *explain.Study, kind Kind, extras Extras) {
	var groups *explain.Groups
	if kind != KindHistogram {
		groups = groupsToMark(sheet, s)
	}
	for i, d := range Diagnostics(s) {
		if kind != KindDiagnose && kind != DiagnosticKinds()[i] {
			continue
		}
		if groups != nil {
			colourGroups(&d.Chart, s, groups, d.Place)
		}
		if len(d.Bars) == 0 {
			d = d.Highlight(chart.Noteworthy, s.Set, extras.Diagnosis.Rows())
		}
		sheet.Charts = append(sheet.Charts, d.Chart)
	}
	sheet.Columns = min(3, len(sheet.Charts))
}
