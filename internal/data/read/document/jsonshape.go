package document

import (
	"fmt"
	"slices"
	"strconv"
)

// shapeError is well-formed JSON that is no table, or could be either of two.
type shapeError string

func (e shapeError) Error() string { return string(e) }

// jsonList is a list or an object of plain values.
type jsonList struct {
	name   string
	start  scanner
	length int
}

// survey is what an object holds, at any depth.
type survey struct {
	table   *jsonList // the first list of records, and how many it holds
	prefix  string    // of the names beside that list
	lists   []jsonList
	scalars int
	others  int // lists that are neither the table nor columns
}

// wholeTable reads a first value that is a table in itself rather than a record.
// If it is not done, it has read nothing.
func (t *jsonTable) wholeTable() (done bool, err error) {
	start := t.scanner
	var found survey
	if err := t.survey(&found, "", 1); err != nil {
		return false, err
	}
	alone := t.ended()
	if found.table != nil && !alone {
		return false, errJSONRecords
	}
	t.scanner, t.passed = start, 0
	switch {
	case found.table != nil:
		return true, t.wrapped(&found)
	case !alone || t.peek() != '{':
		return false, nil
	case len(found.lists) > 1 || len(found.lists) == 1 && found.scalars == 0:
		return t.columnLists(&found)
	case len(found.lists) == 0 && found.others == 0:
		return t.keyedTwice()
	}
	return false, nil
}

func (t *jsonTable) survey(found *survey, prefix string, depth int) error {
	if err := checkNesting(prefix, depth); err != nil {
		return err
	}
	return t.each(func(name string) error {
		if t.peek() == '{' {
			return t.survey(found, prefix+name+".", depth+1)
		}
		if t.peek() != '[' {
			found.scalars++
			return t.skip(depth)
		}
		list := jsonList{name: prefix + name, start: t.scanner}
		// In pandas' orient "table", schema.fields describes the records that follow.
		isTable := found.table == nil && t.inside().opens() && list.name != "schema.fields"
		plain, within := true, depth+1
		if isTable {
			within = 0
		}
		err := t.each(func(string) error {
			plain = plain && !t.opens()
			if isTable {
				t.passed = list.length
			}
			list.length++
			return t.skip(within)
		})
		switch {
		case isTable:
			found.table, found.prefix = &list, prefix
		case plain && list.length > 0 && len(found.lists) <= maxColumns:
			found.lists = append(found.lists, list)
		default:
			found.others++
		}
		return err
	})
}

// wrapped reads the records in an object such as {"data": [...]}. Beside them may be the names and labels of pandas'
// orient "split": {"columns": [...], "index": [...], "data": [[...], ...]}.
func (t *jsonTable) wrapped(found *survey) error {
	t.scanner = found.table.start
	var names []Cell
	if first := t.inside(); first.peek() == '[' {
		names = t.takeList(found, "columns", first.length())
	}
	if names != nil {
		var index keys
		labels := t.takeList(found, "index", found.table.length)
		for _, label := range labels {
			index.add(label.Text)
		}
		t.labelBy(index, func(string) Cell { return labels[t.out.rows] })
	}
	for i, name := range names {
		t.columns[strconv.Itoa(i+1)], t.named, t.isClosed = t.addColumn(name.Text), true, true
	}
	err := t.each(t.record)
	if found.scalars+found.others+len(found.lists) > 0 {
		t.omit(omittedBeside)
	}
	return err
}

// takeList removes the list of the given name and length from those found, and gives its values.
func (t *jsonTable) takeList(found *survey, name string, length int) (cells []Cell) {
	isWanted := func(l jsonList) bool { return l.name == found.prefix+name && l.length == length }
	i := slices.IndexFunc(found.lists, isWanted)
	if i < 0 {
		return nil
	}
	for m := found.lists[i].start.open(); m.count < length; {
		cells = append(cells, t.nextCell(&m))
	}
	found.lists = slices.Delete(found.lists, i, i+1)
	return cells
}

// labelBy makes an index that is more than a count a first column with no name, as in pandas' CSV.
func (t *jsonTable) labelBy(index keys, label func(key string) Cell) {
	if index.isLabels {
		t.addColumn("")
		t.label = label
	}
}

// length counts the members of a list or object that a survey has found well formed.
func (s scanner) length() (n int) {
	_ = s.each(func(string) error {
		n++
		return s.skip(0)
	})
	return n
}

// nextCell gives the next value of a list or object that a survey has found well formed.
func (t *jsonTable) nextCell(m *members) (cell Cell) {
	_, _ = m.next()
	if m.opens() {
		t.omit(omittedLists)
		_ = m.skip(0)
		return Cell{}
	}
	_ = m.scalar(&cell)
	return cell
}

// columnLists reads {"x": [...], "y": [...]}.
func (t *jsonTable) columnLists(found *survey) (done bool, err error) {
	first := found.lists[0]
	if i := slices.IndexFunc(found.lists, func(l jsonList) bool { return l.length != first.length }); i >= 0 {
		if found.scalars > 1 {
			return false, nil // one record, with lists in it
		}
		return false, shapeError(fmt.Sprintf("the lists in this JSON are not equally long: "+
			"%.40q has %d values and %.40q has %d",
			first.name, first.length, found.lists[i].name, found.lists[i].length))
	}
	if found.scalars+found.others > 0 {
		t.omit(omittedBeside)
	}
	return true, t.byColumn(found.lists)
}

// byColumn reads lists that are equally long side by side. If they are objects, their keys must agree.
func (t *jsonTable) byColumn(lists []jsonList) error {
	columns := make([]members, len(lists))
	for j := range lists {
		t.addColumn(lists[j].name)
		columns[j], t.named = lists[j].start.open(), true
	}
	values := t.cells[len(t.cells)-len(lists):]
	err := t.out.expect(lists[0].length, t.cells)
	for err == nil && columns[0].count < lists[0].length {
		for j := range columns {
			values[j] = t.nextCell(&columns[j])
			if columns[j].key != columns[0].key {
				return errJSONRagged
			}
		}
		err = t.put(columns[0].key)
	}
	return err
}
