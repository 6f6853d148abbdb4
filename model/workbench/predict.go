package workbench

import (
	"errors"
	"math"

	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/stats"
)

// PredictAt starts predicting at a value of the x column.
func (w *Workbench) PredictAt(x float64) { w.Predicting, w.PredictX, w.JustEdited = true, x, false }

// StopPredicting takes the prediction away.
func (w *Workbench) StopPredicting() { w.Predicting = false }

// Inference follows the diagnosis. Until that is ready it is Pending, and keeps
// the method of the last one on the same columns, so that bands do not flicker in a drag.
func (w *Workbench) Inference() *explain.Inference {
	if d := w.Diagnosis(); d != nil {
		return w.Study.Infer(d, w.Level)
	}
	last := new(explain.Diagnosis)
	if before := w.diagnosis.Key(); before != nil && before.Loaded == w.Study.Loaded {
		last = w.diagnosis.Last()
	}
	in := w.Study.Infer(last, w.Level)
	in.Pending = true
	return in
}

// Prediction is at the chosen x; ok is false if none is chosen, or it has no logarithm.
func (w *Workbench) Prediction(in *stats.Inference) (p stats.Prediction, ok bool) {
	if !w.Predicting || math.IsNaN(w.Study.PlottedX(w.PredictX)) {
		return p, false
	}
	return in.Predict(w.Study.PlottedX(w.PredictX)), true
}

// AskPrediction asks for an x and a confidence level, and calls then if an x is given.
func (w *Workbench) AskPrediction(then func()) {
	kind, x := w.Study.Column(w.Study.Analysis.X).Kind, math.NaN()
	var text, intro string
	if w.Predicting {
		text, intro = table.FormatValue(kind, w.PredictX), "Leave it empty to stop predicting."
	}
	form := dialog.Ask(w.host, "Predict "+w.Study.Y.Name, intro)
	form.SubmitEarly = true
	form.Field("at "+format.Name(w.Study.X.Column), text, func(typed string) (err error) {
		if typed == "" {
			x = math.NaN()
			return nil
		}
		if x, err = table.ParseValue(kind, typed); err == nil && math.IsNaN(w.Study.PlottedX(x)) {
			return errors.New("only a positive value has a logarithm")
		}
		return err
	})
	form.Field("confidence level", format.Datum(w.Level), func(typed string) error {
		level, err := format.ParseLevel(typed)
		if err != nil {
			return err
		}
		w.Level, w.Predicting = level, false
		if !math.IsNaN(x) {
			w.PredictAt(x)
			then()
		}
		return nil
	})
}

// Solutions asks for the diagnosis only if there is something to solve for.
func (w *Workbench) Solutions() []stats.Solution {
	if w.Study.Analysis.Solve == "" {
		return nil
	}
	return w.Inference().Solutions()
}
