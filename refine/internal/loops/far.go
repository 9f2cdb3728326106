package loops

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

// No unrolling and no run gets to where a number wraps or leaves a range. So a bound is trusted only with the
// order of the work: both sides must act on the same expressions.

// mayDifferFarOut names an instruction that may part the two sides only after many iterations, or returns nil.
func mayDifferFarOut(p proof.Pair) error {
	sides := [2]*ir.Function{withoutVariables(p.Source), withoutVariables(p.Target)}
	numbers, isStraight := numberExpressions(sides), !semantics.HasLoop(p.Target)
	var acts [2][]*ir.Instr
	for side, f := range sides {
		acts[side] = slices.DeleteFunc(instructionsRunBy(f), func(in *ir.Instr) bool {
			// What a deleted loop did to floats alone is left to the long runs.
			isDeleted := side == int(semantics.Source) && len(in.Targets) > 0
			return !isAct(in) || isStraight && (isDeleted || takesFloatsAlone(in, map[*ir.Instr]bool{}))
		})
	}
	for side, name := range []string{"source", "target"} {
		for _, in := range acts[side] {
			mayGo := side == int(semantics.Source) && in.Type.Kind != ir.VoidType && in.Call == nil
			if !mayGo && !slices.ContainsFunc(acts[1-side], func(other *ir.Instr) bool { return numbers[other] == numbers[in] }) {
				return fmt.Errorf("only the %s has the expression at line %d", name, in.Pos.Line)
			}
		}
	}
	for _, in := range instructionsRunBy(p.Target) {
		if reachesFar(in) {
			return fmt.Errorf("the target's offset at line %d may join iterations that lie far apart", in.Pos.Line)
		}
	}
	return nil
}

func instructionsRunBy(f *ir.Function) (all []*ir.Instr) {
	for _, g := range withCallees(f) {
		all = slices.AppendSeq(all, g.Instructions())
	}
	return all
}

// isAct reports whether an instruction has an effect, chooses a path, or may be undefined.
func isAct(in *ir.Instr) bool {
	return in.Type.Kind == ir.VoidType && (in.Op != "br" || len(in.Args) > 0) || in.Call != nil ||
		slices.Contains(strings.Fields("load atomicrmw cmpxchg udiv sdiv urem srem"), in.Op)
}

func takesFloatsAlone(in *ir.Instr, seen map[*ir.Instr]bool) bool {
	seen[in] = true
	return !slices.ContainsFunc(in.Args, func(v *ir.Value) bool {
		return v.Type == nil || v.Type.Scalar().Kind != ir.FloatType || v.Def != nil && !seen[v.Def] && !takesFloatsAlone(v.Def, seen)
	})
}

// reachesFar reports whether an instruction adds a constant that is larger than the counts that are run.
func reachesFar(in *ir.Instr) bool {
	return slices.Contains([]string{"add", "sub", "getelementptr"}, in.Op) && slices.ContainsFunc(in.Args, func(v *ir.Value) bool {
		if v.Kind != ir.Scalar || v.Type.Kind != ir.IntType {
			return false
		}
		limit, negated := big.NewInt(budget.SampledCount), new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), uint(v.Type.Bits)), v.Bits)
		return v.Bits.Cmp(limit) > 0 && negated.Cmp(limit) > 0
	})
}

// numberExpressions gives two instructions one number if they do the same to operands with the same numbers.
// A phi of a loop's header stands for the set of its operands, so the shape of the loops plays no part.
func numberExpressions(sides [2]*ir.Function) map[*ir.Instr]int {
	labels := map[*ir.Value]string{}
	var all, carried []*ir.Instr
	for _, f := range sides {
		for _, l := range loopsIn(f) {
			carried = append(carried, l.Phis()...)
		}
		for _, g := range withCallees(f) {
			for i, p := range g.Params {
				labels[&p.Value] = fmt.Sprint("parameter ", g == f, i, p.Attrs)
			}
			for in := range g.Instructions() {
				labels[&in.Value], all = labelOf(g, in), append(all, in)
			}
		}
	}
	numbers := map[*ir.Instr]int{}
	for count := 0; ; {
		classes, next := map[string]int{}, map[*ir.Instr]int{}
		for _, in := range all {
			key := labels[&in.Value]
			for _, arg := range inOrderOfBlocks(in) {
				var parts []string
				for _, v := range behindPhis(arg, carried) {
					if label, isLocal := labels[v]; isLocal {
						parts = append(parts, fmt.Sprint(label, numbers[v.Def]))
					} else {
						parts = append(parts, v.String())
					}
				}
				slices.Sort(parts)
				key += fmt.Sprintf("%q", slices.Compact(parts))
			}
			if classes[key] == 0 {
				classes[key] = len(classes) + 1
			}
			next[in] = classes[key]
		}
		if len(classes) == count {
			return next
		}
		numbers, count = next, len(classes)
	}
}

// labelOf spells what an instruction of f does and promises, but for its operands.
func labelOf(f *ir.Function, in *ir.Instr) string {
	label := fmt.Sprint(in.Op, in.Pred, in.Flags, in.Type, in.Elem, in.Align)
	if in.Op == "ret" {
		label += f.RetAttrs.String()
	} else if c := in.Call; c != nil {
		label += fmt.Sprint(c.Callee.Name, c.ArgAttrs, c.RetAttrs)
	}
	for _, m := range in.Metadata {
		if m.Name != "llvm.loop" && !ir.IsNote(m.Name) {
			label += fmt.Sprint(m.Name, m.Args, m.Node().Spelling())
		}
	}
	return label
}

// inOrderOfBlocks returns the operands, those of a phi in the order of the blocks that they come from.
func inOrderOfBlocks(in *ir.Instr) []*ir.Value {
	if in.Op != "phi" {
		return in.Args
	}
	var args []*ir.Value
	for _, from := range slices.SortedFunc(slices.Values(in.Targets), func(x, y *ir.Block) int { return x.Index - y.Index }) {
		args = append(args, in.Args[slices.Index(in.Targets, from)])
	}
	return args
}

// behindPhis lists the values that an operand may be, through the phis that are carried or have no choice.
func behindPhis(operand *ir.Value, carried []*ir.Instr) (values []*ir.Value) {
	all := []*ir.Value{operand}
	for i := 0; i < len(all); i++ {
		phi := all[i].Def
		if phi == nil || phi.Op != "phi" || phi.Flags != 0 || len(phi.Args) > 1 && !slices.Contains(carried, phi) {
			values = append(values, all[i])
			continue
		}
		for _, v := range phi.Args {
			if !slices.Contains(all, v) {
				all = append(all, v)
			}
		}
	}
	return values
}
