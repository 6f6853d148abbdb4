package doc

import (
	"iter"

	"fulcrum/internal/chart"
)

// Report is a long document, which can also be given as data.
type Report interface {
	// Compose adds the blocks in order, so that they need not all be held at once.
	Compose(Page)
	Object() Object
}

// Page is what a [Report] is composed on.
type Page interface {
	Add(...Block)
	// Width is in cells.
	Width() int
	// Lines is how many lines a paragraph would take in a text file.
	Lines(text string) int
}

// Title heads a report. Text that follows it, before any Heading, is the report's opening.
type Title string

func (Title) isBlock() {}

// Charts is a sheet of charts, about so many lines high.
type Charts struct {
	block
	Sheet  chart.Sheet
	Height int
}

// Object is JSON members in order.
type Object []Member

// Member is a key with a value: one for encoding/json, an Object, an iter.Seq of Objects, or Stretches.
type Member = struct {
	Key   string
	Value any
}

// Stretches is a long list of objects, in Count parts that may be made at the same time.
type Stretches struct {
	Count int
	Part  func(i int) iter.Seq[Object]
}
