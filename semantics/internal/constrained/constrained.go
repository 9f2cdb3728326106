// Package constrained runs operations in a strict floating-point environment.
package constrained

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/ops"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

func init() {
	ir.DeclareIntrinsic(ir.ConstrainedPrefix+"fcmps", "B:FFtx")
	core.Define(core.Family{"llvm.get.rounding": {Type: "w:"}, "llvm.set.rounding": {Type: "v:w"}})
}

// Operation is the plain operation in the processor's rounding mode, with quiet NaNs and with
// exceptions.
func Operation(name string) core.Operation {
	plain := core.Plain(strings.Replace(name, "fcmps", "fcmp", 1)).Run
	return func(s *core.Site) val.Value {
		if val.IsPPC(s.In.Type.Scalar()) || val.IsPPC(s.In.Args[0].Type.Scalar()) {
			unsupported.Raise("a constrained intrinsic on ppc_fp128")
		}
		b, behaviour := s.B, scan.ExceptionBehaviour(s.In)
		stated := s.In.Args[len(s.In.Args)-2].Name // a rounding mode, a predicate or neither
		var result val.Value
		for i, c := range roundingCases(s, stated) {
			mode := s.As(s.Args, func(in *ir.Instr) { in.Pred = stated })
			mode.Rounding, mode.Quiets = c.mode, true
			if v := plain(mode); i == 0 {
				result = v
			} else {
				result = s.ChooseValue(c.when, v, result)
			}
			for lane := range result {
				x := mode.StartLane(lane)
				raised, poison := exceptionsOf(mode, name, x), s.AnyPoison(x)
				noteExceptions(s, behaviour, raised, b.And(s.Reached, c.when), poison)
			}
		}
		return result
	}
}

// A roundingCase is a mode, and where it is the one in use.
type roundingCase struct {
	mode softfloat.Mode
	when *smt.Term
}

// roundingCases returns the modes that an operation may run in. A stated mode must be the processor's.
func roundingCases(s *core.Site, stated string) (cases []roundingCase) {
	b := s.B
	if s.In.Args[len(s.In.Args)-2].Kind != ir.MetadataOp || !strings.HasPrefix(stated, "round.") {
		return []roundingCase{{softfloat.NearestEven, b.True}}
	}
	if stated == "round.dynamic" {
		s.Touches(attr.InaccessibleMemory, attr.Reads, func() *smt.Term { return s.Unmodelled("whether the rounding mode counts as memory") })
	}
	for i, mode := range core.RoundingModes {
		current := b.Eq(s.CurrentRoundingMode(), b.Int(int64(i), core.RoundingModeBits))
		if core.RoundingNames[mode] == stated {
			if mayBeInlined(s, stated) {
				current = b.Or(current, s.Supposing("a callee without strictfp is called in the default rounding mode"))
			}
			s.Fault(b.Not(current), fault.OtherRoundingMode, stated)
			return []roundingCase{{mode, b.True}}
		}
		cases = append(cases, roundingCase{mode, current})
	}
	return cases
}

// noteExceptions records what an operation raises where it runs. A poison operand may raise any.
func noteExceptions(s *core.Site, behaviour string, raised core.Exceptions, runs, poison *smt.Term) {
	b := s.B
	if behaviour == "strict" {
		s.Raise(&s.Status.Promised, raised, b.And(runs, b.Not(poison)))
		s.Touches(attr.InaccessibleMemory, attr.Writes, func() *smt.Term {
			some := b.False
			for _, where := range raised {
				some = b.Or(some, s.OrFalse(where))
			}
			return b.And(runs, b.Not(poison), some)
		})
	}
	// What the target raises under "ignore" is for UnguardedExceptions to judge.
	if behaviour != "ignore" || s.Side == core.Source {
		s.Raise(&s.Status.Possible, raised, runs)
		s.Raise(&s.Status.Possible, s.EveryException(), b.And(runs, poison))
	}
}

// UnguardedExceptions lets a target raise any exception if it has an operation that ignores them,
// which may be speculated, while the source guards all of its own. Where the source has both sorts,
// package permission follows each operation.
func UnguardedExceptions(r *core.Run, target *ir.Function) {
	if !r.Source.Attrs.Has("strictfp") && !scan.Reaches(r.Source, isGuarded) {
		return
	}
	isSpeculated := target.Attrs.Has("speculatable") && !r.Source.Attrs.Has("speculatable") && target.Has(isGuarded)
	gains := func(test func(*ir.Instr) bool) bool {
		return scan.Reaches(target, test) && !scan.Reaches(r.Source, test)
	}
	if isSpeculated || gains(isUnguarded) || gains(hidesArithmetic) || gains(hidesConversion) {
		r.Status.Possible = r.EveryException()
	}
}

