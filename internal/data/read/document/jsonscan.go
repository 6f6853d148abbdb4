package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxJSONDepth  = 32
	maxJSONRecord = 1 << 20
	maxJSONString = 4 * maxJSONRecord // as written, so with room for escapes
	jsonSpace     = " \t\r\n"
)

var (
	errJSONCutShort = errors.New("the JSON is cut short")
	errJSONDepth    = errors.New("it is nested more than 32 deep, which is the limit")
	errJSONLong     = errors.New("it is longer than 1 MiB, which is the limit")
)

// syntaxError is a mistake in JSON, with its line.
type syntaxError string

func (e syntaxError) Error() string { return string(e) }

// scanner is a place in JSON text. Unlike encoding/json it takes Python's NaN and
// Infinity, and a copy of it can go back to a value.
type scanner struct {
	text string
	at   int
}

// peek skips spaces and gives the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if b := s.text[s.at]; b > ' ' || b != ' ' && b != '\n' && b != '\t' && b != '\r' {
			return b
		}
	}
	return 0
}

func (s *scanner) ended() bool { return s.peek() == 0 && s.at == len(s.text) }
func (s *scanner) opens() bool { return s.peek()|0x20 == '{' } // or [

// take passes over some text, if it stands here.
func (s *scanner) take(text string) bool {
	found := strings.HasPrefix(s.text[s.at:], text)
	if found {
		s.at += len(text)
	}
	return found
}

// inside gives the place of the first thing in the list or object that opens here.
func (s *scanner) inside() *scanner {
	s.peek()
	return &scanner{s.text, s.at + 1}
}

func (s *scanner) mistake(what string) error {
	return syntaxError(fmt.Sprintf("the JSON has a mistake on line %d: %s", 1+strings.Count(s.text[:s.at], "\n"), what))
}

func (s *scanner) expected(what string) error {
	if s.ended() {
		return errJSONCutShort
	}
	found := s.word()
	if found == "" {
		found = s.text[s.at : s.at+1]
	}
	if found == `"` {
		return s.mistake("expected " + what + ", but found a quote")
	}
	return s.mistake(fmt.Sprintf("expected %s, but found %.20q", what, found))
}

var endsWord = [256]bool{',': true, ':': true, '{': true, '}': true, '[': true, ']': true, '"': true,
	' ': true, '\t': true, '\r': true, '\n': true}

// word gives the text from here to the next space or punctuation.
func (s *scanner) word() string {
	end := s.at
	for end < len(s.text) && !endsWord[s.text[end]] {
		end++
	}
	return s.text[s.at:end]
}

// members steps through a list or an object.
type members struct {
	*scanner
	closer byte
	count  int
	key    string // in an object
}

func (s *scanner) open() members {
	m := members{scanner: s, closer: ']'}
	if s.peek() == '{' {
		m.closer = '}'
	}
	s.at++
	return m
}

// next moves to the next member's value, which the caller must then read or skip.
func (m *members) next() (more bool, err error) {
	if m.peek() == m.closer {
		m.at++
		return false, nil
	}
	if m.count > 0 {
		if m.peek() != ',' {
			return false, m.expected("a comma or " + string(m.closer))
		}
		m.at++
		if m.peek() == m.closer {
			return false, m.mistake("remove the comma before " + string(m.closer))
		}
	}
	m.count++
	if m.closer == ']' {
		return true, nil
	}
	if m.peek() != '"' {
		return false, m.expected("a name in double quotes")
	}
	if err := m.quoted(&m.key); err != nil {
		return false, err
	}
	if m.peek() != ':' {
		return false, m.expected("a colon")
	}
	m.at++
	return true, nil
}

// each visits the members of the list or object that opens here. Those of a list are named 1, 2 and so on.
func (s *scanner) each(visit func(name string) error) error {
	for m := s.open(); ; {
		more, err := m.next()
		if err != nil || !more {
			return err
		}
		if m.closer == ']' {
			m.key = strconv.Itoa(m.count)
		}
		if err := visit(m.key); err != nil {
			return err
		}
	}
}

