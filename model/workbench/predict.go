package workbench

import (
	"errors"
	"math"
	"strings"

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
	column := w.Study.Column(w.Study.Analysis.X)
	form := &dialog.Form{Title: "Predict " + w.Study.Y.Name, SubmitEarly: true}
	var text string
	if w.Predicting {
		text, form.Intro = table.FormatValue(column.Kind, w.PredictX), "Leave it empty to stop predicting."
	}
	form.AddField("at "+format.Name(w.Study.X.Column), text)
	form.AddField("confidence level", format.Datum(w.Level))
	form.Submit = func(typed []string) error {
		level, err := format.ParseLevel(typed[1])
		if err != nil {
			return dialog.InField(1, err)
		}
		w.Level = level
		if strings.TrimSpace(typed[0]) == "" {
			w.StopPredicting()
			return nil
		}
		x, err := table.ParseValue(column.Kind, typed[0])
		if err == nil && math.IsNaN(w.Study.PlottedX(x)) {
			err = errors.New("only a positive value has a logarithm")
		}
		if err != nil {
			return dialog.InField(0, err)
		}
		w.PredictAt(x)
		then()
		return nil
	}
	w.host.Show(form)
}
