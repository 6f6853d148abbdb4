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
)

// FactNames lists every figure that a lesson can use.
func FactNames(set *screen.Set) []string {
	return slices.Concat(slices.Sorted(maps.Keys(quickFacts(set))), slices.Sorted(maps.Keys(otherFacts(set))))
}

// quickFacts is the figures that take no time, which a lesson can also ask for as they were at the start.
func quickFacts(set *screen.Set) lesson.Sources {
	f := lesson.Sources{}
	addFitFacts(f, set.Bench)
	addSelectionFacts(f, set.Bench)
	addReadingFacts(f, set.Bench)
	set.AddQuickFacts(f)
	return f
}

// otherFacts is the figures of the screens, some of which walk the data.
func otherFacts(set *screen.Set) lesson.Sources {
	f := lesson.Sources{}
	for _, s := range set.All() {
		f.Known(lesson.Facts{"on_" + string(ui.IDOf(s)): lesson.Truth(s == set.Active())})
	}
	addInferenceFacts(f, set.Bench)
	addClusterFacts(f, set.Bench)
	for source := range screen.Each[ui.FactSource](set) {
		source.AddFacts(f)
	}
	return f
}

func addFitFacts(f lesson.Sources, bench *workbench.Workbench) {
	s, fit := bench.Study, &bench.Study.Fit
	facts := lesson.Facts{
		"degree":   lesson.Count(max(1, int(fit.Model.Degree))),
		"origin":   lesson.Truth(!fit.Model.HasIntercept()),
		"weighted": lesson.Truth(s.IsWeighted()),
		"dropped":  lesson.Count(s.Set.DroppedCount()),
		"added":    lesson.Count(s.Set.Len() - s.Loaded.Len()),
		"moved":    lesson.Count(countMoved(bench.Data)),
		"log_x":    lesson.Truth(s.X.Log),
		"log_y":    lesson.Truth(s.Y.Log),
		"x":        lesson.Words(s.X.Name),
		"y":        lesson.Words(s.Y.Name),
		"data":     lesson.Words(s.Source.Name),
	}
	for _, figure := range explain.FitFigures {
		if figure.ID != "" && figure.OfFit != nil {
			facts[figure.ID] = lesson.Figure(figure.OfFit(fit), figure.Scale.Bare)
		}
	}
	f.Known(facts)
	f.Later("p p_against_line equation r_text slope_text intercept_text r2_text", func() lesson.Facts {
		in := fit.Infer(bench.Level)
		return lesson.Facts{
			"p":              lesson.Figure(in.Slope.P, format.P),
			"p_against_line": lesson.Figure(in.AgainstLine, format.P),
			"equation":       lesson.Words(s.Equation(fit)),
			"r_text":         lesson.Words(s.RText()),
			"slope_text":     lesson.Words(s.SlopeText()),
			"intercept_text": lesson.Words(s.InterceptText()),
			"r2_text":        lesson.Words(s.RSquaredText()),
		}
	})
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

func addSelectionFacts(f lesson.Sources, bench *workbench.Workbench) {
	s, rows := bench.Study, bench.Selection()
	p, _ := bench.Only()
	facts := lesson.Facts{
		"selected": lesson.Count(len(rows)), "row": lesson.Count(p.Row + 1), "label": lesson.Words(s.Name(rows...)),
	}
	for _, figure := range explain.RowFigures {
		if figure.ID != "" && p.InFit() {
			facts[figure.ID] = lesson.Figure(figure.OfRow(new(s.Influence(p.Row))), figure.Scale.Bare)
		} else if figure.ID != "" {
			facts[figure.ID] = lesson.None
		}
	}
	f.Known(facts)
}

// addReadingFacts gives the prediction, and the last solution on the plotted scale.
func addReadingFacts(f lesson.Sources, bench *workbench.Workbench) {
	f.Later("predict_x prediction prediction_low prediction_high", func() lesson.Facts {
		facts := lesson.Facts{}
		if p, ok := bench.Prediction(bench.Inference().Suited()); ok {
			facts["predict_x"], facts["prediction"] = lesson.Number(bench.PredictX), lesson.Figure(p.Y, format.Number)
			facts.AddEnds("prediction", p.Prediction, format.Number)
		}
		return facts
	})
	f.Later("solution solution_low solution_high", func() lesson.Facts {
		facts := lesson.Facts{}
		if all := bench.Solutions(); len(all) > 0 {
			last := all[len(all)-1]
			facts["solution"] = lesson.Figure(last.X, format.Number)
			facts.AddEnds("solution", last.Interval, format.Number)
		}
		return facts
	})
}

// Fact implements [lesson.World].
func (t *Tutor) Fact(name string, atStart bool) (lesson.Fact, error) {
	start, quick := t.StartFacts[name]
	switch {
	case t.unlabelled && name == "label":
		return lesson.Words("the selection"), nil
	case t.unlabelled && name == "pair": // it may be of columns that are not shared
		return lesson.Words("the pair"), nil
	case t.unlabelled && strings.HasPrefix(name, "pair_"):
		return lesson.Words("?"), nil
	case t.unlabelled && name == "findings_text" && !t.ShowsExample(): // it may name any row or column
		return lesson.Words("The checks say what they find."), nil
	case t.unlabelled && strings.HasPrefix(name, "cluster") && !t.ShowsExample():
		return lesson.Words("?"), nil
	case quick && atStart:
		return start, nil
	case quick:
		return quickFacts(t.screens.Current).Fact(name), nil
	case atStart:
		name = "start." + name
	}
	if others := otherFacts(t.screens.Current); others[name] != nil {
		return others.Fact(name), nil
	}
	meant := formula.Nearest(strings.TrimPrefix(name, "start."), FactNames(t.screens.Current))
	return lesson.Fact{}, fmt.Errorf("there is no figure named %s; the nearest is %s, and docs/lessons.md lists them",
		name, meant)
}

// Key implements [lesson.World].
func (t *Tutor) Key(action string) (string, error) {
	if key := t.host.KeyFor(ui.ActionID(action)); key != "" {
		return key, nil
	}
	return "", fmt.Errorf("there is no action with a key named %s; docs/keys.md lists them", action)
}

// Did implements [lesson.World].
func (t *Tutor) Did(action string) (int, error) {
	id := ui.ActionID(action)
	if !slices.ContainsFunc(t.keymap.Every(), func(a ui.Action) bool { return a.ID == id }) {
		return 0, fmt.Errorf("there is no action named %s; docs/keys.md lists them", id)
	}
	return t.Uses[id], nil
}
