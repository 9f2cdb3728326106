package opt

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"fpverify/internal/input/lit"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// Only a dump of a whole module shows its metadata and attribute groups, and opt writes one around
// each pass on each function that it is asked about. These limits keep that affordable. They count
// the bytes of the module, times the functions that are followed.
const (
	// wholeModuleCost is what may be spent on running the file itself, in place of an excerpt.
	wholeModuleCost = 100 << 10
	// calleesCost is what may be spent on following the callees' passes one by one.
	calleesCost = 500 << 10
)

// history returns the function after each pass that changed it or its callees.
//
// The versions between source and final are only proposals, since each step is proved. So it is
// sound to take them from a run on an excerpt, and to leave any of them out.
func (o Optimizer) history(ctx context.Context, run lit.Run, pair pairs.Pair, constants []string) ([]pairs.Version, error) {
	source, final := pair.Source, pair.Target
	text, followed := subject(source)
	out, err := RunStages(ctx, o.Opt, text, run,
		"-print-changed", "-print-before-changed", "-print-module-scope", "-filter-print-funcs="+strings.Join(followed, ","))
	if err != nil {
		return nil, err
	}
	var versions []pairs.Version
	own, around := pairs.Canonical(source), pairs.Context(source)
	add := func(pass string, f *ir.Function) (changed bool) {
		nextOwn, nextAround := pairs.Canonical(f), pairs.Context(f)
		if changed = nextOwn != own || nextAround != around; changed {
			versions = append(versions, pairs.Version{Pass: pass, Function: f, InCallee: nextOwn == own})
		}
		own, around = nextOwn, nextAround
		return changed
	}
	for pass, dump := range dumps(out.Stderr) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// The copy lets go of all the other dumps.
		parsed, err := ir.ParseOnly(source.Module.File+" after "+pass, strings.Clone(dump), pairs.Filter{source.Name}.Takes)
		if err != nil || len(parsed.Errors) > 0 {
			continue
		}
		if f := pairs.Definition(parsed.Module, source.Name); f != nil {
			markConstant(parsed.Module, constants)
			add(pass, f)
		}
	}
	if !add("the passes that saw the rest of the module", final) && len(versions) > 0 {
		versions[len(versions)-1].Function = final
	}
	return versions, nil
}

// subject returns the text to run opt on, and the functions whose passes are followed.
func subject(f *ir.Function) (text string, followed []string) {
	excerpt := f.Excerpt()
	text, followed = excerpt.Text, excerpt.Definitions
	if whole := f.Module.Text(); len(excerpt.Shared) > 0 && len(whole)*len(followed) <= wholeModuleCost {
		return whole, followed
	}
	if excerpt.Size*len(followed) > calleesCost {
		followed = []string{f.Name}
	}
	if pairs.IsDiscardable(f) {
		excerpt.Shared = append(excerpt.Shared, &ir.Value{Kind: ir.FuncRef, Type: ir.PointerOf(f.AddrSpace), Name: f.Name})
	}
	return text + keepAlive(excerpt.Shared), followed
}

// keepAlive tells opt that symbols have users which it cannot see.
func keepAlive(symbols []*ir.Value) string {
	var list []string
	for _, v := range symbols {
		if text := v.String(); v.Type.AddrSpace == 0 && !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	if list == nil {
		return ""
	}
	return fmt.Sprintf("\n@llvm.compiler.used = appending global [%d x ptr] [%s], section \"llvm.metadata\"\n", len(list), strings.Join(list, ", "))
}

// dumps yields each new text of the module in the output of -print-changed, with the pass that made it.
// A pass that deletes its loop gets no dump, nor does one that is filtered out, so their work shows
// in the dump before the next pass.
func dumps(output string) iter.Seq2[string, string] {
	return func(yield func(pass, module string) bool) {
		var last, unseen string
		for part := range strings.SplitSeq(output, "\n*** IR ") {
			banner, module, _ := strings.Cut(part, "\n")
			pass, isAfter := strings.CutPrefix(banner, "Dump After ")
			pass, _, _ = strings.Cut(pass, " on ")
			switch {
			case strings.HasSuffix(banner, " invalidated ***"):
				unseen = cmp.Or(unseen, strings.TrimSuffix(strings.TrimPrefix(banner, "Pass "), " invalidated ***"))
				continue
			case !strings.HasPrefix(module, "; ModuleID"):
				continue
			case strings.Contains(banner, "At Start"):
				pass = "opt's reader"
			case !isAfter:
				pass = cmp.Or(unseen, "the passes on its callees")
			}
			if unseen = ""; module != last && !yield(pass, module) {
				return
			}
			last = module
		}
	}
}

// solePass returns the name of a pipeline that is a single pass, which needs no second run, or "".
func solePass(run lit.Run) string {
	name, _, _ := strings.Cut(run.Flag("passes"), "<")
	if name == "default" || strings.Contains(name, "lto") || len(run.Stages) != 1 || strings.ContainsAny(run.Flag("passes"), ",(") {
		return ""
	}
	return name
}
