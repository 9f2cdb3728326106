package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
)

type jsonWriter struct {
	out  io.Writer
	opts Options
}

func (w *jsonWriter) Write(e *Entry) error {
	line, err := JSON(e, w.opts)
	if err != nil {
		return err
	}
	// A CI runner would take the mark for a command.
	_, err = w.out.Write(append(bytes.ReplaceAll(line, []byte("##["), []byte(`#\u0023[`)), '\n'))
	return err
}

func (w *jsonWriter) Fail(error) error        { return nil }
func (w *jsonWriter) Close(Tally, bool) error { return nil }

// JSON returns an entry as one object on one line.
func JSON(e *Entry, opts Options) ([]byte, error) {
	record := jsonEntry{Function: e.Name, jsonResult: resultJSON(&e.Result), File: e.File, Line: e.Line, Variant: e.Variant, Link: e.Link}
	record.NaN = cmp.Or(record.NaN, opts.NaN)
	record.Pass, record.Origin = e.passAtFault(), e.origin()
	if e.Trace != nil {
		record.Pipeline = pipelineJSON(e.Trace)
	}
	if e.Reverse != nil {
		record.Reverse = new(resultJSON(e.Reverse))
	}
	object, err := json.Marshal(record)
	if err != nil {
		return nil, err
	}
	for _, section := range e.Sections {
		data, err := json.Marshal(section.Data)
		if err != nil {
			return nil, err
		}
		object = fmt.Appendf(object[:len(object)-1], ",%q:%s}", section.Key, data)
	}
	return object, nil
}

type jsonEntry struct {
	Function string `json:"function"`
	jsonResult
	File    string      `json:"file"`
	Line    int         `json:"line"`
	Origin  string      `json:"origin,omitempty"`
	Variant string      `json:"variant,omitempty"`
	Link    string      `json:"link,omitempty"`
	Reverse *jsonResult `json:"reverse,omitempty"`
	Pass    string      `json:"pass,omitempty"`
	// Pipeline holds a jsonPipeline.
	Pipeline any `json:"pipeline,omitempty"`
}

type jsonResult struct {
	Verdict  verdict.Verdict `json:"verdict"`
	Kind     verdict.Kind    `json:"kind,omitempty"`
	MS       float64         `json:"ms"`
	Method   string          `json:"method"`
	NaN      string          `json:"nan"`
	Assumes  []string        `json:"assumes"`
	Bounded  bool            `json:"bounded"`
	Warnings []string        `json:"warnings"`
	Reason   string          `json:"reason"`
	Tactic   string          `json:"tactic,omitempty"`
	Steps    []string        `json:"steps"`
	Rules    []string        `json:"rules"`
	Notes    []string        `json:"notes"`
	// Example holds a jsonExample. As an interface, it spares a run without one the building of its encoder.
	Example any `json:"counterexample,omitempty"`
}

type jsonExample struct {
	Inputs       []jsonValue   `json:"inputs"`
	Environment  []jsonSetting `json:"environment"`
	ExtraPayload string        `json:"extra_payload"`
	Place        string        `json:"place"`
	Source       jsonRun       `json:"source"`
	Target       jsonRun       `json:"target"`
	Allowed      []jsonLane    `json:"allowed"`
}

type jsonSetting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type jsonRun struct {
	Values  []jsonValue  `json:"values"`
	Omitted int          `json:"omitted,omitempty"`
	Loops   []jsonLoop   `json:"loops,omitempty"`
	Choices []jsonChoice `json:"choices"`
	UB      string       `json:"ub,omitempty"`
	Result  *jsonValue   `json:"result"`
}

type jsonLoop struct {
	Line       int `json:"line"`
	Iterations int `json:"iterations"`
}

type jsonChoice struct {
	At    string `json:"at"`
	Lane  int    `json:"lane"`
	What  string `json:"what"`
	Taken string `json:"taken"`
}

type jsonLane struct {
	Values []jsonValue `json:"values"`
	More   bool        `json:"more"`
}

type jsonValue struct {
	Name  string   `json:"name,omitempty"`
	Type  string   `json:"type"`
	Bits  any      `json:"bits"`
	Text  string   `json:"text"`
	Rules []string `json:"rules,omitempty"`
	// Origin is the instruction's place in the source program.
	Origin string `json:"origin,omitempty"`
	// Payload is set where the value stands for a range of NaNs.
	Payload verdict.Payload `json:"payload,omitempty"`
}

// listOf never returns nil, so that an empty list is [] and not null.
func listOf[T, U any](items []T, convert func(T) U) []U {
	list := make([]U, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

func stringList(items []string) []string { return append([]string{}, items...) }

func resultJSON(r *verdict.Result) jsonResult {
	result := jsonResult{
		Verdict: r.Verdict, Kind: r.Kind, MS: milliseconds(r), Method: r.Method, NaN: r.NaN, Reason: r.Reason,
		Assumes: stringList(r.Assumes), Bounded: r.Bounded, Warnings: stringList(r.Warnings),
		Tactic: r.Tactic, Steps: stringList(r.Steps), Rules: stringList(r.Rules), Notes: stringList(r.Notes),
	}
	if r.Example != nil {
		result.Example = exampleJSON(r.Example)
	}
	return result
}

func exampleJSON(x *verdict.Example) jsonExample {
	return jsonExample{
		Inputs:       listOf(x.Inputs, func(n verdict.Named) jsonValue { return valueJSON(n.Name, n.Value) }),
		Environment:  listOf(x.Environment, func(s verdict.Setting) jsonSetting { return jsonSetting{s.Name, s.Value} }),
		ExtraPayload: x.ExtraPayload,
		Place:        x.Place,
		Source:       runJSON(x.Source),
		Target:       runJSON(x.Target),
		Allowed: listOf(x.Allowed.Lanes, func(lane verdict.LaneSet) jsonLane {
			return jsonLane{listOf(lane.Members, memberJSON), lane.More}
		}),
	}
}

func runJSON(r verdict.Run) jsonRun {
	run := jsonRun{
		Values: listOf(r.Steps, func(s verdict.Step) jsonValue {
			value := valueJSON(display.Place(s.Instr), s.Value)
			value.Origin = s.Instr.Origin().String()
			return value
		}),
		Choices: listOf(r.Choices, func(c verdict.Choice) jsonChoice {
			what, taken := display.Decision(c)
			return jsonChoice{display.Place(c.Instr), c.Lane, what, taken}
		}),
		UB: r.UB, Omitted: r.Omitted,
		Loops: listOf(r.Trips, func(t verdict.Trip) jsonLoop { return jsonLoop{t.Header.Instrs[0].Pos.Line, t.Iterations} }),
	}
	if r.Value != nil {
		run.Result = new(valueJSON("", *r.Value))
	}
	return run
}

func memberJSON(m verdict.Member) jsonValue {
	value := valueJSON("", m.Value)
	value.Text, value.Rules, value.Payload = display.Member(m), m.Rules, m.Payload
	return value
}

func valueJSON(name string, v verdict.Value) jsonValue {
	return jsonValue{Name: name, Type: v.Type.String(), Bits: display.Bits(v), Text: display.Value(v)}
}
