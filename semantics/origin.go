package semantics

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// An Origin is the operation that computed a lane. Lanes have one only under Scenario.Origins.
type Origin struct {
	// Op is an opcode, a MathFunction, or an intrinsic's name without "llvm." and types.
	Op       string
	Operands []Lane
	// Cond is what a select chooses its first operand by. Where paths join there is a select too,
	// which has no other field.
	Cond *smt.Term

	Function *ir.Function
	Instr    *ir.Instr
	Lane     int
	Reached  *smt.Term
	// SetsErrno is set for a call to libm that may.
	SetsErrno bool

	term *smt.Term
}

// Origin returns the operation that computed the lane, or nil.
func (x Lane) Origin() *Origin {
	if x.origin == nil || x.origin.term != x.Term {
		return nil
	}
	return x.origin
}

// A Rewriting is another value that a rewrite flag lets an operation of the source give.
type Rewriting struct {
	// Result may have a narrower type than the operation. Its own poison is not used.
	Result  Lane
	Negated bool
	// When says where it is allowed, and Poison where it is poison.
	When, Poison *smt.Term
	// Likely is set if a proof should try it before the operation as it is written.
	Likely bool
	// LosesErrno is set if it adds, drops or changes a call that may write errno.
	LosesErrno bool
}

// RunRewritten runs the source again. Each of its floats that has an origin may take, by a choice,
// any of the values that rewritings gives for it. None may depend on undef.
func (w *World) RunRewritten(rewritings func(Lane) []Rewriting) (*Run, error) {
	w.rewritings = rewritings
	defer func() { w.rewritings = nil }()
	return w.RunAside(w.source, Source)
}

// RunAside is one more Run in a world, which leaves the replay of the first two as it is.
func (w *World) RunAside(f *ir.Function, side Side) (*Run, error) {
	vars, applications, ofSource := w.vars, slices.Clip(w.applications), w.sourceApplications
	defer func() { w.vars, w.applications, w.sourceApplications = vars, applications, ofSource }()
	if w.applications = applications[:ofSource:ofSource]; side == Source {
		w.applications, w.sourceApplications = nil, 0
	}
	return w.Run(f, side)
}

// tracedOperation returns the Origin.Op of the instruction's result, or "" if it has no origin.
func (s *site) tracedOperation() string {
	in := s.in
	switch in.Op {
	case "fadd", "fsub", "fmul", "fdiv", "fneg", "fpext", "sitofp", "uitofp", "select", "add", "sub", "mul", "shl", "sext", "zext":
		return in.Op
	}
	// A strict environment has rounding modes and exceptions that no flag speaks of.
	if in.Call == nil || s.fn.Attrs.Has("strictfp") || in.Call.Callee.Kind != ir.FuncRef || in.Type.Scalar().Kind != ir.FloatType {
		return ""
	}
	if name, ok := strings.CutPrefix(in.Call.Callee.Func.Name, "llvm."); ok {
		return IntrinsicName(name)
	}
	if s.fn.Attrs.Has("no-builtins") || s.fn.Attrs.Has("no-builtin-"+in.Call.Callee.Func.Name) {
		return ""
	}
	return MathFunction(in)
}

// traced gives the lanes of an instruction's result their origins, and their rewritings.
func (s *site) traced(v Value) Value {
	if !s.Origins {
		return v
	}
	op := s.tracedOperation()
	if op == "" {
		return v
	}
	v = slices.Clone(v)
	for i, x := range v {
		o := &Origin{Op: op, Function: s.fn, Instr: s.in, Lane: i, Reached: s.reached, term: x.Term}
		o.SetsErrno = s.in.Call != nil && !strings.HasPrefix(s.in.Call.Callee.Func.Name, "llvm.") && !neverFails(op) && s.mayWriteErrno()
		switch o.Operands = s.startLane(i); {
		case op == "select":
			o.Cond, o.Operands = o.Operands[0].Term, o.Operands[1:]
		case op == "cabs" || strings.HasPrefix(op, "vector.reduce."):
			o.Operands = slices.Concat(s.args...)
		case op == "matrix.multiply":
			o.Operands = s.factorsOfElement(i)
		}
		if v[i].origin = o; s.rewritings != nil && x.IsFloat() {
			v[i] = s.rewritten(v[i])
		}
	}
	return v
}

func (s *site) rewritten(written Lane) Lane {
	b, result := s.B, written
	s.varies = b.False
	for _, r := range slices.Backward(s.rewritings(written)) {
		x := r.Result
		if !x.Type.Equal(written.Type) {
			x = s.nanResult(written.Type, b.Convert(written.Term.Format(), x.Term, s.rounding), []Lane{x})
		}
		if r.Negated {
			x = s.withSigns(x, b.Not(b.Sign(x.Term)), b.Not(x.NaN.Sign))
		}
		x.Poison = b.Or(written.Poison, r.Poison)
		taken := s.decide(s.tag(), Choice{Kind: Rewritten, Index: -1, Neutral: b.Truth(r.Likely)}, smt.Bool, nil)
		taken = b.And(taken, r.When)
		if result = s.choose(taken, x, result); r.LosesErrno {
			s.status.errno = s.poisonIf(s.errnoOf(s.status), b.And(s.reached, taken))
		}
	}
	origin := *written.origin
	origin.term, result.origin = result.Term, &origin
	return result
}

// joined gives the float that choose made of x and y its origin.
func (w *World) joined(result Lane, cond *smt.Term, x, y Lane) Lane {
	if result.origin = nil; w.Origins && result.IsFloat() {
		result.origin = &Origin{Op: "select", Operands: []Lane{x, y}, Cond: cond, term: result.Term}
	}
	return result
}
