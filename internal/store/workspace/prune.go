package workspace

import (
	"errors"
	"os"
	"slices"
	"strings"
	"time"
)

// usage is the room that a record takes, with its data.
type usage struct {
	path     string
	bytes    int64
	modified time.Time
}

// prune removes records until the rest are within the limits: those with neither edits nor formulas first,
// and then the oldest, which it counts. It spares the given one. Damaged and newer records are not this
// release's to remove, and are not held against the others. A failure loses nothing, so it is not reported.
func (s *Store) prune(spared string) (removed int) {
	all := s.measure()
	if s.withinLimits(all) {
		return 0
	}
	slices.SortFunc(all, func(a, b usage) int { return a.modified.Compare(b.modified) })
	var slight, others []usage
	for _, r := range all {
		switch h, err := headerAt(r.path); {
		case err != nil:
		case h.isSlight():
			slight = append(slight, r)
		default:
			others = append(others, r)
		}
	}
	for records := slices.Concat(slight, others); !s.withinLimits(records); {
		first := slices.IndexFunc(records, func(r usage) bool { return r.path != spared })
		if first < 0 {
			break
		}
		if work, err := s.load(records[first].path); err == nil && removeRecord(work.path) == nil &&
			work.IsWorthOffering() {
			removed++
		}
		records = slices.Delete(records, first, first+1)
	}
	return removed
}

func (s *Store) withinLimits(records []usage) bool {
	var total int64
	for _, r := range records {
		total += r.bytes
	}
	return len(records) <= s.limits.records && total <= s.limits.totalBytes
}

// removeRecord takes the data first, so that they are never left without a record.
func removeRecord(path string) error {
	for _, file := range []string{dataPath(path), path} {
		if err := os.Remove(file); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}

// measure lists the records, and clears away temporary files that a kill left behind.
func (s *Store) measure() []usage {
	entries, _ := os.ReadDir(s.workPath(""))
	sizes := map[string]int64{}
	var records []usage
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			continue
		}
		path := s.workPath(entry.Name())
		sizes[path] = info.Size()
		if isRecord(entry) {
			records = append(records, usage{path, info.Size(), info.ModTime()})
		} else if strings.HasPrefix(entry.Name(), ".tmp-") && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(path)
		}
	}
	for i, r := range records {
		records[i].bytes += sizes[dataPath(r.path)]
	}
	return records
}
