package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers is the table in docs/architecture.md. A package imports only those after it.
var layers = strings.Fields(`
	internal/tools . internal/cli internal/classroom internal/terminal model views
	internal/report internal/figure internal/lesson internal/workspace internal/save internal/safefile
	internal/chart internal/sim internal/study internal/load internal/read internal/dataset samples
	internal/points internal/table internal/format internal/parallel stats`)

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return path == layer || strings.HasPrefix(path, layer+"/") })
}

func TestImportsRunOneWay(t *testing.T) {
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); name == "testdata" || name == "dist" || path != "." && name[0] == '.' {
			return filepath.SkipDir
		}
		pkg, _ := build.ImportDir(path, 0) // a folder with no Go has no imports
		path = filepath.ToSlash(path)
		if len(pkg.GoFiles) > 0 && layerOf(path) < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range pkg.Imports {
			if own, ours := strings.CutPrefix(imported, "fulcrum/"); ours && layerOf(own) < layerOf(path) {
				t.Errorf("%s imports %s, which lies above it", path, own)
			}
			// An SSH guest is safe because a model can reach only what it is handed.
			if slices.Contains([]string{"model", "views", "stats"}, path) && slices.Contains([]string{"os", "os/exec", "net", "syscall"}, imported) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
