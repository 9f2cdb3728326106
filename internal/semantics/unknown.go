package semantics

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/smt"
)

// An event is something that a run does and others see: a call to an unknown function that may have
// effects, or a volatile access. Both runs must have the same events in the same order.
type event struct {
	kind       string // what must be the same, such as the callee and its type
	name       string // for a reader
	reached    *smt.Term
	position   *smt.Term
	args       []Value
	memory     *memory
	status     status
	seesStatus *smt.Term
	// sees holds where the event may look at an object; nil stands for none.
	sees func(object *smt.Term) *smt.Term
}

// maxEvents limits the events of one run.
const maxEvents = 2000

func (s *site) event(kind, name string, args []Value) *event {
	if len(s.events) == maxEvents {
		unsupported("more than %d calls", maxEvents)
	}
	e := &event{kind: kind, name: name, reached: s.reached, position: s.position, args: slices.Clone(args), memory: s.memory, status: s.status}
	s.events = append(s.events, e)
	return e
}

// The behaviours of an unknown function that attributes can rule out, beside accesses.
const (
	stops   = "does not return"
	unwinds = "unwinds"
	frees   = "frees memory"
)

// An unknownCall is a call to a function of which only the attributes are known. What it does is
// part of the environment: a function of its position among the events or, if it writes nothing
// and so is no event, of its arguments and of the memory that it may read.
type unknownCall struct {
	*site
	callee  string
	attrs   ir.Attrs
	params  []ir.Attrs
	allowed effects
	prefix  string
	// certain holds the attributes that the source's declaration gives a callee that writes nothing.
	// They are facts, so that a new call to it breaks no promise.
	certain *ir.Function
	inputs  []*smt.Term
}

func (c *unknownCall) does(what string) *smt.Term {
	return c.unknown(c.prefix+what, smt.Bool, c.inputs...)
}

func callUnknown(s *site) Value {
	call := s.in.Call
	c := &unknownCall{site: s, callee: "a function pointer", certain: &ir.Function{}, attrs: call.Attrs, params: slices.Clone(call.ArgAttrs)}
	args, kind := s.args, fmt.Sprint(call.CallConv, call.Type)
	for _, arg := range s.in.Args {
		kind += " " + arg.Type.String()
	}
	if callee := call.Callee.Func; callee != nil {
		c.declaredAs(callee)
	} else {
		pointer := s.use(call.Callee)
		s.requireDefined(pointer, "the callee")
		s.fault(s.Same(pointer[0], s.nullPointer(pointer[0].Type)), "the callee is null")
		args = append(slices.Clone(args), pointer)
	}
	c.checkCall()
	c.allowed, kind = effectsOf(c.attrs), c.callee+kind
	s.noteCall(c.callee, c.isPure())
	if c.isPure() {
		c.startPure(kind, args)
	} else {
		c.inputs = []*smt.Term{s.position}
		e := s.event(kind, "the call to "+c.callee, args)
		e.sees, e.seesStatus = c.sees(), s.B.Or(c.accesses(errnoMemory, reads), c.accesses(inaccessibleMemory, reads))
	}
	c.keepPromises()
	if !c.isPure() {
		c.changeMemory()
		c.changeStatus()
		s.position = s.B.Add(s.position, s.B.Int(1, positionBits))
	}
	c.mayStop()
	return c.result()
}

func (c *unknownCall) declaredAs(callee *ir.Function) {
	c.callee, c.attrs = "@"+callee.Name, slices.Concat(c.attrs, callee.Attrs)
	for i, p := range callee.Params[:min(len(callee.Params), len(c.params))] {
		c.params[i] = slices.Concat(c.params[i], p.Attrs)
	}
	switch {
	case callee == c.Function:
		// By induction on the depth, the two functions agree on the calls to themselves.
		c.callee = "the function itself"
		c.doubt(c.reached, "a recursive call")
		c.breaks("norecurse", c.B.True)
	case c.Side == Target && c.source.Module != callee.Module:
		if old := c.source.Module.Function(callee.Name); old == nil || old.IsDefinition() != callee.IsDefinition() || declaration(old) != declaration(callee) {
			c.doubt(c.reached, c.callee+", whose declaration changes")
		}
	}
}

