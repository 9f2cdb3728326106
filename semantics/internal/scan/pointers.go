package scan

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// A Fate is what may become of a pointer, beside accesses through it.
type Fate uint8

// The fates.
const (
	Leaks    Fate = 1 << iota // it may come back out of memory, an integer or a call
	Returned                  // by its own function
	Ordered                   // it is compared for more than equality
)

// Escapes reports whether code other than the run's own may come to know the pointer.
func (f Fate) Escapes() bool { return f&(Leaks|Returned) != 0 }

// Uses follows pointers through the functions of a pair, and those that they call.
type Uses struct {
	pair  []*ir.Function
	users map[*ir.Function][][]use // by ID
	fates map[*ir.Value]Fate
	roles map[*ir.Function]map[*ir.Value]Role
}

type use struct {
	in       *ir.Instr
	position int // -1 in an operand bundle
}

// NewUses returns the uses in a pair.
func NewUses(pair []*ir.Function) *Uses {
	return &Uses{pair, map[*ir.Function][][]use{}, map[*ir.Value]Fate{}, map[*ir.Function]map[*ir.Value]Role{}}
}

func (u *Uses) of(f *ir.Function, v *ir.Value) []use {
	if u.users[f] == nil {
		users := make([][]use, f.Locals)
		note := func(arg *ir.Value, in *ir.Instr, position int) {
			if arg.Kind == ir.Local && HoldsPointer(arg.Type) {
				users[arg.ID] = append(users[arg.ID], use{in, position})
			}
		}
		for in := range f.Instructions() {
			for position, arg := range in.Args {
				note(arg, in, position)
			}
			for i := 0; in.Call != nil && i < len(in.Call.Bundles); i++ {
				for _, arg := range in.Call.Bundles[i].Args {
					note(arg, in, -1)
				}
			}
		}
		u.users[f] = users
	}
	return u.users[f][v.ID]
}

// HoldsPointer reports whether a type is or contains a pointer.
func HoldsPointer(t *ir.Type) bool {
	switch t.Kind {
	case ir.VectorType, ir.ArrayType:
		return HoldsPointer(t.Elem)
	case ir.StructType:
		return slices.ContainsFunc(t.Fields, HoldsPointer)
	}
	return t.Kind == ir.PointerType
}

// variable returns the uses of an alloca that is only loaded and stored as a pointer, as a variable is
// before any optimization. For any other value it returns nil.
func (u *Uses) variable(f *ir.Function, v *ir.Value) []use {
	if v.Kind != ir.Local || v.Def == nil || v.Def.Op != "alloca" || slices.ContainsFunc(u.of(f, v), func(x use) bool {
		in := x.in
		isPlain := in.Op == "load" && in.Type.Kind == ir.PointerType || in.Op == "store" && x.position == 1 && in.Args[0].Type.Kind == ir.PointerType
		return (!isPlain || in.Flags&ir.Volatile != 0) && !strings.HasPrefix(CalleeName(in), "llvm.lifetime.")
	}) {
		return nil
	}
	return u.of(f, v)
}

// inlined returns the defined function that a call runs, or nil.
func (u *Uses) inlined(in *ir.Instr) *ir.Function {
	if in.Call == nil {
		return nil
	}
	if f := in.Call.Callee.Func; f != nil && IsInlined(f) && len(f.Blocks) > 0 && !slices.ContainsFunc(u.pair, func(g *ir.Function) bool { return Same(f, g) }) && len(f.Params) == len(in.Args) {
		return f
	}
	return nil
}

// FateOf returns what may become of a local pointer of f, and of those derived from it.
func (u *Uses) FateOf(f *ir.Function, pointer *ir.Value) Fate {
	fate, known := u.fates[pointer]
	if known {
		return fate
	}
	u.fates[pointer] = Leaks | Ordered // for a recursive call
	derived, seen := []*ir.Value{pointer}, map[*ir.Instr]bool{}
	derive := func(in *ir.Instr) {
		if !seen[in] {
			seen[in], derived = true, append(derived, &in.Value)
		}
	}
	for i := 0; i < len(derived); i++ {
		for _, x := range u.of(f, derived[i]) {
			switch in, callee := x.in, u.inlined(x.in); {
			case onlyAccesses(in, x.position):
			case x.position < 0:
				fate |= Leaks
			case derives(in):
				derive(in)
			case in.Op == "icmp":
				if in.Pred != "eq" && in.Pred != "ne" || in.Flags != 0 {
					fate |= Ordered
				}
			case in.Op == "ret":
				fate |= Returned
			case in.Op == "store" && x.position == 0 && u.variable(f, in.Args[1]) != nil:
				for _, other := range u.variable(f, in.Args[1]) {
					if other.in.Op == "load" {
						derive(other.in)
					}
				}
			case callee == nil && CalleeName(in) == "free" && pointer.Def != nil && strings.HasSuffix(CalleeName(pointer.Def), "alloc"):
			case callee != nil:
				inner := u.FateOf(callee, &callee.Params[x.position].Value)
				if fate |= inner &^ Returned; inner&Returned != 0 {
					derive(in)
				}
			default:
				fate |= Leaks
			}
		}
	}
	u.fates[pointer] = fate
	return fate
}

