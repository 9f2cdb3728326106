package fuzz

import (
	"fmt"
	"time"

	"fpverify/internal/report"
)

// A Tally counts mutants. Those that opt changed are counted by their verdict too.
type Tally struct {
	report.Tally
	Mutants int
}

func (t *Tally) add(u Tally) {
	t.Mutants += u.Mutants
	t.Valid += u.Valid
	t.Conditional += u.Conditional
	t.Invalid += u.Invalid
	t.Unknown += u.Unknown
	t.Unsupported += u.Unsupported
}

// An Outcome is what a campaign has found.
type Outcome struct {
	Tally
	// Causes are in the order of their first mutants, those that hold under a switch last.
	Causes []*Cause
	// Barren is set if no function of the tests was fit to be mutated.
	Barren bool
}

// Done returns the share of the campaign that is over.
func (c Campaign) Done(o *Outcome, elapsed time.Duration) (share float64) {
	if c.Count > 0 {
		share = float64(o.Mutants*max(c.Shard.Count, 1)) / float64(c.Count)
	}
	if c.Time > 0 {
		share = max(share, float64(elapsed)/float64(c.Time))
	}
	return min(share, 1)
}

// Pace is the line that shows while a campaign runs.
func (o *Outcome) Pace(elapsed time.Duration) string {
	fresh, open, _ := o.causes()
	return fmt.Sprintf("%d mutants, %.0f a second, %d causes", o.Mutants, float64(o.Mutants)/elapsed.Seconds(), fresh+open)
}

// Summary is the last word on a campaign.
func (o *Outcome) Summary(elapsed time.Duration) string {
	fresh, open, aside := o.causes()
	return fmt.Sprintf("%d mutants, %.0f a second; opt changed %d: %d correct, %d incorrect, %d undecided; causes: %d new, %d under a switch, %d known",
		o.Mutants, float64(o.Mutants)/elapsed.Seconds(), o.Total(), o.Valid+o.Conditional, o.Invalid, o.Unknown+o.Unsupported, fresh, open, aside)
}

func (o *Outcome) causes() (fresh, open, aside int) {
	for _, c := range o.Causes {
		switch {
		case c.Known:
			aside++
		case c.example.switches != "":
			open++
		default:
			fresh++
		}
	}
	return fresh, open, aside
}
