package memory

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
)

// A survey is what must be known of both functions before either runs. A replay shares it.
type survey struct {
	// granule is the size of a cell of memory. It divides the size and alignment of every access.
	granule int
	// provenance is set if a pointer may come out of memory or out of an integer.
	provenance, CastsIntegers bool
	// castsSpaces is set if a pointer is cast to another address space.
	castsSpaces bool
	// hasInvariants is set if a load says that its memory never changes.
	hasInvariants bool
	// SharesObjects is set if a local, or an argument with an object of its own, may escape.
	SharesObjects bool
	globals       []*ir.Value
	// ids numbers the objects, so that a replay, which skips code, numbers them alike.
	ids      map[any]int
	numbered [3]int // globals, objects that escape, and others
	// mayAccessNull is set if an access through null may be defined.
	mayAccessNull bool
	// declaresScopes is set if an alias scope is declared, and callsUnknown if an unknown function is called.
	declaresScopes, callsUnknown bool
	// synchronizes is set if an ordering may let another thread free an object.
	synchronizes bool
	// holdsUndef is set if memory that the run has not made may hold undef.
	holdsUndef bool
	// started holds the allocas that have a lifetime marker, and whether one starts their life.
	started map[*ir.Instr]bool

	// loops lists the loops round each instruction, in the functions that have been asked about.
	loops     map[*ir.Function]map[*ir.Instr][]scan.Loop
	skippable map[*ir.Function]map[*ir.Instr]bool // likewise
	// hasGroups is set if an instruction is in an access group, and hasInternals if an internal variable is named.
	hasGroups, hasInternals bool

	uses  *scan.Uses
	roots map[*ir.Value]roots
	apart map[[2]aliasNodes]string
}

func surveyOf(w *core.World) *survey {
	v := &survey{holdsUndef: w.UndefInputs, ids: map[any]int{}, started: map[*ir.Instr]bool{}, uses: scan.NewUses(w.Pair), roots: map[*ir.Value]roots{}, apart: map[[2]aliasNodes]string{}}
	for _, f := range w.Pair {
		walk := surveyor{survey: v, world: w}
		walk.function(f)
	}
	if w.QuietCalls || v.granule == 0 {
		v.granule = 1
	}
	return v
}

// A surveyor walks one side.
type surveyor struct {
	*survey
	world *core.World
	fn    *ir.Function
	seen  []any // functions and globals
	// onlyNames keeps the walk out of functions.
	onlyNames bool
}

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
	v.fn, v.mayAccessNull = f, v.mayAccessNull || f.Attrs.Has("null_pointer_is_valid")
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
		// A call through a pointer may allocate.
		v.SharesObjects = v.SharesObjects || x.Name == "malloc" || x.Name == "calloc"
		if v.globals = append(v.globals, x); scan.IsInlined(x.Func) && !v.onlyNames {
			v.function(x.Func)
		}
	case ir.GlobalRef:
		if v.visits(x.Global) {
			v.hasInternals = v.hasInternals || isInternalVariable(x.Global)
			if v.globals = append(v.globals, x); scan.IsTable(x.Global) {
				v.operand(x.Global.Init)
			}
		}
	}
}

func (v *surveyor) instruction(in *ir.Instr) {
	for _, arg := range in.Args {
		v.operand(arg)
		v.mayAccessNull = v.mayAccessNull || arg.Type != nil && arg.Type.Scalar().AddrSpace != 0 || in.Flags&ir.Volatile != 0
	}
	v.hasInvariants = v.hasInvariants || len(in.Metadata) > 0 && isInvariantLoad(in)
	v.synchronizes = v.synchronizes || in.Ordering != "" && ordersOthers(in)
	v.hasGroups = v.hasGroups || metadataOf(in, "llvm.access.group") != nil
	switch in.Op {
	case "load":
		v.access(in.Type, alignmentOf(in, in.Type, v.world.LayoutOf(v.fn)))
	case "store":
		v.access(in.Args[0].Type, alignmentOf(in, in.Args[0].Type, v.world.LayoutOf(v.fn)))
	case "atomicrmw", "cmpxchg":
		v.access(in.Args[1].Type, alignmentOf(in, in.Args[1].Type, v.world.LayoutOf(v.fn)))
	case "alloca":
		v.SharesObjects = v.SharesObjects || v.uses.FateOf(v.fn, &in.Value).Escapes()
	case "addrspacecast":
		v.castsSpaces = true
	case "inttoptr":
		v.provenance, v.CastsIntegers = true, true
	case "call", "invoke":
		v.call(in)
	}
}

