package doc

// Row is a label and figures. Each figure ends at a fixed column, so that it holds its place as it changes.
type Row struct {
	block
	Label Span
	// Short, if set, stands for a label that would be cut.
	Short string
	// Alone, if set, is the label in a strip of figures, which has none of the text around them.
	Alone string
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

// Labelled is the figure after its label, as in "was 0.82".
func (r Result) Labelled() string { return r.Label + " " + r.Figure }

// Large is a result in large digits, with a few words beside its label.
type Large struct {
	block
	Result
	Aside string
	Tall  bool
}

// Meter is a share from 0 to 1 as a bar.
type Meter struct {
	block
	Share float64
}

// Split is a bar in two named parts.
type Split struct {
	block
	Share       float64 // of the left part
	Left, Right string
}

// Path is a figure's values over time. A value may be NaN.
type Path struct {
	Values []float64
	// LeastSpan is the least range that fills a trace's height, so that a slight change looks slight.
	LeastSpan float64
}

// Trace is a path as columns.
type Trace struct {
	block
	Path
	Label string
	Ends  string // the first and last, in words
	Rows  int
}

// Headline is a main figure with its path.
type Headline struct {
	block
	Result
	Path
	Short string // stands for a label that is too long
	// Other is the figure in another fit, such as "without", and Change how far it has moved from there.
	Other    Result
	OtherInk Ink
	Change   string
	// Meaning is a few words that are shown when there is no Other.
	Meaning string
	// Lesser puts it on one line, with no path.
	Lesser bool
}

// Row is the headline on one line, with no path.
func (h Headline) Row() Row {
	return Row{Label: Span{h.Label, Plain}, Short: h.Short,
		Cells: []Span{{h.Figure, Strong}, {h.Other.Figure, h.OtherInk}}}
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

// Card is the main figures of a fit.
type Card struct {
	Title, Kind, Note string
	Headlines         []Headline
	Equation          Block
	// Notes follow the equation, and Cautions follow it even on a projector.
	Notes, Cautions []Block
}

// Main is the three headlines that are not lesser.
func (c *Card) Main() []Headline { return c.Headlines[:3] }

// Results is the figures of Main.
func (c *Card) Results() (results []Result) {
	for _, h := range c.Main() {
		results = append(results, h.Result)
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
