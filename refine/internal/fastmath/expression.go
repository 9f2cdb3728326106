package fastmath

import (
	"math/big"
	"slices"

	"fpverify/internal/ir"
	"fpverify/refine/internal/algebra"
	"fpverify/semantics"
	"fpverify/smt"
)

// An atom is a value that an expression does not look into.
type atom struct {
	*algebra.Expr
	term *smt.Term // its value in the source
	// lane is a float of the source that has that value, or its negation if negated.
	lane    semantics.Lane
	negated bool
}

// A reader turns the lanes of one side into real expressions.
type reader struct {
	*Pair
	atoms *atomSet
	// opened holds the source's operations that are read. It is nil for the target, whose are read
	// down to the atoms.
	opened map[*semantics.Origin]bool
	cases  map[*smt.Term]bool // the conditions of selects that are taken as known, by their keys
	done   map[*semantics.Origin]*algebra.Expr
	// What must hold for the expressions to be those of the lanes: of atoms and selects, and of
	// integer arithmetic.
	assumed, exact []*smt.Term
	flagged        []semantics.Lane // the results whose nnan and ninf are part of an expression
}

type atomSet struct {
	byKey      map[*smt.Term]*atom
	list       []*atom
	open       bool // the target may add to it
	eitherZero bool // nsz lets a zero stand for the other one
}

func (r *reader) forTarget() *reader {
	return &reader{Pair: r.Pair, atoms: r.atoms, cases: r.cases, done: map[*semantics.Origin]*algebra.Expr{}}
}

func negation(e *algebra.Expr, negated bool) *algebra.Expr {
	if !negated || e == nil {
		return e
	}
	return &algebra.Expr{Op: algebra.Neg, Args: []*algebra.Expr{e}}
}

// float returns the expression of a float, or nil if it has none over the atoms.
func (r *reader) float(x semantics.Lane) *algebra.Expr {
	if t := x.Term; t.IsConst() {
		return constant(t)
	}
	o := x.Origin()
	if r.opened == nil {
		if key, negated := r.key(x.Term); r.atoms.byKey[key] != nil && (o == nil || o.Op != "fneg") {
			return negation(r.leaf(key, r.signed(x.Term, negated)).Expr, negated)
		}
	}
	if o != nil && (r.opened[o] || r.opened == nil && r.readable(o)) {
		e, known := r.done[o]
		if !known {
			e = r.operation(x, o)
			r.done[o] = e
		}
		return e
	}
	key, negated := r.key(x.Term)
	if r.opened != nil {
		key, negated = r.counterpart(x)
	}
	a := r.leaf(key, r.signed(x.Term, negated))
	if a == nil {
		return nil
	}
	if a.lane.Term == nil {
		a.lane, a.negated = x, negated
	}
	return negation(a.Expr, negated)
}

func constant(t *smt.Term) *algebra.Expr {
	f, bits := t.Format(), t.Value.Bits
	if f.IsNaN(bits) || f.IsInf(bits) {
		return nil
	}
	value := new(big.Float).SetPrec(uint(f.Prec)).SetRat(f.Rat(f.Abs(bits)))
	if f.Sign(bits) {
		value.Neg(value)
	}
	return &algebra.Expr{Op: algebra.Constant, Value: value}
}

// leaf returns the atom with that key, which value must then equal. Only the source makes atoms.
func (r *reader) leaf(key, value *smt.Term) *atom {
	a := r.atoms.byKey[key]
	switch {
	case a != nil:
		same := r.B.Eq(a.term, value)
		if r.atoms.eitherZero && value.Sort.IsFloat() && same != r.B.True {
			same = r.B.Eq(r.B.FAbs(a.term), r.B.FAbs(value))
			same = r.B.And(same, r.B.Or(r.B.Is(value, smt.Zero|smt.NaN), r.B.Eq(r.B.Sign(a.term), r.B.Sign(value))))
		}
		r.assume(same)
	case r.opened != nil || r.atoms.open:
		a = &atom{term: value, Expr: &algebra.Expr{
			Op: algebra.Atom, Integer: !value.Sort.IsFloat(), Free: key.Op == smt.OpVar,
			NonNegative: value.Sort.IsFloat() && value.Classes()&smt.Negative == 0,
		}}
		r.atoms.byKey[key], r.atoms.list = a, append(r.atoms.list, a)
	}
	return a
}

