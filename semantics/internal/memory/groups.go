package memory

import (
	"math/bits"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
)

// An access group that a loop lists as parallel lets later passes reorder the accesses of its iterations,
// and !mmra lets them move an access past a fence. No run shows either, so the source must allow the same.

// A loopNest counts the loops round an access. parallel has a bit for each, from the outermost in, that
// may reorder it.
type loopNest struct {
	depth    int
	parallel uint64
}

// nestOf returns the nest of an instruction in a frame. It is also in the groups of the calls under way.
func (v *survey) nestOf(f *core.Frame, in *ir.Instr) (nest loopNest) {
	for groups := []*ir.Node(nil); v.hasGroups && f != nil; f, in = f.Caller, f.Call {
		if own := metadataOf(in, "llvm.access.group"); own != nil {
			groups = append(append(groups, own), own.Operands()...)
		}
		for _, loop := range slices.Backward(v.loopsRound(f.Fn, in)) {
			if nest.depth, nest.parallel = nest.depth+1, nest.parallel<<1; isParallel(loop, groups) {
				nest.parallel |= 1
			}
		}
	}
	return nest
}

func (v *survey) loopsRound(f *ir.Function, in *ir.Instr) []scan.Loop {
	if v.loops == nil {
		v.loops = map[*ir.Function]map[*ir.Instr][]scan.Loop{}
	}
	if v.loops[f] == nil {
		v.loops[f] = scan.LoopsRound(f)
	}
	return v.loops[f][in]
}

func isParallel(loop scan.Loop, groups []*ir.Node) bool {
	return slices.ContainsFunc(loop, func(latch *ir.Instr) bool {
		return slices.ContainsFunc(ir.LoopProperties(latch.LoopID()), func(property *ir.Node) bool {
			return property.TurnsOn(ir.ParallelAccesses) &&
				slices.ContainsFunc(property.Operands(), func(group *ir.Node) bool { return slices.Contains(groups, group) })
		})
	})
}

// followsFrom reports whether some of the nests are as deep as each parallel loop of this one, and all
// that are have a parallel loop there.
func (n loopNest) followsFrom(others []loopNest) bool {
	for rest := n.parallel; rest != 0; rest &= rest - 1 {
		level := bits.TrailingZeros64(rest)
		deep := slices.DeleteFunc(slices.Clone(others), func(other loopNest) bool { return other.depth <= level })
		if len(deep) == 0 || slices.ContainsFunc(deep, func(other loopNest) bool { return other.parallel>>level&1 == 0 }) {
			return false
		}
	}
	return true
}

const joinsGroup = "metadata !llvm.access.group that the source's access lacks"

// keepOrderings distrusts an access that only the target lets be reordered.
func (t *accessAudit) keepOrderings(a *Access) {
	isRelaxed := a.Instr.Ordering == "" && metadataOf(a.Instr, "mmra") != nil
	if a.nest.parallel == 0 && !isRelaxed {
		return
	}
	peers, exact := t.peersOf(a)
	if peers = slices.Clone(peers); !exact || !slices.ContainsFunc(peers, func(own *Access) bool { return own.Mode == a.Mode }) {
		peers = slices.Clone(t.all)
	}
	peers = slices.DeleteFunc(peers, func(own *Access) bool { return own.Mode != a.Mode || !t.mayStandFor(a, own) })
	var nests []loopNest
	for _, own := range peers {
		nests = append(nests, own.nest)
	}
	if !a.nest.followsFrom(nests) && (!exact || !slices.Contains(nests, a.nest) || !t.isOnlyOneThere(a)) {
		t.Distrust(a.When, joinsGroup)
	}
	if isRelaxed && (len(peers) == 0 || slices.ContainsFunc(peers, func(own *Access) bool { return !haveSame(own.Instr, a.Instr, "mmra") })) {
		t.Distrust(a.When, "metadata !mmra that the source's access lacks")
	}
}

// isOnlyOneThere reports whether no other instruction of the target makes such an access. It may then
// keep the groups of any of those that were merged into it.
func (t *accessAudit) isOnlyOneThere(a *Access) bool {
	return !slices.ContainsFunc(t.Target.Accesses, func(other Access) bool {
		return other.Instr != a.Instr && other.Mode == a.Mode && other.Pointer.Object == a.Pointer.Object
	})
}

// keepGroupsOfCalls does the same for the calls whose accesses are not known.
func (t *accessAudit) keepGroupsOfCalls() {
	if !t.hasGroups {
		return
	}
	nests := func(r *Run) (byCallee map[string][]loopNest) {
		byCallee = map[string][]loopNest{}
		for _, f := range scan.Reached(r.run.Function) {
			for in := range f.Instructions() {
				if in.Call != nil && !ShowsItsAccesses(in) {
					byCallee[scan.CalleeName(in)] = append(byCallee[scan.CalleeName(in)], t.nestOf(&core.Frame{Fn: f}, in))
				}
			}
		}
		return byCallee
	}
	old := nests(t.Source)
	for callee, all := range nests(t.Target) {
		t.Distrust(t.B.Truth(slices.ContainsFunc(all, func(n loopNest) bool { return !n.followsFrom(old[callee]) })), joinsGroup)
	}
}
