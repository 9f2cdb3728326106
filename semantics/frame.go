package semantics

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/calls"
	"fpverify/semantics/internal/constrained"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/permission"
	"fpverify/semantics/internal/unsupported"
)

// A frame is one call of a function, and its progress.
type frame struct {
	*core.Frame
	control
	run    *Run
	world  *World
	memory *memory.Run
}

func frameOf(f *core.Frame) *frame {
	r := core.Part[Run](&f.RunParts)
	return &frame{Frame: f, run: r, world: r.world, memory: r.memory}
}

// machine serves the operations that reach beyond their own package.
type machine struct{}

func (machine) AddressOf(s *core.Site, global *ir.Value) Lane { return memory.At(s).AddressOf(global) }

func (machine) Execute(f *core.Frame, args []Value) Value {
	inner := frameOf(f)
	return inner.execute(args, inner.followControl)
}

// checkFunction refuses a definition whose attributes are not modelled.
func (f *frame) checkFunction() {
	switch {
	case f.Fn.Err != nil:
		unsupported.Raise("@%s, which could not be read", f.Fn.Name)
	case len(f.Fn.Blocks) == 0:
		unsupported.Raise("@%s, which has no body", f.Fn.Name)
	}
	attr.Check(f.Fn.Attrs)
}

// execute enters the function and runs its body, which leaves in Reached where it returns.
func (f *frame) execute(args []Value, body func() Value) Value {
	defer f.locateUnsupported()
	s := memory.At(f.At(nil))
	f.checkFunction()
	for i, p := range f.Fn.Params {
		f.Values[p.ID] = calls.ApplyAttributes(s, args[i], p.Attrs, "argument "+p.Ref())
	}
	s.MakePromises()
	result := body()
	memory.At(f.At(nil)).Leave()
	return result
}

func (f *frame) locateUnsupported() {
	r := recover()
	if u, ok := r.(*unsupported.Error); ok && u.Pos.Line == 0 {
		u.File, u.Pos = f.Fn.Module.File, f.Fn.Pos
		if f.Current.In != nil {
			u.Pos = f.Current.In.Pos
		}
	}
	if r != nil {
		panic(r)
	}
}

// step executes an instruction other than a phi or a terminator.
func (f *frame) step(in *ir.Instr) {
	f.run.executed++
	s := f.At(in)
	if f.world.isRegrouped(in) {
		f.define(in, calls.ApplyMetadata(s, f.regrouped(s)))
		return
	}
	reached, position := f.Reached, f.memory.Position
	v := s.Evaluate()
	permission.Note(s, reached, position)
	constrained.Note(s, reached)
	if f.Guide != nil {
		v = f.reconsidered(in, v)
	}
	f.define(in, calls.ApplyMetadata(s, f.traced(s, f.perturbed(s, v))))
	if in.Op == "store" {
		f.run.Stores = append(f.run.Stores, Store{in, f.Reached, s.Args[0], s.Args[1], len(f.run.Steps), len(f.run.Faults)})
	}
}

func (f *frame) define(in *ir.Instr, v Value) {
	if f.Guide != nil && len(v) > 0 {
		v = f.Guide.Value(f.Run, in, v)
	}
	if f.Sample != nil {
		v = f.Folded(v)
	}
	f.Values[in.ID] = v
	if in.Type.Kind != ir.VoidType {
		f.run.Steps = append(f.run.Steps, Step{in, f.Reached, v, len(f.run.Faults)})
		f.keepForLoopExit(in, v)
	}
}
