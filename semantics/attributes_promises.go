package semantics

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// Attributes such as memory(none), nounwind and readonly are promises: to break one is undefined
// behaviour. So the source may rely on its own, and the target must keep those that it gains.

type accessMode uint8

const (
	reads accessMode = 1 << iota
	writes
)

func (m accessMode) String() string {
	return map[accessMode]string{reads: "reads", writes: "writes"}[m]
}

// A location is a kind of memory, as the memory attribute tells them apart.
type location uint8

const (
	argumentMemory location = iota
	otherMemory
	inaccessibleMemory
	errnoMemory
)

func (l location) String() string {
	return [...]string{"argument memory", "global memory", "inaccessible memory", "errno"}[l]
}

// effects says how each location may be accessed.
type effects [errnoMemory + 1]accessMode

func effectsOf(attrs ir.Attrs) effects {
	const any = reads | writes
	all := effects{any, any, any, any}
	for _, a := range attrs {
		var allowed effects
		switch a.Name {
		case "memory":
			allowed = parseEffects(a.Text)
		case "readnone":
		case "readonly":
			allowed = effects{reads, reads, reads, reads}
		case "writeonly":
			allowed = effects{writes, writes, writes, writes}
		case "argmemonly":
			allowed[argumentMemory] = any
		case "inaccessiblememonly":
			allowed[inaccessibleMemory] = any
		case "inaccessiblemem_or_argmemonly":
			allowed[argumentMemory], allowed[inaccessibleMemory] = any, any
		default:
			continue
		}
		for l := range all {
			all[l] &= allowed[l]
		}
	}
	return all
}

func parseEffects(text string) (e effects) {
	for part := range strings.SplitSeq(strings.ReplaceAll(text, " ", ""), ",") {
		where, how, located := strings.Cut(part, ":")
		if !located {
			how = where
		}
		mode := slices.Index([]string{"none", "read", "write", "readwrite"}, how)
		l := slices.Index([]string{"argmem", "", "inaccessiblemem", "errnomem"}, where)
		switch m := accessMode(mode); {
		case mode < 0 || located && l < 0 && !strings.HasPrefix(where, "target_mem"):
			unsupported("attribute memory(%s)", text)
		case !located:
			e = effects{m, m, m, m}
		case l >= 0:
			e[l] = m
		}
	}
	return e
}

// allowedThrough says how a pointer with those attributes may be used.
func allowedThrough(attrs ir.Attrs) accessMode { return effectsOf(attrs)[argumentMemory] }

// promises reports whether attributes promise that, in those words or in stronger ones.
func promises(attrs ir.Attrs, name string) bool {
	return attrs.Has(name) || attrs.Has("speculatable") && (name == "willreturn" || name == "nounwind")
}

// breakPromise is fault for an attribute.
func (s *site) breakPromise(cond *smt.Term, why string) {
	before := len(s.Faults)
	if s.fault(cond, why); len(s.Faults) > before {
		s.Faults[before].Attribute = true
	}
}

// breaks notes that, where cond holds, each function under way does what the attribute rules out.
func (s *site) breaks(attribute string, cond *smt.Term) {
	for f := s.frame; f != nil; f = f.caller {
		if promises(f.attrs, attribute) {
			s.breakPromise(cond, fmt.Sprintf("@%s is not %s", f.fn.Name, attribute))
		}
	}
}

// touches notes an access that no pointer of the functions under way leads to.
func (s *site) touches(l location, mode accessMode, cond func() *smt.Term) {
	for f := s.frame; f != nil; f = f.caller {
		if f.effects[l]&mode == 0 {
			s.breakPromise(cond(), fmt.Sprintf("@%s %s %s, against its attributes", f.fn.Name, mode, l))
		}
	}
}

// roots lists what a pointer may be based on, as far as the function's text shows.
type roots struct {
	params        []int
	local, global bool
}

func (r *roots) add(f *ir.Function, v *ir.Value, seen []*ir.Value) []*ir.Value {
	if v.Type.Scalar().Kind != ir.PointerType || slices.Contains(seen, v) {
		return seen
	}
	seen = append(seen, v)
	switch {
	case v.Def != nil && derives(v.Def):
		for _, arg := range v.Def.Args {
			seen = r.add(f, arg, seen)
		}
	case v.Def != nil && v.Def.Op == "alloca", v.Kind == ir.GlobalRef && v.Global.Constant:
		r.local = true
	case v.Kind == ir.Local && v.Def == nil:
		if !slices.Contains(r.params, v.ID) {
			r.params = append(r.params, v.ID)
		}
	case v.Def != nil:
		// It was loaded or returned, so it may be any pointer that has escaped.
		r.global = true
		for _, p := range f.Params {
			if p.Type.Kind == ir.PointerType && leaks(f, &p.Value) && !slices.Contains(r.params, p.ID) {
				r.params = append(r.params, p.ID)
			}
		}
	default:
		r.global = true
	}
	return seen
}

