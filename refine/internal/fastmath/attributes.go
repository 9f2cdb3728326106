package fastmath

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

const noSignedZeros = "no-signed-zeros-fp-math"

// standsFor lists the string attributes that give flags to all of a function's arithmetic. The
// LangRef does not define them; clang sets them together with those flags.
var standsFor = []struct {
	name  string
	flags ir.Flags
}{
	{"no-nans-fp-math", ir.NNaN}, {"no-infs-fp-math", ir.NInf}, {noSignedZeros, ir.NSZ},
	{"approx-func-fp-math", ir.AFn}, {"less-precise-fpmad", ir.Contract}, {"unsafe-fp-math", ir.RewriteFlags | ir.NSZ},
}

func isSet(f *ir.Function, name string) bool {
	a := f.Attrs.Get(name)
	return a != nil && a.Text == "true"
}

// UnderAttributes decides a pair that has "no-nans-fp-math" or its kin. The target may keep them.
// A proof that relies on the source's says so. A small pair is first tried without them.
func UnderAttributes(task proof.Task, rest proof.Rest) proof.Outcome {
	out := underOwnAttributes(task, rest)
	if out.Verdict != verdict.Invalid {
		return out
	}
	for _, in := range instructions(task.Source) {
		for _, a := range standsFor {
			lacksFlags := func(in *ir.Instr) bool { return computes(in) && a.flags&^in.Flags != 0 }
			if in.Call != nil && in.Call.Callee.Func != nil && isSet(in.Call.Callee.Func, a.name) && anyInstr(in.Call.Callee.Func, lacksFlags) {
				return proof.Open(nil, "%q on @%s is not read as flags, and may allow the mismatch", a.name, in.Call.Callee.Func.Name)
			}
		}
	}
	return out
}

func underOwnAttributes(task proof.Task, rest proof.Rest) proof.Outcome {
	var (
		granted     ir.Flags
		assumptions []string
	)
	newCallees := calledMoreOften(task.Target, task.Source)
	for _, a := range standsFor {
		lacksFlags := func(in *ir.Instr) bool { return computes(in) && a.flags&^in.Flags != 0 }
		if callee := inlinedWithout(task.Pair, a.name, lacksFlags); callee != nil {
			return task.Undecided(nil, &semantics.Unsupported{What: fmt.Sprintf("%q on a target that may have taken in @%s, which lacks it", a.name, callee.Name)})
		}
		gainsFlags := func(in *ir.Instr) bool { return worksOnFloats(in) && a.flags&^in.Flags != 0 }
		for _, callee := range newCallees {
			if isSet(callee, a.name) && !isSet(task.Source, a.name) && anyInstr(callee, gainsFlags) {
				return task.Undecided(nil, &semantics.Unsupported{What: fmt.Sprintf("a new call to @%s, which has %q", callee.Name, a.name)})
			}
		}
		switch {
		case isSet(task.Source, a.name) && anyInstr(task.Source, lacksFlags):
			granted |= a.flags
			assumptions = append(assumptions, fmt.Sprintf("%q stands for %s on each operation", a.name, a.flags))
		case !isSet(task.Source, a.name) && isSet(task.Target, a.name) && anyInstr(task.Target, gainsFlags):
			return proof.Outcome{Result: verdict.Result{Verdict: verdict.Invalid, Kind: verdict.KindFlags, Reason: fmt.Sprintf(
				"The target gains %q, which gives %s to operations that lack it.", a.name, a.flags)}}
		}
	}
	loose := proof.Pair{Source: withFlags(task.Source, computes, granted, 0), Target: task.Target}
	// mem2reg writes this attribute out as nsz on each phi, so that any value may come to have it.
	if isSet(task.Source, noSignedZeros) {
		if loose.Target = withFlags(task.Target, anyInstruction, 0, ir.NSZ); loose.Target != task.Target {
			assumptions = append(assumptions, anyValueHasNSZ)
		}
	}
	if loose == task.Pair {
		return rest(task)
	}
	if len(instructions(task.Target)) <= budget.PlainlyTried {
		plain := task.Trial().Within(smt.Quick)
		if out := rest(plain); out.Verdict.Holds() || out.Verdict == verdict.Unsupported {
			task.Record.Add(*plain.Record)
			return out
		}
	}
	if task.Pair = loose; isSet(task.Source, noSignedZeros) {
		// With no such choice on either side, code that has not changed gives the same terms.
		fixed := task.Trial()
		fixed.FixedZeros, fixed.Options.VerdictOnly = true, true
		if out := rest(fixed); out.Verdict.Holds() {
			task.Record.Add(*fixed.Record)
			return out.Assuming(assumptions...)
		}
	}
	out := rest(task)
	if out.Verdict == verdict.Invalid && isSet(task.Source, noSignedZeros) {
		if task.Source = withFlags(task.Source, passesAFloatOn, ir.NSZ, 0); task.Source != loose.Source {
			if moved := rest(task); moved.Verdict.Holds() {
				return moved.Assuming(assumptions...).Assuming(anyValueHasNSZ)
			}
			out.Encoding = nil // its terms are gone
		}
	}
	return out.Assuming(assumptions...)
}

