package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"fpverify/internal/report/display"
)

// githubWriter writes the workflow commands that GitHub Actions turns into annotations.
type githubWriter struct {
	out  io.Writer
	opts Options
}

func (w *githubWriter) Write(e *Entry) error {
	level := "error"
	switch {
	case e.Outcome() == Holds && len(e.Result.Warnings) == 0:
		return nil
	case e.Outcome() != Fails:
		level = "warning"
	}
	opts := w.opts
	opts.Color = false
	_, err := fmt.Fprintf(w.out, "::%s file=%s,line=%d,title=%s::%s\n", level,
		githubProperty(filepath.ToSlash(filepath.Clean(e.File))), e.Line,
		githubProperty(e.title()+" is "+string(e.decisive().Verdict)), githubData(Describe(e, opts)))
	return err
}

func (w *githubWriter) Fail(cause error) error {
	_, err := fmt.Fprintf(w.out, "::error title=fpverify::%s\n", githubData(display.Lines(cause.Error())))
	return err
}

func (w *githubWriter) Close(t Tally, _ bool) error {
	_, err := io.WriteString(w.out, summary(t))
	return err
}

func githubData(text string) string {
	return strings.NewReplacer("%", "%25", "\n", "%0A").Replace(text)
}

func githubProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(githubData(display.Line(text)))
}
