package lesson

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

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Fact is a figure or a phrase that a lesson can use.
type Fact struct {
	Value float64 `cbor:"value"` // NaN if it is undefined or only words; 1 and 0 for true and false
	Text  string  `cbor:"text"`  // as it is shown
}

// Figure is the fact for a value in some form.
func Figure(v stats.Value, form func(float64) string) Fact { return Fact{v.V, format.Value(v, form)} }

// Number is the fact for a plain number.
func Number(v float64) Fact { return Figure(stats.Defined(v), format.Number) }

// Words is the fact for a phrase.
func Words(text string) Fact { return Fact{math.NaN(), text} }

// Truth is the fact for a condition.
func Truth(holds bool) Fact {
	if holds {
		return Fact{1, "yes"}
	}
	return Fact{0, "no"}
}

// World is the live explorer, as a lesson sees it.
type World interface {
	// Fact is a figure now, or as it was at the start of the step.
	Fact(name string, atStart bool) (Fact, error)
	// Key is an action's key, and Did how often it has been used in this step.
	Key(action string) (string, error)
	Did(action string) (int, error)
}

// Met reports whether every expression of the step's goal is true.
func (s *Step) Met(world World) (bool, error) {
	met := true
	for _, expression := range s.Goal {
		fact, err := Evaluate(expression, world)
		if err != nil {
			return false, err
		}
		met = met && isTrue(fact.Value)
	}
	return met, nil
}

func isTrue(v float64) bool { return v > 0 || v < 0 }

var placeholder = regexp.MustCompile(`\{\{|\}\}|\{[^{}]*\}`)

// Fill puts the text on one line, and replaces each {expression} with its value
// and each {key ACTION} with that action's key. {{ and }} are plain braces.
func Fill(text string, world World) (string, error) {
	var failure error
	filled := placeholder.ReplaceAllStringFunc(strings.Join(strings.Fields(text), " "), func(match string) string {
		if match == "{{" || match == "}}" {
			return match[:1]
		}
		inside := match[1 : len(match)-1]
		var fact Fact
		var err error
		if action, isKey := strings.CutPrefix(inside, "key "); isKey {
			fact.Text, err = world.Key(strings.TrimSpace(action))
		} else {
			fact, err = Evaluate(inside, world)
		}
		if failure == nil {
			failure = err
		}
		return fact.Text
	})
	return filled, failure
}

// Evaluate works out arithmetic and comparisons on facts. Go's parser reads the
// expression; only the few forms below have a meaning, so nothing can be run.
func Evaluate(expression string, world World) (Fact, error) {
	const longest = 500
	if len(expression) > longest {
		return Fact{}, fmt.Errorf("an expression may have at most %d characters", longest)
	}
	tree, err := parser.ParseExpr(expression)
	if err != nil {
		return Fact{}, fmt.Errorf("cannot read %q (multiply with *, compare with ==, and join with && or ||)", expression)
	}
	return evaluate(tree, world)
}

var errForm = errors.New(`use figures, numbers, + - * /, comparisons, && || !, abs(…), percent(…) and did("ACTION")`)

func evaluate(node ast.Expr, world World) (Fact, error) {
	switch n := node.(type) {
	case *ast.ParenExpr:
		return evaluate(n.X, world)
	case *ast.Ident:
		return world.Fact(n.Name, false)
	case *ast.SelectorExpr:
		if prefix, ok := n.X.(*ast.Ident); ok && prefix.Name == "start" {
			return world.Fact(n.Sel.Name, true)
		}
	case *ast.BasicLit:
		if v, err := strconv.ParseFloat(n.Value, 64); err == nil {
			return Number(v), nil
		}
	case *ast.UnaryExpr:
		operand, err := evaluate(n.X, world)
		if n.Op == token.NOT {
			return Truth(!isTrue(operand.Value)), err
		}
		return combine(n.Op, 0, operand.Value, err)
	case *ast.BinaryExpr:
		left, err := evaluate(n.X, world)
		if err != nil {
			return left, err
		}
		right, err := evaluate(n.Y, world)
		return combine(n.Op, left.Value, right.Value, err)
	case *ast.CallExpr:
		if name, ok := n.Fun.(*ast.Ident); ok && len(n.Args) == 1 {
			return call(name.Name, n.Args[0], world)
		}
	}
	return Fact{}, errForm
}

// combine applies an operator. No comparison with an undefined figure is true.
func combine(op token.Token, a, b float64, err error) (Fact, error) {
	result, known := map[token.Token]Fact{
		token.ADD: Number(a + b), token.SUB: Number(a - b), token.MUL: Number(a * b), token.QUO: Number(a / b),
		token.LSS: Truth(a < b), token.LEQ: Truth(a <= b), token.GTR: Truth(a > b), token.GEQ: Truth(a >= b),
		token.EQL: Truth(a == b), token.NEQ: Truth(a < b || a > b),
		token.LAND: Truth(isTrue(a) && isTrue(b)), token.LOR: Truth(isTrue(a) || isTrue(b)),
	}[op]
	if err == nil && !known {
		err = errForm
	}
	return result, err
}

func call(name string, argument ast.Expr, world World) (Fact, error) {
	if literal, ok := argument.(*ast.BasicLit); ok && name == "did" {
		count, err := world.Did(strings.Trim(literal.Value, `"`))
		return Number(float64(count)), err
	}
	operand, err := evaluate(argument, world)
	switch name {
	case "abs":
		return Number(math.Abs(operand.Value)), err
	case "percent":
		return Figure(stats.Defined(operand.Value), format.Percent), err
	}
	return Fact{}, errForm
}
