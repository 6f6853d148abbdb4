package workspace

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/store/workspace/format1"
)

// origin says which data a record's edits were made to, and how to read them again.
type origin struct {
	Kind   dataset.Kind `json:"kind"`
	Name   string       `json:"name"`
	Path   string       `json:"path,omitempty"` // percent-encoded: a path need not be UTF-8
	Digest string       `json:"digest,omitempty"`
	// Replaced says that the edits are to the stored copy, which a save has since replaced with the content of Digest.
	Replaced bool `json:"replaced,omitempty"`

	Flags   table.Options `json:"flags,omitempty"`
	Layout  table.Options `json:"layout,omitempty"`
	Columns []string      `json:"columns,omitempty"`
	Rows    int           `json:"rows"`
	// RowsDigest covers the values in the table, so it is the same for a file that has gained rows.
	RowsDigest string `json:"rows_digest,omitempty"`

	Options format1.Options `json:"options,omitzero"` // format 1 had these in place of Flags and Layout
}

// placeOf is the part of an origin that is known before the source is read.
func placeOf(source *dataset.Source) origin {
	return origin{Kind: source.Kind, Name: source.Name, Path: (&url.URL{Path: source.Path}).EscapedPath(),
		Digest: source.Digest}
}

func originOf(source *dataset.Source) (origin, error) {
	o, t := placeOf(source), source.Table
	if t.Reading.Lean {
		return o, errors.New("only some of the columns were read")
	}
	o.Replaced, o.Flags, o.Layout = source.Replaced, t.Reading.Options, t.Reading.Layout
	o.Columns, o.Rows, o.RowsDigest = t.Names(), t.Rows, rowsDigest(t.Columns, t.Rows)
	return o, nil
}

// builtIn reports whether the data are a sample or the blank chart.
func (o origin) builtIn() bool { return o.Kind == dataset.FromSample || o.Kind == dataset.Drawn }

// fleeting reports whether the data cannot be had again unless they are stored.
func (o origin) fleeting() bool { return o.Replaced || !o.builtIn() && o.Kind != dataset.FromFile }

// contentKey is the same for the same bytes, wherever they came from.
func (o origin) contentKey() string {
	if o.builtIn() || o.Kind == dataset.Generated {
		return key(string(o.Kind), o.Name, o.Digest)
	}
	return key(o.Digest)
}

// placeKey is the same for a file or a sample whose content has changed.
func (o origin) placeKey() string {
	if o.Kind == dataset.FromFile {
		return key(string(o.Kind), o.Path)
	}
	return key(string(o.Kind), o.Name)
}

func key(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\n")))
	return fmt.Sprintf("%x", sum[:12])
}
