package semantics

import (
	"maps"
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// A survey is what must be known of both functions before either runs. A replay shares it.
type survey struct {
	pair   []*ir.Function // the functions that run, the source first
	layout *ir.Layout
	// granule is the size of a cell of memory. It divides the size and alignment of every access.
	granule int
	// provenance is set if a pointer may come out of memory or out of an integer.
	provenance, castsIntegers bool
	// hasInvariants is set if a load says that its memory never changes.
	hasInvariants bool
	// sharesObjects is set if a local, or an argument with an object of its own, may escape.
	sharesObjects bool
	// reorders is set if the accesses change in a function that synchronizes with other threads.
	reorders bool
	globals  []*ir.Value
	// ids numbers the objects, so that a replay, which skips code, numbers them alike.
	ids map[any]int
	// texts lists those that have been given a number.
	texts []string
}

func surveyOf(functions []*ir.Function) *survey {
	v := &survey{pair: functions, layout: functions[0].Module.Layout}
	var walks []surveyor
	for _, f := range functions {
		if !v.layout.Written {
			v.layout = f.Module.Layout
		}
	}
	for _, f := range functions {
		walk := surveyor{survey: v}
		walk.function(f)
		walks = append(walks, walk)
	}
	source, target := walks[0], walks[len(walks)-1]
	v.reorders = source.synchronizes && !slices.Equal(source.accesses, target.accesses)
	if !maps.Equal(source.orderings, target.orderings) {
		unsupported("a change of atomic orderings, which only another thread could judge")
	}
	v.granule = max(v.granule, 1)
	return v
}

// layoutOf returns a function's data layout. opt writes out the one that a file leaves to its triple.
func (v *survey) layoutOf(f *ir.Function) *ir.Layout {
	if f.Module.Layout.Written {
		return f.Module.Layout
	}
	return v.layout
}

// A surveyor walks one side.
type surveyor struct {
	*survey
	fn        *ir.Function
	seen      []any // functions and globals
	orderings map[string]int
	// synchronizes is set if an access orders others, and accesses lists them all as written.
	synchronizes bool
	accesses     []writtenAccess
}

type writtenAccess struct{ op, ordering, pointer string }

func (v *surveyor) visits(x any) bool {
	if slices.Contains(v.seen, x) {
		return false
	}
	v.seen = append(v.seen, x)
	return true
}

func (v *surveyor) function(f *ir.Function) {
	if v.fn != nil && !v.visits(f) {
		return
	}
	defer func(outer *ir.Function) { v.fn = outer }(v.fn)
	v.fn = f
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			v.instruction(in)
		}
	}
}

func (v *surveyor) operand(x *ir.Value) {
	switch x.Kind {
	case ir.Expr:
		v.instruction(x.Def)
	case ir.Aggregate, ir.Splat:
		for _, elem := range x.Elems {
			v.operand(elem)
		}
	case ir.FuncRef:
		v.globals = append(v.globals, x)
	case ir.GlobalRef:
		if v.visits(x.Global) {
			if v.globals = append(v.globals, x); isTable(x.Global) {
				v.operand(x.Global.Init)
			}
		}
	}
}

func (v *surveyor) instruction(in *ir.Instr) {
	for _, arg := range in.Args {
		v.operand(arg)
	}
	switch in.Op {
	case "load":
		v.hasInvariants = v.hasInvariants || isInvariantLoad(in)
		v.access(in.Type, alignmentOf(in, in.Type, v.layoutOf(v.fn)))
	case "store":
		v.access(in.Args[0].Type, alignmentOf(in, in.Args[0].Type, v.layoutOf(v.fn)))
	case "atomicrmw", "cmpxchg":
		v.access(in.Args[1].Type, alignmentOf(in, in.Args[1].Type, v.layoutOf(v.fn)))
	case "alloca":
		v.sharesObjects = v.sharesObjects || escapes(v.fn, &in.Value)
	case "inttoptr":
		v.provenance, v.castsIntegers = true, true
	case "call":
		v.call(in)
	}
	if v.synchronizes = v.synchronizes || ordersOthers(in); in.Op == "fence" {
		v.accesses = append(v.accesses, writtenAccess{op: in.Op, ordering: in.Ordering})
	} else if in.Ordering != "" || in.Op == "load" || in.Op == "store" || in.Op == "call" && hasPointerArgument(in) {
		v.accesses = append(v.accesses, writtenAccess{in.Op, in.Ordering, in.Args[btoi(in.Op == "store")].Name})
	}
	if in.Ordering != "" && in.Ordering != "unordered" {
		if v.orderings == nil {
			v.orderings = map[string]int{}
		}
		v.orderings[in.SyncScope+in.Ordering]++
	}
}

