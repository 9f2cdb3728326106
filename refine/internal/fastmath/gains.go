package fastmath

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// Permissions belong to values. From each pair of values that are compared, this file follows both
// sides down to the values that they share. What lies between is one expression in two forms, and
// the target's may have a grant only where the source's has it.

// A gain is a permission that only the target has, where when holds.
type gain struct {
	what string
	when *smt.Term
	// on is the target's operation, unless the gain is that of a dropped fence.
	on *ir.Instr
}

// An audit looks for the gains of one grant.
type audit struct {
	*Pair
	grant
	compared map[[3]*semantics.Origin]*smt.Term
	visited  map[*semantics.Origin]bool
	followed map[*ir.Instr]bool // those of the target that were compared with an expression of the source
	held     map[*ir.Instr]bool // those among them for whose grant a source was found
	fences   map[*semantics.Origin]arrival
	found    []gain
}

// A coverage says which instructions of the target an audit has followed, in all their executions,
// to the same value in the source, and which that round it should have met and did not. traced holds
// those that it has followed to an expression that the source has in one form only.
type coverage struct{ vouched, missed, traced map[*ir.Instr]bool }

// findGainByValue describes a gain, or else fills in the coverage of each grant.
func findGainByValue(task proof.Task, text *lineage, grants []grant, covered map[grant]coverage) (string, error) {
	task = task.Aside()
	task.Origins, task.Unroll, task.Options.Inputs, task.Options.NoShortcuts = true, budget.AuditedIterations, nil, false
	e, err := task.Encode()
	if err != nil {
		return "", err
	}
	// Once the source is rewritten, the strict code above a regrouped expression is shared again.
	l, err := rewrite(task, e, NewPair(e, task.Options.EveryFlag), Changed)
	if err != nil {
		return "", err
	}
	p, b := NewPair(l.Encoding, task.Options.EveryFlag), e.B
	p.index()
	var doubt error
	for _, g := range grants {
		a := &audit{Pair: p, grant: g, compared: map[[3]*semantics.Origin]*smt.Term{}, visited: map[*semantics.Origin]bool{}, followed: map[*ir.Instr]bool{}, held: map[*ir.Instr]bool{}}
		a.fences = map[*semantics.Origin]arrival{}
		gained := b.False
		for _, o := range l.Obligations {
			if o.Observation != nil {
				source, target := o.Lanes()
				gained = b.Or(gained, b.And(p.Neutral(b.And(o.Observation.When, b.Not(source.Poison))), a.compareObserved(source, target)))
			}
		}
		observed := maps.Clone(a.followed)
		hidden, guessed := a.compareUnvisited(observed)
		defined := b.Not(p.Neutral(b.Or(e.Impossible, e.Src.UB)))
		if found, err := a.describe(task, b.And(defined, b.Or(gained, hidden))); err != nil {
			return "", err
		} else if found.on != nil && (!text.bearsOut(g, found.on, a.twinsOf(found.on), len(l.derivation.Offered) > 0) ||
			semantics.HasLoop(task.Target) && !anyInstr(task.Source, func(in *ir.Instr) bool { return in.Op == found.on.Op && !g.isOn(in) })) {
			// Values that are shared by chance, or have no origin, part the two expressions unevenly.
			doubt = fmt.Errorf("%s could not be followed", a.on(found.on))
			continue
		} else if found.what != "" {
			return found.what, nil
		}
		if found, err := a.describe(task, b.And(defined, guessed)); err != nil {
			return "", err
		} else if found.what != "" {
			doubt = fmt.Errorf("the source computes a value both with and without %s, and the target only with it", g)
		}
		if e.Src.Cut == b.False && e.Tgt.Cut == b.False {
			covered[g] = a.coverage(observed)
		}
	}
	return "", doubt
}

// resultsOf yields the key and the origin of each lane that an instruction of a run computes.
func (a *audit) resultsOf(run *semantics.Run) iter.Seq2[*smt.Term, *semantics.Origin] {
	return func(yield func(*smt.Term, *semantics.Origin) bool) {
		for _, step := range run.Steps {
			for _, x := range step.Value {
				if o := x.Origin(); o != nil && o.Instr == step.Instr {
					if key, _ := a.key(x.Term); !yield(key, o) {
						return
					}
				}
			}
		}
	}
}

