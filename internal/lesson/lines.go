package lesson

import (
	"cmp"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"fulcrum/internal/data/formula"
)

// lineIndex is the line of each key of each step; "" is the step's heading.
type lineIndex []map[string]int

func indexLines(text []byte) (index lineIndex) {
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind != unstable.ArrayTable && node.Kind != unstable.KeyValue {
			continue
		}
		keys := node.Key()
		keys.Next()
		key, line := strings.ToLower(string(keys.Node().Data)), parser.Shape(keys.Node().Raw).Start.Line
		if keys.Next() { // within a step, as [[step.mistakes]] is
			continue
		}
		if node.Kind == unstable.ArrayTable {
			index = append(index, map[string]int{"": line})
		} else if len(index) > 0 {
			index[len(index)-1][key] = line
		}
	}
	return index
}

func (index lineIndex) of(step int, key string) int {
	if step >= len(index) {
		return 1
	}
	if line, found := index[step][key]; found {
		return line
	}
	return index[step][""]
}

// wrongType matches the decoder's complaint about a value, which speaks of Go types.
var wrongType = regexp.MustCompile(`into struct field lesson\.\w+\.(\w+) of type (\S+)`)

// locate turns a decoding error into one that names the line and the cause.
func locate(file string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return &Error{file, line, unknownKey(unknown.Errors[0].Key())}
	}
	line, cause := 1, strings.TrimPrefix(err.Error(), "toml: ")
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = located.Position()
	}
	if match := wrongType.FindStringSubmatch(cause); match != nil {
		want, known := map[string]string{
			"string": "text in quotes", "bool": "true or false", "int": "a whole number",
			"[]string":    `a list of texts, such as ["one", "two"]`,
			"[][]float64": "a list of points, such as [[1, 2], [3, 5]]", "[]lesson.Step": "written [[step]]",
			"[]lesson.LikelyMistake": mistakesForm, "lesson.LikelyMistake": mistakesForm,
		}[match[2]]
		if !known {
			want = "a number"
		}
		cause = strings.ToLower(match[1]) + " must be " + want
		if match[1] == "Answer" {
			cause += ": 1 for a, 2 for b, and so on"
		}
	}
	if strings.HasSuffix(cause, "'T'") || strings.HasSuffix(cause, "'F'") {
		cause += "; true and false are in small letters, and text goes in quotes"
	}
	return &Error{file, line, cause}
}

// otherNames maps words that authors try to the keys that they mean.
var otherNames = map[string]string{
	"question": "text", "prompt": "text", "options": "choices", "correct": "answer", "file": "data", "dataset": "data",
	"explanation": "after", "marks": "worth", "margin": "tolerance", "tol": "tolerance",
	"name": "title", "description": "summary",
}

// unknownKey says what a mistaken key should be.
func unknownKey(path []string) string {
	holder, key := reflect.TypeFor[Lesson](), path[len(path)-1]
	if len(path) > 1 {
		holder = reflect.TypeFor[Step]()
	}
	if len(path) > 2 {
		holder = reflect.TypeFor[LikelyMistake]()
	}
	var keys []string
	for field := range holder.Fields() {
		if tag := field.Tag.Get("toml"); field.IsExported() && tag != "-" {
			keys = append(keys, cmp.Or(tag, strings.ToLower(field.Name)))
		}
	}
	meant := otherNames[strings.ToLower(key)]
	if !slices.Contains(keys, meant) {
		meant = formula.Nearest(key, keys)
	}
	return "there is no key named " + strings.Join(path, ".") + "; did you mean " + meant + "?"
}
