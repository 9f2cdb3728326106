package concrete

import (
	"math"
	"math/bits"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/smt"
)

// A step of a machine computes the slot out from x, y and z, or else calls a function.
type step struct {
	op opcode
	// shift is a number of bits: those that an operand leaves unused, or those below some part of it.
	shift        uint8
	out, x, y, z int32
	// mask has the bits of the result, and flipX and flipY those to flip in the operands.
	mask, flipX, flipY uint64
	call               func(values []uint64)
}

type opcode uint8

const (
	callOut opcode = iota
	raise
	and
	nand
	xor
	add
	subtract
	multiply
	equal
	less
	choose
	extract
	extend
	concat
	unsignedSumFits
	signedSumFits
	unsignedProductFits
	signedProductFits
	lessSingle
	addSingle
	multiplySingle
	lessDouble
	addDouble
	multiplyDouble
)

func maskOf(t *smt.Term) uint64 { return math.MaxUint64 >> (64 - min(t.Width(), 64)) }

var (
	integerOps = map[smt.Op]opcode{
		smt.OpAnd: and, smt.OpXor: xor, smt.OpAdd: add, smt.OpSub: subtract, smt.OpMul: multiply, smt.OpEq: equal, smt.OpULess: less, smt.OpSLess: less,
		smt.OpIte: choose, smt.OpExtract: extract, smt.OpSExt: extend, smt.OpConcat: concat, smt.OpNot: xor, smt.OpToBits: extract,
	}
	floatOps = map[smt.Sort]map[smt.Op]opcode{
		smt.Float(softfloat.Single): {smt.OpFLess: lessSingle, smt.OpFAdd: addSingle, smt.OpFMul: multiplySingle},
		smt.Float(softfloat.Double): {smt.OpFLess: lessDouble, smt.OpFAdd: addDouble, smt.OpFMul: multiplyDouble},
	}
)

// native returns a step that computes one of the commonest operations at once. It raises depth to that of the operands.
func (m *machine) native(t *smt.Term, depth *int) (_ step, isNative bool) {
	if s, isTest := m.fits(t, depth); isTest || t.Op == smt.OpApply || slices.ContainsFunc(t.Args, func(x *smt.Term) bool { return x.Width() > 64 }) {
		return s, isTest
	}
	if _, isKnown := m.known[t.Args[0]]; t.Op == smt.OpNot && t.Args[0].Op == smt.OpAnd && !isKnown {
		s, _ := m.native(t.Args[0], depth)
		s.op = nand
		return s, true
	}
	s, first := step{op: integerOps[t.Op], mask: maskOf(t)}, t.Args[0]
	if s.op == callOut && (!t.Op.IsArithmetic() || t.Mode() == smt.RNE) {
		s.op = floatOps[first.Sort][t.Op]
	}
	if s.op == callOut {
		return m.onBits(t, depth)
	}
	slots, flips := []*int32{&s.x, &s.y, &s.z}, []*uint64{&s.flipX, &s.flipY}
	for i, arg := range t.Args {
		var at place
		if s.op == and {
			at, *flips[i] = m.flipped(arg)
		} else {
			at = m.compute(arg)
		}
		*slots[i], *depth = at.slot, max(*depth, at.depth)
	}
	switch s.out = m.newSlot(0); t.Op {
	case smt.OpNot:
		s.y = m.newSlot(s.mask)
	case smt.OpSLess:
		s.flipX = 1 << (first.Width() - 1)
	case smt.OpExtract:
		s.shift = uint8(t.Param)
	case smt.OpSExt:
		s.shift = uint8(64 - first.Width())
	case smt.OpConcat:
		s.shift = uint8(t.Args[1].Width())
	}
	return s, true
}

// fits is native for the test that a sum, or a product of 64 bits, does not wrap: it equals the extension of its low part.
func (m *machine) fits(t *smt.Term, depth *int) (_ step, isNative bool) {
	if t.Op != smt.OpEq {
		return step{}, false
	}
	b, wide, other := m.b, t.Args[0], t.Args[1]
	if wide.Op != smt.OpAdd && wide.Op != smt.OpMul {
		wide, other = other, wide
	}
	width, narrow := wide.Width(), min(wide.Width()-1, 64)
	if wide.Op != smt.OpAdd && (wide.Op != smt.OpMul || width != 128) || narrow == 0 {
		return step{}, false
	}
	low := func(x *smt.Term) *smt.Term {
		if (x.Op == smt.OpSExt || x.Op == smt.OpConcat) && x.Args[len(x.Args)-1].Width() == narrow {
			return x.Args[len(x.Args)-1]
		}
		return b.Extract(x, 0, narrow)
	}
	x, y := low(wide.Args[0]), low(wide.Args[1])
	for i, extended := range []func(*smt.Term, int) *smt.Term{b.ZExt, b.SExt} {
		if wide.Args[0] == extended(x, width) && wide.Args[1] == extended(y, width) && other == extended(b.Extract(wide, 0, narrow), width) {
			first, second := m.compute(x), m.compute(y)
			*depth = max(first.depth, second.depth)
			ops := map[smt.Op][2]opcode{smt.OpAdd: {unsignedSumFits, signedSumFits}, smt.OpMul: {unsignedProductFits, signedProductFits}}
			return step{op: ops[wide.Op][i], out: m.newSlot(0), x: first.slot, y: second.slot, shift: uint8(narrow - 1), mask: maskOf(x)}, true
		}
	}
	return step{}, false
}

