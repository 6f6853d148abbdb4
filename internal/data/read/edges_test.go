package read

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/data/table"
)

// pupils has the sums 108 and 494, and the means 13.5 and 61.75.
const (
	pupilsHeader = "name,id,term,quiz,exam\n"
	pupils       = "Ash,70,1,11,52\nBo,73,1,15,66\nCy,76,2,9,48\nDi,79,1,18,81\n" +
		"Ed,82,2,12,59\nFay,85,2,17,72\nGus,88,1,8,41\nHal,91,2,18,75\n"
)

// asJSON gives a CSV text's rows as JSON Lines.
func asJSON(text string) string {
	lines := strings.Fields(strings.ReplaceAll(text, " ", "_"))
	var records []string
	for _, line := range lines[1:] {
		var members []string
		for j, value := range strings.Split(line, ",") {
			if !json.Valid([]byte(value)) {
				value = fmt.Sprintf("%q", strings.ReplaceAll(value, "_", " "))
			}
			members = append(members, fmt.Sprintf("%q:%s", strings.Split(lines[0], ",")[j], value))
		}
		records = append(records, "{"+strings.Join(members, ",")+"}\n")
	}
	return strings.Join(records, "")
}

func TestRowsAtAnEdgeThatAreUnlikeTheRestAreAskedAbout(t *testing.T) {
	for rows, cause := range map[string]string{
		"Top mark,,1,20,100\n":                             `has no "id"`,
		",99,1,20,100\n":                                   `has no "name"`,
		"Points Possible,0,1,20,100\n":                     `is called "Points Possible"`,
		"Zed,99,year,2019,2019\nYo,98,weight,1,3\n":        `where the others have numbers`,
		"State Totals,0,1,103,480\n":                       "",
		"Class average,0,1,14,60\n":                        `is called "Class average"`,
		"Northland,0,0,108,494\n":                          "is near the sum",
		"Northland,0,0,112,510\n":                          "is near the sum",
		"Zed,99,1,4,14\nYo,98,1,13.5,61.75\n":              "holds the means",
		"Weight,0,1,0.4,0.6\nOut of,0,1,20,100\n":          `is called "Out of"`,
		"Out of,0,1,20,100\nWeight,0,1,40,60\n":            `is called "Out of"`,
		"Pass mark,0,1,10,50\n":                            `is called "Pass mark"`,
		"% passing,0,1,75,75\nNo. passing,0,1,6,6\n":       `passing"`,
		"Test Student,99,1,0,0\n":                          `is called "Test Student"`,
		"Total Pupils,0,1,150,600\n":                       `is called "Total Pupils"`,
		"Class,0,1,13.5,61.75\n":                           "holds the means",
		"Total,0,1,,\nMean,0,1,14,60\n":                    `is called "Mean"`,
		"Zed,99,1,14,60\nYo,98,1,4,14\n\n\n":               "is set apart",
		"Range,0,1,10,40\nMax,0,1,18,81\nMean,0,1,1,6\n":   `is called "Mean"`,
		"Max,0,1,18,81\nMin,0,1,8,41\nAverage,0,1,14,70\n": "the 3 rows",
	} {
		reversed := slices.Collect(strings.Lines(rows))
		slices.Reverse(reversed)
		texts := []string{pupilsHeader + rows + pupils, pupilsHeader + pupils + strings.Join(reversed, "")}
		if !strings.Contains(rows, "\n\n") {
			texts = append(texts, asJSON(texts[0]), asJSON(texts[1]))
		}
		for _, text := range texts {
			_, q := ask(t, text, nil)
			if q == nil {
				t.Errorf("%q drew no question", text)
				continue
			}
			wantContains(t, q, cause, "for every row as data")
			for i, want := range []int{8, 8 + len(strings.Fields(strings.ReplaceAll(rows, " ", "")))} {
				if read, again := ask(t, text, table.Options{q.Answers[i].Setting}); again != nil || read.Rows != want {
					t.Errorf("%q with %v: got %d rows and %v", text, q.Answers[i].Setting, read.Rows, again)
				}
			}
		}
	}
}

