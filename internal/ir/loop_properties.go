package ir

import (
	"slices"
	"strings"
)

// The properties of a loop that promise something, or permit it.
const (
	MustProgress     = "llvm.loop.mustprogress"
	ParallelAccesses = "llvm.loop.parallel_accesses"
)

// LoopPermissions name the properties that let a vectorizer reorder accesses, or floating-point operations.
var LoopPermissions = [...]string{ParallelAccesses, "llvm.loop.vectorize.enable", "llvm.loop.vectorize.width"}

// LoopID returns the node of an instruction's !llvm.loop, or nil.
func (in *Instr) LoopID() *Node {
	if i := slices.IndexFunc(in.Metadata, func(m Attachment) bool { return m.Name == "llvm.loop" }); i >= 0 {
		return in.Metadata[i].Node()
	}
	return nil
}

// LoopProperties lists the properties in a loop's node that have a bearing on a verdict: those that turn on
// a promise or a permission, and those that hand one on to the loops that a pass makes of it.
func LoopProperties(id *Node) []*Node {
	return slices.DeleteFunc(slices.Clone(id.Operands()), func(n *Node) bool {
		return n == id || !n.LeadsTo(MustProgress) && !slices.ContainsFunc(LoopPermissions[:], n.LeadsTo)
	})
}

// TurnsOn reports whether a loop's property has that name, and no operand that switches it off.
func (n *Node) TurnsOn(name string) bool {
	setting := n.Operand(1).Spelling()
	return n.Operand(0).Spelling() == `!"`+name+`"` && setting != "i1 false" && (setting[0] != 'i' || !strings.HasSuffix(setting, " 0"))
}

// LeadsTo reports whether a node turns a property on, or holds one at any depth that does.
func (n *Node) LeadsTo(name string) bool {
	seen := map[*Node]bool{}
	for work := []*Node{n}; len(work) > 0; work = work[1:] {
		if next := work[0]; next.TurnsOn(name) {
			return true
		} else if !seen[next] {
			seen[next], work = true, append(work, next.Operands()...)
		}
	}
	return false
}
