package playground

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/teach/lesson"
	"fpverify/internal/verdict"
)

// ErrNoLesson is the answer to an attempt at a lesson that is not there.
var ErrNoLesson = errors.New("there is no lesson")

// An attempt answers a lesson's exercise: with a verdict, with inputs between commas, or with the
// text of the side that was to be mended.
type attempt struct {
	Lesson string `json:"lesson"`
	Answer string `json:"answer"`
}

type grade struct {
	Correct bool     `json:"correct"`
	Comment string   `json:"comment"`
	Picture *picture `json:"picture,omitempty"`
}

func (p *Playground) mark(ctx context.Context, a attempt) (grade, error) {
	i := slices.IndexFunc(p.Lessons, func(l *lesson.Lesson) bool { return l.ID == a.Lesson })
	if i < 0 {
		return grade{}, fmt.Errorf("%w %q", ErrNoLesson, a.Lesson)
	}
	x := p.Lessons[i].Exercise
	q := question{Source: x.Pair.Source, Target: x.Pair.Target, NaN: x.Pair.NaN}
	switch x.Task {
	case lesson.Predict:
		found, err := p.check(ctx, q)
		return found.grade(string(found.Verdict) == a.Answer, "The rewrite is "+string(found.Verdict)+". "+found.why()), err
	case lesson.FindInput:
		q.Inputs = lesson.List(a.Answer)
		found, err := p.trace(ctx, q)
		return found.grade(found.Verdict == verdict.Invalid, cmp.Or(found.why(), "On this input, the source allows all that the target can do.")), err
	}
	return p.markMend(ctx, x.Task, q, a.Answer)
}

func (f finding) why() string {
	if f.Verdict == verdict.Conditional {
		return "It assumes " + strings.Join(f.Assumes, "; and ") + "."
	}
	return f.Reason
}

func (f finding) grade(correct bool, comment string) grade { return grade{correct, comment, f.Picture} }

func (p *Playground) markMend(ctx context.Context, task lesson.Task, q question, text string) (grade, error) {
	before, err := q.readOne()
	if err != nil {
		return grade{}, err
	}
	if task == lesson.MendSource {
		q.Source = text
	} else {
		q.Target = text
	}
	after, err := q.readOne()
	if err != nil {
		return grade{}, err
	}
	if objection := objectTo(before, after); objection != "" {
		return grade{Comment: objection}, nil
	}
	found, err := p.check(ctx, q)
	switch {
	case len(found.Warnings) > 0:
		return grade{Comment: "Take care: " + found.Warnings[0] + "."}, err
	case found.Verdict == verdict.Valid:
		return grade{Correct: true, Comment: "The rewrite is now proved for every input."}, err
	case found.Verdict == verdict.Conditional:
		return grade{Comment: "It holds only on an assumption: " + found.Assumes[0] + "."}, err
	}
	return found.grade(false, "The rewrite is still "+string(found.Verdict)+". "+found.Reason), err
}

// objectTo says why a change does away with the rewrite instead of mending it, or returns "".
func objectTo(before, after rewrite) string {
	switch {
	case !sameHelpers(before.source, after.source), !sameHelpers(before.target, after.target):
		return "Change only the function itself: add no other, and leave its helpers as they are."
	case !pairs.Same(withoutPromises(before.source), withoutPromises(after.source)):
		return "Change only flags and attributes: the source's instructions are what the optimizer was given."
	case pairs.Same(withoutPromises(after.source), withoutPromises(after.target)):
		return "The target is now a copy of the source, so nothing is rewritten."
	case after.target.Locals > before.target.Locals:
		return "Mend the target without adding instructions."
	}
	return ""
}

// sameHelpers reports whether two functions have the same others beside them, or after has fewer.
func sameHelpers(before, after *ir.Function) bool {
	return !slices.ContainsFunc(pairs.Definitions(after.Module), func(f *ir.Function) bool {
		old := pairs.Definition(before.Module, f.Name)
		return f != after && (old == nil || old == before || !pairs.Same(old, f))
	})
}

func withoutPromises(f *ir.Function) *ir.Function {
	f = f.Clone()
	f.Attrs, f.RetAttrs = nil, nil
	for _, p := range f.Params {
		p.Attrs = nil
	}
	for in := range f.Instructions() {
		if in.Flags = 0; in.Call != nil {
			in.Call.RetAttrs = nil
			clear(in.Call.ArgAttrs)
		}
	}
	return f
}
