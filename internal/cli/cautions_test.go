package cli

import (
	"fmt"
	"strings"
	"testing"
)

// saysAll checks each command's text for its phrases.
func saysAll(t *testing.T, stdin string, phrases map[string][]string) {
	t.Helper()
	for command, wanted := range phrases {
		text := flat(output(t, stdin, strings.Fields(command)...))
		for _, phrase := range wanted {
			if !strings.Contains(text, phrase) {
				t.Errorf("%s lacks %q:\n%s", command, phrase, text)
			}
		}
	}
}

func TestWhatIgnoresTheControlsSaysSo(t *testing.T) {
	const data, note = " penguins --control body_mass_g ", "Nothing is held fixed"
	const held = "This is about the adjusted slope"
	saysAll(t, "", map[string][]string{
		"report" + data + "--tipping --retest --above 50 --resample 20 --predict 40 --solve 17": {
			"The tipping point " + held, "Before and after " + note, "resampling " + note,
			"Predictions " + note, "length " + note,
		},
		"report" + data + "--tipping --brief": {"flip the adjusted slope's sign"},
		"plot" + data + "--tipping":           {held},
		"plot" + data + "--chart diagnose":    {held},
		"plot" + data + "--retest --above 50": {note},
		"plot" + data + "--resample 20":       {note},
		"plot" + data + "--predict 40":        {note},
	})
	for _, command := range []string{"plot" + data + "--chart partial", "report penguins --tipping"} {
		if strings.Contains(output(t, "", strings.Fields(command)...), note) {
			t.Errorf("%s says %q", command, note)
		}
	}
}

// Each group has the same first scores and the same errors, so b changes by exactly 1 more than a, and c by 5.
func TestBeforeAndAfterNamesEveryGroupAndItsRows(t *testing.T) {
	data := "x,y,g\n"
	for i := range 30 {
		x := i / 3
		data += fmt.Sprintf("%d,%d,%c\n", x, x+[]int{0, 1, 5}[i%3]+x%2*2-1, 'a'+i%3)
	}
	saysAll(t, data, map[string][]string{
		"plot - -x x -y y --group g --retest --above 7": {
			"compared with a, the change differs in c by +5 (", ") and b by +1 (",
			"shared by everyone",
		},
	})
	saysAll(t, "", map[string][]string{"report diminishing-returns --retest --above 8": {"rests on a straight line, and the data bend"}})
}

func TestATippedPIsNotDeniedByTheRefit(t *testing.T) {
	stood := 0
	for _, source := range []string{"penguins", "stars", "cars", "florida-2000", "baseball-1970"} {
		all := jsonOf(t, "report", source, "--tipping")
		set, found := all["tipping"].(object)["significance"].(object)
		if !found {
			continue
		}
		rows := strings.ReplaceAll(strings.Trim(fmt.Sprint(set["rows"]), "[]"), " ", ",")
		without := jsonOf(t, "report", source, "--drop", rows)["inference"].(object)
		agree(t, source, without, object{"method": set["inference"].(object)["method"],
			"slope_p": set["inference"].(object)["slope_p"]})
		stands := all["inference"].(object)["slope_p"].(float64) < 0.05 == (without["slope_p"].(float64) < 0.05)
		said := strings.Contains(flat(output(t, "", "report", source, "--tipping")), "the conclusion stands")
		if said != stands || set["conclusion_stands"] != stands {
			t.Errorf("%s: stands %v, said %v, %v", source, stands, said, set)
		}
		if stands {
			stood++
		}
	}
	if stood == 0 {
		t.Error("no case has a conclusion that stands")
	}
}

// The parabola is 25 − (x − 5)² but for its errors, so it reaches 24.5 on both sides of 5, and the data end at 6.
func TestSolutionsThatShareAnIntervalAreOneSentence(t *testing.T) {
	data := "x,y\n"
	for x := range 7 {
		data += fmt.Sprintf("%d,%d\n%d,%d\n", x, 24-(x-5)*(x-5), x, 26-(x-5)*(x-5))
	}
	saysAll(t, data, map[string][]string{
		"report - --degree 2 --solve 24.75": {"is 4.5 or 5.5, which cannot be told apart",
			"The interval runs outside the data (0 to 6)"},
	})
}

func TestOtherFitsKeepNothingOfThePlainLine(t *testing.T) {
	saysAll(t, "", map[string][]string{
		"plot cars --origin --chart influence":                                          {"│origin"},
		"report risk-score --origin --weight people":                                    {"the means and R² are weighted too"},
		"plot risk-score --count people --chart fitted":                                 {"people in all"},
		"plot penguins --count body_mass_g --control flipper_length_mm --chart partial": {"in all"},
		"plot risk-score --count people --chart leverage":                               {"people in all"},
	})
}

func TestTippingWithControlsIsWhatDroppingGives(t *testing.T) {
	args := []string{"report", "penguins", "--control", "body_mass_g"}
	all := jsonOf(t, append(args, "--tipping")...)
	for goal, isTipped := range map[string]func(slope, p float64) bool{
		"sign":         func(slope, _ float64) bool { return slope < 0 },
		"significance": func(_, p float64) bool { return p < 0.05 },
	} {
		set := all["tipping"].(object)[goal].(object)
		rows := strings.ReplaceAll(strings.Trim(fmt.Sprint(set["rows"]), "[]"), " ", ",")
		without := jsonOf(t, append(args, "--drop", rows)...)["adjusted"].(object)
		agree(t, goal, without, object{"slope": set["slope"]})
		if !isTipped(set["slope"].(float64), set["p"].(float64)) {
			t.Errorf("%s is not tipped: %v", goal, set)
		}
	}
}
