package input

import (
	"strings"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/terminal/display"
)

const (
	ctrlC = 0x03
	bell  = 0x07
	ctrlH = 0x08
	del   = 0x7f
	esc   = 0x1b

	maxSequence = 32 // longer than any key, mouse report or colour
)

// Event is one whole piece of input. Exactly one of Token and Msg is set.
type Event struct {
	Token string  // an ASCII key or sequence, for Bubble Tea to parse
	Msg   tea.Msg // a chord, what a reply says, or text, which Bubble Tea would re-encode on Windows

	motion string // for a mouse motion, its button code
}

type state int

const (
	ground       state = iota
	afterEscape        // ESC
	introduced         // ESC and one of [ O ] P _
	inCSI              // ESC [ and parameters
	inX10              // ESC [ M and up to two of three bytes
	inConsoleKey       // ESC [ [, a function key of the Linux console
	inString           // the body of an OSC, DCS or APC string
	endingString       // ESC within a string
	inPaste
)

// decoder cuts a byte stream into events. It takes one byte at a time, so how
// the stream was split into reads cannot matter; only a pause does.
type decoder struct {
	emit     func(Event)
	answered func() // the terminal has replied to a status query

	state      state
	introducer byte
	partial    []byte // the unfinished character or sequence body
	escapeSent bool   // a pause made the last ESC a key, though a sequence may yet follow
	buttonHeld bool
	paste      paste
}

func (d *decoder) write(chunk []byte) {
	for _, b := range chunk {
		d.step(b)
	}
}

func (d *decoder) step(b byte) {
	switch d.state {
	case ground:
		d.text(b)
	case afterEscape:
		d.afterEscape(b)
	case introduced:
		d.afterIntroducer(b)
	case inCSI:
		d.csi(b)
	case inX10:
		d.x10(b)
	case inConsoleKey:
		d.enter(ground)
		if b >= 'A' && b <= 'E' {
			d.key("\x1b[[" + string(rune(b)))
		} else {
			d.step(b)
		}
	case inString:
		d.stringBody(b)
	case endingString:
		d.endString()
		if b != '\\' {
			d.step(esc)
			d.step(b)
		}
	case inPaste:
		d.pasted(b)
	}
}

func (d *decoder) enter(next state) {
	d.state, d.partial = next, d.partial[:0]
}

func (d *decoder) key(token string) {
	d.buttonHeld = false // in case the release was never reported
	d.emit(Event{Token: token})
}

func (d *decoder) text(b byte) {
	if utf8.RuneStart(b) {
		d.partial = d.partial[:0]
	}
	switch {
	case b == esc:
		d.state, d.escapeSent = afterEscape, false
	case b == ctrlH: // what some terminals send for Backspace
		d.key(string(rune(del)))
	case b < utf8.RuneSelf:
		d.key(string(rune(b)))
	default:
		d.partial = append(d.partial, b)
		if !utf8.FullRune(d.partial) {
			return
		}
		if r, _ := utf8.DecodeRune(d.partial); r != utf8.RuneError && !unicode.IsControl(r) {
			d.emit(Event{Msg: tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}})
		}
		d.enter(ground)
	}
}

// sendEscape takes the pending ESC as the Esc key, once.
func (d *decoder) sendEscape() {
	if !d.escapeSent {
		d.escapeSent = true
		d.key("\x1b")
	}
}

func (d *decoder) afterEscape(b byte) {
	if oneOf(b, "[O]") || !d.escapeSent && oneOf(b, "P_") {
		d.state, d.introducer = introduced, b
		return
	}
	d.enter(ground)
	d.chord(b)
}

// chord takes a byte that follows ESC. With no pause between them they are one
// key with Alt, or the Linux console's Shift-Tab.
func (d *decoder) chord(b byte) {
	key := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{rune(b)}, Alt: true}
	switch {
	case d.escapeSent || b > del || b < ' ' && !oneOf(b, "\b\t\r"):
		d.sendEscape()
		d.step(b)
		return
	case b == '\t':
		d.key("\x1b[Z")
		return
	case b == del || b == ctrlH:
		key = tea.KeyMsg{Type: tea.KeyBackspace, Alt: true}
	case b == '\r':
		key = tea.KeyMsg{Type: tea.KeyEnter, Alt: true}
	}
	d.buttonHeld = false
	d.emit(Event{Msg: key})
}

