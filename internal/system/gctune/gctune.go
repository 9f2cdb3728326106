// Package gctune tunes the garbage collector for a short run.
package gctune

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// Collecting a small heap less often saves a quarter of the time on a test file.
	lazyPercent    = 400
	defaultPercent = 100
	// lazyGoalBytes is the size up to which a heap may grow at the lazy pace.
	lazyGoalBytes = 80 << 20
)

// Relax makes collections rare until the heap is large, unless the user has set GOGC.
func Relax() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(lazyPercent)
		watch()
	}
}

// Spend lets a long run allocate that many more bytes between collections, until it calls release.
func Spend(bytes int) (release func()) {
	ballast := make([]byte, bytes) // counts as alive, but is never touched, and so takes no memory
	return func() { runtime.KeepAlive(ballast) }
}

// watch looks at the heap after the next collection, which a dead object's cleanup announces.
func watch() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		var stats runtime.MemStats
		if runtime.ReadMemStats(&stats); stats.NextGC > lazyGoalBytes {
			debug.SetGCPercent(defaultPercent)
		} else {
			watch()
		}
	}, struct{}{})
}
