package reference

// An operation appends to out each value that it may give for these operands.
type operation func(out set, operands []value) set

type stepKind uint8

const (
	compute stepKind = iota // result = operation(operands)
	freeze                  // the same, but all uses see one of the values
	require                 // the operand is neither poison nor undef
	branch                  // to next[0] on true or without an operand, else to next[1]
	observe                 // the operand is shown to the outside
	finish
	unreachable
)

type step struct {
	kind      stepKind
	operation operation
	operands  []int // registers
	result    int
	next      [2]*int // steps
	live      []int   // the registers that a later step may read, without the constants
}

// A machine collects all the runs of one function.
type machine struct {
	*world
	steps     []step
	params    [][]scalarType // parameter i is in register i
	registers []set
	tooWide   bool // some undef constant has too many values

	operands  [3]value
	arena     set
	shown     trace
	visited   map[uint64]struct{}
	runs      []trace
	undefined bool // some run has undefined behaviour
}

func (m *machine) start(input Input) {
	for i, lanes := range m.params {
		m.registers[i] = m.setOf(m.registers[i], input[:len(lanes)], lanes)
		input = input[len(lanes):]
	}
	if m.tooWide {
		m.work += inputBudget
	}
	m.arena, m.shown, m.runs, m.undefined = m.arena[:0], m.shown[:0], m.runs[:0], false
	clear(m.visited)
	m.run(0, nil)
}

// run continues from a step in every way.
func (m *machine) run(at int, seen trace) {
	for !m.undefined && !m.exhausted() {
		s := &m.steps[at]
		at++
		switch s.kind {
		case compute, freeze:
			results, fromUndef := m.apply(s)
			if len(results) == 1 || fromUndef && s.kind == compute {
				m.registers[s.result] = results
				continue
			}
			for i := range results {
				if m.registers[s.result] = results[i : i+1]; m.firstVisit(at, seen) {
					m.run(at, seen)
				}
			}
			return
		case require:
			m.undefined = !m.registers[s.operands[0]].wellDefined()
		case branch:
			if at = *s.next[0]; len(s.operands) > 0 && m.registers[s.operands[0]][0].bits[0] == 0 {
				at = *s.next[1]
			}
		case observe:
			from := len(m.shown)
			m.shown = append(append(m.shown, seen...), m.registers[s.operands[0]])
			seen = m.shown[from:]
		case finish:
			m.runs = append(m.runs, seen)
			return
		case unreachable:
			m.undefined = true
		}
	}
}

// apply runs an operation on each combination of what its uses of the operands may see.
func (m *machine) apply(s *step) (results set, fromUndef bool) {
	combinations, from := 1, len(m.arena)
	for _, register := range s.operands {
		combinations *= len(m.registers[register])
	}
	for n := 0; n < combinations && !m.exhausted(); n++ {
		rest := n
		for i, register := range s.operands {
			if choices := m.registers[register]; len(choices) == 1 {
				m.operands[i] = choices[0]
			} else {
				m.operands[i], rest = choices[rest%len(choices)], rest/len(choices)
			}
		}
		before := len(m.arena)
		m.arena = s.operation(m.arena, m.operands[:len(s.operands)])
		m.work += len(m.arena) - before
		m.open = m.open || combinations > 1 && s.kind == compute && len(m.arena) > before+1
	}
	results = m.arena[from:]
	if combinations > 1 {
		results = results.distinct()
		m.arena = m.arena[:from+len(results)]
	}
	return results, combinations > 1
}

// firstVisit reports whether no other run has come to this step in the same state, judging by a 64-bit hash.
func (m *machine) firstVisit(at int, seen trace) bool {
	hash := uint64(at)
	mix := func(word uint64) {
		for range 2 {
			hash = (hash ^ hash>>29 + word + 1) * 0x9e3779b97f4a7c15
		}
	}
	mixSet := func(s set) {
		mix(uint64(len(s)))
		for _, v := range s {
			for _, bits := range v.bits {
				mix(bits)
			}
			mix(uint64(v.poison))
		}
		m.work += len(s) / 4
	}
	for _, register := range m.steps[at].live {
		mixSet(m.registers[register])
	}
	for _, s := range seen {
		mixSet(s)
	}
	known := len(m.visited)
	m.visited[hash] = struct{}{}
	return len(m.visited) > known
}
