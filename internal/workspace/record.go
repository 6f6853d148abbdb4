package workspace

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"time"

	"fulcrum/internal/dataset"
)

// Why a stored file cannot be used.
var (
	errDamaged = errors.New("is damaged")
	errNewer   = errors.New("is from a newer version of fulcrum")
)

// header is a record's first line. One line for each edit follows, then a checksum.
type header struct {
	Version  int              `json:"version"`
	Saved    time.Time        `json:"saved"`
	Source   origin           `json:"source"`
	Table    *storedTable     `json:"table,omitempty"`
	Analysis dataset.Analysis `json:"axes"`
	Done     int              `json:"done"` // the edits in force; the rest can be redone
}

// encodeRecord joins a header and lines of edits, each ending in a newline.
func encodeRecord(h header, edits [][]byte) ([]byte, error) {
	first, err := json.Marshal(h)
	if err != nil {
		return nil, err
	}
	content := bytes.Join(slices.Concat([][]byte{first, {'\n'}}, edits), nil)
	return append(content, checksumLine(content)...), nil
}

func checksumLine(content []byte) []byte {
	return fmt.Appendf(nil, "{\"crc32\":%d}\n", crc32.ChecksumIEEE(content))
}

// checkVersion looks at nothing else, because a newer format may change the rest.
func checkVersion(object []byte) error {
	var stored struct{ Version int }
	switch err := json.Unmarshal(object, &stored); {
	case err != nil || stored.Version < 1:
		return errDamaged
	case stored.Version > version:
		return errNewer
	}
	return nil
}

// readHeader reads the first line alone, and so cannot vouch for the rest.
func readHeader(r io.Reader) (header, error) {
	const longest = 1 << 20
	var h header
	line, err := bufio.NewReader(io.LimitReader(r, longest)).ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return h, err
	}
	if err := checkVersion(line); err != nil {
		return h, err
	}
	if json.Unmarshal(line, &h) != nil {
		return h, errDamaged
	}
	return h, nil
}

// parseRecord checks a whole record, and returns its header and its lines of edits.
func parseRecord(content []byte) (h header, edits []byte, err error) {
	if h, err = readHeader(bytes.NewReader(content)); err != nil {
		return h, nil, err
	}
	last := bytes.LastIndexByte(content[:len(content)-1], '\n') + 1
	_, edits, found := bytes.Cut(content[:last], []byte("\n"))
	if !found || !bytes.Equal(content[last:], checksumLine(content[:last])) || h.Done < 0 || h.Done > countLines(edits) {
		return h, nil, errDamaged
	}
	return h, edits, nil
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }
