package calls

import (
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/libm"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A branch is one way in which a call can go.
type branch struct {
	when *smt.Term
	site *core.Site
	run  func(*memory.Site) val.Value
}

// takeBranches runs each branch where it is taken, and joins them. No two are taken together.
func takeBranches(s *memory.Site, t *ir.Type, branches ...branch) val.Value {
	b, entry, before := s.B, s.Reached, s.State
	reached, after := b.False, before
	result := s.Fill(t, func(t *ir.Type, _ int) val.Lane { return s.Poison(t) })
	first := true
	for _, way := range branches {
		if s.Reached, s.State = b.And(entry, way.when), before; s.Reached == b.False {
			continue
		}
		if v := way.run(memory.At(way.site)); first {
			result, after, first = v, s.State, false
		} else {
			result, after = s.ChooseValue(way.when, v, result), s.ChooseState(way.when, s.State, after)
		}
		reached = b.Or(reached, s.Reached)
	}
	s.Reached, s.State = reached, after
	return result
}

// callThroughPointer calls directly each named function that the pointer may lead to.
func callThroughPointer(s *memory.Site) val.Value {
	b, pointer := s.B, s.Use(s.In.Call.Callee)
	s.RequireDefined(pointer, "the callee")
	if !memory.NullIsValid(s.Fn, pointer[0].Type) {
		s.Fault(s.Same(pointer[0], s.NullPointer(pointer[0].Type)), fault.Null, "the callee")
	}
	var branches []branch
	other := b.True
	for _, named := range addressesTaken(s) {
		is := b.And(other, s.Same(pointer[0], s.AddressOf(named)))
		direct := s.As(slices.Clone(s.Args), func(in *ir.Instr) {
			changed := *in.Call
			changed.Callee, in.Call = named, &changed
		})
		s.Distrust(b.And(s.Reached, is, b.Truth(s.Side == core.Target && !passesAsExpected(s.In.Call, named.Func))), "a call through a pointer that passes its values in another way than "+named.Ref()+" expects")
		branches, other = append(branches, branch{is, direct, call}), b.And(other, b.Not(is))
	}
	unknown := memory.Operation(func(s *memory.Site) val.Value { return callUnknown(s, pointer) })
	return takeBranches(s, s.In.Type, append(branches, branch{other, s.Site, func(s *memory.Site) val.Value {
		if branches != nil {
			s.Doubt(s.Reached, "a function pointer that may have the address of a named function")
		}
		return WithAttributes(s, unknown)
	}})...)
}

// passesAsExpected reports whether a call says of its values what the callee does. Only a direct call can leave that to the callee.
func passesAsExpected(call *ir.CallSite, callee *ir.Function) bool {
	for i, p := range callee.Params {
		if attr.Passing(call.ArgAttrs[i]) != attr.Passing(p.Attrs) {
			return false
		}
	}
	return attr.Passing(call.RetAttrs) == attr.Passing(callee.RetAttrs)
}

// addressesTaken returns the running side's functions of the call's type whose addresses the pair mentions.
func addressesTaken(s *memory.Site) (found []*ir.Value) {
	for _, f := range s.Pair {
		for _, v := range scan.AddressesTaken(scan.Reached(f)) {
			own := s.Fn.Module.Function(v.Name)
			if own != nil && own.Signature().Equal(s.In.Call.Type) && !slices.ContainsFunc(found, func(x *ir.Value) bool { return x.Func == own }) {
				named := *v
				named.Func = own
				found = append(found, &named)
			}
		}
	}
	return found
}

// callEachLane runs a vector variant of an unknown function as that function, lane by lane.
func callEachLane(s *memory.Site, v *libm.Variant) val.Value {
	scalar := s.Fn.Module.Function(v.Scalar)
	if scalar == nil {
		unsupported.Raise("a vector variant of @%s, which is not declared", v.Scalar)
	}
	v.Assume(s.Site)
	fields, lanes := 1, s.LaneCount(s.In.Args[v.VectorOperand].Type)
	if s.In.Type.Kind == ir.StructType {
		fields = len(s.In.Type.Fields)
	}
	result := make(val.Value, s.LaneCount(s.In.Type))
	for lane := range lanes {
		args, active := v.Lane(s.Site, lane)
		one := s.As(args, func(in *ir.Instr) {
			changed := *v.Model.Call
			changed.Callee = &ir.Value{Kind: ir.FuncRef, Type: changed.Callee.Type, Name: scalar.Name, Func: scalar}
			in.Call, in.Type, in.Args = &changed, v.Model.Type, slices.Clone(in.Args[:len(args)])
			for i, arg := range in.Args {
				narrowed := *arg
				narrowed.Type, in.Args[i] = arg.Type.Scalar(), &narrowed
			}
		})
		skip := func(s *memory.Site) val.Value {
			return s.Fill(v.Model.Type, func(t *ir.Type, _ int) val.Lane { return s.Poison(t) })
		}
		for field, x := range takeBranches(s, v.Model.Type, branch{active, one, call}, branch{s.B.Not(active), s.Site, skip}) {
			if field < fields {
				result[field*lanes+lane] = x
			}
		}
	}
	return result
}
