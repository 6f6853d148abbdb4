package page

import (
	"bufio"
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf16"

	"fulcrum/internal/doc"
)

// encoder streams objects, so that millions of points need no memory. The
// writer keeps its first error for Flush.
type encoder struct {
	out   *bufio.Writer
	ascii bool
}

func (e encoder) write(parts ...string) {
	for _, part := range parts {
		_, _ = e.out.WriteString(part)
	}
}

func (e encoder) object(o doc.Object, indent string) {
	separator := "{\n"
	for _, m := range o {
		e.write(separator, indent, `  "`, m.Key, `": `)
		e.value(m.Value, indent+"  ")
		separator = ",\n"
	}
	e.close("{", "}", separator, indent)
}

func (e encoder) close(opening, closing, separator, indent string) {
	if strings.HasPrefix(separator, opening) { // nothing was written
		e.write(opening, closing)
	} else {
		e.write("\n", indent, closing)
	}
}

func (e encoder) value(value any, indent string) {
	switch v := value.(type) {
	case doc.Object:
		e.object(v, indent)
	case iter.Seq[doc.Object]:
		separator := "[\n"
		for o := range v {
			e.write(separator, indent, "  ")
			e.object(o, indent+"  ")
			separator = ",\n"
		}
		e.close("[", "]", separator, indent)
	default:
		text, _ := json.Marshal(v) // only finite numbers, strings and lists of them come here
		e.escaped(string(text))
	}
}

// escaped writes JSON text. encoding/json leaves DEL and the C1 controls as they
// are, and a terminal may obey those.
func (e encoder) escaped(text string) {
	for _, r := range text {
		if r < 0x7f || !e.ascii && unicode.IsGraphic(r) {
			_, _ = e.out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(e.out, `\u%04x`, unit)
		}
	}
}
