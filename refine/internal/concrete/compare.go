package concrete

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

var (
	errUnfit     = errors.New("no long run can be made")
	errUndefined = errors.New("the source is undefined in a long run")
)

// compareLongRuns fails unless it refutes the pair, or both sides end alike.
// It uses no rewrite rules, so the runs are their own replay.
func compareLongRuns(task proof.Task, sample semantics.Sample, steps int64) (proof.Outcome, error) {
	licensed := task.Origins
	sample.Outside, sample.Sizes = true, nil
	task.ArgumentsApart, task.Origins, task.Sample, task.Options.NoShortcuts = true, false, &sample, true
	runs, err := encodeLongRuns(task, steps)
	if err != nil {
		return proof.Outcome{}, err
	}
	source, target := runs[semantics.Source], runs[semantics.Target]
	from := source.finish()
	if source.lost {
		return proof.Outcome{}, errUnfit
	}
	if source.values[source.failed] != 0 {
		return proof.Outcome{}, errUndefined
	}
	to := target.finish()
	if target.lost {
		return proof.Outcome{}, errUnfit
	}
	out := mismatchOf(source, target, from, to)
	switch {
	case out.Verdict != verdict.Invalid && !source.incomplete:
	case licensed, source.incomplete: // Regrouping changes a long sum by any amount.
		return proof.Outcome{}, errUnfit
	case source.values[source.unsure]|target.values[target.unsure] != 0 || !source.keepsPromises(),
		(source.events != target.events || source.digest != target.digest) && source.HasMovableEvents():
		return proof.Outcome{}, errUnconfirmed
	}
	return out, nil
}

func encodeLongRuns(task proof.Task, steps int64) (runs [2]*longRun, _ error) {
	w, err := semantics.NewWorld(task.Terms(), task.Scenario, task.Source, task.Target)
	if err != nil || carriesState(task.Source) || carriesState(task.Target) {
		return runs, errUnfit
	}
	w.Induction = &semantics.Induction{}
	start, driven, open := &entry{world: w, patterns: map[uint64]*pattern{}}, map[*smt.Term]bool{}, sway{w.B, map[*smt.Term]*smt.Term{}}
	rounds := 2 * slices.Max(append(Landmarks(task.Pair, budget.LongCount), task.Sample.Count, min(shapeOf(task).farthest, budget.LongCount), budget.SampledCount))
	for side, f := range []*ir.Function{task.Source, task.Target} {
		r := &longRun{
			task: task, machine: newMachine(w.B, task.Sample), memory: memory{start, map[[2]uint64]*page{}}, sway: open, driven: driven, left: steps, rounds: rounds,
			heads: map[*semantics.Loop]*semantics.Head{}, promises: map[*semantics.Access]map[uint64]bool{},
		}
		r.loops, r.failed, r.unsure = semantics.LoopsOf(f), r.newSlot(0), r.newSlot(0)
		w.Induction.Schedules[side] = r.schedule(r.loops, semantics.Side(side))
		if r.Run, err = w.Run(f, semantics.Side(side)); err != nil || len(r.Loops) > 0 {
			return runs, errUnfit
		}
		r.drive()
		runs[side] = r
	}
	for _, r := range runs {
		r.excuses = alternatives(w.B, w.B.Or(w.Impossible, w.Doubtful))
	}
	return runs, nil
}

// carriesState reports whether a function may pass more than phis and memory from one iteration to the next.
func carriesState(f *ir.Function) bool {
	return f.Attrs.Has("strictfp") || isParallel(semantics.LoopsOf(f)) || slices.ContainsFunc(f.Params, func(p *ir.Param) bool { return p.Attrs.Has("initializes") })
}

func isParallel(loops []*semantics.Loop) bool {
	return slices.ContainsFunc(loops, func(l *semantics.Loop) bool { return l.IsParallel() || isParallel(l.Inner) })
}

// alternatives takes a disjunction apart.
func alternatives(b *smt.Builder, t *smt.Term) []*smt.Term {
	if none := b.Not(t); none.Op == smt.OpAnd {
		return append(alternatives(b, b.Not(none.Args[0])), alternatives(b, b.Not(none.Args[1]))...)
	}
	return []*smt.Term{t}
}

// An ending says whether a run returns, and has the scalar that it gives, or nil. Every NaN is the preferred one.
type ending struct {
	returns bool
	result  *verdict.Value
}

// finish compiles the run and makes it.
func (r *longRun) finish() (end ending) {
	r.stretch(r.loops, semantics.Arrival{}, semantics.Arrival{Faults: len(r.Faults), Events: len(r.Events()), Accesses: semantics.MaxTerms})
	b, x := r.B, semantics.Lane{Term: r.B.False, Poison: r.B.False}
	if len(r.Result) == 1 && r.Result[0].Object == nil && r.Result[0].Term.Width() == r.Result[0].Type.Bits {
		x = r.Result[0]
	}
	returns, poison, bits := r.sure(b.True, r.Returns), r.sure(r.Returns, x.Poison), r.sure(b.And(r.Returns, b.Not(x.Poison)), x.Term)
	if r.lost = r.lost || r.unfit; r.lost {
		return end
	}
	execute(r.scopes[0].steps, r.values)
	if end.returns = r.values[returns] != 0; x.Type != nil {
		end.result = valueOf(x.Type, r.values[bits], r.values[poison] != 0)
	}
	return end
}

