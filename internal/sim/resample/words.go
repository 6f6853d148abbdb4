package resample

import (
	"fmt"

	"fulcrum/internal/format"
	"fulcrum/internal/study"
	"fulcrum/stats"
)

// Noun is what a run of the method is called.
func (m Method) Noun() string { return [...]string{"shuffle", "resample"}[m] }

func (s Statistic) String() string { return [...]string{"slope", "r"}[s] }

// Shown is a value in the units that the study shows it in.
func (s *Summary) Shown(v float64) float64 {
	if s.Statistic == R {
		return v
	}
	return v * s.Study.X.Per.Days / s.Study.Y.Per.Days
}

// Show formats a value of the statistic.
func (s *Summary) Show(v float64) string { return s.form()(s.Shown(v)) }

func (s *Summary) form() func(float64) string {
	if s.Statistic == R {
		return format.Unit
	}
	return format.Number
}

// showInterval formats an interval for the statistic.
func (s *Summary) showInterval(i stats.Interval) string {
	i.Low, i.High = s.Shown(i.Low), s.Shown(i.High)
	return format.Interval(i, s.form())
}

// Name labels the statistic's axis.
func (s *Summary) Name() string {
	if s.Statistic == R {
		return "r"
	}
	return s.Study.SlopeName()
}

func (s *Summary) count() string { return format.Plural(len(s.All), s.Method.Noun()) }

// ShuffleText counts the tail. A p-value comes with R².
func (s *Summary) ShuffleText(tail Tail) string {
	where := fmt.Sprintf([...]string{"as far from 0 as %s", "of %s or more", "of %s or less"}[tail], s.Show(s.Observed))
	sides := [...]string{"two-sided", "one-sided", "one-sided"}[tail]
	hits, p := s.Hits(tail), format.PIs(s.P(tail))
	if hits == 0 {
		p += ", the least that so many can show"
	}
	return fmt.Sprintf("%s of %s gave %s %s: %s %s (%s).", format.Count(hits), s.count(), [...]string{"a slope", "an r"}[s.Statistic],
		where, sides, p, format.Is("R²", format.Unit(s.Study.Fit.RSquared.V)))
}

// Formula is the study's own interval for the statistic, and its name.
func (s *Summary) Formula(in *study.Inference) (name string, i stats.Interval) {
	switch {
	case s.Statistic == R:
		return "Fisher", in.RCI
	case in.Adjusted():
		return in.MethodName() + " t", in.Slope.CI
	}
	return "t", in.Slope.CI
}

// IntervalText sets the percentile interval beside the formula's.
func (s *Summary) IntervalText(in *study.Inference) string {
	level, found := format.Percent(in.Level), s.Percentiles(in.Level)
	if !found.OK() {
		return fmt.Sprintf("A %s percentile interval needs more than %s.", level, s.count())
	}
	text := fmt.Sprintf("From %s, the %s percentile interval for %s is %s",
		s.count(), level, [...]string{"the slope", "r"}[s.Statistic], s.showInterval(found))
	if s.Statistic == Slope {
		text += s.Study.RateUnit()
	}
	if name, formula := s.Formula(in); formula.OK() && !in.Pending {
		text += fmt.Sprintf("; the %s interval is %s", name, s.showInterval(formula))
	}
	return text + "."
}

// UndefinedText counts the resamples that have no such figure; "" if all have.
func (s *Summary) UndefinedText() string {
	if s.Undefined == 0 {
		return ""
	}
	return fmt.Sprintf("%s of %s had no %s, as %s never varied; the interval is of the rest.",
		format.Count(s.Undefined), s.count(), s.Statistic, [...]string{"x", "x or y"}[s.Statistic])
}

// SplitText says what the watched row does to the histogram.
func (s *Summary) SplitText(split *Split) string {
	verb := "shifts the resamples"
	if split.Wide {
		verb = "splits the resamples in two"
	}
	return format.Sentence(fmt.Sprintf("%s %s: their median %s is %s with it, and %s in the %s that lack it", s.Study.Name(split.Row),
		verb, s.Statistic, s.Show(split.With), s.Show(split.Without), format.Percent(split.ShareWithout)))
}

// RunText describes one run.
func (s *Summary) RunText(run int) string {
	name := fmt.Sprintf("%s %s", s.Method.Noun(), format.Count(run+1))
	if v := stats.Defined(s.Value(run)); !v.OK() {
		return format.Sentence(fmt.Sprintf("%s has no %s", name, s.Statistic))
	}
	return format.Sentence(fmt.Sprintf("%s has %s; the data have %s", name, format.Is(s.Name(), s.Show(s.Value(run))), s.Show(s.Observed)))
}

// fewRows is the size under which percentile intervals are clearly too narrow.
const fewRows = 30

// Caution says why a method may mislead on these data; "" if the diagnosis saw no reason.
func (m Method) Caution(d *study.Diagnosis, in *study.Inference) string {
	switch {
	case d.Has(study.Serial) && m == Shuffle:
		return "Shuffling assumes independent rows, and here neighbours go together, so its p is too small."
	case d.Has(study.Serial):
		return "Resampling assumes independent rows, and here neighbours go together, so its interval is too narrow."
	case d.Has(study.Runs) && m == Shuffle:
		return "Shuffling assumes independent rows, and here neighbours are alike, so its p may be too small."
	case d.Has(study.Runs):
		return "Resampling assumes independent rows, and here neighbours are alike, so its interval may be too narrow."
	case in.Method == stats.HC3 && m == Shuffle:
		return "The spread is unequal, so shuffling tests for any link, and its p may be too small for the slope alone."
	}
	return ""
}

// SmallText warns of a small study's bootstrap; "" for a larger one.
func (r *Runs) SmallText() string {
	if r.Study.Fit.N >= fewRows {
		return ""
	}
	return fmt.Sprintf("With under %d rows a percentile interval holds the true value less often than it says.", fewRows)
}

// Pair is a shuffle and a bootstrap of one study, as a report has them.
type Pair struct{ Shuffles, Resamples *Runs }

// Sentences reads both methods for the slope.
func (p *Pair) Sentences(d *study.Diagnosis, in *study.Inference) (shuffle, bootstrap string) {
	slopes := p.Resamples.Summarize(Slope)
	var splitText string
	if split := slopes.Split(); split != nil && split.Wide {
		splitText = slopes.SplitText(split)
	}
	return study.Join(p.Shuffles.Summarize(Slope).ShuffleText(Both), Shuffle.Caution(d, in)),
		study.Join(slopes.IntervalText(in), slopes.UndefinedText(), splitText, Bootstrap.Caution(d, in), slopes.SmallText())
}
