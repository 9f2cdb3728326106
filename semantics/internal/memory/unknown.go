package memory

import (
	"fmt"
	"strconv"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// This file gives the contents that no write of the run has made.

// onEntry returns what a place holds before any change.
func (r *reading) onEntry(at Place, t *ir.Type) val.Lane {
	if o := r.objectOf(at.Object); o != nil {
		switch o.Kind {
		case LocalObject, heapObject:
			return r.fresh(at, t)
		case tableObject:
			return r.table(o, at, t)
		}
	}
	x := r.fromGranules(at, t, func(cell Place) val.Lane {
		if r.Sample != nil {
			if x, known := r.sampledCell(at, cell, t); known {
				return x
			}
		}
		return r.unknownCell("memory", val.CallerBits, !r.NoPoisonInputs, cell)
	})
	r.show(core.Setting{Kind: core.MemoryOnEntry, When: r.B.True}, at, x)
	return r.orUndef(at, x)
}

// orUndef lets what the caller or a callee has left in memory be undef, if the pair calls for that.
func (r *reading) orUndef(at Place, x val.Lane, when ...*smt.Term) val.Lane {
	if !r.holdsUndef || r.Sample != nil {
		return x
	}
	isUndef := r.Unmodelled("undef in the caller's memory"+core.Detail+strconv.Itoa(len(when)), append(when, at.Object, r.Offset(at))...)
	return r.Choose(isUndef, r.PoisonIf(r.Arbitrary(x.Type, r.next(), true, isUndef, isUndef), x.Poison), x)
}

// unwritten is undef to a load. But LLVM deletes a copy of it, whatever the destination held.
func (r *reading) unwritten(_ Place, t *ir.Type) val.Lane {
	if r.literal {
		return r.Zero(t)
	}
	if r.final && r.Side == core.Source {
		r.showsUnwritten = true
		return r.Poison(t)
	}
	return r.Arbitrary(t, r.next(), true, nil, nil)
}

// fresh returns what a new object holds. A callee can tell that from poison.
func (r *reading) fresh(at Place, t *ir.Type) val.Lane {
	if r.copied {
		return r.unwritten(at, t)
	}
	return r.Arbitrary(t, r.next(), true, nil, nil)
}

func freshContents() *contents { return &contents{(*reading).fresh, nothingWritten().identity} }

func nothingWritten() *contents {
	return &contents{(*reading).unwritten, func(r *reading) *smt.Term {
		// The source may choose its undef to be like the target's, but not like a store.
		return r.digest("undef", r.unwritten(Place{}, ir.IntOf(versionBits)).Term)
	}}
}

// foreignCell returns where a foreign change gives a granule new contents, and which.
func (r *reading) foreignCell(f *foreign, at Place) (hit *smt.Term, x val.Lane) {
	b := r.B
	if hit = f.hits(at.Object); f.callee == "" {
		if r.holdsUndef {
			r.Provided("memory that a loop writes holds no undef")
		}
		return hit, r.unknownCell("memory in a loop", val.ObjectBits, true, at, f.position, f.epoch)
	}
	hit = b.And(hit, b.Not(r.IsReadOnly(at.Object)), b.Not(r.isInvariant(at)), r.Unknown("written by a call", smt.Bool, f.position, at.Object, r.Offset(at)))
	x = r.unknownCell("what a call writes", r.UnknownReach(), !r.NoPoisonInputs, at, f.position)
	r.show(core.Setting{Kind: core.MemoryAfterCall, When: hit, Callee: f.callee, Position: f.position}, at, x)
	return hit, r.orUndef(at, x, f.position)
}

// unknownCell returns a granule of any bits. A pointer there has an object of that many bits.
func (r *reading) unknownCell(name string, reach int, mayBePoison bool, at Place, args ...*smt.Term) val.Lane {
	b := r.B
	args = append(args, at.Object, r.Offset(at))
	x := r.Integer(r.Unknown(name, smt.BitVec(8*r.granule), args...))
	if mayBePoison {
		if x.Poison = r.Unknown("poison in "+name, smt.Bool, args...); r.bytewise {
			x.Poison = b.And(x.Poison, b.Not(r.Unknown("a sound byte in "+name, smt.Bool, args...)))
		}
	}
	if r.provenance {
		x.BasedOn = b.ZExt(r.Unknown("object in "+name, smt.BitVec(reach), args...), val.ObjectBits)
	}
	return x
}

// opaqueCell returns a granule of which no more is known than the version of memory that holds it.
func (r *reading) opaqueCell(version *smt.Term, at Place) val.Lane {
	r.OpaqueLoads = true
	return r.unknownCell("a version of memory", r.UnknownReach(), true, at, version, r.B.Truth(r.final))
}

// show adds what a load reads to the report.
func (r *reading) show(setting core.Setting, at Place, x val.Lane) {
	if r.In != nil && !r.OpaqueReads {
		setting.Object, setting.Offset, setting.Value = at.Object, r.Offset(at), val.Value{x}
		r.Show(x.Term, setting)
	}
}

// UnknownLane returns a value that a device, another thread or an exception brings. A pointer may lead to any
// object that has been given away.
func (w *Objects) UnknownLane(name string, t *ir.Type, inputs ...*smt.Term) val.Lane {
	x := w.AnyLane(t, func(part int, sort smt.Sort) *smt.Term {
		return w.Unknown(fmt.Sprint(name, " ", t, " ", part), sort, inputs...)
	})
	if x.Object != nil && w.SharesObjects {
		shared := w.B.ZExt(w.Unknown(name+" object", smt.BitVec(val.SharedBits), inputs...), val.ObjectBits)
		x.Object = w.B.Ite(w.Unmodelled("a local that a device, a thread or an exception hands back"+core.Detail+name, inputs...), shared, x.Object)
	}
	return x
}
