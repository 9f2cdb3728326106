package batch

import (
	"context"
	"fmt"

	"fpverify/internal/report"
	"fpverify/internal/verdict"
)

// A FollowUp does more work on a pair that has its verdict, and adds to its entry, as a rule
// a report.Section. It runs on the pair's goroutine, beside those of other pairs.
type FollowUp func(ctx context.Context, entry *report.Entry, check CheckFunc)

// guarded keeps a panic from costing the verdict, or the other pairs.
func (f FollowUp) guarded(ctx context.Context, entry *report.Entry, check CheckFunc) {
	defer func() {
		if fault := recover(); fault != nil {
			entry.Result.Warnings = append(entry.Result.Warnings, fmt.Sprint("internal error after the verdict: ", fault))
		}
	}()
	f(ctx, entry, check)
}

// Reverse checks a pair that holds in the other direction too.
func Reverse(ctx context.Context, entry *report.Entry, check CheckFunc) {
	if entry.Result.Verdict.Holds() {
		entry.Reverse = new(check(ctx, entry.Target, entry.Source).Assuming(entry.Assumes...))
	}
}

// CompareBaseline says whether a failure is older than the patch.
func CompareBaseline(ctx context.Context, entry *report.Entry, check CheckFunc) {
	if entry.Result.Verdict != verdict.Invalid || entry.Baseline == nil {
		return
	}
	verdict := check(ctx, entry.Source, entry.Baseline).Verdict
	line := fmt.Sprintf("Baseline: without the patch, the result is %s", verdict)
	entry.Sections = append(entry.Sections, report.Section{Lines: []string{line}, Key: "baseline", Data: verdict})
}

// NoteNoPoison says what a proof about C or C++ takes for granted.
func NoteNoPoison(_ context.Context, entry *report.Entry, _ CheckFunc) {
	if entry.Result.Verdict.Holds() {
		entry.Result.Notes = append(entry.Result.Notes, "As in C, no argument and none of the caller's memory is poison.")
	}
}
