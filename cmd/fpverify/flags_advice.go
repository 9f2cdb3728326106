package main

import (
	"os"

	"github.com/spf13/cobra"

	"fpverify/internal/batch"
)

// adviceFlags ask for more than a verdict: how to mend a rewrite, or how far it reaches.
type adviceFlags struct {
	suggest, widen, fastMath, allTypes bool
	testFolder                         string
}

func (a *adviceFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&a.suggest, "suggest", false, "find and prove the smallest changes that mend an invalid pair, and its precondition")
	flags.BoolVar(&a.widen, "widen", false, "find how far each assumed bound can move, and the first input that fails")
	flags.StringVar(&a.testFolder, "emit-test", "", "write each counterexample as a .ll file into this `folder`")
	flags.BoolVar(&a.allTypes, "all-types", false, "also check each pair at the other floating-point types")
	flags.BoolVar(&a.fastMath, "flags", false, "find the fast-math flags that the source needs and the target may have")
	must(cmd.MarkFlagDirname("emit-test"))
}

// extend adds the work that the flags ask for.
func (a *adviceFlags) extend(b *batch.Batch, plan *batch.Plan, adviser batch.Adviser) error {
	if a.allTypes {
		plan.Inputs = batch.AtAllTypes(plan.Inputs)
	}
	if a.suggest {
		b.FollowUps = append(b.FollowUps, adviser.Suggest)
	}
	if a.widen {
		b.FollowUps = append(b.FollowUps, adviser.Widen)
	}
	if a.fastMath {
		b.FollowUps = append(b.FollowUps, adviser.StudyFlags)
	}
	if a.testFolder == "" {
		return nil
	}
	adviser.TestFolder = a.testFolder
	b.FollowUps = append(b.FollowUps, adviser.EmitTest)
	return os.MkdirAll(a.testFolder, 0o777)
}
