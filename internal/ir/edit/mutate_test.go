package edit

import (
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/system/tool"
	_ "fpverify/semantics" // declares the intrinsics
)

const seeds = `
define float @clamp(float %x, float %y) {
  %sum = fadd float %x, 3.0
  %small = fcmp olt float %sum, %y
  %least = call float @llvm.minnum.f32(float %sum, float %y)
  %r = select i1 %small, float %least, float %x
  ret float %r
}
define <2 x float> @lanes(<2 x float> %x) {
  %r = fmul <2 x float> %x, <float 2.0, float 5.0>
  ret <2 x float> %r
}
declare float @sinf(float)
define <4 x float> @calls(float %x, <4 x float> %v) strictfp {
  %sine = call float @sinf(float %x) strictfp
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float %sine, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %r = call <4 x float> @llvm.x86.sse.min.ps(<4 x float> %v, <4 x float> %v) strictfp
  ret <4 x float> %r
}
define double @donor(double %x) {
  %r = frem double %x, 7.0
  ret double %r
}
define float @branching(float %x, i1 %c) {
entry:
  %k = fneg float 1.0
  br i1 %c, label %then, label %end
then:
  %product = fmul float %x, %k
  br label %end
end:
  %r = phi float [ %product, %then ], [ %x, %entry ]
  ret float %r
}`

func seed(t *testing.T, name string) *ir.Function {
	t.Helper()
	f, err := Read("seeds", seeds, name)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// Each mutation must bring about what it is there for, in text that opt reads.
func TestHazards(t *testing.T) {
	effects := map[string][]string{
		"flags":                 {`fadd nnan`, `fcmp ninf`, `call nsz`, `select [a-z ]*reassoc`},
		"special constant":      {`, -0.000000e\+00`, `0x7FF0000000000000`, `0x7FF0000020000000`, `0x36A0000000000000`, `0x47EFFFFFE0000000`},
		"neighbouring constant": {`0x4008000020000000`, `-3.0`},
		"operation":             {`fcmp uge`, `fdiv`, `llvm.maximum`},
		"neighbouring function": {`@cosf`, `x86.sse.max.ps`},
		"rounding mode":         {`round.downward`, `fpexcept.maytrap`},
		"operand":               {`fadd float %y`},
		"operand order":         {`olt float %y, %sum`},
		"new argument":          {`fadd float %x, %new`},
		"type":                  {`minnum.f16`, `fadd bfloat`, `fmul <2 x double>`},
		"vector":                {`minnum.v2f32`, `fadd <2 x float> %x, <.*poison`},
		"odd lane":              {`<float poison, float 5`},
		"extra use":             {`@use.i1\(i1 %small`},
		"nofpclass":             {`define nofpclass`, `nofpclass\(nan\) %y`, `call nofpclass`},
		"denormal mode":         {`preserve-sign,ieee`, `dynamic,dynamic`},
		"wrapped operand":       {`fneg`, `llvm.fabs`, `fpext`},
		"observed result":       {`is.fpclass`, `ret i1`},
		"splice":                {`frem float`, `frem <2 x float>`},
	}
	donor, r := seed(t, "donor"), rand.New(rand.NewPCG(1, 2))
	if !CanDonate(donor) || !Detach(donor) {
		t.Fatal("the donor is refused")
	}
	parents := []*ir.Function{seed(t, "clamp"), seed(t, "lanes"), seed(t, "calls")}
	var all []*ir.Function
	for _, m := range append(slices.Clone(Hazards), Splice([]*ir.Function{donor})) {
		missing := slices.Clone(effects[m.Name])
		if missing == nil {
			t.Errorf("%s has no test", m.Name)
		}
		for n := 0; n < 5000 && len(missing) > 0; n++ {
			if g, _ := Mutate(r, parents[n%len(parents)], []Mutation{m}); g != nil {
				missing = slices.DeleteFunc(missing, func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(g.String()) })
				if n < 50 {
					g.Name += "." + strconv.Itoa(len(all))
					all = append(all, g)
				}
			}
		}
		if len(missing) > 0 {
			t.Errorf("%s never gives %q", m.Name, missing)
		}
	}
	opt, err := tool.At("opt-22")
	if err != nil {
		t.Skip(err)
	}
	if _, err := opt.Run(t.Context(), Text(all...), "-disable-output"); err != nil {
		t.Error(err)
	}
}

func TestSimplifiedDropsBranchesAndFoldsConstants(t *testing.T) {
	f := seed(t, "branching")
	constants := map[string]*ir.Value{"k": Bits(f.Ret, big.NewInt(0xBF800000))}
	for _, want := range []string{
		`^[^\n]*\n(entry:\n)?  %k = fneg.*\n  %product = fmul.*\n  ret float %product\n`,
		`entry:\n  br i1(?s:.*)fmul float %x, -1.0`,
	} {
		if !slices.ContainsFunc(Simplified(f, constants), func(g *ir.Function) bool {
			g, err := Reread(g)
			return err == nil && regexp.MustCompile(want).MatchString(g.String())
		}) {
			t.Errorf("no step gives %s", want)
		}
	}
}
