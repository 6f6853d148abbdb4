// Package library opens, saves and resumes data. It reaches the disk only through
// the Files and the Store that it is handed, and an SSH guest is handed neither.
package library

import (
	"context"
	"io"
	"io/fs"
	"strings"
	"sync"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/screen"
	"fulcrum/model/ui"
)

// Files is the only way to the user's files. Its methods are called off the event loop.
type Files interface {
	Open(ctx context.Context, path string, request dataset.Request) (*dataset.Dataset, error)
	List(folder string) ([]fs.DirEntry, error)
	// Same reports whether two paths name one file.
	Same(a, b string) bool
	// Digest is that of a regular file's content. For anything else it gives fs.ErrNotExist.
	Digest(ctx context.Context, path string) (string, error)
	// Write gives fs.ErrExist for a file that is there, unless replace is set.
	// An error from check, just before the file is put in place, abandons it.
	Write(path string, replace bool, check func() error, write func(io.Writer) error) error
}

// Library is the data sets that one user has opened.
type Library struct {
	// Answered lists the lessons whose answers can be saved, the latest first, with the progress of each by name.
	Answered func() ([]*lesson.Lesson, map[string]lesson.Progress)

	host    *ui.Host
	screens *screen.Switcher
	files   Files            // nil for a guest
	store   *workspace.Store // likewise

	opened    []*openDataset // oldest first
	offer     offer
	keeping   keeping
	saving    *dialog.Progress // of the latest save
	written   []knownFile      // the data that have been saved
	lastSaved *savedData       // or nil
	writing   sync.Mutex       // held while a file is written
	listing   job.Memo[string, []fs.DirEntry]
}

// New makes a library. files and store may be nil.
func New(host *ui.Host, screens *screen.Switcher, files Files, store *workspace.Store) *Library {
	return &Library{host: host, screens: screens, files: files, store: store}
}

// Actions open, save and resume.
func (l *Library) Actions(menu ui.Menu) {
	menu = menu.Private()
	menu.Add(ui.ActOpen, "o", "Type your own data, or open a sample or a file", l.showOpen)
	menu.Unless(l.whyNoFiles).Add(ui.ActSave, "s", "Save the data, report, figure or answers", l.showSave)
	menu.Add(ui.ActReport, "E", "Read the report, and copy it", l.showReport)
	menu.Add(ui.ActResume, "ctrl-o", "Bring back earlier edits to these data", l.resume)
}

// Empty reports whether no data have been opened yet.
func (l *Library) Empty() bool { return len(l.opened) == 0 }

// OpenFirst shows the data that the program starts with. Their edits came from flags or are kept already.
func (l *Library) OpenFirst(data *dataset.Dataset, resumed bool) {
	if resumed {
		l.openResumed(data)
		return
	}
	l.Open(data)
	l.find(data).baseline = data.Revision()
}

// Open shows other data, and says what the user must know about them.
func (l *Library) Open(data *dataset.Dataset) {
	set := l.screens.Current
	set.EndGesture()
	left := l.find(set.Bench.Data)
	set.Bench.Show(data)
	if !set.ShowsData() {
		set.GoTo(ui.Explore)
	}
	l.add(data)
	s := set.Bench.Study
	var notices []string
	if kind := s.Source.Kind; kind == dataset.FromFile || kind == dataset.FromPipe || kind == dataset.FromPaste {
		notices = s.Warnings()
		l.sayWhatWasRead(s)
	}
	if rows := s.NotPositive(); len(rows) > 0 {
		notices = append(notices, explain.NotPositiveText(rows))
	}
	if len(notices) > 0 {
		l.host.Warn(strings.Join(notices, " "))
	} else if left != nil && left.data != data && left.data.HasWork() && !l.host.Theme.Present {
		reminder := l.host.Sprintf("Your edited %s is still under %s.", left.data.Source().Name, ui.ActOpen)
		l.host.Say(strings.TrimSpace(l.host.Notice.Text + " " + reminder))
	}
	l.lookForEarlierWork(data)
}

func (l *Library) sayWhatWasRead(s *explain.Study) {
	say := l.host.Greet
	if s.Source.Table.Reading.LeftOut > 0 {
		say = l.host.Say
	}
	read := format.Plural(s.Source.Table.Rows, "row")
	if skipped := s.Set.SkippedCount() + s.Source.Table.Reading.LeftOut; skipped > 0 {
		read += " and left out " + format.Count(skipped)
	}
	say(l.host.Sprintf("Read %s. This is %s against %s. Press %s to choose other columns, "+
		"or %s to see what was read.", read, s.Y.Name, s.X.Name, ui.ActColumns, ui.ActAbout))
}
