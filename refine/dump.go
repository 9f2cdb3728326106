package refine

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
)

// dumped numbers the files, since functions of different modules may share a name.
var dumped atomic.Int64

// dumper returns a function that saves a query in dir as a complete script, or nil for no dir.
func dumper(dir, function string) func(script string) error {
	if dir == "" {
		return nil
	}
	return func(script string) error {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		name := fmt.Sprintf("%04d-%.100s.smt2", dumped.Add(1), url.QueryEscape(function))
		return os.WriteFile(filepath.Join(dir, name), []byte("(set-logic QF_BVFP)\n"+script+"(check-sat)\n"), 0o666)
	}
}