// coverage is given the instructions that were followed from an observation.
func (a *audit) coverage(observed map[*ir.Instr]bool) coverage {
	c := coverage{vouched: maps.Clone(a.held), missed: map[*ir.Instr]bool{}, traced: maps.Clone(a.held)}
	// Where the source also has a value strict or fenced, only its uses tell which one the target stands for.
	guarded := map[*smt.Term]bool{}
	for key, o := range a.resultsOf(a.source) {
		guarded[key] = guarded[key] || !key.IsConst() && (o.Op == fence || rounds(o) && !a.isOn(o.Instr))
	}
	for key, o := range a.resultsOf(a.target) {
		if !a.inSource[key] && !key.IsConst() || c.vouched[o.Instr] && guarded[key] && a.escapes(o, observed) {
			delete(c.vouched, o.Instr)
		}
		if guarded[key] {
			delete(c.traced, o.Instr)
		}
		if rounds(o) && !key.IsConst() && !a.followed[o.Instr] {
			c.missed[o.Instr] = true
		}
	}
	return c
}

// twinsOf returns the source's instructions that round to a value of one of the target's.
func (a *audit) twinsOf(in *ir.Instr) map[*ir.Instr]bool {
	values, twins := map[*smt.Term]bool{}, map[*ir.Instr]bool{}
	for key, o := range a.resultsOf(a.target) {
		values[key] = values[key] || o.Instr == in && !key.IsConst()
	}
	for key, o := range a.resultsOf(a.source) {
		twins[o.Instr] = twins[o.Instr] || values[key] && (rounds(o) || o.Op == in.Op)
	}
	return twins
}

// describe returns a gain that is there if the goal can hold, or else one with no words.
func (a *audit) describe(task proof.Task, goal *smt.Term) (gain, error) {
	if goal == a.B.False {
		return gain{}, nil
	}
	answer := task.Solve(a.B, goal)
	if answer.Model == nil {
		return gain{}, answer.Unknown
	}
	values := answer.Model.Evaluate()
	return a.found[slices.IndexFunc(a.found, func(x gain) bool { return values.Holds(x.when) })], nil
}

func (a *audit) note(when *smt.Term, on *ir.Instr, format string, args ...any) *smt.Term {
	if when != a.B.False {
		a.found = append(a.found, gain{fmt.Sprintf(format, args...), when, on})
	}
	return when
}

// A part is a value of an expression, which plays a part where when holds.
type part struct {
	semantics.Lane
	when *smt.Term
	// user is the nearest operation above it that does more than choose it or change its sign, or nil.
	user *semantics.Origin
}

// expression returns the operations from a root down to the values that the other side has, and those.
func (a *audit) expression(root part, shared map[*smt.Term]bool) (inner, leaves []part) {
	b, index := a.B, map[*semantics.Origin]int{}
	isInner := func(x, user semantics.Lane) bool {
		key, _ := a.key(x.Term)
		own, _ := a.key(user.Term)
		// A value and its negation mostly have one key, but not once they are rewritten.
		return x.Origin() != nil && !key.IsConst() && (!shared[key] || key == own || user.Origin().Op == "fneg")
	}
	var visit func(x semantics.Lane)
	visit = func(x semantics.Lane) {
		if _, seen := index[x.Origin()]; seen {
			return
		}
		for _, operand := range x.Origin().Operands {
			if isInner(operand, x) {
				visit(operand)
			}
		}
		index[x.Origin()], inner = len(inner), append(inner, part{Lane: x, when: b.False})
	}
	if !isInner(root.Lane, root.Lane) {
		return nil, nil
	}
	visit(root.Lane)
	inner[len(inner)-1].when, inner[len(inner)-1].user = b.True, root.user
	for n := len(inner) - 1; n >= 0; n-- {
		x, o := inner[n], inner[n].Origin()
		if a.visited[o] = true; o.Op != "select" && !passesOn(o) {
			x.user = o
		}
		for i, operand := range o.Operands {
			when := x.when
			if o.Cond != nil {
				when = b.And(when, b.Xor(a.Neutral(o.Cond), b.Truth(i == 1)))
			}
			if isInner(operand, x.Lane) {
				below := &inner[index[operand.Origin()]]
				below.when, below.user = b.Or(below.when, when), x.user
			} else if !operand.Term.IsConst() {
				leaves = append(leaves, part{operand, when, x.user})
			}
		}
	}
	return inner, leaves
}

