// Package pacing tunes the garbage collector for a short run.
package pacing

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// Collecting a small heap less often saves a quarter of the time on a test file.
	lazyPercent    = 400
	defaultPercent = 100
	largeHeapBytes = 16 << 20
)

// Relax makes collections rare until the heap is large, unless the user has set GOGC.
func Relax() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(lazyPercent)
		watch()
	}
}

// watch looks at the heap after the next collection, which a dead object's cleanup announces.
func watch() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		if metrics.Read(live); live[0].Value.Uint64() > largeHeapBytes {
			debug.SetGCPercent(defaultPercent)
		} else {
			watch()
		}
	}, struct{}{})
}
