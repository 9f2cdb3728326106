package semantics

import (
	"cmp"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/calls"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
)

// The functions and variables that a target uses tell later passes things that no run shows. So each
// may say only what it says in the source's module, beside what is known to be harmless.

func (w *World) checkSameSymbols(target *ir.Function) {
	w.checkSameHeading(w.Source, target, "the function", isJudgedWithFlags)
	w.checkOneSidedCallees(target)
	old := w.Source.Module
	if old == target.Module {
		return
	}
	functions, globals := target.Dependencies()
	w.checkSameTypes(append(functions, target), globals)
	w.doubtWholeModule(target)
	held := heldBy(globals, old, target.Module)
	for _, f := range functions {
		checkSameKind(old.Function(f.Name) == nil && old.Has(f.Name), f.Name)
		if from := old.Function(f.Name); from != nil && !scan.IsIntrinsic(f.Name) {
			w.checkSameFunction(from, f, target, held[f.Name])
		}
	}
	for _, g := range globals {
		from := old.Global(g.Name)
		if checkSameKind(from == nil && old.Has(g.Name), g.Name); from == nil {
			continue
		}
		checkAddressStillMatters(variableSymbol(from), variableSymbol(g), g.Name, target, held[g.Name])
		if checkSameVariable(from, g); held[g.Name] || !scan.IsLocal(from.Linkage) {
			w.checkSameToOthers(from, g, target)
		}
	}
}

func checkSameKind(changes bool, name string) {
	if changes {
		unsupported.Raise("@%s, which becomes another kind of symbol", name)
	}
}

// heldBy names the symbols whose addresses stand in initializers, where code that no run shows may find them.
func heldBy(globals []*ir.Global, from, to *ir.Module) map[string]bool {
	held := map[string]bool{}
	for _, g := range globals {
		eachPart(g.Init, func(v *ir.Value) {
			switch v.Kind {
			case ir.GlobalRef, ir.FuncRef:
				held[v.Name] = true
			case ir.Exotic:
				name := strings.Trim(v.Ref(), `@"`)
				checkSameKind(from.Has(name) && from.Alias(name) != to.Alias(name), name)
			}
		})
	}
	return held
}

// eachPart visits a constant, if it is not nil, and all that it is made of.
func eachPart(v *ir.Value, visit func(*ir.Value)) {
	if v == nil {
		return
	}
	parts := v.Elems
	if visit(v); v.Kind == ir.Expr {
		parts = v.Def.Args
	}
	for _, part := range parts {
		eachPart(part, visit)
	}
}

func isJudgedWithFlags(name string) bool {
	return strings.HasSuffix(name, "-fp-math") || name == "less-precise-fpmad"
}

// checkSameStrings compares the string attributes of two functions.
func checkSameStrings(from, to *ir.Function, name string, judgedElsewhere func(attribute string) bool) {
	checkKept := func(some, all ir.Attrs, side string, exempt func(ir.Attr) bool) {
		for _, a := range some {
			if other := all.Get(a.Name); a.Quoted && (other == nil || other.Text != a.Text) && !attr.MayChange(a.Name) && !exempt(a) {
				unsupported.Raise("attribute %s on %s, which only the %s has", a, name, side)
			}
		}
	}
	checkKept(to.Attrs, from.Attrs, "target", func(a ir.Attr) bool {
		return judgedElsewhere(a.Name) || isJudgedWithFlags(a.Name) && a.Text != "true"
	})
	checkKept(from.Attrs, to.Attrs, "source", func(a ir.Attr) bool {
		return isJudgedWithFlags(a.Name) || a.Text == "false" && !strings.HasPrefix(a.Name, "amdgpu")
	})
}

// checkSameHeading compares two versions of a function in all that stands outside its body and is not run.
func (w *World) checkSameHeading(from, to *ir.Function, name string, judgedElsewhere func(attribute string) bool) {
	checkSameStrings(from, to, name, judgedElsewhere)
	if a := attr.Weakened(from.Attrs, to.Attrs); a != "" {
		unsupported.Raise("attribute %s on %s, which only the source has", a, name)
	}
	checkSameMetadata(from.Metadata, to.Metadata, name)
	if from.AddrSpace != to.AddrSpace && from.Module.Layout.Written == to.Module.Layout.Written {
		unsupported.Raise("%s, whose address space changes", name)
	}
	if old, a := from.Attrs.Get("align"), to.Attrs.Get("align"); old != nil && (a == nil || a.Int < old.Int) {
		unsupported.Raise("%s, which loses alignment", name)
	}
	if from.Linkage != "available_externally" || to.IsDefinition() {
		old := functionSymbol(from)
		if from == w.Source {
			old.linking = append(old.linking, "dso_local") // only its callers can tell
		}
		checkSameLinkage(name, old, functionSymbol(to))
	}
	// Callers rely on its attributes, which another copy may not keep.
	if (scan.MayBeLessRefined(to) || to.IsDefinition() && !scan.IsInlined(to)) && calls.Declaration(from) != calls.Declaration(to) {
		w.Provided(calls.KeptByTheLinker(to))
	}
}

