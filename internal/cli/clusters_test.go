package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/store/workspace"
)

// schools is constructed: 10 schools of 6, each with a level of its own. The column called none has 5 values.
func schools(t *testing.T) string {
	text := "x,y,school,none,one\n"
	for i := range 60 {
		school := i / 6
		text += fmt.Sprintf("%d,%d,s%d,n%d,same\n", 3*school+i*i%7, 10*(school*school%7)+i%4, school, i%5)
	}
	return file(t, "schools.csv", text)
}

func clustersIn(t *testing.T, args ...string) string {
	t.Helper()
	clusters, _ := jsonOf(t, append([]string{"report"}, args...)...)["clusters"].(object)
	return fmt.Sprint(clusters["column"], " ", clusters["count"])
}

const noClusters = "<nil> <nil>"

func TestTheFlagNamesClustersOrNone(t *testing.T) {
	path := schools(t)
	for value, want := range map[string]string{
		"": "school 10", "none": noClusters, "NONE": noClusters, "4": "none 5", "one": "one 1",
	} {
		if got := clustersIn(t, path, "--cluster", value); got != want {
			t.Errorf("--cluster %q gives %s, want %s", value, got, want)
		}
	}
	agree(t, "x", jsonOf(t, "report", path, "-x", "x", "--cluster", "x"),
		object{"inference": object{"method": "cluster"}})
	if _, notice, status := run(t, "", "report", path, "-y", "y", "--cluster", "y"); status == 0 ||
		!strings.Contains(notice, "both y and the clusters") {
		t.Errorf("status %d: %s", status, notice)
	}
	for want, args := range map[string][]string{
		"only one cluster":             {"report", path, "--cluster", "one"},
		`"school" are taken as one`:    {"report", path, "--cluster", "school"},
		"No clusters are looked for":   {"report", path, "--cluster", "none"},
		"none :4":                      {"__complete", "report", "--cluster", ""},
		"for clusters)":                {"report", path, "--retest", "--above", "20"},
		"resamples of whole clusters,": {"report", path, "--resample", "100"},
	} {
		if got := flat(output(t, "", args...)); !strings.Contains(got, want) {
			t.Errorf("%v lacks %q:\n%s", args, want, got)
		}
	}
	if _, fit, _ := strings.Cut(output(t, "", "--help"), "The fit:"); !strings.Contains(fit, "--cluster") {
		t.Error("--cluster is not among the flags of the fit")
	}
	agree(t, "shuffle", jsonOf(t, "report", path, "--resample", "100"), object{"resampling": object{"shuffle_p": nil}})
}

func TestKeptWorkHoldsTheChoiceOfClustersAndFlagsOverrideIt(t *testing.T) {
	for _, isNamed := range []bool{false, true} {
		path := schools(t)
		data, err := disk.Open(t.Context(), path, dataset.Request{})
		if err != nil {
			t.Fatal(err)
		}
		a, kept := data.Analysis().WithoutClusterColumn(false), noClusters
		if isNamed {
			a, kept = a.With(dataset.RoleCluster, 3), "none 5"
		}
		data.SetAnalysis(a)
		if err := data.Do(dataset.Edit{Op: dataset.Drop, Rows: []int{3}}); err != nil {
			t.Fatal(err)
		}
		if err := workspace.New(os.Getenv).Keeper().Save(data); err != nil {
			t.Fatal(err)
		}
		for flag, want := range map[string]string{
			"--resume": kept, "--cluster=": "school 10", "--cluster=none": noClusters, "--cluster=one": "one 1",
		} {
			if got := clustersIn(t, path, "--resume", flag); got != want {
				t.Errorf("after %s, %s gives %s, want %s", kept, flag, got, want)
			}
		}
	}
}

func TestALessonTurnsClustersOffAndLooksForThemAgain(t *testing.T) {
	const text = "title = 'A'\n[[step]]\ndata = 'dutch-schools'\ntext = 'See.'\nsetup = ['cluster none']\n" +
		"goal = ['clustered', 'clusters == 133', 'cluster_rows == 23']\nsolution = ['cluster']"
	output(t, "", "lesson", "--check", file(t, "a.toml", text))
}
