package semantics

import (
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/unsupported"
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
	top := w.topFrame(w.Source, Source, core.RunKey.With(int(Source)))
	top.Guide = g
	top.run.Result, top.run.Returns = top.execute(top.ownArguments(), top.followControl), top.Reached
	return top.run, nil
}
