package term

import (
	"slices"

	"fpverify/internal/float/softfloat"
)

// A Builder makes terms, folds constants and applies the rewrite rules.
// It is not safe for concurrent use.
type Builder struct {
	True, False *Term
	// Halt, if not nil, is asked now and then. An error ends the work with a panic of type Halted.
	Halt func() error

	plain   bool
	count   int32
	buckets []*Term
	terms   slab[Term]
	args    slab[*Term]
	epoch   uint32
	lookups uint32
	fired   []string // the names of the rules that have fired
}

// Halted carries the error of Builder.Halt.
type Halted struct{ Err error }

// NewBuilder returns a builder that applies every rule.
func NewBuilder() *Builder {
	b := &Builder{}
	b.Reset(false)
	return b
}

// NewPlainBuilder returns a builder that only folds constants and trivial logic, so that its
// terms can check those of the full one.
func NewPlainBuilder() *Builder {
	b := &Builder{}
	b.Reset(true)
	return b
}

// Reset forgets every term, and keeps their memory for new ones.
func (b *Builder) Reset(plain bool) {
	const initialBuckets = 1024
	if len(b.buckets) != initialBuckets {
		b.buckets = make([]*Term, initialBuckets)
	}
	clear(b.buckets)
	b.terms.reset()
	b.args.reset()
	b.plain, b.count, b.fired, b.lookups = plain, 0, nil, 0
	b.False, b.True = b.Const(Bool, Value{}), b.Const(Bool, Uint(1))
}

// Size returns the number of terms made so far; every ID is below it.
func (b *Builder) Size() int { return int(b.count) }

// Const returns a constant.
func (b *Builder) Const(s Sort, v Value) *Term {
	if s.IsFloat() {
		v = Number(s.Format(), v.Bits)
	}
	t := b.intern(&Term{Op: OpConst, Sort: s, Value: v}, nil)
	t.normal = t
	return t
}

// Var returns a new variable.
func (b *Builder) Var(s Sort, marks Marks) *Term {
	b.poll()
	t := b.add(&Term{Op: OpVar, Sort: s, Marks: marks}, nil)
	t.normal = t
	return t
}

// Apply returns the application of an uninterpreted function.
func (b *Builder) Apply(f *Function, args ...*Term) *Term {
	t := b.intern(&Term{Op: OpApply, Sort: f.Result, Func: f, Marks: f.Marks}, args)
	t.normal = t
	return t
}

// Rebuild returns t's operation on other arguments. If they are floats of another format, so is the
// result of an operation that keeps its operands' format.
func (b *Builder) Rebuild(t *Term, args ...*Term) *Term {
	switch t.Op {
	case OpApply:
		return b.Apply(t.Func, args...)
	case OpNot:
		return b.Not(args[0])
	case OpAnd:
		return b.And(args...)
	case OpIte:
		return b.Ite(args[0], args[1], args[2])
	case OpEq:
		return b.Eq(args[0], args[1])
	}
	s := t.Sort
	for i, arg := range t.Args {
		if s.IsFloat() && arg.Sort == t.Sort {
			s = args[i].Sort
		}
	}
	return b.build(t.Op, s, t.Param, args...)
}

func (b *Builder) build(op Op, s Sort, param int32, args ...*Term) *Term {
	if commutes(op) && before(args[1], args[0]) {
		var swapped [3]*Term
		copy(swapped[:], args)
		swapped[0], swapped[1] = args[1], args[0]
		args = swapped[:len(args)]
	}
	t := b.intern(&Term{Op: op, Sort: s, Param: param}, args)
	if t.normal == nil {
		t.normal = t // a rule that comes back to t ends here
		t.normal = b.normalize(t)
	}
	return t.normal
}

func commutes(op Op) bool {
	const commuting uint64 = 1<<OpEq | 1<<OpAnd | 1<<OpXor | 1<<OpAdd | 1<<OpMul | 1<<OpFAdd | 1<<OpFMul | 1<<OpFMA
	return commuting>>op&1 != 0
}

// before orders the operands that commute: constants last, others by age.
func before(x, y *Term) bool {
	if x.IsConst() != y.IsConst() {
		return y.IsConst()
	}
	return x.ID < y.ID
}

func (b *Builder) normalize(t *Term) *Term {
	var values [3]Value
	constant := true
	for i, arg := range t.Args {
		values[i], constant = arg.Value, constant && arg.IsConst()
	}
	if constant {
		return b.Const(t.Sort, Compute(t, values[0], values[1], values[2]))
	}
	return b.rewrite(t)
}

func (b *Builder) poll() {
	const interval = 1024
	if b.lookups++; b.lookups%interval == 0 && b.Halt != nil {
		if err := b.Halt(); err != nil {
			panic(Halted{err})
		}
	}
}

func (b *Builder) intern(key *Term, args []*Term) *Term {
	b.poll()
	const multiplier = 0x9e3779b97f4a7c15
	h := uint64(key.Op) ^ uint64(key.Sort.width)<<8 ^ uint64(key.Param)<<32
	h = (h*multiplier ^ key.Value.Lo) * multiplier
	h = (h>>29 ^ h ^ key.Value.Hi) * multiplier
	for _, arg := range args {
		h = (h ^ uint64(arg.ID)) * multiplier
	}
	key.hash = uint32(h >> 32)
	bucket := &b.buckets[key.hash&uint32(len(b.buckets)-1)]
	for t := *bucket; t != nil; t = t.next {
		if t.hash == key.hash && t.Op == key.Op && t.Sort == key.Sort && t.Param == key.Param &&
			t.Func == key.Func && t.Value == key.Value && slices.Equal(t.Args, args) {
			return t
		}
	}
	t := b.add(key, args)
	t.next, *bucket = *bucket, t
	if int(b.count) > len(b.buckets) {
		b.grow()
	}
	return t
}

func (b *Builder) add(key *Term, args []*Term) *Term {
	t := &b.terms.take(1)[0]
	*t = *key
	t.ID = b.count
	b.count++
	t.Args = b.args.take(len(args))
	for i, arg := range args {
		t.Args[i] = arg
		t.Marks |= arg.Marks
	}
	if t.Sort.IsFloat() {
		t.facts = anything
		if !b.plain {
			t.facts = deduce(t)
		}
	}
	return t
}

func (b *Builder) grow() {
	old := b.buckets
	b.buckets = make([]*Term, 4*len(old))
	for _, t := range old {
		for t != nil {
			next, bucket := t.next, &b.buckets[t.hash&uint32(len(b.buckets)-1)]
			t.next, *bucket = *bucket, t
			t = next
		}
	}
}

// Number returns the float constant with that encoding.
func (b *Builder) Number(f softfloat.Format, x softfloat.Bits) *Term {
	return b.Const(Float(f), Value{Bits: x})
}

// A slab hands out pieces of a few large arrays, which spares the collector.
type slab[T any] struct {
	chunks [][]T
	used   int // chunks
	free   []T
}

func (s *slab[T]) take(n int) []T {
	const chunkLen = 256
	if n > chunkLen {
		return make([]T, n)
	}
	if len(s.free) < n {
		if s.used == len(s.chunks) {
			s.chunks = append(s.chunks, make([]T, chunkLen))
		}
		s.free = s.chunks[s.used]
		s.used++
	}
	piece := s.free[:n:n]
	s.free = s.free[n:]
	return piece
}

func (s *slab[T]) reset() {
	const chunksKept = 64
	if len(s.chunks) > chunksKept {
		s.chunks = nil
	}
	s.used, s.free = 0, nil
}
