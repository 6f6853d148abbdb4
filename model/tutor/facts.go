package tutor

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/screen"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/stats"
)

// FactNames lists every figure that a lesson can use.
func FactNames(set *screen.Set) []string {
	return slices.Concat(slices.Sorted(maps.Keys(quickFacts(set))), slices.Sorted(maps.Keys(otherFacts(set))))
}

// quickFacts is the figures that take no time, which a lesson can also ask for as they were at the start.
func quickFacts(set *screen.Set) lesson.Facts {
	f := lesson.Facts{}
	addFitFacts(f, set.Bench)
	addSelectionFacts(f, set.Bench)
	addPredictionFacts(f, set.Bench)
	addSolutionFacts(f, set.Bench)
	for source := range screen.Each[ui.QuickFactSource](set) {
		source.AddQuickFacts(f)
	}
	return f
}

// otherFacts is the figures of the screens, some of which walk the data.
func otherFacts(set *screen.Set) lesson.Facts {
	f := lesson.Facts{}
	for _, s := range set.All() {
		f.Truth("on_"+string(ui.IDOf(s)), s == set.Active())
	}
	addInferenceFacts(f, set.Bench)
	addClusterFacts(f, set.Bench)
	for source := range screen.Each[ui.FactSource](set) {
		source.AddFacts(f)
	}
	return f
}

func addFitFacts(f lesson.Facts, bench *workbench.Workbench) {
	s := bench.Study
	fit := &s.Fit
	for _, figure := range explain.FitFigures {
		if figure.ID != "" && figure.OfFit != nil {
			f.Figure(figure.ID, figure.Scale.Bare, func() stats.Value { return figure.OfFit(fit) })
		}
	}
	f.Figure("p", format.P, func() stats.Value { return fit.Infer(bench.Level).Slope.P })
	f.Figure("p_against_line", format.P, func() stats.Value { return fit.Infer(bench.Level).AgainstLine })
	f.Count("degree", func() int { return max(1, int(fit.Model.Degree)) })
	f.Truth("origin", !fit.Model.HasIntercept())
	f.Truth("weighted", s.IsWeighted())
	f.Count("dropped", s.Set.DroppedCount)
	f.Count("added", func() int { return s.Set.Len() - s.Loaded.Len() })
	f.Count("moved", func() int { return countMoved(bench.Data) })
	f.Truth("log_x", s.X.Log)
	f.Truth("log_y", s.Y.Log)
	f.Words("x", func() string { return s.X.Name })
	f.Words("y", func() string { return s.Y.Name })
	f.Words("data", func() string { return s.Source.Name })
	f.Words("equation", func() string { return s.Equation(fit) })
	f.Words("r_text", s.RText)
	f.Words("slope_text", s.SlopeText)
	f.Words("intercept_text", s.InterceptText)
	f.Words("r2_text", s.RSquaredText)
}

// countMoved counts the loaded rows that have been moved since the last reset, a move on trial included.
func countMoved(data *dataset.Dataset) int {
	edits, done := data.History()
	edits = edits[:done:done]
	if trial, trying := data.Trial(); trying {
		edits = append(edits, trial)
	}
	var rows []int
	for _, e := range edits {
		if e.Op == dataset.Reset {
			rows = nil
		} else if e.Op == dataset.Move && e.Rows[0] < data.Source().Table.Rows {
			rows = append(rows, e.Rows[0])
		}
	}
	return len(points.RowsOf(rows...))
}

func addSelectionFacts(f lesson.Facts, bench *workbench.Workbench) {
	s := bench.Study
	p, _ := bench.Only()
	f.Count("selected", func() int { return len(bench.Selection()) })
	f.Count("row", func() int { return p.Row + 1 })
	f.Words("label", func() string { return s.Name(bench.Selection()...) })
	for _, figure := range explain.RowFigures {
		if figure.ID == "" {
			continue
		}
		f.Figure(figure.ID, figure.Scale.Bare, func() stats.Value {
			if !p.InFit() {
				return lesson.NoValue()
			}
			return figure.OfRow(new(s.Influence(p.Row)))
		})
	}
}