var anyValueHasNSZ = fmt.Sprintf("%q lets any value have nsz", noSignedZeros)

// passesAFloatOn reports whether mem2reg may make a phi of an instruction, or it is as good as one.
func passesAFloatOn(in *ir.Instr) bool {
	return in.Type.Scalar().Kind == ir.FloatType && (in.Op == "phi" || in.Op == "select" || in.Op == "load" && in.Args[0].Def != nil && in.Args[0].Def.Op == "alloca")
}

// inlinedWithout returns a callee of the source that lacks an attribute which the target has, and that
// the target calls less often, if it has an instruction that satisfies test.
func inlinedWithout(p proof.Pair, attribute string, test func(*ir.Instr) bool) *ir.Function {
	if !isSet(p.Source, attribute) || !isSet(p.Target, attribute) {
		return nil
	}
	for _, callee := range calledMoreOften(p.Source, p.Target) {
		if !isSet(callee, attribute) && anyInstr(callee, test) {
			return callee
		}
	}
	return nil
}

// calledMoreOften returns the functions with a body that f has more calls to than other has.
func calledMoreOften(f, other *ir.Function) (callees []*ir.Function) {
	calls := map[string]int{}
	for _, in := range instructions(other) {
		if in.Call != nil && in.Call.Callee.Func != nil {
			calls[in.Call.Callee.Func.Name]++
		}
	}
	for _, in := range instructions(f) {
		if in.Call == nil || in.Call.Callee.Func == nil || len(in.Call.Callee.Func.Blocks) == 0 {
			continue
		}
		callee := in.Call.Callee.Func
		if calls[callee.Name]--; calls[callee.Name] < 0 {
			callees = append(callees, callee)
		}
	}
	return callees
}

// worksOnFloats reports whether an instruction does more with a float than move its bits.
func worksOnFloats(in *ir.Instr) bool {
	if in.Call == nil {
		return computes(in) || slices.Contains([]string{"fneg", "fpext", "fptrunc"}, in.Op) || in.Op == "select" && givesFloats(in.Type)
	}
	hasFloats := givesFloats(in.Type) || slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return v.Kind != ir.MetadataOp && givesFloats(v.Type) })
	return hasFloats && in.Call.Callee.Func != nil && (in.Call.Callee.Func.Intrinsic != "" || semantics.MathFunction(in) != "")
}

func anyInstruction(*ir.Instr) bool { return true }

// computes reports whether an instruction does arithmetic on floats, or compares them.
func computes(in *ir.Instr) bool {
	switch in.Op {
	case "fadd", "fsub", "fmul", "fdiv", "frem", "fcmp":
		return true
	case "call":
		return in.Type.Scalar().Kind == ir.FloatType && in.Call.Callee.Func != nil &&
			(semantics.MathFunction(in) != "" || isFlaggable(in) || isExtremum(in.Call.Callee.Func.Intrinsic))
	}
	return false
}

func isExtremum(intrinsic string) bool {
	name := strings.TrimPrefix(intrinsic, "vector.reduce.f")
	return strings.HasPrefix(name, "min") || strings.HasPrefix(name, "max")
}

// withFlags returns f, or a copy in which the instructions that satisfy test gain and lose flags.
func withFlags(f *ir.Function, test func(*ir.Instr) bool, gained, lost ir.Flags) *ir.Function {
	changes := func(in *ir.Instr) bool { return test(in) && (in.Flags|gained)&^lost != in.Flags }
	if !f.Has(changes) {
		return f
	}
	f = f.Clone()
	for in := range f.Instructions() {
		if test(in) {
			in.Flags = (in.Flags | gained) &^ lost
		}
	}
	return f
}
