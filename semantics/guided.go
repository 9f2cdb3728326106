package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/smt"
)

type (
	// A Guide steers a run of the source.
	Guide = core.Guide
	// Progress is a run under way, as a Guide sees it.
	Progress = core.Run
)

// RunGuided runs the source once more, under a guide.
func (w *World) RunGuided(g Guide) (_ *Run, err error) {
	defer unsupported.Catch(&err)
	defer libm.Aside(w.World, Source)()
	w.Induction.dropSource()
	top := w.topFrame(w.Source, Source, core.RunKey.With(int(Source)))
	top.Guide = g
	top.run.Result, top.run.Returns = top.execute(top.ownArguments(), top.followControl), top.Reached
	return top.run, nil
}

// matchJoin shows the guide, as if it were a value, the version of the memory that edges are merged into.
func (f *frame) matchJoin(joined edge, edges ...edge) {
	parts := make([]memory.State, len(edges))
	for i, e := range edges {
		parts[i] = e.State
	}
	defer func(reached *smt.Term) { f.Reached = reached }(f.Reached)
	f.Reached = joined.Taken
	f.memory.RenameJoin(joined.State, parts, func(version Lane) Lane {
		if f.run.Joins = append(f.run.Joins, version); f.Guide != nil {
			return f.Guide.Value(f.Run, &ir.Instr{}, Value{version})[0]
		}
		return version
	})
}

// reconsidered returns the result of arithmetic, with the lanes computed again for which the guide
// regrets its choices.
func (f *frame) reconsidered(in *ir.Instr, v Value) Value {
	op := in.Op
	if in.Call != nil {
		op = scan.IntrinsicName(scan.CalleeName(in))
	}
	if !slices.Contains([]string{"fadd", "fsub", "fmul", "fdiv", "frem", "fpext", "fptrunc", "llvm.fma", "llvm.fmuladd", "llvm.sqrt"}, op) || in.Op == "invoke" {
		return v
	}
	return f.Guide.Reconsider(v, func() Value { return f.At(in).Evaluate() })
}

// passesOn makes a join independent of the order of the blocks, and of empty ones. It sorts the edges,
// and if the block only jumps, sends each on by itself.
func (f *frame) passesOn(block *ir.Block, edges []edge) bool {
	slices.SortStableFunc(edges, func(x, y edge) int { return int(x.Taken.ID - y.Taken.ID) })
	jump := block.Instrs[0]
	if jump.Op != "br" || len(jump.Args) > 0 || f.loops != nil {
		return false
	}
	f.pending[block.Index] = nil
	for _, e := range edges {
		f.Reached, f.memory.State = e.Taken, e.State
		f.terminate(f.At(jump), block)
	}
	return true
}