// A symbol is what the linker knows of a function or variable.
type symbol struct {
	linkage, unnamed string
	isDefined        bool
	linking          []string
}

func functionSymbol(f *ir.Function) symbol {
	return symbol{f.Linkage, f.Unnamed, f.IsDefinition(), spelledAlike(f.Linking, f.Name)}
}

// spelledAlike gives what a symbol tells the linker, with what its text may leave implied.
func spelledAlike(linking []string, name string) (words []string) {
	for _, word := range linking {
		word = strings.Join(strings.Fields(word), " ")
		if strings.HasPrefix(word, "comdat") && strings.Trim(word[len("comdat"):], ` ($")`) == name {
			word = "comdat"
		}
		if words = append(words, word); word == "hidden" || word == "protected" {
			words = append(words, "dso_local")
		}
	}
	return words
}

func variableSymbol(g *ir.Global) symbol {
	s := symbol{linkage: g.Linkage, isDefined: g.Init != nil, linking: spelledAlike(g.Linking, g.Name)}
	for _, a := range g.Attrs {
		if strings.HasSuffix(a.Name, "unnamed_addr") {
			s.unnamed = a.Name
		}
	}
	return s
}

// checkSameLinkage refuses a symbol that other modules can no longer see, replace or tell from another,
// or that they may newly replace.
func checkSameLinkage(name string, from, to symbol) {
	becomesVisible := scan.IsLocal(from.linkage) && (to.linkage == "" || scan.IsLocal(to.linkage))
	if from.linkage != to.linkage && !becomesVisible || from.isDefined != to.isDefined {
		unsupported.Raise("%s, whose linkage changes", name)
	}
	if to.unnamed == "unnamed_addr" && from.unnamed != to.unnamed && !scan.IsLocal(to.linkage) {
		unsupported.Raise("unnamed_addr on %s, which only the target has", name)
	}
	// A local symbol is dso_local, and may be hidden as it becomes visible.
	for _, word := range to.linking {
		if !slices.Contains(from.linking, word) && (!scan.IsLocal(from.linkage) || word != "dso_local" && word != "hidden") {
			unsupported.Raise("%s on %s, which only the target has", word, name)
		}
	}
	for _, word := range from.linking {
		if !slices.Contains(to.linking, word) && word != "dso_local" {
			unsupported.Raise("%s on %s, which only the source has", word, name)
		}
	}
}

func checkSameMetadata(from, to []ir.Attachment, name string) {
	for _, m := range to {
		if !attr.IgnoredOnSymbols(m.Name) && !slices.ContainsFunc(from, func(old ir.Attachment) bool {
			return old.Name == m.Name && old.Node().Spelling() == m.Node().Spelling()
		}) {
			unsupported.Raise("metadata !%s on %s, which only the target has", m.Name, name)
		}
	}
}

func (w *World) checkSameFunction(from, to, target *ir.Function, isHeld bool) {
	name := "@" + to.Name
	w.checkSameHeading(from, to, name, func(string) bool { return false })
	checkAddressStillMatters(functionSymbol(from), functionSymbol(to), to.Name, target, isHeld)
	if from.CallConv != to.CallConv && !scan.IsLocal(to.Linkage) {
		unsupported.Raise("%s, whose calling convention changes", name)
	}
	for _, promise := range [...]string{"speculatable", "vscale_range", "align"} {
		if old, a := from.Attrs.Get(promise), to.Attrs.Get(promise); a != nil && (old == nil || old.String() != a.String()) {
			w.Distrust(w.B.True, "attribute "+promise+" on "+name)
		}
	}
	showsAddress := func(f *ir.Function) bool { return scan.ShowsAddress(f, to.Name) }
	if to.IsDefinition() {
		checkSameBodyRules(from, to)
		if from.Signature().Equal(to.Signature()) && expectedPassing(from) != expectedPassing(to) {
			unsupported.Raise("%s, which takes or returns its values in another way", name)
		}
	} else if calls.Declaration(from) != calls.Declaration(to) && (isHeld || slices.ContainsFunc(scan.Reached(target), showsAddress)) {
		// It makes no pair of its own, and others may call it.
		w.Provided(name + " has the attributes that the target declares")
	}
}

// expectedPassing spells how a definition's values travel, whatever its calls say.
func expectedPassing(f *ir.Function) string {
	text := attr.Passing(f.RetAttrs)
	for _, p := range f.Params {
		if text += ", " + attr.Passing(p.Attrs); p.Attrs.Has("byval") {
			text += p.Attrs.Get("byval").String()
		}
	}
	return text
}

// checkOneSidedCallees holds a callee that is inlined, or that is new, to the rules of the function
// in which its code stands on the other side.
func (w *World) checkOneSidedCallees(target *ir.Function) {
	sources, targets := scan.Reached(w.Source)[1:], scan.Reached(target)[1:]
	isAmong := func(f *ir.Function, all []*ir.Function) bool {
		return slices.ContainsFunc(all, func(g *ir.Function) bool { return g.Name == f.Name })
	}
	for _, callee := range sources {
		if !isAmong(callee, targets) {
			checkSameStrings(callee, target, "the code of @"+callee.Name, isJudgedWithFlags)
			checkSamePersonality(callee, target)
		}
	}
	for _, callee := range targets {
		if !isAmong(callee, sources) {
			checkSameStrings(w.Source, callee, "the code of @"+callee.Name, isJudgedWithFlags)
			checkSamePersonality(w.Source, callee)
			checkNoUncheckedGain(w.Source, callee)
			w.Distrust(w.B.Truth(callee.Attrs.Has("speculatable")), "attribute speculatable on @"+callee.Name)
		}
	}
}

