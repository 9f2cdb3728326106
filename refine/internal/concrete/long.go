package concrete

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math/big"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A long run makes millions of iterations. Each loop is encoded once, from any iteration, and those terms
// are evaluated again and again. That serves only loops that write no memory.
type longRun struct {
	*semantics.Run
	task  proof.Task
	heads map[*semantics.Loop]*semantics.Head
	*machine
	// events counts those that have happened, and digest sums up their arguments.
	events, digest uint64
	trips          []*verdict.Trip
	// left counts down operations, and rounds iterations.
	left, rounds int64
	// failed is set if the run has undefined behaviour, and lost if it cannot be followed.
	failed, lost bool
}

// countingPrecision returns the greatest precision, up to a float's, in which a loop adds a constant to
// a phi, or the pair converts an integer that it has computed; or else 0.
func countingPrecision(p proof.Pair) (precision int) {
	p.Has(func(in *ir.Instr) bool {
		counts := (in.Op == "fadd" || in.Op == "fsub") && slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Kind == ir.Scalar || v.Kind == ir.Splat }) &&
			slices.ContainsFunc(in.Args, func(v *ir.Value) bool {
				return v.Def != nil && v.Def.Op == "phi" && slices.Contains(v.Def.Args, &in.Value)
			})
		converts := (in.Op == "sitofp" || in.Op == "uitofp") && in.Args[0].Def != nil && in.Args[0].Def.Op != "load" && in.Args[0].Type.Scalar().Bits > 16
		if t := in.Type.Scalar(); counts || converts {
			precision = max(precision, map[ir.FloatKind]int{ir.Half: 11, ir.BFloat: 8, ir.Float: 24}[t.Float])
		}
		return false
	})
	return precision
}

// errUnfit says that a pair has no long run.
var errUnfit = errors.New("no long run can be made")

// compareLongRuns fails unless it refutes the pair, or both sides end alike, or the source is undefined.
func compareLongRuns(task proof.Task, count int64) (proof.Outcome, error) {
	licensed, sample := task.Origins, plain(count)
	sample.Seed, sample.Uniform, sample.Bytes = 1, true, map[[2]uint64]byte{}
	task.ArgumentsApart, task.Origins, task.Sample = true, false, &sample
	out, err := runBoth(task)
	if out.Verdict != verdict.Invalid {
		return out, err
	}
	if licensed {
		// Regrouping changes a long sum by any amount.
		return proof.Outcome{}, errUnfit
	}
	task.Options.NoShortcuts = true
	if out, _ = runBoth(task); out.Verdict != verdict.Invalid {
		return out, errUnconfirmed
	}
	return out, nil
}

func runBoth(task proof.Task) (proof.Outcome, error) {
	w, err := semantics.NewWorld(task.Terms(), task.Scenario, task.Source, task.Target)
	if err != nil {
		return proof.Outcome{}, errUnfit
	}
	w.Induction = &semantics.Induction{}
	var runs [2]*longRun
	var starts [2]func()
	for side, f := range []*ir.Function{task.Source, task.Target} {
		r := &longRun{task: task, heads: map[*semantics.Loop]*semantics.Head{}, machine: newMachine(w.B, task.Sample), left: budget.LongRun}
		r.rounds = 2 * slices.Max(append(Landmarks(task.Pair, budget.LongCount), task.Sample.Count))
		loops := semantics.LoopsOf(f)
		w.Induction.Schedules[side] = r.schedule(loops, semantics.Side(side))
		if r.Run, err = w.Run(f, semantics.Side(side)); err != nil || len(r.Loops) > 0 || slices.ContainsFunc(r.Accesses(0, semantics.MaxTerms), func(a semantics.Access) bool { return a.Writes && a.Bytes != nil }) {
			return proof.Outcome{}, errUnfit
		}
		runs[side], starts[side] = r, r.stretch(loops, semantics.Arrival{}, semantics.Arrival{Faults: len(r.Faults), Events: len(r.Events())})
	}
	source, target := runs[semantics.Source], runs[semantics.Target]
	if starts[semantics.Source](); source.lost {
		return proof.Outcome{}, errUnfit
	}
	if source.failed {
		return proof.Outcome{}, nil
	}
	if starts[semantics.Target](); target.lost {
		return proof.Outcome{}, errUnfit
	}
	out := mismatchOf(w, source, target)
	if out.Verdict == verdict.Invalid && (source.chooses || target.chooses || w.Doubtful != w.B.False || w.Excuse() != w.B.False) {
		return proof.Outcome{}, errUnconfirmed
	}
	return out, nil
}

