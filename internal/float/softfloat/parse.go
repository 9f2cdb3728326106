package softfloat

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
)

// ErrSyntax is Parse's answer to text that is not a number.
var ErrSyntax = errors.New("not a decimal or hexadecimal floating-point number")

const (
	// decidingDigits exceeds the significant digits of any value or rounding
	// boundary of any format (11,565); later digits matter only as a whole.
	decidingDigits = 12000
	// No format reaches 10^decimalRange, or half of it down to 10^-decimalRange.
	decimalRange = 5000
	// binaryRange is likewise a power of two beyond every format.
	binaryRange = 1 << 20
)

// Parse rounds text to nearest, ties to even. After an optional sign it takes
// a decimal or C hexadecimal number, whose point and exponent are optional, or
// "inf" or "nan". A number out of range is no error: it raises Overflow or Underflow.
func (f Format) Parse(text string) (Bits, Flags, error) {
	text, neg := strings.CutPrefix(strings.ToLower(text), "-")
	if !neg {
		text = strings.TrimPrefix(text, "+")
	}
	sign := f.signBit(neg)
	switch text {
	case "inf":
		return f.Inf().Or(sign), 0, nil
	case "nan":
		return f.NaN(), 0, nil
	}
	text, hex := strings.CutPrefix(text, "0x")
	digits, exponent, err := scanNumber(text, hex)
	if err != nil {
		return Bits{}, 0, err
	}
	if digits == "" {
		return sign, 0, nil
	}
	round := f.fromDecimal
	if hex {
		round = f.fromHex
	}
	x, flags := round(digits, exponent)
	return x.Or(sign), flags, nil
}

// scanNumber reads an unsigned number as an integer, without zeros at either
// end, times a power of ten, or of two if hex.
func scanNumber(text string, hex bool) (digits string, exponent int64, err error) {
	alphabet, marker, perDigit := "0123456789", "e", int64(1)
	if hex {
		alphabet, marker, perDigit = "0123456789abcdef", "p", 4
	}
	mantissa, written, hasExponent := strings.Cut(text, marker)
	if hasExponent {
		if exponent, err = scanExponent(written); err != nil {
			return "", 0, err
		}
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits = whole + fraction
	if digits == "" || strings.Trim(digits, alphabet) != "" {
		return "", 0, ErrSyntax
	}
	digits = strings.TrimRight(digits, "0")
	exponent += perDigit * int64(len(whole)-len(digits))
	digits = strings.TrimLeft(digits, "0")
	if extra := len(digits) - decidingDigits - 1; extra > 0 {
		digits = digits[:decidingDigits] + "1"
		exponent += perDigit * int64(extra)
	}
	return digits, exponent, nil
}

// scanExponent reads a signed integer, saturating at 48 bits.
func scanExponent(text string) (int64, error) {
	exponent, err := strconv.ParseInt(text, 10, 48)
	// ParseInt stops looking at the text once the number is too large.
	if errors.Is(err, strconv.ErrSyntax) || strings.Trim(text[1:], "0123456789") != "" {
		return 0, ErrSyntax
	}
	return exponent, nil
}

func (f Format) fromHex(digits string, exponent int64) (Bits, Flags) {
	n, _ := new(big.Int).SetString(digits, 16)
	return f.FromScaled(n, int(max(-binaryRange, min(exponent, binaryRange))), NearestEven)
}

func (f Format) fromDecimal(digits string, exponent int64) (Bits, Flags) {
	n, _ := new(big.Int).SetString(digits, 10)
	if exponent >= 0 {
		return f.FromInt(n.Mul(n, power(10, min(exponent, decimalRange))), NearestEven)
	}
	return f.fromQuotient(n, power(10, min(-exponent, decimalRange+int64(len(digits)))), NearestEven)
}

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}
