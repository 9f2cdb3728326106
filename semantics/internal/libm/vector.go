package libm

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A Variant is a function on vectors that stands for a scalar one in each lane.
type Variant struct {
	// Scalar is the symbol of the scalar function, and Model a call of it in the source. That is nil
	// for a function of libm.
	Scalar string
	Model  *ir.Instr
	// VectorOperand is one of the call's operands that is a vector.
	VectorOperand int

	name, function string // its own symbol, and the function of libm, or ""
	masked         bool   // its last operand says which lanes are active
}

var (
	// mangled is a name of the vector function ABI whose parameters are vectors or uniform.
	mangled = regexp.MustCompile(`^_ZGV(?:_LLVM_|[a-z])([NM])(\d+|x)([vu]+)_([^()]+)(?:\((.+)\))?$`)
	// libraries match the names of SVML, AMD's LibM, Apple's two, Arm's, SLEEF and IBM's MASSV. The
	// first group is the scalar function without its f. LANES is the length of the vector, or x if it is scalable.
	libraries = []struct {
		float, double string
		lanes         string // where the name implies them: x, or "full" for those of 128 bits
	}{
		{`__svml_(\w+)fLANES`, `__svml_(\w+)LANES`, ""},
		{`amd_vrsLANES_(\w+)f`, `amd_vrdLANES_(\w+)`, ""},
		{`_simd_(\w+)_fLANES`, `_simd_(\w+)_dLANES`, ""},
		{`v(\w+)f`, "", "full"},
		{`armpl_v(\w+)q_f32`, `armpl_v(\w+)q_f64`, "full"},
		{`armpl_sv(\w+)_f32_x`, `armpl_sv(\w+)_f64_x`, "x"},
		{`Sleef_([a-z0-9]+)fLANES_\w+`, `Sleef_([a-z0-9]+)dLANES_\w+`, ""},
		{`__(\w+)fLANES(?:_P\d+)?`, `__(\w+)dLANES(?:_P\d+)?`, ""},
	}
)

// variants remembers, by callee, what a world has found.
type variants map[*ir.Function]*Variant

// VariantOf returns the variant that an instruction calls, or nil. Its name tells, or else an
// attribute "vector-function-abi-variant" in the source.
func VariantOf(w *core.World, in *ir.Instr) *Variant {
	callee := in.Call.Callee.Func
	isVector := func(x *ir.Value) bool { return x.Type.Kind == ir.VectorType }
	first := slices.IndexFunc(in.Args, isVector)
	if first < 0 || scan.IsIntrinsic(callee.Name) || !fitsCallee(in) {
		return nil
	}
	known := core.Part[variants](&w.WorldParts)
	v, found := (*known)[callee]
	if !found {
		if v = inLibrary(callee, in.Args[first].Type); v == nil {
			v = declaredVariant(w.Source, callee)
		}
		if v != nil {
			v.name, v.VectorOperand = callee.Name, first
		}
		if *known == nil {
			*known = variants{}
		}
		(*known)[callee] = v
	}
	if v != nil && v.function != "" && !mayBeBuiltin(in) {
		return nil
	}
	return v
}

func inLibrary(callee *ir.Function, vector *ir.Type) *Variant {
	if callee.IsDefinition() || callee.Attrs.Has("nobuiltin") {
		return nil
	}
	lanes, isFull := strconv.Itoa(vector.Len), vector.Len*vector.Elem.Bits == 128
	if vector.Scalable {
		if lanes = "x"; !isFull {
			return nil
		}
	}
	if m := mangled.FindStringSubmatch(callee.Name); m != nil {
		if m[2] != lanes || !hasParameters(callee, m[3], m[1] == "M") {
			return nil
		}
		return named(callee, m[4], m[1] == "M")
	}
	for _, library := range libraries {
		pattern, suffix := library.double, ""
		if vector.Elem.Float == ir.Float {
			pattern, suffix = library.float, "f"
		}
		if vector.Scalable && library.lanes != "x" && !strings.HasPrefix(pattern, "Sleef") {
			continue
		}
		pattern = strings.ReplaceAll(pattern, "LANES", lanes)
		if pattern == "" || !strings.HasPrefix(callee.Name, pattern[:strings.IndexByte(pattern, '(')]) ||
			library.lanes == "full" && !isFull || library.lanes == "x" && !vector.Scalable {
			continue
		}
		if m := regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(callee.Name); m != nil {
			return named(callee, m[1]+suffix, library.lanes == "x")
		}
	}
	return nil
}

// named returns the variant that a library's name stands for. None has one for long double.
func named(callee *ir.Function, symbol string, masked bool) *Variant {
	if v := ofLibm(callee, symbol, masked); v != nil && symbol != v.function+"l" {
		return v
	}
	return nil
}

// hasParameters reports whether a function takes a vector for each v of a mangled name, and none for a u.
func hasParameters(callee *ir.Function, kinds string, masked bool) bool {
	if masked {
		kinds += "v"
	}
	return slices.EqualFunc(callee.Signature().Fields, []byte(kinds), func(t *ir.Type, kind byte) bool {
		return (t.Kind == ir.VectorType) == (kind == 'v')
	})
}

