package scan

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/ir"
)

// VscaleRange returns the bounds that a function's attribute sets on vscale.
func VscaleRange(f *ir.Function) (least, greatest int) {
	a := f.Attrs.Get("vscale_range")
	if a == nil {
		return 1, math.MaxInt
	}
	first, second, hasSecond := strings.Cut(a.Text, ",")
	least, _ = strconv.Atoi(strings.TrimSpace(first))
	if greatest = least; hasSecond {
		greatest, _ = strconv.Atoi(strings.TrimSpace(second))
	}
	if greatest == 0 {
		greatest = math.MaxInt
	}
	return max(least, 1), greatest
}

// IsVscale reports whether n, which lies in f's range, can be vscale. A stated range holds only
// powers of two.
func IsVscale(f *ir.Function, n int) bool { return n&(n-1) == 0 || !f.Attrs.Has("vscale_range") }

func IsScalable(t *ir.Type) bool {
	return t.Scalable || t.Kind == ir.ArrayType && IsScalable(t.Elem) || t.Kind == ir.StructType && slices.ContainsFunc(t.Fields, IsScalable)
}

// TouchesScalable reports whether a result or an operand has a scalable vector.
func TouchesScalable(in *ir.Instr) bool {
	return IsScalable(in.Type) || slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return IsScalable(v.Type) })
}

// KeepsLanesApart reports whether lane i of each scalable vector in f depends only on scalars and
// on lane i of others, in the same way for every i, and no scalar depends on vscale or on a lane.
func KeepsLanesApart(f *ir.Function) bool {
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			if !keepsLanesApart(in) {
				return false
			}
		}
	}
	return true
}

func keepsLanesApart(in *ir.Instr) bool {
	for i, arg := range in.Args {
		insertion := arg.Def != nil && arg.Def.Op == "insertelement" && IsScalable(arg.Type)
		if insertion && (in.Op != "shufflevector" || i != 0) || arg.Kind == ir.Expr && !keepsLanesApart(arg.Def) {
			return false
		}
	}
	switch in.Op {
	case "call":
		name := IntrinsicName(in.Call.Callee.Name)
		if callee := in.Call.Callee.Func; callee != nil {
			name = IntrinsicName(callee.Name)
		}
		crosses := func(word string) bool { return strings.Contains(name, word) }
		return strings.HasPrefix(name, "llvm.") && name != "llvm.vscale" &&
			(!TouchesScalable(in) || !slices.ContainsFunc([]string{"vector", ".vp.", "masked", "matrix"}, crosses))
	case "alloca", "getelementptr":
		return !TouchesScalable(in) && !IsScalable(in.Elem)
	case "extractelement", "load", "store":
		return !TouchesScalable(in)
	case "bitcast":
		return !TouchesScalable(in) || in.Type.Len == in.Args[0].Type.Len
	case "insertelement":
		return !TouchesScalable(in) || isZero(in.Args[2])
	case "shufflevector":
		// The idiom for a splat.
		return !TouchesScalable(in) || in.Args[0].Def != nil && in.Args[0].Def.Op == "insertelement"
	}
	return true
}
