package libm

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"fpverify/internal/float/elementary"
	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/ops"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// An inexact function of libm is one unknown function for both runs, wrapped in the facts of
// facts.go. What more a proof may assume stands in assumptions.go.
func init() {
	all := core.Family{
		"llvm.sincos":   {Run: core.LanewisePair(sineAndCosine("sin", "cos")), Type: "FF:F", Libm: "sincos", Inexact: true},
		"llvm.sincospi": {Run: core.LanewisePair(sineAndCosine("sinpi", "cospi")), Type: "FF:F", Inexact: true},
		"llvm.exp10":    {Run: inexact("exp10"), Type: "F:F", Libm: "exp10", Inexact: true},
		"llvm.atan2":    {Run: inexact("atan2"), Type: "F:FF", Constrained: "rx", Libm: "atan2", Inexact: true},
		"llvm.pow":      {Run: inexact("pow"), Type: "F:FF", Constrained: "rx", Libm: "pow", Inexact: true},
		"llvm.powi":     {Run: inexact("powi"), Type: "F:Fk", Constrained: "rx", Inexact: true},
		"hypot":         {Run: inexact("hypot"), Type: "F:FF", Libm: "hypot", Inexact: true},
	}
	for name := range strings.FieldsSeq("sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 log10") {
		all["llvm."+name] = core.Description{Run: inexact(name), Type: "F:F", Constrained: "rx", Libm: name, Inexact: true}
	}
	for name := range strings.FieldsSeq("sinpi cospi asinh acosh atanh expm1 log1p cbrt erf") {
		all[name] = core.Description{Run: inexact(name), Type: "F:F", Libm: name, Inexact: true}
	}
	ops.Define(all)
}

func inexact(name string) core.Operation {
	return core.Lanewise(func(s *core.Site, x []val.Lane) val.Lane { return approximate(s, name, x) })
}

func sineAndCosine(sine, cosine string) func(*core.Site, []val.Lane) (val.Lane, val.Lane) {
	return func(s *core.Site, x []val.Lane) (val.Lane, val.Lane) {
		return approximate(s, sine, x), approximate(s, cosine, x)
	}
}

// approximate returns the result of an inexact function.
func approximate(s *core.Site, name string, operands []val.Lane) val.Lane {
	return ops.Compute(s, operands[0].Type, func(s *core.Site, x []*smt.Term) *smt.Term {
		number := valueOf(s, application{name, operands[0].Type, x, s.Tag()})
		if len(x) == 1 {
			return number
		}
		// As in pow(1, NaN), a NaN may leave the result a number.
		return ops.NanIfSignalled(s, number, slices.DeleteFunc(slices.Clone(operands), func(x val.Lane) bool { return !x.IsFloat() })...)
	}, operands...)
}

// An application is an inexact function at its arguments.
type application struct {
	name  string
	float *ir.Type
	args  []*smt.Term
	key   core.Key // for its choices
}

// valueOf returns the number that a call gives.
func valueOf(s *core.Site, a application) *smt.Term {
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
	if narrowed := throughWiderType(s, a); narrowed != nil {
		return narrowed
	}
	x, y, e := a.args[0], a.args[len(a.args)-1], sync.OnceValue(func() *smt.Term { return estimateOf(s, a) })
	var value *smt.Term
	switch a.name {
	case "pow", "powi":
		value = powerFacts(s.World, x, y, e)
	case "atan2":
		value = atan2Facts(s, x, y, e)
	case "hypot":
		value = hypotFacts(s.World, x, y, e)
	default:
		value = unaryFacts(s.World, a.name, x, s.Rounding, e)
	}
	return orSimplerForm(s, a, value)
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
func estimateOf(s *core.Site, a application) *smt.Term {
	f, args := a.args[0].Format(), slices.Clone(a.args)
	if args[len(args)-1].Width() > 64 && a.name == "powi" {
		unsupported.Raise("llvm.powi with an exponent of over 64 bits")
	}
	if ignoresSign(s, a) {
		args[0] = s.B.FAbs(args[0])
	}
	name := fmt.Sprint(a.name, " on ", a.float)
	if s.Rounding != softfloat.NearestEven {
		name += " under " + core.RoundingNames[s.Rounding]
	}
	unknown := smt.Function{Name: name, Result: smt.Float(f), Marks: core.Approximate | core.Input, Guess: guessOf(a.name, f)}
	return nearTrueValues(s, a, s.Apply(unknown, args...))
}

// guesses remembers true values for all pairs, as searches meet the same arguments often. It is
// emptied when it is full.
var guesses = struct {
	sync.Mutex
	known map[guess]smt.Value
}{known: map[guess]smt.Value{}}

type guess struct {
	name   string
	format softfloat.Format
	x, y   softfloat.Bits
}

// guessOf returns a function's true values.
func guessOf(name string, f softfloat.Format) func([]smt.Value) smt.Value {
	const most = 1 << 16
	return func(args []smt.Value) smt.Value {
		at := guess{name, f, args[0].Bits, args[len(args)-1].Bits}
		guesses.Lock()
		y, ok := guesses.known[at]
		guesses.Unlock()
		if ok {
			return y
		}
		y = smt.Number(f, application{name: name}.trueValue(f, args))
		guesses.Lock()
		defer guesses.Unlock()
		if len(guesses.known) == most {
			clear(guesses.known)
		}
		guesses.known[at] = y
		return y
	}
}