// scalarType returns the type that a variant has on one lane, or nil if its vectors differ in length.
func scalarType(callee *ir.Function, masked bool) *ir.Type {
	whole := callee.Signature()
	t, like := &ir.Type{Kind: ir.FuncType, Elem: whole.Elem.Scalar()}, (*ir.Type)(nil)
	parts := slices.Concat(whole.Fields, []*ir.Type{whole.Elem})
	if whole.Elem.Kind == ir.StructType {
		parts, t.Elem = slices.Concat(whole.Fields, whole.Elem.Fields), &ir.Type{Kind: ir.StructType}
		for _, field := range whole.Elem.Fields {
			t.Elem.Fields = append(t.Elem.Fields, field.Scalar())
		}
	}
	for i, part := range parts {
		if part.Kind == ir.VectorType && like == nil {
			like = part
		}
		if part.Kind == ir.VectorType && (part.Len != like.Len || part.Scalable != like.Scalable) ||
			part.Kind != ir.VectorType && part.Kind != ir.VoidType && i >= len(whole.Fields) {
			return nil
		}
		if i < len(whole.Fields) {
			t.Fields = append(t.Fields, part.Scalar())
		}
	}
	if last := len(t.Fields) - 1; masked {
		if !t.Fields[last].Equal(ir.IntOf(1)) {
			return nil
		}
		t.Fields = t.Fields[:last]
	}
	return t
}

// ofLibm returns callee as a variant of the symbol, if that is a function of libm on numbers alone.
func ofLibm(callee *ir.Function, symbol string, masked bool) *Variant {
	t := scalarType(callee, masked)
	if t == nil {
		return nil
	}
	name := libraryName(symbol, t)
	if short, ok := strings.CutPrefix(scan.IntrinsicName(symbol), "llvm."); ok && floatOfPrototype(Prototype(short), t) != nil {
		name = short
	}
	if name == "" || strings.ContainsAny(Prototype(name), "PC") || name == "cabs" {
		return nil
	}
	return &Variant{Scalar: symbol, function: name, masked: masked}
}

func declaredVariant(source, callee *ir.Function) *Variant {
	for _, f := range scan.Reached(source) {
		for in := range f.Instructions() {
			if in.Call == nil || in.Call.Callee.Func == nil {
				continue
			}
			for entry := range strings.SplitSeq(variantList(in), ",") {
				m := mangled.FindStringSubmatch(entry)
				if m == nil || m[5] != callee.Name && entry != callee.Name {
					continue
				}
				masked, symbol := m[1] == "M", scan.CalleeName(in)
				if MathFunction(in) != "" {
					return ofLibm(callee, symbol, masked)
				}
				if t := scalarType(callee, masked); t != nil && t.Equal(in.Call.Type) {
					return &Variant{Scalar: symbol, Model: in, masked: masked}
				}
			}
		}
	}
	return nil
}

// UnknownVariants lists the vector functions that a call's attributes offer in its place, but for those
// whose own names say that they compute the same function of libm.
func UnknownVariants(m *ir.Module, in *ir.Instr) (entries []string) {
	for entry := range strings.SplitSeq(variantList(in), ",") {
		if entry != "" && !isVariantByName(m, entry, MathFunction(in)) {
			entries = append(entries, "the vector variant "+entry)
		}
	}
	return entries
}

func isVariantByName(m *ir.Module, entry, function string) bool {
	_, name, _ := strings.Cut(strings.TrimSuffix(entry, ")"), "(")
	callee := m.Function(cmp.Or(name, entry))
	if callee == nil || len(callee.Params) == 0 || callee.Params[0].Type.Kind != ir.VectorType || function == "" {
		return false
	}
	if strings.Contains(Prototype(function), "P") {
		return strings.Contains(callee.Name, function) // its variants are unknown functions
	}
	v := inLibrary(callee, callee.Params[0].Type)
	return v != nil && v.function == function
}

func variantList(in *ir.Instr) string {
	const name = "vector-function-abi-variant"
	list := in.Call.Attrs.Get(name)
	if list == nil && in.Call.Callee.Func != nil {
		list = in.Call.Callee.Func.Attrs.Get(name)
	}
	if list == nil {
		return ""
	}
	return list.Text
}

// Assume names what a proof rests on. A vector library may round otherwise than the scalar one.
func (v *Variant) Assume(s *core.Site) {
	text := "@" + v.name + " gives in each lane what @" + v.Scalar + " gives"
	if v.function != "" && !NeverFails(v.function) && MayWriteErrno(s) {
		text += ", and sets no errno"
	} else if v.function == "" && v.masked {
		text += ", or poison where the lane is masked off"
	}
	s.Provided(text)
}

// Lane returns the scalar function's arguments in one lane, and where that lane is active.
func (v *Variant) Lane(s *core.Site, lane int) (args []val.Value, active *smt.Term) {
	for _, x := range s.StartLane(lane) {
		args = append(args, val.Value{x})
	}
	if !v.masked {
		return args, s.B.True
	}
	mask := args[len(args)-1]
	s.RequireDefined(mask, "the mask")
	return args[:len(args)-1], mask[0].Term
}

// operation is that of a variant of libm, which sets no errno. An inactive lane holds any value.
func (v *Variant) operation(s *core.Site) val.Value {
	v.Assume(s)
	if !v.masked {
		return valueOfLibm(v.function)(s)
	}
	last, tag := len(s.Args)-1, s.Tag()
	result := valueOfLibm(v.function)(s.As(s.Args[:last], func(in *ir.Instr) { in.Args = in.Args[:last] }))
	for i, active := range s.Args[last] {
		other := s.Arbitrary(result[i].Type, tag.With(i), false, smt.Unsigned(result[i].Term), s.B.And(s.Reached, s.B.Not(active.Term)))
		result[i] = s.PoisonIf(s.Choose(active.Term, result[i], other), active.Poison)
	}
	return result
}
