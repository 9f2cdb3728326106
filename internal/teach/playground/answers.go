package playground

import (
	"context"
	"slices"
	"strings"
	"time"

	"fpverify/internal/advice/suggest"
	"fpverify/internal/ir"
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
}

// Catalog lists the lessons, and the choices of the pickers.
func (p *Playground) Catalog() Catalog {
	return Catalog{semantics.NaNModels, explain.DenormalModes(), p.Lessons}
}

// A finding is a verdict, with a picture where there is a run to show.
type finding struct {
	Verdict  verdict.Verdict `json:"verdict"`
	Reason   string          `json:"reason"`
	NaN      string          `json:"nan"`
	MS       float64         `json:"ms"`
	Assumes  []string        `json:"assumes,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`
	Notes    []string        `json:"notes,omitempty"`
	Picture  *picture        `json:"picture,omitempty"`
}

func findingOf(r verdict.Result) finding {
	return finding{r.Verdict, r.Reason, r.NaN, float64(r.Elapsed.Microseconds()) / 1000, r.Assumes, r.Warnings, r.Notes, pictureOf(r)}
}

// check gives the verdict, and pictures the counterexample or else a sample.
func (p *Playground) check(ctx context.Context, q question) (answer finding, err error) {
	r, err := q.read()
	if err != nil {
		return answer, err
	}
	err = p.Schedule(ctx, func(ctx context.Context, opts verdict.Options) bool {
		opts.Notes = true
		if answer = findingOf(r.check(ctx, opts, nil)); answer.Verdict.Holds() {
			answer.Picture = pictureOf(r.sample(ctx, opts))
		}
		return answer.Verdict != verdict.Unknown
	})
	return answer, err
}

// sample runs a pair that holds on a signalling NaN: in the first argument where that shows the
// source at work and does not just give poison. Failing that, it takes ordinary numbers.
func (r rewrite) sample(ctx context.Context, opts verdict.Options) (result verdict.Result) {
	const mostTries = 4
	floats := slices.DeleteFunc(slices.Clone(r.source.Params), func(p *ir.Param) bool { return p.Type.Scalar().Kind != ir.FloatType })
	for _, chosen := range append(floats[:min(len(floats), mostTries)], nil) {
		inputs, err := r.arguments(func(p *ir.Param, lane *ir.Type) string {
			switch {
			case lane.Kind == ir.IntType:
				return "1"
			case p == chosen:
				return sampleNaN(lane)
			}
			return "1.5"
		})
		if err != nil {
			break
		}
		result = r.check(ctx, opts, inputs)
		if x := result.Example; x == nil || x.Source.UB == "" && (x.Source.Value == nil || !isPoisoned(*x.Source.Value)) {
			break
		}
	}
	return result
}

func isPoisoned(v verdict.Value) bool {
	return slices.ContainsFunc(v.Scalars(), func(lane verdict.Value) bool { return lane.Poison })
}

// sampleNaN spells a signalling NaN whose payload is easy to follow, and survives any narrowing.
func sampleNaN(t *ir.Type) string {
	preferred, _ := explain.Constant(t, 1, "+qnan")
	text := "0b"
	for _, field := range explain.Fields(t, preferred.Bits) {
		switch field.Role {
		case explain.Quiet:
			text += "0"
		case explain.Payload:
			text += "1011" + field.Bits[4:]
		default:
			text += field.Bits
		}
	}
	return text
}

// trace gives the verdict on the question's inputs alone, and pictures it.
func (p *Playground) trace(ctx context.Context, q question) (answer finding, err error) {
	r, err := q.read()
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
	r, err := q.read()
	if err != nil {
		return nil, err
	}
	err = p.Schedule(ctx, func(ctx context.Context, opts verdict.Options) bool {
		table = nil
		end, _ := ctx.Deadline()
		for i, model := range semantics.NaNModels {
			share := time.Until(end) / time.Duration(len(semantics.NaNModels)-i)
			r.nan, opts.Timeout = model, max(share.Round(time.Millisecond), QuickTimeout)
			result := r.check(ctx, opts, nil)
			table = append(table, finding{Verdict: result.Verdict, Reason: result.Reason, NaN: string(model)})
		}
		return !slices.ContainsFunc(table, func(f finding) bool { return f.Verdict == verdict.Unknown })
	})
	return table, err
}

// A suggestion holds the texts of a mended pair. Any denormal mode is then written in them.
type suggestion struct {
	Description string `json:"description"`
	Source      string `json:"source"`
	Target      string `json:"target"`
}

func (p *Playground) suggest(ctx context.Context, q question) (list []suggestion, err error) {
	r, err := q.read()
	if err != nil {
		return nil, err
	}
	// A side that stays as it is keeps its comments and spelling.
	retype := func(text string, before, after *ir.Function) string {
		if q.Denormal == "" && before.String() == after.String() {
			return text
		}
		return strings.TrimSpace(after.Standalone()) + "\n"
	}
	err = p.Schedule(ctx, func(ctx context.Context, opts verdict.Options) bool {
		list, opts.NaN = []suggestion{}, r.nan
		end, _ := ctx.Deadline()
		opts.Timeout = time.Until(end)
		for _, m := range suggest.Suggest(ctx, r.source, r.target, opts) {
			list = append(list, suggestion{m.Description, retype(q.Source, r.source, m.Source), retype(q.Target, r.target, m.Target)})
		}
		return time.Now().Before(end)
	})
	return list, err
}
