package playground

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/teach/explain"
	"fpverify/internal/verdict"
)

// A picture is one run of both functions, split into fields so that the page need only draw it.
type picture struct {
	// Matches says whether the source's run allows what the target's gives. Outcome says more.
	Matches bool    `json:"matches"`
	Outcome outcome `json:"outcome"`
	// Assumes is what excuses a difference whose outcome is assumed.
	Assumes []string `json:"assumes,omitempty"`
	Inputs  []row    `json:"inputs"`
	// Fixed is set where the inputs cannot be changed, as their number of lanes is not.
	Fixed       bool       `json:"fixed"`
	Environment []string   `json:"environment,omitempty"`
	Source      runPicture `json:"source"`
	Target      runPicture `json:"target"`
	// Parting is a sentence on where in their loops the runs part.
	Parting string    `json:"parting,omitempty"`
	Place   string    `json:"place"`
	Allowed []laneSet `json:"allowed,omitempty"`
}

// An outcome says how the two runs compare.
type outcome string

const (
	same outcome = "same"
	// free is where the source is poison, undef or undefined, and so allows anything.
	free outcome = "free"
	// assumed is a difference that the proof allows only by a licence or another assumption.
	assumed outcome = "assumed"
	differs outcome = "differs"
)

type runPicture struct {
	Steps []row `json:"steps,omitempty"`
	// Notes stand in for the iterations of a run that the verifier gave only in part.
	Notes []string `json:"notes,omitempty"`
	// Omitted counts the steps of a long loop that are left out.
	Omitted int      `json:"omitted"`
	UB      string   `json:"ub"`
	Result  []scalar `json:"result,omitempty"`
}

// A row is an argument or an instruction with its value.
type row struct {
	Code    string   `json:"code"`
	Lanes   []scalar `json:"lanes,omitempty"`
	Choices []string `json:"choices,omitempty"`
	// Iteration says where in its loops the step lies.
	Iteration string `json:"iteration,omitempty"`
	// Address is where a store writes.
	Address string `json:"address,omitempty"`
	// Parts marks the step that Parting is about.
	Parts bool `json:"parts,omitempty"`
	// Skipped counts the steps just before this one that are left out.
	Skipped int `json:"skipped,omitempty"`
}

type laneSet struct {
	Members []scalar `json:"members,omitempty"`
	More    string   `json:"more"`
}

func pictureOf(r verdict.Result) *picture {
	x := r.Example
	if x == nil || !r.Verdict.Holds() && r.Verdict != verdict.Invalid { // undecided runs neither match nor differ
		return nil
	}
	p := &picture{Outcome: outcomeOf(r), Inputs: []row{}, Place: x.Place}
	if p.Outcome == assumed && r.Verdict == verdict.Valid {
		return nil // nothing is assumed, so these are not the runs that match
	}
	p.Matches = p.Outcome == same || p.Outcome == free
	source, target := eventsOf(r.Source, x.Source), eventsOf(r.Target, x.Target)
	if !p.Matches && !isAbridged(x.Source) && !isAbridged(x.Target) {
		p.Parting = markParting(source, target, r.Kind)
	}
	if p.Outcome == assumed {
		p.Assumes = r.Assumes
	}
	p.Source, p.Target = runOf(x.Source, source), runOf(x.Target, target)
	for _, input := range x.Inputs {
		p.Inputs = append(p.Inputs, row{Code: input.Value.Type.String() + " " + input.Name, Lanes: scalarsOf(input.Value)})
	}
	for _, setting := range x.Environment {
		p.Environment = append(p.Environment, setting.Name+" = "+setting.Value)
		p.Fixed = p.Fixed || setting.Name == "vscale"
	}
	if x.ExtraPayload != "" {
		p.Environment = append(p.Environment, "the target's extra NaN payload starts with "+x.ExtraPayload)
	}
	for _, lane := range x.Allowed.Lanes {
		set := laneSet{More: display.Unlisted(lane)}
		for _, member := range lane.Members {
			set.Members = append(set.Members, memberOf(member))
		}
		p.Allowed = append(p.Allowed, set)
	}
	return p
}

