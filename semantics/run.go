package semantics

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// A Run is every execution of one function, as terms.
type Run struct {
	*World
	Side     Side
	Function *ir.Function
	// Result is the returned value, where Returns holds.
	Result  Value
	Returns *smt.Term
	// UB holds where one of the Faults does.
	UB     *smt.Term
	Faults []Fault
	// Cut holds where a loop goes on past the bound, so that the rest of the run is not known.
	Cut     *smt.Term
	Steps   []Step
	Choices []*Choice
	// Loops lists those that were cut.
	Loops []Unrolled
	// Boundaries holds, in an induction, how many Choices there were at the head of each loop.
	Boundaries []int

	reached *smt.Term // where the instruction under way is executed
	state
	history
	status status
}

// A Fault is a cause of undefined behaviour.
type Fault struct {
	When  *smt.Term
	Instr *ir.Instr // nil on entry
	Why   string
	// Attribute is set if it is that a function or call breaks the promise of an attribute.
	Attribute bool
}

// A Step is one execution of an instruction that has a result.
type Step struct {
	Instr   *ir.Instr
	Reached *smt.Term
	Value   Value
}

// MaxTerms limits the memory of one pair. Builder.Halt should enforce it.
const MaxTerms = 500_000

// Run executes f, which must have the source's signature, on the world's arguments.
func (w *World) Run(f *ir.Function, side Side) (_ *Run, err error) {
	defer catchUnsupported(&err)
	b := w.B
	r := &Run{World: w, Side: side, Function: f, state: w.initialState(), UB: b.False, Cut: b.False, reached: b.True}
	r.unwinding = edge{taken: b.False, state: r.state}
	if side == Target {
		w.checkSameEnvironment(f)
		r.unguardedExceptions(f)
	}
	top := r.newFrame(f, runKey.with(int(side)))
	r.Result, r.Returns = top.execute(top.ownArguments()), r.reached
	return r, nil
}

// A frame is one call of a function.
type frame struct {
	*Run
	fn      *ir.Function
	context key // tells apart the calls and iterations that execute one instruction
	values  []Value
	uses    []int32
	control
	activation
	current site
}

func (r *Run) newFrame(f *ir.Function, context key) *frame {
	return &frame{Run: r, fn: f, context: context, values: make([]Value, f.Locals)}
}

// A site is one execution of an instruction.
type site struct {
	*frame
	in   *ir.Instr // nil on entry
	args []Value
	key  key
	tags int

	// The lane under way, and its operands.
	lane     int
	operands []Lane
	varies   *smt.Term

	arithmeticMode
}

// at starts the execution of an instruction. The frame has one such site at a time.
func (f *frame) at(in *ir.Instr) *site {
	id := -1
	if in != nil {
		id = in.ID
	}
	f.current = site{frame: f, in: in, key: f.context.with(id), args: f.current.args[:0]}
	return &f.current
}

// tag returns a new key. It must be asked for whether or not the terms call for a choice, so that
// a replay numbers the keys alike.
func (s *site) tag() key {
	s.tags++
	return s.key.with(s.tags, 0)
}

// fault makes it undefined behaviour to get here while cond holds.
func (s *site) fault(cond *smt.Term, why string) {
	if cond = s.B.And(s.reached, cond); cond != s.B.False {
		s.UB = s.B.Or(s.UB, cond)
		s.Faults = append(s.Faults, Fault{When: cond, Instr: s.in, Why: why})
	}
}

// execute runs the body, and leaves in reached where it returns.
func (f *frame) execute(args []Value) Value {
	defer f.locateUnsupported()
	s := f.at(nil)
	f.checkFunction()
	for i, p := range f.fn.Params {
		f.values[p.ID] = s.applyAttributes(args[i], p.Attrs, "argument "+p.Ref())
	}
	s.makePromises()
	return f.followControl()
}

