package playground

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/report"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
)

// A submission is a question, with the link that opens on it.
type submission struct {
	question
	Link string `json:"link"`
}

type comment struct {
	Markdown string `json:"markdown"`
}

// review writes the command's Markdown report on every pair, with the link.
func (p *Playground) review(ctx context.Context, s submission) (comment, error) {
	r, err := s.read()
	if err != nil {
		return comment{}, err
	}
	var results []verdict.Result
	if err := p.Schedule(ctx, func(ctx context.Context, opts verdict.Options) bool {
		results = r.checkAll(ctx, opts)
		return !slices.ContainsFunc(results, isUnknown)
	}); err != nil {
		return comment{}, err
	}
	var text strings.Builder
	var tally report.Tally
	writer := report.NewMarkdown(&text, report.Options{})
	for _, result := range results {
		result.Warnings = slices.Concat(result.Warnings, r.unpaired)
		if switches := r.rewrites[0].switches; len(switches) > 0 {
			result.Notes = append(slices.Clip(result.Notes), "Checked with "+strings.Join(switches, " ")+".")
		}
		entry := &report.Entry{Pair: pairs.Of(result.Source, result.Target), Result: result}
		tally.Add(entry)
		err = errors.Join(err, writer.Write(entry))
	}
	err = errors.Join(err, writer.Close(tally, true))
	return comment{strings.TrimSpace(text.String()) + "\n\n" + report.PlaygroundLink(s.Link) + "\n"}, err
}

// command returns what a POSIX shell needs to check the pair. It writes no file.
func (r rewrite) command() string {
	words := append([]string{"fpverify", "--timeout=5m", "--func=" + r.source.Name}, r.switches...)
	if r.nan != "" {
		words = append(words, "--nan="+string(r.nan))
	}
	// No line of printed IR is a bare word, so none can end the document early.
	return display.Command(words...) + " - <<'END'\n" + files.Assuming(ir.PairText(r.source, r.target), r.assumes) + "END\n"
}
