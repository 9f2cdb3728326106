//go:build linux

package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

type tool interface {
	// check fails only if the tool cannot be run at all.
	check(context.Context, module) (result, error)
}

// result is a tool's work on one module.
type result struct {
	outcomes map[string]outcome // by function
	total    time.Duration
	peak     int64
	faults   []string
}

type outcome struct {
	verdict string
	elapsed time.Duration
}

func (o outcome) decided() bool {
	return o.verdict == "valid" || o.verdict == "invalid" || o.verdict == "conditional"
}

// tally is a tool's work on all modules.
type tally struct {
	name     string
	outcomes []outcome // one for each pair, in the same order for every tool
	total    time.Duration
	peak     int64
}

func (t *tally) add(m module, r result, limit time.Duration) {
	for _, f := range m.functions {
		o, ok := r.outcomes[f]
		if !ok {
			o.verdict = "missing"
		} else if o.elapsed > limit {
			o = outcome{"timeout", limit}
		}
		t.outcomes = append(t.outcomes, o)
	}
	t.total, t.peak = t.total+r.total, max(t.peak, r.peak)
}

// decidedTimes returns the times of the decided pairs, shortest first.
func (t tally) decidedTimes() []time.Duration {
	var times []time.Duration
	for _, o := range t.outcomes {
		if o.decided() {
			times = append(times, o.elapsed)
		}
	}
	slices.Sort(times)
	return times
}

func (t tally) shareWithin(limit time.Duration) string {
	n, _ := slices.BinarySearch(t.decidedTimes(), limit+1)
	return fmt.Sprintf("%d (%.2f%%)", n, 100*float64(n)/float64(len(t.outcomes)))
}

// percentile is over all pairs, with the undecided ones last.
func (t tally) percentile(p int) string {
	if times, rank := t.decidedTimes(), (p*len(t.outcomes)+99)/100; rank <= len(times) {
		return brief(times[rank-1])
	}
	return "undecided"
}

// shortest is the least time that a pair counts for, so that noise near zero cannot inflate a ratio.
const shortest = 100 * time.Microsecond

func (t tally) geometricMean(pairs []int) time.Duration {
	var logs float64
	for _, i := range pairs {
		logs += math.Log(float64(max(t.outcomes[i].elapsed, shortest)))
	}
	return time.Duration(math.Round(math.Exp(logs / float64(len(pairs)))))
}

func decidedByAll(tallies []tally) (pairs []int) {
	for i := range tallies[0].outcomes {
		if !slices.ContainsFunc(tallies, func(t tally) bool { return !t.outcomes[i].decided() }) {
			pairs = append(pairs, i)
		}
	}
	return pairs
}

func summary(tallies []tally, limit time.Duration) string {
	var rows []string
	row := func(label string, cell func(tally) string) {
		for _, t := range tallies {
			label += "\t" + cell(t)
		}
		rows = append(rows, label)
	}
	timeRow := func(label string, measure func(tally) time.Duration) {
		row(label, func(t tally) string { return brief(measure(t)) })
		if len(tallies) == 2 {
			rows[len(rows)-1] += "\t" + ratio(measure(tallies[1]), measure(tallies[0]))
		}
	}
	common := decidedByAll(tallies)
	row(fmt.Sprintf("%d pairs, %s each", len(tallies[0].outcomes), brief(limit)), func(t tally) string { return t.name })
	row("Decided", func(t tally) string { return t.shareWithin(limit) })
	row("Decided within 100 ms", func(t tally) string { return t.shareWithin(100 * time.Millisecond) })
	for _, p := range []int{50, 90, 99} {
		row(fmt.Sprintf("%dth percentile", p), func(t tally) string { return t.percentile(p) })
	}
	row("Peak memory", func(t tally) string { return megabytes(t.peak) })
	timeRow("Total time", func(t tally) time.Duration { return t.total })
	if len(common) > 0 {
		timeRow(fmt.Sprintf("Geometric mean of %d decided by all", len(common)), func(t tally) time.Duration { return t.geometricMean(common) })
	}
	if len(tallies) > 1 {
		rows = append(rows, fmt.Sprint("Opposite verdicts\t", disputed(tallies)))
	}
	return aligned(rows)
}

// disputed counts the pairs that one tool accepts and another refutes.
func disputed(tallies []tally) (pairs int) {
	for i := range tallies[0].outcomes {
		refutes := func(t tally) bool { return t.outcomes[i].verdict == "invalid" }
		accepts := func(t tally) bool { return t.outcomes[i].decided() && !refutes(t) }
		if slices.ContainsFunc(tallies, refutes) && slices.ContainsFunc(tallies, accepts) {
			pairs++
		}
	}
	return pairs
}

func pairTable(modules []module, tallies []tally) string {
	table := []byte("module\tfunction")
	for _, t := range tallies {
		table = fmt.Appendf(table, "\t%s\t%[1]s_ms", strings.ToLower(t.name))
	}
	i := 0
	for _, m := range modules {
		for _, f := range m.functions {
			table = fmt.Appendf(table, "\n%s\t%s", m.name, f)
			for _, t := range tallies {
				table = fmt.Appendf(table, "\t%s\t%.3f", t.outcomes[i].verdict, t.outcomes[i].elapsed.Seconds()*1000)
			}
			i++
		}
	}
	return string(table) + "\n"
}

// aligned lays out rows of tab-separated cells.
func aligned(rows []string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	_, _ = fmt.Fprintln(w, strings.Join(rows, "\n")) // a Builder cannot fail
	_ = w.Flush()
	return text.String()
}

func brief(d time.Duration) string {
	switch {
	case d >= 100*time.Second:
		return fmt.Sprintf("%.0f s", d.Seconds())
	case d >= 999500*time.Microsecond:
		return fmt.Sprintf("%.3g s", d.Seconds())
	}
	return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
}

func megabytes(bytes int64) string { return fmt.Sprintf("%d MB", bytes>>20) }

func ratio[T ~int64](a, b T) string { return fmt.Sprintf("%.1f×", float64(a)/float64(b)) }
