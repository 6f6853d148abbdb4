package table

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/xuri/excelize/v2"
	"gonum.org/v1/gonum/stat"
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
	folder, err := os.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	text := func(s string) io.Reader { return strings.NewReader(s) }
	rows := "x,y\n" + strings.Repeat("1,2\n", 5000)
	for _, c := range []struct {
		input io.Reader
		want  string
	}{
		{text(""), "empty"},
		{text(" \n,,\n"), "empty"},
		{text("x,y\n\n"), "has a header but no rows"},
		{folder, "folder"},
		{forever("\x00"), "binary"},
		{text("x\x00,\x00y\x00"), "--encoding utf-16le"},
		{text("\xd0\xcf\x11\xe0\xa1\xb1"), ".xls"},
		{text("\n<!DOCTYPE html>"), "web page"},
		{text(workbook(t)[:2000]), "cut short"},
		{forever("a"), "line 1 is longer than 1 MiB"},
		{io.MultiReader(text(rows), forever("a")), "line 5002 is longer than 1 MiB"},
		{io.MultiReader(text(rows), forever("\n")), "50 million rows"},
		{text(strings.Repeat("1,", maxColumns) + "1\n"), "16,384 columns"},
		{forever("["), "32 deep"},
		{io.MultiReader(text(`[{"x":"`), forever("a")), "1 MiB"},
		{text(`[{"x":1},{"x":`), "cut short in record 2"},
		{text(`{"x":[1,2],"y":[3,4]}`), "expected records"},
		{text("```json\n[{\"x\": 1}]\n```"), "code fence"},
		{io.MultiReader(text(rows), iotest.ErrReader(io.ErrUnexpectedEOF)), "unexpected EOF"},
	} {
		_, err := Read(t.Context(), c.input, Options{})
		wantContains(t, err, c.want)
	}
}

func TestReadingAheadFindsTheLimitFirstAndLosesNothing(t *testing.T) {
	text := strings.Repeat("0123456789", blockBytes/4)
	ahead := func(alreadyRead int64) io.Reader {
		return &aheadReader{ctx: t.Context(), input: &heldReader{strings.NewReader(text), alreadyRead}, direct: 1}
	}
	if got, err := io.ReadAll(ahead(0)); err != nil || string(got) != text {
		t.Errorf("got %d bytes of %d, %v", len(got), len(text), err)
	}
	if got, err := io.ReadAll(ahead(maxHeldBytes - blockBytes)); !errors.Is(err, errHeldBytes) || len(got) > blockBytes/2 {
		t.Errorf("got %d bytes, then %v", len(got), err)
	}
}

