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
		if b := s.text[s.at]; b != ' ' && b != '\n' && b != '\t' && b != '\r' {
			return b
		}
	}
	return 0
}

func (s *scanner) ended() bool { return s.peek() == 0 && s.at == len(s.text) }
func (s *scanner) opens() bool { return s.peek() == '{' || s.peek() == '[' }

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

// word gives the text from here to the next space or punctuation.
func (s *scanner) word() string {
	for end := s.at; end < len(s.text); end++ {
		switch s.text[end] {
		case ',', ':', '{', '}', '[', ']', '"', ' ', '\t', '\r', '\n':
			return s.text[s.at:end]
		}
	}
	return s.text[s.at:]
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
	m.key, err = m.quoted()
	if err != nil {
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
		_, err := s.scalar()
		return err
	case depth >= maxJSONDepth:
		return errJSONDepth
	}
	return s.each(func(string) error { return s.skip(depth + 1) })
}

func (s *scanner) scalar() (Cell, error) {
	if s.peek() == '"' {
		text, err := s.quoted()
		return Cell{Text: text}, err
	}
	word := s.word()
	cell := Cell{Text: word}
	switch word {
	case "null", "NaN":
		cell = Cell{}
	case "true", "false", "Infinity", "-Infinity":
	default:
		if s.at+len(word) == len(s.text) {
			return Cell{}, errJSONCutShort
		}
		if !isJSONNumber(word) {
			return Cell{}, s.expected("a number, text in double quotes, true, false or null")
		}
		if value, err := strconv.ParseFloat(word, 64); err == nil {
			cell.Type, cell.Value = Number, value
		}
	}
	s.at += len(word)
	return cell, nil
}

// isJSONNumber follows RFC 8259, section 6.
func isJSONNumber(word string) bool {
	digits := func() bool {
		before := len(word)
		for word != "" && word[0] >= '0' && word[0] <= '9' {
			word = word[1:]
		}
		return len(word) < before
	}
	take := func(a, b byte) bool {
		found := word != "" && (word[0] == a || word[0] == b)
		if found {
			word = word[1:]
		}
		return found
	}
	take('-', '-')
	if !take('0', '0') && !digits() || take('.', '.') && !digits() {
		return false
	}
	if take('e', 'E') {
		take('+', '-')
		return digits() && word == ""
	}
	return word == ""
}

func (s *scanner) quoted() (string, error) {
	escaped := false
	for end := s.at + 1; end < len(s.text); end++ {
		switch b := s.text[end]; {
		case end-s.at > maxJSONString:
			return "", errJSONLong
		case b == '\\':
			escaped = true
			end++
		case b == '\n' || b == '\r':
			return "", s.mistake("a quote is not closed")
		case b < ' ':
			return "", s.mistake("there is a tab or control character within quotes")
		case b == '"':
			text := s.text[s.at+1 : end]
			if escaped || !utf8.ValidString(text) {
				var decoded string
				if json.Unmarshal([]byte(s.text[s.at:end+1]), &decoded) != nil {
					return "", s.mistake(`a backslash within quotes must be written \\`)
				}
				text = decoded
			}
			s.at = end + 1
			return text, nil
		}
	}
	return "", errJSONCutShort
}
