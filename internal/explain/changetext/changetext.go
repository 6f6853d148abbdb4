// Package changetext words the change from before to after, and a change plotted against its baseline.
package changetext

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Lord says when the adjusted difference can be believed.
const Lord = "Trust the adjusted difference if the groups were formed by lot or by the first score. " +
	"If they differed already in other ways, neither figure shows a cause (Lord's paradox)."

// Result is an answer with its sentences.
type Result struct {
	*beforeafter.Result
	Study *explain.Study
}

// ErrOnlyChosen is returned when the rows cannot give the population's mean.
var ErrOnlyChosen = errors.New("every row is one of the chosen, " +
	"so these data cannot give the mean first score of the population they came from")

// Check says why a study cannot be read as before and after, whoever is chosen.
func Check(s *explain.Study) error {
	return problem(s, beforeafter.Question{}, beforeafter.Check(&s.Study))
}

// Answer is [beforeafter.Answer]. d is nil while the diagnosis is pending.
func Answer(s *explain.Study, d *explain.Diagnosis, q beforeafter.Question, level float64) (*Result, error) {
	found, why := beforeafter.Answer(&s.Study, &cmp.Or(d, new(explain.Diagnosis)).Diagnosis, q, level)
	if why != "" {
		return nil, problem(s, q, why)
	}
	return &Result{found, s}, nil
}

func problem(s *explain.Study, q beforeafter.Question, why study.Problem) error {
	switch why {
	case study.NeedsPlainLine:
		return errors.New(s.WhyPlainOnly("before and after"))
	case beforeafter.NoSlope:
		return errors.New("before and after needs a line, and there is " + s.Missing(&s.Fit))
	case beforeafter.OneLog:
		return errors.New("before and after subtracts x from y, so take the logarithm of both or of neither")
	case beforeafter.OneDate:
		return errors.New("before and after subtracts x from y, and only one of them is a date or a time")
	case beforeafter.NoneChosen:
		return fmt.Errorf("no row has %s of %s; its values run from %s to %s",
			s.X.Noun, who(s, q), s.X.Plain(s.Fit.X.Min), s.X.Plain(s.Fit.X.Max))
	case beforeafter.OnlyChosen:
		return ErrOnlyChosen
	case beforeafter.IsChange:
		return fmt.Errorf("before and after needs the second score as y, and %s is already a change", s.Y.Noun)
	case beforeafter.TwoScores:
		return errors.New("the first score takes only two values, so a step cannot be told from the slope")
	case beforeafter.OutOfRange:
		return errors.New("the change cannot be split: " + explain.Reason(stats.OutOfRange))
	}
	return nil
}

// Parse reads a cut-off or a mean in the x column's own units, and gives it as plotted.
func Parse(s *explain.Study, text string) (float64, error) {
	value, err := table.ParseValue(s.Column(s.Analysis.X).Kind, text)
	if err == nil && math.IsNaN(s.PlottedX(value)) {
		err = errors.New("only a positive value has a logarithm")
	}
	return s.PlottedX(value), err
}

// who names the chosen: "71 or more".
func who(s *explain.Study, q beforeafter.Question) string {
	cutOff := s.X.Unit.Amount(s.X.Plain(q.CutOff))
	return map[beforeafter.Side]string{
		beforeafter.Everyone: "every row", beforeafter.Above: cutOff + " or more",
		beforeafter.Below: cutOff + " or less",
	}[q.Side]
}

// Basis says where the population's mean came from.
func (r *Result) Basis() string {
	mean := r.Study.X.EstimateWithUnit(r.Mean)
	if r.HasPopulationMean {
		return "The population's mean first score was given as " + mean +
			", and the answer is only as good as that figure."
	}
	return "This takes the rows for a fair sample of the population, with a mean first score of " + mean +
		"; if they were picked for their scores, give the population's mean."
}

// Caution says why the figures may mean nothing; "" if no reason was seen.
func (r *Result) Caution() string {
	if r.LooksCutOff {
		return "The first scores look cut off, as if these rows were all chosen for them. " +
			"If so this split is wrong: give the population's mean."
	}
	if why := r.unlike(); why != "" {
		return "These columns do not look like one measurement taken twice: " + why + "."
	}
	return ""
}

// unlike gives a sign that x and y are different things.
func (r *Result) unlike() string {
	s, fit := r.Study, &r.Study.Fit
	if s.X.Unit != "" && s.Y.Unit != "" && s.X.Unit != s.Y.Unit {
		return fmt.Sprintf("one is in %s and the other in %s", s.X.Unit, s.Y.Unit)
	}
	switch r.Unlikeness() {
	case beforeafter.SlopesDown:
		return "higher first scores go with lower second ones"
	case beforeafter.SlopesAway:
		return "the slope is " + format.Number(r.Slope+1) + ", so scores move away from the mean"
	case beforeafter.UnlikeSpreads:
		return fmt.Sprintf("their standard deviations are %s and %s",
			format.Number(fit.SDX.V/s.Y.Per.Days), format.Number(fit.SDY.V/s.Y.Per.Days))
	case beforeafter.UnlikeMeans:
		return fmt.Sprintf("their means, %s and %s, are far apart",
			s.X.PlainEstimate(fit.MeanX.V), s.Y.PlainEstimate(fit.MeanY.V))
	}
	return ""
}

// NoComparison says why a group column gave no comparison; "" if it gave one, or none is chosen.
func (r *Result) NoComparison() string {
	switch s := r.Study; {
	case r.GroupsError != nil:
		return s.WhyNoGroups(r.GroupsError)
	case s.Analysis.Group != table.None && r.Comparisons == nil:
		return fmt.Sprintf("column %s has %s in the fit", s.GroupColumn(), format.Plural(r.Groups, "group"))
	}
	return ""
}

// ComparisonText compares the groups with the first, the largest difference first; empty with no group column.
func (r *Result) ComparisonText() format.Phrase {
	switch {
	case r.NoComparison() != "":
		return format.Phrasef("The groups cannot be compared: %s.", r.NoComparison())
	case r.Comparisons == nil:
		return format.Phrase{}
	}
	const maxNamed = 3
	var each []string
	for _, c := range r.Largest(maxNamed) {
		each = append(each, format.Name(c.Name)+" by "+r.withInterval(c.Adjusted))
	}
	lead, largest := "At the same first score, compared with "+format.Name(r.Reference)+", ", r.Largest(1)[0]
	short := lead + "the change in " + format.Name(largest.Name) + " differs by " + r.withInterval(largest.Adjusted)
	if len(r.Comparisons) == 1 {
		return format.Phrase{Long: short + "; the naive difference is " + r.Gap(largest.Plain.Estimate.V) + ".",
			Short: short + "."}
	}
	return format.Phrase{Long: lead + "the change differs in " + format.List(each, len(r.Comparisons)) + ".",
		Short: short + "."}
}

// ComparisonTable has each group's differences from the reference.
func (r *Result) ComparisonTable() doc.Table {
	interval := format.Percent(r.Level) + " interval"
	t := doc.Table{Headings: []string{"less " + format.ShortName(r.Reference, 12),
		"adjusted", interval, "naive", interval}}
	for _, c := range r.Comparisons {
		t.Rows = append(t.Rows, []string{
			format.ShortName(c.Name, 16), format.Value(c.Adjusted.Estimate, r.Gap),
			format.Interval(c.Adjusted.CI, r.Gap),
			format.Value(c.Plain.Estimate, r.Gap), format.Interval(c.Plain.CI, r.Gap),
		})
	}
	return t
}
