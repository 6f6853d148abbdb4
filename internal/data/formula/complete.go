package formula

import (
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"fulcrum/internal/data/table"
)

var (
	// A name, a comparison, any earlier items of a list, and the start of a value.
	valueSoFar = regexp.MustCompile("(`[^`]+`|[\\pL_][\\pL\\pN_.]*)" +
		"\\s*(?:[=!]?=|<>|%?in%?\\s*c?[(\\[](?:\\s*\"[^\"]*\"\\s*,)*)" +
		"\\s*([\"'][^\"']*|[\\pL\\pN_]*)$")
	nameSoFar = regexp.MustCompile(`[\pL_][\pL\pN_.]*$`)
)

// Complete lists what could finish a formula so far: columns, functions, or the values
// of a text column that is being compared. Each takes the place of the last few characters.
func Complete(typed string, columns []*table.Column) (replaced int, options []string) {
	names := table.New(columns...).Names()
	if parts := valueSoFar.FindStringSubmatch(typed); parts != nil {
		if j := table.MatchName(names, strings.Trim(parts[1], "`")); j != table.None && columns[j].Kind == table.Text {
			const maxValues, maxRows = 200, 20_000
			values := columns[j].Distinct(maxValues, maxRows)
			return utf8.RuneCountInString(parts[2]), matching(strings.TrimLeft(parts[2], `"'`), values, quoteValue)
		}
	}
	if strings.Count(typed, "`")%2 == 1 {
		start := typed[strings.LastIndex(typed, "`"):]
		return utf8.RuneCountInString(start), matching(start[1:], names, Spell)
	}
	start := nameSoFar.FindString(typed)
	// Nothing is offered inside quotes, or where an operator is due.
	if t, err := translate(strings.TrimSuffix(typed, start)); t.afterValue || err != nil && !errors.Is(err, errEmpty) {
		return 0, nil
	}
	options = matching(start, names, Spell)
	for _, name := range functions() {
		if start != "" && strings.HasPrefix(name, start) {
			options = append(options, name+"(")
		}
	}
	return utf8.RuneCountInString(start), options
}

func quoteValue(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// matching spells the candidates that hold some text, first those that start with it.
func matching(text string, candidates []string, spell func(string) string) []string {
	var first, rest []string
	for _, candidate := range candidates {
		switch at := strings.Index(strings.ToLower(candidate), strings.ToLower(text)); {
		case at == 0:
			first = append(first, spell(candidate))
		case at > 0 && len(text) > 1:
			rest = append(rest, spell(candidate))
		}
	}
	return append(first, rest...)
}
