//go:build !unix

package emulator

import (
	"os"
	"os/exec"

	"github.com/creack/pty"
)

func startOnPTY(*exec.Cmd, *pty.Winsize) (*os.File, error) { return nil, pty.ErrUnsupported }

func killGroup(leader *os.Process) { _ = leader.Kill() }
