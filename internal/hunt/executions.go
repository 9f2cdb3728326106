package hunt

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics"
)

// An execution is one operation on constants.
type execution struct {
	result   *ir.Type
	operands []*ir.Value
	// body defines %r, with $0, $1 and $2 for the operands.
	body string
}

// function returns the execution as a definition, with other text for the operands if given.
func (e execution) function(name, prologue string, operands ...string) string {
	body := e.body
	for i, operand := range e.operands {
		text := operand.Ref()
		if operands != nil {
			text = operands[i]
		}
		body = strings.ReplaceAll(body, fmt.Sprint("$", i), text)
	}
	return fmt.Sprintf("define %s @%s() {\n%s  %s\n  ret %[1]s %%r\n}\n", e.result, name, prologue, body)
}

func suffix(t *ir.Type) string {
	if t.Kind == ir.IntType {
		return "." + t.String()
	}
	return [...]string{".f16", ".bf16", ".f32", ".f64", ".f128", ".f80"}[t.Float]
}

func randomExecution(r *rand.Rand, kinds ...ir.FloatKind) execution {
	floatType := func() *ir.Type { return ir.FloatOf(pick(r, kinds...)) }
	t, other, integer := floatType(), floatType(), ir.IntOf(pick(r, 1, 8, 16, 32, 64, 128))
	word := func(words string) string { return pick(r, strings.Fields(words)...) }
	e := execution{result: t}
	operand := func(t *ir.Type) string {
		e.operands = append(e.operands, &ir.Value{Kind: ir.Scalar, Type: t, Bits: randomBits(r, t)})
		return fmt.Sprint(t, " $", len(e.operands)-1)
	}
	call := func(result *ir.Type, name string, operands ...string) string {
		e.result = result
		return fmt.Sprintf("call %s @llvm.%s(%s)", result, name, strings.Join(operands, ", "))
	}
	cast := func(op string, from, to *ir.Type) string {
		e.result = to
		return fmt.Sprint(op, " ", operand(from), " to ", to)
	}
	binary := func(op string) string {
		operand(t)
		operand(t)
		return fmt.Sprint(op, " ", t, " $0, $1")
	}
	var text, first string
	switch r.IntN(19) {
	case 0, 1, 2:
		text = binary(word("fadd fsub fmul fdiv frem"))
	case 3:
		text, e.result = binary("fcmp "+word("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno")), ir.IntOf(1)
	case 4, 5:
		text = call(t, word("fabs sqrt canonicalize floor ceil trunc round roundeven rint nearbyint")+suffix(t), operand(t))
	case 6, 7:
		text = call(t, word("copysign minnum maxnum minimum maximum minimumnum maximumnum")+suffix(t), operand(t), operand(t))
	case 8:
		text = call(t, word("fma fmuladd")+suffix(t), operand(t), operand(t), operand(t))
	case 9, 10:
		switch {
		case t.Bits < other.Bits:
			text = cast("fpext", t, other)
		case t.Bits > other.Bits:
			text = cast("fptrunc", t, other)
		default:
			text = "fneg " + operand(t)
		}
	case 11:
		text = cast(word("sitofp uitofp"), integer, t)
	case 12:
		text = cast(word("fptosi fptoui"), t, integer)
	case 13:
		text = call(integer, word("fptosi.sat fptoui.sat")+suffix(integer)+suffix(t), operand(t))
	case 14:
		text = call(ir.IntOf(64), word("lround llround lrint llrint")+".i64"+suffix(t), operand(t))
	case 15:
		text = call(ir.IntOf(1), "is.fpclass"+suffix(t), operand(t), fmt.Sprint("i32 ", r.IntN(1024)))
	case 16:
		text = call(t, "ldexp"+suffix(t)+".i32", operand(t), operand(ir.IntOf(32)))
	case 17:
		both, name, field := &ir.Type{Kind: ir.StructType, Fields: []*ir.Type{t, t}}, "modf"+suffix(t), r.IntN(2)
		if r.IntN(2) == 0 {
			both.Fields[1], name = ir.IntOf(32), "frexp"+suffix(t)+".i32"
		}
		first = "%both = " + call(both, name, operand(t)) + "\n  "
		text, e.result = fmt.Sprint("extractvalue ", both, " %both, ", field), both.Fields[field]
	default:
		name := word("sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10 pow atan2")
		operands := []string{operand(t)}
		if name == "pow" || name == "atan2" {
			operands = append(operands, operand(t))
		}
		text = call(t, name+suffix(t), operands...)
	}
	e.body = first + "%r = " + text
	return e
}

