package cli

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
)

// The rows are sorted by site, so the first thousand of a large file show only one.
func TestTheParagraphNamesAColumnThatReversesTheTrend(t *testing.T) {
	for _, rows := range []int{60, 6000, 150_000} {
		var data strings.Builder
		data.WriteString("x,y,shift,site\n")
		for i := range rows {
			site, step := 3*i/rows, i%10
			fmt.Fprintf(&data, "%d,%d,%c,%c\n", 10*site+step, step-20*site+i%3, 'p'+i%7, 'A'+site)
		}
		saysAll(t, data.String(), map[string][]string{
			"report - --brief": {"groups of site reverse the trend (Simpson's paradox): " +
				"within them the slope is ", ", not -1.6", "--group site"},
		})
		within := regexp.MustCompile(`slope is \+(1|1\.00\d|0\.99\d+),`) // 1, as near as a sample of the rows gives it
		if text := output(t, data.String(), "report", "-", "--brief", "--markdown"); !within.MatchString(text) {
			t.Errorf("the slope within the sites is not 1:\n%s", text)
		}
		if text := output(t, data.String(), "report", "-", "--where", `site == "A"`); strings.Contains(text,
			"reverse") {
			t.Errorf("one site has no reversal:\n%s", text)
		}
	}
}

func TestTheParagraphNamesTheFlagThatFollowsAFindingUp(t *testing.T) {
	waves, trends := "price,sales\n", "a,b,Year\n"
	for i := range 100 {
		price := 50 * math.Sin(float64(i)/7)
		waves += fmt.Sprintf("%.2f,%.2f\n", price, price+20*math.Sin(float64(i)/2)+float64(i*37%30))
		trends += fmt.Sprintf("%d,%d,%d\n", i+i*7%11, 2*i+i*5%13, 1901+i)
	}
	saysAll(t, waves, map[string][]string{
		"report -":                      {"Independence (warning): Neighbouring rows have like residuals"},
		"report - --brief":              {"If the rows are in time order, --series yes"},
		"report - --brief --series yes": {"allows for serial correlation"},
		"report - --series no":          {"Independence (can't tell)"},
	})
	saysAll(t, trends, map[string][]string{"report - --brief": {"Both a and b trend with Year", "--control Year"}})
	saysAll(t, "", map[string][]string{"report mammals --brief": {"use --log-x --log-y."}})
}

func TestAFanIsOfferedWeightsThatMendItsIntervals(t *testing.T) {
	const solve = "report " + fitsFolder + "standards.csv -x conc -y area --solve 8000 --brief"
	saysAll(t, "", map[string][]string{
		solve: {"use --column '1/conc^2' --weight '1/conc^2'.", "cannot be trusted where conc is near 80"},
		solve + " --column 1/conc^2 --weight 1/conc^2": {"the 95% interval is 74.92 to 86.38"}, // as R's
	})
}

func TestALongTableSortedByCategoryIsNotTakenForASeries(t *testing.T) {
	var data strings.Builder
	data.WriteString("price,sales,region\n")
	for i := range 6000 {
		price := 50 * math.Sin(float64(i)/7)
		fmt.Fprintf(&data, "%.2f,%.2f,%c\n", price, price+20*math.Sin(float64(i)/2)+float64(i*37%30), 'a'+i/2000)
	}
	got := flat(output(t, data.String(), "report", "-", "-x", "price", "-y", "sales"))
	if !strings.Contains(got, "like residuals") || strings.Contains(got, "--series") {
		t.Error(got)
	}
}
