package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// target is a GOOS and a GOARCH.
type target struct{ system, arch string }

func (t target) env() []string {
	return []string{"CGO_ENABLED=0", "GOOS=" + t.system, "GOARCH=" + t.arch}
}

// release makes the target's archive, and for Linux its Debian package too.
func (t target) release(version string, c contents, scratch string) ([]file, error) {
	var err error
	c.program, err = t.compile(version, scratch)
	if err != nil {
		return nil, err
	}
	licences, err := notices(t)
	if err != nil {
		return nil, err
	}
	c.documents = append(slices.Clip(c.documents), licences)

	name := fmt.Sprintf("fulcrum_%s_%s_%s", version, t.system, t.arch)
	pack, extension := tarball, ".tar.gz"
	if t.system == "windows" {
		pack, extension = zipped, ".zip"
	}
	archive, err := pack(archiveLayout(name, c))
	if err != nil {
		return nil, err
	}
	products := []file{{name: name + extension, data: archive}}
	if t.system != "linux" {
		return products, nil
	}
	deb, err := debianPackage(version, t.arch, c, scratch)
	return append(products, deb), err
}

func (t target) compile(version, scratch string) (file, error) {
	name := "fulcrum"
	if t.system == "windows" {
		name += ".exe"
	}
	path := filepath.Join(scratch, name)
	linking := "-ldflags=-s -w -X fulcrum/internal/cli.version=" + version
	if _, err := goCommand(t.env(), "build", "-trimpath", linking, "-o", path, "."); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(path)
	return file{name: name, data: data, executable: true}, err
}

// goCommand runs go with some more environment variables, and returns its output.
func goCommand(env []string, args ...string) ([]byte, error) {
	var complaints bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &complaints
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%v: %w\n%s%s", cmd, err, output, &complaints)
	}
	return output, nil
}
