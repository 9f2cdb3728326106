package algebra

import "testing"

func TestTry(t *testing.T) {
	for _, c := range []struct {
		source, target string
		want           Finding
	}{
		{"sqrt(x)", "x/sqrt(x)", NewPole}, {"x", "x*y/y", NewPole}, {"x+1", "(x*x-1)/(x-1)", NewPole},
		{"x+y", "(x*x-y*y)/(x-y)", NewPole}, {"x", "x*(3*y-7)/(3*y-7)", NewPole}, {"x", "x*(y*y-2)/(y*y-2)", NewPole},
		{"powi(x, n)", "powi(x, n-1)*x", NewPole}, {"pow(x, y)", "pow(x, y+1)/x", NewPole}, {"x", "x+1/y-1/y", NewPole},
		{"hypot(x, y)", "(x*x+y*y)/hypot(x, y)", NewPole}, {"x", "x*log(y)/log(y)", NewPole},

		{"x/sqrt(x)", "sqrt(x)", Agree}, {"x*(z/y)", "x/(y/z)", Agree}, {"1/x + 1/y", "(x+y)/(x*y)", Agree},
		{"x", "x*(y*y+1)/(y*y+1)", Agree}, {"cos(x)/sin(x)", "1/tan(x)", Agree}, {"pow(x, -0.5)", "1/sqrt(x)", Agree},
		{"x/(x*z+y*z)", "x/(x+y)/z", Agree}, {"x*1e18 + x - x*1e18", "x", Agree},

		{"x+y", "x-y", Differ}, {"sqrt(x*x)", "x", Differ}, {"x/3", "x*0.3333333", Differ},
	} {
		a := newAtoms()
		if got := Try(a.parse(t, c.source), a.parse(t, c.target), precision, false); got != c.want {
			t.Errorf("%s to %s: finding %d, want %d", c.source, c.target, got, c.want)
		}
	}
}

// Where large terms cancel, a coefficient is the exact one or the folded one, and nothing between.
func TestNoErrorOutlivesCancellation(t *testing.T) {
	for _, c := range []struct {
		source, target string
		want           Relation
	}{
		{"x*1e18 + x - x*1e18", "x", Equal}, {"x*1e18 + x - x*1e18", "0", Equal},
		{"x*1e18 + x - x*1e18", "-4*x", Unequal}, {"x*1e18 + x - x*1e18", "1.0000000000000002*x", Unequal},
		{"x*1e300 + x - x*1e300", "x", Equal}, {"x*1e300 + x - x*1e300", "2*x", Unequal},
		{"x + 1e18 + 3 - 1e18", "x + 50", Unequal}, {"x/3*3 - x + y", "y", Equal}, {"x*0.1*10 - x + y", "y", Equal},
		{"(x*1e18 + x - x*1e18)*1e9 + y", "x*1e8 + y", Unequal},
	} {
		a := newAtoms()
		if got, _ := relate(a.parse(t, c.source), a.parse(t, c.target)); got != c.want {
			t.Errorf("%s to %s: relation %d, want %d", c.source, c.target, got, c.want)
		}
	}
}
