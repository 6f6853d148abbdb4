//go:build unix

package main

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"fulcrum/stats"
)

// writeData writes a constructed noisy line, with four decimals.
func writeData(path string, rows int) error {
	return writeRows(path, "x,y", rows, func(random *rand.Rand) string {
		x := 50 + 10*random.NormFloat64()
		return fmt.Sprintf("%.4f,%.4f", x, 20+0.8*x+6*random.NormFloat64())
	})
}

// writeRows writes the same random rows each time.
func writeRows(path, header string, rows int, row func(*rand.Rand) string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 1))
	fmt.Fprintln(out, header)
	for range rows {
		fmt.Fprintln(out, row(random))
	}
	return out.Flush()
}

// contender is a program that prints r for a file, first of its numbers or after "r":.
type contender struct {
	name, work string
	args       []string
}

func (b bench) fulcrum(path string) contender {
	return contender{"fulcrum", "the whole report",
		[]string{b.binary, "report", path, "-x", "x", "-y", "y", "--json"}}
}

func duckDB(path string) contender {
	return contender{"DuckDB", "r, slope, intercept", []string{"duckdb", "-csv", "-noheader", "-c",
		"select corr(y, x), regr_slope(y, x), regr_intercept(y, x) from '" + path + "'"}}
}

func readxl(path string) contender {
	return contender{"R", "readxl, r", []string{"Rscript", "-e",
		"d <- readxl::read_xlsx('" + path + "'); cat(format(cor(d$x, d$y, use = 'complete'), digits = 12))"}}
}

func (b bench) compareTwoColumns(rows int) error {
	path := filepath.Join(b.folder, "data.csv")
	if err := writeData(path, rows); err != nil {
		return err
	}
	return b.compare(path, rows, b.fulcrum(path), duckDB(path))
}

type result struct {
	seconds   []float64
	megabytes int64
	r         float64
}

var printedR = regexp.MustCompile(`(?:^|"r": )(0\.\d+)`)

func (c contender) run(into *result) error {
	command := exec.Command(c.args[0], c.args[1:]...)
	start := time.Now()
	out, err := command.Output()
	elapsed, found := time.Since(start), printedR.FindSubmatch(out)
	if err != nil || found == nil {
		return fmt.Errorf("%s gave no r: %w", c.name, err)
	}
	into.seconds, into.megabytes = append(into.seconds, elapsed.Seconds()),
		max(into.megabytes, peakMegabytes(command.ProcessState))
	into.r, err = strconv.ParseFloat(string(found[1]), 64)
	return err
}

// compare times those of some programs that are installed, and checks that they agree with the first on r.
func (b bench) compare(path string, rows int, all ...contender) error {
	results := make([]result, len(all))
	// In turns, so that a busy moment falls on all alike.
	for range b.runs {
		for i, c := range all {
			if _, missing := exec.LookPath(c.args[0]); missing != nil {
				continue
			}
			if err := c.run(&results[i]); err != nil && i == 0 {
				return err
			} else if err != nil {
				fmt.Println(err)
			}
		}
	}
	fmt.Printf("\n%-30s %9s %8s %s\n", fmt.Sprintf("%s, %d rows", filepath.Base(path), rows),
		"median s", "peak MB", "fulcrum's time as a share")
	for i, r := range results {
		if r.seconds == nil {
			continue
		}
		if math.Abs(r.r-results[0].r) > 1e-6 {
			return fmt.Errorf("%s has r = %v, and fulcrum %v", all[i].name, r.r, results[0].r)
		}
		median := stats.Median(r.seconds)
		fmt.Printf("%-9s %-20s %9.3f %8d %.2f\n", all[i].name, all[i].work, median, r.megabytes,
			stats.Median(results[0].seconds)/median)
	}
	return nil
}
