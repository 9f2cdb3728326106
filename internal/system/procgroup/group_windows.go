package procgroup

import (
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// PollInterval is how often Memory can be called at little cost.
const PollInterval = 10 * time.Millisecond

// Group is a running program with its descendants: a job object, whose
// processes Windows ends when our handle to it closes.
type Group struct {
	job windows.Handle
}

// Start starts cmd in a new group. The caller must wait for cmd and call Kill.
func Start(cmd *exec.Cmd) (*Group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &Group{job: job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		g.Kill()
		return nil, err
	}
	if err := g.adopt(cmd.Process.Pid); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		g.Kill()
		return nil, err
	}
	return g, nil
}

func (g *Group) adopt(pid int) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	return windows.AssignProcessToJobObject(g.job, process)
}

// Kill ends every process of the group. It must be called just once.
func (g *Group) Kill() {
	_ = windows.CloseHandle(g.job)
}

// Memory returns the most bytes that the group has had committed.
func (g *Group) Memory() int64 {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = windows.QueryInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)), nil)
	return int64(limits.PeakJobMemoryUsed)
}