// OriginsOf lists the values of f that a pointer may be derived from, and that are not derived themselves.
func (u *Uses) OriginsOf(f *ir.Function, pointer *ir.Value) []*ir.Value {
	return u.trace(f, pointer, map[*ir.Value]bool{})
}

// MayStray reports whether a pointer may have been moved out of its object since it came into f, or
// at all if inside is set.
func (u *Uses) MayStray(f *ir.Function, pointer *ir.Value, inside bool) bool {
	met := map[*ir.Value]bool{}
	u.trace(f, pointer, met)
	for v := range met {
		if in := v.Def; in != nil && (in.Op == "getelementptr" && (inside || in.Flags&ir.InBounds == 0) || in.Op == "inttoptr" || in.Call != nil) {
			return true
		}
	}
	return false
}

// trace returns the origins of a pointer, and adds to seen all the values on the way.
func (u *Uses) trace(f *ir.Function, pointer *ir.Value, seen map[*ir.Value]bool) (origins []*ir.Value) {
	var visit func(v *ir.Value)
	visit = func(v *ir.Value) {
		if seen[v] || !HoldsPointer(v.Type) {
			return
		}
		seen[v] = true
		switch in := v.Def; {
		case in != nil && derives(in):
			for _, arg := range in.Args {
				visit(arg)
			}
		case in != nil && in.Op == "load" && u.variable(f, in.Args[0]) != nil:
			for _, x := range u.variable(f, in.Args[0]) {
				if x.in.Op == "store" {
					visit(x.in.Args[0])
				}
			}
		case in != nil && u.inlined(in) != nil:
			for i, arg := range in.Args {
				if callee := u.inlined(in); HoldsPointer(arg.Type) && u.FateOf(callee, &callee.Params[i].Value)&Returned != 0 {
					visit(arg)
				}
			}
			fallthrough
		default:
			origins = append(origins, v)
		}
	}
	visit(pointer)
	return origins
}

// derives reports whether an instruction's result is based on its pointer operands.
func derives(in *ir.Instr) bool {
	return in.Op == "getelementptr" || in.Op == "addrspacecast" || Moves(in)
}

// Moves reports whether an instruction's result is made of the bits of its operands.
func Moves(in *ir.Instr) bool {
	switch in.Op {
	case "bitcast", "phi", "select", "freeze", "insertelement", "extractelement", "shufflevector",
		"insertvalue", "extractvalue":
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
	case "call", "invoke":
		switch name := CalleeName(in); IntrinsicName(name) {
		case "llvm.lifetime.start", "llvm.lifetime.end", "llvm.assume":
			return true
		case "llvm.memcpy", "llvm.memmove", "llvm.memset", "llvm.memcpy.inline", "llvm.memset.inline":
			return isZero(in.Args[len(in.Args)-1])
		case "llvm.masked.load", "llvm.masked.gather", "llvm.masked.expandload", "llvm.matrix.column.major.load":
			return position == 0
		case "llvm.masked.store", "llvm.masked.scatter", "llvm.masked.compressstore", "llvm.matrix.column.major.store":
			return position == 1
		}
		return position >= 0 && in.Call.ArgAttrs[position].Has("byval")
	}
	return false
}

// OnlyWrittenBeside reports whether a pointer leads into a local that nothing but one instruction
// reads or learns of.
func (u *Uses) OnlyWrittenBeside(f *ir.Function, pointer *ir.Value, reader *ir.Instr) bool {
	for pointer.Def != nil && pointer.Def.Op == "getelementptr" {
		pointer = pointer.Def.Args[0]
	}
	if pointer.Def == nil || pointer.Def.Op != "alloca" {
		return false
	}
	for derived := []*ir.Value{pointer}; len(derived) > 0; derived = derived[1:] {
		for _, x := range u.of(f, derived[0]) {
			name := CalleeName(x.in)
			writes := x.in.Op == "store" || strings.HasPrefix(name, "llvm.mem") && x.position == 0 || strings.HasPrefix(name, "llvm.lifetime.")
			if x.in.Op == "getelementptr" {
				derived = append(derived, &x.in.Value)
			} else if x.in != reader && (!writes || !onlyAccesses(x.in, x.position)) {
				return false
			}
		}
	}
	return true
}