// randomBits favours special values, ties and small numbers. An x86_fp80 has its usual encoding.
func randomBits(r *rand.Rand, t *ir.Type) *big.Int {
	noise := softfloat.Bits{Hi: r.Uint64(), Lo: r.Uint64()}
	if t.Kind == ir.IntType {
		small := softfloat.BitsOf(big.NewInt(r.Int64N(64) - 32))
		return pick(r, noise, noise.Shr(r.IntN(128)), small, small.Shl(r.IntN(t.Bits))).And(softfloat.Mask(t.Bits)).Big()
	}
	f := realFormat(t.Float)
	fraction := noise.Shl(r.IntN(f.Prec)).And(softfloat.Mask(f.Prec - 1))
	moderate, _ := f.Scale(f.One().Or(fraction), r.IntN(f.Prec+12)-6, softfloat.NearestEven)
	x := pick(r,
		pick(r, softfloat.Bits{}, softfloat.Bits{}, f.Inf(), f.NaN(), f.One(), f.Max(), f.MinNormal(), softfloat.Bits{Lo: 1}),
		pick(r, fraction, f.Inf().Or(fraction), noise.And(softfloat.Mask(f.Width()))),
		f.FromFloat64(float64(r.IntN(24))/4), moderate)
	if r.IntN(2) == 0 {
		x = f.Neg(x)
	}
	if t.Float == ir.X86FP80 {
		head := x.Shr(63).Lo
		x = softfloat.Bits{Hi: head, Lo: x.Lo&^(1<<63) | min(head&0x7fff, 1)<<63}
	}
	return x.Big()
}

// folds checks that what LLVM's constant folder returns lies in the set that we allow.
func (h *hunter) folds(r *rand.Rand, count int) (trials []trial, _ error) {
	sources := make([]string, count)
	for i := range sources {
		sources[i] = randomExecution(r, ir.Half, ir.BFloat, ir.Float, ir.Double, ir.FP128, ir.X86FP80).function("src", "")
	}
	targets, err := h.optimize("", sources, pick(r, "instsimplify", instcombine))
	for i, target := range targets {
		judge := h.judgeLLVM
		if strings.Contains(target, "%r") {
			judge = func(Pair) Outcome { return Outcome{Label: "not folded"} }
		}
		trials = append(trials, trial{Pair{Source: sources[i], Target: target}, judge})
	}
	return trials, err
}

// runs checks that what lli returns on this machine lies in the set that we allow.
func (h *hunter) runs(r *rand.Rand, count int) (trials []trial, _ error) {
	executions := make([]execution, count)
	for i := range executions {
		// lli lacks the run-time library for bfloat.
		executions[i] = randomExecution(r, ir.Half, ir.Float, ir.Double, ir.FP128, ir.X86FP80)
	}
	output, err := h.execute(executions)
	for err != nil {
		var culprit int
		_, rest, _ := strings.Cut(err.Error(), "In function: ")
		if _, unnamed := fmt.Sscanf(rest, "f%d", &culprit); unnamed != nil {
			return nil, err
		}
		trials = append(trials, trial{judge: func(Pair) Outcome { return Outcome{Label: "lli cannot compile it"} }})
		executions = slices.Delete(executions, culprit, culprit+1)
		output, err = h.execute(executions)
	}
	results := strings.NewReader(output)
	for _, e := range executions {
		bits := new(big.Int)
		if _, err := fmt.Fscanf(results, "%x\n", bits); err != nil {
			return nil, fmt.Errorf("reading the output of lli: %w", err)
		}
		result := &ir.Value{Kind: ir.Scalar, Type: e.result, Bits: bits.And(bits, softfloat.Mask(e.result.Bits).Big())}
		target := fmt.Sprintf("define %s @tgt() {\n  ret %s\n}\n", e.result, result)
		trials = append(trials, trial{Pair{Settings{NaN: semantics.X86}, e.function("src", ""), target}, h.judgeLLVM})
	}
	return trials, nil
}

// execute returns a line for each result.
func (h *hunter) execute(executions []execution) (string, error) {
	var functions, calls strings.Builder
	for i, e := range executions {
		// Volatile loads keep the code generator from folding.
		var loads string
		var names []string
		for j, operand := range e.operands {
			fmt.Fprintf(&functions, "@g%d.%d = global %s\n", i, j, operand)
			loads += fmt.Sprintf("  %%x%d = load volatile %s, ptr @g%d.%[1]d\n", j, operand.Type, i)
			names = append(names, fmt.Sprintf("%%x%d", j))
		}
		functions.WriteString(e.function(fmt.Sprint("f", i), loads, names...))
		fmt.Fprintf(&calls, "  %%r%d = call %s @f%[1]d()\n  store %[2]s %%r%[1]d, ptr @result\n  call void @show()\n", i, e.result)
	}
	return h.pipe(fmt.Sprintf(runner, &functions, &calls), "lli-22", "--disable-symbolication")
}

// runner is a program that prints the bits of each result, for a little-endian machine.
const runner = `@result = global i128 0
@format = constant [16 x i8] c"%%016llx%%016llx\0A\00"
declare i32 @printf(ptr, ...)
define void @show() {
  %%low = load i64, ptr @result
  %%high = load i64, ptr getelementptr (i8, ptr @result, i64 8)
  call i32 (ptr, ...) @printf(ptr @format, i64 %%high, i64 %%low)
  ret void
}
%s
define i32 @main() {
%s  ret i32 0
}
`