// where holds where one of the parts that satisfy test plays a part.
func (a *audit) where(parts []part, test func(*semantics.Origin) bool) *smt.Term {
	when := a.B.False
	for _, x := range parts {
		if o := x.Origin(); o != nil && test(o) {
			when = a.B.Or(when, x.when)
		}
	}
	return when
}

func (a *audit) actsOn(o *semantics.Origin) bool { return rounds(o) && a.isOn(o.Instr) }

// justifies reports whether an operation of the source passes the grant on to what replaces it.
func (a *audit) justifies(o *semantics.Origin) bool {
	isLogic := o.Op == "select" && o.Instr != nil && o.Instr.Type.Equal(o.Instr.Args[0].Type)
	return a.isOn(o.Instr) && (a.absorbs || mayReadFlags(o.Op)) || isLogic && a.liesBehind(o.Instr.Args[0])
}

// liesBehind reports whether a condition is computed with the grant. A select of truth values may
// become its condition, to which no origin leads.
func (a *audit) liesBehind(condition *ir.Value) bool {
	for work, i := []*ir.Value{condition}, 0; i < len(work); i++ {
		if in := work[i].Def; a.isOn(in) {
			return true
		} else if in != nil {
			work = append(work, slices.DeleteFunc(slices.Clone(in.Args), func(v *ir.Value) bool { return slices.Contains(work, v) })...)
		}
	}
	return false
}

// compare holds where the expression of the target's value gains the grant, or a shared one below it.
func (a *audit) compare(source, target part) *smt.Term {
	source.Lane = beforeRoundTrips(source.Lane)
	dropped := a.B.False
	if f, when := a.fenceAt(source.Lane); f != nil && target.user != nil && a.actsOn(target.user) {
		_, kept := a.fenceAt(target.Lane)
		dropped = a.note(a.B.And(when, a.B.Not(kept)), nil, "The target has %s, and drops the fence %s below it", a.on(target.user.Instr), f.Instr.Ref())
	}
	if dropped == a.B.True {
		return dropped
	}
	return a.B.Or(dropped, a.compareExpressions(source, target))
}

func (a *audit) compareExpressions(source, target part) *smt.Term {
	b, pair := a.B, [3]*semantics.Origin{source.Origin(), target.Origin(), target.user}
	if o := target.Origin(); o != nil && o.Op != "select" && !passesOn(o) {
		pair[2] = nil // it shields what lies below from its user
	}
	if a.isAbsorbed(source) {
		a.visited[pair[0]] = true
		return b.False
	}
	if known := a.compared[pair]; known != nil {
		return known
	}
	from, fromLeaves := a.expression(source, a.inTarget)
	to, toLeaves := a.expression(target, a.inSource)
	gained := b.False
	// A shared value that the target does not use on this path may have been computed again.
	dissolved := slices.Clone(fromLeaves)
	for i, x := range fromLeaves {
		for _, y := range a.twins(x, toLeaves) {
			dissolved[i].when = b.And(dissolved[i].when, b.Not(y.when))
		}
	}
	justified := a.where(slices.Concat(from, dissolved), a.justifies)
	if pair[0] != nil && a.justifies(pair[0]) {
		justified = b.True // from is empty if the value is a constant
	} else if justified != b.False {
		// On a path with no arithmetic, an operation that changes nothing may stand in.
		justified = b.Or(justified, b.Not(a.where(from, rounds)))
	}
	if pair[0] != nil && pair[0].Op == "freeze" { // frozen poison is any value
		justified = b.Or(justified, a.Neutral(pair[0].Operands[0].Poison))
	}
	for _, y := range slices.Backward(to) {
		if pair[0] != nil {
			a.followed[y.Origin().Instr] = true
		}
		// LLVM passes flags freely to a new comparison or cast, so only one that stays is held to its own.
		if o := y.Origin(); pair[0] != nil && (a.actsOn(o) || o == pair[1] && a.stays(pair[0], o) && a.isOn(o.Instr)) {
			excused := b.Or(justified, a.standsIn(o, from))
			a.held[o.Instr] = a.held[o.Instr] || excused != b.False
			gained = b.Or(gained, a.note(b.And(y.when, b.Not(excused)), o.Instr, "The target has %s, and the source computes that value without it", a.on(o.Instr)))
		}
	}
	for _, x := range fromLeaves {
		if a.isSteady(x.Lane) && slices.ContainsFunc(to, hasConstantOperand) {
			continue // it may have become that constant, and not its twin
		}
		gained = b.Or(gained, a.againstAll(x, toLeaves, func(y part) *smt.Term { return a.compare(x, y) }))
	}
	for _, y := range toLeaves {
		gained = b.Or(gained, a.againstAll(y, fromLeaves, func(x part) *smt.Term { return a.compare(x, y) }))
	}
	a.compared[pair] = gained
	return gained
}

