package hunt

import (
	"fmt"
	"strconv"
	"strings"

	"fpverify/internal/hunt/reference"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// The labels of a verdict that the reference has had its say on.
const (
	confirmedValid   = "valid, confirmed on every input"
	sampledValid     = "valid, confirmed on a sample"
	confirmedInvalid = "invalid, counterexample confirmed"
	openQuestion     = "depends on whether a use of undef chooses a NaN or a zero anew"
)

// compare judges a verdict by the reference.
func (h *hunter) compare(p Pair) Outcome { return confirm(p, h.check(p)) }

func confirm(p Pair, result verdict.Result) Outcome {
	if result.Verdict == verdict.Conditional && !hasRewriteFlags(result.Source) && !hasRewriteFlags(result.Target) {
		if _, err := reference.NewPair(result.Source, result.Target, p.reference(0)); err == nil {
			return fault("WRONG conditional", "nothing in the pair calls for %q", result.Assumes)
		}
	}
	if result.Verdict != verdict.Valid && (result.Verdict != verdict.Invalid || result.Example == nil) {
		return counted(result)
	}
	var payload uint64
	if result.Example != nil {
		digits := strings.TrimPrefix(result.Example.ExtraPayload, "0x") + strings.Repeat("0", 16)
		payload, _ = strconv.ParseUint(digits[:16], 16, 64)
	}
	pair, err := reference.NewPair(result.Source, result.Target, p.reference(payload))
	if err != nil {
		return Outcome{Label: string(result.Verdict) + ", beyond the reference", Detail: err.Error()}
	}
	switch {
	case result.Verdict == verdict.Invalid:
		return confirmExample(pair, result)
	case p.CasesOnly: // a theorem fails on too few inputs for a sample
		return confirmProof(pair.Exhaust(), result)
	}
	return confirmProof(pair.Search(inputLimit), result)
}

func (s Settings) reference(payload uint64) reference.Config {
	return reference.Config{
		NaN: string(s.NaN), NSZResults: s.NSZResults, MayFlushInputs: s.MayFlushInputs, UndefInputs: s.UndefInputs,
		NoPoisonInputs: s.NoPoisonInputs, Formats: s.formats(), Payload: payload,
	}
}

func confirmProof(found reference.Finding, result verdict.Result) Outcome {
	switch {
	case found.Broken && found.Open && found.OnlyUndef:
		return Outcome{Label: openQuestion}
	case found.Broken:
		return fault("WRONG valid", "proved by %s %v, but it fails for %v", result.Method, result.Rules, found.Witness)
	case found.Complete:
		return Outcome{Label: confirmedValid}
	}
	return Outcome{Label: sampledValid}
}

func confirmExample(pair *reference.Pair, result verdict.Result) Outcome {
	input := inputOf(result)
	switch found := pair.Try(input); {
	case found.Broken:
		return Outcome{Label: confirmedInvalid, Detail: fmt.Sprint(result.Reason, " Input: ", input)}
	// One undef lane makes the reference choose anew for the whole vector.
	case found.Open && (result.Kind == verdict.KindUndef || result.Source.Ret.Len > 1):
		return Outcome{Label: openQuestion}
	case !found.Complete:
		return Outcome{Label: "invalid, beyond the reference", Detail: "too many choices"}
	}
	return fault("WRONG invalid", "%s by %s (%s), but it holds for %v", result.Kind, result.Method, result.Reason, input)
}

// inputOf returns the arguments of a counterexample, or nil.
func inputOf(result verdict.Result) (input reference.Input) {
	if result.Example != nil {
		for _, argument := range result.Example.Inputs {
			input = appendLanes(input, argument.Value)
		}
	}
	return input
}

func appendLanes(input reference.Input, v verdict.Value) reference.Input {
	if v.Type.Kind == ir.VectorType {
		for lane := range v.Type.Len {
			elem := verdict.Value{Type: v.Type.Elem, Poison: v.Poison, Undef: v.Undef}
			if v.Elems != nil {
				elem = v.Elems[lane]
			}
			input = appendLanes(input, elem)
		}
		return input
	}
	for _, field := range v.Elems {
		input = appendLanes(input, field)
	}
	if v.Elems != nil {
		return input
	}
	lane := reference.Scalar{Poison: v.Poison, Undef: v.Undef && !v.Poison}
	if v.Bits != nil {
		lane.Bits = v.Bits.Uint64()
	}
	return append(input, lane)
}

func hasRewriteFlags(f *ir.Function) bool {
	for _, block := range f.Blocks {
		for _, instr := range block.Instrs {
			if instr.Flags&ir.RewriteFlags != 0 {
				return true
			}
		}
	}
	return false
}
