package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"fpverify/internal/report/display"
)

// markdownWriter writes a review comment: the count, the failures in full, and the proofs folded.
// Whatever comes from the input stands in a code span or a fence.
type markdownWriter struct {
	out    io.Writer
	opts   Options
	errors bytes.Buffer
	parts  [Holds + 1]bytes.Buffer
}

// NewMarkdown is New for Markdown alone, which keeps the other formats out of the playground's download.
func NewMarkdown(out io.Writer, opts Options) Writer { return &markdownWriter{out: out, opts: opts} }

// PlaygroundLink returns a link as Markdown.
func PlaygroundLink(address string) string {
	escaped := strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", `\`, "%5C").Replace(display.Line(address))
	return "[Open in the playground](" + escaped + ")"
}

func (w *markdownWriter) Write(e *Entry) error {
	outcome := e.Outcome()
	if outcome == Holds && w.opts.OmitProved {
		return nil
	}
	opts := w.opts
	opts.Color, opts.LikeAlive, opts.SelfContained = false, true, true // a proof to paste shows what was proved
	unlinked := *e
	unlinked.Link = "" // within the fence it could not be clicked
	_, err := fmt.Fprintf(&w.parts[outcome], "#### %s: %s at %s\n\n%s\n",
		e.decisive().Verdict, codeSpan(e.title()), codeSpan(e.position()), fence("llvm", Describe(&unlinked, opts)))
	if err == nil && e.Link != "" {
		_, err = fmt.Fprintf(&w.parts[outcome], "%s\n\n", PlaygroundLink(e.Link))
	}
	return err
}

func (w *markdownWriter) Fail(cause error) error {
	_, err := fmt.Fprintf(&w.errors, "#### error\n\n%s\n", fence("text", display.Lines(cause.Error())))
	return err
}

func (w *markdownWriter) Close(t Tally, _ bool) error {
	proofs := w.parts[Holds].Bytes()
	if len(proofs) > 0 && t.Total() > 1 {
		proofs = fmt.Appendf(nil, "<details><summary>Proofs (%d)</summary>\n\n%s</details>\n", t.Valid+t.Conditional, proofs)
	}
	heading := []byte("### fpverify: " + counts(t) + "\n\n")
	_, err := w.out.Write(slices.Concat(heading, w.errors.Bytes(), w.parts[Fails].Bytes(), w.parts[Undecided].Bytes(), proofs))
	return err
}

// counts lists the verdicts that occur, worst first.
func counts(t Tally) string {
	var parts []string
	for i, n := range []int{t.Invalid, t.Unknown, t.Unsupported, t.Conditional, t.Valid} {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", []string{"invalid", "unknown", "unsupported", "conditional", "valid"}[i]))
		}
	}
	if len(parts) == 0 {
		return "nothing checked"
	}
	return strings.Join(parts, ", ")
}

// backticks returns a run of at least that many that is longer than any in text.
func backticks(text string, least int) string {
	run := 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

func codeSpan(text string) string {
	mark := backticks(text, 1)
	if len(mark) > 1 {
		text = " " + text + " "
	}
	return mark + display.Line(text) + mark
}

func fence(language, text string) string {
	mark := backticks(text, 3)
	return mark + language + "\n" + text + "\n" + mark + "\n"
}
