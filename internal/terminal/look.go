package terminal

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/term"

	"fulcrum/internal/terminal/display"
	"fulcrum/internal/terminal/noquery"
)

// Detect is the look of this process's own terminal. It reads TERM, COLORTERM, COLORFGBG, NO_COLOR and the locale
// through getenv, and asks the terminal nothing.
func Detect(getenv func(string) string) display.Look {
	return detect(getenv, runtime.GOOS == "windows")
}

// DetectRemote is Detect for a terminal elsewhere, of which this process's system says nothing.
func DetectRemote(getenv func(string) string) display.Look { return detect(getenv, false) }

func detect(getenv func(string) string, windows bool) (look display.Look) {
	name := strings.ToLower(getenv("TERM"))
	locale := strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG")))
	if windows { // its console sets neither variable
		name, locale = cmp.Or(name, "xterm-direct"), cmp.Or(locale, "utf-8")
	}
	shade := shadeOf(getenv("COLORFGBG"))
	if strings.HasPrefix(name, "linux") || strings.HasSuffix(name, ".linux") { // the console, or GNU screen on it
		look.Glyphs, shade = display.Blocks, cmp.Or(shade, display.Dark)
	}
	look.Ground = shade.Usual()
	if !mayBeUTF8(locale) {
		look.Glyphs = display.ASCII
	}
	switch {
	case getenv("NO_COLOR") != "" || monochrome(name):
		look.Colours = display.NoColour
	case !has256Colours(name, strings.ToLower(getenv("COLORTERM"))):
		look.Colours = display.Colours16
	}
	return look
}

// mayBeUTF8 is true of a locale that names UTF-8, or a country and no character set, as en_IN does.
func mayBeUTF8(locale string) bool {
	return containsAny(locale, "utf-8", "utf8") || strings.Contains(locale, "_") && !containsAny(locale, ".", "@euro")
}

// shadeOf reads COLORFGBG, whose last field is the number of the background colour.
func shadeOf(colours string) display.Shade {
	switch colours[strings.LastIndexByte(colours, ';')+1:] {
	case "0", "8":
		return display.Dark
	case "7", "15":
		return display.Light
	}
	return display.Unknown
}

func monochrome(name string) bool {
	model, isVT := strings.CutPrefix(name, "vt")
	if isVT && model != "" && model[0] >= '0' && model[0] <= '9' {
		return !strings.Contains(name, "color")
	}
	return name == "" || name == "dumb" || name == "unknown" ||
		strings.HasSuffix(name, "-m") || strings.HasSuffix(name, "-mono")
}

func has256Colours(name, colorTerm string) bool {
	// GNU screen inherits COLORTERM from the terminal around it.
	direct := (colorTerm == "truecolor" || colorTerm == "24bit") && !strings.HasPrefix(name, "screen")
	return direct || containsAny(name, "256color", "direct", "kitty", "ghostty", "alacritty", "wezterm", "foot")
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

// Columns is the width of the terminal that a stream is open on, or 80 if it has none.
func Columns(stream any) int {
	var columns int
	if file, ok := stream.(interface{ Fd() uintptr }); ok {
		columns, _, _ = term.GetSize(int(file.Fd()))
	}
	return cmp.Or(max(0, columns), 80)
}
