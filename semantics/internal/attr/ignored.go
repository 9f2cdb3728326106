package attr

import (
	"strings"

	"fpverify/internal/ir"
)

// This file is the one list of what has no bearing on a verdict. Anything that is neither here nor
// modelled makes a pair unsupported.

// Ignored reports whether no run depends on an attribute.
func Ignored(a ir.Attr) bool {
	if a.Quoted {
		// No run reads a string attribute, but only those that MayChange lists may be gained.
		return true
	}
	switch a.Name {
	// How values are passed.
	case "signext", "zeroext", "noext", "inreg", "immarg", "alignstack", "elementtype", "nest", "swiftself", "swiftasync", "swifterror":
	// Inlining and optimization goals.
	case "alwaysinline", "noinline", "inlinehint", "cold", "hot", "minsize", "optsize", "optnone", "optdebug", "optforfuzzing",
		"nomerge", "nooutline", "noipa", "flatten":
	// Code generation, linking and instrumentation.
	case "uwtable", "ssp", "sspstrong", "sspreq", "safestack", "shadowcallstack", "noredzone", "noimplicitfloat", "nonlazybind",
		"nocf_check", "jumptable", "fn_ret_thunk_extern", "noprofile", "skipprofile", "speculative_load_hardening",
		"disable_sanitizer_instrumentation", "nosanitize_bounds", "nosanitize_coverage", "personality", "align", "prefalign",
		"unnamed_addr", "local_unnamed_addr", "dso_local", "dso_preemptable", "section", "comdat",
		// Whether a call is to the library is decided by name.
		"builtin", "nobuiltin":
	default:
		return strings.HasPrefix(a.Name, "sanitize_")
	}
	return true
}

// MayChange reports whether a string attribute has no bearing on what code computes, or is compared
// elsewhere: with the denormal modes, the rewrite flags, the allocators or the library's functions.
func MayChange(name string) bool {
	switch name {
	case "target-cpu", "target-features", "tune-cpu", "frame-pointer", "min-legal-vector-width", "prefer-vector-width",
		"stack-protector-buffer-size", "stack-probe-size", "probe-stack", "no-jump-tables", "profile-sample-accurate", "memprof",
		"disable-tail-calls", "no-trapping-math", "alloc-family", "alloc-variant-zeroed", "vector-function-abi-variant",
		"denormal-fp-math", "denormal-fp-math-f32", "use-soft-float":
		return true
	}
	return strings.HasPrefix(name, "no-builtin")
}

// IgnoredOnSymbols reports whether no run depends on a kind of metadata of a function or variable.
func IgnoredOnSymbols(name string) bool {
	switch name {
	case "prof", "section_prefix", "annotation", "srcloc", "type", "kcfi_type", "pcsections", "associated", "guid", "PGOFuncName":
		return true
	}
	return false
}

// IgnoredMetadata reports whether no run depends on a kind of metadata.
func IgnoredMetadata(name string) bool {
	switch name {
	case "fpmath": // is judged with the rewrite flags
		return true
	case "prof", "unpredictable", "annotation", "srcloc", "nosanitize", "pcsections", "heapallocsite",
		"nontemporal", "make.implicit", "irr_loop", "llvm.loop", "llvm.access.group", "memprof", "callsite", "callee_type":
		return true
	}
	return false
}

// QualifiesAtomics reports whether a kind of metadata is a permission on an atomic access, and so
// part of its event.
func QualifiesAtomics(name string) bool {
	return name == "mmra" || strings.HasPrefix(name, "amdgpu.no.")
}
