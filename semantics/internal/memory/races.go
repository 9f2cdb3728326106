package memory

import (
	"fmt"
	"strconv"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Another thread may write, at any time, the bytes that a run accesses atomically. So they need not hold
// what the run has left there. No counterexample rests on such a race.

// noteAtomicWrite keeps an access if it is one.
func (s *Site) noteAtomicWrite(a Access) {
	if a.Mode == attr.Writes && s.In.Ordering != "" {
		s.atomicWrites = append(s.atomicWrites, a)
	}
}

// races returns the condition that a read which is made here, of some bytes, meets another thread's write
// and gives nothing of use. An unordered load counts only if it may be one that the source lacks.
func (s *Site) races() func(at Place, size int) *smt.Term {
	b, writes, known := s.B, s.atomicWrites, s.KnownToOthers()
	if s.In.Ordering != "" && (s.In.Ordering != "unordered" || s.Side == core.Source || !atomicsOf(s.World).addsUnordered) {
		writes = nil
	}
	return func(at Place, size int) *smt.Term {
		found := b.False
		for i := range writes {
			w := &writes[i]
			s.eachOverlap(w, &Access{at: at, Bytes: s.bytes(int64(size)), align: max(at.align, 1)}, func(overlap *smt.Term) {
				found = b.Or(found, b.And(w.When, overlap, known(w.at.Object), s.Unmodelled(anotherThread+core.Detail+"race", w.at.Object, s.Offset(w.at))))
			})
		}
		return found
	}
}

// unorderedLoads counts those of f through a pointer, up to an instruction or else to the end.
func unorderedLoads(f *ir.Function, pointer *ir.Value, end *ir.Instr) (n int) {
	for in := range f.Instructions() {
		if in == end {
			break
		}
		n += val.Btoi(in.Op == "load" && in.Ordering == "unordered" && in.Args[0].Ref() == pointer.Ref())
	}
	return n
}

// unlessOvertaken lets each unordered load of a place see a value of its own. That takes a target which
// has dropped none of them, so that their numbers tell which stands for which.
func (s *Site) unlessOvertaken(p val.Lane, held val.Value) val.Value {
	if s.In.Ordering != "unordered" {
		return held
	}
	var number string
	if pointer := s.In.Args[0]; atomicsOf(s.World).changed {
		n := unorderedLoads(s.Source, pointer, nil)
		if pointer.Def != nil || s.Caller != nil || n == 0 || unorderedLoads(s.Pair[len(s.Pair)-1], pointer, nil) < n {
			s.distrustRepeatedLoad()
			return held
		}
		number = fmt.Sprint(pointer.Ref(), " ", unorderedLoads(s.Fn, pointer, s.In))
	} else {
		number = strconv.Itoa(s.unorderedLoadsMade())
	}
	overtaken, offset := s.B.And(s.KnownToOthers()(p.Object), s.Unmodelled(anotherThread)), s.B.ZExt(p.Term, val.OffsetBits)
	return s.ChooseValue(overtaken, s.Fill(s.In.Type, func(t *ir.Type, lane int) val.Lane {
		return s.AnyLane(t, func(part int, sort smt.Sort) *smt.Term {
			return s.Unknown(fmt.Sprint("unordered load ", number, " ", t, lane, part), sort, p.Object, offset)
		})
	}), held)
}

// unorderedLoadsMade counts those of the run so far, through any pointer and in any callee.
func (s *Site) unorderedLoadsMade() (n int) {
	for i := range s.Accesses {
		n += val.Btoi(s.Accesses[i].Instr.Op == "load" && s.Accesses[i].Instr.Ordering == "unordered")
	}
	return n
}

// distrustRepeatedLoad distrusts an unordered load of the target that an earlier atomic access could
// stand for. It may see another value, and it is not known which of the source's it must see.
func (s *Site) distrustRepeatedLoad() {
	last := len(s.Accesses) - 1
	if s.Side != core.Target || last < 0 {
		return
	}
	b, a := s.B, &s.Accesses[last]
	repeats := b.False
	for i := range last {
		if earlier := &s.Accesses[i]; earlier.Instr.Ordering != "" {
			s.eachOverlap(earlier, a, func(overlap *smt.Term) { repeats = b.Or(repeats, b.And(earlier.When, overlap)) })
		}
	}
	s.Distrust(b.And(a.When, repeats, s.KnownToOthers()(a.Pointer.Object)), "an unordered load of a place that is already accessed atomically")
}

// isOrdered reports whether an access is atomic, and more than unordered.
func (a *Access) isOrdered() bool { return a.Instr.Ordering != "" && a.Instr.Ordering != "unordered" }
