package semantics

import (
	"cmp"
	"math/bits"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/intrinsics"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// An Induction replaces unrolling. At each of its heads a run may leap to any iteration, in which
// the phis are variables and memory is unknown. What relates the two runs there is for a proof to say.
type Induction struct {
	Schedules [2]Schedule // by side
	// Regrouped holds the instructions of sums and products whose grouping is left open.
	Regrouped map[*ir.Instr]bool
	// Heeded holds the nnan and ninf that apply to the results of those, in place of their own value flags.
	Heeded map[*ir.Instr]ir.Flags
	// Heads lists those that a run has come to, in the order of the first run that did.
	Heads []*Head
}

// dropSource makes way for another run of the source. The induction may be nil.
func (in *Induction) dropSource() {
	for i := 0; in != nil && i < len(in.Heads); i++ {
		in.Heads[i].Stretches[Source] = nil
	}
}

// A Schedule says how some loops are run. A run that is still in such a loop after its last phase is
// cut. Other loops are unrolled.
type Schedule []Phase

// A Phase is some iterations of a loop.
type Phase struct {
	Loop *Loop
	// Head, if not nil, makes them start from any iteration. Runs that do not leap there pass them by.
	Head *Head
	// Before, if not nil, is the head whose Peels says which runs make them. The others pass them by.
	Before *Head
	// Bodies has the schedule of the inner loops for each iteration.
	Bodies []Schedule
}

// A Head is a loop of the target and the stretch of the source's that runs in step with it.
type Head struct {
	// Loops has nil for a side that has none.
	Loops [2]*Loop
	// Inside holds where the runs leap to an iteration. The unknown memory there depends on Epoch.
	Inside, Epoch *smt.Term
	// Stretches has nil for a run that does not come here.
	Stretches [2]*Stretch
	// Shared, if not nil, gives for each lane of the source's phis the target's whose variables it takes.
	// A proof must then show that the two are equal.
	Shared []int
	// Peels holds where the source makes the iterations that come before the head only on some paths. It
	// is a variable unless it is set. Any condition will do that has been settled by then.
	Peels *smt.Term
	// MayStall lets the source make no iteration where Stalls holds, as when the target throws its own away.
	// Stalls is a variable, for a proof to define by the iteration under way.
	MayStall bool
	Stalls   *smt.Term
	// Changes is set if an iteration may change memory or the status, or have an event.
	Changes bool

	// Promoted lists stores of the source to one place, which the target's loop leaves for later. Cells
	// has those that do go to one place. The memories need not agree there.
	Promoted []*ir.Instr
	Cells    []Access
	// Contents holds the variables for what the target has in the cells.
	Contents []Lane

	index int
	lanes map[core.Key]Lane
	// setsErrno is set if the source may have done so by the start of an iteration.
	setsErrno bool
}

// A Stretch is what one run does at a head.
type Stretch struct {
	// Current holds the lanes of the phis after the leap, and Phis says whose each is.
	Current []Lane
	Phis    []*ir.Instr
	// Arrivals holds the one before the leap, and then one after each iteration.
	Arrivals []Arrival
	// Number counts the leaps that the run has made before.
	Number int
	// Start is the state just after the leap.
	Start Arrival

	// forgotten holds of the objects whose contents are unknown there, and made lists the run's own.
	forgotten func(object *smt.Term) *smt.Term
	made      []*memory.Object
	run       *Run
}

// An Arrival is a run's state on its way into the header of a loop.
type Arrival struct {
	Taken *smt.Term
	Lanes []Lane
	// So much of the run's Choices, Faults, Steps and Accesses, and so many events, came before.
	Choices, Faults, Steps, Accesses, Events int

	state  State
	status core.Status
}

// Entry returns the arrival before the leap, and Repeat the one after the last iteration.
func (s *Stretch) Entry() *Arrival { return &s.Arrivals[0] }

// Repeat is described with Entry.
func (s *Stretch) Repeat() *Arrival { return &s.Arrivals[len(s.Arrivals)-1] }

// follow runs the phases that the schedule has for a loop, and reports whether there are any.
func (f *frame) follow(l *scan.Cycle) (scheduled bool) {
	outer, schedule, round := f.Context, f.run.schedule, 0
	iterate := func(body Schedule) {
		f.Context, f.run.schedule, round = outer.With(l.Header.Index, round), body, round+1
		f.runBlocks(l.Blocks, l)
	}
	for _, phase := range schedule {
		if !phase.Loop.isRunBy(f, l.Header) {
			continue
		}
		if scheduled = true; phase.Head == nil || f.entered(l.Header) == f.B.False {
			var passing []edge
			if h := phase.Before; h != nil {
				h.Peels = f.conditionOr(h.Peels)
				passing = f.setAside(l.Header, f.B.Not(h.Peels))
			}
			for i := 0; phase.Head == nil && i < len(phase.Bodies); i++ {
				iterate(phase.Bodies[i])
			}
			f.pending[l.Header.Index] = append(passing, f.pending[l.Header.Index]...)
			continue
		}
		stretch, passing := f.leap(l, phase.Head)
		var stalled []edge
		if h := phase.Head; h.MayStall && f.Side == Source {
			h.Stalls = f.conditionOr(h.Stalls)
			stalled = f.setAside(l.Header, h.Stalls)
		}
		for _, body := range phase.Bodies {
			iterate(body)
			stretch.Arrivals = append(stretch.Arrivals, f.arriving(l.Header))
		}
		f.checkForgotten(phase.Head, stretch)
		f.pending[l.Header.Index] = slices.Concat(f.pending[l.Header.Index], stalled, []edge{passing})
	}
	if f.Context, f.run.schedule = outer, schedule; scheduled {
		f.run.Cut = f.B.Or(f.run.Cut, f.entered(l.Header))
	}
	return scheduled
}

// conditionOr returns a condition, or a new variable in the place of nil.
func (f *frame) conditionOr(cond *smt.Term) *smt.Term {
	if cond == nil {
		return f.B.Var(smt.Bool, core.Input)
	}
	return cond
}

// setAside takes out of the edges into a header the runs in which a condition holds.
func (f *frame) setAside(header *ir.Block, cond *smt.Term) []edge {
	if len(f.pending[header.Index]) == 0 {
		return nil
	}
	staying := f.merge(f.pending[header.Index])
	aside := staying
	staying.Taken, aside.Taken = f.B.And(staying.Taken, f.B.Not(cond)), f.B.And(aside.Taken, cond)
	f.pending[header.Index] = []edge{staying}
	return []edge{aside}
}

// leap puts the start of any iteration in the place of the edges into a loop's header, and returns the
// edge of the runs that do not leap.
func (f *frame) leap(l *scan.Cycle, h *Head) (_ *Stretch, passing edge) {
	b, w := f.B, f.world
	if h.Stretches[f.Side] != nil {
		unsupported.Raise("a loop that is reached twice in an induction")
	}
	if h.Inside == nil {
		h.index, w.Induction.Heads = len(w.Induction.Heads), append(w.Induction.Heads, h)
		h.lanes = map[core.Key]Lane{}
		h.Inside = w.Variable(core.InductionKey.With(h.index, -1), smt.Bool, core.Input)
		h.Epoch = w.Variable(core.InductionKey.With(h.index, -2), smt.BitVec(epochBits), core.Input)
		h.Changes = slices.ContainsFunc(h.Loops[:], func(l *Loop) bool { return l != nil && l.has(changesState) })
	}
	passing = f.merge(f.pending[l.Header.Index])
	f.pending[l.Header.Index] = []edge{passing}
	s := &Stretch{Arrivals: []Arrival{f.arriving(l.Header)}, Number: len(f.run.leaps), made: f.memory.Made(), run: f.run}
	f.run.leaps = append(f.run.leaps, h)
	start := edge{Taken: h.Inside, State: passing.State, passed: passing.passed | 1<<s.Number}
	for i, phi := range phisOf(l.Header) {
		v := f.Fill(phi.Type, func(t *ir.Type, lane int) Lane {
			side, place := f.Side, len(s.Phis)
			if side == Source && h.Shared != nil {
				side, place = Target, h.Shared[place]
			}
			key := core.InductionKey.With(h.index, int(side), place)
			x, made := h.lanes[key]
			if !made {
				x = w.anyPhiLane(t, key)
				h.lanes[key] = x
			}
			if x.Object != nil && keepsObject(l, phi) {
				x.Object = passing.phis[i][lane].Object
			}
			s.Phis = append(s.Phis, phi)
			return x
		})
		if s.Current = append(s.Current, v...); w.isRegrouped(phi) {
			v = withAnyNaNs(f.At(phi), v)
		}
		start.phis = append(start.phis, v)
	}
	if published := f.published(h); published != nil {
		f.memory.ForgetEscapes(f.Frame, h.index, h.Epoch, h.Inside, published)
	}
	if f.Reached, f.MayEnd = h.Inside, true; h.Changes {
		start.State = f.forget(h, s, start.State)
	}
	f.pending[l.Header.Index], passing.Taken = []edge{start}, b.And(passing.Taken, b.Not(h.Inside))
	s.Start, h.Stretches[f.Side] = f.arriving(l.Header), s
	return s, passing
}

const epochBits = 2

// A leapSet holds, by their numbers, the leaps that a path may have made. Those past its width are not followed.
type leapSet uint64

func firstLeaps(n int) leapSet { return 1<<n - 1 }

// byLeaps orders the edges into a block for merging, with the conditions under which each hides the
// earlier ones, or nil if they are the edges' own. A run that leaps at a head does come there, so it takes
// no edge that goes round the head. Saying so lets all that went before the head fold away.
func (f *frame) byLeaps(edges []edge) (_ []edge, guards []*smt.Term) {
	var some, earlier leapSet
	for _, e := range edges {
		some |= e.passed
	}
	if !slices.ContainsFunc(edges, func(e edge) bool { return e.passed != some }) {
		return edges, nil
	}
	anyOf := func(leaps leapSet) *smt.Term {
		inside := f.B.False
		for ; leaps != 0; leaps &= leaps - 1 {
			inside = f.B.Or(inside, f.run.leaps[bits.TrailingZeros64(uint64(leaps))].Inside)
		}
		return inside
	}
	edges = slices.SortedStableFunc(slices.Values(edges), func(x, y edge) int { return cmp.Compare(x.passed, y.passed) })
	for i, e := range edges {
		edges[i].Taken = f.B.And(e.Taken, f.B.Not(anyOf(some&^e.passed)))
		guards, earlier = append(guards, f.B.Or(edges[i].Taken, anyOf(e.passed&^earlier))), earlier|e.passed
	}
	return edges, guards
}

// arriving merges the edges into a block.
func (f *frame) arriving(block *ir.Block) Arrival {
	a := Arrival{
		Taken: f.B.False, state: f.memory.InitialState(), status: f.Status,
		Choices: len(f.Choices), Faults: len(f.Faults), Steps: len(f.run.Steps), Accesses: len(f.memory.Accesses), Events: len(f.memory.Events),
	}
	if edges := f.pending[block.Index]; len(edges) > 0 {
		e := f.merge(edges)
		a.Taken, a.Lanes, a.state = e.Taken, slices.Concat(e.phis...), e.State
		return a
	}
	for _, phi := range phisOf(block) {
		a.Lanes = append(a.Lanes, f.Fill(phi.Type, func(t *ir.Type, _ int) Lane { return f.Poison(t) })...)
	}
	return a
}

// keepsObject reports whether a pointer comes round the loop only as a pointer that is based on itself.
func keepsObject(l *scan.Cycle, phi *ir.Instr) bool {
	seen := map[*ir.Value]bool{&phi.Value: true}
	var based func(v *ir.Value) bool
	based = func(v *ir.Value) bool {
		if seen[v] {
			return true
		}
		seen[v] = true
		switch in := v.Def; {
		case in == nil || v.Kind != ir.Local || !v.Type.Equal(phi.Type):
			return false
		case in.Op == "getelementptr":
			return based(in.Args[0])
		case in.Op == "select":
			return based(in.Args[1]) && based(in.Args[2])
		case in.Op == "phi":
			inner := slices.ContainsFunc(l.Blocks[1:], func(block *ir.Block) bool { return slices.Contains(phisOf(block), in) })
			return inner && !slices.ContainsFunc(in.Args, func(arg *ir.Value) bool { return !based(arg) })
		}
		return false
	}
	for i, from := range phi.Targets {
		if slices.Contains(l.Blocks, from) && !based(phi.Args[i]) {
			return false
		}
	}
	return true
}

// changesState reports whether an instruction may write memory or the status, or be an event.
func changesState(in *ir.Instr) bool {
	switch in.Op {
	case "store", "atomicrmw", "cmpxchg", "alloca", "fence", "invoke", "va_arg":
		return true
	case "call":
		return !onlyComputes(in)
	}
	return in.Flags&ir.Volatile != 0 || in.Ordering != ""
}

func onlyComputes(call *ir.Instr) bool {
	switch name := scan.IntrinsicName(scan.CalleeName(call)); name {
	case "llvm.assume", "llvm.masked.load", "llvm.masked.gather", "llvm.experimental.noalias.scope.decl":
		return true
	default:
		return scan.IsIntrinsic(name) && !scan.HasPointerArgument(call) && scan.ExceptionBehaviour(call) == "" && call.Type.Kind != ir.VoidType &&
			(core.Described(name) != nil || intrinsics.Describes(call) || !mayWrite(call.Call.Callee.Func))
	}
}

func mayWrite(f *ir.Function) bool {
	effects := attr.EffectsOf(f.Attrs)
	return slices.ContainsFunc(effects[:], func(m attr.AccessMode) bool { return m&attr.Writes != 0 })
}

// anyPhiLane returns a lane each of whose parts is a variable, or for a wide float follows from one.
func (w *World) anyPhiLane(t *ir.Type, k core.Key) Lane {
	part := func(i int, s smt.Sort) *smt.Term { return w.Variable(k.With(i), s, core.Input) }
	x := w.AnyLane(t, part)
	x.Poison = part(-1, smt.Bool)
	switch {
	case x.Object != nil:
		x.Object = part(-2, smt.BitVec(val.ObjectBits))
	case x.IsFloat() && x.Encoding == nil:
		x.NaN.Quiet = part(-2, smt.Bool)
	case w.mayBeAddress(t):
		x.BasedOn = part(-2, smt.BitVec(val.ObjectBits))
	}
	return x
}

// WellFormed holds where the variables of a phi's lane make up a value.
func (w *World) WellFormed(x Lane) *smt.Term {
	b := w.B
	switch {
	case x.IsFloat() && x.Encoding == nil:
		return b.Implies(b.IsZero(x.NaN.Payload), x.NaN.Quiet)
	case x.Object != nil:
		return b.Ne(x.Object, b.Int(val.NoObject, val.ObjectBits))
	}
	return b.True
}

// Bind calls set with each variable of a phi's lane, and the term that it is where the lane is value.
func (w *World) Bind(x, value Lane, set func(variable, term *smt.Term)) {
	set(x.Poison, value.Poison)
	if x.Encoding != nil {
		set(x.Encoding, w.Encode(value))
		return
	}
	set(x.Term, value.Term)
	switch {
	case x.IsFloat():
		set(x.NaN.Sign, value.NaN.Sign)
		set(x.NaN.Quiet, value.NaN.Quiet)
		set(x.NaN.Payload, value.NaN.Payload)
	case x.Object != nil && x.Object.Op == smt.OpVar && x.Object.ID > x.Term.ID:
		set(x.Object, value.Object)
	case x.BasedOn != nil:
		set(x.BasedOn, w.basis(value))
	}
}

func (w *World) basis(x Lane) *smt.Term {
	if x.BasedOn == nil {
		return w.B.Int(val.NoObject, val.ObjectBits)
	}
	return x.BasedOn
}

// StandsFor is Refines for the lanes of phis, where an integer may yet become a pointer again.
func (w *World) StandsFor(source, target Lane) *smt.Term {
	refines := w.Refines(source, target)
	if w.mayBeAddress(source.Type) {
		return w.B.And(refines, w.B.Or(source.Poison, w.B.Eq(w.basis(source), w.basis(target))))
	}
	return refines
}

func (w *World) mayBeAddress(t *ir.Type) bool {
	return w.objects().CastsIntegers && t.Kind == ir.IntType && t.Bits == w.Layout.PointerBits(0)
}
