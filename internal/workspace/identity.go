package workspace

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/save"
	"fulcrum/internal/table"
)

// origin says which data a record's edits were made to, and how to load them again.
type origin struct {
	Kind    dataset.Kind `json:"kind"`
	Name    string       `json:"name"`
	Path    string       `json:"path,omitempty"` // percent-encoded: a path need not be UTF-8
	Options readOptions  `json:"options,omitzero"`
	Digest  string       `json:"digest,omitempty"`
}

type readOptions struct {
	Sheet     string `json:"sheet,omitempty"`
	Encoding  string `json:"encoding,omitempty"`
	Delimiter string `json:"delimiter,omitempty"`
	Decimal   string `json:"decimal,omitempty"`
	DateOrder string `json:"date_order,omitempty"`
	HeaderRow int    `json:"header_row,omitempty"`
}

func (o readOptions) forTable() table.Options {
	return table.Options{
		Sheet: o.Sheet, Encoding: o.Encoding, Delimiter: o.Delimiter,
		Decimal: o.Decimal, DateOrder: o.DateOrder, HeaderRow: o.HeaderRow,
	}
}

func originOf(source *dataset.Source) (origin, error) {
	read := source.Options
	o := origin{
		Kind: source.Kind, Name: source.Name, Path: (&url.URL{Path: source.Path}).EscapedPath(), Digest: source.Table.Digest,
		Options: readOptions{read.Sheet, read.Encoding, read.Delimiter, read.Decimal, read.DateOrder, read.HeaderRow},
	}
	switch {
	case o.Digest != "" || o.Kind == dataset.Drawn:
		return o, nil
	case o.Kind != dataset.Generated:
		return o, errors.New("only some of the columns were read")
	}
	hash := sha256.New()
	err := save.Table(hash, source.Table)
	o.Digest = hex.EncodeToString(hash.Sum(nil))
	return o, err
}

// builtIn reports whether the data go by a name of ours, which is part of their identity.
func (o origin) builtIn() bool {
	return o.Kind == dataset.FromSample || o.Kind == dataset.Drawn || o.Kind == dataset.Generated
}

// fleeting reports whether the data cannot be had again unless they are stored.
func (o origin) fleeting() bool {
	return o.Kind == dataset.FromPipe || o.Kind == dataset.FromPaste || o.Kind == dataset.Generated
}

// contentKey is the same for the same content read the same way, wherever it
// came from. Of the options, the digest already reflects all but these two.
func (o origin) contentKey() string {
	if o.builtIn() {
		return key(string(o.Kind), o.Name, o.Digest)
	}
	decimal := strings.NewReplacer(".", "dot", "point", "dot", "period", "dot", ",", "comma").Replace(strings.ToLower(o.Options.Decimal))
	return key(o.Digest, decimal, strings.ToLower(o.Options.DateOrder))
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
