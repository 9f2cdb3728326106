package calls

import (
	"fmt"
	"slices"
	"strings"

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

// The behaviours of an unknown function that attributes can rule out, beside accesses.
const (
	stops        = "does not return"
	unwinds      = "unwinds"
	synchronizes = "synchronizes"
)

// An unknownCall is a call to a function of which only the attributes are known. What it does is
// part of the environment: a function of its position among the events or, if it writes nothing
// and so is no event, of its arguments and of the memory that it may read.
type unknownCall struct {
	*memory.Site
	callee  string
	attrs   ir.Attrs
	params  []ir.Attrs
	allowed attr.Effects
	prefix  string
	// certain holds the attributes that the source's declaration gives a callee that writes nothing.
	// They are facts, so that a new call to it breaks no promise.
	certain *ir.Function
	inputs  []*smt.Term
	// opaque is set if LLVM knows more of the callee than its attributes.
	opaque bool
	// quiet is set if only what it writes through its arguments is compared.
	quiet bool
}

func (c *unknownCall) does(what string) *smt.Term {
	return c.Unknown(c.prefix+what, smt.Bool, c.inputs...)
}

// callUnknown calls the instruction's callee, or else the function that pointer leads to.
func callUnknown(s *memory.Site, pointer val.Value) val.Value {
	call := s.In.Call
	c := &unknownCall{Site: s, callee: "a function pointer", certain: &ir.Function{}, attrs: call.Attrs, params: slices.Clone(call.ArgAttrs)}
	args, kind := s.Args, fmt.Sprint(call.CallConv, call.Type)
	for _, arg := range s.In.Args {
		kind += " " + arg.Type.String()
	}
	switch callee := call.Callee.Func; {
	case pointer != nil:
		args = append(slices.Clone(args), pointer)
	case callee == nil || scan.IsIntrinsic(callee.Name):
		kind += c.startOpaque()
	default:
		c.declaredAs(callee)
	}
	isConvergent := c.isConvergent()
	if isConvergent {
		kind += " convergent"
	}
	if c.readsRoundingMode() {
		args, kind = append(slices.Clone(args), val.Value{s.Integer(s.CurrentRoundingMode())}), kind+" strictfp"
		c.mayRaiseExceptions(kind, args)
	}
	c.checkCall()
	if c.opaque {
		defer c.doubtOpaque(s.Reached, len(s.Faults))
	}
	c.allowed, kind = attr.EffectsOf(c.attrs), c.callee+kind+c.convention()
	if c.isPure() && !c.opaque && c.attrs.Has("strictfp") {
		args = append(slices.Clone(args), c.modeIfRead())
	}
	// What dies on return is no function of the arguments.
	c.quiet = !c.opaque && isQuiet(c.attrs) && !slices.Concat(c.params...).Has("dead_on_return") && (c.QuietCalls || isUnread(c.Fn, c.Current.In))
	noteCall(s, c.callee, " writes", c.isPure())
	noteCall(s, c.callee, " accesses", c.allowed == attr.Effects{})
	if !c.isEvent() {
		if c.startPure(kind, args); isConvergent {
			c.inputs = append(c.inputs, c.threads(append(slices.Clone(c.inputs), s.Position)))
		}
		c.mayBeUndefined()
	} else {
		if c.inputs = []*smt.Term{s.Position}; isConvergent {
			args = append(slices.Clone(args), val.Value{c.Integer(c.threads(nil))})
		}
		if !c.attrs.Has("nosync") {
			s.MayRelease()
		}
		e := s.Event(kind, "the call to "+c.callee, args)
		if attr.Promises(c.attrs, "nounwind") && attr.Promises(c.attrs, "willreturn") {
			e.Confined = &c.allowed
		}
		e.Writes, e.MayWrite = c.reach(attr.Writes), c.mayWrite()
		e.Sees, e.SeesStatus = c.sees(), s.B.Or(c.accesses(attr.ErrnoMemory, attr.Reads), c.accesses(attr.InaccessibleMemory, attr.Reads), c.leaves())
	}
	c.keepPromises()
	if c.isEvent() {
		c.Clobber(c.callee, c.reach(attr.Writes))
		c.changeStatus()
	} else {
		c.writeQuietly()
	}
	c.mayStop()
	result := c.result()
	s.Position = c.positionAfter()
	return result
}

func (c *unknownCall) positionAfter() *smt.Term {
	return c.B.Add(c.Position, c.B.Int(int64(val.Btoi(c.isEvent())), memory.PositionBits))
}

func (c *unknownCall) addAttributesOf(callee *ir.Function) {
	c.attrs = slices.Concat(c.attrs, callee.Attrs)
	for i, p := range callee.Params[:min(len(callee.Params), len(c.params))] {
		c.params[i] = slices.Concat(c.params[i], p.Attrs)
	}
}

func (c *unknownCall) declaredAs(callee *ir.Function) {
	c.callee = "@" + callee.Name
	c.addAttributesOf(callee)
	if callee.IsDefinition() {
		c.attrs = slices.DeleteFunc(c.attrs, func(a ir.Attr) bool { return a.Name == "nocallback" }) // it binds only declarations
	}
	if scan.MayBeInterposed(callee) {
		c.Doubt(c.Reached, "whether "+c.callee+" is interposed")
	}
	switch {
	case scan.Same(callee, c.Function):
		c.callItself()
	case c.Side == core.Target && c.Source.Module != callee.Module:
		old := c.Source.Module.Function(callee.Name)
		if callee.Attrs.Has("speculatable") && (old == nil || !old.Attrs.Has("speculatable")) {
			c.Distrust(c.Reached, "attribute speculatable on "+c.callee)
		}
		if old == nil || old.IsDefinition() != callee.IsDefinition() || Declaration(old) != Declaration(callee) {
			c.Doubt(c.Reached, c.callee+", whose declaration changes")
		}
	}
}

// convention spells the attributes that change what the callee finds in its registers.
func (c *unknownCall) convention() (text string) {
	for i, attrs := range c.params {
		if how := attr.Passing(attrs); how != "" {
			text += fmt.Sprint(" ", how, i)
		}
		if a := attrs.Get("byval"); a != nil && !attrs.Has("align") {
			text += fmt.Sprint(" aligned to ", c.LayoutOf(c.Fn).Align(a.Type))
		}
	}
	returned := c.In.Call.RetAttrs
	if callee := c.In.Call.Callee.Func; callee != nil {
		returned = slices.Concat(returned, callee.RetAttrs)
	}
	text += attr.Passing(returned)
	if c.Fn.Variadic && c.Has(ir.MustTail) {
		text += " with the variable arguments of the caller"
	}
	return text
}

// isBuiltin reports whether the attributes of the call let LLVM take the callee for the C library's.
func (c *unknownCall) isBuiltin() bool {
	isStrictMath := c.attrs.Has("strictfp") && libm.IsFunction(c.In.Call.Callee.Func)
	return (isStrictMath || knownToLLVM(c.callee)) && (!c.attrs.Has("nobuiltin") || c.attrs.Has("builtin"))
}

// Declaration spells what a function promises, in a form that opt's upgrades leave alone.
func Declaration(f *ir.Function) string {
	spell := func(attrs ir.Attrs) string {
		allowed, limited := attr.Capturing(attrs)
		words := []string{fmt.Sprint(attr.EffectsOf(attrs), allowed, limited)}
		for _, a := range attrs {
			if attr.EffectsOf(ir.Attrs{a}) == attr.EffectsOf(nil) && !strings.Contains(a.Name, "capture") && !attr.Ignored(a) {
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
	if c.attrs.Has("returns_twice") {
		unsupported.Raise("attribute returns_twice on a call to %s", c.callee)
	}
	if c.isBuiltin() {
		c.Doubt(c.Reached, "the library function "+c.callee)
	}
}

// knownToLLVM reports whether a name may be that of a C library function that LLVM rewrites.
func knownToLLVM(callee string) bool {
	name := strings.TrimPrefix(callee, "@")
	const stems = "__ _Zn _Zd ??2@ ??3@ ??_U@ ??_V@ mem str stp bcmp bcopy bzero wcs ato fput fwrite put malloc calloc realloc aligned_alloc " +
		"cabs fmin fmax erf tgamma lgamma nan ilogb logb nextafter nexttoward scalb isdigit isascii toascii ffs fls"
	const names = "free abs labs llabs atexit valloc pvalloc vec_malloc vec_calloc vec_realloc vec_free"
	return strings.HasSuffix(name, "printf") || slices.Contains(strings.Fields(names), name) ||
		slices.ContainsFunc(strings.Fields(stems), func(stem string) bool { return strings.HasPrefix(name, stem) })
}

// mayStop ends the run where the callee does not come back.
func (c *unknownCall) mayStop() {
	b, stopped, unwound := c.B, c.does(stops), c.does(unwinds)
	if attr.Promises(c.certain.Attrs, "nounwind") {
		unwound = b.False
	}
	if attr.Promises(c.certain.Attrs, "willreturn") {
		stopped = b.And(stopped, unwound)
	}
	for _, p := range []struct {
		attribute string
		happens   *smt.Term
	}{{"nounwind", b.And(stopped, unwound)}, {"willreturn", b.And(stopped, b.Not(unwound))}} {
		if attr.Promises(c.attrs, p.attribute) {
			c.Fault(p.happens, fault.IsNot, c.callee, p.attribute)
		}
	}
	if c.attrs.Has("mustprogress") && !attr.Promises(c.attrs, "willreturn") {
		idles := c.Unmodelled("whether "+c.callee+" runs for ever with no effect"+core.Detail+c.prefix, c.inputs...)
		c.Fault(b.And(stopped, b.Not(unwound), idles), fault.IsNot, c.callee, "mustprogress")
	}
	c.Breaks("willreturn", b.And(stopped, b.Not(unwound)))
	if !attr.Promises(c.attrs, "willreturn") && !c.attrs.Has("mustprogress") {
		c.mayIdle(b.And(c.Reached, stopped, b.Not(unwound)))
	}
	breakNounwind(c.Site, b.And(stopped, unwound))
	if c.opaque {
		c.Doubt(b.And(c.Reached, stopped), c.callee)
	}
	if attr.Promises(c.attrs, "nounwind") && attr.Promises(c.attrs, "willreturn") {
		return
	}
	c.Show(stopped, core.Setting{Kind: core.CallStops, When: stopped, Callee: c.callee, Position: c.Position, Value: val.Value{c.Integer(unwound)}})
	if !attr.Promises(c.attrs, "nounwind") && (c.isPure() || handlesExceptions(c.World)) {
		before := c.Position
		c.Position = c.positionAfter()
		throw(c.Site, b.And(stopped, unwound), c.exception())
		c.Position = before
	}
	c.Reached, c.MayEnd = b.And(c.Reached, b.Not(stopped)), true
}

// mayIdle deals with a callee that runs for ever, perhaps with no effect, in a function that must progress.
// The LangRef leaves open whether that is undefined, and LLVM takes it to be where nothing is written.
func (c *unknownCall) mayIdle(cond *smt.Term) {
	switch wasPromised := c.Source.Attrs.Has("mustprogress"); {
	case c.Side == core.Source && wasPromised && c.isPure():
		c.Doubt(cond, "whether "+c.callee+" may run for ever under mustprogress")
	case c.Side == core.Target && !wasPromised && c.Function.Attrs.Has("mustprogress") && !attr.Promises(c.Function.Attrs, "willreturn"):
		c.Distrust(cond, "whether "+c.callee+" may run for ever under mustprogress")
	}
}

func (c *unknownCall) result() val.Value {
	b := c.B
	v := c.Fill(c.In.Type, func(t *ir.Type, lane int) val.Lane {
		name := fmt.Sprint(c.prefix, "result ", lane, " ", t)
		x := c.AnyLane(t, func(part int, s smt.Sort) *smt.Term {
			if c.opaque {
				return c.opaqueResult(lane, part, s)
			}
			return c.Unknown(fmt.Sprint(name, " ", part), s, c.inputs...)
		})
		if x.Poison = c.Unknown(name+" is poison", smt.Bool, c.inputs...); c.opaque {
			c.Doubt(b.And(c.Reached, x.Poison), c.callee)
		}
		if x.Object != nil && c.SharesObjects {
			x.Object = b.ZExt(c.Unknown(name+" object", smt.BitVec(val.SharedBits), c.inputs...), val.ObjectBits)
			c.Doubt(b.And(c.Reached, b.Bit(x.Object, val.CallerBits)), "a local that "+c.callee+" returns")
		}
		return x
	})
	if len(v) > 0 && c.UndefInputs && !c.opaque && !c.In.Call.RetAttrs.Has("noundef") {
		c.Provided("no unknown function returns undef")
	}
	if len(v) > 0 && !c.opaque {
		c.Show(v[0].Term, core.Setting{Kind: core.CallResult, When: b.True, Callee: c.callee, Position: c.Position, Value: v})
	}
	for i, attrs := range c.params {
		if attrs.Has("returned") {
			c.DistrustLostProvenance(b.True, attrs, true)
			RequireReturned(c.Site, c.Args[i], v)
			v = c.Rename(c.Args[i], c.Tag(), false)
		}
	}
	args := slices.Concat(c.Args...)
	given := c.AnyPoison(args)
	if slices.ContainsFunc(args, func(x val.Lane) bool { return x.Marks()&core.Undefs != 0 }) && !c.opaque {
		given = b.Or(given, c.Unmodelled("whether undef lets a callee give poison"))
	}
	if c.certain.Attrs.Has("nocreateundeforpoison") {
		for i := range v {
			v[i].Poison = b.And(v[i].Poison, given)
		}
	} else if c.attrs.Has("nocreateundeforpoison") {
		c.Fault(b.And(c.AnyPoison(v), b.Not(given)), fault.IsNot, c.callee, "nocreateundeforpoison")
	}
	if callee := c.In.Call.Callee.Func; c.In.Call.RetAttrs.Has("noalias") || callee != nil && callee.RetAttrs.Has("noalias") {
		c.Fault(c.Unmodelled(c.prefix+"attribute noalias on the result of "+c.callee, c.inputs...), fault.BrokenAttribute, "noalias")
	}
	return flaggedCall(c.Site, v)
}

// flaggedCall applies the fast-math flags of a call to its result.
func flaggedCall(s *memory.Site, v val.Value) val.Value {
	if !s.Has(ir.ValueFlags) {
		return v
	}
	barred := s.B.False
	for _, x := range slices.Concat(s.Args...) {
		if x.IsFloat() && s.Has(ir.NSZ) && s.Side == core.Source {
			s.Doubt(s.B.And(s.Reached, s.B.Not(x.Poison), s.B.Is(x.Term, smt.Zero)), "the sign of a zero that is passed under nsz")
		}
		if x.IsFloat() && s.Has(ir.NNaN|ir.NInf) { // poison may be replaced by what the flag rules out
			barred = s.B.Or(barred, x.Poison, s.BreaksFlags(x))
		}
	}
	return s.PoisonWhere(s.Flagged(v), func(val.Lane) *smt.Term { return barred })
}
