package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// traits are what a column's name and first rows suggest that it is for. They
// come from the sample alone, so they are the same whichever columns are kept.
type traits struct {
	origin    origin
	index     bool // it numbers or identifies the rows, so makes a poor default
	names     bool // it names the rows
	countries bool // it holds two-letter codes, among which NA is Namibia
	months    bool // it holds months such as Jan-24
	undecided bool // it was ambiguous when fulcrum saved it
}

func (l *layout) traits(j int, e *evidence) traits {
	name := ""
	if j < len(l.header) {
		name = l.header[j]
	}
	t := traits{origin: l.origin}
	t.undecided = l.saved() && slices.ContainsFunc(l.rows, func(r record) bool {
		return j < len(r.fields) && r.fields[j].quoted && (r.classes[j] == blank || r.classes[j].isNumber())
	})
	cells := func() (cells []string) {
		for _, r := range l.rows {
			if j < len(r.fields) {
				cells = append(cells, string(r.fields[j].text))
			}
		}
		return cells
	}
	if e.counts[word] > e.sum(whole, openDate) {
		words := cells()
		t.names = mostlyDistinct(words)
		t.countries = e.counts[word] >= 10 && !slices.ContainsFunc(words, func(s string) bool {
			return s != "" && (len(s) != 2 || s != strings.ToUpper(s))
		})
	} else if e.sum(fixedDate, openDate) == 0 {
		unnamed, integers := name == "" && j == 0 && l.header != nil, e.sum(dotDecimal, openComma) == 0
		t.index = unnamed || integers && isIDName(name) || isCounterName(name) && countsUp(cells())
	}
	return t
}

func mostlyDistinct(cells []string) bool {
	seen := make(map[string]bool, len(cells))
	for _, cell := range cells {
		if cell != "" {
			seen[cell] = true
		}
	}
	return 4*len(seen) > 3*len(cells)
}

// isIDName matches id, user_id and PassengerId, but not acid or COVID, and the
// names that R and pandas give to an index that had none.
func isIDName(name string) bool {
	lower := strings.ToLower(name)
	words := strings.FieldsFunc(lower, func(r rune) bool { return !unicode.IsLetter(r) })
	n := len(name)
	camel := n > 2 && unicode.IsLower(rune(name[n-3])) && (name[n-2:] == "Id" || name[n-2:] == "ID")
	return camel || len(words) > 0 && (words[0] == "id" || words[len(words)-1] == "id") ||
		slices.Contains([]string{"unnamed: 0", "...1", "rownames", "row.names", "rowid"}, lower)
}

// isCounterName matches names that mean an index only over 1, 2, 3 and so on.
func isCounterName(name string) bool {
	return slices.Contains([]string{
		"#", "index", "idx", "row", "rownumber", "no", "nr", "num", "number", "s.no", "serial no",
		"obs", "observation", "case", "subject", "participant", "respondent", "student", "patient",
	}, strings.TrimSuffix(strings.ToLower(name), "."))
}

func countsUp(cells []string) bool {
	previous := -1
	for i, cell := range cells {
		n, err := strconv.Atoi(cell)
		if err != nil || n <= previous || i == 0 && n > 1 {
			return false
		}
		previous = n
	}
	return true
}
