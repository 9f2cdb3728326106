package precondition

import (
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// maxDerived bounds the values that are computed from the parameters and may be spoken of.
const maxDerived = 4

// A subject is a number that a precondition may speak of: a parameter, or what the pair computes
// from such parameters alone, as a fold computes its new constant.
type subject struct {
	words string
	t     *ir.Type
	write func(*writer) *ir.Value
	// op and operands are those of a computed value.
	op       string
	operands []*subject
}

func (s *subject) magnitude() *subject {
	return &subject{words: "|" + s.words + "|", t: s.t, write: func(w *writer) *ir.Value { return w.intrinsic("fabs", s.t, w.value(s)) }}
}

// A vocabulary is all that can be said about some parameters.
type vocabulary struct {
	// subjects starts with the parameters, whose places params gives.
	subjects []*subject
	params   []int
	// facts has the stronger of two related ones first.
	facts []condition
	// sums holds the index of a fact, and those of two that together mean the same.
	sums [][3]int
}

func vocabularyOf(source, target *ir.Function, params []int) (v vocabulary) {
	v.params = params
	for _, i := range params {
		p := source.Params[i]
		v.subjects = append(v.subjects, &subject{words: p.Ref(), t: p.Type, write: func(w *writer) *ir.Value { return &w.f.Params[i].Value }})
	}
	if len(params) < len(source.Params) { // else it would speak of the results themselves
		v.derive(target)
		v.derive(source)
	}
	for i, s := range v.subjects {
		if i >= len(params) {
			v.facts = append(v.facts, exactness(s)...)
			continue
		}
		v.facts = append(v.facts, properties(s, floatTypes(source, target))...)
		for _, other := range v.subjects[:i] {
			if other.t.Equal(s.t) {
				v.relate(other, s)
			}
		}
	}
	return v
}

var operators = map[string]string{"fadd": "+", "fsub": "-", "fmul": "*", "fdiv": "/"}

// derive adds the floats that f computes from the parameters. They leave their flags behind, and
// no operation here can give poison, so an assumption means just what its words say.
func (v *vocabulary) derive(f *ir.Function) {
	known := map[*ir.Value]*subject{}
	for i, place := range v.params {
		known[&f.Params[place].Value] = v.subjects[i]
	}
	for in := range f.Instructions() {
		op := edit.Intrinsic(in)
		if in.Call == nil {
			op = in.Op
		}
		const total = "fadd fsub fmul fdiv fneg fpext fptrunc sitofp uitofp fabs sqrt ldexp floor ceil trunc rint round roundeven fma"
		if !slices.Contains(strings.Fields(total), op) || in.Type.Kind != ir.FloatType || !attempt.IsNumber(in.Type) {
			continue
		}
		s, names, isOpen := &subject{t: in.Type, op: op}, []string{}, false
		for _, arg := range in.Args {
			operand := known[arg]
			if bits := attempt.Constant(arg); bits != nil && attempt.IsNumber(arg.Type) {
				n := attempt.NumberOf(arg.Type, bits)
				operand = &subject{words: n.String(), t: arg.Type, write: func(*writer) *ir.Value { return n.Constant() }}
			}
			if operand != nil {
				s.operands, names, isOpen = append(s.operands, operand), append(names, operand.operandWords()), isOpen || known[arg] != nil
			}
		}
		if len(s.operands) < len(in.Args) || !isOpen {
			continue
		}
		s.words = op + "(" + strings.Join(names, ", ") + ")"
		if operators[op] != "" {
			s.words = strings.Join(names, " "+operators[op]+" ")
		} else if !in.Type.Equal(in.Args[0].Type) {
			s.words = in.Type.String() + "(" + names[0] + ")"
		}
		s.write = func(w *writer) *ir.Value {
			args := make([]*ir.Value, len(s.operands))
			for i, operand := range s.operands {
				args[i] = w.value(operand)
			}
			if in.Call != nil {
				return w.intrinsic(op, s.t, args...)
			}
			return w.cast(op, s.t, args...)
		}
		known[&in.Value] = s
		isNew := !slices.ContainsFunc(v.subjects, func(other *subject) bool { return other.words == s.words })
		if isNew && len(v.subjects) < len(v.params)+maxDerived && !slices.Contains([]string{"fneg", "fabs", "fpext"}, op) {
			v.subjects = append(v.subjects, s)
		}
	}
}

func (s *subject) operandWords() string {
	if operators[s.op] != "" {
		return "(" + s.words + ")"
	}
	return s.words
}

func floatTypes(functions ...*ir.Function) (types []*ir.Type) {
	for _, f := range functions {
		for _, v := range edit.Locals(f) {
			if v.Type.Kind == ir.FloatType && !slices.ContainsFunc(types, v.Type.Equal) {
				types = append(types, v.Type)
			}
		}
	}
	return types
}

// properties lists what may be true of a parameter's digits.
func properties(s *subject, types []*ir.Type) (facts []condition) {
	fact := func(words string, write func(w *writer, x *ir.Value) *ir.Value) {
		facts = append(facts, condition{words: s.words + words, write: func(w *writer) *ir.Value { return write(w, w.value(s)) }})
	}
	bits := ir.IntOf(s.t.Bits)
	if s.t.Kind == ir.IntType {
		fact(" is a power of two", func(w *writer, x *ir.Value) *ir.Value {
			return w.compare("==", w.intrinsic("ctpop", bits, x), edit.Int(bits, 1))
		})
		return facts
	}
	for _, narrow := range types {
		if narrow.Bits < s.t.Bits {
			back := func(w *writer, x *ir.Value) *ir.Value { return w.cast("fpext", s.t, w.cast("fptrunc", narrow, x)) }
			fact(" is exact as a "+narrow.String(), func(w *writer, x *ir.Value) *ir.Value { return w.compare("==", back(w, x), x) })
			fact(" is a number that no "+narrow.String()+" equals", func(w *writer, x *ir.Value) *ir.Value { return w.compare("!=", back(w, x), x) })
		}
	}
	fact(" is a normal power of two (of either sign)", func(w *writer, x *ir.Value) *ir.Value {
		precision := "p"
		if len(types) > 1 {
			precision += "(" + s.t.String() + ")"
		}
		mask := w.named("2^("+precision+"-1)-1", edit.Bits(bits, softfloat.Mask(edit.Format(s.t.Float).Prec-1).Big()))
		fraction := w.op("and", w.bits(x), mask)
		return w.op("and", w.compare("==", fraction, edit.Bits(bits, new(big.Int))), w.isClass(x, normals))
	})
	fact(" is an integer", func(w *writer, x *ir.Value) *ir.Value { return w.compare("==", w.intrinsic("trunc", s.t, x), x) })
	facts[len(facts)-1].integer = s
	fact(" has a fraction", func(w *writer, x *ir.Value) *ir.Value { return w.compare("!=", w.intrinsic("trunc", s.t, x), x) })
	return facts
}

// exactness says that a computed value was not rounded.
func exactness(s *subject) []condition {
	check := map[string]func(w *writer, r, a, b *ir.Value) *ir.Value{
		"fadd": func(w *writer, r, a, b *ir.Value) *ir.Value {
			return w.op("and", w.compare("==", w.op("fsub", r, a), b), w.compare("==", w.op("fsub", r, b), a))
		},
		"fsub": func(w *writer, r, a, b *ir.Value) *ir.Value {
			return w.op("and", w.compare("==", w.op("fsub", a, r), b), w.compare("==", w.op("fadd", r, b), a))
		},
	}[s.op]
	if check == nil {
		return nil
	}
	return []condition{{words: s.words + " is finite and exact", write: func(w *writer) *ir.Value {
		return check(w, w.value(s), w.value(s.operands[0]), w.value(s.operands[1]))
	}}}
}

// relate adds the ways in which two parameters of one type may compare.
func (v *vocabulary) relate(a, b *subject) {
	compared := func(a *subject, relation string, b *subject) condition {
		words := a.words + " " + relation + " " + b.words
		if relation == "!=" && a.t.Kind == ir.FloatType { // in C it would hold for a NaN
			words += " (neither being NaN)"
		}
		return condition{words: words, write: func(w *writer) *ir.Value { return w.compare(relation, w.value(a), w.value(b)) }}
	}
	order := func(a, b *subject) {
		n := len(v.facts)
		for _, relation := range []string{"==", "<", ">", "!=", "<=", ">="} {
			v.facts = append(v.facts, compared(a, relation, b))
		}
		v.sums = append(v.sums, [3]int{n, n + 4, n + 5}, [3]int{n + 1, n + 3, n + 4}, [3]int{n + 2, n + 3, n + 5})
	}
	if a.t.Kind == ir.IntType {
		order(a, b)
		return
	}
	negated := &subject{words: "-" + b.words, t: b.t, write: func(w *writer) *ir.Value { return w.op("fneg", w.value(b)) }}
	v.facts = append(v.facts, compared(a, "==", negated))
	for _, sign := range [][2]string{{">=", "the same sign"}, {"<", "opposite signs"}} {
		v.facts = append(v.facts, condition{words: a.words + " and " + b.words + " have " + sign[1], write: func(w *writer) *ir.Value {
			return w.compare(sign[0], w.op("xor", w.bits(w.value(a)), w.bits(w.value(b))), edit.Int(ir.IntOf(a.t.Bits), 0))
		}})
	}
	order(a.magnitude(), b.magnitude())
	order(a, b)
	// These come last, and so stay where they do as well as a comparison: they also fit zeros and NaNs.
	sameBits := func(other *subject) condition {
		return condition{words: a.words + " has the bits of " + other.words, write: func(w *writer) *ir.Value {
			return w.compare("==", w.bits(w.value(a)), w.bits(w.value(other)))
		}}
	}
	for _, negative := range []bool{false, true} {
		v.facts = append(v.facts, allOf([]condition{sameBits(negated), b.withSignBit(negative)}))
	}
	v.facts = append(v.facts, sameBits(b), sameBits(negated))
}