func addPredictionFacts(f lesson.Facts, bench *workbench.Workbench) {
	ofPrediction := func(name string, value func(stats.Prediction) stats.Value) {
		f.Figure(name, format.Number, func() stats.Value {
			if prediction, ok := bench.Prediction(bench.Inference().Suited()); ok {
				return value(prediction)
			}
			return lesson.NoValue()
		})
	}
	ofPrediction("predict_x", func(stats.Prediction) stats.Value { return stats.Defined(bench.PredictX) })
	ofPrediction("prediction", func(p stats.Prediction) stats.Value { return p.Y })
	ofPrediction("prediction_low", func(p stats.Prediction) stats.Value { return stats.Defined(p.Prediction.Low) })
	ofPrediction("prediction_high", func(p stats.Prediction) stats.Value { return stats.Defined(p.Prediction.High) })
}

// addSolutionFacts gives the last solution, on the plotted scale.
func addSolutionFacts(f lesson.Facts, bench *workbench.Workbench) {
	ofSolution := func(name string, value func(stats.Solution) float64) {
		f.Figure(name, format.Number, func() stats.Value {
			if bench.Study.Analysis.Solve == "" {
				return lesson.NoValue()
			}
			all := bench.Inference().Solutions()
			if len(all) == 0 || !all[len(all)-1].X.OK() {
				return lesson.NoValue()
			}
			return stats.Defined(value(all[len(all)-1]))
		})
	}
	ofSolution("solution", func(at stats.Solution) float64 { return at.X.V })
	ofSolution("solution_low", func(at stats.Solution) float64 { return at.Interval.Low })
	ofSolution("solution_high", func(at stats.Solution) float64 { return at.Interval.High })
}

// Fact implements [lesson.World].
func (c *course) Fact(name string, atStart bool) (lesson.Fact, error) {
	start, quick := c.StartFacts[name]
	switch {
	case c.unlabelled && name == "label":
		return lesson.Words("the selection"), nil
	case c.unlabelled && name == "pair": // it may be of columns that are not shared
		return lesson.Words("the pair"), nil
	case c.unlabelled && strings.HasPrefix(name, "pair_"):
		return lesson.Words("?"), nil
	case c.unlabelled && name == "findings_text" && !c.tutor.ShowsExample(): // it may name any row or column
		return lesson.Words("The checks say what they find."), nil
	case c.unlabelled && strings.HasPrefix(name, "cluster") && !c.tutor.ShowsExample():
		return lesson.Words("?"), nil
	case quick && atStart:
		return start, nil
	case quick:
		return quickFacts(c.screens.Current)[name](), nil
	case atStart:
		name = "start." + name
	}
	if fact, found := otherFacts(c.screens.Current)[name]; found {
		return fact(), nil
	}
	meant := formula.Nearest(strings.TrimPrefix(name, "start."), FactNames(c.screens.Current))
	return lesson.Fact{}, fmt.Errorf("there is no figure named %s; the nearest is %s, and docs/lessons.md lists them",
		name, meant)
}

// Key implements [lesson.World].
func (c *course) Key(action string) (string, error) {
	if key := c.host.KeyFor(ui.ActionID(action)); key != "" {
		return key, nil
	}
	return "", fmt.Errorf("there is no action with a key named %s; docs/keys.md lists them", action)
}

// Did implements [lesson.World].
func (c *course) Did(action string) (int, error) {
	id := ui.ActionID(action)
	if !slices.ContainsFunc(c.tutor.Keymap.Every(), func(a ui.Action) bool { return a.ID == id }) {
		return 0, fmt.Errorf("there is no action named %s; docs/keys.md lists them", id)
	}
	return c.Uses[id], nil
}
