package report

import (
	"bytes"
	"fmt"
	"io"

	"github.com/fatih/color"
)

// textWriter prints failures as they come, and holds the rest back until the end.
type textWriter struct {
	out   io.Writer
	opts  Options
	later [Holds + 1]bytes.Buffer
	// inOneFile is set if the last pair was written out in a single file. Alone, it needs no summary.
	inOneFile bool
}

func (w *textWriter) Write(e *Entry) error {
	outcome := e.Outcome()
	w.inOneFile = e.TargetFile == e.File && !w.opts.TwoFiles
	if outcome == Holds && w.opts.OmitProved {
		return nil
	}
	p := page{opts: w.opts}
	p.styled(color.Bold, e.position()+": "+e.title())
	p.entry(e)
	p.gap()
	out := w.out
	if outcome != Fails && !w.opts.LikeAlive {
		out = &w.later[outcome]
	}
	_, err := out.Write(p.text)
	return err
}

func (w *textWriter) Fail(error) error { return nil }

func (w *textWriter) Close(t Tally, finished bool) error {
	text := append(w.later[Undecided].Bytes(), w.later[Holds].Bytes()...)
	if finished && (t.Total() > 1 || w.opts.TwoFiles && w.opts.LikeAlive || t.Total() == 1 && !w.inOneFile) {
		text = append(text, summary(t)...)
	} else {
		text = bytes.TrimSuffix(text, []byte("\n"))
	}
	_, err := w.out.Write(text)
	return err
}

// summary has alive-tv's words, which scripts look for.
func summary(t Tally) string {
	text := fmt.Sprintf(`Summary:
  %d correct transformations
  %d incorrect transformations
  %d failed-to-prove transformations
  %d Alive2 errors
`, t.Valid+t.Conditional, t.Invalid, t.Unknown, t.Unsupported)
	if t.Conditional > 0 {
		text += fmt.Sprintf("Conditional proofs among the correct: %d\n", t.Conditional)
	}
	return text
}
