package counterexample

import (
	"fmt"
	"slices"
	"strconv"

	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/internal/verdict"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// explain describes a counterexample that has been replayed.
func explain(task proof.Task, e *proof.Encoding, model *smt.Model) verdict.Result {
	r := newReader(e, model)
	broken := brokenObligation(task, e, r)
	result := verdict.Result{Verdict: verdict.Invalid, Kind: verdict.KindUB, Example: r.example(broken.Observation)}
	if i := slices.IndexFunc(e.Tgt.Faults, func(f semantics.Fault) bool { return r.Holds(f.When) }); broken.Observation == nil && i >= 0 && e.Tgt.Faults[i].BreaksAttribute() {
		result.Kind = verdict.KindAttributes
	}
	if broken.Observation != nil {
		_, target := broken.Lanes()
		switch {
		case r.Holds(target.Poison):
			result.Kind = verdict.KindPoison
		case target.Marks()&semantics.TargetUndef != 0 && (e.ObserveTwice || r.varies(target)):
			result.Kind = verdict.KindUndef
		default:
			result.Kind = verdict.Kind(broken.Observation.Kind)
		}
		if !task.Options.VerdictOnly {
			result.Example.Allowed = allowed(task, e, model, broken.Observation.Source, broken.Observation.When)
		}
	}
	result.Example.Cause = cause(result.Kind, result.Example, broken.Lane, e.Target, e.NaN)
	result.Reason = display.Cause(result.Example)
	return result
}

// brokenObligation returns one that no choices meet, or else one that the run shown does not.
func brokenObligation(task proof.Task, e *proof.Encoding, r *reader) proof.Obligation {
	var unmet []proof.Obligation
	for _, o := range e.Obligations {
		if !r.Holds(o.Holds) {
			unmet = append(unmet, o)
		}
	}
	if len(unmet) > 1 && unmet[0].Observation == nil && !r.Holds(e.Tgt.UB) {
		unmet = unmet[1:] // it fails only because something is distrusted
	}
	fixed := proof.InModel(e.B, r.model)
	for _, o := range unmet {
		if len(unmet) == 1 || task.Impossible(e.B, fixed.Of(o.Holds)) {
			return o
		}
	}
	return unmet[0]
}

// MatchingRuns returns a run of the target on the fixed inputs, and one of the source that matches.
func MatchingRuns(task proof.Task, e *proof.Encoding) *verdict.Example {
	model := proof.WithNeutralChoices(keepingNaNs(surroundings(task, e), e.Tgt), e.Tgt)
	witness := task.Solve(e.B, proof.InModel(e.B, model).Of(e.Met(e.Obligations...))).Model
	if witness == nil {
		return nil
	}
	for _, choice := range e.Src.Choices {
		if v, ok := witness.Vars[choice.Var]; ok {
			model.Vars[choice.Var] = v
		}
	}
	r := newReader(e, model)
	if r.Holds(e.Src.Cut) || r.Holds(e.Tgt.Cut) {
		return nil // a run that was not followed to its end has no result to show
	}
	o := r.shownObservation()
	example := r.example(o)
	if o != nil {
		example.Allowed = allowed(task, e, model, o.Source, o.When)
	}
	return example
}

// A reader turns terms into the values that they have in one model.
type reader struct {
	*smt.Evaluation
	e     *proof.Encoding
	model *smt.Model
}

func newReader(e *proof.Encoding, m *smt.Model) *reader {
	m = proof.WithNeutralChoices(m, e.Src)
	return &reader{m.Evaluate(), e, m}
}

func (r *reader) example(o *semantics.Observation) *verdict.Example {
	e := r.e
	x := &verdict.Example{Source: r.run(e.Src), Target: r.run(e.Tgt), Extents: r.extents()}
	undef := e.UndefArgs
	for i, p := range e.Source.Params {
		lanes := r.lanes(e.Args[i])
		for j := 0; j < len(lanes) && len(undef) > 0; j, undef = j+1, undef[1:] {
			if r.Holds(undef[0]) {
				lanes[j].Undef, lanes[j].Poison, lanes[j].Bits = true, false, smt.Value{}.Big()
			}
		}
		x.Inputs = append(x.Inputs, verdict.Named{Name: p.Ref(), Value: r.assemble(p.Type, &lanes)})
	}
	if e.Scalable {
		x.Environment = append(x.Environment, verdict.Setting{Name: "vscale", Value: strconv.Itoa(e.Vscale)})
	}
	type cell struct {
		object, offset smt.Value
		t              string
	}
	shown := map[cell]bool{}
	for _, s := range e.Settings {
		if !r.Holds(s.When) {
			continue
		}
		if s.Kind == semantics.MemoryOnEntry {
			c := cell{r.Of(s.Object), r.Of(s.Offset), s.Value[0].Type.String()}
			if shown[c] {
				continue
			}
			shown[c] = true
		}
		x.Environment = append(x.Environment, r.setting(s))
	}
	if extra := e.ExtraPayload(); extra != nil && !r.Of(extra).IsZero() {
		x.ExtraPayload = leadingHex(r.Of(extra), extra.Width())
	}
	if o != nil {
		source, target := r.value(o.Type, o.Source), r.value(o.Type, o.Target)
		x.Place, x.Source.Value, x.Target.Value = o.Place, &source, &target
		if o.Object != nil {
			x.Address = new(r.address(o.Object, o.Offset))
		}
	}
	return x
}

// leadingHex spells bits from the top, without the zeros at the end.
func leadingHex(v smt.Value, width int) string {
	n, pad := v.Big(), -width&3
	digits := fmt.Sprintf("%0*x", (width+pad)/4, n.Lsh(n, uint(pad)))
	for len(digits) > 1 && digits[len(digits)-1] == '0' {
		digits = digits[:len(digits)-1]
	}
	return "0x" + digits
}

func (r *reader) run(run *semantics.Run) verdict.Run {
	out := verdict.Run{Trips: Trips(run, r.Evaluation)}
	harmless := 0 // the faults before the first that happens
	for _, f := range run.Faults {
		if r.Holds(f.When) {
			if out.UB = f.String(); f.Instr != nil {
				out.UB = fmt.Sprintf("%s (line %d)", f.String(), f.Instr.Pos.Line)
			}
			break
		}
		harmless++
	}
	stores, isShown := run.Stores, r.worthShowing(run, harmless)
	for i := range len(run.Steps) + 1 {
		for ; len(stores) > 0 && stores[0].After == i; stores = stores[1:] {
			if s := stores[0]; r.Holds(s.Reached) && s.Faults <= harmless && (i == 0 || isShown[i-1]) {
				value, address := r.value(s.Instr.Args[0].Type, s.Value), r.value(s.Instr.Args[1].Type, s.Address)
				out.Stores = append(out.Stores, verdict.Store{Instr: s.Instr, Value: value, Address: address, After: len(out.Steps)})
			}
		}
		if i == len(run.Steps) || run.Steps[i].Faults > harmless {
			break
		}
		switch s := run.Steps[i]; {
		case !r.Holds(s.Reached):
		case isShown[i]:
			out.Steps = append(out.Steps, verdict.Step{Instr: s.Instr, Value: r.value(s.Instr.Type, s.Value)})
		default:
			out.Omitted++
		}
	}
	out.Choices = r.choices(run.Choices)
	return out
}

// worthShowing marks the steps of a run up to its fault. Of a long one it keeps each instruction's first
// two values, its last, and its first that is poison.
func (r *reader) worthShowing(run *semantics.Run, harmless int) []bool {
	const long, first = 300, 2
	type progress struct {
		count, last int
		poisoned    bool
	}
	isShown, seen, total := make([]bool, len(run.Steps)), map[*ir.Instr]progress{}, 0
	for i, s := range run.Steps {
		if s.Faults <= harmless && r.Holds(s.Reached) {
			p, poisoned := seen[s.Instr], slices.ContainsFunc(s.Value, func(x semantics.Lane) bool { return r.Holds(x.Poison) })
			isShown[i], total = p.count < first || poisoned && !p.poisoned, total+1
			seen[s.Instr] = progress{p.count + 1, i, poisoned || p.poisoned}
		}
	}
	if total <= long {
		return slices.Repeat([]bool{true}, len(run.Steps))
	}
	for _, p := range seen {
		isShown[p.last] = true
	}
	return isShown
}

func (r *reader) value(t *ir.Type, v semantics.Value) verdict.Value {
	lanes := r.lanes(v)
	return r.assemble(t, &lanes)
}

func (r *reader) lanes(v semantics.Value) []verdict.Value {
	lanes := make([]verdict.Value, len(v))
	for i, x := range v {
		if lanes[i] = (verdict.Value{Type: x.Type, Poison: r.Holds(x.Poison)}); !lanes[i].Poison {
			lanes[i].Bits, lanes[i].Undef = r.Of(r.e.Encode(x)).Big(), r.varies(x)
			if x.Object != nil {
				lanes[i].Object = r.e.ObjectName(r.Of(x.Object))
			}
		}
	}
	return lanes
}

// varies reports whether other values of undef are seen to change a lane.
func (r *reader) varies(x semantics.Lane) bool {
	if x.Marks()&semantics.Undefs == 0 {
		return false
	}
	bits, other := r.e.Encode(x), r.model.Clone()
	for _, v := range r.e.B.VarsOf(semantics.Undefs, bits) {
		other.Vars[v] = r.e.B.Const(v.Sort, r.Of(v).Complement(v.Width())).Value
	}
	return other.Evaluate().Of(bits) != r.Of(bits)
}

// assemble takes the lanes of a value of type t from the front of lanes.
func (r *reader) assemble(t *ir.Type, lanes *[]verdict.Value) verdict.Value {
	v := verdict.Value{Type: t}
	switch t.Kind {
	case ir.VoidType:
	case ir.VectorType, ir.ArrayType:
		n := min(t.Len, semantics.MaxLanes)
		if t.Scalable {
			n *= r.e.Vscale
		}
		for range n {
			v.Elems = append(v.Elems, r.assemble(t.Elem, lanes))
		}
	case ir.StructType:
		for _, field := range t.Fields {
			v.Elems = append(v.Elems, r.assemble(field, lanes))
		}
	default:
		v, *lanes = (*lanes)[0], (*lanes)[1:]
	}
	return v
}

// keepingNaNs adds choices by which a run passes an operand's NaN on unchanged. Of all runs on
// given inputs, that is the one that a reader learns most from seeing matched.
func keepingNaNs(model *smt.Model, run *semantics.Run) *smt.Model {
	for _, c := range run.Choices {
		if c.Kind == semantics.NaNUnchanged || c.Kind == semantics.NaNCopy && c.Index >= 0 {
			model.Vars[c.Var] = smt.Truth(true)
		}
	}
	return model
}
