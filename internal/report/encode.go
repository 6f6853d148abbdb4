package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf16"

	"fulcrum/stats"
)

// object is JSON members in order. An undefined number is null, with its reason
// under the same key in the object's "undefined".
type object struct {
	members   []member
	undefined []member
	why       func(stats.Reason) string
}

type member struct {
	key   string
	value any // for encoding/json, or an *object, or an iter.Seq[*object]
}

func (o *object) set(key string, value any) { o.members = append(o.members, member{key, value}) }

func (o *object) setUndefined(key, why string) {
	o.set(key, nil)
	o.undefined = append(o.undefined, member{key, why})
}

func (o *object) number(key string, v stats.Value) {
	if v.OK() {
		o.set(key, v.V)
	} else {
		o.setUndefined(key, o.why(v.Why))
	}
}

func (o *object) interval(key string, i stats.Interval) {
	if i.OK() {
		o.set(key, [2]float64{i.Low, i.High})
	} else {
		o.setUndefined(key, o.why(i.Why))
	}
}

// closed adds the reasons, if there are any or always is set.
func (o *object) closed(always bool) *object {
	if always || len(o.undefined) > 0 {
		o.set("undefined", &object{members: o.undefined})
	}
	return o
}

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

func (e encoder) object(o *object, indent string) {
	separator := "{\n"
	for _, m := range o.members {
		e.write(separator, indent, `  "`, m.key, `": `)
		e.value(m.value, indent+"  ")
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
	case *object:
		e.object(v, indent)
	case iter.Seq[*object]:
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
