package chart

import (
	"iter"
	"math"

	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
)

// NoRow is the row of a point that stands for none.
const NoRow = -1

// Run is up to points.BlockSize of a cloud's points. One with a NaN is not there.
type Run struct {
	X, Y  []float64
	First int   // the row of the first point, the rest following it; or NoRow
	Rows  []int // if set, each point's row
}

// Row is the row of point i.
func (r *Run) Row(i int) int {
	switch {
	case len(r.Rows) > 0:
		return r.Rows[i]
	case r.First == NoRow:
		return NoRow
	}
	return r.First + i
}

func (r *Run) add(row int, at XY) {
	r.X, r.Y, r.Rows = append(r.X, at.X), append(r.Y, at.Y), append(r.Rows, row)
}

// Cloud is any number of points with one role, unless it is split. It is read a run at a time, so
// ten million residuals need never be stored.
type Cloud struct {
	Role Role
	Runs int
	// Run returns run i. It may build it in spare, which arrives empty, and may
	// be called from several goroutines.
	Run   func(i int, spare *Run) Run
	Split Split
	Size  *Size // nil to count the points
}

func (c Cloud) read(i int, spare *Run) Run {
	*spare = Run{X: spare.X[:0], Y: spare.Y[:0], Rows: spare.Rows[:0]}
	return c.Run(i, spare)
}

// All yields each point with its row.
func (c Cloud) All() iter.Seq2[int, XY] {
	return func(yield func(int, XY) bool) {
		var spare Run
		for k := range c.Runs {
			run := c.read(k, &spare)
			for i, x := range run.X {
				if !math.IsNaN(x) && !math.IsNaN(run.Y[i]) && !yield(run.Row(i), XY{x, run.Y[i]}) {
					return
				}
			}
		}
	}
}

// Dots is a cloud of the given points. rows may be nil.
func Dots(role Role, x, y []float64, rows []int) Cloud {
	return Cloud{Role: role, Runs: (len(x) + points.BlockSize - 1) / points.BlockSize, Run: func(i int, _ *Run) Run {
		from, to := i*points.BlockSize, min((i+1)*points.BlockSize, len(x))
		run := Run{X: x[from:to], Y: y[from:to], First: NoRow}
		if rows != nil {
			run.Rows = rows[from:to]
		}
		return run
	}}
}

// Placement says where on a chart a point goes; NaN leaves it out. The nil
// Placement puts it at its own x and y.
type Placement func(points.Point) XY

// At places one point.
func (place Placement) At(p points.Point) XY {
	if place == nil {
		return XY{p.X, p.Y}
	}
	return place(p)
}

// InFit is the cloud of a set's points that are in the fit.
func InFit(role Role, set *points.Set, place Placement) Cloud {
	return Cloud{Role: role, Runs: set.Runs(), Run: func(k int, spare *Run) Run {
		run := set.FitRun(k)
		if place == nil {
			return Run{X: run.X, Y: run.Y, First: run.First}
		}
		for i, x := range run.X {
			if !math.IsNaN(x) && !math.IsNaN(run.Y[i]) {
				spare.add(run.First+i, place(points.Point{Row: run.First + i, X: x, Y: run.Y[i]}))
			}
		}
		return *spare
	}}
}

// DroppedOf is the cloud of a set's dropped points.
func DroppedOf(set *points.Set, place Placement) Cloud {
	return Cloud{Role: Dropped, Runs: set.Runs(), Run: func(k int, spare *Run) Run {
		for p := range set.DroppedIn(k) {
			spare.add(p.Row, place.At(p))
		}
		return *spare
	}}
}

// Generated is a cloud of count points, each made when it is needed.
func Generated(role Role, count int, point func(i int) (row int, at XY)) Cloud {
	return Cloud{Role: role, Runs: (count + points.BlockSize - 1) / points.BlockSize, Run: func(k int, spare *Run) Run {
		for i := k * points.BlockSize; i < min((k+1)*points.BlockSize, count); i++ {
			spare.add(point(i))
		}
		return *spare
	}}
}

// Listed is the cloud of some of a set's rows.
func Listed(role Role, set *points.Set, rows points.Rows, place Placement) Cloud {
	return Generated(role, len(rows), func(i int) (int, XY) {
		if p := set.At(rows[i]); p.Visible() {
			return p.Row, place.At(p)
		}
		return NoRow, Nowhere()
	})
}

// Nowhere is the place of a point that is left out.
func Nowhere() XY { return XY{math.NaN(), math.NaN()} }

// Extent is the smallest window that holds the clouds. It walks them.
func Extent(clouds ...Cloud) Window {
	all := noWindow()
	for _, cloud := range clouds {
		workers := parallel.Workers(cloud.Runs)
		spares, found := make([]Run, workers), make([]Window, cloud.Runs)
		parallel.Each(cloud.Runs, workers, func(worker, k int) {
			run := cloud.read(k, &spares[worker])
			found[k] = extentOf(run.X, run.Y)
		})
		for _, w := range found {
			all = all.Union(w)
		}
	}
	return all
}

func extentOf(xs, ys []float64) Window {
	across, up := NoRange(), NoRange()
	for i, x := range xs {
		if y := ys[i]; (x < across.Min || x > across.Max || y < up.Min || y > up.Max) &&
			!math.IsNaN(x) && !math.IsNaN(y) {
			across, up = across.With(x), up.With(y)
		}
	}
	return Window{across, up}
}
