// Release builds the archives, Debian packages and checksums in dist/. Run it
// from the top of the repository:
//
//	go run ./internal/tools/release [VERSION]
//
// With no version it uses the development version, which ends in -dev. The manual pages and completions are generated
// from the commands, and the notices from each linked package's folder and those above it. nfpm makes the Debian
// packages: .ci/release.mod pins its version, and .ci/nfpm.yaml describes the package.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"fulcrum/internal/cli"
	"fulcrum/internal/terminal"
)

const dist = "dist"

// file is one member of an archive or package. Its name uses slashes.
type file struct {
	name       string
	data       []byte
	executable bool
}

func (f file) mode() os.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// contents is what is shipped for one target.
type contents struct {
	program             file
	documents, manPages []file
	completions         []completion
}

func main() {
	terminal.RestoreTERM()
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	version, err := chooseVersion(args)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "fulcrum-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	var common contents
	common.documents, err = documents(os.DirFS("."))
	if err != nil {
		return err
	}
	common.manPages, err = manPages(version)
	if err != nil {
		return err
	}
	common.completions, err = completions()
	if err != nil {
		return err
	}
	var products []file
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			fmt.Printf("building for %s/%s\n", system, arch)
			built, err := target{system, arch}.release(version, common, filepath.Join(scratch, system+"_"+arch))
			if err != nil {
				return err
			}
			products = append(products, built...)
		}
	}
	// Nothing reaches dist/ unless everything was built.
	products = append(products, file{name: "fulcrum_" + version + "_checksums.txt", data: checksums(products)})
	if err := writeFiles(dist, products); err != nil {
		return err
	}
	for _, product := range products {
		fmt.Println(filepath.Join(dist, product.name))
	}
	return nil
}

// chooseVersion defaults to the version that an unreleased build reports.
func chooseVersion(args []string) (string, error) {
	if len(args) == 0 {
		return cli.Commands().Version, nil
	}
	semantic := regexp.MustCompile(`^v?(\d+\.\d+\.\d+(-[0-9A-Za-z]+(\.[0-9A-Za-z]+)*)?)$`)
	if match := semantic.FindStringSubmatch(args[0]); match != nil && len(args) == 1 {
		return match[1], nil
	}
	return "", errors.New("usage: go run ./internal/tools/release [VERSION], such as 1.2.0 or 1.2.0-rc.1")
}

// checksums is in the form that `sha256sum --check` reads.
func checksums(files []file) []byte {
	var list strings.Builder
	for _, f := range files {
		fmt.Fprintf(&list, "%x  %s\n", sha256.Sum256(f.data), f.name)
	}
	return []byte(list.String())
}

// writeFiles sets each mode whatever the umask, as a package keeps them.
func writeFiles(folder string, files []file) error {
	for _, f := range files {
		path := filepath.Join(folder, filepath.FromSlash(f.name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, f.data, f.mode()); err != nil {
			return err
		}
		if err := os.Chmod(path, f.mode()); err != nil {
			return err
		}
	}
	return nil
}
