package scan

import (
	"math"
	"math/bits"
)

// powersOfTen gives the float64 nearest to digits / 10^places, as strconv does.
type powersOfTen struct {
	whole [20]uint64
	float [16]float64
}

func newPowersOfTen() (p powersOfTen) {
	p.whole[0] = 1
	for i := 1; i < len(p.whole); i++ {
		p.whole[i] = 10 * p.whole[i-1]
	}
	for i := range p.float {
		p.float[i] = float64(p.whole[i])
	}
	return p
}

// divideShort takes up to 15 digits. Both operands are then exact in a float64,
// so the quotient is rounded only once.
func (p *powersOfTen) divideShort(digits uint64, places uint) float64 {
	return float64(int64(digits)) / p.float[places&15]
}

// divideLong takes up to 19 places. It finds 63 or 64 bits of the quotient and
// sets the last if any remain, so that the conversion rounds only once.
func (p *powersOfTen) divideLong(digits uint64, places uint) float64 {
	up, down := bits.LeadingZeros64(digits), bits.LeadingZeros64(p.whole[places])
	digits <<= up
	quotient, remainder := bits.Div64(digits>>1, digits<<63, p.whole[places]<<down)
	const exponentBias, mantissaBits = 1023, 52
	scale := math.Float64frombits(uint64(exponentBias+down-up-63) << mantissaBits)
	return float64(quotient|min(remainder, 1)) * scale
}
