package safefile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const accessList = "system.posix_acl_access"

// copyAccessList gives a new file the access control list of the old one at path,
// in place of any that it took from its folder. It reports whether it could.
func copyAccessList(file *os.File, path string, sameGroup bool) bool {
	none := func(err error) bool { return errors.Is(err, unix.ENODATA) || errors.Is(err, unix.ENOTSUP) }
	list := make([]byte, 64<<10) // the longest that the kernel allows
	n, err := unix.Getxattr(path, accessList, list)
	if none(err) {
		_, err = unix.Fgetxattr(int(file.Fd()), accessList, list)
		return none(err) || unix.Fremovexattr(int(file.Fd()), accessList) == nil
	}
	return err == nil && sameGroup && unix.Fsetxattr(int(file.Fd()), accessList, list[:n], 0) == nil
}
