package views

import (
	"fmt"

	"fulcrum/internal/doc"
)

// Showing says which part of a step a card shows.
type Showing int

// The parts of a step.
const (
	ShowingText Showing = iota
	ShowingHint
	ShowingAfter
)

// LessonCard is one step of a lesson.
type LessonCard struct {
	Title       string
	Step, Steps int
	// Mode says how the lesson is being taken, if not as usual.
	Mode       string
	Showing    Showing
	Text, Hint string
	Choices    []string
	Letters    []string // that name the choices
	// Chosen is the user's choice and Right, once it may be shown, the right one. Both count from 1.
	Chosen, Right int
	// Asks says that a choice or a number is awaited.
	Asks bool
	// Prompt says how to give a number or a written answer.
	Prompt doc.Span
	// Standing says how an answer would be marked, if not as usual.
	Standing string
	Verdict  doc.Span
	After    string
	// KeepsText shows the text above the verdict even where room is short.
	KeepsText bool
}

func (c *LessonCard) choices() (flow doc.Flow) {
	for i, choice := range c.Choices {
		letter, words := " "+c.Letters[i]+" ", doc.Span{" " + choice + " ", doc.Strong}
		switch {
		case i+1 == c.Right:
			words = doc.Span{" ✓" + words.Text, doc.Good}
		case i+1 == c.Chosen && c.Right > 0:
			words = doc.Span{" x" + words.Text, doc.Warn}
		case i+1 == c.Chosen:
			words.Ink = doc.Key
		case c.Chosen+c.Right > 0:
			words.Ink = doc.Muted
		}
		if i+1 == c.Chosen {
			letter = "[" + c.Letters[i] + "]"
		}
		flow = append(flow, []doc.Span{{letter, doc.Reversed}, words})
	}
	return flow
}

func (c *LessonCard) items(showing Showing, tall bool) []doc.Block {
	items := []doc.Block{doc.Plain.Text(c.Text)}
	if tall {
		items = append(items, doc.Gap())
	}
	if showing == ShowingAfter && !tall && !c.KeepsText {
		items = nil
	}
	if len(c.Choices) > 0 {
		items = append(items, c.choices())
	}
	switch showing {
	case ShowingAfter:
		return append(items, doc.Lead{First: c.Verdict, Rest: c.After})
	case ShowingHint:
		items = append(items, doc.Lead{First: doc.Span{"Hint:", doc.Key}, Rest: c.Hint})
	}
	if c.Standing != "" {
		items = append(items, doc.Warn.Text(c.Standing))
	}
	if c.Prompt.Text != "" {
		items = append(items, doc.Text(c.Prompt))
	}
	return items
}

// LayOut puts the card beside the screen if the area is wide, and else above it.
// It returns the card and what is left of the area.
func (c *LessonCard) LayOut(t *Theme, area Rect) (*Panel, Rect) {
	p := &Panel{Box: area, Title: c.Title, Note: fmt.Sprintf("%d of %d", c.Step, c.Steps), Focused: true, More: "…"}
	if c.Mode != "" {
		p.Note = c.Mode + " · " + p.Note
	}
	var rest Rect
	if area.W >= 140 {
		p.Box, rest = area.SplitX(area.W / 4)
		p.Items = c.items(c.Showing, true)
		return p, rest
	}
	// At least three lines, so that the charts seldom move from step to step.
	const usual, leastLeft = 5, 4
	p.Items = c.items(ShowingText, false)
	height := max(usual, p.Height(t))
	p.Items = c.items(c.Showing, false)
	p.Box, rest = area.SplitY(min(max(height, p.Height(t)), area.H-leastLeft))
	return p, rest
}

// ChoiceAt is the choice drawn at a cell, when the card is laid out in area.
func (c *LessonCard) ChoiceAt(t *Theme, area Rect, x, y int) (choice int, ok bool) {
	p, _ := c.LayOut(t, area)
	in, lines := p.inside(), p.lines(t)
	if !in.Holds(x, y) || y-in.Y >= len(lines) {
		return 0, false
	}
	at := in.X
	for _, span := range lines[y-in.Y].spans {
		if span.Ink == doc.Reversed && x >= at {
			choice, ok = int(span.Text[1]-'a'), true
		}
		at += t.width(span.Text)
	}
	return choice, ok
}
