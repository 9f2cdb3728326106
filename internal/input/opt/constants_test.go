package opt

import (
	"testing"

	"fpverify/internal/ir"
	_ "fpverify/semantics" // for the intrinsics' signatures
)

func TestUnwritten(t *testing.T) {
	const prelude = `@g = internal global [2 x float] zeroinitializer
declare void @unknown(ptr)
define void @reads(ptr %p) { load float, ptr %p ret void }
define void @writes(ptr %p) { store i8 0, ptr %p ret void }
define weak void @replaceable(ptr %p) { ret void }
define ptr @f(ptr %out, i1 %c) { %slot = alloca ptr %v = load float, ptr @g `
	const end = " ret ptr null }"
	for rest, want := range map[string]bool{
		end: true,
		"load float, ptr getelementptr (i8, ptr @g, i64 4)" + end:                          true,
		"store ptr @g, ptr %slot %p = load ptr, ptr %slot call void @reads(ptr %p)" + end:  true,
		"call void @llvm.memcpy(ptr %out, ptr @g, i64 8, i1 false)" + end:                  true,
		"call void @llvm.memcpy(ptr @g, ptr %out, i64 8, i1 false)" + end:                  false,
		"store i8 0, ptr getelementptr (i8, ptr @g, i64 4)" + end:                          false,
		"%p = select i1 %c, ptr @g, ptr %out store i8 0, ptr %p" + end:                     false,
		"store ptr @g, ptr %slot %p = load ptr, ptr %slot call void @writes(ptr %p)" + end: false,
		"store ptr @g, ptr %slot call void @reads(ptr %slot)" + end:                        false,
		"store ptr @g, ptr %slot load i64, ptr %slot" + end:                                false,
		"store ptr @g, ptr %out" + end:                                                     false,
		"store <1 x ptr> <ptr @g>, ptr %slot" + end:                                        false,
		"ptrtoint ptr @g to i64" + end:                                                     false,
		"call void @unknown(ptr @g)" + end:                                                 false,
		"call void @replaceable(ptr @g)" + end:                                             false,
		"ret ptr @g }":                                                                     false,
		end + " @holder = global ptr @g":                                                   false,
		end + " @other = alias float, ptr @g":                                              false,
	} {
		src, err := ir.Parse("t.ll", prelude+rest)
		if err != nil || len(src.Errors) > 0 {
			t.Fatal(rest, src, err)
		}
		if got := len(unwritten(src.Module, &ir.Module{})) == 1; got != want {
			t.Errorf("%s: unwritten is %v", rest, got)
		}
	}
}
