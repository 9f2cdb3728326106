package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/teach/explain"
	"fpverify/internal/verdict"
)

const explainHelp = `Given a type and a constant, explain decodes it: fields, class, exact value,
neighbours and spellings. The constant may be in any spelling of LLVM's, a number
as C writes it, or the type's own bits after 0x or 0b.

Given an instruction on constants, it lists every result that LLVM allows, each NaN
with the rules that allow it, and how the other NaN models differ.`

const explainExample = `  fpverify explain float 0x7f808000
  fpverify explain half 0.1
  fpverify explain 'fpext float +snan(0x1) to double'
  fpverify explain 'minnum float 1.0, +snan(0x1)' --nan=x86
  fpverify explain 'fmul half 0x0400, 0.5' --denormal=preserve-sign`

// takesConstants marks a command whose arguments may start with a minus sign.
const takesConstants = "constants"

func newExplainCommand() *cobra.Command {
	var opts verdict.Options
	var denormal string
	cmd := &cobra.Command{
		Use:               "explain {TYPE CONSTANT | INSTRUCTION}",
		Short:             "Decode a value, or list all that an operation may return",
		Long:              explainHelp,
		Example:           explainExample,
		Annotations:       map[string]string{takesConstants: "yes"},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var lines []string
			text := strings.TrimSpace(strings.Join(args, " "))
			switch t, constant := leadingType(text); {
			case t != nil && constant != "":
				lines, err = explain.Value(t, constant)
			case t != nil || !strings.Contains(text, " "):
				err = errors.New("give a type and a constant, as in `fpverify explain float 0x7f808000`, or an instruction")
			default:
				lines, err = explain.Operation(cmd.Context(), text, denormal, opts)
			}
			if err != nil {
				return err
			}
			return printLines(cmd, lines)
		},
	}
	addRunFlags(cmd, &opts, &denormal)
	return cmd
}

// leadingType splits a type off the front of text, if one is there.
func leadingType(text string) (t *ir.Type, rest string) {
	const longestType = 200
	for end := range min(len(text), longestType) + 1 {
		if end == len(text) || text[end] == ' ' {
			if t, err := ir.ParseType(text[:end]); err == nil {
				return t, strings.TrimSpace(text[end:])
			}
		}
	}
	return nil, ""
}

// addRunFlags adds the flags that settle what a single run may do.
func addRunFlags(cmd *cobra.Command, opts *verdict.Options, denormal *string) {
	cmd.Flags().SortFlags = false
	addSemanticsFlags(cmd, opts)
	for _, name := range []string{"undef-inputs", "disable-poison-input", "max-vscale"} {
		must(cmd.Flags().MarkHidden(name))
	}
	choiceFlag(cmd, "denormal", "", "denormal `mode`, in place of the function's", explain.DenormalModes(),
		func(mode string) { *denormal = mode })
}

// shieldConstants puts a space before each negative constant, so that it is not taken for a flag.
func shieldConstants(cmd *cobra.Command, args []string) {
	if cmd.Annotations[takesConstants] == "" {
		return
	}
	for i, arg := range args {
		magnitude, negative := strings.CutPrefix(strings.ToLower(arg), "-")
		name, _, _ := strings.Cut(magnitude, "(")
		named := name == "inf" || name == "infinity" || name == "qnan" || name == "snan" || strings.HasPrefix(magnitude, "nan(")
		if negative && (named || strings.IndexAny(magnitude, ".0123456789") == 0) {
			args[i] = " " + arg
		}
	}
}

func printLines(cmd *cobra.Command, lines []string) error {
	_, err := fmt.Fprintln(cmd.OutOrStdout(), display.Lines(strings.Join(lines, "\n")))
	return err
}
