package input

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/terminal/display"
)

const (
	testMaxPaste = 8
	press        = "\x1b[<0;5;5M"
	drag         = "\x1b[<32;6;7M"
	release      = "\x1b[<0;6;7m"
)

type replies struct {
	expected bool
	count    int
}

func (r *replies) Expected() bool { return r.expected }
func (r *replies) Answered()      { r.count++ }

func describe(event Event) string {
	if ground, ok := event.Msg.(display.Ground); ok {
		return fmt.Sprint(display.ShadeNames[ground.Shade], ground.Grey)
	}
	key, ok := event.Msg.(tea.KeyMsg)
	switch {
	case event.Msg == display.Garbled{}:
		return "garbled"
	case !ok:
		return event.Token
	case key.Paste:
		return "paste:" + string(key.Runes)
	default:
		return key.String()
	}
}

// pump plays a script of strings to send and durations to wait, on a fake clock.
func pump(t *testing.T, heard *replies, script ...any) (got []string) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		events := make(chan Event)
		go func() {
			defer close(events)
			Source{Reader: r, MaxPaste: testMaxPaste, Replies: heard}.Pump(t.Context(), events)
		}()
		go func() {
			defer w.Close()
			for _, step := range script {
				if pause, ok := step.(time.Duration); ok {
					time.Sleep(pause)
				} else {
					fmt.Fprint(w, step)
				}
			}
		}()
		for event := range events {
			got = append(got, describe(event))
		}
	})
	return got
}

// pieces are inputs that mean the same whatever precedes or follows them.
func pieces() map[string][]string {
	return map[string][]string{
		"jjk":                                    {"j", "j", "k"},
		" \r\x7f\x03":                            {" ", "\r", "\x7f", "\x03"},
		"é日😀":                                    {"é", "日", "😀"},
		"\xff\xe6\x97x\xc2\x9b":                  {"x"},
		"\x1bj":                                  {"alt+j"},
		"\x1b\x7f\x1b\t\b":                       {"alt+backspace", "\x1b[Z", "\x7f"},
		"\x1b]11;rgba:1c1c/1c1c/1c1c/8000\x1b\\": {"dark28"},
		"\x1b]11;rgb:8/8/8\a":                    {"auto0"},
		"\x1b]11;rgb:ff/ff\a\x1b]10;rgb:0/0/0\a": nil,
		"\x1b[2;4R\x1b[1;2R":                     {"\x1b[1;2R"},
		"\x1b[2;7R":                              {"garbled"},
		"\x1bOk":                                 {"alt+O", "k"},
		"\x1b]x":                                 {"alt+]", "x"},
		"\x1b\x1b[A":                             {"\x1b", "\x1b[A"},
		"\x1b[1;2C\x1b[3~\x1b[7$":                {"\x1b[1;2C", "\x1b[3~", "\x1b[7$"},
		"\x1bOA\x1bOH\x1bOc\x1b[[A":              {"\x1bOA", "\x1b[H", "\x1b[1;5C", "\x1b[[A"},
		"\x1b[12\x03":                            {"\x03"},
		press + drag + release:                   {press, drag, release},
		"\x1b[<0;-3;0m":                          {"\x1b[<0;1;1m"},
		"\x1b[M \xff!\x1b[M#!!":                  {"\x1b[<0;223;1M", "\x1b[<3;1;1M"},
		"\x1b[M \x00!":                           nil,
		"\x1b[<1;2M\x1b[<;;M\x1b[<M":             nil,
		"\x1b[0n\x1b[I\x1b[O\x1b[2$":             nil,
		"\x1b[?62;4c\x1b[?1;2$y":                 nil,
		"\x1b]11;rgb:fa/fa/fa\a":                 {"light250"},
		"\x1bP1$r0m\x1b\\":                       nil,
		"\x1b[200~q\x1b[A\r\x1b[201~":            {"paste:q\x1b[A\r"},
		"\x1b[200~\x1b\x1b[201~":                 {"paste:\x1b"},
		"\x1b[200~12345678\x1b[201~":             {"paste:12345678"},
		"\x1b[200~123456789\x1b[201~":            {"paste:"},
		"\x1b[200~\x1b[201~":                     nil,

		"\x1b[" + strings.Repeat("1;", 40) + "A": nil,
	}
}

