package views

import (
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// DiagnosePanels counts the five charts and the checks.
const DiagnosePanels = 6

// DiagnoseBoxes is a box for each panel, or one box if a panel is to fill the
// area or there is no room for six.
func DiagnoseBoxes(area Rect, full bool) []Rect {
	if full || area.W < 72 || area.H < 14 {
		return []Rect{area}
	}
	return area.Grid(3, 2)
}

// Overflows reports whether a title would be cut in a box.
func (t *Theme) Overflows(title string, box Rect) bool { return t.width(title) > box.W-4 }

// ShortDiagnoseTitle names chart i in a narrow box.
func ShortDiagnoseTitle(i int) string {
	return []string{"residual by fitted", "residual by row", "studentized by leverage", "residual histogram", "normal Q-Q"}[i]
}

func verdictInk(v study.Verdict) Ink {
	return map[study.Verdict]Ink{study.Seen: Warn, study.NotSeen: Plain, study.CannotTell: Muted}[v]
}

// Checks lists each condition's verdict, with its reasons where there is room.
// d is nil while it is pending.
func Checks(t *Theme, box Rect, s *explain.Study, d *explain.Diagnosis) *Panel {
	p := &Panel{Box: box, Title: "Checks", Note: s.Count()}
	if t.Overflows(p.Title+"  "+p.Note, box) {
		p.Note = ""
	}
	if d == nil {
		p.Items = []Item{Text{"Working" + Pending, Muted}}
		return p
	}
	var brief []Item
	for _, c := range d.Checks {
		verdict := Span{c.VerdictName, verdictInk(c.Verdict)}
		p.Items = append(p.Items, Line{{c.Name + ": ", Strong}, verdict}, Text{c.Text.Long, Plain})
		brief = append(brief, Row{Label: Span{c.Name, Plain}, Cells: []Span{verdict}})
	}
	if p.Height(t) > box.H && box.W < 60 {
		p.Items = append(brief, Gap(), Text{"Enlarge for the reasons.", Muted})
	}
	return p
}

// DiagnoseMessage says what the check that belongs to a panel saw.
func DiagnoseMessage(panel int, d *explain.Diagnosis) Message {
	if d == nil {
		return Message{}
	}
	checks := [DiagnosePanels][]study.Condition{
		{study.Linearity, study.EqualVariance}, {study.Independence}, {study.NoOutliers}, {study.Normality}, {study.Normality},
	}[panel]
	if checks == nil {
		return Message{Text: "No warning is not proof: a check can find a problem, but cannot show that a condition holds."}
	}
	var message Message
	for _, i := range checks {
		c := d.Checks[i]
		if c.Verdict == study.Seen {
			return MessageOf(format.Phrasef("%s: %s", c.Name, c.Text), Warn)
		}
		message.Text += c.Name + ": " + c.Text.Long + " "
	}
	for _, c := range d.Checks { // the screen opens on this panel, and must not open with reassurance
		if panel == 0 && c.Verdict == study.Seen {
			return MessageOf(format.Phrasef("%s: %s", c.Name, c.Text), Warn)
		}
	}
	return message
}
