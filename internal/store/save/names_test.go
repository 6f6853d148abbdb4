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
