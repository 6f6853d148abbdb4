package document

import (
	"errors"
	"strconv"
	"time"
)

const (
	errJSONOrient shapeError = `this JSON does not show which of its keys are rows and which are columns: ` +
		`save it as a list of records (in pandas, orient="records")`
	errJSONRagged shapeError = `the columns in this JSON do not all have the same rows: save it as a list of records`
)

// keys is what is known of the keys on one level of an object of objects.
type keys struct {
	count    int
	names    int  // those that are neither numbers nor dates
	isLabels bool // they are not just 0, 1, 2 and so on
	mixed    bool // some key's values are both numbers and text
}

func (k *keys) add(key string) {
	k.isLabels = k.isLabels || key != strconv.Itoa(k.count)
	k.count++
	if isJSONNumber(key) {
		return
	}
	if _, err := time.Parse(time.DateOnly, key[:min(len(key), len(time.DateOnly))]); err != nil {
		k.names++
	}
}

// labelRows reports whether these keys are the rows' and the others the columns'.
// Numbers and dates label rows rather than columns; failing that, a column holds one type.
func (k *keys) labelRows(others *keys) bool {
	if (k.names == 0) != (others.names == 0) {
		return k.names == 0
	}
	return k.mixed && !others.mixed
}

// typeSet has a bit for each Type among some cells.
type typeSet uint8

func (s *typeSet) add(cell Cell) (mixed bool) {
	if !cell.isBlank() {
		*s |= 1 << cell.Type
	}
	return *s == 1<<Text|1<<Number
}

// keyedTwice reads pandas' orients "columns", {"x": {"0": 1, "1": 2}, ...}, and "index",
// {"0": {"x": 1, "y": 2}, ...}.
func (t *jsonTable) keyedTwice() (done bool, err error) {
	var outer, inner keys // inner are those of the first object
	var innerTypes []typeSet
	var objects []jsonList
	s, even, isFlat := t.scanner, true, true
	err = s.each(func(key string) error {
		if s.peek() != '{' {
			return errJSONRecords
		}
		outer.add(key)
		var types typeSet
		start, position := s, 0
		err := s.each(func(key string) error {
			if s.opens() {
				isFlat = false
				return s.skip(0)
			}
			if outer.count == 1 {
				inner.add(key)
				innerTypes = append(innerTypes, 0)
			}
			var cell Cell
			err := s.scalar(&cell)
			outer.mixed = types.add(cell) || outer.mixed
			inner.mixed = position < inner.count && innerTypes[position].add(cell) || inner.mixed
			position++
			return err
		})
		even = even && position == inner.count
		if len(objects) <= maxColumns {
			objects = append(objects, jsonList{key, start, position})
		}
		return err
	})
	switch {
	case errors.Is(err, errJSONRecords) || inner.count == 0:
		return false, nil
	case outer.labelRows(&inner) && (even || outer.names == 0):
		t.labelBy(outer, keyCell)
		return true, t.each(t.record)
	case inner.labelRows(&outer) && even && isFlat:
		t.labelBy(inner, keyCell)
		return true, t.byColumn(objects)
	case inner.names == 0 && (!even || !isFlat):
		return false, errJSONRagged
	case even && outer.count > 1 && inner.count > 1:
		return false, errJSONOrient
	}
	return false, nil
}

func keyCell(key string) Cell {
	if isJSONNumber(key) {
		return numberAsWritten(key)
	}
	return Cell{Text: key}
}
