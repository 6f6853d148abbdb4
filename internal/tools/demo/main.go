// Demo remakes docs/tour.gif and docs/explore.png from the real program, run on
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
	if err := makeStill(fulcrum, p, "docs/explore.png"); err != nil {
		return err
	}
	fmt.Println("recording the tour, which takes as long as watching it")
	return makeFilm(fulcrum, p, "docs/tour.gif")
}

func makeStill(fulcrum program, p *painter, path string) error {
	cells, err := fulcrum.influentialPoint()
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
	return write(path, file.Bytes())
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