func TestAnyChunkingGivesTheSameEvents(t *testing.T) {
	meanings := pieces()
	inputs := slices.Sorted(maps.Keys(meanings))
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var stream string
		var want []string
		for range 12 {
			piece := inputs[random.IntN(len(inputs))]
			stream, want = stream+piece, append(want, meanings[piece]...)
		}
		var script []any
		for rest := stream; rest != ""; {
			n := 1 + random.IntN(min(len(rest), 1+int(seed)))
			script, rest = append(script, rest[:n], time.Duration(random.IntN(40))*time.Millisecond), rest[n:]
		}
		if got := pump(t, &replies{}, script...); !slices.Equal(got, want) {
			t.Fatalf("seed %d: %q\n got %q\nwant %q", seed, script, got, want)
		}
	}
}

func TestPauses(t *testing.T) {
	const short, long = 400 * time.Millisecond, time.Minute
	for name, c := range map[string]struct {
		script []any
		want   []string
	}{
		"Esc, then [ typed":       {[]any{"\x1b", short, "[", short, "A"}, []string{"\x1b", "[", "A"}},
		"Esc, then text":          {[]any{"\x1b", short, "[a"}, []string{"\x1b", "[", "a"}},
		"the rest of an arrow":    {[]any{"\x1b", long, "[A"}, []string{"\x1b", "\x1b[A"}},
		"after the bracket":       {[]any{"\x1b[", long, "A"}, []string{"\x1b[A"}},
		"within a character":      {[]any{"\xe6", long, "\x97\xa5"}, []string{"日"}},
		"Esc during a drag":       {[]any{press, "\x1b", short, release}, []string{press, "\x1b", release}},
		"a reply that never ends": {[]any{"\x1b]11;rgb:", long, "q"}, []string{"q"}},
		"a reply ended by ESC":    {[]any{"\x1b]11;rgb:0/0/0\x1b", long, "q"}, []string{"dark0", "q"}},
		"within a paste":          {[]any{"\x1b[200~a", long, "q\x1b", long, "[201~"}, []string{"paste:aq"}},
		"a paste that never ends": {[]any{"\x1b[200~a", long, "\x03j"}, []string{"\x03", "j"}},
	} {
		if got := pump(t, &replies{}, c.script...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestPauseAnywhereInADragMakesNoKey(t *testing.T) {
	for cut := 1; cut < len(drag); cut++ {
		got := pump(t, &replies{}, press, drag[:cut], 900*time.Millisecond, drag[cut:], release)
		if want := []string{press, drag, release}; !slices.Equal(got, want) {
			t.Errorf("cut at %d: got %q", cut, got)
		}
	}
}

func TestSplitReplyMakesNoKey(t *testing.T) {
	heard := &replies{expected: true}
	if got := pump(t, heard, "\x1b", 300*time.Millisecond, "[0n"); got != nil || heard.count != 1 {
		t.Errorf("got %q and %d answers", got, heard.count)
	}
}

func TestAPauseAnywhereInAReportedGroundMakesNoKey(t *testing.T) {
	const reply = "\x1b]11;rgb:0000/0000/0000\x1b\\"
	for cut := 1; cut < len(reply); cut++ {
		got := pump(t, &replies{expected: true}, reply[:cut], 900*time.Millisecond, reply[cut:])
		if !slices.Equal(got, []string{"dark0"}) {
			t.Errorf("cut at %d: got %q", cut, got)
		}
	}
}

func TestQueuedMotionsCollapseToTheNewest(t *testing.T) {
	const older, shifted = "\x1b[<32;1;1M", "\x1b[<36;1;1M"
	got := pump(t, &replies{}, press+older+older+drag+"j"+older+shifted+release)
	if want := []string{press, drag, "j", older, shifted, release}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFloodWaitsForTheModelAndLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const arrows = 50_000
		flood := strings.NewReader(strings.Repeat("\x1b[A", arrows))
		events := make(chan Event)
		go Source{Reader: flood, Replies: &replies{}}.Pump(t.Context(), events)
		time.Sleep(time.Minute)
		synctest.Wait()
		if read := flood.Size() - int64(flood.Len()); read > 2*readSize {
			t.Errorf("%d bytes were read while the model took nothing", read)
		}
		for i := range arrows {
			if event := <-events; event.Token != "\x1b[A" {
				t.Fatalf("event %d is %q", i, event.Token)
			}
		}
	})
}

func TestEndlessSequencesHoldLittleMemory(t *testing.T) {
	for _, start := range []string{"\x1b[", "\x1b]1", "\x1b[200~"} {
		d := decoder{paste: paste{limit: testMaxPaste}}
		d.write([]byte(start + strings.Repeat("1", 10_000)))
		if held := len(d.partial) + len(d.paste.text); held > maxSequence {
			t.Errorf("%q: %d bytes held", start, held)
		}
	}
}
