package marks

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"fulcrum/internal/format"
)

// Limits of a class list.
const (
	MaxListed    = 300
	MaxListBytes = 16 << 20
	maxCell      = 255 // characters
)

// List is the columns of a class list that say who a student is, as they came. It has none of the file's others.
type List struct {
	Headings Headings
	Rows     [][]string
}

// Headings are those of a List.
type Headings []string

// The headings that are kept, in small letters and without spaces. They cover the exports of Canvas and Moodle.
var (
	nameHeadings = []string{"student", "name", "fullname", "studentname", "firstname", "lastname", "surname"}
	idHeadings   = []string{"id", "sisuserid", "sisloginid", "integrationid", "idnumber", "studentid", "username",
		"emailaddress", "email"}
	otherHeadings = []string{"rootaccount", "section", "institution", "department"}
)

func plain(heading string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "")
}

func identifies(heading string) bool {
	return slices.Contains(slices.Concat(nameHeadings, idHeadings, otherHeadings), plain(heading))
}

// cell is a row's text under a plain heading, or "".
func (h Headings) cell(row []string, heading string) string {
	if at := slices.IndexFunc(h, func(other string) bool { return plain(other) == heading }); at >= 0 && at < len(row) {
		return strings.Join(strings.Fields(format.Clean(row[at])), " ")
	}
	return ""
}

// Name is the name of a row's student, or "".
func (h Headings) Name(row []string) string {
	of := func(heading string) string { return h.cell(row, heading) }
	parts := strings.TrimSpace(of("firstname") + " " + cmp.Or(of("lastname"), of("surname")))
	return cmp.Or(of("name"), of("fullname"), of("studentname"), parts, of("student"))
}

// Shared is an id that two rows have in common or, if there is no id to tell them apart, their name; "" if they are
// different students.
func (h Headings) Shared(a, b []string) string {
	differ := false
	for i, heading := range h {
		x, y := strings.TrimSpace(a[i]), strings.TrimSpace(b[i])
		if x == "" || y == "" || !slices.Contains(idHeadings, plain(heading)) {
			continue
		}
		if strings.EqualFold(x, y) {
			return heading + " " + x
		}
		differ = true
	}
	if !differ && strings.EqualFold(h.Name(a), h.Name(b)) {
		return "name " + h.Name(a)
	}
	return ""
}

var errNoNames = errors.New(`it has no names: give one name on each line, or head a column "name"`)

// ReadList reads a gradebook's export as CSV, or names with one on each line.
func ReadList(text []byte) (*List, error) {
	rows, err := splitList(text)
	if err != nil {
		return nil, err
	}
	list := &List{Headings: Headings{"name"}}
	var kept []int
	if len(rows) > 0 && slices.ContainsFunc(rows[0].cells, identifies) {
		list.Headings = nil
		for i, heading := range rows[0].cells {
			if identifies(heading) {
				kept, list.Headings = append(kept, i), append(list.Headings, heading)
			}
		}
		if rows = rows[1:]; list.Headings.Name(list.Headings) == "" {
			return nil, errors.New(`it has no column of names, headed "name", "student" or "first name"`)
		}
	}
	var lines []int
	for _, row := range rows {
		cells, err := row.identity(kept)
		name := list.Headings.Name(cells)
		switch {
		case err != nil:
			return nil, fmt.Errorf("line %d %w", row.line, err)
		case strings.TrimSpace(strings.Join(cells, "")) == "", name == pointsPossible: // Canvas's rows of settings
			continue
		case name == "":
			return nil, fmt.Errorf(`line %d has nothing under "name", "student" or "first name"`, row.line)
		case len(list.Rows) == MaxListed:
			return nil, fmt.Errorf("it has more than the %d students that a class takes", MaxListed)
		}
		for i, earlier := range list.Rows {
			if shared := list.Headings.Shared(earlier, cells); shared != "" {
				return nil, fmt.Errorf("lines %d and %d both have the %s; each student needs their own",
					lines[i], row.line, shared)
			}
		}
		list.Rows, lines = append(list.Rows, cells), append(lines, row.line)
	}
	if list.Rows == nil {
		return nil, errNoNames
	}
	return list, nil
}

type listRow struct {
	line  int
	cells []string
}

// splitList splits at the first separator that gives a known heading, or else at commas.
func splitList(text []byte) (rows []listRow, err error) {
	if len(text) > MaxListBytes {
		return nil, errors.New("it is over 16 MiB")
	}
	fallback := encodings.UTF8.NewDecoder()
	if !utf8.Valid(text) { // as Excel saves it
		fallback = charmap.Windows1252.NewDecoder()
	}
	text, _, err = transform.Bytes(encodings.BOMOverride(fallback), text)
	if err != nil || bytes.Contains(text, []byte{0}) {
		return nil, errors.New("it is not text; export the list as CSV")
	}
	readerAt := func(separator rune) *csv.Reader {
		r := csv.NewReader(bytes.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.LazyQuotes = separator, -1, true
		return r
	}
	separators := []rune(",;\t:")
	r := readerAt(separators[max(0, slices.IndexFunc(separators, func(separator rune) bool {
		first, _ := readerAt(separator).Read()
		return len(first) > 1 && slices.ContainsFunc(first, identifies)
	}))])
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		line, _ := r.FieldPos(0)
		rows = append(rows, listRow{line, cells})
	}
}

// identity is the row's cells in the kept columns. With none, the row must be one name, such as "Lee, Ann":
// anything more could be a grade.
func (r listRow) identity(kept []int) (cells []string, err error) {
	for _, column := range kept {
		cell := "" // past the end of a short row
		if column < len(r.cells) {
			cell = r.cells[column]
		}
		cells = append(cells, cell)
	}
	if kept == nil {
		name := strings.TrimSpace(strings.Join(r.cells, ","))
		twoParts := len(r.cells) == 2 && strings.HasPrefix(r.cells[1], " ") && !strings.ContainsAny(name, "0123456789")
		if len(r.cells) > 1 && !twoParts || strings.ContainsAny(name, ";\t") ||
			name != "" && !strings.ContainsFunc(name, unicode.IsLetter) {
			return nil, errors.New(`is not one name, and no column is headed "name"`)
		}
		cells = []string{name}
	}
	for _, cell := range cells {
		if utf8.RuneCountInString(cell) > maxCell || strings.ContainsFunc(cell, unicode.IsControl) {
			return nil, fmt.Errorf("has a line break, a control character or over %d characters in a cell", maxCell)
		}
	}
	return cells, nil
}
