package playground

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// markParting finds the iteration at which two runs that disagree first do so. It marks that event
// in each, and returns a sentence on it. Runs without loops get "".
func markParting(source, target []event, kind verdict.Kind) string {
	inLoop := func(e event) bool { return e.iteration != "" }
	if !slices.ContainsFunc(source, inLoop) && !slices.ContainsFunc(target, inLoop) {
		return ""
	}
	if kind == verdict.KindMemory {
		if sentence := partingStore(source, target); sentence != "" {
			return sentence
		}
	}
	return partingValue(source, target)
}

// partingValue compares floats of one name. That means something only where the runs keep in step,
// so it passes over a name that they reach a different number of times.
func partingValue(source, target []event) string {
	visits := func(events []event) map[string][]*event {
		all := map[string][]*event{}
		for i, e := range events {
			if e.address == nil && e.iteration != "" && e.Instr.Type.Scalar().Kind == ir.FloatType {
				key := e.Instr.Type.String() + e.Instr.Ref()
				all[key] = append(all[key], &events[i])
			}
		}
		return all
	}
	twins, inTarget := map[*event]*event{}, visits(target)
	for key, ours := range visits(source) {
		if len(ours) == len(inTarget[key]) {
			for i, e := range ours {
				twins[e] = inTarget[key][i]
			}
		}
	}
	for i := range source {
		if e, twin := &source[i], twins[&source[i]]; twin != nil && !slices.EqualFunc(e.Value.Scalars(), twin.Value.Scalars(), agrees) {
			e.parts, twin.parts = true, true
			return fmt.Sprintf("The runs first differ in %s, at %s.", e.iteration, e.Instr.Ref())
		}
	}
	return ""
}

// agrees reports whether the source's scalar may well allow the target's. Which NaNs it allows is
// the verifier's to say, so any two agree.
func agrees(source, target verdict.Value) bool {
	isNaN := func(v verdict.Value) bool {
		return !v.Poison && v.Type.Kind == ir.FloatType && semantics.ClassOf(v.Type, v.Bits)&(softfloat.QNaN|softfloat.SNaN) != 0
	}
	return source.Poison || source.Undef || identical(source, target) || isNaN(source) && isNaN(target)
}

// A cell is the last scalar that a run stores at a place.
type cell struct {
	place string
	value verdict.Value
	by    *event
}

func placeOf(address verdict.Value, offset int) string {
	if address.Poison {
		return "poison"
	}
	return fmt.Sprintf("%s, offset %d", address.Object, new(big.Int).Add(address.Bits, big.NewInt(int64(offset))))
}

// cells lists what a run leaves in memory, in the order in which each place is first written. It
// fails for a run that writes in other ways, or writes aggregates or parts of bytes.
func cells(events []event) (all []*cell, at map[string]*cell, ok bool) {
	at = map[string]*cell{}
	for i, e := range events {
		if e.address == nil {
			continue
		}
		scalar := e.Value.Type.Scalar()
		if scalar.Kind != ir.FloatType && scalar.Kind != ir.IntType || scalar.Bits%8 != 0 {
			return nil, nil, false
		}
		for lane, value := range e.Value.Scalars() {
			place := placeOf(*e.address, lane*scalar.Bits/8)
			if at[place] == nil {
				at[place] = new(cell)
				all = append(all, at[place])
			}
			*at[place] = cell{place, value, &events[i]}
		}
	}
	return all, at, true
}

// partingStore finds the first place that the stores of two runs leave different, lane by lane, so
// that it also serves a vectorized loop.
func partingStore(source, target []event) string {
	sourceCells, bySource, sourceOK := cells(source)
	targetCells, byTarget, targetOK := cells(target)
	all := slices.Concat(sourceCells, targetCells)
	if !sourceOK || !targetOK || slices.ContainsFunc(all, func(c *cell) bool { return c.value.Type.Bits != all[0].value.Type.Bits }) {
		return ""
	}
	for _, c := range all {
		ours, theirs := bySource[c.place], byTarget[c.place]
		if strings.HasPrefix(c.place, "%") || ours != nil && theirs != nil && agrees(ours.value, theirs.value) {
			continue // a local, or no difference
		}
		inSource, inTarget := ours.mark("source"), theirs.mark("target")
		if ours != nil && theirs != nil && ours.by.iteration != "" && ours.by.iteration == theirs.by.iteration {
			return fmt.Sprintf("The stores first differ in %s, at %s.", ours.by.iteration, c.place)
		}
		return fmt.Sprintf("The stores first differ at %s. %s %s", c.place, inSource, inTarget)
	}
	return ""
}

// mark marks the store of a cell, which may be nil, and says when it was.
func (c *cell) mark(side string) string {
	if c == nil {
		return "No store instruction of the " + side + " writes there."
	}
	if c.by.parts = true; c.by.iteration == "" {
		return "The " + side + " writes there outside its loops."
	}
	return "The " + side + " writes there in " + c.by.iteration + "."
}
