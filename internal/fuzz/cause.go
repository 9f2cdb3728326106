package fuzz

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// A Cause stands for the failures that reduce to the same operations, and shows the smallest.
type Cause struct {
	// Name is the kind of failure, the operations, and what else it takes, as in
	// "value: fabs sqrt [flush]". It is the same in every run.
	Name string
	// Mutants counts the failures. InTest is set if a test has one without any mutation.
	Mutants int
	InTest  bool
	// Known is set if the campaign's list has the name.
	Known   bool
	example trial
}

// A symptom stands for the failures in which opt has changed the same operations in the same way.
// Only its first is reduced, which takes as long as trying hundreds of mutants.
type symptom struct {
	first   trial
	cause   string
	mutants int
	inTest  bool
}

// A ledger collects what the rounds find.
type ledger struct {
	sync.Mutex
	known    Known
	tally    Tally
	symptoms []*symptom
	byName   map[string]*symptom
}

// enter records a round, and returns its new symptoms.
func (l *ledger) enter(tally Tally, failures []trial) (fresh []*symptom) {
	l.Lock()
	defer l.Unlock()
	l.tally.add(tally)
	if l.byName == nil {
		l.byName = map[string]*symptom{}
	}
	for _, t := range failures {
		name := t.label()
		if t.switches == "" {
			name += t.rewrite() + features(t.source)
		}
		s := l.byName[name]
		if s == nil {
			s = &symptom{first: t}
			l.byName[name], l.symptoms, fresh = s, append(l.symptoms, s), append(fresh, s)
		}
		if t.mutations == nil {
			s.inTest = true
		} else {
			s.mutants++
		}
	}
	return fresh
}

func (l *ledger) explain(symptoms []*symptom, reduced []trial) {
	l.Lock()
	defer l.Unlock()
	for i, s := range symptoms {
		// Reading it anew lets go of its batch.
		s.first, s.cause = reduced[i].alone(), reduced[i].causeName()
	}
}

func (l *ledger) tell(progress func(*Outcome)) {
	l.Lock()
	defer l.Unlock()
	if progress != nil {
		progress(new(l.outcome()))
	}
}

func (l *ledger) outcome() Outcome {
	out, byName := Outcome{Tally: l.tally}, map[string]*Cause{}
	for _, s := range l.symptoms {
		if s.cause == "" {
			continue
		}
		c := byName[s.cause]
		if c == nil {
			c = &Cause{Name: s.cause, Known: l.known[s.cause], example: s.first}
			byName[s.cause], out.Causes = c, append(out.Causes, c)
		}
		if sizeOf(s.first.source) < sizeOf(c.example.source) {
			c.example = s.first
		}
		c.Mutants, c.InTest = c.Mutants+s.mutants, c.InTest || s.inTest
	}
	slices.SortStableFunc(out.Causes, func(a, b *Cause) int { return strings.Compare(a.example.switches, b.example.switches) })
	return out
}

// label is what a reduction must keep. Where a wrong value shows is no matter.
func (t trial) label() string {
	switch kind := t.result.Kind; {
	case t.switches != "":
		return "open point: " + t.switches
	case kind == verdict.KindCall || kind == verdict.KindMemory:
		return string(verdict.KindValue)
	default:
		return string(kind)
	}
}

func (t trial) causeName() string {
	if t.switches != "" {
		return t.label()
	}
	return strings.TrimSpace(t.label()+": "+operations(t.source, nil)) + features(t.source)
}

// rewrite names the operations that opt has taken out, and those that it has put in.
func (t trial) rewrite() string {
	if t.target == nil {
		return ""
	}
	return operations(t.source, t.target) + " => " + operations(t.target, t.source)
}

// operations lists those of f, without the instructions that the other function has too.
func operations(f, other *ir.Function) string {
	kept := map[string]*ir.Instr{}
	if other != nil {
		for in := range other.Instructions() {
			kept[in.Name] = in
		}
	}
	var names []string
	for in := range f.Instructions() {
		if name, twin := family(in), kept[in.Name]; name != "" && (twin == nil || family(twin) != name || twin.Flags != in.Flags) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}

// families gives one name to the operations that LLVM folds in one place, and none to those that
// only carry a value out of the function.
var families = map[string]string{
	"maxnum": "minnum", "fmin": "minnum", "fmax": "minnum", "maximum": "minimum", "maximumnum": "minimumnum",
	"fmuladd": "fma", "is.fpclass": "fcmp", "uitofp": "sitofp", "fptoui": "fptosi",
	"floor": "round", "ceil": "round", "rint": "round", "nearbyint": "round", "roundeven": "round", "trunc": "round",
	"exp2": "exp", "exp10": "exp", "log2": "log", "log10": "log",
	"ret": "", "br": "", "store": "",
}

var typeSuffixes = regexp.MustCompile(`(\.(nx)?(v\d+)?(b?f|i|p|ppcf)\d+)+$`)

func family(in *ir.Instr) string {
	name := in.Op
	switch {
	case name == "trunc":
		return name
	case in.Call == nil:
	case strings.HasPrefix(in.Call.Callee.Name, "llvm."):
		name = typeSuffixes.ReplaceAllString(strings.TrimPrefix(in.Call.Callee.Name[len("llvm."):], "experimental."), "")
	case in.Type.Kind == ir.VoidType:
		return ""
	default: // libm names its types by a last letter
		name = in.Call.Callee.Name
		if t := in.Type; t.Kind == ir.FloatType && t.Float != ir.Double && len(name) > 3 && strings.ContainsAny(name[len(name)-1:], "fl") {
			name = name[:len(name)-1]
		}
	}
	if shared, ok := families[name]; ok {
		return shared
	}
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r <= ' ' || r == '#' || r > '~' }), "_")
}

// features lists what f has beside its operations, of the things that folds tend to forget.
func features(f *ir.Function) string {
	found := map[string]bool{"flush": semantics.MayFlush(f)}
	var note func(v *ir.Value)
	note = func(v *ir.Value) {
		t := v.Type.Scalar()
		found["undef"] = found["undef"] || v.Kind == ir.Undef
		found["ppc_fp128"] = found["ppc_fp128"] || t.Kind == ir.FloatType && t.Float == ir.PPCFP128
		for _, elem := range v.Elems {
			note(elem)
		}
	}
	for in := range f.Instructions() {
		found["reassoc"] = found["reassoc"] || in.Flags&ir.Reassoc != 0
		for _, v := range in.Args {
			note(v)
		}
	}
	text := ""
	for _, name := range []string{"flush", "undef", "ppc_fp128", "reassoc"} {
		if found[name] {
			text += " [" + name + "]"
		}
	}
	return text
}
