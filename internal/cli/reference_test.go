package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	state, err := os.MkdirTemp("", "fulcrum-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(state)
	os.Setenv("XDG_STATE_HOME", state)
	os.Setenv("LC_ALL", "C.UTF-8")
	m.Run()
}

// run runs a command line with no terminal. With stdin "" nothing is piped in.
func run(t *testing.T, stdin string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, notices bytes.Buffer
	if stdin == "" {
		status = Run(t.Context(), args, nil, &out, &notices)
	} else {
		status = Run(t.Context(), args, strings.NewReader(stdin), &out, &notices)
	}
	return out.String(), notices.String(), status
}

func output(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	stdout, stderr, status := run(t, stdin, args...)
	if status != 0 {
		t.Fatalf("%v: status %d: %s", args, status, stderr)
	}
	return stdout
}

type object = map[string]any

func decode[T any](t *testing.T, text []byte, err error) (value T) {
	t.Helper()
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func jsonOf(t *testing.T, args ...string) object {
	t.Helper()
	return decode[object](t, []byte(output(t, "", append(args, "--json")...)), nil)
}

// agree checks that got has everything in want: numbers to 1e-9, p-values to
// 1e-6, and a reason for each null.
func agree(t *testing.T, path string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case object:
		have, _ := got.(object)
		for key, value := range want {
			reasons, _ := have["undefined"].(object)
			if reason, _ := reasons[key].(string); value == nil && reason == "" {
				t.Errorf("%s.%s = %v, want null with a reason", path, key, have[key])
			}
			agree(t, path+"."+key, have[key], value)
		}
	case []any:
		have, _ := got.([]any)
		if len(have) != len(want) {
			t.Fatalf("%s has %d items, want %d", path, len(have), len(want))
		}
		for i := range want {
			agree(t, fmt.Sprintf("%s[%d]", path, i), have[i], want[i])
		}
	case float64:
		allowed := 1e-9*math.Abs(want) + 1e-13
		if strings.HasSuffix(path, "_p") {
			allowed = 1e-6 * want
		}
		if have, isNumber := got.(float64); !isNumber || math.Abs(have-want) > allowed {
			t.Errorf("%s = %v, want %v", path, got, want)
		}
	default:
		if got != want {
			t.Errorf("%s = %v, want %v", path, got, want)
		}
	}
}

func TestEverySampleAgreesWithR(t *testing.T) {
	for _, name := range sampleNames() {
		if name == "shoe-height" { // an exact line, where R reports rounding noise
			agree(t, name, jsonOf(t, "report", name),
				object{"slope": 2.0, "intercept": 51.0, "r": 1.0, "slope_t": nil, "findings": []any{}})
			continue
		}
		text, err := os.ReadFile("../../testdata/reference/" + name + ".json")
		want := decode[object](t, text, err)
		args := []string{"report", name, "--points", "--robust"}
		for _, p := range want["predictions"].([]any) {
			args = append(args, fmt.Sprint("--predict=", p.(object)["x"]))
		}
		if group, grouped := want["group"].(string); grouped {
			args = append(args, "--group", group)
		}
		agree(t, name, jsonOf(t, args...), want)
	}
}

func TestDegenerateDataGiveTheExactAnswers(t *testing.T) {
	text, err := os.ReadFile("../../testdata/edge/cases.json")
	for _, c := range decode[[]struct {
		File  string
		Flags []string
		Want  object
	}](t, text, err) {
		args := append([]string{"report", filepath.Join("../../testdata/edge", c.File), "--points",
			"--robust", "--predict", "1"}, c.Flags...)
		agree(t, c.File, jsonOf(t, args...), c.Want)
		for _, form := range []string{"--ascii", "--markdown"} {
			prose := output(t, "", append(args, form)...)
			for _, wrong := range []string{"NaN", "Inf ", "+Inf", "e-17", "e-16", "-0.000 ", "p = 0)", "%!"} {
				if strings.Contains(prose, wrong) {
					t.Errorf("%s %s shows %q:\n%s", c.File, form, wrong, prose)
				}
			}
		}
	}
}

// The expected values are from R 4.2.2: lm and confint on the changed data, and
// cor of the residuals of lm(x ~ year) and lm(y ~ year), or of the class means.
func TestFlagsAgreeWithR(t *testing.T) {
	for flags, want := range map[string]object{
		"florida-2000 --drop 50":    {"n": 66.0, "dropped": []any{50.0}, "r": 0.867053548753632, "illustrative": true},
		"mammals --log-x --log-y":   {"slope": 0.751685936241901, "intercept": 0.927126942348425},
		"cars --level 0.8":          {"slope_ci": []any{3.39247530255112, 4.47234221569705}},
		"mozzarella --control year": {"partial_r": 0.69566202344254},
		"dutch-schools":             {"r_of_group_means": 0.775188821133441},
	} {
		agree(t, flags, jsonOf(t, append([]string{"report"}, strings.Fields(flags)...)...), want)
	}
}

func TestNorrisAgreesWithNISTToTwelveDigits(t *testing.T) {
	const path = "../../../shared/files/nist_norris.dat"
	if _, err := os.Stat(path); err != nil {
		t.Skip("NIST's Norris.dat is not beside the checkout")
	}
	got := jsonOf(t, "report", path, "-x", "x", "-y", "y")
	for key, certified := range map[string]float64{
		"intercept": -0.262323073774029, "intercept_se": 0.232818234301152, "slope": 1.00211681802045,
		"slope_se":    0.429796848199937e-3,
		"residual_se": 0.884796396144373, "r_squared": 0.999993745883712, "ss_regression": 4255954.13232369,
		"ss_residual": 26.6173985294224, "f": 5436385.54079785,
	} {
		if v, _ := got[key].(float64); math.Abs(v/certified-1) > 1e-12 {
			t.Errorf("%s = %s, certified as %v", key, strconv.FormatFloat(v, 'g', -1, 64), certified)
		}
	}
}
