package display

import (
	"fmt"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

var plainCauses = map[verdict.CauseKind]string{
	verdict.UntiedChoices:    "The source can match each part of the target alone, but its parts come from one choice, and the target's from several.",
	verdict.NaNForNumber:     "The target gives a NaN where the source gives a number.",
	verdict.NumberForNaN:     "The target gives a number where the source gives a NaN.",
	verdict.ChosenNaNSign:    "The NaN's sign differs: arithmetic may give a NaN either sign, but the source's sign is fixed.",
	verdict.FixedNaNSign:     "The NaN's sign differs: only arithmetic may choose it, and every other operation sets or keeps it exactly.",
	verdict.DroppedPayload:   "Under this model fpext and fptrunc drop a NaN's payload and quiet it, but the target can pass its operand's NaN on.",
	verdict.SignallingNaN:    "The target may give a signalling NaN, but every NaN that the source allows is quiet.",
	verdict.OtherPayload:     "The target's NaN has a payload or a quiet bit that the source cannot give.",
	verdict.ZeroSign:         "The zeros differ in sign, which only nsz on the source could allow.",
	verdict.OtherSign:        "The results differ in sign.",
	verdict.SubnormalAndZero: "One side gives a subnormal where the other gives zero.",
	verdict.Rounding:         "The two sides round differently, so their last digits differ.",
}

// Cause says in one sentence why a counterexample is one.
func Cause(x *verdict.Example) string {
	c := x.Cause
	poison := func(origin string) string {
		return fmt.Sprintf("The target's %s is poison%s, and the source's is not.", x.Place, origin)
	}
	switch c.Kind {
	case verdict.OtherValue:
		return fmt.Sprintf("The target's %s differs from the source's.", x.Place)
	case verdict.NewUB:
		return fmt.Sprintf("The target has undefined behaviour where the source has none: %s.", x.Target.UB)
	case verdict.BrokenPromise:
		return fmt.Sprintf("The target makes a promise that the source does not, and breaks it: %s.", x.Target.UB)
	case verdict.NewPoison:
		switch {
		case c.Value == nil:
			return poison("")
		case c.Flags == 0:
			return poison(" from " + c.Value.Ref())
		}
		return poison(fmt.Sprintf(" from %s, whose flags are %s", c.Value.Ref(), c.Flags))
	case verdict.PoisonArgument:
		return poison(" because " + c.Value.Ref() + " is")
	case verdict.ExcludedArgument:
		return poison(" by nofpclass on " + c.Value.Ref())
	case verdict.ExcludedResult:
		return poison(" by nofpclass(" + ir.ClassNames(c.Classes) + ") on the result")
	case verdict.NewUndef:
		return fmt.Sprintf("The target's %s comes from undef, so it may be what the source's cannot, and differ from use to use.", x.Place)
	case verdict.ChosenPayload:
		_, how := Decision(c.Choice)
		if c.Choice.Operand == 0 {
			how = "with the " + how + " payload"
		}
		return "The target's arithmetic may give a NaN " + how + ", which the source cannot give."
	case verdict.ChosenValue:
		what, how := Decision(c.Choice)
		return fmt.Sprintf("The target's %s differs from all that the source allows, after its choice of %s at line %d (%s).",
			x.Place, what, c.Choice.Instr.Pos.Line, how)
	}
	return plainCauses[c.Kind]
}