// isAbsorbed reports whether a value's user has the grant, changes nothing and is gone, as in (x*0)*5.
func (a *audit) isAbsorbed(x part) bool {
	if x.user == nil || !a.absorbs || !a.isOn(x.user.Instr) || x.user.Term.Sort != x.Term.Sort {
		return false
	}
	key, _ := a.key(x.user.Term)
	return !a.inTarget[key] && x.Origin() != nil && a.agree(a.B.FAbs(a.Neutral(x.user.Term)), a.B.FAbs(a.Neutral(x.Term)))
}

// standsIn holds where an operation changes nothing, as x op (c ? y : neutral) does where c is false,
// and one of the source's parts is that operation with the grant.
func (a *audit) standsIn(o *semantics.Origin, source []part) *smt.Term {
	b, idle := a.B, a.B.False
	if !slices.ContainsFunc(source, func(x part) bool { return x.Origin().Op == o.Op && a.isOn(x.Origin().Instr) }) {
		return idle
	}
	for i, operand := range o.Operands {
		if choice := operand.Origin(); choice != nil && choice.Op == "select" {
			for arm, x := range choice.Operands {
				if isNeutral(o.Op, i, x) {
					idle = b.Or(idle, b.Xor(a.Neutral(choice.Cond), b.Truth(arm == 1)))
				}
			}
		}
	}
	return idle
}

// isNeutral reports whether an operation with x at that position gives its other operand, but for
// the sign of a zero.
func isNeutral(op string, position int, x semantics.Lane) bool {
	switch {
	case !x.IsFloat() || !x.Term.IsConst():
		return false
	case op == "fadd" || op == "fsub" && position == 1:
		return x.Term.Classes()&^smt.Zero == 0
	default:
		return (op == "fmul" || op == "fdiv" && position == 1) && x.Term.Value.Bits == x.Term.Format().One()
	}
}

// isSteady reports whether a float cancels itself, as x - x and x / x do.
func (a *audit) isSteady(x semantics.Lane) bool {
	o := x.Origin()
	return o != nil && (o.Op == "fsub" || o.Op == "fdiv") && o.Instr != nil && o.Instr.Flags&ir.NNaN != 0 &&
		a.Neutral(o.Operands[0].Term) == a.Neutral(o.Operands[1].Term)
}

func hasConstantOperand(x part) bool {
	return slices.ContainsFunc(x.Origin().Operands, func(operand semantics.Lane) bool { return operand.Term.IsConst() })
}

// beforeRoundTrips returns the value that x is made from by casts to a wider type and back.
func beforeRoundTrips(x semantics.Lane) semantics.Lane {
	if o := x.Origin(); o != nil && o.Op == "fptrunc" {
		if wide := o.Operands[0].Origin(); wide != nil && wide.Op == "fpext" && wide.Operands[0].Type.Equal(x.Type) {
			return beforeRoundTrips(wide.Operands[0])
		}
	}
	return x
}

// stays reports whether the target has kept a comparison or cast of the source. One that takes the
// place of a comparison of a select is new: it is that select's condition.
func (a *audit) stays(source, target *semantics.Origin) bool {
	isChosen := func(x semantics.Lane) bool {
		key, _ := a.key(x.Term)
		return x.Origin() != nil && x.Origin().Op == "select" && !a.inTarget[key]
	}
	return source.Op == target.Op && mayReadFlags(target.Op) && !slices.ContainsFunc(source.Operands, isChosen)
}

// twins returns the parts that have the value of x.
func (a *audit) twins(x part, among []part) (twins []part) {
	key, _ := a.key(x.Term)
	for _, y := range among {
		if other, _ := a.key(y.Term); other == key {
			twins = append(twins, y)
		}
	}
	return twins
}