func (r *reader) assume(cond *smt.Term) { r.assumed = append(r.assumed, cond) }

// readable reports whether an operation of the target has a real meaning.
func (r *reader) readable(o *semantics.Origin) bool {
	if o.Op == "select" {
		_, known := r.decided(o.Cond)
		return known
	}
	return isExact(o) || isConversion(o) || rounds(o)
}

// isExact reports whether an operation only changes a sign or a type, so that it hides nothing.
func isExact(o *semantics.Origin) bool {
	return o.Op == "fneg" || o.Op == "fabs" || o.Op == "fpext" || isNegation(o)
}

// isNegation reports whether an operation is -0 - x, or 0 - x with nsz and no licence of its own.
func isNegation(o *semantics.Origin) bool {
	if o.Op != "fsub" || !o.Operands[0].Term.IsConst() {
		return false
	}
	zero := o.Operands[0].Term.Classes()
	return zero == smt.Zero&smt.Negative || zero&^smt.Zero == 0 && o.Instr.Flags&(ir.NSZ|ir.RewriteFlags) == ir.NSZ
}

func isConversion(o *semantics.Origin) bool { return o.Op == "sitofp" || o.Op == "uitofp" }

const fence = "arithmetic.fence"

func isRounding(op string) bool {
	switch op {
	case "fadd", "fsub", "fmul", "fdiv", "fma", "fmuladd", "vector.reduce.fadd", "vector.reduce.fmul", "matrix.multiply":
		return true
	}
	return algebra.IsFunction(op)
}

// rounds reports whether an operation is one that the rewrite flags concern.
func rounds(o *semantics.Origin) bool {
	return isRounding(o.Op) && !isNegation(o) && !slices.ContainsFunc(o.Operands, func(x semantics.Lane) bool {
		return x.IsFloat() && x.Term.IsConst() && x.Term.Classes()&smt.Finite == 0 || x.Type.Bits > maxExponentBits
	})
}

// condition returns the key of a select's condition, and whether the condition is its negation.
func (p *Pair) condition(cond *smt.Term) (key *smt.Term, negated bool) {
	if key = p.neutral.Of(cond); key.Op == smt.OpNot {
		return key.Args[0], true
	}
	return key, false
}

func (r *reader) decided(cond *smt.Term) (holds, known bool) {
	key, negated := r.condition(cond)
	holds, known = r.cases[key]
	return holds != negated, known
}

func (r *reader) operation(x semantics.Lane, o *semantics.Origin) *algebra.Expr {
	switch o.Op {
	case "select":
		if holds, _ := r.decided(o.Cond); !holds {
			r.assume(r.B.Not(o.Cond))
			return r.float(o.Operands[1])
		}
		r.assume(o.Cond)
		return r.float(o.Operands[0])
	case fence:
		return r.float(o.Operands[0])
	}
	args := make([]*algebra.Expr, len(o.Operands))
	for i, operand := range o.Operands {
		if operand.IsFloat() {
			args[i] = r.float(operand)
		} else {
			args[i] = r.integer(operand, o.Op != "uitofp")
		}
		if args[i] == nil || r.mayBeFlushed(operand) && rounds(o) {
			return nil
		}
	}
	r.flagged = append(r.flagged, x)
	return written(o, x.Term.Format().Prec, args)
}

// mayBeFlushed reports whether an operand is a subnormal constant that arithmetic may read as zero.
func (p *Pair) mayBeFlushed(x semantics.Lane) bool {
	return x.IsFloat() && x.Term.IsConst() && x.Term.Classes()&smt.Subnormal != 0 && p.DenormalMode(x.Type).Input.Active != p.B.False
}

