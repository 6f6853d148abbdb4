package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAHeldStreamReadsLikeAFile(t *testing.T) {
	text := strings.Repeat("0123456789", chunkBytes/4)
	if err := iotest.TestReader(io.NewSectionReader(Hold(iotest.HalfReader(strings.NewReader(text))),
		0, int64(len(text))), []byte(text)); err != nil {
		t.Error(err)
	}
}

func TestAStreamIsTakenOnlyAsFarAsAsked(t *testing.T) {
	failure := errors.New("too far")
	held := Hold(io.MultiReader(strings.NewReader("abcdef"), iotest.ErrReader(failure)))
	if got, err := ReadUpTo(held, make([]byte, 2), 3); string(got) != "de" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := ReadUpTo(held, make([]byte, 9), 0); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestListsAreToldFromTables(t *testing.T) {
	for text, want := range map[string][]string{
		"height (cm): 150, 160, 170\nweight: 50, 60, 65\n":          {"height (cm)", "weight"},
		"names = ['Al', 'Bo']\na = [1, 2]\nb = [3, 4]\n":            {"names", "a", "b"},
		"L1={1,2,3}\nL2={4,5,6}":                                    {"L1", "L2"},
		"Range: 1, 10\nGain: 2, 4\nx,y\n1,2\n3,4\n":                 nil,
		"Start: 10:30\nOperator: Al\nx,y\n1,2\n":                    nil,
		"x = [1, 2, 3]\n":                                           nil,
		"Run 1: dose,resp\nRun 2: dose,resp\nA,1.5,2\nB,2.5,3\nC,4": nil,
	} {
		opened, err := Open(t.Context(), strings.NewReader(text), nil, nil)
		if err != nil || !slices.Equal(opened.Names, want) {
			t.Errorf("%q: got %+v, %v", text, opened, err)
		}
	}
}

func TestALongStreamLeavesMemoryIfItCan(t *testing.T) {
	text := strings.Repeat("0123456789", maxInMemory/9)
	for folder, isFiled := range map[string]bool{t.TempDir(): true, filepath.Join(t.TempDir(), "absent"): false} {
		t.Setenv("TMPDIR", folder)
		t.Setenv("TMP", folder)
		held := Hold(strings.NewReader(text))
		for _, offset := range []int{0, len(text) - 3*chunkBytes + 5, 7, len(text) - 1} {
			got, err := ReadUpTo(held, make([]byte, 3*chunkBytes), int64(offset))
			if err != nil || string(got) != text[offset:min(len(text), offset+3*chunkBytes)] {
				t.Errorf("at %d: %d bytes, %v", offset, len(got), err)
			}
		}
		left, _ := os.ReadDir(folder)
		if (held.tail.Len() < maxInMemory) != isFiled || len(left) > 0 && runtime.GOOS != "windows" {
			t.Errorf("in %s: %d bytes are in memory, and it holds %v", folder, held.tail.Len(), left)
		}
		held.file.Close()
	}
}

func TestCancellingEndsTheReadingOfAWorkbook(t *testing.T) {
	content, err := os.ReadFile("../document/testdata/kinds.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = openDocument(ctx, bytes.NewReader(content), nil, func(*Text) bool { return true })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