func (v *surveyor) call(in *ir.Instr) {
	callee := in.Call.Callee.Func
	if callee == nil {
		v.operand(in.Call.Callee)
		return
	}
	for _, bundle := range in.Call.Bundles {
		for _, arg := range bundle.Args {
			v.operand(arg)
		}
	}
	switch {
	case isInlined(callee):
		v.function(callee)
	case strings.HasPrefix(callee.Name, "llvm.mem") && len(in.Args) > 2 && in.Args[2].Kind == ir.Scalar:
		v.divides(int(in.Args[2].Bits.Uint64() % maxGranule))
		for i, arg := range in.Args[:2] {
			v.divides(argumentAlignment(in, i) * btoi(arg.Type.Kind == ir.PointerType))
		}
		v.divides(maxGranule)
	case strings.HasPrefix(callee.Name, "llvm.masked."):
		if form, ok := maskedFormOf(in); ok {
			v.access(form.vector, form.align)
		}
	case !hasPointerArgument(in):
	case strings.HasPrefix(callee.Name, "llvm.mem"), isLibraryCall(callee):
		v.divides(1)
	}
}

// isLibraryCall reports whether a callee may be a function of libm that stores a result.
func isLibraryCall(callee *ir.Function) bool {
	return slices.ContainsFunc([]string{"frexp", "modf", "remquo", "sincos", "lgamma"}, func(stem string) bool {
		return strings.Contains(callee.Name, stem)
	})
}

func hasPointerArgument(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(x *ir.Value) bool { return x.Type.Scalar().Kind == ir.PointerType })
}

const maxGranule = 16

func (v *surveyor) access(t *ir.Type, align int) {
	v.divides(align)
	v.divides(maxGranule)
	layout := v.layoutOf(v.fn)
	var walk func(t *ir.Type)
	walk = func(t *ir.Type) {
		switch {
		case isPacked(t):
			v.divides(layout.StoreSize(t))
		case t.Kind == ir.VectorType, t.Kind == ir.ArrayType:
			walk(t.Elem)
			v.divides(layout.AllocSize(t.Elem))
		case t.Kind == ir.StructType:
			for i, field := range t.Fields {
				walk(field)
				v.divides(layout.FieldOffset(t, i))
			}
		default:
			v.provenance = v.provenance || t.Kind == ir.PointerType
			v.divides(layout.StoreSize(t))
		}
	}
	walk(t)
}

// divides makes the granule a divisor of n.
func (v *survey) divides(n int) {
	for n != 0 {
		v.granule, n = n, v.granule%n
	}
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// escapes reports whether anything but the contents of a pointer's object can matter: whether it is
// used as anything but the address of a plain access.
func escapes(f *ir.Function, pointer *ir.Value) bool { return hasUse(f, pointer, onlyAccesses) }

// leaks reports whether a pointer may come back out of memory, an integer or a call.
func leaks(f *ir.Function, pointer *ir.Value) bool {
	return hasUse(f, pointer, func(in *ir.Instr, position int) bool {
		return in.Op == "icmp" || in.Op == "ret" || onlyAccesses(in, position)
	})
}

// hasUse reports whether a pointer, or one derived from it, has a use that is not harmless.
func hasUse(f *ir.Function, pointer *ir.Value, harmless func(in *ir.Instr, position int) bool) bool {
	derived := []*ir.Value{pointer}
	for i := 0; i < len(derived); i++ {
		for _, block := range f.Blocks {
			for _, in := range block.Instrs {
				for position, arg := range in.Args {
					switch {
					case arg != derived[i] || harmless(in, position):
					case !derives(in):
						return true
					case !slices.Contains(derived, &in.Value):
						derived = append(derived, &in.Value)
					}
				}
			}
		}
	}
	return false
}

// derives reports whether an instruction's result is based on its pointer operands.
func derives(in *ir.Instr) bool {
	switch in.Op {
	case "getelementptr", "bitcast", "addrspacecast", "phi", "select", "freeze", "insertelement", "extractelement", "shufflevector":
		return true
	}
	return false
}

func onlyAccesses(in *ir.Instr, position int) bool {
	switch in.Op {
	case "load", "atomicrmw", "cmpxchg":
		return position == 0 && in.Flags&ir.Volatile == 0
	case "store":
		return position == 1 && in.Flags&ir.Volatile == 0
	case "call":
		name := calleeName(in)
		return strings.HasPrefix(name, "llvm.lifetime.") || strings.HasPrefix(name, "llvm.mem") && isZero(in.Args[len(in.Args)-1])
	}
	return false
}

// calleeName returns the name of the function that is called directly, or "".
func calleeName(in *ir.Instr) string {
	if in.Call == nil || in.Call.Callee.Func == nil {
		return ""
	}
	return in.Call.Callee.Func.Name
}
