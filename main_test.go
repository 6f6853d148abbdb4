//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"fulcrum/internal/tools/emulator"
)

// patience is how long a test waits for a screen before it gives up. It measures nothing.
const patience = 30 * time.Second

// binaries is the folder with the real program in it.
var binaries string

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "fulcrum-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaries)
	if out, err := exec.Command("go", "build", "-o", binaries, ".").CombinedOutput(); err != nil {
		panic(string(out))
	}
	m.Run()
}

// home is an empty folder but for data.csv, in which y = 57 + 4.5x.
func home(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	const data = "height,weight,name\n2,65,Åsa\n4,75,東京\n6,80,\"\x1b[2J\"\n3,70,D\n5,85,E\n"
	if err := os.WriteFile(filepath.Join(folder, "data.csv"), []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

func shell(folder, line string) *exec.Cmd {
	command := exec.Command("sh", "-c", line)
	command.Dir = folder
	command.Env = []string{"PATH=" + binaries + ":" + os.Getenv("PATH"), "HOME=" + folder,
		"TERM=xterm-256color", "LANG=C.UTF-8"}
	return command
}

type window struct {
	*testing.T
	*emulator.Terminal
}

func open(t *testing.T, command *exec.Cmd) window {
	t.Helper()
	terminal, err := emulator.Start(command, 80, 24)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(terminal.Close)
	return window{t, terminal}
}

func (w window) sends(keys, awaited string) window {
	w.Helper()
	w.Send(keys)
	if err := w.WaitFor(awaited, patience); err != nil {
		w.Fatal(err)
	}
	return w
}

// isRestored checks that each mode that was turned on has been turned off.
func (w window) isRestored() {
	w.Helper()
	for _, mode := range []string{"1049", "1002", "2004"} {
		modes := regexp.MustCompile(`\x1b\[\?[0-9;]*`+mode+`[0-9;]*([hl])`).FindAllSubmatch(w.Output(), -1)
		if len(modes) < 2 || string(modes[len(modes)-1][1]) != "l" {
			w.Errorf("mode %s is left as %q", mode, modes)
		}
	}
}

func TestDropAddDragAndUndoInATerminal(t *testing.T) {
	w := open(t, shell(home(t), "exec fulcrum data.csv")).sends("", "ŷ = 57 + 4.5·x")
	w.sends("id", "ŷ = 51 + 6.5·x").sends("\x1b[<0;12;4M\x1b[<0;12;4m", "Added row 6")
	for _, piece := range []string{"\x1b[<0;12;4M\x1b[", "<32;1", "4;5M\x1b[<32;16;7", "M"} {
		// A drag, cut as a slow link would.
		w.Send(piece)
	}
	w.sends("", "Moving row 6").sends("\x1b[<0;16;7m", "Moved row 6").sends("uuu", "ŷ = 57 + 4.5·x")
	if err := w.Resize(30, 4); err != nil {
		t.Fatal(err)
	}
	w.sends("", "needs 40×12").Send("q")
	if err := w.Wait(); err != nil {
		t.Error(err)
	}
	w.isRestored()
}

func TestPipedEditsComeBackAfterAHangUp(t *testing.T) {
	folder := home(t)
	data, _ := os.ReadFile(filepath.Join(folder, "data.csv"))
	command := shell(folder, "exec fulcrum")
	command.Stdin = bytes.NewReader(data)
	w := open(t, command).sends("", "standard input").sends("id", "n = 4 of 5")
	if err := command.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	if _ = w.Wait(); command.ProcessState.ExitCode() != 129 {
		t.Errorf("it ended with %v", command.ProcessState)
	}
	w.isRestored()
	open(t, shell(folder, "exec fulcrum --resume")).sends("", "n = 4 of 5").sends("u", "ŷ = 57 + 4.5·x")
}

func TestAPlainTerminalGetsNoHighByteAndNoColour(t *testing.T) {
	w := open(t, shell(home(t), "LANG=C NO_COLOR=1 exec fulcrum data.csv")).sends("", "y-hat = 57")
	w.sends("\t", "Row 1 | Asa").sends("\t\t", "Row 2 | ??").sends("i", "Row 3 | ?[2J").sends("3",
		"Checks").sends("5", "x-x-bar").sends("o", "Search")
	if odd := regexp.MustCompile(`[^\x00-\x7f]|\x1b\[([0-9]+;)*(3[0-8]|9[0-7])(;[0-9]+)*m`).Find(w.Output()); odd != nil {
		t.Errorf("it wrote %q", odd)
	}
}

func TestADumbTerminalGetsTheReport(t *testing.T) {
	w := open(t, shell(home(t), "TERM=dumb exec fulcrum five-students"))
	if err := w.Wait(); err != nil || !bytes.Contains(w.Output(), []byte("57 + 4.5")) ||
		bytes.ContainsRune(w.Output(), 0x1b) {
		t.Errorf("%v: %q", err, w.Output())
	}
}

func manual(t *testing.T) map[string]string {
	pages, _ := filepath.Glob("docs/*.md")
	texts := map[string]string{}
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		texts[page] = string(text)
	}
	return texts
}

func blocks(text, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// With no terminal, a command that would open the screen prints the report.
func TestTheManualsCommandsWork(t *testing.T) {
	ran := 0
	for page, text := range manual(t) {
		folder := home(t)
		for line := range strings.Lines(strings.Join(blocks(text, "sh"), "")) {
			line, _, _ = strings.Cut(line, " #")
			if !regexp.MustCompile(`(^|\| )fulcrum\b`).MatchString(line) {
				continue
			}
			if ran++; strings.HasPrefix(line, "fulcrum serve") {
				// On a free port of loopback, whatever the page says.
				open(t, shell(folder, "exec "+strings.TrimSpace(line)+" --listen 127.0.0.1:0")).sends("", "ssh ")
			} else if out, err := shell(folder, line).CombinedOutput(); err != nil {
				t.Errorf("%s: %s: %v\n%s", page, line, err, out)
			}
		}
		for _, lesson := range blocks(text, "toml") {
			command := shell(folder, "cat > example.toml && fulcrum lesson --check example.toml")
			command.Stdin = strings.NewReader(lesson)
			if out, err := command.CombinedOutput(); err != nil {
				t.Errorf("%s: its lesson fails: %s", page, out)
			}
		}
	}
	if ran < 20 {
		t.Errorf("only %d commands were found", ran)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for page, text := range manual(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(text, -1) {
			target, err := []byte(text), error(nil)
			if link[1] != "" {
				target, err = os.ReadFile(filepath.Join(filepath.Dir(page), link[1]))
			}
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(link[2], "-", `\W+`) + `\W*$`)
			if err != nil || link[2] != "" && !heading.Match(target) {
				t.Errorf("%s: %s leads nowhere (%v)", page, link[0], err)
			}
		}
	}
}