func TestRowsAtAnEdgeThatAreDataAreNotAskedAbout(t *testing.T) {
	for _, row := range []string{
		"Max,99,2,18,81\n", "Min,99,1,12,70\n", "Total Recall,99,1,12,70\n", "Zed,99,1,900,70\n", "Zed,99,1,900,7000\n",
		"Zed,99,absent,12,70\n", "Zed,99,n/a,12,70\n", "Zed,99,EX,12,70\n", "Zed,99,,12,70\n", "Zed,99,<1,12,70\n",
		"Zed,99,3+,12,70\n", "Weight,99,1,12,70\n", "Zed,99,1,14,62\n", "Points Possible,,,,100\n",
	} {
		for _, text := range []string{pupilsHeader + row + pupils, pupilsHeader + pupils + row} {
			if read, q := ask(t, text, nil); q != nil || read.Rows != 9 {
				t.Errorf("%q: got %d rows and %v", text, read.Rows, q)
			}
		}
	}
	for _, text := range []string{
		"dose,y\n1,2.1\n2,3.9\n4,8.2\n8,15.8\n16,32.5\n32,63\n64,127\n",
		"t,y\n1,5\n2,3\n3,8\n4,6\n5,9\n6,7\n7,4\n\n8,9\n",
		"x,y\n4,5\n\n2,3\n3,8\n9,6\n5,9\n1,7\n7,4\n",
		"rating,x,y\nAverage,12,40\nExcellent,19,61\nGood,7,25\nPoor,25,77\n",
		"month,x,y\nJan total,4,5\nFeb total,3,8\nMar total,6,9\nApr total,5,4\n",
		"Time,OD\n0:00:00,0.1\n6:00:00,0.2\n12:00:00,0.5\n18:00:00,0.9\n00:00:00,\n00:00:00,\n",
		"x,y\n1,3\n2,4\n3,5\n4,9\n,-999\n",
	} {
		if _, q := ask(t, text, nil); q != nil {
			t.Errorf("%q: %v", text, q)
		}
	}
}

func TestATotalThatAddsUpIsLeftOutInEveryFormat(t *testing.T) {
	text := pupilsHeader + pupils + "State Totals,,,108,494\n"
	for _, text := range []string{text, asJSON(text)} {
		read, q := ask(t, text, nil)
		if q != nil || read.Rows != 8 {
			t.Errorf("%q: got %d rows and %v", text, read.Rows, q)
		}
		wantContains(t, read.Warnings(), "1 row of totals")
	}
}

func TestBothEdgesOfALongTableAreAskedAboutInTurn(t *testing.T) {
	text := pupilsHeader + "Top mark,,1,20,100\n" + strings.Repeat(pupils, 5000) + "Everyone,0,1,540100,2480000\n"
	var options table.Options
	read, q := ask(t, text, nil)
	for ; q != nil; read, q = ask(t, text, options) {
		options = append(options, q.Answers[0].Setting)
	}
	if read.Rows != 40_000 || options.String() != "--first-line 3 --last-line 40002" {
		t.Errorf("got %d rows with %v", read.Rows, options)
	}
}

func TestTheFirstLineCanBeAnywhere(t *testing.T) {
	text := pupilsHeader + strings.Repeat(pupils, 500)
	for line, want := range map[int]int{1: 4000, 3: 3999, 3002: 1000} {
		read := mustRead(t, text, fmt.Sprint("first-line=", line))
		if exam := read.Columns[4]; read.Rows != want || exam.Name != "exam" || exam.Unit != "" {
			t.Errorf("from line %d: got %d rows of %q in %q", line, read.Rows, exam.Name, exam.Unit)
		}
	}
	if read := mustRead(t, asJSON(text), "first-line=3002"); read.Rows != 999 || read.Columns[0].Text(0) != "Bo" {
		t.Errorf("from record 3002: got %d rows", read.Rows)
	}
	_, err := readText(text, Request{Options: flags(t, "first-line=5000")})
	wantContains(t, err, "--first-line 5000: there are no rows")
}

