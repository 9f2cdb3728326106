package match

import (
	"hash/crc32"
	"math"
	"slices"

	"fpverify/refine/internal/cegis"
	"fpverify/semantics"
	"fpverify/smt"
)

// Concrete runs only propose which lanes correspond. They pay no regard to undefined behaviour.
const sampleCount = 6

// A signature is a lane's number or offset in each sample, and whether it has one there.
type signature struct {
	values  [sampleCount]smt.Value
	defined [sampleCount]bool
}

type samples struct {
	models [sampleCount]*smt.Model
	values [sampleCount]*smt.Evaluation
	seen   map[*smt.Term]bool
	// varied holds the conditions that are arguments. Others, such as poison, are false.
	varied map[*smt.Term]bool
}

func newSamples(args []semantics.Value) *samples {
	s := &samples{seen: map[*smt.Term]bool{}, varied: map[*smt.Term]bool{}}
	for i := range s.models {
		s.models[i] = smt.NewModel()
		s.values[i] = s.models[i].Evaluate()
	}
	for _, x := range slices.Concat(args...) {
		s.varied[x.Term] = true
	}
	return s
}

// assign gives values to the unknowns in t.
func (s *samples) assign(t *smt.Term) {
	if t.IsConst() || s.seen[t] {
		return
	}
	s.seen[t] = true
	for _, arg := range t.Args {
		s.assign(arg)
	}
	isFree := t.Op == smt.OpVar && t.Marks&semantics.Input != 0 || t.Op == smt.OpApply && t.Func.Guess == nil
	if !isFree || t.Sort == smt.Bool && !s.varied[t] {
		return
	}
	for i, m := range s.models {
		seed := cegis.Mix(uint64(i), uint64(t.ID))
		if t.Op == smt.OpApply {
			seed = cegis.Mix(uint64(i), uint64(crc32.ChecksumIEEE([]byte(t.Func.Name))))
			for _, arg := range s.values[i].Args(t) {
				seed = cegis.Mix(seed, arg.Lo)
			}
		}
		m.Vars[t] = typical(t, seed, i%2 == 0)
	}
}

// typical returns an ordinary number, or an integer that is small or else spells such a number.
func typical(t *smt.Term, seed uint64, small bool) smt.Value {
	number := float64(int64(seed)>>11) / (1 << 50)
	switch width := t.Width(); {
	case t.Sort.IsFloat():
		return smt.Number(t.Format(), t.Format().FromFloat64(number))
	case t.Op == smt.OpApply && width == 32 && !small:
		return smt.Uint(uint64(math.Float32bits(float32(number))))
	case t.Op == smt.OpApply && width == 64 && !small:
		return smt.Uint(math.Float64bits(number))
	case small:
		return smt.Int(int64(seed%61), width)
	default:
		return smt.Int(int64(seed)>>(64-min(width, 64)/2), width)
	}
}

func (s *samples) of(x semantics.Lane, where *smt.Term) *signature {
	var sig signature
	s.assign(x.Term)
	s.assign(x.Poison)
	s.assign(where)
	for i, e := range s.values {
		sig.values[i], sig.defined[i] = e.Of(x.Term), e.Holds(where) && !e.Holds(x.Poison)
	}
	return &sig
}

// lookalikes returns the candidates that agree with a lane in the samples, the likeliest first.
func (g *guide) lookalikes(x semantics.Lane, reached *smt.Term, name string) (found []*candidate) {
	b := g.e.B
	own := g.samples.of(x, reached)
	if !slices.Contains(own.defined[:], true) {
		if own = g.samples.of(x, b.True); !slices.Contains(own.defined[:], true) {
			return nil
		}
	}
	for _, y := range g.lanes {
		if y.Term.Sort != x.Term.Sort || y.Term.IsConst() || y.Object != x.Object && (y.Object == nil || x.Object == nil || y.Object.IsConst() && x.Object.IsConst()) {
			continue
		}
		if y.signature == nil {
			y.signature = g.samples.of(y.Lane, b.True)
		}
		agrees, opposes := true, x.Term.Sort == smt.Bool
		for i, defined := range own.defined {
			same := own.values[i] == y.signature.values[i]
			agrees, opposes = agrees && (!defined || y.signature.defined[i] && same), opposes && (!defined || y.signature.defined[i] && !same)
		}
		if agrees {
			found = append(found, y)
		} else if opposes && !y.matched {
			inverse := *y
			inverse.Term = b.Not(y.Term)
			found = append(found, &inverse)
		}
	}
	rank := func(y *candidate) (n int) {
		if y.matched {
			n += 2
		}
		if y.name != name {
			n++
		}
		return n
	}
	slices.SortStableFunc(found, func(y, z *candidate) int { return rank(y) - rank(z) })
	return found
}

// roundsDifferently reports whether a sample gives the two sides different floats to show.
func (g *guide) roundsDifferently() bool {
	for _, o := range g.e.Obligations[1:] {
		if x, y := o.Lanes(); x.IsFloat() && o.Holds != g.e.B.True && x.Term != y.Term {
			own, other := g.samples.of(x, o.Observation.When), g.samples.of(y, g.e.B.True)
			for i, defined := range own.defined {
				if defined && own.values[i] != other.values[i] {
					return true
				}
			}
		}
	}
	return false
}

// withLeavesOf returns the candidates that choose among the same terms as t.
func (g *guide) withLeavesOf(t *smt.Term) []*candidate {
	if g.byLeaves == nil {
		g.byLeaves = map[uint64][]*candidate{}
		for _, y := range g.lanes {
			if y.Term.Op == smt.OpIte {
				hash := leavesOf(y.Term)
				g.byLeaves[hash] = append(g.byLeaves[hash], y)
			}
		}
	}
	return g.byLeaves[leavesOf(t)]
}

// leavesOf returns a hash of the set of terms that a tree of choices ends in.
func leavesOf(t *smt.Term) (hash uint64) {
	const mostTerms = 64
	for all, i := []*smt.Term{t}, 0; i < min(len(all), mostTerms); i++ {
		if all[i].Op != smt.OpIte {
			hash += cegis.Mix(0, uint64(all[i].ID))
			continue
		}
		for _, arm := range all[i].Args[1:] {
			if !slices.Contains(all, arm) {
				all = append(all, arm)
			}
		}
	}
	return hash
}
