package panel

import (
	"fmt"
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// FindingItems is the first few findings. d is nil while it is pending, and ofGroups if the groups give none.
func FindingItems(s *explain.Study, d *explain.Diagnosis, ofGroups *explain.Finding) []doc.Block {
	const maxShown = 3
	items := []doc.Block{doc.Heading("Findings")}
	if d == nil {
		return append(items, doc.Muted.Text(doc.Pending))
	}
	findings := d.FindingsWith(ofGroups)
	if len(findings) > 1 {
		items[0] = doc.Heading(format.Plural(len(findings), "finding"))
	}
	if ofGroups == nil { // which is of the pooled slope
		items = append(items, heldNote(s)...)
	}
	for _, f := range findings[:min(len(findings), maxShown)] {
		name := strings.ReplaceAll(string(f.Kind), "_", "-") + ":"
		items = append(items, doc.Lead{First: doc.Span{name, doc.Warn}, Rest: f.Text})
	}
	if more := len(findings) - maxShown; more > 0 {
		items = append(items, doc.Muted.Text(fmt.Sprintf("Diagnose has %d more.", more)))
	}
	if r := d.Reliance; r.ClusterLeads || len(findings) == 0 && r.Warning.Long != "" {
		items = append(items, doc.Warn.Text(leadingText(r).Long))
	} else if len(findings) == 0 {
		items = append(items, doc.Muted.Text(d.DoubtsText()))
	}
	return items
}

// leadingText is the warning of a cluster that leads, or else that of rows.
func leadingText(r explain.Reliance) format.Phrase {
	if r.ClusterLeads {
		return r.Cluster
	}
	return r.Warning
}

// heldNote says that a panel is about the adjusted slope, if it is.
func heldNote(s *explain.Study) []doc.Block {
	if !s.IsHeld() {
		return nil
	}
	return []doc.Block{doc.Muted.Text("for the adjusted slope")}
}

// ShortDiagnoseTitle names chart i in a narrow box.
func ShortDiagnoseTitle(s *explain.Study, i int) string {
	if i == 0 && s.IsHeld() {
		return "residual by x"
	}
	return []string{"residual by fitted", "residual by row", "residual by leverage",
		"residual histogram", "normal Q-Q"}[i]
}

func verdictInk(v study.Verdict) doc.Ink {
	return map[study.Verdict]doc.Ink{study.Seen: doc.Warn, study.NotSeen: doc.Plain, study.CannotTell: doc.Muted}[v]
}

// Checks lists each condition's verdict with its reasons, and in brief without them. d is nil while it is pending.
func Checks(s *explain.Study, d *explain.Diagnosis) (full, brief []doc.Block) {
	if d == nil {
		full = []doc.Block{doc.Muted.Text("Working" + doc.Pending)}
		return full, full
	}
	full, brief = heldNote(s), heldNote(s)
	for _, c := range d.Checks {
		verdict := doc.Span{c.VerdictName, verdictInk(c.Verdict)}
		full = append(full, doc.Line{{c.Name + ": ", doc.Strong}, verdict}, doc.Plain.Text(c.Text.Long))
		brief = append(brief, doc.Row{Label: doc.Span{c.Name, doc.Plain}, Cells: []doc.Span{verdict}})
	}
	return full, append(brief, doc.Gap(), doc.Muted.Text("Enlarge for the reasons."))
}

// DiagnoseMessage says what the check that belongs to a panel saw.
func DiagnoseMessage(panel int, d *explain.Diagnosis) doc.Message {
	if d == nil {
		return doc.Message{}
	}
	checks := [][]study.Condition{
		{study.Linearity, study.EqualVariance}, {study.Independence}, {study.NoOutliers},
		{study.Normality}, {study.Normality}, nil,
	}[panel]
	if checks == nil {
		return doc.Message{Text: "No warning is not proof: a check can find a problem, " +
			"but cannot show that a condition holds."}
	}
	// The screen opens on the first panel, and must not open with reassurance. Rows come before the rest, as they may
	// explain it.
	warns := checks
	if panel == 0 {
		warns = append(warns, study.NoOutliers, study.Independence, study.Normality)
	}
	for _, i := range warns {
		if c := d.Checks[i]; c.Verdict == study.Seen {
			return doc.Warn.Message(format.Phrasef("%s: %s", c.Name, c.Text))
		}
	}
	var message doc.Message
	for _, i := range checks {
		message.Text += d.Checks[i].Name + ": " + d.Checks[i].Text.Long + " "
	}
	if warning := leadingText(d.Reliance); panel == 0 && warning.Long != "" {
		return doc.Warn.Message(warning)
	}
	return message
}
