package model

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fulcrum/model/ui"
)

// actionGroup is a place where some actions apply.
type actionGroup struct {
	title   string
	actions []ui.Action
}

func (u *user) actionGroups() []actionGroup {
	set := u.screens.Current
	groups := []actionGroup{{"Any screen", ui.Declare("", u.bench().Actions, set.ChartActions, u.library.Actions,
		u.columns.Actions, u.dataActions, u.screenActions, u.constantActions, u.presenterActions)}}
	for i, s := range set.All() {
		groups = append(groups, actionGroup{s.Title(), set.ActionsByScreen()[i]})
	}
	return append(groups, actionGroup{"", append(ui.Declare("", u.tutor.Actions, u.class.Actions,
		u.class.PlotActions), u.keymap.following...)})
}

// lessonNames is a table's row for each place, with the actions that a lesson can run there.
func lessonNames(groups []actionGroup) string {
	var rows []string
	for _, group := range groups {
		var names []string
		for _, a := range group.actions {
			if !a.Private && a.Steer == nil {
				names = append(names, "`"+string(a.ID)+"`")
			}
		}
		if group.title != "" && names != nil {
			rows = append(rows, "| "+group.title+" | "+strings.Join(names, ", ")+" |")
		}
	}
	return strings.Join(rows, "\n")
}

// unrunnableNames lists the actions that a lesson can only name the keys of.
func unrunnableNames(groups []actionGroup) string {
	var names []string
	for _, group := range groups {
		for _, a := range group.actions {
			if group.title != "" && (a.Private || a.Steer != nil) && a.KeyName() != "" {
				names = append(names, "`"+string(a.ID)+"`")
			}
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

// explainedOnce reports whether a row for other actions covers this one.
func explainedOnce(a ui.Action) bool {
	covered := []ui.ActionID{"resample-many", "undo-on-plot", "unfollow", "answer-b", "answer-c", "vote-b", "vote-c"}
	return a.Keys[0] == "enter" || a.Keys[0] == "esc" || slices.Contains(covered, a.ID)
}

// In testdata/keys.tmpl, {ACTION} is an action's main key, {ACTION*} all its keys, and {NAMES} and {KEYED} lists of
// names. Every action with a key must be there.
func TestKeysPage(t *testing.T) {
	template, err := os.ReadFile("testdata/keys.tmpl")
	if err != nil {
		t.Fatal(err)
	}
	groups := start(t, "cars").actionGroups()
	replacements := []string{"{NAMES}", lessonNames(groups), "{KEYED}", unrunnableNames(groups)}
	for _, group := range groups {
		for _, a := range group.actions {
			if len(a.Keys) == 0 {
				continue
			}
			var keys []string
			for _, key := range a.Keys {
				keys = append(keys, "`"+key+"`")
			}
			main, all := "{"+string(a.ID)+"}", "{"+string(a.ID)+"*}"
			replacements = append(replacements, main, keys[0], all, strings.Join(keys, ", "))
			listed := bytes.Contains(template, []byte(main)) || bytes.Contains(template, []byte(all))
			if !listed && !explainedOnce(a) {
				t.Errorf("testdata/keys.tmpl lacks %s", main)
			}
		}
	}
	page := strings.NewReplacer(replacements...).Replace(string(template))
	if unknown := regexp.MustCompile(`\{[a-z-]+\*?\}`).FindString(page); unknown != "" {
		t.Errorf("testdata/keys.tmpl has %s, which is no action with a key", unknown)
	}
	golden(t, "../docs/keys.md", page)
}
