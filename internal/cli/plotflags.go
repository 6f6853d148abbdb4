package cli

import (
	"slices"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/internal/study"
)

const scatterCharts = "fit scatter influence signs"

// chartsThatShow lists, for each flag that only some charts show, those charts.
var chartsThatShow = map[string]string{
	"bands":   scatterCharts,
	"robust":  scatterCharts,
	"lowess":  scatterCharts,
	"predict": scatterCharts + " groups together",
	"solve":   scatterCharts,
	"size":    scatterCharts + " residuals together partial",
	"group":   "fit scatter influence residuals diagnose fitted order qq leverage groups together means retest",
	"level":   scatterCharts + " partial tipping retest resample bootstrap",
	"series":  scatterCharts + " partial tipping resample shuffle bootstrap",
}

func chartShows(kind, flag string) bool {
	return slices.Contains(strings.Fields(chartsThatShow[flag]), kind)
}

// checkAdditions refuses a flag that asks for something to be drawn on a chart that has no place for it.
func checkAdditions(kind string, given func(flag string) bool) error {
	for _, flag := range []string{"bands", "robust", "lowess", "predict"} {
		if given(flag) && !chartShows(kind, flag) {
			charts := strings.Fields(chartsThatShow[flag])
			return usagef("--%s does not go with the %s chart, only with %s", flag, kind, format.List(charts, len(charts)))
		}
	}
	return nil
}

// noteUnshown names the flags that change nothing on this chart. They describe the analysis, and are
// not refused, so that one set of flags serves a report and all of its figures.
func (a *app) noteUnshown(s *study.Study, kind string, given func(flag string) bool) {
	needsBands := chartShows(kind, "bands") && !given("bands") && !given("predict") && s.Analysis.Solve == "" && !s.Fit.Model.Curved()
	for _, flag := range []string{"solve", "size", "group", "level", "series"} {
		switch {
		case !given(flag):
		case !chartShows(kind, flag):
			a.notice("--" + flag + " changes nothing on the " + kind + " chart")
		case needsBands && (flag == "level" || flag == "series"):
			a.notice("--" + flag + " changes nothing on the " + kind + " chart without --bands")
		}
	}
}
