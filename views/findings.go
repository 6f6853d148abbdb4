package views

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// FindingItems is the first few findings. d is nil while it is pending, and ofGroups if the groups give none.
func FindingItems(d *explain.Diagnosis, ofGroups *explain.Finding) []Item {
	const mostShown = 3
	items := []Item{Heading("Findings")}
	if d == nil {
		return append(items, Text{Pending, Muted})
	}
	findings := d.Findings
	if ofGroups != nil { // first, since it may explain the others
		findings = append([]explain.Finding{*ofGroups}, findings...)
	}
	if len(findings) > 1 {
		items[0] = Heading(format.Plural(len(findings), "finding"))
	}
	for _, f := range findings[:min(len(findings), mostShown)] {
		name := strings.ReplaceAll(string(f.Kind), "_", "-") + ":"
		items = append(items, lead{Span{name, Warn}, cmp.Or(f.Brief, f.Text)})
	}
	if more := len(findings) - mostShown; more > 0 {
		items = append(items, Text{fmt.Sprintf("Diagnose has %d more.", more), Muted})
	}
	if len(findings) == 0 {
		items = append(items, Text{d.DoubtsText(), Muted})
	}
	return items
}

// InfluenceItems lists the most influential rows, with the slope that dropping each would leave.
func InfluenceItems(s *explain.Study, d *explain.Diagnosis, selected int) []Item {
	if d == nil || len(d.Influential) == 0 {
		return nil
	}
	row := func(label Span, cooksD, without string, ink Ink) Row {
		return Row{Label: label, Cells: []Span{{cooksD, ink}, {without, ink}}, cellWidth: 11}
	}
	var items []Item
	heading := "slope w/o"
	for _, r := range d.Influential[:min(len(d.Influential), 4)] {
		name, ink := strings.TrimSpace(strconv.Itoa(r.Row+1)+" "+format.Name(s.Label(r.Row))), Plain
		if r.Row == selected {
			ink = Picked
		}
		without := s.FitWithout(r.Row)
		slope := format.Value(s.Rate(without.Slope), format.Fixed)
		if !s.Fit.Model.HasSlope() {
			slope, heading = format.Value(without.RSquared, format.Unit), "R² w/o"
		}
		items = append(items, row(Span{name, ink}, format.Value(r.CooksD, format.Fixed), slope, ink))
	}
	items[0] = together{row(Span{"row", Muted}, "Cook's D", heading, Muted), items[0]}
	return append([]Item{Heading("Most influential")}, items...)
}
