package document

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

// show writes a cell so that its type can be seen: text is quoted, and a time is a duration.
func show(c Cell) string {
	switch {
	case c.isBlank():
		return ""
	case c.Type == Text:
		return "'" + c.Text + "'"
	case c.Type == Number && c.Text != "":
		return c.Text
	case c.Type == Number:
		return strconv.FormatFloat(c.Value, 'g', -1, 64)
	case c.Type == Date:
		date := time.UnixMilli(int64(math.Round(c.Value * millisecondsPerDay))).UTC()
		return strings.TrimSuffix(date.Format("2006-01-02T15:04:05.999"), "T00:00:00")
	case c.Type == Time:
		return (time.Duration(math.Round(c.Value*millisecondsPerDay)) * time.Millisecond).String()
	}
	return "=?"
}

// readAll also emits the rows of any blocks.
func readAll(sheet Sheet, emit func(Row) error) (Summary, error) {
	summary, err := sheet.Read(emit)
	out, columns := output{emit: emit}, make([]int, len(summary.Names))
	for j := range columns {
		columns[j] = j
	}
	for i := 0; i < len(summary.Blocks) && err == nil; i++ {
		cursor := summary.Blocks[i].Open(columns, new([]byte))
		for row := 0; row < summary.Blocks[i].Rows && err == nil; row++ {
			var cells []Cell
			if cells, err = cursor(row); err == nil {
				err = out.put(Row{Cells: cells})
			}
		}
	}
	return summary, err
}

// dump gives a sheet's rows between bars, then its summary; or else the error.
func dump(sheet Sheet) string {
	var rows []string
	summary, err := readAll(sheet, func(row Row) error {
		var cells []string
		for _, c := range row.Cells {
			cells = append(cells, show(c))
		}
		text := strings.TrimRight(strings.Join(cells, ","), ",")
		if row.Hidden {
			text = "(" + text + ")"
		}
		rows = append(rows, text)
		return nil
	})
	if err != nil {
		return err.Error()
	}
	text := strings.TrimRight(strings.Join(rows, "|"), "|")
	if summary.Names != nil {
		text = strings.Join(summary.Names, ",") + ": " + text
	}
	if summary.HiddenColumns != nil {
		text += fmt.Sprint(" hiding ", summary.HiddenColumns)
	}
	if summary.Omitted != nil {
		text += " without " + strings.Join(summary.Omitted, " and ")
	}
	return text
}

func dumpBytes(content []byte) string {
	d, err := Open(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return err.Error()
	}
	return dump(d[0])
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// zipped makes an archive from names and contents in turn.
func zipped(parts ...string) []byte {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for i := 0; i < len(parts); i += 2 {
		part, _ := archive.Create(parts[i])
		_, _ = part.Write([]byte(parts[i+1]))
	}
	_ = archive.Close()
	return content.Bytes()
}

func expect(t *testing.T, name, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%.200s:\n got %.1000s\nwant %s", name, got, want)
	}
}

// checkCursors reads each column alone, in rows that lie ever farther apart.
func checkCursors(t *testing.T, summary Summary, want [][]Cell) {
	t.Helper()
	for _, b := range summary.Blocks {
		for j, name := range summary.Names {
			cursor := b.Open([]int{j}, new([]byte))
			for row := j % 2; row < b.Rows; row += 1 + row/9 {
				if cells, err := cursor(row); err != nil || cells[j] != want[row][j] {
					t.Fatalf("row %d of %s: got %v, %v; want %v", row, name, cells, err, want[row][j])
				}
			}
		}
		want = want[b.Rows:]
	}
	if len(want) > 0 {
		t.Errorf("%d rows are in no block", len(want))
	}
}
