// Package permission compares what instructions allow later passes and the code generator to do. No
// run shows that, so each instruction of the target must stand for one of the source that allows as much.
package permission

import (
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
		w.scanned, w.needed = true, s.Sample == nil && slices.ContainsFunc(s.Pair, hasMarks)
	}
	if !w.needed {
		return
	}
	p, op := profileOf(s.Fn, s.In, s.Caller == nil)
	if p.family == "" {
		return
	}
	if p.family == arithmetic {
		// What ignores its exceptions may be computed anywhere.
		reached, position = s.B.True, s.B.Int(0, memory.PositionBits)
	}
	operands := slices.Concat(s.Args...)
	if s.In.Op == "landingpad" {
		operands = nil // the inliner adds the clauses of the caller
	}
	all := core.Part[[]execution](&s.RunParts)
	*all = append(*all, execution{p, op, reached, position, operands})
}

func hasMarks(f *ir.Function) bool {
	used, _ := f.Dependencies()
	return slices.ContainsFunc(append(used, f), func(g *ir.Function) bool {
		return scan.HasInstr(g, func(in *ir.Instr) bool {
			if in.Call == nil && in.Op != "landingpad" {
				return false
			}
			p, _ := profileOf(g, in, true)
			return p.guarantees != nil || p.permissions != nil || p.passing != ""
		})
	})
}

// Compare distrusts each execution in the target that may stand for one which allows less.
func Compare(source, target *core.Run) {
	b, sources := source.B, *core.Part[[]execution](&source.RunParts)
	var profiles []profile
	for _, s := range sources {
		if !slices.ContainsFunc(profiles, s.equal) {
			profiles = append(profiles, s.profile)
		}
	}
	for _, t := range *core.Part[[]execution](&target.RunParts) {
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