// class has 16 pupils. R: the quantiles are 37, 53.25, 64.5, 75.5, 91 and 39, 53.5, 64, 74.25, 88.
const (
	classHeader = "name,mid,final\n"
	class       = "Ida,51,43\nBo,64,63\nKit,71,74\nDi,37,48\nEd,91,82\nUma,58,61\nGus,77,69\nHal,44,39\n" +
		"Ash,83,88\nJo,65,57\nCy,54,65\nLu,75,79\nMo,48,52\nFay,69,73\nOz,82,75\nPia,58,54\n"
)

// wantFirstAnswer takes "" for no question.
func wantFirstAnswer(t *testing.T, text, answer string) {
	t.Helper()
	got := ""
	if _, q := ask(t, text, nil); q != nil {
		got = q.Answers[0].Setting.String()
	}
	if got != answer {
		t.Errorf("%q: the first answer is %q, want %q", text, got, answer)
	}
}

func TestNamedRowsOfStatisticsOrFullMarksAreAskedAbout(t *testing.T) {
	for _, rows := range []string{
		"Best,91,88\n", "Best,91,88\nWorst,37,39\n", "Q1,53.25,53.5\nQ3,75.5,74.25\n", "Pass mark,40,40\n",
		"Volle Punktzahl,100,100\n", "Max,100,100\n", "Pts,100,150\n",
	} {
		wantFirstAnswer(t, classHeader+class+rows, "--last-line 17")
		wantFirstAnswer(t, classHeader+rows+class, fmt.Sprint("--first-line ", 2+strings.Count(rows, "\n")))
	}
	wantFirstAnswer(t, classHeader+class+"Best,91,88\nWorst,37,39\nAverage,64.2,63.9\n", "--last-line 17")
	for _, row := range []string{
		"Max,91,88\n", "Max,70,80\n", "Zed,100,100\n", "Mary Ann,70,80\n", "Mary Ann,97,99\n", "Dylan Mean,82,82\n",
	} {
		wantFirstAnswer(t, classHeader+class+row, "")
		wantFirstAnswer(t, classHeader+row+class, "")
	}
	const quiz = "Al,7,6\nBo,9,7\nCy,4,5\nDi,8,8\nEd,6,3\nFay,7,7\nGus,5,6\nHal,8,6\n" // where ties are common
	wantFirstAnswer(t, classHeader+quiz+"Zed,9,8\n", "")
	wantFirstAnswer(t, classHeader+quiz+"Highest,9,8\n", "--last-line 9")
}

func TestABlockOfAnyLengthAfterTheOnlyGapIsAskedAbout(t *testing.T) {
	var counts, spreads strings.Builder
	for i := range 60 {
		fmt.Fprintf(&counts, "band %d,%d,%d\n", i, i%5, i%3)
	}
	wantFirstAnswer(t, classHeader+class+",,\nDistribution,,\n"+counts.String(), "--last-line 17")
	wantFirstAnswer(t, classHeader+class+",,\nSecond class,,\n"+strings.ToUpper(class), "")
	for i := range 13 {
		fmt.Fprintf(&spreads, "Std (%d),%d,%d\n", i, i%5, i%3)
	}
	wantFirstAnswer(t, classHeader+class+class+spreads.String(), "--last-line 33")
}

