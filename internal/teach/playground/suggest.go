package playground

import (
	"context"
	"strings"
	"time"

	"fpverify/internal/advice/suggest"
	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/teach/halves"
	"fpverify/internal/verdict"
)

// A suggestion holds the texts of a mended pair. Any denormal mode is then written in them.
type suggestion struct {
	Description string `json:"description"`
	Source      string `json:"source"`
	Target      string `json:"target"`
	// Conditional is set if the mended pair holds only on assumptions.
	Conditional bool `json:"conditional,omitempty"`
}

// A plea asks for suggestions. One in a hurry gets those that are found at once, which spares
// the flags the wait for a precondition.
type plea struct {
	question
	Hurry bool `json:"hurry"`
}

// attemptsInTime gives the share of a search's time after which one attempt is given up.
const attemptsInTime = 4

func (p *Playground) suggest(ctx context.Context, q plea) (list []suggestion, err error) {
	r, err := q.readOne()
	if err != nil {
		return nil, err
	}
	err = p.Schedule(ctx, func(ctx context.Context, opts verdict.Options) bool {
		start := time.Now()
		if list = []suggestion{}; q.Hurry {
			opts.Timeout = min(opts.Timeout, QuickTimeout)
		}
		for _, m := range suggest.Suggest(ctx, r.source, r.target, r.apply(opts)) {
			source, target := q.retype(q.Source, r.source, m.Source), q.retype(q.Target, r.target, m.Target)
			list = append(list, suggestion{m.Description, source, target, len(m.Assumes)+len(r.assumes) > 0})
		}
		// Each part of the search has a share of the time, so one that is cut short ends well before the limit.
		return q.Hurry || time.Since(start) < opts.Timeout/attemptsInTime
	})
	return list, err
}

// retype puts a mended function into its editor's text. The other functions and the comments stay.
func (q question) retype(text string, before, after *ir.Function) string {
	if q.Denormal == "" && before.String() == after.String() {
		return text
	}
	text, _ = files.Decode([]byte(text)) // it has been read once
	above := strings.Join(strings.SplitAfter(text, "\n")[:before.Pos.Line-1], "")
	modules, at := strings.Split(text, moduleRule), strings.Count(above, moduleRule)
	modules[at] = q.retypeModule(modules[at], before, after)
	return strings.Join(modules, moduleRule)
}

func (q question) retypeModule(text string, before, after *ir.Function) string {
	for _, f := range pairs.Definitions(before.Module) {
		if f == before {
			f = after
		} else if q.Denormal == "" {
			continue
		}
		var found bool
		if text, found = halves.Replace(text, f.Name, f.String()); !found {
			return files.Assuming(ir.LinkedText(after), files.Assumptions(text))
		}
	}
	return text
}
