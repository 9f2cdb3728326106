package concrete

import (
	"strings"
	"testing"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
)

const feedsResultsBack = `
define float @NAME(i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ START, %entry ], [ %more, %loop ]
  %x = call float @step(float %sum)
  %more = fadd float %sum, %x
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}
`

func TestLongRunsShareTheResultsOfCalls(t *testing.T) {
	for start, wantRefuted := range map[string]bool{"1.0": false, "2.0": true} {
		text := "declare float @step(float)\n" + strings.NewReplacer("NAME", "src", "START", "1.0").Replace(feedsResultsBack) +
			strings.NewReplacer("NAME", "tgt", "START", start).Replace(feedsResultsBack)
		file, err := ir.Parse(t.Name(), text)
		if err != nil || len(file.Errors) > 0 {
			t.Fatal(err, file)
		}
		task := proof.Start(t.Context(), proof.Pair{Source: file.Module.Function("src"), Target: file.Module.Function("tgt")}, verdict.Options{})
		out, err := compareLongRuns(task, plain(100), budget.LongRun)
		task.Finish()
		if err != nil || (out.Verdict == verdict.Invalid) != wantRefuted {
			t.Errorf("from %s: %q %s, error %v", start, out.Verdict, out.Reason, err)
		}
	}
}
