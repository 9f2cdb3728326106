// Package elementary gives the true values of libm's functions, rounded to any format.
//
// It works with more than twice the format's precision, so a result is the
// nearest value unless the true one lies within 2^-(2p+32) of a tie, and its
// error is below 0.501 ulp even then. Special values follow Annex F of C23.
// A signalling NaN is read as quiet, and every NaN result is the preferred one.
package elementary

import (
	"math/big"

	"fpverify/internal/float/softfloat"
)

// Eval returns the value of the named function, such as "sin" or "pow", without
// a suffix for its type. It returns false for an unknown name or a wrong number of arguments.
func Eval(name string, f softfloat.Format, args ...softfloat.Bits) (softfloat.Bits, bool) {
	if function := binary(name); function != nil && len(args) == 2 {
		return encode(f, function(precisionFor(f), decode(f, args[0]), decode(f, args[1]))), true
	}
	function, odd := unary(name)
	if function == nil || len(args) != 1 {
		return softfloat.Bits{}, false
	}
	x := decode(f, args[0])
	switch {
	case x == nil:
		return f.NaN(), true
	case odd && x.Signbit():
		return encode(f, neg(function(precisionFor(f), neg(x)))), true
	}
	return encode(f, function(precisionFor(f), x)), true
}

// Powi returns x to the power n, rounded once.
func Powi(f softfloat.Format, x softfloat.Bits, n int64) softfloat.Bits {
	return encode(f, precisionFor(f).pow(decode(f, x), integer(n)))
}

// unary finds a function of one argument. An odd one is never given a negative argument.
func unary(name string) (function func(precision, number) number, odd bool) {
	switch name {
	case "exp":
		return precision.exp, false
	case "exp2":
		return precision.exp2, false
	case "exp10":
		return precision.exp10, false
	case "expm1":
		return precision.expm1, false
	case "log":
		return precision.log, false
	case "log2":
		return precision.log2, false
	case "log10":
		return precision.log10, false
	case "log1p":
		return precision.log1p, false
	case "sin":
		return precision.sin, true
	case "cos":
		return precision.cos, false
	case "tan":
		return precision.tan, true
	case "sinpi":
		return precision.sinpi, true
	case "cospi":
		return precision.cospi, false
	case "asin":
		return precision.asin, true
	case "acos":
		return precision.acos, false
	case "atan":
		return precision.atan, true
	case "sinh":
		return precision.sinh, true
	case "cosh":
		return precision.cosh, false
	case "tanh":
		return precision.tanh, true
	case "asinh":
		return precision.asinh, true
	case "acosh":
		return precision.acosh, false
	case "atanh":
		return precision.atanh, true
	case "cbrt":
		return precision.cbrt, true
	case "erf":
		return precision.erf, true
	}
	return nil, false
}

// binary finds a function of two arguments, either of which may be NaN.
func binary(name string) func(precision, number, number) number {
	switch name {
	case "pow":
		return precision.pow
	case "atan2":
		return precision.atan2
	case "hypot":
		return precision.hypot
	}
	return nil
}

// noisyBits is how many of the working bits may be wrong. The worst case is
// pow, whose exponential magnifies the error of a logarithm by up to 2^15.
const noisyBits = 32

func precisionFor(f softfloat.Format) precision { return precision(2*f.Prec + 32 + noisyBits) }

func decode(f softfloat.Format, x softfloat.Bits) number {
	switch {
	case f.IsNaN(x):
		return nil
	case f.IsInf(x):
		return infinity(f.Sign(x))
	}
	n, scale := f.Scaled(f.Abs(x))
	return signed(scaled(new(big.Float).SetInt(n), scale), f.Sign(x))
}

func encode(f softfloat.Format, x number) softfloat.Bits {
	if x == nil {
		return f.NaN()
	}
	magnitude := f.Inf()
	if !x.IsInf() {
		// Rounding the noise away restores an exact tie, such as 10^23 in double.
		clean := precisionFor(f) - noisyBits
		scale := exponent(x) - int(clean)
		n, _ := scaled(clean.new().Abs(x), -scale).Int(nil)
		magnitude, _ = f.FromScaled(n, scale, softfloat.NearestEven)
	}
	if x.Signbit() {
		return f.Neg(magnitude)
	}
	return magnitude
}
