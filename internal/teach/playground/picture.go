package playground

import (
	"fmt"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/teach/explain"
	"fpverify/internal/verdict"
)

// A picture is one run of both functions, split into fields so that the page need only draw it.
type picture struct {
	// Matches says whether the source's run gives what the target's does.
	Matches bool  `json:"matches"`
	Inputs  []row `json:"inputs"`
	// Fixed is set where the inputs cannot be changed, as their number of lanes is not.
	Fixed       bool       `json:"fixed"`
	Environment []string   `json:"environment,omitempty"`
	Source      runPicture `json:"source"`
	Target      runPicture `json:"target"`
	Place       string     `json:"place"`
	Allowed     []laneSet  `json:"allowed,omitempty"`
}

type runPicture struct {
	Steps []row `json:"steps,omitempty"`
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
}

// A scalar has no fields if it is poison or a pointer. A bit that may be either is "?".
type scalar struct {
	// Constant reads back as the value; a pointer has none.
	Constant string          `json:"constant"`
	Meaning  string          `json:"meaning"`
	Fields   []explain.Field `json:"fields,omitempty"`
	Rules    []string        `json:"rules,omitempty"`
}

type laneSet struct {
	Members []scalar `json:"members,omitempty"`
	More    string   `json:"more"`
}

func pictureOf(r verdict.Result) *picture {
	x := r.Example
	if x == nil {
		return nil
	}
	p := &picture{Matches: r.Verdict.Holds(), Inputs: []row{}, Source: runOf(x.Source), Target: runOf(x.Target), Place: x.Place}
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

func runOf(run verdict.Run) runPicture {
	shown := min(len(run.Steps), maxInstructions)
	p := runPicture{UB: run.UB, Omitted: len(run.Steps) - shown}
	choices := make(map[*ir.Instr][]string)
	for _, c := range run.Choices {
		what, taken := display.Decision(c)
		text := what + ": " + taken
		if c.Instr != nil && lanes(c.Instr.Type) > 1 {
			text = fmt.Sprintf("lane %d, %s", c.Lane, text)
		}
		choices[c.Instr] = append(choices[c.Instr], text)
	}
	for _, step := range run.Steps[:shown] {
		p.Steps = append(p.Steps, row{explain.Code(step.Instr), scalarsOf(step.Value), choices[step.Instr]})
		delete(choices, step.Instr) // in a loop, the first visit lists those of all
	}
	if run.Value != nil {
		p.Result = scalarsOf(*run.Value)
	}
	return p
}

func scalarsOf(v verdict.Value) (all []scalar) {
	for _, lane := range v.Scalars() {
		all = append(all, scalarOf(lane))
	}
	return all
}

func scalarOf(v verdict.Value) scalar {
	if v.Type.Kind == ir.PointerType {
		return scalar{Meaning: display.Value(v)}
	}
	if v.Poison {
		return scalar{Constant: "poison", Meaning: "poison"}
	}
	note := ""
	if v.Undef {
		v.Undef, note = false, "undef, here "
	}
	s := scalar{Constant: fmt.Sprint(display.Bits(v)), Meaning: note + v.Bits.String(), Fields: explain.Fields(v.Type, v.Bits)}
	if v.Type.Bits == 1 {
		s.Meaning = note + fmt.Sprint(v.Bits.Sign() != 0)
	}
	if v.Type.Kind == ir.FloatType {
		number := display.DecodeFloat(v.Type.Float, v.Bits)
		if s.Meaning = note + number.Exact; len(number.Details) > 0 && !strings.HasSuffix(number.Exact, "NaN") {
			s.Meaning += " (" + strings.Join(number.Details, ", ") + ")"
		}
	}
	return s
}

func memberOf(m verdict.Member) scalar {
	s := scalarOf(m.Value)
	if s.Rules = m.Rules; m.Payload != verdict.OnePayload {
		payload := &s.Fields[len(s.Fields)-1]
		s.Constant, s.Meaning, payload.Bits = "", s.Meaning+" with any payload", strings.Repeat("?", len(payload.Bits))
	}
	return s
}
