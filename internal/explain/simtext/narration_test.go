package simtext

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"fulcrum/internal/analysis/sim"
)

func TestTheGapIsTheDifferenceOfTheGainsAsPrinted(t *testing.T) {
	random, number := rand.New(rand.NewPCG(1, 1)), regexp.MustCompile(`-?\d+\.\d+`)
	for i := range 600 {
		r := Retest{Story: Stories()[i%3], InSD: i%2 == 0}
		text := r.controlResult(sim.Trial{TreatedGain: random.Float64(), ControlGain: random.Float64(),
			Treated: []int{0}, Controls: []int{1}})
		var figures [3]float64
		for k, shown := range number.FindAllString(text, 3) {
			figures[k], _ = strconv.ParseFloat(shown, 64)
		}
		if math.Abs(figures[0]-figures[1]-figures[2]) > 1e-9 || figures[0] == 0 && figures[1] == 0 {
			t.Fatal(text)
		}
	}
}
