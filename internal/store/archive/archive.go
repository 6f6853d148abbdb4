package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
	"fulcrum/internal/store/safefile"
	"fulcrum/internal/store/workspace"
)

// version is the stored format that this release writes, and the newest it reads.
const version = 2

const classesFolder, classFile, lockFile, tablesFolder = "classes", "class.json", "lock", "tables"

// Latest stands for the id of the class that began last.
const Latest = "latest"

var idForm = regexp.MustCompile(`^\d{4}-\d\d-\d\d-\d{6}$`)

const idLayout = "2006-01-02-150405"

// Class is all of a class but its students' edits.
type Class struct {
	Version  int            `json:"version"`
	Started  time.Time      `json:"started"`
	Name     string         `json:"name,omitempty"`
	Due      time.Time      `json:"due,omitzero"`
	Headings marks.Headings `json:"headings,omitempty"` // of the class list
	JoinCode string         `json:"join_code"`
	Closed   bool           `json:"closed,omitempty"`   // to newcomers
	Practice bool           `json:"practice,omitempty"` // it gave answers while anyone could join
	Lessons  []Lesson       `json:"lessons"`
	Votes    []string       `json:"votes"`
	Students []Student      `json:"students"`
	Plot     *Plot          `json:"plot,omitempty"`
	// Opening is what newcomers start on, and OpeningText describes it.
	Opening     storedData `json:"opening"`
	OpeningText string     `json:"opening_text"`
}

// Student is a row of the marks, and what brings its student back.
type Student struct {
	marks.Student
	Code string `json:"code,omitempty"` // "" once it no longer works
	Seed uint64 `json:"seed"`
}

// Plot is the class plot.
type Plot struct {
	Measurements [2]string `json:"measurements"`
	Frozen       bool      `json:"frozen"`
	Hidden       Hidden    `json:"hidden"`
	Points       []Point   `json:"points"`
}

// Hidden is what the teacher is keeping back.
type Hidden struct {
	Numbers bool `json:"numbers"`
	Line    bool `json:"line"`
	Points  bool `json:"points"`
}

// Point is a point that has not been deleted.
type Point struct {
	Student int     `json:"student"` // their number; 0 if they are no longer known
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Dropped bool    `json:"dropped,omitempty"`
}

// Folder is where one class is kept. It belongs to one goroutine.
type Folder struct {
	ID      string
	path    string
	release func() // ends a Hold; nil without one

	refs        map[*dataset.Source]tableRef // the tables that have been stored
	sources     map[string]*dataset.Source   // those that have been read, by file
	classTables map[*dataset.Source]bool     // those that the class file names
}

func folderIn(state, id string) *Folder {
	return &Folder{
		ID: id, path: filepath.Join(state, classesFolder, id), refs: map[*dataset.Source]tableRef{},
		sources: map[string]*dataset.Source{}, classTables: map[*dataset.Source]bool{},
	}
}

