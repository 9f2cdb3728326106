package algebra

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestStaysDefined(t *testing.T) {
	for want, pairs := range map[bool][][2]string{
		true: {
			{"x/sqrt(x)", "sqrt(x)"}, {"x/(y/z)", "x*(z/y)"}, {"1/x + 1/y", "(x+y)/(x*y)"}, {"x", "x*(y*y+1)/(y*y+1)"},
			{"cos(x)/sin(x)", "1/tan(x)"}, {"tan(x)", "sin(x)/cos(x)"}, {"pow(x, -0.5)", "1/sqrt(x)"}, {"x/sqrt(y/z)", "x*sqrt(z/y)"},
			{"1/(x+y+z)", "1/(x+(y+z))"}, {"1/(x*z+y*z)", "1/((x+y)*z)"}, {"z/pow(x, y)", "z*pow(x, -y)"}, {"z/exp(y)", "z*exp(-y)"},
			{"pow(x, y)*pow(x, z)", "pow(x, y+z)"}, {"pow(x, y)/x", "pow(x, y-1)"}, {"powi(x, n)*x", "powi(x, n+1)"},
			{"z/pow(x, y*z)", "z*pow(x, -y*z)"}, {"asin(-x)", "-asin(x)"}, {"log(1+x)", "log1p(x)"}, {"hypot(x, y)", "sqrt(x*x+y*y)"},
		},
		false: {
			{"sqrt(x)", "x/sqrt(x)"}, {"x", "x*y/y"}, {"x+1", "(x*x-1)/(x-1)"}, {"x", "x*(y*y-2)/(y*y-2)"}, {"x*y/z", "x/(z/y)"},
			{"sqrt(x-4)*y/z", "sqrt(x-4)/(z/y)"}, {"x", "x+1/y-1/y"}, {"hypot(x, y)", "(x*x+y*y)/hypot(x, y)"}, {"x", "x*log(y)/log(y)"},
			{"powi(x, n+2)", "powi(x, n+1)*x"}, {"pow(x, y)", "pow(x, y+1)/x"}, {"pow(x, y+z)", "pow(x, y)*pow(x, z)"},
			{"pow(x, y*z)", "pow(pow(x, y), z)"}, {"pow(x, y)", "pow(x, y/2)*pow(x, y/2)"}, {"z*pow(x, y)", "z/pow(x, -y)"},
			{"z/pow(x, y)", "z/pow(x, y)*x/x"}, {"x", "x+asin(y)-asin(y)"}, {"asin(x)", "asin(x)+atanh(x)-atanh(x)"},
			{"sqrt(x+1)", "exp(log1p(x)/2)"}, {"cos(x)", "sin(x)/tan(x)"}, {"x", "x+acosh(y)-acosh(y)"},
			{"cos(acos(x))", "x*x/x"},
		},
	} {
		for _, c := range pairs {
			a := newAtoms()
			if stays, premises := Read(a.parse(t, c[0]), precision).StaysDefined(a.parse(t, c[1]), false); stays != want || premises != (Premises{}) {
				t.Errorf("%s to %s: stays defined is %t, under %+v", c[0], c[1], stays, premises)
			}
		}
	}
}

func TestARootOfAProductNamesItsPremise(t *testing.T) {
	a := newAtoms()
	stays, premises := Read(a.parse(t, "sqrt(x*x*y)"), precision).StaysDefined(a.parse(t, "fabs(x)*sqrt(y)"), false)
	if !stays || !premises.NonzeroRoot {
		t.Errorf("stays defined is %t, under %+v", stays, premises)
	}
}

func TestPremisesExcuseNoPole(t *testing.T) {
	for _, c := range [][2]string{
		{"sqrt(x/y)", "1/sqrt(y/x)"}, {"sqrt(x*y)", "exp(log(x*y)/2)"}, {"log(x*y)+sqrt(z)", "log(x*y)+z/sqrt(z)"},
		{"pow(pow(x, y), z)", "pow(x, y*z+1)/x"}, {"pow(pow(x, y), z)", "1/pow(x, -y*z)"},
		{"log(pow(x, y))+pow(z, 2)", "y*log(x)+z*z*z/z"}, {"powi(x, n)*fabs(x)", "sqrt(x)*sqrt(x)*powi(x, n)"},
	} {
		a := newAtoms()
		reading, target := Read(a.parse(t, c[0]), precision), a.parse(t, c[1])
		relation, positiveBase := reading.Compare(target)
		if stays, premises := reading.StaysDefined(target, positiveBase); relation != Equal || stays {
			t.Errorf("%s to %s: relation %d, and stays defined is %t under %+v", c[0], c[1], relation, stays, premises)
		}
	}
}

func TestMayOutliveDomain(t *testing.T) {
	for source, want := range map[string]bool{
		"powi(sqrt(x), n)": true, "pow(y, log(x))": true, "pow(sqrt(x), 0)": true, "exp(log(x*y))": true,
		"powi(sqrt(x), 2)": false, "pow(x, y)*sqrt(x)": false, "exp(log(x))": false, "sqrt(x*y)": false,
	} {
		if got := Read(newAtoms().parse(t, source), precision).MayOutliveDomain(); got != want {
			t.Errorf("%s: got %t", source, got)
		}
	}
}

// On a grid of exact values, a target that is proved to stay defined has a value wherever its source has one.
func TestRandomTargetsStayDefined(t *testing.T) {
	r, a, proved := rand.New(rand.NewPCG(9, 10)), newAtoms(), 0
	grid := []float64{-2, -1, -0.5, 0, 0.5, 1, 2}
	for i := range 3000 {
		source, target := step(Add, a.random(r, 3), a.random(r, 2)), a.random(r, 2)
		reading := Read(source, precision)
		if reading == nil || !IsPartial(target) {
			continue
		}
		if stays, premises := reading.StaysDefined(target, false); !stays || premises.NonzeroRoot {
			continue
		}
		proved++
		for j := range len(grid) * len(grid) {
			at := map[*Expr]float64{a["x"]: grid[j/len(grid)], a["y"]: grid[j%len(grid)]}
			if u, v := value(source, at), value(target, at); math.Abs(u) < 1e4 && !isFinite(v) {
				t.Fatalf("pair %d: the source is %g and the target %g, at %g and %g", i, u, v, at[a["x"]], at[a["y"]])
			}
		}
	}
	if proved < 100 {
		t.Errorf("only %d targets were proved", proved)
	}
}
