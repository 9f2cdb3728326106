package fastmath

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/smt"
)

// The text can make a gain unlikely, but not rule it out. A proof can: if the pair still holds when each
// operation with a grant changes its result in an unknown way, then both sides have the grant on the same
// values, in every iteration and through memory, casts and calls.

// suspicionOf names the grants that only a part of the source has.
func (l *lineage) suspicionOf(grants []grant, covered map[grant]coverage) (doubt suspicion) {
	doubt.text = l
	hasFence := slices.ContainsFunc(l.source, func(s *outline) bool { return isFence(s.Instr) })
	for _, g := range grants {
		isStrict := func(s *outline) bool {
			onlyNarrows := s.Op == "fptrunc" && g.isOn(s.Args[0].Def)
			return s.rounds && !g.isOn(s.Instr) && !onlyNarrows && !l.isTakenIn(s, g, false, reach)
		}
		isOpen := func(t *outline) bool {
			return t.rounds && g.isOn(t.Instr) && (hasFence || !covered[g].traced[t.Instr])
		}
		hasTwins := func(op string) bool {
			return slices.ContainsFunc(l.target, func(t *outline) bool { return t.Op == op && g.isOn(t.Instr) && l.hasBothForms(t, g) })
		}
		compares := hasTwins("fcmp")
		isUnfollowed := compares || hasTwins("fptrunc") || l.mixesExact(g) ||
			slices.ContainsFunc(l.target, isOpen) && slices.ContainsFunc(l.source, isStrict)
		isMixed := slices.ContainsFunc(l.source, isStrict) && slices.ContainsFunc(l.target, func(t *outline) bool { return t.rounds && g.isOn(t.Instr) })
		if !isUnfollowed && !isMixed {
			continue
		}
		doubt.grants, doubt.compares = append(doubt.grants, g), doubt.compares || compares
		doubt.needsProof = doubt.needsProof || isUnfollowed ||
			slices.ContainsFunc(l.source, func(s *outline) bool { return isStrict(s) && !l.isTakenIn(s, g, true, reach) })
	}
	return doubt
}

// mixesExact reports whether the target has the grant on an operation that does not round, and the source
// lacks it on one of that kind. The audit passes those by, though a flag lets them be regrouped or approximated.
func (l *lineage) mixesExact(g grant) bool {
	kindOf := func(o *outline) string {
		switch {
		case isExtremum(strings.TrimPrefix(o.family, "f")):
			return "extremum"
		case o.rounds, o.Call == nil && o.Op != "fpext", o.family == "fabs", o.family == "copysign":
			return ""
		}
		return o.family
	}
	return slices.ContainsFunc(l.target, func(t *outline) bool {
		return g.isOn(t.Instr) && kindOf(t) != "" && slices.ContainsFunc(l.source, func(s *outline) bool { return !g.isOn(s.Instr) && kindOf(s) == kindOf(t) })
	})
}

// hasBothForms reports whether the source has an instruction like t with the grant, and one without.
func (l *lineage) hasBothForms(t *outline, g grant) bool {
	has := func(granted bool) bool {
		return slices.ContainsFunc(l.source, func(s *outline) bool { return g.isOn(s.Instr) == granted && s.resembles(t) })
	}
	return has(true) && has(false)
}

// A suspicion is what is left of the grants once the audit has found no gain.
type suspicion struct {
	// grants are those that may have moved, and why is set if the text suggests a gain.
	grants []grant
	why    error
	text   *lineage
	// compares is set if the source makes a comparison both with and without one of them.
	compares bool
	// needsProof is unset if all was followed, and each strict operation feeds only flagged ones, which may absorb it.
	needsProof bool
}

// settle returns the outcome of a proof that took so much work, in the light of the suspicion.
func (s suspicion) settle(task proof.Task, rest proof.Rest, out proof.Outcome, work int) proof.Outcome {
	if s.grants == nil && !HasFence(task.Source) {
		return out
	}
	isLicensed := slices.ContainsFunc(out.Assumes, namesFlag)
	// That proof lets a flag pass from an operation that changes nothing to the one below it.
	if !isLicensed && (s.why == nil || !task.Options.EveryFlag) {
		out.Encoding = nil // its terms are gone
		if s.isDispelled(task, rest, out, work, nil) {
			return out
		}
		if waived := s.waivers(); len(waived) > 0 && s.isDispelled(task, rest, out, work, waived) {
			return out
		}
	}
	if s.grants == nil || s.why == nil && isLicensed && usesOfFences(task.Target) < usesOfFences(task.Source) {
		return proof.Open(nil, "it was not proved that the target keeps each fence, which bars the flags of a caller too")
	}
	if s.why != nil || !isLicensed && s.needsProof {
		return task.Undecided(nil, fmt.Errorf("the target's rewrite flags could not be compared: %w",
			cmp.Or(s.why, fmt.Errorf("it was not proved that %s acts on the same values", s.grants[0]))))
	}
	if isLicensed && !s.needsProof {
		return out
	}
	var names []string
	for _, g := range s.grants {
		names = append(names, g.String())
	}
	what := "no strict operation"
	if HasFence(task.Source) {
		what += " or fenced value"
	}
	return out.Assuming(what + " has gained " + strings.Join(names, " or ") + ", which only the text bears out")
}