func isGuarded(in *ir.Instr) bool {
	behaviour := scan.ExceptionBehaviour(in)
	return behaviour != "" && behaviour != "ignore"
}

func isUnguarded(in *ir.Instr) bool {
	return scan.ExceptionBehaviour(in) == "ignore" || libm.PlainOperation(in) != ""
}

// hidesArithmetic reports whether an atomic update, or a call of unknown code without strictfp, is given floats.
func hidesArithmetic(in *ir.Instr) bool {
	if in.Call == nil {
		return in.Op == "atomicrmw" && strings.HasPrefix(in.Pred, "f")
	}
	return isUnknownAndPlain(in) && slices.ContainsFunc(in.Args, func(x *ir.Value) bool { return x.Type.Scalar().Kind == ir.FloatType })
}

// hidesConversion reports whether a call of unknown code without strictfp makes floats of integers.
func hidesConversion(in *ir.Instr) bool {
	isOther := func(x *ir.Value) bool { return x.Type.Scalar().Kind != ir.IntType }
	return in.Call != nil && in.Type.Scalar().Kind == ir.FloatType && len(in.Args) > 0 && !slices.ContainsFunc(in.Args, isOther) && isUnknownAndPlain(in)
}

func isUnknownAndPlain(in *ir.Instr) bool {
	callee := in.Call.Callee.Func
	if callee != nil && (scan.IsInlined(callee) || scan.IsIntrinsic(callee.Name) && core.Described(scan.IntrinsicName(callee.Name)) != nil) {
		return false
	}
	return !in.Call.Attrs.Has("strictfp") && scan.ExceptionBehaviour(in) == ""
}

// mayBeInlined reports whether a site of the target may stand for a plain operation in a callee of the
// source. The inliner states the default mode there, which that callee has assumed.
func mayBeInlined(s *core.Site, stated string) bool {
	return s.Side == core.Target && stated == "round.tonearest" && scan.ExceptionBehaviour(s.In) == "ignore" &&
		slices.ContainsFunc(scan.Reached(s.Source)[1:], func(f *ir.Function) bool {
			return !f.Attrs.Has("strictfp") && f.Has(func(in *ir.Instr) bool { return libm.PlainOperation(in) != "" })
		})
}

// exceptionsOf returns what one lane of an operation raises by IEEE 754.
func exceptionsOf(s *core.Site, name string, operands []val.Lane) (raised core.Exceptions) {
	b, x := s.B, make([]*smt.Term, len(operands))
	signals, anyNaN := b.False, b.False
	for i, operand := range operands {
		if x[i] = operand.Term; operand.IsFloat() {
			x[i] = s.Flush(operand.Term, s.DenormalMode(operand.Type).Input, true, i)
			signals = b.Or(signals, s.Signalling(operand), unsupportedByX87(s.World, operand))
			// The product of an fmuladd may raise its own, whatever is added to it.
			anyNaN = b.Or(anyNaN, b.And(b.Truth(name != "fmuladd" || i < 2), b.IsNaN(x[i])))
		}
	}
	if (name == "fadd" || name == "fmul" || name == "fma") && x[1].ID < x[0].ID {
		x[0], x[1] = x[1], x[0]
	}
	makesNaN := func(result *smt.Term) *smt.Term { return b.And(b.IsNaN(result), b.Not(anyNaN)) }
	unknown := func(i int) *smt.Term {
		what := fmt.Sprintf("the %s exception of %s %s under %s", core.ExceptionNames[i], name, ops.SignatureOf(s.In.Type.Scalar(), operands), core.RoundingNames[s.Rounding])
		return b.And(b.Not(anyNaN), s.Apply(smt.Function{Name: what, Result: smt.Bool, Marks: core.Approximate | core.Input}, x...))
	}
	toInteger := func(m softfloat.Mode, tellsInexact bool) {
		whole := b.Round(x[0], m)
		fits := b.FitsInt(whole, s.In.Type.Scalar().Bits, name != "fptoui")
		raised[core.InvalidOperation], raised[core.InexactResult] = b.Not(fits), b.And(b.Truth(tellsInexact), fits, b.Ne(whole, x[0]))
	}
	switch f := ops.RoundedFormula(name); name {
	case "fcmp", "minnum", "maxnum", "minimum", "maximum", "floor", "ceil", "trunc", "round", "roundeven", "nearbyint", "fpext":
	case "fcmps":
		raised[core.InvalidOperation] = anyNaN
	case "frem":
		raised[core.InvalidOperation] = makesNaN(b.FMod(x[0], x[1]))
	case "rint":
		raised[core.InexactResult] = b.Ne(b.Round(x[0], softfloat.TowardZero), x[0])
	case "fptosi", "fptoui":
		toInteger(softfloat.TowardZero, true)
	case "lrint", "llrint":
		toInteger(s.Rounding, true)
	case "lround", "llround":
		toInteger(softfloat.NearestAway, false)
	default:
		if f == nil {
			for i := range raised {
				raised[i] = unknown(i)
			}
			break
		}
		result, rounds := f(s, x), ops.Rounds(s, f, x)
		if name == "fdiv" {
			raised[core.DivisionByZero] = b.And(b.Is(x[0], smt.Normal|smt.Subnormal), b.Is(x[1], smt.Zero))
		}
		overflows := b.Is(result, smt.Inf)
		if s.Rounding != softfloat.NearestEven && s.Rounding != softfloat.NearestAway {
			// Rounded toward zero, a result just past the greatest value does not overflow.
			overflows = b.Or(overflows, leavesTheLastBinade(s, name, f, x))
		}
		tiny := b.Is(ops.InMode(s, softfloat.TowardZero, f, x), smt.Zero|smt.Subnormal)
		raised[core.InvalidOperation], raised[core.InexactResult] = makesNaN(result), rounds
		raised[core.Overflow], raised[core.Underflow] = b.And(rounds, overflows), b.And(rounds, tiny)
		addOptionalExceptions(s, name, x, result, &raised)
	}
	raised[core.InvalidOperation] = b.Or(s.OrFalse(raised[core.InvalidOperation]), signals)
	return raised
}

