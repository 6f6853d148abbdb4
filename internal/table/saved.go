package table

import (
	"net/url"
	"strconv"
	"strings"
)

// MarksName starts the name of the column that a saved file gains. The rest of
// the name is a URL query, and so is each of its cells; docs/formats.md lists the keys.
const MarksName = "fulcrum_marks"

// SavedVersion is the format of saved files that this release writes, and the newest that it reads.
const SavedVersion = 2

// Saved is what a saved file says of the work on it.
type Saved struct {
	// Version is 0 for a file that fulcrum did not save, and 1 for one whose only mark is a column named dropped.
	Version int
	// Analysis holds the columns in use, by name, and the other settings. Package dataset knows its keys.
	Analysis url.Values
	Fitted   []string // the columns of fitted values and residuals that fulcrum added
	Deleted  int
	Dropped  []int
	Added    []int
	Moved    []Move
}

// Move is the value that a cell had before it was first moved.
type Move struct {
	Row, Column int
	Old         float64
}

// Heading is the name of the marks column, taken apart.
type Heading struct {
	Saved           // without its lists of rows
	Options Options // for reading the file
	Rows    int
}

func (h Heading) String() string {
	pairs := []string{"v=" + strconv.Itoa(SavedVersion)}
	if analysis := h.Analysis.Encode(); analysis != "" {
		pairs = append(pairs, analysis)
	}
	pairs = append(pairs, "rows="+strconv.Itoa(h.Rows))
	if h.Deleted > 0 {
		pairs = append(pairs, "deleted="+strconv.Itoa(h.Deleted))
	}
	for _, name := range h.Fitted {
		pairs = append(pairs, "fit="+url.QueryEscape(name))
	}
	for _, s := range h.Options {
		pairs = append(pairs, optionPrefix+string(s.Flag)+"="+url.QueryEscape(s.Value))
	}
	return MarksName + "?" + strings.Join(pairs, "&")
}

const optionPrefix = "read."

// ParseHeading reads what String wrote. It passes over anything that it cannot use.
func ParseHeading(name string) (h Heading, ok bool) {
	query, ok := strings.CutPrefix(name, MarksName+"?")
	h.Analysis = url.Values{}
	for pair := range strings.SplitSeq(query, "&") {
		key, escaped, _ := strings.Cut(pair, "=")
		value, _ := url.QueryUnescape(escaped)
		n, _ := strconv.Atoi(value)
		switch flag, isOption := strings.CutPrefix(key, optionPrefix); {
		case isOption:
			if s, err := NewSetting(Flag(flag), value); err == nil {
				h.Options = append(h.Options, s)
			}
		case key == "v":
			h.Version = n
		case key == "rows":
			h.Rows = n
		case key == "deleted":
			h.Deleted = max(0, n)
		case key == "fit":
			h.Fitted = append(h.Fitted, value)
		default:
			h.Analysis.Add(key, value)
		}
	}
	return h, ok && h.Version >= SavedVersion
}

// The keys of a row's mark. MarkWas and MarkDays are followed by a column's name.
const (
	MarkDropped = "dropped"
	MarkAdded   = "added"
	MarkWas     = "was."  // the value before a move
	MarkDays    = "days." // the midnights that a time of day lies past
)
