package fastmath

import (
	"cmp"
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

// instructions returns those of f, and of the functions that it may call. A pointer may lead to any that is named.
func instructions(f *ir.Function) (all []*ir.Instr) {
	work, followsPointers := []*ir.Function{f}, false
	add := func(callees ...*ir.Function) {
		for _, callee := range callees {
			if len(callee.Blocks) > 0 && !slices.Contains(work, callee) {
				work = append(work, callee)
			}
		}
	}
	for i := 0; i < len(work); i++ {
		for in := range work[i].Instructions() {
			switch all = append(all, in); {
			case in.Call == nil:
			case in.Call.Callee.Func != nil:
				add(in.Call.Callee.Func)
			case !followsPointers:
				named, _ := f.Dependencies()
				add(named...)
				followsPointers = true
			}
		}
	}
	return all
}

func anyInstr(f *ir.Function, test func(*ir.Instr) bool) bool {
	return slices.ContainsFunc(instructions(f), test)
}

func isLicensed(in *ir.Instr) bool {
	return in.Flags&ir.RewriteFlags != 0 || Tolerance(in) > 0
}

// HasLicence reports whether a function has a rewrite flag or !fpmath.
func HasLicence(f *ir.Function) bool { return anyInstr(f, isLicensed) }

// HasFence reports whether a function has a fence, which bars its own rewrite flags and those of its callers.
func HasFence(f *ir.Function) bool { return anyInstr(f, isFence) }

// A grant is one rewrite flag, or else the error that !fpmath allows.
type grant struct {
	flag ir.Flags
	ulps float64
}

// isOn is false of a fence: clang gives it the flags of its function, and it bars them all the same.
func (g grant) isOn(in *ir.Instr) bool {
	return in != nil && in.Flags&g.flag == g.flag && Tolerance(in) >= g.ulps && !isFence(in)
}

func (g grant) String() string {
	if g.flag == 0 {
		return fmt.Sprintf("an !fpmath error of %g ulp", g.ulps)
	}
	return g.flag.String()
}

func (g grant) on(in *ir.Instr) string {
	return fmt.Sprintf("%s on %s at line %d", g, in.Ref(), in.Pos.Line)
}

func grantsOf(in *ir.Instr) (all []grant) {
	if isFence(in) {
		return nil
	}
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

// CheckGrants decides a pair with regard to the rewrite flags of both sides. Equal values do not
// justify a permission that the target gains, since it lets later passes change them.
func CheckGrants(task proof.Task, rest proof.Rest) proof.Outcome {
	task.Origins = HasLicence(task.Source)
	gained, doubt := findGain(task)
	before := task.Work()
	out := rest(task)
	if task.Origins && task.Options.Inputs != nil && out.Verdict == verdict.Invalid {
		// Fixed inputs leave only constants, and a licence concerns expressions.
		task.Options.Inputs = nil
		if general := rest(task); general.Verdict != verdict.Invalid {
			general.Example = out.Example
			out = general
		}
	}
	switch {
	case out.Verdict == verdict.Invalid || out.Verdict == verdict.Unsupported:
	case gained != "":
		out.Result = verdict.Result{Verdict: verdict.Invalid, Kind: verdict.KindFlags, Reason: gained + ", so later passes may change a result that the source keeps."}
	case out.Verdict.Holds():
		return doubt(out.Verdict != verdict.Valid).settle(task, rest, out, task.Work()-before)
	}
	return out
}

// findGain describes a permission that the target has and the source lacks, or returns "". Then doubt
// says what is not ruled out, given whether the proof may have rewritten the source.
func findGain(task proof.Task) (gained string, doubt func(rewritten bool) suspicion) {
	if !HasLicence(task.Target) {
		return "", func(bool) suspicion { return suspicion{} }
	}
	source, target := instructions(task.Source), instructions(task.Target)
	var seen, uneven []grant
	for _, in := range target {
		for _, g := range grantsOf(in) {
			if slices.Contains(seen, g) {
				continue
			}
			if seen = append(seen, g); !slices.ContainsFunc(source, g.isOn) {
				return fmt.Sprintf("The target has %s at line %d, and the source has it nowhere", g, in.Pos.Line), nil
			}
			// The audit follows a constant trip count to its end, which comparisons of inputs alone are not worth.
			mayCompare := !semantics.HasLoop(task.Target) || slices.ContainsFunc(target, g.mayActOnComparison)
			if slices.ContainsFunc(source, func(in *ir.Instr) bool {
				return isFlaggable(in) && !g.isOn(in) && (in.Op != "fcmp" || mayCompare) || isFence(in)
			}) {
				uneven = append(uneven, g)
			}
		}
	}
	l, covered := newLineage(task.Source, task.Target, !task.Options.EveryFlag), map[grant]coverage{}
	if uneven != nil {
		if gained, err := findGainByValue(task, l, uneven, covered); gained != "" || err != nil {
			return gained, func(bool) suspicion { return suspicion{grants: seen, why: err, text: l} }
		}
	}
	return "", func(rewritten bool) suspicion {
		for _, g := range seen {
			if err := l.unexplained(g, covered[g], rewritten); err != nil {
				return suspicion{grants: seen, why: err, text: l}
			}
		}
		return l.suspicionOf(seen, covered)
	}
}

// mayActOnComparison reports whether an instruction compares floats with the grant, or floats that were computed.
func (g grant) mayActOnComparison(in *ir.Instr) bool {
	return in.Op == "fcmp" && (g.isOn(in) || slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Def != nil && v.Def.Op != "load" }))
}

// isFlaggable reports whether a rewrite flag can act on an instruction.
func isFlaggable(in *ir.Instr) bool {
	op := in.Op
	if in.Call != nil && in.Call.Callee.Func != nil {
		op = cmp.Or(semantics.MathFunction(in), in.Call.Callee.Func.Intrinsic)
	}
	return mayReadFlags(op) || in.Type.Scalar().Kind == ir.FloatType && semantics.IsTableIntrinsic(in)
}

func mayReadFlags(op string) bool {
	return isRounding(op) || op == "frem" || op == "fptrunc" || op == "fcmp"
}

func isFence(in *ir.Instr) bool {
	return in.Call != nil && in.Call.Callee.Func != nil && in.Call.Callee.Func.Intrinsic == fence
}
