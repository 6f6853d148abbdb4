package scan

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

func TestDivisionsRoundAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		digits, places := 1+random.Uint64N(1e17-1), 1+random.UintN(19)
		if want, _ := strconv.ParseFloat(fmt.Sprintf("%de-%d", digits, places), 64); divideLong(digits,
			places) != want {
			t.Fatalf("%d with %d places", digits, places)
		}
	}
}

func TestLinesFindEachRowAgainAndNoticeAChange(t *testing.T) {
	content := []byte("x,y\n")
	for row := range 5000 { // row r holds r, and lies on line 2 + r + r/10
		if row > 0 && row%10 == 0 {
			content = append(content, '\n')
		}
		content = fmt.Appendf(content, "%d,1\n", row)
	}
	text, err := source.Open(t.Context(), bytes.NewReader(content), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	s := &Scanner{Tuning: Tuning{Workers: 2, BlockBytes: 500}, Progress: func(int) {}}
	s.Layout, err = layout.Find(text, nil)
	if err != nil || s.Cut(t.Context()) != nil {
		t.Fatal(err)
	}
	result, err := s.Run(t.Context(), []Plan{{Use: Kept, Form: cell.Form{Kind: cell.Number, Mark: '.'}}, {}})
	if err != nil {
		t.Fatal(err)
	}
	for row := 0; row < 5000; row += 37 {
		if got := s.LineOf(row); got != 2+row+row/10 || result[0].Values[row] != float64(row) {
			t.Fatalf("row %d is on line %d, and holds %v", row, got, result[0].Values[row])
		}
	}
	content[len(content)-2] = '2'
	changed := 0
	for _, err := range s.Lines(1) {
		if errors.Is(err, table.ErrChanged) {
			changed++
		}
	}
	if changed != 1 {
		t.Errorf("%d blocks were found changed", changed)
	}
}
