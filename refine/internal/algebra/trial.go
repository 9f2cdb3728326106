package algebra

import (
	"math"
	"math/rand/v2"
	"slices"

	"fpverify/internal/budget"
)

// Agree runs two expressions that Compare calls equal, on ordinary numbers and on zeros. It reports
// whether they agree wherever both have a value. With positiveBase it leaves out the points at which a
// power of the source has another base, and some point must be left: else that premise may never hold.
func Agree(source, target *Expr, precision int, positiveBase bool) bool {
	t := &trial{index: map[*Expr]int{}}
	from, to := t.add(source), t.add(target)
	tolerance, mayHold := math.Ldexp(64, -min(precision, 48)), !positiveBase
	for point := range t.points {
		t.run(point)
		if u, v := t.nodes[from], t.nodes[to]; !positiveBase || !u.metOddBase {
			if math.Abs(u.value-v.value) > tolerance*(u.scale+v.scale) {
				return false
			}
			mayHold = true
		}
	}
	return mayHold
}

// A trial holds expressions with operands before their users.
type trial struct {
	nodes []node
	index map[*Expr]int
	atoms []int
}

type node struct {
	*Expr
	args []int
	// value is NaN if it or an operand is not finite.
	value float64
	// scale times the unit of rounding bounds the error of value.
	scale float64
	// metOddBase is set if it or an operand is a power whose base is not positive.
	metOddBase bool
}

// smallestScale allows for the digits that a double loses in underflow.
const smallestScale = 0x1p-1000

func (t *trial) add(e *Expr) int {
	if i, known := t.index[e]; known {
		return i
	}
	n := node{Expr: e}
	for _, arg := range e.Args {
		n.args = append(n.args, t.add(arg))
	}
	switch e.Op {
	case Atom:
		t.atoms = append(t.atoms, len(t.nodes))
	case Constant:
		if n.value, _ = e.Value.Float64(); e.Value.Sign() != 0 && math.Abs(n.value) < smallestScale {
			n.value = math.NaN() // doubles cannot try this expression
		}
		n.scale = math.Abs(n.value)
	}
	t.index[e], t.nodes = len(t.nodes), append(t.nodes, n)
	return len(t.nodes) - 1
}

// run evaluates every node, with a value for each atom.
func (t *trial) run(point []float64) {
	for i, atom := range t.atoms {
		t.nodes[atom].value = point[i]
	}
	for i := range t.nodes {
		n := &t.nodes[i]
		if len(n.args) == 0 {
			continue
		}
		var x [3]float64
		n.metOddBase = false
		for j, arg := range n.args {
			x[j], n.metOddBase = t.nodes[arg].value, n.metOddBase || t.nodes[arg].metOddBase
		}
		if n.value = compute(n.Op, x); !isFinite(n.value + x[0] + x[1] + x[2]) {
			n.value = math.NaN()
		}
		n.scale = max(math.Abs(n.value), smallestScale)
		for j, arg := range n.args {
			const step = 0x1p-30
			moved := x
			moved[j] += step * t.nodes[arg].scale
			n.scale += math.Abs(compute(n.Op, moved)-n.value) / step
		}
		n.metOddBase = n.metOddBase || isPower(n.Expr) && !(x[0] > 0)
	}
}

// points yields values for the atoms: ordinary ones, and those with one atom or all of them zero.
func (t *trial) points(yield func([]float64) bool) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, round := range []struct{ least, integer, negatives float64 }{{0.2, 0, 0}, {1.2, 1, 0}, {0.2, 2, 0.5}, {1.2, -1, 1}, {100, 3, 0}} {
		point := make([]float64, len(t.atoms))
		for i, atom := range t.atoms {
			point[i] = round.least + 0.7*random.Float64()
			if t.nodes[atom].Integer {
				point[i] = round.integer
			} else if !t.nodes[atom].NonNegative && random.Float64() < round.negatives {
				point[i] = -point[i]
			}
		}
		if !yield(point) {
			return
		}
		for i := range min(len(point), budget.ZeroedAtoms) {
			if !yield(slices.Replace(slices.Clone(point), i, i+1, 0)) {
				return
			}
		}
	}
	yield(make([]float64, len(t.atoms)))
}

func isFinite(x float64) bool { return x-x == 0 }

// compute applies an operation in the machine's doubles.
func compute(op string, x [3]float64) float64 {
	switch op {
	case Neg:
		return -x[0]
	case Convert:
		return x[0]
	case Add:
		return x[0] + x[1]
	case Mul:
		return x[0] * x[1]
	case Div:
		return x[0] / x[1]
	case FMA:
		return math.FMA(x[0], x[1], x[2])
	case "pow", "powi":
		return math.Pow(x[0], x[1])
	case "atan2":
		return math.Atan2(x[0], x[1])
	case "hypot", "cabs":
		return math.Hypot(x[0], x[1])
	case "ldexp", "scalbn", "scalbln":
		return x[0] * math.Exp2(x[1])
	}
	return ofOneArgument[op](x[0])
}

var ofOneArgument = map[string]func(float64) float64{
	Abs: math.Abs, "sqrt": math.Sqrt, "cbrt": math.Cbrt, "erf": math.Erf,
	"exp": math.Exp, "exp2": math.Exp2, "exp10": func(x float64) float64 { return math.Pow(10, x) }, "expm1": math.Expm1,
	"log": math.Log, "log2": math.Log2, "log10": math.Log10, "log1p": math.Log1p,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	"sinpi": func(x float64) float64 { return math.Sin(math.Pi * x) }, "cospi": func(x float64) float64 { return math.Cos(math.Pi * x) },
}
