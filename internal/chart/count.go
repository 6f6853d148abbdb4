package chart

import (
	"math"

	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
)

// Count bins the clouds, later ones on top. It walks them.
func Count(clouds []Cloud, view Viewport) *Bins {
	all := &Bins{View: view, halves: make([]Bin, 2*view.X.Cells*view.Y.Cells)}
	for _, cloud := range clouds {
		workers := parallel.Workers(cloud.Runs)
		parts, spares := make([]*counter, workers), make([]Run, workers)
		parallel.Each(cloud.Runs, workers, func(worker, k int) {
			run := cloud.read(k, &spares[worker])
			if len(run.X) == 0 {
				return
			}
			if parts[worker] == nil {
				parts[worker] = newCounter(cloud, view)
			}
			parts[worker].add(&run)
		})
		var total *counter
		for _, part := range parts {
			total = total.merged(part)
		}
		if total != nil {
			total.addTo(all)
		}
	}
	return all
}

// tally is the points of one role in one half cell.
type tally struct {
	count uint32
	row   int32 // of the last
}

// counter is one worker's tallies of one cloud.
type counter struct {
	cloud Cloud
	view  Viewport
	roles []Role // the cloud's own, and then those of its split
	// For each half cell, a tally for each role. sizes is the same for a cloud with a size, and else nil.
	tallies []tally
	sizes   []float64
	beyond  []Side // for each half cell
	outside [Right + 1]int
}

func newCounter(cloud Cloud, view Viewport) *counter {
	halves := 2 * view.X.Cells * view.Y.Cells
	c := &counter{cloud: cloud, view: view, roles: append([]Role{cloud.Role}, cloud.Split.Roles...),
		beyond: make([]Side, halves)}
	c.tallies = make([]tally, halves*len(c.roles))
	if cloud.Size != nil {
		c.sizes = make([]float64, len(c.tallies))
	}
	return c
}

// add tallies a run. Every point passes through it on every step of a drag, so it must stay fast.
func (c *counter) add(run *Run) {
	across, up, tallies, split, size, roles := c.view.X, c.view.Y, c.tallies, &c.cloud.Split, c.cloud.Size, len(c.roles)
	xs, ys, rows, first, step := run.X, run.Y[:len(run.X)], run.Rows, run.First, 1
	if run.First == NoRow {
		step = 0
	}
	width, height := float64(across.Cells), float64(2*up.Cells)
	// Points outside the grid are handled afterwards, so that the loop makes no call and keeps its values in registers.
	var outsiders [points.BlockSize]uint16
	outside := 0
	for i, vx := range xs {
		// This is Locate, for the points that are inside.
		x, y := across.Position(vx), 2*up.Position(ys[i])
		if !(x >= 0 && x < width && y >= 0 && y < height) {
			if !math.IsNaN(vx) && !math.IsNaN(ys[i]) {
				outsiders[outside], outside = uint16(i), outside+1
			}
			continue
		}
		row := first + step*i
		if i < len(rows) {
			row = rows[i]
		}
		at := (int(y)*across.Cells+int(x))*roles + split.part(row)
		tallies[at] = tally{tallies[at].count + 1, int32(row)}
		if size != nil {
			c.sizes[at] += size.Of(row)
		}
	}
	for _, i := range outsiders[:outside] {
		cell, half, side := c.view.Locate(XY{xs[i], ys[i]})
		c.outside[side]++
		c.beyond[c.view.index(cell, half)] = side
	}
}

// merged adds a later worker's tallies. Either may be nil.
func (c *counter) merged(later *counter) *counter {
	if c == nil {
		return later
	}
	if later == nil {
		return c
	}
	for i, t := range later.tallies {
		if t.count > 0 {
			c.tallies[i] = tally{c.tallies[i].count + t.count, t.row}
		}
	}
	for i, size := range later.sizes {
		c.sizes[i] += size
	}
	for i, side := range later.beyond {
		c.beyond[i] = max(c.beyond[i], side)
	}
	for side, count := range later.outside {
		c.outside[side] += count
	}
	return c
}

func (c *counter) addTo(b *Bins) {
	counts := !c.cloud.Role.highlights()
	for i, t := range c.tallies {
		if t.count == 0 {
			continue
		}
		bin := Bin{Role: c.roles[i%len(c.roles)], Row: t.row}
		if counts {
			bin.Count, bin.inRole, bin.Weight = t.count, t.count, float64(t.count)
		}
		if c.sizes != nil {
			bin.Weight = c.sizes[i]
		}
		b.halves[i/len(c.roles)].cover(bin)
	}
	for i, side := range c.beyond {
		if side != 0 { // most of the bins are then never touched
			b.halves[i].Beyond = max(b.halves[i].Beyond, side)
		}
	}
	for side, count := range c.outside {
		if counts {
			b.Outside[side] += count
		}
	}
}
