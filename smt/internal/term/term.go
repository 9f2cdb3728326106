// Package term holds hash-consed terms over bit-vectors and floats: their constructors, their
// named rewrite rules, their evaluation and their SMT-LIB text. It knows no LLVM.
//
// A Boolean is a bit-vector of width one. As in SMT-LIB, a float format has a single NaN.
// Unlike in SMT-LIB, every operation is total and has one result.
package term

import "fpverify/internal/float/softfloat"

// A Sort is a bit-vector width or a float format.
type Sort struct {
	width     int32
	exp, prec uint8
}

// Bool is the sort of conditions.
var Bool = Sort{width: 1}

// BitVec returns the sort of bit-vectors of that width.
func BitVec(width int) Sort { return Sort{width: int32(width)} }

// Float returns the sort of numbers in that format.
func Float(f softfloat.Format) Sort { return Sort{int32(f.Exp + f.Prec), uint8(f.Exp), uint8(f.Prec)} }

// Width returns the number of bits in a value.
func (s Sort) Width() int { return int(s.width) }

// IsFloat reports whether the sort is a float format.
func (s Sort) IsFloat() bool { return s.prec != 0 }

// Format returns the format of a float sort.
func (s Sort) Format() softfloat.Format { return softfloat.Format{Exp: int(s.exp), Prec: int(s.prec)} }

// Op is a term's operation.
type Op uint8

// The operations. Param is the rounding mode of those that round.
const (
	OpConst Op = iota
	OpVar
	OpApply // Func applied to Args
	OpIte
	OpEq // the same value: NaN is NaN, and the zeros differ

	OpNot
	OpAnd
	OpXor
	OpAdd
	OpSub
	OpMul
	OpUDiv // by zero: all ones
	OpURem // by zero: the dividend
	OpShl
	OpLShr
	OpAShr
	OpULess
	OpSLess
	OpConcat  // high part first
	OpExtract // Param is the lowest bit
	OpSExt

	OpWithSign // the magnitude of Args[0], negative if Args[1]
	OpClass    // Param is a softfloat.Class with both NaN bits or neither
	OpFLess
	OpToBits // of NaN: the positive preferred one
	OpFromBits

	OpFAdd
	OpFMul
	OpFDiv
	OpFMA
	OpSqrt
	OpFMod
	OpRemainder
	OpRound // to an integral value
	OpConvert
	OpFromInt  // of a signed integer
	OpToInt    // truncated and signed; 0 where that does not fit
	OpScale    // Args[0] * 2^Args[1], for a signed Args[1]
	OpFraction // frexp's; other than finite nonzero values pass
	OpExponent // frexp's, in ExponentBits bits; 0 for other than finite nonzero values

	numOps
)

// ExponentBits is the width of OpExponent, enough for every format.
const ExponentBits = 16

var opNames = [numOps]string{
	"const", "var", "apply", "ite", "eq", "not", "and", "xor", "add", "sub", "mul", "udiv", "urem",
	"shl", "lshr", "ashr", "ult", "slt", "concat", "extract", "sext",
	"withsign", "class", "flt", "tobits", "frombits",
	"fadd", "fmul", "fdiv", "fma", "sqrt", "fmod", "remainder", "round", "convert", "fromint", "toint",
	"scale", "fraction", "exponent",
}

func (op Op) String() string { return opNames[op] }

// IsArithmetic reports whether the operation needs a floating-point circuit.
func (op Op) IsArithmetic() bool { return op >= OpFAdd }

// Marks label variables. A term has the marks of all the variables in it.
type Marks uint8

// A Function is an uninterpreted function.
type Function struct {
	Name   string
	Result Sort
	// Guess, if not nil, gives the likeliest value, which a Model uses where it has no entry.
	Guess func(args []Value) Value
	// Marks are added to every application.
	Marks Marks
}

// A Term is an immutable expression. Equal terms of one Builder are the same pointer.
type Term struct {
	Op    Op
	Marks Marks
	facts facts
	Sort  Sort
	ID    int32 // dense, and above that of every argument
	Param int32
	Args  []*Term
	Value Value     // of a constant
	Func  *Function // of an application

	normal *Term // what the rules make of it
	next   *Term // in its hash bucket
	hash   uint32
	seen   uint32
}

// Width returns the number of bits in the term's sort.
func (t *Term) Width() int { return int(t.Sort.width) }

// Format returns the format of a float term.
func (t *Term) Format() softfloat.Format { return t.Sort.Format() }

// Mode returns the rounding mode of an operation that rounds.
func (t *Term) Mode() softfloat.Mode { return softfloat.Mode(t.Param) }

// IsConst reports whether the term is a constant.
func (t *Term) IsConst() bool { return t.Op == OpConst }

// IsZero reports whether the term is a constant with no bit set: false, 0 or +0.0.
func (t *Term) IsZero() bool { return t.Op == OpConst && t.Value.IsZero() }

// IsOnes reports whether the term is a constant with every bit set, such as true.
func (t *Term) IsOnes() bool { return t.Op == OpConst && t.Value == Ones(t.Width()) }
