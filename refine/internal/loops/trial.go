package loops

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"fpverify/internal/budget"
	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/linear"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A trial proves goals of a segment, with one instance of the source's choices. It takes in ever more
// facts for the goals that are still open.
type trial struct {
	*segment
	// taken is the way in which the segment ends, or true.
	taken *smt.Term
	goals []goal
	// binding is set if the runs may go on to a later head, where the choices made here still count.
	binding bool

	// facts are those of the latest round, and normal takes a term to the form that they give it.
	facts  []*smt.Term
	limit  distance
	normal func(*smt.Term) *smt.Term
	// made holds the instance so far, and terms what it puts in the place of each choice.
	made  map[*smt.Term]decision
	terms map[*smt.Term]*smt.Term
	// given holds the instances of the facts that the goals which are met may rest on.
	given map[*smt.Term]*smt.Term
}

// endingIn returns the trial of what is left for one ending.
func (t trial) endingIn(end ending) *trial {
	t.taken, t.binding, t.given = end.taken, end.head != nil && end.moment == entering, maps.Clone(t.given)
	t.goals = slices.DeleteFunc(slices.Clone(t.goals), func(o goal) bool { return o.at != nil && o.at != end.head })
	return &t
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

// instance returns the substitution in which the source chooses as the target does. The choices that e
// lacks stay as they were made. If pastOnly is set, it leaves open those that the segment may make.
func (t *trial) instance(e *proof.Encoding, pastOnly bool) (instance *smt.Substitution) {
	mirror, made, terms, anew := cegis.NewMirror(e), t.made, t.terms, map[*smt.Term]bool{}
	t.made, t.terms = map[*smt.Term]decision{}, map[*smt.Term]*smt.Term{}
	for _, c := range e.Src.Choices {
		anew[c.Var] = true
	}
	decide := func(v *smt.Term) decision {
		d, decided := t.decisions[v]
		switch old, isMade := made[v]; {
		case t.isPast(v) && decided:
			return d
		case isMade && (!anew[v] || slices.Contains(t.lone, t.owner[v])):
			return old
		case slices.Contains(t.lone, t.owner[v]):
			return t.unknown(v)
		case t.isPast(v) && !t.isTimely(mirror.PartnerOf(v), v):
			return decision{}
		}
		return decision{mirror.PartnerOf(v)}
	}
	instance = t.b.Substitute(semantics.OfSource, func(v *smt.Term) *smt.Term {
		if v.Op != smt.OpVar || pastOnly && !t.isPast(v) {
			return nil
		}
		d := decide(v)
		term, usual := d.term, cmp.Or(t.ChoiceOf(v).Likely, t.ChoiceOf(v).Neutral)
		switch {
		case term != nil:
		case !anew[v] && !pastOnly && terms[v] != nil && made[v] == d && usual != nil && usual.Marks&semantics.OfSource == 0:
			term = terms[v]
		case usual != nil:
			term = instance.Of(t.normal(usual))
		default:
			term = t.b.Zero(v.Sort)
		}
		t.made[v], t.terms[v] = d, term
		return term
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
				for _, hint := range []**smt.Term{&c.Subject, &c.Context, &c.Neutral, &c.Likely, &c.BlindSign, &c.Offer.Sign, &c.Offer.Quiet, &c.Offer.Payload, &c.Effective} {
					if *hint != nil {
						*hint = t.normal(*hint)
					}
				}
				if c.Kind == semantics.RegroupedNaN {
					c.Subject = t.reductionOf(c.Subject)
				}
				inner.Choices = append(inner.Choices, &c)
			}
		}
		outer.Run, *run = &inner, &outer
	}
	return &e
}

func (t *trial) openGoals() []goal {
	return slices.DeleteFunc(slices.Clone(t.goals), func(o goal) bool { return o.met != nil })
}

// cancels reports whether each goal is true, or is a fact, once the source chooses as the target does.
func (t *trial) cancels() bool {
	t.facts = t.factsWithin(far, t.taken)
	left, _ := t.match(nil)
	return len(left) == 0
}

