package semantics

import (
	"fmt"
	"math/big"
	"os/exec"
	"strings"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// These tests hold the semantics to this machine's processor and C library, by running IR in lli.

// A nativeCase is the body of a function of %a, %b and %c, of type T, that leaves its result in %r.
type nativeCase struct {
	result, body string
	ulps         int // how far the library may be from the true value
}

// An outcome is what one call gave.
type outcome struct {
	bits         *big.Int
	errno, flags uint64
}

// nativeInputs returns operands as bits: special values, ordinary ones, and x86_fp80's odd encodings.
func nativeInputs(t *ir.Type) (all []*big.Int) {
	w := &val.Builder{B: smt.NewPlainBuilder()}
	f := w.Format(t)
	numbers := []softfloat.Bits{f.Max(), f.MinNormal(), {Lo: 3}, f.Inf(), f.Neg(f.Inf()), f.NaN(), f.Neg(softfloat.Bits{})}
	for _, x := range []float64{0, 1, -1, 0.5, 3, -2.5, 0.1, 21.25, 1e10, -1e25} {
		numbers = append(numbers, f.FromFloat64(x))
	}
	for _, x := range numbers {
		nan := NaNBits{Sign: w.B.False, Quiet: w.B.True, Payload: w.B.Int(0, f.Prec-2)}
		all = append(all, w.Encode(Lane{Type: t, Term: w.B.Number(f, x), NaN: nan}).Value.Big())
	}
	signalling := new(big.Int).Add(all[3], big.NewInt(1))
	all = append(all, signalling)
	if t.Float == ir.X86FP80 {
		for _, odd := range []string{"00008000000000000001", "3fff4000000000000000", "7fff0000000000000000", "7fff4000000000000001"} {
			n, _ := new(big.Int).SetString(odd, 16)
			all = append(all, n)
		}
	}
	return all
}

const nativeDriver = `
@format = constant [17 x i8] c"%lx %016lx %d %d\00"
@inputs = constant [COUNT x BITS] [INPUTS]
declare ptr @__errno_location()
declare i32 @fesetround(i32)
declare i32 @feclearexcept(i32)
declare i32 @fetestexcept(i32)
declare i32 @printf(ptr, ...)
declare i32 @putchar(i32)

define T @input(i32 %i) {
  %k = urem i32 %i, COUNT
  %p = getelementptr BITS, ptr @inputs, i32 %k
  %bits = load BITS, ptr %p
  %x = bitcast BITS %bits to T
  ret T %x
}

define void @try(ptr %f, i32 %mode, i32 %runs) {
entry:
  %errno = call ptr @__errno_location()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = udiv i32 %i, COUNT
  %k = add i32 %i, %j
  %a = call T @input(i32 %i)
  %b = call T @input(i32 %j)
  %c = call T @input(i32 %k)
  call i32 @fesetround(i32 %mode)
  call i32 @feclearexcept(i32 63)
  store volatile i32 0, ptr %errno
  %r = call i128 %f(T %a, T %b, T %c)
  %code = load volatile i32, ptr %errno
  %flags = call i32 @fetestexcept(i32 63)
  call i32 @fesetround(i32 0)
  %top = lshr i128 %r, 64
  %high = trunc i128 %top to i64
  %low = trunc i128 %r to i64
  call i32 (ptr, ...) @printf(ptr @format, i64 %high, i64 %low, i32 %code, i32 %flags)
  call i32 @putchar(i32 10)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %runs
  br i1 %more, label %loop, label %done
done:
  ret void
}
`

// x86's numbers for the modes in the order of core.RoundingModes, and for the exceptions.
var (
	x86Modes = []int{0xc00, 0, 0x800, 0x400}
	x86Flags = [5]uint64{1, 4, 8, 16, 32}
)

// compareWithNative runs each case on pairs of inputs, and passes both outcomes to check.
func compareWithNative(t *testing.T, kind ir.FloatKind, cases []nativeCase, modes []int, declarations string,
	check func(c nativeCase, r *Run, native outcome, where string),
) {
	t.Helper()
	float := ir.FloatOf(kind)
	inputs := nativeInputs(float)
	runsOf := func(c nativeCase) int {
		if strings.Contains(c.body, "%b") {
			return len(inputs) * len(inputs)
		}
		return len(inputs)
	}
	var listed []string
	for _, n := range inputs {
		listed = append(listed, fmt.Sprint("BITS ", n))
	}
	functions, main := declarations, "define i32 @main() {\n"
	for i, c := range cases {
		result, _ := ir.ParseType(strings.Replace(c.result, "T", float.String(), 1))
		functions += fmt.Sprintf("define %s @f%d(T %%a, T %%b, T %%c) noinline strictfp {\n%s\nret %[1]s %%r\n}\n", result, i, c.body)
		main = fmt.Sprintf(`define i128 @g%d(T %%a, T %%b, T %%c) {
			%%r = call %s @f%[1]d(T %%a, T %%b, T %%c)
			%%bits = bitcast %[2]s %%r to i%d
			%%wide = zext i%[3]d %%bits to i128
			ret i128 %%wide
		}
		`, i, result, result.Bits) + main
		for _, mode := range modes {
			main += fmt.Sprintf("call void @try(ptr @g%d, i32 %d, i32 %d)\n", i, x86Modes[mode], runsOf(c))
		}
	}
	text := strings.Replace(functions+nativeDriver+main+"ret i32 0\n}\n", "INPUTS", strings.Join(listed, ", "), 1)
	text = strings.NewReplacer("BITS", fmt.Sprint("i", float.Bits), "COUNT", fmt.Sprint(len(inputs)), "T", float.String()).Replace(text)
	lli := exec.CommandContext(t.Context(), "lli-22", "-O0")
	lli.Stdin = strings.NewReader(text)
	out, err := lli.CombinedOutput()
	if err != nil {
		t.Fatalf("lli-22: %v\n%.500s", err, out)
	}
	file, err := ir.Parse("native.ll", text)
	if err != nil {
		t.Fatal(err)
	}
	printed, b := strings.NewReader(string(out)), smt.NewPlainBuilder()
	for i, c := range cases {
		f := file.Module.Function(fmt.Sprint("f", i))
		for _, mode := range modes {
			for run := range runsOf(c) {
				var high, low string
				var native outcome
				if _, err := fmt.Fscanln(printed, &high, &low, &native.errno, &native.flags); err != nil {
					t.Fatal(err)
				}
				native.bits, _ = new(big.Int).SetString(high+low, 16)
				b.Reset(true)
				w, _ := NewWorld(b, Scenario{}, f)
				w.EntryRounding = b.Int(int64(mode), core.RoundingModeBits)
				var args []*big.Int
				for k, at := range []int{run, run / len(inputs), run + run/len(inputs)} {
					args = append(args, inputs[at%len(inputs)])
					w.Args[k] = Value{w.Decode(float, b.BigInt(args[k], float.Bits))}
				}
				r, err := w.Run(f, Source)
				if err != nil {
					t.Fatal(c.body, err)
				}
				check(c, r, native, fmt.Sprintf("%s on %s, %s, at %x", c.body, float, core.RoundingNames[core.RoundingModes[mode]], args))
			}
		}
	}
}

// sameResult reports whether the native result is the run's, a NaN's bits and choices aside.
func sameResult(c nativeCase, r *Run, native outcome) bool {
	e, x := smt.NewModel().Evaluate(), r.Result[0]
	got := r.Decode(x.Type, r.B.BigInt(native.bits, x.Type.Bits)).Term.Value
	switch {
	case e.Holds(x.Poison), x.Term.Marks&OfSource != 0:
		return true
	case !x.IsFloat():
		return x.Term.Marks&Approximate != 0 || got == e.Of(x.Term)
	}
	for steps := -c.ulps; steps <= c.ulps; steps++ {
		if want := e.Of(x.Term).Bits; got.Bits == want || x.Term.Marks&Approximate != 0 && got.Bits == libm.StepsFrom(x.Term.Format(), want, steps) {
			return true
		}
	}
	return false
}

func TestLibmAgreesWithTheCLibrary(t *testing.T) {
	for kind, suffix := range map[ir.FloatKind]string{ir.Float: "f", ir.Double: ""} {
		var cases []nativeCase
		declarations := ""
		for _, name := range strings.Fields(`sqrt fabs floor ceil trunc round roundeven rint nearbyint logb ilogb lround lrint
			sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log log2 log10 log1p cbrt erf
			fmod remainder fmin fmax fdim copysign nextafter pow atan2 hypot`) {
			letters, result := libm.Prototype(name), "T"
			if letters[0] == 'I' {
				result = map[bool]string{true: "i32", false: "i64"}[name == "ilogb"]
			}
			args := strings.Join([]string{"T %a", "T %b"}[:len(letters)-1], ", ")
			declarations += fmt.Sprintf("declare %s @%s%s(%s)\n", result, name, suffix, args)
			cases = append(cases, nativeCase{result, fmt.Sprintf("%%r = call %s @%s%s(%s)", result, name, suffix, args), libm.NearUlps})
		}
		compareWithNative(t, kind, cases, []int{1}, declarations, func(c nativeCase, r *Run, native outcome, where string) {
			e, x := smt.NewModel().Evaluate(), r.Result[0]
			if !sameResult(c, r, native) {
				t.Errorf("%s: the library gives %x, not %x", where, native.bits, e.Of(x.Term).Big())
			}
			switch errno := e.Of(r.ErrnoOf(r.Status).Term).Lo; {
			case errno == native.errno:
			case errno == 0 && native.errno == core.RangeError && x.IsFloat() && e.Holds(r.B.Is(x.Term, smt.Zero|smt.Subnormal)): // underflow
			case errno == core.RangeError && strings.Contains(c.body, "@logb"): // C lets logb(0) report a pole, and LLVM reckons with it
			case errno == 0 && strings.Contains(c.body, "@tan") && e.Holds(r.Signalling(r.Args[0][0])): // a slip in glibc
			default:
				t.Errorf("%s: errno is %d, not %d", where, native.errno, errno)
			}
		})
	}
}

func TestConstrainedAgreeWithTheProcessor(t *testing.T) {
	const dynamic, strict = `metadata !"round.dynamic", `, `metadata !"fpexcept.strict") strictfp`
	call := func(result, name, operands string) nativeCase {
		return nativeCase{result: result, body: "%r = call " + result + " @llvm.experimental.constrained." + name + "(" + operands + strict}
	}
	for _, kind := range []ir.FloatKind{ir.Float, ir.Double, ir.X86FP80} {
		cases := []nativeCase{
			call("T", "sqrt", "T %a, "+dynamic),
			call("i1", "fcmp", `T %a, T %b, metadata !"olt", `), call("i1", "fcmps", `T %a, T %b, metadata !"uge", `),
			call("i64", "fptosi", "T %a, "), call("i64", "lrint", "T %a, "+dynamic), call("T", "rint", "T %a, "+dynamic),
		}
		for _, name := range []string{"fadd", "fsub", "fmul", "fdiv"} {
			cases = append(cases, call("T", name, "T %a, T %b, "+dynamic))
		}
		if kind != ir.X86FP80 {
			cases = append(cases, call("T", "fma", "T %a, T %b, T %c, "+dynamic), call("T", "frem", "T %a, T %b, "+dynamic),
				call("T", "nearbyint", "T %a, "+dynamic), call("T", "floor", "T %a, "))
		}
		if kind != ir.Float {
			cases = append(cases, call("float", "fptrunc", "T %a, "+dynamic))
		}
		compareWithNative(t, kind, cases, []int{0, 1, 2, 3}, "", func(c nativeCase, r *Run, native outcome, where string) {
			if !sameResult(c, r, native) {
				t.Errorf("%s: the processor gives %x", where, native.bits)
			}
			for i, raised := range r.Status.Promised {
				if raised.IsConst() && raised.IsOnes() != (native.flags&x86Flags[i] != 0) {
					t.Errorf("%s: the processor's flags are %#x, and differ in %s", where, native.flags, core.ExceptionNames[i])
				}
			}
		})
	}
}

func TestX87ReadsOddEncodingsAsTheProcessorDoes(t *testing.T) {
	cases := []nativeCase{
		{result: "T", body: "%r = call T @llvm.sqrt(T %a)"},
		{result: "double", body: "%r = fptrunc T %a to double"},
		{result: "i64", body: "%r = fptosi T %a to i64"},
	}
	for _, op := range []string{"fadd", "fsub", "fmul", "fdiv"} {
		cases = append(cases, nativeCase{result: "T", body: "%r = " + op + " T %a, %b"})
	}
	for _, predicate := range []string{"oeq", "olt", "uno"} {
		cases = append(cases, nativeCase{result: "i1", body: "%r = fcmp " + predicate + " T %a, %b"})
	}
	compareWithNative(t, ir.X86FP80, cases, []int{1}, "", func(c nativeCase, r *Run, native outcome, where string) {
		x := r.Result[0]
		if !sameResult(c, r, native) || x.IsFloat() && r.B.IsNaN(x.Term).IsZero() && r.Encode(x).Value.Big().Cmp(native.bits) != 0 {
			t.Errorf("%s: the processor gives %x", where, native.bits)
		}
	})
	signs := []nativeCase{{result: "T", body: "%r = fneg T %a"}, {result: "T", body: "%r = call T @llvm.fabs(T %a)"}}
	compareWithNative(t, ir.X86FP80, signs, []int{1}, "", func(_ nativeCase, r *Run, native outcome, where string) {
		if r.Encode(r.Result[0]).Value.Big().Cmp(native.bits) != 0 {
			t.Errorf("%s: the processor gives %x", where, native.bits)
		}
	})
}
