package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/terminal/display"
	"fulcrum/internal/terminal/input"
)

// The tests in this file run on synctest's fake clock, which also fails a test
// that leaves a goroutine behind.

// probe is a model that lists its messages, and quits or panics on request.
type probe struct {
	seen  []string
	views int
	view  func(messages int) string // optional
	asks  bool                      // for the ground
	slow  display.SlowLink
}

func (p *probe) Init() tea.Cmd { return nil }

func (p *probe) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if slow, ok := msg.(display.SlowLink); ok {
		p.slow = slow
		return p, nil
	}
	name := fmt.Sprint(msg)
	if mouse, ok := msg.(tea.MouseMsg); ok {
		name = fmt.Sprintf("%v@%d,%d", mouse, mouse.X, mouse.Y)
	}
	p.seen = append(p.seen, name)
	idle := func() tea.Msg { return nil }
	switch name {
	case "q":
		return p, tea.Quit
	case "U":
		explode()
	case "C":
		return p, explode
	case "B":
		return p, tea.Batch(idle, tea.Sequence(idle, tea.Batch(idle, explode)))
	}
	return p, nil
}

func (p *probe) Questions() display.Questions {
	return display.Questions{Ground: p.asks, Widths: p.asks}
}

func (p *probe) Frame() *display.Grid {
	grid := display.NewGrid(200, 60)
	for y, line := range strings.Split(p.View(), "\n") {
		grid.Write(0, y, line, display.Style{})
	}
	return grid
}

func (p *probe) View() string {
	p.views++
	if slices.Contains(p.seen, "V") {
		explode()
	}
	if p.view != nil {
		return p.view(len(p.seen))
	}
	return strings.Join(p.seen, "_")
}

func explode() tea.Msg { panic("on request") }

// remote is a terminal at the end of a link with endless buffers.
type remote struct {
	keys    *io.PipeWriter
	result  chan error
	resized chan Size

	rate    int           // bytes a second; zero is unlimited
	latency time.Duration // there and back
	silent  bool

	writes  []string
	drained time.Time // when the last byte written reaches the terminal
}

func (r *remote) Write(p []byte) (int, error) {
	r.writes = append(r.writes, string(p))
	if now := time.Now(); r.drained.Before(now) {
		r.drained = now
	}
	if r.rate > 0 {
		r.drained = r.drained.Add(time.Duration(len(p)) * time.Second / time.Duration(r.rate))
	}
	if !r.silent && strings.HasSuffix(string(p), statusQuery) {
		time.AfterFunc(time.Until(r.drained)+r.latency, func() { fmt.Fprint(r.keys, "\x1b[0n") })
	}
	return len(p), nil
}

func (r *remote) attach(t *testing.T, m Model, size Size) {
	in, keys := io.Pipe()
	r.keys, r.result, r.resized = keys, make(chan error, 1), make(chan Size)
	t.Cleanup(func() { _ = in.Close() })
	go func() { r.result <- Attach(t.Context(), m, Link{In: in, Out: r, Size: size, Resized: r.resized}) }()
	synctest.Wait()
}

func (r *remote) send(keys string, wait time.Duration) {
	fmt.Fprint(r.keys, keys)
	time.Sleep(wait)
	synctest.Wait()
}

func (r *remote) last() string { return r.writes[len(r.writes)-1] }

func TestModelGetsOneMessageForEachEvent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, r := &probe{}, &remote{}
		r.attach(t, m, Size{})
		r.send("up\x1b[A\x1bjé \x1b[99~\x1b[200~a b\x1b[201~\x1b[<0;3;4M\x1b[M#\xff%\x1a\x1b", time.Second)
		r.resized <- Size{1 << 30, 10}
		close(r.resized)
		r.send("", time.Second)
		r.send("q", 0)
		want := []string{
			"{80 24}", "u", "p", "up", "alt+j", "é", " ", "[a b]", "left press@2,3", "release@222,4", "ctrl+z", "esc",
			"{1000 10}", "q",
		}
		if err := <-r.result; err != nil || !slices.Equal(m.seen, want) {
			t.Errorf("error %v\n got %q\nwant %q", err, m.seen, want)
		}
		if r.writes[0] != enterModes || r.last() != leaveModes {
			t.Errorf("wrote %q", r.writes)
		}
	})
}

func TestArbitraryBytesAreSurvived(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const alphabet = "\x1b\x1b\x1b[[[<OM;;012~$m \x00\xe6\x97\xa5"
		random := rand.New(rand.NewPCG(1, 0))
		noise := make([]byte, 20_000)
		for i := range noise {
			noise[i] = alphabet[random.IntN(len(alphabet))]
		}
		m, r := &probe{}, &remote{}
		r.attach(t, m, Size{})
		r.send(string(noise), time.Minute)
		r.send("\x03q", 0)
		if err := <-r.result; err != nil || slices.Contains(m.seen, "alt+[") {
			t.Errorf("error %v, or a sequence was broken into keys", err)
		}
	})
}

func TestPaintsAtOnceAndOnlyWhenNeeded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, r := &probe{}, &remote{silent: true}
		r.attach(t, m, Size{40, 5})
		if !strings.HasSuffix(r.last(), "{40 5}") {
			t.Errorf("no first frame in %q", r.writes)
		}
		r.send("", time.Hour)
		r.send("j", 0)
		if len(r.writes) != 3 || r.last() != "_j" {
			t.Errorf("after an idle hour and a key: %q", r.writes)
		}
		r.send("abcdef", time.Second)
		if m.views != 3 || r.last() != "_a_b_c_d_e_f" {
			t.Errorf("after a burst: %d views, %q", m.views, r.writes)
		}
		r.send("\x0c", 0)
		if !strings.Contains(r.last(), "\x1b[2J\x1b[1H{40 5}_j") {
			t.Errorf("after Ctrl-L: %q", r.last())
		}
		r.send("q", 0)
	})
}

