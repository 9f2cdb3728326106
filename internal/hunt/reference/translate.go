package reference

import (
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// A translator turns a function into a routine.
type translator struct {
	*interpreter
	function *ir.Function
	layout   *ir.Layout
	scalars  *compiler // knows the operations on one lane
	routine  *routine
	locals   [][]lane
	blocks   []block
	current  *block
}

func (in *interpreter) translate(f *ir.Function) *routine {
	if r, known := in.routines[f.Name]; known {
		if r.entry == nil {
			panic(unsupported("recursion"))
		}
		return r
	}
	if f.Module.Triple != "" || f.Module.Layout.Written || len(f.Blocks) == 0 || f.Variadic || f.Linkage != "" && f.Linkage != "internal" {
		panic(unsupported("a target, or the definition of @" + f.Name))
	}
	r := &routine{result: make([]lane, len(leaves(f.Ret)))}
	in.routines[f.Name] = r
	t := &translator{
		interpreter: in, function: f, layout: f.Module.Layout, scalars: &compiler{machine: &machine{world: in.world}, function: f},
		routine: r, locals: make([][]lane, f.Locals), blocks: make([]block, len(f.Blocks)),
	}
	t.current = &t.blocks[0]
	t.knows(f.Attrs, functionAttributes)
	r.arguments = make([]lane, len(leaves(&ir.Type{Kind: ir.StructType, Fields: f.Signature().Fields})))
	rest := r.arguments
	for _, param := range f.Params {
		count := len(leaves(param.Type))
		t.locals[param.ID], rest = t.constrain(rest[:count], param.Type, param.Attrs), rest[count:]
	}
	for _, b := range f.Blocks {
		t.current = &t.blocks[b.Index]
		for _, instr := range b.Instrs[:len(b.Instrs)-1] {
			t.instruction(instr, t.operand(&instr.Value))
		}
		t.terminator(b, b.Instrs[len(b.Instrs)-1])
	}
	r.entry = &t.blocks[0]
	return r
}

// leaves flattens a type.
func leaves(t *ir.Type) (scalars []*ir.Type) {
	switch {
	case t.Kind == ir.VoidType:
	case t.Kind == ir.IntType && t.Bits <= 128, t.Kind == ir.PointerType && t.AddrSpace == 0, t.Kind == ir.FloatType && t.Float != ir.PPCFP128:
		scalars = append(scalars, t)
	case t.Kind == ir.VectorType && !t.Scalable:
		scalars = slices.Repeat(leaves(t.Elem), t.Len)
	case t.Kind == ir.StructType || t.Kind == ir.ArrayType:
		for _, member := range t.Members() {
			scalars = append(scalars, leaves(member)...)
		}
	default:
		panic(unsupported(t.String()))
	}
	return scalars
}

func (t *translator) emit(step func()) { t.current.steps = append(t.current.steps, step) }

// operand returns the place of a value.
func (t *translator) operand(v *ir.Value) []lane {
	if v.Kind == ir.Local && t.locals[v.ID] != nil {
		return t.locals[v.ID]
	}
	place := make([]lane, len(leaves(v.Type)))
	if v.Kind != ir.Local {
		t.constant(v, place)
	} else if len(place) > 0 {
		t.locals[v.ID] = place
	}
	return place
}

func (t *translator) constant(v *ir.Value, place []lane) {
	switch v.Kind {
	case ir.Zero:
	case ir.Scalar:
		place[0].bits = softfloat.BitsOf(v.Bits)
		if v.Type.Kind == ir.IntType {
			t.constants = append(t.constants, place[0].bits.Lo)
		}
	case ir.Poison:
		fill(place, poisonLane)
	case ir.Undef:
		for i, leaf := range leaves(v.Type) {
			t.emit(func() { place[i] = t.arbitrary(t.layout.SizeInBits(leaf)) })
		}
	case ir.Splat, ir.Aggregate:
		for i := 0; len(place) > 0; i++ {
			elem := v.Elems[i%len(v.Elems)]
			count := len(leaves(elem.Type))
			t.constant(elem, place[:count])
			place = place[count:]
		}
	case ir.GlobalRef:
		id := t.global(v.Global)
		t.emit(func() { place[0] = t.pointerTo(id, 0) })
	case ir.Expr:
		t.instruction(v.Def, place)
	default:
		panic(unsupported("a constant of type " + v.Type.String()))
	}
}

func fill(place []lane, x lane) {
	for i := range place {
		place[i] = x
	}
}

func (t *translator) operands(values []*ir.Value) (places [][]lane) {
	for _, v := range values {
		if v.Kind != ir.MetadataOp {
			places = append(places, t.operand(v))
		}
	}
	return places
}

func (t *translator) terminator(b *ir.Block, instr *ir.Instr) {
	here, args := t.current, t.operands(instr.Args)
	switch instr.Op {
	case "ret":
		if len(args) > 0 {
			value := t.constrain(args[0], t.function.Ret, t.function.RetAttrs)
			t.emit(func() { copy(t.routine.result, value) })
		}
		here.next = func() *block { return nil }
	case "unreachable":
		here.next = func() *block { panic(undefined) }
	case "br", "switch":
		var edges []*block
		for _, to := range instr.Targets {
			edges = append(edges, t.edge(b, to))
		}
		if instr.Op == "br" && len(args) > 0 {
			args = append(args, []lane{plain(0)}) // the second target is the case of false
		}
		here.next = func() *block {
			for i, arg := range args {
				if undefinedUnless(!arg[0].poison); i > 0 && arg[0] == args[0][0] {
					return edges[i]
				}
			}
			return edges[0]
		}
	default:
		panic(unsupported(instr.Op))
	}
}

// edge returns a block that sets the phis of another, all at once, and goes on to it.
func (t *translator) edge(from, to *ir.Block) *block {
	t.current = &block{next: func() *block { return &t.blocks[to.Index] }}
	var assignments []func()
	for _, phi := range to.Instrs {
		if phi.Op == "phi" {
			incoming, place := t.operand(phi.Args[slices.Index(phi.Targets, from)]), t.operand(&phi.Value)
			held := make([]lane, len(place))
			t.emit(func() { copy(held, incoming) })
			assignments = append(assignments, func() { copy(place, held) })
		}
	}
	t.current.steps = append(t.current.steps, assignments...)
	return t.current
}

func (t *translator) instruction(instr *ir.Instr, out []lane) {
	if t.isSource && (len(instr.Metadata) > 0 && instr.Op != "br" || instr.Flags&(ir.Tail|ir.MustTail|ir.InRange) != 0) || instr.Ordering != "" {
		panic(unsupported("metadata, an ordering or a marker on " + instr.Op))
	}
	if instr.Op == "phi" {
		t.applyFlags(instr, out)
		return
	}
	args := t.operands(instr.Args)
	if instr.Call == nil {
		t.operation(instr.Op, instr, out, args)
		return
	}
	callee := instr.Call.Callee.Func
	if callee == nil || len(instr.Call.Bundles) > 0 || !instr.Call.Type.Equal(callee.Signature()) || instr.Call.CallConv != callee.CallConv {
		panic(unsupported("a call"))
	}
	t.knows(instr.Call.Attrs, "strictfp")
	for i := range args {
		args[i] = t.constrain(args[i], instr.Args[i].Type, instr.Call.ArgAttrs[i])
	}
	switch {
	case strings.HasPrefix(callee.Name, "llvm."):
		t.operation(calleeName(instr), instr, out, args)
	case callee.Name == "exit":
		t.emit(func() { panic(exited) })
	default:
		t.invoke(instr, callee, out, args)
	}
	if result := t.constrain(out, instr.Type, instr.Call.RetAttrs); len(instr.Call.RetAttrs) > 0 {
		t.emit(func() { copy(out, result) })
	}
}

// invoke calls a definition. For a declaration, the library's body stands for one of the things that it may do.
func (t *translator) invoke(instr *ir.Instr, callee *ir.Function, out []lane, args [][]lane) {
	if !callee.IsDefinition() && t.Library != nil && t.Library.Function(callee.Name) != nil {
		callee = t.Library.Function(callee.Name)
	}
	if instr.Flags&ir.FastMath != 0 && t.isSource || !callee.Signature().Equal(instr.Call.Type) {
		panic(unsupported("a call of @" + callee.Name))
	}
	r := t.translate(callee)
	t.emit(func() {
		rest := r.arguments
		for _, arg := range args {
			rest = rest[copy(rest, arg):]
		}
		t.call(r)
		copy(out, r.result)
	})
	t.applyFlags(instr, out)
}
