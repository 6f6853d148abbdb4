package chart

import (
	"fmt"
	"math"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/samples"
	"fulcrum/stats"
)

// Sheet is charts that belong together on one page.
type Sheet struct {
	Title, Subtitle, Credit string
	Charts                  []Chart
	Columns                 int
	// Stacked is two charts that share x, the lower one smaller.
	Stacked bool
}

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

// MostMultiples is the most groups that one sheet shows side by side.
const MostMultiples = 24

// Extras is what to draw on a scatter plot besides the points and the line.
type Extras struct {
	Level                 float64
	Predict               []float64 // as plotted
	Bands, Robust, Smooth bool
	Named                 points.Rows // the rows that stand out
}

// NewSheet draws up a study. It walks the data.
func NewSheet(s *study.Study, kind Kind, extras Extras) (Sheet, error) {
	sheet := TitledSheet(s)
	var err error
	switch kind {
	case KindFit:
		scatter := fitted(s, kind, extras)
		sheet.Stacked = true
		sheet.Charts = []Chart{scatter, Residuals(s, Window{scatter.X.Range, ResidualRange(s, scatter.Y.Range)})}
	case KindScatter, KindInfluence, KindSigns:
		sheet.Charts = []Chart{fitted(s, kind, extras)}
	case KindResiduals:
		w := DataWindow(s.Set)
		sheet.Charts = []Chart{Residuals(s, Window{w.X, ResidualRange(s, w.Y)})}
	case KindDiagnose, KindFitted, KindOrder, KindHistogram, KindQQ, KindLeverage:
		for i, d := range Diagnostics(s) {
			if kind == KindDiagnose || kind == DiagnosticKinds()[i] {
				if len(d.Bars) == 0 {
					d = d.Highlight(Noteworthy, s.Set, extras.Named)
				}
				sheet.Charts = append(sheet.Charts, d.Chart)
			}
		}
		sheet.Columns = min(3, len(sheet.Charts))
	case KindGroups, KindTogether, KindMeans:
		err = sheet.addGroups(s, kind, extras)
	case KindPartial:
		if s.Analysis.Control == table.None {
			return sheet, fmt.Errorf("the %s chart needs a column to hold fixed: choose one with --control", kind)
		}
		partial := s.Partial()
		sheet.Subtitle, sheet.Charts = partial.Text(), []Chart{Leftovers(s, partial)}
	default:
		err = fmt.Errorf("there is no chart named %q; the charts are %s", kind, strings.Join(Kinds(), ", "))
	}
	if len(sheet.Charts) == 1 && kind != KindGroups {
		sheet.Title = sheet.Charts[0].Title
	}
	return sheet, err
}

// TitledSheet is a sheet with no charts yet, headed by the study's figures.
func TitledSheet(s *study.Study) Sheet {
	figures := []string{s.Equation(&s.Fit, "x")}
	if s.Fit.R.OK() {
		figures = append(figures, format.Is("r", format.Unit(s.Fit.R.V)), format.Is("R²", format.Unit(s.Fit.RSquared.V)))
	}
	sheet := Sheet{
		Title:    s.Y.Name + " against " + s.X.Name,
		Subtitle: strings.Join(append(figures, s.Count()), ",  "),
		Credit:   "Data: " + s.Source.Title(),
		Columns:  1,
	}
	if sample := s.Source.Sample; sample != (samples.Sample{}) {
		sheet.Credit += ". " + sample.Credit
	}
	if s.Edited() {
		sheet.Credit += ". Edited, or with rows dropped"
	}
	return sheet
}

