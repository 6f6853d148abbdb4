package dataset

import (
	"strings"
	"testing"
)

func TestOnlyAMomentIsTime(t *testing.T) {
	for _, name := range strings.Split("year|Year|fiscal_year|time|t|time_s|elapsed "+
		"seconds|Date|dayOfYear|days|weeks since start", "|") {
		if !IsTimeName(name) {
			t.Errorf("%s is a moment", name)
		}
	}
	for _, name := range strings.Split("study_hours|hours|study time|reaction_time|years_of_service|sales per "+
		"day|km/day|daylight", "|") {
		if IsTimeName(name) {
			t.Errorf("%s is an amount", name)
		}
	}
}
