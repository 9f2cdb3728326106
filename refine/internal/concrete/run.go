package concrete

import (
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/counterexample"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A runner runs one pair on samples, within a number of steps for all of them.
type runner struct {
	shape
	task proof.Task
	left int
	// offset is where pointers must lead for the source to be defined.
	offset int64
	// stretched is set once a count has been multiplied, as no loop went round.
	stretched bool
	// agreed lists the counts at which both sides ended alike, and longest is the most iterations that a
	// loop of the source made in those runs.
	agreed  []int64
	longest int
	// doubt is set once a mismatch could be neither confirmed nor explained.
	doubt error
}

// A finding is what one sample shows. Its terms last until the next run.
type finding struct {
	*proof.Encoding
	sample semantics.Sample
	model  *smt.Model
	// broken lists what the source's run does not match.
	broken []proof.Obligation
}

func (f finding) differs() bool { return len(f.broken) > 0 }

func newRunner(task proof.Task, steps int) *runner {
	task = task.Trial().Within(smt.Quick)
	// Without rewrite rules, a run is its own replay.
	task.ArgumentsApart, task.Unroll, task.Options.NoShortcuts = true, 2, true
	return &runner{shape: shapeOf(task), task: task, left: steps}
}

func (r *runner) isSpent() bool { return r.left <= 0 || r.task.Err() != nil }

// run compares the two sides on a sample, with every choice made in the plainest way. It may move the
// sample's pointers so that the source is defined, and cut its objects down to what the source needs.
func (r *runner) run(sample semantics.Sample) finding {
	sample.Offset = max(sample.Offset, r.offset)
	f, values := r.runOnce(sample)
	if values != nil && values.Holds(f.Src.UB) && sample.Offset == 0 && len(f.Src.Accesses(0, 1)) > 0 {
		sample.Offset = middle
		if f, values = r.runOnce(sample); values != nil && !values.Holds(f.Src.UB) {
			r.offset = middle
		}
	}
	if values != nil && !r.stretched && sample.Count >= r.width && len(r.integers) > 0 && !f.differs() && longestLoop(f.Src, values) == 1 {
		// The pair may divide its count.
		const factor = 16
		r.stretched, sample.Count = true, factor*sample.Count
		return r.run(sample)
	}
	if values == nil || values.Holds(f.Excuse) || f.differs() {
		return f
	}
	if values.Holds(f.Tgt.Cut) {
		r.doubt = errUnconfirmed
	} else {
		r.agreed, r.longest = append(r.agreed, sample.Count), max(r.longest, longestLoop(f.Src, values))
	}
	if needed := extentsOf(f.Src, values); sample.Sizes == nil && exceeds(extentsOf(f.Tgt, values), needed) {
		sample.Sizes = needed
		f, _ = r.runOnce(sample)
	}
	return f
}

func (r *runner) runOnce(sample semantics.Sample) (finding, *smt.Evaluation) {
	sample.Bytes, sample.Rounds = map[[2]uint64]byte{}, r.rounds(sample.Count)
	sample.Steps = min(max(r.left, budget.FirstRunSteps), budget.SampledSteps)
	task, f := r.task, finding{sample: sample}
	task.Sample = &sample
	e, err := task.Encode()
	if err != nil {
		r.left = r.left/2 - 1
		return f, nil
	}
	r.left -= len(e.Src.Steps) + len(e.Tgt.Steps) + budget.StepsOfAStart
	f.Encoding, f.model = e, proof.WithNeutralChoices(proof.WithNeutralChoices(smt.NewModel(), e.Tgt), e.Src)
	values := f.model.Evaluate()
	if values.Holds(e.Excuse) {
		return f, values
	}
	f.broken = slices.DeleteFunc(slices.Clone(e.Obligations), func(o proof.Obligation) bool { return values.Holds(o.Holds) })
	if task.Origins && f.differs() {
		var unexplained bool
		if f.broken, unexplained = beyondLicence(e, values, f.broken); unexplained {
			r.doubt = errUnconfirmed
		}
	}
	return f, values
}

// refute returns a counterexample if no other choices of the source match a finding: at a smaller count
// if one will do.
func (r *runner) refute(f finding) proof.Outcome {
	if !f.differs() {
		return proof.Outcome{}
	}
	out := r.confirm(f)
	if out.Verdict != verdict.Invalid || r.task.Options.VerdictOnly || len(r.integers) == 0 || len(f.Src.Steps) > budget.FirstRunSteps {
		return out
	}
	smaller := newRunner(r.task, budget.FirstRunSteps)
	for count := int64(1); count < f.sample.Count && !smaller.isSpent(); count = nextCount(count) {
		sample := f.sample
		sample.Count, sample.Sizes = count, nil
		if shorter := smaller.confirm(smaller.run(sample)); shorter.Verdict == verdict.Invalid {
			return shorter
		}
	}
	out.Encoding = nil
	return out
}

// nextCount goes through the powers of two and their successors.
func nextCount(n int64) int64 {
	if n&(n-1) == 0 {
		return n + 1
	}
	return 2 * (n - 1)
}

func (r *runner) confirm(f finding) proof.Outcome {
	if !f.differs() {
		return proof.Outcome{}
	}
	if r.task.Origins {
		f.Obligations = f.broken
	}
	out, matched := counterexample.RefuteRun(r.task, f.Encoding, f.model, f.broken)
	if out.Verdict != verdict.Invalid && !matched {
		r.doubt = errUnconfirmed
	}
	return out
}

func longestLoop(run *semantics.Run, values *smt.Evaluation) (most int) {
	for _, trip := range counterexample.Trips(run, values) {
		most = max(most, trip.Iterations)
	}
	return most
}

// extentsOf returns, by object, where the last byte that a run accesses ends.
func extentsOf(run *semantics.Run, values *smt.Evaluation) map[uint64]uint64 {
	ends := map[uint64]uint64{}
	for _, a := range run.Accesses(0, semantics.MaxTerms) {
		if a.Bytes != nil && values.Holds(a.When) {
			object := values.Of(a.Object).Lo
			ends[object] = max(ends[object], values.Of(a.Offset).Lo+values.Of(a.Bytes).Lo)
		}
	}
	return ends
}

func exceeds(ends, limits map[uint64]uint64) bool {
	for object, limit := range limits {
		if ends[object] > limit {
			return true
		}
	}
	return false
}
