package resample

import (
	"iter"

	"fulcrum/internal/data/points"
)

// Sample is the points of one run, read a part at a time. A bootstrap's are drawn again on each reading.
type Sample struct {
	runs     *Runs
	run      int
	shuffled []float64 // nil for a bootstrap
	draws    []int     // by part, for a bootstrap of rows
	times    []int     // by cluster, for a bootstrap of clusters
}

// Drawn is what became of one of the data's rows in a sample.
type Drawn struct {
	Row     int
	X, Y    float64
	SampleY float64 // Y, or the one that a shuffle gave it
	Times   int     // that it was drawn; 1 in a shuffle
}

// Sample makes a run's points again. It walks the data.
func (r *Runs) Sample(run int) *Sample {
	if r.Method == Shuffle {
		return &Sample{runs: r, run: run, shuffled: r.shuffledY(run, make([]float64, r.n))}
	}
	if r.clustered != nil {
		times := make([]int, len(r.clustered.moments))
		for k := range r.drawnClusters(run) {
			times[k]++
		}
		return &Sample{runs: r, run: run, times: times}
	}
	return &Sample{runs: r, run: run, draws: r.drawsByPart(run)}
}

// Parts is the number of parts. Each has at most a block of the data's rows.
func (s *Sample) Parts() int { return len(s.runs.parts) }

// Part yields the rows of part k in order. It may be called from several goroutines.
func (s *Sample) Part(k int) iter.Seq[Drawn] {
	return func(yield func(Drawn) bool) {
		p := s.runs.parts[k]
		var times [points.BlockSize]int32
		if s.draws != nil {
			g := s.runs.generator(s.run, k)
			for range s.draws[k] {
				times[g.below(len(p.inFit))]++
			}
		}
		for j, i := range p.inFit {
			d := Drawn{Row: p.First + int(i), X: p.X[i], Y: p.Y[i], SampleY: p.Y[i], Times: int(times[j])}
			if s.shuffled != nil {
				d.SampleY, d.Times = s.shuffled[p.before+j], 1
			} else if s.times != nil {
				d.Times = s.times[s.runs.clustered.of[p.before+j]]
			}
			if !yield(d) {
				return
			}
		}
	}
}

// Points copies out the sample, with a point for each time that a row was drawn.
func (s *Sample) Points() (x, y []float64) {
	x, y = make([]float64, 0, s.runs.n), make([]float64, 0, s.runs.n)
	for k := range s.Parts() {
		for d := range s.Part(k) {
			for range d.Times {
				x, y = append(x, d.X), append(y, d.SampleY)
			}
		}
	}
	return x, y
}