// written returns the expression of an operation on the expressions of its operands.
func written(o *semantics.Origin, precision int, args []*algebra.Expr) *algebra.Expr {
	exact := func(op string, arg *algebra.Expr) *algebra.Expr {
		return &algebra.Expr{Op: op, Args: []*algebra.Expr{arg}, Flags: o.Instr.Flags}
	}
	step := func(op string, args ...*algebra.Expr) *algebra.Expr {
		return &algebra.Expr{Op: op, Args: args, Precision: precision, Flags: o.Instr.Flags}
	}
	chain := func(op string, args []*algebra.Expr) *algebra.Expr {
		result := args[0]
		for _, next := range args[1:] {
			result = step(op, result, next)
		}
		return result
	}
	switch o.Op {
	case "fneg":
		return exact(algebra.Neg, args[0])
	case "fabs":
		return exact(algebra.Abs, args[0])
	case "fpext":
		return exact(algebra.Neg, negation(args[0], true))
	case "sitofp", "uitofp":
		converted := exact(algebra.Convert, args[0])
		converted.Precision = precision
		return converted
	case "fsub":
		if isNegation(o) {
			return exact(algebra.Neg, args[1])
		}
		return step(algebra.Add, args[0], negation(args[1], true))
	case "fadd", "vector.reduce.fadd":
		return chain(algebra.Add, args)
	case "fmul", "vector.reduce.fmul":
		return chain(algebra.Mul, args)
	case "fdiv":
		return step(algebra.Div, args...)
	case "fma", "fmuladd":
		return step(algebra.FMA, args...)
	case "matrix.multiply":
		var products []*algebra.Expr
		for factors := range slices.Chunk(args, 2) {
			products = append(products, step(algebra.Mul, factors...))
		}
		return chain(algebra.Add, products)
	}
	return step(o.Op, args...)
}

// maxExponentBits limits the operands of an operation that is read.
const maxExponentBits = 128

// integer returns the expression of an exponent or of an integer that is converted. Arithmetic that
// only one side has is read too, where it does not wrap.
func (r *reader) integer(x semantics.Lane, signed bool) *algebra.Expr {
	b, o := r.B, x.Origin()
	if x.Type.Bits > maxExponentBits {
		return nil
	}
	wide := func(signed bool) *smt.Term {
		if signed {
			return b.SExt(x.Term, maxExponentBits+1)
		}
		return b.ZExt(x.Term, maxExponentBits+1)
	}
	own, _ := r.key(x.Term)
	switch {
	case x.Term.IsConst():
		return &algebra.Expr{Op: algebra.Constant, Value: new(big.Float).SetInt(wide(signed).Value.Signed(maxExponentBits + 1))}
	case o == nil:
	case o.Op == "zext" || o.Op == "sext" && signed:
		return r.integer(o.Operands[0], o.Op == "sext")
	case signed && (!r.inSource[own] || !r.inTarget[own]):
		if e := r.arithmetic(x, o); e != nil {
			return e
		}
	}
	// LLVM changes how it extends an integer that is never negative.
	key := r.neutral.Of(wide(signed))
	if other := r.neutral.Of(wide(!signed)); r.opened == nil && r.atoms.byKey[key] == nil && r.atoms.byKey[other] != nil {
		key = other
	}
	a := r.leaf(key, wide(signed))
	if a == nil {
		return nil
	}
	return a.Expr
}

func (r *reader) arithmetic(x semantics.Lane, o *semantics.Origin) *algebra.Expr {
	if e, known := r.done[o]; known || !slices.Contains([]string{"add", "sub", "mul", "shl"}, o.Op) {
		return e
	}
	b, left, right, width := r.B, o.Operands[0], o.Operands[1], x.Type.Bits
	op, exactly, wider := algebra.Add, b.Add, width+1
	switch o.Op {
	case "sub":
		exactly = b.Sub
	case "shl":
		if !right.Term.IsConst() {
			return nil
		}
		right.Term = b.Shl(b.Int(1, width), right.Term)
		fallthrough
	case "mul":
		op, exactly, wider = algebra.Mul, b.Mul, 2*width
	}
	args := []*algebra.Expr{r.integer(left, true), negation(r.integer(right, true), o.Op == "sub")}
	if r.done[o] = nil; !slices.Contains(args, nil) {
		r.exact = append(r.exact, b.Eq(b.SExt(x.Term, wider), exactly(b.SExt(left.Term, wider), b.SExt(right.Term, wider))))
		r.done[o] = &algebra.Expr{Op: op, Args: args}
	}
	return r.done[o]
}
