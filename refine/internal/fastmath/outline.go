package fastmath

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// An outline describes an instruction by its place in the text, in words that both sides share.
type outline struct {
	*ir.Instr
	block *ir.Block
	users []*outline
	// exact stands for the instruction and those a few steps below it, and used for its users too.
	exact, used uint64
	// onward stands for all that it leads to, in a function that has a fence.
	onward uint64
	// inputs holds the parameters, globals, constants and roundings that its operands come from, past
	// whatever only moves a value. So it outlasts unrolling, rotation and vectorization.
	inputs big.Int
	// sources holds the parameters, globals and calls that it depends on.
	sources big.Int
	family  string
	rounds  bool
}

// A sketcher numbers what the outlines of a pair mention.
type sketcher struct {
	bits      map[string]int
	constants big.Int
}

// anywhere is the source of a value that may depend on any other: a local's, or a callee's parameter.
const anywhere = 0

func (s *sketcher) bit(name string) int {
	if _, known := s.bits[name]; !known {
		s.bits[name] = len(s.bits) + 1
	}
	return s.bits[name]
}

func hashOf(parts ...any) uint64 {
	h := fnv.New64a()
	_, _ = fmt.Fprintln(h, parts...)
	return h.Sum64()
}

// sketch returns the outlines of the instructions of f and of its callees.
func (s *sketcher) sketch(f *ir.Function) (all []*outline) {
	of := map[*ir.Instr]*outline{}
	for _, in := range instructions(f) {
		o := &outline{Instr: in, family: familyOf(in), rounds: isFlaggable(in) && in.Op != "fcmp" && !isNegated(in) || isUntraced(f, in) || isFence(in)}
		o.exact = hashOf(o.family, in.Op, in.Pred, in.Type, in.Indices)
		if in.Op == "alloca" {
			o.sources.SetBit(&o.sources, anywhere, 1)
		} else if in.Call != nil && isUntraced(f, in) && semantics.MathFunction(in) == "" {
			o.sources.SetBit(&o.sources, s.bit(o.family), 1)
		}
		of[in], all = o, append(all, o)
	}
	named, _ := f.Dependencies()
	for _, g := range append(named, f) {
		for _, block := range g.Blocks {
			for _, in := range block.Instrs {
				if o := of[in]; o != nil {
					o.block = block
				}
			}
		}
	}
	for _, o := range all {
		for i, arg := range o.Args {
			if below := of[arg.Def]; below != nil {
				below.users = append(below.users, o)
			} else {
				s.mention(f, o, i, arg)
			}
		}
	}
	s.spread(all, of)
	hashExactly(f, all, of)
	return all
}

// nameOf spells an operand that no instruction computes. A parameter goes by its position.
func nameOf(f *ir.Function, v *ir.Value) string {
	if v.Kind == ir.Local {
		return fmt.Sprint("parameter ", slices.IndexFunc(f.Params, func(p *ir.Param) bool { return &p.Value == v }))
	}
	return v.Ref()
}

func (s *sketcher) mention(f *ir.Function, o *outline, position int, v *ir.Value) {
	add := func(set *big.Int, bit int) { set.SetBit(set, bit, 1) }
	switch {
	case v.Kind == ir.Local || v.Kind == ir.GlobalRef:
		name := nameOf(f, v)
		if add(&o.sources, s.bit(name)); strings.HasSuffix(name, " -1") {
			add(&o.sources, anywhere)
		}
		if carries(o.Instr, position) {
			add(&o.inputs, s.bit(name))
		}
	case v.Type.Scalar().Kind == ir.FloatType && (v.Kind == ir.Scalar || v.Kind == ir.Zero):
		size := new(big.Int)
		if v.Kind == ir.Scalar {
			size.SetBit(v.Bits, v.Type.Bits-1, 0)
		}
		add(&o.inputs, s.bit(size.String()))
		add(&s.constants, s.bit(size.String()))
	case v.Kind == ir.Expr:
		s.mention(f, o, position, v.Def.Args[0])
	}
	for _, element := range v.Elems {
		s.mention(f, o, position, element)
	}
}

// carries reports whether an operand is what an instruction works on, and no mask or index.
func carries(in *ir.Instr, position int) bool {
	t := in.Args[position].Type.Scalar()
	isIndex := position > 0 && (in.Op == "getelementptr" || in.Op == "extractelement") || position == 2 && in.Op == "insertelement"
	return !isIndex && (t.Kind != ir.IntType || t.Bits > 1)
}

