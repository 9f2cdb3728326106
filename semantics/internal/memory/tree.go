package memory

import (
	"cmp"
	"math/bits"
	"slices"

	"fpverify/smt"
)

// A tree is an immutable map from integers, as a Patricia trie. nil is the empty one. Its shape
// depends on its keys alone, so equal maps have equal versions however they were built.
type tree[V any] struct {
	// key is that of a leaf, or the bits above bit that all keys of a branch share.
	key, bit  uint64
	low, high *tree[V]
	value     V
	version   *smt.Term
}

// keyOf keeps the order of signed integers.
func keyOf(n int64) uint64 { return uint64(n) ^ 1<<63 }

// last returns the greatest key that the tree has room for.
func (t *tree[V]) last() uint64 {
	if t.bit == 0 {
		return t.key
	}
	return t.key | t.bit | (t.bit - 1)
}

func (t *tree[V]) lacks(key uint64) bool { return t == nil || key < t.key || key > t.last() }

func (t *tree[V]) get(n int64) (v V) {
	for key := keyOf(n); !t.lacks(key); {
		switch {
		case t.bit == 0:
			return t.value
		case key&t.bit == 0:
			t = t.low
		default:
			t = t.high
		}
	}
	return v
}

func (t *tree[V]) put(n int64, v V) *tree[V] {
	switch key := keyOf(n); {
	case t == nil, t.bit == 0 && t.key == key:
		return &tree[V]{key: key, value: v}
	case t.lacks(key):
		low, high, bit := t, &tree[V]{key: key, value: v}, uint64(1)<<(bits.Len64(key^t.key)-1)
		if key&bit == 0 {
			low, high = high, low
		}
		return &tree[V]{key: key &^ (bit | (bit - 1)), bit: bit, low: low, high: high}
	case key&t.bit == 0:
		return t.branch(t.low.put(n, v), t.high)
	}
	return t.branch(t.low, t.high.put(n, v))
}

func (t *tree[V]) remove(n int64) *tree[V] {
	switch key := keyOf(n); {
	case t.lacks(key):
		return t
	case t.bit == 0:
		return nil
	case key&t.bit == 0:
		return t.branch(t.low.remove(n), t.high)
	}
	return t.branch(t.low, t.high.remove(n))
}

func (t *tree[V]) branch(low, high *tree[V]) *tree[V] {
	if low == nil || high == nil {
		return cmp.Or(low, high)
	}
	return &tree[V]{key: t.key, bit: t.bit, low: low, high: high}
}

func (t *tree[V]) index() int64 { return int64(t.key ^ 1<<63) }

// below returns the leaf with the greatest key under n, or nil.
func (t *tree[V]) below(n int64) *tree[V] {
	switch {
	case t == nil || t.key >= keyOf(n):
		return nil
	case t.bit == 0:
		return t
	}
	if leaf := t.high.below(n); leaf != nil {
		return leaf
	}
	return t.low.below(n)
}

// each visits the entries in order. It skips the subtrees in seen, if not nil, and adds the others.
func (t *tree[V]) each(seen map[*tree[V]]bool, visit func(int64, V)) {
	if t == nil || seen[t] {
		return
	}
	if seen != nil {
		seen[t] = true
	}
	if t.bit == 0 {
		visit(t.index(), t.value)
	}
	t.low.each(seen, visit)
	t.high.each(seen, visit)
}

// differences returns in order the keys at which two trees may differ.
func differences[V any](x, y *tree[V]) (keys []int64) {
	switch {
	case x == y:
		return nil
	case x != nil && y != nil && x.bit != 0 && x.bit == y.bit && x.key == y.key:
		return append(differences(x.low, y.low), differences(x.high, y.high)...)
	}
	add := func(n int64, _ V) { keys = append(keys, n) }
	x.each(nil, add)
	y.each(nil, add)
	slices.Sort(keys)
	return slices.Compact(keys)
}
