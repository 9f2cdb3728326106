package algebra

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"fpverify/internal/ir"
)

const precision = 53

// atoms are the variables of the tests; n is an integer.
type atoms map[string]*Expr

func newAtoms() atoms {
	all := atoms{}
	for _, name := range []string{"x", "y", "z", "n"} {
		all[name] = &Expr{Op: Atom, Free: true, Integer: name == "n"}
	}
	return all
}

// parse reads an expression in Go's syntax.
func (a atoms) parse(t *testing.T, text string) *Expr {
	t.Helper()
	node, err := parser.ParseExpr(text)
	if err != nil {
		t.Fatal(err)
	}
	return a.convert(node)
}

func step(op string, args ...*Expr) *Expr {
	if op == Neg || op == Abs {
		return &Expr{Op: op, Args: args}
	}
	return &Expr{Op: op, Args: args, Precision: precision}
}

func (a atoms) convert(node ast.Expr) *Expr {
	switch n := node.(type) {
	case *ast.Ident:
		return a[n.Name]
	case *ast.BasicLit:
		value, _ := strconv.ParseFloat(n.Value, 64)
		return &Expr{Op: Constant, Value: big.NewFloat(value)}
	case *ast.ParenExpr:
		return a.convert(n.X)
	case *ast.UnaryExpr:
		return step(Neg, a.convert(n.X))
	case *ast.BinaryExpr:
		if n.Op == token.SUB {
			return step(Add, a.convert(n.X), step(Neg, a.convert(n.Y)))
		}
		return step(map[token.Token]string{token.ADD: Add, token.MUL: Mul, token.QUO: Div}[n.Op], a.convert(n.X), a.convert(n.Y))
	}
	call := node.(*ast.CallExpr)
	e := step(call.Fun.(*ast.Ident).Name)
	for _, arg := range call.Args {
		e.Args = append(e.Args, a.convert(arg))
	}
	return e
}

var unary = map[string]func(float64) float64{
	Neg: func(x float64) float64 { return -x }, Abs: math.Abs, "sqrt": math.Sqrt, "cbrt": math.Cbrt, "erf": math.Erf,
	"exp": math.Exp, "exp2": math.Exp2, "exp10": func(x float64) float64 { return math.Pow(10, x) }, "expm1": math.Expm1,
	"log": math.Log, "log2": math.Log2, "log10": math.Log10, "log1p": math.Log1p,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	"sinpi": func(x float64) float64 { return math.Sin(math.Pi * x) }, "cospi": func(x float64) float64 { return math.Cos(math.Pi * x) },
}

// value evaluates e with Go's math package. It is NaN if any part is undefined or very large.
func value(e *Expr, at map[*Expr]float64) float64 {
	var x [3]float64
	for i, arg := range e.Args {
		if x[i] = value(arg, at); !(math.Abs(x[i]) < 1e4) {
			return math.NaN()
		}
	}
	switch e.Op {
	case Atom:
		return at[e]
	case Constant:
		v, _ := e.Value.Float64()
		return v
	case Add:
		return x[0] + x[1]
	case Mul:
		return x[0] * x[1]
	case Div:
		return x[0] / x[1]
	case FMA:
		return x[0]*x[1] + x[2]
	case "pow", "powi":
		return math.Pow(x[0], x[1])
	case "hypot", "cabs":
		return math.Hypot(x[0], x[1])
	case "ldexp", "scalbn", "scalbln":
		return math.Ldexp(x[0], int(x[1]))
	}
	return unary[e.Op](x[0])
}

// agree compares two expressions at points where both are defined, and counts those points.
func (a atoms) agree(source, target *Expr) (same bool, points int) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		at := map[*Expr]float64{a["n"]: float64(random.IntN(7) - 3)}
		for _, name := range []string{"x", "y", "z"} {
			v := 0.1 + 2.4*random.Float64()
			if i%4 == 0 && name == "y" {
				v = math.Ceil(v)
			}
			if random.IntN(2) == 0 {
				v = -v
			}
			at[a[name]] = v
		}
		if u, v := value(source, at), value(target, at); math.Abs(u) < 1e4 && math.Abs(v) < 1e4 {
			if points++; math.Abs(u-v) > 1e-7*(1+math.Abs(u)) {
				return false, points
			}
		}
	}
	return true, points
}

