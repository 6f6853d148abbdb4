//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"fulcrum/internal/store/archive"
	"fulcrum/internal/store/keyed"
	"fulcrum/internal/store/workspace"
)

// served is a headless class, in a process of its own on loopback.
type served struct {
	*testing.T
	command                                 *exec.Cmd
	invitation, port, joinCode, fingerprint string
}

func serve(t *testing.T, folder, flags string) served {
	command := shell(folder, "exec fulcrum serve --headless --listen 127.0.0.1:0 "+flags)
	printed, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		t.Fatal("the server did not start: ", err)
	}
	s := served{T: t, command: command}
	t.Cleanup(s.kill)
	var text string
	for lines := bufio.NewScanner(printed); !strings.Contains(text, "Ctrl-C") && lines.Scan(); {
		text += lines.Text() + "\n"
	}
	found := regexp.MustCompile(`ssh -p (\d+) 127.0.0.1 .*\n.*: (.+)\n.*(SHA256:\S+)`).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("it printed:\n%s", text)
	}
	s.invitation = text
	s.port, s.joinCode, s.fingerprint = found[1], found[2], found[3]
	return s
}

func (s served) kill() {
	_ = s.command.Process.Kill()
	_ = s.command.Wait()
}

// student reads whole screens: after each burst of keys, Ctrl-L has the screen sent again.
type student struct {
	*testing.T
	keys   io.Writer
	mu     sync.Mutex
	output []byte
}

func (s *student) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.output = append(s.output, p...)
	return len(p), nil
}

func (s served) join(password string) *student {
	client, err := ssh.Dial("tcp", "127.0.0.1:"+s.port, &ssh.ClientConfig{
		User: "plain", Auth: []ssh.AuthMethod{ssh.Password(password)},
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			if ssh.FingerprintSHA256(key) != s.fingerprint {
				return errors.New("the host key is not the one printed")
			}
			return nil
		},
	})
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { client.Close() })
	session, err := client.NewSession()
	if err != nil {
		s.Fatal(err)
	}
	who := &student{T: s.T}
	who.keys, err = session.StdinPipe()
	session.Stdout = who
	if err := errors.Join(err, session.RequestPty("xterm", 24, 80, nil), session.Shell()); err != nil {
		s.Fatal(err)
	}
	return who
}

var sequences = regexp.MustCompile(`(\x1b\[[0-9;?]*[a-zA-Z]|\s)+`)

// sends returns the last group of the pattern that it waits for.
func (s *student) sends(keys, pattern string) string {
	s.Helper()
	s.mu.Lock()
	s.output = nil
	s.mu.Unlock()
	_, _ = io.WriteString(s.keys, keys+"\x0c") // the wait shows if it failed
	var text []byte
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		s.mu.Lock()
		text = sequences.ReplaceAll(s.output, []byte(" "))
		s.mu.Unlock()
		if found := regexp.MustCompile(pattern).FindSubmatch(text); found != nil {
			return string(found[len(found)-1])
		}
	}
	s.Fatalf("never saw %q in %s", pattern, text)
	return ""
}

const lab = `title = "Lab"
[[step]]
data = "data.csv"
text = "Which way?"
choices = ["up", "down"]
answer = 1
[[step]]
text = "What is the slope?"
number = "slope"
tolerance = 0.01
[[step]]
text = "Why?"
written = true
`

// editsKept counts the edits to a lesson's data that a student has on disk.
func editsKept(folder string, student int) int {
	store := workspace.New(func(name string) string { return map[string]string{"HOME": folder}[name] })
	class, err := archive.Find(store, archive.Latest)
	if err != nil {
		return 0
	}
	work, _ := class.ReadWork(func(*archive.Work) error { return nil })
	var state struct {
		Place struct {
			Lesson struct{ Data struct{ Done int } }
		}
	}
	if w := work[student]; w == nil || keyed.Decode(w.State, &state) != nil {
		return 0
	}
	return state.Place.Lesson.Data.Done
}

func TestAClassSurvivesItsServerBeingKilled(t *testing.T) {
	folder := home(t)
	run := func(line string) string {
		t.Helper()
		out, err := shell(folder, line).CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v: %s", line, err, out)
		}
		return regexp.MustCompile(`,\d{4}-\d\d-\d\d \d\d:\d\d:\d\d`).ReplaceAllString(string(out), "")
	}
	if err := os.WriteFile(filepath.Join(folder, "lab.toml"), []byte(lab), 0o600); err != nil {
		t.Fatal(err)
	}
	first := serve(t, folder, "--lesson lab.toml --show-answers")
	ann := first.join(first.joinCode)
	ann.sends("Ann\ra\rn\r4.5\rn\r=More hours, \"more\" marks\r", "Answer kept")
	bob := first.join(first.joinCode)
	code := bob.sends("Bob\rb\rn\r3\r", `your code (\w+-\w+).*3 is not it`)
	bob.sends("\td\t", "n = 4 of 5")
	want := `student,name,joined,removed,lab questions,lab answered,lab right,lab 1 result,lab 1 first,` +
		`lab 2 result,lab 2 first,lab 2 last,lab 2 expected,lab 2 edited,lab 3 result,lab 3 first,lab 3 last,` +
		`lab points,lab possible,lab unmarked
1,Ann,no,3,3,2,right,a,right,4.5,4.5,4.5,,answered,"'=More hours, ""more"" marks","'=More hours, ""more"" marks",2,3,1
2,Bob,no,3,2,0,wrong,b,wrong,3,3,4.5,,,,,0,3,0
`
	for deadline := time.Now().Add(patience); editsKept(folder, 2) == 0 || run("fulcrum marks") != want; {
		time.Sleep(5 * time.Millisecond)
		if time.Now().After(deadline) {
			t.Fatalf("the class never reached the disk; its marks are\n%s", run("fulcrum marks"))
		}
	}
	first.kill()
	if got := run("rm lab.toml data.csv; fulcrum marks"); got != want {
		t.Errorf("the marks are\n%s\nwant\n%s", got, want)
	}

	second := serve(t, folder, "--resume-class --show-answers")
	if got := run("fulcrum marks"); got != want || second.joinCode != first.joinCode {
		t.Errorf("once resumed, the join code is %s and the marks are\n%s", second.joinCode, got)
	}
	bob = second.join(code)
	bob.sends("", "3 is not it.*n = 4 of 5")
	bob.sends("u\t\r4.5\r", "Right")
	id := strings.Fields(run("fulcrum marks --list"))[0]
	if out, err := shell(folder, "fulcrum marks --delete "+id).CombinedOutput(); err == nil ||
		!bytes.Contains(out, []byte("being served")) {
		t.Errorf("deleting a class in progress gave %v: %s", err, out)
	}
	second.kill()
	var marks struct {
		Students []struct {
			Answers []struct{ Result, First, Last string }
		}
	}
	err := json.Unmarshal([]byte(run("fulcrum marks --json "+id)), &marks)
	if got := fmt.Sprint(marks.Students[1:]); err != nil || got != "[{[{wrong b b} {wrong 3 4.5}]}]" {
		t.Errorf("Bob's answers are %s: %v", got, err)
	}
	if left := run("fulcrum marks --delete " + id + " && ls .local/state/fulcrum/classes"); left != "" {
		t.Errorf("%s is left", left)
	}
}

