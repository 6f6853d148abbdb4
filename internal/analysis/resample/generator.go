package resample

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"fulcrum/internal/data/points"
)

// generator draws indexes from a PCG that it holds by value, which spares each draw rand.Rand's call through an
// interface.
type generator struct{ pcg rand.PCG }

// generator is one of a run's independent streams.
func (r *Runs) generator(run, stream int) *generator {
	g := &generator{}
	// PCG's first outputs are alike for states that are alike, so stir the run and the stream in.
	const golden, other = 0x9E3779B97F4A7C15, 0xD1B54A32D192ED03
	g.pcg.Seed(r.Seed+uint64(stream)*golden, (2*uint64(run)+uint64(r.Method)+1)*golden+uint64(stream)*other)
	return g
}

// below is an index under n. Scaling 64 bits favours none by more than n in 2⁶⁴.
func (g *generator) below(n int) int {
	index, _ := bits.Mul64(g.pcg.Uint64(), uint64(n))
	return int(index)
}

// bytes draws so many into a buffer, eight at a time.
func (g *generator) bytes(buffer *[points.BlockSize]byte, count int) []byte {
	for i := 0; i < count; i += 8 {
		binary.LittleEndian.PutUint64(buffer[i:], g.pcg.Uint64())
	}
	return buffer[:count]
}

// shuffle is Fisher and Yates's.
func (g *generator) shuffle(values []float64) {
	for i := len(values) - 1; i > 0; i-- {
		j := g.below(i + 1)
		values[i], values[j] = values[j], values[i]
	}
}