func (r *longRun) schedule(loops []*semantics.Loop, side semantics.Side) (schedule semantics.Schedule) {
	for _, l := range loops {
		r.heads[l] = &semantics.Head{}
		r.heads[l].Loops[side] = l
		schedule = append(schedule, semantics.Phase{Loop: l, Head: r.heads[l], Bodies: []semantics.Schedule{r.schedule(l.Inner, side)}})
	}
	return schedule
}

// stretch returns the function that runs the code between two arrivals, with the loops in it.
func (r *longRun) stretch(loops []*semantics.Loop, from, to semantics.Arrival) func() {
	var parts []func()
	for _, l := range loops {
		if h := r.heads[l]; h.Stretches[r.Side] != nil {
			parts = append(parts, r.straight(from, *h.Stretches[r.Side].Entry()), r.loop(l, h))
			from = *h.Stretches[r.Side].Repeat()
		}
	}
	if parts = append(parts, r.straight(from, to)); len(parts) == 1 {
		return parts[0]
	}
	return func() {
		for _, part := range parts {
			part()
		}
	}
}

// straight returns the function that notes the faults and events between two arrivals.
func (r *longRun) straight(from, to semantics.Arrival) func() {
	b, fails := r.B, r.B.False
	for _, f := range r.Faults[from.Faults:to.Faults] {
		fails = b.Or(fails, f.When)
	}
	roots, events := []*smt.Term{fails}, r.Events()[from.Events:to.Events]
	for _, e := range events {
		digest := b.Int(int64(crc32.ChecksumIEEE([]byte(e.Kind))), 64)
		for _, x := range slices.Concat(e.Args...) {
			bits := x.Term
			if r.lost = r.lost || x.Object != nil || x.Poison != b.False && r.Side == semantics.Source && x.Poison.IsConst(); x.IsFloat() {
				bits = b.ToBits(x.Term)
			}
			digest = b.Add(b.Mul(digest, b.Int(0x100000001b3, 64)), b.ZExt(bits, 64))
			roots[0] = b.Or(roots[0], b.And(e.Reached, x.Poison, b.Truth(r.Side == semantics.Source)))
		}
		roots = append(roots, e.Reached, digest)
	}
	p := r.compile(roots...)
	return func() {
		values := r.evaluate(p)
		r.failed = r.failed || values[p.roots[0]] != 0
		for i := range events {
			if values[p.roots[1+2*i]] != 0 {
				r.events, r.digest = r.events+1, (r.digest^r.digest>>29^values[p.roots[2+2*i]])*0x9e3779b97f4a7c15
			}
		}
	}
}

// loop returns the function that runs a loop to its end.
func (r *longRun) loop(l *semantics.Loop, h *semantics.Head) func() {
	s := h.Stretches[r.Side]
	transfer := func(at *semantics.Arrival) func() bool {
		variables, terms := []*smt.Term{}, []*smt.Term{at.Taken}
		for i, x := range s.Current {
			r.lost = r.lost || at.Lanes[i].Marks()&semantics.Undefs != 0
			r.Shared().Bind(x, at.Lanes[i], func(v, term *smt.Term) {
				// The bits of a NaN are left out. Whatever reads them counts as a choice.
				if v == x.NaN.Sign || v == x.NaN.Quiet || v == x.NaN.Payload {
					r.open[v] = true
				} else {
					variables, terms = append(variables, v), append(terms, term)
				}
			})
		}
		p, slots, next := r.compile(terms...), r.slotsOf(variables), make([]uint64, len(variables))
		return func() bool {
			values := r.evaluate(p)
			if r.left, r.rounds = r.left-int64(len(p.steps)), r.rounds-1; values[p.roots[0]] == 0 {
				return false
			}
			for i, root := range p.roots[1:] {
				next[i] = values[root]
			}
			for i, slot := range slots {
				values[slot] = next[i]
			}
			return true
		}
	}
	r.open[h.Epoch] = true
	trip := &verdict.Trip{Header: l.Blocks[0]}
	r.trips = append(r.trips, trip)
	enter, again, body, inside := transfer(s.Entry()), transfer(s.Repeat()), r.stretch(l.Inner, s.Start, *s.Repeat()), r.slotsOf([]*smt.Term{h.Inside})[0]
	return func() {
		r.values[inside] = 0
		for more, i := enter(), 1; more && !r.failed && !r.lost; more, i = again(), i+1 {
			r.values[inside] = 1
			body()
			trip.Iterations++
			r.lost = r.lost || r.left < 0 || r.rounds < 0 || r.unfit || i%(1<<16) == 0 && r.task.Err() != nil
		}
	}
}

