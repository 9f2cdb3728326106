package edit

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// A Mutation is one kind of random change.
type Mutation struct {
	Name string
	// apply reports whether it found something to change.
	apply func(site) bool
}

// A site is the instruction that a mutation starts from.
type site struct {
	*rand.Rand
	f  *ir.Function
	in *ir.Instr
}

// Slips are the mutations of a single word, which keep the function's type.
var Slips = []Mutation{
	{"flag", site.flipFlag},
	{"operand", site.useOther},
	{"constant", site.nudgeConstant},
	{"operation", site.useRelative},
}

// maxAttempts bounds the search for a mutant.
const maxAttempts = 200

// Mutate returns a well-formed copy of f with one of the mutations, and its name. It returns nil
// if it finds none.
func Mutate(r *rand.Rand, f *ir.Function, mutations []Mutation) (mutant *ir.Function, name string) {
	original := f.String()
	for range maxAttempts {
		g, name := Draft(r, f, mutations)
		if g == nil {
			break
		}
		if mutant, err := Reread(g); err == nil && mutant.String() != original {
			return mutant, name
		}
	}
	return nil, ""
}

// Draft is Mutate without the checks, for callers that read many mutants at once. The copy may be
// malformed, or equal to f.
func Draft(r *rand.Rand, f *ir.Function, mutations []Mutation) (mutant *ir.Function, name string) {
	for range maxAttempts {
		m, g := pick(r, mutations...), f.Clone() // a mutation that fails may leave its marks
		if m.apply(site{r, g, pick(r, slices.Collect(g.Instructions())...)}) {
			return g, m.Name
		}
	}
	return nil, ""
}

func pick[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

func (s site) flipFlag() bool {
	if TakesFlags(s.in) {
		s.in.Flags ^= pick(s.Rand, ir.NNaN, ir.NInf, ir.NSZ)
	}
	return TakesFlags(s.in)
}

func (s site) useOther() bool {
	if len(s.in.Args) == 0 {
		return false
	}
	arg := &s.in.Args[s.IntN(len(s.in.Args))]
	earlier := Locals(s.f)
	if i := slices.Index(earlier, &s.in.Value); i >= 0 && s.in.Op != "phi" {
		earlier = earlier[:i]
	}
	others := slices.DeleteFunc(earlier, func(v *ir.Value) bool { return v == *arg || !v.Type.Equal((*arg).Type) })
	if len(others) > 0 {
		*arg = pick(s.Rand, others...)
	}
	return len(others) > 0
}

func (s site) nudgeConstant() bool {
	if len(s.in.Args) == 0 {
		return false
	}
	v := pick(s.Rand, s.in.Args...)
	for len(v.Elems) > 0 {
		v = pick(s.Rand, v.Elems...)
	}
	switch width := v.Type.Bits; v.Kind {
	case ir.Poison, ir.Undef, ir.Zero:
		v.Kind = pick(s.Rand, ir.Poison, ir.Undef, ir.Zero)
	case ir.Scalar:
		if width == 0 { // a pointer
			return false
		}
		// In a float, the highest bits are the sign and the exponent.
		step := new(big.Int).Lsh(big.NewInt(pick[int64](s.Rand, 1, -1)), uint(pick(s.Rand, 0, width-1, width-1-s.IntN(min(width, 13)), s.IntN(width))))
		v.Bits.Mod(step.Add(step, v.Bits), new(big.Int).Lsh(big.NewInt(1), uint(width)))
	default:
		return false
	}
	return true
}

const floatPredicates = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno"

// relatives lists the predicates, opcodes and intrinsics that can stand in for one another.
var relatives = [...]string{
	floatPredicates, "eq ne sgt sge slt sle",
	"fadd fsub fmul fdiv frem", "and or xor", "add sub", "sext zext", "sitofp uitofp", "fptosi fptoui", "lshr ashr",
	"minnum maxnum minimum maximum minimumnum maximumnum copysign",
	"fabs sqrt canonicalize floor ceil trunc round roundeven rint nearbyint", "sin cos tan exp exp2 log log2 log10",
	"fma fmuladd", "fptosi.sat fptoui.sat", "lround lrint", "smin smax umin umax",
	"vector.reduce.fadd vector.reduce.fmul", "vector.reduce.fmin vector.reduce.fmax",
	"experimental.constrained.fadd experimental.constrained.fsub experimental.constrained.fmul experimental.constrained.fdiv",
}

func (s site) useRelative() bool {
	change := func(word *string) bool {
		for _, group := range relatives {
			if words := strings.Fields(group); slices.Contains(words, *word) {
				*word = pick(s.Rand, words...)
				return true
			}
		}
		return false
	}
	if name := Intrinsic(s.in); change(&name) {
		callee := s.in.Call.Callee
		f := callee.Func.Clone()
		f.Name, f.Intrinsic, f.Attrs = strings.Replace(f.Name, f.Intrinsic, name, 1), name, nil
		callee.Name, callee.Func = f.Name, f
		return true
	}
	return change(&s.in.Pred) || change(&s.in.Op)
}