func TestValidateNamesTheFlag(t *testing.T) {
	for flag, opts := range map[string]Options{
		"--encoding": {Encoding: "runes"}, "--delimiter": {Delimiter: "::"}, "--decimal": {Decimal: ";"},
		"--date-order": {DateOrder: "ydm"}, "--header-row": {HeaderRow: -2},
	} {
		wantContains(t, opts.Validate(), flag)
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
	if _, err := Read(ctx, input, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestProgressRisesToTheSize(t *testing.T) {
	text := "x,y\n" + strings.Repeat("1.5,2.5\n", 100_000)
	var done []int64
	_, err := Read(t.Context(), tempFile(t, text), Options{Progress: func(n, total int64) {
		if done = append(done, n); total != int64(len(text)) {
			t.Errorf("got a total of %d", total)
		}
	}})
	if err != nil || !slices.IsSorted(done) || done[len(done)-1] != int64(len(text)) {
		t.Errorf("got %v, %v", done, err)
	}
}

func TestPanicInAWorkerComesBack(t *testing.T) {
	text := "x,y\n" + strings.Repeat("1.5,2.5\n", 100_000)
	_, err := Read(t.Context(), tempFile(t, text), Options{Progress: func(done, total int64) {
		if done > total/2 { // only parsing gets this far
			panic("planted")
		}
	}})
	wantContains(t, err, "planted")
}

// workbook has a cover sheet, then a table at B3 under a title.
func workbook(t *testing.T) string {
	t.Helper()
	f := excelize.NewFile()
	defer f.Close()
	_, err := f.NewSheet("Data")
	rounded, styleErr := f.NewStyle(&excelize.Style{CustomNumFmt: new(`0.0 "days"`)})
	err = errors.Join(err, styleErr,
		f.SetCellValue("Sheet1", "A1", "About these data"),
		f.SetCellValue("Data", "B1", "A title"),
		f.SetSheetRow("Data", "B3", &[]any{"when", "y", "note"}),
		f.SetSheetRow("Data", "B4", &[]any{time.Date(2020, 4, 3, 0, 0, 0, 0, time.UTC), nil, "two\nlines"}),
		f.SetSheetRow("Data", "B6", &[]any{time.Date(2020, 4, 5, 6, 30, 0, 0, time.UTC), 1.234}),
		f.SetSheetRow("Data", "B7", &[]any{time.Date(2020, 4, 6, 0, 0, 0, 0, time.UTC), "lost"}),
		f.SetCellDefault("Data", "C4", "0.30000000000000004"),
		f.SetCellStyle("Data", "C4", "C6", rounded))
	buffer, writeErr := f.WriteToBuffer()
	if err := errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func TestWorkbook(t *testing.T) {
	text := workbook(t)
	for _, sheet := range []string{"", "data", "2"} {
		table := mustRead(t, text, Options{Sheet: sheet})
		want := "column 1=|| when=2020-04-03|2020-04-05T06:30:00|2020-04-06 y=0.30000000000000004|1.234|lost note=two lines||"
		if got := cells(table); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		wantContains(t, table.Notes(lastTwo(table)), `sheet "Data"`, "header in sheet row 3", `"lost" in sheet row 7`)
		wantContains(t, table.Losses(), `1 other sheet: "Sheet1"`, "1 line above", "formulas")
		if table.Sheet != "Data" || !slices.Equal(table.Sheets, []string{"Sheet1", "Data"}) {
			t.Errorf("got sheet %q of %q", table.Sheet, table.Sheets)
		}
	}
	_, err := Read(t.Context(), strings.NewReader(text), Options{Sheet: "Plots"})
	wantContains(t, err, `"Sheet1" and "Data"`)
}

func TestRealFiles(t *testing.T) {
	const folder = "../../../shared/files"
	index, err := os.ReadFile(filepath.Join(folder, "INDEX.tsv"))
	if err != nil {
		t.Skip("there is no shared/files beside the checkout")
	}
	entries := strings.Split(strings.TrimSpace(string(index)), "\n")[1:]
	entries = append(entries, "nist_norris.dat\tx\ty\t\t36\t1.00211681802045\t-0.262323073774029") // as NIST certifies
	for _, entry := range entries {
		f := strings.Split(entry, "\t")
		t.Run(f[0], func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join(folder, f[0]))
			if err != nil {
				t.Fatal(err)
			}
			table := mustRead(t, string(text), Options{Encoding: strings.TrimPrefix(f[3], "--encoding ")})
			xColumn, yColumn := table.find(f[1]), table.find(f[2])
			var xs, ys []float64
			for i, x := range table.Columns[xColumn].Values {
				if y := table.Columns[yColumn].Values[i]; !math.IsNaN(x + y) {
					xs, ys = append(xs, x), append(ys, y)
				}
			}
			intercept, slope := stat.LinearRegression(xs, ys, nil, false)
			for i, got := range []float64{float64(len(xs)), slope, intercept} {
				if want, _ := strconv.ParseFloat(f[4+i], 64); !(math.Abs(got-want) <= 1e-10*math.Abs(want)) {
					t.Errorf("got %v, want %v", got, want)
				}
			}
			if warnings := table.Warnings(xColumn, yColumn); len(warnings) > 0 {
				t.Errorf("got the warnings %q", warnings)
			}
		})
	}
}
