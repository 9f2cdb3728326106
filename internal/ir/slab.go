package ir

// A slab hands out zeroed items from chunks that grow, so that small files stay cheap.
type slab[T any] struct {
	free  []T
	chunk int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.chunk = min(2*s.chunk+8, 256)
		s.free = make([]T, max(n, s.chunk))
	}
	items := s.free[:n:n]
	s.free = s.free[n:]
	return items
}

func (s *slab[T]) one() *T { return &s.take(1)[0] }

func (s *slab[T]) of(items ...T) []T {
	if len(items) == 0 {
		return nil
	}
	out := s.take(len(items))
	copy(out, items)
	return out
}

// A lists builds slices whose length is not known beforehand. Lists may nest.
type lists[T any] struct {
	slab[T]
	stack []T
}

func (l *lists[T]) begin() int { return len(l.stack) }

func (l *lists[T]) push(item T) { l.stack = append(l.stack, item) }

// end returns what was pushed since begin returned mark.
func (l *lists[T]) end(mark int) []T {
	items := l.of(l.stack[mark:]...)
	l.stack = l.stack[:mark]
	return items
}
