package model

import (
	"slices"
	"strconv"
	"testing"

	"fulcrum/internal/explain/glossary"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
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

func TestHelpOpensOnEverydayActions(t *testing.T) {
	u := start(t, "cars").keys("?").sees("Everyday", "Drop the selection", "Undo", "Glossary", "More:").
		doesNotSee("Influence map").doesNotSee("on By hand")
	u.click(u.find("Everyday"))
	u.sees("Everyday")
	u.click(u.find("Select the most influential"))
	u.sees("Row 49")
}

// The values are R's, for lm(dist ~ speed, cars).
func TestATermLeadsToItsMeaningInTheData(t *testing.T) {
	for words, want := range map[string][]string{
		"leverage": {"far a point's x", "0.074 for row 49", "average is 0.040"}, "lever": {"far a point's x"},
		"intercept": {"where x is 0", "-17.58"}, "residual": {"y minus", "43.20"}, "r2": {"0.651"},
		"p-value": {"true slope were 0"}, "cook": {"0.3404"}, "covariance": {"109.9"}, "mean": {"15.40", "42.98"},
		"sd": {"5.288", "25.77"}, "df": {"48"}, "regression to the mean": {"partly luck", "0.807"},
	} {
		u := start(t, "cars").keys("?")
		u.tell(keyNamed(words))
		u.sees(want...)
	}
	start(t, "cars").keys("tab ? residual").sees("3.849", "for row 1").keys("enter").sees("[residuals]")
	u := start(t, "cars").keys("? glossary enter")
	u.click(u.find("intercept"))
	u.sees("-17.58 ft")
}

func TestTheGlossaryKeepsBackWhatIsHidden(t *testing.T) {
	for _, keys := range []string{"#", "/", ".", "y", "7 enter"} {
		start(t, "cars").keys(keys + " ? slope").sees("How much the predicted y").doesNotSee("For each additional")
	}
	u := start(t, "cars")
	u.bench().Narration = workbench.Discussing
	u.keys("? luck").sees("Answer the lesson's question first").doesNotSee("partly luck")
}

func TestTheGlossaryWaitsForWorkOnLargeData(t *testing.T) {
	u := startWith(t, Config{Data: cloud(300_000)})
	u.slow = true
	u.keys("tab d ? leverage").sees("Working").idle()
	u.sees("the most influential")
}

func TestEveryTermReadsWholeInEveryKindOfData(t *testing.T) {
	for sample, keys := range map[string]string{
		"cars": "^", "anscombe-4": "i d", "anscombe-3": "i d", "mammals": "X Y", "dutch-schools": "", "ice-cream": "",
		"blank": "a right up a", "florida-2000": "? fit-origin enter",
	} {
		u := start(t, sample).keys(keys + " ? glossary enter")
		for _, term := range glossary.Terms {
			u.sees(term.Meaning, "enter").doesNotSee("NaN").doesNotSee("%!").doesNotSee("… ─").keys("down")
			if u.optionFor(ui.ActionID(term.Action)).Pick == nil {
				t.Errorf("no action shows %s", term.Name)
			}
		}
	}
}

func TestHomeworkIsTypedStraightFromOpen(t *testing.T) {
	u := start(t, "cars").keys("3 o enter").enters("1 3").enters("2 5").enters("3 8").keys("enter").sees("N name axes")
	u.keys("N hours enter score enter").sees("↑ score", "hours →", "2.500")
}

func TestASampleReopensAsLoadedAndItsEditsStay(t *testing.T) {
	u := start(t, "florida-2000").keys("P i d o cars enter").doesNotSee("still under")
	u.keys("o florida enter").sees("n = 67").keys("o florida-2000 enter").sees("n = 67")
	u.keys("o your").sees("your florida-2000").keys("down enter").sees("n = 66 of 67")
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
	for tab, actions := range u.screens.Current.ActionsByScreen() {
		u.keys(strconv.Itoa(tab + 1))
		for _, a := range actions {
			for _, key := range a.Keys {
				if general := ui.Keyed(u.keymap.general, key); general != nil {
					t.Errorf("%s takes a key of %s", a.ID, general.ID)
				}
			}
		}
	}
}
