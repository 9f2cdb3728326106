package semantics

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/scan"
)

// A Loop is a cycle of blocks that a function runs: its own, or one in a function that it calls.
type Loop struct {
	Function *ir.Function
	// Calls lead to the function, the outermost first.
	Calls []*ir.Instr
	// Blocks are in reverse postorder, with those of inner loops. The first is the header.
	Blocks []*ir.Block
	Inner  []*Loop
	// MustProgress is set if attributes or metadata rule out that it runs for ever without events,
	// and WillReturn if they rule out that it runs for ever at all.
	MustProgress, WillReturn bool
	// Encloses is set if its own metadata says so, which also binds all that an iteration runs.
	// IsEnclosed is set if that of a loop around it does.
	Encloses, IsEnclosed bool
}

// Phis returns those of the header.
func (l *Loop) Phis() []*ir.Instr { return phisOf(l.Blocks[0]) }

func phisOf(block *ir.Block) []*ir.Instr {
	return block.Instrs[:slices.IndexFunc(block.Instrs, func(in *ir.Instr) bool { return in.Op != "phi" })]
}

// maxNestedCalls and maxCalls limit the search for loops in callees. The loops beyond are unrolled.
const maxNestedCalls, maxCalls = 16, 2000

// LoopsOf lists the outermost loops of a function, in the order in which they start to run.
func LoopsOf(f *ir.Function) []*Loop {
	left := maxCalls
	return loopsWithin(Loop{Function: f}, &left)
}

// loopsWithin lists the loops of one call, which outer describes.
func loopsWithin(outer Loop, callsLeft *int) []*Loop {
	f := outer.Function
	outer.promise(f.Attrs)
	order := f.Blocks
	var forest *loopForest
	if len(order) > 1 {
		order = f.ReversePostorder()
		forest = findLoops(f, order)
	}
	var walk func(blocks []*ir.Block, within *loop, outer Loop) []*Loop
	walk = func(blocks []*ir.Block, within *loop, outer Loop) (all []*Loop) {
		for _, block := range blocks {
			switch l := forest.of(block); {
			case l == within:
				for _, in := range block.Instrs {
					if callee := definedCallee(in); callee != nil && len(outer.Calls) < maxNestedCalls && *callsLeft > 0 {
						*callsLeft--
						called := outer
						// Unlike willreturn, mustprogress says nothing of a callee that never returns.
						called.Function, called.Calls, called.MustProgress = callee, append(slices.Clip(outer.Calls), in), false
						called.promise(in.Call.Attrs)
						all = append(all, loopsWithin(called, callsLeft)...)
					}
				}
			case l.header == block && l.parent == within:
				found := outer
				found.Blocks, found.Encloses = l.blocks, hasProperty(l.blocks, mustProgress)
				enclosing := outer
				found.MustProgress, enclosing.IsEnclosed = outer.MustProgress || found.Encloses, outer.IsEnclosed || found.Encloses
				found.Inner = walk(l.blocks, l, enclosing)
				all = append(all, &found)
			}
		}
		return all
	}
	return walk(order, nil, outer)
}

func definedCallee(in *ir.Instr) *ir.Function {
	if in.Call == nil || in.Call.Callee.Func == nil || !scan.IsInlined(in.Call.Callee.Func) {
		return nil
	}
	return in.Call.Callee.Func
}

func (l *Loop) promise(attrs ir.Attrs) {
	l.MustProgress = l.MustProgress || attrs.Has("mustprogress")
	l.WillReturn = l.WillReturn || attrs.Has("willreturn") || attrs.Has("speculatable")
}

// propertiesOf lists what !llvm.loop says on the branches back to the first of a loop's blocks. As in LLVM,
// it counts only if they all have the same.
func propertiesOf(blocks []*ir.Block) []*ir.Node {
	var ids []*ir.Node
	for _, block := range blocks {
		if !slices.Contains(block.Succs(), blocks[0]) {
			continue
		}
		metadata := block.Instrs[len(block.Instrs)-1].Metadata
		i := slices.IndexFunc(metadata, func(m ir.Attachment) bool { return m.Name == "llvm.loop" })
		if i < 0 {
			return nil
		}
		ids = append(ids, metadata[i].Node())
	}
	if ids = slices.Compact(ids); len(ids) != 1 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(ids[0].Operands()), func(n *ir.Node) bool { return n == ids[0] })
}

