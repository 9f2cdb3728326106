package refine

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"

	"fpverify/smt"
)

// dumped numbers the files, since functions of different modules may share a name.
var dumped atomic.Int64

// A dumper saves each query in a folder as a complete script, and then hands it to a solver.
type dumper struct {
	smt.Solver
	dir, function string
}

func dumping(solver smt.Solver, dir, function string) smt.Solver {
	if solver == nil || dir == "" {
		return solver
	}
	return dumper{solver, dir, function}
}

func (d dumper) Solve(ctx context.Context, q smt.Query) (smt.Reply, error) {
	if err := os.MkdirAll(d.dir, 0o777); err != nil {
		return smt.Reply{}, err
	}
	name := fmt.Sprintf("%04d-%.100s.smt2", dumped.Add(1), url.QueryEscape(d.function))
	if err := os.WriteFile(filepath.Join(d.dir, name), []byte("(set-logic QF_BVFP)\n"+q.Script+"(check-sat)\n"), 0o666); err != nil {
		return smt.Reply{}, err
	}
	return d.Solver.Solve(ctx, q)
}