// spread passes inputs and sources on from operands to their users, round loops too.
func (s *sketcher) spread(all []*outline, of map[*ir.Instr]*outline) {
	var both big.Int
	for changed := true; changed; {
		changed = false
		include := func(set, more *big.Int) {
			if both.Or(set, more).Cmp(set) != 0 {
				set.Set(&both)
				changed = true
			}
		}
		for _, o := range all {
			for i, arg := range o.Args {
				below := of[arg.Def]
				if below == nil {
					continue
				}
				switch include(&o.sources, &below.sources); {
				case !carries(o.Instr, i):
				case below.rounds:
					include(&o.inputs, new(big.Int).SetBit(new(big.Int), s.bit(below.family), 1))
				default:
					include(&o.inputs, &below.inputs)
				}
			}
		}
	}
}

func hashExactly(f *ir.Function, all []*outline, of map[*ir.Instr]*outline) {
	const depth = 4
	mix := func(x, y uint64) uint64 { x = (x ^ y) * 0x9e3779b97f4a7c15; return x ^ x>>29 }
	place := func(o *outline, i int) uint64 {
		if o.Op == "fadd" || o.Op == "fmul" || o.Op == "phi" {
			return 0
		}
		return uint64(i)
	}
	for _, o := range all {
		for i, arg := range o.Args {
			if of[arg.Def] == nil {
				o.exact += mix(hashOf(nameOf(f, arg)), place(o, i))
			}
		}
	}
	next := make([]uint64, len(all))
	for range depth {
		for n, o := range all {
			next[n] = mix(o.exact, 1)
			for i, arg := range o.Args {
				if below := of[arg.Def]; below != nil {
					next[n] += mix(below.exact, place(o, i)+2)
				}
			}
		}
		for n, o := range all {
			o.exact, o.used = next[n], next[n]
		}
	}
	for _, o := range all {
		for i, arg := range o.Args {
			if below := of[arg.Def]; below != nil {
				below.used += mix(o.exact, place(o, i))
			}
		}
	}
	if !slices.ContainsFunc(all, func(o *outline) bool { return isFence(o.Instr) }) {
		return
	}
	const height = 64
	for range height {
		above := map[*outline]uint64{}
		for _, o := range all {
			for i, arg := range o.Args {
				above[of[arg.Def]] += mix(o.onward, place(o, i))
			}
		}
		for _, o := range all {
			o.onward = o.used + above[o]
		}
	}
}

// familyOf names an operation, whether it is plain, constrained, predicated, a reduction or a call to libm.
func familyOf(in *ir.Instr) string {
	name := in.Op
	if in.Call != nil && in.Call.Callee.Func != nil {
		callee := in.Call.Callee.Func
		name = cmp.Or(semantics.MathFunction(in), callee.Intrinsic, callee.Name)
		name = strings.TrimPrefix(strings.TrimPrefix(name, "experimental.constrained."), "vp.")
		name = strings.TrimPrefix(strings.TrimPrefix(name, "vector."), "reduce.")
	}
	if name == "fsub" {
		return "fadd"
	}
	return name
}

// isNegated reports whether an instruction is fneg, or its old spelling.
func isNegated(in *ir.Instr) bool {
	if in.Op != "fsub" {
		return in.Op == "fneg"
	}
	v := in.Args[0]
	if v.Kind == ir.Splat {
		v = v.Elems[0]
	}
	return v.Kind == ir.Zero || v.Kind == ir.Scalar && semantics.ClassOf(v.Type, v.Bits)&smt.Zero != 0
}

func givesFloats(t *ir.Type) bool {
	return t.Scalar().Kind == ir.FloatType || t.Kind == ir.StructType && slices.ContainsFunc(t.Fields, givesFloats)
}

// isUntraced reports whether a call in f may round, but its result has no origin that shows it.
func isUntraced(f *ir.Function, in *ir.Instr) bool {
	if in.Call == nil || !givesFloats(in.Type) {
		return false
	}
	callee := in.Call.Callee.Func
	if callee == nil {
		return true
	}
	isBarred := callee.Intrinsic == "" && (f.Attrs.Has("no-builtins") || f.Attrs.Has("no-builtin-"+callee.Name))
	if callee.IsDefinition() || isFlaggable(in) && !f.Attrs.Has("strictfp") && !isBarred {
		return false
	}
	const exact = "fabs copysign min max fmin fmax floor ceil trunc round rint nearbyint canonicalize arithmetic.fence masked. vector. matrix.transpose matrix.column"
	return isRounding(familyOf(in)) || !slices.ContainsFunc(strings.Fields(exact), func(stem string) bool { return strings.HasPrefix(familyOf(in), stem) })
}
