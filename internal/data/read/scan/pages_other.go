//go:build !linux

package scan

// preferLargePages has an effect only on Linux.
func preferLargePages([]float64) {}
