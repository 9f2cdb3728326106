package calls

import (
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// ApplyAttributes returns a parameter, argument or result as its attributes leave it.
func ApplyAttributes(s *memory.Site, v val.Value, attrs ir.Attrs, what string) val.Value {
	for _, a := range attrs {
		switch a.Name {
		case "nofpclass":
			v = s.PoisonWhere(v, func(x val.Lane) *smt.Term { return s.InClass(x, softfloat.Class(a.Int)) })
		case "range":
			v = s.PoisonWhere(v, func(x val.Lane) *smt.Term { return s.B.Not(inRange(s.World, x.Term, a.Lo, a.Hi)) })
		case "nonnull", "align":
			v = s.PointerAttribute(v, a.Name, a.Int, what)
		case "sret":
			if !attrs.Has("align") {
				v = s.PointerAttribute(v, "align", uint64(s.LayoutOf(s.Fn).Align(a.Type)), what)
			}
		case "noundef", "returned", "dereferenceable", "dereferenceable_or_null":
		case "readnone", "readonly", "writeonly", "captures", "nocapture", "noalias", "nofree", "writable", "initializes",
			"dead_on_return", "dead_on_unwind", "byval", "byref", "allocptr", "allocalign":
			// These are promises about the whole call.
		default:
			if !attr.Ignored(a) {
				unsupported.Raise("attribute %s", a.Name)
			}
		}
	}
	for _, a := range attrs {
		if strings.HasPrefix(a.Name, "dereferenceable") {
			s.PointerAttribute(v, a.Name, a.Int, what)
		}
	}
	if attrs.Has("noundef") {
		s.RequireDefined(v, what+", which is noundef,")
	}
	return v
}

// inRange holds where x lies in the wrapping interval from low up to high.
func inRange(w *core.World, x *smt.Term, low, high *big.Int) *smt.Term {
	b := w.B
	from, below := b.ULessEq(b.BigInt(low, x.Width()), x), b.ULess(x, b.BigInt(high, x.Width()))
	if low.Cmp(high) > 0 {
		return b.Or(from, below)
	}
	return b.And(from, below)
}

// RequireReturned holds a function to its promise to return an argument, and gives the result as a
// caller may see it: the caller may use the argument in its place, even where that is poison.
func RequireReturned(s *memory.Site, arg, result val.Value) val.Value {
	if len(arg) != len(result) || len(arg) > 0 && !arg[0].Type.Equal(result[0].Type) {
		unsupported.Raise("attribute returned on a parameter of another type than the result")
	}
	result = slices.Clone(result)
	for i, x := range arg {
		differs := s.B.Not(s.B.Or(x.Poison, result[i].Poison, s.Same(x, result[i])))
		s.Fault(differs, fault.OtherResult)
		result[i] = s.PoisonIf(result[i], x.Poison)
	}
	return result
}

// ApplyMetadata returns an instruction's result as its metadata leaves it.
func ApplyMetadata(site *core.Site, v val.Value) val.Value {
	if len(site.In.Metadata) == 0 {
		return v
	}
	s, noundef := memory.At(site), false
	for _, m := range s.In.Metadata {
		switch m.Name {
		case "range":
			v = s.PoisonWhere(v, func(x val.Lane) *smt.Term {
				inside := s.B.False
				for bounds := range slices.Chunk(m.Args, 2) {
					inside = s.B.Or(inside, inRange(s.World, x.Term, constantBits(bounds[0]), constantBits(bounds[len(bounds)-1])))
				}
				return s.B.Not(inside)
			})
		case "nofpclass":
			for _, mask := range m.Args {
				v = s.PoisonWhere(v, func(x val.Lane) *smt.Term { return s.InClass(x, softfloat.Class(constantBits(mask).Uint64())) })
			}
		case "noundef":
			noundef = true
		case "nonnull":
			v = s.PointerAttribute(v, m.Name, 0, "")
		case "align", "dereferenceable", "dereferenceable_or_null":
			for _, n := range m.Args {
				v = s.PointerAttribute(v, m.Name, constantBits(n).Uint64(), "the result")
			}
		case "invariant.group":
			s.KeepInvariantGroup(v)
			setAsideOnCall(s, m)
		case "tbaa", "tbaa.struct", "alias.scope", "noalias", "noalias.addrspace", "invariant.load", "mmra":
			setAsideOnCall(s, m)
		default:
			if !attr.IgnoredMetadata(m.Name) && !attr.QualifiesAtomics(m.Name) {
				unsupported.Raise("metadata !%s", m.Name)
			}
		}
	}
	if noundef {
		s.RequireDefined(v, "the result, which is !noundef,")
	}
	return v
}

// setAsideOnCall lets a call break metadata about accesses that no run shows, on both sides alike.
func setAsideOnCall(s *memory.Site, m ir.Attachment) {
	if s.In.Call == nil || memory.ShowsItsAccesses(s.In) {
		return
	}
	name, node := "metadata !"+m.Name+" on ", s.TextNumber(m.Node().Spelling())
	if !touchesOnlyErrno(s.In) {
		s.Fault(s.CallBreaks(name+"a call to @"+scan.CalleeName(s.In), node), fault.BrokenMetadata, m.Name)
		s.SetScopesAside()
	} else if m.Name == "tbaa" && libm.MayWriteErrno(s.Site) && !memory.FitsErrno(m.Node()) {
		s.Fault(s.Unmodelled(name+"errno", node), fault.BrokenMetadata, m.Name)
	}
}

func touchesOnlyErrno(in *ir.Instr) bool {
	return libm.MathFunction(in) != "" && !scan.HasPointerArgument(in)
}

func constantBits(v *ir.Value) *big.Int {
	if v.Bits == nil {
		unsupported.Raise("metadata with an operand that is no number")
	}
	return v.Bits
}

// KeepResultPromises holds a returned pointer to the function's attributes.
func KeepResultPromises(s *memory.Site, result val.Value) {
	for _, x := range result {
		if x.Object != nil {
			s.Capture(s.In.Args[0], x, memory.ByReturn)
			if s.Caller == nil {
				s.Return(x)
			}
			if s.Caller == nil && (s.Fn.RetAttrs.Has("dereferenceable") || s.Fn.RetAttrs.Has("dereferenceable_or_null")) {
				s.Fault(s.B.And(s.B.Not(s.Outlives(x.Object)), s.Unmodelled("whether a local that is returned is dereferenceable")), fault.NotDereferenceable, "the result")
			}
		}
	}
}

// RequireNoNewPoison holds a returned value to nocreateundeforpoison, before the result's attributes apply.
func RequireNoNewPoison(s *memory.Site, result val.Value) {
	if !s.Attrs.Has("nocreateundeforpoison") {
		return
	}
	irregular := func(v val.Value) *smt.Term {
		again, cond := s.Rename(v, s.Tag(), false), s.AnyPoison(v)
		for i, x := range v {
			cond = s.B.Or(cond, s.B.Not(s.Same(x, again[i])))
		}
		return cond
	}
	created := irregular(result)
	for _, p := range s.Fn.Params {
		created = s.B.And(created, s.B.Not(irregular(s.Values[p.ID])))
	}
	s.Fault(created, fault.IsNot, "@"+s.Fn.Name, "nocreateundeforpoison")
}
