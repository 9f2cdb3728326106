package refine

import (
	"strings"
	"testing"
)

func TestErrorsSpareOtherResults(t *testing.T) {
	const good = "define half @g(half %x) { ret half %x }\n"
	results, err := Check(t.Context(), "define half @f() { ret half %y }\n"+good, "define half @f() { ret half 0.0 }\n"+good, Options{NaN: "x86"})
	if err == nil || !strings.HasPrefix(err.Error(), "src:1:") {
		t.Errorf("got the error %v", err)
	}
	if len(results) != 2 || results[0].Verdict != "unsupported" || results[1].Verdict != "valid" || !strings.Contains(results[1].Report, "x86") {
		t.Errorf("got %+v", results)
	}
	for nan, want := range map[string]string{"": "no pair found", "vax": `unknown NaN model "vax"`} {
		if _, err := Check(t.Context(), "", "", Options{NaN: nan}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
