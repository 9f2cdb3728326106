package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

// Run tells what each instruction of f can give on opts.Inputs.
func Run(ctx context.Context, f *ir.Function, vscale int, opts verdict.Options) ([]string, error) {
	e, err := refine.Evaluate(ctx, f, vscale, opts)
	if err != nil {
		return nil, err
	}
	var lines []string
	for i, p := range f.Params {
		lines = append(lines, p.Type.String()+" "+p.Ref()+" = "+display.Value(opts.Inputs[i]))
	}
	if e.Vscale != 0 {
		lines = append(lines, fmt.Sprint("vscale = ", e.Vscale))
	}
	for _, step := range e.Steps {
		lines = append(lines, Code(step.Instr))
		lines = append(lines, indented(setLines(step.Set, step.Instr))...)
	}
	if e.Abridged {
		lines = append(lines, "Each instruction is shown at most --unroll times.")
	}
	for _, fault := range e.Faults {
		lines = append(lines, faultLine(fault)+" (at "+display.Place(fault.Instr)+")")
	}
	if e.Cut {
		lines = append(lines, "A loop may go on past --unroll; such runs are left out.")
	}
	if e.Returns && len(e.Result.Lanes) > 0 {
		lines = append(lines, "Returns:")
		lines = append(lines, indented(setLines(e.Result, nil))...)
	}
	return append(lines, "NaN model: "+string(e.NaN)), nil
}

// Code spells an instruction with floats that people can read, such as 1.0 for 0xH3C00.
func Code(in *ir.Instr) string {
	code := in.String()
	operands := slices.Clone(in.Args)
	for _, arg := range in.Args {
		operands = append(operands, arg.Elems...)
	}
	for _, arg := range operands {
		if arg.Kind != ir.Scalar || arg.Type.Kind != ir.FloatType {
			continue
		}
		if x, ok := unpacked(arg.Type, arg.Bits); ok {
			code = strings.Replace(code, " "+arg.Ref(), " "+readable(formatOf(arg.Type), x), 1)
		}
	}
	return code
}

// setLines is display.Set, and says where a NaN was made unless that is here.
func setLines(s verdict.Set, here *ir.Instr) []string {
	lanes := slices.Clone(s.Lanes)
	for i := range lanes {
		lanes[i].Members = slices.Clone(lanes[i].Members)
		for j, m := range lanes[i].Members {
			if m.Origin != nil && m.Origin != here {
				lanes[i].Members[j].Rules = []string{strings.Join(m.Rules, ", or ") + ", at " + display.Place(m.Origin)}
			}
		}
	}
	return display.Set(verdict.Set{Lanes: lanes})
}

func faultLine(fault verdict.Fault) string {
	if fault.Always {
		return "Undefined behaviour: " + fault.Why
	}
	return "Undefined behaviour in some runs: " + fault.Why
}

func indented(lines []string) []string {
	for i := range lines {
		lines[i] = "  " + lines[i]
	}
	return lines
}
