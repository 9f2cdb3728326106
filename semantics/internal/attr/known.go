package attr

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/unsupported"
)

// Check refuses the attributes of a function or call that are not modelled.
func Check(attrs ir.Attrs) {
	for _, a := range attrs {
		switch a.Name {
		case "noreturn", "denormal-fp-math", "denormal-fp-math-f32", "denormal_fpenv", "vscale_range":
		case "memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly",
			"nounwind", "willreturn", "mustprogress", "nofree", "nosync", "norecurse", "nocallback", "speculatable",
			"nocreateundeforpoison", "strictfp", "null_pointer_is_valid", "allockind", "allocsize", "convergent", "noduplicate", "nodivergencesource":
		default:
			if !Ignored(a) {
				unsupported.Raise("attribute %s", a.Name)
			}
		}
	}
}