func fitted(s *study.Study, kind Kind, extras Extras) Chart {
	w, inference := DataWindow(s.Set), s.Fit.Infer(extras.Level)
	for _, x := range extras.Predict {
		w = w.WithPrediction(inference.Predict(x))
	}
	c := Scatter(s, w)
	switch kind {
	case KindSigns:
		c.MarkBySign(s)
	case KindInfluence:
		c.Field = InfluenceMap(&s.Fit, OfSlope, w)
		c.Marks = append(c.Marks, Mark{Role: MeanPoint, XY: XY{s.Fit.MeanX.V, s.Fit.MeanY.V}, Label: "mean"})
	}
	c.AddFit(&s.Fit, map[bool]string{true: "least squares"}[extras.Robust || extras.Smooth || s.Set.DroppedCount() > 0])
	if c = (Diagnostic{Chart: c}).Highlight(Noteworthy, s.Set, extras.Named).Chart; len(extras.Named) == 1 {
		c.Marks[len(c.Marks)-1].Label = s.Name(extras.Named...)
	}
	if dropped := s.Set.Dropped(); len(dropped) > 0 {
		with := s.Contrast(dropped)
		c.Legend = append(c.Legend, Key{Dropped, "dropped"})
		c.AddLine(Contrast, &with.Fit, "with dropped rows")
	}
	if extras.Bands || len(extras.Predict) > 0 {
		c.AddBands(&inference)
	}
	for _, x := range extras.Predict {
		c.AddPrediction(&s.Fit, inference.Predict(x))
	}
	if extras.Robust {
		c.AddRobust(s.Robust().TheilSen)
	}
	if extras.Smooth {
		c.AddSmooth(s.Smooth())
	}
	return c
}

// DiagnosticKinds names the charts of Diagnostics, in order.
func DiagnosticKinds() []Kind {
	return []Kind{KindFitted, KindOrder, KindLeverage, KindHistogram, KindQQ}
}

// Diagnostics is the five charts of residuals. It walks and sorts the data.
func Diagnostics(s *study.Study) []Diagnostic {
	sorted := s.SortedResiduals()
	return []Diagnostic{AgainstFitted(s), AgainstOrder(s), AgainstLeverage(s), ResidualHistogram(s, sorted), NormalQQ(s, sorted)}
}

func (sheet *Sheet) addGroups(s *study.Study, kind Kind, extras Extras) error {
	groups, err := s.Groups()
	if err != nil {
		return fmt.Errorf("the %s chart needs groups: %w", kind, err)
	}
	w, shown := DataWindow(s.Set), len(groups.All)
	for _, x := range extras.Predict {
		w = w.WithPrediction(stats.Prediction{X: x, Y: s.Fit.Fitted(x), Prediction: stats.Interval{Low: w.Y.Min, High: w.Y.Max}})
	}
	predict := func(c *Chart, g *study.Group, name string) {
		for _, x := range extras.Predict {
			if y := g.Fit.Fitted(x); y.OK() {
				c.Marks = append(c.Marks, Mark{Target, XY{x, y.V}, name + format.Number(y.V)})
			}
		}
	}
	switch {
	case kind == KindMeans:
		sheet.Charts = []Chart{GroupMeans(s, groups, w)}
		sheet.Subtitle = fmt.Sprintf("r = %s for rows, %s for group means", format.Value(s.Fit.R, format.Unit), format.Value(groups.Means.R, format.Unit))
	case kind == KindTogether || shown == 0:
		sheet.Charts, shown = []Chart{Together(s, groups, 0, w)}, min(shown, GroupRoles)
		for i := range shown {
			predict(&sheet.Charts[0], &groups.All[i], format.Name(groups.All[i].Name)+" ")
		}
		sheet.Subtitle = "pooled: " + sheet.Subtitle
	default:
		shown = min(shown, MostMultiples)
		sheet.Title, sheet.Subtitle = sheet.Title+", by "+groups.Column, "pooled: "+sheet.Subtitle
		sheet.Columns = int(math.Ceil(math.Sqrt(float64(shown))))
		for i := range shown {
			c := OneGroup(s, &groups.All[i], w)
			predict(&c, &groups.All[i], "")
			c.Title = format.Cut(c.Title, 16, "…") + ": " + GroupFigures(s, &groups.All[i].Fit)
			sheet.Charts = append(sheet.Charts, c)
		}
	}
	if kind == KindGroups && shown == 1 { // a lone chart goes under the sheet's title
		sheet.Title += ": " + format.Name(groups.All[0].Name)
	}
	if shown < len(groups.All) {
		sheet.Subtitle += fmt.Sprintf(";  the first %d of %d groups", shown, len(groups.All))
	}
	return nil
}

// GroupFigures is a group's r and slope, or why it has none.
func GroupFigures(s *study.Study, fit *stats.Fit) string {
	if missing := s.Missing(fit); missing != "" {
		return missing
	}
	return fmt.Sprintf("r %s, slope %s", format.Unit(fit.R.V), format.Fixed(fit.Slope.V))
}
