package column

import (
	"math"
	"slices"

	"fulcrum/internal/data/table/cell"
)

// periodsPerYear is 12 if all the numbers could be months such as 2019.07, and 4 if they could be quarters such as
// 2019.3; or else 0.
func periodsPerYear(values []float64) int {
	for _, perYear := range []int{cell.Months, cell.Quarters} {
		isOther := func(v float64) bool { return isPresent(v) && math.IsNaN(cell.PeriodStart(v, perYear)) }
		if !slices.ContainsFunc(values, isOther) && slices.ContainsFunc(values, isPresent) {
			return perYear
		}
	}
	return 0
}

func isPresent(v float64) bool { return !math.IsNaN(v) }

// doubtPeriods asks about numbers such as 2019.12 and then 2020.01. As decimals they would crowd into the start of
// each year.
func (c *Column) doubtPeriods(values []float64, cite func(row int) string) {
	perYear := periodsPerYear(values)
	if perYear == 0 || len(c.forms) > 0 {
		return
	}
	periods := map[float64]bool{}
	for _, v := range values {
		if isPresent(v) {
			periods[math.Round(100*(v-math.Floor(v)))] = true
		}
	}
	least, most := extremes(values)
	if len(periods) < 3 || math.Floor(least) == math.Floor(most) && !dateName.MatchString(c.Name) {
		return
	}
	period := map[int]string{cell.Months: "month", cell.Quarters: "quarter"}[perYear]
	c.ask(cite(slices.IndexFunc(values, isPresent))+" could be a year and a "+period,
		c.readAs("years and "+period+"s", "date"), c.readAs("decimal numbers", "number"))
}
