//go:build linux

// Bench measures fpverify on a folder of pairs, alone or beside Alive2 and SMT solvers.
//
//	go run ./tools/bench -fpverify BIN [-alive-tv BIN] [-solvers z3,cvc5] [-plot cactus.svg] FOLDER
//	go run ./tools/bench -fpverify BIN -scaling
//
// The folder holds NAME.src.ll with NAME.tgt.ll, or files with @src and @tgt, at
// any depth. The tools take turns on each module, on one core and with the same limit
// for a pair. A pair's time leaves out start-up and parsing; the total counts
// them once for each module. Times are by the clock, so the machine should be idle.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

type options struct {
	fpverify, aliveTV string
	solvers           string
	limit             time.Duration
	selection         selection
	plot, table       string
	scaling           bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	var o options
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&o.fpverify, "fpverify", "fpverify", "the `program` to measure")
	flags.StringVar(&o.aliveTV, "alive-tv", "", "also measure this `program` of Alive2")
	flags.StringVar(&o.solvers, "solvers", "", "also measure each of these comma-separated `solvers` on the plain encoding")
	flags.DurationVar(&o.limit, "timeout", time.Second, "the limit for one pair")
	flags.StringVar(&o.selection.match, "match", "", "only pairs whose MODULE@FUNCTION matches this `regexp`")
	flags.StringVar(&o.selection.list, "list", "", "only pairs in this TSV `file`, which has the columns module and function")
	flags.StringVar(&o.selection.without, "without", "", "leave out pairs with any of these comma-separated `tags` in the list's tags column")
	flags.StringVar(&o.plot, "plot", "", "draw a cactus plot in this SVG `file`")
	flags.StringVar(&o.table, "table", "", "write each pair's verdicts and times to this TSV `file`")
	flags.BoolVar(&o.scaling, "scaling", false, "take no folder, and measure growth on generated pairs")
	switch err := flags.Parse(args); {
	case err != nil:
		return err
	case o.limit <= 0:
		return errors.New("-timeout must be positive")
	case o.scaling && flags.NArg() == 0:
		return measureScaling(ctx, o.fpverify, stdout)
	case !o.scaling && flags.NArg() == 1:
		return compare(ctx, o, flags.Arg(0), stdout, stderr)
	}
	return errors.New("after the flags give one folder, or none with -scaling; see -help")
}

func compare(ctx context.Context, o options, folder string, stdout, stderr io.Writer) error {
	modules, err := findModules(folder, o.selection)
	if err != nil {
		return err
	}
	tools := []tool{fpverify{path: o.fpverify, limit: o.limit, jobs: 1, oneCore: true}}
	tallies := []tally{{name: "fpverify"}}
	if o.aliveTV != "" {
		tools, tallies = append(tools, aliveTV{o.aliveTV, o.limit}), append(tallies, tally{name: "Alive2"})
	}
	for solver := range strings.FieldsFuncSeq(o.solvers, func(r rune) bool { return r == ',' }) {
		plain := fpverify{path: o.fpverify, limit: o.limit, jobs: 1, oneCore: true, flags: []string{"--no-shortcuts", "--solver=" + solver}}
		tools, tallies = append(tools, plain), append(tallies, tally{name: solver})
	}
	for i, m := range modules {
		_, _ = fmt.Fprintf(stderr, "%d/%d %s\n", i+1, len(modules), m.name)
		for j, t := range tools {
			result, err := t.check(ctx, m)
			if err != nil {
				return err
			}
			for _, fault := range result.faults {
				_, _ = fmt.Fprintf(stderr, "%s failed on %s: %s\n", tallies[j].name, m.name, fault)
			}
			tallies[j].add(m, result, o.limit)
		}
	}
	_, err = io.WriteString(stdout, summary(tallies, o.limit))
	return errors.Join(err, save(o.plot, cactus(tallies, o.limit)), save(o.table, pairTable(modules, tallies)))
}

// save does nothing where no file was asked for.
func save(path, text string) error {
	if path == "" {
		return nil
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
