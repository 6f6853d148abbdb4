// Package noquery stops Bubble Tea's init from asking the terminal for its
// background colour, which costs five seconds on a terminal that stays silent.
//
// The query is skipped when TERM is dumb. Go initialises packages in order of
// import path as their imports become ready, so this one must import nothing
// but syscall to be sure of running first.
package noquery

import "syscall"

var original, wasSet = syscall.Getenv("TERM")

func init() {
	_ = syscall.Setenv("TERM", "dumb")
}

// Restore gives TERM the value that the process started with.
func Restore() {
	if wasSet {
		_ = syscall.Setenv("TERM", original)
	} else {
		_ = syscall.Unsetenv("TERM")
	}
}
