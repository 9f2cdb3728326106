package reference

import (
	"math/bits"

	"fpverify/internal/ir"
)

func truth(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

// integerOperation returns an operation from integers to integers, or nil.
func integerOperation(name string, instr *ir.Instr, t, from scalarType) laneOperation {
	has := func(flag ir.Flags) bool { return instr.Flags&flag != 0 }
	var op func(a, b uint64) (result uint64, poison bool)
	switch name {
	case "and":
		op = func(a, b uint64) (uint64, bool) { return a & b, false }
	case "or":
		op = func(a, b uint64) (uint64, bool) { return a | b, has(ir.Disjoint) && a&b != 0 }
	case "xor":
		op = func(a, b uint64) (uint64, bool) { return a ^ b, false }
	case "add":
		op = func(a, b uint64) (uint64, bool) {
			sum := (a + b) & t.mask()
			return sum, has(ir.NUW) && sum < a || has(ir.NSW) && (a^sum)&(b^sum)&t.signBit() != 0
		}
	case "sub":
		op = func(a, b uint64) (uint64, bool) {
			return a - b, has(ir.NUW) && a < b || has(ir.NSW) && (a^b)&(a^(a-b))&t.signBit() != 0
		}
	case "mul":
		op = func(a, b uint64) (uint64, bool) {
			high, low := bits.Mul64(a, b)
			return low, has(ir.NUW) && (high != 0 || low > t.mask()) || has(ir.NSW) && overflows(t.signed(a), t.signed(b), t.width)
		}
	case "smin", "smax", "umin", "umax":
		op = func(a, b uint64) (uint64, bool) {
			if compareIntegers(name[:1]+"lt", a, b, t) == (name[1:] == "min") {
				return a, false
			}
			return b, false
		}
	case "usub.sat":
		op = func(a, b uint64) (uint64, bool) { return a - min(a, b), false }
	case "ptrtoint", "ptrtoaddr":
		op = func(a, _ uint64) (uint64, bool) { return a, false }
	case "shl":
		op = func(a, b uint64) (uint64, bool) {
			shifted := a << b & t.mask()
			return shifted, b >= uint64(t.width) || has(ir.NUW) && shifted>>b != a || has(ir.NSW) && t.signed(shifted)>>b != t.signed(a)
		}
	case "lshr", "ashr":
		op = func(a, b uint64) (uint64, bool) {
			poison := b >= uint64(t.width) || has(ir.Exact) && a != 0 && uint64(bits.TrailingZeros64(a)) < b
			if name == "ashr" {
				return uint64(t.signed(a) >> b), poison
			}
			return a >> b, poison
		}
	case "zext":
		op = func(a, _ uint64) (uint64, bool) { return a, has(ir.NNeg) && from.signed(a) < 0 }
	case "sext":
		op = func(a, _ uint64) (uint64, bool) { return uint64(from.signed(a)), false }
	case "trunc":
		if from.float {
			return nil // llvm.trunc
		}
		op = func(a, _ uint64) (uint64, bool) {
			return a, has(ir.NUW) && a > t.mask() || has(ir.NSW) && t.signed(a) != from.signed(a)
		}
	case "icmp":
		op = func(a, b uint64) (uint64, bool) {
			return truth(compareIntegers(instr.Pred, a, b, from)), has(ir.SameSign) && (a^b)&from.signBit() != 0
		}
	default:
		return nil
	}
	return func(out, in []uint64) []uint64 {
		result, poison := op(in[0], in[len(in)-1])
		return unless(poison, out, result&t.mask())
	}
}

// division returns a quotient or a remainder, or nil. Its caller rules out what is undefined.
func division(name string, instr *ir.Instr, t scalarType) laneOperation {
	if name != "udiv" && name != "urem" && name != "sdiv" && name != "srem" {
		return nil
	}
	return func(out, in []uint64) []uint64 {
		quotient, remainder := in[0]/in[1], in[0]%in[1]
		if a, b := t.signed(in[0]), t.signed(in[1]); name[0] == 's' {
			quotient, remainder = uint64(a/b), uint64(a%b)
		}
		if name[1:] == "rem" {
			return append(out, remainder&t.mask())
		}
		return unless(instr.Flags&ir.Exact != 0 && remainder != 0, out, quotient&t.mask())
	}
}

// overflows reports whether a product is beyond the signed integers of that width.
func overflows(a, b int64, width int) bool {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	return high != 0 || low > 1<<(width-1)-truth(a < 0 == (b < 0))
}

func compareIntegers(predicate string, a, b uint64, t scalarType) bool {
	if predicate[0] == 's' {
		a, b = a^t.signBit(), b^t.signBit()
	}
	return relates(predicate[len(predicate)-2:], a < b, a == b)
}

// relates reports whether two ordered values stand in a relation such as "le".
func relates(relation string, less, equal bool) bool {
	switch relation {
	case "eq":
		return equal
	case "ne":
		return !equal
	case "lt":
		return less
	case "le":
		return less || equal
	case "gt":
		return !less && !equal
	}
	return !less
}

// anyInteger appends each value of an unspecified integer.
func (w *world) anyInteger(out []uint64, t scalarType) []uint64 {
	if t.width > 12 {
		w.work += inputBudget
		return append(out, 0)
	}
	for n := range t.mask() + 1 {
		out = append(out, n)
	}
	return out
}
