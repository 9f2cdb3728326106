package semantics

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
)

// checkSameEnvironment refuses a target that is meant for another machine or mode than the source.
func (w *World) checkSameEnvironment(target *ir.Function) {
	source := w.Source
	if from, to := source.Module.Triple, target.Module.Triple; ir.MachineOf(from).Contradicts(ir.MachineOf(to)) {
		unsupported.Raise("different target triples: %q and %q", from, to)
	}
	if source.Module.Layout.BigEndian != target.Module.Layout.BigEndian {
		unsupported.Raise("different byte orders in the data layouts")
	}
	if w.LayoutOf(source).PointerBits(0) != w.LayoutOf(target).PointerBits(0) {
		unsupported.Raise("different widths of a pointer in the data layouts")
	}
	if !slices.Equal(w.LayoutOf(source).NonIntegral, w.LayoutOf(target).NonIntegral) {
		unsupported.Raise("different non-integral address spaces in the data layouts")
	}
	for _, cast := range castsOf(target) {
		if !slices.Contains(castsOf(source), cast) {
			unsupported.Raise("a cast between address spaces %d and %d, which only the target has", cast[0], cast[1])
		}
	}
	checkSameBodyRules(source, target)
	checkDeclaredModes(source.Module, target)
	checkSideEffectsStay(source, target)
	libm.CheckNewSymbols(source, target)
	checkScopesNoLonger(source, target)
	w.checkSameSymbols(target)
}

// checkSameBodyRules compares what holds throughout two versions of a function, or of a callee.
func checkSameBodyRules(from, to *ir.Function) {
	if old, modes := core.DenormalNames(from), core.DenormalNames(to); old != modes {
		unsupported.Raise("different denormal modes: %s and %s", old, modes)
	}
	checkSamePersonality(from, to)
	checkNoUncheckedGain(from, to)
	checkStillStrict(from, to)
}

// checkDeclaredModes refuses a declaration that says another mode of its function.
func checkDeclaredModes(old *ir.Module, target *ir.Function) {
	if old == target.Module {
		return
	}
	callees, _ := target.Dependencies()
	for _, to := range callees {
		if from := old.Function(to.Name); from != nil && !to.IsDefinition() && !scan.IsIntrinsic(to.Name) && core.DenormalNames(from) != core.DenormalNames(to) {
			unsupported.Raise("different denormal modes of @%s: %s and %s", to.Name, core.DenormalNames(from), core.DenormalNames(to))
		}
	}
}

func checkSamePersonality(from, to *ir.Function) {
	if old, a := from.Attrs.Get("personality"), to.Attrs.Get("personality"); old != nil && a != nil && old.String() != a.String() {
		unsupported.Raise("different personalities")
	}
}

func checkNoUncheckedGain(source, target *ir.Function) {
	if gained := uncheckedPromises(target); len(gained) > 0 {
		kept := uncheckedPromises(source)
		for _, name := range gained {
			if !slices.Contains(kept, name) {
				unsupported.Raise("%s, which only the target has", name)
			}
		}
	}
}

// uncheckedPromises names what f and its instructions promise that no run is held to.
func uncheckedPromises(f *ir.Function) (names []string) {
	for _, a := range f.Attrs {
		if a.Name == "allockind" || a.Name == "allocsize" || a.Name == "alloc-family" || a.Name == "nodivergencesource" {
			names = append(names, "attribute "+a.String())
		}
	}
	for i, p := range f.Params {
		for _, name := range [...]string{"allocptr", "allocalign"} {
			if p.Attrs.Has(name) {
				names = append(names, fmt.Sprintf("attribute %s on parameter %d", name, i+1))
			}
		}
	}
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			for _, name := range ir.LoopPermissions {
				if id := in.LoopID(); id != nil && id.LeadsTo(name) {
					names = append(names, "metadata !"+name)
				}
			}
		}
	}
	return names
}

// castsOf lists the pairs of address spaces that a function casts between. Whether a pointer stays
// usable in another one is up to the machine.
func castsOf(f *ir.Function) (casts [][2]int) {
	var visit func(in *ir.Instr)
	visit = func(in *ir.Instr) {
		if in.Op == "addrspacecast" {
			from, to := in.Args[0].Type.Scalar().AddrSpace, in.Type.Scalar().AddrSpace
			if cast := [2]int{min(from, to), max(from, to)}; !slices.Contains(casts, cast) {
				casts = append(casts, cast)
			}
		}
		for _, arg := range in.Args {
			if arg.Kind == ir.Expr {
				visit(arg.Def)
			}
		}
	}
	for _, g := range scan.Reached(f) {
		for in := range g.Instructions() {
			visit(in)
		}
	}
	return casts
}
