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
