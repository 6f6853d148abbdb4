package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"fulcrum/internal/dataset"
)

// Keeper writes one dataset's history to a record of its own, so two copies of
// the program never overwrite each other. A dataset that is opened or resumed
// needs a new Keeper.
type Keeper struct {
	store *Store

	mu        sync.Mutex
	source    *dataset.Source // nil until the first edit
	origin    origin
	path      string
	encoder   encoder
	revision  int // the newest on disk
	table     *storedTable
	tooLarge  bool // the table cannot be stored
	discarded bool
}

// Keeper starts a new record. Nothing is written before the first edit.
func (s *Store) Keeper() *Keeper { return &Keeper{store: s} }

// Save records a dataset's axes and history, unless it never had an edit or a
// newer revision is already recorded. d must not change meanwhile: pass a Clone.
func (k *Keeper) Save(d *dataset.Dataset) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	edits, done := d.History()
	if len(edits) == 0 || k.discarded {
		return nil
	}
	if err := k.adopt(d.Source()); err != nil {
		return err
	}
	if k.table != nil && !exists(tablePath(k.path)) {
		k.table = nil // another copy made room, or the user cleared the folder
	}
	if d.Revision() < k.revision || d.Revision() == k.revision && exists(k.path) && !k.owesTable() {
		return nil
	}
	lines, err := k.encoder.encode(edits)
	if err != nil {
		return err
	}
	h := header{Version: version, Saved: time.Now().UTC(), Source: k.origin, Table: k.table, Analysis: d.Analysis(), Done: done}
	// The edits go first: a large table takes a while, and may not fit on the disk.
	if err := k.write(h, lines); err != nil {
		return err
	}
	k.revision = d.Revision()
	defer k.store.prune(k.path)
	if !k.owesTable() {
		return nil
	}
	return k.writeWithTable(h, lines)
}

// Discard removes the record, if there is one. Later saves do nothing.
func (k *Keeper) Discard() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.discarded = true; k.path == "" {
		return nil
	}
	return removeRecord(k.path)
}

func (k *Keeper) adopt(source *dataset.Source) (err error) {
	if k.source == source {
		return nil
	}
	if k.source != nil {
		return errors.New("this record belongs to other data")
	}
	if k.origin, err = originOf(source); err != nil {
		return err
	}
	name := strings.Join([]string{k.origin.contentKey(), k.origin.placeKey(), strings.ToLower(rand.Text()[:12])}, "-")
	k.source, k.path = source, k.store.workPath(name+recordSuffix)
	return nil
}

func (k *Keeper) owesTable() bool { return k.origin.fleeting() && k.table == nil && !k.tooLarge }

func (k *Keeper) write(h header, lines [][]byte) error {
	content, err := encodeRecord(h, lines)
	if err != nil {
		return err
	}
	if most := k.store.limits.recordBytes; len(content) > most {
		return fmt.Errorf("the history of edits is over %d MiB, too long to keep", most>>20)
	}
	if _, err := k.store.Dir(); err != nil {
		return err
	}
	if err := makePrivate(k.store.workPath("")); err != nil {
		return err
	}
	return writePrivate(k.path, content)
}

func (k *Keeper) writeWithTable(h header, lines [][]byte) error {
	csv, stored, err := encodeTable(k.source.Table, k.store.limits.tableBytes)
	if k.tooLarge = errors.Is(err, errTooLarge); k.tooLarge {
		return nil
	}
	if err != nil {
		return err
	}
	if err := writePrivate(tablePath(k.path), csv); err != nil {
		return err
	}
	h.Table = stored
	if err := k.write(h, lines); err != nil {
		return err
	}
	k.table = stored
	return nil
}
