package procgroup

import (
	"os"
	"strconv"
	"strings"
	"time"
)

// PollInterval is how often Memory can be called at little cost.
const PollInterval = 10 * time.Millisecond

// Memory returns the resident bytes of the program and its descendants.
func (g *Group) Memory() int64 {
	return residentPages(strconv.Itoa(g.root.Pid)) * int64(os.Getpagesize())
}

// residentPages ignores errors, which mean that a process has just ended.
func residentPages(pid string) int64 {
	var pages int64
	dir := "/proc/" + pid
	if statm := fields(dir + "/statm"); len(statm) > 1 {
		pages, _ = strconv.ParseInt(statm[1], 10, 64)
	}
	threads, _ := os.ReadDir(dir + "/task")
	for _, thread := range threads {
		for _, child := range fields(dir + "/task/" + thread.Name() + "/children") {
			pages += residentPages(child)
		}
	}
	return pages
}

func fields(path string) []string {
	text, _ := os.ReadFile(path)
	return strings.Fields(string(text))
}
