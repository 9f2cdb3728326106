package opt

import (
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// unwritten returns the names of the source's internal variables that the target takes for constant,
// and that no code of the module can write. GlobalOpt relies on that, and no single function shows it.
func unwritten(src, tgt *ir.Module) (names []string) {
	var uses *useGraph
	for _, g := range src.Globals {
		after := tgt.Global(g.Name)
		if g.Constant || g.Init == nil || g.Linkage != "internal" && g.Linkage != "private" || g.Attrs.Has("externally_initialized") ||
			after != nil && !after.Constant {
			continue
		}
		if uses == nil {
			whole, err := ir.Parse(src.File, src.Text())
			if err != nil || len(whole.Errors) > 0 {
				return nil
			}
			uses = newUseGraph(whole.Module)
		}
		if uses.onlyRead(g.Name) {
			names = append(names, g.Name)
		}
	}
	return names
}

func markConstant(m *ir.Module, names []string) {
	for _, name := range names {
		if g := m.Global(name); g != nil {
			g.Constant = true
		}
	}
}

// A useGraph holds the uses of each value of a module.
type useGraph struct {
	module  *ir.Module
	uses    map[*ir.Value][]use
	globals map[string]*ir.Value
}

// A use is an operand of an instruction. Without one, it is a use that is not followed.
type use struct {
	in      *ir.Instr
	operand int
}

func newUseGraph(m *ir.Module) *useGraph {
	g := &useGraph{m, make(map[*ir.Value][]use), make(map[string]*ir.Value)}
	for _, f := range m.Functions {
		for in := range f.Instructions() {
			g.addOperands(in)
		}
	}
	return g
}

func (g *useGraph) addOperands(in *ir.Instr) {
	for i, arg := range in.Args {
		g.add(arg, use{in, i})
	}
	if in.Call != nil {
		g.add(in.Call.Callee, use{})
		for _, bundle := range in.Call.Bundles {
			for _, arg := range bundle.Args {
				g.add(arg, use{})
			}
		}
	}
}

func (g *useGraph) add(v *ir.Value, u use) {
	switch v.Kind {
	case ir.GlobalRef:
		g.globals[v.Name] = v
	case ir.Expr:
		g.addOperands(v.Def)
	case ir.Aggregate, ir.Splat:
		for _, elem := range v.Elems {
			g.add(elem, use{})
		}
		return
	case ir.Local:
	default:
		return
	}
	g.uses[v] = append(g.uses[v], u)
}

// onlyRead follows a variable's address through the module. Any use that it does not know may write.
func (g *useGraph) onlyRead(name string) bool {
	address := g.globals[name]
	if address == nil || g.module.Mentions(name) != len(g.uses[address]) { // as in an initializer or an alias
		return false
	}
	seen := map[*ir.Value]bool{address: true}
	for work := []*ir.Value{address}; len(work) > 0; work = work[1:] {
		for _, u := range g.uses[work[0]] {
			copies, harmless := g.follow(u)
			if !harmless {
				return false
			}
			for _, v := range copies {
				if !seen[v] {
					seen[v], work = true, append(work, v)
				}
			}
		}
	}
	return true
}

// follow reports whether a use of an address writes nothing, and returns the values that get the address.
func (g *useGraph) follow(u use) (copies []*ir.Value, harmless bool) {
	in := u.in
	if in == nil || in.Flags&ir.Volatile != 0 || in.Ordering != "" {
		return nil, false
	}
	switch in.Op {
	case "load", "icmp":
		return nil, true
	case "getelementptr", "phi", "select", "bitcast":
		return []*ir.Value{&in.Value}, true
	case "store":
		if u.operand == 0 {
			return g.loadsOf(in.Args[1])
		}
	case "call":
		switch callee := in.Call.Callee.Func; {
		case callee == nil:
		case callee.Intrinsic == "memcpy" || callee.Intrinsic == "memmove":
			return nil, u.operand == 1 && in.Args[3].Bits.Sign() == 0
		case len(callee.Blocks) > 0 && (callee.Linkage == "" && !g.module.Interposes || pairs.IsLocal(callee)) && !callee.Variadic && in.Call.Type.Equal(callee.Signature()):
			return []*ir.Value{&callee.Params[u.operand].Value}, true
		}
	}
	return nil, false
}

// loadsOf returns the pointers that are loaded from a local variable, if nothing else can see into it.
func (g *useGraph) loadsOf(slot *ir.Value) (loads []*ir.Value, private bool) {
	if slot.Kind != ir.Local || slot.Def == nil || slot.Def.Op != "alloca" {
		return nil, false
	}
	exposes := func(u use) bool {
		switch in := u.in; {
		case in == nil:
			return true
		case in.Op == "load" && in.Type.Kind == ir.PointerType:
			loads = append(loads, &in.Value)
			return false
		case in.Op == "call":
			return !strings.HasPrefix(in.Call.Callee.Name, "llvm.lifetime.") || in.Call.Callee.Func == nil
		}
		return u.in.Op != "store" || u.operand != 1
	}
	private = !slices.ContainsFunc(g.uses[slot], exposes)
	return loads, private
}
