package reference

import (
	"fmt"
	"math/rand/v2"

	"fpverify/internal/ir"
)

// Programs are a source and a target with memory, calls or loops, ready to run.
type Programs struct {
	*stage
	src, tgt *interpreter
}

// NewPrograms prepares two functions of the same type.
func NewPrograms(src, tgt *ir.Function, config Config) (programs *Programs, err error) {
	defer catchUnsupported(&err)
	if config.Formats != nil || config.UndefInputs {
		panic(unsupported("small formats or undef inputs"))
	}
	s := newStage(src, config)
	prepare := func(f *ir.Function, isSource bool) *interpreter {
		in := &interpreter{stage: s, isSource: isSource, routines: map[string]*routine{}, promises: promisesOf(f)}
		in.main = in.translate(f)
		return in
	}
	return &Programs{s, prepare(src, true), prepare(tgt, false)}, nil
}

// A Sample is what running programs has shown.
type Sample struct {
	// Witness describes a situation in which no run of the source allows some run of the target, or is "".
	Witness string
	// Compared counts the situations in which the source was defined, and the target did as it allows.
	Compared int
}

// The limits of a search.
const (
	targetRuns        = 3
	sourceRuns        = 200
	stepsPerSituation = 1500 // on average
)

// Search runs the programs in that many situations, or fewer if the runs are long.
// Hints, if not nil, are arguments to try in half of them; those for pointers are not used.
func (p *Programs) Search(situations int, hints Input) (sample Sample) {
	r := rand.New(rand.NewPCG(1, 2))
	p.spent = 0
	for n := 0; n < situations && p.spent < situations*stepsPerSituation; n++ {
		s := p.randomSituation(r, hints[:n%2*len(hints)])
		if p.src.start(s, nil); p.src.end >= undefined {
			continue
		}
		if r.IntN(3) == 0 {
			s.tighten(p.src.objects)
			if p.src.start(s, nil); p.src.end >= undefined {
				continue
			}
		}
		switch compared, broken := p.compare(s, r); {
		case broken:
			sample.Witness = fmt.Sprintf("%s, where the target %s", s, [...]string{"returns", "exits", "is undefined"}[p.tgt.end])
			return sample
		case compared:
			sample.Compared++
		}
	}
	return sample
}

// compare tries a few runs of the target against the source, which has made its first run.
func (p *Programs) compare(s *situation, r *rand.Rand) (compared, broken bool) {
	var dice *rand.Rand
	for range targetRuns {
		if p.tgt.start(s, dice); p.tgt.end == abandoned {
			return compared, false
		}
		if !p.src.allows(p.tgt) {
			if allowed, certain := p.searchSource(s); !allowed {
				return compared, certain
			}
		}
		if compared, dice = true, r; len(p.tgt.choices) == 0 {
			break
		}
	}
	return compared, false
}

// searchSource looks for a run of the source that allows the target's. It is certain if it has tried them all.
func (p *Programs) searchSource(s *situation) (allowed, certain bool) {
	p.src.start(s, nil)
	for range sourceRuns {
		switch {
		case p.src.end == abandoned || p.src.doubtful:
			return false, false
		case p.src.allows(p.tgt):
			return true, true
		case !p.src.nextChoices():
			return false, true
		}
		p.src.run()
	}
	return false, false
}
