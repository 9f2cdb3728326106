//go:build unix

package procgroup

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// Group is a running program with its descendants.
//
// Its process group is led by a shell that reads a pipe from us, and kills the
// group when the pipe closes. Unlike a signal handler this covers SIGKILL; unlike
// Linux's parent-death signal it covers macOS, and programs behind a wrapper script.
type Group struct {
	guard    *exec.Cmd
	lifeline io.Closer
	root     *os.Process
}

// Start starts cmd in a new group. The caller must wait for cmd and call Kill.
func Start(cmd *exec.Cmd) (*Group, error) {
	// An orphaned group with a stopped member is sent SIGHUP.
	guard := exec.Command("/bin/sh", "-c", "trap '' HUP; read -r _; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	g := &Group{guard: guard, lifeline: lifeline}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	err = cmd.Start()
	if g.root = cmd.Process; err != nil {
		g.Kill()
		return nil, err
	}
	return g, nil
}

// Kill ends every process of the group. It must be called just once.
func (g *Group) Kill() {
	// The guard is reaped last, so the group's number cannot have been reused.
	_ = syscall.Kill(-g.guard.Process.Pid, syscall.SIGKILL)
	if g.root != nil {
		_ = g.root.Kill() // it may have left the group
	}
	_ = g.lifeline.Close()
	_ = g.guard.Wait()
}
