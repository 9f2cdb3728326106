package memory

import (
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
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
// and gives nothing of use.
func (s *Site) races() func(at Place, size int) *smt.Term {
	b, writes, known := s.B, s.atomicWrites, s.KnownToOthers()
	if s.In.Ordering != "" {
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

func (a *Access) isAtomic() bool { return a.Instr.Ordering != "" }
