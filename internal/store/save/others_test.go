package save

import (
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
)

// worked has a filter, a computed y, a dropped row and a moved one.
func worked(t *testing.T) *dataset.Dataset {
	request := on("Time (s)", "rate")
	request.Where, request.Computed = "2020 > `2020`", "rate = `2020` / `Time (s)`"
	d := open(t, "Time (s),2020\n1,4\n2,6\n4,9999.5\n5,10\n8,20\n", request)
	do(t, d, dataset.Drop, 3)
	must(t, d.Do(dataset.Edit{Op: dataset.Move, Rows: points.Rows{1}, Cells: []dataset.Cell{{Column: 0, Value: 3}}}))
	return d
}

func TestOtherProgramsGetTheFittedRowsAndComputedValues(t *testing.T) {
	header, rows, _ := strings.Cut(roundTrip(t, worked(t), false), "\n")
	wantText(t, rows, "1,4,4,TRUE,-\n3,6,2,TRUE,was.Time+%28s%29=2\n4,9999.5,2499.875,FALSE,filtered\n5,10,2,FALSE,dropped\n8,20,2.5,TRUE,-\n")
	if !strings.HasPrefix(header, "Time (s),2020,rate,fulcrum_in_fit,fulcrum_marks.") {
		t.Errorf("the header is %s", header)
	}
}

func TestTheWorkSurvivesR(t *testing.T) {
	d := worked(t)
	header, _, _ := strings.Cut(saved(t, d, false), "\n")
	marks := header[strings.Index(header, "fulcrum_marks"):]
	if strings.Trim(strings.ToLower(marks), "abcdefghijklmnopqrstuvwxyz0123456789._") != "" {
		t.Fatalf("make.names would change %s", marks)
	}
	// As write.csv(read.csv(file)) gives it.
	rewritten := `"","Time..s.","X2020","rate","fulcrum_in_fit","` + marks + `"
"1",1,4,4,TRUE,"-"
"2",3,6,2,TRUE,"was.Time+%28s%29=2"
"3",4,9999.5,2499.875,FALSE,"filtered"
"4",5,10,2,FALSE,"dropped"
"5",8,20,2.5,TRUE,"-"
`
	for _, lean := range []bool{false, true} {
		s := open(t, rewritten, dataset.Request{Lean: lean}).Settled()
		if s.Set.Moments() != d.Settled().Set.Moments() || len(s.Alterations().Moved) != 1 || s.Warnings() != nil {
			t.Errorf("got %+v with %+v and %q", study.New(s).Fit, s.Alterations(), s.Warnings())
		}
	}

	for changed, want := range map[string]string{`"5",8,20,5,TRUE`: "in row 5 it differs from its formula",
		`"5",8,20,2.5,FALSE`: "from the fit"} {
		s := open(t, strings.Replace(rewritten, `"5",8,20,2.5,TRUE`, changed, 1), dataset.Request{Lean: true}).Settled()
		if !strings.Contains(strings.Join(s.Warnings(), " "), want) {
			t.Errorf("after a change to %s: %q", changed, s.Warnings())
		}
	}

	s := open(t, strings.Replace(rewritten, marks, "fulcrum_marks", 1), on("2", "rate")).Settled()
	if s.Set.DroppedCount() != 1 || len(s.Alterations().Moved) != 1 ||
		!strings.Contains(strings.Join(s.Warnings(), " "), "filter saved in this") {
		t.Errorf("with the column renamed: %d dropped, %+v, %q", s.Set.DroppedCount(), s.Alterations(), s.Warnings())
	}
	s = open(t, strings.Replace(rewritten, "X2020", "sales", 1), dataset.Request{}).Settled()
	if s.Set.DroppedCount() != 1 || s.Table.Names()[3] != "rate" || s.Warnings() == nil {
		t.Errorf("with an input renamed: columns %q, %q", s.Table.Names(), s.Warnings())
	}
}
