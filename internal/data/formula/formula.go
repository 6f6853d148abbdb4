// Package formula works out filters and computed columns, one row at a time, and also lessons' expressions and
// typed lines.
//
// expr parses the text. The tree is evaluated here, because a missing value
// must spread as it does in R, and expr's own machine has no such value.
package formula

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// maxLength is the most characters in a formula. There are no loops, so it also bounds the work for a row.
const maxLength = 1000

// Kind is the type of a value.
type Kind uint8

// The kinds. All but Text are held as numbers.
const (
	Number Kind = iota
	Date
	Truth // 1, 0, or NaN if it needs a missing value
	Text
)

func (k Kind) String() string { return [...]string{"a number", "a date", "true or false", "text"}[k] }

// inTable is the kind of a column that holds such values, unless they are Text.
func (k Kind) inTable() table.Kind {
	if k == Date {
		return table.Date
	}
	return table.Number
}

// Row is all that a formula can reach.
type Row struct {
	Index int // a row past the table's end has only its Edited values
	// Edited holds values, by column, that stand in place of the table's.
	Edited     map[int]float64
	EditedText map[int]string
}

// Formula is compiled text. Any goroutine may evaluate it.
type Formula struct {
	value
	// Inputs lists the columns that it names, in rising order.
	Inputs []int
	// Worded lists the columns whose stray words it reads, and does not take as missing.
	Worded []*table.Column

	source     *translation
	mentions   []mention
	equalities []equality
}

// mention is where a formula names a column, in characters.
type mention struct{ from, to, column int }

// value is a compiled part of a formula. A missing value is NaN or "".
type value struct {
	kind   Kind
	number func(Row) float64 // nil for Text
	text   func(Row) string
	// isBlank tells an empty cell from one that is marked as missing. It is nil if no cell is behind the text.
	isBlank func(row int) bool
	zone    func(row int) time.Duration // how far ahead of UTC a date is written; nil for UTC
	column  *table.Column               // if the part is just a column
	given   *Constant                   // if it is just a name or a call from a Scope
}

// Kind is the type of the result.
func (f *Formula) Kind() Kind { return f.kind }

// Number is the result for a row, unless that is Text.
func (f *Formula) Number(r Row) float64 { return f.number(r) }

// Text is the result for a row, if that is Text.
func (f *Formula) Text(r Row) string { return f.text(r) }

// Zone is [table.Column.Zone] for the result.
func (f *Formula) Zone() func(row int) time.Duration { return f.zone }

// asWritten gives a date by its own clock.
func (v value) asWritten() func(Row) float64 {
	if v.zone == nil {
		return v.number
	}
	return func(r Row) float64 { return cell.Shifted(v.number(r), v.zone(r.Index)) }
}

// Error is a mistake in a formula.
type Error struct {
	At      int // in characters, from 0
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("at character %d: %s", e.At+1, e.Problem) }

// Compile reads a formula over some columns. A mistake in it is an [*Error].
func Compile(text string, columns []*table.Column) (*Formula, error) {
	return compile(text, columns, false)
}

func compile(text string, columns []*table.Column, isFilter bool) (*Formula, error) {
	c, tree, err := parse(text)
	if err != nil {
		return nil, err
	}
	c.columns, c.names, c.isFilter = columns, table.New(columns...).Names(), isFilter
	if c.value = c.compile(tree); c.err != nil {
		return nil, c.err
	}
	c.Inputs = slices.Compact(slices.Sorted(slices.Values(c.Inputs)))
	return &c.Formula, nil
}

// parse gives the tree of a text, and a compiler for it.
func parse(text string) (*compiler, ast.Node, error) {
	if utf8.RuneCountInString(text) > maxLength {
		return nil, nil, &Error{maxLength, fmt.Sprintf("a formula can have %d characters at most", maxLength)}
	}
	source, err := translate(text)
	if err != nil {
		return nil, nil, err
	}
	tree, err := parser.Parse(source.String())
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		return nil, nil, source.syntaxError(syntax)
	} else if err != nil {
		return nil, nil, err
	}
	return &compiler{Formula: Formula{source: source}, compiled: map[ast.Node]value{}}, tree.Node, nil
}

// CompileTest is [Compile] for a formula that must be true or false. To it an empty cell is text, as it is in R.
func CompileTest(text string, columns []*table.Column) (*Formula, error) {
	f, err := compile(text, columns, true)
	if err == nil && f.kind != Truth {
		return nil, &Error{0, fmt.Sprintf("this is %s; a filter is a test, such as a > 0 or b == \"yes\"", f.kind)}
	}
	return f, err
}

// Mentioned lists the columns that a formula may need, from their names alone.
func Mentioned(text string, names []string) (columns []int) {
	source, _ := translate(text) // what precedes a mistake will do
	for _, name := range slices.Concat(source.names, source.quoted) {
		if j := table.MatchName(names, name); j != table.None {
			columns = append(columns, j)
		}
	}
	return columns
}

