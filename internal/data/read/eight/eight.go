// Package eight looks at eight bytes at once, as a uint64 of which the first is the lowest. A search gives a mask, with
// the high bit set in the first byte that matches and in none before it.
package eight

import "math/bits"

// Masks of every byte.
const (
	Each     = 0x0101010101010101
	HighBits = 0x80 * Each
)

// At takes the bytes from i on.
func At[T string | []byte](text T, i int) uint64 {
	b := text[i : i+8]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// First gives the index of a mask's first match, or 8.
func First(mask uint64) int { return bits.TrailingZeros64(mask) >> 3 }

// Below finds a byte less than b, which is at most 128.
func Below(bytes uint64, b byte) uint64 { return (bytes - uint64(b)*Each) &^ bytes & HighBits }

// Equal finds b.
func Equal(bytes uint64, b byte) uint64 { return Below(bytes^uint64(b)*Each, 1) }

// NonDigit finds a byte that is no digit: adding 0x76 carries into the high bit from any value above 9.
func NonDigit(bytes uint64) uint64 {
	bytes ^= '0' * Each
	return (bytes + 0x76*Each | bytes) & HighBits
}
