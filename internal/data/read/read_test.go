package read

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/xuri/excelize/v2"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
)

// endless repeats its text for ever.
type endless struct {
	text string
	at   int
}

func forever(text string) *endless { return &endless{text: strings.Repeat(text, 4096)} }

func (e *endless) Read(buffer []byte) (int, error) {
	n := copy(buffer, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestRefusals(t *testing.T) {
	text := func(s string) io.Reader { return strings.NewReader(s) }
	rows := "x,y\n" + strings.Repeat("1,2\n", 5000)
	for _, c := range []struct {
		input io.Reader
		want  string
	}{
		{text(""), "empty"},
		{text(" \n,,\n"), "empty"},
		{text("x,y\n\n"), "has a header but no rows"},
		{forever("\x00"), "binary"},
		{text("x\x00,\x00y\x00"), "--encoding utf-16le"},
		{text("\n<!DOCTYPE html>"), "web page"},
		{text("\ufeff<table border=1><tr><td>1</td></tr>"), "save it as .xlsx"},
		{text(`<?xml version="1.0"?><Workbook>`), "save it as .xlsx"},
		{text(gzipped(t, "X\n\x00\x00\x00\x03\x00\x04")), "R's .rds file, which cannot be read: load it in R"},
		{text(gzipped(t, "RDX3\nX\n\x00\x00")), ".RData"},
		{text("$FL3@(#) SPSS DATA FILE"), "SPSS"},
		{text("r\x02\x01\x00\x02\x00"), "Stata"},
		{text("┌───┬───┐\n│ x │ y │\n├───┼───┤\n│ 1 │ 2 │\n│ · │ · │\n│ 3 │ 4 │\n└───┴───┘\n"),
			"leaves out some of its rows"},
		{text("    x    y\n0   1    2\n..  ...  ...\n99  3    4\n\n[100 rows x 2 columns]"), "leaves out some"},
		{text("# A tibble: 42 × 2\n  x y\n1 1 2\n2 3 4\n# … with 40 more rows\n"), "leaves out some"},
		{text("# A tibble: 42 × 2\n  x y\n1 1 2\n2 3 4\n# ℹ 40 more rows\n"), "leaves out some"},
		{text(workbook(t)[:2000]), "cut short"},
		{text(gzipped(t, rows)[:40]), "gzip file is damaged"},
		{text(gzipped(t, strings.Repeat("a", 9<<20))), "line 1 is longer than 1 MiB"},
		{forever("a"), "line 1 is longer than 1 MiB"},
		{io.MultiReader(text(rows), forever("a")), "line 5002 is longer than 1 MiB"},
		{io.MultiReader(text(rows), forever("\n")), "50 million rows"},
		{text(strings.Repeat("1,", layout.MaxColumns) + "1\n"), "16,384 columns"},
		{text("x: 1, 2, 3\ny: 4, 5\n"), `"x" has 3 values, but "y" has 2`},
		{text("```json\n[{\"x\": 1}]\n```"), "code fence"},
		{text("a,b,fulcrum_marks.v.3\n1,2,\n"), "newer version"},
		{io.MultiReader(text(rows), iotest.ErrReader(io.ErrUnexpectedEOF)), "unexpected EOF"},
	} {
		_, err := Table(t.Context(), source.Hold(c.input), Request{})
		wantContains(t, err, c.want)
	}
}

func TestCancellingEndsABlockedRead(t *testing.T) {
	input, feed := io.Pipe()
	defer feed.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = feed.Write([]byte("x,y\n"))
		cancel()
	}()
	if _, err := Table(ctx, source.Hold(input), Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestProgressRisesToTheSize(t *testing.T) {
	text := "x,y\n" + strings.Repeat("1.5,2.5\n", 100_000)
	var done []int64
	_, err := readText(text, Request{Progress: func(n, total int64) {
		done = append(done, n)
		if total != int64(len(text)) {
			t.Errorf("got a total of %d", total)
		}
	}})
	if err != nil || !slices.IsSorted(done) || done[len(done)-1] != int64(len(text)) {
		t.Errorf("got %v, %v", done, err)
	}
}

func TestPanicInAWorkerComesBack(t *testing.T) {
	_, err := readText("x,y\n"+strings.Repeat("1.5,2.5\n", 100_000), Request{Progress: func(done, total int64) {
		if done > total/2 { // only parsing gets this far
			panic("planted")
		}
	}})
	wantContains(t, err, "planted")
}

func TestALeanReadHasTheSameRows(t *testing.T) {
	// Only z shows that the last row is a total.
	text := "n,x,y,z\n" + strings.Repeat("a,1,2,3\n", 80_000) + "Total,1,7,240000\n"
	lean, err := readText(text, Request{Only: func(*table.Table) (keep, judge []int) { return []int{1, 2}, nil }})
	if whole := mustRead(t, text, ""); err != nil || lean.Rows != 80_000 || whole.Rows != 80_000 {
		t.Fatalf("got %d and %d rows, %v", lean.Rows, whole.Rows, err)
	}
	if z := lean.Columns[3]; len(z.Values) > source.SampleLines {
		t.Errorf("kept %d values that nobody asked for", len(z.Values))
	}
}

// workbook has a cover sheet, then a table at B3 under a title.
func workbook(t *testing.T) string {
	t.Helper()
	f := excelize.NewFile()
	defer f.Close()
	_, err := f.NewSheet("Data")
	day := func(d, hour int) time.Time { return time.Date(2020, 4, d, hour, 0, 0, 0, time.UTC) }
	err = errors.Join(err,
		f.SetCellValue("Sheet1", "A1", "About these data"),
		f.SetCellValue("Data", "B1", "A title"),
		f.SetSheetRow("Data", "B3", &[]any{"when", "y", "z"}),
		f.SetSheetRow("Data", "B4", &[]any{day(3, 0)}),
		f.SetCellDefault("Data", "C4", "0.30000000000000004"),
		f.SetSheetRow("Data", "B6", &[]any{day(5, 6), 1.125}),
		f.SetSheetRow("Data", "B7", &[]any{day(6, 0), "5,67"}),
		f.SetSheetRow("Data", "B8", &[]any{day(7, 0), "lost"}),
		f.SetCellFormula("Data", "D4", "C4*2"))
	buffer, writeErr := f.WriteToBuffer()
	if err := errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func TestWorkbook(t *testing.T) {
	text := workbook(t)
	for _, sheet := range []string{"", "sheet=data", "sheet=2"} {
		read := mustRead(t, text, sheet)
		wantContains(t, cells(read), "when=2020-04-03|2020-04-05T06:00:00|2020-04-06|2020-04-07 "+
			"y=0.30000000000000004|1.125|5.67|lost")
		wantContains(t, read.Notes(1, 2), `sheet "Data"`, "header in sheet row 3", `"lost" in sheet row 8`)
		wantContains(t, read.Warnings(1, 2), `"z" has 1 formula with no stored value`)
		wantContains(t, read.Reading.Omitted, `1 other sheet: "Sheet1"`, "1 line above", "formulas")
	}
	_, err := readText(text, Request{Options: flags(t, "sheet=Plots")})
	wantContains(t, err, `"Sheet1" and "Data"`)
}
