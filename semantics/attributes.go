package semantics

import (
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

// applyAttributes returns a parameter, argument or result as its attributes leave it.
func (s *site) applyAttributes(v Value, attrs ir.Attrs, what string) Value {
	for _, a := range attrs {
		switch a.Name {
		case "nofpclass":
			v = s.poisonWhere(v, func(x Lane) *smt.Term { return s.InClass(x, softfloat.Class(a.Int)) })
		case "range":
			v = s.poisonWhere(v, func(x Lane) *smt.Term { return s.B.Not(s.inRange(x.Term, a.Lo, a.Hi)) })
		case "nonnull", "align":
			v = s.pointerAttribute(v, a.Name, a.Int, what)
		case "noundef", "returned", "dereferenceable", "dereferenceable_or_null":
		case "readnone", "readonly", "writeonly", "captures", "nocapture", "noalias", "nofree", "writable", "initializes",
			"dead_on_return", "dead_on_unwind", "byval", "byref", "sret", "allocptr", "allocalign":
			// These are promises about the whole call.
		default:
			if !ignoredAttribute(a) {
				unsupported("attribute %s", a.Name)
			}
		}
	}
	for _, a := range attrs {
		if strings.HasPrefix(a.Name, "dereferenceable") {
			s.pointerAttribute(v, a.Name, a.Int, what)
		}
	}
	if attrs.Has("noundef") {
		s.requireDefined(v, what+", which is noundef,")
	}
	return v
}

func (s *site) poisonWhere(v Value, cond func(Lane) *smt.Term) Value {
	v = slices.Clone(v)
	for i, x := range v {
		v[i] = s.poisonIf(x, cond(x))
	}
	return v
}

// inRange holds where x lies in the wrapping interval from low up to high.
func (w *World) inRange(x *smt.Term, low, high *big.Int) *smt.Term {
	b := w.B
	from, below := b.ULessEq(b.BigInt(low, x.Width()), x), b.ULess(x, b.BigInt(high, x.Width()))
	if low.Cmp(high) > 0 {
		return b.Or(from, below)
	}
	return b.And(from, below)
}

// requireReturned holds a function to its promise to return an argument.
func (s *site) requireReturned(arg, result Value) {
	if len(arg) != len(result) || len(arg) > 0 && !arg[0].Type.Equal(result[0].Type) {
		unsupported("attribute returned on a parameter of another type than the result")
	}
	for i, x := range arg {
		differs := s.B.Not(s.B.Or(x.Poison, result[i].Poison, s.Same(x, result[i])))
		s.breakPromise(differs, "the result is not the argument marked returned")
	}
}

// checkFunction refuses a definition whose attributes are not modelled.
func (f *frame) checkFunction() {
	switch {
	case f.fn.Err != nil:
		unsupported("@%s, which could not be read", f.fn.Name)
	case len(f.fn.Blocks) == 0:
		unsupported("@%s, which has no body", f.fn.Name)
	}
	f.checkAttributes(f.fn.Attrs)
}

// checkAttributes refuses the attributes of a function or call that are not modelled.
func (f *frame) checkAttributes(attrs ir.Attrs) {
	for _, a := range attrs {
		switch a.Name {
		case "noreturn", "denormal-fp-math", "denormal-fp-math-f32", "denormal_fpenv", "vscale_range":
		case "memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly",
			"nounwind", "willreturn", "mustprogress", "nofree", "nosync", "norecurse", "nocallback", "speculatable",
			"nocreateundeforpoison", "strictfp", "null_pointer_is_valid", "allockind", "allocsize":
		default:
			if !ignoredAttribute(a) {
				unsupported("attribute %s", a.Name)
			}
		}
	}
}

// applyMetadata returns an instruction's result as its metadata leaves it.
func (s *site) applyMetadata(v Value) Value {
	noundef := false
	for _, m := range s.in.Metadata {
		switch m.Name {
		case "range":
			v = s.poisonWhere(v, func(x Lane) *smt.Term {
				inside := s.B.False
				for bounds := range slices.Chunk(m.Args, 2) {
					inside = s.B.Or(inside, s.inRange(x.Term, constantBits(bounds[0]), constantBits(bounds[len(bounds)-1])))
				}
				return s.B.Not(inside)
			})
		case "nofpclass":
			for _, mask := range m.Args {
				v = s.poisonWhere(v, func(x Lane) *smt.Term { return s.InClass(x, softfloat.Class(constantBits(mask).Uint64())) })
			}
		case "noundef":
			noundef = true
		case "nonnull":
			v = s.pointerAttribute(v, m.Name, 0, "")
		case "align", "dereferenceable", "dereferenceable_or_null":
			for _, n := range m.Args {
				v = s.pointerAttribute(v, m.Name, constantBits(n).Uint64(), "the result")
			}
		case "tbaa", "tbaa.struct", "alias.scope", "noalias", "noalias.addrspace", "invariant.load", "invariant.group":
			// An access is held to them. Of what an unknown function accesses, nothing is known.
			if name := calleeName(s.in); s.in.Op == "call" && !isIntrinsic(name) {
				s.fault(s.unmodelled("metadata !"+m.Name+" on a call to @"+name, s.number(m.Node().Spelling())), "!"+m.Name+" does not hold")
			}
		default:
			if !ignoredMetadata(m.Name) {
				unsupported("metadata !%s", m.Name)
			}
		}
	}
	if noundef {
		s.requireDefined(v, "the result, which is !noundef,")
	}
	return v
}

func constantBits(v *ir.Value) *big.Int {
	if v.Bits == nil {
		unsupported("metadata with an operand that is no number")
	}
	return v.Bits
}

// checkSameEnvironment refuses a target that is meant for another machine or mode than the source.
func (w *World) checkSameEnvironment(target *ir.Function) {
	source := w.source
	if from, to := source.Module.Triple, target.Module.Triple; from != "" && to != "" && architecture(from) != architecture(to) {
		unsupported("different target triples: %q and %q", from, to)
	}
	if source.Module.Layout.BigEndian != target.Module.Layout.BigEndian {
		unsupported("different byte orders in the data layouts")
	}
	if from, to := denormalNames(source), denormalNames(target); from != to {
		unsupported("different denormal modes: %s and %s", from, to)
	}
	if gained := uncheckedPromises(target); len(gained) > 0 {
		kept := uncheckedPromises(source)
		for _, name := range gained {
			if !slices.Contains(kept, name) {
				unsupported("%s, which only the target has", name)
			}
		}
	}
}

// uncheckedPromises names what f's instructions promise that no run is held to.
func uncheckedPromises(f *ir.Function) (names []string) {
	progresses := func(n *ir.Node) bool { return strings.Contains(n.Operand(0).Spelling(), "llvm.loop.mustprogress") }
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			for _, name := range [...]string{"allockind", "allocsize"} {
				if in.Call != nil && in.Call.Attrs.Has(name) {
					names = append(names, "attribute "+name+" on a call")
				}
			}
			for _, m := range in.Metadata {
				if m.Name == "llvm.loop" && !f.Attrs.Has("mustprogress") && slices.ContainsFunc(m.Node().Operands(), progresses) {
					names = append(names, "metadata !llvm.loop.mustprogress")
				}
			}
		}
	}
	return names
}
