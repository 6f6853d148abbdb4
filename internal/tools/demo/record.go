package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/tools/emulator"
)

const (
	columns, rows = 90, 30
	frameInterval = 50 * time.Millisecond
	patience      = 20 * time.Second
	longestTour   = 3 * time.Minute

	// What the program shows when the tour has begun, and when it is over.
	tourBegun = "What if we"
	tourOver  = "You have the controls"
)

// screen is rows of cells.
type screen [][]emulator.Cell

func (s screen) equal(other screen) bool { return slices.EqualFunc(s, other, slices.Equal) }

// shot is a screen and how long it stayed.
type shot struct {
	cells screen
	lasts time.Duration
}

// program is a built fulcrum and an empty home folder for it.
type program struct{ path, home string }

func (p program) start(args ...string) (*emulator.Terminal, error) {
	cmd := exec.Command(p.path, args...)
	cmd.Dir, cmd.Env = p.home, []string{"HOME=" + p.home, "TERM=xterm-256color", "LANG=C.UTF-8"}
	return emulator.Start(cmd, columns, rows)
}

// settled is the screen once it has stayed the same for a while, so that none
// is caught half painted.
func settled(terminal *emulator.Terminal, while time.Duration) screen {
	cells := screen(terminal.Cells())
	for {
		time.Sleep(while)
		later := screen(terminal.Cells())
		if later.equal(cells) {
			return cells
		}
		cells = later
	}
}

func (p program) screenOf(s still) (screen, error) {
	terminal, err := p.start(s.sample, "--seed", "1")
	if err != nil {
		return nil, err
	}
	defer terminal.Close()
	if err := terminal.WaitFor("most influential", patience); err != nil {
		return nil, err
	}
	for _, key := range s.keys {
		terminal.Send(string(key))
		settled(terminal, time.Second/4)
	}
	if err := terminal.WaitFor(s.shows, patience); err != nil {
		return nil, err
	}
	return settled(terminal, time.Second), nil
}

// tour is every screen of the tour, as it plays by itself.
func (p program) tour() ([]shot, error) {
	terminal, err := p.start("lesson", "tour", "--autoplay")
	if err != nil {
		return nil, err
	}
	defer terminal.Close()
	if err := terminal.WaitFor(tourBegun, patience); err != nil {
		return nil, err
	}
	// The first screen is also the poster, so its analysis must have arrived.
	shots := []shot{{cells: settled(terminal, time.Second/2)}}
	began := time.Now()
	for previous := began; !terminal.Ended() && time.Since(began) < longestTour; {
		time.Sleep(frameInterval)
		cells, now, last := settled(terminal, 2*time.Millisecond), time.Now(), &shots[len(shots)-1]
		last.lasts, previous = last.lasts+now.Sub(previous), now
		if strings.Contains(terminal.Text(), tourOver) {
			return shots, nil
		}
		if !cells.equal(last.cells) {
			shots = append(shots, shot{cells: cells})
		}
	}
	return nil, fmt.Errorf("the tour did not reach %q:\n%s", tourOver, terminal.Text())
}
