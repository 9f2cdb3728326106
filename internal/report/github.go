package report

import (
	"fmt"
	"io"
	"os"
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
	_, err := fmt.Fprintf(w.out, "::%s file=%s,line=%d,title=%s::%s\n", level,
		githubProperty(filepath.ToSlash(inRepository(e.File))), e.Line,
		githubProperty(e.title()+" is "+string(e.decisive().Verdict)), githubData(w.message(e)))
	return err
}

// maxAnnotation is the length at which GitHub cuts a message.
const maxAnnotation = 4096

// message begins with the verdict and its cause, and gives as much of the rest as fits.
func (w *githubWriter) message(e *Entry) string {
	opts := w.opts
	opts.Color = false
	text := Describe(e, opts)
	if e.Outcome() == Fails && !opts.Quiet {
		text = display.Line("Cause: "+e.decisive().Reason) + "\n\n" + text
	}
	if more := "\n…"; len(text) > maxAnnotation {
		text = strings.ToValidUTF8(text[:maxAnnotation-len(more)], "") + more
	}
	return text
}

// inRepository returns a path from the root of its checkout, where GitHub looks for it.
func inRepository(path string) string {
	full, err := filepath.Abs(path)
	if _, missing := os.Stat(path); err != nil || missing != nil {
		return filepath.Clean(path)
	}
	for dir := filepath.Dir(full); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil || dir == os.Getenv("GITHUB_WORKSPACE") {
			return full[len(dir)+1:]
		}
	}
	return filepath.Clean(path)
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
