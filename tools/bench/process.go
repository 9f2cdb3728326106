//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"fpverify/internal/system/procgroup"
)

// process is a run of a tool whose output is read as it comes.
type process struct {
	command []string
	oneCore bool
	// deadline is when to kill the tool, counted from its start.
	deadline time.Duration
	// hear takes a line with the time that it came, and may move the deadline.
	hear func(line string, at time.Duration)
}

// usage is what a process took, and how it ended.
type usage struct {
	elapsed time.Duration
	peak    int64 // resident bytes, with all that it started
	overdue bool
	status  int    // -1 after a signal
	ending  string // the status and the standard error, for a reader
}

type timedLine struct {
	text string
	at   time.Time
}

func (p *process) run(ctx context.Context) (usage, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(p.command[0], p.command[1:]...)
	// A session holds the tool's workers too, though they have groups of their own.
	cmd.SysProcAttr, cmd.Stderr, cmd.WaitDelay = &syscall.SysProcAttr{Setsid: true}, &stderr, time.Second
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return usage{}, err
	}
	began := time.Now()
	if err := p.start(cmd); err != nil {
		return usage{}, err
	}
	lines := make(chan timedLine, 1024)
	go func() {
		defer close(lines)
		for r := bufio.NewReader(stdout); ; {
			text, err := r.ReadString('\n')
			if err != nil {
				return
			}
			lines <- timedLine{text, time.Now()}
		}
	}()
	u := p.watch(ctx, cmd.Process.Pid, began, lines)
	_ = cmd.Wait() // the state says the same
	state := cmd.ProcessState
	u.elapsed, u.status = time.Since(began), state.ExitCode()
	u.ending = fmt.Sprintf("%v %.200q", state, bytes.TrimSpace(stderr.Bytes()))
	// Sampling misses short runs. The kernel's figure covers one process, and is never below ours.
	u.peak = max(u.peak, int64(state.SysUsage().(*syscall.Rusage).Maxrss)<<10)
	return u, ctx.Err()
}

// start narrows this thread to its last core while the tool inherits from it.
func (p *process) start(cmd *exec.Cmd) error {
	if !p.oneCore {
		return cmd.Start()
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var all, one unix.CPUSet
	if err := unix.SchedGetaffinity(0, &all); err != nil {
		return err
	}
	for core, seen := 0, 0; seen < all.Count(); core++ {
		if all.IsSet(core) {
			seen++
			one.Zero()
			one.Set(core)
		}
	}
	if err := unix.SchedSetaffinity(0, &one); err != nil {
		return err
	}
	return errors.Join(cmd.Start(), unix.SchedSetaffinity(0, &all))
}

// watch returns when the tool's output ends.
func (p *process) watch(ctx context.Context, session int, began time.Time, lines <-chan timedLine) (u usage) {
	ticker := time.NewTicker(procgroup.PollInterval)
	defer ticker.Stop()
	for {
		select {
		case line, ok := <-lines:
			if !ok {
				return u
			}
			if !u.overdue {
				p.hear(line.text, line.at.Sub(began))
			}
		case <-ticker.C:
			u.overdue = u.overdue || len(lines) == 0 && time.Since(began) > p.deadline
			var resident int64
			for _, pid := range procgroup.Processes() {
				if id, err := unix.Getsid(pid); err != nil || id != session {
					continue
				}
				resident += procgroup.Resident(pid)
				if u.overdue || ctx.Err() != nil {
					_ = unix.Kill(pid, unix.SIGKILL) // it may have just ended
				}
			}
			u.peak = max(u.peak, resident)
		}
	}
}
