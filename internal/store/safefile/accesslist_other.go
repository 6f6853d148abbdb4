//go:build unix && !linux

package safefile

import "os"

// copyAccessList does nothing here: on macOS the lists are out of reach without cgo.
func copyAccessList(*os.File, string, bool) bool { return true }
