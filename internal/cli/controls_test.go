package cli

import (
	"fmt"
	"strings"
	"testing"
)

// codedGroups has a slope of exactly 1 in each group. The groups' heights do not follow their codes, and pooled the
// slope is negative.
func codedGroups() string {
	data := "x,y,site\n"
	for i := range 60 {
		site, step := i/20, i%20/2
		shift := []int{0, 30, 10}[site]
		data += fmt.Sprintf("%d,%d,%d\n", shift+step, step-2*shift+i%2*2-1, site+1)
	}
	return data
}

func TestCodesAreHeldFixedAsGroupsOrQueried(t *testing.T) {
	saysAll(t, codedGroups(), map[string][]string{
		"report - --control site": {
			"With site (as a straight line) held fixed",
			"3 values of site stand for groups, the adjusted slope is instead +1 (",
			"--control 'factor(site)'",
		},
		"report - --control site --group site --brief": {"With site (as groups) held fixed",
			"The slope changes sign. The adjusted slope is 1 ("},
		"report - --control factor(site) --brief": {"The adjusted slope is 1 ("},
	})
	path := file(t, "sites.csv", codedGroups())
	groups := jsonOf(t, "report", path, "--control", "site", "--group", "site")
	agree(t, "the partial r of the sentences", groups, object{"partial_r": groups["adjusted"].(object)["partial_r"]})
	agree(t, "within groups", groups["adjusted"].(object), object{"slope": 1.0, "caution": ""})
}

// The slopes and intervals that decide these words are those of R's lm.
func TestTheWordsFollowTheAdjustedSlope(t *testing.T) {
	saysAll(t, "", map[string][]string{
		"report ice-cream --brief": {"Most of the slope goes, and the rest could be chance."},
		"report mozzarella --brief": {"Most of the slope goes, but not all.",
			"takes out only a steady trend"},
		"report penguins --control species --brief": {"The slope changes sign."},
	})
	saysAll(t, codedGroups(), map[string][]string{"report - --column z=x%2 --control z": {"The slope changes little."}})
}

func TestAStrayWordCanBeTestedForAndHeldFixed(t *testing.T) {
	const cars = "x,y,cylinders\n1,2,4\n2,3,4\n3,7,6\n4,6,6\n5,9,rotary\n6,8,4.0\n7,9,6\n"
	saysAll(t, cars, map[string][]string{
		`report - --where cylinders=="rotary"|cylinders=="4"`: {"Kept: 4 of 7 rows."},
		`report - --where cylinders!="4"`:                     {"Kept: 4 of 7 rows."},
		`report - --control cylinders`:                        {"leaving out 1 with no number for cylinders"},
		`report - --control factor(cylinders)`:                {"factor(cylinders): rotary"},
	})
	if text := output(t, cars, "report", "-", "--control", "factor(cylinders)"); strings.Contains(text, "Left out") {
		t.Errorf("no row is left out:\n%s", text)
	}
}
