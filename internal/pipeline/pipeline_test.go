package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// An answer is what a scripted prover says of two versions, and the time that it needs.
type answer struct {
	verdict verdict.Verdict
	needs   time.Duration
	assumes string
}

// run verifies the versions a to e, each made by the pass of its name. A pair that the script does
// not name is valid if it is one step, and otherwise out of reach.
func run(t *testing.T, inCallee string, script map[string]answer) (summary string, asked []string) {
	var versions []pairs.Version
	for _, name := range strings.Split("abcde", "") {
		versions = append(versions, pairs.Version{Pass: name, Function: &ir.Function{Name: name}, InCallee: strings.Contains(inCallee, name)})
	}
	pair := pairs.Pair{Source: versions[0].Function, Target: versions[4].Function}
	pair.History = func(context.Context) ([]pairs.Version, error) {
		if _, broken := script["history"]; broken {
			return nil, errors.New("opt crashed")
		}
		if _, other := script["other target"]; other {
			return versions[1:4], nil
		}
		return versions[1:], nil
	}
	v := Verifier{Check: func(_ context.Context, src, tgt *ir.Function, opts verdict.Options) verdict.Result {
		asked = append(asked, src.Name+tgt.Name)
		a, scripted := script[src.Name+tgt.Name]
		if !scripted {
			a = answer{verdict: verdict.Valid, needs: time.Duration(tgt.Name[0]-src.Name[0]-1) * time.Hour}
		}
		r := verdict.Result{Verdict: a.verdict, Elapsed: min(a.needs, opts.Timeout)}
		if time.Sleep(r.Elapsed); a.needs > opts.Timeout {
			r.Verdict = verdict.Unknown
		}
		return r.Assuming(strings.FieldsFunc(a.assumes, func(r rune) bool { return r == ',' })...)
	}}
	synctest.Test(t, func(t *testing.T) {
		r, trace := v.Verify(t.Context(), pair)
		if r.Elapsed > verdict.DefaultTimeout || r.Source != pair.Source || r.Target != pair.Target {
			t.Errorf("the result is about %s to %s, after %v", r.Source.Name, r.Target.Name, r.Elapsed)
		}
		summary = fmt.Sprint(r.Verdict, r.Assumes)
		if trace != nil {
			summary += fmt.Sprintf(" %d/%d", trace.Proved, trace.Steps)
			for _, stop := range trace.Stops {
				summary += fmt.Sprintf(" %d:%s:%s", stop.Number, stop.Pass, stop.Result.Verdict)
			}
		}
	})
	return summary, asked
}

func TestVerdictOfAChain(t *testing.T) {
	valid, invalid, unsupported := answer{verdict: verdict.Valid}, answer{verdict: verdict.Invalid}, answer{verdict: verdict.Unsupported}
	slow, never := answer{verdict: verdict.Valid, needs: 3 * time.Second}, answer{needs: time.Hour}
	assuming := func(what string) answer { return answer{verdict: verdict.Valid, assumes: what} }
	for name, c := range map[string]struct {
		script map[string]answer
		want   string
	}{
		"whole at once":               {map[string]answer{"ae": valid}, "valid[]"},
		"every step":                  {nil, "valid[] 4/4"},
		"assumptions add up":          {map[string]answer{"ab": assuming("x"), "de": assuming("y,x")}, "conditional[x y] 4/4"},
		"slow step":                   {map[string]answer{"bc": slow}, "valid[] 4/4"},
		"gap":                         {map[string]answer{"bc": never}, "unknown[] 3/4 2:c:unknown"},
		"unsupported step":            {map[string]answer{"de": unsupported}, "unsupported[] 3/4 4:e:unsupported"},
		"unsupported version":         {map[string]answer{"bc": unsupported, "cd": unsupported, "bd": valid}, "valid[] 4/4"},
		"merged with the next":        {map[string]answer{"bc": never, "bd": valid}, "valid[] 4/4"},
		"merged with the last":        {map[string]answer{"bc": never, "ac": valid}, "valid[] 4/4"},
		"gap, and a slow whole":       {map[string]answer{"bc": unsupported, "ae": slow}, "valid[] 3/4 2:c:unsupported"},
		"wrong step alone":            {map[string]answer{"cd": invalid}, "unknown[] 3/4 3:d:invalid"},
		"wrong step that is undone":   {map[string]answer{"cd": invalid, "ae": slow}, "valid[] 3/4 3:d:invalid"},
		"wrong whole":                 {map[string]answer{"cd": invalid, "ae": invalid}, "invalid[] 2/4 3:d:invalid"},
		"wrong whole, right steps":    {map[string]answer{"ae": invalid}, "invalid[] 4/4"},
		"licences that add up":        {map[string]answer{"ae": invalid, "bc": assuming("the licence of afn")}, "conditional[the licence of afn] 4/4"},
		"a regrouped reduction":       {map[string]answer{"ae": invalid, "bc": assuming("reassoc lets it")}, "conditional[reassoc lets it] 4/4"},
		"a symbol named like a flag":  {map[string]answer{"ae": invalid, "bc": assuming("@contract lets it")}, "invalid[] 4/4"},
		"an assumption that fails":    {map[string]answer{"ae": invalid, "bc": assuming("libm")}, "invalid[] 4/4"},
		"no history, but a slow win":  {map[string]answer{"history": {}, "ae": slow}, "valid[]"},
		"history of another pair":     {map[string]answer{"other target": {}}, "unknown[]"},
		"no history, and no progress": {map[string]answer{"history": {}}, "unknown[]"},
	} {
		if got, _ := run(t, "", c.script); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestPassesOnCalleesAreTriedTogether(t *testing.T) {
	got, asked := run(t, "bcd", map[string]answer{"ad": {verdict: verdict.Valid}})
	if want := []string{"ae", "ad", "de"}; got != "valid[] 4/4" || !slices.Equal(asked, want) {
		t.Errorf("got %s from %v, want the checks %v", got, asked, want)
	}
}
