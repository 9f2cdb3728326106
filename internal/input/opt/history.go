package opt

import (
	"context"
	"fmt"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/lit"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// history returns the function after each pass that changed it.
func (o Optimizer) history(ctx context.Context, file files.File, run lit.Run, final *ir.Function) ([]pairs.Version, error) {
	if pass, ok := solePass(run); ok {
		return []pairs.Version{{Pass: pass, Function: final}}, nil
	}
	out, err := RunStages(ctx, o.Opt, file.Text, run,
		"-print-changed=quiet", "-print-module-scope", "-filter-print-funcs="+final.Name)
	if err != nil {
		return nil, err
	}
	var versions []pairs.Version
	for _, dump := range strings.Split("\n"+out.Stderr, "\n*** IR ")[1:] {
		banner, text, _ := strings.Cut(dump, "\n")
		class, isDump := strings.CutPrefix(banner, "Dump After ")
		if !isDump {
			continue
		}
		class, _, _ = strings.Cut(class, " on ")
		parsed, err := ir.ParseOnly(file.Name+" after "+class, text, func(name string) bool { return name == final.Name })
		if err != nil {
			return nil, err
		}
		f := pairs.Definition(parsed.Module, final.Name)
		if f == nil || f.Err != nil {
			return nil, fmt.Errorf("cannot read @%s after %s", final.Name, class)
		}
		versions = append(versions, pairs.Version{Pass: class, Function: f})
	}
	return versions, nil
}

// solePass returns the name of a pipeline that is a single pass, which needs no second run.
func solePass(run lit.Run) (string, bool) {
	name, _, _ := strings.Cut(run.Flag("passes"), "<")
	standard := name == "default" || strings.Contains(name, "lto")
	return name, len(run.Stages) == 1 && name != "" && !standard && !strings.ContainsAny(run.Flag("passes"), ",(")
}
