package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers is the diagram in docs/architecture.md. A package imports only those after
// it, so no store knows the model, and what draws knows no analysis. One that is not listed has the place of the
// nearest folder above it that is.
var layers = strings.Fields(`
	internal/tools . internal/cli internal/classroom internal/terminal
	model model/class model/tutor model/library model/reading model/columns model/looks model/screen model/workbench
	model/dialog model/ui model/job
	internal/store/archive internal/store/workspace internal/lesson/marks internal/lesson internal/data/guest
	internal/store/save internal/store/safefile
	internal/explain/report internal/explain/panel internal/explain internal/analysis
	internal/data/load internal/data/read internal/data/dataset samples internal/data/formula internal/data/table
	internal/store/keyed
	views views/scheme internal/export internal/doc internal/chart
	internal/data/points internal/terminal/display internal/format internal/parallel stats`)

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func withinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return within(path, folder) })
}

// layerOf is a package's place in layers, or −1. Each package directly under model must be listed.
func layerOf(pkg string) int {
	if at := slices.Index(layers, pkg); at >= 0 || path.Dir(pkg) == "." || path.Dir(pkg) == "model" {
		return at
	}
	return layerOf(path.Dir(pkg))
}

// importsByPackage reads the imports of every Go file that is not a test, for every operating system.
func importsByPackage(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || name == "dist" || name != "." && name[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		all := imports[path.Dir(name)]
		for _, spec := range file.Imports {
			all = append(all, strings.Trim(spec.Path.Value, `"`))
		}
		slices.Sort(all)
		imports[path.Dir(name)] = slices.Compact(all)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func isScreen(pkg string) bool { return strings.HasPrefix(pkg, "model/screen/") }

func TestImportsRunOneWay(t *testing.T) {
	for pkg, imports := range importsByPackage(t) {
		if layerOf(pkg) < 0 {
			t.Errorf("%s is in no layer", pkg)
		}
		for _, imported := range imports {
			own, ours := strings.CutPrefix(imported, "fulcrum/")
			switch {
			case ours && layerOf(own) < layerOf(pkg):
				t.Errorf("%s imports %s, which lies above it", pkg, own)
			case ours && isScreen(own) && pkg != "model" && !within(own, pkg), pkg == "model/screen" && isScreen(own):
				t.Errorf("%s imports the screen %s, which only model may", pkg, own)
			}
		}
	}
}

// systemPackages are the standard library's ways to files, processes and the network.
var systemPackages = strings.Fields(`os net syscall plugin io/ioutil path/filepath log archive/zip text/template html/template C`)

// screenLibraries are the other modules that a screen may reach. None is asked to open a file.
// Bubbles could run a clipboard program, and dialog's tests show that it is not asked to.
var screenLibraries = strings.Fields(`
	github.com/charmbracelet/bubbletea github.com/charmbracelet/bubbles github.com/charmbracelet/lipgloss
	github.com/NimbleMarkets/ntcharts github.com/mattn/go-runewidth
	github.com/pelletier/go-toml golang.org/x/text gonum.org/v1/gonum github.com/expr-lang/expr github.com/agnivade/levenshtein`)

// routesOut lists the chains of imports by which a package reaches the system, or a library that might.
func routesOut(imports map[string][]string, pkg string, seen map[string]bool) (routes []string) {
	if seen[pkg] {
		return nil
	}
	seen[pkg] = true
	for _, imported := range imports[pkg] {
		own, ours := strings.CutPrefix(imported, "fulcrum/")
		module, _, _ := strings.Cut(imported, "/")
		if ours {
			for _, route := range routesOut(imports, own, seen) {
				routes = append(routes, pkg+" → "+route)
			}
		} else if imported == "net/url" { // it only escapes text
			continue
		} else if withinAny(imported, systemPackages) ||
			strings.Contains(module, ".") && !withinAny(imported, screenLibraries) {
			routes = append(routes, pkg+" → "+imported)
		}
	}
	return routes
}

func TestNoScreenCanReachAFileOrTheNetwork(t *testing.T) {
	imports := importsByPackage(t)
	if routesOut(imports, "model/library", map[string]bool{}) == nil {
		t.Fatal("the search finds no way out of the library, which has one")
	}
	for pkg := range imports {
		if !isScreen(pkg) && pkg != "stats" {
			continue
		}
		for _, route := range routesOut(imports, pkg, map[string]bool{}) {
			t.Error(route)
		}
	}
}

// An SSH guest is safe because a model can reach only the files that it is handed.
func TestTheModelOpensNothingItself(t *testing.T) {
	for pkg, imports := range importsByPackage(t) {
		for _, imported := range imports {
			opens := withinAny(imported, []string{"os", "net", "syscall", "fulcrum/internal/data/load/disk",
				"fulcrum/internal/store/safefile"})
			if within(pkg, "model") && opens {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}

// Whatever they import in turn, the mathematics and the analyses format nothing themselves.
func TestAnalysesHoldNoWords(t *testing.T) {
	for pkg, imports := range importsByPackage(t) {
		for _, imported := range imports {
			words := withinAny(imported, []string{"fmt", "strconv", "strings", "fulcrum/internal/format"})
			if words && withinAny(pkg, []string{"stats", "internal/analysis"}) {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}