// allocatesUnwritten reports whether LLVM takes an unknown function to give memory that holds undef.
func allocatesUnwritten(f *ir.Function) bool {
	if f.Name == "malloc" || f.IsDefinition() {
		return false
	}
	kind := f.Attrs.Get("allockind")
	return kind != nil && (strings.Contains(kind.Text, "uninitialized") || strings.Contains(kind.Text, "realloc")) || strings.HasPrefix(f.Name, "_Zn") ||
		slices.Contains([]string{"aligned_alloc", "memalign", "valloc", "realloc", "reallocf", "reallocarray"}, f.Name)
}

func (v *surveyor) call(in *ir.Instr) {
	callee := in.Call.Callee.Func
	v.holdsUndef = v.holdsUndef || callee != nil && allocatesUnwritten(callee)
	for i, attrs := range in.Call.ArgAttrs {
		if callee != nil && i < len(callee.Params) && callee.Params[i].Attrs.Has("byval") {
			attrs = callee.Params[i].Attrs
		}
		if a := attrs.Get("byval"); a != nil {
			v.SharesObjects = true
			v.divides(maxGranule)
			v.divides(v.world.Layout.AllocSize(a.Type))
			v.divides(argumentAlignment(in, i))
		}
	}
	v.callsUnknown = v.callsUnknown || callee == nil || slices.Contains(v.world.Pair, callee) || !scan.IsInlined(callee) && !freesNothing(in)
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
	case scan.IsInlined(callee):
		v.function(callee)
	case strings.HasPrefix(callee.Name, "llvm.mem") && len(in.Args) > 2 && in.Args[2].Kind == ir.Scalar:
		v.divides(int(in.Args[2].Bits.Uint64() % maxGranule))
		for i, arg := range in.Args[:2] {
			v.divides(argumentAlignment(in, i) * val.Btoi(arg.Type.Kind == ir.PointerType))
		}
		v.divides(maxGranule)
	case strings.HasPrefix(callee.Name, "llvm.masked."):
		if form, ok := maskedFormOf(in, v.world.LayoutOf(v.fn)); ok {
			v.access(form.vector, form.align)
		}
	case strings.HasPrefix(callee.Name, "llvm.matrix.column.major."):
		t, _, align := matrixOf(in, v.world.LayoutOf(v.fn))
		v.access(t, align)
	case strings.HasPrefix(callee.Name, "llvm.lifetime.") && len(in.Args) > 0:
		local := markedBy(in).Def
		v.started[local] = v.started[local] || strings.HasPrefix(callee.Name, "llvm.lifetime.start")
	case strings.HasPrefix(callee.Name, "llvm.experimental.noalias.scope.decl"):
		v.declaresScopes = true
	case in.Type.Kind == ir.PointerType && allocator(v.fn, in) != "":
		v.SharesObjects = v.SharesObjects || v.uses.FateOf(v.fn, &in.Value).Escapes()
	case !scan.HasPointerArgument(in):
	case scan.AccessesLanes(in):
		v.laneAccess(in)
	case strings.HasPrefix(callee.Name, "llvm.mem"), isLibraryCall(callee):
		v.divides(1)
	}
}

// freesNothing reports whether a direct call is to an intrinsic that surely frees no object.
func freesNothing(in *ir.Instr) bool {
	callee := in.Call.Callee.Func
	return scan.IsIntrinsic(callee.Name) && (ShowsItsAccesses(in) || callee.Attrs.Has("nofree"))
}

// isLibraryCall reports whether a callee may be a function of libm that stores a result.
func isLibraryCall(callee *ir.Function) bool {
	return slices.ContainsFunc([]string{"frexp", "modf", "remquo", "sincos", "lgamma"}, func(stem string) bool {
		return strings.Contains(callee.Name, stem)
	})
}

const maxGranule = 16

func (v *surveyor) access(t *ir.Type, align int) {
	v.divides(align)
	v.divides(maxGranule)
	layout := v.world.LayoutOf(v.fn)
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

// laneAccess notes the vector that a predicated intrinsic, or a target's, loads or stores.
func (v *surveyor) laneAccess(in *ir.Instr) {
	data, align := in.Type, 1
	for i, arg := range in.Args {
		if t := arg.Type.Scalar(); t.Kind == ir.PointerType {
			align = argumentAlignment(in, i)
		} else if in.Type.Kind == ir.VoidType && arg.Type.Kind == ir.VectorType && t.Bits > 1 {
			data = arg.Type
		}
	}
	if data.Kind != ir.VectorType {
		data, align = ir.IntOf(8), 1
	}
	v.access(data, align)
}
