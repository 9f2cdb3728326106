package semantics

import (
	"fmt"
	"slices"

	"fpverify/semantics/internal/core"
	"fpverify/smt"
)

// perturbed passes each lane of a result through the unknown functions that Scenario.Perturbations names.
func (f *frame) perturbed(s *core.Site, v Value) Value {
	if f.Perturbations == nil {
		return v
	}
	b := f.B
	for _, name := range f.Perturbations(s.In) {
		v = slices.Clone(v)
		for i, x := range v {
			moved := f.Apply(smt.Function{Name: fmt.Sprint(name, core.Detail, x.Type), Result: x.Term.Sort, Marks: Input | Approximate}, x.Term)
			if x.IsFloat() {
				moved = b.Ite(b.Or(b.IsNaN(x.Term), b.IsNaN(moved)), x.Term, moved)
			}
			v[i].Term, v[i].Encoding = moved, nil
		}
	}
	return v
}
