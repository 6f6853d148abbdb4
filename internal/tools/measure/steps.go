//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"fulcrum/internal/tools/emulator"
)

// trial is a chart, and the keys that set it up.
type trial struct{ source, keys string }

// measureSteps counts the bytes of each step of the cursor, and of a drag, on sparse and dense charts.
func (b bench) measureSteps() error {
	cloud := filepath.Join(b.folder, "50000-rows.csv")
	if err := writeData(cloud, 50_000); err != nil {
		return err
	}
	for i, t := range []trial{{"florida-2000", ""}, {"penguins", ""}, {"galton", ""},
		{"dutch-schools", ""}, {cloud, ""}, {"cars", "bm"}} {
		point, err := b.locatePoint(t)
		if err != nil {
			return err
		}
		fmt.Printf("%s %s\n", filepath.Base(t.source), t.keys)
		err = b.run(t, 0, func(l *link) {
			l.countSteps("cursor", func(i int) string { return string("llllkkhhhhhhhhjjllll"[i%20]) })
			l.send(point.press())
			l.countSteps("drag", point.dragStep)
		})
		if err == nil && i == 0 {
			err = b.run(t, 256_000/8, func(l *link) { l.slowDrag(point) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b bench) run(t trial, rate float64, use func(*link)) error {
	l, err := b.connect(t.source, rate)
	if err != nil {
		return err
	}
	defer l.close()
	l.settle(300 * time.Millisecond)
	l.send(t.keys)
	l.settle(300 * time.Millisecond)
	use(l)
	return nil
}

// cell is a place on the screen, counted from 1.
type cell struct{ x, y int }

// locatePoint finds the cell of the most influential point.
func (b bench) locatePoint(t trial) (cell, error) {
	const chartWidth = 50
	terminal, err := emulator.Start(b.explorer(t.source), 80, 24)
	if err != nil {
		return cell{}, err
	}
	defer terminal.Close()
	if err := terminal.WaitFor("most influential", time.Minute); err != nil {
		return cell{}, err
	}
	terminal.Send(t.keys + "i")
	if err := terminal.WaitFor("d drop", time.Minute); err != nil {
		return cell{}, err
	}
	for y, row := range terminal.Cells() {
		if x := slices.IndexFunc(row[:chartWidth], func(c emulator.Cell) bool { return c.Text == "●" }); x >= 0 {
			return cell{x + 1, y + 1}, nil
		}
	}
	return cell{}, fmt.Errorf("no point is selected in\n%s", terminal.Text())
}

func (c cell) press() string { return fmt.Sprintf("\x1b[<0;%d;%dM", c.x, c.y) }

// dragStep zigzags from the cell toward the middle of the chart.
func (c cell) dragStep(i int) string {
	zigzag := func(i, length, from, middle int) int {
		distance := length - max(i%(2*length)-length, length-i%(2*length))
		if from > middle {
			return from - distance
		}
		return from + distance
	}
	return fmt.Sprintf("\x1b[<32;%d;%dM", zigzag(i, 18, c.x, 28), zigzag(i/2, 6, c.y, 7))
}

func (l *link) countSteps(name string, step func(i int) string) {
	var counts []float64
	l.settle(100 * time.Millisecond)
	for i := 1; i <= 60; i++ {
		l.send(step(i))
		count, _ := l.settle(50 * time.Millisecond)
		counts = append(counts, float64(count))
	}
	fmt.Printf("  bytes for a %s step: mean %.0f, most %.0f\n", name, stat.Mean(counts, nil), slices.Max(counts))
}

func (l *link) slowDrag(point cell) {
	const perSecond = 120
	l.send(point.press())
	ticker := time.NewTicker(time.Second / perSecond)
	defer ticker.Stop()
	for i := 1; i <= 2*perSecond; i++ {
		<-ticker.C
		l.send(point.dragStep(i))
	}
	ended := time.Now()
	count, last := l.settle(time.Second)
	fmt.Printf("  a two-second drag at 256 kbit/s: %d bytes, finished %d ms after the last event\n",
		count, last.Sub(ended).Milliseconds())
}
