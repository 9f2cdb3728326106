package semantics

import (
	"slices"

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

	cycle *scan.Cycle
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
	var forest *scan.Forest
	if len(order) > 1 {
		order = f.ReversePostorder()
		forest = scan.FindCycles(f, order)
	}
	var walk func(blocks []*ir.Block, within *scan.Cycle, outer Loop) []*Loop
	walk = func(blocks []*ir.Block, within *scan.Cycle, outer Loop) (all []*Loop) {
		for _, block := range blocks {
			switch l := forest.Of(block); {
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
			case l.Header == block && l.Parent == within:
				found := outer
				found.cycle, found.Blocks, found.Encloses = l, l.Blocks, l.Has(ir.MustProgress)
				enclosing := outer
				found.MustProgress, enclosing.IsEnclosed = outer.MustProgress || found.Encloses, outer.IsEnclosed || found.Encloses
				found.Inner = walk(l.Blocks, l, enclosing)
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

// MarksProgress reports whether the loop may run llvm.sideeffect, which is progress though it is no event.
func (l *Loop) MarksProgress() bool {
	marks := func(in *ir.Instr) bool { return scan.CalleeName(in) == "llvm.sideeffect" }
	return l.has(func(in *ir.Instr) bool {
		callee := definedCallee(in)
		return marks(in) || callee != nil && scan.Reaches(callee, marks)
	})
}

// Permissions spells the properties of the loop that let a vectorizer reorder its accesses or its arithmetic,
// and every other that matters, but for a sure promise to end.
func (l *Loop) Permissions() (all []string) {
	sure, doubtful := l.cycle.Properties()
	for _, property := range append(slices.DeleteFunc(sure, func(n *ir.Node) bool { return n.TurnsOn(ir.MustProgress) }), doubtful...) {
		all = append(all, property.Spelling())
	}
	return all
}

// IsParallel reports whether the loop promises that some accesses do not depend on those of other iterations.
func (l *Loop) IsParallel() bool { return l.cycle.Has(ir.ParallelAccesses) }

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
