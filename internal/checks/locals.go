package checks

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/pairs"
)

// A local is the value or block that one definition of a capture stands for.
type local struct {
	capture string
	line    int
	defined bool   // the checks show its instruction, its label or its place in the signature
	isBlock bool   // it is used as a label
	ref     string // its spelling in the rebuilt function
}

// A scope gives the captures of one function their names.
type scope struct {
	source *ir.Function
	bound  map[string]*local
	all    []*local
	// labels are those written as they are, by the name that their capture has.
	labels map[string]string
	taken  map[string]bool
}

func newScope(source *ir.Function) *scope {
	return &scope{source: source, bound: map[string]*local{}, labels: map[string]string{}, taken: map[string]bool{}}
}

// lookUp returns the local of a capture. As in FileCheck, a definition hides an earlier one.
func (s *scope) lookUp(p piece, line int) *local {
	if p.regex != "" {
		s.bound[p.name] = &local{capture: p.name, line: line}
		s.all = append(s.all, s.bound[p.name])
	}
	return s.bound[p.name]
}

// reserve keeps the names that a line spells out from being given to a capture.
func (s *scope) reserve(text string) {
	for name := range namesAfter(text, "%") {
		s.taken["%"+name] = true
	}
}

func (s *scope) addLabel(written string) {
	name, _ := cutName(written)
	s.labels[captureName(name)] = "%" + written
	s.taken["%"+written] = true
}

// resolve names every local. One that the checks never define is a label, an argument where the
// signature is left out, or the entry block where that has no label; its new label is returned.
func (s *scope) resolve(hasSignature, hasEntryLabel bool) (entry string, err error) {
	if !hasSignature {
		for _, param := range s.source.Params {
			s.taken[param.Ref()] = true
		}
	}
	original := s.sourceNames()
	for _, l := range s.all {
		switch {
		case l.defined:
			l.ref = s.fresh(original[l.capture], l.capture)
		case l.isBlock && s.labels[l.capture] != "":
			l.ref = s.labels[l.capture]
		case l.isBlock && !hasEntryLabel && (entry == "" || original[l.capture] == entry):
			entry = s.fresh("", "entry")
			l.ref, original[l.capture] = entry, entry
		case !l.isBlock && !hasSignature:
			l.ref = s.argument(l.capture)
		}
		if l.ref == "" {
			return "", lineError{l.line, fmt.Errorf("nothing shows what [[%s]] is", l.capture)}
		}
	}
	return strings.TrimPrefix(entry, "%"), nil
}

// argument returns the one parameter that a capture is named after, or "".
func (s *scope) argument(capture string) string {
	params := slices.DeleteFunc(slices.Clone(s.source.Params), func(p *ir.Param) bool { return captureName(p.Name) != capture })
	if len(s.source.Params) == 1 {
		params = s.source.Params
	}
	if len(params) != 1 {
		return ""
	}
	return params[0].Ref()
}

// sourceNames maps captures to the source's own names, so that a report reads like the test.
func (s *scope) sourceNames() map[string]string {
	names := make(map[string]string)
	add := func(v *ir.Value) {
		if v.Name != "" && !isNumber(v.Name) {
			names[captureName(v.Name)] = v.Ref()
		}
	}
	for instr := range pairs.Instructions(s.source) {
		add(&instr.Value)
	}
	for _, param := range s.source.Params {
		add(&param.Value)
	}
	return names
}

func (s *scope) fresh(preferred, capture string) string {
	ref := preferred
	for n := 0; ref == "" || s.taken[ref]; n++ {
		if ref = "%" + strings.ToLower(capture); n > 0 {
			ref += fmt.Sprint(".", n)
		}
	}
	s.taken[ref] = true
	return ref
}
