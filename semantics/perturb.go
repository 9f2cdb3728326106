package semantics

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/smt"
)

// perturbed passes each lane of a result through the unknown functions that Scenario.Perturbations names.
func (f *frame) perturbed(s *core.Site, v Value) Value {
	if f.Perturbations == nil {
		return v
	}
	b := f.B
	for _, name := range f.Perturbations(s.In) {
		v = slices.Clone(v)
		for i, x := range v {
			moved := smt.Function{Name: fmt.Sprint(name, core.Detail, x.Type), Result: x.Term.Sort, Marks: Input | Approximate}
			if f.Origins { // the search for rewritings asks samples which values agree
				moved.Guess = func(args []smt.Value) smt.Value { return args[0] }
			}
			if v[i].Encoding = nil; !x.IsFloat() {
				v[i].Term = f.Apply(moved, x.Term)
				continue
			}
			// The change is an odd function, so that negations may move about as before.
			size := b.FAbs(x.Term)
			other := f.Apply(moved, size)
			stays := b.Or(b.And(b.Truth(f.poisonsNaN(s.In)), b.Or(b.IsNaN(size), b.And(b.Truth(s.Has(ir.NNaN)), b.IsNaN(other)))), f.idles(s, i))
			other = b.Ite(stays, size, other)
			v[i].Term = b.WithSign(b.FAbs(other), b.Xor(b.Sign(x.Term), b.Sign(other)))
		}
	}
	return v
}

// poisonsNaN reports whether an instruction has nnan, or all its users have. A NaN is then the worst that it can give.
func (f *frame) poisonsNaN(in *ir.Instr) bool {
	for user := range f.Fn.Instructions() {
		if (in.Flags|user.Flags)&ir.NNaN == 0 && slices.Contains(user.Args, &in.Value) {
			return false
		}
	}
	return true
}

// idles holds where a select hands an operation its neutral operand, as in x + (c ? y : -0), so that a flag
// has nothing to change.
func (f *frame) idles(s *core.Site, lane int) *smt.Term {
	b, idle := f.B, f.B.False
	adds, scales := s.In.Op == "fadd" || s.In.Op == "fsub", s.In.Op == "fmul" || s.In.Op == "fdiv"
	for i, arg := range s.In.Args {
		choice := arg.Def
		if !adds && !scales || i == 0 && (s.In.Op == "fsub" || s.In.Op == "fdiv") || choice == nil || choice.Op != "select" || choice.Args[0].Kind != ir.Local {
			continue
		}
		cond, operand := f.Values[choice.Args[0].ID], s.Args[i][lane].Term
		isNeutral := b.Is(operand, smt.Zero)
		if scales {
			isNeutral = b.Eq(operand, b.Number(operand.Format(), operand.Format().One()))
		}
		for arm, v := range choice.Args[1:] {
			if v.Kind != ir.Local && len(cond) > 0 {
				idle = b.Or(idle, b.And(b.Xor(cond[min(lane, len(cond)-1)].Term, b.Truth(arm == 1)), isNeutral))
			}
		}
	}
	return idle
}
