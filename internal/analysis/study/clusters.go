package study

import (
	"iter"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// Clusters is a column whose values make rows alike, such as a school or a subject. A row with no value is a cluster
// of its own.
type Clusters struct {
	*dataset.Grouping
	// Stated is set if the user named the column. Used says that the intervals allow for it: one that was found
	// never narrows them.
	Stated, Used bool
	// Count is that of the clusters with a row in the fit.
	Count int
	// Slope is tested by the jackknife at the default level, whether or not that is Used.
	Slope stats.Coefficient
	// Most is the analysis without First, which leads [Clusters.Ranking]; nil if that is empty.
	Most  *Omission
	First int

	jackknife *stats.Jackknife // nil without residuals
}

// clusters is the stated column, or one that is found; nil if there is none. It does not yet know the fit.
func (s *Study) clusters() *Clusters {
	column := s.ClusterColumn()
	if column == table.None {
		return nil
	}
	return &Clusters{Grouping: s.Grouping(column), Stated: s.Analysis.Cluster != table.None}
}

// ClusterColumn is the stated column, or one that is found, or table.None.
func (s *Study) ClusterColumn() int {
	if s.Analysis.Cluster == table.None {
		return s.foundClusters()
	}
	return s.Analysis.Cluster
}

// CanAllow reports whether there are two clusters and some scatter, so that a variance can be had.
func (c *Clusters) CanAllow() bool { return c != nil && c.Count > 1 }

// Ranking gives up to most clusters by their codes, from the one that moves the slope most.
func (c *Clusters) Ranking(most int) []int {
	if !c.CanAllow() {
		return nil
	}
	pulls := c.jackknife.Pulls[:len(c.Names)]
	return slices.DeleteFunc(stats.Ranking(pulls, most), func(code int) bool { return pulls[code] == 0 })
}

// RowsOf lists the rows of a cluster that are in the fit or, if none is, those that are dropped.
func (s *Study) RowsOf(g *dataset.Grouping, code int) points.Rows {
	var inFit, dropped points.Rows
	for _, row := range g.Members(code) {
		if p := s.Set.At(int(row)); p.InFit() {
			inFit = append(inFit, p.Row)
		} else if p.Visible() {
			dropped = append(dropped, p.Row)
		}
	}
	if inFit == nil {
		return dropped
	}
	return inFit
}

// byCluster yields the points of the fit, as convert gives them: those of each value in turn, and then each that has
// none. It reuses its slice.
func byCluster[T any](set *points.Set, g *dataset.Grouping, convert func(points.Point) (T, bool)) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		var members []T
		add := func(row int) {
			if g.Rows != nil {
				row = g.Rows[row]
			}
			if p := set.At(row); p.InFit() {
				if member, ok := convert(p); ok {
					members = append(members, member)
				}
			}
		}
		for code := range g.Names {
			members = members[:0]
			for _, row := range g.Members(code) {
				add(int(row))
			}
			if !yield(members) {
				return
			}
		}
		for row := 0; g.Rows == nil && len(g.ByValue) < set.Len() && row < set.Len(); row++ {
			if members = members[:0]; g.CodeOf(row) < 0 {
				add(row)
			}
			if len(members) > 0 && !yield(members) {
				return
			}
		}
	}
}

func (s *Study) samplesBy(g *dataset.Grouping) iter.Seq[[]stats.Sample] {
	return byCluster(s.Set, g, func(p points.Point) (stats.Sample, bool) {
		return s.sample(p), true
	})
}

func (s *Study) sample(p points.Point) stats.Sample {
	return stats.Sample{X: p.X, Y: p.Y, Weight: s.Set.Weight(p.Row)}
}

// fitClusters leaves out each cluster in turn. It walks the data.
func (s *Study) fitClusters() *Clusters {
	var c *Clusters
	if s.IsHeld() {
		if _, shared := s.partial.allowed(); shared != nil {
			c = new(*shared)
		}
	} else {
		c = s.clusters()
		if c != nil && s.whyNoResiduals() == "" {
			c.jackknife = s.Fit.Jackknife(s.samplesBy(c.Grouping))
			c.Count = c.jackknife.Count
		}
	}
	for _, code := range c.Ranking(1) {
		c.First, c.Most = code, s.Omit(s.RowsOf(c.Grouping, code))
	}
	return c
}

// checkClusters decides whether the intervals allow for the clusters, once the other checks have chosen theirs.
func (s *Study) checkClusters(d *Diagnosis, check *Check) {
	c := d.Clusters
	switch {
	case c == nil || d.Memory != nil:
		return
	case !c.CanAllow():
		if check.Findings == nil && s.whyNoResiduals() == "" {
			check.cannotTell(OneCluster)
		}
		return
	case !s.IsHeld():
		_, highest := s.Fit.Model.Powers()
		clustered := s.Fit.InferClustered(DefaultLevel, c.jackknife)
		c.Slope = clustered.Slope
		c.Used = c.suit(clustered.Term(highest, 0), s.Infer(d, DefaultLevel).Term(highest, 0))
	}
	if check.Findings == nil {
		*check = Check{Condition: check.Condition, Verdict: Seen, Remark: HarmlessClusters}
	}
	if c.Used {
		d.found(check, Finding{Kind: Clustered, Column: c.Column})
	}
}

// suit reports whether a test that allows for the clusters is to replace another.
func (c *Clusters) suit(clustered, other stats.Coefficient) bool {
	return c.Stated || width(clustered.CI) > width(other.CI)
}

func width(i stats.Interval) float64 { return i.High - i.Low }

// allowForClusters may replace the allowance of the adjusted slope.
func (p *Partial) allowForClusters(other stats.Allowance) (stats.Allowance, *Clusters) {
	c, classical := p.study.clusters(), p.classicalSlope()
	if c == nil || !classical.T.OK() {
		return other, nil
	}
	values := make([]float64, len(p.Design.Terms)+1)
	rows := byCluster(p.Same, c.Grouping, func(at points.Point) (int, bool) { return at.Row, true })
	c.jackknife = p.model.Jackknife(rows, func(row int) ([]float64, float64) {
		p.Design.Fill(values, p.Same.At(row))
		return values, p.Same.Weight(row)
	})
	if c.Count = c.jackknife.Count; !c.CanAllow() || other.Method == stats.Serial {
		return other, c
	}
	own := c.jackknife.Allowance()
	c.Slope = own.Apply(classical, DefaultLevel)
	if c.Used = c.suit(c.Slope, other.Apply(classical, DefaultLevel)); !c.Used {
		return other, c
	}
	return own, c
}
