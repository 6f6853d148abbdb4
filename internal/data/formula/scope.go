package formula

import (
	"cmp"
	"math"

	"github.com/expr-lang/expr/ast"
)

// Constant is a number with the text that shows it. Quoted text has the value NaN.
type Constant struct {
	Value float64
	Text  string
}

// Scope gives the value of a name or, with arguments, of a function that formulas do not have.
type Scope func(name string, arguments ...Constant) (Constant, error)

// Result is the value of a formula in a Scope.
type Result struct {
	Constant
	Kind    Kind
	AsGiven bool // the formula is just a name or a call, so the Constant is the scope's own
}

// Evaluate works out a formula that is about no table. Unlike a filter, it is never unknown: a comparison with NaN
// is false, and so are NaN and 0 as tests.
func Evaluate(text string, scope Scope) (Result, error) {
	c, tree, err := parse(text)
	if err != nil {
		return Result{}, err
	}
	c.scope = scope
	v := c.compile(tree)
	return Result{v.constant(), v.kind, v.given != nil}, c.err
}

func (v value) constant() Constant {
	switch {
	case v.given != nil:
		return *v.given
	case v.kind == Text:
		return Constant{math.NaN(), v.text(Row{})}
	}
	return Constant{Value: v.number(Row{})}
}

func (c *compiler) fromScope(name string, nodes []ast.Node) value {
	var arguments []Constant
	for _, node := range nodes {
		arguments = append(arguments, c.compile(node).constant())
	}
	found, err := c.scope(name, arguments...)
	v := constant(Number, found.Value)
	v.given, c.err = &found, cmp.Or(c.err, err)
	return v
}
