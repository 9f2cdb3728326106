package semantics

import (
	"fmt"
	"slices"
	"sync"

	"fpverify/internal/float/elementary"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

// An inexact function of libm is one unknown function for both runs, wrapped in the facts of
// libm_facts.go. What more a proof may assume stands in libm_assumptions.go.

func elementaryFunctions() family {
	all := family{
		"llvm.sincos":   lanewisePair(sineAndCosine("sin", "cos")),
		"llvm.sincospi": lanewisePair(sineAndCosine("sinpi", "cospi")),
	}
	for _, name := range []string{
		"sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "exp2", "exp10", "log", "log2", "log10", "pow", "powi",
	} {
		all["llvm."+name] = inexact(name)
	}
	return all
}

func inexact(name string) operation {
	return lanewise(func(s *site, x []Lane) Lane { return s.approximate(name, x) })
}

func sineAndCosine(sine, cosine string) func(*site, []Lane) (Lane, Lane) {
	return func(s *site, x []Lane) (Lane, Lane) { return s.approximate(sine, x), s.approximate(cosine, x) }
}

// approximate returns the result of an inexact function.
func (s *site) approximate(name string, operands []Lane) Lane {
	return s.compute(operands[0].Type, func(s *site, x []*smt.Term) *smt.Term {
		number := s.valueOf(application{name, operands[0].Type, x, s.tag()})
		if len(x) == 1 {
			return number
		}
		// As in pow(1, NaN), a NaN may leave the result a number.
		return s.nanIfSignalled(number, slices.DeleteFunc(slices.Clone(operands), func(x Lane) bool { return !x.IsFloat() })...)
	}, operands...)
}

// An application is an inexact function at its arguments.
type application struct {
	name  string
	float *ir.Type
	args  []*smt.Term
	key   key // for its choices
}

// valueOf returns the number that a call gives.
func (s *site) valueOf(a application) *smt.Term {
	b, x := s.B, a.args[0]
	switch a.name {
	case "powi":
		a.args = []*smt.Term{x, b.SExt(a.args[1], max(64, a.args[1].Width()))}
	case "hypot":
		// Annex F has the signs and the order of the sides make no difference.
		x, y := b.FAbs(x), b.FAbs(a.args[1])
		if y.ID < x.ID {
			x, y = y, x
		}
		a.args = []*smt.Term{b.Ite(b.FLess(x, y), y, x), b.Ite(b.FLess(x, y), x, y)}
	}
	if narrowed := s.throughWiderType(a); narrowed != nil {
		return narrowed
	}
	x, y, e := a.args[0], a.args[len(a.args)-1], sync.OnceValue(func() *smt.Term { return s.estimateOf(a) })
	var value *smt.Term
	switch a.name {
	case "pow", "powi":
		value = s.powerFacts(x, y, e)
	case "atan2":
		value = s.atan2Facts(x, y, e)
	case "hypot":
		value = s.hypotFacts(x, y, e)
	default:
		value = s.unaryFacts(a.name, x, e)
	}
	return s.orSimplerForm(a, value)
}

// parity says how the function treats the sign of its first argument, in magnitude at least.
func (a application) parity() parity {
	switch a.name {
	case "pow", "powi":
		return even
	case "atan2":
		return odd
	}
	p, _ := factsOf(a.name)
	return p
}

// trueValue returns the correctly rounded value in a format, for the magnitude of the first
// argument if the function has a parity.
func (a application) trueValue(f softfloat.Format, args []smt.Value) softfloat.Bits {
	var floats []softfloat.Bits
	for i, arg := range args {
		if a.name != "powi" || i == 0 {
			floats = append(floats, arg.Bits)
		}
	}
	if a.parity() != neither {
		floats[0] = f.Abs(floats[0])
	}
	if a.name == "powi" {
		return elementary.Powi(f, floats[0], int64(args[1].Lo))
	}
	y, _ := elementary.Eval(a.name, f, floats...)
	return y
}

// estimateOf returns the unknown function's value, before the facts bound it.
func (s *site) estimateOf(a application) *smt.Term {
	f, args := a.args[0].Format(), slices.Clone(a.args)
	if args[len(args)-1].Width() > 64 && a.name == "powi" {
		unsupported("llvm.powi with an exponent of over 64 bits")
	}
	if s.ignoresSign(a) {
		args[0] = s.B.FAbs(args[0])
	}
	name := fmt.Sprint(a.name, " on ", a.float)
	if s.rounding != softfloat.NearestEven {
		name += " under " + roundingNames[s.rounding]
	}
	unknown := smt.Function{Name: name, Result: smt.Float(f), Marks: Approximate | Input, Guess: guessOf(a.name, f)}
	return s.nearTrueValues(a, s.apply(unknown, args...))
}

// guessOf returns a function's true values. It remembers some, as a search meets the same often.
func guessOf(name string, f softfloat.Format) func([]smt.Value) smt.Value {
	const most = 1 << 12
	var lock sync.Mutex
	known := map[[2]smt.Value]smt.Value{}
	return func(args []smt.Value) smt.Value {
		lock.Lock()
		defer lock.Unlock()
		at := [2]smt.Value{args[0], args[len(args)-1]}
		y, ok := known[at]
		if !ok {
			if y = smt.Number(f, application{name: name}.trueValue(f, args)); len(known) < most {
				known[at] = y
			}
		}
		return y
	}
}
