package table

import (
	"bytes"
	"slices"
	"strings"
)

const (
	totalNames     = ",total,totals,grand total,sum,summe,gesamt,totale,totaal,"
	statisticNames = ",average,mean,median,sd,min,max,"
)

// cutTotals takes any rows of totals off the end of the blocks.
func (r *reader) cutTotals() (totals lineSet, err error) {
	// Whole blocks are joined, so that a total is seen with the rows above it.
	const tailBytes = 4096
	var tail, buffer []byte
	first := len(r.blocks)
	for first > 0 && len(tail) < tailBytes {
		first--
		text, err := r.source.load(r.blocks[first], &buffer)
		if err != nil {
			return totals, err
		}
		tail = append(bytes.Clone(text), tail...)
	}
	if !mentionsSummary(tail[max(0, len(tail)-tailBytes/4):]) {
		return totals, nil
	}
	start := r.layout.findTotals(tail)
	var fields []field
	line := r.blocks[first].line + countLineEnds(tail[:start])
	for rest := tail[start:]; len(rest) > 0; {
		var size, lines int
		if fields, size, lines = r.layout.separator.split(rest, fields[:0]); filled(fields) > 0 {
			if j, _ := summaryName(fields); j >= 0 {
				totals.add(line)
			}
		}
		rest, line = rest[size:], line+lines
	}
	for i := first; i < len(r.blocks); i++ {
		r.blocks[i].size = min(r.blocks[i].size, start)
		start -= r.blocks[i].size
	}
	return totals, nil
}

// findTotals finds where the rows of totals start at the end of the last block,
// or gives len(data). A total is no observation, and would outweigh all the
// rows. A name that is also used further up is a category, such as sex = Total.
func (l *layout) findTotals(data []byte) int {
	if l.verbatim {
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
