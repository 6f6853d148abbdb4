package safefile

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// isHeld reads a failed rename. The folder and the old file have been found
// writable by then, so "access denied" also means that a program has it open.
func isHeld(err error) bool {
	return errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION) ||
		errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

// syncFolder does nothing: Windows has no call for it.
func syncFolder(string) error { return nil }

// hold does nothing, because an open file already cannot be removed.
func hold(*os.File) {}

func isReleased(path string) bool { return os.Remove(path) == nil }

// isOwn leaves the matter to the folder's own permissions.
func isOwn(fs.FileInfo) bool { return true }

// copyAccess gives a new file the owner, group and access control list of the old one at path.
func copyAccess(file *os.File, path string, _ fs.FileInfo) error {
	const owners = windows.OWNER_SECURITY_INFORMATION | windows.GROUP_SECURITY_INFORMATION
	old, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, owners|windows.DACL_SECURITY_INFORMATION)
	if err != nil || old == nil {
		return nil // the disk keeps none
	}
	if list, _, err := old.DACL(); err == nil && list != nil {
		control, _, _ := old.Control()
		protected := control&windows.SE_DACL_PROTECTED != 0 // it does not take its folder's list
		what := windows.SECURITY_INFORMATION(windows.DACL_SECURITY_INFORMATION)
		if protected {
			what |= windows.PROTECTED_DACL_SECURITY_INFORMATION
		}
		if err := windows.SetNamedSecurityInfo(file.Name(), windows.SE_FILE_OBJECT, what, nil,
			nil, list, nil); err != nil && protected {
			return errors.New("its permissions cannot be kept: choose another name")
		}
	}
	owner, _, _ := old.Owner()
	group, _, _ := old.Group()
	// It takes a privilege.
	_ = windows.SetNamedSecurityInfo(file.Name(), windows.SE_FILE_OBJECT, owners, owner, group, nil, nil)
	return nil
}
