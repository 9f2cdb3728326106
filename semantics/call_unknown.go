package semantics

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// An event is something that a run does and others see: a call to an unknown function that may have
// effects, or a volatile access. Both runs must have the same events in the same order.
type event struct {
	kind    string // what must be the same, such as the callee and its type
	name    string // for a reader
	reached *smt.Term
	args    []Value
	state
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
	e := &event{kind: kind, name: name, reached: s.reached, args: slices.Clone(args), state: s.state, status: s.status}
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
	c.allowed, kind = effectsOf(c.attrs), c.callee+kind+c.convention()
	s.noteCall(c.callee, " writes", c.isPure())
	s.noteCall(c.callee, " accesses", c.allowed == effects{})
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
	}
	c.mayStop()
	result := c.result()
	s.position = s.B.Add(s.position, s.B.Int(int64(btoi(!c.isPure())), positionBits))
	return result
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

// convention spells the attributes that change what the callee finds in its registers.
func (c *unknownCall) convention() (text string) {
	for i, attrs := range c.params {
		for _, name := range [...]string{"signext", "zeroext", "inreg", "sret", "nest", "swiftself", "swiftasync"} {
			if attrs.Has(name) {
				text += fmt.Sprint(" ", name, i)
			}
		}
	}
	return text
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
	if n := e.Of(events).Lo; n > 0 {
		return fmt.Sprintf("the call to %s (event %d)", callee, n+1)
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
