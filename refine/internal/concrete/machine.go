package concrete

import (
	"math"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/semantics"
	"fpverify/smt"
)

// A machine evaluates terms of up to 64 bits many times over. Its variables start as zero.
type machine struct {
	b      *smt.Builder
	sample *semantics.Sample
	slots  map[*smt.Term]int32
	values []uint64
	// open holds the variables that have no one value, beside the source's choices.
	open map[*smt.Term]bool
	// chooses is set once a term has depended on such a variable or on an approximation, and unfit once
	// one has been too wide.
	chooses, unfit bool
}

// A program computes some roots, which are slots of its machine.
type program struct {
	steps []func(values []uint64)
	roots []int32
}

func newMachine(b *smt.Builder, sample *semantics.Sample) *machine {
	return &machine{b: b, sample: sample, slots: map[*smt.Term]int32{}, open: map[*smt.Term]bool{}}
}

func (m *machine) slotsOf(terms []*smt.Term) (slots []int32) {
	for _, t := range terms {
		if _, known := m.slots[t]; !known {
			m.slots[t], m.values = int32(len(m.values)), append(m.values, t.Value.Lo)
		}
		slots = append(slots, m.slots[t])
	}
	return slots
}

func (m *machine) evaluate(p *program) []uint64 {
	for _, step := range p.steps {
		step(m.values)
	}
	return m.values
}

func (m *machine) compile(roots ...*smt.Term) *program {
	p, done := &program{roots: m.slotsOf(roots)}, map[*smt.Term]bool{}
	var visit func(t *smt.Term)
	visit = func(t *smt.Term) {
		if done[t] {
			return
		}
		done[t] = true
		m.chooses = m.chooses || m.open[t] || t.Marks&semantics.OfSource != 0 || t.Op == smt.OpApply && t.Func.Marks&semantics.Approximate != 0
		m.unfit = m.unfit || t.Width() > 64
		if len(t.Args) == 0 && t.Op != smt.OpApply {
			return
		}
		operands := narrowOperands(t, nil)
		for _, x := range operands {
			visit(x)
		}
		if step := m.native(t); step != nil {
			p.steps = append(p.steps, step)
		} else {
			p.steps = append(p.steps, m.general(t, operands))
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return p
}

// narrowOperands lists the nearest terms below t that have at most 64 bits.
func narrowOperands(t *smt.Term, found []*smt.Term) []*smt.Term {
	for _, arg := range t.Args {
		if arg.Width() <= 64 || len(arg.Args) == 0 && !arg.IsConst() {
			found = append(found, arg)
		} else if len(found) < 64 {
			found = narrowOperands(arg, found)
		}
	}
	return found
}

// general computes a term as its definition does.
func (m *machine) general(t *smt.Term, operands []*smt.Term) func([]uint64) {
	m.unfit = m.unfit || len(operands) >= 64
	fresh := map[*smt.Term]*smt.Term{}
	slotOf := map[*smt.Term]int32{}
	var copyOf func(x *smt.Term) *smt.Term
	copyOf = func(x *smt.Term) *smt.Term {
		switch {
		case x.IsConst():
			return x
		case fresh[x] != nil:
		case x != t && (x.Width() <= 64 || len(x.Args) == 0):
			fresh[x] = m.b.Var(x.Sort, semantics.Input)
			slotOf[fresh[x]] = m.slotsOf([]*smt.Term{x})[0]
		default:
			args := make([]*smt.Term, len(x.Args))
			for i, arg := range x.Args {
				args[i] = copyOf(arg)
			}
			fresh[x] = m.b.Rebuild(x, args...)
		}
		return fresh[x]
	}
	code, out := m.b.Compile(copyOf(t)), m.slotsOf([]*smt.Term{t})[0]
	inputs, slots := make([]smt.Value, len(code.Inputs)), make([]int32, len(code.Inputs))
	for i, v := range code.Inputs {
		slots[i] = slotOf[v]
	}
	return func(v []uint64) {
		for i, slot := range slots {
			inputs[i] = smt.Uint(v[slot])
		}
		v[out] = code.Run(inputs, m.sample.Call).Lo
	}
}

// native returns a quicker way to compute the commonest operations, or nil.
func (m *machine) native(t *smt.Term) func([]uint64) {
	if t.Op == smt.OpApply || t.Width() > 64 || slices.ContainsFunc(t.Args, func(x *smt.Term) bool { return x.Width() > 64 }) {
		return nil
	}
	out, args := m.slotsOf([]*smt.Term{t})[0], m.slotsOf(t.Args)
	x, y, unused, shift := args[0], args[len(args)-1], 64-t.Args[0].Width(), t.Args[len(args)-1].Width()
	mask, isSingle := uint64(math.MaxUint64)>>(64-t.Width()), t.Args[0].Sort == smt.Float(softfloat.Single)
	single := func(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }
	truth := func(holds bool) uint64 { return smt.Truth(holds).Lo }
	switch {
	case t.Op == smt.OpNot:
		return func(v []uint64) { v[out] = ^v[x] & mask }
	case t.Op == smt.OpAnd:
		return func(v []uint64) { v[out] = v[x] & v[y] }
	case t.Op == smt.OpAdd:
		return func(v []uint64) { v[out] = (v[x] + v[y]) & mask }
	case t.Op == smt.OpEq:
		return func(v []uint64) { v[out] = truth(v[x] == v[y]) }
	case t.Op == smt.OpULess:
		return func(v []uint64) { v[out] = truth(v[x] < v[y]) }
	case t.Op == smt.OpSLess:
		return func(v []uint64) { v[out] = truth(int64(v[x]<<unused) < int64(v[y]<<unused)) }
	case t.Op == smt.OpSExt:
		return func(v []uint64) { v[out] = uint64(int64(v[x]<<unused)>>unused) & mask }
	case t.Op == smt.OpExtract:
		return func(v []uint64) { v[out] = v[x] >> t.Param & mask }
	case t.Op == smt.OpConcat:
		return func(v []uint64) { v[out] = v[x]<<shift | v[y] }
	case t.Op == smt.OpIte:
		return func(v []uint64) { v[out] = v[args[2-v[x]]] }
	case t.Op == smt.OpFLess && isSingle:
		return func(v []uint64) { v[out] = truth(single(v[x]) < single(v[y])) }
	case t.Op == smt.OpFAdd && isSingle && t.Mode() == smt.RNE:
		nan := softfloat.Single.NaN().Lo
		return func(v []uint64) {
			if sum := single(v[x]) + single(v[y]); sum == sum {
				v[out] = uint64(math.Float32bits(sum))
			} else {
				v[out] = nan
			}
		}
	}
	return nil
}
