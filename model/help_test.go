package model

import (
	"slices"
	"testing"

	"fulcrum/model/ui"
)

func TestHelpFindsStudentsWordsOnAnyScreen(t *testing.T) {
	for words, leadsTo := range map[string]string{
		"p-value": "[variation]", "p value": "[variation]", "test": "[variation]", "ANOVA": "[variation]",
		"equation":  "[formulas]",
		"histogram": "histogram", "confounding": "[held fixed]", "guess the correlation": "[guess]",
		"rename": "Names of the axes",
	} {
		start(t, "cars").keys("7 ?").enters(words).sees(leadsTo)
	}
	start(t, "cars").keys("2 ?").enters("loess").sees("LOWESS")
}

func TestHelpBeginsWithTheMainActions(t *testing.T) {
	u := start(t, "cars").keys("?").sees("Main actions", "Points").doesNotSee("on By hand")
	u.click(u.find("Main actions"))
	u.sees("Main actions")
	u.click(u.find("Select the most influential"))
	u.sees("Row 49")
}

func TestEverySearchTermBelongsToAnAction(t *testing.T) {
	all := start(t, "cars").keymap.Every()
	for id := range searchTerms {
		if !slices.ContainsFunc(all, func(a ui.Action) bool { return a.ID == id }) {
			t.Errorf("there is no action %s", id)
		}
	}
}

func TestNoScreenTakesAKeyThatWorksEverywhere(t *testing.T) {
	u := start(t, "cars")
	for _, a := range slices.Concat(u.screens.Current.ActionsByScreen()...) {
		for _, general := range u.keymap.general {
			if slices.ContainsFunc(a.Keys, general.Takes) {
				t.Errorf("%s takes a key of %s", a.ID, general.ID)
			}
		}
	}
}