// addOptionalExceptions adds those in which processors differ.
func addOptionalExceptions(s *core.Site, name string, x []*smt.Term, result *smt.Term, raised *core.Exceptions) {
	b := s.B
	add := func(i int, where *smt.Term, what string) {
		if where != b.False {
			raised[i] = b.Or(raised[i], b.And(where, s.Unmodelled("whether "+what+" raises "+core.ExceptionNames[i])))
		}
	}
	if name == "fma" {
		undefined := b.Or(b.And(b.Is(x[0], smt.Zero), b.Is(x[1], smt.Inf)), b.And(b.Is(x[0], smt.Inf), b.Is(x[1], smt.Zero)))
		add(core.InvalidOperation, b.And(undefined, b.IsNaN(x[2])), "zero times infinity plus a quiet NaN")
	}
	flushed := b.And(s.DenormalMode(s.In.Type.Scalar()).Output.Active, b.Is(result, smt.Subnormal))
	add(core.Underflow, flushed, "flushing a result")
	add(core.InexactResult, flushed, "flushing a result")
}

// leavesTheLastBinade holds where an exact result overflows in every rounding mode: where half of
// it lies in the last binade or beyond. An operand so small that halving rounds it keeps its sign
// and stays above zero, which is all that counts of it then.
func leavesTheLastBinade(s *core.Site, name string, f ops.Formula, x []*smt.Term) *smt.Term {
	const chop = softfloat.TowardZero
	b, format := s.B, s.Format(s.In.Type.Scalar())
	halve := func(x *smt.Term) *smt.Term { return b.Scale(x, b.Int(-1, 2), softfloat.NearestAway) }
	x = slices.Clone(x)
	switch name {
	case "sqrt":
		return b.False
	case "sitofp", "uitofp":
		n := b.SExt(x[0], x[0].Width()+1)
		if name == "uitofp" {
			n = b.ZExt(x[0], x[0].Width()+1)
		}
		half := b.LShr(b.Abs(n), b.Int(1, n.Width()))
		f = func(*core.Site, []*smt.Term) *smt.Term { return b.FromInt(format, half, chop) }
	case "ldexp":
		x[1] = b.Sub(b.SExt(x[1], x[1].Width()+1), b.Int(1, x[1].Width()+1))
	case "fadd", "fsub", "fma":
		x[0], x[len(x)-1] = halve(x[0]), halve(x[len(x)-1])
	default:
		x[0] = halve(x[0])
	}
	least, _ := format.Pow2(format.MaxExp())
	return b.FLessEq(b.Number(format, least), b.FAbs(ops.InMode(s, chop, f, x)))
}

// unsupportedByX87 holds for an x86_fp80 that lacks the integer bit which its exponent calls for.
func unsupportedByX87(w *core.World, x val.Lane) *smt.Term {
	b, f := w.B, softfloat.X87
	if x.Type.Float != ir.X86FP80 || x.Encoding == nil {
		return b.False
	}
	return b.Not(b.Or(b.Bit(x.Encoding, f.Prec-1), b.IsZero(b.Extract(x.Encoding, f.Prec, f.Exp))))
}