// eachFrame calls visit for each function under way, from the innermost out, with the roots that a
// pointer operand has there. It stops after the last that makes promises about pointers.
func (s *site) eachFrame(operand *ir.Value, visit func(*frame, roots)) {
	operands, r := []*ir.Value{operand}, roots{}
	for f := s.frame; f != nil && f.promisesAboutPointers; f = f.caller {
		r.params = nil
		for _, v := range operands {
			r.add(f.fn, v, nil)
		}
		visit(f, r)
		if operands = nil; f.caller != nil {
			for _, i := range r.params {
				operands = append(operands, f.call.Args[i])
			}
		}
	}
}

// keepAccessPromises holds an access to the attributes of the functions under way.
func (s *site) keepAccessPromises(a access) {
	b, at := s.B, s.placeOf(a.pointer, 1)
	own := b.False
	s.eachFrame(a.operand, func(f *frame, r roots) {
		own = b.Or(own, s.isOneOf(at.object, slices.DeleteFunc(slices.Clone(f.stack), func(o *object) bool { return o.kind != localObject })))
		several := len(r.params)+btoi(r.local)+btoi(r.global) > 1
		hold := func(root string, allowed accessMode) {
			if allowed&a.mode != 0 {
				return
			}
			// Locals and constants are exempt.
			broken := b.And(a.when, b.Not(s.isKind(at.object, tableObject)), b.Not(own))
			if allowed == writes {
				broken = b.And(broken, s.unmodelled("whether what is read of "+root+" was written before", at.object, at.offset))
			}
			if several {
				broken = b.And(broken, s.unmodelled("whether an access is based on "+root, at.object, at.offset))
			}
			s.breakPromise(broken, fmt.Sprintf("@%s %s memory through %s, against its attributes", f.fn.Name, a.mode, a.operand.Ref()))
		}
		for _, i := range r.params {
			hold(fmt.Sprint("parameter ", i+1), f.effects[argumentMemory]&allowedThrough(f.paramAttrs(i)))
		}
		if r.global {
			hold("global memory", f.effects[otherMemory])
		}
	})
}

// keepCallPromises holds an intrinsic or a function of libm, where it accesses memory through an
// argument, to its attributes. LLVM ignores those on the declaration of an intrinsic.
func (s *site) keepCallPromises(i int, mode accessMode, when *smt.Term) {
	call := s.in.Call
	allowed := effectsOf(call.Attrs)[argumentMemory] & allowedThrough(call.ArgAttrs[i])
	if callee := call.Callee.Func; !isIntrinsic(callee.Name) {
		allowed &= effectsOf(callee.Attrs)[argumentMemory] & allowedThrough(callee.Params[i].Attrs)
	}
	if allowed&mode == 0 {
		s.breakPromise(when, fmt.Sprintf("the call %s argument %d, against its attributes", mode, i+1))
	}
}

// paramAttrs returns the attributes of a parameter, with those of the call's argument.
func (f *frame) paramAttrs(i int) ir.Attrs {
	if f.call == nil {
		return f.fn.Params[i].Attrs
	}
	return slices.Concat(f.fn.Params[i].Attrs, f.call.Call.ArgAttrs[i])
}

// The ways in which a pointer is captured.
const (
	byAddress = "its address"
	byStore   = "a store"
	byReturn  = "returning it"
	byCall    = "a call"
)

// capturing returns what the captures attribute allows, and whether there is one.
func capturing(attrs ir.Attrs) (allowed string, limited bool) {
	if a := attrs.Get("captures"); a != nil {
		return a.Text, true
	}
	return "none", attrs.Has("nocapture")
}

// capture holds a use of a pointer to the captures attributes of the functions under way.
func (s *site) capture(operand *ir.Value, p Lane, how string) {
	s.captureWhere(s.B.True, operand, p, how)
}

func (s *site) captureWhere(cond *smt.Term, operand *ir.Value, p Lane, how string) {
	s.eachFrame(operand, func(f *frame, r roots) {
		for _, i := range r.params {
			allowed, limited := capturing(f.paramAttrs(i))
			switch {
			case !limited, how == byAddress && slices.Contains(strings.Split(allowed, ", "), "address"):
				continue
			case how == byReturn && (f != s.frame || strings.HasSuffix(allowed, "address, provenance")):
				continue
			}
			// A capture does harm only if someone makes use of it.
			name := fmt.Sprintf("captures(%s) and %s", allowed, how)
			used := s.unmodelled(name, p.Object)
			if allowed == "none" && (how == byReturn || how == byCall) && len(r.params) == 1 && !r.global && !r.local {
				used = s.unknown("use of "+name, smt.Bool, p.Object)
			}
			s.breakPromise(s.B.And(cond, used), fmt.Sprintf("@%s captures %s by %s", f.fn.Name, f.fn.Params[i].Ref(), how))
		}
	})
}

