package smt

import (
	"fpverify/internal/float/softfloat"
	"fpverify/smt/internal/term"
)

type (
	// A Builder makes terms, folds constants and applies the rewrite rules. Its constructors follow
	// SMT-LIB's operations on bit-vectors and floats. It is not safe for concurrent use.
	Builder = term.Builder
	// A Term is an immutable expression. Equal terms of one Builder are the same pointer.
	Term = term.Term
	// An Op is a term's operation.
	Op = term.Op
	// A Sort is a bit-vector width or a float format.
	Sort = term.Sort
	// A Value is the bits of a constant.
	Value = term.Value
	// A Function is an uninterpreted function.
	Function = term.Function
	// Marks label variables. A term has the marks of all the variables in it.
	Marks = term.Marks
	// A Substitution replaces marked terms by others.
	Substitution = term.Substitution
	// A Model gives values to variables and functions.
	Model = term.Model
	// An Evaluation gives the values of terms in a Model.
	Evaluation = term.Evaluation
	// Halted is the panic that carries the error of Builder.Halt.
	Halted = term.Halted
)

// Bool is the sort of conditions.
var Bool = term.Bool

// BitVec returns the sort of bit-vectors of that width.
func BitVec(width int) Sort { return term.BitVec(width) }

// Float returns the sort of numbers in that format.
func Float(f Format) Sort { return term.Float(f) }

// A Format has Exp exponent bits and a precision of Prec bits, as in SMT-LIB's (_ FloatingPoint Exp Prec).
type Format = softfloat.Format

// A Mode is a rounding mode.
type Mode = softfloat.Mode

// The rounding modes, by their names in SMT-LIB.
const (
	RNE = softfloat.NearestEven
	RNA = softfloat.NearestAway
	RTP = softfloat.Upward
	RTN = softfloat.Downward
	RTZ = softfloat.TowardZero
)

// NewBuilder returns a builder that applies every rule.
func NewBuilder() *Builder { return term.NewBuilder() }

// NewPlainBuilder returns a builder that only folds constants and trivial logic.
func NewPlainBuilder() *Builder { return term.NewPlainBuilder() }

// NewModel returns the model in which everything is zero.
func NewModel() *Model { return term.NewModel() }

// Uint returns the bits of n.
func Uint(n uint64) Value { return term.Uint(n) }

// Int returns n in two's complement.
func Int(n int64, width int) Value { return term.Int(n, width) }

// Ones returns the value with its lowest width bits set.
func Ones(width int) Value { return term.Ones(width) }

// Truth returns the value of a condition.
func Truth(holds bool) Value { return term.Truth(holds) }

// Number returns the float with that encoding. All NaNs give one value.
func Number(f Format, x softfloat.Bits) Value { return term.Number(f, x) }

// Unsigned returns a term with the magnitude of x and no change of sign at its root.
func Unsigned(x *Term) *Term { return term.Unsigned(x) }

// Symmetric reports whether a rounding mode treats both signs alike.
func Symmetric(m softfloat.Mode) bool { return term.Symmetric(m) }

// Sets of classes, for Builder.Is.
const (
	NaN       = term.NaN
	Inf       = term.Inf
	Normal    = term.Normal
	Subnormal = term.Subnormal
	Zero      = term.Zero
	Negative  = term.Negative
	Finite    = term.Finite
	AnyClass  = term.AnyClass
)

// ExponentBits is the width of Builder.Exponent's result.
const ExponentBits = term.ExponentBits

// The operations that a Term's Op can be compared with.
const (
	OpVar      = term.OpVar
	OpApply    = term.OpApply
	OpIte      = term.OpIte
	OpEq       = term.OpEq
	OpNot      = term.OpNot
	OpAnd      = term.OpAnd
	OpXor      = term.OpXor
	OpAdd      = term.OpAdd
	OpSub      = term.OpSub
	OpMul      = term.OpMul
	OpUDiv     = term.OpUDiv
	OpURem     = term.OpURem
	OpShl      = term.OpShl
	OpLShr     = term.OpLShr
	OpAShr     = term.OpAShr
	OpULess    = term.OpULess
	OpSLess    = term.OpSLess
	OpConcat   = term.OpConcat
	OpExtract  = term.OpExtract
	OpSExt     = term.OpSExt
	OpWithSign = term.OpWithSign
	OpClass    = term.OpClass
	OpFromBits = term.OpFromBits
	OpFMul     = term.OpFMul
	OpToBits   = term.OpToBits
	OpFLess    = term.OpFLess
	OpFAdd     = term.OpFAdd
	OpRound    = term.OpRound
	OpConvert  = term.OpConvert
	OpFromInt  = term.OpFromInt
	OpToInt    = term.OpToInt
	OpScale    = term.OpScale
	OpFraction = term.OpFraction
)
