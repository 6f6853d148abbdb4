package document

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strconv"

	"golang.org/x/text/encoding/htmlindex"
)

// maxMarkupDepth is far beyond any real sheet's. The decoder keeps a record of each open element.
const maxMarkupDepth = 200

var errMalformed = errors.New("malformed input")

// markup walks the XML of a workbook's part, one element at a time.
type markup struct {
	next func() (xml.Token, error)
	open []xml.Name // the elements that have begun and not ended
}

func newDecoder(text []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		declared, err := htmlindex.Get(label)
		if err != nil {
			return nil, err
		}
		return declared.NewDecoder().Reader(input), nil
	}
	return decoder
}

// newMarkup takes raw tokens, since the name spaces would take a third longer.
func newMarkup(text []byte) *markup { return &markup{next: newDecoder(text).RawToken} }

// walk reads to the end of the current element, or of the document if none is
// open. It calls child for each element directly within, and skips any that child
// does not itself walk. It appends the text directly within to text, if that is not nil.
func (m *markup) walk(text *[]byte, child func(xml.StartElement) error) error {
	for depth := len(m.open); len(m.open) >= depth; {
		token, err := m.next()
		if len(m.open) == 0 && errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if m.open = append(m.open, token.Name); len(m.open) > maxMarkupDepth {
				return errMalformed
			}
			if child != nil && len(m.open) == depth+1 {
				if err := child(token); err != nil {
					return err
				}
			}
		case xml.EndElement:
			if len(m.open) == 0 || m.open[len(m.open)-1] != token.Name {
				return errMalformed
			}
			m.open = m.open[:len(m.open)-1]
		case xml.CharData:
			if text != nil && len(m.open) == depth {
				*text = append(*text, token...)
			}
		}
	}
	return nil
}

// enter opens the element that the input starts with, so that a walk ends with it.
func (m *markup) enter() (xml.StartElement, error) {
	token, err := m.next()
	start, _ := token.(xml.StartElement)
	m.open = append(m.open, start.Name)
	return start, err
}

func (m *markup) children(child func(xml.StartElement) error) error { return m.walk(nil, child) }

// find calls found for each element of the given name within the current one, at any depth.
func (m *markup) find(name string, found func(xml.StartElement) error) error {
	return m.children(func(e xml.StartElement) error {
		if e.Name.Local == name {
			return found(e)
		}
		return m.find(name, found)
	})
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// wholeAttribute gives a count or position, or else the default. One beyond every limit is cut to 2³¹ − 1.
func wholeAttribute(e xml.StartElement, name string, otherwise int) int {
	text := attribute(e, name)
	if text == "" {
		return otherwise
	}
	n, err := strconv.ParseUint(text, 10, 31)
	if errors.Is(err, strconv.ErrSyntax) {
		return otherwise
	}
	return int(n)
}

func isTrue(text string) bool { return text == "1" || text == "true" }
