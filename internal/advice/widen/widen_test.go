package widen_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/advice/widen"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

var patient = verdict.Options{Timeout: 10 * time.Minute}

// roundTrip takes an i16 through half, which holds every integer up to 2048, and neither 2049 nor -2049.
func roundTrip(attribute, inSource, inTarget string) string {
	return fmt.Sprintf(`
define i16 @src(i16 %[1]s %%n) {
  %[2]s
  ret i16 %%n
}
define i16 @tgt(i16 %[1]s %%n) {
  %[3]s
  %%f = sitofp i16 %%n to half
  %%r = fptosi half %%f to i16
  ret i16 %%r
}`, attribute, inSource, inTarget)
}

func assuming(lines ...string) string {
	return strings.Join(lines, "\n") + "\ncall void @llvm.assume(i1 %c)"
}

// fails returns a pair that is wrong just where a test of %n is true.
func fails(t, attribute, test string, assumed ...string) string {
	return fmt.Sprintf(`
define i1 @src(%[1]s %%n) %[2]s {
  %[4]s
  ret i1 false
}
define i1 @tgt(%[1]s %%n) %[2]s {
  %%r = %[3]s
  ret i1 %%r
}`, t, attribute, test, assuming(assumed...))
}

func TestRanges(t *testing.T) {
	below100 := assuming("%c = icmp ult i16 %n, 100")
	for _, c := range []struct{ name, pair, want string }{
		{"outward", roundTrip("", below100, ""), "%n u< 2049, not 2049"},
		{"inward", roundTrip("", assuming("%c = icmp ule i16 %n, 30000"), ""), "%n u<= 2048, not 2049"},
		{"already widest", roundTrip("", assuming("%c = icmp ult i16 %n, 2049"), ""), "%n u< 2049, not 2049"},
		{"repeated in the target", roundTrip("", below100, below100), "%n u< 2049, not 2049"},
		{"constant on the left", roundTrip("", assuming("%c = icmp ugt i16 100, %n"), ""), "%n u< 2049, not 2049"},
		{"negated", roundTrip("", assuming("%b = icmp ugt i16 %n, 100", "%c = xor i1 %b, true"), ""), "%n u<= 2048, not 2049"},
		{"named constant", roundTrip("", assuming(`%"2^p" = freeze i16 2048`, `%c = icmp ult i16 %n, %"2^p"`), ""), "%n u< 2049, not 2049"},
		{
			"two sides", roundTrip("", assuming("%a = icmp sgt i16 %n, -5", "%b = icmp slt i16 %n, 70", "%c = select i1 %a, i1 %b, i1 false"), ""),
			"%n > -2049, not -2049; %n < 2049, not 2049",
		},
		{"range", roundTrip("range(i16 0, 8)", "", ""), "%n u< 2049, not 2049"},
		{"signed range", roundTrip("range(i16 -3, 100)", "", ""), "%n < 2049, not 2049; %n >= -2048, not -2049"},
		{"range inward", roundTrip("range(i16 -4096, 4096)", "", ""), "%n < 2048 and %n >= -2048, not -2049"},
		{"one value is left", roundTrip("", assuming("%c = icmp slt i16 %n, 100"), ""), "%n < -32767, not -32767"},
		{"a comparison with another use", roundTrip("", assuming("%c = icmp ult i16 %n, 100", "%z = zext i1 %c to i8"), ""), ""},
		{"samesign", fails("i8", "", "icmp eq i8 %n, 120", "%c = icmp samesign ult i8 %n, 100"), "%n u< 120, not 120"},
		{"samesign keeps its sign", fails("i8", "", "icmp eq i8 %n, -3", "%c = icmp samesign ult i8 %n, 100"), "%n u<= 127"},
		{"samesign below zero", fails("i8", "", "icmp eq i8 %n, 3", "%c = icmp samesign slt i8 %n, -100"), "%n <= -1"},
		{"samesign above the middle", fails("i8", "", "icmp eq i8 %n, 3", "%c = icmp samesign ugt i8 %n, 200"), "%n u>= 128"},
		{"ninf", fails("half", "", "fcmp uno half %n, 0.0", "%c = fcmp ninf olt half %n, 4.0"), "%n <= 65504"},
		{"disjoint", fails("i8", "", "icmp eq i8 %n, 50", "%a = icmp ult i8 %n, 10", "%b = icmp ugt i8 %n, 99", "%c = or disjoint i1 %a, %b"), ""},
		{
			"only the alternative is left", fails("i8", "", "icmp eq i8 %n, 0", "%a = icmp ult i8 %n, 10", "%b = icmp eq i8 %n, 99", "%c = or i1 %a, %b"),
			"%n u< 0, not 0",
		},
		{
			"flushed", fails("half", `"denormal-fp-math"="preserve-sign"`, "call i1 @llvm.is.fpclass.f16(half %n, i32 96)", "%c = fcmp ogt half %n, 1.0"),
			"%n > -0.000060975551605224609375" + attempt.Flushing + ", not 0",
		},
		{"mask", `
define i16 @src(i16 %n) {
  %low = and i16 %n, 4095
  ret i16 %low
}
define i16 @tgt(i16 %n) {
  %low = and i16 %n, 4095
  %f = uitofp i16 %low to half
  %r = fptoui half %f to i16
  ret i16 %r
}`, "%n u< 2049, not 2049"},
		{"needless", `
define i8 @src(i8 range(i8 0, 10) %n) {
  %f = uitofp i8 %n to half
  %r = fptoui half %f to i8
  ret i8 %r
}
define i8 @tgt(i8 range(i8 0, 10) %n) {
  ret i8 %n
}`, "%n u<= 255"},
		{"float", `
define i1 @src(half %x) {
  %size = call half @llvm.fabs.f16(half %x)
  %c = fcmp ole half %size, 1.0
  call void @llvm.assume(i1 %c)
  %square = fmul half %size, %size
  %r = fcmp oeq half %square, 0xH7C00
  ret i1 %r
}
define i1 @tgt(half %x) {
  ret i1 false
}`, "|%x| <= 255.875, not 23552"}, // the bits of 256, whose square overflows
		{"no value will do", `
define half @src(half %x) {
  %c = fcmp olt half %x, 1.0
  call void @llvm.assume(i1 %c)
  ret half %x
}
define half @tgt(half %x) {
  ret half 2.0
}`, "none"},
	} {
		t.Run(c.name, func(t *testing.T) {
			source, target := read(t, c.pair)
			before := edit.Text(source, target)
			var got []string
			for _, r := range widen.Ranges(t.Context(), source, target, refine.Pair(t.Context(), source, target, patient), patient) {
				if !r.Exact {
					t.Errorf("%s: a gap is left", r.Written)
				}
				if r.Proved == nil {
					got = append(got, "none")
					continue
				}
				text := strings.Join(r.Proved, " and ")
				if r.Failure != nil {
					input := r.Failure.Inputs[0].Value
					n := int16(input.Bits.Int64())
					if input.Type.Kind == ir.FloatType {
						n &= 0x7fff
					}
					text += fmt.Sprint(", not ", n)
				}
				got = append(got, text)
				source, target := read(t, edit.Text(r.Source, r.Target))
				if again := refine.Pair(t.Context(), source, target, patient); again.Verdict != verdict.Valid || len(again.Warnings) > 0 {
					t.Errorf("%s, read back: %s %q", text, again.Verdict, again.Warnings)
				}
			}
			if strings.Join(got, "; ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if edit.Text(source, target) != before {
				t.Error("the pair itself was changed")
			}
		})
	}
}

func read(t *testing.T, text string) (source, target *ir.Function) {
	t.Helper()
	file, err := ir.Parse("pair.ll", text)
	if err != nil || len(file.Errors) > 0 {
		t.Fatalf("cannot read %s: %v %v", text, err, file)
	}
	return file.Module.Function("src"), file.Module.Function("tgt")
}