// declaration spells what a function promises, in a form that opt's upgrades leave alone.
func declaration(f *ir.Function) string {
	spell := func(attrs ir.Attrs) string {
		allowed, limited := capturing(attrs)
		words := []string{fmt.Sprint(effectsOf(attrs), allowed, limited)}
		for _, a := range attrs {
			if effectsOf(ir.Attrs{a}) == effectsOf(nil) && !strings.Contains(a.Name, "capture") && !ignoredAttribute(a) {
				words = append(words, a.String())
			}
		}
		slices.Sort(words)
		return fmt.Sprint(words)
	}
	text := spell(f.Attrs) + spell(f.RetAttrs)
	for _, p := range f.Params {
		text += spell(p.Attrs)
	}
	return text
}

// checkCall refuses what is not modelled of an unknown function.
func (c *unknownCall) checkCall() {
	for _, a := range slices.Concat(append(c.params, c.attrs)...) {
		switch a.Name {
		case "byval", "returns_twice":
			unsupported("attribute %s on a call to %s", a.Name, c.callee)
		case "allockind", "allocsize", "allocptr", "allocalign":
			c.doubt(c.reached, "the allocator "+c.callee)
		}
	}
	if knownToLLVM(c.callee) && !c.attrs.Has("nobuiltin") {
		c.doubt(c.reached, "the library function "+c.callee)
	}
}

// knownToLLVM reports whether a name may be that of a C library function that LLVM rewrites.
func knownToLLVM(callee string) bool {
	name := strings.TrimPrefix(callee, "@")
	const stems = "__ _Zn _Zd mem str stp bcmp bcopy bzero wcs ato fput fwrite put malloc calloc realloc aligned_alloc " +
		"cabs erf tgamma lgamma nan ilogb logb nextafter nexttoward scalb isdigit isascii toascii ffs fls"
	return strings.HasSuffix(name, "printf") || slices.Contains([]string{"free", "abs", "labs", "llabs"}, name) ||
		slices.ContainsFunc(strings.Fields(stems), func(stem string) bool { return strings.HasPrefix(name, stem) })
}

// noteCall doubts a pair in which a function writes nothing only as the source calls it.
func (s *site) noteCall(callee string, pure bool) {
	if s.Side == Source && pure {
		s.pureCallees = append(s.pureCallees, callee)
	} else if s.Side == Target && !pure && slices.Contains(s.pureCallees, callee) {
		s.doubt(s.reached, "a call to "+callee+" that loses its attributes")
	}
}

func (c *unknownCall) isPure() bool {
	return !slices.ContainsFunc(c.allowed[:], func(m accessMode) bool { return m&writes != 0 })
}

// startPure makes the call's behaviour a function of what it can see.
func (c *unknownCall) startPure(kind string, args []Value) {
	b := c.B
	c.prefix = fmt.Sprint(kind, c.allowed != effects{}, " ")
	for _, x := range slices.Concat(args...) {
		c.inputs = append(c.inputs, x.Poison)
		if c.Side == Source {
			c.doubt(b.And(c.reached, x.Poison), "poison passed to "+c.callee)
		}
		parts := []*smt.Term{x.Term, x.Object}
		if x.IsFloat() && !isWide(x.Type) {
			parts = append(parts, b.Ite(b.IsNaN(x.Term), b.Concat(x.NaN.Sign, x.NaN.Quiet, x.NaN.Payload), b.Int(0, x.NaN.Payload.Width()+2)))
		} else if x.IsFloat() {
			parts[0] = c.Encode(x)
		}
		for _, part := range parts {
			if part != nil {
				c.inputs = append(c.inputs, b.Ite(x.Poison, b.Zero(part.Sort), part))
			}
		}
	}
	if c.allowed != (effects{}) {
		version := c.version(c.memory)
		later := smt.Function{Name: "the memory that a call reads after other calls", Result: version.Sort, Marks: Input | Approximate}
		c.inputs = append(c.inputs, b.Ite(b.IsZero(c.position), version, c.apply(later, c.position, version)))
	}
	if old := c.source.Module.Function(calleeName(c.in)); old != nil && !old.IsDefinition() {
		c.certain = old
	}
	if !c.certain.Attrs.Has("speculatable") {
		c.fault(c.does("is undefined"), "the call to "+c.callee+" is undefined for these arguments")
	}
}

