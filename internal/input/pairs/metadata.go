package pairs

import (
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

func (t *metadataText) add(owner string, attachments []ir.Attachment) {
	for _, a := range attachments {
		if !a.Opaque || ir.IsNote(a.Name) {
			continue
		}
		nodes := []*ir.Node{a.Node()}
		if a.Name == "llvm.loop" {
			nodes = ir.LoopProperties(a.Node()) // passes rewrite the other hints all the time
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
