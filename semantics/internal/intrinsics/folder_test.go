package intrinsics_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/smt"
)

func constant(t *ir.Type, v lanes) string {
	var spelt []string
	for _, bits := range v {
		spelt = append(spelt, fmt.Sprintf("%[1]s bitcast (i%d %d to %[1]s)", t.Scalar(), t.Scalar().Bits, bits))
	}
	if t.Kind != ir.VectorType {
		return strings.TrimPrefix(spelt[0], t.String())
	}
	return "<" + strings.Join(spelt, ", ") + ">"
}

// folderTypes gives an overloaded intrinsic some types, or none if LLVM folds no constants of it.
func folderTypes(p prototype) (all []prototype) {
	for _, float := range []string{"half", "float", "double"} {
		switch {
		case p.matches(`frexp.exp`):
			all = append(all, p.with("i32", float))
		case p.matches(`class`):
			all = append(all, p.with("i1", float, "i32"))
		case p.matches(`wasm.trunc`) && float != "half":
			all = append(all, p.with("i32", float), p.with("i64", float))
		case p.matches(`amdgcn.(sin|cos)|ftz`) && float == "double": // there is no such instruction
		case p.matches(`amdgcn|nvvm`) && strings.Trim(p.signature, "F:") == "":
			all = append(all, p.at("", float))
		}
	}
	return all
}

// isMisfolded reports whether the folder is known to depart from AMD's manual. It flushes no subnormal
// float in rcp, and in fmed3 it lets an infinity take precedence over a NaN. It also takes the zeros for equal,
// as the manual does and the chips do not.
func (c trial) isMisfolded(args []lanes, result lanes) bool {
	f := formats[c.function.Params[0].Type.Scalar().Float]
	has := func(test func(softfloat.Bits) bool, v lanes) bool {
		return slices.ContainsFunc(v, func(bits uint64) bool { return test(softfloat.Bits{Lo: bits}) })
	}
	isSubnormal := func(x softfloat.Bits) bool { return !f.IsZero(x) && f.Abs(x).Lo < f.MinNormal().Lo }
	switch operands := slices.Concat(args...); c.name {
	case "llvm.amdgcn.rcp":
		return c.types[0] == "float" && has(isSubnormal, append(operands, result...))
	case "llvm.amdgcn.fmed3":
		return has(f.IsNaN, operands) && has(f.IsInf, operands) || slices.Contains(operands, 0) && slices.Contains(operands, f.Neg(softfloat.Bits{}).Lo)
	}
	return false
}

func TestTablesAgreeWithTheFolder(t *testing.T) {
	for _, family := range []struct {
		prefix, triple string
		atLeast        int // of its intrinsics are folded
	}{{"llvm.amdgcn.", "amdgcn-amd-amdhsa", 15}, {"llvm.nvvm.", "nvptx64-nvidia-cuda", 150}, {"llvm.wasm.", "wasm32", 2}, {"llvm.x86.", "x86_64", 70}} {
		t.Run(family.triple, func(t *testing.T) {
			var all []prototype
			for _, p := range inTables(t, family.prefix) {
				if p.types == nil {
					all = append(all, folderTypes(p)...)
				} else if !p.matches(`maskload|maskstore|avx512fp16|\.(256|512)`) {
					all = append(all, p)
				}
			}
			random, each := rand.New(rand.NewPCG(3, 0)), 100
			if testing.Short() {
				each = 10
			}
			if family.triple == "x86_64" {
				each /= 10
			}
			made := trials(t, all, 1, "", random)
			var text []byte
			var arguments [][]lanes
			for n := range len(made) * each {
				c := made[n/each]
				arguments = append(arguments, c.anyArguments(1, random))
				text = fmt.Appendf(text, "define %s @f%d() {\n%%r = %s\nret %[1]s %%r\n}\n", c.types[0], n,
					c.call(func(i int) string { return constant(c.function.Params[i].Type, arguments[n][i]) }))
			}
			folded := parse(t, string(run(t, text, "opt-22", "-S", "-passes=instcombine<no-verify-fixpoint>", "-mtriple="+family.triple)))
			b, agreed, wrong := smt.NewPlainBuilder(), map[string]bool{}, map[string]bool{}
			for n, args := range arguments {
				c, f := made[n/each], folded.Function(fmt.Sprint("f", n))
				if len(f.Blocks[0].Instrs) > 1 || wrong[c.name] {
					continue
				}
				var result lanes
				r := evaluate(t, b, f, 1, nil)
				for _, x := range r.Result {
					result = append(result, r.Encode(x).Value.Lo)
				}
				if why := c.disagreement(t, b, 1, args, result, true); why != "" && !c.isMisfolded(args, result) {
					wrong[c.name] = true
					t.Error(why)
				}
				agreed[c.name] = true
			}
			if t.Logf("%d of %d are folded", len(agreed), len(all)); len(agreed) < family.atLeast {
				t.Errorf("too few for a test")
			}
		})
	}
}
