package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"fpverify/internal/input/files"
	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// example prints a counterexample: the inputs, both runs, and the values that differ.
func (p *page) example(x *verdict.Example) {
	if x == nil {
		return
	}
	p.gap()
	p.line("Example:")
	if len(x.Inputs) == 0 {
		p.line("(no arguments)")
	}
	for _, input := range x.Inputs {
		p.line(display.Assignment(input.Name, input.Value))
	}
	p.environment(x.Environment)
	if x.ExtraPayload != "" {
		p.line("extra NaN payload, leading bits = " + x.ExtraPayload)
	}
	p.run("Source:", x.Source)
	p.run("Target:", x.Target)
	p.gap()
	if x.Place != "" && x.Place != "return value" {
		p.line("Compared: " + x.Place)
	}
	if x.Source.Value != nil {
		p.line("Source value: " + display.Value(*x.Source.Value))
	}
	if x.Target.Value != nil {
		p.styled(color.FgRed, "Target value: "+display.Value(*x.Target.Value))
	}
	if allowed := display.Set(x.Allowed); len(allowed) > 0 {
		p.line("Source allows:")
		p.each("  ", allowed)
	}
}

// environment prints the settings, and of many cells of memory only the first.
func (p *page) environment(settings []verdict.Setting) {
	const mostCells = 64
	cells := 0
	for _, setting := range settings {
		if setting.Cell != nil {
			cells++
		}
		if setting.Cell == nil || cells <= mostCells {
			p.line(setting.Name + " = " + setting.Value)
		}
	}
	if cells > mostCells {
		p.line(fmt.Sprintf("and %d more places in memory, which --json and --emit-test give", cells-mostCells))
	}
}

func (p *page) run(heading string, run verdict.Run) {
	p.gap()
	p.line(heading)
	for _, trip := range run.Trips {
		p.line(fmt.Sprintf("  iterations of the loop at line %d: %d", trip.Header.Instrs[0].Pos.Line, trip.Iterations))
	}
	if run.Omitted > 0 {
		p.line(fmt.Sprintf("  %d values are left out: each instruction shows its first and last ones", run.Omitted))
	}
	for _, step := range run.Steps {
		p.line(withOrigin(display.Assignment(display.Place(step.Instr), step.Value), step.Instr))
	}
	for _, choice := range run.Choices {
		p.line("  choice at " + display.Choice(choice))
	}
	if run.UB != "" {
		p.styled(color.FgRed, "UB triggered: "+run.UB)
	}
}

// replayCommands run each side that lies in a file on the inputs of the counterexample.
func replayCommands(e *Entry, switches []string) []string {
	example := e.decisive().Example
	if example == nil {
		return nil
	}
	args := []string{"--"}
	for _, input := range example.Inputs {
		literal, ok := display.Literal(input.Value)
		if !ok && input.Value.Type.Kind == ir.PointerType {
			literal = verdict.AnyObject
		} else if !ok {
			return nil
		}
		args = append(args, literal)
	}
	switches = append(slices.Clip(switches), runSwitches(e, switches)...)
	command := func(file, function string) string {
		if file == files.StdinName {
			file = files.Stdin
		} else if strings.HasPrefix(file, "-") {
			file = "./" + file
		}
		if display.Line(function) != function { // a shell would lose a final line end
			function = (&ir.Value{Kind: ir.FuncRef, Name: function}).Ref()
		}
		return display.Command(slices.Concat([]string{"fpverify", "eval", file, "--func", function}, e.Options, switches, args)...)
	}
	commands := []string{command(e.File, e.Source.Name)}
	if e.TargetFile != "" {
		commands = append(commands, command(e.TargetFile, e.Target.Name))
	}
	return slices.Compact(commands)
}

// runSwitches spells what the failing run depends on that neither the file nor the user's switches
// say: the model that --nan=all or a RUN line picked, and vscale.
func runSwitches(e *Entry, given []string) (switches []string) {
	result := e.decisive()
	if model := "--nan=" + result.NaN; result.NaN != "" && result.NaN != string(semantics.Generic) && !slices.Contains(given, model) {
		switches = append(switches, model)
	}
	for _, setting := range result.Example.Environment {
		if setting.Name == "vscale" {
			switches = append(switches, "--vscale="+setting.Value)
		}
	}
	return switches
}
