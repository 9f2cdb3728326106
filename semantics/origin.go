package semantics

import (
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/intrinsics"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/nanrule"
	"fpverify/semantics/internal/ops"
	"fpverify/semantics/internal/scan"
	"fpverify/smt"
)

// A Rewriting is another value that a rewrite flag lets an operation of the source give.
type Rewriting struct {
	// Result may have a narrower type than the operation. Its own poison is not used.
	Result  Lane
	Negated bool
	// When says where it is allowed, and Poison where it is poison.
	When, Poison *smt.Term
	// Likely is set if a proof should try it before the operation as it is written.
	Likely bool
	// LosesErrno holds where a call that it adds, drops or changes may write errno.
	LosesErrno *smt.Term
}

// RunRewritten runs the source again. Each of its floats that has an origin may take, by a choice,
// any of the values that rewritings gives for it. None may depend on undef.
func (w *World) RunRewritten(rewritings func(Lane) []Rewriting) (*Run, error) {
	w.rewritings = rewritings
	w.Induction.dropSource()
	defer func() { w.rewritings = nil }()
	return w.RunAside(w.Source, core.Source)
}

// RunAside is one more Run in a world, which leaves the replay of the first two as it is.
func (w *World) RunAside(f *ir.Function, side core.Side) (*Run, error) {
	defer w.Aside()()
	defer libm.Aside(w.World, side)()
	return w.Run(f, side)
}

// tracedOperation returns the Origin.Op of the instruction's result, or "" if it has no origin.
func tracedOperation(s *core.Site) string {
	in := s.In
	switch in.Op {
	case "fadd", "fsub", "fmul", "fdiv", "frem", "fneg", "fpext", "fptrunc", "fcmp", "sitofp", "uitofp", "select", "add", "sub", "mul", "shl", "sext", "zext", "freeze":
		return in.Op
	}
	// A strict environment has rounding modes and exceptions that no flag speaks of.
	if in.Call == nil || s.Fn.Attrs.Has("strictfp") || in.Call.Callee.Kind != ir.FuncRef || in.Type.Scalar().Kind != ir.FloatType {
		return ""
	}
	if name, ok := strings.CutPrefix(in.Call.Callee.Func.Name, "llvm."); ok {
		return scan.IntrinsicName(name)
	}
	if s.Fn.Attrs.Has("no-builtins") || s.Fn.Attrs.Has("no-builtin-"+in.Call.Callee.Func.Name) {
		return ""
	}
	return libm.MathFunction(in)
}

// traced gives the lanes of an instruction's result their origins, and their rewritings.
func (f *frame) traced(s *core.Site, v Value) Value {
	if !s.Origins {
		return v
	}
	op := tracedOperation(s)
	if op == "" {
		return v
	}
	v = slices.Clone(v)
	inTable := intrinsics.Describes(s.In)
	for i, x := range v {
		if inTable && x.Origin() != nil || op == "freeze" && x.Term == s.Args[0][i].Term {
			continue
		}
		o := Origin{Op: op, Function: s.Fn, Instr: s.In, Lane: i, Reached: s.Reached}
		o.SetsErrno = s.In.Call != nil && !strings.HasPrefix(s.In.Call.Callee.Func.Name, "llvm.") && !libm.NeverFails(op) && libm.MayWriteErrno(s)
		switch o.Operands = s.StartLane(i); {
		case op == "select":
			o.Cond, o.Operands = o.Operands[0].Term, o.Operands[1:]
		case op == "cabs" || strings.HasPrefix(op, "vector.reduce."):
			o.Operands = slices.Concat(s.Args...)
		case op == "matrix.multiply":
			o.Operands = ops.FactorsOfElement(s, i)
		}
		if v[i] = x.From(o); f.world.rewritings != nil && x.IsFloat() {
			v[i] = f.rewritten(s, v[i])
			if call := s.In.Call; call != nil && call.RetAttrs.Excluded() != 0 { // that holds for a rewritten result too
				v[i].Poison = s.B.Or(v[i].Poison, s.InClass(v[i], softfloat.Class(call.RetAttrs.Excluded())))
			}
		}
	}
	return v
}

func (machine) Trace(s *core.Site, x Lane, op string, operands []Lane) Lane {
	if !s.Origins || s.Fn.Attrs.Has("strictfp") {
		return x
	}
	x = x.From(Origin{Op: op, Operands: operands, Function: s.Fn, Instr: s.Current.In, Lane: s.Lane, Reached: s.Reached})
	if f := frameOf(s.Frame); f.world.rewritings != nil && x.IsFloat() {
		return f.rewritten(s, x)
	}
	return x
}

func (f *frame) rewritten(s *core.Site, written Lane) Lane {
	b, result := s.B, written
	s.Varies = b.False
	for _, r := range slices.Backward(f.world.rewritings(written)) {
		x := r.Result
		if !x.Type.Equal(written.Type) {
			x = nanrule.Result(s, written.Type, b.Convert(written.Term.Format(), x.Term, s.Rounding), []Lane{x})
		}
		if r.Negated {
			x = s.WithSigns(x, b.Not(b.Sign(x.Term)), b.Not(x.NaN.Sign))
		}
		x.Poison = b.Or(written.Poison, r.Poison)
		taken := s.Decide(s.Tag(), core.Choice{Kind: core.Rewritten, Index: -1, Neutral: b.Truth(r.Likely)}, smt.Bool, nil)
		taken = b.And(taken, r.When)
		if result = s.Choose(taken, x, result); r.LosesErrno != b.False {
			s.Status.Errno = s.PoisonIf(s.ErrnoOf(s.Status), b.And(s.Reached, taken, r.LosesErrno))
		}
	}
	return result.From(*written.Origin())
}
