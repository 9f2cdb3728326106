package playground

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/report"
	"fpverify/internal/report/display"
	"fpverify/internal/teach/link"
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
	writer := report.NewMarkdown(&text, report.Options{Switches: r.rewrites[0].switches()})
	for _, result := range results {
		result.Warnings = slices.Concat(result.Warnings, r.unpaired)
		entry := &report.Entry{Pair: pairs.Of(result.Source, result.Target), Result: result}
		tally.Add(entry)
		err = errors.Join(err, writer.Write(entry))
	}
	err = errors.Join(err, writer.Close(tally, true))
	return comment{strings.TrimSpace(text.String()) + "\n\n" + report.PlaygroundLink(s.Link) + "\n"}, err
}

func (r rewrite) switches() (words []string) {
	if r.config.NaN != "" {
		words = append(words, "--nan="+string(r.config.NaN))
	}
	return append(words, link.Switches(r.config)...)
}

// command returns what a POSIX shell needs to check the pair. It writes no file.
func (r rewrite) command() string {
	target := r.target.Clone()
	if target.Module.Function(r.source.Name) == nil {
		target.Name = r.source.Name
	}
	words := slices.Concat([]string{"fpverify", "--timeout=5m", "--func=" + r.source.Name}, r.switches(), []string{"/dev/fd/3", "/dev/fd/4"})
	// No line of printed IR is a bare word, so none can end its document early.
	return display.Command(words...) + " 3<<'SOURCE' 4<<'TARGET'\n" + r.source.Standalone() + "SOURCE\n" + target.Standalone() + "TARGET\n"
}
