package workspace

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"time"

	"fulcrum/internal/data/dataset"
)

// Why a stored file cannot be used.
var (
	errDamaged = errors.New("is damaged")
	errNewer   = errors.New("is from a newer version of fulcrum")
)

// header is a record's first line. The fingerprints follow (not in format 1), then a line for each edit, then a
// checksum.
type header struct {
	Version  int              `json:"version"`
	Saved    time.Time        `json:"saved"`
	Source   origin           `json:"source"`
	Data     *storedData      `json:"table,omitempty"`
	Analysis dataset.Analysis `json:"axes"`
	Done     int              `json:"done"` // the edits in force; the rest can be redone
	// Continues says that the work was resumed or saved. It then replaces earlier work even with no edit in force.
	Continues bool `json:"continues,omitempty"`
	// Chosen says that the user chose the analysis, which is then worth bringing back even with no edit.
	Chosen bool `json:"chosen,omitempty"`
}

// hasNoEdits reports whether the record has no edit in force, and does not continue work that had one.
func (h header) hasNoEdits() bool { return h.Done == 0 && !h.Continues }

// isSlight reports whether it has no formula either, and so would take moments to make again.
func (h header) isSlight() bool { return h.hasNoEdits() && !h.Analysis.HasFormulas() }

// isEmpty reports whether the record holds only edits that were all undone.
func (h header) isEmpty() bool { return h.isSlight() && !h.Chosen }

// encodeRecord joins the parts of a record. Each edit ends in a newline.
func encodeRecord(h header, prints fingerprints, edits [][]byte) ([]byte, error) {
	var content bytes.Buffer
	lines := json.NewEncoder(&content)
	if err := errors.Join(lines.Encode(h), lines.Encode(prints)); err != nil {
		return nil, err
	}
	content.Write(bytes.Join(edits, nil))
	return append(content.Bytes(), checksumLine(content.Bytes())...), nil
}

func checksumLine(content []byte) []byte {
	return fmt.Appendf(nil, "{\"crc32\":%d}\n", crc32.ChecksumIEEE(content))
}

// checkVersion looks at nothing else, because a newer format may change the rest.
func checkVersion(object []byte, newest int) error {
	var stored struct{ Version int }
	switch err := json.Unmarshal(object, &stored); {
	case err != nil || stored.Version < 1:
		return errDamaged
	case stored.Version > newest:
		return errNewer
	}
	return nil
}

// readHeader reads the first line alone, and so cannot vouch for the rest.
func readHeader(r io.Reader) (header, error) {
	const longest = 8 << 20                       // it holds the names of the columns
	h := header{Analysis: dataset.Plotting(0, 1)} // a role that was not stored has no column
	line, err := bufio.NewReader(io.LimitReader(r, longest)).ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return h, err
	}
	if err := checkVersion(line, version); err != nil {
		return h, err
	}
	if json.Unmarshal(line, &h) != nil {
		return h, errDamaged
	}
	return h, nil
}

// parseRecord checks a whole record.
func parseRecord(content []byte) (w Work, err error) {
	w.header, err = readHeader(bytes.NewReader(content))
	if err != nil {
		return w, err
	}
	last := bytes.LastIndexByte(content[:len(content)-1], '\n') + 1
	_, rest, sound := bytes.Cut(content[:last], []byte("\n"))
	w.edits = rest
	if w.header.Version > 1 {
		var prints []byte
		prints, w.edits, _ = bytes.Cut(rest, []byte("\n"))
		sound = json.Unmarshal(prints, &w.prints) == nil
	}
	if !sound || !bytes.Equal(content[last:], checksumLine(content[:last])) || w.header.Done < 0 ||
		w.header.Done > countLines(w.edits) {
		return w, errDamaged
	}
	return w, nil
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }
