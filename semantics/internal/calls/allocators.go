package calls

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/memory"
)

// allocatorFacts lists what is true of the C library's allocators. A number is that of a parameter.
var allocatorFacts = map[string]string{
	"malloc":        "allocsize(0) alloc uninitialized",
	"valloc":        "allocsize(0) alloc uninitialized",
	"calloc":        "allocsize(0,1) alloc zeroed",
	"aligned_alloc": "allocsize(1) allocalign0 alloc uninitialized aligned",
	"memalign":      "allocsize(1) allocalign0 alloc uninitialized aligned",
	"realloc":       "allocsize(1) allocptr0 realloc",
	"reallocf":      "allocsize(1) allocptr0 realloc",
	"reallocarray":  "allocsize(1,2) allocptr0 realloc",
	"free":          "allocptr0 free",
	"strdup":        "alloc",
	"strndup":       "alloc",
}

// setAsideForAllocators lets a call break the attributes of an allocator, unless they are facts.
func setAsideForAllocators(s *memory.Site, callee *ir.Function) {
	isLibrary := !callee.IsDefinition() && !callee.Attrs.Has("nobuiltin") && !s.In.Call.Attrs.Has("nobuiltin")
	check := func(attrs ir.Attrs, position string) {
		for _, a := range attrs {
			if (strings.HasPrefix(a.Name, "alloc") || a.Name == "nodivergencesource") && (!isLibrary || !isFact(callee, a, position)) {
				s.Fault(s.CallBreaks(fmt.Sprint("attribute ", a, " of @", callee.Name), s.TextNumber(position)), fault.BrokenAttribute, a.Name)
			}
		}
	}
	check(s.In.Call.Attrs, "")
	check(callee.Attrs, "")
	for i := range s.In.Call.ArgAttrs {
		if attrs := s.In.Call.AttrsOfArg(i); attrs.Has("allocptr") || attrs.Has("allocalign") {
			check(attrs, fmt.Sprint(i))
		}
	}
}

func isFact(callee *ir.Function, a ir.Attr, position string) bool {
	facts, claims := strings.Fields(allocatorFacts[callee.Name]), []string{a.Name + position}
	switch a.Name {
	case "alloc-family":
		return len(facts) > 0 && a.Text == "malloc"
	case "allockind":
		claims = strings.Split(strings.Trim(a.Text, `"`), ",")
	case "allocsize":
		claims = []string{"allocsize(" + strings.ReplaceAll(a.Text, " ", "") + ")"}
	}
	return !slices.ContainsFunc(claims, func(claim string) bool { return !slices.Contains(facts, claim) })
}
