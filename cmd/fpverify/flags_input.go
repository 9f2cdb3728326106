package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"fpverify/internal/batch"
	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
)

// inputFlags say how C and C++ become IR.
type inputFlags struct{ files.Reader }

func (in *inputFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.Clang, "clang", "", "`path` of the clang that compiles C and C++")
	cmd.Flags().StringArrayVar(&in.Flags, "clang-flag", nil, "a `flag` for clang, like those after --; may be repeated")
}

// paths returns the arguments that name files. If one is C or C++, those after "--" are clang's.
func (in *inputFlags) paths(cmd *cobra.Command, args []string) []string {
	dash := cmd.ArgsLenAtDash()
	if dash < 0 || !slices.ContainsFunc(args[:dash], files.IsSource) {
		return args
	}
	in.Flags = append(in.Flags, args[dash:]...)
	return args[:dash]
}

func isAllSource(paths []string) bool {
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool { return !files.IsSource(path) })
}

// loadEach adds a loader to the plan for each file that paths name or hold.
func (in *inputFlags) loadEach(plan *batch.Plan, paths []string, find func(context.Context, files.File) pairs.Set) (err error) {
	plan.Paths, err = files.Expand(paths)
	for _, path := range plan.Paths {
		plan.Inputs = append(plan.Inputs, func(ctx context.Context) pairs.Set {
			file, err := in.Read(ctx, path)
			if err != nil {
				return pairs.Failed(err)
			}
			return find(ctx, file)
		})
	}
	return err
}

func completeIRFiles(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return []cobra.Completion{"ll", "bc", "md", "c", "cc", "cpp"}, cobra.ShellCompDirectiveFilterFileExt
}
