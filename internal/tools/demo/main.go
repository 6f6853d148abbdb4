// Demo remakes the pictures in docs/pictures from the real program, run on
// a pseudo-terminal. Run it from the top of the repository:
//
//	go run ./internal/tools/demo
package main

import (
	"bytes"
	"fmt"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
)

const folder = "docs/pictures/"

// still is the screen after some keys, which must show a phrase.
type still struct{ name, sample, keys, shows string }

var stills = []still{
	{"explore", "florida-2000", "i", "without it"},
	{"map", "florida-2000", "m", "slope down"},
	{"mean", "florida-2000", "2\r\r\r", "top 20 now"},
	{"pairs", "penguins", "8", "Groups reverse"},
	{"diagnose", "penguins", "8jjll\r3", "Linearity"},
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run() error {
	home, err := os.MkdirTemp("", "fulcrum-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	fulcrum := program{path: filepath.Join(home, "fulcrum"), home: home}
	if output, err := exec.Command("go", "build", "-o", fulcrum.path, ".").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	p, err := newPainter()
	if err != nil {
		return err
	}
	for _, s := range stills {
		if err := makeStill(fulcrum, p, s); err != nil {
			return err
		}
	}
	fmt.Println("recording the tour, which takes as long as watching it")
	return makeFilm(fulcrum, p, folder+"tour.gif")
}

func makeStill(fulcrum program, p *painter, s still) error {
	cells, err := fulcrum.screenOf(s)
	if err != nil {
		return err
	}
	picture, err := p.paint(cells)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return write(folder+s.name+".png", file.Bytes())
}

func makeFilm(fulcrum program, p *painter, path string) error {
	shots, err := fulcrum.tour()
	if err != nil {
		return err
	}
	var f film
	for _, s := range shots {
		picture, err := p.paint(s.cells)
		if err != nil {
			return err
		}
		if err := f.add(picture, s.lasts); err != nil {
			return err
		}
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &f.GIF); err != nil {
		return err
	}
	return write(path, file.Bytes())
}

func write(path string, data []byte) error {
	if err := os.WriteFile(path, data, 0o644); err != nil {
		return err
	}
	fmt.Printf("%s: %d kB\n", path, len(data)/1000)
	return nil
}
