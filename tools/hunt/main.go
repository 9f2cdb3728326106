// Command hunt looks for wrong verdicts. See docs/trust.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"fpverify/internal/hunt"
)

func main() {
	var options hunt.Options
	var shown []string
	command := &cobra.Command{
		Use:          "hunt " + strings.Join(hunt.Kinds, "|") + " | hunt replay FILE...",
		Short:        "Look for wrong verdicts; print each as a reduced pair, and then the counts",
		Args:         cobra.MinimumNArgs(1),
		SilenceUsage: true,
		RunE: func(command *cobra.Command, args []string) error {
			if args[0] == "replay" {
				return replay(command.Context(), args[1:], options.Timeout)
			}
			if err := cobra.ExactArgs(1)(command, args); err != nil {
				return err
			}
			return run(command.Context(), args[0], options, shown)
		},
	}
	flags := command.Flags()
	flags.IntVarP(&options.Count, "count", "n", 1000, "number of trials")
	flags.Uint64VarP(&options.Seed, "seed", "s", 1, "seed of the random sequence")
	flags.IntVarP(&options.Jobs, "jobs", "j", runtime.NumCPU(), "trials at once")
	flags.DurationVar(&options.Timeout, "timeout", time.Second, "limit for one verdict")
	flags.StringVar(&options.Folder, "folder", ".", "for mutants: a folder of NAME.src.ll and NAME.tgt.ll")
	flags.StringArrayVar(&shown, "show", nil, "also print the pairs that are counted under this label, such as unknown")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := command.ExecuteContext(ctx)
	if stop(); err != nil {
		os.Exit(1)
	}
}

var errFault = errors.New("some verdict is wrong")

func run(ctx context.Context, kind string, options hunt.Options, shown []string) error {
	var faults error
	options.Report = func(finding hunt.Finding) {
		if finding.Fault || finding.Review || slices.Contains(shown, finding.Label) {
			fmt.Printf("; %s: %s\n%s\n", finding.Label, strings.ReplaceAll(finding.Detail, "\n", "\n; "), finding.Pair)
		}
		if finding.Fault {
			faults = errFault
		}
	}
	start := time.Now()
	counts, err := hunt.Run(ctx, kind, options)
	total := 0
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		fmt.Printf("%8d  %s\n", counts[label], label)
		total += counts[label]
	}
	fmt.Printf("%8d  in all, in %s\n", total, time.Since(start).Round(time.Second))
	return errors.Join(err, ctx.Err(), faults)
}

func replay(ctx context.Context, paths []string, timeout time.Duration) (faults error) {
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		pair, err := hunt.ReadPair(string(text))
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		outcome := hunt.Replay(ctx, pair, timeout)
		if fmt.Printf("%s: %s. %s\n", path, outcome.Label, outcome.Detail); outcome.Fault {
			faults = errFault
		}
	}
	return faults
}
