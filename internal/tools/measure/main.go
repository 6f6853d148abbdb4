//go:build unix

// Measure makes large data and times fulcrum in each format against DuckDB and R, and on two columns against datamash
// and Miller too. Then it measures each command, the explorer on a large file, and the traffic on a terminal.
// Name parts to run only those:
//
//	go run ./internal/tools/measure [formats] [peers] [commands] [tour] [terminal]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

func main() {
	rows := flag.Int("rows", 10_000_000, "rows in the large file; the table of eight columns has a fifth as many")
	runs := flag.Int("runs", 7, "times to run fulcrum and DuckDB; the slower peers run once")
	flag.Parse()
	if err := measure(*rows, *runs, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(1)
	}
}

func measure(rows, runs int, names []string) error {
	if len(names) == 0 {
		names = []string{"formats", "peers", "commands", "tour", "terminal"}
	}
	if rows < 100 || runs < 1 {
		return errors.New("give at least 100 rows and one run")
	}
	folder, err := os.MkdirTemp("", "fulcrum-measure")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	b := bench{folder: folder, binary: filepath.Join(folder, "fulcrum"), runs: runs}
	if out, err := exec.Command("go", "build", "-o", b.binary, "fulcrum").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	parts := map[string]func() error{
		"formats": func() error { return b.compareFormats(rows / 5) },
		"peers":   func() error { return b.compareTwoColumns(rows) }, "commands": b.measureCommands,
		"tour": func() error { return b.measureTour(rows) }, "terminal": b.measureTerminal,
	}
	for _, name := range names {
		part, known := parts[name]
		if !known {
			return fmt.Errorf("no part is called %q", name)
		}
		if err := part(); err != nil {
			return err
		}
	}
	return nil
}

type bench struct {
	folder, binary string
	runs           int
}
