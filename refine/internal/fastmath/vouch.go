package fastmath

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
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
	return slices.ContainsFunc(l.target, func(t *outline) bool {
		return g.isOn(t.Instr) && exactKindOf(t) != "" && slices.ContainsFunc(l.source, func(s *outline) bool { return !g.isOn(s.Instr) && exactKindOf(s) == exactKindOf(t) })
	})
}

// exactKindOf names an operation that does not round and yet may be rewritten, or returns "".
func exactKindOf(o *outline) string {
	switch {
	case isExtremum(strings.TrimPrefix(o.family, "f")):
		return "extremum"
	case o.rounds, o.Call == nil && o.Op != "fpext", o.family == "fabs", o.family == "copysign":
		return ""
	}
	return o.family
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
	isLicensed := out.IsLicensed()
	if s.grants == nil && (!HasFence(task.Source) || onlyFences(task.Target)) || s.grants != nil && isLicensed && s.why == nil && !s.needsProof {
		return out
	}
	perturb, idles := s.whereStrict, false
	if !isLicensed {
		task.Origins, perturb, idles = false, s.whereGranted, s.idlesOnAnotherValue()
	}
	// Both proofs let a flag pass from an operation that changes nothing to the one below it.
	if !idles && (s.why == nil || !isLicensed && !task.Options.EveryFlag) {
		out.Encoding = nil // its terms are gone
		if holdsPerturbed(task, rest, out, work, perturb(nil)) {
			return out
		}
		if waived := s.waivers(); (len(waived) > 0 || isLicensed && s.grants != nil) && holdsPerturbed(task, rest, out, work, perturb(waived)) {
			return out
		}
	}
	if s.grants == nil || isLicensed && s.why == nil && HasFence(task.Source) {
		return proof.Open(nil, "it was not proved that the target keeps each fence, which bars the flags of a caller too")
	}
	if s.why != nil || s.needsProof || idles {
		return task.Undecided(nil, fmt.Errorf("the target's rewrite flags could not be compared: %w",
			cmp.Or(s.why, fmt.Errorf("it was not proved that %s acts on the same values", s.grants[0]))))
	}
	var names []string
	for _, g := range s.grants {
		names = append(names, g.String())
	}
	return out.Assuming("no strict operation has gained " + strings.Join(names, " or ") + ", which only the text bears out")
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

// whereGranted perturbs what has a grant.
func (s suspicion) whereGranted(waived map[waiver]bool) func(*ir.Instr) []string {
	return func(in *ir.Instr) (names []string) {
		// Passes hand flags freely to what only moves a value, which the text has looked at.
		if s.why == nil && (in.Op == "select" || in.Op == "phi" || in.Op == "fcmp" && !s.compares || isNegated(in)) {
			return nil
		}
		for _, g := range s.grants {
			if g.isOn(in) && !waived[waiver{in, g}] {
				names = append(names, "a rewrite under "+g.String())
			}
		}
		return names
	}
}

// whereStrict perturbs what lacks a grant, and so leaves a licence the expressions that it acts on. The
// target can then match a strict value of the source only by an operation that is as strict. With
// waivers it also leaves out what feeds only flagged operations, which may absorb it.
func (s suspicion) whereStrict(waived map[waiver]bool) func(*ir.Instr) []string {
	names := map[*ir.Instr][]string{}
	for _, g := range s.grants {
		mixesExact := s.text.mixesExact(g)
		for _, o := range slices.Concat(s.text.source, s.text.target) {
			matters := o.rounds && !isFence(o.Instr) || o.Op == "fcmp" && s.compares || mixesExact && exactKindOf(o) != ""
			onlyNarrows := o.Op == "fptrunc" && g.isOn(o.Args[0].Def) && !s.text.hasBothForms(o, g)
			isAbsorbed := waived != nil && s.text.isTakenIn(o, g, true, reach)
			// A strict x * 1 must not make a flagged x pass for strict.
			if matters && !onlyNarrows && !mayFoldAway(o.Instr) && !isAbsorbed && (!g.isOn(o.Instr) || waived[waiver{o.Instr, g}]) {
				names[o.Instr] = appendNew(names[o.Instr], o.family+" without "+g.String())
			}
		}
	}
	return func(in *ir.Instr) []string { return names[in] }
}

// holdsPerturbed reports whether the pair is proved as before, with the fences and some other operations
// changing their results.
func holdsPerturbed(task proof.Task, rest proof.Rest, plain proof.Outcome, work int, perturbations func(*ir.Instr) []string) bool {
	users := usersOfFences(task.Pair)
	task = task.Aside().Within(smt.Quick)
	task.Options.VerdictOnly, task.Options.Presumed = true, true
	task.Perturbations = func(in *ir.Instr) []string {
		if isFence(in) && !isIdle(in, users) {
			return []string{"a fence"}
		}
		return perturbations(in)
	}
	out := task.Attempt(rest, budget.VouchingGrowth*work+budget.VouchingTerms, budget.VouchingTicks)
	return out.Verdict.Holds() && out.Bounded == plain.Bounded && !slices.ContainsFunc(out.Assumes, func(a string) bool { return !slices.Contains(plain.Assumes, a) })
}

// mayFoldAway reports whether an operation is like x * 1 in every lane.
func mayFoldAway(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(v *ir.Value) bool {
		return leavesAlone(in.Op, v) && !slices.ContainsFunc(v.Elems, func(x *ir.Value) bool { return !leavesAlone(in.Op, x) })
	})
}