func TestPanicsBecomeErrors(t *testing.T) {
	for _, key := range []string{"U", "V", "C", "B"} {
		synctest.Test(t, func(t *testing.T) {
			r := &remote{}
			r.attach(t, &probe{}, Size{})
			r.send(key, time.Second)
			err := <-r.result
			_, panicked := errors.AsType[*PanicError](err)
			if !panicked || !strings.Contains(err.Error(), "terminal.explode") || r.last() != leaveModes {
				t.Errorf("%s: error %v, last write %q", key, err, r.last())
			}
		})
	}
}

func TestStalledOutputBlocksNothing(t *testing.T) {
	for ending, want := range map[string]error{"quit": nil, "cancel": context.Canceled, "hang up": ErrDisconnected} {
		synctest.Test(t, func(t *testing.T) {
			in, keys := io.Pipe()
			unread, out := io.Pipe()
			defer in.Close()
			defer unread.Close()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				fmt.Fprint(keys, "abc")
				time.Sleep(time.Second)
				switch ending {
				case "quit":
					fmt.Fprint(keys, "q")
				case "cancel":
					cancel()
				default:
					_ = keys.Close()
				}
			}()
			m := &probe{}
			if err := Attach(ctx, m, Link{In: in, Out: out}); !errors.Is(err, want) || !slices.Contains(m.seen, "c") {
				t.Errorf("%s: error %v after %q", ending, err, m.seen)
			}
		})
	}
}

// churn constructs views in which this many cells change with every message.
func churn(cells int) func(int) string {
	return func(messages int) string {
		random := rand.New(rand.NewPCG(uint64(messages), 0))
		var b strings.Builder
		for i := 1; i <= cells; i++ {
			b.WriteByte(byte('!' + random.IntN(90)))
			if i%200 == 0 {
				b.WriteByte('\n')
			}
		}
		return b.String()
	}
}

func TestDragKeepsUpWithTheLink(t *testing.T) {
	const slow, limit = 256_000 / 8, 300 * time.Millisecond
	for name, c := range map[string]struct {
		link             remote
		cells, minFrames int
	}{
		"local":                {remote{latency: time.Millisecond}, 10_000, 235},
		"fast but distant":     {remote{latency: 40 * time.Millisecond}, 3000, 45},
		"slow":                 {remote{rate: slow, latency: 20 * time.Millisecond}, 3000, 18},
		"slow, small frames":   {remote{rate: slow, latency: 20 * time.Millisecond}, 600, 90},
		"slow and silent":      {remote{rate: slow, silent: true}, 3000, 18},
		"silent, large frames": {remote{silent: true}, 12_000, 10},
	} {
		synctest.Test(t, func(t *testing.T) {
			m, r := &probe{view: churn(c.cells)}, &c.link
			r.attach(t, m, Size{200, 60})
			r.send("\x1b[<0;1;1M", time.Second)
			before := m.views
			for x := range 240 {
				time.Sleep(time.Second / 120)
				r.send(fmt.Sprintf("\x1b[<32;%d;1M", x+1), 0)
			}
			ended := time.Now()
			r.send("", time.Minute)
			frames, lag := m.views-before, r.drained.Sub(ended)
			t.Logf("%s: %d frames, finished %v after the last event", name, frames, lag)
			if frames < c.minFrames || lag > limit || len(m.seen) != 242 {
				t.Errorf("%s: %d frames, %v late, %d messages", name, frames, lag, len(m.seen))
			}
			if queries := strings.Count(strings.Join(r.writes, ""), statusQuery); r.silent && queries > 1 {
				t.Errorf("%s: %d queries", name, queries)
			}
			r.send("q", 0)
		})
	}
}

func TestQuitTakesTheLastReplyOffTheLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &remote{latency: 200 * time.Millisecond}
		r.attach(t, &probe{view: churn(10_000)}, Size{200, 60})
		r.send("j", 20*time.Millisecond)
		r.send("q", 100*time.Millisecond)
		if len(r.result) > 0 {
			t.Error("returned while a reply was on its way")
		}
		r.send("", 100*time.Millisecond)
		if len(r.result) == 0 {
			t.Error("still waiting after the reply")
		}
	})
}

func TestTheGroundIsAskedForAndTheFirstFrameDoesNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, r := &probe{asks: true}, &remote{silent: true}
		r.attach(t, m, Size{40, 5})
		if !slices.Contains(r.writes, input.WidthQuery+groundQuery+statusQuery) || !strings.HasSuffix(r.last(), "{40 5}") {
			t.Errorf("before any reply: %q", r.writes)
		}
		r.send("q", 100*time.Millisecond)
		if len(r.result) > 0 {
			t.Error("returned while the reply could still be typed at the shell")
		}
		r.send("\x1b]11;rgb:ff/ff/ff\a\x1b[0n", 0)
		if len(r.result) == 0 {
			t.Error("still waiting after the reply")
		}
	})
}

func TestTheModelHearsOfASlowLink(t *testing.T) {
	for latency, want := range map[time.Duration]display.SlowLink{20 * time.Millisecond: false,
		300 * time.Millisecond: true} {
		synctest.Test(t, func(t *testing.T) {
			m, r := &probe{asks: true}, &remote{latency: latency}
			r.attach(t, m, Size{})
			r.send("", time.Second)
			r.send("q", 0)
			if m.slow != want {
				t.Errorf("after %v, slow is %v", latency, m.slow)
			}
		})
	}
}
