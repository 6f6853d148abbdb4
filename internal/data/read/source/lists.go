package source

import (
	"fmt"
	"regexp"
	"strings"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// A list is a name, one of = : <- := and then values: to the end of the line, or
// within brackets, which may follow a function's name as in c(…) and np.array([…]).
const listName = `(?m)^[ \t>]*(?:(?:const|let|var) )?([\pL_][^\n:=<,;\t"]{0,60}?) *(?::=|=|:|<-)[ \t]*`

var (
	listStart   = regexp.MustCompile(listName)
	listPattern = regexp.MustCompile(listName + `(?:[\w.]*[(\[{]+([^()\[\]{}]*)[)\]}]+[ \t';]*(?:#.*)?|(.*))$`)
	notAList    = regexp.MustCompile(`(?m)^[ \t]*(?:#|//|%|import |from |library\(|` + "```" + `).*$`)
)

// asLists reads text such as "x = [1, 2, 3]", if it holds little else.
func asLists(text []byte) (names []string, columns [][]cell.Field, err error) {
	text = notAList.ReplaceAll(text, nil)
	numeric := 0
	for _, match := range listPattern.FindAllSubmatch(text, -1) {
		cells := splitList(string(match[2])+string(match[3]), match[2] != nil)
		values := countValues(cells)
		if len(cells) < 2 || match[2] == nil && 2*values <= len(cells) {
			continue
		}
		if 2*values > len(cells) {
			numeric++
		}
		names, columns = append(names, string(match[1])), append(columns, cells)
		if len(cells) != len(columns[0]) && err == nil {
			err = fmt.Errorf("the lists cannot be paired: %s has %d values, but %s has %d",
				table.Quote(names[0]), len(columns[0]), table.Quote(string(match[1])), len(cells))
		}
	}
	for line := range strings.Lines(string(listPattern.ReplaceAll(text, nil))) {
		if countValues(splitList(line, true)) > 1 {
			return nil, nil, nil // a row of a table, under export details such as "Range: 1, 10"
		}
	}
	if numeric < 2 {
		return nil, nil, nil
	}
	return names, columns, err
}

func countValues(cells []cell.Field) (n int) {
	for _, f := range cells {
		if class := cell.Classify(f); class.IsValue() || class == cell.WithUnit {
			n++
		}
	}
	return n
}

// splitList divides at semicolons, else at commas, else at spaces. Outside brackets,
// where spaces divide the values, a comma between digits is part of a number.
func splitList(text string, isCode bool) []cell.Field {
	text = strings.TrimRight(strings.Join(strings.Fields(text), " "), ",; ")
	if isCode {
		text = strings.ReplaceAll(text, "'", `"`)
	}
	separator := record.Spaces
	switch hasComma := strings.Contains(text, ","); {
	case strings.Contains(text, ";"):
		separator = ';'
	case hasComma && (isCode || !strings.Contains(text, " ")):
		separator = ','
	case strings.Count(text, ", ") > 0 && 2*strings.Count(text, ", ") >= strings.Count(text, ",")-1:
		separator, text = ';', strings.ReplaceAll(text, ", ", ";")
	}
	fields, _, _ := record.Format{Separator: separator}.Split([]byte(text), nil)
	return fields
}