// mismatchOf compares two finished runs.
func mismatchOf(w *semantics.World, source, target *longRun) proof.Outcome {
	example := &verdict.Example{Source: verdict.Run{Trips: source.entered()}, Target: verdict.Run{Trips: target.entered()}}
	if len(source.Accesses(0, 1))+len(target.Accesses(0, 1)) > 0 {
		example.Environment = []verdict.Setting{{Name: "each byte of memory", Value: fmt.Sprintf("%#x", semantics.UniformByte)}}
	}
	for i, p := range w.Source.Params {
		if len(w.Args[i]) != 1 {
			return proof.Outcome{}
		}
		x := verdict.Value{Type: p.Type, Bits: w.Encode(w.Args[i][0]).Value.Big()}
		if object := w.Args[i][0].Object; object != nil {
			x.Object = w.ObjectName(object.Value)
		}
		example.Inputs = append(example.Inputs, verdict.Named{Name: p.Ref(), Value: x})
	}
	invalid := func(kind verdict.Kind, format string, args ...any) proof.Outcome {
		if source.unfit || target.unfit {
			return proof.Outcome{}
		}
		return proof.Outcome{Result: verdict.Result{Verdict: verdict.Invalid, Kind: kind, Example: example, Reason: fmt.Sprintf(format, args...)}}
	}
	switch {
	case target.failed:
		example.Target.UB = "in a long run"
		return invalid(verdict.KindUB, "The target has undefined behaviour in a long run, and the source has none.")
	case source.events != target.events:
		return invalid(verdict.KindCall, "In a long run the source makes %d calls or volatile accesses, and the target %d.", source.events, target.events)
	case source.digest != target.digest:
		return invalid(verdict.KindCall, "In a long run the two sides pass different values in their %d calls or volatile accesses.", source.events)
	case len(source.Result) != 1 || source.Result[0].Object != nil:
		return proof.Outcome{}
	}
	from, to := source.result(), target.result()
	if from == nil || to == nil || from.Poison || !to.Poison && from.Bits.Cmp(to.Bits) == 0 {
		return proof.Outcome{}
	}
	example.Place, example.Source.Value, example.Target.Value = "return value", from, to
	example.Allowed = verdict.Set{Lanes: []verdict.LaneSet{{Members: []verdict.Member{{Value: *from}}}}}
	if to.Poison {
		return invalid(verdict.KindPoison, "After a long run the target returns poison.")
	}
	return invalid(verdict.KindValue, "After a long run the two sides return different values.")
}

func (r *longRun) entered() (all []verdict.Trip) {
	for _, trip := range r.trips {
		if trip.Iterations > 0 {
			all = append(all, *trip)
		}
	}
	return all
}

// result returns what the run returns, or nil if it does not. Every NaN is the preferred one.
func (r *longRun) result() *verdict.Value {
	x := r.Result[0]
	p := r.compile(r.Returns, x.Poison, x.Term)
	values := r.evaluate(p)
	switch {
	case values[p.roots[0]] == 0 || x.Term.Width() != x.Type.Bits:
		return nil
	case values[p.roots[1]] != 0:
		return &verdict.Value{Type: x.Type, Poison: true}
	}
	return &verdict.Value{Type: x.Type, Bits: new(big.Int).SetUint64(values[p.roots[2]])}
}
