package paint

import "strconv"

// cursor is a position counted from 0.
type cursor struct{ x, y int }

// lost is the x of a cursor that only an absolute move can place.
const lost = -1

// appendMove appends the shorter of an absolute and a relative move.
func appendMove(out []byte, from, to cursor) []byte {
	start := len(out)
	out = strconv.AppendInt(append(out, "\x1b["...), int64(to.y+1), 10)
	if to.x > 0 {
		out = strconv.AppendInt(append(out, ';'), int64(to.x+1), 10)
	}
	out = append(out, 'H')
	if from.x == lost {
		return out
	}
	var scratch [24]byte
	if relative := appendRelative(scratch[:0], from, to); len(relative) < len(out)-start {
		return append(out[:start], relative...)
	}
	return out
}

// appendRelative never sends a bare line feed, to which an SSH server may add a return.
func appendRelative(out []byte, from, to cursor) []byte {
	if to.y == from.y+1 && to.x < from.x-to.x {
		return appendSteps(append(out, "\r\n"...), to.x, 'C', 'D')
	}
	out = appendSteps(out, to.y-from.y, 'B', 'A')
	if back := from.x - to.x; back > 0 && back <= 3 {
		return append(out, "\b\b\b"[:back]...)
	}
	return appendSteps(out, to.x-from.x, 'C', 'D')
}

func appendSteps(out []byte, steps int, forward, backward byte) []byte {
	if steps == 0 {
		return out
	}
	direction := forward
	if steps < 0 {
		steps, direction = -steps, backward
	}
	out = append(out, "\x1b["...)
	if steps > 1 {
		out = strconv.AppendInt(out, int64(steps), 10)
	}
	return append(out, direction)
}
