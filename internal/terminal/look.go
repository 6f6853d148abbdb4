package terminal

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"github.com/muesli/termenv"
	"golang.org/x/term"

	"fulcrum/internal/terminal/noquery"
)

// Look is what a terminal can show.
type Look struct {
	Profile termenv.Profile // never termenv.Ascii, which would strip bold and reverse too
	Color   bool
	ASCII   bool // the locale is not UTF-8
}

// Detect reads TERM, COLORTERM, NO_COLOR and the locale through getenv.
// It asks the terminal nothing.
func Detect(getenv func(string) string) Look {
	return detect(getenv, runtime.GOOS == "windows")
}

func detect(getenv func(string) string, windows bool) Look {
	name := strings.ToLower(getenv("TERM"))
	locale := strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG")))
	if windows { // its console sets neither variable
		name, locale = cmp.Or(name, "xterm-direct"), cmp.Or(locale, "utf-8")
	}
	look := Look{
		Profile: termenv.ANSI,
		Color:   getenv("NO_COLOR") == "" && !monochrome(name),
		ASCII:   !containsAny(locale, "utf-8", "utf8"),
	}
	switch {
	case monochrome(name):
	case trueColor(name, strings.ToLower(getenv("COLORTERM"))):
		look.Profile = termenv.TrueColor
	case strings.Contains(name, "256color"):
		look.Profile = termenv.ANSI256
	}
	return look
}

func monochrome(name string) bool {
	model, isVT := strings.CutPrefix(name, "vt")
	if isVT && model != "" && model[0] >= '0' && model[0] <= '9' {
		return !strings.Contains(name, "color")
	}
	return name == "" || name == "dumb" || name == "unknown" ||
		strings.HasSuffix(name, "-m") || strings.HasSuffix(name, "-mono")
}

func trueColor(name, colorTerm string) bool {
	// GNU screen inherits COLORTERM from the terminal around it, but garbles 24-bit colour.
	if strings.HasPrefix(name, "screen") {
		return false
	}
	return colorTerm == "truecolor" || colorTerm == "24bit" ||
		containsAny(name, "direct", "kitty", "ghostty", "alacritty", "wezterm", "foot")
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// IsTerminal reports whether stream is a file open on a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(file.Fd()))
}

// RestoreTERM must be called before anything reads TERM, which is dumb while
// packages initialise so that Bubble Tea asks the terminal nothing.
func RestoreTERM() { noquery.Restore() }
