package pairs

import (
	"context"
	"math"
	"math/big"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// MarkKind is a way in which an r misleads.
type MarkKind string

// The kinds, in the order in which they are looked for.
const (
	OneRow  MarkKind = "row"
	FewRows MarkKind = "rows"
	Groups  MarkKind = "groups"
	Bend    MarkKind = "bend"
)

// Effect is what the rows of a mark do to r.
type Effect int

// The effects.
const (
	Makes Effect = iota // under half of r is left without them
	TurnsSign
	Weakens
	Strengthens
)

// RowEffect is that of the rows of the pair's mark.
func (p *Pair) RowEffect() Effect {
	switch kept := p.Mark.R.V / p.R.V; {
	case !(math.Abs(kept) >= 0.5):
		return Makes
	case kept < 0:
		return TurnsSign
	case kept > 1:
		return Weakens
	}
	return Strengthens
}

// Mark says why an r misleads. The zero Mark is none.
type Mark struct {
	Kind   MarkKind
	Rows   points.Rows // for OneRow and FewRows
	Column int         // for Groups, the one in the table that makes them
	// R is r without the rows, or within the groups.
	R stats.Value
}

const (
	// falseAlarms is the chance that one test marks any pair of a normal table. All the tests together come to
	// under 5%.
	falseAlarms = 0.013
	// The least departures that matter: the change in r without a row, r within groups, and the R² that a parabola
	// adds.
	minShift, minReversed, minBend = 0.15, 0.1, 0.05
	// sampleRows is enough to see any bend or reversal of those sizes.
	sampleRows = 2000
)

// marker looks for marks in one matrix.
type marker struct {
	*Matrix
	columns   []*column
	scales    []scale // as [Matrix.correlate] gives them
	bulks     []bulk  // of the columns
	groupings []grouping
	level     float64 // of each test, allowing for the number of pairs
	stride    int     // steps of this size, round and round the table, reach every row once and spread evenly
}

type grouping struct {
	column int
	codes  []int32
	count  int
}

func (m *Matrix) mark(ctx context.Context, columns []*column, scales []scale) {
	k := len(columns)
	if k < 2 || ctx.Err() != nil {
		return
	}
	w := marker{Matrix: m, columns: columns, groupings: groupingsOf(m.Data), level: falseAlarms / float64(k*(k-1)/2)}
	w.scales, w.stride = scales, goldenStride(m.Data.Set.Len())
	for j := range columns {
		w.bulks = append(w.bulks, bulkOf(w.shared(j, j, true).x))
	}
	eachPair(ctx, k, w.markPair)
}

// Unmark removes every mark.
func (m *Matrix) Unmark() {
	for i := range m.pairs {
		m.pairs[i].Mark = Mark{}
	}
}

// goldenStride is near rows/φ, which falls in with no cycle in the rows, and has no factor in common with rows.
func goldenStride(rows int) int {
	stride := int64(float64(rows)/math.Phi) + 1
	for rows > 0 && new(big.Int).GCD(nil, nil, big.NewInt(stride), big.NewInt(int64(rows))).Int64() != 1 {
		stride++
	}
	return int(stride)
}

// groupingsOf gives the group column or, without one, the first few text columns that make a few groups.
func groupingsOf(data dataset.Snapshot) (all []grouping) {
	const maxTried, maxGroups = 5, 12
	if j := data.Analysis.Group; j != table.None {
		codes, names := data.Groups(j)
		return []grouping{{j, codes, len(names)}}
	}
	for j, c := range data.Table.Columns {
		if c.Kind != table.Text || c.Hidden || j == data.Analysis.Label || len(all) == maxTried {
			continue
		}
		if codes, names := data.Groups(j); len(names) > 1 && len(names) <= maxGroups {
			all = append(all, grouping{j, codes, len(names)})
		}
	}
	return all
}

// shared is the rows that two columns both have.
type shared struct {
	rows []int
	x, y []float64
}

func (w *marker) shared(x, y int, sampled bool) shared {
	most := w.At(x, y).N
	if sampled {
		most = min(most, sampleRows)
	}
	s := shared{make([]int, 0, most), make([]float64, 0, most), make([]float64, 0, most)}
	xs, ys := w.columns[x].values, w.columns[y].values
	for i := 0; len(s.rows) < most; i++ {
		row := i
		if most < w.At(x, y).N {
			row = int(int64(i) * int64(w.stride) % int64(len(xs)))
		}
		if !math.IsNaN(xs[row]) && !math.IsNaN(ys[row]) {
			s.rows, s.x, s.y = append(s.rows, row), append(s.x, xs[row]), append(s.y, ys[row])
		}
	}
	return s
}

func (w *marker) markPair(x, y int) {
	p, turned := w.At(x, y), w.At(y, x)
	if x == y || !p.R.OK() || p.N < 5 {
		return
	}
	sample := w.shared(x, y, true)
	whole := func() shared {
		if len(sample.rows) == p.N {
			return sample
		}
		return w.shared(x, y, false)
	}
	cx, cy := w.columns[x], w.columns[y]
	if !w.Spearman && (p.N <= sampleRows || cx.hasFarRow || cy.hasFarRow || 2*p.N < max(cx.n, cy.n)) {
		p.Mark = w.oneRow(x, y)
	}
	if !w.Spearman && p.Mark.Kind == "" && w.fewRows(sample, x, y).Kind != "" {
		p.Mark = w.fewRows(whole(), x, y)
	}
	for _, g := range w.groupings {
		if p.Mark.Kind != "" || g.column == w.Columns[x] || g.column == w.Columns[y] {
			continue
		}
		if within, _ := g.within(sample); within*p.R.V < 0 && math.Abs(within) > minReversed/2 {
			p.Mark = w.reversal(g, whole(), p)
		}
	}
	turned.Mark = p.Mark
	if p.Mark.Kind == "" {
		p.Mark = w.bend(sample, x, y)
		turned.Mark = w.bend(shared{sample.rows, sample.y, sample.x}, y, x)
	}
}

// oneRow marks a row that lies farther out than normal data would put any, and moves r.
func (w *marker) oneRow(x, y int) Mark {
	p, k := w.At(x, y), len(w.columns)
	n, r, ofX, ofY := float64(p.N), p.R.V, w.scales[x*k+y], w.scales[y*k+x]
	xs, ys := w.columns[x].values, w.columns[y].values
	// u is the squared Mahalanobis distance times n/(n − 1)², and P(U > u) = (1 − u)^((n − 3)/2) (Wilks, 1963).
	limit, share := 1-math.Pow(w.level/n, 2/(n-3)), n/((n-1)*(n-1))
	mark, most := Mark{}, minShift
	for row, perX, perY := 0, 1/ofX.sd, 1/ofY.sd; row < len(xs); row++ {
		zx, zy := (xs[row]-ofX.mean)*perX, (ys[row]-ofY.mean)*perY
		if !(zx*zx+zy*zy >= 0.02*n) || (zx*zx+(zy-r*zx)*(zy-r*zx)/max(1-r*r, 1e-12))*share < min(limit, 1-1e-9) {
			continue
		}
		// Taking the row out of the sums loses digits if it holds nearly all of a column's variation.
		restX, restY := 1-share*zx*zx, 1-share*zy*zy
		without := stats.Defined((r - share*zx*zy) / math.Sqrt(restX*restY))
		if !(min(restX, restY) > 0.01 && math.Abs(without.V) < 0.9999) {
			without = stats.NewFit(stats.Summarize(xs[:row], ys[:row]).Merge(stats.Summarize(xs[row+1:], ys[row+1:]))).R
		}
		shift := math.Abs(r)
		if without.OK() {
			shift = math.Abs(without.V - r)
		}
		if shift >= most {
			mark, most = Mark{Kind: OneRow, Rows: points.Rows{row}, R: without}, shift
		}
	}
	return mark
}

// within is the correlation of what is left of x and y once each group's means are taken away.
func (g grouping) within(s shared) (r float64, df int) {
	type means struct{ n, x, y float64 }
	all, code := make([]means, g.count), func(row int) int32 {
		if row < len(g.codes) {
			return g.codes[row]
		}
		return -1
	}
	var sxx, syy, sxy float64
	for i, row := range s.rows {
		if c := code(row); c >= 0 { // Welford's update
			m := &all[c]
			m.n++
			dx, dy := s.x[i]-m.x, s.y[i]-m.y
			m.x, m.y = m.x+dx/m.n, m.y+dy/m.n
			sxx, syy, sxy = sxx+dx*(s.x[i]-m.x), syy+dy*(s.y[i]-m.y), sxy+dx*(s.y[i]-m.y)
			df += min(1, int(m.n)-1)
		}
	}
	return sxy / (math.Sqrt(sxx) * math.Sqrt(syy)), df - 1
}

// reversal marks an r whose sign within the groups is clearly the other.
func (w *marker) reversal(g grouping, s shared, p *Pair) Mark {
	within, df := g.within(s)
	if within*p.R.V < 0 && min(math.Abs(within), math.Abs(p.R.V)) >= minReversed &&
		stats.CorrelationP(within, df) < w.level/float64(len(w.groupings)) {
		return Mark{Kind: Groups, Column: g.column, R: stats.Defined(max(-1, min(within, 1)))}
	}
	return Mark{}
}

// bend marks a large and clear bend of y on x, if the checks that Explore makes find it too.
// They rule out one that is due to a few rows, a fan or a drifting series.
func (w *marker) bend(s shared, x, y int) Mark {
	fit := stats.FitPoints(s.x, s.y)
	if !fit.R.OK() {
		return Mark{}
	}
	var shape stats.Shape
	shape.Add(&fit, s.x, s.y, nil)
	matters := func(t stats.Test, level float64) bool {
		return t.P.OK() && t.P.V < level && t.Size*t.Size*(1-fit.RSquared.V) >= minBend
	}
	if !matters(shape.Curve(), w.level) && !matters(shape.Wave(), w.level/6) {
		return Mark{}
	}
	rows := slices.Sorted(slices.Values(s.rows))
	copyOf := func(i int) *table.Column {
		c, from := table.Numbers(w.Data.Column(w.Columns[i]).Name, make([]float64, len(rows))), w.columns[i].values
		for at, row := range rows {
			c.Values[at] = from[row]
		}
		if !w.Spearman {
			c.Kind = w.Data.Column(w.Columns[i]).Kind
		}
		return c
	}
	if study.New(dataset.FromColumns("", copyOf(x), copyOf(y)).Now()).Bends() {
		return Mark{Kind: Bend}
	}
	return Mark{}
}
