package formula

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"fulcrum/stats"
)

// Axis is how an equation writes x or y.
type Axis struct {
	Symbol string
	Log    bool
	// A date is written as a count of periods from Origin, which Counts names: "years since 2001". It is "" for a
	// number.
	Counts       string
	Origin, Days float64
}

var (
	// impliedProduct is the gap in 2x, 2(x - 1) or (1/2)x.
	impliedProduct = regexp.MustCompile(`([\d.)])\s*([x(])`)
	typedSigns     = strings.NewReplacer("·", "*", "–", "-")

	errNotALine = errors.New("that is not a straight line, such as y = 3 + 2x")
)

// ParseLine reads an equation as people write it, and gives its line in the chart's units. It must stay near
// enough to the points for its residuals to be squared.
func ParseLine(text string, x, y Axis, xMin, xMax float64) (stats.Line, error) {
	text = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), strings.ToLower(", in "+y.Counts))
	left, right, hasLeft := strings.Cut(text, "=")
	isLeft := func(name string) bool { return strings.TrimSpace(left) == y.term(strings.ToLower(name)) }
	if !hasLeft {
		right = left
	} else if !slices.ContainsFunc([]string{"y", "ŷ", "y^", "yhat", "y-hat", "y hat", "f(x)", y.Symbol}, isLeft) {
		return stats.Line{}, fmt.Errorf("begin with %s =", y.term("y"))
	}
	if x.Counts != "" {
		right = strings.ReplaceAll(right, "("+strings.ToLower(x.Counts)+")", "x")
	}
	if name := strings.ToLower(x.Symbol); strings.ContainsFunc(name, func(r rune) bool { return r > '9' }) &&
		name != "e" {
		right = regexp.MustCompile(`(^|[^\pL])`+regexp.QuoteMeta(name)).ReplaceAllString(right, "${1}x")
	}
	if strings.Count(right, "x") != strings.Count(right, x.term("x")) {
		return stats.Line{}, errors.New("x is on a log scale, so write log10(x)")
	}
	right = typedSigns.Replace(strings.ReplaceAll(right, x.term("x"), "x"))
	c, tree, err := parse(impliedProduct.ReplaceAllString(right, "$1*$2"))
	if err != nil {
		return stats.Line{}, errNotALine
	}
	c.scope = func(string, ...Constant) (Constant, error) { return Constant{}, nil }
	line := stats.Line{Y0: c.atZero(tree), Slope: c.slope(tree)}
	if x.Counts != "" {
		line.X0, line.Slope = x.Origin, line.Slope/x.Days
	}
	if y.Counts != "" {
		line.Y0, line.Slope = y.Origin+line.Y0*y.Days, line.Slope*y.Days
	}
	switch {
	case math.IsNaN(line.Slope):
		return stats.Line{}, errNotALine
	case !(math.Abs(line.At(xMin))+math.Abs(line.At(xMax)) < 1e150):
		return stats.Line{}, errors.New("that line is too far from the points")
	}
	return line, nil
}

func (a Axis) term(name string) string {
	if a.Log {
		return "log10(" + name + ")"
	}
	return name
}

// atZero is the value of a part, in a scope where x is 0.
func (c *compiler) atZero(node ast.Node) float64 { return c.compile(node).constant().Value }

// slope is the derivative of a part by x. It is NaN unless the part is linear, in numbers, x and + - * /.
func (c *compiler) slope(node ast.Node) float64 {
	switch n := node.(type) {
	case *ast.FloatNode:
		return 0
	case *ast.IdentifierNode:
		if c.source.name(n) == "x" {
			return 1
		}
	case *ast.UnaryNode:
		if n.Operator != "not" {
			return arithmetic[n.Operator](0, c.slope(n.Node))
		}
	case *ast.BinaryNode:
		switch op, a, b := n.Operator, c.slope(n.Left), c.slope(n.Right); {
		case op == "+" || op == "-":
			return arithmetic[op](a, b)
		case op == "*" && (a == 0 || b == 0):
			return a*c.atZero(n.Right) + b*c.atZero(n.Left)
		case op == "/" && b == 0 && c.atZero(n.Right) != 0:
			return a / c.atZero(n.Right)
		}
	}
	return math.NaN()
}
