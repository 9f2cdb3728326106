package algebra

import (
	"math"
	"math/rand/v2"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
)

// A Finding is what came of running two expressions on numbers.
type Finding uint8

// The findings, the gravest last.
const (
	Agree   Finding = iota
	NewPole         // the target divides by zero, and so fails, where the source has a value
	Differ
)

// Try runs two expressions that Compare calls equal: on ordinary numbers, on zeros, and wherever a
// divisor of the target vanishes. Normal forms cancel common factors, so only this sees a pole.
// With positiveBase it leaves out the points at which a power of the source has another base.
func Try(source, target *Expr, precision int, positiveBase bool) (worst Finding) {
	t := &trial{index: map[*Expr]int{}}
	from := t.add(source)
	ofSource := len(t.nodes)
	to := t.add(target)
	tolerance := math.Ldexp(64, -min(precision, 48))
	for point := range t.points(ofSource) {
		t.run(point)
		u, v := t.nodes[from], t.nodes[to]
		switch {
		case !isFinite(u.value) && !u.metPole && v.metPole:
			worst = NewPole // the source may have a value at this pole for other atoms
		case !isFinite(u.value) || u.metPole || positiveBase && u.metOddBase:
		case isFinite(v.value) && !v.metPole && math.Abs(u.value-v.value) > tolerance*(u.scale+v.scale):
			return Differ
		case v.metPoison, v.metPole && !(math.Abs(u.value-v.value) <= tolerance*(1+u.scale)):
			worst = NewPole
		}
	}
	return worst
}

// A trial holds expressions with operands before their users.
type trial struct {
	nodes []node
	index map[*Expr]int
	atoms []int
}

type node struct {
	*Expr
	args  []int
	value float64
	// scale times the unit of rounding bounds the error of value.
	scale float64
	// Set if it or an operand is at a pole, or is a power whose base is not positive.
	metPole, metOddBase bool
	// metPoison is set if a pole's infinity has come to an operation with ninf. No later division absorbs that.
	metPoison bool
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
		n.metPole, n.metOddBase, n.metPoison = false, false, false
		for j, arg := range n.args {
			x[j] = t.nodes[arg].value
			n.metPoison = n.metPoison || t.nodes[arg].metPoison
			n.metPole, n.metOddBase = n.metPole || t.nodes[arg].metPole, n.metOddBase || t.nodes[arg].metOddBase
		}
		n.value = compute(n.Op, x)
		n.scale = max(math.Abs(n.value), smallestScale)
		for j, arg := range n.args {
			const step = 0x1p-30
			moved := x
			moved[j] += step * t.nodes[arg].scale
			n.scale += math.Abs(compute(n.Op, moved)-n.value) / step
		}
		// A root that is found numerically is never hit exactly.
		if (n.Op == Add || n.Op == FMA) && math.Abs(n.value) < 0x1p-46*n.scale && isFinite(n.scale) {
			n.value = 0
		}
		if j := PoleOperand(n.Op); j >= 0 && x[j] == 0 && !isFinite(n.value) || n.Op == "log1p" && !isFinite(n.value) && math.Abs(1+x[0]) < 0x1p-40 {
			n.metPole = true
		}
		if n.metPole && n.Flags&ir.NInf != 0 && !isFinite(n.value+x[0]+x[1]+x[2]) {
			n.metPoison = true
		}
		n.metOddBase = n.metOddBase || (n.Op == "pow" || n.Op == "powi") && x[0] <= 0
	}
}

// PoleOperand returns the operand at whose zero an operation may have a pole, or -1.
func PoleOperand(op string) int {
	switch op {
	case Div:
		return 1
	case "pow", "powi", "log", "log2", "log10":
		return 0
	}
	return -1
}

// points yields values for the atoms. The nodes from ofSource on are the target's alone.
func (t *trial) points(ofSource int) func(func([]float64) bool) {
	return func(yield func([]float64) bool) {
		random, roots := rand.New(rand.NewPCG(7, 8)), t.divisorParts(ofSource)
		for round, integer := range []float64{0, 1, 2, -1} {
			point := make([]float64, len(t.atoms))
			for i, atom := range t.atoms {
				point[i] = 0.2 + 0.7*random.Float64() + float64(round%2)
				if t.nodes[atom].Integer {
					point[i] = integer
				} else if !t.nodes[atom].NonNegative && (round == 3 || round == 2 && random.IntN(2) == 0) {
					point[i] = -point[i]
				}
			}
			if !yield(point) {
				return
			}
			for _, root := range roots[:min(len(roots), budget.DivisorRoots)] {
				if !yield(t.zeroOf(root[0], root[1], slices.Clone(point))) {
					return
				}
			}
		}
		yield(make([]float64, len(t.atoms)))
	}
}

// divisorParts lists each part of a divisor that may vanish by itself, with each of its atoms.
func (t *trial) divisorParts(first int) (all [][2]int) {
	seen := map[*Expr]bool{}
	for _, n := range t.nodes[first:] {
		j := PoleOperand(n.Op)
		if j < 0 {
			continue
		}
		for _, part := range n.Args[j].parts() {
			if seen[part] || slices.Contains([]string{Mul, Div, Neg, Abs}, part.Op) {
				continue
			}
			seen[part] = true
			for _, x := range part.parts() {
				if x.Op == Atom {
					all = append(all, [2]int{t.index[part], slices.Index(t.atoms, t.index[x])})
				}
			}
		}
	}
	return all
}

// zeroOf moves one atom of a point toward a zero of a node, by the secant method.
func (t *trial) zeroOf(node, atom int, point []float64) []float64 {
	const steps = 12
	at := func(x float64) float64 {
		point[atom] = x
		t.run(point)
		return t.nodes[node].value
	}
	x0, x1 := point[atom], 0.0
	y0, y1 := at(x0), at(x1)
	if !isFinite(y1) {
		x1 = x0 + 0.5
		y1 = at(x1)
	}
	for i := 0; i < steps && y1 != 0 && y1 != y0 && isFinite(y1-y0); i++ {
		x0, y0, x1 = x1, y1, x1-y1*(x1-x0)/(y1-y0)
		y1 = at(x1)
	}
	if n := t.nodes[t.atoms[atom]]; n.Integer {
		point[atom] = math.Round(x1)
	} else if n.NonNegative {
		point[atom] = math.Abs(x1)
	}
	return point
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
