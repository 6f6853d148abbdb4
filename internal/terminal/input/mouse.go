package input

import (
	"fmt"
	"strconv"
	"strings"
)

// Fields of a mouse report's button code.
const (
	buttonBits = 0b11
	noButton   = 0b11
	motionBit  = 32
	wheelBit   = 64
)

// sgrMouse takes the body of a report such as "<32;10;5M".
func (d *decoder) sgrMouse(body string) {
	final := body[len(body)-1]
	fields := strings.Split(body[1:len(body)-1], ";")
	if len(fields) != 3 || !oneOf(final, "Mm") {
		return
	}
	var values [3]int
	for i, field := range fields {
		value, err := strconv.ParseInt(field, 10, 16)
		if err != nil {
			return
		}
		values[i] = max(int(value), 0) // some terminals follow a drag out of the window
	}
	d.mouse(values[0], values[1], values[2], final)
}

// x10 collects the button, column and row of an X10 report, each offset by 32.
func (d *decoder) x10(b byte) {
	if b != 0 && b < ' ' {
		d.enter(ground)
		d.step(b)
		return
	}
	d.partial = append(d.partial, b)
	if len(d.partial) < 3 {
		return
	}
	code, x, y := int(d.partial[0])-32, int(d.partial[1])-32, int(d.partial[2])-32
	d.enter(ground)
	if code >= 0 && x > 0 && y > 0 { // a position beyond 223 is sent as NUL
		d.mouse(code, x, y, 'M')
	}
}

func (d *decoder) mouse(code, x, y int, final byte) {
	event := Event{Token: fmt.Sprintf("\x1b[<%d;%d;%d%c", code, max(x, 1), max(y, 1), final)}
	if code&wheelBit == 0 {
		d.buttonHeld = final == 'M' && code&buttonBits != noButton
		if code&motionBit != 0 {
			event.motion = strconv.Itoa(code)
		}
	}
	d.emit(event)
}
