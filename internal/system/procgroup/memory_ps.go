//go:build unix && !linux

package procgroup

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// PollInterval is how often Memory can be called at little cost.
const PollInterval = 100 * time.Millisecond

// Memory returns the resident bytes of the group's processes.
func (g *Group) Memory() int64 {
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	var total int64
	for row := range strings.Lines(string(table)) {
		var group int
		var kilobytes int64
		if _, err := fmt.Sscan(row, &group, &kilobytes); err == nil && group == g.guard.Process.Pid {
			total += kilobytes << 10
		}
	}
	return total
}
