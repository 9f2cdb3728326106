package proof

import (
	"errors"
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// obstacles names the instructions on which the prover's work went.
func (e *Encoding) obstacles(err error) (names []string) {
	var stuck *smt.Stuck
	if e == nil || e.Src == nil || e.Tgt == nil || !errors.As(err, &stuck) {
		return nil
	}
	steps := slices.Concat(e.Src.Steps, e.Tgt.Steps)
	for _, t := range stuck.On {
		i := slices.IndexFunc(steps, func(s semantics.Step) bool {
			return slices.ContainsFunc(s.Value, func(l semantics.Lane) bool { return l.Term != nil && smt.Unsigned(l.Term) == t })
		})
		if i < 0 {
			continue
		}
		in, side := steps[i].Instr, "source"
		if i >= len(e.Src.Steps) {
			side = "target"
		}
		if name := fmt.Sprintf("the %s's %s at line %d", side, operationOf(in), in.Pos.Line); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func operationOf(in *ir.Instr) string {
	if in.Call != nil && in.Call.Callee.Kind == ir.FuncRef {
		return "call to @" + in.Call.Callee.Func.Name
	}
	return in.Op
}
