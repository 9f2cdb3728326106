package refine

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// withCalleesApart proves a pair with unknown functions in the place of the callees that loop or
// recurse, and each of those that has changed on its own.
//
// The source with the target's callees refines the source, by the callees' proofs. The target refines
// that, since it does so whatever functions keep the attributes of the target's callees.
func withCalleesApart(task proof.Task, rest proof.Rest) proof.Outcome {
	callees := sharedCallees(task.Pair)
	if callees == nil || task.Options.Inputs != nil || task.Options.NoShortcuts {
		return rest(task)
	}
	changed, size := []proof.Pair{}, 0
	for _, c := range callees {
		if c.Source != c.Target && fullText(c.Source) != fullText(c.Target) {
			changed, size = append(changed, c), size+c.Source.Locals
		}
	}
	// A changed callee costs an assumption, which a proof of the whole does without.
	if len(changed) == 0 || size > budget.InlinedCallees {
		if apart := proveApart(task, rest, callees, changed); apart.Verdict.Holds() {
			return apart
		}
		return rest(task)
	}
	whole := rest(task)
	if whole.Verdict == verdict.Invalid || whole.Verdict.Holds() && !whole.Bounded || task.Err() != nil {
		return whole
	}
	if apart := proveApart(task, rest, callees, changed); apart.Verdict.Holds() {
		return apart
	}
	whole.Encoding = nil // its terms are gone
	return whole
}

// proveApart returns a proof with no bound, or else an outcome that does not hold.
func proveApart(task proof.Task, rest proof.Rest, callees, changed []proof.Pair) proof.Outcome {
	trial := task.Trial().Within(smt.Limited)
	trial.Options.VerdictOnly = true
	trial.Pair = proof.Pair{Source: withDeclarations(task.Source, callees), Target: withDeclarations(task.Target, callees)}
	out := rest(trial)
	for _, trial.Pair = range changed {
		if !out.Verdict.Holds() || out.Bounded || interfaceChange(trial.Source, trial.Target) != "" {
			return proof.Outcome{}
		}
		irregular := "undef"
		if task.NoPoisonInputs {
			irregular = "undef or poison"
		}
		own := withCalleesApart(trial, rest)
		if !own.Verdict.Holds() || own.Bounded {
			return proof.Outcome{}
		}
		out = out.Assuming(own.Assumes...).Assuming(fmt.Sprintf("@%s is given no %s, in its arguments or in memory", trial.Source.Name, irregular))
		out.Warnings, out.Encoding = append(out.Warnings, own.Warnings...), nil
	}
	if !out.Verdict.Holds() || out.Bounded {
		return proof.Outcome{}
	}
	task.Record.Add(*trial.Record)
	return out
}

// fullText spells a function and all that it uses, with the metadata that a module's text leaves out.
func fullText(f *ir.Function) string {
	var text strings.Builder
	text.WriteString(ir.SideText(f))
	used, _ := f.Dependencies()
	for _, g := range append(used, f) {
		for in := range g.Instructions() {
			for _, m := range in.Metadata {
				if m.Opaque && m.Name != "llvm.loop" {
					text.WriteString(m.Name + m.Node().Spelling())
				}
			}
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// sharedCallees pairs by name the functions that both sides call, and that loop, recurse or are linkonce_odr.
func sharedCallees(p proof.Pair) (shared []proof.Pair) {
	targets := calleesOf(p.Target)
	for _, source := range calleesOf(p.Source) {
		i := slices.IndexFunc(targets, func(f *ir.Function) bool { return f.Name == source.Name })
		if i >= 0 && source.Signature().Equal(targets[i].Signature()) && (repeats(source) || semantics.MayBeLessRefined(targets[i])) && !mentions(source, p.Source) && !mentions(targets[i], p.Target) &&
			actsAsUnknown(targets[i], p) {
			shared = append(shared, proof.Pair{Source: source, Target: targets[i]})
		}
	}
	return shared
}

// actsAsUnknown reports whether an unknown function can do all that a callee does. It never returns
// undef, and if its effects are limited, two calls may have one result where the callee chooses anew.
func actsAsUnknown(callee *ir.Function, p proof.Pair) bool {
	if callee.Ret.Kind == ir.VoidType {
		return true
	}
	calls := func(f *ir.Function) (n int) {
		for in := range f.Instructions() {
			if in.Call != nil && in.Call.Callee.Func != nil && in.Call.Callee.Func.Name == callee.Name {
				n++
			}
		}
		return n
	}
	isLimited := slices.ContainsFunc([]string{"memory", "readnone", "readonly", "argmemonly"}, callee.Attrs.Has)
	return (!isLimited || calls(p.Target) <= calls(p.Source)) && !mayReturnUndef(callee)
}

// mayReturnUndef reports whether an undef constant leads to the result of f.
func mayReturnUndef(f *ir.Function) bool {
	seen := map[*ir.Value]bool{}
	var leads func(v *ir.Value) bool
	leads = func(v *ir.Value) bool {
		if seen[v] {
			return false
		}
		seen[v] = true
		return v.Kind == ir.Undef || slices.ContainsFunc(v.Elems, leads) || v.Def != nil && v.Def.Op != "freeze" && slices.ContainsFunc(v.Def.Args, leads)
	}
	for in := range f.Instructions() {
		if in.Op == "ret" && !f.RetAttrs.Has("noundef") && slices.ContainsFunc(in.Args, leads) {
			return true
		}
	}
	return false
}

// calleesOf lists the functions whose bodies f's own calls run.
func calleesOf(f *ir.Function) (callees []*ir.Function) {
	for in := range f.Instructions() {
		if in.Call == nil {
			continue
		}
		if g := in.Call.Callee.Func; g != nil && semantics.RunsAsPartOfCaller(g) && len(g.Blocks) > 0 && g.Name != f.Name && !slices.Contains(callees, g) {
			callees = append(callees, g)
		}
	}
	return callees
}

// repeats reports whether f has a loop, or it or a function that it uses calls itself.
func repeats(f *ir.Function) bool {
	used, _ := f.Dependencies()
	for _, g := range append(used, f) {
		for in := range g.Instructions() {
			if in.Call != nil && in.Call.Callee.Func == g {
				return true
			}
		}
	}
	return len(semantics.LoopsOf(f)) > 0
}

// mentions reports whether f may lead back to its caller, which would make the proof circular.
func mentions(f, caller *ir.Function) bool {
	used, _ := f.Dependencies()
	return slices.ContainsFunc(used, func(g *ir.Function) bool { return g.Name == caller.Name })
}

// withDeclarations returns a copy of f that calls a declaration of the target's callee in the place of
// each of the callees. Its name is none that LLVM knows.
func withDeclarations(f *ir.Function, callees []proof.Pair) *ir.Function {
	f = f.Clone()
	for _, c := range callees {
		declared := *c.Target
		declared.Name, declared.Module, declared.Blocks, declared.Linkage = "the body of "+declared.Name, f.Module, nil, ""
		for in := range f.Instructions() {
			if in.Call != nil && in.Call.Callee.Func != nil && in.Call.Callee.Func.Name == c.Source.Name {
				in.Call.Callee.Func, in.Call.Callee.Name = &declared, declared.Name
			}
		}
	}
	return f
}