func valueOf(t *ir.Type, bits uint64, isPoison bool) *verdict.Value {
	if isPoison {
		return &verdict.Value{Type: t, Poison: true}
	}
	return &verdict.Value{Type: t, Bits: new(big.Int).SetUint64(bits)}
}

// mismatchOf compares two finished runs.
func mismatchOf(source, target *longRun, from, to ending) proof.Outcome {
	example := &verdict.Example{Source: verdict.Run{Trips: source.entered()}, Target: verdict.Run{Trips: target.entered()}}
	invalid := func(kind verdict.Kind, format string, args ...any) proof.Outcome {
		if source.incomplete = !source.describe(example); source.incomplete {
			return proof.Outcome{}
		}
		return proof.Outcome{Result: verdict.Result{Verdict: verdict.Invalid, Kind: kind, Example: example, Reason: fmt.Sprintf(format, args...)}}
	}
	differ := func(kind verdict.Kind, place string, x, y *verdict.Value) proof.Outcome {
		example.Place, example.Source.Value, example.Target.Value = place, x, y
		example.Allowed = verdict.Set{Lanes: []verdict.LaneSet{{Members: []verdict.Member{{Value: *x}}}}}
		if y.Poison {
			return invalid(verdict.KindPoison, "After a long run the target's %s is poison, and the source's is not.", place)
		}
		return invalid(kind, "After a long run the target's %s differs from the source's.", place)
	}
	switch x, y := from.result, to.result; {
	case target.values[target.failed] != 0:
		example.Target.UB = "in a long run"
		return invalid(verdict.KindUB, "The target has undefined behaviour in a long run, and the source has none.")
	case source.events != target.events:
		return invalid(verdict.KindCall, "In a long run the source makes %d calls or volatile accesses, and the target %d.", source.events, target.events)
	case source.digest != target.digest:
		return invalid(verdict.KindCall, "In a long run the two sides pass different values in their %d calls or volatile accesses.", source.events)
	case !from.returns || !to.returns:
		return proof.Outcome{}
	case x != nil && y != nil && !x.Poison && (y.Poison || x.Bits.Cmp(y.Bits) != 0):
		return differ(verdict.KindValue, "return value", x, y)
	}
	at, found, unsure := firstMismatch(&source.memory, &target.memory)
	if !found {
		source.incomplete = unsure || len(source.Result) > 0 && from.result == nil
		return proof.Outcome{}
	}
	x, _ := source.memory.load(new(cursor), at)
	y, states := target.memory.load(new(cursor), at)
	example.Address = new(source.pointerTo(at))
	return differ(verdict.KindMemory, placeName(*example.Address), valueOf(at.t, x, false), valueOf(at.t, y, states&poisoned != 0))
}

func (r *longRun) pointerTo(at address) verdict.Value {
	return verdict.Value{Type: ir.PointerOf(0), Object: r.Shared().ObjectName(smt.Uint(at.object)), Bits: new(big.Int).SetUint64(at.offset)}
}

func placeName(p verdict.Value) string { return fmt.Sprintf("memory at %s%+d", p.Object, p.Bits) }

// describe adds the arguments and the memory on entry to an example, if it can.
func (r *longRun) describe(example *verdict.Example) bool {
	w := r.Shared()
	for i, p := range w.Source.Params {
		x := verdict.Value{Type: p.Type}
		for _, lane := range w.Args[i] {
			scalar := verdict.Value{Type: lane.Type, Bits: w.Encode(lane).Value.Big()}
			if lane.Object != nil {
				scalar.Object = w.ObjectName(lane.Object.Value)
			}
			if x.Elems = append(x.Elems, scalar); p.Type.Equal(lane.Type) {
				x = scalar
			} else if p.Type.Kind != ir.VectorType {
				return false
			}
		}
		example.Inputs = append(example.Inputs, verdict.Named{Name: p.Ref(), Value: x})
	}
	for _, object := range slices.Sorted(maps.Keys(r.memory.patterns)) {
		p := r.memory.patterns[object]
		example.Extents = append(example.Extents, verdict.Extent{Object: w.ObjectName(smt.Uint(object)), To: int64(p.pages+1) * pageSize})
	}
	if w.Scalable {
		example.Environment = append(example.Environment, verdict.Setting{Name: "vscale", Value: strconv.Itoa(w.Vscale)})
	}
	for _, at := range r.memory.cells {
		cell := verdict.Cell{Address: r.pointerTo(at), Value: *valueOf(at.t, r.memory.read(r.memory.patternOf(at.object), at), false)}
		example.Environment = append(example.Environment, verdict.Setting{Name: placeName(cell.Address), Value: r.spell(cell.Value), Cell: &cell})
	}
	if len(r.memory.cells) > 0 {
		example.Period = period
		example.Environment = slices.Insert(example.Environment, 0, verdict.Setting{Name: verdict.RepeatingMemory, Value: fmt.Sprintf("repeats every %d bytes", period)})
	}
	return true
}

func (r *longRun) spell(v verdict.Value) string {
	if x := r.Shared().Decode(v.Type, r.B.BigInt(v.Bits, v.Type.Bits)); x.IsFloat() {
		return fmt.Sprintf("%s %s (%#x)", v.Type, x.Term.Format().Shortest(x.Term.Value.Bits), v.Bits)
	}
	return fmt.Sprintf("%s %#x", v.Type, v.Bits)
}
