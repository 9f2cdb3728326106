package semantics

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
)

// The functions and variables that a target uses tell later passes things that no run shows. So each
// may say only what it says in the source's module, beside what is known to be harmless.

func (w *World) checkSameSymbols(target *ir.Function) {
	checkSameHeading(w.Source, target, "the function", isJudgedWithFlags)
	old := w.Source.Module
	if old == target.Module {
		return
	}
	w.checkSamePassedSizes(target)
	functions, globals := target.Dependencies()
	for _, f := range functions {
		if from := old.Function(f.Name); from != nil && !scan.IsIntrinsic(f.Name) {
			w.checkSameFunction(from, f, target)
		}
	}
	for _, g := range globals {
		if from := old.Global(g.Name); from != nil {
			checkSameVariable(from, g, target)
		}
	}
}

func isJudgedWithFlags(name string) bool {
	return strings.HasSuffix(name, "-fp-math") || name == "less-precise-fpmad"
}

// checkSameHeading compares the string attributes and the metadata of two versions of a function.
func checkSameHeading(from, to *ir.Function, name string, judgedElsewhere func(attribute string) bool) {
	for _, a := range to.Attrs {
		old := from.Attrs.Get(a.Name)
		if !a.Quoted || old != nil && old.Text == a.Text || attr.MayChange(a.Name) || judgedElsewhere(a.Name) || isJudgedWithFlags(a.Name) && a.Text != "true" {
			continue
		}
		unsupported.Raise("attribute %s on %s, which only the target has", a, name)
	}
	for _, a := range from.Attrs {
		if a.Quoted && setsMode(a.Name) && !to.Attrs.Has(a.Name) {
			unsupported.Raise("attribute %s on %s, which only the source has", a, name)
		}
	}
	checkSameMetadata(from.Metadata, to.Metadata, name)
}

// setsMode reports whether a string attribute changes how the processor computes.
func setsMode(name string) bool {
	return name == "amdgpu-ieee" || name == "amdgpu-dx10-clamp" || name == "nvptx-f32ftz" || strings.HasPrefix(name, "aarch64_")
}

func checkSameMetadata(from, to []ir.Attachment, name string) {
	for _, m := range to {
		if !attr.IgnoredOnSymbols(m.Name) && !slices.ContainsFunc(from, func(old ir.Attachment) bool {
			return old.Name == m.Name && old.Node().Spelling() == m.Node().Spelling()
		}) {
			unsupported.Raise("metadata !%s on %s, which only the target has", m.Name, name)
		}
	}
}

func (w *World) checkSameFunction(from, to, target *ir.Function) {
	name := "@" + to.Name
	checkSameHeading(from, to, name, func(string) bool { return false })
	checkSameAddress(from.Linkage, to.Linkage, from.Attrs, to.Attrs, to.Name, target)
	for _, promise := range [...]string{"speculatable", "vscale_range", "align"} {
		if old, a := from.Attrs.Get(promise), to.Attrs.Get(promise); a != nil && (old == nil || old.String() != a.String()) {
			w.Distrust(w.B.True, "attribute "+promise+" on "+name)
		}
	}
	if to.IsDefinition() {
		checkNoUncheckedGain(from, to)
	}
}

func checkSameVariable(from, to *ir.Global, target *ir.Function) {
	name := "@" + to.Name
	checkSameMetadata(from.Metadata, to.Metadata, name)
	checkSameAddress(from.Linkage, to.Linkage, from.Attrs, to.Attrs, to.Name, target)
	if to.Init != nil && (from.Init == nil || !scan.IsTable(to) && surelyDiffer(from.Init, to.Init)) {
		unsupported.Raise("%s, whose initializer changes", name)
	}
	for _, kind := range [...]string{"thread_local", "externally_initialized"} {
		if old, a := from.Attrs.Get(kind), to.Attrs.Get(kind); old != nil && (a == nil || a.Text != old.Text) {
			unsupported.Raise("%s, whose size, alignment or kind changes", name)
		}
	}
}

// surelyDiffer reports whether a constant has other contents than an earlier one, however they are spelled.
func surelyDiffer(from, to *ir.Value) bool {
	isPlain := func(v *ir.Value) bool { return v.Kind == ir.Scalar || v.Kind == ir.GlobalRef || v.Kind == ir.FuncRef }
	switch {
	case !from.Type.Equal(to.Type):
		return false
	case from.Kind == ir.Zero:
		return isNonZero(to)
	case to.Kind == ir.Zero:
		return isNonZero(from)
	case from.Kind == ir.Aggregate && to.Kind == ir.Aggregate:
		return !slices.EqualFunc(from.Elems, to.Elems, func(x, y *ir.Value) bool { return !surelyDiffer(x, y) })
	}
	return isPlain(from) && isPlain(to) && from.Ref() != to.Ref()
}

func isNonZero(v *ir.Value) bool {
	return v.Kind == ir.Scalar && v.Bits.Sign() != 0 || v.Kind == ir.GlobalRef || v.Kind == ir.FuncRef || slices.ContainsFunc(v.Elems, isNonZero)
}

// checkSameAddress refuses a symbol that can no longer be replaced, or whose address is said not to
// matter though the target looks at it.
func checkSameAddress(oldLinkage, linkage string, old, attrs ir.Attrs, name string, target *ir.Function) {
	if scan.Replaceable(oldLinkage) && linkage != oldLinkage {
		unsupported.Raise("@%s, whose linkage changes", name)
	}
	isUnnamed := func(attrs ir.Attrs) bool { return attrs.Has("unnamed_addr") || attrs.Has("local_unnamed_addr") }
	if isUnnamed(attrs) && !isUnnamed(old) && scan.HasInstr(target, func(in *ir.Instr) bool {
		return (in.Op == "icmp" || in.Op == "ptrtoint") && slices.ContainsFunc(in.Args, func(v *ir.Value) bool {
			return (v.Kind == ir.GlobalRef || v.Kind == ir.FuncRef) && v.Name == name
		})
	}) {
		unsupported.Raise("unnamed_addr on @%s, which only the target has", name)
	}
}

// checkSamePassedSizes refuses an argument in memory whose size differs between the data layouts.
func (w *World) checkSamePassedSizes(target *ir.Function) {
	from, to := w.LayoutOf(w.Source), w.LayoutOf(target)
	if from.Text == to.Text {
		return
	}
	check := func(attrs ir.Attrs) {
		for _, name := range [...]string{"byval", "byref", "sret"} {
			if a := attrs.Get(name); a != nil && a.Type != nil && from.AllocSize(a.Type) != to.AllocSize(a.Type) {
				unsupported.Raise("attribute %s, whose size differs between the data layouts", a)
			}
		}
	}
	used, _ := target.Dependencies()
	for _, f := range append(used, target) {
		for _, p := range f.Params {
			check(p.Attrs)
		}
		for in := range f.Instructions() {
			for i := 0; in.Call != nil && i < len(in.Call.ArgAttrs); i++ {
				check(in.Call.ArgAttrs[i])
			}
		}
	}
}
