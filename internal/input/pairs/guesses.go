package pairs

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// Guesses are the parts of a target that its checks leave out. No refutation may rest on one.
type Guesses struct {
	// Callee, if not "", names a function with a body that the target calls, and whose heading is the source's.
	Callee string
	// Attributes is set if those of the target or of its parameters are the source's.
	Attributes bool
	// Declarations is set if a function that only the target calls may have attributes that are not shown.
	Declarations bool
}

// effects are the attributes that a pass drops as it makes a function do more.
var effects = strings.Fields(`memory readnone readonly writeonly argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly
	nounwind willreturn noreturn mustprogress nofree nosync norecurse nocallback speculatable captures nocapture noalias returned`)

// guessBehind names a guess that a refutation may rest on, or returns "". fails checks another target.
func (p Pair) guessBehind(r verdict.Result, fails func(target *ir.Function) bool) string {
	isUndefined := r.Kind == verdict.KindUB || r.Kind == verdict.KindAttributes
	switch guessed := p.Guessed; {
	case guessed.Callee != "" && r.Kind == verdict.KindUB:
		return "the signature of @" + guessed.Callee
	case guessed.Attributes && isUndefined:
		if other, differs := withoutEffects(p.Target); differs && !fails(other) {
			return "the attributes of @" + p.Target.Name
		}
	case guessed.Declarations && r.Example != nil && strings.Contains(r.Example.Place, "errno"):
		if other, callee := withPureCalls(p.Target, p.Source.Module); callee != "" && !fails(other) {
			return "the declaration of @" + callee
		}
	}
	return ""
}

func withoutEffects(f *ir.Function) (_ *ir.Function, differs bool) {
	drop := func(attrs *ir.Attrs) {
		rest := slices.DeleteFunc(slices.Clone(*attrs), func(a ir.Attr) bool { return slices.Contains(effects, a.Name) })
		*attrs, differs = rest, differs || len(rest) < len(*attrs)
	}
	f = f.Clone()
	drop(&f.Attrs)
	for _, param := range f.Params {
		drop(&param.Attrs)
	}
	return f, differs
}

// withPureCalls returns a copy of f in which a call of a bare declaration that old lacks accesses no memory.
func withPureCalls(f *ir.Function, old *ir.Module) (_ *ir.Function, callee string) {
	f = f.Clone()
	for in := range f.Instructions() {
		if in.Call == nil || in.Call.Attrs.Has("memory") {
			continue
		}
		if g := in.Call.Callee.Func; g != nil && g.Intrinsic == "" && !g.IsDefinition() && !g.Attrs.Has("memory") && !old.Has(g.Name) {
			in.Call.Attrs, callee = append(slices.Clip(in.Call.Attrs), ir.Attr{Name: "memory", Text: "none"}), g.Name
		}
	}
	return f, callee
}
