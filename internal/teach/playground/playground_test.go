package playground

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fpverify/docs/lessons"
	"fpverify/internal/teach/lesson"
	"fpverify/internal/verdict"
)

func patient(t *testing.T) *Playground {
	all, err := lesson.Load(lessons.Files)
	if err != nil {
		t.Fatal(err)
	}
	return &Playground{Lessons: all, Schedule: AtOnce(verdict.Options{Timeout: time.Minute})}
}

func TestMarks(t *testing.T) {
	p := patient(t)
	exercise := func(id string) lesson.Pair {
		for _, l := range p.Lessons {
			if l.ID == id {
				return l.Exercise.Pair
			}
		}
		panic(id)
	}
	selection, capped := exercise("select-fsub"), exercise("min-and-max")
	for _, c := range []struct{ lesson, answer, want string }{
		{"four-cases", "valid", "The rewrite is invalid"},
		{"bits", "0.0", "the source allows all"},
		{"bits", "poison", "the source allows all"},
		{"select-fsub", strings.Replace(selection.Source, "fsub", "fsub nnan", 1), "still invalid"},
		{"select-fsub", selection.Target, "only flags and attributes"},
		{"select-fsub", strings.Replace(selection.Source, "define", "define nofpclass(all)", 1), "always gives poison"},
		{"min-and-max", capped.Source, "a copy of the source"},
		{"min-and-max", strings.Replace(capped.Source, "olt", "ole", 1), "without adding instructions"},
		{"min-and-max", strings.Replace(capped.Target, "minimum", "minnum", 1), "still invalid"},
	} {
		if g, err := p.mark(t.Context(), attempt{c.lesson, c.answer}); err != nil || g.Correct || !strings.Contains(g.Comment, c.want) {
			t.Errorf("%s: %s: got %v, %q, %v; want %q", c.lesson, c.answer, g.Correct, g.Comment, err, c.want)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	p := patient(t)
	// Each function calls the last one twice, so the top one runs 2^14 additions.
	text := "define half @f0(half %x) {\n%r = fadd half %x, 3.0\nret half %r\n}\n"
	for i := range 14 {
		text += fmt.Sprintf("define half @f%d(half %%x) {\n%%a = call half @f%d(half %%x)\n%%r = call half @f%[2]d(half %%a)\nret half %%r\n}\n", i+1, i)
	}
	if f, err := p.check(t.Context(), question{Source: text, Target: "define half @f(half %x) { ret half %x }"}); err != nil || !strings.Contains(f.Reason, "limit of 100000 terms") {
		t.Errorf("got %+v, %v", f, err)
	}
}
