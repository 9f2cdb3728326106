package suggest

import (
	"cmp"
	"context"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

// attemptsInTime is how many attempts may time out before a search has used up its time.
const attemptsInTime = 4

// A search tries changes of one rewrite.
type search struct {
	rewrite
	ctx  context.Context
	opts verdict.Options
	// undecided is set once an attempt has ended without a proof or a counterexample.
	undecided bool
}

// newSearch gives the whole search the time of one check. The caller must call stop.
func newSearch(ctx context.Context, r rewrite, opts verdict.Options) (s *search, stop func()) {
	timeout := cmp.Or(opts.Timeout, verdict.DefaultTimeout)
	ctx, stop = context.WithTimeout(ctx, timeout)
	opts.Timeout, opts.VerdictOnly, opts.DumpSMT, opts.Inputs = timeout/attemptsInTime, true, "", nil
	return &search{rewrite: r, ctx: ctx, opts: opts}, stop
}

func (s *search) check(r rewrite) verdict.Result {
	result := verdict.Result{Verdict: verdict.Unknown}
	if s.ctx.Err() == nil {
		result = refine.Pair(s.ctx, r.source, r.target, s.opts)
	}
	s.undecided = s.undecided || !result.Verdict.Holds() && result.Verdict != verdict.Invalid
	return result
}

func (s *search) holds(changes []change) bool {
	if s.ctx.Err() != nil {
		s.undecided = true
		return false
	}
	return s.check(s.with(changes)).Verdict.Holds()
}

// least returns a part of the changes that makes the rewrite hold when added to base, and from which
// none can be left out. It prefers early changes. It fails if all of them together do not do.
func (s *search) least(base, changes []change) (part []change, ok bool) {
	if !s.holds(slices.Concat(base, changes)) {
		return nil, false
	}
	return s.shrink(base, changes), true
}

// shrink is Junker's QuickXplain. The rewrite is known to hold with base and changes together.
func (s *search) shrink(base, changes []change) []change {
	if len(changes) == 0 || s.holds(base) {
		return nil
	}
	if len(changes) == 1 {
		return changes
	}
	early, late := changes[:len(changes)/2], changes[len(changes)/2:]
	late = s.shrink(slices.Concat(base, early), late)
	return slices.Concat(s.shrink(slices.Concat(base, late), early), late)
}

// meaningful reports whether some input is known for which the source gives more than poison,
// which is so if the source is not refined by a copy that gives nothing else. A function that
// gives no value at all must be able to return.
func (s *search) meaningful(source *ir.Function) bool {
	void, gives := source.Ret.Kind == ir.VoidType, false
	spoiled := source.Clone()
	for in := range spoiled.Instructions() {
		escapes := in.Op == "store" || in.Call != nil && (in.Call.Callee.Func == nil || in.Call.Callee.Func.Intrinsic == "")
		for i, v := range in.Args {
			if in.Op == "ret" || void && escapes && v.Type.Kind != ir.PointerType {
				in.Args[i], gives = &ir.Value{Kind: ir.Poison, Type: v.Type}, true
			}
		}
	}
	for in := range spoiled.Instructions() {
		if in.Op == "ret" && !gives {
			in.Op = "unreachable"
		}
	}
	return s.check(rewrite{source, spoiled}).Verdict == verdict.Invalid
}
