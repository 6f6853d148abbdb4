package model

import (
	"fmt"
	"testing"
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
	u := f.sit(t, "sites.csv").keys("c c").pastes("site").keys("enter 4").sees("is instead +1", "Press g to hold it fixed as groups")
	u.keys("g").sees("With factor(site) held fixed", "The slope changes sign")
}
