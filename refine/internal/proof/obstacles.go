package proof

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/smt"
)

// inTheWay returns the end of a sentence that names the instructions on which the prover's work
// went, or "".
func (e *Encoding) inTheWay(err error) string {
	var stuck *smt.Stuck
	if e == nil || e.Src == nil || e.Tgt == nil || !errors.As(err, &stuck) {
		return ""
	}
	steps := slices.Concat(e.Src.Steps, e.Tgt.Steps)
	var names []string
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
	if names == nil {
		return ""
	}
	return "; in the way: " + strings.Join(names, ", ")
}

func operationOf(in *ir.Instr) string {
	if in.Call != nil && in.Call.Callee.Kind == ir.FuncRef {
		return "call to @" + in.Call.Callee.Func.Name
	}
	return in.Op
}
