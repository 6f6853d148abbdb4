package table

import (
	"bytes"
	"slices"
	"strings"
)

const (
	tailBytes      = 4096
	totalNames     = ",total,totals,grand total,sum,summe,gesamt,totale,totaal,"
	statisticNames = ",average,mean,median,sd,min,max,"
)

// cutEnd takes off the blocks all that follows the offset which find gives in
// their tail, and lists the rows that go with it.
func (r *reader) cutEnd(find func(tail []byte) int) (cut lineSet, err error) {
	// Whole blocks are joined, so that a total is seen with the rows above it.
	var tail, buffer []byte
	first := len(r.blocks)
	for first > 0 && len(tail) < tailBytes {
		first--
		text, err := r.source.load(r.blocks[first], &buffer)
		if err != nil {
			return cut, err
		}
		tail = append(bytes.Clone(text), tail...)
	}
	start := find(tail)
	if start == len(tail) {
		return cut, nil
	}
	var fields []field
	line := r.blocks[first].line + countLineEnds(tail[:start])
	for offset := start; offset < len(tail); {
		var size, lines int
		fields, size, lines = r.layout.separator.split(tail[offset:], fields[:0])
		if j, _ := summaryName(fields); j >= 0 || offset == start {
			cut.add(line)
		}
		offset, line = offset+size, line+lines
	}
	for i := first; i < len(r.blocks); i++ {
		r.blocks[i].size = min(r.blocks[i].size, start)
		start -= r.blocks[i].size
	}
	return cut, nil
}

// findLastRow finds where the last row of data starts, or gives len(data).
func (l *layout) findLastRow(data []byte) int {
	start := len(data)
	var fields []field
	for i, size := 0, 0; i < len(data); i += size {
		if fields, size, _ = l.separator.split(data[i:], fields[:0]); l.role(fields) <= brokenRow {
			start = i
		}
	}
	return start
}

// findTotals finds where the rows of totals start at the end of the last block,
// or gives len(data). A total is no observation, and would outweigh all the
// rows. A name that is also used further up is a category, such as sex = Total.
func (l *layout) findTotals(data []byte) int {
	if l.verbatim || !mentionsSummary(data[max(0, len(data)-tailBytes/4):]) {
		return len(data)
	}
	start, sure := len(data), false
	var fields []field
	var size, rows int
	for i := 0; i < len(data); i += size {
		fields, size, _ = l.separator.split(data[i:], fields[:0])
		j, total := summaryName(fields)
		switch {
		case j >= 0 && rows > 0:
			start, sure = min(start, i), sure || total || j < l.width && l.holdsValues[j]
		case l.role(fields) > brokenRow:
		case sure || j >= 0:
			return len(data)
		default:
			start = len(data)
			rows++
		}
	}
	if !sure {
		return len(data)
	}
	return start
}

// summaryName finds Total, Mean or the like as a record's first cell that is
// not blank. It gives -1 for none; total is false for a word such as Average,
// which could be a rating.
func summaryName(fields []field) (column int, total bool) {
	j := slices.IndexFunc(fields, func(f field) bool { return len(f.text) > 0 })
	if j < 0 {
		return -1, false
	}
	var buffer [12]byte
	name := bytes.TrimSuffix(foldInto(buffer[:], fields[j].text), []byte{':'})
	if len(name) < 2 || !isLetter(name[0]) {
		return -1, false
	}
	entry := "," + string(name) + ","
	if total = strings.Contains(totalNames, entry); total || strings.Contains(statisticNames, entry) {
		return j, total
	}
	return -1, false
}

// mentionsSummary spares most files the search for totals.
func mentionsSummary(text []byte) bool {
	lower := string(foldInto(make([]byte, len(text)), text))
	for name := range strings.SplitSeq(totalNames+statisticNames, ",") {
		if name != "" && strings.Contains(lower, name) {
			return true
		}
	}
	return false
}