func TestEachGroupsMeanStaysOutOfTheFit(t *testing.T) {
	text := classHeader + class + "Period 1 average,64.2,63.9\n,,\n" + class + "Period 2 average,64.2,63.9\n"
	for options, want := range map[string]string{"": "2 rows of totals", "last-line=35": "1 row of totals"} {
		read := mustRead(t, text, options)
		if wantContains(t, read.Warnings(), want); read.Columns[1].Text(16) != "" {
			t.Errorf("with %q, the first mean is still fitted", options)
		}
	}
	layout := mustRead(t, text, "").Reading.Layout
	edited := strings.Replace(text, "Ida,51,43", "Ida,91,3", 1)
	for _, c := range []struct {
		text   string
		layout table.Options
		want   string
	}{{text, layout, ""}, {edited, layout, ""}, {text, layout.Without(table.Subtotals), "64.2"}} {
		if read, err := readText(c.text, Request{Layout: c.layout}); err != nil || read.Columns[1].Text(16) != c.want {
			t.Errorf("with the layout %v, the first mean should be %q: %v", c.layout, c.want, err)
		}
	}
}

func TestSettingsAndWholesAboveTheDataAreAskedAbout(t *testing.T) {
	const samples = "S1,0,2\nS2,20,3\nS3,40,6\nS4,60,9\nS5,80,17\nS6,100,27\nS7,120,44\nS8,140,71\nS9,160,99\n"
	// The class's sums are 1027 and 1022.
	for text, answer := range map[string]string{
		"channel,t,p\nGain,10,100\nOffset,0,5\n" + samples:                               "--first-line 4",
		"channel,t,p\nControl,0,1\n" + samples:                                           "",
		classHeader + "Nation,1500,3000\n" + class:                                       "--first-line 3",
		classHeader + "Nation,1027,1022\nEast,500,410\nWest,527,612\n" + class:           "--first-line 5",
		"name,n,mid,final\nNation,16,63,66\n" + labelEnd.ReplaceAllString(class, "$1,1"): "--first-line 3",
	} {
		wantFirstAnswer(t, text, answer)
	}
}

var labelEnd = regexp.MustCompile(`(?m)^(\pL+)`)

func TestAFirstPupilWhoWasAbsentIsARow(t *testing.T) {
	text := classHeader + "Al,absent,absent\nVi,sick,sick\n" + class
	// Kept work has the first line in its layout.
	for options, want := range map[string]int{"": 18, "header-row=1": 18, "header-row=1 first-line=4": 16} {
		if read := mustRead(t, text, options); read.Rows != want || read.Columns[1].Name != "mid" {
			t.Errorf("with %q: got %d rows of %q", options, read.Rows, read.Names())
		}
	}
}

func TestANationsRatesAreAskedAbout(t *testing.T) {
	sorted := strings.Join(slices.Sorted(strings.Lines(class)), "")
	// Each of the 16 has 10 people, and a few more live elsewhere.
	peopled := "name,people,mid,final\n" + labelEnd.ReplaceAllString(class, "$1,10")
	for text, answer := range map[string]string{
		classHeader + "Union,66,61\n" + sorted:                   "--first-line 3",
		classHeader + "Union,88,85\n" + sorted:                   "",
		classHeader + "Abe,66,61\n" + sorted:                     "",
		classHeader + "Union,66,61\n" + class:                    "",
		classHeader + sorted + "Abe,66,61\n":                     "", // who joined late
		peopled + "Union,167,66,61\n":                            "--last-line 17",
		peopled + "Union,167,88,85\n":                            "",
		strings.Replace(peopled, "\n", "\nUnion,167,66,61\n", 1): "--first-line 3",
	} {
		wantFirstAnswer(t, text, answer)
	}
}

func TestAPupilCalledMaxMayHaveFullMarks(t *testing.T) {
	wantFirstAnswer(t, pupilsHeader+"Max,67,1,20,100\n"+pupils, "")
}

func TestANoteBesideTheDataNamesNoRow(t *testing.T) {
	text := "x,y,,,\n58,115,,slope,3.45\n59,117,,intercept,-87.5\n" + strings.Repeat("60,120,,,\n61,123,,,\n62,126,,,\n", 4)
	if q := mustRead(t, text, "").Question(0, 1, func(int) bool { return true }); q != nil {
		t.Error(q)
	}
}
