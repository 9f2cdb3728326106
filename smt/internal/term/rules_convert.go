package term

import "fpverify/internal/float/softfloat"

// Narrowed returns a term of the format f with exactly the value of x, if x's shape shows one.
func (b *Builder) Narrowed(x *Term, f softfloat.Format) *Term {
	const maxDepth = 6
	return b.narrowed(x, f, maxDepth)
}

func (b *Builder) narrowed(x *Term, f softfloat.Format, depth int) *Term {
	switch {
	case f.Holds(x.Format()):
		return b.Convert(f, x, softfloat.NearestEven)
	case x.IsConst():
		if value, flags := f.Convert(x.Format(), x.Value.Bits, softfloat.NearestEven); flags&softfloat.Inexact == 0 {
			return b.Number(f, value)
		}
	case x.Op == OpFromInt && alwaysExact(x.Format(), x.Args[0]) && alwaysExact(f, x.Args[0]):
		return b.FromInt(f, x.Args[0], softfloat.NearestEven)
	case depth == 0:
	case x.IsExtension():
		return b.narrowed(x.Args[0], f, depth-1)
	case x.Op == OpWithSign:
		if magnitude := b.narrowed(x.Args[0], f, depth-1); magnitude != nil {
			return b.WithSign(magnitude, x.Args[1])
		}
	case x.Op == OpIte:
		if then := b.narrowed(x.Args[1], f, depth-1); then != nil {
			if otherwise := b.narrowed(x.Args[2], f, depth-1); otherwise != nil {
				return b.Ite(x.Args[0], then, otherwise)
			}
		}
	}
	return nil
}

// narrowedArgs returns t's operands in the format f, or nil.
func (b *Builder) narrowedArgs(t *Term, f softfloat.Format) []*Term {
	var args []*Term
	for _, arg := range t.Args {
		narrow := b.Narrowed(arg, f)
		if narrow == nil {
			return nil
		}
		args = append(args, narrow)
	}
	return args
}

// widestOrigin returns the widest format from which an operand of t was extended.
func widestOrigin(t *Term) (f softfloat.Format, ok bool) {
	for _, arg := range t.Args {
		if x := Unsigned(arg); x.IsExtension() && (!ok || x.Args[0].Format().Holds(f)) {
			f, ok = x.Args[0].Format(), true
		}
	}
	return f, ok
}

// alwaysExact reports whether f holds every signed integer as wide as n.
func alwaysExact(f softfloat.Format, n *Term) bool {
	return n.Width()-1 <= f.Prec && n.Width()-1 <= f.MaxExp()
}

// An extension keeps the value, so what reads only the value can read the original.
func extensionIsExact(b *Builder, t *Term) *Term {
	x := t.Args[0]
	switch {
	case t.Op == OpFLess:
		if f, ok := widestOrigin(t); ok {
			if args := b.narrowedArgs(t, f); args != nil {
				return b.FLess(args[0], args[1])
			}
		}
	case t.Op == OpToInt && x.IsExtension():
		return b.ToInt(x.Args[0], t.Width())
	case t.Op == OpConvert && x.IsExtension():
		return b.Convert(t.Format(), x.Args[0], t.Mode())
	case t.Op == OpConvert && x.Op == OpIte && !t.IsExtension():
		return b.Narrowed(x, t.Format())
	}
	return nil
}

// Remainders never round, and an integral neighbour lies in its operand's format.
func exactInNarrowFormat(b *Builder, t *Term) *Term {
	f, ok := widestOrigin(t)
	if !ok || t.Op == OpRound && f.MaxExp() < f.Prec-1 {
		return nil
	}
	args := b.narrowedArgs(t, f)
	if args == nil {
		return nil
	}
	return b.Convert(t.Format(), b.build(t.Op, Float(f), t.Param, args...), softfloat.NearestEven)
}

// An operation on narrow values, rounded to a wide format and then to the narrow one, rounds as
// if once when the wide format is wide enough.
func doubleRounding(b *Builder, t *Term) *Term {
	inner, f := t.Args[0], t.Format()
	if t.Mode() != softfloat.NearestEven || inner.Mode() != softfloat.NearestEven || !innocuous(inner.Op, f, inner.Format()) && !exactProduct(inner) {
		return nil
	}
	args := b.narrowedArgs(inner, f)
	if args == nil {
		return nil
	}
	return b.build(inner.Op, t.Sort, t.Param, args...)
}

func leastExp(f softfloat.Format) int { return f.MinExp() - f.Prec + 1 }

// exactProduct reports whether t multiplies extended values in a format that holds all their products.
func exactProduct(t *Term) bool {
	if t.Op != OpFMul || !Unsigned(t.Args[0]).IsExtension() || !Unsigned(t.Args[1]).IsExtension() {
		return false
	}
	f, x, y := t.Format(), Unsigned(t.Args[0]).Args[0].Format(), Unsigned(t.Args[1]).Args[0].Format()
	return x.Prec+y.Prec <= f.Prec && x.MaxExp()+y.MaxExp() < f.MaxExp() && leastExp(x)+leastExp(y) >= leastExp(f)
}

// innocuous holds the conditions of P. Roux, "Innocuous Double Rounding of Basic Arithmetic
// Operations" (2014), which proves them with underflow. The product's is weaker than his: one
// that can round to a nonzero narrow value has its 2p digits above the wide format's least.
//
// For fma, S = xy + z is inexact in the wide format only if it spans more than its digits. With
// the span of z within reach of every product that does not overflow, the larger part is then z
// itself, a narrow value, and the product is too small to carry S near a midpoint.
func innocuous(op Op, narrow, wide softfloat.Format) bool {
	p := narrow.Prec
	spare := leastExp(narrow) - leastExp(wide)
	if !wide.Holds(narrow) {
		return false
	}
	switch op {
	case OpFAdd:
		return wide.Prec >= 2*p+1
	case OpFMul:
		return wide.Prec >= 2*p && spare >= 2*p
	case OpFDiv:
		return wide.Prec >= 2*p && spare >= p+2
	case OpSqrt:
		return wide.Prec >= 2*p+2 && spare >= p+2
	case OpFMA:
		return wide.Prec >= max(3*p+3, narrow.MaxExp()-leastExp(narrow)+3) && spare >= -leastExp(narrow) && wide.Exp > narrow.Exp
	}
	return false
}

// An integer operand needs no sign bits beyond the first.
func narrowestInteger(b *Builder, t *Term) *Term {
	last := len(t.Args) - 1
	n := t.Args[last]
	switch {
	case n.Op == OpSExt:
		n = n.Args[0]
	case leadingZeros(n) > 1:
		n = b.ZExt(n.Args[1], n.Args[1].Width()+1)
	case t.Op == OpFromInt && t.Mode() != softfloat.NearestEven && alwaysExact(t.Format(), n):
		return b.FromInt(t.Format(), n, softfloat.NearestEven)
	default:
		return nil
	}
	return b.Rebuild(t, append(t.Args[:last:last], n)...)
}

// An integer that a format holds exactly is rounded only by the conversion that follows.
func smallIntegerIsExact(b *Builder, t *Term) *Term {
	if x := t.Args[0]; x.Op == OpFromInt && alwaysExact(x.Format(), x.Args[0]) {
		return b.FromInt(t.Format(), x.Args[0], t.Mode())
	}
	return nil
}
