package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
)

// A record is named CONTENT-PLACE-RANDOM.jsonl after its keys, so that a search
// opens only the records that concern it.
const recordSuffix = ".jsonl"

func tablePath(recordPath string) string {
	return strings.TrimSuffix(recordPath, recordSuffix) + ".csv"
}

// Find returns the newest work on this content read this way, or nil. The notices
// tell of work on the source that cannot be used, and is left alone.
func (s *Store) Find(source *dataset.Source) (*Work, []string) {
	o, err := originOf(source)
	if err != nil {
		return nil, nil
	}
	search := search{store: s}
	content, place := o.contentKey()+"-", "-"+o.placeKey()+"-"
	for _, record := range search.newestFirst(func(name string) bool { return strings.HasPrefix(name, content) }) {
		if work := search.load(record.path); work != nil {
			return work, search.notices()
		}
	}
	if o.Kind != dataset.FromFile && o.Kind != dataset.FromSample {
		return nil, search.notices()
	}
	stale := search.newestFirst(func(name string) bool { return !strings.HasPrefix(name, content) && strings.Contains(name, place) })
	if len(stale) == 0 {
		return nil, search.notices()
	}
	return nil, append([]string{staleNotice(o, stale[0].header)}, search.notices()...)
}

func staleNotice(now origin, then header) string {
	edits := fmt.Sprintf("Edits to %s from %s are not used", now.Name, then.Saved.Local().Format("2 Jan 15:04"))
	if now.Options != then.Source.Options {
		return edits + ": it was read with other options then."
	}
	return edits + ": it has changed since."
}

// Recent lists up to most pieces of work, newest first. It passes over a record
// whose whole history a newer one continues, as a resumed session's does.
func (s *Store) Recent(most int) ([]*Work, []string) {
	search := search{store: s}
	var works []*Work
	for _, record := range search.newestFirst(func(string) bool { return true }) {
		if len(works) >= most {
			break
		}
		if work := search.load(record.path); work != nil && !slices.ContainsFunc(works, work.continuedBy) {
			works = append(works, work)
		}
	}
	return works, search.notices()
}

func (w *Work) continuedBy(newer *Work) bool {
	then, now := w.header.Source, newer.header.Source
	return then.contentKey() == now.contentKey() && then.placeKey() == now.placeKey() && bytes.HasPrefix(newer.edits, w.edits)
}

// search reads records, and notes those that it cannot use.
type search struct {
	store    *Store
	problems []string
}

type listed struct {
	path   string
	header header
}

func (s *search) newestFirst(wanted func(name string) bool) []listed {
	if s.store.dir == "" {
		return nil
	}
	entries, err := os.ReadDir(s.store.workPath(""))
	if !errors.Is(err, syscall.ENOTDIR) {
		s.note(s.store.workPath(""), err)
	}
	var records []listed
	for _, entry := range entries {
		if !isRecord(entry) || !wanted(entry.Name()) {
			continue
		}
		path := s.store.workPath(entry.Name())
		if h, err := headerAt(path); err != nil {
			s.note(path, err)
		} else {
			records = append(records, listed{path, h})
		}
	}
	slices.SortStableFunc(records, func(a, b listed) int { return b.header.Saved.Compare(a.header.Saved) })
	return records
}

func (s *search) load(path string) *Work {
	work, err := s.store.load(path)
	s.note(path, err)
	return work
}

func (s *search) note(path string, err error) {
	if err == nil || errors.Is(err, fs.ErrNotExist) { // another copy may have just removed it
		return
	}
	if notice := format.Sentence(unusable(path, err).Error()); !slices.Contains(s.problems, notice) {
		s.problems = append(s.problems, notice)
	}
}

func (s *search) notices() []string {
	const most = 3
	if more := len(s.problems) - most; more > 1 {
		return append(s.problems[:most:most], format.Count(more)+" more files of saved work cannot be used, and are left alone.")
	}
	return s.problems
}

// unusable puts the cause before the path, which a narrow screen may cut.
func unusable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot be read (%w)", pathErr.Err)
	}
	return fmt.Errorf("saved work %w, and is left alone: %s", err, format.Clean(path))
}

func isRecord(entry fs.DirEntry) bool {
	return entry.Type().IsRegular() && strings.HasSuffix(entry.Name(), recordSuffix)
}

func headerAt(path string) (header, error) {
	file, err := os.Open(path)
	if err != nil {
		return header{}, err
	}
	defer file.Close()
	return readHeader(file)
}

func (s *Store) load(path string) (*Work, error) {
	content, err := s.read(path)
	if err != nil {
		return nil, err
	}
	h, edits, err := parseRecord(content)
	if err != nil {
		return nil, err
	}
	return &Work{Name: format.Name(h.Source.Name), Saved: h.Saved.Local(), Edits: h.Done, store: s, path: path, header: h, edits: edits}, nil
}

// read cuts short a file that is longer than any of ours, which then fails its checksum.
func (s *Store) read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(max(s.limits.recordBytes, s.limits.tableBytes))))
}
