package formula

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/expr-lang/expr/ast"

	"fulcrum/internal/data/table"
)

var constants = map[string]value{
	"true": constant(Truth, 1), "false": constant(Truth, 0),
	"pi": constant(Number, math.Pi), "na": constant(Number, math.NaN()),
}

// named compiles a column or, failing that, a constant.
func (c *compiler) named(n *ast.IdentifierNode) value {
	name := c.source.name(n)
	if c.scope != nil {
		return c.fromScope(name, nil)
	}
	if j := table.MatchName(c.names, name); j != table.None {
		return c.column(n, j)
	}
	if v, ok := constants[strings.ToLower(name)]; ok {
		return v
	}
	return c.fail(n, "%s", c.noColumn(name))
}

// isNA reports whether a part is the constant NA.
func (c *compiler) isNA(node ast.Node) bool { return strings.EqualFold(c.unknownName(node), "na") }

// unknownName is the part's name if it is a name and no column's, or else "".
func (c *compiler) unknownName(node ast.Node) string {
	if n, ok := node.(*ast.IdentifierNode); ok && table.MatchName(c.names, c.source.name(n)) == table.None {
		return c.source.name(n)
	}
	return ""
}

func (c *compiler) column(node ast.Node, j int) value {
	column, from := c.columns[j], c.source.origin(node.Location().From)
	c.mentions = append(c.mentions, mention{from, c.source.ends[from], j})
	c.Inputs = append(c.Inputs, j)
	if column.Question != nil && column.Question.Matters == nil && c.err == nil {
		c.err = column.Question
	}
	if column.Kind == table.Text {
		return value{kind: Text, column: column, isBlank: column.IsBlank, text: func(r Row) string {
			if edited, ok := r.EditedText[j]; ok {
				return edited
			}
			return column.Text(r.Index)
		}}
	}
	v := value{column: column, isBlank: column.IsBlank, zone: column.Zone}
	if column.Kind == table.Date {
		v.kind = Date
	} else if column.Form.Truth {
		v.kind = Truth
	}
	v.number = func(r Row) float64 {
		if r.Edited != nil {
			if edited, ok := r.Edited[j]; ok {
				return edited
			}
		}
		return column.Value(r.Index)
	}
	return v
}

func (c *compiler) noColumn(name string) string {
	if len(c.columns) == 0 {
		return "there is no column " + table.Quote(name)
	}
	return "there is no column " + table.Quote(name) + "; the nearest is " + Spell(Nearest(name, c.names))
}

// Respelled is the formula's text with new names for some of its columns.
func (f *Formula) Respelled(names map[int]string) string {
	lastFirst := slices.SortedFunc(slices.Values(f.mentions), func(a, b mention) int { return b.from - a.from })
	text := slices.Clone(f.source.typed)
	for _, m := range slices.Compact(lastFirst) {
		if name, ok := names[m.column]; ok {
			text = slices.Replace(text, m.from, m.to, []rune(Spell(name))...)
		}
	}
	return string(text)
}

// Nearest is the candidate most like a word: the shortest that starts with it, or else the fewest changes away.
func Nearest(word string, candidates []string) string {
	word = strings.ToLower(word)
	distance := func(candidate string) float64 {
		candidate = strings.ToLower(candidate)
		d := float64(levenshtein.ComputeDistance(word, candidate)) / float64(max(len(word), len(candidate), 1))
		if strings.HasPrefix(candidate, word) {
			return d / maxLength
		}
		return d
	}
	return slices.MinFunc(candidates, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
}

// Spell gives a column's name as a formula takes it: in backquotes, unless it is one plain word.
func Spell(name string) string {
	runes := []rune(name)
	if len(runes) > 0 && startsWord(runes[0]) && wordEnd(runes, 0) == len(runes) &&
		keywords[strings.ToLower(name)] == "" {
		return name
	}
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}

// checkSpelling refuses text that no cell of the column holds, when one holds it in other capitals.
// A test for it would quietly keep every row or none.
func (c *compiler) checkSpelling(column *table.Column, node ast.Node) {
	typed, _, ok := c.quoted(node)
	if !ok || column == nil || column.Formula != "" || column.Altered {
		return
	}
	near := ""
	for _, text := range column.Written.All {
		if text == typed {
			return
		}
		if near == "" && strings.EqualFold(text, strings.TrimSpace(typed)) {
			near = text
		}
	}
	if near != "" {
		c.fail(node, "no %s is %s; the cells say %s", Spell(column.Name), table.Quote(typed), table.Quote(near))
	}
}

// equality is a test of a column against a bare number.
type equality struct {
	at     int
	column *table.Column
	value  float64
}

func (c *compiler) noteEquality(column *table.Column, node ast.Node) {
	if n, ok := node.(*ast.FloatNode); ok && column != nil {
		c.equalities = append(c.equalities, equality{c.source.origin(n.Location().From), column, n.Value})
	}
}

// CheckCodes refuses a test against a number that its column spells in two ways, as with sections 1.1 and 1.10. It is
// for a formula that has just been typed: one that was stored keeps its meaning.
func (f *Formula) CheckCodes() error {
	for _, e := range f.equalities {
		first := ""
		for row, v := range e.column.Values {
			if v != e.value {
				continue
			}
			code := e.column.Code(row)
			first = cmp.Or(first, code)
			if code != first && (e.column.Form.IsCode([]byte(code)) || e.column.Form.IsCode([]byte(first))) {
				return &Error{e.at, fmt.Sprintf("%s has both %s and %s; put the one you mean in quotes: %[1]s == %[3]q",
					Spell(e.column.Name), first, code)}
			}
		}
	}
	return nil
}
