package ir

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"fpverify/internal/float/softfloat"
)

// A scalar keeps a constant and its digits in one allocation.
type scalar struct {
	Value
	bits   big.Int
	digits [1]big.Word
}

func (p *parser) scalarOf(t *Type, bits uint64) *Value {
	s := p.scalars.one()
	s.Kind, s.Type, s.Bits = Scalar, t, s.bits.SetBits(s.digits[:0]).SetUint64(bits)
	return &s.Value
}

func (p *parser) wideScalar(t *Type, bits *big.Int) *Value {
	v := p.newValue(Scalar, t)
	v.Bits = bits
	return v
}

// isHexWord matches u0x1F and s0x1F, which are integers, and f0x3C00.
func isHexWord(word string) bool {
	return len(word) > 3 && word[1:3] == "0x" && strings.Contains("usf", word[:1]) && all(word[3:], isHexDigit)
}

func (p *parser) literal(t *Type) (v *Value) {
	hex := p.kind == tWord && isHexWord(p.text)
	if p.kind == tWord && !hex && (!p.alive || p.text != "inf" && p.text != "nan") {
		p.expected("a value")
	}
	switch integer := p.kind == tInt || hex && p.text[0] != 'f'; {
	case integer && (t.Kind == IntType || t.isByteType()):
		v = p.integer(t)
	case integer && p.alive && t == FloatOf(FP128): // Alive2 prints its bits in decimal
		v = p.integer(t)
	case integer && t.Kind == FloatType:
		p.fail("a constant of type '%s' needs a decimal point", t)
	case !integer && t.Kind == FloatType:
		v = p.float(t)
	default:
		p.fail("%s is not a constant of type '%s'", p.text, t)
	}
	p.next()
	return v
}

// integer wraps a number that does not fit, as LLVM does.
func (p *parser) integer(t *Type) *Value {
	if p.kind == tInt && t.Bits <= 64 {
		if n, err := strconv.ParseInt(p.text, 10, 64); err == nil {
			return p.scalarOf(t, uint64(n)&(math.MaxUint64>>(64-t.Bits)))
		}
	}
	if p.wideBits += t.Bits; p.wideBits > MaxWideBits {
		p.fail("wide constants take more than %d bits in all", MaxWideBits)
	}
	n := p.bigInteger()
	return p.wideScalar(t, n.Mod(n, powerOfTwo(t.Bits)))
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).SetBit(new(big.Int), exponent, 1) }

func (p *parser) bigInteger() *big.Int {
	if len(p.text) > MaxIntBits/3 {
		p.fail("integer has more than %d digits", MaxIntBits/3)
	}
	if p.kind == tInt {
		n, _ := new(big.Int).SetString(p.text, 10)
		return n
	}
	n, _ := new(big.Int).SetString(p.text[3:], 16)
	if p.text[0] == 's' && n.Sign() > 0 { // LLVM takes the highest set bit for the sign
		n.Sub(n, powerOfTwo(n.BitLen()))
	}
	return n
}

// format returns the format in which a literal is rounded; encode turns it into the type's bits.
func (k FloatKind) format() softfloat.Format {
	return [...]softfloat.Format{
		softfloat.Half, softfloat.BFloat, softfloat.Single, softfloat.Double, softfloat.Quad, softfloat.X87, {Exp: 11, Prec: 106},
	}[k]
}

func (k FloatKind) encode(x softfloat.Bits) softfloat.Bits {
	f := k.format()
	switch k {
	case X86FP80:
		top, fraction := x.Shr(63).Lo, x.Lo&^(1<<63)
		if top&0x7FFF != 0 {
			fraction |= 1 << 63
		}
		return softfloat.Bits{Hi: top, Lo: fraction}
	case PPCFP128:
		lead, _ := softfloat.Double.Convert(f, x, softfloat.NearestEven)
		if softfloat.Double.IsInf(lead) {
			return lead
		}
		widened, _ := f.Convert(softfloat.Double, lead, softfloat.NearestEven)
		rest, _ := f.Add(x, f.Neg(widened), softfloat.NearestEven)
		trail, _ := softfloat.Double.Convert(f, rest, softfloat.NearestEven)
		return softfloat.Bits{Hi: trail.Lo, Lo: lead.Lo}
	}
	return x
}

func (p *parser) float(t *Type) *Value {
	var x softfloat.Bits
	switch text := p.text; {
	case strings.HasPrefix(text, "f0x"):
		if len(text[3:]) != t.Bits/4 {
			p.fail("the bits of '%s' take %d digits", t, t.Bits/4)
		}
		x = hexBits(text[3:])
	case !isDigit(text[0]) && !isDigit(text[1]):
		x = p.namedFloat(t)
	case strings.Contains(text, ".") || p.alive && !strings.Contains(text, "x"):
		x = p.roundedFloat(t)
	case !strings.HasPrefix(text, "0x") || len(text) == 2:
		p.fail("malformed floating-point constant")
	default:
		x = p.hexFloat(t, text[2:])
	}
	if x.Hi == 0 {
		return p.scalarOf(t, x.Lo)
	}
	return p.wideScalar(t, x.Big())
}