// againstAll holds where x has twins, and there is a gain whichever of them stands for it.
func (a *audit) againstAll(x part, among []part, gains func(part) *smt.Term) *smt.Term {
	b, some, all := a.B, a.B.False, x.when
	for _, y := range a.twins(x, among) {
		some, all = b.Or(some, y.when), b.And(all, b.Implies(y.when, gains(y)))
	}
	return b.And(some, all)
}

// compareObserved is compare for values that leave the function, where flagged code may use them.
func (a *audit) compareObserved(source, target semantics.Lane) *smt.Term {
	dropped := a.B.False
	if f, when := a.fenceAt(source); f != nil {
		if o, bare := a.arrivesFrom(target, a.actsOn, map[*semantics.Origin]arrival{}); o != nil {
			dropped = a.note(a.B.And(when, bare), nil, "The target has %s, and drops the fence %s above it", a.on(o.Instr), f.Instr.Ref())
		}
	}
	return a.B.Or(dropped, a.compare(part{Lane: source}, part{Lane: target}))
}

// passesOn reports whether a flagged user may look through an operation.
func passesOn(o *semantics.Origin) bool { return isExact(o) || o.Op == "freeze" }

// fenceAt returns a fence that a value may come from with no rounding between, or nil, and where it comes from any.
func (a *audit) fenceAt(x semantics.Lane) (*semantics.Origin, *smt.Term) {
	return a.arrivesFrom(x, func(o *semantics.Origin) bool { return o.Op == fence }, a.fences)
}

// An arrival is an answer of arrivesFrom.
type arrival struct {
	from *semantics.Origin
	when *smt.Term
}

// arrivesFrom is fenceAt for the operations that satisfy test.
func (a *audit) arrivesFrom(x semantics.Lane, test func(*semantics.Origin) bool, known map[*semantics.Origin]arrival) (*semantics.Origin, *smt.Term) {
	o := x.Origin()
	switch {
	case o == nil:
		return nil, a.B.False
	case test(o):
		return o, a.B.True
	case passesOn(o):
		return a.arrivesFrom(o.Operands[len(o.Operands)-1], test, known)
	case o.Op != "select" || o.Cond == nil:
		return nil, a.B.False
	case known[o].when == nil:
		first, then := a.arrivesFrom(o.Operands[0], test, known)
		second, otherwise := a.arrivesFrom(o.Operands[1], test, known)
		if then != otherwise {
			then = a.B.Ite(a.Neutral(o.Cond), then, otherwise)
		}
		known[o] = arrival{cmp.Or(first, second), then}
	}
	return known[o].from, known[o].when
}

// compareUnvisited does by their values alone for the operations that no observation leads to, such
// as those behind a branch's condition. A gain is only guessed if each use of the target's value is
// accounted for, since the source's operation may then have been folded away.
func (a *audit) compareUnvisited(followed map[*ir.Instr]bool) (gained, guessed *smt.Term) {
	b := a.B
	gained, guessed = b.False, b.False
	steps := func(run *semantics.Run) (byKey map[*smt.Term][]part, keys []*smt.Term) {
		byKey = map[*smt.Term][]part{}
		for _, step := range run.Steps {
			for _, x := range step.Value {
				if o := x.Origin(); o != nil && o.Instr == step.Instr && (run == a.target || !a.visited[o]) && a.isLive(o) {
					key, _ := a.key(x.Term)
					byKey[key], keys = append(byKey[key], part{Lane: x, when: a.Neutral(b.And(step.Reached, b.Not(x.Poison)))}), append(keys, key)
				}
			}
		}
		return byKey, keys
	}
	sources, keys := steps(a.source)
	targets, _ := steps(a.target)
	for _, key := range keys {
		isHidden := slices.ContainsFunc(targets[key], func(y part) bool {
			o := y.Origin()
			isKept := func(x part) bool { return a.isOn(x.Origin().Instr) && a.haveLikeUsers(x.Origin(), o) }
			return (!followed[o.Instr] || a.escapes(o, followed)) && !slices.ContainsFunc(sources[key], isKept)
		})
		for _, x := range slices.Backward(sources[key]) {
			if when := a.againstAll(x, targets[key], func(y part) *smt.Term { return a.compare(x, y) }); isHidden {
				gained = b.Or(gained, when)
			} else {
				guessed = b.Or(guessed, when)
			}
			if a.justifies(x.Origin()) && !rounds(x.Origin()) {
				break
			}
		}
	}
	return gained, guessed
}
