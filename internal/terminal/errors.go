package terminal

import (
	"errors"
	"fmt"
	"syscall"
)

// ErrDisconnected is Attach's result when the link's input ends or a write to it fails.
var ErrDisconnected = errors.New("the terminal has disconnected")

// SignalError is Run's result when a signal ends it. A lost terminal counts as SIGHUP.
type SignalError struct{ Signal syscall.Signal }

func (e *SignalError) Error() string { return "ended by signal: " + e.Signal.String() }

// ExitCode is the status that a shell gives a process ended by the signal.
func (e *SignalError) ExitCode() int { return 128 + int(e.Signal) }

// PanicError is a panic in the model or one of its commands.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v\n\n%s", e.Value, e.Stack) }
