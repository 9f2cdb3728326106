package loops

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A bound can hide more than a block. A comparison that always comes out one way hides an arm, and a mask
// that never clears a bit hides what it does to large numbers. Such an instruction is idle: within the bound
// it is a constant, or repeats a value that it is made from. A bounded proof says nothing about it.

// An activity collects, over one or more encodings, what the instructions have been seen to do.
type activity struct {
	// asked lists the duties in order, and done holds those that some run has met.
	asked []duty
	done  map[duty]bool
	// first holds a value of each instruction.
	first map[duty]smt.Value
}

// A duty of an instruction is to differ from one of its ancestors, or else from its own first value.
// It goes by position, since a simulation works on a copy of the function.
type duty struct {
	side     semantics.Side
	at       ir.Pos
	ancestor int
}

const fromItself, ofItsBits = -1, -2

// A finder returns a run in which a condition holds, or nil.
type finder func(cond *smt.Term) *smt.Evaluation

// A sighting is one lane of one execution.
type sighting struct{ when, value *smt.Term }

func newActivity() *activity { return &activity{done: map[duty]bool{}, first: map[duty]smt.Value{}} }

// add looks at the instructions that depend on a value for which isStart holds.
// finderAt is given the number of a run's steps up to an instruction's last.
func (a *activity) add(e *proof.Encoding, isStart func(*ir.Value) bool, finderAt func(run *semantics.Run, step int) finder) {
	for side, f := range []*ir.Function{e.Source, e.Target} {
		run, flow := []*semantics.Run{e.Src, e.Tgt}[side], newDataFlow(f)
		w := watch{b: e.B, side: semantics.Side(side), flow: flow, latest: map[*ir.Value]semantics.Value{}, seen: map[duty][]sighting{}, last: map[duty]int{}}
		for i, p := range f.Params {
			w.latest[&p.Value] = e.Args[i]
		}
		dependent := flow.dependentOn(isStart)
		for i, step := range run.Steps {
			if dependent[&step.Instr.Value] && mayIdle(step.Instr) {
				w.look(step, i)
			}
			w.keep(step)
		}
		for _, d := range w.duties {
			if _, isAsked := a.done[d]; !isAsked {
				a.asked = append(a.asked, d)
			}
			a.done[d] = a.done[d] || a.meets(e.B, d, w.seen[d], finderAt(run, w.last[d]))
		}
	}
}

// meets reports whether a run does the duty.
func (a *activity) meets(b *smt.Builder, d duty, seen []sighting, find finder) bool {
	some := func(test func(sighting) *smt.Term) *smt.Evaluation {
		cond := b.False
		for _, s := range seen {
			cond = b.Or(cond, b.And(s.when, test(s)))
		}
		return find(cond)
	}
	if d.ancestor != fromItself {
		return some(func(s sighting) *smt.Term { return s.value }) != nil
	}
	if _, isKnown := a.first[d]; !isKnown {
		values := some(func(sighting) *smt.Term { return b.True })
		if values == nil {
			return false
		}
		a.first[d] = values.Of(seen[max(0, slices.IndexFunc(seen, func(s sighting) bool { return values.Holds(s.when) }))].value)
	}
	return some(func(s sighting) *smt.Term { return b.Ne(s.value, b.Const(s.value.Sort, a.first[d])) }) != nil
}

// idle names an instruction with a duty that no run has met, or returns nil.
func (a *activity) idle() error {
	for _, d := range a.asked {
		if !a.done[d] {
			return fmt.Errorf("no run shows all that the %s's instruction at line %d does", []string{"source", "target"}[d.side], d.at.Line)
		}
	}
	return nil
}

// mayIdle reports whether an instruction treats some range of its operands in a way of its own.
func mayIdle(in *ir.Instr) bool {
	switch t := in.Type.Scalar(); {
	case t.Kind != ir.IntType && t.Kind != ir.FloatType:
		return false
	case in.Call != nil:
		return !isUnknownCall(in) && len(in.Args) > 0 && !slices.ContainsFunc(in.Args, isPointer) && !slices.ContainsFunc([]string{"vector.", "fence", "expect"}, func(stem string) bool {
			return strings.Contains(in.Call.Callee.Name, stem)
		})
	case in.Op == "extractvalue":
		return t.Bits == 1
	}
	return slices.Contains(strings.Fields("icmp and or lshr ashr udiv sdiv urem srem trunc zext sext fcmp fadd fsub fmul fdiv frem fpext fptosi fptoui"), in.Op)
}

