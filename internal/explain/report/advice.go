package report

import (
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
)

// adviceOn names the flag that follows up a finding; "" if none does.
func (r *Report) adviceOn(f study.Finding) string {
	switch {
	case f.Kind == study.Runs && r.diagnosis.MayBeSeries:
		return "If the rows are in time order, --series yes allows for that."
	case f.Kind == study.Coupled:
		return "To see that, use plot --chart fair."
	case f.Kind == study.Curve:
		return r.curveOffer()
	case f.Role != nil:
		return "To see that, use --" + f.Role.Flag() + " " + typed(r.study.Column(f.Column).Name) + "."
	}
	return ""
}

// clusterOffer names the flag that allows for clusters which were found, and would narrow the interval.
func (r *Report) clusterOffer(c *study.Clusters) string {
	if c.Stated || !c.Slope.P.OK() {
		return ""
	}
	return "To ask, use --cluster " + typed(r.study.Column(c.Column).Name) + "."
}

// logsOffer names the flags for the logarithms that would suit a line; "" if none would.
func (r *Report) logsOffer() string {
	logs := r.diagnosis.Logs
	var flags []string
	if logs.X {
		flags = append(flags, "--log-x")
	}
	if logs.Y {
		flags = append(flags, "--log-y")
	}
	if flags == nil || r.checked.study.IsHeld() && r.checked.diagnosis.Findings == nil {
		return ""
	}
	return r.study.LogsText(logs) + " For that, use " + strings.Join(flags, " ") + "."
}

// curveOffer names the flag that fits the curve which a finding suggests; "" if none does.
func (r *Report) curveOffer() string {
	name, degree := r.study.NextCurve(r.diagnosis)
	if name == "" || r.checked.study.IsHeld() {
		return ""
	}
	return "To fit a " + name + ", use --degree " + format.Count(int(degree)) + "."
}

// weightsOffer names the flags for the weights that would even out the spread; "" if none would.
func (r *Report) weightsOffer() string {
	column, ok := r.study.SuggestedWeights(&r.diagnosis.Diagnosis)
	if !ok {
		return ""
	}
	word := typed(column.Formula)
	return r.study.WeightsOffer(r.diagnosis) + " For that, use --column " + word + " --weight " + word + "."
}

// typed is a flag's value as a shell needs it.
func typed(value string) string { return format.Clean(table.ShellWord(value)) }
