//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// grace is how long a tool may be silent outside its work on a pair.
const grace = 30 * time.Second

type fpverify struct {
	path    string
	limit   time.Duration
	jobs    int
	oneCore bool
	flags   []string
}

// check takes every function of a module that lists none.
func (f fpverify) check(ctx context.Context, m module) (result, error) {
	r := result{outcomes: map[string]outcome{}}
	p := &process{
		command:  []string{f.path, "--json", fmt.Sprint("--jobs=", f.jobs), fmt.Sprintf("--timeout=%gs", f.limit.Seconds())},
		oneCore:  f.oneCore,
		deadline: grace + f.limit*time.Duration(max(len(m.functions), 1)),
	}
	p.command = slices.Concat(p.command, f.flags, funcFlags(m.functions), m.files)
	p.hear = func(line string, _ time.Duration) {
		var record struct {
			Function, Verdict string
			MS                float64
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			r.faults = append(r.faults, fmt.Sprintf("no JSON: %.80q", line))
			return
		}
		r.outcomes[record.Function] = outcome{record.Verdict, time.Duration(record.MS * float64(time.Millisecond))}
	}
	u, err := p.run(ctx)
	if !slices.Contains([]int{0, 1, 3}, u.status) {
		r.faults = append(r.faults, u.ending)
	}
	r.total, r.peak = u.elapsed, u.peak
	return r, err
}

func funcFlags(functions []string) []string {
	flags := make([]string, len(functions))
	for i, f := range functions {
		flags[i] = "--func=" + f
	}
	return flags
}