// settles reports whether the facts up to a distance leave no goal open.
func (t *trial) settles(limit distance) bool {
	left, _ := t.advance(limit)
	return len(left) == 0
}

// advance simplifies the open goals by the facts up to a distance, and then matches.
func (t *trial) advance(limit distance) (left []goal, _ *linear.Context) {
	t.limit, t.facts = limit, t.factsWithin(limit, t.taken)
	context, groups, before := t.newContext(limit, t.facts), t.newGrouper(), t.normal
	t.normal = func(term *smt.Term) *smt.Term { return groups.normal(context.Simplify(before(term))) }
	// Up to here the source's choices are any, so a goal that is settled holds in every instance.
	for i, o := range t.goals {
		if o.met == nil {
			t.goals[i].Holds = t.reduced(context, groups, o.Holds)
		}
	}
	t.goals = slices.DeleteFunc(t.goals, func(o goal) bool { return o.Holds == t.b.True })
	left, after := t.match(context)
	return left, after
}

// reduced returns a goal in its simplest form, which is true if the context proves it.
func (t *trial) reduced(context *linear.Context, groups grouper, holds *smt.Term) *smt.Term {
	if !context.IsArithmetic(holds) {
		if holds = groups.normal(context.Simplify(holds)); holds.Marks&semantics.OfSource != 0 {
			return holds
		}
	}
	if context.Proves(holds) {
		return t.b.True
	}
	return holds
}

// match makes anew the choices that the open goals and the facts depend on. It returns the instances of
// the goals that are still open, and the context, if there is one, with the facts in that instance. If
// no goal is left, the choices stand.
func (t *trial) match(context *linear.Context) (left []goal, _ *linear.Context) {
	b, groups := t.b, t.newGrouper()
	instance := t.instance(t.encoding(t.openGoals()), false)
	stale := false
	for fact, was := range t.given {
		stale = stale || instance.Of(fact) != was
	}
	if stale || t.given == nil {
		t.given = map[*smt.Term]*smt.Term{}
	}
	facts, known := make([]*smt.Term, len(t.facts)), map[*smt.Term]bool{b.True: true}
	for i, fact := range t.facts {
		if facts[i] = instance.Of(fact); facts[i] != fact {
			t.given[fact] = facts[i]
		}
		known[facts[i]] = true
	}
	isFresh := context == nil || slices.Equal(facts, t.facts)
	for i, o := range t.goals {
		holds := instance.Of(o.Holds)
		if t.goals[i].met = holds; known[holds] || holds == o.met && !stale {
			continue
		}
		if !isFresh {
			context, isFresh = t.newContext(t.limit, facts), true
		}
		if o.chooses = holds != o.Holds; context != nil {
			holds = t.reduced(context, groups, holds)
		}
		if holds != b.True {
			o.Holds, o.met, t.goals[i].met = holds, nil, nil
			left = append(left, o)
		}
	}
	if len(left) == 0 {
		t.commit()
	}
	return left, context
}

// prove takes in the facts from some distance on, and then asks the provers. It returns goals that it
// cannot prove: guesses, or else one that is none.
func (t *trial) prove(limit distance) (failed []goal) {
	if t.taken == t.b.True && t.cancels() || t.taken != t.b.True && len(t.openGoals()) == 0 && t.cancels() {
		return nil
	}
	for ; limit < far; limit++ {
		if (limit == ofThisLoop || len(t.factsWithin(limit)) < len(t.factsWithin(far))) && t.settles(limit) {
			return nil
		}
	}
	left, context := t.advance(far)
	if len(left) == 0 {
		return nil
	}
	if i := slices.IndexFunc(left, t.needsAssumption); i >= 0 {
		t.lacksAssumption = true
		return left[i : i+1]
	}
	facts := slices.Clone(t.facts)
	for i, fact := range facts {
		facts[i] = cmp.Or(t.given[fact], fact)
	}
	if failed = t.solve(left, facts, context); len(failed) == 0 {
		t.commit()
		return nil
	}
	// Other choices can mend only a goal that has some.
	if hopeless := slices.DeleteFunc(slices.Clone(failed), func(o goal) bool { return o.chooses && !o.cheap }); len(hopeless) > 0 {
		return hopeless
	}
	if t.search() {
		return nil
	}
	return failed
}

