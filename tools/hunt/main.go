// Command hunt looks for wrong verdicts. See docs/trust.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/signal"
	"path/filepath"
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
	var out, shard string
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
			if _, err := fmt.Sscanf(shard, "%d/%d", &options.Shard, &options.Shards); err != nil || options.Shard < 1 || options.Shard > options.Shards {
				return fmt.Errorf("--shard %s: want a part and a number of parts, as in 1/4", shard)
			}
			options.Shard--
			return run(command.Context(), args[0], options, shown, out)
		},
	}
	flags := command.Flags()
	flags.IntVarP(&options.Count, "count", "n", 1000, "number of trials")
	flags.Uint64VarP(&options.Seed, "seed", "s", 1, "seed of the random sequence")
	flags.IntVarP(&options.Jobs, "jobs", "j", runtime.NumCPU(), "trials at once")
	flags.DurationVar(&options.Timeout, "timeout", time.Second, "limit for one verdict")
	flags.BoolVar(&options.Quick, "quick", false, "leave undecided what needs an external solver or a long search")
	flags.StringVar(&options.Folder, "folder", ".", "for mutants: a folder of NAME.src.ll and NAME.tgt.ll")
	flags.StringArrayVar(&shown, "show", nil, "also print the pairs that are counted under this label, such as unknown")
	flags.StringVar(&out, "out", "", "write each pair that would be printed to a file in this folder")
	flags.StringVar(&shard, "shard", "1/1", "run one part of the trials; the parts together are the whole run")
	flags.BoolVar(&options.Unreduced, "unreduced", false, "show faults as they were found")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := command.ExecuteContext(ctx)
	if stop(); err != nil {
		os.Exit(1)
	}
}

var errFault = errors.New("some verdict is wrong")

func run(ctx context.Context, kind string, options hunt.Options, shown []string, out string) error {
	var faults, unsaved error
	counts := tally{}
	options.Report = func(finding hunt.Finding) {
		counts.add(finding)
		if finding.Fault || finding.Review || slices.Contains(shown, finding.Label) {
			unsaved = cmp.Or(unsaved, show(finding, kind, out))
		}
		if finding.Fault {
			faults = errFault
		}
	}
	start := time.Now()
	_, err := hunt.Run(ctx, kind, options)
	unprinted := counts.print(os.Stdout)
	fmt.Printf("%d refutations of the SAT solver checked; %s\n", hunt.Refutations(), time.Since(start).Round(time.Second))
	return errors.Join(err, ctx.Err(), unsaved, unprinted, faults)
}

// show prints a finding, or if there is a folder writes it there, under a name that its text decides.
func show(finding hunt.Finding, kind, folder string) error {
	text := fmt.Sprintf("; %s: %s\n%s\n", finding.Label, strings.ReplaceAll(finding.Detail, "\n", "\n; "), finding.Pair)
	if folder == "" {
		fmt.Print(text)
		return nil
	}
	path := filepath.Join(folder, fmt.Sprintf("%s-%08x.ll", kind, crc32.ChecksumIEEE([]byte(text))))
	headline, _, _ := strings.Cut(text, "\n")
	fmt.Println(path + headline)
	return errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(path, []byte(text), 0o644))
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
