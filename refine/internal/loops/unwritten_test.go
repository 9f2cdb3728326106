package loops

import (
	"fmt"
	"testing"

	"fpverify/internal/verdict"
)

const (
	// readsUnwritten takes a name, the code that makes %a, and the code that makes %y of the element %x.
	readsUnwritten = `
define void @%s(i64 %%n, ptr %%out, ptr %%given) {
entry:
  %s
  br label %%loop
loop:
  %%i = phi i64 [ 0, %%entry ], [ %%next, %%loop ]
  %%j = and i64 %%i, 31
  %%p = getelementptr i32, ptr %%a, i64 %%j
  store i32 1, ptr %%p
  %%q = getelementptr i32, ptr %%a, i64 40
  %%x = load i32, ptr %%q
  %s
  store i32 %%y, ptr %%out
  %%next = add i64 %%i, 1
  %%more = icmp ult i64 %%next, %%n
  br i1 %%more, label %%loop, label %%exit
exit:
  ret void
}`
	local = "%a = alloca [64 x i32]\n"
)

func TestUnwrittenBytes(t *testing.T) {
	const (
		callees = `
@table = constant [1000 x i32] undef
declare ptr @malloc(i64)
declare i32 @pure(i32) memory(none) nounwind willreturn speculatable
define i32 @double(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
}
define void @forgets(ptr initializes((0, 4)) %p) {
  ret void
}`
		given = "%a = getelementptr i8, ptr %given, i64 0\n%far = getelementptr i32, ptr %a, i64 40\n"
		twice = "%y = add i32 %x, %x"
	)
	for name, c := range map[string]struct {
		array, doubling string
		assumes         bool
	}{
		"used twice":        {local, twice, true},
		"loaded twice":      {local, "%z = load i32, ptr %q\n%y = add i32 %x, %z", true},
		"in a callee":       {local, "%y = call i32 @double(i32 %x)", true},
		"on the heap":       {"%a = call ptr @malloc(i64 256)", twice, true},
		"half filled":       {local + "call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 128, i1 false)", twice, true},
		"not initialized":   {given + "call void @forgets(ptr %far)", twice, true},
		"padding":           {given + "store { i8, i32 } zeroinitializer, ptr %far", twice, true},
		"from a constant":   {given + "call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 4000, i1 false)", twice, true},
		"frozen twice":      {local, "%v = freeze i32 %x\n%w = freeze i32 %x\n%y = add i32 %v, %w", true},
		"in two pure calls": {local, "%v = call i32 @pure(i32 %x)\n%w = call i32 @pure(i32 %x)\n%d = sub i32 %v, %w\n%y = shl i32 %x, 1", true},
		"used once":         {local, "%y = shl i32 %x, 1", false},
		"filled":            {local + "call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 256, i1 false)", twice, false},
		"the caller's":      {given, twice, false},
	} {
		t.Run(name, func(t *testing.T) {
			out := simulate(t, callees+fmt.Sprintf(readsUnwritten, "src", c.array, "%y = mul i32 %x, 2")+fmt.Sprintf(readsUnwritten, "tgt", c.array, c.doubling), true)
			if !out.Verdict.Holds() || (out.Verdict == verdict.Conditional) != c.assumes {
				t.Errorf("%v, assuming %q", out.Verdict, out.Assumes)
			}
		})
	}
}

// The source's division rules out poison in the element, but not undef.
func TestUnwrittenBytesThatAreNoPoison(t *testing.T) {
	const divides = "%odd = or i32 %x, 1\n%quotient = udiv i32 100, %odd\n"
	const plain = "%y = load i32, ptr %q"
	for name, sides := range map[string][2]string{
		"a freeze is dropped": {"%y = freeze i32 %x", plain},
		"noundef is gained":   {plain, plain + ", !noundef !{}"},
	} {
		out := simulate(t, fmt.Sprintf(readsUnwritten, "src", local, divides+sides[0])+fmt.Sprintf(readsUnwritten, "tgt", local, divides+sides[1]), true)
		if out.Verdict != verdict.Conditional {
			t.Errorf("%s: %v, assuming %q", name, out.Verdict, out.Assumes)
		}
	}
}