// leavesAlone reports whether a lane of a constant leaves the size of an operation's other operand as it is.
func leavesAlone(op string, v *ir.Value) bool {
	adds, scales := op == "fadd" || op == "fsub", op == "fmul" || op == "fdiv"
	switch {
	case len(v.Elems) > 0:
		return slices.ContainsFunc(v.Elems, func(x *ir.Value) bool { return leavesAlone(op, x) })
	case v.Kind != ir.Scalar || !adds && !scales:
		return adds && v.Kind == ir.Zero
	case adds:
		return semantics.ClassOf(v.Type, v.Bits)&smt.Zero != 0
	}
	f, x := edit.Number(v)
	return x == f.One() || x == f.Neg(f.One())
}

// idlesOnAnotherValue reports whether the target has x op (c ? y : neutral) with a grant, for an x on which
// the source has no such operation. The perturbed proof would take that to leave x as strict as it was.
func (s suspicion) idlesOnAnotherValue() bool {
	if s.grants == nil {
		return false
	}
	exact := map[*ir.Instr]uint64{}
	for _, o := range slices.Concat(s.text.source, s.text.target) {
		exact[o.Instr] = o.exact
	}
	var isOperand func(v *ir.Value, of *outline) bool
	isOperand = func(v *ir.Value, of *outline) bool {
		isAlike := func(old *ir.Value) bool {
			return old.Kind == ir.Local && exact[v.Def] == exact[old.Def] && (v.Def != nil || v.ID == old.ID)
		}
		return v.Kind != ir.Local || slices.ContainsFunc(of.Args, isAlike) ||
			v.Def != nil && v.Def.Op == "select" && (v.Def.Args[1].Kind != ir.Local && isOperand(v.Def.Args[2], of) || v.Def.Args[2].Kind != ir.Local && isOperand(v.Def.Args[1], of))
	}
	for _, t := range s.text.target {
		mayBeNeutral := func(arm *ir.Value) bool {
			return arm.Kind != ir.Local && arm.Kind != ir.Scalar || leavesAlone(t.Op, arm)
		}
		for i, v := range t.Args {
			if !isRounding(t.Op) || len(t.Args) != 2 || v.Def == nil || v.Def.Op != "select" || !slices.ContainsFunc(v.Def.Args[1:], mayBeNeutral) {
				continue
			}
			for _, g := range s.grants {
				handsDown := func(o *outline) bool { return o.family == t.family && g.isOn(o.Instr) && isOperand(t.Args[1-i], o) }
				if g.isOn(t.Instr) && !slices.ContainsFunc(s.text.source, handsDown) {
					return true
				}
			}
		}
	}
	return false
}

// onlyFences reports whether a function returns a constant or a fence's result, and does nothing else. No
// value can then go round a fence.
func onlyFences(f *ir.Function) bool {
	isBare := func(v *ir.Value) bool { return v.Kind == ir.Local && (v.Def == nil || !isFence(v.Def)) }
	return !anyInstr(f, func(in *ir.Instr) bool {
		return !isFence(in) && (in.Op != "ret" || slices.ContainsFunc(in.Args, isBare))
	})
}

// isIdle reports whether a fence keeps no flag from acting: it is fenced already, or only strict arithmetic uses it.
func isIdle(fence *ir.Instr, users map[*ir.Instr][]*ir.Instr) bool {
	below := fence.Args[0].Def
	return below != nil && isFence(below) || hasOnlyStrictUsers(fence, users)
}

func hasOnlyStrictUsers(fence *ir.Instr, users map[*ir.Instr][]*ir.Instr) bool {
	return users[fence] != nil && !slices.ContainsFunc(users[fence], func(in *ir.Instr) bool {
		if isFence(in) {
			return !hasOnlyStrictUsers(in, users)
		}
		return !isRounding(in.Op) || isNegated(in) || isLicensed(in) || mayFoldAway(in)
	})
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
