package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/calls"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
)

// A run starts from any arguments and any memory. A pass that sees every use of a local symbol knows
// more, so a mismatch is no counterexample where the target may rest on that.

func (w *World) doubtWholeModule(target *ir.Function) {
	if scan.IsLocal(w.Source.Linkage) && maySuitItsCallers(w.Source, target) && isOnlyCalled(w.Source) {
		w.Doubt(w.B.True, "what the callers of an internal function pass and use")
	}
	_, globals := w.Source.Dependencies()
	for _, g := range globals {
		if scan.IsLocal(g.Linkage) && !g.Constant && mayKnowVariable(w.Source, target, g) {
			w.Doubt(w.B.True, "what the rest of the module does with @"+g.Name)
		}
	}
}

// maySuitItsCallers reports whether a target has new attributes, ignores a parameter or returns nothing of use.
func maySuitItsCallers(source, target *ir.Function) bool {
	from, to := usedValues(source), usedValues(target)
	for i, p := range source.Params {
		if i < len(target.Params) && from[&p.Value] && !to[&target.Params[i].Value] {
			return true
		}
	}
	returnsValue := func(in *ir.Instr) bool {
		return in.Op == "ret" && len(in.Args) == 1 && in.Args[0].Kind != ir.Poison && in.Args[0].Kind != ir.Undef
	}
	return calls.Declaration(source) != calls.Declaration(target) || source.Has(returnsValue) && !target.Has(returnsValue)
}

// isOnlyCalled reports whether another function of its module calls f, and none shows its address.
func isOnlyCalled(f *ir.Function) bool {
	callsIt := func(g *ir.Function) bool {
		return g.Name != f.Name && g.Has(func(in *ir.Instr) bool { return scan.CalleeName(in) == f.Name })
	}
	showsIt := func(g *ir.Function) bool { return scan.ShowsAddress(g, f.Name) }
	all := f.Module.AllFunctions()
	return slices.ContainsFunc(all, callsIt) && !slices.ContainsFunc(all, showsIt)
}

// mayKnowVariable reports whether a target has lost loads of a variable that holds only constants, or stores
// that change nothing or that nobody reads.
func mayKnowVariable(source, target *ir.Function, g *ir.Global) bool {
	from, to := useOf(g, scan.Reached(source)), useOf(g, scan.Reached(target))
	if to.loads >= from.loads && to.stores >= from.stores {
		return false
	}
	all := useOf(g, source.Module.AllFunctions())
	return !all.isOpen && (all.loads == 0 || !all.changes || to.loads < from.loads && !all.varies)
}

// A variableUse says what some functions do with a variable.
type variableUse struct {
	loads, stores int
	// Whether they store more than its initializer, store more than constants, or do more than load and store.
	changes, varies, isOpen bool
}

func useOf(g *ir.Global, functions []*ir.Function) (u variableUse) {
	for _, f := range functions {
		accesses, shows := scan.Accesses(f, g.Name)
		u.isOpen = u.isOpen || shows
		if len(accesses) == 0 {
			continue
		}
		used := usedValues(f)
		for _, in := range accesses {
			switch in.Op {
			case "load":
				u.loads += val.Btoi(used[&in.Value])
			case "store":
				u.stores++
				u.varies = u.varies || in.Args[0].Kind == ir.Local
				u.changes = u.changes || g.Init == nil || !keepsContents(g.Init, in.Args[0])
			default:
				u.isOpen = true
			}
		}
	}
	return u
}

func usedValues(f *ir.Function) map[*ir.Value]bool {
	used := map[*ir.Value]bool{}
	for in := range f.Instructions() {
		for _, arg := range in.Args {
			used[arg] = true
		}
		if in.Call != nil {
			used[in.Call.Callee] = true
		}
	}
	return used
}
