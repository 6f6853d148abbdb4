package cli

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// addKeys gathers the keys of a JSON value at every depth.
func addKeys(keys map[string]bool, value any) {
	switch v := value.(type) {
	case object:
		for key, member := range v {
			keys[key] = true
			addKeys(keys, member)
		}
	case []any:
		for _, item := range v {
			addKeys(keys, item)
		}
	}
}

func TestTheManualNamesEveryJSONKeyAndNoOther(t *testing.T) {
	written := map[string]bool{}
	for _, line := range []string{
		"report cars --points --robust --predict 21 --solve 50 --tipping --resample 20 --x-name pace --y-name gap",
		"report cars --degree 2 --where speed_mph>4 --column z=2*speed_mph", "report cars --origin",
		"report penguins --predict 40 --control species --control body_mass_g", "report dutch-schools",
		"report galton --series yes", "report risk-score --weight people --points", "report risk-score --count people",
		"report galton --retest --above 71 --column side=child_height_in>68 --group side",
		"report galton --column change=child_height_in-midparent_height_in -y change",
		"report nc-sids --league --later later_rate",
		"pairs penguins -y body_mass_g --column one=1", "pairs florida-2000",
		"simulate mean --runs 2", "simulate coverage --runs 2", "simulate spurious --runs 2",
	} {
		addKeys(written, jsonOf(t, strings.Fields(line)...))
	}
	manual, err := os.ReadFile("../../docs/json.md")
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]bool{}
	for _, match := range regexp.MustCompile("`([a-z][a-z_]*)`").FindAllSubmatch(manual, -1) {
		named[string(match[1])] = true
	}
	endings := regexp.MustCompile(`_(se|t|p|ci)$`)
	for _, key := range slices.Sorted(maps.Keys(written)) {
		if !named[key] && !named[endings.ReplaceAllString(key, "")] {
			t.Errorf("docs/json.md lacks %s", key)
		}
	}
	// These are values, apart from old and new, which only a point moved on the screen has.
	values := strings.Fields(`old new null classical serial cluster coupled chosen_changed all_changed no_change_shown
		depends_on_scale pearson bend coverage spurious`)
	for _, key := range slices.Sorted(maps.Keys(named)) {
		if !written[key] && !slices.Contains(values, key) {
			t.Errorf("no command wrote %s", key)
		}
	}
}
