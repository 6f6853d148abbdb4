package explain

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"regexp"
	"strconv"
	"strings"

	"fulcrum/stats"
)

var (
	// impliedProduct is the gap in 2x, 2(x - 1) or (1/2)x.
	impliedProduct = regexp.MustCompile(`([\d.)])\s*([x(])`)
	typedSigns     = strings.NewReplacer("·", "*", "×", "*", "−", "-", "–", "-")

	errNotALine = errors.New("that is not a straight line, such as y = 3 + 2x")
)

// ParseLine reads an equation as people write it, or as [Study.LineEquation] does. x may go by its
// name. On a log axis it is log10(x), and on a date axis it counts periods as the fit's equation does.
func (s *Study) ParseLine(text string) (stats.Line, error) {
	text = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), strings.ToLower(", in "+s.Y.sinceOrigin()))
	left, right, hasLeft := strings.Cut(text, "=")
	if !hasLeft {
		right = left
	} else if !s.Y.isCalled(left) {
		return stats.Line{}, fmt.Errorf("begin with %s =", s.Y.typedTerm("y"))
	}
	if s.X.Date {
		right = strings.ReplaceAll(right, strings.ToLower(s.X.term("x")), "x")
	}
	if name := strings.ToLower(s.X.symbol); strings.ContainsFunc(name, func(r rune) bool { return r > '9' }) && name != "e" {
		right = regexp.MustCompile(`(^|[^\pL])`+regexp.QuoteMeta(name)).ReplaceAllString(right, "${1}x")
	}
	if s.X.Log {
		if strings.Count(right, "x") != strings.Count(right, "log10(x)") {
			return stats.Line{}, errors.New("x is on a log scale, so write log10(x)")
		}
		right = strings.ReplaceAll(right, "log10(x)", "x")
	}
	parsed, err := parser.ParseExpr(impliedProduct.ReplaceAllString(spaceSigns(typedSigns.Replace(right)), "$1*$2"))
	if err != nil {
		return stats.Line{}, errNotALine
	}
	line, ok := lineOf(parsed)
	if s.X.Date {
		line.X0, line.Slope = s.X.origin, line.Slope/s.X.Per.Days
	}
	if s.Y.Date {
		line.Y0, line.Slope = s.Y.origin+line.Y0*s.Y.Per.Days, line.Slope*s.Y.Per.Days
	}
	if !ok {
		return stats.Line{}, errNotALine
	}
	if !(math.Abs(line.At(s.Fit.X.Min))+math.Abs(line.At(s.Fit.X.Max)) < 1e150) { // its residuals could not be squared
		return stats.Line{}, errors.New("that line is too far from the points")
	}
	return line, nil
}

// spaceSigns keeps Go's scanner from reading 3--2x as a decrement, or // as a comment.
func spaceSigns(text string) string {
	return strings.NewReplacer("--", "- -", "++", "+ +", "/", "/ ").Replace(text)
}

func (v Variable) typedTerm(name string) string {
	if v.Log {
		return "log10(" + name + ")"
	}
	return name
}

// isCalled reports whether the left side of an equation, in lower case, means this y.
func (v Variable) isCalled(left string) bool {
	for _, name := range []string{"y", "ŷ", "y^", "yhat", "y-hat", "y hat", "f(x)", v.symbol} {
		if strings.TrimSpace(left) == v.typedTerm(strings.ToLower(name)) {
			return true
		}
	}
	return false
}

// lineOf works out an expression in x, and reports whether it is linear.
func lineOf(e ast.Expr) (stats.Line, bool) {
	switch e := e.(type) {
	case *ast.Ident:
		return stats.Line{Slope: 1}, e.Name == "x"
	case *ast.BasicLit:
		v, err := strconv.ParseFloat(e.Value, 64)
		return stats.Line{Y0: v}, err == nil
	case *ast.ParenExpr:
		return lineOf(e.X)
	case *ast.UnaryExpr:
		b, ok := lineOf(e.X)
		line, linear := combine(stats.Line{}, e.Op, b)
		return line, ok && linear
	case *ast.BinaryExpr:
		a, leftOK := lineOf(e.X)
		b, rightOK := lineOf(e.Y)
		line, linear := combine(a, e.Op, b)
		return line, leftOK && rightOK && linear
	}
	return stats.Line{}, false
}

func combine(a stats.Line, op token.Token, b stats.Line) (line stats.Line, linear bool) {
	switch op {
	case token.ADD:
		return stats.Line{Y0: a.Y0 + b.Y0, Slope: a.Slope + b.Slope}, true
	case token.SUB:
		return stats.Line{Y0: a.Y0 - b.Y0, Slope: a.Slope - b.Slope}, true
	case token.MUL:
		return stats.Line{Y0: a.Y0 * b.Y0, Slope: a.Y0*b.Slope + a.Slope*b.Y0}, a.Slope == 0 || b.Slope == 0
	case token.QUO:
		return stats.Line{Y0: a.Y0 / b.Y0, Slope: a.Slope / b.Y0}, b.Slope == 0 && b.Y0 != 0
	}
	return stats.Line{}, false
}
