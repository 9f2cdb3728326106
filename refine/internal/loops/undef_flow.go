package loops

import (
	"math/bits"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// An objectSet has a bit for the caller's memory, two for undef that was never in an object, and the
// others for the allocations, which may share one.
type objectSet uint64

const (
	callersMemory objectSet = 1 << iota
	plainUndef
	handedOn // by a callee that the proof does not run
	firstObject
)

const objectBits = 64

func objectNumber(i int) objectSet { return firstObject << (i % (objectBits - 3)) }

// An undefFlow says whose unwritten bytes may reach each value and each object, on any path.
type undefFlow struct {
	root   *ir.Function
	instrs []*ir.Instr
	// running lists the functions that the proof runs.
	running []*ir.Function
	// pointers names the objects by their numbers.
	pointers []*ir.Value
	objects  map[*ir.Instr]objectSet
	values   map[*ir.Value]objectSet
	holds    [objectBits]objectSet
	// everywhere is what has been spread, and reach holds the answers of pointees.
	everywhere objectSet
	reach      map[*ir.Value]objectSet
	changed    bool
}

// newUndefFlow follows the unwritten bytes of a function, and the operands for which isUndef holds. proved is
// the function as a proof runs it.
func newUndefFlow(f, proved *ir.Function, isUndef func(*ir.Value) bool) *undefFlow {
	u := &undefFlow{root: f, objects: map[*ir.Instr]objectSet{}, values: map[*ir.Value]objectSet{}, reach: map[*ir.Value]objectSet{}}
	var unseen []*ir.Value
	running := withCallees(proved)
	for _, g := range withCallees(f) {
		u.instrs = slices.AppendSeq(u.instrs, g.Instructions())
		if slices.ContainsFunc(running, func(other *ir.Function) bool { return other.Name == g.Name }) {
			u.running = append(u.running, g)
			continue
		}
		for in := range g.Instructions() {
			unseen = append(unseen, in.Args...)
		}
	}
	for i, in := range u.instrs {
		if in.Op == "alloca" || in.Call != nil && in.Call.Callee.Name == "malloc" {
			own := u.number(&in.Value)
			if u.objects[in] = own; !isFilledAtOnce(u.instrs[i:], f.Module.Layout) {
				u.write(own, own)
			}
		}
	}
	namesUndef := slices.ContainsFunc(u.instrs, func(in *ir.Instr) bool { return slices.ContainsFunc(in.Args, leadsToUndef) })
	for _, in := range u.instrs {
		for i, arg := range in.Args {
			if leavesUndef(in, i, namesUndef) {
				u.write(u.pointees(arg), u.number(arg))
			}
			if isUndef(arg) {
				u.give(arg, plainUndef)
			}
		}
	}
	for u.changed {
		u.changed = false
		for _, in := range u.instrs {
			u.follow(in)
		}
		for _, v := range unseen {
			if u.values[v]&plainUndef != 0 {
				u.give(v, handedOn)
			}
		}
	}
	return u
}

// leavesUndef reports whether an instruction may put undef behind an operand, though no value is undef: as
// the padding of an aggregate, as a copy of a constant, or by a callee's broken promise to initialize.
func leavesUndef(in *ir.Instr, operand int, namesUndef bool) bool {
	switch callee := calleeOf(in); {
	case in.Op == "store":
		t := in.Args[0].Type
		return operand == 1 && (t.Kind == ir.StructType || t.Kind == ir.ArrayType)
	case callee != nil:
		return operand < len(callee.Params) && (callee.Params[operand].Attrs.Has("initializes") || in.Call.ArgAttrs[operand].Has("initializes"))
	}
	return namesUndef && operand == 0 && in.Call != nil && (strings.Contains(in.Call.Callee.Name, "memcpy") || strings.Contains(in.Call.Callee.Name, "memmove"))
}

// leadsToUndef reports whether an operand is made from the address of a constant that holds undef.
func leadsToUndef(operand *ir.Value) bool {
	seen := map[*ir.Global]bool{}
	var finds func(v *ir.Value) bool
	finds = func(v *ir.Value) bool {
		switch g := v.Global; {
		case v.Kind == ir.Expr:
			return slices.ContainsFunc(v.Def.Args, finds)
		case g != nil && g.Constant && g.Init != nil && !seen[g]:
			seen[g] = true
			return finds(g.Init)
		}
		return v.Kind == ir.Undef && len(seen) > 0 || slices.ContainsFunc(v.Elems, finds)
	}
	return finds(operand)
}

func (u *undefFlow) number(pointer *ir.Value) objectSet {
	u.pointers = append(u.pointers, pointer)
	return objectNumber(len(u.pointers) - 1)
}

// withCallees lists a function and the definitions that it names, directly or not.
func withCallees(f *ir.Function) []*ir.Function {
	all := []*ir.Function{f}
	for i := 0; i < len(all); i++ {
		for in := range all[i].Instructions() {
			callees := []*ir.Function{calleeOf(in)}
			if isIndirect(in) {
				callees = f.Module.Functions
			}
			for _, g := range callees {
				if g != nil && !slices.Contains(all, g) {
					all = append(all, g)
				}
			}
		}
	}
	return all
}

func isIndirect(in *ir.Instr) bool { return in.Call != nil && in.Call.Callee.Func == nil }

// isFilledAtOnce reports whether the first instruction is an alloca that gets a constant in all its bytes
// straight after each start of its life.
func isFilledAtOnce(instrs []*ir.Instr, layout *ir.Layout) bool {
	local := instrs[0]
	if local.Op != "alloca" || len(local.Args) > 0 || isScalable(local.Elem) {
		return false
	}
	fills := func(in *ir.Instr) bool {
		return transferOf(in) == "llvm.memset" && in.Args[0].Def == local && in.Args[1].Kind == ir.Scalar &&
			in.Args[2].Kind == ir.Scalar && in.Args[2].Bits.IsInt64() && in.Args[2].Bits.Int64() >= int64(layout.AllocSize(local.Elem))
	}
	isFilled := func(rest []*ir.Instr) bool {
		next := slices.IndexFunc(rest, func(in *ir.Instr) bool {
			return in.Op != "alloca" && in.Op != "store" && in.Op != "getelementptr" && !isMarker(in, "") && (transferOf(in) != "llvm.memset" || fills(in))
		})
		return next >= 0 && fills(rest[next])
	}
	starts := 0
	for i, in := range instrs {
		// A marker may reach the local through another pointer.
		if place := placeOf(in); isMarker(in, "start") && (place == local || place == nil || place.Op != "alloca") {
			if starts++; !isFilled(instrs[i:]) {
				return false
			}
		}
	}
	return starts > 0 || isFilled(instrs)
}

func isScalable(t *ir.Type) bool {
	return t != nil && (t.Scalable || isScalable(t.Elem) || slices.ContainsFunc(t.Fields, isScalable))
}

// pointees returns the objects that a pointer may lead to.
func (u *undefFlow) pointees(p *ir.Value) objectSet {
	if u.reach[p] == 0 {
		u.reach[p] = u.findPointees(p)
	}
	return u.reach[p]
}

func (u *undefFlow) findPointees(p *ir.Value) objectSet {
	var all objectSet
	seen := []*ir.Value{p}
	for i := 0; i < len(seen); i++ {
		switch v := seen[i]; {
		case v.Def != nil && u.objects[v.Def] != 0:
			all |= u.objects[v.Def]
		case v.Def != nil && (v.Def.Op == "getelementptr" || v.Def.Op == "phi" || v.Def.Op == "select"):
			for _, arg := range v.Def.Args {
				if isPointer(arg) && !slices.Contains(seen, arg) {
					seen = append(seen, arg)
				}
			}
		case v.Kind != ir.Local, slices.ContainsFunc(u.root.Params, func(p *ir.Param) bool { return &p.Value == v }):
			all |= callersMemory
		default:
			return ^objectSet(0)
		}
	}
	return all
}

func isPointer(v *ir.Value) bool { return v.Type != nil && v.Type.Scalar().Kind == ir.PointerType }

func (u *undefFlow) read(objects objectSet) (undefs objectSet) {
	for ; objects != 0; objects &= objects - 1 {
		undefs |= u.holds[bits.TrailingZeros64(uint64(objects))]
	}
	return undefs
}

func (u *undefFlow) write(objects, undefs objectSet) {
	for ; objects != 0; objects &= objects - 1 {
		held := &u.holds[bits.TrailingZeros64(uint64(objects))]
		u.changed, *held = u.changed || undefs&^*held != 0, *held|undefs
	}
}

func (u *undefFlow) give(v *ir.Value, undefs objectSet) {
	if undefs&^u.values[v] != 0 {
		u.values[v], u.changed = u.values[v]|undefs, true
	}
}

// follow passes what may reach the operands of an instruction on to its results. So does a freeze, since
// its choice may differ from that of another use.
func (u *undefFlow) follow(in *ir.Instr) {
	var undefs, objects objectSet
	accesses := in.Call != nil || slices.Contains([]string{"load", "store", "atomicrmw", "cmpxchg"}, in.Op)
	for _, arg := range in.Args {
		if undefs |= u.values[arg]; accesses && isPointer(arg) {
			objects |= u.pointees(arg)
		}
	}
	switch callee := calleeOf(in); {
	case isMarker(in, ""):
	case in.Op == "load":
		u.give(&in.Value, u.read(objects)|undefs)
	case in.Op == "store":
		u.write(u.pointees(in.Args[1]), u.values[in.Args[0]])
	case callee != nil:
		for i, p := range callee.Params[:min(len(callee.Params), len(in.Args))] {
			u.give(&p.Value, u.values[in.Args[i]])
		}
		for _, block := range callee.Blocks {
			if last := block.Instrs[len(block.Instrs)-1]; last.Op == "ret" && len(last.Args) > 0 {
				u.give(&in.Value, u.values[last.Args[0]])
			}
		}
	case isIndirect(in):
		u.spread(undefs | u.read(^objectSet(0)))
		for _, last := range u.instrs {
			if last.Op == "ret" && len(last.Args) > 0 && last.Args[0].Type.Equal(in.Type) {
				u.give(&in.Value, u.values[last.Args[0]])
			}
		}
	case isUnknownCall(in) && semantics.CallsMayMerge(slices.Concat(in.Call.Attrs, in.Call.Callee.Func.Attrs)):
		// Two such calls agree if they see the same, which undef need not be.
		undefs |= u.read(^objectSet(0))
		u.give(&in.Value, undefs)
		u.write(objects, undefs)
	case !isUnknownCall(in):
		undefs |= u.read(objects)
		u.give(&in.Value, undefs)
		u.write(objects, undefs)
	}
}

// spread lets some undef reach every object and every value.
func (u *undefFlow) spread(undefs objectSet) {
	if undefs&^u.everywhere == 0 {
		return
	}
	u.everywhere |= undefs
	u.write(^objectSet(0), undefs)
	for _, in := range u.instrs {
		for _, arg := range in.Args {
			if arg.Kind == ir.Local {
				u.give(arg, undefs)
			}
		}
	}
}

// isUnknownCall reports whether nothing is known of how a call's result follows from its operands.
func isUnknownCall(in *ir.Instr) bool {
	return in.Call != nil && !strings.HasPrefix(in.Call.Callee.Name, "llvm.") && semantics.MathFunction(in) == ""
}
