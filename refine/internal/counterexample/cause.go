package counterexample

import (
	"fmt"
	"math/big"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// cause says in one sentence what rule or flag a counterexample turns on.
func cause(kind verdict.Kind, x *verdict.Example, lane int, target *ir.Function, model semantics.NaNModel) string {
	switch kind {
	case verdict.KindUB:
		return fmt.Sprintf("The target has undefined behaviour where the source has none: %s.", x.Target.UB)
	case verdict.KindAttributes:
		return fmt.Sprintf("The target makes a promise that the source does not, and breaks it: %s.", x.Target.UB)
	case verdict.KindPoison:
		return fmt.Sprintf("The target's %s is poison%s, and the source's is not.", x.Place, poisonOrigin(x, target))
	case verdict.KindUndef:
		return fmt.Sprintf("The target's %s comes from undef, so it may be what the source's cannot, and differ from use to use.", x.Place)
	}
	got := x.Target.Value.Scalars()[lane]
	allowed := []verdict.Member{{Value: x.Source.Value.Scalars()[lane]}}
	if lane < len(x.Allowed.Lanes) && len(x.Allowed.Lanes[lane].Members) > 0 {
		allowed = x.Allowed.Lanes[lane].Members
	}
	allows := func(test func(verdict.Value) bool) bool {
		return slices.ContainsFunc(allowed, func(m verdict.Member) bool { return !m.Value.Poison && test(m.Value) })
	}
	if (verdict.LaneSet{Members: allowed}).Has(got) {
		return "The source can match each part of the target alone, but its parts come from one choice, and the target's from several."
	}
	if got.Type.Kind == ir.FloatType {
		if why := floatCause(got, allows, x, model); why != "" {
			return why
		}
	}
	for _, c := range x.Target.Choices {
		if c.Instr != nil && c.Taken != "preferred" && c.Taken != "positive" {
			return fmt.Sprintf("The target's %s differs from all that the source allows, after its choice of %s at line %d (%s).",
				x.Place, c.What, c.Instr.Pos.Line, c.Taken)
		}
	}
	return fmt.Sprintf("The target's %s differs from the source's.", x.Place)
}

func floatCause(got verdict.Value, allows func(func(verdict.Value) bool) bool, x *verdict.Example, model semantics.NaNModel) string {
	class := classOf(got)
	allowsClass := func(classes softfloat.Class) bool {
		return allows(func(v verdict.Value) bool { return classOf(v)&classes != 0 })
	}
	onlySignDiffers := allows(func(v verdict.Value) bool {
		difference := new(big.Int).Xor(v.Bits, got.Bits)
		return int(difference.TrailingZeroBits()) == got.Type.Bits-1
	})
	switch isNaN := class&smt.NaN != 0; {
	case isNaN && !allowsClass(smt.NaN):
		return "The target gives a NaN where the source gives a number."
	case !isNaN && !allowsClass(^smt.NaN):
		return "The target gives a number where the source gives a NaN."
	case isNaN && onlySignDiffers:
		return "The NaN's sign differs: arithmetic may give a NaN either sign, but the source's sign is fixed."
	case isNaN && model == semantics.DropPayload && !allowsClass(softfloat.SNaN):
		return "Under this model fpext and fptrunc drop a NaN's payload and quiet it, but the target can pass its operand's NaN on."
	case class == softfloat.SNaN && !allowsClass(softfloat.SNaN):
		return "The target may give a signalling NaN, but every NaN that the source allows is quiet."
	case isNaN && slices.ContainsFunc(x.Target.Choices, func(c verdict.Choice) bool { return c.What == "NaN payload" }):
		return "The target's arithmetic may give a NaN " + lastPayload(x.Target.Choices) + ", which the source cannot give."
	case isNaN:
		return "The target's NaN has a payload that no operand of the source offers."
	case class&smt.Zero != 0 && onlySignDiffers:
		return "The zeros differ in sign, which only nsz on the source could allow."
	case onlySignDiffers:
		return "The results differ in sign."
	case class&smt.Subnormal != 0 && allowsClass(smt.Zero), class&smt.Zero != 0 && allowsClass(smt.Subnormal):
		return "One side gives a subnormal where the other gives zero."
	case allows(func(v verdict.Value) bool { return new(big.Int).Sub(v.Bits, got.Bits).BitLen() <= 2 }):
		return "The two sides round differently, so their last digits differ."
	}
	return ""
}

func lastPayload(choices []verdict.Choice) (how string) {
	for _, c := range choices {
		switch {
		case c.What != "NaN payload":
		case c.Taken == "preferred" || c.Taken == "target-specific":
			how = "with the " + c.Taken + " payload"
		default:
			how = c.Taken
		}
	}
	return how
}

func classOf(v verdict.Value) softfloat.Class {
	return semantics.ClassOf(v.Type, v.Bits)
}

// poisonOrigin follows poison back from the target's last poisoned value to where it arose.
func poisonOrigin(x *verdict.Example, target *ir.Function) string {
	poisoned := func(v verdict.Value) bool {
		return slices.ContainsFunc(v.Scalars(), func(s verdict.Value) bool { return s.Poison })
	}
	var origin *ir.Instr
	for _, step := range slices.Backward(x.Target.Steps) {
		if poisoned(step.Value) && (origin == nil || slices.Contains(origin.Args, &step.Instr.Value)) {
			origin = step.Instr
		}
	}
	for i, p := range target.Params {
		if origin != nil && !slices.Contains(origin.Args, &p.Value) {
			continue
		}
		if poisoned(x.Inputs[i].Value) {
			return " because " + p.Ref() + " is"
		}
		if origin == nil && target.RetAttrs.Get("nofpclass") == nil && p.Attrs.Has("nofpclass") {
			return " by nofpclass on " + p.Ref()
		}
	}
	const promises = ir.NNaN | ir.NInf | ir.NUW | ir.NSW | ir.Exact | ir.Disjoint | ir.NNeg | ir.SameSign | ir.InBounds | ir.NUSW
	switch {
	case origin == nil && target.RetAttrs.Has("nofpclass"):
		return " by nofpclass(" + ir.ClassNames(target.RetAttrs.Get("nofpclass").Int) + ") on the result"
	case origin == nil:
		return ""
	case origin.Flags&promises != 0:
		return fmt.Sprintf(" from %s, whose flags are %s", origin.Ref(), origin.Flags&promises)
	}
	return " from " + origin.Ref()
}
