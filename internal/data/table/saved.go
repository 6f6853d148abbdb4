package table

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MarksName starts the name of the last column of a saved file. The rest of the name is a
// [Heading], and each of its cells a URL query; package save lists the keys.
const MarksName = "fulcrum_marks"

// InFitName is the column of a saved file that tells other programs which rows were fitted.
const InFitName = "fulcrum_in_fit"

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
	// AddedOutside lists the added rows that did not pass the filter.
	AddedOutside []int
	// AddedUnder gives the filter under which a row was added, if that is not the file's.
	AddedUnder map[int]string
	Moved      []Move
	// StoredComputed and StoredInFit are the columns that the file has for other programs, as it has them. They are
	// not in the table.
	StoredComputed []*Column
	StoredInFit    *Column
}

// Move is the value that a cell had before it was first moved.
type Move struct {
	Row, Column int
	Old         float64
}

// Heading is the name of the marks column, taken apart. The name is keys and values between dots, in
// letters, digits and underscores alone, which R's read.csv leaves as they are.
type Heading struct {
	Saved           // without its lists of rows
	Options Options // for reading the file
	Rows    int
	InFit   string // the column of that purpose
	// Computed lists the columns that hold the values of formulas, and Inputs those that the formulas name.
	Computed, Inputs []string
}

const optionPrefix = "read_"

var (
	unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_]|_[0-9A-F]{2}`)
	escapedByte  = regexp.MustCompile(`_[0-9A-F]{2}`)
)

// escape writes other bytes, and an underscore that would pass for one of them, as _ and two hex digits.
func escape(text string) string {
	var escaped strings.Builder
	for i := range len(text) {
		if at := unsafeInName.FindStringIndex(text[i:min(i+3, len(text))]); at != nil && at[0] == 0 {
			fmt.Fprintf(&escaped, "_%02X", text[i])
		} else {
			escaped.WriteByte(text[i])
		}
	}
	return escaped.String()
}

func unescape(text string) string {
	return escapedByte.ReplaceAllStringFunc(text, func(code string) string {
		b, _ := strconv.ParseUint(code[1:], 16, 8)
		return string([]byte{byte(b)})
	})
}

func (h Heading) String() string {
	parts := []string{MarksName}
	add := func(key string, values ...string) {
		for _, value := range values {
			parts = append(parts, key, escape(value))
		}
	}
	add("v", strconv.Itoa(SavedVersion))
	for _, key := range slices.Sorted(maps.Keys(h.Analysis)) {
		add(key, h.Analysis[key]...)
	}
	add("rows", strconv.Itoa(h.Rows))
	if h.Deleted > 0 {
		add("deleted", strconv.Itoa(h.Deleted))
	}
	add("fit", h.Fitted...)
	add("computed", h.Computed...)
	add("input", h.Inputs...)
	if h.InFit != InFitName {
		add("in_fit", h.InFit)
	}
	for _, s := range h.Options {
		add(optionPrefix+strings.ReplaceAll(string(s.Flag), "-", "_"), s.Value)
	}
	return strings.Join(parts, ".")
}

// ParseHeading reads what String wrote. It passes over anything that it cannot use.
func ParseHeading(name string) (h Heading, ok bool) {
	parts := strings.Split(name, ".")
	h.Analysis, h.InFit = url.Values{}, InFitName
	for i := 2; i < len(parts); i += 2 {
		key, value := parts[i-1], unescape(parts[i])
		n, _ := strconv.Atoi(value)
		switch key {
		case "v":
			h.Version = n
		case "rows":
			h.Rows = n
		case "deleted":
			h.Deleted = max(0, n)
		case "fit":
			h.Fitted = append(h.Fitted, value)
		case "computed":
			h.Computed = append(h.Computed, value)
		case "input":
			h.Inputs = append(h.Inputs, value)
		case "in_fit":
			h.InFit = value
		default:
			h.addSetting(key, value)
		}
	}
	return h, parts[0] == MarksName && h.Version >= SavedVersion
}

func (h *Heading) addSetting(key, value string) {
	flag, isOption := strings.CutPrefix(key, optionPrefix)
	if !isOption {
		h.Analysis.Add(key, value)
	} else if s, err := NewSetting(Flag(strings.ReplaceAll(flag, "_", "-")), value); err == nil {
		h.Options = append(h.Options, s)
	}
}

// The keys of a row's mark. MarkWas, MarkIs and MarkDays are followed by a column's name.
const (
	MarkDropped  = "dropped"
	MarkAdded    = "added"
	MarkFiltered = "filtered"
	MarkUnder    = "under" // the other filter under which the row was added
	MarkNone     = "-"     // for a blank, R's na.omit and pandas' dropna would remove the row
	MarkWas      = "was."  // the value before a move
	MarkIs       = "is."   // a typed value that would be taken for a code for a missing one
	MarkDays     = "days." // the midnights that a time of day lies past
)