func (f *frame) locateUnsupported() {
	r := recover()
	if u, ok := r.(*Unsupported); ok && u.Pos.Line == 0 {
		u.File, u.Pos = f.fn.Module.File, f.fn.Pos
		if f.current.in != nil {
			u.Pos = f.current.in.Pos
		}
	}
	if r != nil {
		panic(r)
	}
}

// step executes an instruction other than a phi or a terminator.
func (f *frame) step(in *ir.Instr) {
	f.executed++
	s := f.at(in)
	f.define(in, s.applyMetadata(s.traced(s.evaluate())))
}

func (f *frame) define(in *ir.Instr, v Value) {
	f.values[in.ID] = v
	if in.Type.Kind != ir.VoidType {
		f.Steps = append(f.Steps, Step{in, f.reached, v})
		f.keepForLoopExit(in, v)
	}
}

func (s *site) evaluate() Value {
	for _, arg := range s.in.Args {
		s.args = append(s.args, s.use(arg))
	}
	op := operations().instructions[s.in.Op]
	if op == nil {
		unsupported("instruction %s", s.in.Op)
	}
	return onAnyType(s.in.Op, op)(s)
}

// use returns an operand as this use sees it. A metadata operand has no lanes.
func (s *site) use(v *ir.Value) Value {
	k := s.tag()
	switch {
	case v.Kind != ir.Local:
		return s.constant(v, k)
	case s.usedOnce(v):
		return s.values[v.ID]
	}
	return s.rename(s.values[v.ID], k, false)
}

// usedOnce reports whether a value's one use can have its undef variables.
func (f *frame) usedOnce(v *ir.Value) bool {
	if f.uses == nil {
		f.uses = make([]int32, f.fn.Locals)
		for _, block := range f.fn.Blocks {
			for _, in := range block.Instrs {
				for _, arg := range in.Args {
					if arg.Kind == ir.Local {
						f.uses[arg.ID]++
					}
				}
			}
		}
	}
	return f.uses[v.ID] == 1 && f.loops == nil
}

func (s *site) constant(v *ir.Value, k key) Value {
	switch v.Kind {
	case ir.Scalar:
		s.laneCount(v.Type)
		return Value{s.Decode(v.Type, s.B.BigInt(v.Bits, s.width(v.Type)))}
	case ir.Zero:
		return s.fill(v.Type, func(t *ir.Type, _ int) Lane { return s.zero(t) })
	case ir.Poison:
		return s.fill(v.Type, func(t *ir.Type, _ int) Lane { return s.poison(t) })
	case ir.Undef:
		defer func(lane int) { s.lane = lane }(s.lane)
		first, earlier := s.lane, len(s.Choices)
		undef := s.fill(v.Type, func(t *ir.Type, i int) Lane {
			s.lane = first + i
			return s.arbitrary(t, k.with(i), true, nil, nil)
		})
		for _, c := range s.Choices[earlier:] {
			c.ofScalar = !isScalable(v.Type)
		}
		return undef
	case ir.Aggregate, ir.Splat:
		defer func(lane int) { s.lane = lane }(s.lane)
		all := make(Value, 0, s.laneCount(v.Type))
		for i := 0; len(all) < cap(all); i++ {
			part := s.constant(v.Elems[i%len(v.Elems)], k.with(i))
			all, s.lane = append(all, part...), s.lane+len(part)
		}
		return all
	case ir.Expr:
		return (&site{frame: s.frame, in: v.Def, key: k}).evaluate()
	case ir.GlobalRef, ir.FuncRef:
		return Value{s.addressOf(v)}
	case ir.MetadataOp:
		return nil
	}
	unsupported("operand %s", v.Name)
	return nil
}

// anyPoison holds where one of the lanes is poison.
func (w *World) anyPoison(lanes ...[]Lane) *smt.Term {
	poison := w.B.False
	for _, x := range slices.Concat(lanes...) {
		poison = w.B.Or(poison, x.Poison)
	}
	return poison
}
