package loops

import (
	"cmp"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// A chain holds the instructions of one side's reductions.
type chain struct {
	instrs []*ir.Instr
	users  map[*ir.Instr][]*ir.Instr
}

func grouping(in *ir.Instr) semantics.Grouping {
	g, _ := semantics.GroupingOf(in)
	return g
}

// carried returns the operands that an instruction hands on, or adds or multiplies under reassoc.
func carried(in *ir.Instr) []*ir.Value {
	if in.Type.Scalar().Kind != ir.FloatType {
		return nil
	}
	switch in.Op {
	case "phi", "shufflevector", "insertelement", "extractelement", "select":
		return slices.DeleteFunc(slices.Clone(in.Args), func(v *ir.Value) bool { return v.Type.Scalar().Kind != ir.FloatType })
	}
	_, operands := semantics.GroupingOf(in)
	return operands
}

// chainsOf finds the instructions that carry an allowed grouping round a loop, those that go on with it up to
// its last operation, and those that serve nothing but it.
func chainsOf(f *ir.Function, loops []*semantics.Loop, allowed []semantics.Grouping) chain {
	var all []*ir.Instr
	users := map[*ir.Instr][]*ir.Instr{}
	for in := range f.Instructions() {
		for _, arg := range in.Args {
			users[arg.Def] = append(users[arg.Def], in)
		}
	}
	for l := range everyLoop(loops) {
		for _, phi := range l.Phis() {
			for _, g := range allowed {
				carries := func(user, in *ir.Instr) bool {
					return cmp.Or(grouping(user), g) == g && slices.Contains(carried(user), &in.Value)
				}
				reached := onward(users, phi, carries)
				if !slices.Contains(reached, phi) || !slices.ContainsFunc(reached, func(in *ir.Instr) bool { return grouping(in) == g && slices.Contains(onward(users, in, carries), phi) }) {
					continue
				}
				parts := slices.DeleteFunc(slices.Clone(reached), func(in *ir.Instr) bool {
					return isMove(in) && !slices.ContainsFunc(onward(users, in, carries), func(next *ir.Instr) bool { return !isMove(next) })
				})
				for i := 0; i < len(parts); i++ {
					for _, arg := range carried(parts[i]) {
						in := arg.Def
						if in != nil && len(carried(in)) > 0 && cmp.Or(grouping(in), g) == g && !slices.Contains(parts, in) &&
							!slices.ContainsFunc(users[in], func(user *ir.Instr) bool {
								return !carries(user, in) || !slices.Contains(parts, user) && !slices.Contains(reached, user)
							}) {
							parts = append(parts, in)
						}
					}
				}
				all = append(all, parts...)
			}
		}
	}
	return chain{all, users}
}

// alwaysTakesPartialResults reports whether each operation has, on every path, an operand that comes from a loop's phi.
func (c chain) alwaysTakesPartialResults(loops []*semantics.Loop) bool {
	partial := map[*ir.Instr]bool{}
	for l := range everyLoop(loops) {
		for _, phi := range l.Phis() {
			partial[phi] = slices.Contains(c.instrs, phi)
		}
	}
	isPartial := func(v *ir.Value) bool { return partial[v.Def] }
	for changed := true; changed; {
		changed = false
		for _, in := range c.instrs {
			operands := slices.DeleteFunc(slices.Clone(carried(in)), isPartial)
			if !partial[in] && (len(operands) == 0 || !isMove(in) && len(operands) < len(carried(in))) {
				partial[in], changed = true, true
			}
		}
	}
	return !slices.ContainsFunc(c.instrs, func(in *ir.Instr) bool { return !isMove(in) && !partial[in] })
}

// onward lists the instructions that carry a result on, in one step or more.
func onward(users map[*ir.Instr][]*ir.Instr, from *ir.Instr, carries func(user, in *ir.Instr) bool) (all []*ir.Instr) {
	for work := []*ir.Instr{from}; len(work) > 0; work = work[1:] {
		for _, user := range users[work[0]] {
			if carries(user, work[0]) && !slices.Contains(all, user) {
				all, work = append(all, user), append(work, user)
			}
		}
	}
	return all
}
