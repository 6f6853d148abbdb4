// Package resampletext words shuffles and bootstraps.
package resampletext

import (
	"errors"
	"fmt"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Noun is what a run of the method is called.
func Noun(m resample.Method) string { return [...]string{"shuffle", "resample"}[m] }

// Shown is a value in the units that the study shows it in.
func Shown(s *resample.Summary, v float64) float64 {
	if s.Statistic == resample.R {
		return v
	}
	return explain.Of(s.Study).Rate(stats.Value{V: v}).V
}

// Show formats a value of the statistic.
func Show(s *resample.Summary, v float64) string { return form(s)(Shown(s, v)) }

func form(s *resample.Summary) func(float64) string {
	if s.Statistic == resample.R {
		return format.Unit
	}
	return format.Number
}

// showInterval formats an interval for the statistic.
func showInterval(s *resample.Summary, i stats.Interval) string {
	i.Low, i.High = Shown(s, i.Low), Shown(s, i.High)
	return format.Interval(i, form(s))
}

// Name labels the statistic's axis.
func Name(s *resample.Summary) string {
	if s.Statistic == resample.R {
		return "r"
	}
	return explain.Of(s.Study).SlopeName()
}

func count(s *resample.Summary) string { return format.Plural(len(s.All), Noun(s.Method)) }

// ShuffleText counts the tail. A p-value comes with R².
func ShuffleText(s *resample.Summary, tail resample.Tail) string {
	where := fmt.Sprintf([...]string{"as far from 0 as %s", "of %s or more", "of %s or less"}[tail],
		Show(s, s.Observed))
	counted := fmt.Sprintf("%s of %s gave %s %s", format.Count(s.Hits(tail)), count(s),
		[...]string{"a slope", "an r"}[s.Statistic], where)
	if s.Clusters != nil {
		return counted + ", but under clusters that is no p-value."
	}
	sides := [...]string{"two-sided", "one-sided", "one-sided"}[tail]
	p := format.PIs(s.P(tail))
	if s.Hits(tail) == 0 {
		p += ", the least that so many can show"
	}
	return fmt.Sprintf("%s: %s %s (%s).", counted, sides, p, explain.RSquaredIs(&s.Study.Fit))
}

// Formula is the study's own interval for the statistic, and its name.
func Formula(s *resample.Summary, in *explain.Inference) (name string, i stats.Interval) {
	switch {
	case s.Statistic == resample.R && s.Clusters != nil: // it does not allow for them
		return "textbook", in.RCI
	case s.Statistic == resample.R:
		return "Fisher", in.RCI
	case in.Adjusted():
		return explain.MethodName(in.Method) + " t", in.Slope.CI
	}
	return "t", in.Slope.CI
}

// IntervalText sets the percentile interval beside the formula's.
func IntervalText(s *resample.Summary, in *explain.Inference) string {
	level, found := format.Percent(in.Level), s.Percentiles(in.Level)
	if !found.OK() {
		return fmt.Sprintf("A %s percentile interval needs more than %s.", level, count(s))
	}
	drawn := count(s)
	if s.Clusters != nil {
		drawn += " of whole clusters"
	}
	text := fmt.Sprintf("From %s, the %s percentile interval for %s is %s",
		drawn, level, [...]string{"the slope", "r"}[s.Statistic], showInterval(s, found))
	if s.Statistic == resample.Slope {
		text += explain.Of(s.Study).RateUnit()
	}
	if name, formula := Formula(s, in); formula.OK() && !in.Pending {
		text += fmt.Sprintf("; the %s interval is %s", name, showInterval(s, formula))
	}
	return text + "."
}

// UndefinedText counts the resamples that have no such figure; "" if all have.
func UndefinedText(s *resample.Summary) string {
	if s.Undefined == 0 {
		return ""
	}
	return fmt.Sprintf("%s of %s had no %s, as %s never varied; the interval is of the rest.",
		format.Count(s.Undefined), count(s), StatisticName(s.Statistic), [...]string{"x", "x or y"}[s.Statistic])
}

// WatchedName names the row that a split is by, or its cluster if whole ones are drawn.
func WatchedName(r *resample.Runs, split *resample.Split) string {
	if c := r.Clusters; c != nil && c.CodeOf(split.Row) >= 0 {
		return explain.Of(r.Study).ClusterName(c.Grouping, c.CodeOf(split.Row))
	}
	return explain.Of(r.Study).Name(split.Row)
}

// NoPUnderClusters says why a shuffle gives none.
const NoPUnderClusters = "shuffling breaks up the clusters, so it cannot show what chance would give"

// SplitText says what the watched row does to the histogram.
func SplitText(s *resample.Summary, split *resample.Split) string {
	verb := "shifts the resamples"
	if split.Wide {
		verb = "splits the resamples in two"
	}
	return format.Sentence(fmt.Sprintf("%s %s: their median %s is %s with it, and %s in the %s that lack it",
		WatchedName(s.Runs, split), verb, StatisticName(s.Statistic), Show(s, split.With), Show(s, split.Without),
		format.Percent(split.ShareWithout)))
}

// RunText describes one run.
func RunText(s *resample.Summary, run int) string {
	name := fmt.Sprintf("%s %s", Noun(s.Method), format.Count(run+1))
	if v := stats.Defined(s.Value(run)); !v.OK() {
		return format.Sentence(fmt.Sprintf("%s has no %s", name, StatisticName(s.Statistic)))
	}
	return format.Sentence(fmt.Sprintf("%s has %s; the data have %s",
		name, format.Is(Name(s), Show(s, s.Value(run))), Show(s, s.Observed)))
}

// Caution says why a method may mislead on these data; "" if the diagnosis saw no reason.
func Caution(m resample.Method, d *explain.Diagnosis, in *explain.Inference) string {
	switch {
	case in.Method == stats.Cluster && m == resample.Shuffle:
		return format.Sentence(NoPUnderClusters + ": go by the bootstrap, which keeps them whole")
	case in.Method == stats.Cluster:
	case d.Has(study.Serial) && m == resample.Shuffle:
		return "Shuffling assumes independent rows, and here neighbours go together, so its p is too small."
	case d.Has(study.Serial):
		return "Resampling assumes independent rows, and here neighbours go together, so its interval is too narrow."
	case d.Has(study.Runs) && m == resample.Shuffle:
		return "Shuffling assumes independent rows, and here neighbours are alike, so its p may be too small."
	case d.Has(study.Runs):
		return "Resampling assumes independent rows, and here neighbours are alike, so its interval may be too narrow."
	case in.Method == stats.HC3 && m == resample.Shuffle:
		return "The spread is unequal, so shuffling tests for any link, and its p may be too small for the slope alone."
	}
	return ""
}

// SmallText warns of a small study's bootstrap; "" for a larger one.
func SmallText(r *resample.Runs) string {
	drawn, things := r.Study.Fit.N, "rows"
	if r.Clusters != nil {
		drawn, things = r.Clusters.Count, "clusters"
	}
	if drawn >= resample.FewRows {
		return ""
	}
	return fmt.Sprintf("With under %d %s a percentile interval holds the true value less often than it says.",
		resample.FewRows, things)
}

// Sentences reads both methods for the slope.
func Sentences(p *resample.Pair, d *explain.Diagnosis, in *explain.Inference) (shuffle, bootstrap string) {
	slopes := p.Resamples.Summarize(resample.Slope)
	var splitText string
	if split := slopes.Split(); split != nil && split.Wide {
		splitText = SplitText(slopes, split)
	}
	return explain.Join(ShuffleText(p.Shuffles.Summarize(resample.Slope), resample.Both),
			Caution(resample.Shuffle, d, in)),
		explain.Join(IntervalText(slopes, in), UndefinedText(slopes), splitText,
			Caution(resample.Bootstrap, d, in), SmallText(slopes.Runs))
}

// StatisticName is "slope" or "r".
func StatisticName(s resample.Statistic) string { return [...]string{"slope", "r"}[s] }

// Check says why a study cannot be resampled so often. maxDraws is as for [resample.RunsAllowed].
func Check(s *explain.Study, runs, maxDraws int) error {
	switch resample.Check(&s.Study, runs, maxDraws) {
	case study.NeedsPlainLine:
		return errors.New(s.WhyPlainOnly("resampling"))
	case resample.NoR:
		return errors.New("these data cannot be resampled: there is " + s.Missing(&s.Fit))
	case resample.TooFewRows:
		return errors.New("resampling needs at least 3 rows")
	case resample.SpreadTooLarge:
		return errors.New("these data cannot be resampled: their spread is too large for a floating-point number")
	case resample.SpreadTooSmall:
		return errors.New("these data cannot be resampled: their spread is too small for a floating-point number")
	case resample.TooManyRuns:
		return fmt.Errorf("%s can be resampled at most %s times",
			format.Plural(s.Fit.N, "row"), format.Grouped(resample.RunsAllowed(&s.Study, maxDraws)))
	}
	return nil
}
