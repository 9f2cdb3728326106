package fuzz

import (
	"regexp"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
	"fpverify/smt"
)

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

// themes are the causes that show through any operation, so that their operations tell nothing.
var themes = []struct {
	name string
	fits func(t trial, x *verdict.Example) bool
}{
	{"one choice becomes two", func(_ trial, x *verdict.Example) bool { return x.Cause.Kind == verdict.UntiedChoices }},
	{"minnum is taken to pass over a signalling NaN", func(_ trial, x *verdict.Example) bool {
		return slices.ContainsFunc(x.Target.Choices, func(c verdict.Choice) bool { return c.Kind == verdict.Signalled && family(c.Instr) == "minnum" })
	}},
	{"a negation moves across a flush to +0", func(t trial, _ *verdict.Example) bool {
		return flushesToPlusZero(t.source) && (strings.Contains(t.rewrite(), "fneg") || strings.Contains(t.rewrite(), "fsub"))
	}},
	{"an odd encoding of x86_fp80", func(_ trial, x *verdict.Example) bool {
		return slices.ContainsFunc(x.Inputs, func(in verdict.Named) bool { return slices.ContainsFunc(in.Value.Scalars(), isOddX87) })
	}},
}

func isOddX87(v verdict.Value) bool {
	if !v.Type.Equal(ir.FloatOf(ir.X86FP80)) || v.Bits == nil {
		return false
	}
	x := softfloat.BitsOf(v.Bits)
	return x.Bit(63) != (x.Hi&0x7FFF != 0)
}

func flushesToPlusZero(f *ir.Function) bool {
	text := f.Attrs.String()
	return strings.Contains(text, "positive-zero") || strings.Contains(text, "dynamic")
}

func (t trial) causeName() string {
	label, x := t.label(), t.result.Example
	if t.switches != "" {
		return label
	}
	for _, theme := range themes {
		if x != nil && theme.fits(t, x) {
			return "any: " + theme.name
		}
	}
	switch {
	case x != nil && x.Place == "errno":
		label = x.Place
	case t.result.Kind == verdict.KindFlags: // which flag is no matter
		return label + ": " + operations(t.source, nil)
	}
	return strings.TrimSpace(label+": "+operations(t.source, nil)) + features(t.source)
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
	case name == "fsub" && isZero(in.Args[0]):
		return "fneg"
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

func isZero(v *ir.Value) bool {
	if len(v.Elems) > 0 {
		return slices.ContainsFunc(v.Elems, isZero)
	}
	return v.Kind == ir.Zero || v.Kind == ir.Scalar && semantics.ClassOf(v.Type, v.Bits)&smt.Zero != 0
}

// features lists what f has beside its operations, of the things that folds tend to forget.
func features(f *ir.Function) string {
	found := map[string]bool{"flush": semantics.MayFlush(f), "to +0": flushesToPlusZero(f), "nofpclass": strings.Contains(f.String(), "nofpclass(")}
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
	var names []string
	for _, name := range []string{"flush", "to +0", "nofpclass", "undef", "ppc_fp128", "reassoc"} {
		if found[name] {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return " [" + strings.ReplaceAll(strings.Join(names, ", "), ", to", " to") + "]"
}
