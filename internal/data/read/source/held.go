package source

import (
	"crypto/rand"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
)

// MaxHeldBytes is the limit on input that cannot be read twice, and so must be held.
const MaxHeldBytes = 1 << 30

// ErrHeldBytes refuses more than MaxHeldBytes.
var ErrHeldBytes = errors.New("more than 1 GiB, which is the limit for anything but a UTF-8 text file " +
	"given by its path")

const (
	maxInMemory = 8 << 20 // a longer stream is kept in a nameless file
	chunkBytes  = 256 << 10
)

// Held lets a stream be read at any offset, and again. It takes from the stream
// only as much as has been asked for.
type Held struct {
	mu     sync.Mutex
	stream io.Reader
	chunks [][]byte // the first are nil once they are in the file
	size   int64
	err    error // io.EOF once the stream has ended

	file   *os.File
	filed  int  // chunks
	noRoom bool // the file cannot be made or written, so memory must serve
}

// Hold starts to hold a stream.
func Hold(stream io.Reader) *Held { return &Held{stream: stream} }

// ReadAt waits until the stream has come that far.
func (h *Held) ReadAt(p []byte, offset int64) (n int, err error) {
	h.mu.Lock()
	for h.err == nil && h.size < offset+int64(len(p)) {
		var more int
		more, h.err = h.stream.Read(h.room())
		h.grow(more)
	}
	file, inFile := h.file, int(max(0, min(int64(len(p)), int64(h.filed)*chunkBytes-offset)))
	n = inFile
	for at := offset + int64(n); n < len(p) && at < h.size; at = offset + int64(n) {
		n += copy(p[n:], h.chunks[at/chunkBytes][at%chunkBytes:])
	}
	if n < len(p) {
		err = h.err
	}
	h.mu.Unlock()
	if inFile > 0 {
		if n, err := file.ReadAt(p[:inFile], offset); err != nil {
			return n, err
		}
	}
	return n, err
}

// Write appends to a Held that has no stream.
func (h *Held) Write(p []byte) (n int, err error) {
	for n < len(p) {
		more := copy(h.room(), p[n:])
		h.grow(more)
		n += more
	}
	if errors.Is(h.err, ErrHeldBytes) {
		return n, h.err
	}
	return n, nil
}

// room is the free part of the last chunk.
func (h *Held) room() []byte {
	if h.size == int64(len(h.chunks))*chunkBytes {
		spare := h.fileChunks()
		h.chunks = append(h.chunks, slices.Grow(spare, chunkBytes))
	}
	last := h.chunks[len(h.chunks)-1]
	return last[len(last):chunkBytes]
}

// fileChunks moves the chunks of a long stream, which are full, out of memory. It gives one to be used again, or nil.
func (h *Held) fileChunks() (spare []byte) {
	for h.size > maxInMemory && h.stream != nil && !h.noRoom && h.filed < len(h.chunks) {
		var err error
		if h.file == nil {
			h.file, err = NamelessFile()
		}
		if err == nil {
			_, err = h.file.Write(h.chunks[h.filed])
		}
		if h.noRoom = err != nil; !h.noRoom {
			spare, h.chunks[h.filed] = h.chunks[h.filed][:0], nil
			h.filed++
		}
	}
	return spare
}

func (h *Held) grow(n int) {
	last := &h.chunks[len(h.chunks)-1]
	*last = (*last)[:len(*last)+n]
	h.size += int64(n)
	if h.size > MaxHeldBytes {
		h.err = ErrHeldBytes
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

// NamelessFile is a temporary file that the system removes once it is closed, however the program ends.
func NamelessFile() (*os.File, error) {
	const deleteOnClose = 0x04000000 // Windows' FILE_FLAG_DELETE_ON_CLOSE
	path, flags := filepath.Join(os.TempDir(), "fulcrum-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL
	if runtime.GOOS == "windows" {
		return os.OpenFile(path, flags|deleteOnClose, 0o600)
	}
	file, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return nil, err
	}
	return file, os.Remove(path)
}
