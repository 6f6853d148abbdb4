// Package load reads a stream or a built-in sample into a data set. It opens no file.
package load

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/read"
	"fulcrum/internal/data/read/document"
	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/samples"
)

// ErrNoSource is returned for a name that is neither a file nor a sample.
var ErrNoSource = errors.New("no such file or sample")

// BuiltIn loads a sample or the blank chart. It touches no file.
func BuiltIn(name string, request dataset.Request) (*dataset.Dataset, error) {
	if name == dataset.Blank {
		request.Columns.X, request.Columns.Y = cmp.Or(request.Columns.X, "1"), cmp.Or(request.Columns.Y, "2")
		empty := table.New(table.Numbers("x", nil), table.Numbers("y", nil))
		return dataset.Start(&dataset.Source{Kind: dataset.Drawn, Name: dataset.Blank, Table: empty}, request)
	}
	sample, found := samples.Find(name)
	if !found {
		return nil, fmt.Errorf("%s: %w", format.Name(name), ErrNoSource)
	}
	unread := dataset.Source{Kind: dataset.FromSample, Name: sample.Name, Sample: sample,
		Content: bytes.NewReader(sample.CSV())}
	loaded, err := Table(context.Background(), unread, dataset.Request{})
	if err != nil {
		return nil, err
	}
	asked, choice := request.Columns, &request.Columns
	choice.Label = cmp.Or(asked.Label, sample.Label)
	// A sample's other columns are suggestions for its own x and y.
	if asked.X == "" && asked.Y == "" {
		choice.X, choice.Y = "1", "2"
		choice.Group, choice.Size = cmp.Or(asked.Group, sample.Group), cmp.Or(asked.Size, sample.Size)
		if request.Degree == 0 && !request.Origin {
			choice.Control = cmp.Or(asked.Control, sample.Control)
		}
	}
	return dataset.Start(loaded, request)
}

// Stream is a source, not yet read, whose content can be had only once.
func Stream(kind dataset.Kind, name string, r io.Reader) dataset.Source {
	return dataset.Source{Kind: kind, Name: name, Content: source.Hold(r)}
}

// Pasted is a source, not yet read, of text that came through a terminal.
func Pasted(text string) dataset.Source {
	// Terminals send each LF as CR, so a CRLF may come as two.
	if !strings.ContainsAny(strings.ReplaceAll(text, "\r\r", ""), "\r\n") {
		text = strings.ReplaceAll(text, "\r\r", "\r")
	}
	// A paste is text. Without this, a few bytes that unpack to a gigabyte could come from a guest.
	text = strings.ToValidUTF8(text, "\ufffd")
	if strings.HasPrefix(text, "PK\x03\x04") || strings.HasPrefix(text, "PAR1") {
		text = "\n" + text
	}
	content := bytes.NewReader(record.WithLF([]byte(text)))
	return dataset.Source{Kind: dataset.FromPaste, Name: "pasted table", Content: content}
}

// MayBeTable reports whether text can hold more than one row: it has several lines, or is JSON or pairs.
func MayBeTable(text string) bool {
	return strings.ContainsAny(strings.TrimSpace(text), "\r\n") || document.IsJSON([]byte(text)) ||
		source.IsPairs([]byte(text))
}

// Read reads a source's content and starts work on it. Its error may wrap a *table.Question.
func Read(ctx context.Context, unread dataset.Source, request dataset.Request) (*dataset.Dataset, error) {
	loaded, err := Table(ctx, unread, request)
	if err != nil {
		return nil, err
	}
	return dataset.Start(loaded, request)
}

// Table gives the source with its content read as the request says.
func Table(ctx context.Context, s dataset.Source, request dataset.Request) (*dataset.Source, error) {
	how := read.Request{Options: request.Options, Layout: request.Layout, Progress: request.Progress}
	if request.Lean {
		how.Only = request.Only
	}
	var err error
	s.Notice = ""
	s.Table, err = read.Table(ctx, s.Content, how)
	if err == nil && !request.Lean && s.Digest == "" {
		s.Digest, err = Digest(ctx, s.Content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	return &s, nil
}

// Digest is the SHA-256 of content, in hex. When ctx ends it returns at once, even if the content is blocked.
func Digest(ctx context.Context, content io.ReaderAt) (string, error) {
	return read.Await(ctx, func() (_ string, err error) {
		hash := sha256.New()
		for stream := source.Stream(content); err == nil && ctx.Err() == nil; {
			_, err = io.CopyN(hash, stream, 16<<20)
		}
		if !errors.Is(err, io.EOF) {
			return "", cmp.Or(err, ctx.Err())
		}
		return hex.EncodeToString(hash.Sum(nil)), nil
	})
}
