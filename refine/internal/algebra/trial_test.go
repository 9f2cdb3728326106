package algebra

import "testing"

func TestAgree(t *testing.T) {
	for _, c := range []struct {
		source, target     string
		positiveBase, want bool
	}{
		{"x/sqrt(x)", "sqrt(x)", false, true}, {"x*1e18 + x - x*1e18", "x", false, true}, {"log(pow(x-4, y))", "y*log(x-4)", true, true},
		{"x+y", "x-y", false, false}, {"sqrt(x*x)", "x", false, false}, {"x/3", "x*0.3333333", false, false},
		{"sqrt(x*y*y) + fabs(x)", "sqrt(x*y*y) + x", false, false}, {"pow(-x*x, y)", "pow(-x*x, y)", true, false},
	} {
		a := newAtoms()
		if got := Agree(a.parse(t, c.source), a.parse(t, c.target), precision, c.positiveBase); got != c.want {
			t.Errorf("%s to %s: agreement is %t", c.source, c.target, got)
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