// version returns a term that two memories share only if unknown code sees the same in them.
func (r *Run) version(m *memory) *smt.Term {
	b := r.B
	if m == nil || m.forgets {
		return b.Int(0, offsetBits)
	}
	if m.version != nil {
		return m.version
	}
	before := r.version(m.before)
	after := func(what string, args ...*smt.Term) *smt.Term {
		f := smt.Function{Name: "the memory that a call reads after " + what, Result: before.Sort, Marks: Input | Approximate}
		return r.apply(f, append(args, before)...)
	}
	seen := b.False
	if m.name != "" {
		seen = b.And(m.when, r.byObject(m.at.object, func(o *object) *smt.Term { return b.Truth(o.escapes || o.kind == globalObject) }, b.True))
	}
	switch {
	case m.stored != nil:
		x := r.bytesOf(*m.stored)
		m.version = b.Ite(seen, after("a store of "+m.stored.Type.String(), m.at.object, m.at.offset, x.Term, x.Poison), before)
	case m.rewrite == nil:
		m.version = b.Ite(m.when, r.version(m.other), before)
	case seen == b.False:
		m.version = before // the position tells what unknown functions wrote
	default:
		unsupported("a call that only reads memory, after a copy, fill or lifetime marker")
	}
	return m.version
}

// accesses holds where the callee reads or writes a location that no argument leads to.
func (c *unknownCall) accesses(l location, mode accessMode) *smt.Term {
	return c.B.And(c.B.Truth(c.allowed[l]&mode != 0), c.does(fmt.Sprint(mode, " ", l)))
}

// accessesThrough holds where the callee reads or writes through an argument.
func (c *unknownCall) accessesThrough(i int, mode accessMode) *smt.Term {
	allowed := c.allowed[argumentMemory] & allowedThrough(c.params[i])
	return c.B.And(c.B.Truth(allowed&mode != 0), c.does(fmt.Sprint(mode, " through argument ", i+1)))
}

// eachPointer calls visit for each pointer among the arguments.
func (c *unknownCall) eachPointer(visit func(i int, p Lane)) {
	for i, arg := range c.args {
		for _, x := range arg {
			if x.Object != nil {
				visit(i, x)
			}
		}
	}
}

// reach returns the condition that the callee reads, or writes, an object.
func (c *unknownCall) reach(mode accessMode) func(*smt.Term) *smt.Term {
	r, b, elsewhere, escaped := c.Run, c.B, c.accesses(otherMemory, mode), c.escaped
	var passed []escape
	c.eachPointer(func(i int, p Lane) {
		passed = append(passed, escape{p.Object, b.And(b.Not(p.Poison), c.accessesThrough(i, mode))})
	})
	return func(id *smt.Term) *smt.Term {
		known := r.byObject(id, func(o *object) *smt.Term {
			if o.escapes {
				return r.among(escaped, o.id)
			}
			return b.Truth(o.kind == globalObject)
		}, b.True)
		return b.Or(b.And(elsewhere, known), r.among(passed, id))
	}
}

// sees returns the condition that an object's contents matter at the call: the callee reads it, or
// unwinds, which hands it to the caller.
func (c *unknownCall) sees() func(*smt.Term) *smt.Term {
	r, read, leaves := c.Run, c.reach(reads), c.B.False
	if !promises(c.attrs, "nounwind") {
		leaves = c.B.And(c.does(stops), c.does(unwinds))
	}
	return func(id *smt.Term) *smt.Term { return r.B.Or(read(id), r.B.And(leaves, r.outlives(id))) }
}

// An escape is an object that unknown code learns of, where when holds.
type escape struct{ object, when *smt.Term }

func (s *site) escape(p Lane, cond *smt.Term) {
	if slices.ContainsFunc(s.objects, func(o *object) bool { return o.escapes && s.sameObject(p.Object, o.id) != s.B.False }) {
		s.escaped = append(s.escaped, escape{p.Object, s.B.And(s.reached, cond)})
	}
}

func (w *World) among(all []escape, id *smt.Term) *smt.Term {
	found := w.B.False
	for _, e := range all {
		found = w.B.Or(found, w.B.And(e.when, w.sameObject(e.object, id)))
	}
	return found
}

func (c *unknownCall) changeMemory() {
	written, position := c.reach(writes), c.position
	c.change(memory{rewrite: func(r *reading, at place) (*smt.Term, Lane) {
		b := r.B
		hit := b.And(written(at.object), b.Not(r.isReadOnly(at.object)))
		if hit == b.False {
			return hit, Lane{}
		}
		hit = b.And(hit, b.Not(r.isInvariant(at)), r.unknown("written by a call", smt.Bool, position, at.object, at.offset))
		return hit, r.unknownCell("what a call writes", r.unknownReach(), at, position)
	}})
}

