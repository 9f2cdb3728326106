package loops

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

// Attributes and metadata promise things of a loop that no run shows. Those of the target's loops must be the source's.

// A progress ranks what a loop promises about its end.
type progress uint8

const (
	mayRepeatForEver progress = iota
	endsOrHasEvents
	mustEnd
)

// progressOf errs towards less for the source, and towards more for the target.
func progressOf(l *semantics.Loop, side semantics.Side, mustProgress, hasEvents bool) progress {
	switch {
	case l.WillReturn:
		return mustEnd
	case !mustProgress, side == semantics.Source && l.MarksProgress():
		return mayRepeatForEver
	case hasEvents:
		return endsOrHasEvents
	}
	return mustEnd
}

// promisesMore reports whether the target's loop promises to end where the source's need not, by itself or
// through a loop around it. hasEvents is by side.
func promisesMore(source, target *semantics.Loop, hasEvents [2]bool) bool {
	exceeds := func(from, to bool) bool {
		return progressOf(target, semantics.Target, to, hasEvents[semantics.Target]) > progressOf(source, semantics.Source, from, hasEvents[semantics.Source])
	}
	return exceeds(source.MustProgress, target.MustProgress) || exceeds(source.MustProgress || source.IsEnclosed, target.IsEnclosed)
}

func (h *head) gainsProgress() bool {
	return promisesMore(h.Loops[semantics.Source], h.Loops[semantics.Target], [2]bool{h.hasEvents(semantics.Source), h.hasEvents(semantics.Target)})
}

// gainsTermination reports whether the target may rule out endless loops that the source allows.
func gainsTermination(e *proof.Encoding) bool {
	return gainsOnSomeLoop(e.Pair, func(source, target *semantics.Loop) bool {
		return source != nil && promisesMore(source, target, [2]bool{e.Src.HasEvents(), e.Tgt.HasEvents()})
	})
}

// gainsPermission reports whether a loop of the target may be reordered in a way that the source's may not, or
// binds a call to end, which no count bears out. The heads say which loops belong together.
func gainsPermission(p proof.Pair, heads []*head) bool {
	exceeds := func(source, target *semantics.Loop) bool {
		binds := target.Encloses && mayHang(target) && (source == nil || !source.MustProgress && !source.IsEnclosed && !source.WillReturn && mayHang(source))
		return binds || slices.ContainsFunc(target.Permissions(), func(text string) bool { return source == nil || !slices.Contains(source.Permissions(), text) })
	}
	return slices.ContainsFunc(heads, func(h *head) bool { return exceeds(h.Loops[semantics.Source], h.Loops[semantics.Target]) }) ||
		gainsOnSomeLoop(p, func(source, target *semantics.Loop) bool {
			return !slices.ContainsFunc(heads, func(h *head) bool { return h.Loops[semantics.Target].Blocks[0] == target.Blocks[0] }) && exceeds(source, target)
		})
}

// mayHang reports whether a loop has a call that need not return.
func mayHang(l *semantics.Loop) bool {
	return slices.ContainsFunc(slices.Collect(instructions(l)), func(in *ir.Instr) bool {
		if in.Call == nil || in.Call.Attrs.Has("willreturn") {
			return false
		}
		callee := in.Call.Callee.Func
		return callee == nil || !callee.Attrs.Has("willreturn") && !strings.HasPrefix(callee.Name, "llvm.")
	})
}

// gainsOnSomeLoop tests each loop of the target against those of the source that it may come from: the one
// in its place if the two sides have as many, and else all. A source without loops is nil.
func gainsOnSomeLoop(p proof.Pair, gains func(source, target *semantics.Loop) bool) bool {
	targets := loopsIn(p.Target)
	if len(targets) == 0 {
		return false
	}
	sources := loopsIn(p.Source)
	if len(sources) == 0 {
		sources = []*semantics.Loop{nil}
	}
	for i, target := range targets {
		origins := sources
		if len(sources) == len(targets) {
			origins = sources[i : i+1]
		}
		if slices.ContainsFunc(origins, func(source *semantics.Loop) bool { return gains(source, target) }) {
			return true
		}
	}
	return false
}

// mayNeverEnd returns a loop of the source that neither a promise nor a counter brings to an end, or nil.
func mayNeverEnd(e *proof.Encoding) *semantics.Loop {
	for _, l := range loopsIn(e.Source) {
		if progressOf(l, semantics.Source, l.MustProgress, e.Src.HasEvents()) != mustEnd && !countsToAnEnd(l) {
			return l
		}
	}
	return nil
}

// countsToAnEnd reports whether each iteration tests a counter that must not wrap, or one that takes every
// value and so comes to its limit.
func countsToAnEnd(l *semantics.Loop) bool {
	latches := slices.DeleteFunc(slices.Clone(l.Blocks), func(b *ir.Block) bool { return !slices.Contains(b.Succs(), l.Blocks[0]) })
	if len(latches) != 1 {
		return false
	}
	inside := slices.Collect(instructions(l))
	return slices.ContainsFunc([]*ir.Block{l.Blocks[0], latches[0]}, func(block *ir.Block) bool {
		branch := block.Instrs[len(block.Instrs)-1]
		if branch.Op != "br" || len(branch.Args) == 0 || branch.Args[0].Def == nil || branch.Args[0].Def.Op != "icmp" {
			return false
		}
		test, ifEqual := branch.Args[0].Def, branch.Targets[1]
		if slices.Contains([]string{"eq", "ule", "uge", "sle", "sge"}, test.Pred) {
			ifEqual = branch.Targets[0]
		}
		for i, x := range test.Args {
			step, by := stepBehind(l, latches[0], x)
			meetsLimit := by != nil && by.Bits.Bit(0) == 1 && step.Op != "getelementptr" && !slices.Contains(inside, test.Args[1-i].Def) && !slices.Contains(l.Blocks, ifEqual)
			if meetsLimit || by != nil && by.Bits.Sign() != 0 && step.Flags&(ir.NSW|ir.NUW|ir.InBounds) != 0 {
				return true
			}
		}
		return false
	})
}

// stepBehind returns the instruction that adds a constant to a counter of the loop, and that constant, if x
// is the counter before or after the step, or its low bits.
func stepBehind(l *semantics.Loop, latch *ir.Block, x *ir.Value) (step *ir.Instr, by *ir.Value) {
	if x.Def != nil && x.Def.Op == "trunc" {
		x = x.Def.Args[0]
	}
	for _, phi := range l.Phis() {
		next := phi.Args[slices.Index(phi.Targets, latch)].Def
		if next != nil && (x.Def == phi || x.Def == next) && slices.Contains([]string{"add", "sub", "getelementptr"}, next.Op) &&
			len(next.Args) == 2 && next.Args[0].Def == phi && next.Args[1].Kind == ir.Scalar {
			return next, next.Args[1]
		}
	}
	return nil, nil
}
