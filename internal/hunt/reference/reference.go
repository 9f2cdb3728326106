// Package reference tests refinement by running both functions. It is a second reading of LLVM's
// rules, and shares only the parser and softfloat with the verifier.
//
// A Pair has no memory and no loops, and is run on every input with every choice, undef included.
// Programs may have memory, calls, loops, constrained intrinsics and x86_fp80, and are run on a
// sample of situations. Both take the operations on one lane from the same code.
package reference

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// Config settles the points that LLVM leaves open, as the verifier's switches do.
type Config struct {
	NaN            string // a NaN model; "" is generic
	NSZResults     bool
	MayFlushInputs bool
	UndefInputs    bool
	NoPoisonInputs bool
	Formats        map[ir.FloatKind]softfloat.Format // stand in for the real ones
	// Payload is an extra NaN payload, left-aligned, to try where there are too many to try all.
	Payload uint64
	// Library gives bodies to the functions that Programs only declare. A call of @exit ends a run.
	Library *ir.Module
	// UsualEncodings keeps from Programs each x86_fp80 whose integer bit is at odds with its exponent.
	UsualEncodings bool
	// OnlyExact compares Programs only where they do not round, so that rewrite flags make no difference.
	OnlyExact bool
}

// A Scalar is one lane of an argument.
type Scalar struct {
	Bits          uint64
	Poison, Undef bool
}

func (s Scalar) String() string {
	switch {
	case s.Poison:
		return "poison"
	case s.Undef:
		return "undef"
	}
	return fmt.Sprintf("%#x", s.Bits)
}

// An Input holds the lanes of all arguments, in order.
type Input []Scalar

// A Finding is what running a pair has shown.
type Finding struct {
	// Witness is an input on which the target does not refine the source, if Broken.
	Witness Input
	Broken  bool
	// Complete says that every input and every choice was tried.
	Complete bool
	// Open says that some operation made a choice on a value that depends on undef.
	// Whether each use of its result chooses anew is not specified; here it does.
	Open bool
	// OnlyUndef says that a run of the source matches each value that the target
	// can show, though no one run matches them all.
	OnlyUndef bool
}

// ErrUnsupported is returned for a function that the reference cannot run.
var ErrUnsupported = errors.New("beyond the reference")

// A Pair is a source and a target, ready to run.
type Pair struct {
	world    *world
	src, tgt *machine
	lanes    []scalarType // of an Input
}

// NewPair prepares two functions of the same type.
func NewPair(src, tgt *ir.Function, config Config) (pair *Pair, err error) {
	defer catchUnsupported(&err)
	w := &world{Config: config}
	pair = &Pair{world: w, src: compile(src, w), tgt: compile(tgt, w)}
	for _, param := range src.Params {
		pair.lanes = append(pair.lanes, w.lanesOf(param.Type)...)
	}
	return pair, nil
}

// unsupported is the panic that abandons a function.
type unsupported string

func catchUnsupported(err *error) {
	switch cause := recover().(type) {
	case nil:
	case unsupported:
		*err = fmt.Errorf("%w: %s", ErrUnsupported, cause)
	default:
		panic(cause)
	}
}

// Try runs the pair on one input.
func (p *Pair) Try(input Input) Finding { return p.search(slices.Values([]Input{input}), inputBudget) }

// Search runs the pair on every input if there are at most limit and the budget lasts, and else on a sample.
func (p *Pair) Search(limit int) Finding {
	if p.countInputs() <= float64(limit) {
		if finding := p.search(p.allInputs, searchBudget); finding.Complete || finding.Broken {
			return finding
		}
	}
	finding := p.search(p.sampleInputs, sampleBudget)
	finding.Complete = false
	return finding
}

// Exhaust runs the pair on every input, however long that takes.
func (p *Pair) Exhaust() Finding { return p.search(p.allInputs, math.MaxInt) }

// The budgets, in values computed or compared. What exceeds them is left untried.
const (
	inputBudget  = 50_000
	sampleBudget = 100_000
	searchBudget = 600_000
)

func (p *Pair) search(inputs iter.Seq[Input], budget int) Finding {
	w := p.world
	w.partial, w.open = false, false
	var finding Finding
	spent := 0
	for input := range inputs {
		w.work = 0
		broken := w.anyEnvironment(func() bool {
			wasOpen := w.open
			w.open = false
			if p.breaks(input) {
				return true
			}
			w.open = w.open || wasOpen
			return false
		})
		if broken {
			finding = Finding{Broken: true, Witness: slices.Clone(input), OnlyUndef: p.matchesApart()}
			break
		}
		if spent += w.work; spent > budget {
			w.partial = true
			break
		}
	}
	finding.Complete, finding.Open = !w.partial, w.open
	return finding
}

// breaks reports whether some run of the target is matched by no run of the source.
func (p *Pair) breaks(input Input) bool {
	w := p.world
	if p.src.start(input); p.src.undefined || w.exhausted() {
		return false
	}
	if p.tgt.start(input); p.tgt.undefined {
		return true
	}
	for _, run := range p.tgt.runs {
		if !slices.ContainsFunc(p.src.runs, func(allowed trace) bool { return w.allows(allowed, run) }) {
			return !w.exhausted()
		}
	}
	return false
}

// matchesApart reports whether the last runs match when each value may pick its own run of the source.
func (p *Pair) matchesApart() bool {
	for _, run := range p.tgt.runs {
		merged, several := make(trace, len(run)), false
		for _, allowed := range p.src.runs {
			for i := range min(len(allowed), len(run)) {
				merged[i] = append(merged[i], allowed[i]...)
				several = several || len(run[i]) > 1
			}
		}
		matches := func(allowed trace) bool { return p.world.allows(allowed, run) }
		if p.world.work = 0; !slices.ContainsFunc(p.src.runs, matches) && (!several || !matches(merged)) {
			return false
		}
	}
	return !p.tgt.undefined
}

// allows reports whether whatever the target's run shows, the source's can show.
func (w *world) allows(src, tgt trace) bool {
	if len(src) != len(tgt) || w.exhausted() {
		return false
	}
	for i := range tgt {
		for _, shown := range tgt[i] {
			at := slices.IndexFunc(src[i], shown.refines)
			if at < 0 || w.exhausted() {
				w.work++
				return false
			}
			w.work += at / 16
		}
	}
	return true
}
