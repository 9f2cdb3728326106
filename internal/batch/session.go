package batch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"fpverify/internal/budget"
	"fpverify/internal/input/pairs"
	"fpverify/internal/report"
	"fpverify/internal/report/display"
)

// A Plan is what a command has to check.
type Plan struct {
	Inputs []Loader
	// Paths are the files that the inputs read, which no report may overwrite.
	Paths []string
	// Expected names the functions that must turn up in some pair.
	Expected []string
	// NoPairs is the message for a run that finds nothing, which is an error unless MayBeEmpty.
	NoPairs    string
	MayBeEmpty bool
}

// A Session is a batch with its output.
type Session struct {
	Batch
	Report   report.Writer
	Progress *report.Progress
	// Say takes the errors and warnings that belong to no pair.
	Say           func(message string)
	StopAtFailure bool
}

// Totals sum up a session.
type Totals struct {
	report.Tally
	// Errors are those of the inputs. They have been reported.
	Errors []error
	// TriplesDiffer is set if the sides of some pair are for different targets.
	TriplesDiffer bool
}

// Run checks and reports the pairs of a plan. Its error is a failure to write the report.
// After an interrupt, the report holds the pairs that were finished.
func (s Session) Run(ctx context.Context, plan Plan) (Totals, error) {
	var totals Totals
	fail := func(cause error) error {
		totals.Errors = append(totals.Errors, cause)
		s.Say(cause.Error())
		return s.Report.Fail(cause)
	}
	found := make(map[string]bool)
	for event := range s.Batch.Run(budget.Watch(ctx, s.Progress.Proving), plan.Inputs) {
		var err error
		if set := event.Loaded; set != nil {
			noteNames(found, set.Pairs)
			for _, warning := range set.Warnings {
				s.Say("warning: " + display.Line(warning))
			}
			for _, cause := range set.Errors {
				err = errors.Join(err, fail(cause))
			}
		} else {
			totals.add(event.Entry)
			err = s.Report.Write(event.Entry)
		}
		if err != nil {
			return totals, err
		}
		if s.StopAtFailure && totals.Invalid > 0 {
			return totals, s.Report.Close(totals.Tally, false)
		}
		s.Progress.Set(event.Done, totals.Tally)
	}
	if ctx.Err() != nil {
		return totals, errors.Join(fail(errors.New("interrupted")), s.Report.Close(totals.Tally, false))
	}
	for _, cause := range s.absences(plan, found, len(totals.Errors) > 0) {
		if err := fail(cause); err != nil {
			return totals, err
		}
	}
	return totals, s.Report.Close(totals.Tally, true)
}

func (t *Totals) add(e *report.Entry) {
	t.Add(e)
	if e.Source != nil && e.Target != nil && e.Outcome() == report.Undecided {
		t.TriplesDiffer = t.TriplesDiffer || e.Source.Module.Triple != e.Target.Module.Triple
	}
}

func noteNames(found map[string]bool, list []pairs.Pair) {
	for _, pair := range list {
		found[pair.Name], found[pairs.Unmangled(pair.Name)] = true, true
		if pair.Target != nil {
			found[pair.Target.Name], found[pairs.Unmangled(pair.Target.Name)] = true, true
		}
	}
}

// absences returns the errors for what was looked for and not found, unless other errors explain that.
func (s Session) absences(plan Plan, found map[string]bool, explained bool) []error {
	var causes []error
	for _, name := range slices.Compact(slices.Clone(plan.Expected)) {
		if !found[name] && !explained {
			causes = append(causes, fmt.Errorf("--func: no pair has a function @%s", display.Line(name)))
		}
	}
	switch {
	case len(found) > 0 || len(causes) > 0 || explained:
	case plan.MayBeEmpty:
		s.Say(plan.NoPairs)
	default:
		causes = append(causes, errors.New(plan.NoPairs))
	}
	return causes
}
