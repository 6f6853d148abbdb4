//go:build unix

package emulator

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func shell(t *testing.T, script string, adjust ...func(*exec.Cmd)) *Terminal {
	t.Helper()
	cmd := exec.Command("sh", "-c", script)
	for _, change := range adjust {
		change(cmd)
	}
	terminal, err := Start(cmd, 40, 10)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(terminal.Close)
	return terminal
}

func expect(t *testing.T, terminal *Terminal, text string) {
	t.Helper()
	if err := terminal.WaitFor(text, time.Minute); err != nil {
		t.Fatal(err)
	}
}

func TestKeysSizeAndExitStatusGetThrough(t *testing.T) {
	terminal := shell(t, `stty size; read word; stty size; echo "got $word"; exit 3`)
	expect(t, terminal, "10 40")
	if err := terminal.Resize(50, 12); err != nil {
		t.Fatal(err)
	}
	terminal.Send("this\r")
	if exit, ok := errors.AsType[*exec.ExitError](terminal.Wait()); !ok || exit.ExitCode() != 3 {
		t.Errorf("Wait() = %v, want status 3", terminal.Wait())
	}
	expect(t, terminal, "12 50\ngot this")
	if err := terminal.WaitFor("absent", time.Minute); err == nil || !strings.Contains(err.Error(), "got this") {
		t.Errorf("the error does not show the screen: %v", err)
	}
}

func TestQueriesAreAnswered(t *testing.T) {
	expect(t, shell(t, `stty raw -echo; printf '\033[3;5H\033[6n'; head -c 6 | tr -d '\033'`), "[3;5R")
}

func TestPipedInputLeavesAControllingTerminal(t *testing.T) {
	terminal := shell(t, `cat; stty size </dev/tty`, func(cmd *exec.Cmd) { cmd.Stdin = strings.NewReader("piped\n") })
	expect(t, terminal, "piped\n10 40")
}

func TestStylesAreKeptAndCloseEndsTheCommand(t *testing.T) {
	terminal := shell(t, `printf 'a\033[1;7mb'; sleep 1000; true`)
	expect(t, terminal, "ab")
	terminal.Close()
	if terminal.Wait() == nil {
		t.Error("a killed command reported success")
	}
	if row := terminal.Cells()[0]; row[0] != (Cell{Text: "a"}) ||
		row[1] != (Cell{Text: "b", Bold: true, Reverse: true}) {
		t.Errorf("cells = %+v", row[:2])
	}
	if got := string(terminal.Output()); got != "a\x1b[1;7mb" {
		t.Errorf("Output() = %q", got)
	}
}