// onBits is native for the operations that only move or test the bits of a float or a double.
func (m *machine) onBits(t *smt.Term, depth *int) (_ step, isNative bool) {
	float := t
	if t.Op == smt.OpClass {
		float = t.Args[0]
	}
	if floatOps[float.Sort] == nil || t.Op != smt.OpClass && t.Op != smt.OpFromBits && t.Op != smt.OpWithSign {
		return step{}, false
	}
	f, first, last := float.Format(), m.compute(t.Args[0]), m.compute(t.Args[len(t.Args)-1])
	*depth = max(first.depth, last.depth)
	out, x, y, top := m.newSlot(0), first.slot, last.slot, float.Width()-1
	magnitude, smallest, nan := maskOf(float)>>1, uint64(1)<<(f.Prec-1), f.NaN().Lo
	infinity := magnitude &^ (smallest - 1)
	if t.Op == smt.OpClass {
		var holds [2][5]uint64
		for sign := range uint64(2) {
			for i, sample := range []uint64{0, 1, smallest, infinity, nan} {
				holds[sign][i] = m.b.Rebuild(t, m.b.Const(float.Sort, smt.Uint(sample|sign<<top*truth(sample != nan)))).Value.Lo
			}
		}
		return step{out: out, call: func(v []uint64) {
			size := v[x] & magnitude
			v[out] = holds[v[x]>>top][truth(size > 0)+truth(size >= smallest)+truth(size >= infinity)+truth(size > infinity)]
		}}, true
	}
	setsSign := t.Op == smt.OpWithSign
	return step{out: out, call: func(v []uint64) {
		switch size := v[x] & magnitude; {
		case size > infinity:
			v[out] = nan
		case setsSign:
			v[out] = size | v[y]<<top
		default:
			v[out] = v[x]
		}
	}}, true
}

func truth(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

func execute(steps []step, v []uint64) {
	for i := range steps {
		switch s := &steps[i]; s.op {
		case callOut:
			s.call(v)
		case raise:
			v[s.out] |= v[s.x] ^ s.flipX
		case and:
			v[s.out] = (v[s.x] ^ s.flipX) & (v[s.y] ^ s.flipY)
		case nand:
			v[s.out] = (v[s.x]^s.flipX)&(v[s.y]^s.flipY) ^ s.mask
		case xor:
			v[s.out] = v[s.x] ^ v[s.y]
		case add:
			v[s.out] = (v[s.x] + v[s.y]) & s.mask
		case subtract:
			v[s.out] = (v[s.x] - v[s.y]) & s.mask
		case multiply:
			v[s.out] = v[s.x] * v[s.y] & s.mask
		case equal:
			v[s.out] = truth(v[s.x] == v[s.y])
		case less:
			v[s.out] = truth(v[s.x]^s.flipX < v[s.y]^s.flipX)
		case choose:
			if v[s.x] != 0 {
				v[s.out] = v[s.y]
			} else {
				v[s.out] = v[s.z]
			}
		case extract:
			v[s.out] = v[s.x] >> (s.shift & 63) & s.mask
		case extend:
			v[s.out] = uint64(int64(v[s.x]<<(s.shift&63))>>(s.shift&63)) & s.mask
		case concat:
			v[s.out] = v[s.x]<<(s.shift&63) | v[s.y]
		case unsignedSumFits:
			v[s.out] = truth((v[s.x]+v[s.y])&s.mask >= v[s.x])
		case signedSumFits:
			sum := v[s.x] + v[s.y]
			v[s.out] = ^((sum ^ v[s.x]) & (sum ^ v[s.y])) >> (s.shift & 63) & 1
		case unsignedProductFits:
			high, _ := bits.Mul64(v[s.x], v[s.y])
			v[s.out] = truth(high == 0)
		case signedProductFits:
			high, low := bits.Mul64(v[s.x], v[s.y])
			v[s.out] = truth(high-v[s.x]>>63*v[s.y]-v[s.y]>>63*v[s.x] == -(low >> 63))
		case lessSingle:
			v[s.out] = truth(single(v[s.x]) < single(v[s.y]))
		case addSingle:
			v[s.out] = ofSingle(single(v[s.x]) + single(v[s.y]))
		case multiplySingle:
			v[s.out] = ofSingle(single(v[s.x]) * single(v[s.y]))
		case lessDouble:
			v[s.out] = truth(math.Float64frombits(v[s.x]) < math.Float64frombits(v[s.y]))
		case addDouble:
			v[s.out] = ofDouble(math.Float64frombits(v[s.x]) + math.Float64frombits(v[s.y]))
		case multiplyDouble:
			v[s.out] = ofDouble(math.Float64frombits(v[s.x]) * math.Float64frombits(v[s.y]))
		}
	}
}

// A term has one NaN in each format.
var singleNaN, doubleNaN = softfloat.Single.NaN().Lo, softfloat.Double.NaN().Lo

func single(x uint64) float32 { return math.Float32frombits(uint32(x)) }

func ofSingle(x float32) uint64 {
	if math.IsNaN(float64(x)) {
		return singleNaN
	}
	return uint64(math.Float32bits(x))
}

func ofDouble(x float64) uint64 {
	if math.IsNaN(x) {
		return doubleNaN
	}
	return math.Float64bits(x)
}
