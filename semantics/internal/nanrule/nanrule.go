// Package nanrule is the LangRef's rule for the bits of a NaN result.
package nanrule

import (
	"cmp"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// extraPayloadBits is the payload of the widest format.
const extraPayloadBits = 111

// ExtraPayload returns the generic model's unknown payload, or nil if no NaN may have it.
func ExtraPayload(w *core.World) *smt.Term { return core.Part[extra](&w.WorldParts).payload }

type extra struct{ payload *smt.Term }

// Result is the LangRef's NaN rule. It completes the number that an operation computed from its
// operands with any sign, and with the preferred payload, an operand's, or the target's own.
func Result(s *core.Site, t *ir.Type, number *smt.Term, operands []val.Lane) val.Lane {
	b, tag, width := s.B, s.Tag(), number.Format().Prec-2
	result := val.Lane{Type: t, Term: number, Poison: b.False, NaN: val.NaNBits{Sign: b.False, Quiet: b.True, Payload: b.Int(0, width)}}
	nan := b.And(s.Reached, b.IsNaN(number))
	if nan == b.False || s.In != nil && s.Has(ir.NNaN) { // under nnan a NaN is poison, and has no bits
		return result
	}
	context := smt.Unsigned(number)
	where := func(cond *smt.Term) func(*smt.Term) *smt.Term {
		return func(v *smt.Term) *smt.Term { return b.And(cond, v) }
	}
	// An operation that keeps the number of its one NaN operand can keep the NaN too.
	var keptSign, keep *smt.Term
	sources := nanOperands(s, operands)
	if len(sources) == 1 && smt.Unsigned(operands[sources[0]].Term) == context {
		x := operands[sources[0]]
		keptSign, keep = b.Xor(x.NaN.Sign, b.Truth(x.Term != number)), b.True
	}
	sign := core.Choice{Kind: core.NaNSign, Index: -1, Subject: number, Context: context, Likely: keptSign}
	result.NaN.Sign = s.Decide(tag, sign, smt.Bool, func(*smt.Term) *smt.Term { return nan })

	// Each offer is tried in turn, and the preferred payload is what remains.
	var picks, payloads, signallers []*smt.Term
	open, signals := nan, b.False
	offer := func(index int, available *smt.Term, bits val.NaNBits) {
		c := core.Choice{Kind: core.NaNCopy, Index: index, Subject: bits.Payload, Context: context, Offer: bits, Likely: keep}
		pick := b.And(available, s.Decide(tag, c, smt.Bool, where(b.And(open, available))))
		payload := b.AlignTop(bits.Payload, width)
		signalling := b.Not(bits.Quiet)
		if width < bits.Payload.Width() {
			// A signalling NaN with no payload left would spell infinity.
			signalling = b.And(signalling, b.Not(b.IsZero(payload)))
		}
		picks, payloads, signallers, open = append(picks, pick), append(payloads, payload), append(signallers, signalling), b.And(open, b.Not(pick))
	}
	for _, i := range sources {
		switch available := b.IsNaN(operands[i].Term); {
		case s.DropsPayload:
		case available == b.IsNaN(number):
			// The bits mean nothing where the result is a number.
			offer(i, b.True, operands[i].NaN)
		default:
			offer(i, available, operands[i].NaN)
		}
	}
	if s.SolePick {
		picks = unopposed(b, picks, payloads, signallers)
	}
	if available, payload := extraPayload(s, tag, context, operands, width); payload != nil {
		offer(-1, available, val.NaNBits{Sign: b.False, Quiet: b.True, Payload: payload})
	}
	for i, pick := range picks {
		signals = b.Or(signals, b.And(b.Not(b.Or(picks[:i]...)), pick, signallers[i]))
	}
	for i, pick := range slices.Backward(picks) {
		result.NaN.Payload = b.Ite(pick, payloads[i], result.NaN.Payload)
	}
	if signals != b.False && !s.Quiets {
		unchanged := s.Decide(tag, core.Choice{Kind: core.NaNUnchanged, Index: -1, Context: context, Likely: keep}, smt.Bool, where(b.And(nan, signals)))
		result.NaN.Quiet = b.Not(b.And(signals, unchanged))
	}
	return result
}

// unopposed returns for each pick that it is made, and none with other bits.
func unopposed(b *smt.Builder, picks, payloads, signallers []*smt.Term) []*smt.Term {
	alone := slices.Clone(picks)
	for i := range picks {
		for j, other := range picks {
			alone[i] = b.And(alone[i], b.Implies(other, b.And(b.Eq(payloads[i], payloads[j]), b.Eq(signallers[i], signallers[j]))))
		}
	}
	return alone
}

// nanOperands returns the positions of the operands that may be NaN, in an order that does not
// depend on those positions, so that commuted operations give the same terms.
func nanOperands(s *core.Site, operands []val.Lane) (found []int) {
	b := s.B
	for i, x := range operands {
		if x.IsFloat() && b.IsNaN(x.Term) != b.False {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(i, j int) int {
		// Numbers that depend on a choice are not shared by the runs, so their age differs between them.
		x, y := smt.Unsigned(operands[i].Term), smt.Unsigned(operands[j].Term)
		chosen := func(t *smt.Term) int { return val.Btoi(t.Marks&(core.OfSource|core.OfTarget) != 0 && !s.OwnVariables) }
		return cmp.Or(chosen(x)-chosen(y), s.Rank(x, y))
	})
	return found
}

// extraPayload returns the target-specific payload and where it is allowed, or nil.
func extraPayload(s *core.Site, tag core.Key, context *smt.Term, operands []val.Lane, width int) (available, payload *smt.Term) {
	b := s.B
	available = b.True
	switch s.NaN {
	case core.X86, core.ARM:
		return nil, nil
	case core.SPARC:
		return available, b.Int(-1, width)
	case core.Wasm:
		available = b.False
		for _, i := range nanOperands(s, operands) {
			available = b.Or(available, b.And(b.IsNaN(operands[i].Term), b.Not(b.IsZero(operands[i].NaN.Payload))))
		}
		fallthrough
	case core.AnyPayload:
		c := core.Choice{Kind: core.NaNPayload, Index: -1, Context: context}
		return available, s.Decide(tag, c, smt.BitVec(width), func(*smt.Term) *smt.Term { return b.False })
	}
	shared := core.Part[extra](&s.WorldParts)
	if shared.payload == nil {
		shared.payload = s.Variable(core.ExtraPayloadKey, smt.BitVec(extraPayloadBits), core.Input)
	}
	return available, b.AlignTop(shared.payload, width)
}
