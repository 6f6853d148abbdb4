// Package format1 recovers the layout that a record of format 1 was made with.
//
// Such a record does not store its layout. It stores a SHA-256 of the separator,
// the offset of the first row, the header and then the whole text, so the layout
// is found by trying the likely ones until the digest matches.
package format1

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"slices"
	"strconv"

	"fulcrum/internal/data/read/document"
	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// Options are the reading flags of a record.
type Options struct {
	Sheet     string `json:"sheet,omitempty"`
	Encoding  string `json:"encoding,omitempty"`
	Delimiter string `json:"delimiter,omitempty"`
	Decimal   string `json:"decimal,omitempty"`
	DateOrder string `json:"date_order,omitempty"`
	HeaderRow int    `json:"header_row,omitempty"` // -1 for no header
}

// Flags gives them as today's options.
func (o Options) Flags() (flags table.Options) {
	given := table.Options{
		table.Sheet.Is(o.Sheet), table.Encoding.Is(o.Encoding), table.Delimiter.Is(o.Delimiter),
		table.Decimal.Is(o.Decimal), table.DateOrder.Is(o.DateOrder),
	}
	for _, s := range given {
		if checked, err := table.NewSetting(s.Flag, s.Value); err == nil && s.Value != "" {
			flags = append(flags, checked)
		}
	}
	if o.HeaderRow != 0 {
		flags = append(flags, setting(table.HeaderRow, max(0, o.HeaderRow)))
	}
	return flags
}

func setting(flag table.Flag, n int) table.Setting {
	return flag.Is(strconv.Itoa(n))
}

// Found is a layout that gives a record's digest.
type Found struct {
	Layout table.Options
	// Lines is how many lines the text had, if it has since gained more at its end; otherwise 0.
	Lines int
}

// Search says what to look for.
type Search struct {
	Options Options
	Digests []string
	// Thorough tries more layouts, and also looks for a text that has since gained lines.
	Thorough bool
}

// In returns the layout of each digest that content can give.
func (s Search) In(ctx context.Context, content io.ReaderAt) map[string]Found {
	const quickBytes, thoroughBytes, fewestTries = 32 << 20, 512 << 20, 3
	found := map[string]Found{}
	for _, t := range s.texts(ctx, content) {
		budget := int64(quickBytes)
		if s.Thorough {
			budget = thoroughBytes
		}
		tried := 0
		for _, c := range t.candidates(s.Options) {
			if ctx.Err() != nil || len(found) == len(s.Digests) || budget < 0 && (tried >= fewestTries || !s.Thorough) {
				break
			}
			budget -= s.try(t, c, s.Thorough && tried < fewestTries, found)
			tried++
		}
	}
	return found
}

// text is what format 1 took the digest of: decoded text, or a workbook or JSON rewritten as CSV.
type text struct {
	io.ReaderAt
	head      []byte
	separator record.Separator // if it is not the user's own
	names     []string         // of JSON records
	layout    table.Options    // what every layout of it has
	likely    *layout.Layout   // today's layout, if there is one
}

func (s Search) texts(ctx context.Context, content io.ReaderAt) []text {
	head, _ := source.ReadUpTo(content, make([]byte, 8), 0)
	if document.IsBinary(head) {
		return sheetTexts(ctx, content, s.Options.Sheet)
	}
	flags := s.Options.Flags().Without(table.Sheet)
	plain, err := source.Open(ctx, content, flags.With(table.Delimiter.Is("comma")), nil)
	if err != nil || plain.Packed {
		return nil
	}
	if s.Options.Delimiter == "" && document.IsJSON(plain.Head) {
		return jsonText(plain)
	}
	likely, _ := layout.Find(plain, flags.With(table.Transpose.Is("false"), table.Align.Is("left")))
	own := text{ReaderAt: plain, head: plain.Head, likely: likely}
	if likely == nil || likely.Text == plain {
		return []text{own}
	}
	// Columns of fixed width.
	return []text{{ReaderAt: likely.Text, head: likely.Text.Head, separator: '\t', likely: likely}, own}
}

// candidate is one layout to try.
type candidate struct {
	separator record.Separator
	start     int
	names     []string
	layout    table.Options
	rank      int
}

type line struct {
	fields         []cell.Field
	number, offset int
}

func (t text) lines(separator record.Separator, from int) (lines []line) {
	const most = 1000
	offset, number := 0, 1
	for offset < len(t.head) && len(lines) < most {
		fields, size, count := record.Format{Separator: separator}.Split(t.head[offset:], nil)
		for j, f := range fields { // Markdown's bold was part of a name
			if written := bytes.TrimSpace(t.head[offset:][f.From:f.To]); bytes.HasPrefix(written, []byte("**")) {
				fields[j].Text = written
			}
		}
		if number >= from && record.Filled(fields) > 0 {
			lines = append(lines, line{fields, number, offset})
		}
		offset, number = offset+size, number+count
	}
	return append(lines, line{nil, number, offset})
}

