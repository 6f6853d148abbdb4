package model

import (
	"fmt"
	"math"
	"testing"

	"fulcrum/samples"
)

// sites has a slope of exactly 1 in each site, and a negative one when they are pooled.
func sites(names ...string) string {
	data := "x,y,site\n"
	for i := range 60 {
		site, step := i%3, i/6
		shift := []int{0, 30, 10}[site]
		data += fmt.Sprintf("%d,%d,%s\n", shift+step, step-2*shift+i%2*2-1, names[site])
	}
	return data
}

func TestOneKeyHoldsCodesFixedAsGroups(t *testing.T) {
	f := newFolder(t)
	f.put(t, "sites.csv", sites("1", "2", "3"))
	u := f.sit(t, "sites.csv").keys("c c").pastes("site").keys("enter 4").sees("is instead +1",
		"Press g to hold it fixed as groups")
	u.keys("g").sees("With factor(site) held fixed", "The slope changes sign")
}

func TestExploreSaysFirstWhatWouldMislead(t *testing.T) {
	f := newFolder(t)
	f.put(t, "sites.csv", sites("north", "south", "east"))
	f.sit(t, "sites.csv").sees("The groups of site reverse the trend", "Press c and choose site as the group")

	mammals, _ := samples.Find("mammals")
	f.put(t, "mammals.csv", string(mammals.CSV()))
	u := f.sit(t, "mammals.csv").keys("esc").sees("Press X and Y to try that")
	u.keys("3").sees("On Explore, press X and Y").doesNotSee("parabola")

	waves := "price,sales\n"
	for i := range 100 {
		price := 50 * math.Sin(float64(i)/7)
		waves += fmt.Sprintf("%.2f,%.2f\n", price, price+20*math.Sin(float64(i)/2)+float64(i*37%30))
	}
	f.put(t, "waves.csv", waves)
	f.sit(t, "waves.csv").keys("esc").sees("press c, f and t").keys("c f t esc").sees("serial correlation")
}

func TestOneKeyTakesTheWeightsThatEvenOutAFan(t *testing.T) {
	f, fan := newFolder(t), "dose,response\n"
	for i := range 90 {
		dose := 10 + float64(i)
		fan += fmt.Sprintf("%g,%.2f\n", dose, 50+dose*(2+0.4*math.Sin(float64(i*i))))
	}
	f.put(t, "fan.csv", fan)
	u := f.sit(t, "fan.csv").keys("esc").sees("weights of 1/dose^2", "Press % to try that")
	u.keys("p 95 enter").sees("cannot be trusted").keys("%").sees("weighted").doesNotSee("cannot be trusted")
	u.keys("%").sees("cannot be trusted")
}
