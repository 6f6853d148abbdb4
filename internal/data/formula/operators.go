package formula

import (
	"math"
	"strings"

	"github.com/expr-lang/expr/ast"

	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

var (
	arithmetic = map[string]func(a, b float64) float64{
		"+": func(a, b float64) float64 { return a + b },
		"-": func(a, b float64) float64 { return a - b },
		"*": func(a, b float64) float64 { return a * b },
		"/": func(a, b float64) float64 { return a / b },
		"^": math.Pow,
		"%": func(a, b float64) float64 { return a - b*math.Floor(a/b) }, // with the sign of b, as in R
	}
	comparisons = map[string]func(a, b float64) bool{
		"==": func(a, b float64) bool { return a == b },
		"!=": func(a, b float64) bool { return a != b },
		"<":  func(a, b float64) bool { return a < b },
		"<=": func(a, b float64) bool { return a <= b },
		">":  func(a, b float64) bool { return a > b },
		">=": func(a, b float64) bool { return a >= b },
	}
	textTests = map[string]func(a, b string) bool{
		"==":       func(a, b string) bool { return a == b },
		"!=":       func(a, b string) bool { return a != b },
		"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix,
	}
)

func (c *compiler) unary(n *ast.UnaryNode) value {
	if n.Operator == "not" {
		test := c.test(n.Node)
		return value{kind: Truth, number: func(r Row) float64 { return 1 - test(r) }}
	}
	sign, operand := arithmetic[n.Operator](0, 1), c.number(n.Node)
	return value{number: func(r Row) float64 { return sign * operand(r) }}
}

func (c *compiler) binary(n *ast.BinaryNode) value {
	switch op := n.Operator; {
	case op == "and" || op == "&&": // expr writes a < b < c with &&
		return logic(0, c.test(n.Left), c.test(n.Right))
	case op == "or":
		return logic(1, c.test(n.Left), c.test(n.Right))
	case op == "in":
		return c.membership(n)
	case arithmetic[op] != nil:
		return c.calculation(n)
	case comparisons[op] != nil:
		return c.comparison(n, op, n.Left, n.Right)
	case textTests[op] != nil:
		return c.textTest(op, c.quotedName(n.Left), c.compile(n.Right))
	}
	return c.fail(n, "this has no meaning for one row")
}

// logic is "and" when 0 decides it and "or" when 1 does. Otherwise a missing side leaves it unknown.
func logic(decides float64, left, right func(Row) float64) value {
	return value{kind: Truth, number: func(r Row) float64 {
		a := left(r)
		if a == decides {
			return decides
		}
		if b := right(r); b == decides || !math.IsNaN(a) {
			return b
		}
		return a
	}}
}

// calculation counts dates in days.
func (c *compiler) calculation(n *ast.BinaryNode) value {
	op := n.Operator
	var left, right value
	if op == "-" {
		left, right = c.operands(n.Left, n.Right)
	} else {
		left, right = c.numeric(n.Left), c.numeric(n.Right)
	}
	result := value{}
	switch a, b := left.kind == Date, right.kind == Date; {
	case op == "+" && a != b, op == "-" && a && !b:
		result.kind, result.zone = Date, eitherZone(left, right)
	case (a || b) && (op != "-" || !a):
		return c.fail(n, "a date can only have days added or taken away, or another date taken from it")
	}
	calculate := arithmetic[op]
	result.number = func(r Row) float64 { return calculate(left.number(r), right.number(r)) }
	return result
}

// operands compiles two numeric parts. Quoted text is read as a value like the other part, if it can be.
func (c *compiler) operands(a, b ast.Node) (left, right value) {
	if _, j, isQuoted := c.quoted(a); isQuoted && j == table.None && c.numeric(b).column != nil {
		right = c.numeric(b)
		return c.like(a, right.kind), right
	}
	left = c.numeric(a)
	return left, c.like(b, left.kind)
}

func (c *compiler) like(node ast.Node, other Kind) value {
	text, j, isQuoted := c.quoted(node)
	if !isQuoted || j != table.None {
		return c.numeric(node)
	}
	if v := constants[strings.ToLower(text)]; other == Truth && v.kind == Truth {
		return v
	}
	v, err := table.ParseValue(other.inTable(), text)
	if err != nil {
		return c.fail(node, "%v", err)
	}
	return constant(other, v)
}

func (c *compiler) comparison(at ast.Node, op string, a, b ast.Node) value {
	if c.isNA(a) || c.isNA(b) {
		return c.fail(at, "a comparison with NA is never true; use is.na(…)")
	}
	if op == "==" || op == "!=" {
		if v, ok := c.textComparison(op, a, b); ok {
			return v
		}
	}
	left, right := c.operands(a, b)
	if (left.kind == Date) != (right.kind == Date) {
		return c.fail(at, `a date is compared with a date, in quotes: "2024-01-31"; or use year(…)`)
	}
	if op == "==" || op == "!=" {
		c.noteEquality(left.column, b)
		c.noteEquality(right.column, a)
	}
	left.number, right.number = asIn(b, left), asIn(a, right)
	compare, unknown := comparisons[op], math.NaN()
	if c.scope != nil {
		unknown = 0
	}
	return value{kind: Truth, number: func(r Row) float64 {
		x, y := left.number(r), right.number(r)
		if math.IsNaN(x) || math.IsNaN(y) {
			return unknown
		}
		return truth(compare(x, y))
	}}
}

// asIn gives a part as it is to be compared with another. If that is a date in quotes, then without a zone it means
// the time as written, and without a time the whole day.
func asIn(other ast.Node, v value) func(Row) float64 {
	quoted, ok := other.(*ast.StringNode)
	if !ok || v.kind != Date {
		return v.number
	}
	_, isDate := cell.Typed(cell.Date, quoted.Value) // and not a column's name
	if _, hasZone := cell.ZoneOf(quoted.Value); hasZone || !isDate {
		return v.number
	}
	written := v.asWritten()
	if strings.Contains(quoted.Value, ":") {
		return written
	}
	return func(r Row) float64 { return math.Floor(written(r)) }
}

// textComparison is == or != where one side is text that was not merely quoted in the formula.
func (c *compiler) textComparison(op string, a, b ast.Node) (_ value, ok bool) {
	isQuoted := func(node ast.Node) bool { _, is := node.(*ast.StringNode); return is }
	if isQuoted(a) && !isQuoted(b) && (c.compile(b).kind == Text || c.compile(b).column != nil) {
		a, b = b, a
	}
	left := c.quotedName(a)
	switch text, j, _ := c.quoted(b); {
	case isQuoted(b) && text == "" && (left.kind == Text || left.column != nil):
		return emptyTest(op, c.asText(left)), true
	case isQuoted(b) && left.kind == Number && left.column != nil && j == table.None:
		return c.codeComparison(op, left, b.(*ast.StringNode))
	case left.kind != Text || isQuoted(a) && left.column == nil:
		return value{}, false
	}
	if name := c.unknownName(b); name != "" {
		return c.fail(b, "%s, and text goes in quotes: %q", c.noColumn(name), name), true
	}
	c.checkSpelling(left.column, b)
	return c.textTest(op, left, c.compile(b)), true
}

// emptyTest is unknown for a cell that is marked as missing.
func emptyTest(op string, v value) value {
	return value{kind: Truth, number: func(r Row) float64 {
		text := v.text(r)
		if text == "" && v.isBlank != nil && !v.isBlank(r.Index) {
			return math.NaN()
		}
		return truth(textTests[op](text, ""))
	}}
}

// hasWords reports whether a column has stray words among its values, or may have had.
func hasWords(column *table.Column) bool {
	for range column.Strays {
		return true
	}
	return column.Altered
}

// codeComparison compares quoted text with a column of numbers. Codes such as 01 and 1.10 and stray words match by
// their spelling, and other cells by their value. ok is false if the text could match no cell.
func (c *compiler) codeComparison(op string, v value, quoted *ast.StringNode) (_ value, ok bool) {
	form, cells := v.column.Form, c.asText(v)
	key := func(text string, number float64) string {
		if math.IsNaN(number) || form.IsCode([]byte(text)) {
			return text
		}
		return table.FormatValue(table.Number, number)
	}
	number, isPlain := cell.Typed(cell.Number, quoted.Value)
	if !isPlain {
		number = form.Read(quoted.Value)
	}
	if math.IsNaN(number) {
		if !hasWords(v.column) {
			return value{}, false
		}
		c.checkSpelling(v.column, quoted)
	}
	keys, wanted := cells, key(quoted.Value, number)
	keys.text = func(r Row) string { return key(cells.text(r), v.number(r)) }
	if !math.IsNaN(number) && !hasWords(v.column) {
		keys.isBlank = nil // among numbers, it is missing
	}
	return c.textTest(op, keys, value{kind: Text, text: func(Row) string { return wanted }}), true
}

func (c *compiler) textTest(op string, left, right value) value {
	test, left, right := textTests[op], c.asText(left), c.asText(right)
	isMissing := func(v value, text string, r Row) bool {
		return text == "" && (!c.isFilter || v.isBlank == nil || !v.isBlank(r.Index))
	}
	return value{kind: Truth, number: func(r Row) float64 {
		a, b := left.text(r), right.text(r)
		if isMissing(left, a, r) || isMissing(right, b, r) {
			return math.NaN()
		}
		return truth(test(a, b))
	}}
}

// membership is false for a missing value, as R's %in% is.
func (c *compiler) membership(n *ast.BinaryNode) value {
	var items []ast.Node
	switch list := n.Right.(type) {
	case *ast.ArrayNode:
		items = list.Nodes
	case *ast.CallNode:
		if c.calleeName(list) == "c" {
			items = list.Arguments
		}
	}
	if len(items) == 0 {
		return c.fail(n.Right, `after in comes a list, such as ["a", "b"]`)
	}
	tests := make([]func(Row) float64, len(items))
	for i, item := range items {
		tests[i] = c.comparison(item, "==", n.Left, item).number
	}
	return value{kind: Truth, number: func(r Row) float64 {
		for _, test := range tests {
			if test(r) == 1 {
				return 1
			}
		}
		return 0
	}}
}
