// Package doc describes words and figures, and knows nothing of what they are about. The screen, a text report and
// Markdown each lay the same blocks out in their own way.
package doc

import (
	"cmp"

	"fulcrum/internal/format"
)

// Doc is a titled run of blocks.
type Doc struct {
	Title, Note string
	Blocks      []Block
}

// Add appends blocks.
func (d *Doc) Add(blocks ...Block) { d.Blocks = append(d.Blocks, blocks...) }

// Block is one of the types in this package that embed or name it.
type Block interface{ isBlock() }

type block struct{}

func (block) isBlock() {}

// Ink is a style of text. Colour only repeats what shape or words already say.
type Ink uint8

// The inks.
const (
	Plain Ink = iota
	Strong
	Muted
	Accent
	Key
	Warn
	Good
	Reversed
	Picked
	PointInk
	FitInk
	OtherFitInk
	Inks // counts them
)

// Span is text in one ink. Its type has no name of its own, so that its literals need no keys.
type Span = struct {
	Text string
	Ink  Ink
}

// Message is what a screen says under its body. Short, if set, takes the place of a Text that is too long.
type Message struct {
	Text, Short string
	Ink         Ink
}

// Message is a phrase in the ink.
func (ink Ink) Message(p format.Phrase) Message { return Message{p.Long, p.Short, ink} }

// Phrase is the message's two forms.
func (m Message) Phrase() format.Phrase {
	return format.Phrase{Long: m.Text, Short: cmp.Or(m.Short, m.Text)}
}

// Pending stands for a figure that is still being worked out.
const Pending = "…"

// The blocks of running text.
type (
	// Heading starts a new part.
	Heading string
	// Text is a paragraph.
	Text Span
	// List is paragraphs with bullets.
	List []string
	// Line is spans on one line, cut if they are too long.
	Line []Span
	// Flow is phrases that run on from line to line, and break only between phrases.
	Flow [][]Span
	// Together is blocks that are shown all or not at all.
	Together []Block
)

func (Heading) isBlock()  {}
func (Text) isBlock()     {}
func (List) isBlock()     {}
func (Line) isBlock()     {}
func (Flow) isBlock()     {}
func (Together) isBlock() {}

// Text is a paragraph in the ink.
func (ink Ink) Text(text string) Text { return Text{text, ink} }

// Gap is an empty line.
func Gap() Block { return Text{} }

// Section is a paragraph under a heading; nil if there is no text.
func Section(heading, text string) []Block {
	if text == "" {
		return nil
	}
	return []Block{Heading(heading), Plain.Text(text)}
}

// Lead is a paragraph whose first words have an ink of their own.
type Lead struct {
	block
	First Span
	Rest  string
}

// Padded is a block on at least so many lines, so that its box holds still as it changes.
type Padded struct {
	Block
	Lines int
}

// Field is a line of text being typed.
type Field struct {
	block
	Label   string
	Text    []rune
	Caret   int
	Focused bool
	// Fresh text is replaced by the first character typed.
	Fresh bool
}
