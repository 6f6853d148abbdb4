package disk

import (
	"io"
	"os"
	"sync/atomic"

	"fulcrum/internal/data/read/source"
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
		file, err := source.NamelessFile()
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
