package save

import (
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
)

func TestDrawnPointsAreSavedUnderTheAxesNames(t *testing.T) {
	for header, names := range map[string][2]string{
		"hours,score,": {"hours", "score"}, "x,'=1+1,": {"", "=1+1"}, "x,y,": {"same", "same"},
	} {
		data, err := load.BuiltIn(dataset.Blank,
			dataset.Request{Settings: dataset.Settings{XName: names[0], YName: names[1]}})
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		err = data.Do(data.Now().Place(0, 2, 65))
		if err == nil {
			_, err = CSV(&out, study.New(data.Now()), false)
		}
		if err != nil || !strings.HasPrefix(out.String(), header) || !strings.Contains(out.String(), "\n2,65") {
			t.Errorf("with the names %q the file is %q, %v", names, out.String(), err)
		}
		if header == "hours,score," && !strings.Contains(out.String(), ".x.hours.y.score.") {
			t.Errorf("the heading names other columns: %s", out.String())
		}
	}
}

// The text is what bf7207c saves for typed points on named axes, with x on a log scale.
func TestNamedPointsFromTheLastReleaseKeepTheirSettings(t *testing.T) {
	const text = "hours,score,fulcrum_in_fit,fulcrum_marks.v.2.log_x.true.x.x.y.y.rows.3\n" +
		"1,52,TRUE,-\n2,58,TRUE,-\n4,66,TRUE,-\n"
	data := open(t, text, dataset.Request{})
	if a := data.Analysis(); !a.LogX || a.X != 0 || a.Y != 1 || data.Source().Notice != "" {
		t.Errorf("%+v, with the notice %q", a, data.Source().Notice)
	}
}

func TestFittedValuesOnALogScaleAreNamedSo(t *testing.T) {
	var logged dataset.Request
	logged.LogY = true
	first := saved(t, open(t, "x,y\n0,1\n1,10\n2,100\n", logged), true)
	for _, got := range []string{first, saved(t, open(t, first, dataset.Request{}), false)} {
		if !strings.HasPrefix(got, "x,y,fitted_log10,residual_log10,fulcrum_in_fit") ||
			!strings.Contains(got, "\n2,100,2,0,") {
			t.Errorf("got\n%s", got)
		}
	}
}
