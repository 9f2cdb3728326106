package loops

import (
	"errors"
	"fmt"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/cegis"
	"fpverify/refine/internal/concrete"
	"fpverify/refine/internal/counterexample"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// InFewIterations looks for a counterexample that needs little unrolling, and so is quick to find and to read.
func InFewIterations(task proof.Task, rest proof.Rest) proof.Outcome {
	const few = 1
	if task.Origins || task.Unroll == few || task.Options.Inputs != nil || !semantics.HasLoop(task.Source) {
		return rest(task)
	}
	trial := task.Trial().Within(smt.Limited)
	trial.Unroll = few
	if e, err := trial.Encode(); err == nil && e.Src.Cut != e.B.False {
		if found, _ := cegis.Decide(trial, e); found != nil {
			if out := counterexample.Refute(trial, e, found); out.Verdict == verdict.Invalid {
				task.Record.Add(*trial.Record)
				return out
			}
		}
	}
	return rest(task)
}

// WithinBounds qualifies a proof that covers only the runs whose loops were unrolled to their end.
func WithinBounds(task proof.Task, rest proof.Rest) proof.Outcome {
	var unrun error
	if task.Options.Ticks > 0 {
		unrun = errors.New("long runs cost more than this check may")
	} else if e := cutEncoding(task); e != nil {
		var ran proof.Outcome
		if ran, unrun = concrete.Sweep(task, e); ran.Verdict == verdict.Invalid {
			return ran
		}
	}
	out := rest(task)
	if out.Verdict.Holds() && gainsPermission(task.Pair, nil) {
		return proof.Open(out.Encoding, "a loop of the target has a promise to end or a hint for the vectorizer that its counterpart may lack")
	}
	if !out.Verdict.Holds() || !isCut(task, out.Encoding) {
		return out
	}
	// What the pair compares a count with should lie within the bound, twice over for a vector loop.
	if counts := concrete.Landmarks(task.Pair, budget.RaisedUnroll); task.Unroll == 0 && len(counts) > 0 && 2*slices.Max(counts) > semantics.DefaultUnroll {
		raised := task.Within(smt.Quick)
		raised.Unroll = min(2*int(slices.Max(counts)), budget.RaisedUnroll) + 1
		if out = rest(raised); out.Verdict == verdict.Unknown || out.Verdict == verdict.Unsupported {
			out = rest(task)
		}
		if !out.Verdict.Holds() || !isCut(task, out.Encoding) {
			return out
		}
	}
	if out = bounded(task, out); out.Verdict.Holds() && unrun != nil {
		return proof.Open(out.Encoding, "it holds for up to %d iterations (--unroll), but %v", out.Encoding.Unroll, unrun)
	}
	return out
}

func hasLoop(p proof.Pair) bool { return semantics.HasLoop(p.Source) || semantics.HasLoop(p.Target) }

// cutEncoding returns the encoding of a pair for all inputs if a bound is likely to cut it short, or nil.
func cutEncoding(task proof.Task) *proof.Encoding {
	if task.Options.Inputs != nil || !hasLoop(task.Pair) {
		return nil
	}
	e, err := task.Encode()
	if err != nil || !isCut(task.Trial(), e) {
		return nil
	}
	return e
}

// isCut reports whether a run that counts may go on past the bound.
func isCut(task proof.Task, e *proof.Encoding) bool {
	b := e.B
	return !task.Impossible(b, b.And(b.Not(b.Or(e.Src.UB, e.Impossible)), b.Or(e.Src.Cut, e.Tgt.Cut)))
}

// bounded returns the verdict of a proof within the bound.
func bounded(task proof.Task, out proof.Outcome) proof.Outcome {
	e, b := out.Encoding, out.Encoding.B
	mirror, defined := cegis.NewMirror(e), b.Not(b.Or(e.Src.UB, e.Impossible))
	complete := mirror.Of(b.And(defined, b.Not(e.Src.Cut)))
	switch {
	case gainsTermination(e):
		return proof.Open(e, "the target promises to return, but its loops may repeat more than %d times (--unroll)", e.Unroll)
	case !task.Impossible(b, b.And(defined, e.Src.Cut, b.Not(mirror.Of(e.Src.Cut)))):
		return proof.Open(e, "the source may choose to repeat a loop more than %d times (--unroll)", e.Unroll)
	case e.Tgt.Cut != e.Src.Cut && !task.Aside().Solve(b, b.And(complete, e.Tgt.Cut)).Proved:
		return proof.Open(e, "a loop of the target may go on past %d iterations (--unroll) where the source's have ended", e.Unroll)
	}
	witnesses := &witnesses{task: task.Aside().Within(smt.Limited), b: b, given: complete}
	for _, l := range e.Src.Loops {
		if !witnesses.show(mirror.Of(l.Left)) && !task.Impossible(b, b.And(defined, l.Cut)) {
			return proof.Open(e, "no run leaves a loop within %d iterations (--unroll)", e.Unroll)
		}
	}
	if task.Options.Inputs == nil {
		if err := unexamined(e, witnesses.show); err != nil {
			return proof.Open(e, "%v within %d iterations (--unroll)", err, e.Unroll)
		}
		if err := idleWithin(e, witnesses, defined); err != nil {
			return proof.Open(e, "%v within %d iterations (--unroll)", err, e.Unroll)
		}
	}
	// The bound excuses all that happens in a longer run, so nothing may wait behind a loop for ever.
	if l := mayNeverEnd(e); l != nil {
		return proof.Open(e, "it holds for up to %d iterations (--unroll), but the source's loop at line %d may never end", e.Unroll, l.Blocks[0].Instrs[0].Pos.Line)
	}
	if err := mayDifferFarOut(e.Pair); err != nil {
		return proof.Open(e, "it holds for up to %d iterations (--unroll), but %v, which may show only in a longer run", e.Unroll, err)
	}
	out = out.Assuming(fmt.Sprintf("each loop repeats at most %d times", e.Unroll))
	out.Bounded = true
	return out
}

// witnesses are runs that the proof has covered.
type witnesses struct {
	task  proof.Task
	b     *smt.Builder
	given *smt.Term
	found []*smt.Evaluation
}

// show reports whether such a run is found in which a condition holds.
func (w *witnesses) show(cond *smt.Term) bool { return w.find(cond) != nil }

func (w *witnesses) find(cond *smt.Term) *smt.Evaluation {
	if i := slices.IndexFunc(w.found, func(values *smt.Evaluation) bool { return values.Holds(cond) }); i >= 0 {
		return w.found[i]
	}
	model := w.task.Solve(w.b, w.b.And(w.given, cond)).Model
	if model == nil {
		return nil
	}
	w.found = append(w.found, model.Evaluate())
	return w.found[len(w.found)-1]
}

// idleWithin names an instruction that is idle in the runs that a proof has covered, or returns nil. One that
// comes before every loop may also be idle in all runs.
func idleWithin(e *proof.Encoding, w *witnesses, defined *smt.Term) error {
	loopsFrom := map[*semantics.Run]int{}
	for run, f := range map[*semantics.Run]*ir.Function{e.Src: e.Source, e.Tgt: e.Target} {
		repeated := repeatedIn(f)
		if loopsFrom[run] = slices.IndexFunc(run.Steps, func(s semantics.Step) bool { return repeated[s.Instr] }); len(repeated) == 0 {
			loopsFrom[run] = len(run.Steps)
		}
	}
	seen := newActivity()
	seen.add(e, mayVary, func(run *semantics.Run, step int) finder {
		return func(cond *smt.Term) *smt.Evaluation {
			values := w.find(cond)
			if values == nil && step < loopsFrom[run] && w.task.Solve(w.b, w.b.And(defined, cond)).Proved {
				return smt.NewModel().Evaluate()
			}
			return values
		}
	})
	return seen.idle()
}

// unexamined names a block or a back edge of the target for which shown fails, or returns nil.
func unexamined(e *proof.Encoding, shown func(taken *smt.Term) bool) error {
	for _, run := range []*semantics.Run{e.Src, e.Tgt} {
		if err := untakenCase(e.B, run, shown); err != nil {
			return err
		}
	}
	taken, functions := map[[2]*ir.Block]*smt.Term{}, []*ir.Function{e.Target}
	for _, j := range e.Tgt.Jumps {
		for _, key := range [][2]*ir.Block{{j.From, j.To}, {nil, j.To}} {
			taken[key] = e.B.Or(e.OrFalse(taken[key]), j.Taken)
		}
		if !slices.Contains(functions, j.Function) {
			functions = append(functions, j.Function)
		}
	}
	for _, f := range functions {
		for _, edge := range liveEdges(f) {
			switch line := edge[1].Instrs[0].Pos.Line; {
			case shown(e.OrFalse(taken[edge])):
			case edge[0] == nil:
				return fmt.Errorf("no run reaches the target's block at line %d", line)
			default:
				return fmt.Errorf("no run repeats the target's loop at line %d", line)
			}
		}
	}
	return nil
}

// untakenCase names a switch that has an edge for which shown fails, or returns nil.
func untakenCase(b *smt.Builder, run *semantics.Run, shown func(taken *smt.Term) bool) error {
	var passed []*ir.Block
	for _, j := range run.Jumps {
		in := j.From.Instrs[len(j.From.Instrs)-1]
		if in.Op != "switch" || slices.Contains(passed, j.From) {
			continue
		}
		passed = append(passed, j.From)
		for _, to := range in.Targets {
			taken := b.False
			for _, other := range run.Jumps {
				if other.From == j.From && other.To == to {
					taken = b.Or(taken, other.Taken)
				}
			}
			if to.Instrs[0].Op != "unreachable" && !shown(taken) {
				return fmt.Errorf("no run takes some case of the switch at line %d", in.Pos.Line)
			}
		}
	}
	return nil
}

// liveEdges lists the back edges of a function, and its blocks as edges from nil, but for those that a
// branch on a constant rules out.
func liveEdges(f *ir.Function) (edges [][2]*ir.Block) {
	live, passed := map[*ir.Block]bool{f.Blocks[0]: true}, map[*ir.Block]bool{}
	for _, block := range f.ReversePostorder() {
		if passed[block] = true; !live[block] {
			continue
		}
		next := block.Succs()
		if in := block.Instrs[len(block.Instrs)-1]; in.Op == "br" && len(in.Args) == 1 && in.Args[0].Kind == ir.Scalar {
			next = next[1-in.Args[0].Bits.Int64():][:1]
		}
		for _, to := range next {
			switch {
			case passed[to]:
				edges = append(edges, [2]*ir.Block{block, to})
			case !live[to]:
				edges = append(edges, [2]*ir.Block{nil, to})
			}
			live[to] = true
		}
	}
	return edges
}
