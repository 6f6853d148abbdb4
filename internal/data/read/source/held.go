package source

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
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
	err    error // io.EOF once the stream has ended
	size   int64
	tail   bytes.Buffer // what is not in the file

	file   *os.File
	noRoom error // why the file cannot be made or written, so that memory must serve
}

// Hold starts to hold a stream.
func Hold(stream io.Reader) *Held { return &Held{stream: stream} }

// ReadAt waits until the stream has come that far.
func (h *Held) ReadAt(p []byte, offset int64) (n int, err error) {
	h.mu.Lock()
	for end := offset + int64(len(p)); h.err == nil && h.size < end; {
		more, err := io.CopyN(&h.tail, h.stream, min(end-h.size, chunkBytes))
		h.err = cmp.Or(h.grew(more), err)
	}
	file, filed := h.file, h.size-int64(h.tail.Len())
	inFile := int(max(0, min(int64(len(p)), filed-offset)))
	n, _ = bytes.NewReader(h.tail.Bytes()).ReadAt(p[inFile:], max(0, offset-filed))
	if n += inFile; n < len(p) {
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

// grew counts the bytes that were added to the tail, and moves that of a long stream out of memory.
func (h *Held) grew(n int64) error {
	if h.size += n; h.size > MaxHeldBytes {
		return ErrHeldBytes
	}
	if h.tail.Len() < chunkBytes || h.noRoom != nil {
		return nil
	}
	if h.size <= maxInMemory {
		h.tail.Grow(maxInMemory + 2*chunkBytes - h.tail.Len()) // once, since doubling would take four times as much
		return nil
	}
	if h.file == nil {
		h.file, h.noRoom = NamelessFile()
	}
	if h.noRoom == nil {
		_, h.noRoom = h.tail.WriteTo(h.file) // what is not written stays
	}
	if h.noRoom == nil && h.tail.Cap() > maxInMemory {
		h.tail = bytes.Buffer{}
	}
	return nil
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
