package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
)

// An alias scope starts anew where it is declared. No run follows that through a loop, so the text must
// show that the target's scopes last no longer than the source's.

func checkScopesNoLonger(source, target *ir.Function) {
	allowed, isDeclared := spansIn(source, (*scopeUse).leastSpan)
	if len(isDeclared) == 0 {
		return
	}
	spans, _ := spansIn(target, (*scopeUse).greatestSpan)
	for spelling := range isDeclared {
		for i, span := range spans[spelling] {
			if most := allowed[spelling]; span > most[min(i, len(most)-1)] {
				unsupported.Raise("an alias scope that covers more iterations in the target")
			}
		}
	}
}

// spansIn lists the spans of the scopes that a function and its callees use, the greatest first. They go
// by their spelling, which is one for all that have no name.
func spansIn(root *ir.Function, span func(*scopeUse) int) (spans map[string][]int, isDeclared map[string]bool) {
	spans, isDeclared = map[string][]int{}, map[string]bool{}
	for _, f := range scan.Reached(root) {
		for scope, use := range scopeUses(f) {
			spelling := scope.Spelling()
			if spans[spelling] = append(spans[spelling], span(use)); len(use.places[""]) > 0 {
				isDeclared[spelling] = true
			}
		}
	}
	for _, all := range spans {
		slices.Sort(all)
		slices.Reverse(all)
	}
	return spans, isDeclared
}

// A scopeUse says where a scope is named.
type scopeUse struct {
	forest     *scan.Forest
	dominators *ir.DomTree
	places     map[string][]place // by the kind of metadata; "" for its declarations
}

// A place is an instruction's block, and its position there.
type place struct {
	block *ir.Block
	index int
}

// leastSpan takes any declaration to start the scope anew in each iteration of its loop.
// Within one iteration, a scope is taken to last.
func (u *scopeUse) leastSpan() int {
	for _, x := range u.places[""] {
		if slices.ContainsFunc(u.places[""], func(y place) bool { return x != y && u.dominators.Dominates(x.block, y.block) }) {
			unsupported.Raise("an alias scope that the source declares twice on one path")
		}
	}
	return u.span(func(declaration, _ place) int { return u.loopsRound(declaration.block, declaration.block) })
}

// greatestSpan counts only on a declaration that comes before the access in each iteration.
func (u *scopeUse) greatestSpan() int {
	return u.span(func(declaration, access place) int {
		if declaration.block == access.block && declaration.index > access.index || !u.dominators.Dominates(declaration.block, access.block) {
			return 0
		}
		return u.loopsRound(declaration.block, access.block)
	})
}

// span counts the loops and the unrolled copies round the accesses of a scope, that one instance of it covers.
// renews says of how many loops round an access a declaration starts each iteration with a new one.
func (u *scopeUse) span(renews func(declaration, access place) int) (most int) {
	inside, outside, declarations := u.places["alias.scope"], u.places["noalias"], u.places[""]
	if inside == nil || outside == nil {
		return 0
	}
	for _, access := range slices.Concat(inside, outside) {
		renewed := 0
		for _, declaration := range declarations {
			renewed = max(renewed, renews(declaration, access))
		}
		most = max(most, u.loopsRound(access.block, access.block)-renewed)
	}
	return most + len(declarations) - len(slices.CompactFunc(slices.Clone(declarations), func(x, y place) bool { return x.block == y.block }))
}

// loopsRound counts the loops that hold both blocks.
func (u *scopeUse) loopsRound(x, y *ir.Block) (n int) {
	for l := u.forest.Of(x); l != nil; l = l.Parent {
		if slices.Contains(l.Blocks, y) {
			n++
		}
	}
	return n
}

func scopeUses(f *ir.Function) map[*ir.Node]*scopeUse {
	isScoped := func(m ir.Attachment) bool { return m.Name == "alias.scope" || m.Name == "noalias" }
	if !f.Has(func(in *ir.Instr) bool { return slices.ContainsFunc(in.Metadata, isScoped) }) {
		return nil
	}
	uses, order := map[*ir.Node]*scopeUse{}, f.ReversePostorder()
	forest, dominators := scan.FindCycles(f, order), f.Dominators()
	note := func(scopes *ir.Node, kind string, at place) {
		for _, scope := range scopes.Operands() {
			if uses[scope] == nil {
				uses[scope] = &scopeUse{forest, dominators, map[string][]place{}}
			}
			uses[scope].places[kind] = append(uses[scope].places[kind], at)
		}
	}
	for _, block := range order {
		for i, in := range block.Instrs {
			if scan.CalleeName(in) == "llvm.experimental.noalias.scope.decl" && len(in.Args) == 1 {
				note(f.Module.Node(in.Args[0]), "", place{block, i})
			}
			for _, m := range in.Metadata {
				if isScoped(m) {
					note(m.Node(), m.Name, place{block, i})
				}
			}
		}
	}
	return uses
}
