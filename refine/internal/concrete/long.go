package concrete

import (
	"hash/crc32"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// A long run makes up to millions of iterations. Each loop is encoded once, from any iteration, and those
// terms are evaluated again and again.
type longRun struct {
	*semantics.Run
	*machine
	task   proof.Task
	loops  []*semantics.Loop
	heads  map[*semantics.Loop]*semantics.Head
	memory memory
	sway   sway
	// excuses lists the conditions, not yet compiled, under which a mismatch does not count. driven holds
	// the variables that either run sets.
	excuses []*smt.Term
	driven  map[*smt.Term]bool
	// events counts those that have happened, and digest sums up their arguments.
	events, digest uint64
	trips          []*verdict.Trip
	// promises holds the objects that each access with promises about aliasing has gone to.
	promises map[*semantics.Access]map[uint64]bool
	// left counts down steps, and rounds limits the iterations of a loop.
	left, rounds int64
	// failed is the flag for undefined behaviour, and unsure the one for a run that is not the only one.
	failed, unsure int32
	// lost is set if the run cannot be followed, and incomplete if its end cannot be wholly compared or shown.
	lost, incomplete bool
}

func (r *longRun) schedule(loops []*semantics.Loop, side semantics.Side) (schedule semantics.Schedule) {
	for _, l := range loops {
		r.heads[l] = &semantics.Head{}
		r.heads[l].Loops[side] = l
		schedule = append(schedule, semantics.Phase{Loop: l, Head: r.heads[l], Bodies: []semantics.Schedule{r.schedule(l.Inner, side)}})
	}
	return schedule
}

// drive notes the variables that the run sets, and leaves the bits of its NaNs open.
func (r *longRun) drive() {
	for _, h := range r.heads {
		if s := h.Stretches[r.Side]; s != nil {
			r.driven[h.Inside], r.sway.of[h.Epoch] = true, r.B.True
			for _, x := range s.Current {
				r.Shared().Bind(x, x, func(v, _ *smt.Term) {
					if v == x.NaN.Sign || v == x.NaN.Quiet || v == x.NaN.Payload {
						r.sway.of[v] = r.B.True
					} else {
						r.driven[v] = true
					}
				})
			}
		}
	}
	for _, a := range r.Accesses(0, semantics.MaxTerms) {
		r.lost = r.lost || a.Bytes != nil && a.Transfers == nil
		for _, lane := range a.Transfers {
			if !a.Writes {
				r.driven[lane.Bits], r.driven[lane.Poison] = true, true
			}
		}
	}
}

// sure returns the slot of a term that must have one value wherever when holds.
func (r *longRun) sure(when, t *smt.Term) int32 {
	r.raiseIf(r.unsure, r.B.And(when, r.sway.over(t)))
	return r.slotOf(t)
}

// stretch compiles the code between two arrivals, with the loops in it.
func (r *longRun) stretch(loops []*semantics.Loop, from, to semantics.Arrival) {
	for _, l := range loops {
		if h := r.heads[l]; h.Stretches[r.Side] != nil {
			r.straight(from, *h.Stretches[r.Side].Entry())
			r.loop(l, h)
			from = *h.Stretches[r.Side].Repeat()
		}
	}
	r.straight(from, to)
}

// straight compiles the accesses, faults and events between two arrivals.
func (r *longRun) straight(from, to semantics.Arrival) {
	b := r.B
	for _, a := range r.Accesses(from.Accesses, to.Accesses) {
		r.access(&a)
	}
	for _, f := range r.Faults[from.Faults:to.Faults] {
		r.raiseIf(r.failed, f.When)
		// A fault that the target may have makes no other mismatch less real.
		r.raiseIf(r.unsure, b.And(r.sway.over(f.When), b.Or(f.When, b.Truth(r.Side == semantics.Source))))
	}
	for _, e := range r.Events()[from.Events:to.Events] {
		digest := b.Int(int64(crc32.ChecksumIEEE([]byte(e.Kind))), 64)
		for _, x := range slices.Concat(e.Args...) {
			bits := x.Term
			if r.lost = r.lost || x.Object != nil || bits.Width() > 64; r.lost {
				return
			} else if x.IsFloat() {
				bits = b.ToBits(x.Term)
			}
			digest = b.Add(b.Mul(digest, b.Int(0x100000001b3, 64)), b.ZExt(bits, 64))
			r.raiseIf(r.unsure, b.And(e.Reached, b.Or(x.Poison, r.sway.over(x.Poison))))
		}
		reached, sum := r.sure(b.True, e.Reached), r.sure(e.Reached, digest)
		r.call(func(v []uint64) {
			if v[reached] != 0 {
				r.events, r.digest = r.events+1, (r.digest^r.digest>>29^v[sum])*0x9e3779b97f4a7c15
			}
		})
	}
	r.excuses = slices.DeleteFunc(r.excuses, func(excuse *smt.Term) bool {
		isReady := !slices.ContainsFunc(b.Cone(excuse), func(t *smt.Term) bool { _, isSet := r.known[t]; return r.driven[t] && !isSet })
		if isReady {
			r.raiseIf(r.unsure, b.Or(excuse, r.sway.over(excuse)))
		}
		return isReady
	})
}

// access compiles a load or store.
func (r *longRun) access(a *semantics.Access) {
	if a.Transfers == nil {
		return
	}
	b, m := r.B, &r.memory
	when, object := r.sure(b.True, a.When), r.sure(a.When, a.Object)
	if a.Promises {
		objects, last := map[uint64]bool{}, ^uint64(0)
		r.promises[a] = objects
		r.call(func(v []uint64) {
			if v[when] != 0 && v[object] != last {
				objects[v[object]], last = true, v[object]
			}
		})
	}
	for _, lane := range a.Transfers {
		offset, t, c := r.sure(a.When, lane.Offset), lane.Type, new(cursor)
		if r.lost = r.lost || t.Bits%8 != 0; !a.Writes {
			bits, poison, unsure := r.variable(lane.Bits), r.variable(lane.Poison), r.unsure
			r.call(func(v []uint64) {
				if v[when] != 0 {
					x, states := m.load(c, address{v[object], v[offset], t})
					v[bits], v[poison], v[unsure] = x, truth(states&poisoned != 0), v[unsure]|truth(states&vague != 0)
				}
			})
			continue
		}
		varies := r.sway.over(lane.Bits)
		if lane.Bits.Sort.IsFloat() {
			varies = b.Or(varies, b.IsNaN(lane.Bits))
		}
		bits, poison, isVague := r.slotOf(lane.Bits), r.slotOf(lane.Poison), r.slotOf(b.Or(r.sway.over(lane.Poison), b.And(varies, b.Not(lane.Poison))))
		r.call(func(v []uint64) {
			if v[when] != 0 {
				m.store(c, address{v[object], v[offset], t}, v[bits], byte(written|v[poison]*poisoned|v[isVague]*vague))
			}
		})
	}
}

// keepsPromises reports whether accesses that promise to stay apart have gone to different objects. The
// faults of a run compare only those of one iteration.
func (r *longRun) keepsPromises() bool {
	for x, ofX := range r.promises {
		for y, ofY := range r.promises {
			apart := r.Shared().KeptApartBy(x.Instr, y.Instr) != "" || x.Restrictions != nil && y.Restrictions != nil
			for object := range ofX {
				if x.Writes && apart && ofY[object] {
					return false
				}
			}
		}
	}
	return true
}

// arrive returns the slots that say whether an arrival is taken, and what it gives to the variables of the phis.
func (r *longRun) arrive(s *semantics.Stretch, at *semantics.Arrival) (taken int32, variables []*smt.Term, slots []int32) {
	for i, x := range s.Current {
		r.lost = r.lost || at.Lanes[i].Marks()&semantics.Undefs != 0
		r.Shared().Bind(x, at.Lanes[i], func(v, term *smt.Term) {
			if r.driven[v] {
				variables, slots = append(variables, v), append(slots, r.sure(at.Taken, term))
			}
		})
	}
	return r.sure(r.B.True, at.Taken), variables, slots
}

// loop compiles a loop.
func (r *longRun) loop(l *semantics.Loop, h *semantics.Head) {
	s, trip := h.Stretches[r.Side], &verdict.Trip{Header: l.Blocks[0]}
	r.trips = append(r.trips, trip)
	entered, variables, first := r.arrive(s, s.Entry())
	inside, phis := r.variable(h.Inside), make([]int32, len(variables))
	r.call(func(v []uint64) { v[inside] = v[entered] })
	r.enter(h.Inside)
	for i, v := range variables {
		phis[i] = r.variable(v)
	}
	r.stretch(l.Inner, s.Start, *s.Repeat())
	again, _, next := r.arrive(s, s.Repeat())
	body, held := r.leave(), make([]uint64, len(phis))
	r.call(func(v []uint64) {
		for from, goesOn, round := first, inside, int64(1); v[goesOn] != 0 && v[r.failed] == 0 && !r.lost; from, goesOn, round = next, again, round+1 {
			for i, slot := range from {
				held[i] = v[slot]
			}
			for i, slot := range phis {
				v[slot] = held[i]
			}
			execute(body, v)
			trip.Iterations++
			r.left -= int64(len(body))
			r.lost = r.lost || r.left < 0 || round > r.rounds || len(r.memory.pages) > budget.LongRunBytes/pageSize || trip.Iterations%(1<<14) == 0 && r.task.Err() != nil
		}
	})
}

func (r *longRun) entered() (all []verdict.Trip) {
	for _, trip := range r.trips {
		if trip.Iterations > 0 {
			all = append(all, *trip)
		}
	}
	return all
}