func checkSameVariable(from, to *ir.Global) {
	name := "@" + to.Name
	checkSameMetadata(from.Metadata, to.Metadata, name)
	if from.AddrSpace != to.AddrSpace {
		unsupported.Raise("%s, whose address space changes", name)
	}
	if from.Linkage == "available_externally" && to.Init == nil {
		return
	}
	if to.Init != nil && (from.Init == nil || !scan.IsTable(to) && !keepsContents(from.Init, to.Init)) {
		unsupported.Raise("%s, whose initializer changes", name)
	}
	checkSameLinkage(name, variableSymbol(from), variableSymbol(to))
	if from.Section != to.Section {
		unsupported.Raise("%s, whose section changes", name)
	}
	for _, kind := range [...]string{"thread_local", "externally_initialized"} {
		if old, a := from.Attrs.Get(kind), to.Attrs.Get(kind); old != nil && (a == nil || a.Text != old.Text) {
			unsupported.Raise("%s, whose size, alignment or kind changes", name)
		}
	}
}

// checkSameToOthers distrusts a variable that other modules see or an initializer leads to, if the target says more or
// else of it. The source need not use it, and code that no run shows may read it.
func (w *World) checkSameToOthers(from, to *ir.Global, target *ir.Function) {
	layout := w.LayoutOf(target)
	changes := to.Constant && !from.Constant || layout.AllocSize(from.Type) != layout.AllocSize(to.Type) ||
		to.Init == nil && to.Align > cmp.Or(from.Align, layout.PrefAlign(from.Type)) ||
		cmp.Or(to.Align, layout.PrefAlign(to.Type)) < cmp.Or(from.Align, layout.Align(from.Type)) || to.Attrs.Has("thread_local") != from.Attrs.Has("thread_local")
	w.Distrust(w.B.Truth(changes), "@"+to.Name+", whose size, alignment or kind changes")
	if from.Init != nil && to.Init != nil {
		w.checkSameContents(from.Init, to.Init, to.Name)
	}
}

// checkSameContents compares two initializers of a variable, part by part.
func (w *World) checkSameContents(from, to *ir.Value, name string) {
	switch {
	case keepsContents(from, to):
	case from.Kind == ir.Aggregate && to.Kind == ir.Aggregate && from.Type.Equal(to.Type):
		for i := range from.Elems {
			w.checkSameContents(from.Elems[i], to.Elems[i], name)
		}
	case hasExpression(from) && from.Type.Equal(to.Type):
		w.Provided("the constant expressions in @" + name + " keep their values")
	default:
		w.Distrust(w.B.True, "@"+name+", whose initializer changes")
	}
}

// hasExpression reports whether opt may spell a constant in ways that keepsContents cannot match.
func hasExpression(v *ir.Value) bool {
	return v.Kind == ir.Expr || slices.ContainsFunc(v.Elems, hasExpression)
}

// keepsContents reports whether a constant surely refines an earlier one, however opt spells them.
func keepsContents(from, to *ir.Value) bool {
	switch {
	case !from.Type.Equal(to.Type):
		return isAllZero(from) && isAllZero(to)
	case from.Kind == ir.Poison, from.Kind == ir.Undef && to.Kind != ir.Poison && to.Elems == nil:
		return true
	case isAllZero(from) || isAllZero(to):
		return isAllZero(from) && isAllZero(to)
	case from.Elems != nil && to.Elems != nil:
		for i := range max(len(from.Elems), len(to.Elems)) {
			// A splat has one element.
			if !keepsContents(from.Elems[i%len(from.Elems)], to.Elems[i%len(to.Elems)]) {
				return false
			}
		}
		return true
	}
	return from.String() == to.String()
}

func isAllZero(v *ir.Value) bool {
	isOther := func(x *ir.Value) bool { return !isAllZero(x) }
	return v.Kind == ir.Zero || v.Kind == ir.Scalar && v.Bits.Sign() == 0 || (v.Kind == ir.Aggregate || v.Kind == ir.Splat) && !slices.ContainsFunc(v.Elems, isOther)
}

// checkAddressStillMatters refuses a symbol whose address is newly said not to matter, though the target shows it.
func checkAddressStillMatters(from, to symbol, name string, target *ir.Function, isHeld bool) {
	shows := func(f *ir.Function) bool { return scan.ShowsAddress(f, name) }
	if to.unnamed != "" && from.unnamed == "" && (isHeld || slices.ContainsFunc(scan.Reached(target), shows)) {
		unsupported.Raise("unnamed_addr on @%s, which only the target has", name)
	}
}
