package sat

import "slices"

// queue orders variables by their last conflict ("variable move to front").
// A moved variable leaves a 0 behind, which is the constant and so never open.
type queue struct {
	order  []int32 // the most urgent last
	places []int32 // by variable: where it is in order
	next   int32   // no variable after this place is open
	moving []int32 // scratch for bump
}

func (q *queue) reset() { q.order, q.places = q.order[:0], q.places[:0] }

func (q *queue) add(v int32) {
	q.next = int32(len(q.order))
	q.order, q.places = append(q.order, v), append(q.places, q.next)
}

func (q *queue) reopen(v int32) { q.next = max(q.next, q.places[v]) }

func (q *queue) reopenAll() { q.next = int32(len(q.order) - 1) }

// bump moves assigned variables to the front, and keeps their order.
func (q *queue) bump(variables []int32) {
	if len(q.order) > 3*len(q.places) {
		q.pack()
	}
	q.moving = q.moving[:0]
	for _, v := range variables {
		q.moving = append(q.moving, q.places[v])
	}
	slices.Sort(q.moving)
	for _, place := range q.moving {
		v := q.order[place]
		q.order[place], q.places[v] = 0, int32(len(q.order))
		q.order = append(q.order, v)
	}
}

func (q *queue) pack() {
	q.order = q.order[:1+len(slices.DeleteFunc(q.order[1:], func(v int32) bool { return v == 0 }))]
	for place, v := range q.order {
		q.places[v] = int32(place)
	}
	q.reopenAll()
}

// first returns the most urgent open variable, or 0.
func (q *queue) first(values []truth) int32 {
	for q.next > 0 && values[positive(q.order[q.next])] != open {
		q.next--
	}
	return q.order[q.next]
}

// heap orders variables by a decaying count of their conflicts (VSIDS).
type heap struct {
	order     []int32   // a binary heap, the highest score first
	places    []int32   // by variable: where it is in order, or absent
	scores    []float64 // by variable
	increment float64
}

const absent = -1

func (h *heap) reset() {
	h.order, h.places, h.scores, h.increment = h.order[:0], h.places[:0], h.scores[:0], 1
}

// fill inserts each of the first n variables.
func (h *heap) fill(n int) {
	for len(h.scores) < n {
		// Until they meet a conflict, later variables come first, as in the queue.
		h.scores, h.places = append(h.scores, 1-1/float64(len(h.scores)+1)), append(h.places, absent)
	}
	for v := int32(n - 1); v > 0; v-- {
		h.insert(v)
	}
}

func (h *heap) insert(v int32) {
	if h.places[v] == absent {
		h.order = append(h.order, v)
		h.raise(v, int32(len(h.order)-1))
	}
}

func (h *heap) bump(variables []int32) {
	const decay, ceiling = 0.95, 1e100
	for _, v := range variables {
		h.scores[v] += h.increment
		if h.places[v] != absent {
			h.raise(v, h.places[v])
		}
	}
	if h.increment /= decay; h.increment > ceiling {
		h.increment /= ceiling
		for v := range h.scores {
			h.scores[v] /= ceiling
		}
	}
}

// first returns the open variable of highest score, or 0.
func (h *heap) first(values []truth) int32 {
	for len(h.order) > 0 {
		top := h.order[0]
		if values[positive(top)] == open {
			return top
		}
		last := h.order[len(h.order)-1]
		if h.order = h.order[:len(h.order)-1]; last != top {
			h.sink(last)
		}
		h.places[top] = absent
	}
	return 0
}

func (h *heap) put(v, place int32) { h.order[place], h.places[v] = v, place }

func (h *heap) raise(v, place int32) {
	for place > 0 && h.scores[h.order[(place-1)/2]] < h.scores[v] {
		h.put(h.order[(place-1)/2], place)
		place = (place - 1) / 2
	}
	h.put(v, place)
}

// sink finds v a place, starting from the empty top.
func (h *heap) sink(v int32) {
	place, size := int32(0), int32(len(h.order))
	for child := int32(1); child < size; child = 2*place + 1 {
		if child+1 < size && h.scores[h.order[child+1]] > h.scores[h.order[child]] {
			child++
		}
		if h.scores[h.order[child]] <= h.scores[v] {
			break
		}
		h.put(h.order[child], place)
		place = child
	}
	h.put(v, place)
}
