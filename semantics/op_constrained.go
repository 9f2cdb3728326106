package semantics

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

const constrainedPrefix = "experimental.constrained."

// exceptionBehaviour returns "ignore", "maytrap" or "strict" for a constrained intrinsic, or "".
func exceptionBehaviour(in *ir.Instr) string {
	if in.Call == nil || in.Call.Callee.Kind != ir.FuncRef || !strings.HasPrefix(in.Call.Callee.Func.Intrinsic, constrainedPrefix) {
		return ""
	}
	return strings.TrimPrefix(in.Args[len(in.Args)-1].Name, "fpexcept.")
}

// plainOperation returns the intrinsic or else the instruction with that short name, or nil.
func plainOperation(name string) operation {
	if op := operations().intrinsics["llvm."+name]; op != nil {
		return op
	}
	return operations().instructions[name]
}

// as returns a site that runs a changed copy of the instruction on other operands.
func (s *site) as(args []Value, change func(*ir.Instr)) *site {
	in := *s.in
	change(&in)
	return &site{frame: s.frame, in: &in, args: args, key: s.tag(), arithmeticMode: s.arithmeticMode}
}

// constrained is the plain operation in the processor's rounding mode, with quiet NaNs and with
// exceptions.
func constrained(name string) operation {
	plain := plainOperation(strings.Replace(name, "fcmps", "fcmp", 1))
	return func(s *site) Value {
		b, behaviour := s.B, exceptionBehaviour(s.in)
		stated := s.in.Args[len(s.in.Args)-2].Name // a rounding mode, a predicate or neither
		var result Value
		for i, c := range s.roundingCases(stated) {
			mode := s.as(s.args, func(in *ir.Instr) { in.Pred = stated })
			mode.rounding, mode.quiets = c.mode, true
			if v := plain(mode); i == 0 {
				result = v
			} else {
				result = s.chooseValue(c.when, v, result)
			}
			for lane := range result {
				x := mode.startLane(lane)
				raised, poison := mode.exceptionsOf(name, x), s.anyPoison(x)
				s.noteExceptions(behaviour, raised, b.And(s.reached, c.when), poison)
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
func (s *site) roundingCases(stated string) (cases []roundingCase) {
	b := s.B
	if s.in.Args[len(s.in.Args)-2].Kind != ir.MetadataOp || !strings.HasPrefix(stated, "round.") {
		return []roundingCase{{softfloat.NearestEven, b.True}}
	}
	for i, mode := range roundingModes {
		current := b.Eq(s.currentRoundingMode(), b.Int(int64(i), roundingModeBits))
		if roundingNames[mode] == stated {
			s.fault(b.Not(current), "the rounding mode is not "+stated)
			return []roundingCase{{mode, b.True}}
		}
		cases = append(cases, roundingCase{mode, current})
	}
	return cases
}

// noteExceptions records what an operation raises where it runs. A poison operand may raise any.
func (s *site) noteExceptions(behaviour string, raised exceptions, runs, poison *smt.Term) {
	b := s.B
	if behaviour == "strict" {
		s.raise(&s.status.promised, raised, b.And(runs, b.Not(poison)))
		s.touches(inaccessibleMemory, writes, func() *smt.Term {
			some := b.False
			for _, where := range raised {
				some = b.Or(some, s.orFalse(where))
			}
			return b.And(runs, b.Not(poison), some)
		})
	}
	// What the target raises under "ignore" is for unguardedExceptions to judge.
	if behaviour != "ignore" || s.Side == Source {
		s.raise(&s.status.possible, raised, runs)
		s.raise(&s.status.possible, s.everyException(), b.And(runs, poison))
	}
}

// unguardedExceptions lets a target raise any exception if it has an operation that ignores them,
// which may be speculated, while the source guards all of its own.
func (r *Run) unguardedExceptions(target *ir.Function) {
	guarded := func(in *ir.Instr) bool { return exceptionBehaviour(in) != "" && exceptionBehaviour(in) != "ignore" }
	unguarded := func(in *ir.Instr) bool {
		name := MathFunction(in)
		return exceptionBehaviour(in) == "ignore" || name != "" && name != "fabs" && name != "copysign" || slices.Contains([]string{
			"fadd", "fsub", "fmul", "fdiv", "frem", "fcmp", "fpext", "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui",
		}, in.Op)
	}
	if hasInstr(r.source, guarded) && !hasInstr(r.source, unguarded) && hasInstr(target, unguarded) {
		r.status.possible = r.everyException()
	}
}

// roundedFormula returns the formula of an operation that rounds one exact result, or nil.
func roundedFormula(name string) formula {
	switch name {
	case "fadd":
		return add
	case "fsub":
		return subtract
	case "fmul":
		return multiply
	case "fdiv":
		return floatQuotient
	case "sqrt":
		return squareRoot
	case "fma":
		return fusedMultiplyAdd
	case "ldexp":
		return scale
	case "fpext", "fptrunc":
		return func(s *site, x []*smt.Term) *smt.Term {
			return s.B.Convert(s.format(s.in.Type.Scalar()), x[0], s.rounding)
		}
	case "sitofp", "uitofp":
		return func(s *site, x []*smt.Term) *smt.Term {
			n := x[0]
			if name == "uitofp" {
				n = s.B.ZExt(n, n.Width()+1)
			}
			return s.B.FromInt(s.format(s.in.Type.Scalar()), n, s.rounding)
		}
	}
	return nil
}

// inMode returns a formula's number under another rounding mode.
func (s *site) inMode(m softfloat.Mode, f formula, x []*smt.Term) *smt.Term {
	defer func(was softfloat.Mode) { s.rounding = was }(s.rounding)
	s.rounding = m
	return f(s, x)
}

// rounds holds where a formula's exact result is no value of its format.
func (s *site) rounds(f formula, x []*smt.Term) *smt.Term {
	return s.B.FLess(s.inMode(softfloat.Downward, f, x), s.inMode(softfloat.Upward, f, x))
}

// exceptionsOf returns what one lane of an operation raises by IEEE 754.
func (s *site) exceptionsOf(name string, operands []Lane) (raised exceptions) {
	b, x := s.B, make([]*smt.Term, len(operands))
	signals, anyNaN := b.False, b.False
	for i, operand := range operands {
		if x[i] = operand.Term; operand.IsFloat() {
			x[i] = s.flush(operand.Term, s.denormalMode(operand.Type).input, true, i)
			signals = b.Or(signals, s.signalling(operand), s.unsupportedByX87(operand))
			anyNaN = b.Or(anyNaN, b.IsNaN(x[i]))
		}
	}
	if (name == "fadd" || name == "fmul" || name == "fma") && x[1].ID < x[0].ID {
		x[0], x[1] = x[1], x[0]
	}
	makesNaN := func(result *smt.Term) *smt.Term { return b.And(b.IsNaN(result), b.Not(anyNaN)) }
	unknown := func(i int) *smt.Term {
		what := fmt.Sprintf("the %s exception of %s %s under %s", exceptionNames[i], name, signatureOf(s.in.Type.Scalar(), operands), roundingNames[s.rounding])
		return b.And(b.Not(anyNaN), s.apply(smt.Function{Name: what, Result: smt.Bool, Marks: Approximate | Input}, x...))
	}
	toInteger := func(m softfloat.Mode, tellsInexact bool) {
		whole := b.Round(x[0], m)
		fits := b.FitsInt(whole, s.in.Type.Scalar().Bits, name != "fptoui")
		raised[invalidOperation], raised[inexactResult] = b.Not(fits), b.And(b.Truth(tellsInexact), fits, b.Ne(whole, x[0]))
	}
	switch f := roundedFormula(name); name {
	case "fcmp", "minnum", "maxnum", "minimum", "maximum", "floor", "ceil", "trunc", "round", "roundeven", "nearbyint", "fpext":
	case "fcmps":
		raised[invalidOperation] = anyNaN
	case "frem":
		raised[invalidOperation] = makesNaN(b.FMod(x[0], x[1]))
	case "rint":
		raised[inexactResult] = b.Ne(b.Round(x[0], softfloat.TowardZero), x[0])
	case "fptosi", "fptoui":
		toInteger(softfloat.TowardZero, true)
	case "lrint", "llrint":
		toInteger(s.rounding, true)
	case "lround", "llround":
		toInteger(softfloat.NearestAway, false)
	default:
		if f == nil {
			for i := range raised {
				raised[i] = unknown(i)
			}
			break
		}
		result, rounds := f(s, x), s.rounds(f, x)
		if name == "fdiv" {
			raised[divisionByZero] = b.And(b.Is(x[0], smt.Normal|smt.Subnormal), b.Is(x[1], smt.Zero))
		}
		overflows := b.Is(result, smt.Inf)
		if s.rounding != softfloat.NearestEven && s.rounding != softfloat.NearestAway {
			// Rounded toward zero, a result just past the greatest value does not overflow.
			overflows = b.Or(overflows, b.And(b.Is(s.inMode(softfloat.NearestEven, f, x), smt.Inf), unknown(overflow)))
		}
		tiny := b.Is(s.inMode(softfloat.TowardZero, f, x), smt.Zero|smt.Subnormal)
		raised[invalidOperation], raised[inexactResult] = makesNaN(result), rounds
		raised[overflow], raised[underflow] = b.And(rounds, overflows), b.And(rounds, tiny)
	}
	raised[invalidOperation] = b.Or(s.orFalse(raised[invalidOperation]), signals)
	return raised
}

// signatureOf spells the types of an operation on lanes.
func signatureOf(result *ir.Type, operands []Lane) string {
	t := &ir.Type{Kind: ir.FuncType, Elem: result}
	for _, x := range operands {
		t.Fields = append(t.Fields, x.Type)
	}
	return t.String()
}

// unsupportedByX87 holds for an x86_fp80 that lacks the integer bit which its exponent calls for.
func (w *World) unsupportedByX87(x Lane) *smt.Term {
	b, f := w.B, softfloat.X87
	if x.Type.Float != ir.X86FP80 || x.Encoding == nil {
		return b.False
	}
	return b.Not(b.Or(b.Bit(x.Encoding, f.Prec-1), b.IsZero(b.Extract(x.Encoding, f.Prec, f.Exp))))
}
