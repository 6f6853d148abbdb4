package source

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table/cell"
)

// printedForms are the texts that hold columns, but not as delimited rows. read gives no names for another text.
var printedForms = []struct {
	from  string
	place Place
	sign  *regexp.Regexp // in the first bytes, which spares most files the rest
	read  func(text []byte) (names []string, columns [][]cell.Field, err error)
}{
	{"from a drawn table", InRecord, topRule, asDrawn},
	{"from pairs", "at position", firstPair, asPairs},
	{"from labelled values", InRecord, labelledLine, asLabelled},
	{"from lists", "at position", listStart, asLists},
}

// asColumns reads a text that has one of those forms. Any other it leaves as it is.
func (t *Text) asColumns() (*Text, error) {
	const maxPrintout = 32 << 10
	if t.Complete && len(t.Head) <= maxPrintout && cutShort.Match(record.WithLF(t.Head)) {
		return nil, errElided
	}
	start := record.WithLF(t.Head[:min(len(t.Head), firstBytes)])
	for _, form := range printedForms {
		if !form.sign.Match(start) {
			continue
		}
		names, columns, err := form.read(record.WithLF(t.Head))
		// The start of a few long lines may not show what they are.
		if !t.Complete && (names != nil || record.CountLineEnds(t.Head) <= SampleLines) {
			var text []byte
			text, err = t.all()
			if err == nil {
				names, columns, err = form.read(record.WithLF(text))
			}
		}
		if names == nil {
			continue
		}
		if err != nil {
			return nil, err
		}
		turned, err := columnsOf(columns)
		if err != nil {
			return nil, err
		}
		turned.Names, turned.From, turned.Place = names, form.from, form.place
		return turned, nil
	}
	return t, nil
}

func field(text string) cell.Field { return cell.Field{Text: cell.Trim([]byte(text))} }

var (
	topRule = regexp.MustCompile(`(?m)^ *[┌╭┏╔][─━═]`)
	bars    = regexp.MustCompile(`[│┃║┆]`)
	// elided is the row that stands for those that were not printed.
	elided = regexp.MustCompile(`^[ │┃║┆]*[·…][ │┃║┆·…]*$`)
	// cutShort is what pandas, a tibble and R print in place of rows.
	cutShort = regexp.MustCompile(`(?m)^(\.{2,3}([ \t]+\.{3})+\s*$|(#> )?# \S+ (with )?[\d,]+ more rows?\b|` +
		` \[ reached .* omitted \d+ rows? \])`)
	errElided = errors.New("the printed table leaves out some of its rows: print them all, or export it as CSV")
)

// asDrawn reads a table in a box, as DuckDB, Polars and SQLite print it. Between the names and the rule under them
// there may be types, and under a last rule a count of the rows.
func asDrawn(text []byte) (names []string, columns [][]cell.Field, err error) {
	rules := 0
	for line := range strings.Lines(string(text[topRule.FindIndex(text)[0]:])) {
		line = strings.TrimSpace(line)
		cells := bars.Split(line, -1)
		switch {
		case strings.IndexAny(line, "└╰┗╚") == 0:
			return names, columns, err
		case len(cells) < 3:
			rules++
		case names == nil:
			for _, name := range cells[1 : len(cells)-1] {
				names, columns = append(names, string(field(name).Text)), append(columns, nil)
			}
		case elided.MatchString(line):
			err = errElided
		case len(cells) == len(names)+2:
			for j := range columns {
				columns[j] = append(columns[j], field(cells[j+1]))
			}
		}
		if len(cells) < 3 && rules == 2 {
			clear(columns)
		}
	}
	return names, columns, err
}

const plainNumber = `\s*([-+−]?[\d.]+(?:[eE][-+]?\d+)?)\s*`

var (
	// A semicolon leaves the comma for decimals.
	pair      = regexp.MustCompile(`\(` + plainNumber + `,` + plainNumber + `\)|\(([-+−\d., ]+);([-+−\d., ]+)\)`)
	firstPair = regexp.MustCompile(`^\s*(\w+\s*[=:]\s*)?[\[{]?\s*\(`)
)

