package report

import (
	"slices"
	"strings"

	"fpverify/internal/verdict"
)

// A Trial is a check of a pair at other types.
type Trial struct {
	Types  string
	Result verdict.Result
}

// SmallerTypesSection says how an undecided pair fared at smaller types. It avoids the verdicts' own
// words, so that no script takes them for the pair's.
func SmallerTypesSection(trials []Trial) Section {
	type record struct {
		Types    string   `json:"types"`
		Outcome  string   `json:"outcome"`
		Assumes  []string `json:"assumes"`
		Warnings []string `json:"warnings"`
	}
	words := map[Outcome]string{Holds: "proved", Fails: "refuted", Undecided: "undecided"}
	records := listOf(trials, func(t Trial) record {
		return record{t.Types, words[outcomeOf(t.Result.Verdict)], stringList(t.Result.Assumes), stringList(t.Result.Warnings)}
	})
	lines := []string{"At smaller types, which do not decide this pair:"}
	for _, r := range records {
		line := "  " + r.Types + ": " + r.Outcome
		if remarks := slices.Concat(r.Assumes, r.Warnings); len(remarks) > 0 {
			line += " (" + strings.Join(remarks, "; ") + ")"
		}
		lines = append(lines, line)
	}
	return Section{lines, "smaller_types", records}
}
