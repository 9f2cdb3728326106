package match

import (
	"maps"
	"math"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A guide steers the source along the target's run.
type guide struct {
	task proof.Task
	e    *proof.Encoding
	// undefined holds where the source has undefined behaviour, for choices that may be any.
	undefined *smt.Term
	// judge is nil unless the run is part of another proof.
	judge Judge

	partners map[role][]*semantics.Choice
	taken    map[*semantics.Choice]bool
	// bound gives terms to the open choices of the source that a replacement has relied on.
	bound    map[*smt.Term]*smt.Term
	settled  *smt.Substitution
	replaced bool
	// loose holds the numbers, without their signs, whose NaNs are left for the final proof to choose.
	loose map[*smt.Term]bool
	// reconsiders is set while an instruction runs for the second time.
	reconsiders bool

	lanes                  []*candidate // of the target and of the arguments, in order
	byTerm                 map[*smt.Term][]*candidate
	byLeaves               map[uint64][]*candidate
	byParts                map[parts]*candidate
	samples                *samples
	failures, longFailures int
	// unsettled is set if more effort might have proved a match.
	unsettled bool
}

// A role is what a choice has in common with one of the same operation on the same operands.
type role struct {
	kind                      semantics.ChoiceKind
	sort                      smt.Sort
	index                     int
	subject, context, neutral *smt.Term
}

func roleOf(c *semantics.Choice, sort smt.Sort) role {
	r := role{c.Kind, sort, min(c.Index, 0), c.Subject, c.Context, c.Neutral}
	if c.Kind == semantics.Arbitrary {
		r.index = c.Index
	}
	return r
}

// A candidate is a lane that may stand for one of the source's.
type candidate struct {
	semantics.Lane
	name      string
	matched   bool
	signature *signature
}

type parts struct {
	term, poison, object *smt.Term
	nan                  semantics.NaNBits
}

func partsOf(x semantics.Lane) parts { return parts{x.Term, x.Poison, x.Object, x.NaN} }

func newGuide(task proof.Task, e *proof.Encoding, undefined *smt.Term) *guide {
	g := &guide{
		task: task, e: e, undefined: undefined, partners: map[role][]*semantics.Choice{}, taken: map[*semantics.Choice]bool{},
		samples: newSamples(e.Args), bound: map[*smt.Term]*smt.Term{}, byTerm: map[*smt.Term][]*candidate{}, byParts: make(map[parts]*candidate, len(e.Tgt.Steps)),
	}
	for _, c := range e.Tgt.Choices {
		if c.Var.Marks == semantics.TargetChoice {
			r := roleOf(c, c.Var.Sort)
			g.partners[r] = append(g.partners[r], c)
		}
	}
	for _, arg := range e.Args {
		g.offer(arg, "")
	}
	for _, step := range e.Tgt.Steps {
		g.offer(step.Value, step.Instr.Name)
	}
	g.offer(e.Tgt.Joins, "")
	return g
}

func (g *guide) offer(v semantics.Value, name string) {
	for _, y := range v {
		// The source makes its choices before the target's undef is read.
		if y.Marks()&semantics.Undefs == 0 && g.byParts[partsOf(y)] == nil {
			c := &candidate{Lane: y, name: name}
			g.lanes, g.byParts[partsOf(y)], g.byTerm[y.Term] = append(g.lanes, c), c, append(g.byTerm[y.Term], c)
		}
	}
}

// Choose takes the target's choice in the same role: one of the same kind of instruction and on the
// same path if there is one, and each in turn.
func (g *guide) Choose(c *semantics.Choice, sort smt.Sort) *smt.Term {
	if (g.reconsiders || g.loose[c.Context]) && c.Kind <= semantics.NaNPayload {
		return nil
	}
	var best *semantics.Choice
	rank := func(p *semantics.Choice) (n int) {
		if p.Instr != nil && c.Instr != nil && p.Instr.Op == c.Instr.Op {
			n += 4
		}
		if p.Reached == c.Reached {
			n += 2
		}
		if g.taken[p] == g.reconsiders {
			n++
		}
		return n
	}
	for _, p := range g.partners[roleOf(c, sort)] {
		if (best == nil || rank(p) > rank(best)) && (g.judge == nil || g.judge.Allows(math.MaxInt, p.Var)) {
			best = p
		}
	}
	if best == nil {
		return nil
	}
	g.taken[best] = true
	return best.Var
}

// Reconsider leaves all the choices of a NaN open where the target has the same number with other bits.
// Its operands were other NaNs then, and to follow some of its choices would rule out the right ones.
func (g *guide) Reconsider(v semantics.Value, again func() semantics.Value) semantics.Value {
	var open semantics.Value
	for i, x := range v {
		if same := g.byTerm[x.Term]; same == nil || slices.ContainsFunc(same, func(y *candidate) bool { return y.NaN == x.NaN }) {
			continue
		}
		if open == nil {
			g.reconsiders = true
			open, v = again(), slices.Clone(v)
			g.reconsiders = false
		}
		v[i] = open[i]
	}
	return v
}

// shownAsOtherNaNs returns the numbers that both sides show, but where the source has followed another
// NaN of the target than the one that is shown. A vectorizer makes such pairs: it pads a lane with x*1.
func (g *guide) shownAsOtherNaNs() map[*smt.Term]bool {
	loose := map[*smt.Term]bool{}
	var add func(t *smt.Term)
	add = func(t *smt.Term) {
		if t = smt.Unsigned(t); !loose[t] {
			if loose[t] = true; t.Op == smt.OpIte {
				add(t.Args[1])
				add(t.Args[2])
			}
		}
	}
	for _, o := range g.e.Obligations[1:] {
		if x, y := o.Lanes(); x.IsFloat() && x.Term == y.Term && x.NaN != y.NaN && x.NaN.Sign.Marks&semantics.TargetChoice != 0 && x.Marks()&semantics.OfSource == 0 {
			add(x.Term)
		}
	}
	return loose
}

// Value replaces each lane that the target does not have by one of the target's that refines it.
func (g *guide) Value(run *semantics.Progress, in *ir.Instr, v semantics.Value) semantics.Value {
	result := v
	for i, x := range v {
		y := x
		if g.settled != nil && x.Marks()&semantics.SourceChoice != 0 {
			y = x.Map(g.settled.Of)
		}
		if y = g.counterpart(run, in, y); partsOf(y) != partsOf(x) {
			if &result[0] == &v[0] {
				result = slices.Clone(v)
			}
			result[i] = y
		}
	}
	return result
}

func (g *guide) counterpart(run *semantics.Progress, in *ir.Instr, x semantics.Lane) semantics.Lane {
	if same := g.byParts[partsOf(x)]; same != nil {
		same.matched = true
		return x
	}
	if x.Term.IsConst() || x.Poison == g.e.B.True || x.Marks()&semantics.Undefs != 0 || g.failures > budget.FailedMatches || g.judge != nil && (in.Op == "phi" || in.Op == "") {
		return x
	}
	if x.IsFloat() && g.loose[smt.Unsigned(x.Term)] {
		return x
	}
	candidates := g.byTerm[x.Term]
	if candidates != nil && x.Object != nil {
		return x // its poison matters to little but undefined behaviour
	}
	if candidates == nil {
		candidates = g.lookalikes(x, run.Reached, in.Name)
	}
	if candidates == nil && x.Term.Op == smt.OpIte {
		// No sample may have come this way.
		candidates = g.withLeavesOf(x.Term)
	}
	for _, y := range candidates[:min(len(candidates), budget.MatchCandidates)] {
		if y.Type.Equal(x.Type) && g.proves(run, x, y.Lane) {
			y.matched, g.replaced = true, true
			// An equal integer may come from another pointer.
			same := y.Lane
			same.BasedOn = x.BasedOn
			return same
		}
		g.failures++
	}
	return x
}

// proves reports whether y refines x where the run is, and then binds the choices that this takes.
func (g *guide) proves(run *semantics.Progress, x, y semantics.Lane) bool {
	b, chosen := g.e.B, map[*smt.Term]*smt.Term{}
	differs := b.Not(g.e.Refines(x, y))
	if open := b.VarsOf(semantics.SourceChoice, differs); len(open) > 0 {
		aim := cegis.Aim(g.e, x, y)
		for _, v := range open {
			isIt := func(c *semantics.Choice) bool { return c.Var == v }
			if chosen[v] = aim(v); chosen[v].Marks&(semantics.OfSource|semantics.Undefs) != 0 || g.judge != nil && !g.judge.Allows(slices.IndexFunc(run.Choices, isIt), chosen[v]) {
				return false
			}
		}
		differs = b.Substitute(semantics.SourceChoice, func(v *smt.Term) *smt.Term { return chosen[v] }).Of(differs)
	}
	context := b.And(b.Not(g.undefined), b.Not(g.current(run.UB)), b.Not(g.e.Impossible))
	if g.task.Budget.Effort >= smt.Quick && x.IsFloat() && x.Term != y.Term && x.Term.Op != smt.OpIte {
		// It is rare that two numbers are equal only where the source is defined.
		context = nil
	}
	if reached := g.current(run.Reached); g.judge != nil && !g.judge.RulesOut(reached, differs) || g.judge == nil && !g.impossible(b.And(reached, differs), context) {
		return false
	}
	if len(chosen) > 0 {
		maps.Copy(g.bound, chosen)
		g.settled = b.Substitute(semantics.SourceChoice, func(v *smt.Term) *smt.Term { return g.bound[v] })
	}
	return true
}

// impossible tries the condition alone before it adds the context, which is far larger, or nil.
func (g *guide) impossible(cond, context *smt.Term) bool {
	b := g.e.B
	answer := briefly(g.task, 1).Solve(b, cond)
	if answer.Unknown != nil && g.task.Budget.Effort < smt.Quick && g.longFailures < budget.LongMatches {
		if answer = g.task.Trial().Solve(b, cond); !answer.Proved {
			g.longFailures++
		}
	}
	if answer.Unknown != nil && g.task.Budget.Effort >= smt.Quick {
		// What follows from an unproved match is likely to fail as well.
		g.failures += budget.FailedMatches / budget.OpenMatches
	}
	if g.unsettled = g.unsettled || answer.Unknown != nil || answer.Model != nil && context == nil; !answer.Proved && context != nil && context != b.True {
		answer = briefly(g.task, 1).Solve(b, b.And(cond, context))
	}
	if answer.Proved {
		g.task.Record.Add(answer.Record)
	}
	return answer.Proved
}

// current returns t with the choices that are bound so far.
func (g *guide) current(t *smt.Term) *smt.Term {
	if g.settled == nil {
		return t
	}
	return g.settled.Of(t)
}

// settle makes the whole encoding keep to the choices that are bound.
func (g *guide) settle(e *proof.Encoding) {
	e.Src.Choices = slices.DeleteFunc(e.Src.Choices, func(c *semantics.Choice) bool {
		return c.Var.Marks&semantics.OfSource == 0 || g.bound[c.Var] != nil
	})
	if g.settled == nil {
		return
	}
	e.Excuse = g.current(e.Excuse)
	for i, o := range e.Obligations {
		if e.Obligations[i].Holds = g.current(o.Holds); o.Observation != nil {
			if o.Lane == 0 {
				o.Observation.Source = slices.Clone(o.Observation.Source)
			}
			o.Observation.Source[o.Lane] = o.Observation.Source[o.Lane].Map(g.current)
		}
	}
}
