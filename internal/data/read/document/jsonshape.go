package document

import (
	"fmt"
	"slices"
	"strconv"
)

// shapeError is well-formed JSON that is no table, or could be either of two.
type shapeError string

func (e shapeError) Error() string { return string(e) }

// jsonList is a list of plain values.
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

// take removes the list of the given name and length from those found, and returns it.
func (s *survey) take(name string, length int) *jsonList {
	i := slices.IndexFunc(s.lists, func(l jsonList) bool { return l.name == s.prefix+name && l.length == length })
	if i < 0 {
		return nil
	}
	list := s.lists[i]
	s.lists = slices.Delete(s.lists, i, i+1)
	return &list
}

// wrapped reads the records in an object such as {"data": [...]}.
func (t *jsonTable) wrapped(found *survey) (err error) {
	t.scanner = found.table.start
	var names *jsonList
	if first := t.inside(); first.peek() == '[' {
		names = found.take("columns", first.length())
	}
	if names == nil {
		err = t.records()
	} else {
		err = t.split(names, found.take("index", found.table.length))
	}
	if found.scalars+found.others+len(found.lists) > 0 {
		t.omit(omittedBeside)
	}
	return err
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
	if more, _ := m.next(); !more {
		m.at-- // stay at the end
		return Cell{}
	}
	if m.opens() {
		t.omit(omittedLists)
		_ = m.skip(0)
		return Cell{}
	}
	_ = m.scalar(&cell)
	return cell
}

// split reads pandas' orient of that name: {"columns": [...], "index": [...], "data": [[...], ...]}.
func (t *jsonTable) split(names, index *jsonList) error {
	if names.length > maxColumns {
		return errManyColumns
	}
	var labels members
	if index != nil && !t.countsRows(*index) {
		labels = index.start.open()
		t.names = []string{""}
	}
	for m := names.start.open(); m.count < names.length; {
		t.names = append(t.names, columnName(t.nextCell(&m).Text))
	}
	t.named = true
	return t.each(func(string) error {
		if t.peek() != '[' {
			return errJSONRecords
		}
		t.cells = t.cells[:0]
		if labels.scanner != nil {
			t.cells = append(t.cells, t.nextCell(&labels))
		}
		row := t.open()
		for range names.length {
			t.cells = append(t.cells, t.nextCell(&row))
		}
		if more, _ := row.next(); more {
			return fmt.Errorf(`it has more values than the %d names in "columns"`, names.length)
		}
		return t.put(t.cells)
	})
}

// countsRows reports whether a list is 0, 1, 2 and so on, which is pandas' index when there is none.
func (t *jsonTable) countsRows(list jsonList) bool {
	m := list.start.open()
	for i := range list.length {
		if t.nextCell(&m).Text != strconv.Itoa(i) {
			return false
		}
	}
	return true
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
	t.named, t.cells = true, make([]Cell, len(found.lists))
	if err := t.out.expect(first.length, t.cells); err != nil {
		return false, err
	}
	columns := make([]members, len(found.lists))
	for j := range found.lists {
		t.names, columns[j] = append(t.names, columnName(found.lists[j].name)), found.lists[j].start.open()
	}
	if found.scalars+found.others > 0 {
		t.omit(omittedBeside)
	}
	for range first.length {
		for j := range columns {
			t.cells[j] = t.nextCell(&columns[j])
		}
		if err := t.put(t.cells); err != nil {
			return false, err
		}
	}
	return true, nil
}
