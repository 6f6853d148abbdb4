//go:build unix

// Measure makes large data and times fulcrum in each format against DuckDB and R. Then it measures each
// command, the explorer on a large file, and the traffic on a terminal.
// Name parts to run only those:
//
//	go run ./internal/tools/measure [formats] [peers] [commands] [tour] [terminal]
//
// docs/performance.md has the main results, and the machine.
//
// # Each command
//
// Each is run once, and reads a file of six columns. A line's memory is its largest.
//
//	Command                                                 100,000 rows       A million rows
//	report; plot as text, SVG or PNG                        0.05–0.2 s, 50 MB  0.1–0.3 s, 63 MB
//	--where, --column, fits, --control, --group, --retest   0.1 s, 41 MB       0.15–0.4 s, 110 MB
//	plot --chart diagnose, groups, partial and the like     0.1 s, 39 MB       0.1–0.3 s, 85 MB
//	--robust, --lowess                                      0.15 s, 43 MB      0.4 s, 113 MB
//	pairs                                                   0.05 s, 40 MB      0.25 s, 116 MB
//	pairs --spearman                                        0.08 s, 49 MB      0.45 s, 216 MB
//	report --points, as text                                0.4 s, 55 MB       2.8 s, 83 MB
//	report --points --json                                  0.3 s, 37 MB       2.9 s, 67 MB
//	--resample 100                                          0.2 s, 37 MB       1.1 s, 69 MB
//	--tipping on a strong trend, which is its worst case    0.5 s, 59 MB       3.0 s, 218 MB
//
// # Benchmarks
//
// These parts are timed alone, with go test -run - -bench . ./internal/PACKAGE. R is 4.2.2.
//
//   - data/dataset: filtering a million rows by a word and a number takes 27 ms.
//   - analysis/pairs: all pairs of 100 columns by 100,000 rows, with their marks, take 0.6 s, or 0.8 s with 5% missing.
//     R's cor(use = "pairwise") takes 2.4 s and 2.9 s.
//   - analysis/study: every check on a million rows takes 11 ms, or 86 ms to find 10,000 clusters and leave out each.
//   - analysis/tipping, with -cpu 1: both searches in a million rows, where 9,843 flip the sign, take 0.5 s.
//   - analysis/resample, with -cpu 1: 10,000 shuffles of 1,000 rows take 61 ms, and as many resamples 74 ms. R's boot
//     takes 0.9 s (testdata/make.R time).
//   - store/save: a million rows of two 17-digit numbers are saved in 0.7 s.
//   - store/workspace: keeping a drop of 5 million generated rows out of 10 million takes 2.6 s, which includes trying
//     to store the rows. One more edit, after that and 5,000 others, takes 8 ms. Finding work among 1,000 records of
//     the same data takes 56 ms.
//
// These are benchmarks of ./model:
//
//   - Screen: at ten million rows, Compare is exact in 0.9 s for four groups, which add 28 bytes a row while they are
//     made.
//   - OpeningWith: with those held fixed, Explore has the adjusted slope and its findings 2.7 s after opening.
//   - DragWithClusters: with clusters and bands, a step of a drag takes at most 8 ms up to 100,000 rows. Above 200 rows
//     the intervals follow from the background, as a box's selection does above 200,000.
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
	runs := flag.Int("runs", 7, "times to run each program that is compared")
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
