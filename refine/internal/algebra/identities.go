package algebra

import "slices"

// An identity defines a function by simpler ones.
type identity func(f *field, x []polynomial) polynomial

// definition returns the identity that defines a function, or nil. With the laws of exp, log and
// pow in power.go, and the symmetries and inverses below, these are all the facts in use.
func definition(name string) identity {
	switch name {
	case "sqrt":
		return func(f *field, x []polynomial) polynomial { return f.pow(x[0], f.literal(0.5)) }
	case "cbrt":
		return func(f *field, x []polynomial) polynomial { return f.cubeRoot(x[0]) }
	case "pow", "powi":
		return func(f *field, x []polynomial) polynomial { return f.pow(x[0], x[1]) }
	case "hypot", "cabs":
		return func(f *field, x []polynomial) polynomial {
			return f.pow(f.add(f.mul(x[0], x[0]), f.mul(x[1], x[1])), f.literal(0.5))
		}
	case "ldexp", "scalbn", "scalbln":
		return func(f *field, x []polynomial) polynomial { return f.mul(x[0], f.pow(f.literal(2), x[1])) }
	case "exp":
		return func(f *field, x []polynomial) polynomial { return polynomial{f.exp(x[0])} }
	case "exp2":
		return func(f *field, x []polynomial) polynomial { return f.pow(f.literal(2), x[0]) }
	case "exp10":
		return func(f *field, x []polynomial) polynomial { return f.pow(f.literal(10), x[0]) }
	case "expm1":
		return func(f *field, x []polynomial) polynomial { return f.add(polynomial{f.exp(x[0])}, f.literal(-1)) }
	case "log":
		return func(f *field, x []polynomial) polynomial { return f.log(x[0]) }
	case "log2":
		return func(f *field, x []polynomial) polynomial { return f.div(f.log(x[0]), f.log(f.literal(2))) }
	case "log10":
		return func(f *field, x []polynomial) polynomial { return f.div(f.log(x[0]), f.log(f.literal(10))) }
	case "log1p":
		return func(f *field, x []polynomial) polynomial { return f.log(f.add(x[0], f.literal(1))) }
	case "tan":
		return func(f *field, x []polynomial) polynomial { return f.div(f.call("sin", x), f.call("cos", x)) }
	}
	return nil
}

type symmetry uint8

const (
	asymmetric symmetry = iota
	odd                 // f(-x) = -f(x)
	even                // f(-x) = f(x)
)

// A function has these facts.
type facts struct {
	symmetry symmetry
	undoes   string // f(g(x)) = x wherever g(x) is defined
}

func factsOf(name string) (_ facts, known bool) {
	switch name {
	case "sin":
		return facts{odd, "asin"}, true
	case "cos":
		return facts{even, "acos"}, true
	case "tan":
		return facts{odd, "atan"}, true
	case "sinh":
		return facts{odd, "asinh"}, true
	case "cosh":
		return facts{even, "acosh"}, true
	case "tanh":
		return facts{odd, "atanh"}, true
	case "asinh":
		return facts{odd, "sinh"}, true
	case "atanh":
		return facts{odd, "tanh"}, true
	case "asin", "atan", "cbrt", "erf", "sinpi":
		return facts{symmetry: odd}, true
	case "cospi":
		return facts{symmetry: even}, true
	case "acos", "acosh", "atan2":
		return facts{}, true
	}
	return facts{}, false
}

// IsFunction reports whether an Expr may have the function that C calls name as its operation.
func IsFunction(name string) bool {
	_, known := factsOf(name)
	return known || definition(name) != nil
}

func (f *field) literal(x float64) polynomial { return f.constant(exactly(x)) }

func (f *field) div(p, q polynomial) polynomial { return f.mul(p, f.reciprocal(q)) }

func (f *field) call(name string, x []polynomial) polynomial {
	facts, _ := factsOf(name)
	x = slices.Clone(x)
	x[0] = x[0].pruned()
	if facts.symmetry != asymmetric && len(x[0]) > 0 && x[0][0].mid.Sign() < 0 {
		mirrored := f.call(name, []polynomial{x[0].neg()})
		if facts.symmetry == odd {
			return mirrored.neg()
		}
		return mirrored
	}
	// A target may not bring in an inverse, which could be undefined where the source is not.
	if len(x[0]) == 1 && f.near(x[0][0].number, f.unit) && !f.inTarget {
		for _, inner := range x[0][0].factors {
			if inner.v.kind == facts.undoes && f.valueOf(inner.v).monomial == x[0][0].monomial && f.valueOf(inner.v).isOne() {
				return inner.v.args[0]
			}
		}
	}
	if define := definition(name); define != nil {
		return define(f, x)
	}
	if len(x) == 1 && len(x[0]) == 1 && x[0][0].monomial == f.one && (x[0][0].radius == nil || f.folding == inResults) {
		return f.constant(f.folded(f.ofFunction(evaluate(name, x[0][0].mid))))
	}
	if facts.symmetry == even && len(x[0]) == 1 {
		x[0] = f.abs(x[0])
	}
	return polynomial{f.valueOf(f.variable(variable{kind: name, args: x}))}
}