// A watch follows the steps of one run.
type watch struct {
	b      *smt.Builder
	side   semantics.Side
	flow   dataFlow
	latest map[*ir.Value]semantics.Value
	duties []duty
	// seen holds the values for a duty to vary, and for another the conditions that meet it.
	seen map[duty][]sighting
	last map[duty]int
}

// keep notes a value for its users. One after a loop sees the last iteration that was reached.
func (w *watch) keep(step semantics.Step) {
	v, earlier := slices.Clone(step.Value), w.latest[&step.Instr.Value]
	for i := 0; len(earlier) == len(v) && i < len(v); i++ {
		v[i].Term = w.b.Ite(step.Reached, v[i].Term, earlier[i].Term)
	}
	w.latest[&step.Instr.Value] = v
}

// look notes what one execution does towards the duties of its instruction.
func (w *watch) look(step semantics.Step, index int) {
	b, in := w.b, step.Instr
	note := func(ancestor int, x semantics.Lane, value *smt.Term) {
		d := duty{w.side, in.Pos, ancestor}
		if w.seen[d] == nil {
			w.duties = append(w.duties, d)
		}
		w.seen[d], w.last[d] = append(w.seen[d], sighting{b.And(step.Reached, b.Not(x.Poison)), value}), index
	}
	for _, x := range step.Value {
		note(fromItself, x, x.Term)
	}
	for i, v := range w.flow.ancestors(in) {
		from := w.latest[v]
		for lane := 0; len(from) == len(step.Value) && lane < len(from); lane++ {
			switch x, y := step.Value[lane], from[lane].Term; {
			case v.Type.Equal(in.Type):
				note(i, x, b.Ne(x.Term, y))
			// Counts that need more than 32 bits are what the bound's assumption is left with.
			case in.Op == "trunc" && v == in.Args[0] && x.Type.Bits < 32 && in.Flags == 0:
				note(ofItsBits, x, b.And(b.Ne(b.ZExt(x.Term, y.Width()), y), b.Ne(b.SExt(x.Term, y.Width()), y)))
			}
		}
	}
}

// A dataFlow gives the operands of each instruction of a function and its callees, and the arguments of each parameter.
type dataFlow map[*ir.Value][]*ir.Value

func newDataFlow(f *ir.Function) dataFlow {
	flow := dataFlow{}
	for _, g := range withCallees(f) {
		for in := range g.Instructions() {
			flow[&in.Value] = append(flow[&in.Value], in.Args...)
			callee := calleeOf(in)
			for i := 0; callee != nil && i < min(len(callee.Params), len(in.Args)); i++ {
				flow[&callee.Params[i].Value] = append(flow[&callee.Params[i].Value], in.Args[i])
			}
		}
	}
	return flow
}

// dependentOn returns the values that come from one for which isStart holds.
func (flow dataFlow) dependentOn(isStart func(*ir.Value) bool) map[*ir.Value]bool {
	dependent := map[*ir.Value]bool{}
	for changed := true; changed; {
		changed = false
		for v, from := range flow {
			if !dependent[v] && (isStart(v) || slices.ContainsFunc(from, func(x *ir.Value) bool { return dependent[x] || isStart(x) })) {
				dependent[v], changed = true, true
			}
		}
	}
	return dependent
}

// ancestors lists the values a few steps below an instruction, as far as a phi or a load.
func (flow dataFlow) ancestors(in *ir.Instr) []*ir.Value {
	const most = 12
	all := []*ir.Value{&in.Value}
	for i := 0; i < len(all); i++ {
		for _, v := range flow[all[i]] {
			if def := all[i].Def; v.Kind == ir.Local && len(all) <= most && !slices.Contains(all, v) && (def == nil || def.Op != "phi" && def.Op != "load") {
				all = append(all, v)
			}
		}
	}
	return all[1:]
}

// mayVary reports whether a value is where inputs or iterations come in.
func mayVary(v *ir.Value) bool {
	return v.Kind == ir.Local && (v.Def == nil || v.Def.Op == "phi" || slices.ContainsFunc(v.Def.Args, isPointer) || isUnknownCall(v.Def))
}

// growsWithVscale reports whether a value is vscale, or the numbers of the lanes.
func growsWithVscale(v *ir.Value) bool {
	return v.Def != nil && v.Def.Call != nil && slices.Contains([]string{"llvm.vscale", "llvm.stepvector"}, semantics.IntrinsicName(v.Def.Call.Callee.Name))
}
