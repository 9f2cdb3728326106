package loops

import (
	"hash/fnv"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// A sample gives ordinary values to all that a term depends on. It only proposes guesses.
type sample struct {
	*simulation
	seed   uint64
	model  *smt.Model
	values *smt.Evaluation
	// alias gives a variable the value of a term.
	alias map[*smt.Term]*smt.Term
	seen  map[*smt.Term]bool
}

func (s *simulation) newSample(seed uint64) *sample {
	model := smt.NewModel()
	return &sample{s, seed, model, model.Evaluate(), map[*smt.Term]*smt.Term{}, map[*smt.Term]bool{}}
}

// comparedIn lists by their width the constants that a function tests floats for equality with. Samples
// put them in memory, since no other value would pass.
func (s *simulation) comparedIn(f *ir.Function) map[int][]smt.Value {
	all := map[int][]smt.Value{}
	for in := range f.Instructions() {
		if in.Op == "fcmp" && in.Args[1].Kind == ir.Scalar && slices.Contains([]string{"oeq", "ueq", "one", "une"}, in.Pred) {
			width := in.Args[1].Type.Bits
			all[width] = append(all[width], s.b.BigInt(in.Args[1].Bits, width).Value)
		}
	}
	return all
}

func mix(x uint64, more ...uint64) uint64 {
	for _, y := range more {
		x = (x ^ x>>31 ^ y) * 0x9e3779b97f4a7c15
		x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	}
	return x ^ x>>32
}

func hashOf(f *smt.Function, args []smt.Value) uint64 {
	name := fnv.New64()
	_, _ = name.Write([]byte(f.Name)) // a hash takes all that it is given
	x := name.Sum64()
	for _, arg := range args {
		x = mix(x, arg.Lo, arg.Hi)
	}
	return x
}

func (m *sample) of(t *smt.Term) smt.Value {
	if !m.seen[t] {
		m.seen[t] = true
		for _, arg := range t.Args {
			m.of(arg)
		}
		switch {
		case m.alias[t] != nil:
			m.model.Vars[t] = m.of(m.alias[t])
		case t.Op == smt.OpVar && t.Marks&semantics.Input != 0 && t.Sort.IsFloat():
			m.model.Vars[t] = ordinary(t.Sort, mix(m.seed, uint64(t.ID)))
		case t.Op == smt.OpVar && t.Marks&semantics.Input != 0 && t.Width() > 1:
			m.model.Vars[t] = smt.Int(int64(1+mix(m.seed, uint64(t.ID))%101), t.Width())
		case t.Op == smt.OpApply && t.Func.Guess == nil:
			noise := mix(m.seed, hashOf(t.Func, m.values.Args(t)))
			if m.model.Vars[t] = ordinary(t.Sort, noise); len(m.compared[t.Width()]) > 0 && noise>>8%3 == 0 {
				m.model.Vars[t] = m.compared[t.Width()][noise>>16%uint64(len(m.compared[t.Width()]))]
			}
		}
	}
	return m.values.Of(t)
}

// ordinary returns false, a float near one, or bits that read as such.
func ordinary(s smt.Sort, noise uint64) smt.Value {
	f, isFloat := map[int]softfloat.Format{16: softfloat.Half, 32: softfloat.Single, 64: softfloat.Double}[s.Width()]
	switch {
	case s.IsFloat():
		f = s.Format()
	case s.Width() == 8:
		return smt.Uint(0x3d + noise%4)
	case !isFloat:
		return smt.Int(int64(noise%2)*int64(min(s.Width()-1, 1)), s.Width())
	}
	return smt.Value{Bits: f.FromFloat64(float64(int64(noise%2001)-1000) / 256)}
}

// memory is the side of a member that is a cell.
const memory = semantics.Target + 1

// A member is a lane whose partner is looked for, with its number on each arrival.
type member struct {
	head  *head
	side  semantics.Side
	index int
	// cell, if not nil, takes the place of a phi's lane.
	cell    *cell
	current semantics.Lane
	values  [2]*smt.Term
	// class is the first member that no sample has told it from.
	class *member
}

func (x *member) lane() semantics.Lane { return x.current }

// pairBySamples pairs the lanes of the source that have no definition. It starts with all lanes of a
// type taken to be equal, and parts those that samples show to differ, until none do.
func (s *simulation) pairBySamples(heads []*head) {
	var members []*member
	defined := s.definer()
	for _, h := range heads {
		h.paired = true
		first := len(members)
		add := func(x *member) {
			members = append(members, x)
			x.class = members[first+slices.IndexFunc(members[first:], func(y *member) bool { return y.lane().Type.Equal(x.lane().Type) })]
		}
		h.partners = slices.Clone(h.partners)
		if h.gainsLanes() && h.ratio() == 1 {
			var cells []*member
			for _, c := range s.cellsOf(h) {
				cells = append(cells, &member{head: h, side: memory, cell: &c, current: s.current(h).peek(c).Map(defined.Of)})
			}
			// The oldest term leads its class, so that the others can take its value.
			for _, x := range slices.SortedStableFunc(slices.Values(cells), func(x, y *member) int { return int(x.current.Term.ID - y.current.Term.ID) }) {
				add(x)
			}
		}
		for _, side := range []semantics.Side{semantics.Target, semantics.Source} {
			for i, options := range h.options[side] {
				if side == semantics.Source && slices.Contains(h.retyped, i) {
					continue
				}
				if side == semantics.Source && h.steps[side][i] == nil && h.Shared == nil {
					h.options[side][i], options = nil, nil
				}
				if len(options) == 0 {
					add(&member{head: h, side: side, index: i, current: h.Stretches[side].Current[i]})
				}
			}
		}
	}
	s.bind()
	s.findArrivals(members)
	// The first values come first: cells that are wrongly taken for equal would part lanes that read them.
	for s.part(members, entering) || s.part(members, repeating) {
	}
	for _, x := range members {
		for _, y := range members {
			if x.side == semantics.Source && y.side == semantics.Target && x.class == y.class {
				options := &x.head.options[x.side][x.index]
				if *options = append(*options, partner(y.index)); rankIn(members, x) == rankIn(members, y) {
					slices.Reverse(*options)
					x.head.partners[x.index] = y.index
				}
			}
		}
	}
	s.guessCopies(members)
	s.guessReductions(members)
}

// guessCopies defines a lane of the target as a cell or as another lane, where it has no partner.
func (s *simulation) guessCopies(members []*member) {
	for _, x := range members {
		if x.side != semantics.Target {
			continue
		}
		inClass := func(side semantics.Side) []*member {
			return slices.DeleteFunc(slices.Clone(members), func(y *member) bool { return y.side != side || y.class != x.class })
		}
		options, cells, rank := &x.head.options[x.side][x.index], inClass(memory), rankIn(members, x)
		switch {
		case rank < len(cells) && (len(inClass(semantics.Source)) == 0 || cells[rank].cell.side == semantics.Source):
			c := *cells[rank].cell
			if *options = []definition{func(m moment) semantics.Lane { return m.peek(c) }}; c.side == semantics.Source {
				x.head.held = append(x.head.held, c)
			}
		case rank > 0 && x.head.ratio() == 1 && rank >= len(inClass(semantics.Source)) && !s.isRegrouped(x):
			*options = []definition{partner(inClass(semantics.Target)[0].index)}
		}
	}
}

// rankIn counts the members of the same side and class that come before one.
func rankIn(members []*member, x *member) (rank int) {
	for _, y := range members[:slices.Index(members, x)] {
		if y.side == x.side && y.class == x.class {
			rank++
		}
	}
	return rank
}

// findArrivals gives each member its values, as they are on some path that leads to its head.
func (s *simulation) findArrivals(members []*member) {
	for _, from := range append([]*head{nil}, s.heads...) {
		g := s.newSegment(from)
		for _, end := range g.endings() {
			wanted := func(x *member) bool { return x.head == end.head && x.values[end.moment] == nil }
			if !slices.ContainsFunc(members, wanted) {
				continue
			}
			// An iteration that stands for several may mask some of them, unless it is known to go on.
			simplify := func(t *smt.Term) *smt.Term { return t }
			if end.head.ratio() > 1 || end.moment == entering && from != nil {
				context := g.newContext(nearby, g.factsWithin(ofThisLoop, end.taken, g.Of(end.head.arrival(semantics.Source, end.moment).Taken)))
				if simplify = context.Simplify; context.Absurd() {
					continue
				}
			}
			for _, x := range members {
				switch {
				case !wanted(x):
				case x.cell != nil:
					x.values[end.moment] = simplify(g.Of(s.arriving(x.head, end.moment).peek(*x.cell).Term))
				default:
					x.values[end.moment] = simplify(g.Of(x.head.arrival(x.side, end.moment).Lanes[x.index].Term))
				}
			}
		}
	}
}

// sampleOf returns a sample in which the members of each class are equal.
func (s *simulation) sampleOf(members []*member, seed uint64) *sample {
	m := s.newSample(seed)
	for _, x := range members {
		switch {
		case x.class == x:
		case x.cell == nil:
			s.Bind(x.lane(), x.class.lane(), func(v, term *smt.Term) { m.alias[v] = term })
		case x.current.Term != x.class.current.Term && s.varies(x.current.Term, x.head) && x.current.Term.ID > x.class.current.Term.ID:
			m.alias[x.current.Term] = x.class.current.Term
		}
	}
	return m
}

const samples = 4

// part splits the classes by their members' values on an arrival, in some samples, and reports whether any was split.
func (s *simulation) part(members []*member, at int) (split bool) {
	type trace struct {
		class  *member
		values [samples]smt.Value
	}
	traces := make([]trace, len(members))
	for seed := range samples {
		m := s.sampleOf(members, uint64(seed))
		for i, x := range members {
			if traces[i].class = x.class; x.values[at] != nil {
				traces[i].values[seed] = m.of(x.values[at])
			}
		}
	}
	classes := map[trace]*member{}
	for i, x := range members {
		if classes[traces[i]] == nil {
			classes[traces[i]] = x
		}
		split = split || x.class != classes[traces[i]]
		x.class = classes[traces[i]]
	}
	return split
}
