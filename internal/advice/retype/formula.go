package retype

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// maxFormulaBits bounds every number in a formula. The extremes of fp128 take half as many.
const maxFormulaBits = 1 << 15

func whole(n int) *big.Rat { return big.NewRat(int64(n), 1) }

// properties are what a formula may say of a type. The extremes have the names that APFloat gives them.
var properties = map[string]func(t *ir.Type, f softfloat.Format) *big.Rat{
	"p":               func(_ *ir.Type, f softfloat.Format) *big.Rat { return whole(f.Prec) },
	"emin":            func(_ *ir.Type, f softfloat.Format) *big.Rat { return whole(f.MinExp()) },
	"emax":            func(_ *ir.Type, f softfloat.Format) *big.Rat { return whole(f.MaxExp()) },
	"bits":            func(t *ir.Type, _ softfloat.Format) *big.Rat { return whole(t.Bits) },
	"largest":         func(_ *ir.Type, f softfloat.Format) *big.Rat { return f.Rat(f.Max()) },
	"smallest":        func(_ *ir.Type, f softfloat.Format) *big.Rat { return f.Rat(softfloat.Bits{Lo: 1}) },
	"smallest_normal": func(_ *ir.Type, f softfloat.Format) *big.Rat { return f.Rat(f.MinNormal()) },
}

var token = regexp.MustCompile(`[0-9]+(\.[0-9]+)?|\w+|\S`)

// A formula is read and computed at once, in exact arithmetic.
type formula struct {
	tokens []string
	substitution
	// subject is the type of a property that names none, or nil if that is not clear.
	subject *ir.Type
	// err is the first fault. The values that follow it mean nothing.
	err error
}

// evaluate returns the value of a formula at the types that replace the written ones.
func (s substitution) evaluate(text string, of *ir.Type) (*big.Rat, error) {
	f := &formula{tokens: token.FindAllString(text, -1), substitution: s}
	if of.Kind == ir.FloatType {
		f.subject = of
	} else if len(s.from) == 1 {
		f.subject = ir.FloatOf(s.from[0])
	}
	value := f.sum()
	if len(f.tokens) > 0 {
		f.fail("expected an operator at %q", f.tokens[0])
	}
	return value, f.err
}

func (f *formula) fail(format string, args ...any) *big.Rat {
	if f.tokens = nil; f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
	return whole(1)
}

func (f *formula) next() (word string) {
	if len(f.tokens) > 0 {
		word, f.tokens = f.tokens[0], f.tokens[1:]
	}
	return word
}

func (f *formula) accept(word string) bool {
	return len(f.tokens) > 0 && f.tokens[0] == word && f.next() != ""
}

func (f *formula) expect(word string) {
	if !f.accept(word) {
		f.fail("expected %q", word)
	}
}

func size(x *big.Rat) int { return max(x.Num().BitLen(), x.Denom().BitLen()) }

func (f *formula) bounded(x *big.Rat) *big.Rat {
	if size(x) > maxFormulaBits {
		return f.fail("a number is too large")
	}
	return x
}

func (f *formula) sum() *big.Rat {
	for x := f.product(); ; x = f.bounded(x) {
		switch {
		case f.accept("+"):
			x.Add(x, f.product())
		case f.accept("-"):
			x.Sub(x, f.product())
		default:
			return x
		}
	}
}

func (f *formula) product() *big.Rat {
	for x := f.power(); ; x = f.bounded(x) {
		switch {
		case f.accept("*"):
			x.Mul(x, f.power())
		case f.accept("/"):
			x.Mul(x, f.inverse(f.power()))
		default:
			return x
		}
	}
}

func (f *formula) inverse(x *big.Rat) *big.Rat {
	if x.Sign() == 0 {
		return f.fail("division by zero")
	}
	return x.Inv(x)
}

func (f *formula) power() *big.Rat {
	if f.accept("-") {
		x := f.power()
		return x.Neg(x)
	}
	base := f.atom()
	if !f.accept("^") {
		return base
	}
	exponent := f.power()
	if !exponent.IsInt() {
		return f.fail("an exponent is not an integer")
	}
	n := new(big.Int).Abs(exponent.Num())
	if n.Cmp(big.NewInt(int64(maxFormulaBits/max(1, size(base)-1)))) > 0 {
		return f.fail("a number is too large")
	}
	if exponent.Sign() < 0 {
		base = f.inverse(base)
	}
	return base.SetFrac(new(big.Int).Exp(base.Num(), n, nil), new(big.Int).Exp(base.Denom(), n, nil))
}

func (f *formula) atom() *big.Rat {
	switch word := f.next(); {
	case word == "(":
		defer f.expect(")")
		return f.sum()
	case word == "floor" || word == "ceil":
		x := f.arguments(1)[0]
		n, rest := new(big.Int).DivMod(x.Num(), x.Denom(), new(big.Int))
		if word == "ceil" && rest.Sign() != 0 {
			n.Add(n, big.NewInt(1))
		}
		return x.SetInt(n)
	case word == "min":
		return slices.MinFunc(f.arguments(2), (*big.Rat).Cmp)
	case word == "max":
		return slices.MaxFunc(f.arguments(2), (*big.Rat).Cmp)
	case properties[word] != nil:
		return f.property(word)
	case word == "":
		return f.fail("expected a number at the end")
	case word[0] >= '0' && word[0] <= '9':
		x, _ := new(big.Rat).SetString(word)
		return x
	default:
		return f.fail("%q is no number, function or property of a type", word)
	}
}

func (f *formula) arguments(count int) (list []*big.Rat) {
	for _, before := range []string{"(", ","}[:count] {
		f.expect(before)
		list = append(list, f.sum())
	}
	f.expect(")")
	return list
}

var errNoPrecision = errors.New("ppc_fp128 has no fixed precision")

func (f *formula) property(name string) *big.Rat {
	written := f.subject
	if f.accept("(") {
		word := f.next()
		at := slices.IndexFunc(f.from, func(kind ir.FloatKind) bool { return kind.String() == word })
		if f.expect(")"); at < 0 {
			return f.fail("%q is no floating-point type of the pair", word)
		}
		written = ir.FloatOf(f.from[at])
	}
	if written == nil {
		return f.fail("say which type is meant, as in %s(float)", name)
	}
	t := f.scalar(written)
	if t.Float == ir.PPCFP128 && name != "bits" {
		return f.fail("%w", errNoPrecision)
	}
	return properties[name](t, edit.Format(t.Float))
}
