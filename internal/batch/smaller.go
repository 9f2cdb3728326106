package batch

import (
	"cmp"
	"context"
	"time"

	"fpverify/internal/advice/retype"
	"fpverify/internal/report"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

// AtSmallerTypes tries a pair whose arithmetic ran out of time at narrower types, for a tenth of that
// time in all. The pair keeps its verdict. What opt made is left alone, since its types fix its layout.
func AtSmallerTypes(opts verdict.Options) FollowUp {
	const share = 10
	opts.VerdictOnly, opts.Notes, opts.DumpSMT = true, false, ""
	return func(ctx context.Context, entry *report.Entry, _ CheckFunc) {
		if entry.Result.Verdict != verdict.Unknown || entry.Result.Obstacles == nil || entry.History != nil {
			return
		}
		var trials []report.Trial
		variants, left := retype.Smaller(entry.Pair), cmp.Or(opts.Timeout, verdict.DefaultTimeout)/share
		for i, variant := range variants {
			brief := opts
			if brief.Timeout = left / time.Duration(len(variants)-i); brief.Timeout <= 0 || ctx.Err() != nil {
				break
			}
			result := refine.Pair(ctx, variant.Source, variant.Target, brief)
			trials, left = append(trials, report.Trial{Types: variant.Variant, Result: result}), left-result.Elapsed
		}
		if trials != nil {
			entry.Sections = append(entry.Sections, report.SmallerTypesSection(trials))
		}
	}
}
