package permission

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
)

// A profile holds the marks of an instruction: the guarantees that a target must keep, and the
// permissions that it must not gain. One instruction can stand for another of its family.
type profile struct {
	family string
	// pointer is set for a call through one, which may stand for a call of any function of its type.
	pointer   bool
	signature *ir.Type

	guarantees, permissions []string
	// passing says how a direct call passes its values. It must stay as it is.
	passing string
}

const arithmetic = "arithmetic"

// profileOf returns that of an instruction of f, and what the instruction does. It has no family if
// none of its kind has marks. outermost is set unless f runs as part of a caller.
func profileOf(w *core.World, f *ir.Function, in *ir.Instr, outermost bool) (p profile, op string) {
	callee := scan.CalleeName(in)
	guarantee := func(holds bool, name string) {
		if holds {
			p.guarantees = append(p.guarantees, name)
		}
	}
	switch behaviour := scan.ExceptionBehaviour(in); {
	case in.Op == "landingpad":
		// A cleanup runs only if some caller catches the exception.
		p.guarantees, p.family, op = clausesOf(in), in.Op, "a landing pad"
	case behaviour != "":
		guarantee(behaviour != "ignore", "the guard on its exceptions")
		p.family, op = arithmetic, "the "+strings.TrimPrefix(in.Call.Callee.Func.Intrinsic, ir.ConstrainedPrefix)
	case libm.PlainOperation(in) != "" && (in.Call == nil || scan.IsIntrinsic(callee)):
		p.family, op = arithmetic, "the "+libm.PlainOperation(in)
	case strings.HasPrefix(callee, "llvm.mem"):
		guarantee(strings.Contains(callee, ".inline"), "the promise to be inline")
		p.family, op = "copy", "a copy or fill"
	case in.Op == "store", in.Ordering != "", in.Flags&ir.Volatile != 0:
		p.family, p.permissions, op = in.Op, permissionsOfAccess(in, w.LayoutOf(f)), "the "+in.Op
		if in.Flags&ir.Volatile != 0 {
			// Another space may trap in another way.
			if space := in.Args[val.Btoi(in.Op == "store")].Type.AddrSpace; space != 0 {
				name := fmt.Sprint("address space ", space)
				p.guarantees, p.permissions = append(p.guarantees, name), append(p.permissions, name)
			}
		}
	case in.Call == nil:
		return p, ""
	default:
		p.family, p.pointer, p.signature, op = "@"+callee, callee == "", in.Call.Type, "a call to @"+callee
		if p.pointer {
			op = "a call through a pointer"
		}
	}
	if in.Op != "load" && hasMetadata(in, "nontemporal") {
		// On x86, no release orders the store that this asks for.
		p.permissions = append(p.permissions, "!nontemporal")
	}
	if in.Call == nil {
		return p, op
	}
	// The inliner drops it where the callee's own call has none.
	guarantee(in.Flags&ir.MustTail != 0 && outermost, "musttail")
	guarantee(in.Flags&ir.NoTail != 0, "notail")
	for _, a := range in.Call.Attrs {
		// InstCombine copies a declaration's strings to a new call, and clang gives those to the caller too.
		if own := f.Attrs.Get(a.Name); a.Quoted && !attr.MayChange(a.Name) && (own == nil || own.Text != a.Text) {
			p.guarantees, p.permissions = append(p.guarantees, a.String()), append(p.permissions, a.String())
		} else if isNotRun(in, a) {
			p.permissions = append(p.permissions, a.String())
		}
	}
	p.permissions = append(p.permissions, libm.UnknownVariants(f.Module, in)...)
	for _, name := range [...]string{"nomerge", "noduplicate"} {
		guarantee(callHas(in, name), name)
	}
	if scan.IsIntrinsic(callee) {
		return p, op
	}
	attrs := in.Call.Attrs
	if g := in.Call.Callee.Func; g != nil {
		attrs, p.passing = slices.Concat(attrs, g.Attrs), passingOf(in.Call, g)
	}
	for _, name := range [...]string{"strictfp", "nocf_check"} {
		guarantee(attrs.Has(name), name)
	}
	if in.Flags&ir.NSZ != 0 && libm.MathFunction(in) == "" && !slices.ContainsFunc(in.Args, isVector) {
		// No run flips the zeros that such a callee is given. Those of a vector library are libm's.
		p.permissions = append(p.permissions, "nsz")
	}
	guarantee(attrs.Has("nobuiltin") && !attrs.Has("builtin") || f.Attrs.Has("no-builtins") || f.Attrs.Has("no-builtin-"+callee), "nobuiltin")
	return p, op
}

// permissionsOfAccess lists what lets later passes split, merge or move a volatile or atomic access, or a fence.
func permissionsOfAccess(in *ir.Instr, layout *ir.Layout) (all []string) {
	if in.Ordering == "" && in.Flags&ir.Volatile == 0 {
		return nil
	}
	names := []string{"invariant.load", "llvm.access.group"}
	if in.Op == "fence" {
		names = append(names, "tbaa", "alias.scope", "noalias")
	} else if memory.IsMisaligned(in, layout) {
		all = append(all, "an alignment below its size")
	}
	for _, m := range in.Metadata {
		if slices.Contains(names, m.Name) {
			all = append(all, "!"+m.Name+" "+m.Node().Spelling())
		}
	}
	return all
}

