package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"fpverify/internal/verdict"
	"fpverify/semantics"
)

const (
	allNaNModels = "all"
	maxUnroll    = 1024
	maxVscale    = 256
)

// addSemanticsFlags adds the flags that settle what LLVM leaves open.
func addSemanticsFlags(cmd *cobra.Command, opts *verdict.Options) {
	var models []string
	for _, model := range semantics.NaNModels {
		models = append(models, string(model))
	}
	choiceFlag(cmd, "nan", "", "NaN `model`, if not the triple's or generic", append(models, allNaNModels), func(model string) {
		opts.NaN, opts.AllNaNModels = "", model == allNaNModels
		if !opts.AllNaNModels {
			opts.NaN = semantics.NaNModel(model)
		}
	})
	choiceFlag(cmd, "nsz", "operands", "which `zeros` nsz may flip", []string{"operands", "results"},
		func(word string) { opts.NSZResults = word == "results" })
	choiceFlag(cmd, "flush-inputs", "must", "`rule` for subnormal operands in a flushing mode", []string{"must", "may"},
		func(word string) { opts.MayFlushInputs = word == "may" })
	choiceFlag(cmd, "rewrite-flags", "outer", "which `instructions` of a rewritten expression need the flag", []string{"outer", "every"},
		func(word string) { opts.EveryFlag = word == "every" })
	choiceFlag(cmd, "vscales", "any", "which `values` vscale may have without a vscale_range", []string{"any", "power-of-two"},
		func(word string) { opts.VscalePowerOfTwo = word == "power-of-two" })
	flags := cmd.Flags()
	flags.BoolVar(&opts.UndefInputs, "undef-inputs", false, "let arguments be undef")
	flags.BoolVar(&opts.NoPoisonInputs, "disable-poison-input", false, "assume that no argument is poison, nor the memory on entry")
	flags.Var(count(semantics.DefaultUnroll, 1, maxUnroll, func(n int) { opts.Unroll = n }),
		"unroll", "follow each loop this many times")
	flags.Var(count(semantics.DefaultMaxVscale, 1, maxVscale, func(n int) { opts.MaxVscale = n }),
		"max-vscale", "check scalable vectors up to this vscale")
}

// replaySwitches spells the options that change what a single run may do.
func replaySwitches(config semantics.Config) []string {
	var switches []string
	if config.NaN != "" {
		switches = append(switches, "--nan="+string(config.NaN))
	}
	if config.NSZResults {
		switches = append(switches, "--nsz=results")
	}
	if config.MayFlushInputs {
		switches = append(switches, "--flush-inputs=may")
	}
	if config.Unroll != 0 {
		switches = append(switches, "--unroll="+strconv.Itoa(config.Unroll))
	}
	return switches
}
