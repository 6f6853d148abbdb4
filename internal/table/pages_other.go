//go:build !linux

package table

// preferLargePages has an effect only on Linux.
func preferLargePages([]float64) {}