// A student's ssh remembers each teacher's key apart, and still refuses a key that is not the one invited to.
func TestOpenSSHJoinsTwoTeachersAtOnePort(t *testing.T) {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("there is no ssh")
	}
	known := filepath.Join(t.TempDir(), "known_hosts")
	// With no password to give, a client that accepts the host gets as far as being denied.
	try := func(invited served) string {
		words := strings.Fields(regexp.MustCompile(`Students run: ssh (.*)`).FindStringSubmatch(invited.invitation)[1])
		options := strings.Fields("-F none -o BatchMode=yes -o PubkeyAuthentication=no -o IdentityAgent=none " +
			"-o StrictHostKeyChecking=accept-new -o GlobalKnownHostsFile=none -o")
		said, _ := exec.Command("ssh", slices.Concat(options, []string{"UserKnownHostsFile=" + known},
			words)...).CombinedOutput()
		return string(said)
	}
	const accepted, refused = "Permission denied (password)", "IDENTIFICATION HAS CHANGED"
	first := serve(t, home(t), "")
	if said := try(first); !strings.Contains(said, accepted) {
		t.Fatalf("at the first class, ssh said %s", said)
	}
	first.kill()
	second := serve(t, home(t), "--listen 127.0.0.1:"+first.port)
	if said := try(second); !strings.Contains(said, accepted) {
		t.Errorf("at the second class, ssh said %s", said)
	}
	if said := try(first); !strings.Contains(said, refused) {
		t.Errorf("with the first class's command and the second's key, ssh said %s", said)
	}
}

func TestHomeworkGoesFromAListToAGradebook(t *testing.T) {
	folder := home(t)
	run := func(line string) string {
		out, _ := shell(folder, line).CombinedOutput() // a failure shows in what it says
		return string(out)
	}
	const list = "First name,Last name,ID number,Email address,Course total (Real)\nAnn,Lee,007,a@example.org,61.75\n"
	files := map[string]string{"lab.toml": lab, "list.csv": list, "more.csv": list + "Bo,Ng,,b@example.org,-\n"}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	first := serve(t, folder, "--lesson lab.toml --students list.csv --name hw1 --due 2999-01-01")
	codes := run("fulcrum marks hw1 --codes")
	code := strings.TrimSpace(codes[strings.LastIndex(codes, ",")+1:])
	ann := first.join(code)
	ann.sends("a\rn3\rnnSo\r", "Answer kept")
	for deadline := time.Now().Add(patience); !strings.Contains(run("fulcrum marks"), "So,So"); {
		if time.Now().After(deadline) {
			t.Fatal("the answer never reached the disk")
		}
	}
	for _, c := range [][2]string{
		{"fulcrum marks --gradebook", "1 unmarked answer"},
		{"printf '2\\n0.5\\n' | fulcrum marks --mark", "still unmarked: 0"},
		{"printf '\\n' | fulcrum marks --remark", "It has 0.5."},
		{"fulcrum marks --list", "hw1: 1 student"},
		{"fulcrum serve --headless --listen 127.0.0.1:0 --name HW1", "already a class named"},
		{"fulcrum marks --codes -o codes.csv; ls -l codes.csv", "-rw-------"},
	} {
		if got := run(c[0]); !strings.Contains(got, c[1]) {
			t.Errorf("%s says %s", c[0], got)
		}
	}
	ann.sends("", "gave it 0.5 of 1 point")
	first.kill()
	second := serve(t, folder, "--resume-class=hw1 --students more.csv")
	second.join(code).sends("n", "1.5 of 3 points")
	const want = "First name,Last name,ID number,Email address,Lab\n" +
		"Ann,Lee,007,a@example.org,1.5\nBo,Ng,,b@example.org,\n"
	if got := run("fulcrum marks --gradebook"); got != want {
		t.Errorf("the gradebook is\n%s", got)
	}
	told := first.invitation + second.invitation + run("fulcrum marks; fulcrum marks --json")
	if strings.Contains(told, code) {
		t.Errorf("the code is in\n%s", told)
	}
	if found := run(`grep -rlE '61\.75|Course total' .local`); found != "" {
		t.Errorf("the old grade is in %s", found)
	}
}