func relate(source, target *Expr) (Relation, bool) {
	reading := Read(source, precision)
	if reading == nil {
		return Unrelated, false
	}
	return reading.Compare(target)
}

// Each identity must be derived, and must hold numerically.
func TestIdentities(t *testing.T) {
	identities := [][2]string{
		{"(x+y)*(x-y)", "x*x - y*y"}, {"x/y/z", "x/(y*z)"}, {"1/x + 1/y", "(x+y)/(x*y)"}, {"(x*x-1)/(x+1)", "x-1"},
		{"fma(x, y, z)", "x*y + z"}, {"x/3*5", "x*1.6666666666666667"}, {"x*0.1*3", "x*0.30000000000000004"},
		{"x*0.1", "x/10"}, {"pow(x, 0.1)*x", "pow(x, 1.1)"}, {"y/((x+0.3)*0.1)", "y/(x*0.1+0.03)"}, {"cbrt(x*x)", "pow(x*x, 0.3333333333333333)"},
		{"fabs(x)*fabs(y)", "fabs(x*y)"}, {"fabs(x-y)", "fabs(y-x)"},
		{"sqrt(x*x*y)", "fabs(x)*sqrt(y)"}, {"sqrt(x)*sqrt(y)", "sqrt(x*y)"}, {"(x+y)/sqrt(x+y)", "sqrt(x+y)"},
		{"sqrt(-x)*sqrt(-x)", "-x"}, {"x/sqrt(y/z)", "x*sqrt(z/y)"}, {"sqrt(4*x+4*y)", "2*sqrt(x+y)"},
		{"hypot(x, y)", "sqrt(x*x+y*y)"}, {"pow(x, 0.6666666666666666)", "cbrt(x)*cbrt(x)"}, {"cbrt(x*x*x)", "x"}, {"cabs(0, y)", "fabs(y)"},
		{"pow(x, y)*x", "pow(x, y+1)"}, {"pow(x, y)*pow(z, y)", "pow(x*z, y)"}, {"1/pow(x, y)", "pow(x, -y)"},
		{"pow(x, 2.5)", "x*x*sqrt(x)"}, {"pow(x, 0.3)*pow(x, 0.4)", "pow(x, 0.7)"}, {"pow(-2, n)*-2", "pow(-2, n+1)"},
		{"powi(x, n)/x", "powi(x, n-1)"}, {"pow(exp(x), y)", "exp(x*y)"}, {"pow(8, x)", "exp2(3*x)"},
		{"ldexp(x, n)", "x*exp2(n)"}, {"scalbn(scalbln(x, n), 3)", "ldexp(8*x, n)"},
		{"exp(x)*exp(y)", "exp(x+y)"}, {"exp2(x+1)", "2*exp2(x)"}, {"exp10(x)", "exp(x*2.302585092994046)"}, {"expm1(x)", "exp(x)-1"},
		{"exp(log(x))", "x"}, {"log2(exp2(x))", "x"}, {"log10(exp(x))", "x*0.4342944819032518"}, {"log1p(x)", "log(1+x)"},
		{"log(x)+log(y)", "log(x*y)"}, {"log(pow(x, y))", "y*log(x)"},
		{"sin(x)/cos(x)", "tan(x)"}, {"sin(1)*x", "0.8414709848078965*x"}, {"cos(fabs(x))", "cos(x)"},
	}
	for name := range unary {
		switch facts, _ := factsOf(name); facts.symmetry {
		case odd:
			identities = append(identities, [2]string{name + "(-x)", "-" + name + "(x)"})
		case even:
			identities = append(identities, [2]string{name + "(-x)", name + "(x)"})
		}
		if facts, _ := factsOf(name); facts.undoes != "" {
			identities = append(identities, [2]string{name + "(" + facts.undoes + "(x))", "x"})
		}
	}
	for _, c := range identities {
		a := newAtoms()
		source, target := a.parse(t, c[0]), a.parse(t, c[1])
		relation, positiveBase := relate(source, target)
		if relation != Equal {
			t.Fatalf("%s = %s is not derived", c[0], c[1])
		}
		if stays, _ := Read(source, precision).StaysDefined(target, positiveBase); !stays || !Agree(source, target, precision, positiveBase) {
			t.Errorf("%s = %s fails its trial, or does not stay defined (%t)", c[0], c[1], stays)
		}
		if same, points := a.agree(source, target); !same || points < 10 {
			t.Errorf("%s = %s does not hold, after %d points", c[0], c[1], points)
		}
	}
}

