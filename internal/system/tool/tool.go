// Package tool finds and runs other programs: LLVM's, and git. No shell is involved.
package tool

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"fpverify/internal/system/procgroup"
)

const (
	// The releases whose numbered programs, such as opt-22, are looked for.
	newestRelease, oldestRelease = 30, 14
	// timeLimit ends a pass that loops for ever, as a faulty InstCombine patch may.
	timeLimit = 2 * time.Minute
	// complaintLines is how much of a failing program's output is passed on.
	complaintLines = 4
)

// ErrFailed is in the error of a program that did not end well.
var ErrFailed = errors.New("failed")

// A Tool is the path of a program.
type Tool string

// FindLLVM returns the user's own build of an LLVM program, if PATH has one,
// and otherwise the newest numbered release, as a distribution's default may be too old for the IR.
func FindLLVM(name string) (Tool, error) {
	plain, err := At(name)
	var releases []Tool
	for release := newestRelease; release >= oldestRelease; release-- {
		if numbered, err := At(name + "-" + strconv.Itoa(release)); err == nil {
			releases = append(releases, numbered)
		}
	}
	switch {
	case err == nil && !slices.ContainsFunc(releases, plain.same):
		return plain, nil
	case len(releases) > 0:
		return releases[0], nil
	}
	return "", fmt.Errorf("%s is not on PATH; install LLVM, for instance with `apt install llvm clang`", name)
}

func (t Tool) same(other Tool) bool {
	a, errA := os.Stat(string(t))
	b, errB := os.Stat(string(other))
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// At returns the program at a path, or of a name on PATH.
func At(path string) (Tool, error) {
	found, err := exec.LookPath(path)
	return Tool(found), err
}

// Output is what a program wrote.
type Output struct{ Stdout, Stderr string }

// Run gives input to the program. The error of a failed run holds the program's first complaints.
func (t Tool) Run(ctx context.Context, input string, args ...string) (Output, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, fmt.Errorf("still running after %v", timeLimit))
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(string(t), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	cmd.WaitDelay = time.Second
	err := run(ctx, cmd)
	if err == nil {
		return Output{stdout.String(), stderr.String()}, nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	lines := strings.SplitN(strings.TrimSpace(stderr.String()), "\n", complaintLines+1)
	complaint := strings.Join(lines[:min(len(lines), complaintLines)], "\n")
	if complaint != "" {
		complaint = "\n" + complaint
	}
	return Output{}, fmt.Errorf("%s %w (%w)%s", filepath.Base(string(t)), ErrFailed, err, complaint)
}

// run leaves no process behind, be the program a wrapper that starts others.
func run(ctx context.Context, cmd *exec.Cmd) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	group, err := procgroup.Start(cmd)
	if err != nil {
		return err
	}
	kill := sync.OnceFunc(group.Kill)
	defer kill()
	defer context.AfterFunc(ctx, kill)()
	return cmd.Wait()
}
