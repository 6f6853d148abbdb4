package table

import (
	"math"
	"slices"
)

// Kind is what a column holds.
type Kind uint8

const (
	// Text is anything that is not mostly numbers or mostly dates.
	Text Kind = iota
	// Number is a finite float64.
	Number
	// Date counts days since 1970-01-01, with a fraction for the time of day.
	Date
)

// Column is one column of a Table.
type Column struct {
	// Name is unique and never empty. It may hold control characters.
	Name string
	// Kind is judged from the whole column, or from the first rows if
	// Options.Only had no use for the column.
	Kind Kind
	// Unit is the unit that the cells were written with, such as kg in "5 kg", or "".
	Unit string
	// Values has one value for each row, NaN where the cell is missing or stray
	// and throughout an ambiguous column. It is nil for Text and if not kept.
	Values []float64

	rows     int
	written  cellStore // every cell of a text column; of others, those that Values cannot give back
	traits   traits
	verdict  verdict
	evidence evidence
}

// Numbers makes a numeric column that shares values. NaN is a missing value.
func Numbers(name string, values []float64) *Column {
	c := &Column{Name: name, Kind: Number, Values: values, rows: len(values)}
	for _, v := range values {
		if math.IsNaN(v) {
			c.evidence.gaps++
		}
	}
	return c
}

// Texts makes a text column. An empty cell is missing.
func Texts(name string, cells []string) *Column {
	var b pieceBuilder
	for _, cell := range cells {
		b.add([]byte(cell))
	}
	return &Column{
		Name: name, rows: len(cells), written: cellStore{b.finish(0)},
		traits: traits{names: mostlyDistinct(cells[:min(len(cells), sampleLines)])},
	}
}

// Text returns a cell for a label, a group's name or saving, or "" if it is
// missing. Numbers and dates come as FormatValue gives them. Stray words, ids
// padded with zeros, digits beyond float64 and ambiguous cells come as written.
func (c *Column) Text(row int) string {
	if text, ok := c.written.at(row); ok {
		return text
	}
	if c.Values == nil {
		return ""
	}
	return FormatValue(c.Kind, c.Values[row])
}

// Groups returns the distinct cells in order of first appearance, and for each
// row the index of its cell among them, or -1 if it is missing.
func (c *Column) Groups() (codes []int32, names []string) {
	byName := map[string]int32{"": -1}
	code := func(name string) int32 {
		n, ok := byName[name]
		if !ok {
			n = int32(len(names))
			byName[name], names = n, append(names, name)
		}
		return n
	}
	codes = slices.Repeat([]int32{-1}, c.rows)
	byBits := map[uint64]int32{} // spares formatting a value twice
	next := 0
	codeValuesBefore := func(end int) {
		for ; next < min(end, len(c.Values)); next++ {
			bits := math.Float64bits(c.Values[next] + 0) // -0 + 0 is 0
			n, ok := byBits[bits]
			if !ok {
				n = code(FormatValue(c.Kind, math.Float64frombits(bits)))
				byBits[bits] = n
			}
			codes[next] = n
		}
	}
	for row, text := range c.written.all {
		codeValuesBefore(row)
		codes[row], next = code(text), row+1
	}
	codeValuesBefore(c.rows)
	return codes, names
}

// Ambiguous reports whether Err would return an error.
func (c *Column) Ambiguous() bool { return c.verdict.ambiguous }

// Err returns an *AmbiguousError if the file does not settle how to read the
// column's numbers or dates. That matters only to someone who needs Values.
func (c *Column) Err() error {
	if !c.verdict.ambiguous {
		return nil
	}
	return ambiguity(c)
}
