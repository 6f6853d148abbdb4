package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fulcrum/internal/data/dataset"
)

// Keeper writes one dataset's history to a record of its own, so two copies of
// the program never overwrite each other. A dataset that is opened or resumed
// needs a new Keeper.
type Keeper struct {
	store *Store

	mu        sync.Mutex
	resumed   bool
	continues bool // edits or formulas were resumed or saved, so the work stands for them even with none in force
	revision  int  // the newest on disk
	record    *record
	over      atomic.Pointer[savedOver] // set without waiting for a write
	removed   atomic.Int64
}

// savedOver is a save that has replaced the source.
type savedOver struct {
	saved          *dataset.Dataset
	file, replaced *dataset.Source
}

// record is the file that a Keeper writes for one source.
type record struct {
	source   *dataset.Source
	origin   origin
	path     string
	encoder  encoder
	stored   *storedData
	tooLarge bool // the data cannot be stored
}

// Keeper starts a new record. Nothing is written before the first edit or choice.
func (s *Store) Keeper() *Keeper { return &Keeper{store: s} }

// ResumedKeeper starts the record of work that continues earlier work, and so is written even with no edit.
func (s *Store) ResumedKeeper() *Keeper { return &Keeper{store: s, resumed: true} }

// Removed counts the older pieces of work that have made room for this one since the last call.
func (k *Keeper) Removed() int { return int(k.removed.Swap(0)) }

// SavedOver says that the data, as they stood in saved, have replaced their own
// source, which now reads as file. From here on the work is kept as work on that file.
func (k *Keeper) SavedOver(saved *dataset.Dataset, file *dataset.Source) {
	replaced := *saved.Source()
	replaced.Replaced, replaced.Digest = true, file.Digest
	k.over.Store(&savedOver{saved, file, &replaced})
}

// Save records a dataset's analysis and history as the newest work, unless nothing was done to it or a newer revision
// is recorded. Choices alone are no reason to store piped data. d must not change meanwhile: pass a Clone.
func (k *Keeper) Save(d *dataset.Dataset) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	revision, over := d.Revision(), k.over.Load()
	edits, _ := d.History()
	k.continues = k.continues || over != nil ||
		k.resumed && k.record == nil && (len(edits) > 0 || d.Analysis().HasFormulas())
	isDue := d.HasWork() || k.continues || k.resumed || k.record != nil ||
		d.IsRechosen() && !placeOf(d.Source()).fleeting()
	if !isDue || revision < k.revision {
		return nil
	}
	source := d.Source()
	if over != nil {
		source = over.replaced // work that goes back on the save needs the old data
		if later, ok := d.Since(over.saved, over.file); ok {
			d, source = later, over.file
		}
	}
	old := k.record
	if old == nil || old.source != source {
		o, err := originOf(source)
		if err != nil {
			return err
		}
		name := strings.Join([]string{o.contentKey(), o.placeKey(), strings.ToLower(rand.Text()[:12])}, "-")
		k.record = &record{source: source, origin: o, path: k.store.workPath(name + recordSuffix)}
	}
	if err := k.write(d); err != nil {
		return err
	}
	k.revision = revision
	if old != nil && old != k.record {
		_ = removeRecord(old.path) // at worst it is listed with the earlier work
	}
	k.removed.Add(int64(k.store.prune(k.record.path)))
	if k.record.tooLarge && source.Replaced {
		return errors.New("they go back on a save over the source, which was too large to keep a copy of")
	}
	return nil
}

func (k *Keeper) write(d *dataset.Dataset) error {
	r := k.record
	edits, done := d.History()
	lines := r.encoder.encode(edits)
	if r.stored != nil && !exists(dataPath(r.path)) {
		r.stored = nil // another copy made room, or the user cleared the folder
	}
	h := header{
		Version: version, Saved: time.Now().UTC(), Source: r.origin, Data: r.stored, Analysis: d.Analysis(), Done: done,
		Continues: k.continues, Chosen: k.resumed || d.IsRechosen(),
	}
	var prints fingerprints
	if r.origin.Kind == dataset.FromFile || r.origin.Kind == dataset.FromSample {
		prints = fingerprintsOf(d)
	}
	// The edits go first: large data take a while, and may not fit on the disk.
	if err := k.store.writeRecord(r.path, h, prints, lines); err != nil {
		return err
	}
	if !r.origin.fleeting() || r.stored != nil || r.tooLarge {
		return nil
	}
	content, stored, err := encodeData(r.source, k.store.limits.dataBytes)
	r.tooLarge = errors.Is(err, errTooLarge)
	if r.tooLarge {
		return nil
	}
	if err == nil {
		err = writePrivate(dataPath(r.path), content)
	}
	if err != nil {
		return err
	}
	h.Data, r.stored = stored, stored
	return k.store.writeRecord(r.path, h, prints, lines)
}

func (s *Store) writeRecord(path string, h header, prints fingerprints, edits [][]byte) error {
	content, err := encodeRecord(h, prints, edits)
	if err != nil {
		return err
	}
	if most := s.limits.recordBytes; len(content) > most {
		return fmt.Errorf("the history of edits is over %d MiB, too long to keep", most>>20)
	}
	if _, err := s.Dir(); err != nil {
		return err
	}
	if err := makePrivate(s.workPath("")); err != nil {
		return err
	}
	return writePrivate(path, content)
}
