package memory

import (
	"fmt"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A State is what a run carries along its path beside values.
type State struct {
	Memory *Memory
	// Position counts the events so far: the calls and volatile accesses that others can see.
	Position *smt.Term
	// dead has a bit for each mortal local.
	dead *smt.Term
}

const (
	PositionBits = 24
	maxMortals   = 64
)

func (w *Objects) InitialState() State {
	return State{Position: w.B.Int(0, PositionBits), dead: w.B.Int(0, maxMortals)}
}

// ChooseState returns x where cond holds, and else y.
func (w *Objects) ChooseState(cond *smt.Term, x, y State) State {
	if x.Memory != y.Memory {
		x.Memory = &Memory{before: y.Memory, when: cond, other: x.Memory}
	}
	return State{x.Memory, w.B.Ite(cond, x.Position, y.Position), w.B.Ite(cond, x.dead, y.dead)}
}

// A Memory is the latest change to memory, and through before all earlier ones. nil is the memory
// on entry. A change is a store, a rewrite, or else a join of two paths.
type Memory struct {
	before *Memory
	// when is where a store takes effect, or where a join takes other in place of before.
	when  *smt.Term
	other *Memory
	// stored is the lane that a store puts at a place. It stays whole, so that a load of the same
	// place gets the same terms.
	stored *val.Lane
	at     Place
	// Rewrite says whether a cell gets new contents, and if it may, which.
	Rewrite func(r *Reading, at Place) (hit *smt.Term, cell val.Lane)
	// length is the bytes from at on that the run itself rewrites; nil where others do.
	length *smt.Term

	reached *smt.Term // where the change is made
	name    string    // of the pointer, for a reader
	// forgets is set where the changes before need not be compared again.
	forgets bool
	version *smt.Term
}

// A Place is an offset in an object. Its address is a multiple of align, or the access is undefined.
type Place struct {
	Object, Offset *smt.Term
	align          int
}

func (w *Objects) placeOf(p val.Lane, align int) Place {
	return Place{p.Object, w.B.SExt(p.Term, val.OffsetBits), align}
}

func (w *Objects) plus(at Place, bytes int) Place {
	if bytes != 0 {
		at.Offset, at.align = w.B.Add(at.Offset, w.B.Int(int64(bytes), val.OffsetBits)), min(at.align, bytes&-bytes)
	}
	return at
}

func (w *Objects) samePlace(x, y Place) *smt.Term {
	if same := w.SameObject(x.Object, y.Object); same != w.B.False {
		return w.B.And(same, w.B.Eq(x.Offset, y.Offset))
	}
	return w.B.False
}

// covers holds where a cell lies in the bytes from start on.
func (w *Objects) covers(start Place, length *smt.Term, cell Place) *smt.Term {
	if same := w.SameObject(start.Object, cell.Object); same != w.B.False {
		return w.B.And(same, w.B.ULess(w.B.Sub(cell.Offset, start.Offset), length))
	}
	return w.B.False
}

// Change records a change that the instruction under way makes.
func (s *Site) Change(m Memory) {
	m.before, m.reached = s.Memory, s.Reached
	if m.when != nil {
		m.reached = s.B.And(s.Reached, m.when)
	}
	s.Memory = &m
}

// A Reading is one look at memory.
type Reading struct {
	*Site
	key    core.Key
	undefs int
	done   map[readingKey]val.Lane
	// pieced is set once a lane has been put together from cells that may differ in poison.
	pieced bool
}

type readingKey struct {
	memory *Memory
	at     Place
	t      *ir.Type
}

func (r *Reading) next() core.Key {
	r.undefs++
	return r.key.With(r.undefs)
}

// maxReadingSteps limits the changes that one run looks through.
const maxReadingSteps = 200_000

// lane returns what a load of a scalar type gives.
func (r *Reading) lane(m *Memory, at Place, t *ir.Type) val.Lane {
	if r.readingSteps++; r.readingSteps > maxReadingSteps {
		unsupported.Raise("more accesses to memory than the limit")
	}
	if size := r.storeSize(t); size%r.granule != 0 || at.align%r.granule != 0 {
		unsupported.Raise("an access of type %s among accesses of %d bytes", t, r.granule)
	}
	k := readingKey{m, at, t}
	x, ok := r.done[k]
	if !ok {
		if x = r.find(m, at, t); r.done == nil {
			r.done = map[readingKey]val.Lane{}
		}
		r.done[k] = x
	}
	return x
}

func (r *Reading) find(m *Memory, at Place, t *ir.Type) val.Lane {
	b, size := r.B, r.storeSize(t)
	var hit *smt.Term
	var x val.Lane
	switch {
	case m == nil:
		return r.onEntry(at, t)
	case m.stored == nil && m.Rewrite == nil:
		hit, x = m.when, r.lane(m.other, at, t)
	case m.stored != nil && r.storeSize(m.stored.Type) == size && r.meetsWhole(m.at, at, size):
		if hit = b.And(m.when, r.samePlace(m.at, at)); hit != b.False {
			x = r.Reinterpret(*m.stored, t)
		}
	case size == r.granule:
		if hit, x = r.changeTo(m, at); hit != b.False {
			x = r.Reinterpret(x, t)
		}
	default:
		hit = b.False
		for i := 0; i < size; i += r.granule {
			touched, _ := r.changeTo(m, r.plus(at, i))
			hit = b.Or(hit, touched)
		}
		if hit != b.False {
			x = r.fromCells(at, t, func(cell Place) val.Lane { return r.lane(m, cell, r.cellType()) })
		}
	}
	if hit == b.True {
		return x
	}
	return r.Choose(hit, x, r.lane(m.before, at, t))
}

// meetsWhole reports whether two accesses of one size are either at one place or apart.
func (w *Objects) meetsWhole(x, y Place, size int) bool {
	return x.Offset == y.Offset || size&(size-1) == 0 && min(x.align, y.align) >= size
}

func (r *Reading) cellType() *ir.Type { return ir.IntOf(8 * r.granule) }

// changeTo returns whether a store or rewrite changes a cell, and to what.
func (r *Reading) changeTo(m *Memory, at Place) (hit *smt.Term, cell val.Lane) {
	if m.Rewrite != nil {
		return m.Rewrite(r, at)
	}
	b := r.B
	hit, cell = b.False, r.Poison(r.cellType())
	for i := 0; i < r.storeSize(m.stored.Type); i += r.granule {
		if here := r.samePlace(r.plus(m.at, i), at); here != b.False {
			piece := r.piece(*m.stored, i, r.granule)
			if hit != b.False {
				piece = r.Choose(here, piece, cell)
			}
			hit, cell = b.Or(hit, here), piece
		}
	}
	return b.And(m.when, hit), cell
}

func (r *Reading) fromCells(at Place, t *ir.Type, cell func(Place) val.Lane) val.Lane {
	cells := make([]val.Lane, r.storeSize(t)/r.granule)
	for i := range cells {
		cells[i] = cell(r.plus(at, i*r.granule))
	}
	r.pieced = r.pieced || len(cells) > 1
	return r.fromPieces(cells, t)
}

// onEntry returns what a place holds before any change: undef in a local, a table's entry, or else
// whatever the caller left there.
func (r *Reading) onEntry(at Place, t *ir.Type) val.Lane {
	x := r.Poison(t)
	if o := r.objectOf(at.Object); o == nil || o.Kind != LocalObject && o.Kind != tableObject {
		x = r.fromCells(at, t, func(cell Place) val.Lane { return r.UnknownCell("memory", val.CallerBits, cell) })
		r.ShowMemory(core.Setting{Kind: core.MemoryOnEntry, When: r.B.Not(r.isKind(at.Object, LocalObject, tableObject))}, at, x)
	}
	for _, o := range r.All {
		if is := r.SameObject(at.Object, o.ID); o.Kind == tableObject && is != r.B.False {
			x = r.Choose(is, r.table(o, at, t), x)
		}
	}
	if local := r.isKind(at.Object, LocalObject); local != r.B.False {
		x = r.Choose(local, r.Arbitrary(t, r.next(), true, nil, local), x)
	}
	return x
}

// ShowMemory adds what a load reads to the report.
func (r *Reading) ShowMemory(setting core.Setting, at Place, x val.Lane) {
	if r.In != nil {
		setting.Object, setting.Offset, setting.Value = at.Object, at.Offset, val.Value{x}
		r.Show(x.Term, setting)
	}
}

// UnknownCell returns a cell of any bits or poison. A pointer there has an object of that many bits.
func (r *Reading) UnknownCell(name string, reach int, at Place, args ...*smt.Term) val.Lane {
	args = append(args, at.Object, at.Offset)
	x := r.Integer(r.Unknown(name, smt.BitVec(8*r.granule), args...))
	if !r.NoPoisonInputs {
		x.Poison = r.Unknown(fmt.Sprint("poison in ", name), smt.Bool, args...)
	}
	if r.provenance {
		x.BasedOn = r.B.ZExt(r.Unknown(fmt.Sprint("object in ", name), smt.BitVec(reach), args...), val.ObjectBits)
	}
	return x
}

// AnyMemory returns the memory at the head of a loop, in any iteration.
func (w *Objects) AnyMemory(loop int, before *Memory) *Memory {
	return &Memory{before: before, forgets: true, Rewrite: func(r *Reading, at Place) (*smt.Term, val.Lane) {
		cell := r.UnknownCell(fmt.Sprint("memory in loop ", loop), val.ObjectBits, at)
		cell.Poison = r.Unknown(fmt.Sprint("poison in memory in loop ", loop), smt.Bool, at.Object, at.Offset)
		return r.B.Not(r.isKind(at.Object, tableObject)), cell
	}}
}
