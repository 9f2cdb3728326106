package loops

import (
	"cmp"
	"slices"

	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/linear"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A trial proves goals of a segment under some facts, with one instance of the source's choices.
type trial struct {
	*segment
	facts []*smt.Term
	goals []goal
	// binding is set if the runs may go on to a later head, where the choices made here still count.
	binding bool

	// normal takes a term of the encoding to the form that the goals have.
	normal func(*smt.Term) *smt.Term
	made   map[*smt.Term]decision
}

// A decision is how the source makes a choice that more than one segment depends on.
type decision struct {
	// term stands for the choice. If it is nil, the choice changes nothing.
	term *smt.Term
}

// isPast reports whether the source made a choice before the segment's iteration began, or in a loop
// that it runs alone. The segment cannot choose it anew.
func (t *trial) isPast(v *smt.Term) bool {
	place, known := t.born[v]
	return known && t.from != nil && place < t.from.arrival(semantics.Source, entering).Choices || slices.Contains(t.lone, t.owner[v])
}

// isTimely reports whether a term has one value in all the iterations that come after a choice.
func (t *trial) isTimely(term, choice *smt.Term) bool {
	return term == nil || !slices.ContainsFunc(t.b.Cone(term), func(part *smt.Term) bool {
		h := t.owner[part]
		return part.Op == smt.OpApply || part.Marks&semantics.OfSource != 0 ||
			h != nil && (h.Stretches[semantics.Source] == nil || h.arrival(semantics.Source, entering).Choices > t.born[choice])
	})
}

// unknown returns the decision for a choice that was made in some way that is no longer known.
func (t *trial) unknown(v *smt.Term) decision { return decision{t.b.Var(v.Sort, semantics.Input)} }

// instance returns the substitution in which the source chooses as the target does. If pastOnly is
// set, it leaves open the choices that the segment may make.
func (t *trial) instance(mirror *cegis.Mirror, pastOnly bool) (instance *smt.Substitution) {
	t.made = map[*smt.Term]decision{}
	instance = t.b.Substitute(semantics.OfSource, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar || pastOnly && !t.isPast(v) {
			return nil
		}
		d, decided := t.decisions[v]
		switch {
		case t.isPast(v) && decided:
		case slices.Contains(t.lone, t.owner[v]):
			d = t.unknown(v)
		case t.isPast(v) && !t.isTimely(mirror.PartnerOf(v), v):
			d = decision{}
		default:
			d = decision{mirror.PartnerOf(v)}
		}
		if t.made[v] = d; d.term != nil {
			return d.term
		}
		if usual := cmp.Or(t.ChoiceOf(v).Likely, t.ChoiceOf(v).Neutral); usual != nil {
			return instance.Of(t.normal(usual))
		}
		return t.b.Zero(v.Sort)
	})
	return instance
}

// commit holds later segments to the decisions of a proof.
func (t *trial) commit() {
	for v, d := range t.made {
		if earlier, decided := t.decisions[v]; t.isPast(v) {
			t.decisions[v] = d
		} else if t.binding && (decided && earlier != d || !t.isTimely(d.term, v)) {
			t.decisions[v] = t.unknown(v)
		} else if t.binding {
			t.decisions[v] = d
		}
	}
}

// encoding returns the pair's, with only the choices that the goals and facts speak of.
func (t *trial) encoding(goals []goal) *proof.Encoding {
	roots, used := slices.Clone(t.facts), map[*smt.Term]bool{}
	for _, o := range goals {
		roots = append(roots, o.Holds)
	}
	for _, v := range t.b.VarsOf(semantics.OfSource|semantics.OfTarget, roots...) {
		used[v] = true
	}
	e := *t.Encoding
	for _, run := range []**semantics.Run{&e.Src, &e.Tgt} {
		outer, inner := **run, *(*run).Run
		inner.Choices = nil
		for _, c := range (*run).Choices {
			if used[c.Var] {
				c := *c
				for _, hint := range []**smt.Term{&c.Subject, &c.Context, &c.Neutral, &c.Likely} {
					if *hint != nil {
						*hint = t.normal(*hint)
					}
				}
				inner.Choices = append(inner.Choices, &c)
			}
		}
		outer.Run, *run = &inner, &outer
	}
	return &e
}

// cancels reports whether each goal is true, or is a fact, once the source chooses as the target does.
func (t *trial) cancels() bool {
	t.normal = t.Of
	instance, known := t.instance(cegis.NewMirror(t.encoding(t.goals)), false), map[*smt.Term]bool{}
	for _, fact := range t.facts {
		known[instance.Of(fact)] = true
	}
	if slices.ContainsFunc(t.mapped(t.goals, instance.Of), func(o goal) bool { return !known[o.Holds] }) {
		return false
	}
	t.commit()
	return true
}

