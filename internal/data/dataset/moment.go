package dataset

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
)

// A name for a moment, with its words joined by spaces. Singular periods name a
// moment wherever they stand ("fiscal year"). "Time" and plurals do so only
// alone, since "study time" and "years of service" are amounts; and bare "hours" usually is one.
var timeName = regexp.MustCompile(`(^| )(year|yr|date|datetime|timestamp|epoch|quarter|month|week|day|decade|elapsed)( |$)|` +
	`^(t|time|period|hour|minute|second|(years|months|weeks|days|minutes|seconds|secs?)|año|ano|anno|année|jahr|jaar|zeit|temps|tiempo)` +
	`( (in )?(s|ms|secs?|seconds|mins?|minutes|h|hrs?|hours|d|days|years|utc|index|step|stamp|point))?$|^\w+ since `)

var (
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	rateName  = regexp.MustCompile(`(^| )(per|a|each) |/`)
)

// IsTimeName reports whether a column's name, without its unit, is that of a moment in time.
func IsTimeName(name string) bool {
	name = asWords(name)
	return timeName.MatchString(name) && !rateName.MatchString(name)
}

// asWords joins the words of a name by spaces, in lower case.
func asWords(name string) string {
	spaced := strings.ToLower(wordStart.ReplaceAllString(name, "$1 $2"))
	return strings.Join(strings.FieldsFunc(spaced, func(r rune) bool { return !unicode.IsLetter(r) && r != '/' }), " ")
}

// IsTime reports whether a column holds dates, or is named as a moment in time.
func (s Snapshot) IsTime(column int) bool {
	c := s.Column(column)
	name, _ := format.SplitUnit(format.Name(cmp.Or(s.Analysis.NameOf(column), c.Name)))
	return c.Kind == table.Date || IsTimeName(name)
}
