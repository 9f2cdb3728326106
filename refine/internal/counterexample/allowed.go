package counterexample

import (
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// The limits on a set that is listed. One with more members shows only a few.
const (
	maxMembers     = 40
	fewMembers     = 4
	maxListedLanes = 64
)

// allowed returns all that the source's value can be, where when holds, on the model's inputs.
func allowed(task proof.Task, e *proof.Encoding, model *smt.Model, v semantics.Value, when *smt.Term) verdict.Set {
	return newLister(task, e, proof.InModel(e.B, model).Of).set(v, when)
}

// A lister finds the values of the source's lanes, over all that is still open in them.
type lister struct {
	task proof.Task
	e    *proof.Encoding
	// fix puts in what is known of the inputs.
	fix func(*smt.Term) *smt.Term
	// plain holds where no operation takes a target-specific payload that is open.
	plain *smt.Term
	nans  []nanSite
}

func newLister(task proof.Task, e *proof.Encoding, fix func(*smt.Term) *smt.Term) *lister {
	l := &lister{task: task, e: e, fix: fix, plain: e.B.True, nans: nanSites(e.Src.Choices)}
	for _, choice := range e.Src.Choices {
		if choice.Kind == semantics.NaNCopy && choice.Index < 0 && !fix(choice.Offer.Payload).IsConst() {
			l.plain = e.B.And(l.plain, e.B.Not(choice.Var))
		}
	}
	return l
}

func (l *lister) set(v semantics.Value, when *smt.Term) verdict.Set {
	set := verdict.Set{Lanes: make([]verdict.LaneSet, len(v))}
	for i, x := range v {
		if i < maxListedLanes {
			set.Lanes[i] = l.members(x.Map(l.fix), l.fix(when))
		} else {
			set.Lanes[i].More = true
		}
	}
	return set
}

// A finding is a member of a lane's set.
type finding struct {
	verdict.Member
	lane   semantics.Lane // its value, as constants
	covers *smt.Term      // where the lane has that value
}

// members lists first the values that need no open payload, then whole ranges of payloads, and
// last whatever else such a payload leads to.
func (l *lister) members(x semantics.Lane, when *smt.Term) (set verdict.LaneSet) {
	b := l.e.B
	if x.Marks()&semantics.Approximate != 0 {
		return l.estimate(x, when)
	}
	found, more := l.enumerate(x, b.And(when, l.plain))
	if l.plain != b.True && !more {
		found = append(found, l.payloadRanges(x, when)...)
		unseen := when
		for _, m := range found {
			unseen = b.And(unseen, b.Not(m.covers))
		}
		var rest []finding
		rest, more = l.enumerate(x, unseen)
		for i := range rest {
			rest[i].Rules = []string{"from a " + targetSpecific + " payload"}
		}
		found = append(found, rest...)
	}
	behind := l.sitesBehind(x)
	for _, m := range found {
		if m.Rules == nil && !m.Value.Poison && len(behind) > 0 && b.IsNaN(m.lane.Term) == b.True {
			m.Rules, m.Origin = l.rules(behind, m.lane.NaN, b.And(when, m.covers))
		}
		set.Members = append(set.Members, m.Member)
	}
	set.More = more
	return set
}

// enumerate lists a lane's values one by one, each time asking for choices that give a new one.
func (l *lister) enumerate(x semantics.Lane, unseen *smt.Term) (members []finding, more bool) {
	b := l.e.B
	for {
		answer := l.task.Solve(b, unseen)
		witness := answer.Model
		if more = answer.Unknown != nil || witness != nil && len(members) == maxMembers; more {
			members = members[:min(len(members), fewMembers)]
		}
		if more || witness == nil {
			break
		}
		members = append(members, l.memberIn(witness, x))
		unseen = b.And(unseen, b.Not(members[len(members)-1].covers))
	}
	slices.SortFunc(members, func(m, n finding) int {
		switch {
		case m.Value.Poison:
			return 1
		case n.Value.Poison:
			return -1
		}
		return m.Value.Bits.Cmp(n.Value.Bits)
	})
	return members, more
}

func (l *lister) memberIn(model *smt.Model, x semantics.Lane) finding {
	b, r := l.e.B, &reader{model.Evaluate(), l.e, model}
	member := finding{Member: verdict.Member{Value: r.lanes(semantics.Value{x})[0]}, covers: x.Poison}
	if member.Value.Undef = false; !member.Value.Poison {
		member.lane = x.Map(func(t *smt.Term) *smt.Term { return b.Const(t.Sort, r.Of(t)) })
		member.covers = b.And(b.Not(x.Poison), l.e.Same(x, member.lane))
	}
	return member
}

// estimate returns one value of a lane that rests on an approximate function, by its best guess.
// Where there is no such guess, it lists none.
func (l *lister) estimate(x semantics.Lane, when *smt.Term) verdict.LaneSet {
	answer := l.task.Solve(l.e.B, when)
	witness := answer.Model
	if witness == nil {
		return verdict.LaneSet{More: !answer.Proved}
	}
	unguessed := func(t *smt.Term) bool {
		return t.Op == smt.OpApply && t.Func.Marks&semantics.Approximate != 0 && t.Func.Guess == nil
	}
	if slices.ContainsFunc(l.e.B.Cone(x.Term, x.Poison), unguessed) {
		return verdict.LaneSet{More: true, Approximate: true}
	}
	witness.Forget(semantics.Approximate)
	return verdict.LaneSet{Members: []verdict.Member{l.memberIn(witness, x).Member}, More: true, Approximate: true}
}

// payloadRanges returns a member for each sign with which x can be a quiet NaN of whatever payload
// the target offers.
func (l *lister) payloadRanges(x semantics.Lane, when *smt.Term) (ranges []finding) {
	if !x.IsFloat() {
		return nil
	}
	b, f, kind := l.e.B, x.Term.Format(), verdict.AnyPayload
	if l.e.ExtraPayload() != nil {
		kind = verdict.ExtraPayload
	}
	for _, negative := range []bool{false, true} {
		covers := b.And(b.Not(x.Poison), l.e.InClass(x, softfloat.QNaN), b.Eq(x.NaN.Sign, b.Truth(negative)))
		if !l.reachesEveryPayload(x.NaN.Payload, b.And(when, covers)) {
			continue
		}
		preferred := semantics.Lane{Type: x.Type, Term: b.Number(f, f.NaN()), Poison: b.False}
		preferred.NaN = semantics.NaNBits{Sign: b.Truth(negative), Quiet: b.True, Payload: b.Int(0, x.NaN.Payload.Width())}
		m := l.memberIn(smt.NewModel(), preferred)
		m.Payload, m.Rules, m.covers = kind, []string{targetSpecific}, covers
		ranges = append(ranges, m)
	}
	return ranges
}

// reachesEveryPayload reports whether some choices make cond hold, and make payload equal to the
// target-specific one whatever that is. It finds them on two payloads, and proves them on all.
func (l *lister) reachesEveryPayload(payload, cond *smt.Term) bool {
	b, width := l.e.B, payload.Width()
	passesOn := func(offered *smt.Term) *smt.Term {
		offer := b.Substitute(semantics.OfSource|semantics.Input, func(t *smt.Term) *smt.Term {
			if c := l.e.ChoiceOf(t); t == l.e.ExtraPayload() || c != nil && c.Kind == semantics.NaNPayload {
				return b.AlignTop(offered, t.Width())
			}
			return nil
		})
		return b.And(offer.Of(cond), b.Eq(offer.Of(payload), offered))
	}
	witness := l.task.Solve(b, b.And(passesOn(b.Int(-1, width)), passesOn(b.Int(1, width)))).Model
	if witness == nil {
		return false
	}
	chosen := b.Substitute(semantics.OfSource|semantics.Input, func(t *smt.Term) *smt.Term {
		if t.Op != smt.OpVar {
			return nil
		}
		return b.Const(t.Sort, witness.Vars[t])
	})
	return l.task.Impossible(b, b.Not(chosen.Of(passesOn(b.Var(payload.Sort, semantics.TargetChoice)))))
}
