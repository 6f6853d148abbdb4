// Package samples holds the built-in data sets, with their credits.
package samples

import (
	"embed"
	"strings"
)

//go:embed data/*.csv
var files embed.FS

// Default names the sample that opens when none is asked for.
const Default = "florida-2000"

// Origin says where a sample's numbers come from.
type Origin string

// The origins of samples. Only Measured data describe the world.
const (
	Measured    Origin = "measured"
	Constructed Origin = "constructed"
	Simulated   Origin = "simulated"
)

// Sample is a data set. Its first column is x and its second y.
type Sample struct {
	Name   string
	Origin Origin
	Shows  string // one line on what it teaches
	Credit string
	// Columns that play other parts; empty when there is none.
	Label, Group, Size, Control string
}

// CSV returns the sample's data.
func (s Sample) CSV() []byte {
	data, _ := files.ReadFile("data/" + s.Name + ".csv") // a test checks that each exists
	return data
}

// Find looks a sample up by name, ignoring case.
func Find(name string) (Sample, bool) {
	for _, s := range All() {
		if strings.EqualFold(s.Name, name) {
			return s, true
		}
	}
	return Sample{}, false
}

// All lists the samples, measured data first.
func All() []Sample {
	const (
		anscombe  = "Anscombe (1973), from R's datasets"
		teaching  = "A teaching example, not measurements"
		simulated = "Simulated with a fixed seed, not measurements"
	)
	return []Sample{
		{Name: Default, Origin: Measured, Shows: "Votes in Florida's 67 counties: one of them is far off the line",
			Credit: "Adams and Fastnow (2000), from R's carData", Label: "county"},
		{Name: "stars", Origin: Measured, Shows: "Four giant stars hide one another and reverse the slope",
			Credit: "C. Doom, in Rousseeuw and Leroy (1987), from R's robustbase", Label: "type"},
		{Name: "galton", Origin: Measured, Shows: "Regression to the mean in height; many points coincide",
			Credit: "Galton (1886), from R's psychTools"},
		{Name: "baseball-1970", Origin: Measured,
			Shows:  "The best hitters of the first weeks fall back toward the mean",
			Credit: "Efron and Morris (1975), from R's pscl", Label: "player"},
		{Name: "nc-sids", Origin: Measured, Shows: "A league table of infant deaths: small counties fill both ends",
			Credit: "Cressie (1991); Cressie and Chan (1989); CC0; from R's spData", Label: "county"},
		{Name: "penguins", Origin: Measured, Shows: "Simpson's paradox: each species slopes up, all together down",
			Credit: "Gorman, Williams and Fraser (2014), Palmer Station LTER; CC0; from R's palmerpenguins",
			Label:  "species",
			Group:  "species"},
		{Name: "dutch-schools", Origin: Measured,
			Shows:  "The ecological fallacy: class means correlate more than pupils",
			Credit: "Snijders and Bosker (1999), from R's MASS", Group: "class"},
		{Name: "mammals", Origin: Measured, Shows: "Brain and body weight: a line only after logs of both",
			Credit: "Allison and Cicchetti (1976), from R's MASS", Label: "species"},
		{Name: "cars", Origin: Measured, Shows: "Stopping distance: a noisy line with a meaningless intercept",
			Credit: "Ezekiel (1930), from R's datasets"},
		{Name: "old-faithful", Origin: Measured, Shows: "A geyser's eruptions fall into two clusters",
			Credit: "Azzalini and Bowman (1990); Härdle (1991); from R's datasets"},
		{Name: "mozzarella", Origin: Measured, Shows: "A spurious correlation: both series rise with the year",
			Credit: "Tyler Vigen, from USDA and NSF figures", Label: "year", Control: "year"},

		{Name: "anscombe", Origin: Constructed, Shows: "Four shapes with the same statistics, as four groups",
			Credit: anscombe, Label: "set", Group: "set"},
		{Name: "anscombe-1", Origin: Constructed, Shows: "A plain noisy line", Credit: anscombe},
		{Name: "anscombe-2", Origin: Constructed, Shows: "A curve that a line cannot follow", Credit: anscombe},
		{Name: "anscombe-3", Origin: Constructed, Shows: "A near-perfect line and one outlier", Credit: anscombe},
		{Name: "anscombe-4", Origin: Constructed, Shows: "One point decides the slope alone", Credit: anscombe},
		{Name: "five-students", Origin: Constructed, Shows: "Small enough to work by hand", Credit: teaching},
		{Name: "study-hours", Origin: Constructed, Shows: "A high r on scores that bend slightly", Credit: teaching},
		{Name: "study-time", Origin: Constructed, Shows: "Ten students: a high r, and a slight bend", Credit: teaching},
		{Name: "practice-shooting", Origin: Constructed, Shows: "A high r on shooting that bends slightly",
			Credit: teaching},
		{Name: "diminishing-returns", Origin: Constructed,
			Shows:  "Extrapolation: 30 hours predicts 220 on a 100-point exam",
			Credit: teaching},
		{Name: "shoe-height", Origin: Constructed, Shows: "An exact line", Credit: teaching},
		{Name: "house-prices", Origin: Constructed, Shows: "A slope with units: about $139 a square foot",
			Credit: teaching},
		{Name: "poverty-er", Origin: Constructed, Shows: "An r of 0.999, and still no proof of cause",
			Credit: teaching},
		{Name: "content-diversity", Origin: Constructed, Shows: "A plateau that only the residuals show clearly",
			Credit: teaching},
		{Name: "risk-score", Origin: Constructed, Shows: "Binned data: each point stands for many people",
			Credit: teaching,
			Size:   "people"},
		{Name: "risk-by-group", Origin: Simulated, Shows: "One score means different rates in two groups",
			Credit: teaching, Label: "group", Group: "group"},
		{Name: "two-tests", Origin: Simulated, Shows: "Nobody changed, yet the weakest pupils seem to gain most",
			Credit: simulated},
		{Name: "ice-cream", Origin: Simulated, Shows: "Ice cream and drownings both follow the temperature",
			Credit: simulated, Control: "temperature_c"},
		{Name: "shoe-reading", Origin: Simulated, Shows: "Children's shoe size and reading both follow age",
			Credit: simulated, Group: "age", Control: "age"},
	}
}
