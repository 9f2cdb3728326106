package reference

import (
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

const constrainedPrefix = "experimental.constrained."

func isX87(t *ir.Type) bool { return t.Kind == ir.FloatType && t.Float == ir.X86FP80 }

func formatOf(t *ir.Type) softfloat.Format {
	return [...]softfloat.Format{softfloat.Half, softfloat.BFloat, softfloat.Single, softfloat.Double, softfloat.Quad, softfloat.X87}[t.Float]
}

// A number is a float in IEEE's layout, which for x86_fp80 has no integer bit.
type number struct {
	format softfloat.Format
	bits   softfloat.Bits
	// invalid marks an unnormal, a pseudo-infinity or a pseudo-NaN. The x87 takes it for a NaN that signals.
	invalid bool
}

func numberOf(t *ir.Type, bits softfloat.Bits) number {
	f := formatOf(t)
	if !isX87(t) {
		return number{format: f, bits: bits}
	}
	head, integer := bits.Hi, bits.Lo>>63
	if head&0x7fff != 0 && integer == 0 {
		return number{f, f.NaN(), true}
	}
	if head&0x7fff == 0 {
		head |= integer // a pseudo-denormal has the exponent 1
	}
	return number{format: f, bits: soft(head).Shl(63).Or(soft(bits.Lo << 1 >> 1))}
}

func laneOf(t *ir.Type, bits softfloat.Bits) lane {
	if head := bits.Shr(63).Lo; isX87(t) {
		bits = softfloat.Bits{Hi: head, Lo: bits.Lo<<1>>1 | min(head&0x7fff, 1)<<63}
	}
	return lane{bits: bits}
}

func (n number) class() softfloat.Class { return n.format.Classify(n.bits) }
func (n number) isNaN() bool            { return n.format.IsNaN(n.bits) }
func (n number) signals() bool          { return n.invalid || n.class() == softfloat.SNaN }

// A status holds the exception flags of a run.
type status struct {
	strict, possible softfloat.Flags
	// loose says that an operation ran whose exceptions are not specified.
	loose bool
}

func (s status) allows(tgt status) bool {
	return s.strict&^tgt.strict == 0 && (s.loose || tgt.possible&^s.possible == 0)
}

// roundingNames is in the order of softfloat's modes.
var roundingNames = []string{"round.tonearest", "round.tonearestaway", "round.upward", "round.downward", "round.towardzero"}

// ieeeOperation returns a constrained intrinsic, or an operation on x86_fp80.
func (t *translator) ieeeOperation(name string, instr *ir.Instr, to, from *ir.Type) scalarOperation {
	if t.function.Attrs.Has("denormal-fp-math") || t.function.Attrs.Has("denormal-fp-math-f32") || t.Formats != nil || !t.hasFewPayloads() ||
		instr.Flags&(ir.NSZ|ir.NNeg) != 0 && t.isSource {
		panic(unsupported(name + " with this flag, denormal mode or NaN model"))
	}
	name, constrained := strings.CutPrefix(name, constrainedPrefix)
	predicate, rounding, exceptions := instr.Pred, "", ""
	for _, arg := range instr.Args {
		switch {
		case arg.Kind != ir.MetadataOp:
		case strings.HasPrefix(arg.Name, "round."):
			rounding = arg.Name
		case strings.HasPrefix(arg.Name, "fpexcept."):
			exceptions = arg.Name
		default:
			predicate = arg.Name
		}
	}
	if constrained && !t.function.Attrs.Has("strictfp") {
		panic(unsupported("a constrained intrinsic without strictfp"))
	}
	compute, stated := t.ieeeResult(name, predicate, constrained, to, from), slices.Index(roundingNames, rounding)
	forbidden := func(t *ir.Type, x lane) bool {
		if x.poison || t.Kind != ir.FloatType {
			return x.poison
		}
		n := numberOf(t, x.bits)
		return instr.Flags&ir.NNaN != 0 && n.isNaN() || instr.Flags&ir.NInf != 0 && n.format.IsInf(n.bits)
	}
	return func(in []lane) lane {
		mode := softfloat.NearestEven
		if rounding != "" {
			mode = t.situation.rounding
			undefinedUnless(stated < 0 || softfloat.Mode(stated) == mode)
		}
		result, flags := compute(in, mode)
		isPoison := forbidden(to, result) || slices.ContainsFunc(in, func(x lane) bool { return forbidden(from, x) })
		switch {
		case !constrained:
		case isPoison && !t.isSource:
			panic(abandoned) // what an operation raises when it gives poison is not specified
		case exceptions == "fpexcept.ignore" || isPoison:
			t.status.loose, t.doubtful = true, t.doubtful || isPoison
		case exceptions == "fpexcept.strict":
			t.status.strict |= flags
			fallthrough
		default:
			t.status.possible |= flags
		}
		if isPoison {
			return poisonLane
		}
		return result
	}
}

func (w *world) hasFewPayloads() bool {
	return slices.Contains([]string{"", "generic", "x86", "arm"}, w.NaN)
}

type ieeeFunction func(in []lane, mode softfloat.Mode) (lane, softfloat.Flags)

func (t *translator) ieeeResult(name, predicate string, quiets bool, to, from *ir.Type) ieeeFunction {
	sign := soft(1).Shl(to.Bits - 1)
	switch name {
	case "phi", "fneg", "fabs", "copysign":
		return func(in []lane, _ softfloat.Mode) (lane, softfloat.Flags) {
			x := in[0].bits
			flip := map[string]softfloat.Bits{"fneg": sign, "fabs": x, "copysign": x.Xor(in[len(in)-1].bits)}[name]
			return lane{bits: x.Xor(flip.And(sign))}, 0
		}
	case "sitofp", "uitofp":
		integer := t.lanesOf(from)[0]
		return func(in []lane, mode softfloat.Mode) (lane, softfloat.Flags) {
			n := in[0].bits.Big()
			if name == "sitofp" {
				n = big.NewInt(integer.signed(in[0].bits.Lo))
			}
			x, flags := formatOf(to).FromInt(n, mode)
			return laneOf(to, x), flags
		}
	case "fcmp", "fcmps":
		return func(in []lane, _ softfloat.Mode) (_ lane, flags softfloat.Flags) {
			a, b := numberOf(from, in[0].bits), numberOf(from, in[1].bits)
			unordered := a.isNaN() || b.isNaN()
			if a.signals() || b.signals() || unordered && name == "fcmps" {
				flags = softfloat.Invalid
			}
			return plain(truth(satisfies(predicate, unordered, a.format.Less(a.bits, b.bits), a.format.Equal(a.bits, b.bits)))), flags
		}
	}
	arithmetic := ieeeArithmetic(name, to, from)
	return func(in []lane, mode softfloat.Mode) (lane, softfloat.Flags) {
		var operands [3]number
		for i, x := range in {
			operands[i] = numberOf(from, x.bits)
		}
		x, flags := arithmetic(operands[0].bits, operands[1].bits, operands[2].bits, mode)
		if slices.ContainsFunc(operands[:len(in)], number.signals) {
			flags |= softfloat.Invalid
		}
		if formatOf(to).IsNaN(x) {
			x = t.someNaN(formatOf(to), operands[:len(in)], quiets)
		}
		return laneOf(to, x), flags
	}
}

func ieeeArithmetic(name string, to, from *ir.Type) func(a, b, c softfloat.Bits, mode softfloat.Mode) (softfloat.Bits, softfloat.Flags) {
	if to.Kind != ir.FloatType || !slices.Contains(strings.Fields("fadd fsub fmul fdiv fma sqrt fpext fptrunc rint nearbyint floor ceil"), name) {
		panic(unsupported(name + " of x86_fp80, or constrained"))
	}
	f := formatOf(to)
	return func(a, b, c softfloat.Bits, mode softfloat.Mode) (softfloat.Bits, softfloat.Flags) {
		switch name {
		case "fadd":
			return f.Add(a, b, mode)
		case "fsub":
			return f.Add(a, f.Neg(b), mode)
		case "fmul":
			return f.Mul(a, b, mode)
		case "fdiv":
			return f.Div(a, b, mode)
		case "fma":
			return f.FMA(a, b, c, mode)
		case "sqrt":
			return f.Sqrt(a, mode)
		case "fpext", "fptrunc":
			return f.Convert(formatOf(from), a, mode)
		case "floor":
			mode = softfloat.Downward
		case "ceil":
			mode = softfloat.Upward
		}
		x, _ := f.RoundToIntegral(a, mode)
		if name == "rint" && !f.IsNaN(a) && x != a {
			return x, softfloat.Inexact
		}
		return x, 0
	}
}

// someNaN chooses among the NaNs that a math operation may give.
func (in *interpreter) someNaN(f softfloat.Format, operands []number, quiets bool) softfloat.Bits {
	nans := []softfloat.Bits{f.NaN()}
	add := func(fraction softfloat.Bits) {
		if nan := f.Inf().Or(fraction); !fraction.IsZero() && !slices.Contains(nans, nan) {
			nans = append(nans, nan)
		}
	}
	quiet := f.NaN().Xor(f.Inf())
	for _, x := range operands {
		if fraction := x.bits.Shl(129 - x.format.Prec).Shr(129 - f.Prec); x.isNaN() {
			if add(fraction.Or(quiet)); !quiets {
				add(fraction)
			}
		}
	}
	if in.NaN == "" || in.NaN == "generic" {
		add(softfloat.Bits{Hi: in.extraPayload()}.Shr(130 - f.Prec).Or(quiet))
	}
	nan := nans[in.choose(len(nans))]
	return [...]softfloat.Bits{nan, f.Neg(nan)}[in.choose(2)]
}
