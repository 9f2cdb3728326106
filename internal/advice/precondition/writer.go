package precondition

import (
	"strconv"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
)

// A writer puts instructions at the top of a function, so that a user can paste them there.
type writer struct {
	f       *ir.Function
	top     *ir.Instr
	written []*ir.Instr
	values  map[string]*ir.Value // of the subjects, by their type and words
}

func newWriter(f *ir.Function) *writer {
	return &writer{f: f, top: f.Blocks[0].Instrs[0], values: map[string]*ir.Value{}}
}

func truth(holds bool) *ir.Value {
	if holds {
		return edit.Int(ir.IntOf(1), 1)
	}
	return edit.Int(ir.IntOf(1), 0)
}

func (w *writer) name() string { return "pre" + strconv.Itoa(len(w.written)+1) }

func (w *writer) note(in *ir.Instr) *ir.Value {
	w.written = append(w.written, in)
	return &in.Value
}

func (w *writer) value(s *subject) *ir.Value {
	key := s.t.String() + " " + s.words
	if w.values[key] == nil {
		w.values[key] = s.write(w)
	}
	return w.values[key]
}

// named gives a constant the formula by which --all-types moves it. A space sets it apart from one
// that the function has, as a suffix would spoil it.
func (w *writer) named(formula string, v *ir.Value) *ir.Value {
	if w.values[formula] == nil {
		name := formula
		for edit.Local(w.f, name) != nil {
			name += " "
		}
		w.values[formula] = w.note(edit.Insert(w.f, w.top, name, "freeze", v.Type, v))
	}
	return w.values[formula]
}

func (w *writer) cast(op string, t *ir.Type, args ...*ir.Value) *ir.Value {
	return w.note(edit.Insert(w.f, w.top, w.name(), op, t, args...))
}

func (w *writer) op(op string, args ...*ir.Value) *ir.Value { return w.cast(op, args[0].Type, args...) }

func (w *writer) intrinsic(name string, t *ir.Type, args ...*ir.Value) *ir.Value {
	return w.note(edit.CallIntrinsic(w.f, w.top, w.name(), name, t, args...))
}

func (w *writer) not(v *ir.Value) *ir.Value { return w.op("xor", v, truth(true)) }

func (w *writer) bits(v *ir.Value) *ir.Value { return w.cast("bitcast", ir.IntOf(v.Type.Bits), v) }

func (w *writer) isClass(v *ir.Value, mask uint64) *ir.Value {
	return w.intrinsic("is.fpclass", ir.IntOf(1), v, edit.Int(ir.IntOf(32), int64(mask)))
}

// predicates gives each relation for floats, where NaN meets none, and for signed integers.
var predicates = map[string][2]string{
	"==": {"oeq", "eq"}, "!=": {"one", "ne"}, "<": {"olt", "slt"}, "<=": {"ole", "sle"}, ">": {"ogt", "sgt"}, ">=": {"oge", "sge"},
}

func (w *writer) compare(relation string, a, b *ir.Value) *ir.Value {
	op, pred := "fcmp", predicates[relation][0]
	if a.Type.Kind == ir.IntType {
		op, pred = "icmp", predicates[relation][1]
	}
	v := w.cast(op, ir.IntOf(1), a, b)
	v.Def.Pred = pred
	return v
}

func (w *writer) assume(v *ir.Value) {
	w.note(edit.CallIntrinsic(w.f, w.top, "", "assume", edit.Void, v))
}

// assuming returns a copy of f that starts by assuming a condition, and the lines that do it.
func assuming(f *ir.Function, c condition) (*ir.Function, []string) {
	w := newWriter(f.Clone())
	w.assume(c.write(w))
	lines := make([]string, len(w.written))
	for i, in := range w.written {
		lines[i] = in.String()
	}
	return w.f, lines
}
