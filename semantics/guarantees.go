package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
)

// A function as a whole guarantees some things that no run shows. Those of single instructions are
// compared in package permission.

// checkStillStrict refuses a lost strictfp, which lets later passes assume the default environment.
func checkStillStrict(source, target *ir.Function) {
	if target.Attrs.Has("strictfp") {
		return
	}
	isConstrained := func(in *ir.Instr) bool { return scan.ExceptionBehaviour(in) != "" }
	isStrictCall := func(in *ir.Instr) bool {
		return in.Call != nil && (in.Call.Attrs.Has("strictfp") || in.Call.Callee.Func != nil && in.Call.Callee.Func.Attrs.Has("strictfp"))
	}
	switch wasStrict := source.Attrs.Has("strictfp"); {
	case wasStrict && (target.Has(isStrictCall) || target.Has(isConstrained)):
		unsupported.Raise("strictfp on the function, which only the source has")
	case !wasStrict && target.Has(isConstrained) && !source.Has(isConstrained):
		unsupported.Raise("a constrained intrinsic that has come into a function without strictfp")
	}
}

// checkSideEffectsStay refuses a loop that may have lost the llvm.sideeffect which let it run for ever.
func checkSideEffectsStay(source, target *ir.Function) {
	isMark := func(in *ir.Instr) bool { return scan.CalleeName(in) == "llvm.sideeffect" }
	if !scan.Reaches(source, isMark) || LoopsOf(source) == nil {
		return
	}
	isGone := !scan.Reaches(target, isMark)
	for loops := LoopsOf(target); len(loops) > 0; loops = append(loops[1:], loops[0].Inner...) {
		// Each iteration passes the header.
		if l := loops[0]; isGone || l.MustProgress && !slices.ContainsFunc(l.Blocks[0].Instrs, isMark) {
			unsupported.Raise("llvm.sideeffect in a loop, which only the source has")
		}
	}
}
