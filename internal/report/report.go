// Package report writes results for people, scripts and CI systems.
package report

import (
	"fmt"
	"io"
	"strconv"

	"fpverify/internal/input/pairs"
	"fpverify/internal/pipeline"
	"fpverify/internal/verdict"
)

// An Entry is a pair with all that was found out about it.
type Entry struct {
	pairs.Pair
	Result verdict.Result
	// Reverse is the result with the sides exchanged, if that was checked.
	Reverse *verdict.Result
	// Trace is set if the pair was verified pass by pass.
	Trace *pipeline.Trace
	// Sections hold the output of follow-up work.
	Sections []Section
	// Link opens the pair in the playground, or is "".
	Link string
}

// A Section is an addition to an entry that every format shows.
type Section struct {
	// Lines are for people; the first is a heading or a sentence.
	Lines []string
	// Key names the field of the JSON object that holds Data.
	Key  string
	Data any
}

// An Outcome sorts verdicts from worst to best.
type Outcome int

// The outcomes.
const (
	Fails Outcome = iota
	Undecided
	Holds
)

func outcomeOf(v verdict.Verdict) Outcome {
	switch {
	case v == verdict.Invalid:
		return Fails
	case v.Holds():
		return Holds
	}
	return Undecided
}

// Outcome is the worse of the entry's directions.
func (e *Entry) Outcome() Outcome { return outcomeOf(e.decisive().Verdict) }

// decisive returns the result that sets the outcome.
func (e *Entry) decisive() *verdict.Result {
	if e.Reverse != nil && e.Reverse.Verdict != verdict.Valid {
		return e.Reverse
	}
	return &e.Result
}

func (e *Entry) position() string { return e.File + ":" + strconv.Itoa(e.Line) }

// origin is the function's place in the source program, if debug information gives it.
func (e *Entry) origin() string {
	if e.Source == nil {
		return ""
	}
	return e.Source.Origin().String()
}

func (e *Entry) title() string {
	if e.Variant != "" {
		return "@" + e.Name + " (" + e.Variant + ")"
	}
	return "@" + e.Name
}

// A Tally counts entries.
type Tally struct {
	Valid, Conditional, Invalid, Unknown, Unsupported int
}

// Add counts the entry under its worse direction.
func (t *Tally) Add(e *Entry) {
	switch e.decisive().Verdict {
	case verdict.Valid:
		t.Valid++
	case verdict.Conditional:
		t.Conditional++
	case verdict.Invalid:
		t.Invalid++
	case verdict.Unsupported:
		t.Unsupported++
	default:
		t.Unknown++
	}
}

// Total is the number of entries.
func (t Tally) Total() int { return t.Valid + t.Conditional + t.Invalid + t.Unknown + t.Unsupported }

// Options say how much a report holds.
type Options struct {
	// Quiet keeps only the verdict lines; Verbose adds the IR, the time and the steps of every proof.
	Quiet, Verbose bool
	// Timed adds only the time.
	Timed bool
	// OmitProved leaves out the pairs that hold.
	OmitProved bool
	Color      bool
	// LikeAlive keeps text in file order and prints the IR of every pair, as alive-tv does.
	LikeAlive bool
	// TwoFiles asks for a summary even of a single pair, as alive-tv gives one.
	TwoFiles bool
	// SelfContained prints each pair with all that it refers to, so that the report can be verified.
	SelfContained bool
	// Replay adds the commands that run a counterexample, with the Switches that chose the semantics.
	Replay   bool
	Switches []string
	// NaN is the model named for a pair that never reached the verifier.
	NaN string
}

// A Writer takes the entries of one run, in file order.
type Writer interface {
	Write(*Entry) error
	// Fail records an input that could not be read, in formats that would else look like a pass.
	Fail(error) error
	// Close writes what was held back. The text of a run that was not finished has no summary.
	Close(t Tally, finished bool) error
}

// Formats lists the names that New takes.
func Formats() []string { return []string{"text", "json", "markdown", "junit", "github"} }

// New returns the writer of a format.
func New(format string, out io.Writer, opts Options) (Writer, error) {
	switch format {
	case "text":
		return &textWriter{out: out, opts: opts}, nil
	case "json":
		return &jsonWriter{out: out, opts: opts}, nil
	case "markdown":
		return NewMarkdown(out, opts), nil
	case "junit":
		return &junitWriter{out: out, opts: opts}, nil
	case "github":
		return &githubWriter{out: out, opts: opts}, nil
	}
	return nil, fmt.Errorf("unknown format %q", format)
}