// IDs lists the stored classes, oldest first.
func IDs(store *workspace.Store) (ids []string, err error) {
	state, err := store.Dir()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(filepath.Join(state, classesFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		id := entry.Name()
		if _, err := os.Stat(filepath.Join(state, classesFolder, id, classFile)); err == nil && idForm.MatchString(id) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// Find finds a stored class by its id or its name, or the Latest.
func Find(store *workspace.Store, id string) (*Folder, error) {
	ids, err := IDs(store)
	switch {
	case err != nil:
		return nil, err
	case len(ids) == 0:
		return nil, errors.New("no class is kept; one is, as soon as a student joins `fulcrum serve`")
	case id == Latest:
		id = ids[len(ids)-1]
	}
	state, err := store.Dir()
	if slices.Contains(ids, id) {
		return folderIn(state, id), err
	}
	for _, other := range ids {
		f := folderIn(state, other)
		if c, unread := f.ReadClass(); unread == nil && id != "" && strings.EqualFold(c.Name, id) {
			return f, err
		}
	}
	return nil, fmt.Errorf("there is no class %s (`fulcrum marks --list` lists them)", format.Name(id))
}

// CheckName reports why a class cannot have a name.
func CheckName(name string) error {
	const maxName = 40
	if name == "" || name != strings.TrimSpace(format.Clean(name)) || format.Width(name) > maxName ||
		strings.EqualFold(name, Latest) || idForm.MatchString(name) {
		return fmt.Errorf("give up to %d visible characters, other than %q or a class's id", maxName, Latest)
	}
	return nil
}

// Create makes and holds the folder of a new class.
func Create(store *workspace.Store, started time.Time) (*Folder, error) {
	state, err := store.Dir()
	if err != nil {
		return nil, err
	}
	classes := filepath.Join(state, classesFolder)
	if err := os.MkdirAll(classes, 0o700); err != nil {
		return nil, safefile.Failure(classes, err)
	}
	for ; ; started = started.Add(time.Second) {
		f := folderIn(state, started.Format(idLayout))
		if err := os.Mkdir(f.path, 0o700); err == nil {
			return f, f.Hold()
		} else if !errors.Is(err, fs.ErrExist) {
			return nil, safefile.Failure(f.path, err)
		}
	}
}

// Delete removes a class that is not being served.
func (f *Folder) Delete() error {
	if err := f.Hold(); err != nil {
		return err
	}
	err := os.Remove(filepath.Join(f.path, classFile)) // now nobody can resume it
	f.Release()                                        // Windows removes no open file
	return errors.Join(err, os.RemoveAll(f.path))
}

func (f *Folder) write(name string, content []byte) error {
	return safefile.Write(filepath.Join(f.path, name), safefile.Options{Replace: true}, func(w io.Writer) error {
		if file, ok := w.(*os.File); ok {
			_ = file.Chmod(0o600) // where there are no modes, the folder's privacy has to do
		}
		_, err := w.Write(content)
		return err
	})
}

// WriteClass replaces the stored class. It fills in its version, lessons and opening data.
func (f *Folder) WriteClass(c Class, lessons []*lesson.Lesson, opening *dataset.Dataset) (err error) {
	clear(f.classTables)
	c.Version = version
	c.Opening, err = f.storeData(opening)
	if err != nil {
		return err
	}
	for _, l := range lessons {
		stored, err := f.storeLesson(l)
		if err != nil {
			return err
		}
		c.Lessons = append(c.Lessons, stored)
	}
	content, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return f.write(classFile, append(content, '\n'))
}

// ReadClass can be called while the class is being served.
func (f *Folder) ReadClass() (*Class, error) {
	path := filepath.Join(f.path, classFile)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var c Class
	err = json.Unmarshal(content, &c)
	switch {
	case c.Version > version:
		return nil, fmt.Errorf("%s is from a newer fulcrum", path)
	case err != nil || c.Version < 1 ||
		slices.ContainsFunc(c.Students, func(s Student) bool { return len(s.Listed) != len(c.Headings) }):
		return nil, fmt.Errorf("%s is damaged", path)
	}
	return &c, nil
}

// Marks reads the class's answers, which hold no code.
func (f *Folder) Marks() (*marks.Class, error) {
	c, err := f.ReadClass()
	if err != nil {
		return nil, err
	}
	given, err := f.ReadMarks()
	if err != nil {
		return nil, err
	}
	out := &marks.Class{ID: f.ID, Name: c.Name, Started: c.Started, Due: c.Due, Headings: c.Headings, Votes: c.Votes}
	for _, stored := range c.Lessons {
		l, err := stored.parse()
		if err != nil {
			return nil, err
		}
		out.Lessons = append(out.Lessons, l)
	}
	for _, s := range c.Students {
		s.Marks = given[s.Number]
		out.Students = append(out.Students, s.Student)
	}
	return out, nil
}

// Codes reads the personal codes, by student.
func (f *Folder) Codes() (map[int]string, error) {
	c, err := f.ReadClass()
	if err != nil {
		return nil, err
	}
	codes := map[int]string{}
	for _, s := range c.Students {
		codes[s.Number] = s.Code
	}
	return codes, nil
}
