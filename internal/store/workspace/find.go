package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/internal/store/workspace/format1"
)

// A record is named CONTENT-PLACE-RANDOM.jsonl after its keys, so that a search
// knows which records concern it.
const recordSuffix = ".jsonl"

// dataPath is where a record's data are stored, whatever their format.
func dataPath(recordPath string) string { return strings.TrimSuffix(recordPath, recordSuffix) + ".csv" }

// Find returns the newest work on a source's content or, failing that, on what its
// file held before; or nil. Of work on the same content, that which was read as the
// flags say comes first. The source's table need not have been read. The notices
// tell of records that cannot be used, and are left alone.
func (s *Store) Find(ctx context.Context, source dataset.Source, flags table.Options) (*Work, []string) {
	o, search := placeOf(&source), search{store: s}
	if o.Kind == dataset.Generated {
		return nil, nil
	}
	content, place := o.contentKey()+"-", "-"+o.placeKey()+"-"
	keepsItsPlace := o.Kind == dataset.FromFile || o.builtIn()
	isHere := func(name string) bool { return strings.Contains(name, place) }
	concerns := func(name string) bool { return strings.HasPrefix(name, content) || isHere(name) }
	records := search.newestFirst(concerns)
	found := findFormat1(ctx, source, records, isHere)
	const unrelated = 5
	rank := func(r listed) int {
		layout, isFound := found[r.header.Source.Digest]
		then := r.header.Source
		if r.header.Version == 1 {
			then = origin{Layout: layout.Layout, Flags: then.Options.Flags()}
		}
		mayHaveChanged := keepsItsPlace && (isHere(r.name) || isFound)
		switch same := strings.HasPrefix(r.name, content) || isFound && layout.Lines == 0; {
		case !same && !mayHaveChanged:
			return unrelated
		case r.header.isSlight():
			return 4
		case r.header.hasNoEdits():
			return 3
		case conflicts(then, flags):
			return 2
		case !same && !o.builtIn():
			return 1
		}
		return 0
	}
	slices.SortStableFunc(records, func(a, b listed) int { return rank(a) - rank(b) })
	for _, r := range records {
		if rank(r) == unrelated {
			break
		}
		if work := search.load(r); work != nil {
			if layout, ok := found[r.header.Source.Digest]; ok {
				work.found = &layout
			}
			return work, search.notices()
		}
	}
	return nil, search.notices()
}

// IsOn reports whether the work was done on just this content, rather than on what its file held before.
func (w *Work) IsOn(source *dataset.Source) bool {
	return w.header.Source.Digest == source.Digest || w.found != nil && w.found.Lines == 0 || w.header.Source.builtIn()
}

// findFormat1 tries the source against the records of format 1, whose names do not show their content.
func findFormat1(ctx context.Context, source dataset.Source, records []listed,
	isHere func(name string) bool) map[string]format1.Found {
	searches, found := map[format1.Options]format1.Search{}, map[string]format1.Found{}
	for _, r := range records {
		o := r.header.Source
		if r.header.Version > 1 || o.builtIn() || o.Kind == dataset.Generated ||
			source.Content == nil || source.Kind == dataset.FromSample {
			continue
		}
		each := searches[o.Options]
		each.Options, each.Thorough = o.Options, each.Thorough || isHere(r.name)
		if !slices.Contains(each.Digests, o.Digest) {
			each.Digests = append(each.Digests, o.Digest)
		}
		searches[o.Options] = each
	}
	for _, each := range searches {
		maps.Copy(found, each.In(ctx, source.Content))
	}
	return found
}

// Recent lists up to most pieces of work, newest first but with those that were
// wholly undone last. It passes over a record whose whole history a newer one continues.
func (s *Store) Recent(most int) ([]*Work, []string) {
	search := search{store: s}
	records := search.newestFirst(func(string) bool { return true })
	var works []*Work
	for _, isEmpty := range []bool{false, true} {
		for _, r := range records {
			if len(works) == most || r.header.isEmpty() != isEmpty {
				continue
			}
			if work := search.load(r); work != nil && !slices.ContainsFunc(works, work.continuedBy) {
				works = append(works, work)
			}
		}
	}
	return works, search.notices()
}

func (w *Work) continuedBy(newer *Work) bool {
	then, now := w.header.Source, newer.header.Source
	sameData := then.Digest == now.Digest && then.RowsDigest == now.RowsDigest || newer.header.Continues
	losesFormulas := w.header.Analysis.HasFormulas() && newer.header.isSlight()
	return sameData && !losesFormulas && then.placeKey() == now.placeKey() && bytes.HasPrefix(newer.edits, w.edits)
}

// search reads records, and notes those that it cannot use.
type search struct {
	store    *Store
	problems []string
}

type listed struct {
	name   string
	header header
}

// newestFirst lists every record. Damage is news only in those that concern the search.
func (s *search) newestFirst(concerns func(name string) bool) []listed {
	if s.store.dir == "" {
		return nil
	}
	entries, err := os.ReadDir(s.store.workPath(""))
	if !errors.Is(err, syscall.ENOTDIR) {
		s.note(s.store.workPath(""), err)
	}
	var records []listed
	for _, entry := range entries {
		if !isRecord(entry) {
			continue
		}
		path := s.store.workPath(entry.Name())
		if h, err := headerAt(path); err == nil {
			records = append(records, listed{entry.Name(), h})
		} else if concerns(entry.Name()) {
			s.note(path, err)
		}
	}
	slices.SortStableFunc(records, func(a, b listed) int { return b.header.Saved.Compare(a.header.Saved) })
	return records
}

func (s *search) load(r listed) *Work {
	path := s.store.workPath(r.name)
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
		return append(s.problems[:most:most], format.Count(more)+" more files of saved work cannot be used, "+
			"and are left alone.")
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
	w, err := parseRecord(content)
	if err != nil {
		return nil, err
	}
	w.Name, w.Saved, w.Edits = format.Name(w.header.Source.Name), w.header.Saved.Local(), w.header.Done
	w.store, w.path = s, path
	return &w, nil
}

// read cuts short a file that is longer than any of ours, which then fails its checksum.
func (s *Store) read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(max(s.limits.recordBytes, s.limits.dataBytes))))
}
