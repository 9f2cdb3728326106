package fuzz

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"

	"fpverify/internal/input/lit"
	"fpverify/internal/input/opt"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/system/tool"
	"fpverify/internal/verdict"
)

// A batch is split when opt has taken one in batchesInTime of a check's time. Only a lone function,
// which has all of that time, is said to hang.
const batchesInTime = 5

// An output is what became of one function in opt.
type output struct {
	source, target *ir.Function
	// stages holds the flags that each opt was given.
	stages [][]string
	// refusal says why the function is malformed, to us or to opt.
	refusal error
	// fault is Crash or Hang if opt gave no result, and complaint then tells more.
	fault     verdict.Kind
	complaint string
}

// optimize gives the mutants to one run of opt. If that fails, it splits them until each function
// at fault is alone, so that the others lose nothing.
func (l *lab) optimize(ctx context.Context, program tool.Tool, run lit.Run, mutants []mutant) []output {
	run = l.dialects[program].adapt(run)
	outputs := slices.Repeat([]output{{stages: run.Stages}}, len(mutants))
	all := make([]entrant, len(mutants))
	for i, m := range mutants {
		f := *m.function // other rounds share a seed
		f.Name, f.Pos = "mutant."+strconv.Itoa(i), ir.Pos{Line: 1 << 30, Col: i}
		all[i] = entrant{&f, &outputs[i]}
	}
	if len(all) == 1 {
		all[0].function.Name = mutants[0].function.Name
	}
	for pending := [][]entrant{all}; len(pending) > 0 && ctx.Err() == nil; {
		pending = append(pending[1:], l.attempt(ctx, program, run, pending[0])...)
	}
	return outputs
}

type entrant struct {
	function *ir.Function
	*output
}

// attempt runs opt once, and returns the batches that are still to be run.
func (l *lab) attempt(ctx context.Context, program tool.Tool, run lit.Run, batch []entrant) (rest [][]entrant) {
	if len(batch) == 0 {
		return nil
	}
	halves := [][]entrant{batch[:len(batch)/2], batch[len(batch)/2:]}
	text, source, err := assemble(batch, run)
	switch {
	case err != nil && len(batch) > 1:
		return halves
	case err != nil:
		batch[0].refusal = err
		return nil
	case slices.ContainsFunc(batch, isRefused):
		return [][]entrant{slices.DeleteFunc(slices.Clone(batch), isRefused)}
	}
	patience := l.Verify.Timeout
	if len(batch) > 1 {
		patience /= batchesInTime
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	out, err := opt.RunStages(limited, program, text, run, l.dialects[program].quick...)
	var parsed *ir.File
	if err == nil {
		parsed, err = ir.Parse("mutant after opt", out.Stdout)
	}
	switch culprit := atErrorLine(batch, err); {
	case err == nil:
		// opt settles these as it reads a module, before any pass runs.
		source.Triple, source.Layout = parsed.Module.Triple, parsed.Module.Layout
		for _, e := range batch {
			if e.target = pairs.Definition(parsed.Module, e.function.Name); e.target == nil || e.target.Err != nil {
				e.target, e.refusal = nil, errors.New("opt's result cannot be read")
			}
		}
	case ctx.Err() != nil:
	case culprit >= 0:
		batch[culprit].refusal = err
		return [][]entrant{slices.Delete(slices.Clone(batch), culprit, culprit+1)}
	case len(batch) > 1:
		return halves
	case limited.Err() != nil:
		batch[0].fault, batch[0].complaint = Hang, fmt.Sprintf("opt was still running after %v.", patience)
	case errors.Is(err, tool.ErrFailed) && !refuses(ctx, program, text, err):
		batch[0].fault, batch[0].complaint = Crash, err.Error()
	default:
		batch[0].refusal = err
	}
	return nil
}

func isRefused(e entrant) bool { return e.refusal != nil }

// assemble writes the batch as one module, and reads that back to get each source.
func assemble(batch []entrant, run lit.Run) (text string, m *ir.Module, err error) {
	functions := make([]*ir.Function, len(batch))
	for i, e := range batch {
		functions[i] = e.function
	}
	text = edit.Text(functions...)
	parsed, err := ir.Parse("mutant", text)
	if err != nil {
		return "", nil, err
	}
	for _, e := range batch {
		if e.source = parsed.Module.Function(e.function.Name); e.source.Err != nil {
			e.refusal = e.source.Err
		}
	}
	return text, parsed.Module, run.Configure(parsed.Module)
}

var syntaxError = regexp.MustCompile(`<stdin>:(\d+):\d+: error`)

// atErrorLine returns the index of the function in which opt has met a syntax error, or -1.
func atErrorLine(batch []entrant, err error) int {
	if err == nil {
		return -1
	}
	match := syntaxError.FindStringSubmatch(err.Error())
	if match == nil {
		return -1
	}
	line, _ := strconv.Atoi(match[1])
	return slices.IndexFunc(batch, func(e entrant) bool {
		blocks := e.source.Blocks
		instrs := blocks[len(blocks)-1].Instrs
		return e.source.Pos.Line <= line && line <= instrs[len(instrs)-1].Pos.Line
	})
}

// refuses reports whether opt has failed because it takes the text for malformed.
func refuses(ctx context.Context, program tool.Tool, text string, failure error) bool {
	if exit, ok := errors.AsType[*exec.ExitError](failure); ok && exit.ExitCode() != 1 {
		return false
	}
	_, err := program.Run(ctx, text, "-disable-output")
	return err != nil
}