// IsPairs reports whether text is points such as (1, 2), (2, 4.5).
func IsPairs(text []byte) bool {
	names, _, _ := asPairs(text)
	return names != nil && firstPair.Match(text)
}

func asPairs(text []byte) (names []string, columns [][]cell.Field, err error) {
	pairs := pair.FindAllStringSubmatch(string(text), -1)
	// All but a name before them, and a last one that is cut short.
	_, rest, _ := bytes.Cut(pair.ReplaceAll(text, []byte("()")), []byte("("))
	if len(pairs) < 2 || cell.HasDigit(rest[:bytes.LastIndexByte(rest, ')')]) {
		return nil, nil, nil
	}
	columns = make([][]cell.Field, 2)
	for _, p := range pairs {
		columns[0], columns[1] = append(columns[0], field(p[1]+p[3])), append(columns[1], field(p[2]+p[4]))
	}
	return []string{"x", "y"}, columns, nil
}

const labelledValue = `(\pL[\pL\pN_.]*(?: \pL[\pL\pN_.]*)*(?: ?[(\[][^()\[\]\n]*[)\]])?) *[:=][ \t]*` +
	`([-+]?\.?\d(?:[.,:/-]?\d|[eE][-+]?\d)*|(?i:nan|-?inf|ovf)\b)`

var (
	// Arduino's serial monitor may put the time before each line, and Teleplot wants a >.
	labelledLine = regexp.MustCompile(`(?m)^[ \t>]*(?:([\d:.]+) -> *)?` + labelledValue)
	labelled     = regexp.MustCompile(labelledValue)
	afterValue   = regexp.MustCompile(`^ ?[^\s,;|]+`)
)

// asLabelled reads lines such as "Temp: 20.5 C, Hum: 40". A record ends where the order of the names starts again,
// so it may have one line or several.
func asLabelled(text []byte) (names []string, columns [][]cell.Field, err error) {
	const fewestRecords, maxBanner = 3, 50
	row, last, others, taken := 0, -1, 0, 0
	var counts []int
	put := func(name, value string) {
		j := slices.Index(names, name)
		if j < 0 {
			j, names, columns, counts = len(names), append(names, name), append(columns, nil), append(counts, 0)
		}
		if j <= last {
			row++
		}
		columns[j] = append(append(columns[j], make([]cell.Field, row-len(columns[j]))...), field(value))
		last = j
		counts[j]++
	}
	for line := range bytes.Lines(text) {
		start := labelledLine.FindSubmatch(line)
		if start == nil {
			others += min(1, len(bytes.TrimSpace(line)))
		} else {
			taken++
		}
		if others > maxBanner+taken || len(names) > maxBanner {
			return nil, nil, nil
		}
		if start != nil && start[1] != nil && (last < 0 || slices.Index(names, string(start[2])) <= last) {
			put("clock", string(start[1]))
		}
		for rest := line; start != nil && labelled.Match(rest); {
			at := labelled.FindSubmatchIndex(rest)
			name, value := string(rest[at[2]:at[3]]), string(rest[at[4]:at[5]])
			rest = rest[at[1]:]
			// A word after the value is its unit, unless it starts the next name.
			unit := afterValue.Find(rest)
			next := bytes.TrimLeft(rest[len(unit):], " ")
			if cell.IsUnit(string(unit)) && bytes.IndexAny(next, ":=") != 0 {
				value, rest = value+strings.ReplaceAll(string(unit), "*", "°"), rest[len(unit):]
			}
			put(name, value)
		}
	}
	// A name that comes once is a setting, such as "Baud: 9600".
	for j, count := range slices.Backward(counts) {
		if count < fewestRecords {
			names, columns = slices.Delete(names, j, j+1), slices.Delete(columns, j, j+1)
		}
	}
	if len(names) < 2 || others > taken {
		return nil, nil, nil
	}
	return names, columns, nil
}