// prove returns goals that it cannot prove: guesses, or else one that is none.
func (t *trial) prove() (failed []goal) {
	b := t.b
	if len(t.goals) == 0 {
		return nil
	}
	context, groups := t.newContext(t.facts), t.newGrouper()
	if context.Absurd() {
		return nil
	}
	simplify := func(term *smt.Term) *smt.Term { return groups.normal(context.Simplify(term)) }
	t.normal = func(term *smt.Term) *smt.Term { return simplify(t.Of(term)) }
	// Up to here the source's choices are any, so a goal that is settled holds in every instance.
	goals := t.mapped(t.goals, func(holds *smt.Term) *smt.Term {
		if holds = simplify(holds); holds.Marks&semantics.OfSource == 0 && context.Proves(holds) {
			return b.True
		}
		return holds
	})
	if len(goals) == 0 {
		return nil
	}
	for i := range goals {
		goals[i].chooses = goals[i].Holds.Marks&semantics.OfSource != 0
	}
	e := t.encoding(goals)
	mirror := cegis.NewMirror(e)
	instance := t.instance(mirror, false)
	left, facts := t.mapped(goals, instance.Of), t.facts
	if len(left) > 0 {
		facts = nil
		for _, fact := range t.facts {
			facts = append(facts, instance.Of(fact))
		}
		after := context
		if !slices.Equal(facts, t.facts) {
			after = linear.New(b, facts...)
		}
		left = t.mapped(left, func(holds *smt.Term) *smt.Term {
			if holds = groups.normal(after.Simplify(holds)); after.Proves(holds) {
				return b.True
			}
			return holds
		})
	}
	if tracing && len(left) > 0 {
		trace("  left: %s", spell(b, left[0]))
	}
	trace("  %d goals, %d simplified, %d left, work %d", len(t.goals), len(goals), len(left), context.Spent())
	if failed = t.solve(left, facts); len(failed) == 0 {
		t.commit()
		return nil
	}
	// Other choices can mend only a goal that has some.
	if hopeless := slices.DeleteFunc(slices.Clone(failed), func(o goal) bool { return o.chooses && !o.cheap }); len(hopeless) > 0 {
		return hopeless
	}
	if t.search(e, mirror, goals) {
		return nil
	}
	return failed
}

// solve asks the prover about goals without choices. It returns the guesses that fail, or else the
// first other goal that does.
func (t *trial) solve(goals []goal, facts []*smt.Term) (failed []goal) {
	b := t.b
	for _, isGuess := range []bool{true, false} {
		for _, o := range goals {
			if (o.drop != nil) != isGuess {
				continue
			}
			var answer smt.Answer
			for _, given := range t.bearingOn(facts, o.Holds) {
				if o.cheap && !slices.ContainsFunc(b.Cone(o.Holds), func(part *smt.Term) bool { return part.Sort.IsFloat() }) {
					break
				}
				if answer = t.prover(o).Solve(b, b.And(given, b.Not(o.Holds))); answer.Proved {
					break
				}
			}
			if answer.Proved {
				continue
			}
			if tracing {
				trace("  fails (guess %v, model %v): %s", isGuess, answer.Model != nil, spell(b, o))
			}
			t.unsettled = t.unsettled || answer.Model == nil && !o.cheap
			if failed = append(failed, o); !o.cheap {
				t.open = append(t.open, o.Holds)
			}
			if !isGuess {
				break
			}
		}
		if len(failed) > 0 {
			break
		}
	}
	return failed
}

func (t *trial) prover(o goal) proof.Task {
	if o.cheap {
		return t.task.Within(smt.Quick)
	}
	return t.task
}

// bearingOn returns conjunctions of ever more facts that may help to prove some goals: those that share
// a float with them or settle one condition, and all.
func (t *trial) bearingOn(facts []*smt.Term, goals ...*smt.Term) []*smt.Term {
	b, shares := t.b, map[*smt.Term]bool{}
	for _, part := range b.Cone(goals...) {
		shares[part] = part.Sort.IsFloat() && !part.IsConst()
	}
	for _, part := range b.Cone(facts...) {
		shares[part] = shares[part] || slices.ContainsFunc(part.Args, func(arg *smt.Term) bool { return shares[arg] })
	}
	near, seen := b.True, map[*smt.Term]bool{}
	var add func(fact *smt.Term)
	add = func(fact *smt.Term) {
		switch atom := fact; {
		case seen[fact]:
		case fact.Op == smt.OpAnd:
			add(fact.Args[0])
			add(fact.Args[1])
		default:
			if atom.Op == smt.OpNot {
				atom = atom.Args[0]
			}
			if shares[fact] || atom.Op == smt.OpVar {
				near = b.And(near, fact)
			}
		}
		seen[fact] = true
	}
	for _, fact := range facts {
		add(fact)
	}
	return slices.Compact([]*smt.Term{near, b.And(facts...)})
}

// search lets cegis find other choices than the target's, for all the goals that have any.
func (t *trial) search(e *proof.Encoding, mirror *cegis.Mirror, goals []goal) bool {
	b, past := t.b, t.instance(mirror, true)
	var facts, open []*smt.Term
	for _, fact := range t.facts {
		facts = append(facts, past.Of(fact))
	}
	e.Obligations = nil
	for _, o := range t.mapped(goals, past.Of) {
		e.Obligations = append(e.Obligations, o.obligation(func(term *smt.Term) *smt.Term { return past.Of(t.normal(term)) }))
		open = append(open, o.Holds)
	}
	if !slices.ContainsFunc(open, func(term *smt.Term) bool { return term.Marks&semantics.OfSource != 0 }) {
		return false
	}
	for _, given := range t.bearingOn(facts, open...) {
		e.Excuse = b.Not(given)
		found, err := cegis.Decide(t.task, e)
		if t.unsettled = t.unsettled || err != nil; found == nil && err == nil {
			for _, v := range b.VarsOf(semantics.OfSource, append(open, given)...) {
				t.made[v] = t.unknown(v)
			}
			t.commit()
			return true
		}
	}
	return false
}
