package procgroup

import (
	"fmt"
	"os"
	"strconv"
	"syscall"
	"time"
)

// PollInterval is how often Memory can be called at little cost.
const PollInterval = 20 * time.Millisecond

// Memory returns the resident bytes of the program and the rest of its group.
func (g *Group) Memory() int64 {
	total := Resident(g.root.Pid)
	for _, pid := range Processes() {
		if group, err := syscall.Getpgid(pid); err == nil && group == g.guard.Process.Pid && pid != g.root.Pid {
			total += Resident(pid)
		}
	}
	return total
}

// Processes lists the machine's processes. Not every kernel can list the children of one.
func Processes() []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// Resident returns the resident bytes of a process, or 0 if it has ended.
func Resident(pid int) int64 {
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	var mapped, resident int64
	_, _ = fmt.Sscan(string(statm), &mapped, &resident)
	return resident * int64(os.Getpagesize())
}
