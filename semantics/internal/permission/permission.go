// Package permission compares what instructions allow later passes and the code generator to do. No
// run shows that, so each instruction of the target must stand for one of the source that allows as much.
package permission

import (
	"cmp"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// An execution is one of an instruction that has a profile.
type execution struct {
	profile
	op                string
	reached, position *smt.Term
	operands          val.Value
}

// A watch says whether any instruction of a pair has a mark.
type watch struct{ scanned, needed bool }

// Note records an instruction that has just run, from where reached held and the events had that position.
func Note(s *core.Site, reached, position *smt.Term) {
	w := core.Part[watch](&s.WorldParts)
	if !w.scanned {
		// A sample can only refute.
		w.scanned, w.needed = true, s.Sample == nil && slices.ContainsFunc(s.Pair, func(f *ir.Function) bool { return hasMarks(s.World, f) })
	}
	if !w.needed {
		return
	}
	p, op := profileOf(s.World, s.Fn, s.In, s.Caller == nil)
	if p.family == "" {
		return
	}
	if p.family == arithmetic {
		// What ignores its exceptions may be computed anywhere.
		reached, position = s.B.True, s.B.Int(0, memory.PositionBits)
	}
	operands := slices.Concat(s.Args...)
	if s.Side == core.Target && s.In.Call == nil && p.family == s.In.Op && s.In.Op != "fence" && s.In.Op != "landingpad" {
		// Nobody sees how an object of the run's own is accessed.
		object, m := s.Args[val.Btoi(s.In.Op == "store")][0].Object, memory.At(s)
		reached = s.B.And(reached, s.B.Or(m.MayBeShared(object), m.Outlives(object)))
	}
	if s.In.Op == "landingpad" {
		operands = nil // the inliner adds the clauses of the caller
	}
	all := core.Part[[]execution](&s.RunParts)
	*all = append(*all, execution{p, op, reached, position, operands})
}

func hasMarks(w *core.World, f *ir.Function) bool {
	used, _ := f.Dependencies()
	return slices.ContainsFunc(append(used, f), func(g *ir.Function) bool {
		return g.Has(func(in *ir.Instr) bool {
			if in.Call == nil && in.Op != "landingpad" && in.Ordering == "" && in.Flags&ir.Volatile == 0 && len(in.Metadata) == 0 {
				return false
			}
			p, _ := profileOf(w, g, in, true)
			return p.guarantees != nil || p.permissions != nil || p.passing != ""
		})
	})
}

// Compare distrusts each execution in the target that may stand for one which allows less.
func Compare(source, target *core.Run) {
	b, sources := source.B, *core.Part[[]execution](&source.RunParts)
	if sources != nil {
		keepCopies(source, target)
	}
	var profiles []profile
	for _, s := range sources {
		if !slices.ContainsFunc(profiles, s.equal) {
			profiles = append(profiles, s.profile)
		}
	}
	for _, t := range *core.Part[[]execution](&target.RunParts) {
		t.keepPath(source, sources)
		change := t.changeFromAny(profiles)
		if change == "" {
			continue
		}
		found := b.False
		for _, s := range sources {
			if s.isLike(t.profile) && t.changeFrom(s.profile) == "" {
				found = b.Or(found, b.And(s.reached, coincide(b, s, t)))
			}
		}
		source.Distrust(b.And(t.reached, b.Not(found)), t.op+" that "+change)
	}
}

// keepPath distrusts a call that must be neither merged nor copied, unless it is the only such one or is
// reached under the very same condition as in the source. A count would let a merge make up for a copy.
func (t execution) keepPath(source *core.Run, sources []execution) {
	if !slices.Contains(t.guarantees, "nomerge") && !slices.Contains(t.guarantees, "noduplicate") {
		return
	}
	peers := slices.DeleteFunc(slices.Clone(sources), func(s execution) bool { return s.family != t.family })
	if len(peers) > 1 && !slices.ContainsFunc(peers, func(s execution) bool { return s.reached == t.reached }) {
		source.Distrust(t.reached, t.op+" that may have been merged or copied")
	}
}

// keepCopies distrusts a function that has more calls of a callee that must not be duplicated, or fewer, but
// still some, of one that must not be merged.
func keepCopies(source, target *core.Run) {
	count := func(f *ir.Function, callee, attribute string) (n int) {
		for in := range f.Instructions() {
			n += val.Btoi(callHas(in, attribute) && scan.CalleeName(in) == callee)
		}
		return n
	}
	for i, f := range scan.Reached(target.Function) {
		old := source.Function
		if i > 0 {
			old = cmp.Or(old.Module.Function(f.Name), &ir.Function{})
		}
		for in := range f.Instructions() {
			switch callee := scan.CalleeName(in); {
			case callHas(in, "noduplicate") && count(f, callee, "noduplicate") > count(old, callee, "noduplicate"):
				source.Distrust(source.B.True, "a new copy of a noduplicate call")
			case callHas(in, "nomerge") && count(f, callee, "nomerge") < count(old, callee, "nomerge"):
				source.Distrust(source.B.True, "nomerge calls that may have been merged")
			}
		}
	}
}

// coincide holds where two executions do the same at the same time.
func coincide(b *smt.Builder, s, t execution) *smt.Term {
	if s.op != t.op || !slices.EqualFunc(s.operands, t.operands, func(x, y val.Lane) bool { return x.Type.Equal(y.Type) }) {
		return b.False
	}
	same := b.Eq(s.position, t.position)
	for i, x := range s.operands {
		if same = b.And(same, b.Eq(x.Term, t.operands[i].Term)); x.Object != nil {
			same = b.And(same, b.Eq(x.Object, t.operands[i].Object))
		}
	}
	return same
}
