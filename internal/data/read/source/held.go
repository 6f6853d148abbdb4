package source

import (
	"errors"
	"io"
	"math"
	"sync"
)

// MaxHeldBytes is the limit on input that cannot be read twice, and so must stay in memory.
const MaxHeldBytes = 1 << 30

// errHeldBytes refuses more than MaxHeldBytes.
var errHeldBytes = errors.New("more than 1 GiB, which is the limit for anything but a UTF-8 text file " +
	"given by its path")

const chunkBytes = 256 << 10

// Held lets a stream be read at any offset, and again. It takes from the stream
// only as much as has been asked for.
type Held struct {
	mu     sync.Mutex
	stream io.Reader
	chunks [][]byte
	size   int64
	err    error // io.EOF once the stream has ended
}

// Hold starts to hold a stream.
func Hold(stream io.Reader) *Held { return &Held{stream: stream} }

// ReadAt waits until the stream has come that far.
func (h *Held) ReadAt(p []byte, offset int64) (n int, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for h.err == nil && h.size < offset+int64(len(p)) {
		var more int
		more, h.err = h.stream.Read(h.room())
		h.grow(more)
	}
	for ; n < len(p) && offset < h.size; offset += chunkBytes - offset%chunkBytes {
		n += copy(p[n:], h.chunks[offset/chunkBytes][offset%chunkBytes:])
	}
	if n < len(p) {
		return n, h.err
	}
	return n, nil
}

// Write appends to a Held that has no stream.
func (h *Held) Write(p []byte) (n int, err error) {
	for n < len(p) {
		more := copy(h.room(), p[n:])
		h.grow(more)
		n += more
	}
	if errors.Is(h.err, errHeldBytes) {
		return n, h.err
	}
	return n, nil
}

// room is the free part of the last chunk.
func (h *Held) room() []byte {
	if h.size == int64(len(h.chunks))*chunkBytes {
		h.chunks = append(h.chunks, make([]byte, 0, chunkBytes))
	}
	last := h.chunks[len(h.chunks)-1]
	return last[len(last):chunkBytes]
}

func (h *Held) grow(n int) {
	last := &h.chunks[len(h.chunks)-1]
	*last = (*last)[:len(*last)+n]
	h.size += int64(n)
	if h.size > MaxHeldBytes {
		h.err = errHeldBytes
	}
}

// Stream reads content from its start.
func Stream(content io.ReaderAt) io.Reader { return io.NewSectionReader(content, 0, math.MaxInt64) }

// knownSize is the size of content that has one before it is read, or else 0.
func knownSize(content io.ReaderAt) int64 {
	if sized, ok := content.(interface{ Size() int64 }); ok {
		return sized.Size()
	}
	return 0
}

// size waits for the end of the content if need be.
func size(content io.ReaderAt) (int64, error) {
	if known := knownSize(content); known > 0 {
		return known, nil
	}
	return io.Copy(io.Discard, Stream(content))
}

// ReadUpTo reads n bytes from an offset, or as many as there are.
func ReadUpTo(content io.ReaderAt, buffer []byte, offset int64) ([]byte, error) {
	n, err := content.ReadAt(buffer, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return buffer[:n], err
}
