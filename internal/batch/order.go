package batch

import (
	"iter"
	"sync"
)

// inOrder applies work to items on several goroutines, and yields the results in the items' order.
// At most window results wait for their turn. When the loop ends early, stop must end the work
// under way, since inOrder leaves no goroutine behind.
func inOrder[T, U any](items iter.Seq[T], workers, window int, stop func(), work func(T) U) iter.Seq[U] {
	return func(yield func(U) bool) {
		if workers <= 1 {
			items(func(item T) bool { return yield(work(item)) })
			return
		}
		var running sync.WaitGroup
		tasks, results, done := make(chan func(), window), make(chan chan U, window), make(chan struct{})
		for range workers {
			running.Go(func() {
				for task := range tasks {
					task()
				}
			})
		}
		running.Go(func() {
			defer close(results)
			defer close(tasks)
			for item := range items {
				result := make(chan U, 1)
				select {
				case results <- result:
					tasks <- func() { result <- work(item) }
				case <-done:
					return
				}
			}
		})
		defer running.Wait()
		for result := range results {
			if !yield(<-result) {
				close(done)
				stop()
				return
			}
		}
	}
}
