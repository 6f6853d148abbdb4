package views

import (
	"fmt"
	"strings"

	"fulcrum/internal/doc"
)

// The smallest terminal that shows a screen.
const MinWidth, MinHeight = 40, 12

// Hint is a key and what it does now.
type Hint struct{ Key, Label string }

// Page is a whole screen: tabs, a body, a message and hints.
type Page struct {
	Width, Height int
	Tabs          []string
	Active        int
	// LastKey is shown at the end of the footer, for an audience.
	LastKey string
	Banner  []doc.Line // under the tabs; nil for none
	Body    []Widget
	Message doc.Message
	Hints   []Hint
	// Last is the hint that is never cut.
	Last Hint
	// Dialog is drawn over everything else.
	Dialog []Widget
}

// TooSmall reports whether the page is only the sentence that gives the size needed.
func (p *Page) TooSmall() bool { return p.Width < MinWidth || p.Height < MinHeight }

// messageRows holds as much text as two lines of 80 columns, for which messages are written, if a third of the
// page can.
func (p *Page) messageRows() int {
	const usualLength = 2 * 78
	line := max(1, p.Width-2)
	return min(max(2, (usualLength+line-1)/line), p.Height/3)
}

// BodyArea is where a screen draws.
func (p *Page) BodyArea() Rect {
	top := 1 + len(p.Banner)
	return Rect{0, top, p.Width, max(0, p.Height-top-p.messageRows()-1)}
}

// TabSpots is where each tab lies. On a narrow page they close up, and then only the active one is named.
func (p *Page) TabSpots() (spots []Rect, labels []string) {
	for _, form := range []string{" %[1]d %[2]s ", " %[1]d %[2]s", " %[1]d "} {
		spots, labels = nil, nil
		x := 0
		for i, name := range p.Tabs {
			label := fmt.Sprintf(form, i+1, name)
			if i == p.Active {
				label = fmt.Sprintf(" %d %s ", i+1, name)
			}
			spots, labels = append(spots, Rect{x, 0, len(label), 1}), append(labels, label)
			x += len(label)
		}
		if x <= p.Width {
			break
		}
	}
	return spots, labels
}

// HintSpots is where the hints that fit lie, and then Last. The footer is cut between whole hints,
// and the keys that leave go after the others.
func (p *Page) HintSpots(t *Theme) (spots []Rect, last Rect) {
	width := func(h Hint) int { return t.width(t.keyName(h.Key)) + 1 + t.width(h.Label) }
	room := p.Width - 1 - width(p.Last)
	if t.Present {
		room -= lastKeyWidth
	}
	for _, h := range p.Hints {
		room -= width(h) + 2
		if room < 0 {
			break
		}
		spots = append(spots, Rect{Y: p.Height - 1, W: width(h), H: 1})
	}
	x := 1
	for _, leaving := range []bool{false, true} {
		for i := range spots {
			if key := p.Hints[i].Key; leaving == (key == "esc" || key == "q") {
				spots[i].X, x = x, x+spots[i].W+2
			}
		}
	}
	return spots, Rect{x, p.Height - 1, width(p.Last), 1}
}

// keyName spells out up and down in ASCII, where "^v" would read as Ctrl-V.
func (t *Theme) keyName(key string) string {
	switch {
	case t.ASCII && key == "↑↓":
		return "up/dn"
	case t.ASCII && key == "↑":
		return "up"
	}
	return key
}

// lastKeyWidth is the room that a presenter's footer keeps for the last key, such as " enter ".
const lastKeyWidth = 8

func (p *Page) draw(f *Frame) {
	if p.TooSmall() {
		text := fmt.Sprintf("fulcrum needs %d×%d; this window is %d×%d.", MinWidth, MinHeight, p.Width, p.Height)
		Strip{Rect{0, 0, p.Width, p.Height}, []doc.Block{doc.Plain.Text(text)}}.draw(f)
		return
	}
	p.drawTabs(f)
	for i, line := range p.Banner {
		f.write(1, 1+i, p.Width-1, line...)
	}
	f.drawAll(p.Body)

	p.drawMessage(f)
	spots, last := p.HintSpots(f.Theme)
	hint := func(spot Rect, h Hint) {
		f.write(spot.X, spot.Y, spot.W, doc.Span{f.keyName(h.Key), doc.Key}, doc.Span{" " + h.Label, doc.Muted})
	}
	for i, spot := range spots {
		hint(spot, p.Hints[i])
	}
	hint(last, p.Last)
	if width := f.width(p.LastKey); width > 0 {
		f.write(p.Width-width-2, p.Height-1, width+2, doc.Span{" " + p.LastKey + " ", doc.Reversed})
	}
	for _, w := range p.Dialog {
		w.draw(f)
	}
}

// drawMessage uses the short form if the long one does not fit. It never cuts that, but writes over the foot of the
// body.
func (p *Page) drawMessage(f *Frame) {
	lines := f.wrap(p.Message.Text, p.Width-2)
	if len(lines) > p.messageRows() {
		lines = f.wrap(p.Message.Phrase().Short, p.Width-2)
	}
	top := max(1, p.Height-1-max(len(lines), p.messageRows()))
	f.fill(Rect{0, top, p.Width, p.Height - 1 - top}, blank, doc.Plain)
	for i, text := range lines[:min(len(lines), p.Height-1-top)] {
		f.write(1, top+i, p.Width-2, doc.Span{text, p.Message.Ink})
	}
}

func (p *Page) drawTabs(f *Frame) {
	spots, labels := p.TabSpots()
	for i, spot := range spots {
		if i == p.Active {
			f.write(spot.X, 0, spot.W, doc.Span{labels[i], doc.Reversed})
		} else {
			f.write(spot.X, 0, spot.W, doc.Span{labels[i][:2], doc.Accent}, doc.Span{labels[i][2:], doc.Muted})
		}
	}
}

// Banner is as many phrases as fit a page's width, whole.
func Banner(t *Theme, width int, phrases []string) doc.Line {
	line := doc.Line{}
	for _, phrase := range phrases {
		next := doc.Line{{phrase, doc.Good}}
		if len(line) > 0 {
			next = doc.Line{{" · ", doc.Muted}, next[0]}
		}
		if len(line) == 0 || t.SpansWidth(line)+t.SpansWidth(next) < width {
			line = append(line, next...)
		}
	}
	return line
}

// WithStatus puts phrases at the bottom right of an area. It returns what is left above them, and beside them.
func WithStatus(t *Theme, area Rect, phrases []string) (status Widget, above, beside Rect) {
	text := strings.Join(phrases, ", ")
	above, foot := area.SplitY(area.H - 1)
	beside, box := foot.SplitX(foot.W - t.width(text) - 2)
	return Strip{box.Inset(1, 0), []doc.Block{doc.Line{{text, doc.Muted}}}}, above, beside
}
