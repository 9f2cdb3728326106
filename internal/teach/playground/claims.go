package playground

import (
	"context"
	"errors"
	"strings"

	"fpverify/internal/teach/lesson"
)

// A Shell runs a command that a lesson quotes, and returns what it prints.
type Shell func(ctx context.Context, command string) (string, error)

// Audit checks all that a lesson claims: each verdict, each transcript, that the
// answer to its exercise is marked right, and that leaving the exercise as it is would not be.
func (p *Playground) Audit(ctx context.Context, l *lesson.Lesson, shell Shell) error {
	var faults []error
	for _, pair := range append(l.Pairs(), &l.Exercise.Pair) {
		for _, claim := range pair.Claims {
			faults = append(faults, p.auditClaim(ctx, l, pair, claim))
		}
	}
	for _, t := range l.Transcripts {
		if output, err := shell(ctx, t.Command); err != nil {
			faults = append(faults, l.Errorf(t.Line, "%v", err))
		} else if !t.Matches(output) {
			faults = append(faults, l.Errorf(t.Line, "the command prints something else:\n%s", strings.TrimSpace(output)))
		}
	}
	return errors.Join(append(faults, p.auditExercise(ctx, l))...)
}

func (p *Playground) auditClaim(ctx context.Context, l *lesson.Lesson, pair *lesson.Pair, claim lesson.Claim) error {
	ask := p.check
	if claim.Inputs != nil {
		ask = p.trace
	}
	for _, model := range claim.Models {
		found, err := ask(ctx, question{Source: pair.Source, Target: pair.Target, NaN: model, Inputs: claim.Inputs})
		if err != nil {
			return l.Errorf(pair.Line, "%v", err)
		}
		if string(found.Verdict) != claim.Verdict {
			return l.Errorf(pair.Line, "claims %q, but under %s the verdict is %s. %s", claim.Text, found.NaN, found.Verdict, found.Reason)
		}
	}
	return nil
}

func (p *Playground) auditExercise(ctx context.Context, l *lesson.Lesson) error {
	x := l.Exercise
	switch g, err := p.mark(ctx, attempt{l.ID, x.Answer}); {
	case err != nil:
		return l.Errorf(x.Pair.Line, "the answer cannot be marked: %v", err)
	case !g.Correct:
		return l.Errorf(x.Pair.Line, "the answer is marked wrong: %s", g.Comment)
	case x.Task == lesson.MendSource || x.Task == lesson.MendTarget:
		return p.auditClaim(ctx, l, &x.Pair, lesson.Claim{Text: "in need of mending", Verdict: "invalid", Models: []string{x.Pair.NaN}})
	}
	return nil
}