// hexBits reads up to 32 digits.
func hexBits(digits string) softfloat.Bits {
	split := max(0, len(digits)-16)
	return softfloat.Bits{Hi: hexValue("0" + digits[:split]), Lo: hexValue(digits[split:])}
}

// roundedFloat reads a number with a point. LLVM 22 rounds it to a double, which must then fit
// the type; later versions round it to the type. Where both accept it, they agree.
func (p *parser) roundedFloat(t *Type) softfloat.Bits {
	f, hex := t.Float.format(), strings.Contains(p.text, "x")
	if hex && !strings.ContainsAny(p.text, "pP") {
		p.fail("a hexadecimal number with a point needs an exponent")
	}
	if !hex && t.Bits <= 64 {
		wide, _ := strconv.ParseFloat(p.text, 64) // out of range gives infinity, as in LLVM 22
		if x, exact := narrow(f, math.Float64bits(wide)); exact {
			return x
		}
	}
	x, flags, err := f.Parse(p.text)
	switch {
	case err != nil:
		p.fail("malformed floating-point constant")
	case flags&softfloat.Overflow != 0:
		p.fail("constant is too large for '%s'", t)
	case flags&softfloat.Inexact != 0 && f.IsZero(x):
		p.fail("constant is too small for '%s'", t)
	}
	return t.Float.encode(x)
}

// narrow converts a double's bits to a format that is no wider. A NaN keeps its quiet bit and payload.
func narrow(f softfloat.Format, double uint64) (x softfloat.Bits, exact bool) {
	x = softfloat.Bits{Lo: double}
	if f == softfloat.Double {
		return x, true
	}
	if !softfloat.Double.IsNaN(x) {
		x, flags := f.Convert(softfloat.Double, x, softfloat.NearestEven)
		return x, flags&softfloat.Inexact == 0
	}
	dropped := softfloat.Double.Prec - f.Prec
	x.Lo = double>>63<<(f.Width()-1) | f.Inf().Lo | double&(1<<52-1)>>dropped
	return x, double&(1<<dropped-1) == 0
}

// hexPrefixes has the letter after "0x" for each FloatKind; float and double have none.
const hexPrefixes = "HR  LKM"

func (p *parser) hexFloat(t *Type, digits string) softfloat.Bits {
	if isHexDigit(digits[0]) {
		if p.alive && len(digits) == t.Bits/4 { // Alive2 prints a type's own bits
			return hexBits(digits)
		}
		double, err := strconv.ParseUint(digits, 16, 64)
		if t.Bits > 64 {
			p.fail("a constant of type '%s' begins with 0x%c", t, hexPrefixes[t.Float])
		}
		x, exact := narrow(t.Float.format(), double)
		if err != nil || !exact {
			p.fail("%s is not a double that '%s' holds exactly", p.text, t)
		}
		return x
	}
	prefix, digits := digits[0], digits[1:]
	if t.Bits == 16 && digits != "" {
		digits = "0000"[min(4, len(strings.TrimLeft(digits, "0"))):] + strings.TrimLeft(digits, "0")
	}
	if prefix != hexPrefixes[t.Float] || digits == "" || len(digits) > t.Bits/4 {
		p.fail("%s is not a constant of type '%s'", p.text, t)
	}
	switch {
	case t.Bits == 16:
		return hexBits(digits)
	case t.Bits == 80:
		split := min(4, len(digits))
		return softfloat.Bits{Hi: hexValue(digits[:split]), Lo: hexValue("0" + digits[split:])}
	case len(digits) < 16:
		return softfloat.Bits{Hi: hexValue(digits)}
	}
	return softfloat.Bits{Lo: hexValue(digits[:16]), Hi: hexValue("0" + digits[16:])}
}

// namedFloat reads an infinity or a NaN, and stops at its last token.
func (p *parser) namedFloat(t *Type) (x softfloat.Bits) {
	kind := t.Float
	if kind == PPCFP128 {
		kind = Double // the leading one; the other is zero
	}
	f, negative := kind.format(), p.text[0] == '-'
	switch name := strings.TrimLeft(p.text, "+-"); {
	case name == "inf":
		x = f.Inf()
	case name == "qnan", name == "nan" && p.alive && p.peek().kind != '(':
		x = f.NaN()
	case name == "nan":
		x = f.NaN().Or(p.payload(f))
	case name == "snan":
		if x = f.Inf().Or(p.payload(f)); f.IsInf(x) {
			p.fail("a signalling NaN needs a payload other than zero")
		}
	default:
		p.expected("a value")
	}
	if negative {
		x = f.Neg(x)
	}
	return kind.encode(x)
}

func (p *parser) payload(f softfloat.Format) softfloat.Bits {
	p.next()
	p.expect('(')
	digits, hex := strings.CutPrefix(p.text, "0x")
	if p.kind != tFloat || !hex || !all(digits, isHexDigit) {
		p.expected("a hexadecimal payload")
	}
	if digits = strings.TrimLeft(digits, "0"); len(digits) > 32 || hexBits("0"+digits).Len() > f.Prec-2 {
		p.fail("payload has more than %d bits", f.Prec-2)
	}
	if p.next(); p.kind != ')' {
		p.expected("')'")
	}
	return hexBits("0" + digits)
}
