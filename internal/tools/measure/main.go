//go:build unix

// Measure makes large data and times fulcrum against whichever of DuckDB,
// datamash, Miller and R are installed, then measures it on a terminal.
//
//	go run ./internal/tools/measure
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
	rows := flag.Int("rows", 10_000_000, "rows in the large file")
	runs := flag.Int("runs", 7, "times to run fulcrum and DuckDB; the slower peers run once")
	reports := flag.Bool("reports", true, "time the reports, as well as the terminal")
	flag.Parse()
	if err := measure(*rows, *runs, *reports); err != nil {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(1)
	}
}

func measure(rows, runs int, reports bool) error {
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
	if reports {
		if err := b.compareReports(rows); err != nil {
			return err
		}
	}
	return b.measureTerminal()
}

type bench struct {
	folder, binary string
	runs           int
}
