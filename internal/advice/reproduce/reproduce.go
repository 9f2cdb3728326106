// Package reproduce writes a counterexample as a module that LLVM's own tools can run.
package reproduce

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/advice"
	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/semantics"
)

// Of returns the test for an invalid result. It fails if the sides no longer disagree in one
// module, as when they call different functions of one name.
func Of(ctx context.Context, r *verdict.Result, switches []string, opts verdict.Options) (advice.Test, error) {
	source, target := renamed(r.Source, "src"), renamed(r.Target, "tgt")
	module := ir.Together(source, target)
	file, err := ir.Parse("test", module)
	if err != nil {
		return advice.Test{}, fmt.Errorf("the sides do not fit in one module: %w", err)
	}
	opts.VerdictOnly, opts.DumpSMT = true, ""
	if again := refine.Pair(ctx, file.Module.Function("src"), file.Module.Function("tgt"), opts); again.Verdict != verdict.Invalid {
		return advice.Test{}, errors.New("with both sides in one module, the verdict is " + string(again.Verdict))
	}
	obstacle := mainObstacle(r, file.Module)
	if obstacle == "" {
		module = defineGlobals(module, file.Module) + "\n" + mainFunction(source, target, r.Example)
		obstacle = runObstacle(r)
	}
	return advice.Test{Text: header(r, switches, obstacle) + "\n" + module, Obstacle: obstacle}, nil
}

func renamed(f *ir.Function, name string) *ir.Function {
	f = f.Clone()
	f.Name, f.Linkage = name, ""
	return f
}

// mainObstacle says why no @main can be written, or returns "".
func mainObstacle(r *verdict.Result, m *ir.Module) string {
	x := r.Example
	switch {
	case x == nil:
		return "no input shows this fault"
	case x.Address == nil && (x.Place != "return value" && x.Place != "" || r.Source.Ret.Kind == ir.VoidType):
		return "the mismatch is not in a returned value, nor in memory at the return"
	case !isPlain(r.Source.Ret) && r.Source.Ret.Kind != ir.VoidType || slices.ContainsFunc(r.Source.Params, func(p *ir.Param) bool { return !isPlain(p.Type) }):
		return "the signature has a scalable vector, or a pointer that @main cannot make"
	case m.Function("main") != nil || m.Function("printf") != nil:
		return "the pair has its own @main or @printf"
	}
	return memoryOf(x).obstacle(m)
}

func isPlain(t *ir.Type) bool { return isNumbers(t) || t.Kind == ir.PointerType && t.AddrSpace == 0 }

func isNumbers(t *ir.Type) bool {
	switch t.Kind {
	case ir.VectorType, ir.ArrayType:
		return !t.Scalable && isNumbers(t.Elem)
	case ir.StructType:
		return !slices.ContainsFunc(t.Fields, func(field *ir.Type) bool { return !isNumbers(field) })
	}
	return t.Kind == ir.IntType || t.Kind == ir.FloatType
}

// runObstacle says why a run of @main may miss the fault, or returns "".
func runObstacle(r *verdict.Result) string {
	x := r.Example
	for _, f := range r.Source.Module.Functions {
		if !f.IsDefinition() && !strings.HasPrefix(f.Name, "llvm.") && (calls(r.Source, f.Name) || calls(r.Target, f.Name)) {
			return "it needs a definition of @" + f.Name
		}
	}
	unset := slices.IndexFunc(x.Environment, func(s verdict.Setting) bool { return s.Cell == nil && s.Name != verdict.RepeatingMemory })
	switch {
	case r.Kind != verdict.KindValue && r.Kind != verdict.KindMemory:
		return "a run cannot see poison, undef or undefined behaviour"
	case len(x.Target.Choices) > 0:
		return "it rests on a choice that LLVM leaves free (" + display.Choice(x.Target.Choices[0]) + ")"
	case semantics.MayFlush(r.Source):
		return "lli does not set the denormal mode"
	case unset >= 0:
		return "it rests on " + x.Environment[unset].Name
	case slices.ContainsFunc(r.Source.Module.Functions, isCalledCopy(r.Source)) || slices.ContainsFunc(r.Target.Module.Functions, isCalledCopy(r.Target)):
		return "the bytes that a copy reads are not set"
	case r.NaN == string(semantics.DropPayload):
		return "real casts may keep a NaN's payload"
	}
	return ""
}

func isCalledCopy(caller *ir.Function) func(*ir.Function) bool {
	return func(f *ir.Function) bool {
		return (strings.HasPrefix(f.Name, "llvm.memcpy") || strings.HasPrefix(f.Name, "llvm.memmove")) && calls(caller, f.Name)
	}
}

func calls(f *ir.Function, name string) bool {
	return slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Instrs, func(in *ir.Instr) bool { return in.Call != nil && in.Call.Callee.Name == name })
	})
}

// mostSettings are listed in the header. Beyond that, @.fill shows the memory.
const mostSettings = 64

// header returns the comment that opens the file.
func header(r *verdict.Result, switches []string, obstacle string) string {
	lines := []string{"@tgt does not refine @src. " + r.Reason}
	if x := r.Example; x != nil {
		lines = append(lines, "")
		for _, input := range x.Inputs {
			lines = append(lines, display.Assignment(input.Name, input.Value))
		}
		for _, setting := range x.Environment {
			if setting.Cell == nil || len(x.Environment) <= mostSettings {
				lines = append(lines, setting.Name+" = "+setting.Value)
			}
		}
		if x.Address != nil {
			lines = append(lines, "Compared: "+x.Place)
		}
		for _, allowed := range display.Set(x.Allowed) {
			lines = append(lines, "Source allows: "+allowed)
		}
		if x.Target.Value != nil {
			lines = append(lines, "Target value: "+display.Value(*x.Target.Value))
		}
	}
	lines = append(lines, "", "To check: "+display.Command(slices.Concat([]string{"fpverify"}, switches)...)+" FILE")
	if obstacle == "" {
		lines = append(lines, "To run: lli -O0 FILE prints the bits of both results, and exits with 1 as they differ.")
	} else {
		lines = append(lines, "lli need not show it: "+obstacle+".")
	}
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(strings.TrimSpace("; "+display.Line(line)) + "\n")
	}
	return b.String()
}
