package disk

import (
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
)

// copied is a large file's content. It is read from the file until a private copy is ready, and from then
// on no other program can change it. If there is no room for a copy, the file serves throughout.
type copied struct {
	original *io.SectionReader
	private  atomic.Pointer[os.File]
	done     chan struct{}
}

func startCopy(original *io.SectionReader) *copied {
	c := &copied{original: original, done: make(chan struct{})}
	go func() {
		defer close(c.done)
		file, err := namelessFile()
		if err != nil {
			return
		}
		if _, err := io.CopyN(file, io.NewSectionReader(original, 0, original.Size()), original.Size()); err != nil {
			file.Close()
			return
		}
		c.private.Store(file)
	}()
	return c
}

func (c *copied) ReadAt(p []byte, offset int64) (int, error) {
	if file := c.private.Load(); file != nil {
		return file.ReadAt(p, offset)
	}
	return c.original.ReadAt(p, offset)
}

// Size gives the content's length in bytes.
func (c *copied) Size() int64 { return c.original.Size() }

// namelessFile is a temporary file that the system removes once it is closed, however the program ends.
func namelessFile() (*os.File, error) {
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
