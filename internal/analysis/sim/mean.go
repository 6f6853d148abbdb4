// Package sim holds the simulations. Each is a pure function of its seed.
package sim

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// Random is the source for one numbered run of a seed. Runs are independent, so
// any of them can be made again by itself.
func Random(seed uint64, run int) *rand.Rand {
	// PCG's first outputs are alike for states that are alike, so stir the run in.
	return rand.New(rand.NewPCG(seed, (uint64(run)+1)*0x9E3779B97F4A7C15))
}

// Design is an experiment on regression to the mean.
type Design struct {
	People int
	Rho    float64 // the correlation of the two tests, from 0 to 1
	Share  float64 // of people chosen
	Bottom bool    // choose the lowest scores rather than the highest
}

// Count is how many people are chosen: at least one.
func (d Design) Count() int { return max(1, int(math.Round(d.Share*float64(d.People)))) }

// Cohort is people who take a test twice. Scores are in standard deviations from
// the population's mean: a lasting skill of variance ρ plus fresh luck of variance 1 − ρ.
type Cohort struct{ Skill, First, Second []float64 }

// draw makes a cohort. From one source, a change of ρ or of size keeps the same people.
func (d Design) draw(random *rand.Rand) Cohort {
	c := Cohort{make([]float64, d.People), make([]float64, d.People), make([]float64, d.People)}
	skill, luck := math.Sqrt(d.Rho), math.Sqrt(1-d.Rho)
	for i := range d.People {
		c.Skill[i] = skill * random.NormFloat64()
		c.First[i] = c.Skill[i] + luck*random.NormFloat64()
		c.Second[i] = c.Skill[i] + luck*random.NormFloat64()
	}
	return c
}

// Ranking orders people from the highest score, or the lowest. Ties keep their order.
func Ranking(scores []float64, bottom bool) []int { return rankFirst(scores, bottom, len(scores)) }

// rankFirst is [Ranking], but only the first count, and any who tie with them, are sure to be in order.
func rankFirst(scores []float64, bottom bool, count int) []int {
	if count == 0 {
		return nil
	}
	sign := -1.0
	if bottom {
		sign = 1
	}
	signed := floats.ScaleTo(make([]float64, len(scores)), sign, scores)
	limit := stats.NthSmallest(signed, count-1)
	leaders := points.NewSet(scores, scores).Sorted(func(p points.Point) bool { return !(sign*p.X > limit) },
		func(p points.Point) float64 { return sign * p.X })
	order := make([]int, 0, len(scores))
	for _, person := range leaders {
		order = append(order, int(person))
	}
	for person, score := range scores {
		if sign*score > limit {
			order = append(order, person)
		}
	}
	return order
}

// Choose is the chosen people, the most extreme first.
func (d Design) Choose(scores []float64) []int {
	return rankFirst(scores, d.Bottom, d.Count())[:d.Count()]
}

// MeanOf is the mean score of some people.
func MeanOf(scores []float64, people []int) (mean float64) {
	for _, i := range people {
		mean += scores[i]
	}
	return mean / float64(len(people))
}

// outlasting counts the people whose second score is more extreme still.
func outlasting(first, second []float64, people []int, bottom bool) (count int) {
	for _, i := range people {
		if second[i] != first[i] && second[i] < first[i] == bottom {
			count++
		}
	}
	return count
}

// Outcome is the chosen group's results, averaged over runs.
type Outcome struct {
	First, Retest float64
	Outlasting    float64 // the share of the chosen who were more extreme the second time
	Regressed     int     // runs in which the group's mean moved toward 0
}

// Repeat runs the experiment many times.
func (d Design) Repeat(seed uint64, runs int) Outcome {
	var o Outcome
	for run := range runs {
		c := d.draw(Random(seed, run))
		chosen := d.Choose(c.First)
		first, retest := MeanOf(c.First, chosen), MeanOf(c.Second, chosen)
		o.First, o.Retest = o.First+first/float64(runs), o.Retest+retest/float64(runs)
		o.Outlasting += float64(outlasting(c.First, c.Second, chosen, d.Bottom)) / float64(len(chosen)*runs)
		if retest != first && retest > first == d.Bottom {
			o.Regressed++
		}
	}
	return o
}

// Trial is a remedy given to the worst off. Gains are in standard deviations,
// counted away from the extreme that the people were chosen for.
type Trial struct {
	Cohort
	Chosen, Treated, Controls []int
	// Naive is the gain when all the chosen are treated. With a control group, a
	// lottery treats half of them.
	Naive, TreatedGain, ControlGain float64
}

// treat runs a trial of a remedy with a true effect. At least two people must be
// chosen. The cohort's second scores are those without the remedy.
func (d Design) treat(effect float64, random *rand.Rand) Trial {
	t := Trial{Cohort: d.draw(random)}
	t.Chosen = d.Choose(t.First)
	lottery := slices.Clone(t.Chosen)
	random.Shuffle(len(lottery), func(i, j int) { lottery[i], lottery[j] = lottery[j], lottery[i] })
	t.Treated, t.Controls = lottery[:len(lottery)/2], lottery[len(lottery)/2:]
	gain := func(people []int) float64 {
		return d.better() * (MeanOf(t.Second, people) - MeanOf(t.First, people))
	}
	t.Naive, t.TreatedGain, t.ControlGain = gain(t.Chosen)+effect, gain(t.Treated)+effect, gain(t.Controls)
	return t
}

// better is the direction, +1 or −1, in which the chosen would like to move.
func (d Design) better() float64 {
	if d.Bottom {
		return 1
	}
	return -1
}

// Estimates is both estimates of a remedy's effect, from each of many trials.
type Estimates struct{ Naive, Controlled []float64 }

// Chance is two standard errors of the gap between the treated's gain and the controls'. A gain's variance
// given the first score is 1 − ρ², and it varies a little with that score too.
func (d Design) Chance(t Trial) float64 {
	return 2 * math.Sqrt((1-d.Rho*d.Rho)*(1/float64(len(t.Treated))+1/float64(len(t.Controls))))
}