// makePromises reads the attributes of a function that is entered, and of the call, if any.
func (s *site) makePromises() {
	f := s.frame
	if f.attrs = f.fn.Attrs; f.call != nil {
		f.attrs = slices.Concat(f.attrs, f.call.Call.Attrs)
	}
	f.effects = effectsOf(f.attrs)
	f.promisesAboutPointers = f.effects != effectsOf(nil) || f.caller != nil && f.caller.promisesAboutPointers
	for i, p := range f.fn.Params {
		if p.Type.Scalar().Kind == ir.PointerType && len(f.paramAttrs(i)) > 0 {
			f.promisesAboutPointers = true
			s.enterPointer(i, f.values[p.ID][0])
		}
	}
	if a := f.fn.RetAttrs.Get("noalias"); a != nil {
		s.setAside(*a, "the result of", f.caller == nil && s.source.RetAttrs.Has("noalias"))
	}
}

// enterPointer applies the attributes of a pointer parameter that concern the whole call.
func (s *site) enterPointer(i int, p Lane) {
	for _, a := range s.paramAttrs(i) {
		inherited := s.caller == nil && slices.ContainsFunc(s.source.Params[i].Attrs, func(old ir.Attr) bool { return old.String() == a.String() })
		switch a.Name {
		case "writable":
			s.breakPromise(s.isReadOnly(p.Object), "an argument marked writable is read-only")
		case "sret", "byref":
			s.pointerAttribute(Value{p}, "dereferenceable", uint64(s.layout.StoreSize(a.Type)), "an argument marked "+a.Name)
		case "byval":
			if !inherited {
				unsupported("attribute byval, but for a parameter that has it on both sides")
			}
			s.stack = append(s.stack, s.objectOf(s.Args[i][0].Object))
		case "initializes":
			if !inherited {
				s.initialize(i, p, a)
			}
		case "noalias", "nofree":
			s.setAside(a, fmt.Sprint("parameter ", i+1, " of"), inherited)
		case "dead_on_return", "dead_on_unwind":
			s.setAside(a, fmt.Sprint("parameter ", i+1, " of"), false)
		}
	}
	if s.caller == nil && s.source.Params[i].Attrs.Has("byval") && !s.paramAttrs(i).Has("byval") {
		unsupported("attribute byval, but for a parameter that has it on both sides")
	}
}

// initialize checks a promise to write some bytes before reading them: it should not matter if they
// were poison on entry. That asks too much where other pointers read them, so it is an approximation.
func (s *site) initialize(i int, p Lane, a ir.Attr) {
	b, bounds := s.B, strings.FieldsFunc(a.Text, func(c rune) bool { return strings.ContainsRune("(), ", c) })
	for bound := range slices.Chunk(bounds, 2) {
		low, lowErr := strconv.Atoi(bound[0])
		high, highErr := strconv.Atoi(bound[len(bound)-1])
		if lowErr != nil || highErr != nil || low%s.granule != 0 || high%s.granule != 0 {
			unsupported("attribute %s among accesses of %d bytes", a, s.granule)
		}
		at, length := s.plus(s.placeOf(p, s.granule), low), b.Int(int64(high-low), offsetBits)
		s.rewrite(&s.fn.Params[i].Value, at, length, s.unmodelled("attribute initializes"), func(r *reading, _ place) Lane { return r.poison(r.cellType()) })
	}
}

// setAside treats a promise that is not modelled as one that may be broken, on both sides alike. A
// target may thus keep it, but not gain it. One that the source itself makes is taken to be kept.
func (s *site) setAside(a ir.Attr, where string, inherited bool) {
	if !inherited {
		function := "the function"
		if s.caller != nil {
			function = "@" + s.fn.Name
		}
		s.breakPromise(s.unmodelled(fmt.Sprintf("attribute %s on %s %s", a, where, function)), "attribute "+a.Name+" is not kept")
	}
}

// keepResultPromises holds a returned value to the function's attributes.
func (s *site) keepResultPromises(result Value) {
	for _, x := range result {
		if x.Object != nil {
			s.capture(s.in.Args[0], x, byReturn)
		}
	}
	if !s.attrs.Has("nocreateundeforpoison") {
		return
	}
	irregular := func(v Value) *smt.Term {
		again, cond := s.rename(v, s.tag(), false), s.anyPoison(v)
		for i, x := range v {
			cond = s.B.Or(cond, s.B.Not(s.Same(x, again[i])))
		}
		return cond
	}
	created := irregular(result)
	for _, p := range s.fn.Params {
		created = s.B.And(created, s.B.Not(irregular(s.values[p.ID])))
	}
	s.breakPromise(created, fmt.Sprintf("@%s is not nocreateundeforpoison", s.fn.Name))
}
