package term

import (
	"math"
	"slices"

	"fpverify/internal/float/softfloat"
)

// BatchLen is the number of inputs in one run of a Batch.
const BatchLen = 512

// A Column holds the values of one term for every input of a batch.
type Column = [BatchLen]uint64

// A Batch evaluates a program on many inputs at once, on native arithmetic where it can.
// Each step is a loop of its own, so Go cannot fuse a product with a sum.
type Batch struct {
	program *Program
	columns []Column
}

// BatchCost returns about how many operations on machine words a batch spends on one input. It is 0
// if the program is too large for a batch, or has a function or a term of over 64 bits.
func (p *Program) BatchCost() uint64 {
	const maxColumns, hardware, software = 10_000, 4, 40
	if len(p.values) > maxColumns {
		return 0
	}
	cost := uint64(1 + len(p.Inputs))
	for _, s := range p.steps {
		t := s.term
		switch {
		case t.Op == OpApply, t.Width() > 64, slices.ContainsFunc(t.Args, func(arg *Term) bool { return arg.Width() > 64 }):
			return 0
		case t.Op <= OpFLess:
			cost++
		case isNative(t):
			cost += hardware
		default:
			cost += software
		}
	}
	return cost
}

// NewBatch returns a batch, or nil if the program has no BatchCost.
func (p *Program) NewBatch() *Batch {
	if p.BatchCost() == 0 {
		return nil
	}
	b := &Batch{p, make([]Column, len(p.values))}
	for slot, v := range p.values {
		for i := range BatchLen {
			b.columns[slot][i] = v.Lo
		}
	}
	return b
}

// Input returns the column to fill for Program.Inputs[i]. Of a float, any NaN may stand there.
func (b *Batch) Input(i int) *Column { return &b.columns[b.program.inputs[i]] }

// Run returns the term's value for each input.
func (b *Batch) Run() *Column {
	for i, t := range b.program.Inputs {
		if t.Sort.IsFloat() {
			canonicalize(t.Format(), b.Input(i), b.Input(i))
		}
	}
	for _, s := range b.program.steps {
		last := len(s.args) - 1
		r, x, y, z := &b.columns[s.slot], &b.columns[s.args[0]], &b.columns[s.args[min(1, last)]], &b.columns[s.args[last]]
		switch t := s.term; {
		case runLogic(t, r, x, y, z):
		case runNative(t, r, x, y):
			canonicalize(t.Format(), r, r)
		default:
			for i := range r {
				r[i] = Compute(t, Uint(x[i]), Uint(y[i]), Uint(z[i])).Lo
			}
		}
	}
	return &b.columns[b.program.root]
}

func canonicalize(f softfloat.Format, r, x *Column) {
	magnitude, inf, nan := mask64(f.Width()-1), f.Inf().Lo, f.NaN().Lo
	for i, v := range x {
		if v&magnitude > inf {
			v = nan
		}
		r[i] = v
	}
}

func word(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func runLogic(t *Term, r, x, y, z *Column) bool {
	ones := mask64(t.Width())
	switch t.Op {
	case OpNot:
		for i := range r {
			r[i] = x[i] ^ ones
		}
	case OpAnd:
		for i := range r {
			r[i] = x[i] & y[i]
		}
	case OpXor:
		for i := range r {
			r[i] = x[i] ^ y[i]
		}
	case OpIte:
		for i := range r {
			r[i] = y[i]&-x[i] | z[i]&(x[i]-1)
		}
	case OpEq:
		for i := range r {
			r[i] = word(x[i] == y[i])
		}
	case OpWithSign, OpClass, OpFLess:
		runOrder(t, r, x, y)
	default:
		if t.Op > OpWithSign {
			return false
		}
		for i := range r {
			r[i] = computeWord(t, x[i], y[i]) & ones
		}
	}
	return true
}

// runOrder does the float operations that need only signs and the order of magnitudes.
func runOrder(t *Term, r, x, y *Column) {
	f := t.Args[0].Format()
	top := f.Width() - 1
	magnitude, inf, normal := mask64(top), f.Inf().Lo, f.MinNormal().Lo
	switch t.Op {
	case OpWithSign:
		for i := range r {
			m := x[i] & magnitude
			r[i] = m | (y[i]&word(m <= inf))<<top
		}
	case OpClass:
		// Bit k of a half is for the magnitudes that pass k of the four bounds.
		asked := softfloat.Class(t.Param)
		half := func(c softfloat.Class) uint64 { return uint64(c&Positive/softfloat.PosZero) | word(c&NaN != 0)<<4 }
		table := half(asked) | half(mirrored(asked))<<8
		for i := range r {
			m := x[i] & magnitude
			r[i] = table >> (x[i]>>top<<3 + word(m > 0) + word(m >= normal) + word(m >= inf) + word(m > inf)) & 1
		}
	default:
		for i := range r {
			m, n, s, u := int64(x[i]&magnitude), int64(y[i]&magnitude), int64(x[i]>>top), int64(y[i]>>top)
			r[i] = word(m^-s+s < n^-u+u) & word(uint64(max(m, n)) <= inf)
		}
	}
}

func isNative(t *Term) bool {
	const operations uint64 = 1<<OpFAdd | 1<<OpFMul | 1<<OpFDiv | 1<<OpSqrt | 1<<OpRound | 1<<OpConvert
	native := func(s Sort) bool { return s == Float(softfloat.Single) || s == Float(softfloat.Double) }
	return operations>>t.Op&1 != 0 && native(t.Sort) && native(t.Args[0].Sort) && (t.Mode() == softfloat.NearestEven || t.Op == OpRound)
}

// runNative does float and double arithmetic in double. For float that rounds twice, which
// changes no sum, product, quotient or root.
func runNative(t *Term, r, x, y *Column) bool {
	if !isNative(t) {
		return false
	}
	var a, b [BatchLen]float64
	widen(t.Args[0], &a, x)
	switch t.Op {
	case OpFAdd:
		widen(t.Args[1], &b, y)
		for i := range a {
			a[i] += b[i]
		}
	case OpFMul:
		widen(t.Args[1], &b, y)
		for i := range a {
			a[i] *= b[i]
		}
	case OpFDiv:
		widen(t.Args[1], &b, y)
		for i := range a {
			a[i] /= b[i]
		}
	case OpSqrt:
		for i := range a {
			a[i] = math.Sqrt(a[i])
		}
	case OpRound:
		round := [...]func(float64) float64{math.RoundToEven, math.Round, math.Ceil, math.Floor, math.Trunc}[t.Mode()]
		for i := range a {
			a[i] = round(a[i])
		}
	}
	if t.Width() == 32 {
		for i := range a {
			r[i] = uint64(math.Float32bits(float32(a[i])))
		}
		return true
	}
	for i := range a {
		r[i] = math.Float64bits(a[i])
	}
	return true
}

func widen(t *Term, to *[BatchLen]float64, from *Column) {
	if t.Width() == 32 {
		for i := range to {
			to[i] = float64(math.Float32frombits(uint32(from[i])))
		}
		return
	}
	for i := range to {
		to[i] = math.Float64frombits(from[i])
	}
}
