package terminal

import (
	"strings"
	"testing"

	"github.com/muesli/termenv"
)

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		env     string
		windows bool
		want    Look
	}{
		{"TERM=xterm-256color LANG=en_GB.UTF-8 CI=true", false, Look{termenv.ANSI256, true, false}},
		{"TERM=xterm-256color COLORTERM=truecolor LANG=C.utf8", false, Look{termenv.TrueColor, true, false}},
		{"TERM=screen-256color COLORTERM=truecolor LANG=C", false, Look{termenv.ANSI256, true, true}},
		{"TERM=tmux LC_ALL=C LANG=C.UTF-8", false, Look{termenv.ANSI, true, true}},
		{"TERM=screen LC_CTYPE=UTF-8 LANG=C", false, Look{termenv.ANSI, true, false}},
		{"TERM=xterm-kitty NO_COLOR=1", false, Look{termenv.TrueColor, false, true}},
		{"TERM=vt100 COLORTERM=truecolor", false, Look{termenv.ANSI, false, true}},
		{"TERM=vte-256color", false, Look{termenv.ANSI256, true, true}},
		{"", false, Look{termenv.ANSI, false, true}},
		{"", true, Look{termenv.TrueColor, true, false}},
		{"LANG=C", true, Look{termenv.TrueColor, true, true}},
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
