package cli

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
)

// rowSpan matches 3 or 20-25. Such a word is always rows, even where labels are numbers.
var rowSpan = regexp.MustCompile(`^\s*([+-]?\d+)\s*(?:-\s*(\d*)\s*)?$`)

// applyDrops drops the rows that --drop names, by number or by label.
func (d *dataFlags) applyDrops(data *dataset.Dataset) error {
	var rows []int
	now := data.Now()
	for _, list := range d.drop {
		reader := csv.NewReader(strings.NewReader(list))
		reader.LazyQuotes, reader.TrimLeadingSpace = true, true
		words, _ := reader.Read() // an empty list has none
		if len(words) > 1 && !rowSpan.MatchString(words[0]) && labelled(now, list) != nil {
			words = []string{list} // one label, with a comma in it
		}
		for _, word := range words {
			named, err := rowsNamed(now, word)
			if err != nil {
				return inFlag("drop", err)
			}
			rows = append(rows, named...)
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return data.Do(dataset.Edit{Op: dataset.Drop, Rows: points.RowsOf(rows...)})
}

func rowsNamed(data dataset.Snapshot, word string) (rows []int, err error) {
	span := rowSpan.FindStringSubmatch(word)
	if span == nil {
		return rowLabelled(data, word)
	}
	first, _ := strconv.Atoi(span[1])
	last := first
	if strings.Contains(word, "-") {
		last, _ = strconv.Atoi(span[2])
	}
	switch {
	case first < 1 || last < first:
		return nil, fmt.Errorf("rows are numbered from 1, such as 3,11,20-25, not %q", word)
	case last > data.Set.Len():
		return nil, fmt.Errorf("there is no row %d; the data have %s", last, format.Plural(data.Set.Len(), "row"))
	}
	for row := first - 1; row < last; row++ {
		rows = append(rows, row)
	}
	return rows, nil
}

// labelled lists the rows that pass the filter and have a label, in its own capitals or else in any.
func labelled(data dataset.Snapshot, label string) []int {
	var exact, alike []int
	for row := 0; row < data.Table.Rows && data.Analysis.Label != table.None; row++ {
		if text := data.Label(row); strings.EqualFold(text, strings.TrimSpace(label)) && data.Set.Includes(row) {
			alike = append(alike, row)
			if text == strings.TrimSpace(label) {
				exact = append(exact, row)
			}
		}
	}
	if exact != nil {
		return exact
	}
	return alike
}

func rowLabelled(data dataset.Snapshot, label string) ([]int, error) {
	if data.Analysis.Label == table.None || strings.TrimSpace(label) == "" {
		return nil, fmt.Errorf("it takes row numbers from 1, such as 3,11,20-25, "+
			"or labels from a --label column; not %q", label)
	}
	column, rows := data.Column(data.Analysis.Label), labelled(data, label)
	if len(rows) > 1 {
		return nil, fmt.Errorf("%s all have the label %s; give their numbers, or leave them all out with --where",
			dataset.NameRows(rows), table.Quote(label))
	}
	if len(rows) == 1 {
		return rows, nil
	}
	const maxCompared = 50_000
	var labels []string
	for row := range min(data.Table.Rows, maxCompared) {
		if data.Set.Includes(row) {
			labels = append(labels, data.Label(row))
		}
	}
	err := fmt.Errorf("no row has %s for %s", table.Quote(label), table.Quote(column.Name))
	labels = slices.DeleteFunc(labels, func(l string) bool { return l == "" })
	if len(labels) > 0 {
		err = fmt.Errorf("%w; the nearest is %s", err, table.Quote(formula.Nearest(label, labels)))
	}
	return nil, err
}
