package safefile

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

const slowSaveVariable = "FULCRUM_TEST_SLOW_SAVE"

// TestMain can act as another process, which saves whatever comes on its standard input.
func TestMain(m *testing.M) {
	path := os.Getenv(slowSaveVariable)
	if path == "" {
		os.Exit(m.Run())
	}
	err := Write(path, replace, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		_, _ = os.Stdout.WriteString("writing\n")
		_, err := io.Copy(w, os.Stdin)
		return err
	})
	if err != nil {
		os.Exit(1)
	}
}

// startSave returns once another process is in the middle of a save, which ends when its input is closed.
func startSave(t *testing.T, path string) (*exec.Cmd, io.Closer) {
	t.Helper()
	process := exec.CommandContext(t.Context(), os.Args[0])
	process.Env = append(os.Environ(), slowSaveVariable+"="+path)
	input, err := process.StdinPipe()
	must(t, err)
	output, err := process.StdoutPipe()
	must(t, err)
	must(t, process.Start())
	_, err = bufio.NewReader(output).ReadString('\n')
	must(t, err)
	return process, input
}

func backdate(t *testing.T, folder string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(folder, "*"))
	for _, path := range append(paths, folder) {
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*abandonedAfter)))
	}
}

func TestKilledSaveIsClearedByTheNext(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.csv")
	must(t, Write(path, Options{}, text("old")))
	process, _ := startSave(t, path)
	must(t, process.Process.Kill())
	_ = process.Wait()
	if left, _ := filepath.Glob(filepath.Join(dir, ".*", contentName)); len(left) != 1 {
		t.Fatalf("the kill left %v", left)
	}
	other := filepath.Join(dir, "b.csv")
	must(t, Write(other, Options{}, text("")))
	must(t, os.Remove(other))
	wantOnly(t, path, "old")
}

func TestRunningSaveIsLeftAloneHoweverOld(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.csv")
	process, input := startSave(t, path)
	stages, _ := filepath.Glob(filepath.Join(dir, ".*"))
	backdate(t, stages[0])
	must(t, Write(path, Options{}, text("mine")))
	must(t, input.Close())
	must(t, process.Wait())
	wantOnly(t, path, "half")
}

func TestSavesAtOnceDoNotClearEachOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			for range 10 {
				if err := Write(path, replace, text("same")); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	wantOnly(t, path, "same")
}

func TestOnlyAbandonedStagesOfOursAreCleared(t *testing.T) {
	const elsewhere = ".fulcrum-save-00000000-1"
	for _, c := range []struct {
		folder       string
		files        []string
		old, cleared bool
	}{
		{"write-set-mine", []string{"content"}, true, false},
		{stagePrefix() + "1", []string{"lock"}, false, false}, // it may be about to take the lock
		{stagePrefix() + "1", nil, true, true},
		{stagePrefix() + "1", []string{"notes"}, true, false},
		{elsewhere, []string{"content", "lock"}, false, false},
		{elsewhere, []string{"content", "lock"}, true, true},
	} {
		dir := t.TempDir()
		folder := filepath.Join(dir, c.folder)
		must(t, os.Mkdir(folder, 0o700))
		for _, name := range c.files {
			must(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
		}
		if c.old {
			backdate(t, folder)
		}
		must(t, Write(filepath.Join(dir, "a.csv"), Options{}, text("")))
		if left, err := os.ReadDir(folder); (err != nil) != c.cleared || !c.cleared && len(left) != len(c.files) {
			t.Errorf("%+v: left %v, %v", c, left, err)
		}
	}
}
