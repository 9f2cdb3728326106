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
	allowed := map[string]int{}
	for _, f := range scan.Reached(source) {
		for scope, use := range scopeUses(f) {
			if len(use.declared) > 0 {
				allowed[scope.Spelling()] = max(allowed[scope.Spelling()], use.span())
			}
		}
	}
	if len(allowed) == 0 {
		return
	}
	for scope, use := range scopeUses(target) {
		if most, known := allowed[scope.Spelling()]; known && use.span() > most {
			unsupported.Raise("an alias scope that covers more iterations in the target")
		}
	}
}

// A scopeUse says where a scope is declared, and at which depths of loops it is named.
type scopeUse struct {
	declared []*ir.Block
	depths   map[string]int // the greatest, by the kind of metadata; "" for its declarations
}

// span counts the loops and the unrolled copies round the accesses of a scope, that one instance of it covers.
func (u *scopeUse) span() int {
	inside, isEntered := u.depths["alias.scope"]
	outside, isExcluded := u.depths["noalias"]
	if !isEntered || !isExcluded {
		return 0
	}
	copies := len(u.declared) - len(slices.Compact(slices.Clone(u.declared)))
	return copies + max(0, max(inside, outside)-u.depths[""])
}

func scopeUses(f *ir.Function) map[*ir.Node]*scopeUse {
	isScoped := func(m ir.Attachment) bool { return m.Name == "alias.scope" || m.Name == "noalias" }
	if !scan.HasInstr(f, func(in *ir.Instr) bool { return slices.ContainsFunc(in.Metadata, isScoped) }) {
		return nil
	}
	uses, order := map[*ir.Node]*scopeUse{}, f.ReversePostorder()
	forest := findLoops(f, order)
	note := func(scopes *ir.Node, kind string, block *ir.Block) {
		depth := 0
		for l := forest.of(block); l != nil; l = l.parent {
			depth++
		}
		for _, scope := range scopes.Operands() {
			if uses[scope] == nil {
				uses[scope] = &scopeUse{depths: map[string]int{}}
			}
			if uses[scope].depths[kind] = max(uses[scope].depths[kind], depth); kind == "" {
				uses[scope].declared = append(uses[scope].declared, block)
			}
		}
	}
	for _, block := range order {
		for _, in := range block.Instrs {
			if scan.CalleeName(in) == "llvm.experimental.noalias.scope.decl" && len(in.Args) == 1 {
				note(f.Module.Node(in.Args[0]), "", block)
			}
			for _, m := range in.Metadata {
				if isScoped(m) {
					note(m.Node(), m.Name, block)
				}
			}
		}
	}
	return uses
}
