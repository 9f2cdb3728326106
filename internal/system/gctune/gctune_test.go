package gctune

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func percent() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestRelaxEndsAtALargeHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	Relax()
	if runtime.GC(); percent() != lazyPercent {
		t.Fatalf("a small heap has GOGC=%d", percent())
	}
	large := make([]byte, lazyGoalBytes/2)
	for tries := 0; percent() != defaultPercent; tries++ {
		if tries == 1000 {
			t.Fatalf("a large heap has GOGC=%d", percent())
		}
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	runtime.KeepAlive(large)
}