// Each of these is false, or undefined somewhere that its source is defined.
func TestNearMisses(t *testing.T) {
	for _, c := range [][2]string{
		{"x*3*5", "x*15.000000000000002"}, {"x/3*5", "x*1.666666666666669"}, {"x + 1e-30", "x"}, {"x/(y+z)", "x/y + x/z"},
		{"sqrt(x*x)", "x"}, {"sqrt(x*y)", "sqrt(x)*sqrt(y)"}, {"x", "sqrt(x)*sqrt(x)"}, {"pow(x*x, 1.5)", "x*x*x"},
		{"log(x*x)", "2*log(x)"}, {"log(x*y)", "log(x)+log(y)"}, {"x", "exp(log(x))"}, {"log2(exp(x))", "x"},
		{"pow(x, y)", "pow(fabs(x), y)"}, {"pow(x*z, y)", "pow(x, y)*pow(z, y)"}, {"powi(-x, n)", "powi(x, n)"},
		{"atan(tan(x))", "x"}, {"asin(sin(x))", "x"}, {"acosh(cosh(x))", "x"}, {"x", "sin(asin(x))"}, {"acos(-x)", "acos(x)"},
		{"sin(fabs(x))", "sin(x)"}, {"fabs(x+y)", "fabs(x)+fabs(y)"}, {"x/(y-y)", "x/(z-z)"},
		{"pow(x, y*z)", "pow(pow(x, y), z)"}, {"pow(x, 2*x)*pow(y, 2*x)*pow(z, 2*x)", "pow(x*y, x)*pow(x*z, x)*pow(y*z, x)"},
		{"pow(powi(x, n), 2199023255553)", "pow(fabs(x), n*2199023255553)"},
		{"x*6/3", "x*2.0000000000000004"}, {"x/(3*y+z)", "x/(3.0000000000000004*y+z)"}, {"log2(exp2(x))", "x*1.0000000000000002"},
		{"sqrt(4*x)", "sqrt(x)*2.0000000000000004"},
		{"x/10", "x*0.09999999999999999"}, {"x/1.9", "x/1.9000000000000001"}, {"x*0.1*0.3*4", "x*0.12000000000000001"},
		{"y/(x*0.1+0.3)", "y/(x*0.10000000000000002+0.3)"}, {"exp2(x*0.1)*exp2(x*0.1)", "exp2(x*0.20000000000000004)"},
		{"x*0.9/0.7", "x*0.9000000000000001/0.7"}, {"log(x*1e300)", "log(x*1.00000000000001e300)"}, {"exp(x+1e-17)", "exp(x+5e-17)"},
		{"pow(x, 0.9)", "pow(x, 0.9000000000000001)"}, {"pow(x, 0.49999999999999994)", "sqrt(x)"}, {"pow(x, 0.33333333333333337)", "cbrt(x)"},
	} {
		a := newAtoms()
		if relation, _ := relate(a.parse(t, c[0]), a.parse(t, c[1])); relation == Equal {
			t.Errorf("%s = %s is derived", c[0], c[1])
		}
	}
}

