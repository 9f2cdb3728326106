package hunt

import (
	"regexp"
	"slices"
	"strings"
)

// maxReductionSteps bounds the verdicts spent on one finding.
const maxReductionSteps = 600

// reduce shortens a pair for as long as it keeps its label.
func reduce(best Finding, judge func(Pair) Outcome) Finding {
	steps := 0
	for shorter := true; shorter; {
		shorter = false
		for _, candidate := range simplifications(best.Pair) {
			if len(candidate.String()) >= len(best.Pair.String()) {
				continue
			}
			if _, _, err := candidate.functions(); err != nil {
				continue
			}
			if steps++; steps > maxReductionSteps {
				return best
			}
			if outcome := judge(candidate); outcome.Label == best.Label {
				best, shorter = Finding{outcome, candidate}, true
				break
			}
		}
	}
	return best
}

func simplifications(p Pair) (pairs []Pair) {
	for _, edit := range edits(p.Source + p.Target) {
		source, target := edit(p.Source), edit(p.Target)
		pairs = append(pairs, Pair{p.Settings, source, target})
		if source != p.Source && target != p.Target {
			pairs = append(pairs, Pair{p.Settings, source, p.Target}, Pair{p.Settings, p.Source, target})
		}
	}
	for _, reset := range []func(*Pair){
		func(p *Pair) { p.NaN = "" },
		func(p *Pair) { p.NSZResults = false },
		func(p *Pair) { p.MayFlushInputs = false },
		func(p *Pair) { p.UndefInputs = false },
		func(p *Pair) { p.NoPoisonInputs = false },
		func(p *Pair) { p.NoShortcuts = false },
		func(p *Pair) { p.Formats = nil },
	} {
		plainer := p
		reset(&plainer)
		pairs = append(pairs, plainer)
	}
	return pairs
}

// edits returns the ways to drop a line, to bypass an instruction, and to drop a flag or an attribute.
func edits(text string) (list []func(string) string) {
	remove := func(part string) func(string) string {
		return func(text string) string { return strings.Replace(text, part, "", 1) }
	}
	optional := regexp.MustCompile(`(nnan|ninf|nsz|reassoc|arcp|contract|afn|noundef|nofpclass\(.*?\)|"denormal\S*) `)
	header, _, _ := strings.Cut(text[max(strings.Index(text, "define "), 0):], "\n")
	for _, line := range slices.Backward(slices.Collect(strings.Lines(text))) {
		if line != "\n" {
			list = append(list, remove(line))
		}
		name := assigned(line)
		for _, other := range locals(line + header) {
			if name != "" && other != name {
				list = append(list, func(text string) string { return bypass(text, name, other) })
			}
		}
		for _, word := range optional.FindAllString(line, -1) {
			list = append(list, remove(word), func(text string) string { return strings.Replace(text, line, remove(word)(line), 1) })
		}
	}
	return list
}

// bypass drops the line that defines name, and uses another value in its place.
func bypass(text, name, other string) string {
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool { return assigned(line) == name })
	return mapTokens(strings.Join(lines, ""), func(token string) string {
		if token == name {
			return other
		}
		return token
	})
}