func namesFlag(assumption string) bool {
	return slices.ContainsFunc([]string{"reassoc", "arcp", "contract", "afn", "fpmath"}, func(flag string) bool { return strings.Contains(assumption, flag) })
}

// A waiver says that an instruction of the source makes no use of a grant, as it is always free to do.
type waiver struct {
	in *ir.Instr
	grant
}

// waivers picks the grants of the source that the target seems to have dropped, or folded into their users.
func (s suspicion) waivers() map[waiver]bool {
	waived := map[waiver]bool{}
	for _, g := range s.grants {
		for _, o := range s.text.source {
			has := func(granted bool) bool {
				return slices.ContainsFunc(s.text.target, func(t *outline) bool { return g.isOn(t.Instr) == granted && t.resembles(o) })
			}
			isShared := slices.ContainsFunc(s.text.target, func(t *outline) bool { return t.Instr == o.Instr })
			if g.isOn(o.Instr) && !isShared && !has(true) && (has(false) || s.text.isTakenIn(o, g, true, reach)) {
				waived[waiver{o.Instr, g}] = true
			}
		}
	}
	return waived
}

// isDispelled reports whether the pair is proved as before, with the grants perturbing their results.
func (s suspicion) isDispelled(task proof.Task, rest proof.Rest, plain proof.Outcome, work int, waived map[waiver]bool) bool {
	users := usersOfFences(task.Pair)
	task = task.Aside().Within(smt.Quick)
	task.Origins, task.Options.VerdictOnly, task.Options.Presumed = false, true, true
	// With no flag in doubt only the fences are, and optimizers infer classes through those.
	task.KeepsClasses = s.grants == nil
	task.Perturbations = func(in *ir.Instr) (names []string) {
		if isFence(in) && !isIdle(in, users) {
			names = []string{"a fence"}
		}
		// Passes hand flags freely to what only moves a value, which the text has looked at.
		if s.why == nil && (in.Op == "select" || in.Op == "phi" || in.Op == "fcmp" && !s.compares || isNegated(in)) {
			return names
		}
		for _, g := range s.grants {
			if g.isOn(in) && !waived[waiver{in, g}] {
				names = append(names, "a rewrite under "+g.String())
			}
		}
		return names
	}
	out := task.Attempt(rest, budget.VouchingGrowth*work+budget.VouchingTerms, budget.VouchingTicks)
	return out.Verdict.Holds() && out.Bounded == plain.Bounded && !slices.ContainsFunc(out.Assumes, func(a string) bool { return !slices.Contains(plain.Assumes, a) })
}

// isIdle reports whether a fence keeps no flag from acting: it is fenced already, or only strict arithmetic uses it.
func isIdle(fence *ir.Instr, users map[*ir.Instr][]*ir.Instr) bool {
	if below := fence.Args[0].Def; below != nil && isFence(below) {
		return true
	}
	return users[fence] != nil && !slices.ContainsFunc(users[fence], func(in *ir.Instr) bool { return !isRounding(in.Op) || isNegated(in) || isLicensed(in) })
}

func usesOfFences(f *ir.Function) (uses int) {
	for _, users := range usersOfFences(proof.Pair{Source: f, Target: f}) {
		uses += len(users)
	}
	return uses
}

func usersOfFences(p proof.Pair) map[*ir.Instr][]*ir.Instr {
	users := map[*ir.Instr][]*ir.Instr{}
	for _, in := range slices.Concat(instructions(p.Source), instructions(p.Target)) {
		for _, arg := range in.Args {
			if arg.Def != nil && isFence(arg.Def) {
				users[arg.Def] = append(users[arg.Def], in)
			}
		}
	}
	return users
}
