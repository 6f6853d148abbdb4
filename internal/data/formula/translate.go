package formula

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"

	"fulcrum/internal/data/table"
)

// translation is a formula respelled in expr's language. People write as they do in R, pandas or
// SQL, and their columns have any names, so each name becomes _0, _1 and so on.
type translation struct {
	typed   []rune
	runes   []rune
	origins []int       // for each of runes, its place in typed
	ends    map[int]int // for the place in typed where a token starts, the place after it
	names   []string    // of columns, constants and functions
	quoted  []string    // each piece of quoted text
	// openNots counts, for each open bracket and for the whole, the nots whose reach has yet to end.
	openNots []int
	// afterValue says that an operator comes next.
	afterValue bool
}

var (
	keywords = map[string]string{
		"and": "and", "or": "or", "not": "not", "in": "in", "contains": "contains",
		"startswith": "startsWith", "endswith": "endsWith",
	}
	// A symbol stands before any that it starts with.
	symbols = [][2]string{
		{"%in%", "in"}, {"%%", "%"}, {"&&", "and"}, {"||", "or"}, {"&", "and"}, {"|", "or"},
		{"==", "=="}, {"!=", "!="}, {"<>", "!="},
		{"<=", "<="}, {">=", ">="}, {"=<", "<="}, {"=>", ">="}, {"=", "=="}, {"!", "not"}, {"**", "^"},
		{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"−", "-"}, {"×", "*"}, {"÷", "/"},
	}
	errEmpty      = &Error{0, "the formula is empty"}
	closingQuotes = map[rune]rune{'`': '`', '"': '"', '\'': '\'', '“': '”', '‘': '’'}
)

func translate(text string) (*translation, error) {
	t := &translation{typed: []rune(text), ends: map[int]int{}, openNots: []int{0}}
	for at := 0; at < len(t.typed); {
		next, err := t.token(at)
		if err != nil {
			return t, err
		}
		t.ends[at], at = next, next
	}
	if len(t.runes) == 0 {
		return t, errEmpty
	}
	t.endNots(len(t.typed))
	return t, nil
}

// token translates what starts at a place, and returns the place after it.
func (t *translation) token(at int) (next int, err error) {
	r := t.typed[at]
	switch {
	case unicode.IsSpace(r):
		return at + 1, nil
	case closingQuotes[r] != 0:
		return t.quotation(at)
	case startsWord(r):
		next = wordEnd(t.typed, at)
		word := string(t.typed[at:next])
		if keyword := keywords[strings.ToLower(word)]; keyword != "" && (t.afterValue || keyword == "not") {
			t.operator(at, keyword)
		} else {
			t.addName(at, word)
		}
		return next, nil
	case r == '.' || unicode.IsDigit(r):
		return t.numeral(at)
	}
	for _, symbol := range symbols {
		if typed := []rune(symbol[0]); slices.Equal(typed, t.typed[at:min(at+len(typed), len(t.typed))]) {
			t.operator(at, symbol[1])
			return at + len(typed), nil
		}
	}
	if !strings.ContainsRune("+-*/^%<>()[],?:", r) {
		return 0, &Error{at, table.Quote(string(r)) + " has no meaning here; a name that holds it goes in `backquotes`"}
	}
	t.operator(at, string(r))
	return at + 1, nil
}

func startsWord(r rune) bool { return r == '_' || unicode.IsLetter(r) }

func wordEnd(runes []rune, at int) int {
	for at < len(runes) && (startsWord(runes[at]) || runes[at] == '.' || unicode.IsDigit(runes[at]) ||
		unicode.IsMark(runes[at])) {
		at++
	}
	return at
}

func (t *translation) numeral(at int) (next int, err error) {
	next = wordEnd(t.typed, at)
	if next < len(t.typed) && unicode.ToLower(t.typed[next-1]) == 'e' && strings.ContainsRune("+-", t.typed[next]) {
		next = wordEnd(t.typed, next+1)
	}
	v, err := strconv.ParseFloat(string(t.typed[at:next]), 64)
	if err != nil {
		return 0, &Error{at, table.Quote(string(t.typed[at:next])) +
			" is not a number; a name like that goes in `backquotes`"}
	}
	t.emit(at, strconv.FormatFloat(v, 'e', -1, 64))
	t.afterValue = true
	return next, nil
}

// quotation takes a name in backquotes, or text in other quotes. A doubled quote inside stands for one.
func (t *translation) quotation(at int) (next int, err error) {
	var inside []rune
	closing := closingQuotes[t.typed[at]]
	for next = at + 1; next < len(t.typed); next++ {
		r, quoteFollows := t.typed[next], next+1 < len(t.typed) && t.typed[next+1] == closing
		switch {
		case quoteFollows && (r == closing || r == '\\'):
			inside = append(inside, closing)
			next++
		case r != closing:
			inside = append(inside, r)
		case r == '`':
			t.addName(at, string(inside))
			return next + 1, nil
		default:
			t.emit(at, strconv.Quote(string(inside)))
			t.quoted, t.afterValue = append(t.quoted, string(inside)), true
			return next + 1, nil
		}
	}
	return 0, &Error{at, "this quote is not closed"}
}

func (t *translation) addName(at int, name string) {
	t.emit(at, "_"+strconv.Itoa(len(t.names)))
	t.names, t.afterValue = append(t.names, name), true
}

// operator brackets what follows a not, which in expr would bind more tightly than a comparison.
func (t *translation) operator(at int, op string) {
	switch op {
	case "and", "or", ",", "?", ":":
		t.endNots(at)
	case "(", "[":
		if op == "(" && strings.HasSuffix(t.String(), " in ") { // SQL's list is R's c(…)
			t.addName(at, "c")
		}
		t.openNots = append(t.openNots, 0)
	case ")", "]":
		t.endNots(at)
		t.openNots = t.openNots[:max(1, len(t.openNots)-1)]
	case "not":
		if t.afterValue { // as in: a not in b
			t.emit(at, op)
			return
		}
		t.openNots[len(t.openNots)-1]++
		op = "not ("
	}
	t.emit(at, op)
	t.afterValue = op == ")" || op == "]"
}

func (t *translation) endNots(at int) {
	open := &t.openNots[len(t.openNots)-1]
	if *open > 0 {
		t.emit(at, strings.Repeat(")", *open))
	}
	*open = 0
}

func (t *translation) emit(origin int, text string) {
	for _, r := range text + " " {
		t.runes, t.origins = append(t.runes, r), append(t.origins, origin)
	}
}

func (t *translation) String() string { return string(t.runes) }

// origin is the place in the typed text of a place in the translation.
func (t *translation) origin(at int) int { return t.origins[max(0, min(at, len(t.origins)-1))] }

func (t *translation) name(n *ast.IdentifierNode) string {
	i, _ := strconv.Atoi(n.Value[1:]) // every identifier is from addName
	return t.names[i]
}

func (t *translation) syntaxError(e *file.Error) *Error {
	at := t.origin(e.From)
	switch {
	case strings.Contains(e.Message, "EOF") || at == len(t.typed):
		if len(t.openNots) > 1 {
			return &Error{len(t.typed), "a bracket is not closed"}
		}
		return &Error{len(t.typed), "the formula stops short"}
	case startsWord(t.typed[at]):
		word := table.Quote(string(t.typed[at:wordEnd(t.typed, at)]))
		return &Error{at, word + " cannot come here; a name with spaces goes in `backquotes`"}
	}
	return &Error{at, table.Quote(string(t.typed[at:max(at+1, wordEnd(t.typed, at))])) + " cannot come here"}
}
