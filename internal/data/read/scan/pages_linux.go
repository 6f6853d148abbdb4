package scan

import (
	"syscall"
	"unsafe"
)

// preferLargePages asks for 2 MiB pages under a large, untouched column. Faulting
// it in 4 KiB at a time would take a fifth of the whole read.
func preferLargePages(values []float64) {
	const worthwhile = 8 << 20
	if size := 8 * len(values); size >= worthwhile {
		// It is only advice: if the kernel declines, small pages serve.
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size), syscall.MADV_HUGEPAGE)
	}
}
