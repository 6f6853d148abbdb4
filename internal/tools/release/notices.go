package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"fulcrum/samples"
)

// The FreeType License asks for this credit.
const preamble = `fulcrum includes the third-party data, code and fonts below. Each notice
covers only the work that it names, and not fulcrum itself.

This software is based in part on the work of the FreeType Team, used under
the FreeType License.
`

const freeTypeLicence = "licenses/ftl.txt" // in Latin-1

// module is third-party source that is linked into the program.
type module struct {
	path, version, folder string
	// within is the folders of its linked packages and all those above them, from its own. Any may hold a licence.
	within map[string]bool
}

// notices gathers the credits and licences of all that is in a target's program.
func notices(t target) (file, error) {
	modules, err := linkedModules(t)
	if err != nil {
		return file{}, err
	}
	text := bytes.NewBufferString(preamble)
	heading := func(title string) { fmt.Fprintf(text, "\n%s\n%s\n\n", strings.Repeat("=", 78), title) }
	heading("Sample data")
	for _, sample := range samples.All() {
		fmt.Fprintf(text, "%s: %s\n", sample.Name, sample.Credit)
	}
	for _, m := range modules {
		source := os.DirFS(m.folder)
		names, err := licenceFiles(m, source)
		if err != nil {
			return file{}, err
		}
		for _, name := range names {
			licence, err := fs.ReadFile(source, name)
			if err == nil && name == freeTypeLicence {
				licence, err = charmap.ISO8859_1.NewDecoder().Bytes(licence)
			}
			if err != nil {
				return file{}, fmt.Errorf("%s: %w", m.path, err)
			}
			heading(fmt.Sprintf("%s %s: %s", m.path, m.version, name))
			text.Write(licence)
		}
	}
	return file{name: "THIRD-PARTY-NOTICES.txt", data: text.Bytes()}, nil
}

// linkedModules starts with Go itself, whose runtime and library are linked too.
func linkedModules(t target) ([]module, error) {
	toolchain, err := goCommand(nil, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(string(toolchain)), "\n")
	modules := []module{{"Go", version, root, map[string]bool{}}}

	const eachPackage = "{{if .Standard}}Go\t\t\t{{.Dir}}{{else if not .Module.Main}}" +
		"{{.Module.Path}}\t{{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	list, err := goCommand(t.env(), "list", "-deps", "-f", eachPackage, ".")
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Sorted(strings.Lines(string(list))) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if fields[0] != modules[len(modules)-1].path {
			modules = append(modules, module{fields[0], fields[1], fields[2], map[string]bool{}})
		}
		m := modules[len(modules)-1]
		folder, err := filepath.Rel(m.folder, fields[3])
		if err != nil {
			return nil, err
		}
		for folder = filepath.ToSlash(folder); !m.within[folder]; folder = path.Dir(folder) {
			m.within[folder] = true
		}
	}
	return modules, nil
}

// licenceFiles fails for a module that has none, so that it cannot be shipped unnoticed.
func licenceFiles(m module, source fs.FS) ([]string, error) {
	patterns := []string{"LICEN[CS]E*", "License*", "COPYING*", "NOTICE*", "PATENTS", "THIRD_PARTY_LICENSES/*"}
	var names []string
	for _, folder := range slices.Sorted(maps.Keys(m.within)) {
		for _, pattern := range patterns {
			matches, err := fs.Glob(source, path.Join(folder, pattern))
			if err != nil {
				return nil, err
			}
			names = append(names, matches...)
		}
	}
	switch m.path { // those that keep terms elsewhere
	case "github.com/golang/freetype":
		names = append(names, freeTypeLicence)
	case "github.com/mattn/go-localereader":
		names = append(names, "README.md")
	case "golang.org/x/image":
		names = append(names, "font/gofont/ttfs/README")
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no licence file", m.path)
	}
	return names, nil
}
