package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"fpverify/internal/system/procgroup"
)

// lastWords is how long a solver that closed its output may take to exit by itself.
const lastWords = 200 * time.Millisecond

// worker is one solver process. It serves one query at a time.
type worker struct {
	group    *procgroup.Group
	input    io.Closer
	output   io.Closer
	talk     *dialogue
	memoryMB int
	// bloated is set once the process has used half its cap: solvers seldom give
	// memory back, and the next query should not pay for this one.
	bloated bool

	exited chan struct{}
	// These may be read once exited is closed.
	state  *os.ProcessState
	stderr headBuffer
}

func startWorker(prog program, memoryMB int) (*worker, error) {
	w := &worker{memoryMB: memoryMB, exited: make(chan struct{})}
	if err := w.start(prog); err != nil {
		return nil, fmt.Errorf("cannot start the solver %s: %w", prog.name, err)
	}
	return w, nil
}

func (w *worker) start(prog program) error {
	// Wait would close a StdoutPipe before the last words were read.
	output, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = theirs.Close() }()
	cmd := exec.Command(prog.path, prog.args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = theirs, &w.stderr, lastWords/2
	input, err := cmd.StdinPipe()
	if err == nil {
		w.group, err = procgroup.Start(cmd)
	}
	if err != nil {
		return errors.Join(err, output.Close())
	}
	w.input, w.output, w.talk = input, output, newDialogue(prog.dialect, input, output)
	go func() {
		_ = cmd.Wait() // the state says the same
		w.state = cmd.ProcessState
		close(w.exited)
	}()
	return nil
}

// solve watches time and memory while the dialogue runs. After an error the
// worker must be stopped, which also ends the dialogue.
func (w *worker) solve(ctx context.Context, closed <-chan struct{}, q Query) (Answer, error) {
	type outcome struct {
		answer Answer
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		answer, err := w.talk.ask(q)
		done <- outcome{answer, err}
	}()
	ticker := time.NewTicker(procgroup.PollInterval)
	defer ticker.Stop()
	for {
		select {
		case o := <-done:
			if errors.Is(o.err, ErrCrash) {
				return Answer{}, w.causeOfDeath()
			}
			return o.answer, o.err
		case <-ticker.C:
			usedMB := w.group.Memory() >> 20
			if usedMB > int64(w.memoryMB) {
				return Answer{}, fmt.Errorf("%w (over %d MB)", ErrMemory, w.memoryMB)
			}
			w.bloated = usedMB > int64(w.memoryMB)/2
		case <-ctx.Done():
			return Answer{}, interruption(ctx, closed)
		case <-closed:
			return Answer{}, ErrClosed
		}
	}
}

func (w *worker) causeOfDeath() error {
	select {
	case <-w.exited:
	case <-time.After(lastWords):
		return fmt.Errorf("%w: it closed its input or output", ErrCrash)
	}
	said := strings.TrimSpace(string(w.stderr))
	switch {
	case mentionsMemory(said):
		return ErrMemory
	case said != "":
		return fmt.Errorf("%w (%v): %s", ErrCrash, w.state, excerpt(said))
	}
	return fmt.Errorf("%w (%v)", ErrCrash, w.state)
}

func (w *worker) alive() bool {
	select {
	case <-w.exited:
		return false
	default:
		return true
	}
}

func (w *worker) stop() {
	w.group.Kill()
	_ = w.input.Close()
	<-w.exited
	_ = w.output.Close()
}

// headBuffer keeps the start of what is written to it.
type headBuffer []byte

func (b *headBuffer) Write(p []byte) (int, error) {
	const size = 1024
	*b = append(*b, p[:min(len(p), size-len(*b))]...)
	return len(p), nil
}
