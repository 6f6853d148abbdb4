package table

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// NoHeader is the Options.HeaderRow of a file whose first row is data.
const NoHeader = -1

// Options settle what a file leaves open. The zero value works everything out.
type Options struct {
	Sheet     string // a workbook's sheet, by name or position from 1
	Encoding  string // a WHATWG encoding name; UTF-8 by default
	Delimiter string // one character, or comma, semicolon, tab, pipe or space
	Decimal   string // dot or comma, as a word or a character
	DateOrder string // dmy or mdy
	HeaderRow int    // the header's line from 1, or NoHeader

	// Only, if set, keeps just some columns. It is given the table as known so far, and names
	// the columns to keep, and those whose kind must be judged from all their cells.
	Only func(*Table) (keep, judge []int)
	// Progress is told the bytes read so far, from any goroutine. total is 0 if unknown.
	Progress func(done, total int64)
}

// settings are Options with the flags' words parsed. Zero means "work it out".
type settings struct {
	Options
	encoding  encoding.Encoding
	delimiter byte
	decimal   byte
}

// Validate reports the first value that its flag does not accept.
func (o Options) Validate() error {
	_, err := o.parse()
	return err
}

func (o Options) parse() (settings, error) {
	s := settings{Options: o, encoding: unicode.UTF8}
	if o.Encoding != "" {
		var err error
		if s.encoding, err = htmlindex.Get(o.Encoding); err != nil {
			return s, fmt.Errorf("--encoding %q is not known: try utf-8, windows-1252, macintosh or utf-16le", o.Encoding)
		}
	}
	switch d := o.Delimiter; strings.ToLower(d) {
	case "":
	case "comma":
		s.delimiter = ','
	case "semicolon":
		s.delimiter = ';'
	case "tab", `\t`:
		s.delimiter = '\t'
	case "pipe":
		s.delimiter = '|'
	case "space", "spaces", "whitespace":
		s.delimiter = ' '
	default:
		if len(d) != 1 || d[0] >= utf8.RuneSelf || strings.ContainsAny(d, "\"\r\n\x000123456789") {
			return s, fmt.Errorf("--delimiter %q must be comma, semicolon, tab, pipe, space or one punctuation mark", d)
		}
		s.delimiter = d[0]
	}
	switch strings.ToLower(o.Decimal) {
	case "":
	case ".", "dot", "point", "period":
		s.decimal = '.'
	case ",", "comma":
		s.decimal = ','
	default:
		return s, fmt.Errorf("--decimal %q must be dot or comma", o.Decimal)
	}
	s.DateOrder = strings.ToLower(o.DateOrder)
	if s.DateOrder != "" && s.DateOrder != "dmy" && s.DateOrder != "mdy" {
		return s, fmt.Errorf("--date-order %q must be dmy or mdy", o.DateOrder)
	}
	if o.HeaderRow < NoHeader {
		return s, fmt.Errorf("--header-row %d must be a line number, or 0 for no header", o.HeaderRow)
	}
	return s, nil
}
