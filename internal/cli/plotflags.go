package cli

import (
	"maps"
	"slices"
	"strings"

	"fulcrum/internal/explain"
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
	"level":   scatterCharts + " partial tipping retest league resample bootstrap",
	"cluster": scatterCharts + " partial tipping retest resample shuffle bootstrap",
	"series":  scatterCharts + " partial tipping resample shuffle bootstrap",
}

func chartShows(kind, flag string) bool {
	return slices.Contains(strings.Fields(chartsThatShow[flag]), kind)
}

// noteUnshown names the flags that change nothing on this chart. They are
// not refused, so that one set of flags serves a report and all of its figures.
func (a *app) noteUnshown(s *explain.Study, kind string, given func(flag string) bool) {
	needsBands := chartShows(kind, "bands") && !given("bands") && !given("predict") &&
		s.Analysis.Solve == "" && s.Fit.Model.HasSlope()
	for _, flag := range slices.Sorted(maps.Keys(chartsThatShow)) {
		switch {
		case !given(flag):
		case !chartShows(kind, flag):
			a.notice("--" + flag + " changes nothing on the " + kind + " chart")
		case needsBands && (flag == "level" || flag == "series" || flag == "cluster"):
			a.notice("--" + flag + " changes nothing on the " + kind + " chart without --bands")
		}
	}
}
