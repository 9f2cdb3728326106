package counterexample

import (
	"math/big"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

// cause finds the rule or flag that a counterexample turns on.
func cause(kind verdict.Kind, x *verdict.Example, lane int, target *ir.Function, model semantics.NaNModel) verdict.Cause {
	switch kind {
	case verdict.KindUB:
		return verdict.Cause{Kind: verdict.NewUB}
	case verdict.KindAttributes:
		return verdict.Cause{Kind: verdict.BrokenPromise}
	case verdict.KindPoison:
		return poisonOrigin(x, target)
	case verdict.KindUndef:
		return verdict.Cause{Kind: verdict.NewUndef}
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
		return verdict.Cause{Kind: verdict.UntiedChoices}
	}
	var c verdict.Cause
	if got.Type.Kind == ir.FloatType {
		c.Kind = floatCause(got, allows, x, model)
	}
	for _, choice := range x.Target.Choices {
		usual := choice.Kind == verdict.PreferredPayload || choice.Kind == verdict.PositiveNaN
		if c.Kind == verdict.ChosenPayload && choice.IsPayload() {
			c.Choice = choice
		} else if c.Kind == verdict.OtherValue && choice.Instr != nil && !usual {
			return verdict.Cause{Kind: verdict.ChosenValue, Choice: choice}
		}
	}
	return c
}

func floatCause(got verdict.Value, allows func(func(verdict.Value) bool) bool, x *verdict.Example, model semantics.NaNModel) verdict.CauseKind {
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
		return verdict.NaNForNumber
	case !isNaN && !allowsClass(^smt.NaN):
		return verdict.NumberForNaN
	case isNaN && onlySignDiffers && slices.ContainsFunc(x.Target.Choices, verdict.Choice.IsSignOfNaN):
		return verdict.ChosenNaNSign
	case isNaN && onlySignDiffers:
		return verdict.FixedNaNSign
	case isNaN && model == semantics.DropPayload && !allowsClass(softfloat.SNaN) && executes(x.Source, "fpext", "fptrunc"):
		return verdict.DroppedPayload
	case class == softfloat.SNaN && !allowsClass(softfloat.SNaN):
		return verdict.SignallingNaN
	case isNaN && slices.ContainsFunc(x.Target.Choices, verdict.Choice.IsPayload):
		return verdict.ChosenPayload
	case isNaN:
		return verdict.OtherPayload
	case class&smt.Zero != 0 && onlySignDiffers:
		return verdict.ZeroSign
	case onlySignDiffers:
		return verdict.OtherSign
	case class&smt.Subnormal != 0 && allowsClass(smt.Zero), class&smt.Zero != 0 && allowsClass(smt.Subnormal):
		return verdict.SubnormalAndZero
	case (executes(x.Source, rounding...) || executes(x.Target, rounding...)) &&
		allows(func(v verdict.Value) bool { return new(big.Int).Sub(v.Bits, got.Bits).BitLen() <= 2 }):
		return verdict.Rounding
	}
	return verdict.OtherValue
}

// rounding lists the instructions that may round.
var rounding = []string{"fadd", "fsub", "fmul", "fdiv", "fptrunc", "sitofp", "uitofp", "call"}

func executes(run verdict.Run, opcodes ...string) bool {
	return slices.ContainsFunc(run.Steps, func(s verdict.Step) bool { return slices.Contains(opcodes, s.Instr.Op) })
}

func classOf(v verdict.Value) softfloat.Class {
	return semantics.ClassOf(v.Type, v.Bits)
}

// poisonOrigin follows poison back from the target's last poisoned value to where it arose.
func poisonOrigin(x *verdict.Example, target *ir.Function) verdict.Cause {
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
			return verdict.Cause{Kind: verdict.PoisonArgument, Value: &p.Value}
		}
		if origin == nil && target.RetAttrs.Get("nofpclass") == nil && p.Attrs.Has("nofpclass") {
			return verdict.Cause{Kind: verdict.ExcludedArgument, Value: &p.Value}
		}
	}
	const promises = ir.NNaN | ir.NInf | ir.NUW | ir.NSW | ir.Exact | ir.Disjoint | ir.NNeg | ir.SameSign | ir.InBounds | ir.NUSW
	switch {
	case origin == nil && target.RetAttrs.Has("nofpclass"):
		return verdict.Cause{Kind: verdict.ExcludedResult, Classes: target.RetAttrs.Get("nofpclass").Int}
	case origin == nil:
		return verdict.Cause{Kind: verdict.NewPoison}
	}
	return verdict.Cause{Kind: verdict.NewPoison, Value: &origin.Value, Flags: origin.Flags & promises}
}