// skip passes over a value that lies within depth lists and objects.
func (s *scanner) skip(depth int) error {
	switch {
	case !s.opens():
		return s.scalar(nil)
	case depth >= maxJSONDepth:
		return errJSONDepth
	}
	return s.each(func(string) error { return s.skip(depth + 1) })
}

// scalar reads a plain value into a cell, or only checks it if that is nil. A blank leaves the cell as it is.
func (s *scanner) scalar(cell *Cell) error {
	if s.peek() == '"' {
		if cell == nil {
			return s.quoted(nil)
		}
		var text string
		err := s.quoted(&text)
		if text != "" {
			*cell = Cell{Text: text}
		}
		return err
	}
	if digits := s.number(); digits != "" {
		if cell != nil {
			*cell = numberAsWritten(digits)
		}
		return nil
	}
	word := s.word()
	switch word {
	case "null", "NaN":
	case "true", "false", "Infinity", "-Infinity":
		if cell != nil {
			*cell = Cell{Text: word}
		}
	case s.text[s.at:]:
		return errJSONCutShort
	default:
		return s.expected("a number, text in double quotes, true, false or null")
	}
	s.at += len(word)
	return nil
}

// numberAsWritten takes a JSON number. One beyond the range of a float64 stays text.
func numberAsWritten(digits string) Cell {
	if value, err := strconv.ParseFloat(digits, 64); err == nil {
		return Cell{Type: Number, Text: digits, Value: value}
	}
	return Cell{Text: digits}
}

func isJSONNumber(word string) bool {
	return word != "" && (&scanner{text: word + ","}).number() == word
}

// number takes the number that stands here, by RFC 8259, section 6; or gives "".
func (s *scanner) number() string {
	text, start := s.text[s.at:], 0
	if text != "" && text[0] == '-' {
		start++
	}
	end := pastDigits(text, start)
	if end > start+1 && text[start] == '0' {
		return ""
	}
	if end > start && end < len(text) && text[end] == '.' {
		start, end = end+1, pastDigits(text, end+1)
	}
	if end > start && end+1 < len(text) && text[end]|0x20 == 'e' {
		if start = end + 1; text[start] == '+' || text[start] == '-' {
			start++
		}
		end = pastDigits(text, start)
	}
	if end == start || end == len(text) || !endsWord[text[end]] {
		return ""
	}
	s.at += end
	return text[:end]
}

func pastDigits(text string, i int) int {
	for i < len(text) && text[i]-'0' <= 9 {
		i++
	}
	return i
}

// quoted reads the text in quotes, or only checks it if into is nil.
func (s *scanner) quoted(into *string) error {
	text, escaped := s.text[s.at:min(len(s.text), s.at+maxJSONString+1)], false
	for end := 1; end < len(text); end++ {
		switch b := text[end]; {
		case b >= ' ' && b != '"' && b != '\\':
		case b == '\\':
			escaped = true
			end++
		case b == '\n' || b == '\r':
			return s.mistake("a quote is not closed")
		case b < ' ':
			return s.mistake("there is a tab or control character within quotes")
		case escaped && !json.Valid([]byte(text[:end+1])):
			return s.mistake(`a backslash within quotes must be written \\`)
		default:
			if s.at += end + 1; into != nil {
				*into = unquote(text[:end+1], escaped)
			}
			return nil
		}
	}
	if s.at+len(text) < len(s.text) {
		return errJSONLong
	}
	return errJSONCutShort
}

func unquote(text string, escaped bool) string {
	if !escaped && utf8.ValidString(text) {
		return text[1 : len(text)-1]
	}
	var decoded string
	_ = json.Unmarshal([]byte(text), &decoded) // it has been checked
	return decoded
}
