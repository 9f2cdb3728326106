package constrained

import (
	"cmp"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Under strictfp, LLVM brings in no operation that may trap, and assumes no rounding mode. The model
// of an operation that is not constrained has neither exceptions nor a mode. So the target may make
// one only where the source does, on the same operands and in the same mode.

// A computation is one execution of an operation on floats.
type computation struct {
	name     string
	result   *ir.Type
	operands val.Value
	reached  *smt.Term
	mode     *smt.Term // nil for that on entry
}

// Note records an instruction that has just run, from where reached held.
func Note(s *core.Site, reached *smt.Term) {
	if s.Sample != nil || !s.Source.Attrs.Has("strictfp") && !s.Fn.Attrs.Has("strictfp") {
		return
	}
	in, name := s.In, libm.PlainOperation(s.In)
	switch {
	case s.Side == core.Target && s.Caller != nil && countsAsOne(s, s.Fn):
		return
	case in.Call != nil && in.Call.Callee.Func != nil && countsAsOne(s, in.Call.Callee.Func):
		name = "call to @" + scan.CalleeName(in)
	case scan.ExceptionBehaviour(in) != "":
		// UnguardedExceptions passes over a function that only calls strict code.
		if s.Side == core.Target && (isGuarded(in) || s.Source.Attrs.Has("strictfp")) {
			return
		}
		name = strings.Replace(strings.TrimPrefix(in.Call.Callee.Func.Intrinsic, ir.ConstrainedPrefix), "fcmps", "fcmp", 1)
	case name != "":
	case hidesArithmetic(in) || hidesConversion(in):
		name = cmp.Or(scan.CalleeName(in), in.Op) + in.Pred
	default:
		return
	}
	c := computation{name: name, result: in.Type, reached: reached, mode: s.Status.RoundingMode}
	for i, arg := range in.Args {
		if arg.Kind != ir.MetadataOp {
			c.operands = append(c.operands, s.Args[i]...)
		} else if scan.ExceptionBehaviour(in) == "" {
			c.name += " " + arg.Name
		}
	}
	all := core.Part[[]computation](&s.RunParts)
	*all = append(*all, c)
}

// countsAsOne reports whether a call of f is compared in place of its operations, which passes may
// change since f assumes the default environment. They must follow from its arguments alone.
func countsAsOne(s *core.Site, f *ir.Function) bool {
	return scan.IsInlined(f) && !f.Attrs.Has("strictfp") && s.Source.Module.Has(f.Name) && scan.Reaches(f, isUnguarded) && !scan.Reaches(f, mayRead)
}

func mayRead(in *ir.Instr) bool {
	if in.Call == nil {
		return in.Op == "load" || in.Op == "atomicrmw" || in.Op == "cmpxchg"
	}
	isAddress := func(v *ir.Value) bool { return v.Type.Scalar().Kind == ir.PointerType }
	return slices.ContainsFunc(in.Args, isAddress) || libm.PlainOperation(in) == "" && isUnknownAndPlain(in) || in.Call.Attrs.Has("strictfp")
}

// Compare distrusts each unconstrained operation of the target that the source does not make.
func Compare(source, target *core.Run) {
	b := source.B
	for _, t := range *core.Part[[]computation](&target.RunParts) {
		found := b.False
		for _, s := range *core.Part[[]computation](&source.RunParts) {
			if s.name != t.name || !s.result.Equal(t.result) {
				continue
			}
			same := refines(source.World, s.operands, t.operands)
			if half := len(s.operands) / 2; s.name == "fadd" || s.name == "fmul" || s.name == "fcmp" {
				same = b.Or(same, refines(source.World, slices.Concat(s.operands[half:], s.operands[:half]), t.operands))
			}
			if s.mode != t.mode {
				same = b.And(same, b.Eq(cmp.Or(s.mode, source.RoundingOnEntry()), cmp.Or(t.mode, source.RoundingOnEntry())))
			}
			found = b.Or(found, b.And(s.reached, same))
		}
		source.Distrust(b.And(t.reached, b.Not(found)), "an unconstrained "+t.name+" that is new or has moved under strictfp")
	}
}

// refines compares all bits, since a signalling NaN or a trailing double raises exceptions of its own.
func refines(w *core.World, xs, ys val.Value) *smt.Term {
	b := w.B
	if !slices.EqualFunc(xs, ys, func(x, y val.Lane) bool { return x.Type.Equal(y.Type) }) {
		return b.False
	}
	same := b.True
	for i, x := range xs {
		same = b.And(same, w.Refines(x, ys[i]))
	}
	return same
}
