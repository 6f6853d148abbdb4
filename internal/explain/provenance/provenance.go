// Package provenance says where some data came from, and what has been done to them.
package provenance

import (
	"fmt"
	"math"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// Notes says where the data came from, what was read and what was left
// out. With a logarithm on an axis it walks the data.
func Notes(s *explain.Study) []string {
	notes := []string{format.Clean(s.Source.Notice)}
	switch source := s.Source; source.Kind {
	case dataset.FromSample:
		notes = append(notes, SampleShows(s), format.Sentence("Source: "+source.Sample.Credit))
		if skipped := s.Loaded.SkippedCount(); skipped > 0 && !s.X.Log && !s.Y.Log {
			notes = append(notes, fmt.Sprintf("Left out for lack of %s: %s.",
				s.NeededText(), format.Plural(skipped, "row")))
		}
	case dataset.FromFile, dataset.FromPipe, dataset.FromPaste:
		for _, note := range s.Notes() {
			notes = append(notes, format.Clean(note))
		}
	}
	notes = append(notes, DefinitionsText(s), FilterText(s),
		fmt.Sprintf(`Plotted: "%s" as x and "%s" as y.`, s.X.Name, s.Y.Name))
	if s.Analysis.Cluster != table.None || s.Analysis.NoClusters {
		notes = append(notes, ClusterChoiceText(s))
	}
	notes = append(notes, alterations(s)...)
	if rows := s.NotPositive(); len(rows) > 0 {
		notes = append(notes, explain.NotPositiveText(rows))
	}
	return explain.Said(notes...)
}

// ClustersHelp is for a user who is choosing a column of clusters.
const ClustersHelp = "Rows with the same value, such as one school's pupils, count together in the intervals."

// ClusterChoiceText says what the user has chosen about clusters. With a column, it walks the data.
func ClusterChoiceText(s *explain.Study) string {
	switch a := s.Analysis; {
	case a.Cluster != table.None && len(s.Grouping(a.Cluster).Names) == 1 &&
		len(s.Grouping(a.Cluster).ByValue) == s.Set.Len():
		return fmt.Sprintf(`The values of "%s" make only one cluster, and the intervals need two to allow for them.`,
			s.ColumnName(a.Cluster))
	case a.Cluster != table.None:
		return fmt.Sprintf(`Rows with the same "%s" are taken as one cluster.`, s.ColumnName(a.Cluster))
	case a.NoClusters:
		return "No clusters are looked for, so the intervals allow for none."
	}
	return "Clusters are looked for, and the intervals allow for any that would widen them."
}

// SampleShows says what a sample is an example of. It is "" for other columns or rows, of which that may be false.
func SampleShows(s *explain.Study) string {
	if a := s.Analysis; a.X+a.Y != 1 || s.Filter() != "" {
		return ""
	}
	return format.Sentence(s.Source.Sample.Shows)
}

// alterations lists how the rows differ from the original data, with each changed value as old and new.
func alterations(s *explain.Study) (notes []string) {
	const maxListed = 50
	all := s.Alterations()
	value := func(column int, v float64) string {
		switch c := s.Column(column); {
		case math.IsNaN(v):
			return "missing"
		case c.Kind == table.Date:
			return (&cell.Form{Kind: table.Date, Times: c.Form.Times}).Write(v, "")
		}
		return format.Digits(v, 10)
	}
	for _, m := range all.Moved[:min(len(all.Moved), maxListed)] {
		notes = append(notes, fmt.Sprintf("Changed %s in row %d from %s to %s.",
			s.ColumnName(m.Column), m.Row+1, value(m.Column, m.Old), value(m.Column, m.New)))
	}
	if more := len(all.Moved) - maxListed; more > 0 {
		notes = append(notes, fmt.Sprintf("Changed %s; the JSON report lists them all.",
			format.Plural(more, "more value")))
	}
	if len(all.Added) > 0 {
		notes = append(notes, fmt.Sprintf("Added by hand: %s.", dataset.NameRows(all.Added)))
	}
	if all.Deleted > 0 {
		notes = append(notes, fmt.Sprintf("Deleted: %s.", format.Plural(all.Deleted, "row")))
	}
	return notes
}
