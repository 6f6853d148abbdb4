package terminal

import (
	"strings"
	"testing"

	"fulcrum/internal/terminal/display"
)

func TestDetect(t *testing.T) {
	plainest := display.Look{Glyphs: display.ASCII, Colours: display.NoColour}
	for _, c := range []struct {
		env     string
		windows bool
		want    display.Look
	}{
		{"TERM=xterm-256color LANG=en_GB.UTF-8 CI=true", false, display.Look{}},
		{"TERM=xterm COLORTERM=truecolor LANG=C.utf8", false, display.Look{}},
		{"TERM=screen-256color LANG=C", false, display.Look{Glyphs: display.ASCII}},
		{"TERM=tmux LC_ALL=C LANG=C.UTF-8", false, display.Look{Glyphs: display.ASCII, Colours: display.Colours16}},
		{"TERM=screen COLORTERM=truecolor LC_CTYPE=UTF-8 LANG=C", false, display.Look{Colours: display.Colours16}},
		{"TERM=xterm-kitty NO_COLOR=1", false, plainest},
		{"TERM=vt100 COLORTERM=truecolor", false, plainest},
		{"TERM=vte-256color", false, display.Look{Glyphs: display.ASCII}},
		{"TERM=linux LANG=C.UTF-8", false, display.Look{Glyphs: display.Blocks, Colours: display.Colours16,
			Ground: display.Dark.Usual()}},
		{"COLORFGBG=0;default;15", true, display.Look{Ground: display.Light.Usual()}},
		{"COLORFGBG=15;0", true, display.Look{Ground: display.Dark.Usual()}},
		{"COLORFGBG=15;default", true, display.Look{}},
		{"TERM=xterm-256color LANG=en_IN", false, display.Look{}},
		{"TERM=xterm-256color LANG=sr_RS@latin", false, display.Look{}},
		{"TERM=xterm-256color LANG=de_DE@euro", false, display.Look{Glyphs: display.ASCII}},
		{"TERM=xterm-256color LANG=ja_JP.eucJP", false, display.Look{Glyphs: display.ASCII}},
		{"TERM=xterm-256color LANG=POSIX", false, display.Look{Glyphs: display.ASCII}},
		{"", false, plainest},
		{"", true, display.Look{}},
		{"LANG=C", true, display.Look{Glyphs: display.ASCII}},
	} {
		env := map[string]string{}
		for setting := range strings.FieldsSeq(c.env) {
			name, value, _ := strings.Cut(setting, "=")
			env[name] = value
		}
		if got := detect(func(name string) string { return env[name] }, c.windows); got != c.want {
			t.Errorf("%q, Windows %v: got %+v, want %+v", c.env, c.windows, got, c.want)
		}
	}
}
