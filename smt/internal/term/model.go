package term

import (
	"maps"
	"slices"
)

// A Model gives a value to every variable and function. What it does not list is zero, or the
// function's guess.
type Model struct {
	Vars    map[*Term]Value
	entries map[*Function][]entry
}

type entry struct {
	args   []Value
	result Value
}

// NewModel returns a model that lists nothing.
func NewModel() *Model { return &Model{Vars: map[*Term]Value{}} }

// Clone returns a copy that can be changed on its own.
func (m *Model) Clone() *Model { return &Model{maps.Clone(m.Vars), maps.Clone(m.entries)} }

// Assign gives each variable the value at its index, and returns m.
func (m *Model) Assign(vars []*Term, values []Value) *Model {
	for i, v := range vars {
		m.Vars[v] = values[i]
	}
	return m
}

// Define sets f's value at args, unless it has one there already.
func (m *Model) Define(f *Function, args []Value, result Value) {
	if _, ok := m.lookUp(f, args); ok {
		return
	}
	if m.entries == nil {
		m.entries = map[*Function][]entry{}
	}
	m.entries[f] = append(slices.Clip(m.entries[f]), entry{slices.Clone(args), result})
}

// Forget drops what the model lists for the functions with one of the marks.
func (m *Model) Forget(marks Marks) {
	maps.DeleteFunc(m.entries, func(f *Function, _ []entry) bool { return f.Marks&marks != 0 })
}

func (m *Model) lookUp(f *Function, args []Value) (Value, bool) {
	for _, e := range m.entries[f] {
		if slices.Equal(e.args, args) {
			return e.result, true
		}
	}
	return Value{}, false
}

// Call returns f's value at args.
func (m *Model) Call(f *Function, args []Value) Value {
	result, ok := m.lookUp(f, args)
	if !ok && f.Guess != nil {
		return f.Guess(args)
	}
	return result
}

// Table returns a term that is the model's f at args. Where args are not constant, f's guess
// cannot be followed, and the term keeps the application for the points that are not listed.
func (m *Model) Table(b *Builder, f *Function, args []*Term) *Term {
	if !slices.ContainsFunc(args, func(t *Term) bool { return !t.IsConst() }) {
		values := make([]Value, len(args))
		for i, arg := range args {
			values[i] = arg.Value
		}
		return b.Const(f.Result, m.Call(f, values))
	}
	result := b.Zero(f.Result)
	if f.Guess != nil {
		result = b.Apply(f, args...)
	}
	for _, e := range m.entries[f] {
		here := b.True
		for i, arg := range args {
			here = b.And(here, b.Eq(arg, b.Const(arg.Sort, e.args[i])))
		}
		result = b.Ite(here, b.Const(f.Result, e.result), result)
	}
	return result
}

// An Evaluation remembers the values of terms in one model.
type Evaluation struct {
	model  *Model
	values map[*Term]Value
}

// Evaluate starts an evaluation; the model must not change while it is in use. The model may
// list any term in Vars, which then takes that value whatever its arguments.
func (m *Model) Evaluate() *Evaluation { return &Evaluation{m, map[*Term]Value{}} }

// Holds reports whether the condition is true.
func (e *Evaluation) Holds(t *Term) bool { return !e.Of(t).IsZero() }

// Of returns the value of t.
func (e *Evaluation) Of(t *Term) Value {
	if t.Op == OpConst {
		return t.Value
	}
	if v, ok := e.model.Vars[t]; ok || t.Op == OpVar {
		return v
	}
	v, ok := e.values[t]
	if !ok {
		v = e.FromArgs(t)
		e.values[t] = v
	}
	return v
}

// Args returns the values of t's arguments.
func (e *Evaluation) Args(t *Term) []Value {
	values := make([]Value, len(t.Args))
	for i, arg := range t.Args {
		values[i] = e.Of(arg)
	}
	return values
}

// FromArgs returns the value of t's operation on the values of its arguments.
func (e *Evaluation) FromArgs(t *Term) Value {
	switch t.Op {
	case OpApply:
		return e.model.Call(t.Func, e.Args(t))
	case OpIte:
		return e.Of(t.Args[2-e.Of(t.Args[0]).Lo])
	}
	var args [3]Value
	for i, arg := range t.Args {
		args[i] = e.Of(arg)
	}
	return Compute(t, args[0], args[1], args[2])
}
