package attr

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// This file is the one list of what has no bearing on a verdict. Anything that is neither here nor
// modelled makes a pair unsupported.

// Ignored reports whether no run depends on an attribute.
func Ignored(a ir.Attr) bool {
	if a.Quoted || slices.Contains(passing[:], a.Name) {
		// These must be the same on both sides, but for the strings that MayChange lists.
		return true
	}
	switch a.Name {
	// Only LLVM's own verifier reads it.
	case "immarg":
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

var passing = [...]string{"signext", "zeroext", "noext", "inreg", "alignstack", "elementtype", "nest", "swiftself", "swiftasync", "swifterror"}

// Passing spells the attributes of a parameter, argument or result that say where and how its bits travel.
func Passing(attrs ir.Attrs) string {
	var words []string
	for _, a := range attrs {
		switch {
		case a.Quoted, slices.Contains(passing[:], a.Name), a.Name == "byref", a.Name == "align" && (attrs.Has("byval") || attrs.Has("byref")):
			words = append(words, a.String())
		case a.Name == "byval", a.Name == "sret":
			words = append(words, a.Name)
		}
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

// MayChange reports whether a string attribute has no bearing on what code computes, or is compared
// elsewhere: with the denormal modes, the rewrite flags, the allocators or the library's functions.
func MayChange(name string) bool {
	switch name {
	case "target-cpu", "target-features", "tune-cpu", "frame-pointer", "min-legal-vector-width", "prefer-vector-width",
		"stack-protector-buffer-size", "stack-probe-size", "probe-stack", "no-jump-tables", "profile-sample-accurate", "memprof",
		"disable-tail-calls", "no-trapping-math", "alloc-family", "vector-function-abi-variant",
		"denormal-fp-math", "denormal-fp-math-f32",
		// opt upgrades these as it reads a module.
		"no-frame-pointer-elim", "no-frame-pointer-elim-non-leaf", "null-pointer-is-valid", "implicit-section-name":
		return true
	}
	return strings.HasPrefix(name, "no-builtin")
}

// Weakened names what a function's attributes forbade to its callers, to later passes or to the code
// generator, and no longer do. It returns "" if there is nothing.
func Weakened(from, to ir.Attrs) string {
	for _, a := range from {
		if kept := to.Get(a.Name); mustStay(a.Name) && a.Text != "false" && (kept == nil || (a.Name != "uwtable" || kept.Text == "sync") && kept.String() != a.String()) {
			return a.String()
		}
	}
	// The inliner gives a caller the stronger protection of its callee.
	protectors := []string{"sspreq", "sspstrong", "ssp"}
	if i := slices.IndexFunc(protectors, from.Has); i >= 0 && !slices.ContainsFunc(protectors[:i+1], to.Has) {
		return protectors[i]
	}
	if from.Has("noinline") && to.Has("alwaysinline") {
		return "noinline"
	}
	return ""
}

func mustStay(name string) bool {
	switch name {
	case "noduplicate", "nomerge", "nooutline", "noipa", "nobuiltin", "noimplicitfloat", "noredzone", "alignstack", "uwtable", "probe-stack",
		"safestack", "shadowcallstack", "speculative_load_hardening", "fn_ret_thunk_extern", "nocf_check", "jumptable", "prefalign",
		"noprofile", "disable_sanitizer_instrumentation", "no-jump-tables", "disable-tail-calls", "stack-probe-size":
		return true
	}
	return strings.HasPrefix(name, "no-builtin") || strings.HasPrefix(name, "sanitize_") || strings.HasPrefix(name, "nosanitize_")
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