// CutName takes "ratio = a / b" apart. The name is "" if the text is a formula alone.
func CutName(text string) (name, formula string) {
	parts := namedFormula.FindStringSubmatch(text)
	if parts == nil {
		return "", strings.TrimSpace(text)
	}
	name = strings.TrimSpace(parts[1])
	if quote := name[:1]; len(name) > 1 && strings.Contains("`\"'", quote) && strings.HasSuffix(name, quote) {
		name = strings.ReplaceAll(name[1:len(name)-1], quote+quote, quote)
	}
	return strings.TrimSpace(name), strings.TrimSpace(parts[2])
}

var namedFormula = regexp.MustCompile("^\\s*(`(?:[^`]|``)+`|\"[^\"]+\"|'[^']+'|[^\\s`\"'=<>!][^`\"'=<>!]*)\\s*(?:=|<-)([^=].*|)$")

// compiler turns a tree into closures. After a mistake it carries on with stand-ins, and keeps the first error.
type compiler struct {
	Formula  // so far
	columns  []*table.Column
	names    []string
	scope    Scope // in place of columns, or nil
	isFilter bool
	compiled map[ast.Node]value
	err      error
}

func (c *compiler) fail(at ast.Node, problem string, args ...any) value {
	if c.err == nil {
		c.err = &Error{c.source.origin(at.Location().From), fmt.Sprintf(problem, args...)}
	}
	return constant(Number, math.NaN())
}

func constant(kind Kind, v float64) value {
	return value{kind: kind, number: func(Row) float64 { return v }}
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// compile does each part once. A comparison asks for its sides twice, which would double the time at each level.
func (c *compiler) compile(node ast.Node) value {
	if _, done := c.compiled[node]; !done {
		c.compiled[node] = c.compileNew(node)
	}
	return c.compiled[node]
}

func (c *compiler) compileNew(node ast.Node) value {
	switch n := node.(type) {
	case *ast.FloatNode: // the translation has no integers
		return constant(Number, n.Value)
	case *ast.StringNode:
		text := n.Value
		if strings.HasPrefix(text, "**") { // the cells lose Markdown's bold
			text = string(cell.Trim([]byte(text)))
		}
		return value{kind: Text, text: func(Row) string { return text }}
	case *ast.IdentifierNode:
		return c.named(n)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.choice(n.Cond, n.Exp1, n.Exp2)
	case *ast.CallNode:
		return c.call(n)
	}
	return c.fail(node, "this has no meaning for one row")
}

// numeric compiles a part that must be a number or a date. Quoted text there can only be a column's name.
func (c *compiler) numeric(node ast.Node) value {
	v := c.quotedName(node)
	switch text, _, isQuoted := c.quoted(node); {
	case v.kind != Text:
		return v
	case v.column != nil:
		return c.fail(node, "column %s %s", table.Quote(v.column.Name),
			cmp.Or(v.column.NotNumeric, "holds text, not numbers"))
	case isQuoted:
		return c.fail(node, "%s", c.noColumn(text))
	}
	return c.fail(node, "this is text, not a number")
}

// quoted gives the text of a part that is just quoted text, and the column of that name or [table.None].
func (c *compiler) quoted(node ast.Node) (text string, column int, ok bool) {
	if n, ok := node.(*ast.StringNode); ok {
		return n.Value, table.MatchName(c.names, n.Value), true
	}
	return "", table.None, false
}

// quotedName compiles a part in which quoted text that is a column's name stands for the column.
func (c *compiler) quotedName(node ast.Node) value {
	if _, j, _ := c.quoted(node); j != table.None {
		return c.column(node, j)
	}
	return c.compile(node)
}

func (c *compiler) number(node ast.Node) func(Row) float64 {
	v := c.numeric(node)
	if v.kind == Date {
		c.fail(node, "this is a date; subtract another for days, or use year(), month() or day()")
	}
	return v.number
}

func (c *compiler) test(node ast.Node) func(Row) float64 {
	v := c.quotedName(node)
	if c.scope != nil && v.kind == Number {
		return constant(Truth, truth(math.Abs(v.number(Row{})) > 0)).number
	}
	if v.kind != Truth {
		return c.fail(node, "this is %s; each side of and, or and not is a whole test, such as a > 0", v.kind).number
	}
	return v.number
}

// asText gives numbers and dates as they are shown, and a code or a stray word in their column as it is written.
func (c *compiler) asText(v value) value {
	if v.kind == Text {
		return v
	}
	c.Worded = append(c.Worded, v.column)
	column, number := v.column, v.asWritten()
	return value{kind: Text, isBlank: v.isBlank, text: func(r Row) string {
		switch n := number(r); {
		case column != nil && math.IsNaN(n):
			return column.Stray(r.Index)
		case column != nil && v.kind == Number && n == column.Value(r.Index):
			return column.Code(r.Index)
		default:
			return table.FormatValue(v.kind.inTable(), n)
		}
	}}
}
