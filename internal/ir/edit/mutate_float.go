package edit

import (
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// Hazards are the mutations that break floating-point folds. Some change the function's type.
// One that stands twice is drawn twice as often.
var Hazards = []Mutation{
	{"flags", site.changeFlags},
	{"flags", site.changeFlags},
	{"special constant", site.useSpecialConstant},
	{"special constant", site.useSpecialConstant},
	{"neighbouring constant", site.nudgeConstant},
	{"operation", site.useRelative},
	{"operation", site.useRelative},
	{"neighbouring function", site.callNeighbour},
	{"rounding mode", site.changeEnvironment},
	{"operand", site.useOther},
	{"operand order", site.swapOperands},
	{"new argument", site.useNewArgument},
	{"type", site.changeType},
	{"vector", site.vectorize},
	{"odd lane", site.changeLane},
	{"extra use", site.addUse},
	{"nofpclass", site.excludeClasses},
	{"denormal mode", site.changeDenormalMode},
	{"wrapped operand", site.wrapOperand},
	{"observed result", site.observeResult},
}

func (s site) chance(oneIn int) bool { return s.IntN(oneIn) == 0 }

func (s site) word(list string) string { return pick(s.Rand, strings.Fields(list)...) }

func holds(t *ir.Type, kind ir.TypeKind) bool { return t.Scalar().Kind == kind }

// operand returns one of the instruction's operands that passes the test, or nil.
func (s site) operand(test func(*ir.Value) bool) **ir.Value {
	var slots []**ir.Value
	for i, v := range s.in.Args {
		if test(v) {
			slots = append(slots, &s.in.Args[i])
		}
	}
	if slots == nil {
		return nil
	}
	return pick(s.Rand, slots...)
}

func isFloat(v *ir.Value) bool { return holds(v.Type, ir.FloatType) }

func (s site) changeFlags() bool {
	if !TakesFlags(s.in) {
		return false
	}
	switch s.IntN(8) {
	case 0:
		s.in.Flags &^= ir.FastMath
	case 1:
		s.in.Flags ^= ir.Flags(s.Uint32()) & ir.FastMath
	case 2:
		s.in.Flags ^= pick(s.Rand, ir.Reassoc, ir.Reassoc|ir.NSZ, ir.ARcp, ir.Contract, ir.AFn)
	default:
		return s.flipFlag()
	}
	return true
}

// special returns a constant at which operations, or folds, change their ways.
func (s site) special(t *ir.Type) *ir.Value {
	if s.chance(24) {
		return &ir.Value{Kind: pick(s.Rand, ir.Poison, ir.Undef), Type: t}
	}
	if holds(t, ir.IntType) {
		n := big.NewInt(pick[int64](s.Rand, 0, 1, -1, 2, -2, 3, 4, 127, 128, -126, -149, -150, 1024, -1075, s.Int64N(1024)))
		if s.chance(3) {
			n.Lsh(big.NewInt(1), uint(pick(s.Rand, t.Scalar().Bits-1, s.IntN(t.Scalar().Bits)))).Add(n, big.NewInt(s.Int64N(3)-1))
		}
		return Bits(t, n)
	}
	f := Format(t.Scalar().Float)
	power := func(exponents ...int) softfloat.Bits {
		x, _ := f.Scale(f.One(), pick(s.Rand, exponents...), softfloat.NearestEven)
		return x
	}
	least := f.NextUp(softfloat.Bits{})
	x := pick(s.Rand, softfloat.Bits{}, softfloat.Bits{}, softfloat.Bits{}, f.One(), f.One(), f.Inf(), f.Inf(), f.NaN(), f.Inf().Or(least),
		least, f.MinNormal(), f.Max(), power(-1, 1), power(-2, 2, 3, f.MinExp()-1, f.MaxExp()),
		power(f.Prec-1, f.Prec, 7, 8, 15, 16, 31, 32, 63, 64), f.FromFloat64(pick(s.Rand, 0.1, 1.5, 2.5, 3, 10, 255)))
	if !f.IsNaN(x) && s.chance(8) {
		x = pick(s.Rand, f.NextUp(x), f.NextDown(x))
	}
	if s.chance(2) {
		x = f.Neg(x)
	}
	return Float(t, x)
}

func (s site) useSpecialConstant() bool {
	// A constant in the place of a variable mostly folds the function away, so that is rare.
	variables := s.chance(4)
	arg := s.operand(func(v *ir.Value) bool {
		return (variables || v.Kind != ir.Local) && (isFloat(v) || holds(v.Type, ir.IntType) && s.in.Op != "shufflevector")
	})
	if arg == nil {
		return false
	}
	if Intrinsic(s.in) == "is.fpclass" && arg == &s.in.Args[1] {
		*arg = Int((*arg).Type, int64(s.classes()))
	} else {
		*arg = s.special((*arg).Type)
	}
	return true
}

func (s site) swapOperands() bool {
	if len(s.in.Args) < 2 {
		return false
	}
	a, b := &s.in.Args[s.IntN(len(s.in.Args))], &s.in.Args[s.IntN(len(s.in.Args))]
	if *a == *b || !(*a).Type.Equal((*b).Type) {
		return false
	}
	*a, *b = *b, *a
	return true
}

func (s site) useNewArgument() bool {
	arg := s.operand(isFloat)
	if arg != nil {
		*arg = AddParam(s.f, "new", (*arg).Type)
	}
	return arg != nil
}

// changeLane makes one lane of a constant vector differ from the others.
func (s site) changeLane() bool {
	arg := s.operand(func(v *ir.Value) bool {
		return v.Type.Kind == ir.VectorType && !v.Type.Scalable && !holds(v.Type, ir.PointerType) && (len(v.Elems) > 0 || v.Kind == ir.Zero)
	})
	if arg == nil {
		return false
	}
	t := (*arg).Type
	switch (*arg).Kind {
	case ir.Zero:
		*arg = Int(t, 0)
	case ir.Splat:
		*arg = Spread(t, (*arg).Elems[0])
	}
	lane := &ir.Value{Kind: pick(s.Rand, ir.Poison, ir.Poison, ir.Poison, ir.Undef), Type: t.Elem}
	switch {
	case s.chance(2):
	case s.in.Op == "shufflevector" && arg == &s.in.Args[2]:
		lane = Int(t.Elem, s.Int64N(2*int64(s.in.Args[0].Type.Len)))
	default:
		lane = s.special(t.Elem)
	}
	(*arg).Elems[s.IntN(t.Len)] = lane
	return true
}

func (s site) addUse() bool {
	name := suffix(s.in.Type)
	if name == "" || len(s.in.Targets) > 0 && s.in.Op != "phi" {
		return false
	}
	Call(s.f, After(s.f, &s.in.Value), "", "use."+name, Void, &s.in.Value)
	return true
}

// classes returns a mask such as analyses reason about.
func (s site) classes() uint64 {
	const nan, inf, zero, subnormal, negative, positive = 3, 516, 96, 144, 60, 960
	groups := func(n int) (mask uint64) {
		for range n {
			mask |= pick[uint64](s.Rand, nan, nan, inf, zero, subnormal, negative, positive, negative&^zero, 1<<s.IntN(10), s.Uint64N(ir.AllClasses))
		}
		return mask
	}
	return pick(s.Rand, groups(1), groups(2), groups(3), ir.AllClasses&^groups(1))
}

func (s site) excludeClasses() bool {
	var places []*ir.Attrs
	offer := func(t *ir.Type, attrs *ir.Attrs) {
		if holds(t, ir.FloatType) {
			places = append(places, attrs)
		}
	}
	offer(s.f.Ret, &s.f.RetAttrs)
	for _, param := range s.f.Params {
		offer(param.Type, &param.Attrs)
	}
	if s.in.Call != nil {
		offer(s.in.Type, &s.in.Call.RetAttrs)
	}
	if places != nil {
		Exclude(pick(s.Rand, places...), s.classes())
	}
	return places != nil
}

func (s site) changeDenormalMode() bool {
	const modes = "ieee preserve-sign preserve-sign positive-zero dynamic"
	output := s.word(modes)
	SetDenormalMode(s.f, output+","+pick(s.Rand, output, "ieee", s.word(modes)))
	return true
}

// neighbours lists the words that can stand in for one another in the name of a libm function or of
// a target's intrinsic.
var neighbours = [...]string{
	"add sub mul div", "min max", "fadd fsub fmul fdiv", "fmin fmax", "fminnm fmaxnm", "rcp rsq sqrt",
	"fabs sqrt floor ceil trunc round rint nearbyint", "sin cos tan atan sinh cosh tanh exp exp2 log log2 log10 cbrt",
	"pow fmod remainder fdim atan2 copysign",
}

func (s site) callNeighbour() bool {
	if s.in.Call == nil || s.in.Call.Callee.Func == nil || s.in.Call.Callee.Func.IsDefinition() {
		return false
	}
	callee := s.in.Call.Callee
	parts := strings.Split(callee.Name, ".")
	if len(parts) > 1 && !slices.Contains([]string{"x86", "aarch64", "amdgcn", "nvvm", "wasm"}, parts[1]) {
		return false
	}
	for i, part := range parts {
		for _, group := range neighbours {
			for word := range strings.FieldsSeq(group) {
				if kind, ok := strings.CutPrefix(part, word); ok && (kind == "" || len(parts) == 1 && (kind == "f" || kind == "l")) {
					parts[i] = s.word(group) + kind
					f := callee.Func.Clone()
					f.Name, f.Intrinsic = strings.Join(parts, "."), ""
					callee.Name, callee.Func = f.Name, f
					return parts[i] != part
				}
			}
		}
	}
	return false
}

// changeEnvironment changes what a constrained intrinsic assumes of rounding or exceptions.
func (s site) changeEnvironment() bool {
	arg := s.operand(func(v *ir.Value) bool { return v.Kind == ir.MetadataOp })
	if arg == nil || !strings.HasPrefix(Intrinsic(s.in), "experimental.constrained.") {
		return false
	}
	v := **arg
	switch kind, _, _ := strings.Cut(v.Name, "."); kind {
	case "round":
		v.SetWord("round." + s.word("dynamic tonearest downward upward towardzero"))
	case "fpexcept":
		v.SetWord("fpexcept." + s.word("ignore maytrap strict"))
	default:
		return false
	}
	*arg = &v
	return true
}

func (s site) wrapOperand() bool {
	arg := s.operand(func(v *ir.Value) bool { return isFloat(v) && v.Kind == ir.Local })
	if arg == nil || s.in.Op == "phi" {
		return false
	}
	*arg = s.wrapped(*arg)
	return true
}

// wrapped inserts an operation on v that has the same type.
func (s site) wrapped(v *ir.Value) *ir.Value {
	t := v.Type
	other := s.special(t)
	if s.chance(2) {
		other = pick(s.Rand, v, AddParam(s.f, "new", t))
	}
	both := pick(s.Rand, []*ir.Value{v, other}, []*ir.Value{other, v})
	var in *ir.Instr
	switch s.IntN(10) {
	case 0, 1:
		in = Insert(s.f, s.in, "w", s.word("fneg fneg fneg freeze"), t, v)
	case 2, 3, 4:
		in = CallIntrinsic(s.f, s.in, "w", s.word("fabs fabs fabs sqrt canonicalize trunc floor exp log"), t, v)
	case 5, 6:
		in = Insert(s.f, s.in, "w", s.word("fadd fsub fmul fdiv"), t, both...)
	case 7:
		in = CallIntrinsic(s.f, s.in, "w", s.word("copysign copysign minnum maxnum minimum maximum"), t, both...)
	case 8:
		condition := AddParam(s.f, "new", Shaped(t, ir.IntOf(1)))
		if s.chance(2) {
			condition = s.compared(v, pick(s.Rand, other, s.special(t)))
		}
		in = Insert(s.f, s.in, "w", "select", t, condition, both[0], both[1])
	default:
		via, casts := Shaped(t, ir.FloatOf(pick(s.Rand, ir.Half, ir.Float, ir.Double))), [2]string{"fptrunc", "fpext"}
		if via.Scalar().Bits > t.Scalar().Bits {
			casts = [2]string{"fpext", "fptrunc"}
		} else if via.Scalar().Bits == t.Scalar().Bits {
			via = Shaped(t, ir.IntOf(pick(s.Rand, 8, 16, 32)))
			casts = [2]string{s.word("fptosi fptoui"), s.word("sitofp uitofp")}
		}
		in = Insert(s.f, s.in, "w", casts[1], t, &Insert(s.f, s.in, "w", casts[0], via, v).Value)
	}
	if s.chance(3) {
		site{s.Rand, s.f, in}.changeFlags()
	}
	return &in.Value
}

func (s site) compared(a, b *ir.Value) *ir.Value {
	in := Insert(s.f, s.in, "test", "fcmp", Shaped(a.Type, ir.IntOf(1)), a, b)
	in.Pred = s.word(floatPredicates)
	return &in.Value
}

// observeResult returns a test of the result in its place, which asks the analyses what they know.
func (s site) observeResult() bool {
	v := soleResult(s.f)
	if v == nil || !isFloat(v) {
		return false
	}
	s.in = last(s.f)
	if s.chance(2) {
		v = s.compared(v, s.special(v.Type))
	} else {
		v = &CallIntrinsic(s.f, s.in, "test", "is.fpclass", Shaped(v.Type, ir.IntOf(1)), v, Int(ir.IntOf(32), int64(s.classes()))).Value
	}
	setResult(s.f, v)
	return true
}

func last(f *ir.Function) *ir.Instr {
	instrs := f.Blocks[len(f.Blocks)-1].Instrs
	return instrs[len(instrs)-1]
}

// soleResult returns what f returns, if only its last instruction does that.
func soleResult(f *ir.Function) *ir.Value {
	returnsEarly := func(b *ir.Block) bool { return b.Instrs[len(b.Instrs)-1].Op == "ret" }
	if ret := last(f); ret.Op == "ret" && len(ret.Args) == 1 && !slices.ContainsFunc(f.Blocks[:len(f.Blocks)-1], returnsEarly) {
		return ret.Args[0]
	}
	return nil
}

func setResult(f *ir.Function, v *ir.Value) {
	if !f.Ret.Equal(v.Type) {
		f.RetAttrs = nil
	}
	f.Ret, last(f).Args = v.Type, []*ir.Value{v}
}
