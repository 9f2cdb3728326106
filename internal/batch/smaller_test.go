package batch

import (
	"slices"
	"testing"
	"time"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/report"
	"fpverify/internal/verdict"
)

// Half has too few digits for a 16-bit integer, and bfloat cannot hold the constant.
const roundTrip = `
define double @src(i16 %n) {
  %x = sitofp i16 %n to double
  %r = fsub double %x, 2047.0
  ret double %r
}
define double @tgt(i16 %n) {
  %wide = sext i16 %n to i32
  %m = sub i32 %wide, 2047
  %r = sitofp i32 %m to double
  ret double %r
}`

func TestATimeOutIsTriedAtSmallerTypes(t *testing.T) {
	file, err := ir.Parse("pair.ll", roundTrip)
	if err != nil {
		t.Fatal(err)
	}
	module := file.Module
	for _, c := range []struct {
		obstacles, want []string
	}{
		{nil, nil},
		{[]string{"fsub"}, []string{"At smaller types, which do not decide this pair:", "  half: refuted", "  float: proved"}},
	} {
		entry := &report.Entry{
			Pair:   pairs.Pair{Source: module.Function("src"), Target: module.Function("tgt")},
			Result: verdict.Result{Verdict: verdict.Unknown, Obstacles: c.obstacles},
		}
		AtSmallerTypes(verdict.Options{Timeout: time.Hour})(t.Context(), entry, nil)
		var lines []string
		for _, section := range entry.Sections {
			lines = append(lines, section.Lines...)
		}
		if !slices.Equal(lines, c.want) || entry.Result.Verdict != verdict.Unknown {
			t.Errorf("with obstacles %q: %s, %q", c.obstacles, entry.Result.Verdict, lines)
		}
	}
}
