//go:build !unix

package main

import "time"

// processorTime is not measured here.
func processorTime() time.Duration { return 0 }
