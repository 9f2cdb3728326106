package refine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/fastmath"
	"fpverify/semantics"
	"fpverify/smt"
)

// A licensed is an encoding in which the source may be rewritten as its flags allow.
type licensed struct {
	*encoding
	pair       *fastmath.Pair
	derivation *fastmath.Derivation
}

// withLicences decides a pair with every open point settled, and with regard to its rewrite flags.
func (c *checker) withLicences(p pair, config semantics.Config) verdict.Result {
	s := semantics.Scenario{Config: config, Origins: hasLicence(p.source)}
	result := c.atEachVscale(p, s)
	if inputs := c.Inputs; s.Origins && inputs != nil && result.Verdict == verdict.Invalid {
		// Fixed inputs leave only constants, and a licence concerns expressions.
		c.Inputs = nil
		general := c.atEachVscale(p, s)
		if c.Inputs = inputs; general.Verdict != verdict.Invalid {
			general.Example = result.Example
			result = general
		}
	}
	return withGrants(p, result)
}

// underLicences decides a pair whose source has rewrite flags. e is its plain encoding.
func (c *checker) underLicences(e *encoding) verdict.Result {
	defer func() { c.rules = union(c.rules, e.B.RulesUsed()) }()
	var (
		p     = fastmath.NewPair(e.src, e.tgt, e.target)
		l     licensed
		found *failure
		err   error
		tried int
	)
	// The plain proof is often hopeless, and gets its full effort only if no flag is in use.
	differs := e.roundsDifferently(p)
	if model := c.sample(p, differs); model != nil {
		found = &failure{model, e.obligations, differs}
	} else {
		switch found, err = c.decideQuickly(e); {
		case found == nil && err == nil:
			return c.proved(e)
		case found != nil && c.holdsWithoutValueFlags(e):
			return c.refuted(e, found)
		}
	}
	for _, effort := range []fastmath.Effort{fastmath.Changed, fastmath.Every} {
		if l, err = c.rewrite(e, p, effort); err != nil {
			return c.undecided(err)
		}
		switch {
		case l.derivation.Rewritings > tried:
			tried = l.derivation.Rewritings
			if found, err = c.decide(l.encoding); found == nil && err == nil {
				return c.proved(l.encoding).Assuming(l.derivation.Assumptions()...)
			}
		case found == nil:
			if found, err = c.decide(e); found == nil && err == nil {
				return c.proved(e)
			}
		}
		if errors.Is(err, errUndefOrder) && tried == 0 {
			s := e.Scenario
			s.Origins = false
			result, _ := c.attempt(e.pair, s)
			return result
		}
		if err != nil {
			return c.undecided(err)
		}
	}
	return c.unlicensed(e, l, found)
}

// maxSampledTerms bounds the encodings that are sampled before their plain proof.
const maxSampledTerms = 50_000

// roundsDifferently holds where the two sides give finite numbers of different sizes, which neither
// a choice of the source nor a value flag of the target explains.
func (e *encoding) roundsDifferently(p *fastmath.Pair) *smt.Term {
	b, differs := e.B, e.B.False
	if b.Size() > maxSampledTerms || slices.ContainsFunc(e.src.Choices, func(c *semantics.Choice) bool { return c.Kind > semantics.ZeroSign && c.Kind != semantics.Errno }) {
		return differs
	}
	for _, o := range e.obligations[1:] {
		if source, target := o.lanes(); source.IsFloat() {
			x, y := b.FAbs(p.Neutral(source.Term)), b.FAbs(p.Neutral(target.Term))
			if x != y && (x.Marks|y.Marks)&semantics.Approximate == 0 {
				compared := p.Neutral(b.And(b.Not(e.excuse), o.observation.When, b.Not(source.Poison)))
				differs = b.Or(differs, b.And(compared, b.Is(x, smt.Finite), b.Is(y, smt.Finite), b.Ne(x, y)))
			}
		}
	}
	return differs
}

// sample returns a model of the goal that is quick to find, or nil. Ordinary arguments come first:
// among many, the prover's samples nearly always have one that is poison or NaN.
func (c *checker) sample(p *fastmath.Pair, goal *smt.Term) *smt.Model {
	if goal.IsZero() {
		return nil
	}
	for _, model := range p.Samples(smt.NewModel(), 4) {
		if model.Evaluate().Holds(goal) {
			return model
		}
	}
	return c.prover.Sample(p.B, goal)
}

func (c *checker) decideQuickly(e *encoding) (found *failure, err error) {
	c.prover.Quickly(func() { found, err = c.decide(e) })
	return found, err
}

func (c *checker) holdsQuickly(e *encoding) bool {
	found, err := c.decideQuickly(e)
	return found == nil && err == nil
}

