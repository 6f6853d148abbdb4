package classroom

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"fulcrum/internal/format"
)

// The lengths of codes, without their hyphens. A random character carries almost five bits.
const (
	joinCodeLength, personalCodeLength = 8, 10
	shortestCode, longestCode          = 6, 64
)

// newCode is two groups of random characters, none of which is easily read as another.
func newCode(length int) string {
	var code string
	for len(code) < length {
		code += strings.NewReplacer("i", "", "l", "", "o", "").Replace(strings.ToLower(rand.Text()))
	}
	return code[:length/2] + "-" + code[length/2:length]
}

// CheckJoinCode reports why a code that the teacher chose will not do.
func CheckJoinCode(code string) error {
	if length := utf8.RuneCountInString(withoutHyphens(code)); length < shortestCode || length > longestCode {
		return fmt.Errorf("a join code needs %d to %d characters besides hyphens", shortestCode, longestCode)
	}
	if format.Clean(code) != code || strings.TrimSpace(code) != code {
		return errors.New("a join code cannot hold invisible characters, or begin or end with a space")
	}
	return nil
}

func withoutHyphens(code string) string { return strings.ReplaceAll(code, "-", "") }

// codeKey is a code's digest, so that the time a comparison takes says nothing about the code.
type codeKey [sha256.Size]byte

func keyOf(code string) codeKey { return sha256.Sum256([]byte(withoutHyphens(code))) }

// loginThrottle slows the guessing of codes. Each recent wrong guess, from anywhere, adds
// a step to the wait for every verdict, up to a limit. Right codes wait too, or a
// guesser would hang up on any slow answer; but none is ever refused.
type loginThrottle struct {
	step time.Duration

	mu        sync.Mutex
	steps     int
	lastWrong time.Time
}

const (
	maxSteps    = 8
	forgetAfter = time.Minute
)

// wait records a guess, and returns how long to hold back its verdict.
func (b *loginThrottle) wait(right bool, now time.Time) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	if now.Sub(b.lastWrong) > forgetAfter {
		b.steps = 0
	}
	if !right {
		b.steps, b.lastWrong = min(b.steps+1, maxSteps), now
	}
	return time.Duration(b.steps) * b.step
}
