package columns

import (
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain/provenance"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
)

// foundText says what the search for clusters gave. The analysis must leave them to it.
func (c *Chooser) foundText() string {
	bench := c.Screens.Bench()
	switch d := bench.Diagnosis(); {
	case d == nil:
		return "being looked for"
	case d.Clusters == nil:
		return "none found"
	default:
		return "found: " + bench.Study.ColumnName(d.Clusters.Column)
	}
}

func (c *Chooser) addClusters(p *dialog.Picker) {
	s, value := c.Screens.Bench().Study, "none"
	if a := s.Analysis; a.Cluster != table.None {
		value = s.ColumnName(a.Cluster)
	} else if !a.NoClusters {
		value = c.foundText()
	}
	p.Add("a", line("clusters", format.Cut(value, 30, "…")), "rows that are alike", c.askClusters)
}

func (c *Chooser) askClusters() {
	bench := c.Screens.Bench()
	s := bench.Study
	p := dialog.Search(c.Host, "Column for clusters", provenance.ClustersHelp)
	add := func(text, note string, a dataset.Analysis) {
		if a == s.Analysis {
			p.Current = len(p.Options)
		}
		p.Add("", text, note, func() {
			bench.SetAnalysis(a)
			c.Host.Say(provenance.ClusterChoiceText(bench.Study))
		})
	}
	search, found := s.Analysis.WithoutClusterColumn(true), ""
	if search == s.Analysis {
		found = c.foundText()
	}
	add("(look for one)", found, search)
	add("(none)", "the rows are independent", s.Analysis.WithoutClusterColumn(false))
	for i, column := range s.Table.Columns {
		if i != s.Analysis.Y {
			add(format.Name(column.Name), kindNotes[column.Kind], s.Analysis.With(dataset.RoleCluster, i))
		}
	}
}