// changeStatus lets the callee overwrite errno and, in strictfp code, the floating-point environment.
func (c *unknownCall) changeStatus() {
	b, environment := c.B, c.B.And(c.reached, c.accesses(inaccessibleMemory, writes))
	c.status = c.forgetStatus(b.And(c.reached, c.accesses(errnoMemory, writes)), environment)
	if c.attrs.Has("strictfp") || c.fn.Attrs.Has("strictfp") {
		mode := c.anyRoundingMode(c.unknown("rounding mode after a call", smt.BitVec(roundingModeBits), c.position))
		c.status.roundingMode = b.Ite(environment, mode, c.currentRoundingMode())
	}
}

// forgetStatus returns the status with errno and the exceptions cleared where the conditions hold.
func (r *Run) forgetStatus(errno, raised *smt.Term) status {
	st := r.status
	if st.errno.Term != nil {
		st.errno = r.choose(errno, r.errnoOf(status{}), st.errno)
	}
	st.promised, st.possible = exceptions{}, exceptions{}
	r.raise(&st.promised, r.status.promised, r.B.Not(raised))
	r.raise(&st.possible, r.status.possible, r.B.Not(raised))
	return st
}

// unknownReach returns the bits of the object of a pointer that unknown code makes.
func (w *World) unknownReach() int {
	if w.sharesObjects {
		return sharedBits
	}
	return callerBits
}

// keepPromises holds the callee to the attributes of the call, and of the functions under way.
func (c *unknownCall) keepPromises() {
	b := c.B
	broken := func(cond *smt.Term, what string) {
		c.breakPromise(cond, fmt.Sprintf("%s %s, against its attributes", c.callee, what))
	}
	for _, mode := range []accessMode{reads, writes} {
		for l := otherMemory; l <= errnoMemory; l++ {
			if c.allowed[l]&mode == 0 && !c.isPure() {
				broken(c.does(fmt.Sprint(mode, " ", l)), fmt.Sprint(mode, " ", l))
			}
			c.touches(l, mode, func() *smt.Term { return c.accesses(l, mode) })
		}
		c.eachPointer(func(i int, p Lane) {
			if what := fmt.Sprint(mode, " through argument ", i+1); c.accessesThrough(i, mode) == b.False && !c.isPure() {
				broken(c.does(what), what)
			}
			c.keepAccessPromises(access{operand: c.in.Args[i], pointer: p, mode: mode, when: c.accessesThrough(i, mode)})
		})
	}
	c.eachPointer(c.passPointer)
	for _, p := range []struct{ attribute, behaviour string }{
		{"nofree", frees}, {"nosync", "synchronizes"}, {"nocallback", "calls back"}, {"norecurse", "calls back"},
	} {
		happens := c.does(p.behaviour)
		if c.certain.Attrs.Has(p.attribute) || p.attribute == "norecurse" && c.certain.Attrs.Has("nocallback") ||
			c.isPure() && p.behaviour != "calls back" && !c.attrs.Has("convergent") {
			continue
		}
		if c.attrs.Has(p.attribute) {
			broken(happens, p.behaviour)
		}
		c.breaks(p.attribute, happens)
	}
	if !c.isPure() && (c.allowed[argumentMemory]|c.allowed[otherMemory])&writes == 0 {
		broken(c.does(frees), frees)
	}
}

func (c *unknownCall) passPointer(i int, p Lane) {
	b, what := c.B, fmt.Sprint("captures argument ", i+1)
	captured := c.does(what)
	if i < len(c.certain.Params) {
		if allowed, limited := capturing(c.certain.Params[i].Attrs); limited && allowed == "none" {
			captured = b.False
		}
	}
	if allowed, limited := capturing(c.params[i]); limited && allowed == "none" {
		c.breakPromise(captured, fmt.Sprintf("%s %s, against its attributes", c.callee, what))
		captured = b.False
	} else if limited {
		c.breakPromise(c.unmodelled(c.prefix+"captures("+allowed+")", c.inputs...), "attribute captures is not kept")
	}
	c.captureWhere(captured, c.in.Args[i], p, byCall)
	c.escape(p, captured)
	for _, a := range c.params[i] {
		switch a.Name {
		case "noalias", "initializes", "nofree", "writable", "dead_on_return", "dead_on_unwind", "sret", "byref":
			name := fmt.Sprintf("%sattribute %s on argument %d of %s", c.prefix, a, i+1, c.callee)
			c.breakPromise(c.unmodelled(name, c.inputs...), "attribute "+a.Name+" is not kept")
		}
	}
}

