//go:build !unix && !windows

package procgroup

import (
	"errors"
	"os/exec"
	"time"
)

// PollInterval is how often Memory can be called at little cost.
const PollInterval = time.Second

// A Group never exists on a system without processes, such as a browser.
type Group struct{}

// Start fails.
func Start(*exec.Cmd) (*Group, error) { return nil, errors.ErrUnsupported }

// Kill does nothing.
func (*Group) Kill() {}

// Memory returns 0.
func (*Group) Memory() int64 { return 0 }
