package server

import (
	"context"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fpverify/internal/teach/playground"
)

// BenchmarkCheck times each pair of the lessons, over HTTP and with its picture.
func BenchmarkCheck(b *testing.B) { benchmarkClass(b, 1, 0) }

// BenchmarkClass does so for 45 clients that never pause, while five more send pairs that time out.
// Give it -benchtime=20s, so that several of those do.
func BenchmarkClass(b *testing.B) { benchmarkClass(b, 45, 5) }

func benchmarkClass(b *testing.B, students, hogs int) {
	s, url := start(b, Config{Cores: runtime.GOMAXPROCS(0), Timeout: playground.DefaultTimeout})
	http.DefaultTransport.(*http.Transport).MaxIdleConnsPerHost = students + hogs
	var questions []question
	for _, l := range s.Lessons {
		for _, pair := range l.Pairs() {
			questions = append(questions, question{Source: pair.Source, Target: pair.Target, NaN: pair.NaN})
		}
	}
	ctx, stop := context.WithCancel(b.Context())
	var clients sync.WaitGroup
	var timeouts atomic.Int32
	for range hogs {
		clients.Go(func() {
			for ctx.Err() == nil {
				if _, body, _ := post(ctx, url+"api/check", endless()); strings.Contains(body, "timeout after") {
					timeouts.Add(1)
				}
			}
		})
	}
	work, waits := make(chan question), make([][]time.Duration, students)
	for i := range students {
		clients.Go(func() {
			for q := range work {
				sent := time.Now()
				if _, body, err := post(b.Context(), url+"api/check", q); !strings.Contains(body, `valid"`) {
					b.Errorf("got %s, %v", body, err)
				}
				waits[i] = append(waits[i], time.Since(sent))
			}
		})
	}
	for i := 0; b.Loop(); i++ {
		work <- questions[i%len(questions)]
	}
	close(work)
	stop()
	clients.Wait()

	all := slices.Sorted(slices.Values(slices.Concat(waits...)))
	for unit, i := range map[string]int{"median-ms": len(all) / 2, "p99-ms": len(all) * 99 / 100, "worst-ms": len(all) - 1} {
		b.ReportMetric(all[i].Seconds()*1000, unit)
	}
	b.ReportMetric(float64(timeouts.Load()), "timeouts")
}
