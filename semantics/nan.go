package semantics

import (
	"cmp"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

func architecture(triple string) string {
	name, _, _ := strings.Cut(triple, "-")
	return name
}

// ModelOfTriple returns the NaN model of a target, or Generic if it is not known.
func ModelOfTriple(triple string) NaNModel {
	name := architecture(triple)
	is := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
	}
	switch {
	case is("x86_64", "amd64", "i386", "i486", "i586", "i686"):
		return X86
	case is("arm", "thumb", "aarch64", "riscv", "loongarch64", "powerpc", "ppc", "s390x") && !strings.Contains(triple, "spe"):
		return ARM
	case is("sparc"):
		return SPARC
	case is("wasm"):
		return Wasm
	case is("nvptx"):
		return AnyPayload
	}
	return Generic
}

// extraPayloadBits is the payload of the widest format.
const extraPayloadBits = 111

// ExtraPayload returns the generic model's unknown payload, or nil if no NaN may have it.
func (w *World) ExtraPayload() *smt.Term { return w.extra }

// nanResult is the LangRef's NaN rule. It completes the number that an operation computed from its
// operands with any sign, and with the preferred payload, an operand's, or the target's own.
func (s *site) nanResult(t *ir.Type, number *smt.Term, operands []Lane) Lane {
	b, tag, width := s.B, s.tag(), number.Format().Prec-2
	result := Lane{Type: t, Term: number, Poison: b.False, NaN: NaNBits{b.False, b.True, b.Int(0, width)}}
	nan := b.And(s.reached, b.IsNaN(number))
	if nan == b.False {
		return result
	}
	context := smt.Unsigned(number)
	where := func(cond *smt.Term) func(*smt.Term) *smt.Term {
		return func(v *smt.Term) *smt.Term { return b.And(cond, v) }
	}
	// An operation that keeps the number of its one NaN operand can keep the NaN too.
	var keptSign, keep *smt.Term
	sources := nanOperands(b, operands)
	if len(sources) == 1 && smt.Unsigned(operands[sources[0]].Term) == context {
		x := operands[sources[0]]
		keptSign, keep = b.Xor(x.NaN.Sign, b.Truth(x.Term != number)), b.True
	}
	sign := Choice{Kind: NaNSign, Index: -1, Context: context, Likely: keptSign}
	result.NaN.Sign = s.decide(tag, sign, smt.Bool, func(*smt.Term) *smt.Term { return nan })

	// Each offer is tried in turn, and the preferred payload is what remains.
	var picks, payloads []*smt.Term
	open, signals := nan, b.False
	offer := func(index int, available *smt.Term, bits NaNBits) {
		c := Choice{Kind: NaNCopy, Index: index, Subject: bits.Payload, Context: context, Offer: bits, Likely: keep}
		pick := b.And(available, s.decide(tag, c, smt.Bool, where(b.And(open, available))))
		payload := b.AlignTop(bits.Payload, width)
		signalling := b.Not(bits.Quiet)
		if width < bits.Payload.Width() {
			// A signalling NaN with no payload left would spell infinity.
			signalling = b.And(signalling, b.Not(b.IsZero(payload)))
		}
		signals = b.Or(signals, b.And(b.Not(b.Or(picks...)), pick, signalling))
		picks, payloads, open = append(picks, pick), append(payloads, payload), b.And(open, b.Not(pick))
	}
	for _, i := range sources {
		switch available := b.IsNaN(operands[i].Term); {
		case s.dropsPayload:
		case available == b.IsNaN(number):
			// The bits mean nothing where the result is a number.
			offer(i, b.True, operands[i].NaN)
		default:
			offer(i, available, operands[i].NaN)
		}
	}
	if available, payload := s.extraPayload(tag, context, operands, width); payload != nil {
		offer(-1, available, NaNBits{b.False, b.True, payload})
	}
	for i, pick := range slices.Backward(picks) {
		result.NaN.Payload = b.Ite(pick, payloads[i], result.NaN.Payload)
	}
	if signals != b.False && !s.quiets {
		unchanged := s.decide(tag, Choice{Kind: NaNUnchanged, Index: -1, Context: context, Likely: keep}, smt.Bool, where(b.And(nan, signals)))
		result.NaN.Quiet = b.Not(b.And(signals, unchanged))
	}
	return result
}

// nanOperands returns the positions of the operands that may be NaN, in an order that does not
// depend on those positions, so that commuted operations give the same terms.
func nanOperands(b *smt.Builder, operands []Lane) []int {
	var found []int
	for i, x := range operands {
		if x.IsFloat() && b.IsNaN(x.Term) != b.False {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(i, j int) int {
		// Numbers that depend on a choice are not shared by the runs, so their age differs between them.
		x, y := smt.Unsigned(operands[i].Term), smt.Unsigned(operands[j].Term)
		chosen := func(t *smt.Term) int { return btoi(t.Marks&(OfSource|OfTarget) != 0) }
		return cmp.Or(chosen(x)-chosen(y), int(x.ID-y.ID))
	})
	return found
}

// extraPayload returns the target-specific payload and where it is allowed, or nil.
func (s *site) extraPayload(tag key, context *smt.Term, operands []Lane, width int) (available, payload *smt.Term) {
	b := s.B
	available = b.True
	switch s.NaN {
	case X86, ARM:
		return nil, nil
	case SPARC:
		return available, b.Int(-1, width)
	case Wasm:
		available = b.False
		for _, i := range nanOperands(b, operands) {
			available = b.Or(available, b.And(b.IsNaN(operands[i].Term), b.Not(b.IsZero(operands[i].NaN.Payload))))
		}
		fallthrough
	case AnyPayload:
		c := Choice{Kind: NaNPayload, Index: -1, Context: context}
		return available, s.decide(tag, c, smt.BitVec(width), func(*smt.Term) *smt.Term { return b.False })
	}
	if s.extra == nil {
		s.extra = s.variable(extraPayloadKey, smt.BitVec(extraPayloadBits), Input)
	}
	return available, b.AlignTop(s.extra, width)
}
