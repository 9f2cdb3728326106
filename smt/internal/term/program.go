package term

import "slices"

// A Program evaluates one term on many inputs.
type Program struct {
	// Inputs are the term's variables.
	Inputs []*Term
	// Constants are the term's constants.
	Constants []*Term

	steps  []step
	inputs []int32 // slots
	values []Value
	root   int32
}

// A step computes one term. Slots number the terms of the cone.
type step struct {
	term *Term
	slot int32
	args []int32
}

// Compile prepares root for evaluation.
func (b *Builder) Compile(root *Term) *Program {
	cone := b.Cone(root)
	p := &Program{values: make([]Value, len(cone)), root: int32(len(cone) - 1)}
	slots := make(map[*Term]int32, len(cone))
	pool := make([]int32, 0, 3*len(cone))
	for i, t := range cone {
		slots[t] = int32(i)
		switch t.Op {
		case OpConst:
			p.Constants = append(p.Constants, t)
			p.values[i] = t.Value
		case OpVar:
			p.Inputs = append(p.Inputs, t)
			p.inputs = append(p.inputs, int32(i))
		default:
			start := len(pool)
			for _, arg := range t.Args {
				pool = append(pool, slots[arg])
			}
			p.steps = append(p.steps, step{t, int32(i), pool[start:]})
		}
	}
	return p
}

// Len returns the number of operations in one run.
func (p *Program) Len() int { return len(p.steps) }

// Applies reports whether the term has an uninterpreted function.
func (p *Program) Applies() bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return s.term.Op == OpApply })
}

// Run returns the term's value where Inputs have the given values, and functions those of call.
func (p *Program) Run(inputs []Value, call func(*Function, []Value) Value) Value {
	v := p.values
	for i, slot := range p.inputs {
		v[slot] = inputs[i]
	}
	for i := range p.steps {
		s := &p.steps[i]
		switch last := len(s.args) - 1; s.term.Op {
		case OpApply:
			args := make([]Value, len(s.args))
			for j, slot := range s.args {
				args[j] = v[slot]
			}
			v[s.slot] = call(s.term.Func, args)
		default:
			v[s.slot] = Compute(s.term, v[s.args[0]], v[s.args[min(1, last)]], v[s.args[last]])
		}
	}
	return v[p.root]
}
