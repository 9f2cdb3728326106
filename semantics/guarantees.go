package semantics

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
)

// Some instructions guarantee things that no run shows, such as the code that is made for a call.

type instrTest = func(*ir.Instr) bool

func checkNoLostGuarantee(source, target *ir.Function) {
	inSource := func(test instrTest) bool {
		return slices.ContainsFunc(scan.Reached(source), func(f *ir.Function) bool { return scan.HasInstr(f, test) })
	}
	for in := range source.Instructions() {
		name, strong, weak := guaranteeOf(in)
		// The convention of a variadic musttail call is compared with the call.
		if name != "" && (name != "musttail" || !source.Variadic) && scan.HasInstr(target, weak) && !scan.HasInstr(target, strong) && !inSource(weak) {
			unsupported.Raise("%s, which only the source has", name)
		}
	}
	checkStillStrict(source, target)
	// It keeps a loop that never ends from being undefined.
	if marks := callsTo("llvm.sideeffect", 0, 0); scan.HasInstr(source, marks) && !scan.HasInstr(target, marks) && HasLoop(source) {
		unsupported.Raise("llvm.sideeffect beside a loop, which only the source has")
	}
}

// checkStillStrict refuses a lost strictfp, which lets later passes assume the default environment.
func checkStillStrict(source, target *ir.Function) {
	if !source.Attrs.Has("strictfp") {
		isConstrained := func(in *ir.Instr) bool { return scan.ExceptionBehaviour(in) != "" }
		if !target.Attrs.Has("strictfp") && scan.HasInstr(target, isConstrained) && !scan.HasInstr(source, isConstrained) {
			unsupported.Raise("a constrained intrinsic that has come into a function without strictfp")
		}
		return
	}
	isCall := func(callee string, strict bool) instrTest {
		return func(in *ir.Instr) bool {
			return in.Call != nil && scan.CalleeName(in) == callee &&
				strict == (in.Call.Attrs.Has("strictfp") || in.Call.Callee.Func != nil && in.Call.Callee.Func.Attrs.Has("strictfp"))
		}
	}
	for in := range target.Instructions() {
		callee := scan.CalleeName(in)
		if !target.Attrs.Has("strictfp") && isCall(callee, true)(in) {
			unsupported.Raise("strictfp on the function, which only the source has")
		}
		if !scan.IsIntrinsic(callee) && isCall(callee, false)(in) && scan.HasInstr(source, isCall(callee, true)) &&
			!slices.ContainsFunc(scan.Reached(source), func(f *ir.Function) bool { return scan.HasInstr(f, isCall(callee, false)) }) {
			unsupported.Raise("strictfp on a call, which only the source has")
		}
	}
}

// guaranteeOf names what an instruction guarantees, and tells its like that do from those that do not.
func guaranteeOf(in *ir.Instr) (name string, strong, weak instrTest) {
	switch callee := scan.CalleeName(in); {
	case in.Flags&ir.MustTail != 0:
		return "musttail", callsTo(callee, ir.MustTail, 0), callsTo(callee, 0, ir.MustTail)
	case in.Flags&ir.NoTail != 0:
		return "notail", callsTo(callee, ir.NoTail, 0), callsTo(callee, 0, ir.NoTail)
	case strings.HasPrefix(callee, "llvm.mem") && strings.Contains(callee, ".inline"):
		return "an inline copy or fill", callsTo(callee, 0, 0), callsTo(strings.Replace(callee, ".inline", "", 1), 0, 0)
	case catchesAll(in):
		// A cleanup runs only if some caller catches the exception.
		return "a clause that catches everything", catchesAll, func(other *ir.Instr) bool {
			return other.Op == "landingpad" && strings.HasPrefix(other.Pred, "cleanup") && !catchesAll(other)
		}
	}
	return "", nil, nil
}

func callsTo(callee string, with, without ir.Flags) instrTest {
	return func(in *ir.Instr) bool {
		return in.Call != nil && scan.CalleeName(in) == callee && in.Flags&(with|without) == with
	}
}

func catchesAll(in *ir.Instr) bool {
	return in.Op == "landingpad" && slices.ContainsFunc(in.Args, func(clause *ir.Value) bool {
		return clause.Kind == ir.Zero && clause.Type.Kind == ir.PointerType
	})
}
