package fastmath

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

// anyInstr reports whether an instruction of f, or of a function that it calls, satisfies test.
func anyInstr(f *ir.Function, test func(*ir.Instr) bool) bool {
	for work, i := []*ir.Function{f}, 0; i < len(work); i++ {
		for _, block := range work[i].Blocks {
			for _, in := range block.Instrs {
				if test(in) {
					return true
				}
				if in.Call != nil && in.Call.Callee.Kind == ir.FuncRef {
					if callee := in.Call.Callee.Func; len(callee.Blocks) > 0 && !slices.Contains(work, callee) {
						work = append(work, callee)
					}
				}
			}
		}
	}
	return false
}

func isLicensed(in *ir.Instr) bool {
	return in.Flags&ir.RewriteFlags != 0 || Tolerance(in) > 0
}

// hasLicence reports whether a function has a rewrite flag or !fpmath.
func hasLicence(f *ir.Function) bool { return anyInstr(f, isLicensed) }

// A grant is one rewrite flag, or else the error that !fpmath allows.
type grant struct {
	flag ir.Flags
	ulps float64
}

func (g grant) isOn(in *ir.Instr) bool {
	return in.Flags&g.flag == g.flag && Tolerance(in) >= g.ulps
}

func (g grant) String() string {
	if g.flag == 0 {
		return fmt.Sprintf("an !fpmath error of %g ulp", g.ulps)
	}
	return g.flag.String()
}

func grantsOf(in *ir.Instr) (all []grant) {
	for _, flag := range [...]ir.Flags{ir.Reassoc, ir.ARcp, ir.Contract, ir.AFn} {
		if in.Flags&flag != 0 {
			all = append(all, grant{flag: flag})
		}
	}
	if ulps := Tolerance(in); ulps > 0 {
		all = append(all, grant{ulps: ulps})
	}
	return all
}

// CheckGrants decides a pair with regard to the rewrite flags of both sides.
func CheckGrants(task proof.Task, rest proof.Rest) proof.Outcome {
	task.Origins = hasLicence(task.Source)
	out := rest(task)
	if task.Origins && task.Options.Inputs != nil && out.Verdict == verdict.Invalid {
		// Fixed inputs leave only constants, and a licence concerns expressions.
		task.Options.Inputs = nil
		if general := rest(task); general.Verdict != verdict.Invalid {
			general.Example = out.Example
			out = general
		}
	}
	out.Result = withGrants(task.Pair, out.Result)
	return out
}

// withGrants adds to a result what the target's own licences mean. Equal values do not justify one
// that the source has nowhere, since it lets later passes change them.
func withGrants(p proof.Pair, r verdict.Result) verdict.Result {
	if r.Verdict == verdict.Invalid || r.Verdict == verdict.Unsupported {
		return r
	}
	gained := map[grant]bool{}
	anyInstr(p.Target, func(in *ir.Instr) bool {
		for _, g := range grantsOf(in) {
			if _, known := gained[g]; !known {
				gained[g] = !anyInstr(p.Source, g.isOn)
			}
			if gained[g] {
				r = verdict.Result{Verdict: verdict.Invalid, Kind: verdict.KindFlags, Reason: fmt.Sprintf(
					"The target has %s at line %d, and the source has it nowhere, so later passes may change a result that the source keeps.", g, in.Pos.Line)}
				return true
			}
			if r.Verdict.Holds() && len(r.Warnings) < maxMoves && hasMoved(p, g, in) {
				r.Warnings = append(r.Warnings, fmt.Sprintf("%s has moved to %s, whose counterpart in the source lacks it", g, in.Ref()))
			}
		}
		return false
	})
	return r
}

// maxMoves bounds the warnings on one pair.
const maxMoves = 8

// hasMoved reports whether an instruction of the target seems to be one that the source has without
// the grant: by its name, or else as none of its kind there has the grant.
func hasMoved(p proof.Pair, g grant, in *ir.Instr) bool {
	var alike, granted, named bool
	anyInstr(p.Source, func(other *ir.Instr) bool {
		if other.Op == in.Op && semantics.MathFunction(other) == semantics.MathFunction(in) {
			alike, granted = true, granted || g.isOn(other)
			named = other.Name == in.Name && !g.isOn(other) && slices.EqualFunc(other.Args, in.Args, func(x, y *ir.Value) bool {
				return x.Kind == y.Kind && x.Name == y.Name
			})
		}
		return named
	})
	return named || alike && !granted
}
