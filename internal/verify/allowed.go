package verify

import (
	"slices"

	"fpverify/internal/semantics"
	"fpverify/internal/smt"
)

// The limits on a set that is listed.
const (
	maxMembers     = 24
	maxListedLanes = 64
)

// allowed returns all that the source's value can be, where when holds, on the model's inputs.
func (c *checker) allowed(e *encoding, model *smt.Model, v semantics.Value, when *smt.Term) Set {
	fixed := inModel(e.B, model)
	set := Set{Lanes: make([]LaneSet, len(v))}
	for i, x := range v {
		if i >= maxListedLanes {
			set.Lanes[i].More = true
			continue
		}
		set.Lanes[i] = c.members(e, model, x, fixed, when)
	}
	return set
}

// members lists a lane's values one by one, each time asking for choices that give a new one.
func (c *checker) members(e *encoding, model *smt.Model, x semantics.Lane, fixed *smt.Substitution, when *smt.Term) (set LaneSet) {
	b := e.B
	open, unseen := x.Map(fixed.Of), fixed.Of(when)
	for {
		witness, err := c.prover.Witness(b, unseen)
		if set.More = err != nil || witness != nil && len(set.Members) == maxMembers; set.More || witness == nil {
			break
		}
		run := model.Clone()
		for _, choice := range e.src.Choices {
			run.Vars[choice.Var] = witness.Vars[choice.Var]
		}
		r := &reader{run.Evaluate(), e, run}
		member := Member{Value: r.lanes(semantics.Value{x})[0], Rules: r.nanRule(x)}
		member.Value.Undef = false
		values := witness.Evaluate()
		seen := open.Map(func(t *smt.Term) *smt.Term { return b.Const(t.Sort, values.Of(t)) })
		if open.Marks()&semantics.Approximate != 0 {
			return LaneSet{[]Member{member}, true}
		}
		set.Members = append(set.Members, member)
		unseen = b.And(unseen, b.Not(b.Ite(seen.Poison, open.Poison, b.And(b.Not(open.Poison), e.Same(open, seen)))))
	}
	slices.SortFunc(set.Members, func(m, n Member) int {
		if m.Value.Poison || n.Value.Poison {
			return len(n.Rules) - len(m.Rules)
		}
		return m.Value.Bits.Cmp(n.Value.Bits)
	})
	return set
}

// nanRule names the case of the NaN rule by which the last operation behind x made its payload.
func (r *reader) nanRule(x semantics.Lane) []string {
	if !x.IsFloat() || r.Holds(x.Poison) || !r.Holds(r.e.B.IsNaN(x.Term)) {
		return nil
	}
	behind := r.e.B.VarsOf(semantics.OfSource, x.NaN.Sign, x.NaN.Quiet, x.NaN.Payload)
	var last *semantics.Choice
	for _, c := range r.e.src.Choices {
		if c.Kind <= semantics.NaNPayload && slices.Contains(behind, c.Var) {
			last = c
		}
	}
	for _, c := range slices.Backward(r.choices(r.e.src.Choices)) {
		if last != nil && c.Instr == last.Instr && c.Lane == last.Lane && c.What == "NaN payload" {
			return []string{c.Taken}
		}
	}
	return nil
}