// afterIntroducer tells a sequence from Esc followed by ordinary keys.
func (d *decoder) afterIntroducer(b byte) {
	const digits = "0123456789"
	switch {
	case d.introducer == '[' && (!d.escapeSent || oneOf(b, digits+"<MABCDFHZ")),
		d.introducer == 'O' && !d.escapeSent && oneOf(b, digits),
		d.introducer == 'O' && oneOf(b, "EFH"): // Bubble Tea knows only the CSI forms
		d.enter(inCSI)
		d.step(b)
	case d.introducer == 'O' && oneOf(b, "ABCDPQRS"):
		d.enter(ground)
		d.key("\x1bO" + string(rune(b)))
	case d.introducer == 'O' && !d.escapeSent && oneOf(b, "abcd"): // rxvt's Ctrl-arrows
		d.enter(ground)
		d.key("\x1b[1;5" + string(unicode.ToUpper(rune(b))))
	case d.introducer == ']' && oneOf(b, digits),
		d.introducer == 'P' && oneOf(b, "01>!"),
		d.introducer == '_' && b == 'G':
		d.enter(inString)
		d.stringBody(b)
	default:
		d.sendIntroducer()
		d.step(b)
	}
}

func (d *decoder) sendIntroducer() {
	d.enter(ground)
	d.chord(d.introducer)
}

func (d *decoder) csi(b byte) {
	switch {
	case b < ' ' || b > '~': // cut short; Ctrl-C must still work
		d.enter(ground)
		d.step(b)
	case len(d.partial) == 0 && b == 'M':
		d.enter(inX10)
	case len(d.partial) == 0 && b == '[':
		d.enter(inConsoleKey)
	case b >= '@', b == '$' && len(d.partial) == 1: // rxvt ends shifted keys with $
		body := string(d.partial) + string(rune(b))
		d.enter(ground)
		if len(body) <= maxSequence {
			d.finishCSI(body)
		}
	case len(d.partial) < maxSequence:
		d.partial = append(d.partial, b)
	}
}

func (d *decoder) finishCSI(body string) {
	switch {
	case body == "0n" || body == "3n":
		d.answered()
	case isWidthReply(body):
		if body != widthReply {
			d.emit(Event{Msg: display.Garbled{}})
		}
	case body == "200~":
		d.enter(inPaste)
	case body[0] == '<':
		d.sgrMouse(body)
	case wellFormedKey(body):
		d.key("\x1b[" + body)
	}
}

// wellFormedKey rules out focus reports and the sequences that Bubble Tea
// would break into keys. It reports other unknown sequences as one message.
func wellFormedKey(body string) bool {
	final := strings.TrimLeft(body, "0123456789;")
	return len(final) == 1 && !oneOf(final[0], "IO$") || body == "7$" || body == "8$"
}

func (d *decoder) stringBody(b byte) {
	switch {
	case b == esc:
		d.state = endingString
	case b == bell:
		d.endString()
	case b < ' ':
		d.enter(ground)
		d.step(b)
	case len(d.partial) < maxSequence:
		d.partial = append(d.partial, b)
	}
}

// endString passes on a reported ground, and drops any other string.
func (d *decoder) endString() {
	if reported, ok := parseGround(string(d.partial)); ok && d.introducer == ']' {
		d.emit(Event{Msg: reported})
	}
	d.enter(ground)
}

// ambiguous reports whether the bytes held back may be keys in their own right.
// The start of a sequence otherwise waits for its end however long that takes.
func (d *decoder) ambiguous() bool {
	return d.state == afterEscape && !d.escapeSent ||
		d.state == introduced && (d.escapeSent || !oneOf(d.introducer, "[O"))
}

// unfinished reports whether a string has begun, which would swallow keys if its end were lost.
func (d *decoder) unfinished() bool {
	return d.state == inString || d.state == endingString ||
		d.state == introduced && d.introducer == ']' && !d.escapeSent
}

// pause records that nothing has arrived for a while.
func (d *decoder) pause() {
	switch {
	case d.state == inPaste:
		d.paste.stalled = true
	case d.state == afterEscape:
		d.sendEscape()
	case d.state == endingString:
		d.endString()
	case d.state == inString:
		d.enter(ground)
	case d.ambiguous():
		d.sendIntroducer()
	}
}

func oneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }
