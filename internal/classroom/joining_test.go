package classroom

import (
	"bytes"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/terminal/display"
)

func TestHostKeyIsMadeOnceAndKeptPrivate(t *testing.T) {
	folder := t.TempDir()
	path, first := filepath.Join(folder, hostKeyName), must(hostKey(folder))
	_ = os.Chmod(path, 0o644)
	if again := must(hostKey(folder)); !bytes.Equal(first.PublicKey().Marshal(), again.PublicKey().Marshal()) {
		t.Error("the key changed")
	}
	if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("its mode is %v", mode)
	}
	_ = os.WriteFile(path, []byte("damaged"), 0o600)
	if _, err := hostKey(folder); err == nil || string(must(os.ReadFile(path))) != "damaged" {
		t.Error("a damaged key was silently replaced")
	}
}

func TestJoinCodes(t *testing.T) {
	for code, good := range map[string]bool{
		"": false, "abcde": false, "a-b-c-d": false, "------": false, "secret\n": false,
		" secret": false, strings.Repeat("a", 65): false,
		"secret": true, "two words": true,
	} {
		if err := CheckJoinCode(code); (err == nil) != good {
			t.Errorf("%q: %v", code, err)
		}
	}
	drawn := map[string]bool{}
	for range 2 {
		c := newClass(t)
		c.config.JoinCode = ""
		code := regexp.MustCompile(`[a-z2-7]{4}-[a-z2-7]{4}$`).FindString(c.open().Invitation()[1])
		c.connect("student", code, 80, 24).sees("n = 11")
		drawn[code] = true
	}
	if len(drawn) != 2 {
		t.Errorf("the codes drawn are %v", drawn)
	}
}

func TestWrongGuessesSlowEveryVerdictUpToAMost(t *testing.T) {
	b, now := loginThrottle{step: usualLimits().guessStep}, time.Now()
	if b.wait(true, now) != 0 || b.wait(false, now) != 250*time.Millisecond {
		t.Error("only a wrong guess should start the loginThrottle")
	}
	for range 100 {
		b.wait(false, now)
	}
	if b.wait(true, now) != 2*time.Second || b.wait(false, now) != 2*time.Second {
		t.Error("right and wrong guesses should both wait two seconds")
	}
	if b.wait(true, now.Add(61*time.Second)) != 0 {
		t.Error("a quiet minute should release the loginThrottle")
	}
}

func TestAFloodDisplacesItsOwnAddress(t *testing.T) {
	if at := evictionIndex([]string{"ann", "flood", "bob", "flood"}, func(s string) string { return s }); at != 1 {
		t.Errorf("gave up entry %d", at)
	}
}

// The addresses are from the ranges reserved for documentation. Nothing listens on them.
func TestInvitationExplainsWhoCanJoin(t *testing.T) {
	var own []netip.Addr
	for _, a := range []string{"127.0.0.1", "fe80::1", "2001:db8::5", "192.0.2.7"} {
		own = append(own, netip.MustParseAddr(a))
	}
	for listen, wants := range map[string][]string{
		"127.0.0.1:2222": {"ssh -p 2222 127.0.0.1 -o HostKeyAlias=", "Only people on this computer", "--listen :2222"},
		"[::]:2222": {"ssh -p 2222 192.0.2.7 -o HostKeyAlias=", "TCP port 2222", "firewall",
			"computer: 2001:db8::5"},
		"192.0.2.7:22": {"ssh 192.0.2.7 -o HostKeyAlias=", "Anyone who can reach"},
	} {
		at := netip.MustParseAddrPort(listen)
		text := strings.Join(invitation{listening: at, hosts: hostsOf(at.Addr(), own)}.lines(""), "\n")
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s: no %q in\n%s", listen, want, text)
			}
		}
	}
}

func TestEachGuestHasTheirOwnLook(t *testing.T) {
	for _, c := range []struct {
		user, environ string
		ascii, colour bool
	}{
		{"ann", "TERM=xterm", false, true},
		{"ann", "TERM=xterm LANG=C", true, true},
		{"ann", "TERM=xterm LC_ALL=C NO_COLOR=1", true, false},
		{"ann", "TERM=vt100", true, false},
		{"ascii", "TERM=xterm LANG=en_GB.UTF-8", true, true},
		{"mono", "TERM=xterm", false, false},
		{"plain", "TERM=xterm", true, false},
	} {
		if look := lookOf(c.user, strings.Fields(c.environ)); look.Glyphs == display.ASCII != c.ascii ||
			look.Colours < display.NoColour != c.colour {
			t.Errorf("%s with %s gets %+v", c.user, c.environ, look)
		}
	}
}

func TestEachGuestIsAskedForTheirGround(t *testing.T) {
	guest := newClass(t).open().join().sees("residuals")
	// The guest answers that it is white, so its charts no longer need a ground of their own.
	eventually(t, func() bool {
		guest.mu.Lock()
		defer guest.mu.Unlock()
		return guest.screen.CellAt(12, 4).Style.Bg == nil
	}, guest.text)
}
