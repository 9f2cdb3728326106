package semantics

import (
	"fmt"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// A state is what a run carries along its path beside values.
type state struct {
	memory *memory
	// position counts the events so far: the calls and volatile accesses that others can see.
	position *smt.Term
	// dead has a bit for each mortal local.
	dead *smt.Term
}

const (
	positionBits = 24
	maxMortals   = 64
)

func (w *World) initialState() state {
	return state{position: w.B.Int(0, positionBits), dead: w.B.Int(0, maxMortals)}
}

// chooseState returns x where cond holds, and else y.
func (w *World) chooseState(cond *smt.Term, x, y state) state {
	if x.memory != y.memory {
		x.memory = &memory{before: y.memory, when: cond, other: x.memory}
	}
	return state{x.memory, w.B.Ite(cond, x.position, y.position), w.B.Ite(cond, x.dead, y.dead)}
}

// A memory is the latest change to memory, and through before all earlier ones. nil is the memory
// on entry. A change is a store, a rewrite, or else a join of two paths.
type memory struct {
	before *memory
	// when is where a store takes effect, or where a join takes other in place of before.
	when  *smt.Term
	other *memory
	// stored is the lane that a store puts at a place. It stays whole, so that a load of the same
	// place gets the same terms.
	stored *Lane
	at     place
	// rewrite says whether a cell gets new contents, and if it may, which.
	rewrite func(r *reading, at place) (hit *smt.Term, cell Lane)
	// length is the bytes from at on that the run itself rewrites; nil where others do.
	length *smt.Term

	reached *smt.Term // where the change is made
	name    string    // of the pointer, for a reader
	// forgets is set where the changes before need not be compared again.
	forgets bool
	version *smt.Term
}

// A place is an offset in an object. Its address is a multiple of align, or the access is undefined.
type place struct {
	object, offset *smt.Term
	align          int
}

func (w *World) placeOf(p Lane, align int) place {
	return place{p.Object, w.B.SExt(p.Term, offsetBits), align}
}

func (w *World) plus(at place, bytes int) place {
	if bytes != 0 {
		at.offset, at.align = w.B.Add(at.offset, w.B.Int(int64(bytes), offsetBits)), min(at.align, bytes&-bytes)
	}
	return at
}

func (w *World) samePlace(x, y place) *smt.Term {
	if same := w.sameObject(x.object, y.object); same != w.B.False {
		return w.B.And(same, w.B.Eq(x.offset, y.offset))
	}
	return w.B.False
}

// covers holds where a cell lies in the bytes from start on.
func (w *World) covers(start place, length *smt.Term, cell place) *smt.Term {
	if same := w.sameObject(start.object, cell.object); same != w.B.False {
		return w.B.And(same, w.B.ULess(w.B.Sub(cell.offset, start.offset), length))
	}
	return w.B.False
}

// change records a change that the instruction under way makes.
func (s *site) change(m memory) {
	m.before, m.reached = s.memory, s.reached
	if m.when != nil {
		m.reached = s.B.And(s.reached, m.when)
	}
	s.memory = &m
}

// A reading is one look at memory.
type reading struct {
	*site
	key    key
	undefs int
	done   map[readingKey]Lane
	// pieced is set once a lane has been put together from cells that may differ in poison.
	pieced bool
}

type readingKey struct {
	memory *memory
	at     place
	t      *ir.Type
}

func (r *reading) next() key {
	r.undefs++
	return r.key.with(r.undefs)
}

// maxReadingSteps limits the changes that one run looks through.
const maxReadingSteps = 200_000

// lane returns what a load of a scalar type gives.
func (r *reading) lane(m *memory, at place, t *ir.Type) Lane {
	if r.readingSteps++; r.readingSteps > maxReadingSteps {
		unsupported("more accesses to memory than the limit")
	}
	if size := r.storeSize(t); size%r.granule != 0 || at.align%r.granule != 0 {
		unsupported("an access of type %s among accesses of %d bytes", t, r.granule)
	}
	k := readingKey{m, at, t}
	x, ok := r.done[k]
	if !ok {
		if x = r.find(m, at, t); r.done == nil {
			r.done = map[readingKey]Lane{}
		}
		r.done[k] = x
	}
	return x
}

func (r *reading) find(m *memory, at place, t *ir.Type) Lane {
	b, size := r.B, r.storeSize(t)
	var hit *smt.Term
	var x Lane
	switch {
	case m == nil:
		return r.onEntry(at, t)
	case m.stored == nil && m.rewrite == nil:
		hit, x = m.when, r.lane(m.other, at, t)
	case m.stored != nil && r.storeSize(m.stored.Type) == size && r.meetsWhole(m.at, at, size):
		if hit = b.And(m.when, r.samePlace(m.at, at)); hit != b.False {
			x = r.reinterpret(*m.stored, t)
		}
	case size == r.granule:
		if hit, x = r.changeTo(m, at); hit != b.False {
			x = r.reinterpret(x, t)
		}
	default:
		hit = b.False
		for i := 0; i < size; i += r.granule {
			touched, _ := r.changeTo(m, r.plus(at, i))
			hit = b.Or(hit, touched)
		}
		if hit != b.False {
			x = r.fromCells(at, t, func(cell place) Lane { return r.lane(m, cell, r.cellType()) })
		}
	}
	if hit == b.True {
		return x
	}
	return r.choose(hit, x, r.lane(m.before, at, t))
}

// meetsWhole reports whether two accesses of one size are either at one place or apart.
func (w *World) meetsWhole(x, y place, size int) bool {
	return x.offset == y.offset || size&(size-1) == 0 && min(x.align, y.align) >= size
}

func (r *reading) cellType() *ir.Type { return ir.IntOf(8 * r.granule) }

// changeTo returns whether a store or rewrite changes a cell, and to what.
func (r *reading) changeTo(m *memory, at place) (hit *smt.Term, cell Lane) {
	if m.rewrite != nil {
		return m.rewrite(r, at)
	}
	b := r.B
	hit, cell = b.False, r.poison(r.cellType())
	for i := 0; i < r.storeSize(m.stored.Type); i += r.granule {
		if here := r.samePlace(r.plus(m.at, i), at); here != b.False {
			piece := r.piece(*m.stored, i, r.granule)
			if hit != b.False {
				piece = r.choose(here, piece, cell)
			}
			hit, cell = b.Or(hit, here), piece
		}
	}
	return b.And(m.when, hit), cell
}

func (r *reading) fromCells(at place, t *ir.Type, cell func(place) Lane) Lane {
	cells := make([]Lane, r.storeSize(t)/r.granule)
	for i := range cells {
		cells[i] = cell(r.plus(at, i*r.granule))
	}
	r.pieced = r.pieced || len(cells) > 1
	return r.fromPieces(cells, t)
}

// onEntry returns what a place holds before any change: undef in a local, a table's entry, or else
// whatever the caller left there.
func (r *reading) onEntry(at place, t *ir.Type) Lane {
	x := r.poison(t)
	if o := r.objectOf(at.object); o == nil || o.kind != localObject && o.kind != tableObject {
		x = r.fromCells(at, t, func(cell place) Lane { return r.unknownCell("memory", callerBits, cell) })
		w, own := r.World, r.isKind(at.object, localObject, tableObject)
		r.showMemory(x, func(e *smt.Evaluation) string {
			if e.Holds(own) {
				return ""
			}
			return "memory at " + w.spellPlace(e, at.object, at.offset)
		})
	}
	for _, o := range r.objects {
		if is := r.sameObject(at.object, o.id); o.kind == tableObject && is != r.B.False {
			x = r.choose(is, r.table(o, at, t), x)
		}
	}
	if local := r.isKind(at.object, localObject); local != r.B.False {
		x = r.choose(local, r.arbitrary(t, r.next(), true, nil, local), x)
	}
	return x
}

// showMemory adds what a load reads to the report, under a name that may be empty to leave it out.
func (r *reading) showMemory(x Lane, name func(*smt.Evaluation) string) {
	if w := r.World; r.in != nil {
		r.show(x.Term, func(e *smt.Evaluation) (string, string) { return name(e), w.spell(e, x) })
	}
}

// unknownCell returns a cell of any bits or poison. A pointer there has an object of that many bits.
func (r *reading) unknownCell(name string, reach int, at place, args ...*smt.Term) Lane {
	args = append(args, at.object, at.offset)
	x := r.integer(r.unknown(name, smt.BitVec(8*r.granule), args...))
	if !r.NoPoisonInputs {
		x.Poison = r.unknown(fmt.Sprint("poison in ", name), smt.Bool, args...)
	}
	if r.provenance {
		x.basedOn = r.B.ZExt(r.unknown(fmt.Sprint("object in ", name), smt.BitVec(reach), args...), objectBits)
	}
	return x
}