// What is left of a cancellation is the exact coefficient, or the one of the written order.
func TestConstantsAfterCancellation(t *testing.T) {
	c, d := 10.1, 1000.1
	inOrder, exact := float64(c*3)-29, math.FMA(c, 3, -29)
	for _, p := range []struct {
		source, target string
		right          []float64
	}{
		{"x*10.1*3 - x*29", "x*%v", []float64{exact, inOrder}},
		{"x*10.1/3 - x*3.25", "x*%v", []float64{float64(c/3) - 3.25}},
		{"sqrt(x*10.1*3 - x*29)", "sqrt(x*%v)", []float64{exact, inOrder}},
		{"exp(x*10.1*3) / exp(x*29)", "exp(x*%v)", []float64{exact, inOrder}},
		{"x*10.1*3/(y+1)*(y+1) - x*29", "x*%v", []float64{exact}},
		{"(x*1000.1+y) * (y*3-x*3000)", "x*y*%v + y*y*3 - x*x*3000300", []float64{math.FMA(d, 3, -3000)}},
		{"exp2(x*10.1) / exp2(x*10)", "exp2(x*%v)", []float64{c - 10}},
		{"exp(x+10.1) * exp(y-10)", "exp(x+y+%v)", []float64{c - 10}},
		{"pow(x, 10.1) / pow(x, 10)", "pow(x, %v)", []float64{c - 10}},
		{"pow(x, 0.3) * pow(x, 0.7) * y", "x*pow(y, %v)", []float64{1}},
	} {
		for _, k := range p.right {
			for k, want := range map[float64]bool{k: true, k * (1 + 0x1p-50): false, k * (1 - 0x1p-50): false} {
				a, target := newAtoms(), fmt.Sprintf(p.target, k)
				if got, _ := relate(a.parse(t, p.source), a.parse(t, target)); got == Equal != want {
					t.Errorf("%s to %s: relation %d", p.source, target, got)
				}
			}
		}
	}
	a := newAtoms()
	if Read(a.parse(t, "x*1000.1*3*7 - x*21000"), precision).Differs(a.parse(t, fmt.Sprint("x*", float64(d*21)-21000))) {
		t.Error("another order of folding is refuted")
	}
}

func TestSlackOfFolds(t *testing.T) {
	for _, c := range []struct {
		precision      int
		source, target string
		want           bool
	}{
		{24, "powi(x*1.5, 32)", "powi(x, 32)*431439.875", true},
		{24, "powi(x*1.00000011920928955078125, 67108864)", "0", false},
		{8, "powi(x*1.0078125, 512)", "powi(x, 512)", false},
		{11, "powi(powi(x, n), 2049)", "powi(x, n*2048)", false},
		{24, "(x*1e8+x+y) * (y-x*1e8)", "(x*1e8+x*4+y) * (y-x*1e8)", false},
		{113, "x/3 + x*1e-33", "x/3", false},
	} {
		a, got := newAtoms(), Unrelated
		if reading := Read(a.parse(t, c.source), c.precision); reading != nil {
			got, _ = reading.Compare(a.parse(t, c.target))
		}
		if got == Equal != c.want {
			t.Errorf("%s to %s in %d bits: relation %d", c.source, c.target, c.precision, got)
		}
	}
}

// One fold gives the nearest number and no other, and no order of three folds is refuted.
func TestFoldsOfRandomConstants(t *testing.T) {
	r, a := rand.New(rand.NewPCG(3, 4)), newAtoms()
	with := func(op string, constants ...float64) *Expr {
		e := a["x"]
		for _, c := range constants {
			e = step(op, e, &Expr{Op: Constant, Value: big.NewFloat(c)})
		}
		return e
	}
	for range 100 {
		c, d, m, n := 1+r.Float64(), 1+r.Float64(), float64(3+r.IntN(40)), float64(3+r.IntN(40))
		for folded, source := range map[float64]*Expr{c * d: with(Mul, c, d), 1 / c: with(Div, c)} {
			for k, want := range map[float64]bool{folded: true, math.Nextafter(folded, 0): false, math.Nextafter(folded, 9): false} {
				if got, _ := relate(source, with(Mul, k)); got == Equal != want {
					t.Fatalf("%v and %v fold to %v, and %v has relation %d", c, d, folded, k, got)
				}
			}
		}
		for op, folded := range map[string]float64{Mul: c * m * n, Add: c + m + n} {
			reading := Read(with(op, m, n, c), precision)
			if reading.Differs(with(op, folded)) || !reading.Differs(with(op, folded*(1+0x1p-48))) {
				t.Fatalf("%s of %v, %v and %v is misjudged", op, m, n, c)
			}
		}
	}
}

func TestARoundedReciprocalMayMissAnExactConstant(t *testing.T) {
	a := newAtoms()
	source := a.parse(t, "x*49/49")
	for flags, want := range map[ir.Flags]Relation{ir.ARcp: Equal, 0: Unrelated} {
		source.Flags = flags
		if got, _ := relate(source, a.parse(t, "x*0.9999999999999999")); got != want {
			t.Errorf("under %q: relation %d", flags, got)
		}
	}
}