func hasProperty(blocks []*ir.Block, name string) bool {
	return slices.ContainsFunc(propertiesOf(blocks), func(n *ir.Node) bool { return turnsOn(n, name) })
}

// turnsOn reports whether a property has that name, and no operand that switches it off.
func turnsOn(property *ir.Node, name string) bool {
	setting := property.Operand(1).Spelling()
	return property.Operand(0).Spelling() == `!"`+name+`"` && setting != "i1 false" && (setting[0] != 'i' || !strings.HasSuffix(setting, " 0"))
}

// MarksProgress reports whether the loop may run llvm.sideeffect, which is progress though it is no event.
func (l *Loop) MarksProgress() bool {
	marks := func(in *ir.Instr) bool { return scan.CalleeName(in) == "llvm.sideeffect" }
	return l.has(func(in *ir.Instr) bool {
		callee := definedCallee(in)
		return marks(in) || callee != nil && scan.Reaches(callee, marks)
	})
}

// Permissions spells the properties of the loop that let a vectorizer reorder its accesses or its arithmetic,
// and those that hand such a property or a promise to end on to the loops that a pass makes of it.
func (l *Loop) Permissions() (all []string) {
	for _, property := range propertiesOf(l.Blocks) {
		grants := func(text string) bool { return leadsTo(property, strings.Split(text, `"`)[0]) }
		if slices.ContainsFunc(permissions[:], grants) || !turnsOn(property, mustProgress) && grants(mustProgress) {
			all = append(all, property.Spelling())
		}
	}
	return all
}

// leadsTo reports whether a node turns a property on, or holds one at any depth that does.
func leadsTo(node *ir.Node, name string) bool {
	seen := map[*ir.Node]bool{}
	for work := []*ir.Node{node}; len(work) > 0; work = work[1:] {
		if n := work[0]; turnsOn(n, name) {
			return true
		} else if !seen[n] {
			seen[n], work = true, append(work, n.Operands()...)
		}
	}
	return false
}

const mustProgress, parallelAccesses = "llvm.loop.mustprogress", "llvm.loop.parallel_accesses"

// permissions let the vectorizer reorder accesses, and floating-point operations.
var permissions = [...]string{parallelAccesses, `llvm.loop.vectorize.enable", i1 true`, "llvm.loop.vectorize.width"}

// IsParallel reports whether the loop promises that some accesses do not depend on those of other iterations.
func (l *Loop) IsParallel() bool { return hasProperty(l.Blocks, parallelAccesses) }

// CallsMayMerge reports whether an unknown function with those attributes may be taken to do the same whenever
// it sees the same. Any other is an event.
func CallsMayMerge(attrs ir.Attrs) bool {
	effects := attr.EffectsOf(attrs)
	if attr.Promises(attrs, "nounwind") && attr.Promises(attrs, "willreturn") {
		effects[attr.ArgumentMemory] = 0
	}
	return effects.WritesNothing()
}

// isRunBy reports whether the loop is the one with that header in a frame.
func (l *Loop) isRunBy(f *frame, header *ir.Block) bool {
	at := f.Frame
	for _, call := range slices.Backward(l.Calls) {
		if at.Call != call {
			return false
		}
		at = at.Caller
	}
	return at.Caller == nil && l.Blocks[0] == header
}

// has reports whether an instruction in the loop's own blocks satisfies test.
func (l *Loop) has(test func(*ir.Instr) bool) bool {
	return slices.ContainsFunc(l.Blocks, func(block *ir.Block) bool { return slices.ContainsFunc(block.Instrs, test) })
}

// HasLoop reports whether a function, or one that it calls, has a loop.
func HasLoop(f *ir.Function) bool { return len(LoopsOf(f)) > 0 }
