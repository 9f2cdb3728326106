package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/smt"
)

// A !tbaa tag is also a promise about the accesses of callers and of unknown callees, which no run
// shows. So the target's must follow from one of the source's.

// sourceTags lists the instructions of the source that access each place, and all that have a tag.
type sourceTags struct {
	at      map[taggedPlace][]*ir.Instr
	tagged  []*ir.Instr
	implied map[[2]*ir.Node]bool
}

type taggedPlace struct{ object, offset *smt.Term }

func (s *Site) keepTypeTag(a Access) {
	known, place := core.Part[sourceTags](&s.WorldParts), taggedPlace{a.Pointer.Object, a.Pointer.Term}
	if known.at == nil {
		known.at, known.implied = map[taggedPlace][]*ir.Instr{}, map[[2]*ir.Node]bool{}
		for _, f := range scan.Reached(s.Source) {
			for in := range f.Instructions() {
				if metadataOf(in, "tbaa") != nil || metadataOf(in, "tbaa.struct") != nil {
					known.tagged = append(known.tagged, in)
				}
			}
		}
	}
	if s.Side == core.Source {
		if known.tagged != nil {
			known.at[place] = append(known.at[place], s.In)
		}
		return
	}
	if a.tbaa == nil {
		return
	}
	peers := known.at[place]
	if peers == nil {
		peers = known.tagged
	}
	if !slices.ContainsFunc(peers, func(in *ir.Instr) bool { return known.implies(in, a.tbaa) }) {
		s.Approximates(core.Omits, s.B.And(a.When, s.KnownToOthers()(a.Pointer.Object)), "metadata !tbaa that the source's access lacks")
	}
}

// implies reports whether an instruction's metadata promises no less than a tag of the other side.
func (t *sourceTags) implies(in *ir.Instr, tag *ir.Node) bool {
	own := metadataOf(in, "tbaa")
	if metadataOf(in, "tbaa.struct") != nil || own == nil {
		return metadataOf(in, "tbaa.struct") != nil
	}
	implied, known := t.implied[[2]*ir.Node{own, tag}]
	if !known {
		spell := func(t typeTag) string { return fmt.Sprint(t.offset, t.base.Spelling()) }
		wanted := spell(tagOf(tag))
		implied = slices.ContainsFunc(tagOf(own).ancestry(), func(t typeTag) bool { return spell(t) == wanted })
		t.implied[[2]*ir.Node{own, tag}] = implied
	}
	return implied
}
