//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"time"

	"fulcrum/internal/tools/emulator"
)

// tour visits every screen and overlay. Each stop is one key, after any that lead up to it.
var tour = []struct{ name, before, key string }{
	{"Theil-Sen and Spearman", "", "T"}, {"LOWESS", "", "O"}, {"bands", "", "b"},
	{"influence map", "", "m"}, {"signs", "", "S"},
	{"drop a point", "STObmmi", "d"}, {"Retest on the data", "2", "D"}, {"Retest, retest", "\r", "\r"},
	{"Retest, backwards", "", "\r"},
	{"before and after", "", "\r"}, {"Diagnose", "", "3"}, {"Diagnose, undo", "", "u"},
	{"Compare", "id", "4"}, {"By hand", "", "5"},
	{"By hand, sorted", "", "S"}, {"Simulate, resample", "6", "\x1b[Z"}, {"one shuffle", "", "\r"},
	{"ten shuffles", "", "m"},
	{"ten resamples", "\x1b[C", "m"}, {"Simulate, line-up", "", "\x1b[Z"}, {"Lessons", "", "7"}, {"Pairs", "", "8"},
	{"Pairs, Spearman", "", "T"}, {"Explore", "", "1"},
}

var pending = regexp.MustCompile(`(?i)(working|drawing|updating|sorting|checking|spearman )[ a-z]*…`)

// measureTour times each stop on a large file, to its first change and to its last, and gives the peak memory.
func (b bench) measureTour(rows int) error {
	path := filepath.Join(b.folder, "tour.csv")
	if err := writeData(path, rows); err != nil {
		return err
	}
	command := b.explorer(path)
	terminal, err := emulator.Start(command, 120, 40)
	if err != nil {
		return err
	}
	defer terminal.Close()
	if err := terminal.WaitFor("most influential", time.Minute); err != nil {
		return err
	}
	fmt.Printf("\n%-24s %8s %8s\n", fmt.Sprint(rows, " rows"), "first ms", "exact ms")
	for _, stop := range tour {
		press(terminal, stop.before)
		first, last := press(terminal, stop.key)
		fmt.Printf("%-24s %8d %8d\n", stop.name, first.Milliseconds(), last.Milliseconds())
	}
	terminal.Close()
	fmt.Printf("peak memory: %d MB\n", peakMegabytes(command.ProcessState))
	return nil
}

// press sends keys, and waits until the screen is still with nothing pending.
func press(terminal *emulator.Terminal, keys string) (first, last time.Duration) {
	const still, patience = 200 * time.Millisecond, 20 * time.Second
	shown, start := terminal.Text(), time.Now()
	terminal.Send(keys)
	for time.Since(start) < patience && (time.Since(start) < last+still || pending.MatchString(shown)) {
		time.Sleep(10 * time.Millisecond)
		if now := terminal.Text(); now != shown {
			shown, last = now, time.Since(start)
			if first == 0 {
				first = last
			}
		}
	}
	return first, last
}
