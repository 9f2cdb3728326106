package pairs

import (
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/ir"
)

// metadataText spells the metadata that the printer leaves out. It numbers nodes as it meets them, so
// the text shows which are shared but not how a file numbers them.
type metadataText struct {
	strings.Builder
	numbers map[*ir.Node]int
}

// Passes rewrite most hints on loops all the time, and no verdict depends on those.
var loopPermissions = []string{"mustprogress", "parallel_accesses", "vectorize.enable", "vectorize.width"}

func (t *metadataText) add(owner string, attachments []ir.Attachment) {
	for _, a := range attachments {
		if !a.Opaque || ir.IsNote(a.Name) {
			continue
		}
		nodes := []*ir.Node{a.Node()}
		if a.Name == "llvm.loop" {
			nodes = slices.DeleteFunc(slices.Clone(a.Node().Operands()), func(hint *ir.Node) bool {
				return hint == a.Node() || !slices.ContainsFunc(loopPermissions, func(name string) bool { return strings.Contains(hint.Operand(0).Spelling(), name) })
			})
		}
		for _, n := range nodes {
			t.WriteString("\n" + owner + " !" + a.Name)
			t.spell(n)
		}
	}
}

func (t *metadataText) spell(n *ir.Node) {
	switch number, seen := t.numbers[n]; {
	case !n.IsTuple():
		t.WriteString(" " + n.Spelling())
	case seen:
		t.WriteString(" !" + strconv.Itoa(number))
	default:
		t.numbers[n] = len(t.numbers)
		t.WriteString(" {")
		for _, operand := range n.Operands() {
			t.spell(operand)
		}
		t.WriteString(" }")
	}
}
