package reference

import (
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// A compiler turns a function into a machine's steps.
type compiler struct {
	*machine
	function *ir.Function
	locals   []int // the register of each parameter and instruction
	starts   []int // the first step of each block
}

func compile(f *ir.Function, w *world) *machine {
	c := compiler{&machine{world: w, visited: map[uint64]struct{}{}}, f, make([]int, f.Locals), make([]int, len(f.Blocks))}
	if f.Module.Triple != "" || len(f.Blocks) == 0 {
		panic(unsupported("a triple or a declaration"))
	}
	for _, attr := range f.Attrs {
		if !strings.HasPrefix(attr.Name, "denormal-fp-math") {
			panic(unsupported(attr.Name))
		}
	}
	for _, param := range f.Params {
		c.params = append(c.params, w.lanesOf(param.Type))
		c.register()
	}
	for i, param := range f.Params {
		c.locals[param.ID] = c.constrain(i, param.Type, param.Attrs)
	}
	for id := len(f.Params); id < f.Locals; id++ {
		c.locals[id] = c.register()
	}
	for _, block := range f.Blocks {
		c.starts[block.Index] = len(c.steps)
		for _, instr := range block.Instrs {
			c.instruction(block, instr)
		}
	}
	c.findLive()
	return c.machine
}

func (c *compiler) register() int {
	c.registers = append(c.registers, nil)
	return len(c.registers) - 1
}

func (c *compiler) emit(kind stepKind, operands ...int) {
	c.steps = append(c.steps, step{kind: kind, operands: operands})
}

func (c *compiler) assign(result int, op operation, operands ...int) int {
	c.steps = append(c.steps, step{operation: op, operands: operands, result: result})
	return result
}

// findLive relies on every branch going forward.
func (c *compiler) findLive() {
	var live []int
	for at := len(c.steps) - 1; at >= 0; at-- {
		s := &c.steps[at]
		live = slices.Clone(live)
		for _, register := range s.operands {
			if !slices.Contains(live, register) {
				live = append(live, register)
			}
		}
		s.live = slices.DeleteFunc(slices.Clone(live), func(register int) bool {
			return !slices.ContainsFunc(c.steps[:at], func(t step) bool { return t.operation != nil && t.result == register })
		})
	}
}

func (c *compiler) operand(v *ir.Value) int {
	if v.Kind == ir.Local {
		return c.locals[v.ID]
	}
	register := c.register()
	c.work = 0
	c.registers[register] = c.setOf(nil, c.scalars(v), c.lanesOf(v.Type))
	c.tooWide = c.tooWide || c.work > 0
	return register
}

func (c *compiler) scalars(v *ir.Value) (scalars []Scalar) {
	lanes := len(c.lanesOf(v.Type))
	switch v.Kind {
	case ir.Scalar:
		c.constants = append(c.constants, v.Bits.Uint64())
		return []Scalar{{Bits: v.Bits.Uint64()}}
	case ir.Zero, ir.Undef, ir.Poison:
		return slices.Repeat([]Scalar{{Undef: v.Kind == ir.Undef, Poison: v.Kind == ir.Poison}}, lanes)
	case ir.Splat:
		return slices.Repeat(c.scalars(v.Elems[0]), lanes)
	case ir.Aggregate:
		for _, elem := range v.Elems {
			scalars = append(scalars, c.scalars(elem)...)
		}
		return scalars
	}
	panic(unsupported("a constant of type " + v.Type.String()))
}

// constrain applies the attributes of a parameter, an argument or a result.
func (c *compiler) constrain(register int, t *ir.Type, attrs ir.Attrs) int {
	for _, attr := range attrs {
		switch attr.Name {
		case "nofpclass":
			lane := c.lanesOf(t)[0]
			register = c.assign(c.register(), lanewise(len(c.lanesOf(t)), func(out []uint64, in []uint64) []uint64 {
				return unless(lane.class(in[0])&softfloat.Class(attr.Int) != 0, out, in[0])
			}), register)
		case "noundef":
		default:
			panic(unsupported(attr.Name))
		}
	}
	if attrs.Has("noundef") {
		c.emit(require, register)
	}
	return register
}

func (c *compiler) instruction(block *ir.Block, instr *ir.Instr) {
	if instr.Op == "phi" {
		return // see edge
	}
	if len(instr.Metadata) > 0 {
		panic(unsupported("metadata"))
	}
	name, args := instr.Op, instr.Args
	if instr.Op == "call" {
		name = calleeName(instr)
	}
	if name == "shufflevector" || name == "is.fpclass" {
		args = args[:len(args)-1] // a constant that is a part of the operation
	}
	var operands []int
	for i, arg := range args {
		operands = append(operands, c.operand(arg))
		if instr.Call != nil {
			operands[i] = c.constrain(operands[i], arg.Type, instr.Call.ArgAttrs[i])
		}
	}
	switch name {
	case "ret":
		if len(operands) > 0 {
			c.emit(observe, c.constrain(operands[0], c.function.Ret, c.function.RetAttrs))
		}
		c.emit(finish)
	case "unreachable":
		c.emit(unreachable)
	case "br":
		c.fork(operands, func(side int) { c.edge(block, instr.Targets[side]) })
	case "assume":
		var after int
		c.fork(operands, func(side int) {
			if side == 1 {
				c.emit(unreachable)
				return
			}
			c.steps = append(c.steps, step{kind: branch, next: [2]*int{&after}})
		})
		after = len(c.steps)
	case "shufflevector":
		c.shuffle(instr, operands)
	case "use":
		c.emit(observe, operands[0])
	case "udiv", "urem":
		lanes := c.lanesOf(instr.Type)
		nonzero := lanewise(len(lanes), func(out, in []uint64) []uint64 { return unless(in[0] == 0, out, 1) })
		c.emit(require, c.assign(c.register(), nonzero, operands[1]))
		c.assign(c.locals[instr.ID], lanewise(len(lanes), division(name, instr, lanes[0])), operands...)
	default:
		result := c.assign(c.locals[instr.ID], c.operation(name, instr), operands...)
		if name == "freeze" {
			c.steps[len(c.steps)-1].kind = freeze
		}
		if instr.Call != nil {
			c.locals[instr.ID] = c.constrain(result, instr.Type, instr.Call.RetAttrs)
		}
	}
}

// calleeName returns an intrinsic's name without its types, or "use" for the one unknown function.
func calleeName(call *ir.Instr) string {
	callee := call.Call.Callee.Func
	if callee == nil || len(call.Call.Bundles) > 0 {
		panic(unsupported("a call"))
	}
	if callee.Name == "use" && len(call.Args) == 1 && callee.Attrs.Has("willreturn") && callee.Attrs.Has("nounwind") {
		return "use"
	}
	name, intrinsic := strings.CutPrefix(callee.Name, "llvm.")
	if !intrinsic {
		panic(unsupported(callee.Name))
	}
	return strings.Join(slices.DeleteFunc(strings.Split(name, "."), func(part string) bool {
		return strings.ContainsAny(part, "0123456789")
	}), ".")
}

// fork emits a branch on the condition, if there is one, and then the code for each side, which must end in a jump.
func (c *compiler) fork(condition []int, emitSide func(side int)) {
	if len(condition) == 0 {
		emitSide(0)
		return
	}
	starts := [2]*int{new(int), new(int)}
	c.emit(require, condition...)
	c.steps = append(c.steps, step{kind: branch, operands: condition, next: starts})
	for side, start := range starts {
		*start = len(c.steps)
		emitSide(side)
	}
}

// edge sets the phis of a block and jumps to it.
func (c *compiler) edge(from, to *ir.Block) {
	if to.Index <= from.Index {
		panic(unsupported("a backward branch"))
	}
	for _, phi := range to.Instrs {
		if phi.Op == "phi" {
			c.assign(c.locals[phi.ID], c.operation("phi", phi), c.operand(phi.Args[slices.Index(phi.Targets, from)]))
		}
	}
	c.steps = append(c.steps, step{kind: branch, next: [2]*int{&c.starts[to.Index]}})
}
