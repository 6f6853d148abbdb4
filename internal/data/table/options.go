package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

// Flag names one thing that a file can leave open.
type Flag string

// The flags. docs/files.md describes them.
const (
	Sheet         Flag = "sheet"
	Encoding      Flag = "encoding"
	Delimiter     Flag = "delimiter"
	HeaderRow     Flag = "header-row"
	FirstLine     Flag = "first-line"
	LastLine      Flag = "last-line"
	Transpose     Flag = "transpose"
	Align         Flag = "align"
	Multiline     Flag = "multiline"
	HiddenRows    Flag = "hidden-rows"
	Subtotals     Flag = "subtotals"
	DroppedColumn Flag = "dropped-column"
	Decimal       Flag = "decimal"
	DateOrder     Flag = "date-order"
	FirstYear     Flag = "first-year"
	Missing       Flag = "missing"
	ReadAs        Flag = "read-as"
	// StoredZeros is no flag of a command. It reads the 0 of a formula that was never calculated, for work that an
	// earlier release made on such cells.
	StoredZeros Flag = "stored-zeros"
)

// ColumnForms are the values of ReadAs after "COLUMN=", besides "unit:" and a unit.
var ColumnForms = []string{"text", "number", "kmb", "date", "dot", "comma", "dmy", "mdy", "ymd", "hh:mm",
	"mm:ss", "overnight", "same-day"}

// Choices has the values of each flag that takes only a few.
var Choices = map[Flag][]string{
	Transpose: {"true", "false"}, Decimal: {"dot", "comma"}, DateOrder: {"dmy", "mdy", "ymd"},
	Align:     {"left", "right", "strict"},
	Multiline: {"yes", "no"}, HiddenRows: {"keep", "skip"}, Subtotals: {"keep", "skip"},
	DroppedColumn: {"marks", "data"},
}

// Setting is a flag with a value.
type Setting struct {
	Flag  Flag   `json:"flag"`
	Value string `json:"value"`
}

// Is gives the flag a value.
func (f Flag) Is(value string) Setting { return Setting{f, value} }

// Options settle what a file leaves open. With none, the reader works it out or asks.
// A later setting overrides an earlier one; those of Missing and ReadAs add up.
type Options []Setting

// Get gives a flag's last value, or "".
func (o Options) Get(flag Flag) string {
	for _, s := range slices.Backward(o) {
		if s.Flag == flag {
			return s.Value
		}
	}
	return ""
}

// Int gives a flag's value, if it is a number.
func (o Options) Int(flag Flag) (n int, given bool) {
	n, err := strconv.Atoi(o.Get(flag))
	return n, err == nil
}

// With returns the options followed by more, without those that the new ones override.
func (o Options) With(more ...Setting) Options {
	all := slices.Clone(o)
	for _, s := range more {
		all = slices.DeleteFunc(all, func(old Setting) bool { return old == s || old.Flag == s.Flag && !s.Flag.addsUp() })
		all = append(all, s)
	}
	return all
}

// Without returns the options without those of the given flags.
func (o Options) Without(flags ...Flag) Options {
	return slices.DeleteFunc(slices.Clone(o), func(s Setting) bool { return slices.Contains(flags, s.Flag) })
}

func (f Flag) addsUp() bool { return f == Missing || f == ReadAs }

// CutColumn divides a value such as "age=99" at its last equals sign. column is "" if there is none.
func (s Setting) CutColumn() (column, value string) {
	i := strings.LastIndexByte(s.Value, '=')
	return s.Value[:max(0, i)], s.Value[i+1:]
}

var synonyms = map[Flag]map[string]string{
	Decimal: {".": "dot", "point": "dot", "period": "dot", ",": "comma"},
	Delimiter: {
		",": "comma", ";": "semicolon", "\t": "tab", `\t`: "tab", "|": "pipe", " ": "space",
		"spaces": "space", "whitespace": "space",
		"comma": "comma", "semicolon": "semicolon", "tab": "tab", "pipe": "pipe", "space": "space", "gaps": "gaps",
	},
}

// NewSetting checks a value as typed, and gives it in its usual spelling.
func NewSetting(flag Flag, value string) (Setting, error) {
	s, lower := Setting{flag, value}, strings.ToLower(value)
	usual, known := synonyms[flag][lower]
	if known {
		return Setting{flag, usual}, nil
	}
	n, notNumber := strconv.Atoi(value)
	wanted := ""
	switch column, form := s.CutColumn(); flag {
	case Encoding:
		if _, err := htmlindex.Get(value); err != nil {
			wanted = "a known encoding: try utf-8, windows-1252, macintosh or utf-16le"
		}
	case Delimiter:
		if len(value) != 1 || value[0] >= utf8.RuneSelf || value[0] < ' ' ||
			strings.ContainsAny(value, "\"0123456789") {
			wanted = "comma, semicolon, tab, pipe, space or one punctuation mark"
		}
	case FirstLine:
		if notNumber != nil || n < 1 {
			wanted = "a line number"
		}
	case HeaderRow:
		if notNumber != nil || n < 0 {
			wanted = "a line number, or 0 for no header"
		}
	case LastLine:
		if value != "end" && (notNumber != nil || n < 1) {
			wanted = "a line number, or end"
		}
	case FirstYear:
		if notNumber != nil || n < 1000 || n > 9000 {
			wanted = "a year, such as 1930"
		}
	case ReadAs:
		if column == "" || !slices.Contains(ColumnForms, form) && !strings.HasPrefix(form, "unit:") {
			wanted = "a column, then = and one of " + strings.Join(ColumnForms, ", ") + " or unit:kg"
		}
	case Sheet, Missing:
	default:
		s.Value = lower
		if Choices[flag] == nil {
			return s, fmt.Errorf("--%s is not a flag", flag)
		}
		if !slices.Contains(Choices[flag], lower) {
			wanted = strings.Join(Choices[flag], " or ")
		}
	}
	if wanted != "" {
		return s, fmt.Errorf("--%s %s must be %s", flag, Quote(value), wanted)
	}
	return s, nil
}

// String is the setting as it is typed.
func (s Setting) String() string {
	switch {
	case s.Flag != Transpose:
		return "--" + string(s.Flag) + " " + ShellWord(s.Value)
	case s.Value == "true":
		return "--transpose"
	}
	return "--transpose=false"
}

// String is the options as they are typed.
func (o Options) String() string {
	var words []string
	for _, s := range o {
		words = append(words, s.String())
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=,%@+-]+$`)

// ShellWord quotes text for a POSIX shell, if it needs it.
func ShellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