func (a atoms) random(r *rand.Rand, depth int) *Expr {
	if depth == 0 || r.IntN(5) == 0 {
		if r.IntN(3) == 0 {
			return &Expr{Op: Constant, Value: big.NewFloat([]float64{1, 2, -1, 0.5}[r.IntN(4)])}
		}
		return a[[]string{"x", "x", "y"}[r.IntN(3)]]
	}
	ops := []string{Add, Mul, Mul, Div, "pow", Neg, Abs, "sqrt", "exp", "log", "cos"}
	e := step(ops[r.IntN(len(ops))], a.random(r, depth-1))
	if unary[e.Op] == nil {
		e.Args = append(e.Args, a.random(r, depth-1))
	}
	return e
}

// Whatever is derived about two random expressions must agree with their values.
func TestRandomRelationsHold(t *testing.T) {
	r, a, found := rand.New(rand.NewPCG(5, 6)), newAtoms(), map[Relation]int{}
	pool := make([]*Expr, 150)
	for i := range pool {
		pool[i] = a.random(r, 2+i%2)
	}
	for i, source := range pool {
		reading := Read(source, precision)
		for j := 0; reading != nil && j < len(pool); j++ {
			relation, positiveBase := reading.Compare(pool[j])
			target := negated(pool[j], relation == Opposite)
			if relation != Equal && relation != Opposite || positiveBase || i == j {
				continue
			}
			found[relation]++
			if same, _ := a.agree(source, target); !same {
				t.Fatalf("expressions %d and %d: relation %d does not hold", i, j, relation)
			}
		}
	}
	if found[Equal] < 200 || found[Opposite] < 20 {
		t.Errorf("too few relations were tried: %v", found)
	}
}

func negated(e *Expr, negate bool) *Expr {
	if negate {
		return step(Neg, e)
	}
	return e
}

func TestNeeds(t *testing.T) {
	for _, c := range []struct {
		licence        ir.Flags
		source, target string
		want           string // "" if the licence does not allow it
	}{
		{ir.Reassoc, "x+y+z", "x+(y+z)", "reassoc"},
		{ir.Reassoc, "x/y*z", "x*z/y", "reassoc"},
		{ir.Reassoc, "x/y", "x*(1/y)", "reassoc arcp"},
		{ir.Reassoc, "x/3*y", "x*y*0.3333333333333333", "reassoc arcp"},
		{ir.Reassoc, "x*y+z", "fma(x, y, z)", "reassoc contract"},
		{ir.Reassoc, "x-y", "-(y-x)", "nsz reassoc"},
		{ir.Reassoc, "x*0+y", "y", "nnan nsz reassoc"},
		{ir.Reassoc, "x*y-y*x+z", "z", "nnan reassoc"},
		{ir.Reassoc, "(x-y)-(x+y)", "-2*y", "reassoc"},
		{ir.Reassoc, "x/3", "x*0.3333333333333333", ""},
		{ir.ARcp, "x/(y/z)", "x*(z/y)", "arcp"},
		{ir.ARcp, "x/(y/z)", "x*z/y", ""},
		{ir.ARcp, "x/y/z", "x/(y*z)", ""},
		{ir.Contract, "x*y+z", "fma(x, y, z)", "contract"},
		{ir.Contract, "x*y+y*z+z*x", "fma(x, z, fma(y, z, x*y))", "contract"},
		{ir.Contract, "x*y+y*z+z*x", "fma(x, y, fma(y, z, x*z))", ""},
		{ir.Contract, "tan(x)*cos(x)", "sin(x)", "contract"},
		{ir.Contract, "x*3+x*5", "fma(x, 4, 4*x)", ""},
		{ir.AFn, "pow(x, 3)", "x*x*x", "afn"},
		{ir.AFn, "x*y*z", "x*(y*z)", ""},
	} {
		a, got := newAtoms(), ""
		if needs, allowed := Needs(c.licence, a.parse(t, c.source), a.parse(t, c.target)); allowed {
			got = needs.String()
		}
		if got != c.want {
			t.Errorf("%s to %s under %s needs %q, want %q", c.source, c.target, c.licence, got, c.want)
		}
	}
}
