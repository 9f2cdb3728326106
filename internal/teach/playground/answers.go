package playground

import (
	"context"
	"fmt"
	"slices"
	"time"

	"fpverify/internal/teach/explain"
	"fpverify/internal/teach/lesson"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// A Catalog is what the page offers.
type Catalog struct {
	Models        []semantics.NaNModel `json:"models"`
	DenormalModes []string             `json:"denormalModes"`
	Lessons       []*lesson.Lesson     `json:"lessons"`
	// Verifier names the WebAssembly file of a site that has no server to ask.
	Verifier string `json:"verifier,omitempty"`
}

// Catalog lists the lessons, and the choices of the pickers.
func (p *Playground) Catalog() Catalog {
	return Catalog{Models: semantics.NaNModels, DenormalModes: explain.DenormalModes(), Lessons: p.Lessons}
}

// A finding is the verdict on one pair, with a picture where there is a run to show.
type finding struct {
	Verdict  verdict.Verdict `json:"verdict"`
	Reason   string          `json:"reason"`
	NaN      string          `json:"nan"`
	MS       float64         `json:"ms"`
	Assumes  []string        `json:"assumes,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`
	Notes    []string        `json:"notes,omitempty"`
	Picture  *picture        `json:"picture,omitempty"`
	// Source and Target name the functions that were compared.
	Source string `json:"source,omitempty"`
	Target string `json:"target,omitempty"`
	// Pairs holds the names and the verdict of every pair in the editors, if there are several.
	Pairs []finding `json:"pairs,omitempty"`
	// Marks are places in the editors to which the verdict points.
	Marks mistakes `json:"marks,omitempty"`
	// Command checks an undecided pair in a shell, where there is more time and a solver.
	Command string `json:"command,omitempty"`
}

func findingOf(r verdict.Result) finding {
	return finding{
		Verdict: r.Verdict, Reason: r.Reason, NaN: r.NaN, MS: float64(r.Elapsed.Microseconds()) / 1000,
		Assumes: r.Assumes, Warnings: r.Warnings, Notes: r.Notes, Picture: pictureOf(r), Source: r.Source.Name, Target: r.Target.Name,
	}
}

// share returns one of n equal parts of the time that is left.
func share(ctx context.Context, opts verdict.Options, n int) time.Duration {
	end, _ := ctx.Deadline()
	return min(opts.Timeout, max((time.Until(end)/time.Duration(n)).Round(time.Millisecond), QuickTimeout))
}

func isUnknown(r verdict.Result) bool { return r.Verdict == verdict.Unknown }

// checkAll decides each rewrite.
func (r reading) checkAll(ctx context.Context, opts verdict.Options) (results []verdict.Result) {
	for i, w := range r.rewrites {
		each := opts
		each.Timeout = share(ctx, opts, len(r.rewrites)-i)
		results = append(results, w.decide(ctx, each))
	}
	return results
}

// worst returns the first of the results that are farthest from a proof.
func worst(results []verdict.Result) int {
	for _, v := range []verdict.Verdict{verdict.Invalid, verdict.Unknown, verdict.Unsupported, verdict.Conditional} {
		if i := slices.IndexFunc(results, func(r verdict.Result) bool { return r.Verdict == v }); i >= 0 {
			return i
		}
	}
	return 0
}

// check decides every pair. It answers about the one that the question picks, or else the worst,
// and pictures its counterexample or a sample.
func (p *Playground) check(ctx context.Context, q question) (answer finding, err error) {
	r, err := q.read()
	if err != nil {
		return answer, err
	}
	err = p.Schedule(ctx, func(ctx context.Context, opts verdict.Options) bool {
		opts.Notes = true
		results, shown := r.checkAll(ctx, opts), r.index(q.Pair)
		if shown < 0 {
			shown = worst(results)
		}
		if answer = r.describe(results, shown); answer.Verdict.Holds() {
			opts.Notes = false
			answer.Picture = r.rewrites[shown].sample(ctx, opts, answer.Verdict)
		}
		return !slices.ContainsFunc(results, isUnknown)
	})
	return answer, err
}

// describe adds to one result what the reader must know of the rest of the editors.
func (r reading) describe(results []verdict.Result, shown int) finding {
	w, f := r.rewrites[shown], findingOf(results[shown])
	for _, result := range results {
		if len(results) > 1 {
			f.Pairs = append(f.Pairs, finding{Verdict: result.Verdict, NaN: result.NaN, Source: result.Source.Name, Target: result.Target.Name})
		}
	}
	for _, s := range r.sides {
		f.Marks = append(f.Marks, s.misspellings()...)
	}
	if f.Marks != nil {
		f.Warnings = append(slices.Clip(f.Warnings), f.Marks.Error())
	}
	f.Warnings = slices.Concat(f.Warnings, r.unpaired)
	triple := w.source.Module.Triple
	if own := semantics.ModelOfTriple(triple); triple != "" && string(own) != f.NaN {
		f.Notes = append(slices.Clip(f.Notes), fmt.Sprintf("The triple's own NaN model is %s; the picker overrides it.", own))
	}
	switch f.Verdict {
	case verdict.Unsupported:
		var marks mistakes
		if f.Reason, marks = r.placeReason(f.Reason); f.Marks == nil {
			f.Marks = marks
		}
	case verdict.Unknown:
		f.Command = w.command()
	}
	return f
}

// trace gives the verdict on the question's inputs alone, and pictures it.
func (p *Playground) trace(ctx context.Context, q question) (answer finding, err error) {
	r, err := q.readOne()
	if err != nil {
		return answer, err
	}
	inputs, err := r.given(q.Inputs)
	if err != nil {
		return answer, err
	}
	err = p.Schedule(ctx, func(ctx context.Context, opts verdict.Options) bool {
		answer = findingOf(r.check(ctx, opts, inputs))
		return answer.Verdict != verdict.Unknown
	})
	return answer, err
}

// models gives the verdict under each NaN model.
func (p *Playground) models(ctx context.Context, q question) (table []finding, err error) {
	r, err := q.readOne()
	if err != nil {
		return nil, err
	}
	err = p.Schedule(ctx, func(ctx context.Context, opts verdict.Options) bool {
		table, opts.VerdictOnly = nil, true
		for i, model := range semantics.NaNModels {
			each := opts
			r.nan, each.Timeout = model, share(ctx, opts, len(semantics.NaNModels)-i)
			result := r.decide(ctx, each)
			table = append(table, finding{Verdict: result.Verdict, Reason: result.Reason, NaN: string(model)})
		}
		return !slices.ContainsFunc(table, func(f finding) bool { return f.Verdict == verdict.Unknown })
	})
	return table, err
}