// needsAssumption reports whether a goal turns on a named assumption that is not being made.
func (t *trial) needsAssumption(o goal) bool {
	return o.drop == nil && !t.Assume && len(t.Assumptions) > 0 && slices.ContainsFunc(t.b.Cone(o.Holds), func(part *smt.Term) bool {
		return part.Op == smt.OpApply && slices.Contains(t.Assumptions, strings.TrimPrefix(part.Func.Name, "whether "))
	})
}

// solve asks the prover about goals without choices. It returns the guesses that fail, or else the
// first other goal that does.
func (t *trial) solve(goals []goal, facts []*smt.Term, context *linear.Context) (failed []goal) {
	b := t.b
	for _, isGuess := range []bool{true, false} {
		for _, o := range goals {
			if (o.drop != nil) != isGuess {
				continue
			}
			var answer smt.Answer
			if (t.OpenExtrema || t.licence != nil) && t.holdsByItsPremise(o.Holds, facts) {
				continue
			}
			if !o.cheap && !context.IsArithmetic(o.Holds) {
				if context.Connect(t.newGrouper().normal); context.Proves(o.Holds) || t.holdsByCases(o.Holds, facts, context, budget.LinearCases) {
					continue
				}
			}
			refuted := context.Refutes(o.Holds)
			for _, given := range t.bearingOn(facts, o.Holds) {
				if refuted || *t.task.Budget.Ticks <= 0 || o.cheap && (t.depth == ofIntegers || !t.hasFloats(o.Holds)) {
					break
				}
				t.charge(given, o.Holds)
				if answer = t.prover(o).Solve(b, b.And(given, b.Not(o.Holds))); answer.Proved || o.cheap && answer.Model != nil && t.hasFloats(o.Holds) {
					break
				}
			}
			if answer.Proved {
				continue
			}
			t.unsettled = t.unsettled || answer.Model == nil && !o.cheap && !refuted
			if failed = append(failed, o); !o.cheap {
				t.open, t.lacksInvariant = append(t.open, o.Holds), context.IsArithmetic(o.Holds) || o.Observation == nil && !t.hasFloats(o.Holds)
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

func (s *simulation) hasFloats(t *smt.Term) bool {
	return slices.ContainsFunc(s.b.Cone(t), func(part *smt.Term) bool { return part.Sort.IsFloat() })
}

// charge takes from the search's ticks what it costs to hand some terms to the SAT solver.
func (s *simulation) charge(terms ...*smt.Term) {
	*s.task.Budget.Ticks -= int64(len(s.b.Cone(terms...))) * budget.TicksPerTerm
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

// precedesALoneLoop reports whether the source makes a choice before a loop that it runs alone. The state
// in which that ends follows from the choice, so the choice must not be made to suit the state.
func (t *trial) precedesALoneLoop(choice *smt.Term) bool {
	return slices.ContainsFunc(t.lone, func(h *head) bool { return t.born[choice] < h.arrival(semantics.Source, entering).Choices })
}

// search lets cegis find other choices than the target's, for all the goals that have any.
func (t *trial) search() bool {
	b := t.b
	// A goal that is met may rest on the facts in the old instance.
	goals := slices.DeleteFunc(slices.Clone(t.goals), func(o goal) bool { return o.met == o.Holds && len(t.given) == 0 })
	e := t.encoding(goals)
	past := t.instance(e, true)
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
		if slices.ContainsFunc(b.VarsOf(semantics.OfSource, append(open, given)...), t.precedesALoneLoop) {
			continue
		}
		if *t.task.Budget.Ticks <= 0 {
			t.unsettled = true
			break
		}
		t.charge(append(open, given)...)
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
