package cell

import (
	"fmt"
	"math"
	"time"
)

// The periods in a year that can follow its number, as in 2019.07 and 2019.3.
const Months, Quarters = 12, 4

// PeriodStart reads such a number as the first day of its month or quarter, in the years 1800 to 2099; or gives NaN.
func PeriodStart(v float64, perYear int) float64 {
	year, scale := math.Floor(v), 100.0
	if perYear == Quarters {
		scale = 10
	}
	period := math.Round((v - year) * scale)
	if !(year >= 1800 && year <= 2099 && period >= 1 && period <= float64(perYear)) ||
		math.Abs((v-year)*scale-period) > 1e-6 {
		return math.NaN()
	}
	return Days(time.Date(int(year), time.Month(1+(int(period)-1)*12/perYear), 1, 0, 0, 0, 0, time.UTC))
}

// writePeriod gives the month or quarter in which a date lies.
func writePeriod(days float64, perYear int) string {
	t := moment(days)
	if perYear == Quarters {
		return fmt.Sprintf("%d.%d", t.Year(), (t.Month()+2)/3)
	}
	return t.Format("2006.01")
}
