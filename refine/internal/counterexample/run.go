package counterexample

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// RefuteRun is Refute for the encoding of a sample that was built without rewrite rules, and so is its own
// replay. If it does not refute, matched says whether other choices of the source were found to match.
func RefuteRun(task proof.Task, e *proof.Encoding, model *smt.Model, broken []proof.Obligation) (_ proof.Outcome, matched bool) {
	task = task.Aside()
	fixed := e.B.Substitute(^semantics.OfSource, func(t *smt.Term) *smt.Term {
		if t.Op != smt.OpVar {
			return nil
		}
		return e.B.Const(t.Sort, model.Vars[t])
	})
	// One obligation that no choices meet is enough, and the one with the fewest terms is the quickest.
	first := slices.MinFunc(broken, func(x, y proof.Obligation) int { return int(x.Holds.ID) - int(y.Holds.ID) })
	for _, group := range [][]proof.Obligation{{first}, e.Obligations} {
		met := fixed.Of(e.Met(group...))
		answer := task.Solve(e.B, met)
		if answer.Proved {
			e.Obligations = group
			return proof.Outcome{Result: explain(task, e, model), Encoding: e}, false
		}
		matched = answer.Model != nil && e.Approximation(met) == nil
	}
	return proof.Outcome{}, matched
}

// Trips counts the iterations of each loop of a run's function that is entered.
func Trips(run *semantics.Run, values *smt.Evaluation) (all []verdict.Trip) {
	arrivals := map[*ir.Block]int{}
	for _, j := range run.Jumps {
		if values.Holds(j.Taken) {
			arrivals[j.To]++
		}
	}
	for loops := semantics.LoopsOf(run.Function); len(loops) > 0; loops = slices.Concat(loops[0].Inner, loops[1:]) {
		if header := loops[0].Blocks[0]; arrivals[header] > 0 {
			all = append(all, verdict.Trip{Header: header, Iterations: arrivals[header]})
			delete(arrivals, header)
		}
	}
	return all
}

// extents lists the bytes of each object that the runs access.
func (r *reader) extents() (all []verdict.Extent) {
	index := map[smt.Value]int{}
	for _, a := range slices.Concat(r.e.Src.Accesses(0, semantics.MaxTerms), r.e.Tgt.Accesses(0, semantics.MaxTerms)) {
		if a.Bytes == nil || !r.Holds(a.When) {
			continue
		}
		object, from := r.Of(a.Object), int64(r.Of(a.Offset).Lo)
		to := from + int64(r.Of(a.Bytes).Lo)
		if i, known := index[object]; known {
			all[i].From, all[i].To = min(all[i].From, from), max(all[i].To, to)
		} else {
			index[object], all = len(all), append(all, verdict.Extent{Object: r.e.ObjectName(object), From: from, To: to})
		}
	}
	return all
}

// address returns a place in memory as a pointer.
func (r *reader) address(object, offset *smt.Term) verdict.Value {
	return verdict.Value{Type: ir.PointerOf(0), Object: r.e.ObjectName(r.Of(object)), Bits: r.Of(offset).Big()}
}