// candidates lists the layouts to try, those nearest to today's first.
func (t text) candidates(o Options) (all []candidate) {
	if t.names != nil {
		return []candidate{{separator: ',', names: t.names}}
	}
	separators := []record.Separator{',', ';', '\t', record.Spaces, record.Gaps, '|'}
	if t.likely != nil {
		others := slices.DeleteFunc(separators, func(s record.Separator) bool { return s == t.likely.Format.Separator })
		separators = append([]record.Separator{t.likely.Format.Separator}, others...)
	}
	if t.separator != 0 {
		separators = []record.Separator{t.separator}
	}
	for place, separator := range separators {
		if !separator.Aligned() && place > 0 && bytes.IndexByte(t.head, byte(separator)) < 0 {
			continue
		}
		lines := t.lines(separator, o.HeaderRow)
		likely := 1
		if t.likely != nil {
			likely, _ = slices.BinarySearchFunc(lines, t.likely.StartLine,
				func(l line, number int) int { return l.number - number })
		}
		const around, furthestHeader = 40, 8
		for first := max(0, likely-around); first < min(len(lines), likely+around); first++ {
			rank := 2*max(first-likely, likely-first) + 3*min(place, 1)
			all = append(all, t.candidate(separator, lines, -1, first, nil, rank+1))
			for header := first - 1; header >= 0; header-- {
				// Any comment with a word for each column could be taken for the header.
				distance, spare := first-1-header, len(lines[header].fields)-len(lines[first].fields)
				if distance >= furthestHeader && (first != likely || spare < 0 || spare > 1) {
					continue
				}
				for variant, names := range headerVariants(lines[header].fields) {
					all = append(all, t.candidate(separator, lines, header, first, names,
						rank+min(distance, furthestHeader)+min(variant, 2)))
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
	return all
}

// headerVariants gives the names that a line could have been taken for: as
// written or without an opening mark, and each also as names over R's row names.
func headerVariants(fields []cell.Field) (variants [][]string) {
	var names []string
	for _, f := range fields[:record.Filled(fields)] {
		names = append(names, string(cell.Unguard(f.Text)))
	}
	variants = append(variants, names)
	bare := string(cell.Trim(bytes.TrimLeft(fields[0].Text, "#%")))
	if bare == "" && names[0] != "" || bytes.HasSuffix(fields[0].Text, []byte(":")) {
		variants = append(variants, names[1:])
	}
	if bare != "" && bare != string(fields[0].Text) {
		variants = append(variants, append([]string{bare}, names[1:]...))
	}
	for _, v := range variants {
		variants = append(variants, append([]string{rowNames}, v...))
	}
	return variants
}

// rowNames stands for the blank name that was put over R's row names.
const rowNames = "\x00"

func (t text) candidate(separator record.Separator, lines []line, header, first int, names []string,
	rank int) candidate {
	c := candidate{separator: separator, start: lines[first].offset, names: slices.Clone(names), rank: rank}
	c.layout = table.Options{
		table.Transpose.Is("false"), setting(table.HeaderRow, 0), setting(table.FirstLine, lines[first].number),
	}
	if t.separator == 0 {
		c.layout = append(c.layout, table.Delimiter.Is(separator.String()))
	}
	if header < 0 {
		return c
	}
	// The table was as wide as its usual row.
	longer := 0
	for _, l := range lines[first : len(lines)-1] {
		if record.Filled(l.fields) > len(lines[header].fields) {
			longer++
		}
	}
	side := "strict"
	if len(names) > 0 && names[0] == rowNames {
		side, c.names[0] = "right", ""
	} else if 2*longer >= len(lines)-1-first {
		side = "left"
	}
	c.layout = c.layout.With(setting(table.HeaderRow, lines[header].number), table.Align.Is(side))
	return c
}

// try adds any digest that a candidate gives to found, and returns the bytes that it hashed.
func (s Search) try(t text, c candidate, shorter bool, found map[string]Found) (hashed int64) {
	const overhead, maxLines = 200, 2_000_000
	digest := sha256.New()
	fmt.Fprintf(digest, "%d %d %q\n", c.separator, c.start, c.names)
	check := func(digest hash.Hash, lines int, more ...table.Setting) {
		if sum := hex.EncodeToString(digest.Sum(nil)); slices.Contains(s.Digests, sum) {
			found[sum] = Found{t.layout.With(c.layout...).With(more...), lines}
		}
	}
	lines, buffer := 0, make([]byte, min(len(t.head)+1, 1<<20))
	for {
		chunk, err := source.ReadUpTo(t, buffer, hashed)
		if err != nil || len(chunk) == 0 {
			break
		}
		hashed += int64(len(chunk))
		// The text may once have ended before or after any line end.
		for end := bytes.IndexAny(chunk, "\r\n"); shorter && end >= 0 &&
			lines < maxLines; end = bytes.IndexAny(chunk, "\r\n") {
			next := record.PastLineEnd(chunk, end)
			lines++
			digest.Write(chunk[:end])
			check(digest, lines)
			digest.Write(chunk[end:next])
			check(digest, lines)
			chunk = chunk[next:]
		}
		digest.Write(chunk)
	}
	check(digest, 0)
	// A second table added its header's line to the digest.
	for second := 3; c.rank <= 4 && second <= min(maxLines/20, int(hashed/3)) && len(found) < len(s.Digests); second++ {
		longer, _ := digest.(hash.Cloner).Clone() // SHA-256 never fails to
		fmt.Fprintf(longer, "\nabove line %d", second)
		check(longer, 0, setting(table.LastLine, second-1))
	}
	return hashed + overhead
}
