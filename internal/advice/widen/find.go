package widen

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/advice/attempt"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/semantics"
)

// boundsOf lists the ranges of a function's parameters, and the comparisons with a constant that
// it assumes.
func boundsOf(f *ir.Function) (bounds []bound) {
	for i := range f.Params {
		bounds = append(bounds, rangeOf(f, i)...)
	}
	var follow func(v *ir.Value, negated bool)
	follow = func(v *ir.Value, negated bool) {
		in := v.Def
		if in == nil || v.Kind != ir.Local || len(users(f, v)) != 1 { // another user would change with it
			return
		}
		switch {
		case in.Op == "and" || in.Op == "or" && in.Flags == 0: // with disjoint, a wider bound can admit less
			follow(in.Args[0], negated)
			follow(in.Args[1], negated)
		case in.Op == "select" && in.Args[1].Bits != nil && in.Args[1].Bits.Sign() != 0: // or
			follow(in.Args[0], negated)
			follow(in.Args[2], negated)
		case in.Op == "select" && in.Args[2].Bits != nil && in.Args[2].Bits.Sign() == 0: // and
			follow(in.Args[0], negated)
			follow(in.Args[1], negated)
		case in.Op == "xor" && in.Args[1].Bits != nil:
			follow(in.Args[0], negated != (in.Args[1].Bits.Sign() != 0))
		case in.Op == "icmp" || in.Op == "fcmp":
			if b, ok := comparison(in, negated); ok {
				b.flushes = in.Op == "fcmp" && semantics.MayFlush(f)
				bounds = append(bounds, b)
			}
		}
	}
	for in := range f.Instructions() {
		if edit.Intrinsic(in) == "assume" {
			follow(in.Args[0], false)
		}
	}
	return bounds
}

func users(f *ir.Function, v *ir.Value) (list []*ir.Instr) {
	for in := range f.Instructions() {
		if slices.Contains(in.Args, v) {
			list = append(list, in)
		}
	}
	return list
}

func comparison(in *ir.Instr, negated bool) (b bound, ok bool) {
	fixed := slices.IndexFunc(in.Args, func(v *ir.Value) bool { return attempt.Constant(v) != nil })
	order := in.Pred[1:]
	if fixed < 0 || in.Args[1-fixed].Kind != ir.Local || !attempt.IsNumber(in.Args[0].Type) || !slices.Contains([]string{"lt", "le", "gt", "ge"}, order) {
		return b, false
	}
	b.scale = scale{t: in.Args[0].Type, unsigned: in.Op == "icmp" && in.Pred[0] == 'u', upper: order[0] == 'l' == (fixed == 1) != negated}
	b.flag, b.negative = in.Flags&(ir.SameSign|ir.NInf), attempt.NumberOf(b.t, attempt.Constant(in.Args[fixed])).Negative
	b.value, b.strict = in.Args[1-fixed], order[1] == 't' != negated
	if b.end = b.place(attempt.Constant(in.Args[fixed])); b.end == nil {
		return b, false
	}
	if !b.strict {
		b.end = plus(b.end, 1)
	}
	b.write = func(clone *ir.Function, n attempt.Number, strict bool) {
		moved := edit.Counterpart(clone, in)
		moved.Args[fixed], moved.Pred = n.Constant(), in.Pred[:2]+"e"
		if strict != negated {
			moved.Pred = in.Pred[:2] + "t"
		}
	}
	return b, true
}

// rangeOf reads a range that starts at zero as one bound on an unsigned number, and another as two.
func rangeOf(f *ir.Function, param int) []bound {
	p := f.Params[param]
	at := slices.IndexFunc(p.Attrs, func(a ir.Attr) bool { return a.Name == "range" })
	if at < 0 || !attempt.IsNumber(p.Type) {
		return nil
	}
	lo, hi := p.Attrs[at].Lo, p.Attrs[at].Hi
	up := scale{t: p.Type, unsigned: lo.Sign() == 0 || lo.Cmp(hi) < 0 && hi.Bit(p.Type.Bits-1) == 1, upper: true}
	down := scale{t: p.Type, unsigned: up.unsigned}
	greatest := up.place(edit.Bits(p.Type, plus(hi, -1)).Bits)
	if lo.Cmp(hi) == 0 || up.place(lo).Cmp(greatest) > 0 { // empty, or wrapped around
		return nil
	}
	side := func(s scale, end, start *big.Int) bound {
		return bound{s, &p.Value, end, start, s.upper, false, func(clone *ir.Function, n attempt.Number, strict bool) {
			a, edge := &clone.Params[param].Attrs[at], n.Signed()
			if strict != s.upper { // Lo lies within the range, and Hi outside
				edge = plus(edge, 1)
			}
			if s.upper {
				a.Hi = edit.Bits(p.Type, edge).Bits
			} else {
				a.Lo = edit.Bits(p.Type, edge).Bits
			}
		}}
	}
	bounds := []bound{side(up, plus(greatest, 1), up.place(lo))}
	if lo.Sign() != 0 {
		bounds = append(bounds, side(down, plus(down.place(lo), 1), down.turned(greatest)))
	}
	return bounds
}

// unmasked gives a range to each parameter of which both sides read only the same low bits, in the
// place of those masks.
func unmasked(source, target *ir.Function) (_, _ *ir.Function) {
	source, target = source.Clone(), target.Clone()
	for i, p := range source.Params[:min(len(source.Params), len(target.Params))] {
		q := target.Params[i]
		masks := slices.Concat(users(source, &p.Value), users(target, &q.Value))
		if len(masks) == 0 || p.Attrs.Has("range") || q.Attrs.Has("range") || slices.ContainsFunc(masks, func(in *ir.Instr) bool {
			return in.Op != "and" || in.Args[1].Bits == nil || in.Args[1].Bits.Cmp(masks[0].Args[1].Bits) != 0
		}) {
			continue
		}
		end := plus(masks[0].Args[1].Bits, 1)
		if bits := end.BitLen() - 1; end.TrailingZeroBits() != uint(bits) || bits >= p.Type.Bits {
			continue
		}
		for _, in := range masks {
			in.Args[1] = edit.Int(p.Type, -1)
		}
		for _, param := range []*ir.Param{p, q} {
			param.Attrs = append(param.Attrs, ir.Attr{Name: "range", Type: p.Type, Lo: new(big.Int), Hi: end})
		}
	}
	return source, target
}

// isTwin reports whether a bound of the target repeats one of the source.
func isTwin(a, b bound) bool {
	return a.upper == b.upper && a.unsigned == b.unsigned && a.end.Cmp(b.end) == 0 && shape(a.value, 0) == shape(b.value, 0)
}

// shape spells how a value is computed, without the names of its parts.
func shape(v *ir.Value, depth int) string {
	const deepest = 6
	switch {
	case v.Kind != ir.Local:
		return v.String()
	case v.Def == nil:
		return "parameter " + strconv.Itoa(v.ID)
	case depth == deepest:
		return v.Ref()
	}
	parts := []string{v.Type.String(), v.Def.Op, v.Def.Pred, edit.Intrinsic(v.Def)}
	for _, arg := range v.Def.Args {
		parts = append(parts, shape(arg, depth+1))
	}
	return "(" + strings.Join(parts, " ") + ")"
}
