package refine

import (
	"cmp"
	"fmt"

	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

func sameInterface(task proof.Task, rest proof.Rest) proof.Outcome {
	if change := interfaceChange(task.Source, task.Target); change != "" {
		return task.Undecided(nil, &semantics.Unsupported{What: change})
	}
	return rest(task)
}

// interfaceChange says how a caller would have to call the target otherwise than the source, or "".
func interfaceChange(source, target *ir.Function) string {
	if from, to := source.Signature(), target.Signature(); !from.Equal(to) {
		return fmt.Sprintf("the signature changes from %s to %s", from, to)
	}
	if source.CallConv != target.CallConv {
		return fmt.Sprintf("the calling convention changes from %s to %s", cmp.Or(source.CallConv, "ccc"), cmp.Or(target.CallConv, "ccc"))
	}
	from, to := semantics.Passing(source.RetAttrs), semantics.Passing(target.RetAttrs)
	for i := 0; from == to && i < len(source.Params); i++ {
		from, to = semantics.Passing(source.Params[i].Attrs), semantics.Passing(target.Params[i].Attrs)
	}
	if from != to {
		return "the signature changes in its attribute " + cmp.Or(to, from)
	}
	return ""
}
