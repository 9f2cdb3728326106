package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/semantics"
)

// Operation lists every result of one instruction on constants, and how the NaN models differ.
// An intrinsic may be written as Alive2 does, as in "minnum float 1.0, +qnan".
func Operation(ctx context.Context, text, denormalMode string, opts verdict.Options) ([]string, error) {
	f, err := wrap(text)
	if err != nil {
		return nil, err
	}
	SetDenormalMode(f.Module, denormalMode)
	results := func(model semantics.NaNModel) (*verdict.Evaluation, []string, error) {
		opts.NaN = model
		e, err := refine.Evaluate(ctx, f, 0, opts)
		if err != nil {
			return nil, nil, errors.New(strings.TrimSuffix(err.Error(), " ("+f.Module.File+":2)"))
		}
		var lines []string
		for _, step := range e.Steps {
			lines = setLines(step.Set, step.Instr)
		}
		for _, fault := range e.Faults {
			lines = append(lines, faultLine(fault))
		}
		return e, lines, nil
	}
	e, allowed, err := results(opts.NaN)
	if err != nil {
		return nil, err
	}
	lines := append(operandLines(f.Blocks[0].Instrs[0]), "Results under the "+string(e.NaN)+" NaN model:")
	lines = append(lines, indented(slices.Clone(allowed))...)
	if len(e.Steps) > 0 && slices.ContainsFunc(e.Steps[0].Set.Lanes, func(s verdict.LaneSet) bool { return s.More }) {
		return lines, nil // a few members of each set cannot be compared
	}

	var groups []modelGroup
	for _, model := range semantics.NaNModels {
		if model == e.NaN {
			continue
		}
		_, other, err := results(model)
		if err != nil {
			return nil, err
		}
		groups = addModel(groups, model, difference(allowed, other))
	}
	return append(lines, groupLines(groups)...), nil
}

// wrap makes a function of an instruction. Written as a pair, it may use Alive2's notation too.
func wrap(instruction string) (*ir.Function, error) {
	instruction = strings.Join(strings.Fields(instruction), " ")
	if _, rest, named := strings.Cut(instruction, "="); named && strings.HasPrefix(instruction, "%") {
		instruction = strings.TrimSpace(rest)
	}
	const result = "%result = "
	function := "define void @f() {\n" + result + instruction + "\nret void\n}\n"
	file, err := ir.Parse("operation", function+"=>\n"+function)
	if err == nil && len(file.Errors) > 0 {
		err = file.Errors[0]
	}
	if fault, ok := errors.AsType[*ir.Error](err); ok {
		column, message := max(fault.Pos.Col-1-len(result), 0), fault.Msg
		if fault.Pos.Line != 2 {
			column, message = len(instruction), strings.Replace(message, ", found 'ret'", "", 1)
		}
		return nil, fmt.Errorf("%s\n%s\n%*s", message, instruction, column+1, "^")
	}
	if err != nil {
		return nil, err
	}
	f := file.Module.Function("f")
	if len(f.Blocks) != 1 || len(f.Blocks[0].Instrs) != 2 {
		return nil, errors.New("explain takes one instruction; `fpverify eval` runs a function")
	}
	return f, nil
}

func operandLines(in *ir.Instr) (lines []string) {
	for i, arg := range in.Args {
		if v, err := valueOf(arg); err == nil {
			lines = append(lines, fmt.Sprintf("Operand %d: %s %s", i+1, arg.Type, display.Value(v)))
		}
	}
	return lines
}

// difference returns the results that only one of two lists has, whatever rules allow them.
func difference(these, those []string) (changes []string) {
	value := func(line string) string {
		if end := strings.Index(line, "]: "); end >= 0 {
			return line[:end+1]
		}
		return line
	}
	missing := func(from []string, line string) bool {
		return !slices.ContainsFunc(from, func(other string) bool { return value(other) == value(line) })
	}
	for _, line := range these {
		if missing(those, line) {
			changes = append(changes, "- "+value(line))
		}
	}
	for _, line := range those {
		if missing(these, line) {
			changes = append(changes, "+ "+line)
		}
	}
	return changes
}

// A modelGroup holds the NaN models that make the same changes to a set of results.
type modelGroup struct{ models, changes []string }

func addModel(groups []modelGroup, model semantics.NaNModel, changes []string) []modelGroup {
	i := slices.IndexFunc(groups, func(g modelGroup) bool { return slices.Equal(g.changes, changes) })
	if i < 0 {
		i, groups = len(groups), append(groups, modelGroup{changes: changes})
	}
	groups[i].models = append(groups[i].models, string(model))
	return groups
}

func groupLines(groups []modelGroup) (lines []string) {
	if len(groups) == 1 && groups[0].changes == nil {
		return []string{"Every NaN model agrees."}
	}
	for _, g := range groups {
		heading := "Under " + strings.Join(g.models, ", ") + ":"
		if g.changes == nil {
			heading += " the same."
		}
		lines = append(append(lines, heading), indented(g.changes)...)
	}
	return lines
}