// outcomeOf goes by the values that are shown, and not by the verdict alone: a conditional proof
// holds where they differ.
func outcomeOf(r verdict.Result) outcome {
	x := r.Example
	switch {
	case !r.Verdict.Holds():
		return differs
	case x.Source.UB != "":
		return free
	case x.Source.Value == nil || x.Target.Value == nil:
		return same
	}
	found, targets := same, x.Target.Value.Scalars()
	for i, source := range x.Source.Value.Scalars() {
		switch {
		case source.Poison || source.Undef:
			found = free
		case !identical(source, targets[i]):
			return assumed
		}
	}
	return found
}

// An event is a step or a store of a run.
type event struct {
	verdict.Step
	address   *verdict.Value // of a store
	iteration string
	parts     bool
}

// eventsOf puts a run's stores among its steps.
func eventsOf(f *ir.Function, run verdict.Run) (events []event) {
	stores := run.Stores
	for i := 0; i <= len(run.Steps); i++ {
		for ; len(stores) > 0 && stores[0].After <= i; stores = stores[1:] {
			events = append(events, event{Step: verdict.Step{Instr: stores[0].Instr, Value: stores[0].Value}, address: &stores[0].Address})
		}
		if i < len(run.Steps) {
			events = append(events, event{Step: run.Steps[i]})
		}
	}
	if !isAbridged(run) {
		numberIterations(f, events)
	}
	return events
}

// isAbridged reports whether a run lacks steps, so that those which it has do not tell their iteration.
func isAbridged(run verdict.Run) bool {
	return run.Omitted > 0 || len(run.Trips) > 0 && len(run.Steps) == 0
}

// abridgement says how long such a run is, and what is shown of it.
func abridgement(run verdict.Run) (notes []string) {
	for _, trip := range run.Trips {
		notes = append(notes, fmt.Sprintf("Iterations of the loop at line %d: %d.", trip.Header.Instrs[0].Pos.Line, trip.Iterations))
	}
	if run.Omitted == 0 {
		return append(notes, "The values along the way were not kept.")
	}
	return append(notes, fmt.Sprintf("%d values are left out: each instruction shows its first and last ones.", run.Omitted))
}

// runOf keeps of a long run its start, its end, and what lies about the step where it parts.
func runOf(run verdict.Run, events []event) runPicture {
	const stretch = maxInstructions / 4
	p := runPicture{UB: run.UB, Omitted: run.Omitted}
	if isAbridged(run) {
		p.Notes = abridgement(run)
	}
	choices := make(map[*ir.Instr][]string)
	for _, c := range run.Choices {
		what, taken := display.Decision(c)
		text := what + ": " + taken
		if c.Instr != nil && lanes(c.Instr.Type) > 1 {
			text = fmt.Sprintf("lane %d, %s", c.Lane, text)
		}
		choices[c.Instr] = append(choices[c.Instr], text)
	}
	parting, skipped := slices.IndexFunc(events, func(e event) bool { return e.parts }), 0
	for i, e := range events {
		if len(events) > maxInstructions && i >= stretch && i < len(events)-stretch && (i < parting-stretch || i > parting+stretch) {
			skipped++
			p.Omitted++
			continue
		}
		step := row{Code: explain.Code(e.Instr), Lanes: scalarsOf(e.Value), Choices: choices[e.Instr], Iteration: e.iteration, Parts: e.parts, Skipped: skipped}
		if e.address != nil {
			step.Address = placeOf(*e.address, 0)
		}
		p.Steps, skipped = append(p.Steps, step), 0
		delete(choices, e.Instr) // in a loop, the first visit lists those of all
	}
	if run.Value != nil {
		p.Result = scalarsOf(*run.Value)
	}
	return p
}
