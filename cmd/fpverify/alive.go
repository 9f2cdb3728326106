package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"fpverify/internal/batch"
	"fpverify/internal/ir"
	"fpverify/internal/system/tool"
)

// alive-tv exits with 0 on any verdict, and with these otherwise.
const (
	aliveError exitStatus = 1
	aliveBadIR exitStatus = 255
)

func aliveStatus(t batch.Totals) exitStatus {
	all := errors.Join(t.Errors...)
	_, malformed := errors.AsType[*ir.Error](all)
	switch {
	case malformed || errors.Is(all, tool.ErrFailed) || t.TriplesDiffer:
		return aliveBadIR
	case all != nil || t.Unsupported > 0:
		return aliveError
	}
	return exitProved
}

// addAliveFlags adds alive-tv's names for fpverify's options. The help leaves them out.
func addAliveFlags(cmd *cobra.Command, r *runFlags) {
	add := func(name string, value pflag.Value) *pflag.Flag {
		flag := cmd.Flags().VarPF(value, name, "", "")
		flag.Hidden = true
		return flag
	}
	addSwitch := func(name string, set func(bool)) {
		add(name, &parsedFlag{"false", "bool", func(text string) error {
			on, err := strconv.ParseBool(text)
			set(on)
			return err
		}}).NoOptDefVal = "true"
	}
	opts := &r.proof.options
	unroll := func(n int) { opts.Unroll = max(opts.Unroll, n) } // one bound serves both sides
	add("src-unroll", count(0, 0, maxUnroll, unroll))
	add("tgt-unroll", count(0, 0, maxUnroll, unroll))
	add("smt-to", count(0, 0, math.MaxInt32, func(ms int) { // 0 is no limit
		opts.Timeout = time.Duration(cmp.Or(ms, math.MaxInt32)) * time.Millisecond
	}))
	add("smt-max-mem", count(0, 0, math.MaxInt32, func(mb int) { r.proof.solver.MemoryMB = mb }))
	add("smt-bench", cmd.Flags().Lookup("dump-smt").Value)
	addSwitch("disable-undef-input", func(on bool) { opts.UndefInputs = !on })
	addSwitch("time-verify", func(on bool) { r.report.Timed = on })
	addSwitch("always-verify", func(bool) {}) // equal functions are verified anyway
}

// isRefused knows the flags of alive-tv that have no counterpart.
func isRefused(name string) bool {
	return slices.Contains([]string{
		"fail-src-ub", "tgt-is-asm", "disallow-ub-exploitation", "max-offset-in-bits", "max-sizet-in-bits",
		"smt-random-seed", "smt-stats", "smt-log", "smt-verbose", "skip-smt", "tactic-verbose",
		"report-dir", "overwrite-reports", "save-ir", "dot", "dbg", "se-verbose", "alias-stats",
		"cache", "cache-port", "assume-cache-hit", "cache-allow-version-mismatch",
	}, name)
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && isRefused(unknown.GetSpecifiedName()) {
		return fmt.Errorf("alive-tv's flag -%s cannot be honoured: fpverify has nothing like it", unknown.GetSpecifiedName())
	}
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// doubleDashes respells LLVM's flags, such as -quiet and --o, in the way that cobra reads.
func doubleDashes(root *cobra.Command, args []string) []string {
	flags := root.Flags()
	args = slices.Clone(args)
	if cmd, _, err := root.Find(args); err == nil {
		flags = cmd.Flags()
		shieldConstants(cmd, args)
	}
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		word := strings.TrimPrefix(strings.TrimPrefix(args[i], "-"), "-")
		name, _, hasValue := strings.Cut(word, "=")
		if word == args[i] || name == "" {
			continue
		}
		flag := flags.Lookup(name)
		switch {
		case len(name) == 1:
			args[i], flag = "-"+word, flags.ShorthandLookup(name)
		case flag != nil || !isShorthandWithCount(name):
			args[i] = "--" + word
		}
		if flag != nil && flag.NoOptDefVal == "" && !hasValue {
			i++ // the flag's value
		}
	}
	return args
}

// isShorthandWithCount knows the form -j4.
func isShorthandWithCount(name string) bool {
	_, err := strconv.Atoi(name[1:])
	return name[0] == 'j' && err == nil
}
