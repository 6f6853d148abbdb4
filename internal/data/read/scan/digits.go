package scan

import (
	"math"
	"math/bits"
)

// powersOfTen are all exact in a float64.
var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// divideLong gives the float64 nearest to digits / 10^places, as strconv does. It finds 63 or 64 bits of the quotient
// and sets the last if any remain, so that the conversion rounds only once.
func divideLong(digits uint64, places uint) float64 {
	power := uint64(powersOfTen[places])
	up, down := bits.LeadingZeros64(digits), bits.LeadingZeros64(power)
	digits <<= up
	quotient, remainder := bits.Div64(digits>>1, digits<<63, power<<down)
	const exponentBias, mantissaBits = 1023, 52
	scale := math.Float64frombits(uint64(exponentBias+down-up-63) << mantissaBits)
	return float64(quotient|min(remainder, 1)) * scale
}
