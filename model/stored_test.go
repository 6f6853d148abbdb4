package model

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/data/table"
	"fulcrum/internal/store/archive"
	"fulcrum/internal/store/keyed"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

// frozenClass is a class of version 1, as that release wrote it. Its data are constructed.
// Student N pressed the keys on line N of keys.txt.
const frozenClass = "../internal/store/archive/testdata/v1"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryScreenOfAFrozenClassOpensAsItWasLeft(t *testing.T) {
	state := t.TempDir()
	if err := os.CopyFS(filepath.Join(state, "fulcrum"), os.DirFS(frozenClass)); err != nil {
		t.Fatal(err)
	}
	folder := must(archive.Find(workspace.New(func(string) string { return state }), archive.Latest))
	opening := must(folder.ReadOpening(must(folder.ReadClass())))
	check := func(w *archive.Work) error { return (*Session)(w).Check() }
	original := must(folder.ReadWork(check))
	if err := folder.WriteWork(original); err != nil {
		t.Fatal(err)
	}
	rewritten := must(folder.ReadWork(check))
	limits := workbench.Limits{People: 10_000}
	for i, keys := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(frozenClass+"/keys.txt")))), "\n") {
		want := startWith(t, Config{Data: opening.Clone(), Limits: limits})
		if rest, pasted := strings.CutPrefix(keys, "PASTE"); pasted {
			want.tell(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("a;b\n1,5;2\n2,5;4\n3;5\n4;9\n5;1\n"), Paste: true})
			keys = rest
		}
		want.resize(78, 24) // where the chart is as wide as the keys found it
		want.keys(keys).resize(80, 24)
		for _, work := range []*archive.Work{original[i+1], rewritten[i+1]} {
			got := startWith(t, Config{Earlier: (*Session)(work), Limits: limits}).sees("Your work is as you left it.")
			if a := got.bench().Study.Analysis; a.Cluster != table.None || a.NoClusters {
				t.Errorf("after %q the analysis came back as %+v", keys, a)
			}
			if a, b := got.frame(), want.frame(); a != b {
				t.Errorf("after %q the screen came back as\n%s\nwant\n%s", keys, a, b)
			}
		}
	}
}

// withScreens changes the screens' parts in a stored session.
func withScreens(s *Session, change func(parts map[string]any)) *Session {
	state := must(s.decode())
	var set map[string]keyed.Raw
	var parts map[string]any
	must(0, keyed.Decode(state.Place.Screens, &set))
	must(0, keyed.Decode(set["screens"], &parts))
	change(parts)
	set["screens"] = keyed.Encode(parts)
	state.Place.Screens = keyed.Encode(set)
	return &Session{keyed.Encode(state), s.Sources}
}

func TestScreensAndSettingsCanComeAndGoBetweenReleases(t *testing.T) {
	u := start(t, "cars").keys("i d 5 S S 2 enter")
	before := u.frame()
	left := withScreens(u.Session(), func(parts map[string]any) {
		delete(parts, "diagnose")
		delete(parts["mean"].(map[any]any), "rho") // it starts at a value other than 0
		parts["another"], parts["mean"].(map[any]any)["another"] = 1, 2
	})
	if after := startWith(t, Config{Earlier: left}).sees("as you left it.").frame(); after != before {
		t.Errorf("the screen was\n%s\nand came back as\n%s", before, after)
	}
}

func TestWhatCannotBeReadIsNamedAndTheRestComesBack(t *testing.T) {
	left := withScreens(start(t, "cars").keys("i d 3").Session(),
		func(parts map[string]any) { parts["work"] = "damaged" })
	startWith(t, Config{Earlier: left}).sees("except for the By hand screen, which could not be read",
		"Checks", "bring back")

	state := must(left.decode())
	state.Datasets[0].Edits[0].Rows[0], state.Place.Screens = 99, keyed.Encode("damaged")
	startWith(t, Config{Earlier: &Session{keyed.Encode(state), left.Sources}}).sees("1 edit to cars and your screens",
		"n = 50")
}

// storedKeys adds the path of every key under a type. The fields of stats need no tag, since their names are released.
func storedKeys(t *testing.T, paths map[string]bool, path string, of reflect.Type) {
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		storedKeys(t, paths, path, of.Elem())
		return
	case reflect.Struct:
	default:
		paths[strings.ToLower(path)] = true
		return
	}
	for field := range of.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("cbor")+field.Tag.Get("json"), ",")
		switch {
		case !field.IsExported() || key == "-":
		case field.Anonymous:
			storedKeys(t, paths, path, field.Type)
		case key == "" && of.PkgPath() == "fulcrum/stats":
			storedKeys(t, paths, path+"."+field.Name, field.Type)
		case key == "":
			t.Errorf("%s.%s is stored, and needs a cbor tag", of, field.Name)
		default:
			storedKeys(t, paths, path+"."+key, field.Type)
		}
	}
}

func TestNoStoredKeyIsLost(t *testing.T) {
	paths := map[string]bool{}
	storedKeys(t, paths, "session", reflect.TypeFor[sessionState]())
	storedKeys(t, paths, "settings", reflect.TypeFor[workbench.Settings]())
	for _, screen := range start(t, "cars").screens.Current.All() {
		id := string(ui.IDOf(screen))
		storedKeys(t, paths, strings.ToUpper(id[:1])+id[1:], reflect.TypeOf(screen.State()))
	}
	const list = "testdata/stored-keys.txt"
	for path := range strings.FieldsSeq(string(must(os.ReadFile(list)))) {
		if !paths[path] {
			t.Errorf("classes hold %s, which would no longer be read", path)
		}
	}
	if *update && !t.Failed() {
		must(0, os.WriteFile(list, []byte(strings.Join(slices.Sorted(maps.Keys(paths)), "\n")+"\n"), 0o600))
	}
}