// holdsWithoutValueFlags reports whether only the target's nnan, ninf and nsz are at fault.
func (c *checker) holdsWithoutValueFlags(e *encoding) bool {
	if !anyInstr(e.target, func(in *ir.Instr) bool { return in.Flags&ir.ValueFlags != 0 }) {
		return false
	}
	bare := e.target.Clone()
	for _, block := range bare.Blocks {
		for _, in := range block.Instrs {
			in.Flags &^= ir.ValueFlags
		}
	}
	run, err := e.RunAside(bare, semantics.Target)
	if err != nil {
		return false
	}
	without := &encoding{pair: e.pair, World: e.World, src: e.src, tgt: run}
	return without.relate() == nil && c.holdsQuickly(without)
}

func (c *checker) rewrite(e *encoding, p *fastmath.Pair, effort fastmath.Effort) (licensed, error) {
	d, err := p.Rewrite(effort, func() bool { return c.prover.Err() != nil })
	if err != nil {
		return licensed{}, err
	}
	l := licensed{&encoding{pair: e.pair, World: e.World, src: d.Run, tgt: e.tgt}, p, d}
	if err = l.relate(); err != nil {
		return l, err
	}
	return l, c.prover.Err()
}

// unlicensed returns the verdict for a failure that none of the rewritings found can mend. It stands
// only if no other rewriting can exist.
func (c *checker) unlicensed(e *encoding, l licensed, f *failure) verdict.Result {
	broken := l.sameAs(f)
	var terms []*smt.Term
	for _, o := range broken {
		if terms = append(terms, l.src.UB); o.observation != nil {
			source, _ := o.lanes()
			terms = append(terms, source.Term, o.observation.When)
		}
	}
	values := newReader(l.encoding, f.model).Evaluation
	doubt := l.derivation.DoubtOn(values, terms...)
	if doubt.Approximate {
		return verdict.Result{Verdict: verdict.Unknown, Reason: fmt.Sprintf("the mismatch lies behind %s, which afn or !fpmath lets be approximate", doubt.Instr.Ref())}
	}
	why := ""
	if l.derivation.Wraps(values) {
		why = "Regrouping would allow it, but here the integer arithmetic on an exponent wraps."
	} else if doubt.Instr != nil || !c.VerdictOnly {
		why = c.lackingFlags(e, l.pair)
	}
	if doubt.Instr != nil && why == "" {
		if f = l.unequalOverTheReals(f, broken); f == nil {
			return verdict.Result{Verdict: verdict.Unknown, Reason: fmt.Sprintf("no steps were found by which the flags of %s lead to the target", doubt.Instr.Ref())}
		}
		why = "The two sides differ over the real numbers too, which no flag allows."
	}
	result := c.refuted(e, f)
	if result.Verdict == verdict.Invalid && why != "" {
		result.Reason += " " + why
	}
	return result
}

// sameAs returns the obligations that stand where those of a failure do in its own encoding, and
// that its model breaks.
func (l licensed) sameAs(f *failure) []obligation {
	values := newReader(l.encoding, f.model)
	return slices.DeleteFunc(slices.Clone(l.obligations), func(o obligation) bool {
		return values.Holds(o.holds) || !slices.ContainsFunc(f.group, func(other obligation) bool {
			return o.lane == other.lane && (o.observation == nil) == (other.observation == nil) &&
				(o.observation == nil || o.observation.Place == other.observation.Place)
		})
	})
}

// lackingFlags says which flags the source would need for the rewrite, or returns "".
func (c *checker) lackingFlags(e *encoding, p *fastmath.Pair) string {
	l, err := c.rewrite(e, p, fastmath.Lenient)
	if err != nil || len(l.derivation.Lacks) == 0 || !c.holdsQuickly(l.encoding) {
		return ""
	}
	return "The two sides are equal over the real numbers, but the rewrite needs " + strings.Join(l.derivation.Lacks, ", ") + "."
}

// unequalOverTheReals returns a failure that no regrouping can mend, or nil.
func (l licensed) unequalOverTheReals(f *failure, broken []obligation) *failure {
	const samples = 16
	broken = slices.DeleteFunc(broken, func(o obligation) bool { return o.observation == nil })
	for _, model := range l.pair.Samples(f.model, samples) {
		values := newReader(l.encoding, model).Evaluation
		for _, o := range broken {
			if apart := l.B.And(l.pair.Neutral(l.B.Not(l.met(o))), l.pair.FarApart(o.lanes())); values.Holds(apart) {
				return &failure{model, f.group, apart}
			}
		}
	}
	if slices.ContainsFunc(broken, func(o obligation) bool { return l.pair.Unequal(o.lanes()) }) {
		return f
	}
	return nil
}

// flagNote says which rewrite flags would allow a wrong rewrite of a source that has none.
func (c *checker) flagNote(p pair, config semantics.Config) []string {
	if hasLicence(p.source) {
		return nil
	}
	config.Unroll = 1 // a note is not worth the time that nested loops take
	e, err := c.encode(p, semantics.Scenario{Config: config, Origins: true})
	if err != nil {
		return nil
	}
	if why := c.lackingFlags(e, fastmath.NewPair(e.src, e.tgt, e.target)); why != "" {
		return []string{why}
	}
	return nil
}
