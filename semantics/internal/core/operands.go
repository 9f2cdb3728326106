package core

import (
	"fpverify/internal/ir"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
)

// Evaluate returns the result of an instruction other than a phi or a terminator.
func (s *Site) Evaluate() val.Value {
	for _, arg := range s.In.Args {
		s.Args = append(s.Args, s.Use(arg))
	}
	d := described[s.In.Op]
	if d == nil {
		unsupported.Raise("instruction %s", s.In.Op)
	}
	return d.Run(s)
}

// Use returns an operand as this use sees it. A metadata operand has no lanes.
func (s *Site) Use(v *ir.Value) val.Value {
	k := s.Tag()
	switch {
	case v.Kind != ir.Local:
		return s.Constant(v, k)
	case s.usedOnce(v):
		return s.Values[v.ID]
	}
	return s.Rename(s.Values[v.ID], k, false)
}

// usedOnce reports whether a value's one use can have its undef variables.
func (f *Frame) usedOnce(v *ir.Value) bool {
	if f.uses == nil {
		f.uses = make([]int32, f.Fn.Locals)
		for _, block := range f.Fn.Blocks {
			for _, in := range block.Instrs {
				for _, arg := range in.Args {
					if arg.Kind == ir.Local {
						f.uses[arg.ID]++
					}
				}
			}
		}
	}
	return f.uses[v.ID] == 1 && !f.Repeats
}

// Constant returns an operand that is no local.
func (s *Site) Constant(v *ir.Value, k Key) val.Value {
	switch v.Kind {
	case ir.Scalar:
		s.LaneCount(v.Type)
		return val.Value{s.Decode(v.Type, s.B.BigInt(v.Bits, s.Width(v.Type)))}
	case ir.Zero:
		return s.Fill(v.Type, func(t *ir.Type, _ int) val.Lane { return s.Zero(t) })
	case ir.Poison:
		return s.Fill(v.Type, func(t *ir.Type, _ int) val.Lane { return s.Poison(t) })
	case ir.Undef:
		defer func(lane int) { s.Lane = lane }(s.Lane)
		first, earlier := s.Lane, len(s.Choices)
		undef := s.Fill(v.Type, func(t *ir.Type, i int) val.Lane {
			s.Lane = first + i
			return s.Arbitrary(t, k.With(i), true, nil, nil)
		})
		for _, c := range s.Choices[earlier:] {
			c.ofScalar = !scan.IsScalable(v.Type)
		}
		return undef
	case ir.Aggregate, ir.Splat:
		defer func(lane int) { s.Lane = lane }(s.Lane)
		all := make(val.Value, 0, s.LaneCount(v.Type))
		for i := 0; len(all) < cap(all); i++ {
			part := s.Constant(v.Elems[i%len(v.Elems)], k.With(i))
			all, s.Lane = append(all, part...), s.Lane+len(part)
		}
		return all
	case ir.Expr:
		return (&Site{Frame: s.Frame, In: v.Def, Key: k}).Evaluate()
	case ir.GlobalRef, ir.FuncRef:
		return val.Value{s.AddressOf(s, v)}
	case ir.MetadataOp:
		return nil
	}
	unsupported.Raise("operand %s", v.Name)
	return nil
}
