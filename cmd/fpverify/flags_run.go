package main

import (
	"cmp"
	"os"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"fpverify/internal/batch"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/report"
	"fpverify/semantics"
)

// runFlags are the flags of the commands that report a verdict on each of many pairs.
type runFlags struct {
	proof         proofFlags
	advice        adviceFlags
	input         inputFlags
	link          linkFlags
	funcs         []string
	shard         batch.Shard
	bidirectional bool
	exitOnError   bool
	strict        bool

	report        report.Options
	json          bool
	format, color string
	output        string
	asAlive       bool
}

func (r *runFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&r.funcs, "func", nil, "check only the function of this `name`; may be repeated")
	r.input.register(cmd)
	r.proof.register(cmd)
	r.advice.register(cmd)
	flags.BoolVar(&r.bidirectional, "bidirectional", false, "also check that the source refines the target")
	flags.BoolVar(&r.exitOnError, "exit-on-error", false, "stop at the first invalid pair")
	flags.BoolVar(&r.strict, "strict", false, "exit with status 3 if a proof is conditional")
	flags.Var(shard(&r.shard), "shard", "check only part `I/N` of the pairs")
	flags.BoolVar(&r.json, "json", false, "same as --format=json")
	choiceFlag(cmd, "format", "text", "`kind` of report", report.Formats(), func(word string) { r.format = word })
	flags.StringVarP(&r.output, "output", "o", "", "write the report to this `file`; - is standard output")
	r.link.register(cmd)
	r.registerColor(cmd)
	flags.BoolVarP(&r.report.Quiet, "quiet", "q", false, "print verdicts, but no IR and no counterexample")
	flags.BoolVarP(&r.report.Verbose, "verbose", "v", false, "print the IR, steps, rules and time of every pair")
	cmd.MarkFlagsMutuallyExclusive("json", "format")
	cmd.MarkFlagsMutuallyExclusive("quiet", "verbose")
	addAliveFlags(cmd, r)
}

func (r *runFlags) registerColor(cmd *cobra.Command) {
	choiceFlag(cmd, "color", "auto", "`when` to colour text", []string{"auto", "always", "never"}, func(word string) { r.color = word })
}

// followUps lists the work that is done on each pair after its verdict.
func (r *runFlags) followUps() []batch.FollowUp {
	list := []batch.FollowUp{batch.CompareBaseline}
	if r.bidirectional {
		list = append(list, batch.Reverse)
	}
	if r.link.wanted {
		list = append(list, r.link.followUp(r.proof.options))
	}
	return list
}

func (r *runFlags) filter() pairs.Filter {
	names := make(pairs.Filter, len(r.funcs))
	for i, name := range r.funcs {
		names[i] = ir.ParseName(name)
	}
	return names
}

func (r *runFlags) formatName() string {
	if r.json {
		return "json"
	}
	return cmp.Or(r.format, "text")
}

func (r *runFlags) reportOptions() report.Options {
	opts, config := r.report, r.proof.options.Config
	opts.Color = r.color == "always" || r.color != "never" && r.toStdout() && !color.NoColor
	opts.LikeAlive = r.asAlive
	opts.Replay, opts.Switches = true, replaySwitches(config)
	opts.NaN = string(cmp.Or(config.NaN, semantics.Generic))
	if r.proof.options.AllNaNModels {
		opts.NaN = allNaNModels
	}
	return opts
}

func (r *runFlags) toStdout() bool { return r.output == "" || r.output == "-" }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
