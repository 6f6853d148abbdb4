package doc

// Row is a label and figures. Each figure ends at a fixed column, so that it holds its place as it changes.
type Row struct {
	block
	Label Span
	// Short, if set, stands for a label that would be cut.
	Short string
	// Group, if set, puts the mark of that group's points before the label.
	Group     *int
	Cells     []Span
	CellWidth int // 0 for the usual
}

// Pooled is the [Row.Group] of all groups together, whose mark is their line.
const Pooled = -1

// Pair is a row with one figure.
func Pair(label, value string) Row {
	return Row{Label: Span{label, Muted}, Cells: []Span{{value, Plain}}}
}

// Table is rows of cells under headings. The first column names the rows.
type Table struct {
	block
	Headings []string
	Rows     [][]string
	// Part numbers, from 1, the parts of a table that is too long to hold at once.
	Part int
}

// Phrases is a row as a list, for where the table is too wide.
func (t Table) Phrases(row []string) Flow {
	phrases := Flow{{{row[0] + ":", Strong}}}
	for i := 1; i < len(row); i++ {
		if row[i] != "" {
			phrases = append(phrases, []Span{{t.Headings[i] + " ", Muted}, {row[i], Plain}})
		}
	}
	return phrases
}

// Equation breaks, if it must, between its terms.
type Equation struct {
	block
	Terms []string
	Ink   Ink
}

// Formula is a step of a calculation, with its name in the margin and its result, if it has one, in bold.
type Formula struct {
	block
	Name, Working, Result string
}

// Result is one of a screen's main figures. Figure is "" while it is not known.
type Result struct{ Label, Figure string }

// Large is a result in large digits, with a few words beside its label.
type Large struct {
	block
	Result
	Aside string
	Tall  bool
}

// Meter is a share from 0 to 1 as a bar, which is empty for NaN.
type Meter struct {
	block
	Label string
	Share float64
}

// Dial is a value from −1 to 1 as a knob on a track, which has none for NaN.
type Dial struct {
	block
	Label string
	Value float64
}

// Split is a bar in two named parts.
type Split struct {
	block
	Share       float64 // of the left part
	Left, Right string
}

// Trace is a figure's values over time as columns, from its lowest to its highest. A value may be NaN.
type Trace struct {
	block
	Label  string
	Values []float64
	Ends   string // the first and last, in words
	Rows   int
}

// Tally is counts as bars: one to a line, or run together if Compact.
type Tally struct {
	block
	Counts  []Count
	Compact bool
}

// Count is a bar of a [Tally].
type Count struct {
	Label string
	N     int
}

// Card is the main figures of a fit, beside their last change and those of another fit.
type Card struct {
	Title, Kind, Note string
	// Headings heads the columns of Rows. Both have three cells: now, the change and the other fit.
	Headings Row
	Rows     []Row
	// PrefersChange chooses the change over the other fit, where there is room for only one.
	PrefersChange bool
	Equation      Block
	// Notes follow the equation, and Cautions follow it even on a projector. Gauges come last, if there is room.
	Notes, Cautions, Gauges []Block
}

// Main is the three rows that a presenter shows, in that order.
func (c *Card) Main() []Row { return []Row{c.Rows[0], c.Rows[2], c.Rows[1]} }

// Results is the figures of Main.
func (c *Card) Results() (results []Result) {
	for _, row := range c.Main() {
		results = append(results, Result{row.Label.Text, row.Cells[0].Text})
	}
	return results
}

// Listing is a long table of which only a window is shown.
type Listing struct {
	Title, Note    string
	Headings, Sums []string
	Labelled       bool
	Len            int
	Row            func(place int) ListedRow
}

// ListedRow is a row of a [Listing].
type ListedRow struct {
	Cells []string
	Label string
	// A row may be Faint, as being out of the sums, and also not Selectable.
	Selected, Faint, Selectable bool
}
