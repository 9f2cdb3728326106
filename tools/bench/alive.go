//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// aliveTV runs Alive2, which reports no times and limits only each solver query.
//
// A process for each pair would triple its time on easy pairs. So it gets a whole module,
// and each pair is timed from the last verdict to its own. After a pair that passes
// the limit it is killed and started again on the rest, for which it is not charged.
type aliveTV struct {
	path  string
	limit time.Duration
}

func (a aliveTV) check(ctx context.Context, m module) (result, error) {
	r := result{outcomes: map[string]outcome{}}
	path, err := exec.LookPath(a.path)
	if err != nil {
		return r, err
	}
	target, err := targetByName(m)
	if err != nil {
		return r, err
	}
	defer func() { _ = os.Remove(target) }()
	for rest := slices.Clone(m.functions); len(rest) > 0; {
		t := transcript{limit: a.limit, outcomes: r.outcomes, rest: rest}
		// Like fpverify, take no argument to be undef. stdbuf makes each line come at once.
		t.command = slices.Concat([]string{"stdbuf", "-oL", path, "--disable-undef-input",
			fmt.Sprint("--smt-to=", (2 * a.limit).Milliseconds())}, funcFlags(rest), []string{m.files[0], target})
		t.oneCore, t.deadline, t.hear = true, grace, t.read
		u, err := t.run(ctx)
		if err != nil {
			return r, err
		}
		if r.peak = max(r.peak, u.peak); r.total == 0 {
			r.total = t.startUp
		}
		if !u.overdue && u.status != 0 && (u.status != 1 || t.startUp == 0) {
			r.faults = append(r.faults, u.ending)
		}
		t.finish(u)
		rest = t.rest
	}
	for _, o := range r.outcomes {
		r.total += min(o.elapsed, a.limit)
	}
	return r, nil
}

// targetByName writes a copy of m's target in which each function has its source's
// name, since alive-tv can select only pairs that share one.
func targetByName(m module) (string, error) {
	original := m.files[len(m.files)-1]
	targets, err := definitions(original)
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(original)
	if err != nil {
		return "", err
	}
	swaps := map[string]string{}
	for _, f := range m.functions {
		switch {
		case len(m.files) == 2 && slices.Contains(targets, f):
		case slices.Contains(targets, targetOf(f)):
			swaps[f], swaps[targetOf(f)] = targetOf(f), f
		case len(targets) == 1:
			swaps[targets[0]] = f
		}
	}
	text = regexp.MustCompile(`@[-\w$.]+`).ReplaceAllFunc(text, func(name []byte) []byte {
		if other, ok := swaps[string(name[1:])]; ok {
			return []byte("@" + other)
		}
		return name
	})
	file, err := os.CreateTemp("", "bench-*.ll")
	if err != nil {
		return "", err
	}
	_, err = file.Write(text)
	return file.Name(), errors.Join(err, file.Close())
}

// transcript follows one run of alive-tv, which prints each pair and then its verdict.
type transcript struct {
	process
	limit    time.Duration
	outcomes map[string]outcome
	rest     []string // the functions without a verdict, in file order

	startUp  time.Duration // until the first pair, or 0 before it
	since    time.Duration // when the work on the current pair began
	current  string        // the pair that awaits its verdict, if one has been printed
	previous string
}

func (t *transcript) read(line string, at time.Duration) {
	naming := func(before, after string) {
		if i := slices.IndexFunc(t.rest, func(f string) bool { return strings.Contains(line, before+f+after) }); i >= 0 {
			t.begin(t.rest[i], at)
		}
	}
	switch starts := func(prefix string) bool { return strings.HasPrefix(line, prefix) }; {
	case starts("define ") && t.current == "":
		naming(" @", "(")
	case starts("ERROR: Could not translate "):
		naming("'", "'")
		t.end("unsupported", at)
	case starts("ERROR: program doesn't type check"): // this takes back "doesn't verify"
		t.outcomes[t.previous] = outcome{"unsupported", t.outcomes[t.previous].elapsed}
	case starts("Transformation seems to be correct!"):
		t.end("valid", at)
	case starts("Transformation doesn't verify!"):
		t.end("invalid", at)
	case starts("ERROR: "):
		t.end("unknown", at)
	}
}

func (t *transcript) begin(function string, at time.Duration) {
	if t.current = function; t.startUp == 0 {
		t.startUp, t.since, t.deadline = at, at, at+t.limit
	}
}

func (t *transcript) end(verdict string, at time.Duration) {
	if t.current == "" {
		return
	}
	t.outcomes[t.current] = outcome{verdict, at - t.since}
	t.rest = slices.DeleteFunc(t.rest, func(f string) bool { return f == t.current })
	t.previous, t.current, t.since, t.deadline = t.current, "", at, at+t.limit
}

// finish blames a kill or a crash on one pair. After any other end, no more verdicts are to be had.
func (t *transcript) finish(u usage) {
	if len(t.rest) == 0 || u.status >= 0 {
		t.rest = nil
		return
	}
	if t.current == "" {
		t.begin(t.rest[0], u.elapsed)
	}
	t.end("unknown", u.elapsed)
}
