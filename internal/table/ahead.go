package table

import (
	"bytes"
	"cmp"
	"context"
	"io"
)

// aheadReader passes on its first bytes as they come, and then takes in all the
// rest at once. JSON is far slower to parse than to read, so this finds an early
// mistake without reading on, and an endless pipe without parsing it.
type aheadReader struct {
	ctx    context.Context
	input  io.Reader
	direct int // bytes still to pass on as they come
	chunks []*bytes.Reader
	ended  bool
	err    error // kept, because the JSON decoder may ask again
}

func (a *aheadReader) Read(buffer []byte) (int, error) {
	if a.direct > 0 {
		n, err := a.input.Read(buffer)
		a.direct -= n
		return n, err
	}
	for !a.ended && a.err == nil {
		chunk := make([]byte, blockBytes)
		var n int
		n, a.ended, a.err = fill(a.input, chunk)
		a.chunks = append(a.chunks, bytes.NewReader(chunk[:n]))
	}
	if err := cmp.Or(a.err, a.ctx.Err()); err != nil {
		return 0, err
	}
	for len(a.chunks) > 1 && a.chunks[0].Len() == 0 {
		a.chunks[0], a.chunks = nil, a.chunks[1:]
	}
	return a.chunks[0].Read(buffer)
}
