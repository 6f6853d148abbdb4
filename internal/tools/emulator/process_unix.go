//go:build unix

package emulator

import (
	"os"
	"os/exec"
	"syscall"

	"github.com/creack/pty"
)

func startOnPTY(cmd *exec.Cmd, size *pty.Winsize) (*os.File, error) {
	// The controlling terminal is named by the first stream that is not redirected.
	descriptor := 2
	if cmd.Stdin == nil {
		descriptor = 0
	} else if cmd.Stdout == nil {
		descriptor = 1
	}
	return pty.StartWithAttrs(cmd, size, &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: descriptor})
}

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
