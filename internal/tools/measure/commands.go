//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// commands has one use of each feature. The file's name follows the first word.
var commands = []string{
	"report", "report --points", "report --points --json", "report --robust", "report --where z>0",
	"report --column q=y/x -y q",
	"report --weight w", "report --count k", "report --origin", "report --degree 3", "report --solve 60",
	"report --group g", "report --control z --control g", "report --tipping", "report --retest --above 60",
	"report --resample 100",
	"pairs", "pairs --spearman", "pairs -o out.svg",
	"plot", "plot -o out.svg", "plot -o out.png", "plot --bands --robust --lowess",
	"plot --chart influence", "plot --chart signs",
	"plot --chart diagnose", "plot --chart diagnose -o out.svg", "plot --chart groups --group g",
	"plot --chart together --group g",
	"plot --chart means --group g", "plot --chart partial --control z", "plot --chart retest --above 60",
}

// wideRow is from a constructed noisy line, with a control, a weight, a count and four groups.
func wideRow(random *rand.Rand) string {
	x, z := 50+10*random.NormFloat64(), random.NormFloat64()
	y := 10 + 0.8*x + z + 6*random.NormFloat64()
	return fmt.Sprintf("%.4f,%.4f,%.4f,%.2f,%d,%c", x, y, z, 1+random.Float64(), 1+random.IntN(5), 'a'+random.IntN(4))
}

// measureCommands runs each command once at two sizes, so that growth faster than the rows stands out.
func (b bench) measureCommands() error {
	sizes := []int{100_000, 1_000_000}
	for _, rows := range sizes {
		path := filepath.Join(b.folder, fmt.Sprint(rows, ".csv"))
		if err := writeRows(path, "x,y,z,w,k,g", rows, wideRow); err != nil {
			return err
		}
	}
	fmt.Printf("\n%-40s seconds, CPU seconds and peak MB at %v rows\n", "", sizes)
	for _, line := range commands {
		fmt.Printf("%-40s", line)
		words := strings.Fields(line)
		for _, rows := range sizes {
			command := exec.Command(b.binary, append([]string{words[0], fmt.Sprint(rows, ".csv"), "--force"},
				words[1:]...)...)
			var complaint strings.Builder
			command.Dir, command.Stderr = b.folder, &complaint
			start := time.Now()
			if err := command.Run(); err != nil {
				return fmt.Errorf("%s: %w: %s", line, err, &complaint)
			}
			used := command.ProcessState
			fmt.Printf(" | %5.2f %5.2f %4d", time.Since(start).Seconds(),
				(used.UserTime() + used.SystemTime()).Seconds(),
				peakMegabytes(used))
		}
		fmt.Println()
	}
	return nil
}

// peakMegabytes is the most resident memory that a finished process had.
func peakMegabytes(process *os.ProcessState) int64 {
	peak := int64(process.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return peak / 1e6
}