// mayStop ends the run where the callee does not come back.
func (c *unknownCall) mayStop() {
	b, stopped, unwound := c.B, c.does(stops), c.does(unwinds)
	if promises(c.certain.Attrs, "nounwind") {
		unwound = b.False
	}
	if promises(c.certain.Attrs, "willreturn") {
		stopped = b.And(stopped, unwound)
	}
	for _, p := range []struct {
		attribute string
		happens   *smt.Term
	}{{"nounwind", b.And(stopped, unwound)}, {"willreturn", b.And(stopped, b.Not(unwound))}} {
		if promises(c.attrs, p.attribute) {
			c.breakPromise(p.happens, fmt.Sprintf("%s is not %s", c.callee, p.attribute))
		}
		c.breaks(p.attribute, p.happens)
	}
	if promises(c.attrs, "nounwind") && promises(c.attrs, "willreturn") {
		return
	}
	callee, position := c.callee, c.position
	c.show(stopped, func(e *smt.Evaluation) (string, string) {
		switch name := callName(e, callee, position); {
		case !e.Holds(stopped):
			return "", ""
		case e.Holds(unwound):
			return name, unwinds
		default:
			return name, stops
		}
	})
	if c.isPure() && !promises(c.attrs, "nounwind") {
		c.leaveWhere(b.And(stopped, unwound))
	}
	c.reached, c.mayEnd = b.And(c.reached, b.Not(stopped)), true
}

func callName(e *smt.Evaluation, callee string, events *smt.Term) string {
	if n := e.Of(events).Lo; n > 1 {
		return fmt.Sprintf("the call to %s (event %d)", callee, n)
	}
	return "the call to " + callee
}

func (c *unknownCall) result() Value {
	b, w := c.B, c.World
	v := c.fill(c.in.Type, func(t *ir.Type, lane int) Lane {
		name := fmt.Sprint(c.prefix, "result ", lane, " ", t)
		x := c.anyLane(t, func(part int, s smt.Sort) *smt.Term { return c.unknown(fmt.Sprint(name, " ", part), s, c.inputs...) })
		x.Poison = c.unknown(name+" is poison", smt.Bool, c.inputs...)
		if x.Object != nil && c.sharesObjects {
			x.Object = b.ZExt(c.unknown(name+" object", smt.BitVec(sharedBits), c.inputs...), objectBits)
			c.doubt(b.And(c.reached, b.Bit(x.Object, callerBits)), "a local that "+c.callee+" returns")
		}
		return x
	})
	if len(v) > 0 {
		callee, position := c.callee, c.position
		c.show(v[0].Term, func(e *smt.Evaluation) (string, string) {
			lanes := make([]string, len(v))
			for i, x := range v {
				lanes[i] = w.spell(e, x)
			}
			return callName(e, callee, position), "returns " + strings.Join(lanes, ", ")
		})
	}
	for i, attrs := range c.params {
		if attrs.Has("returned") {
			c.requireReturned(c.args[i], v)
			v = c.rename(c.args[i], c.tag(), false)
		}
	}
	if given := c.anyPoison(slices.Concat(c.args...)); c.certain.Attrs.Has("nocreateundeforpoison") {
		for i := range v {
			v[i].Poison = b.And(v[i].Poison, given)
		}
	} else if c.attrs.Has("nocreateundeforpoison") {
		c.breakPromise(b.And(c.anyPoison(v), b.Not(given)), c.callee+" is not nocreateundeforpoison")
	}
	if callee := c.in.Call.Callee.Func; c.in.Call.RetAttrs.Has("noalias") || callee != nil && callee.RetAttrs.Has("noalias") {
		c.breakPromise(c.unmodelled(c.prefix+"attribute noalias on the result of "+c.callee, c.inputs...), "attribute noalias is not kept")
	}
	return c.flaggedCall(v)
}

// flaggedCall applies the fast-math flags of a call to its result.
func (s *site) flaggedCall(v Value) Value {
	if !s.has(ir.ValueFlags) {
		return v
	}
	barred := s.B.False
	for _, x := range slices.Concat(s.args...) {
		barred = s.B.Or(barred, s.B.And(s.B.Not(x.Poison), s.breaksFlags(x)))
	}
	return s.poisonWhere(s.flagged(v), func(Lane) *smt.Term { return barred })
}
