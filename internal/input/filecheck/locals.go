package filecheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// A local is the value or block that one definition of a capture stands for.
type local struct {
	capture string
	regex   string
	line    int
	lead    string // the text before the capture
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
	types  map[string]string
	taken  map[string]bool
}

func newScope(source *ir.Function, types map[string]string) *scope {
	return &scope{source: source, types: types, bound: map[string]*local{}, labels: map[string]string{}, taken: map[string]bool{}}
}

// lookUp returns the local of a capture. As in FileCheck, a definition hides an earlier one.
func (s *scope) lookUp(p piece, line int) *local {
	if p.regex != "" {
		s.bound[p.name] = &local{capture: p.name, regex: p.regex, line: line, lead: p.text}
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

// resolve names every local. One that the checks never define is a label, a type, an argument where
// the signature is left out, or the entry block where that has no label; its new label is returned.
func (s *scope) resolve(hasSignature, hasEntryLabel, generated bool) (entry string, err error) {
	var params []*ir.Param
	if !hasSignature {
		params = s.source.Params
	}
	for _, param := range params {
		s.taken[param.Ref()] = true
	}
	original := s.sourceNames()
	var strays []*local
	for _, l := range s.all {
		switch {
		case l.defined:
			l.ref = s.fresh(original[l.capture], l.capture)
		case l.isBlock && s.labels[l.capture] != "":
			l.ref = s.labels[l.capture]
		case l.isBlock && !hasEntryLabel && entry == "":
			entry = s.fresh("", "entry")
			l.ref = entry
		case !l.isBlock:
			named := onlyParam(params, func(p *ir.Param) bool { return captureName(p.Name) == l.capture && admits(l.regex, p.Ref()) })
			l.ref = cmp.Or(named, s.types[l.capture])
		}
		if !l.defined && l.ref != entry && !admits(l.regex, l.ref) {
			l.ref = ""
		}
		if l.ref == "" {
			strays = append(strays, l)
		}
	}
	// An update of the checks keeps the names of captures, so an argument may bear an older value's.
	// It is known only if no other argument is left that could stand there. A person may have meant
	// any value, so that is no help in hand-written checks that define one.
	guess := generated || !slices.ContainsFunc(s.all, func(l *local) bool { return l.defined })
	for _, stray := range strays {
		stray.ref = onlyParam(params, func(p *ir.Param) bool { return stray.mayBe(p) && admits(stray.regex, p.Ref()) && !s.names(p) })
		if stray.ref == "" || !guess {
			return "", lineError{stray.line, unknownCapture(stray.capture)}
		}
	}
	return strings.TrimPrefix(entry, "%"), nil
}

func unknownCapture(name string) error { return fmt.Errorf("nothing shows what [[%s]] is", name) }

// onlyParam returns the name of the one parameter that fits, or "".
func onlyParam(params []*ir.Param, fits func(*ir.Param) bool) string {
	i := slices.IndexFunc(params, fits)
	if i < 0 || slices.ContainsFunc(params[i+1:], fits) {
		return ""
	}
	return params[i].Ref()
}

// names reports whether a capture already stands for the parameter.
func (s *scope) names(p *ir.Param) bool {
	return slices.ContainsFunc(s.all, func(l *local) bool { return l.ref == p.Ref() })
}

// mayBe rules out a parameter whose type does not stand before the capture. A second operand has none.
func (l *local) mayBe(p *ir.Param) bool {
	return !l.isBlock && (l.lead == ", " || strings.Contains(l.lead, p.Type.String()+" "))
}

// sourceNames maps captures to the source's own names, so that a report reads like the test.
func (s *scope) sourceNames() map[string]string {
	names := make(map[string]string)
	add := func(v *ir.Value) {
		if v.Name != "" && !pairs.IsNumber(v.Name) {
			names[captureName(v.Name)] = v.Ref()
		}
	}
	for instr := range s.source.Instructions() {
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
