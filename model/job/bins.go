package job

import (
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/views"
)

// Bins keeps the points of a screen's plots counted. It knows a plot by the order in which a page asks for it.
type Bins struct {
	Runner *Runner
	memos  []*Memo[binsKey, *chart.Bins]
	asked  int // by this page
}

type binsKey struct {
	clouds [6]any
	view   chart.Viewport
}

// EndPage starts the order again. With forget, it drops the counts that the page did not ask for, and their keys.
func (b *Bins) EndPage(forget bool) {
	if forget {
		b.memos = slices.Delete(b.memos, b.asked, len(b.memos))
	}
	b.asked = 0
}

func (b *Bins) next() *Memo[binsKey, *chart.Bins] {
	if b.asked++; b.asked > len(b.memos) {
		b.memos = append(b.memos, &Memo[binsKey, *chart.Bins]{})
	}
	return b.memos[b.asked-1]
}

// Fill gives a plot its counts, or marks it as waiting for them. dependsOn is all that its clouds do: up to six
// comparable values.
func (b *Bins) Fill(p *views.Plot, cost Cost, dependsOn ...any) {
	memo, clouds, key := b.next(), p.Chart.Clouds, binsKey{view: p.View}
	copy(key.clouds[:len(dependsOn)], dependsOn)
	if len(clouds) > 0 {
		bins, fresh := memo.Get(b.Runner, key, cost, func() *chart.Bins { return chart.Count(clouds, key.view) })
		give(p, bins, fresh)
	}
}

// FillStale gives a plot the last counts, and marks it as waiting. It starts no work.
func (b *Bins) FillStale(p *views.Plot) { give(p, b.next().Last(), false) }

func give(p *views.Plot, bins *chart.Bins, fresh bool) {
	if p.Pending = !fresh; bins != nil && bins.View == p.View {
		p.Bins = bins
	}
}
