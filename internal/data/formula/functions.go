package formula

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/expr-lang/expr/ast"

	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
)

var (
	ofOneNumber = map[string]func(float64) float64{
		"abs": math.Abs, "sqrt": math.Sqrt, "exp": math.Exp, "log": math.Log, "ln": math.Log,
		"log10": math.Log10, "log2": math.Log2,
		"log1p": math.Log1p, "floor": math.Floor, "ceil": math.Ceil, "ceiling": math.Ceil,
		"round": math.RoundToEven, "trunc": math.Trunc,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		// The last term passes on NaN.
		"sign": func(v float64) float64 { return truth(v > 0) - truth(v < 0) + 0*math.Atan(v) },
	}
	ofTwoNumbers = map[string]func(a, b float64) float64{
		"log": func(v, base float64) float64 { return math.Log(v) / math.Log(base) },
		"pow": math.Pow, "round": roundTo, "min": math.Min, "max": math.Max, "pmin": math.Min, "pmax": math.Max,
	}
	ofDate = map[string]func(time.Time) int{
		"year": time.Time.Year, "month": func(t time.Time) int { return int(t.Month()) },
		"day": time.Time.Day, "hour": time.Time.Hour,
	}
	ofText = map[string]func(string) string{"lower": strings.ToLower, "upper": strings.ToUpper}
	// These would need other rows.
	summaries = []string{"mean", "median", "sum", "sd", "var", "min", "max", "scale", "rank",
		"lag", "lead", "diff", "cumsum", "quantile"}
)

// functions lists the names of the functions.
func functions() []string {
	names := []string{"factor", "ifelse", "is.na"}
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(ofOneNumber)), maps.Keys(ofTwoNumbers))
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(ofDate)), maps.Keys(ofText))
	slices.Sort(names)
	return slices.Compact(names)
}

// roundTo rounds the exact value, so that 0.15, which is stored as a little less, gives 0.1 as in R.
func roundTo(v, digits float64) float64 {
	if !(digits >= 0 && digits <= 20) {
		unit := math.Pow(10, -math.Round(digits))
		return math.RoundToEven(v/unit) * unit
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', int(digits), 64), 64)
	return rounded
}

func (c *compiler) calleeName(n *ast.CallNode) string {
	if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
		return strings.ToLower(c.source.name(callee))
	}
	return ""
}

func (c *compiler) call(n *ast.CallNode) value {
	name, args := c.calleeName(n), n.Arguments
	single := len(args) == 1
	switch {
	case single && ofOneNumber[name] != nil:
		f, arg := ofOneNumber[name], c.number(args[0])
		return value{number: func(r Row) float64 { return f(arg(r)) }}
	case ofTwoNumbers[name] != nil &&
		(len(args) == 2 || len(args) > 2 && (strings.HasSuffix(name, "min") || strings.HasSuffix(name, "max"))):
		f, result := ofTwoNumbers[name], c.number(args[0])
		for _, arg := range args[1:] {
			a, b := result, c.number(arg)
			result = func(r Row) float64 { return f(a(r), b(r)) }
		}
		return value{number: result}
	case single && ofDate[name] != nil:
		return c.partOfDate(ofDate[name], args[0])
	case single && ofText[name] != nil:
		f, arg := ofText[name], c.asText(c.quotedName(args[0]))
		return value{kind: Text, isBlank: arg.isBlank, text: func(r Row) string { return f(arg.text(r)) }}
	case single && name == "factor":
		return value{kind: Text, text: c.asText(c.quotedName(args[0])).text}
	case single && name == "is.na":
		arg := c.quotedName(args[0])
		if arg.kind == Text {
			return value{kind: Truth, number: func(r Row) float64 { return truth(arg.text(r) == "") }}
		}
		return value{kind: Truth, number: func(r Row) float64 { return truth(math.IsNaN(arg.number(r))) }}
	case len(args) == 3 && (name == "ifelse" || name == "if"):
		return c.choice(args[0], args[1], args[2])
	case c.scope != nil && len(args) > 0:
		return c.fromScope(name, args)
	case slices.Contains(summaries, name):
		return c.fail(n.Callee, "%s of a column needs other rows, and a formula sees only its own", name)
	case slices.Contains(functions(), name):
		return c.fail(n.Callee, "%s does not take %s", name, format.Plural(len(args), "value"))
	}
	if column := Nearest(name, append(c.names, "")); strings.HasPrefix(strings.ToLower(column), name) &&
		strings.Contains(column, "(") {
		return c.fail(n.Callee, "a name with brackets goes in backquotes: %s", Spell(column))
	}
	return c.fail(n.Callee, "there is no function %s; the nearest is %s", table.Quote(name), Nearest(name, functions()))
}

func (c *compiler) partOfDate(part func(time.Time) int, node ast.Node) value {
	date := c.numeric(node)
	if date.kind != Date {
		return c.fail(node, "this is %s, not a date", date.kind)
	}
	written := date.asWritten()
	return value{number: func(r Row) float64 {
		if t, ok := format.Time(written(r)); ok {
			return float64(part(t))
		}
		return math.NaN()
	}}
}

// choice is missing where its test is.
func (c *compiler) choice(condition, yes, no ast.Node) value {
	test, a, b := c.test(condition), c.compile(yes), c.compile(no)
	if c.isNA(yes) {
		a.kind, a.text = b.kind, func(Row) string { return "" }
	}
	if c.isNA(no) {
		b.kind, b.text = a.kind, func(Row) string { return "" }
	}
	switch {
	case a.kind == Text && b.kind == Text:
		return value{kind: Text, text: either(test, a.text, b.text, "")}
	case a.kind == Text || b.kind == Text || (a.kind == Date) != (b.kind == Date):
		return c.fail(no, "this is %s, but the other choice is %s", b.kind, a.kind)
	}
	return value{kind: min(a.kind, b.kind), zone: eitherZone(a, b),
		number: either(test, a.number, b.number, math.NaN())}
}

// eitherZone is the zone of the first part that has one.
func eitherZone(a, b value) func(row int) time.Duration {
	if a.zone != nil {
		return a.zone
	}
	return b.zone
}

func either[T any](test func(Row) float64, yes, no func(Row) T, missing T) func(Row) T {
	return func(r Row) T {
		switch test(r) {
		case 1:
			return yes(r)
		case 0:
			return no(r)
		}
		return missing
	}
}
