package hunt

import (
	"math/rand/v2"
	"slices"
	"strings"

	"fpverify/internal/verdict"
)

func (h *hunter) laws(r *rand.Rand, count int) (trials []trial, _ error) {
	for range count {
		settings := switches(r)
		if r.IntN(2) == 0 {
			settings.Formats = tinyFormats(r)
		}
		p, middle := generated(r, settings, 96)
		trials = append(trials, trial{p, func(p Pair) Outcome { return h.judgeLaws(p, middle) }})
	}
	return trials, nil
}

func (h *hunter) judgeLaws(p Pair, middle string) Outcome {
	first := h.check(p)
	if outcome := counted(first); outcome.Fault {
		return outcome
	}
	undecided := false
	// contradicts lets a verdict become unknown, which may be a matter of time.
	contradicts := func(want verdict.Verdict, q Pair) bool {
		got := h.check(q).Verdict
		if want == verdict.Unknown || got == verdict.Unknown || got == verdict.Unsupported {
			undecided = true
			return false
		}
		return got != want
	}
	as := func(text, old, name string) string { return strings.Replace(text, "@"+old+"(", "@"+name+"(", 1) }
	again := h.check(p)
	switch {
	case contradicts(verdict.Valid, Pair{p.Settings, p.Source, as(p.Source, "src", "tgt")}):
		return fault("BROKEN reflexivity", "the source does not refine itself")
	case first.Verdict != verdict.Unknown && again.Verdict != verdict.Unknown && (again.Verdict != first.Verdict || again.Reason != first.Reason):
		return fault("BROKEN by a second run", "%s (%s), then %s (%s)", first.Verdict, first.Reason, again.Verdict, again.Reason)
	case first.Verdict == verdict.Invalid && first.Kind != verdict.KindFlags &&
		h.check(Pair{p.Settings, p.Source, as(middle, "mid", "tgt")}).Verdict == verdict.Valid &&
		h.check(Pair{p.Settings, as(middle, "mid", "src"), p.Target}).Verdict == verdict.Valid:
		return fault("BROKEN transitivity", "invalid, but valid in two steps through\n%s", middle)
	}
	for _, law := range []struct {
		name   string
		change func(string) string
	}{{"renaming", rename}, {"reordering", reorder}, {"dead code", addDeadCode}} {
		if contradicts(first.Verdict, Pair{p.Settings, law.change(p.Source), p.Target}) ||
			contradicts(first.Verdict, Pair{p.Settings, p.Source, law.change(p.Target)}) {
			return fault("BROKEN by "+law.name, "it is %s as it stands", first.Verdict)
		}
	}
	if undecided {
		return Outcome{Label: "some verdict undecided, no law broken"}
	}
	return Outcome{Label: "every law holds"}
}

// rename gives each value and block a new name, in the opposite order.
func rename(text string) string {
	fresh := func(name string) string {
		return "n" + strings.Map(func(c rune) rune {
			if c >= '0' && c <= '9' {
				return '9' - c + '0'
			}
			if c >= 'a' && c <= 'z' {
				return 'z' - c + 'a'
			}
			return c
		}, name)
	}
	return mapTokens(text, func(token string) string {
		if label, isLabel := strings.CutSuffix(token, ":"); isLabel {
			return fresh(label) + ":"
		}
		if isLocal(token) {
			return "%" + fresh(token[1:])
		}
		return token
	})
}

// reorder moves each instruction that gives a value up past those that it does not use.
func reorder(text string) string {
	lines := slices.Collect(strings.Lines(text))
	for i := range lines {
		for at := i; at > 0 && assigned(lines[at]) != ""; at-- {
			above := assigned(lines[at-1])
			if above == "" || strings.Contains(lines[at-1], "= phi ") || slices.Contains(locals(lines[at]), above) {
				break
			}
			lines[at-1], lines[at] = lines[at], lines[at-1]
		}
	}
	return strings.Join(lines, "")
}

// addDeadCode repeats each instruction that cannot have undefined behaviour, under a name that nothing uses.
func addDeadCode(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if name := assigned(line); name != "" && !strings.Contains(line, "noundef") {
			b.WriteString(strings.Replace(line, name, name+".dead", 1))
		}
		b.WriteString(line)
	}
	return b.String()
}
