package loops

import (
	"slices"
	"strings"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A leap gives each byte one unknown value, or poison, and so does an unknown function. But a byte that was
// never written is undef, and differs at each use. A proof for one value carries over if the source can take,
// at each of its uses, the value that the target takes. That fails in three places: where the source freezes
// the byte, where two of the target's uses meet, as in add x, x for mul x, 2, and where the target needs a
// defined value.

const neverUnwritten, neverHandedOn = " is read before it is written", "no callee with a loop or recursion hands on undef"

// TestingUnwritten looks for a short run that refutes a pair whose proof has set some undef aside.
func TestingUnwritten(task proof.Task, rest proof.Rest) proof.Outcome {
	out := rest(task)
	if task.Options.Presumed || !slices.ContainsFunc(out.Assumes, func(a string) bool { return strings.HasSuffix(a, neverUnwritten) || a == neverHandedOn }) {
		return out
	}
	// A check with limited ticks makes no such proof.
	short := task.Trial().Within(smt.Limited)
	short.Unroll, short.Options.Ticks = 1, budget.UnwrittenTicks
	if found := short.Attempt(rest, budget.UnwrittenTerms, budget.UnwrittenTicks); found.Verdict == verdict.Invalid {
		return found
	}
	out.Encoding = nil // its terms are gone
	return out
}

// unwrittenAssumptions returns what a proof must assume of the objects whose undef its leaps may hide.
func (s *simulation) unwrittenAssumptions() []string {
	if !slices.ContainsFunc(s.Induction.Heads, func(h *semantics.Head) bool { return h.Changes }) {
		return nil
	}
	return hiddenUndef(s.Pair, s.Pair, func(*ir.Value) bool { return false })
}

// UndefBehindCalls returns what a proof of apart, in which declarations stand for some of the pair's callees,
// must assume of undef.
func UndefBehindCalls(p, apart proof.Pair, undefInputs bool) []string {
	p = proof.Pair{Source: withoutVariables(p.Source), Target: withoutVariables(p.Target)}
	return hiddenUndef(p, apart, func(v *ir.Value) bool {
		isInput := func(f *ir.Function) bool {
			return slices.ContainsFunc(f.Params, func(param *ir.Param) bool { return &param.Value == v && !param.Attrs.Has("noundef") })
		}
		return holdsUndef(v) || leadsToUndef(v) || undefInputs && (isInput(p.Source) || isInput(p.Target))
	})
}

func holdsUndef(v *ir.Value) bool {
	return v.Kind == ir.Undef || slices.ContainsFunc(v.Elems, holdsUndef) || v.Kind == ir.Expr && slices.ContainsFunc(v.Def.Args, holdsUndef)
}

// hiddenUndef looks for the three places in those functions of a pair that run in proved, and returns the
// assumptions that rule them out. An operand for which isUndef holds counts once it has passed another function.
func hiddenUndef(p, proved proof.Pair, isUndef func(*ir.Value) bool) []string {
	source, target, widest := newUndefFlow(p.Source, proved.Source, isUndef), newUndefFlow(p.Target, proved.Target, isUndef), widestStore(p.Source)
	frozen := source.gather(func(_ *ir.Function, in *ir.Instr) objectSet {
		if in.Op != "freeze" {
			return 0
		}
		return source.values[in.Args[0]]
	})
	shown := target.gather(func(f *ir.Function, in *ir.Instr) objectSet {
		return target.meetsIn(in, widest) | target.demandedBy(f, in)
	})
	return append(target.assumptions(shown), source.assumptions(frozen)...)
}

// gather joins the objects of the instructions that the proof runs.
func (u *undefFlow) gather(of func(*ir.Function, *ir.Instr) objectSet) (all objectSet) {
	for _, f := range u.running {
		for in := range f.Instructions() {
			all |= of(f, in)
		}
	}
	return all
}

func (u *undefFlow) assumptions(objects objectSet) (assumes []string) {
	if objects&handedOn != 0 {
		assumes = append(assumes, neverHandedOn)
	}
	for i, pointer := range u.pointers {
		if objectNumber(i)&objects != 0 {
			assumes = append(assumes, "no byte of "+pointer.Ref()+neverUnwritten)
		}
	}
	return assumes
}

func demandsDefined(attrs ir.Attrs) bool {
	return slices.ContainsFunc([]string{"noundef", "dereferenceable", "dereferenceable_or_null", "returned"}, attrs.Has)
}

// demandedBy returns the objects whose undef may make an instruction of f undefined.
func (u *undefFlow) demandedBy(f *ir.Function, in *ir.Instr) (demanded objectSet) {
	for i, arg := range in.Args {
		if !toleratesUndef(in, i) || in.Op == "ret" && demandsDefined(f.RetAttrs) {
			demanded |= u.values[arg]
		}
	}
	for i := 0; in.Call != nil && i < len(in.Call.Bundles); i++ {
		for _, arg := range in.Call.Bundles[i].Args {
			demanded |= u.values[arg]
		}
	}
	if call := in.Call; call != nil {
		demanded |= u.values[call.Callee]
		if demandsDefined(call.RetAttrs) || call.Callee.Func != nil && demandsDefined(call.Callee.Func.RetAttrs) {
			demanded |= u.values[&in.Value]
		}
	}
	if slices.ContainsFunc(in.Metadata, func(m ir.Attachment) bool { return m.Name == "noundef" || strings.HasPrefix(m.Name, "dereferenceable") }) {
		demanded |= u.values[&in.Value]
	}
	return demanded
}

// toleratesUndef reports whether an operand is only computed with, or handed on.
func toleratesUndef(in *ir.Instr, operand int) bool {
	if in.Call != nil {
		callee := in.Call.Callee.Func
		return callee != nil && operand < len(callee.Params) && !demandsDefined(callee.Params[operand].Attrs) && !demandsDefined(in.Call.ArgAttrs[operand]) &&
			(!strings.HasPrefix(callee.Name, "llvm.") || in.Type.Kind != ir.VoidType && !slices.ContainsFunc(in.Args, isPointer))
	}
	switch in.Op {
	case "ret":
		return true
	case "store", "udiv", "urem":
		return operand == 0
	case "sdiv", "srem", "load", "alloca", "atomicrmw", "cmpxchg", "va_arg":
		return false
	}
	return in.Type.Kind != ir.VoidType
}

// meetsIn returns the objects whose undef an instruction may take twice. Lanes and stored pieces can
// be put together again.
func (u *undefFlow) meetsIn(in *ir.Instr, widest int) (met objectSet) {
	var seen objectSet
	for i, arg := range in.Args {
		met |= seen & u.values[arg]
		if in.Op != "select" || i == 0 {
			seen |= u.values[arg]
		}
	}
	switch {
	case in.Op == "phi", calleeOf(in) != nil, isUnknownCall(in):
		return 0
	case in.Op == "store" && u.root.Module.Layout.StoreSize(in.Args[0].Type.Scalar()) >= widest:
		return 0
	case in.Op == "store", in.Op == "shufflevector", in.Op == "atomicrmw", in.Op == "cmpxchg":
		return seen | u.values[&in.Value]
	case in.Call != nil && slices.ContainsFunc(in.Args, isPointer) && transferOf(in) != "llvm.memcpy":
		return seen | u.values[&in.Value]
	}
	return met
}

// widestStore returns the most bytes that a lane which the function stores has.
func widestStore(f *ir.Function) (widest int) {
	for _, g := range withCallees(f) {
		for in := range g.Instructions() {
			if in.Op == "store" && !isPointer(in.Args[0]) {
				widest = max(widest, f.Module.Layout.StoreSize(in.Args[0].Type.Scalar()))
			}
		}
	}
	return widest
}
