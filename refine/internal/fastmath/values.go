package fastmath

import (
	"math/rand/v2"
	"slices"

	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A Pair is the plain runs of a source and a target, whose lanes have origins. It tells which of
// their values are the same. Its answers are guesses, which every rewriting has the prover check.
type Pair struct {
	*semantics.World
	source, target *semantics.Run
	function       *ir.Function // the target
	absorbs        bool         // a flagged operation may take in an unflagged operand
	neutral        *smt.Substitution
	inSource       map[*smt.Term]bool
	inTarget       map[*smt.Term]bool
	results        []semantics.Lane // the target's floats, in order
	users          map[*ir.Function]map[*ir.Value][]*ir.Instr
	samples        []*smt.Evaluation
}

// NewPair returns the pair of an encoding's runs. With everyFlag, no operation absorbs another.
func NewPair(e *proof.Encoding, everyFlag bool) *Pair {
	p := &Pair{World: e.World, source: e.Src, target: e.Tgt, function: e.Target, absorbs: !everyFlag, users: map[*ir.Function]map[*ir.Value][]*ir.Instr{}}
	p.neutral = p.Unchosen(p.B.Var(smt.Bool, semantics.Input))
	return p
}

// Neutral returns a term as it is if no choice of either side changes anything.
func (p *Pair) Neutral(t *smt.Term) *smt.Term { return p.neutral.Of(t) }

// index notes the values of the two runs, once.
func (p *Pair) index() {
	if p.inSource != nil {
		return
	}
	p.inSource, p.inTarget = p.keysOf(p.source), p.keysOf(p.target)
	for _, step := range p.target.Steps {
		for _, x := range step.Value {
			if o := x.Origin(); o != nil && o.Cond != nil && semantics.IsTableIntrinsic(step.Instr) {
				x = o.Operands[0] // what it computes where its mask is on
			}
			if x.IsFloat() && x.Marks()&semantics.Undefs == 0 {
				p.results = append(p.results, x)
			}
		}
	}
}

// key returns a term that a value shares with its negation, and with the same code on the other
// side, and whether the value is the negation of that term.
func (p *Pair) key(t *smt.Term) (key *smt.Term, negated bool) {
	if t = p.neutral.Of(t); t.Sort.IsFloat() {
		if opposite := p.B.FNeg(t); opposite.ID < t.ID {
			return opposite, true
		}
	}
	return t, false
}

func (p *Pair) keysOf(run *semantics.Run) map[*smt.Term]bool {
	keys := map[*smt.Term]bool{}
	note := func(v semantics.Value) {
		for _, x := range v {
			key, _ := p.key(x.Term)
			keys[key] = true
		}
	}
	for _, arg := range p.Args {
		note(arg)
	}
	for _, step := range run.Steps {
		note(step.Value)
	}
	return keys
}

// survives reports whether the target computes a value of the source in the same way.
func (p *Pair) survives(x semantics.Lane) bool {
	key, _ := p.key(x.Term)
	return p.inTarget[key] || key.IsConst()
}

// counterpart returns the key of the target's value that stands for one of the source: the same
// code, or else new code that agrees with it on a few samples.
func (p *Pair) counterpart(x semantics.Lane) (key *smt.Term, negated bool) {
	key, negated = p.key(x.Term)
	if p.inTarget[key] || key.Op == smt.OpVar {
		return key, negated
	}
	for _, y := range slices.Backward(p.results) {
		other, _ := p.key(y.Term)
		if other.Sort != key.Sort || p.inSource[other] {
			continue
		}
		for _, opposite := range []bool{false, true} {
			if p.agree(key, p.signed(other, opposite)) {
				return other, negated != opposite
			}
		}
	}
	return key, negated
}

func (p *Pair) signed(t *smt.Term, negated bool) *smt.Term {
	if negated {
		return p.B.FNeg(t)
	}
	return t
}

func (p *Pair) agree(x, y *smt.Term) bool {
	if p.samples == nil {
		for _, m := range p.Samples(smt.NewModel(), 4) {
			p.samples = append(p.samples, m.Evaluate())
		}
	}
	return !slices.ContainsFunc(p.samples, func(e *smt.Evaluation) bool { return e.Of(x) != e.Of(y) })
}

// Samples returns n copies of a model in which the arguments are ordinary numbers near 1, whose
// digits follow no pattern. Half of them have no negative float.
func (p *Pair) Samples(base *smt.Model, n int) []*smt.Model {
	random, models := rand.New(rand.NewPCG(3, 4)), make([]*smt.Model, n)
	for i := range models {
		models[i] = base.Clone()
		for _, x := range slices.Concat(p.Args...) {
			switch v := x.Term; {
			case v.Op == smt.OpVar && x.IsFloat():
				number := 0.3 + 2.5*random.Float64()
				if i%2 == 1 && random.IntN(2) == 0 {
					number = -number
				}
				models[i].Vars[v] = smt.Value{Bits: v.Format().FromFloat64(number)}
			case v.Op == smt.OpVar && x.Type.Kind == ir.IntType && i > 0:
				models[i].Vars[v] = smt.Int(random.Int64N(9)-3, v.Width())
			}
		}
	}
	return models
}

// usersOf returns the instructions that read an operation's result.
func (p *Pair) usersOf(o *semantics.Origin) []*ir.Instr { return p.usersIn(o.Function)[&o.Instr.Value] }

func (p *Pair) usersIn(f *ir.Function) map[*ir.Value][]*ir.Instr {
	users := p.users[f]
	if users == nil {
		users = map[*ir.Value][]*ir.Instr{}
		for _, block := range f.Blocks {
			for _, in := range block.Instrs {
				for _, arg := range in.Args {
					users[arg] = append(users[arg], in)
				}
			}
		}
		p.users[f] = users
	}
	return users
}

// haveLikeUsers reports whether two results are read by the same kinds of instruction, in order.
func (p *Pair) haveLikeUsers(x, y *semantics.Origin) bool {
	return slices.EqualFunc(p.usersOf(x), p.usersOf(y), func(u, v *ir.Instr) bool { return u.Op == v.Op })
}

// leadsTo reports whether an operation's result reaches an instruction that satisfies test, which is
// also given the operand by which it does.
func (p *Pair) leadsTo(o *semantics.Origin, test func(user *ir.Instr, operand *ir.Value) bool) bool {
	users := p.usersIn(o.Function)
	for work, i := []*ir.Instr{o.Instr}, 0; i < len(work); i++ {
		for _, user := range users[&work[i].Value] {
			if test(user, &work[i].Value) {
				return true
			}
			if !slices.Contains(work, user) {
				work = append(work, user)
			}
		}
	}
	return false
}

// isLive reports whether an operation's result leads to an instruction that may have an effect.
func (p *Pair) isLive(o *semantics.Origin) bool {
	return p.leadsTo(o, func(in *ir.Instr, _ *ir.Value) bool { return mayHaveEffect(in) })
}

// escapes reports whether an operation's result leads to a condition, or to an instruction that
// neither was followed nor hands it out of the function.
func (p *Pair) escapes(o *semantics.Origin, followed map[*ir.Instr]bool) bool {
	return p.leadsTo(o, func(user *ir.Instr, operand *ir.Value) bool {
		handsOut := user.Op == "ret" || user.Call != nil && user.Type.Kind == ir.VoidType
		return !handsOut && !followed[user] || user.Op == "select" && user.Args[0] == operand
	})
}

// constants returns the constants of a float's type that the target writes or computes.
func (p *Pair) constants(like semantics.Lane) (all []semantics.Lane) {
	t, width := like.Type, p.Encode(like).Width()
	note := func(x semantics.Lane) {
		if x.Type.Equal(t) && x.Term.IsConst() && !slices.ContainsFunc(all, func(y semantics.Lane) bool { return y.Term == x.Term }) {
			all = append(all, x)
		}
	}
	var visit func(*ir.Value)
	visit = func(v *ir.Value) {
		switch {
		case v.Kind == ir.Scalar && v.Type.Equal(t):
			note(p.Decode(t, p.B.BigInt(v.Bits, width)))
		case v.Kind == ir.Zero:
			note(p.Decode(t, p.B.Int(0, width)))
		}
		for _, element := range v.Elems {
			visit(element)
		}
	}
	for _, block := range p.function.Blocks {
		for _, in := range block.Instrs {
			for _, arg := range in.Args {
				visit(arg)
			}
		}
	}
	for _, x := range p.results {
		note(x)
	}
	return all
}
