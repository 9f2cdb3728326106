package hunt

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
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
	src, srcErr := definition(p.Source, "src")
	tgt, tgtErr := definition(p.Target, "tgt")
	if err := cmp.Or(srcErr, tgtErr); err != nil {
		return fault("BROKEN by reading", "%v", err)
	}
	for _, law := range []struct {
		name   string
		change func(*ir.Function)
	}{{"renaming", rename}, {"reordering", reorder}, {"dead code", addDeadCode}} {
		if contradicts(first.Verdict, Pair{p.Settings, edited(src, law.change), p.Target}) ||
			contradicts(first.Verdict, Pair{p.Settings, p.Source, edited(tgt, law.change)}) {
			return fault("BROKEN by "+law.name, "it is %s as it stands", first.Verdict)
		}
	}
	if undecided {
		return Outcome{Label: "some verdict undecided, no law broken"}
	}
	return Outcome{Label: "every law holds"}
}

// rename gives each value and block a new name, in the opposite order.
func rename(f *ir.Function) {
	for _, v := range edit.Locals(f) {
		v.Name = fmt.Sprint("n", f.Locals-v.ID)
	}
	for i, block := range f.Blocks {
		block.Name = fmt.Sprint("b", len(f.Blocks)-i)
	}
}

// reorder moves each instruction that gives a value up past those that it does not use.
func reorder(f *ir.Function) {
	movable := func(in *ir.Instr) bool { return in.Type.Kind != ir.VoidType && in.Op != "phi" }
	for _, block := range f.Blocks {
		list := block.Instrs
		for i := range list {
			for at := i; at > 0 && movable(list[at]) && movable(list[at-1]) && !slices.Contains(list[at].Args, &list[at-1].Value); at-- {
				list[at-1], list[at] = list[at], list[at-1]
			}
		}
	}
}

// addDeadCode repeats each instruction that cannot have undefined behaviour, under a name that nothing uses.
func addDeadCode(f *ir.Function) {
	for _, v := range edit.Locals(f) {
		if in := v.Def; in != nil && !strings.Contains(in.String(), "noundef") {
			dead := edit.Insert(f, in, "dead."+in.Name, in.Op, in.Type)
			result := dead.Value
			*dead = *in
			dead.Value = result
		}
	}
}