func hasMetadata(in *ir.Instr, name string) bool {
	return slices.ContainsFunc(in.Metadata, func(m ir.Attachment) bool { return m.Name == name })
}

// callHas reports whether an instruction is a call that has an attribute, or whose callee has it.
func callHas(in *ir.Instr, attribute string) bool {
	return in.Call != nil && (in.Call.Attrs.Has(attribute) || in.Call.Callee.Func != nil && in.Call.Callee.Func.Attrs.Has(attribute))
}

// isNotRun reports whether an attribute that counts on a function counts in no run on this call.
func isNotRun(in *ir.Instr, a ir.Attr) bool {
	callee := in.Call.Callee
	isAssembly := callee.Kind == ir.Exotic && (strings.Contains(callee.Ref(), "sideeffect") || in.Call.Attrs.Has("strictfp"))
	// Such a call may be dropped as dead, which does an assumption no harm.
	name := scan.CalleeName(in)
	isForItsEffect := scan.IsIntrinsic(name) && in.Type.Kind == ir.VoidType && name != "llvm.assume"
	if (isAssembly || isForItsEffect) && attr.EffectsOf(ir.Attrs{a}) != attr.EffectsOf(nil) {
		return true
	}
	return a.Name == "speculatable" || a.Name == "vscale_range" || strings.HasPrefix(a.Name, "denormal")
}

// clausesOf spells those of a landing pad, but for the ones that take no more than another does.
func clausesOf(pad *ir.Instr) (clauses []string) {
	var filters [][]string
	for _, clause := range pad.Args {
		if clause.Type.Kind == ir.PointerType {
			if clauses = append(clauses, "the clause catch "+clause.String()); clause.Kind == ir.Zero {
				break
			}
			continue
		}
		if clause.Type.Len == 0 {
			return append(clauses, "its filter []")
		}
		// A filter takes what it does not list, and null stands for everything.
		var types []string
		for _, t := range clause.Elems {
			types = append(types, t.String())
		}
		if types != nil && !slices.ContainsFunc(clause.Elems, func(t *ir.Value) bool { return t.Kind == ir.Zero }) {
			filters = append(filters, slices.Compact(slices.Sorted(slices.Values(types))))
		}
	}
	for _, types := range filters {
		if !slices.ContainsFunc(filters, func(other []string) bool { return len(other) < len(types) && firstNotIn(other, types) == "" }) {
			clauses = append(clauses, fmt.Sprint("its filter ", types))
		}
	}
	return clauses
}

func isVector(v *ir.Value) bool { return v.Type.Kind == ir.VectorType }

func passingOf(call *ir.CallSite, callee *ir.Function) (text string) {
	for i := range call.ArgAttrs {
		if how := attr.Passing(call.AttrsOfArg(i)); how != "" {
			text += fmt.Sprint(i, how, ",")
		}
	}
	return text + attr.Passing(slices.Concat(call.RetAttrs, callee.RetAttrs))
}

func (p profile) equal(q profile) bool {
	return p.family == q.family && p.passing == q.passing && slices.Equal(p.guarantees, q.guarantees) && slices.Equal(p.permissions, q.permissions) &&
		(!p.pointer || p.signature.Equal(q.signature))
}

// isLike reports whether an instruction with one profile may stand for one with the other.
func (p profile) isLike(q profile) bool {
	if p.pointer || q.pointer {
		return p.signature != nil && q.signature != nil && p.signature.Equal(q.signature)
	}
	return p.family == q.family
}

// changeFrom says how p allows more than old, or returns "".
func (p profile) changeFrom(old profile) string {
	if lost := firstNotIn(old.guarantees, p.guarantees); lost != "" {
		return "loses " + lost
	}
	if gained := firstNotIn(p.permissions, old.permissions); gained != "" {
		return "gains " + gained
	}
	if p.passing != old.passing && !p.pointer && !old.pointer && p.signature != nil && p.signature.Equal(old.signature) {
		return "passes its values in another way"
	}
	return ""
}

// changeFromAny says how p allows more than some profile that it may stand for, or returns "".
func (p profile) changeFromAny(all []profile) string {
	// A call of a new callee has the attributes of the one that it replaces.
	anyOther, isNew := profile{pointer: true}, true
	for _, old := range all {
		attributes := slices.DeleteFunc(slices.Clone(old.permissions), func(name string) bool { return name[0] == '!' })
		if anyOther.permissions = append(anyOther.permissions, attributes...); !p.isLike(old) {
			continue
		}
		if change := p.changeFrom(old); change != "" {
			return change
		}
		isNew = false
	}
	if isNew {
		return p.changeFrom(anyOther)
	}
	return ""
}

func firstNotIn(some, all []string) string {
	for _, x := range some {
		if !slices.Contains(all, x) {
			return x
		}
	}
	return ""
}
