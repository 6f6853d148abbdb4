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

// tail is the text of the last blocks. Whole blocks are joined, so that a total is seen with the rows above it.
type tail struct {
	text  []byte
	first int // the block in which it starts
}

func (r *reader) loadTail() (tail, error) {
	end := tail{first: len(r.blocks)}
	var buffer []byte
	for end.first > 0 && len(end.text) < tailBytes {
		end.first--
		text, err := r.source.load(r.blocks[end.first], &buffer)
		if err != nil {
			return end, err
		}
		end.text = append(bytes.Clone(text), end.text...)
	}
	return end, nil
}

func (r *reader) lineAt(end tail, offset int) int {
	return r.blocks[end.first].line + countLineEnds(end.text[:offset])
}

// cutAt ends the blocks at an offset in their tail.
func (r *reader) cutAt(end tail, offset int) {
	for i := end.first; i < len(r.blocks); i++ {
		r.blocks[i].size = min(r.blocks[i].size, offset)
		offset -= r.blocks[i].size
	}
}

// cutTotals takes any rows that are called totals off the end of the blocks.
func (r *reader) cutTotals() (totals lineSet, err error) {
	end, err := r.loadTail()
	if err != nil || !mentionsSummary(end.text[max(0, len(end.text)-tailBytes/4):]) {
		return totals, err
	}
	start := r.layout.findTotals(end.text)
	var fields []field
	for rest, line := end.text[start:], r.lineAt(end, start); len(rest) > 0; {
		var size, lines int
		fields, size, lines = r.layout.separator.split(rest, fields[:0])
		if j, _ := summaryName(fields); j >= 0 {
			totals.add(line)
		}
		rest, line = rest[size:], line+lines
	}
	r.cutAt(end, start)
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
