package page

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"fulcrum/internal/doc"
	"fulcrum/internal/parallel"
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
	separator, inner := "{\n", indent+"  "
	for _, m := range o {
		e.write(separator, inner, `"`, m.Key, `": `)
		e.value(m.Value, inner)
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
		separator, inner := "[\n", indent+"  "
		for o := range v {
			e.write(separator, inner)
			e.object(o, inner)
			separator = ",\n"
		}
		e.close("[", "]", separator, indent)
	case doc.Stretches:
		e.stretches(v, indent)
	case int:
		_, _ = e.out.Write(strconv.AppendInt(e.out.AvailableBuffer(), int64(v), 10))
	case float64:
		e.number(v)
	case [2]float64:
		e.write("[")
		e.number(v[0])
		e.write(",")
		e.number(v[1])
		e.write("]")
	default:
		text, _ := json.Marshal(v) // only finite numbers, strings and lists of them come here
		e.escaped(string(text))
	}
}

// stretches encodes a few parts at a time, on every core.
func (e encoder) stretches(list doc.Stretches, indent string) {
	var texts [16]bytes.Buffer
	separator, inner := "[\n", indent+"  "
	for first := 0; first < list.Count; first += len(texts) {
		count := min(len(texts), list.Count-first)
		parallel.Each(count, parallel.Cores(count), func(_, i int) {
			texts[i].Reset()
			part := encoder{bufio.NewWriter(&texts[i]), e.ascii}
			for o := range list.Part(first + i) {
				part.write(",\n", inner)
				part.object(o, inner)
			}
			_ = part.out.Flush() // a buffer cannot fail
		})
		for i := range count {
			if text := texts[i].Bytes(); len(text) > 0 {
				e.write(separator)
				_, _ = e.out.Write(text[len(",\n"):])
				separator = ",\n"
			}
		}
	}
	e.close("[", "]", separator, indent)
}

// number is what encoding/json writes, without its cost for the usual sizes.
func (e encoder) number(v float64) {
	if size := math.Abs(v); size >= 1e-6 && size < 1e21 {
		_, _ = e.out.Write(strconv.AppendFloat(e.out.AvailableBuffer(), v, 'f', -1, 64))
		return
	}
	text, _ := json.Marshal(v)
	_, _ = e.out.Write(text)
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
