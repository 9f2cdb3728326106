package intrinsics

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A call is one execution of an intrinsic that has a row.
type call struct {
	*core.Site
	name     string
	words    []string // the parts of the name
	roles    string   // the letters of the operands
	nan      nanRule
	flushing flushing
	opaque   core.Operation
	// plain is the last operation that was computed as LLVM's own is.
	plain val.Origin
}

// A scalar computes one lane of a result from the lanes that it depends on.
type scalar func(c *call, x []val.Lane) val.Lane

// says reports whether one of the words is a part of the name.
func (c *call) says(words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(c.words, w) })
}

// spells reports whether a text occurs anywhere in the name.
func (c *call) spells(text string) bool { return strings.Contains(c.name, text) }

// refuse ends a call whose types fit its signature, but no intrinsic of LLVM.
func (c *call) refuse() { unsupported.Raise("@%s with these operands", scan.CalleeName(c.In)) }

func (c *call) require(holds bool) {
	if !holds {
		c.refuse()
	}
}

// element is the type of the result's lanes.
func (c *call) element() *ir.Type { return c.In.Type.Scalar() }

// operand returns the first operand that has one of those letters, or nil.
func (c *call) operand(letters string) val.Value {
	if i := strings.IndexAny(c.roles, letters); i >= 0 {
		return c.Args[i]
	}
	return nil
}

// constant returns the first operand with the letter k.
func (c *call) constant() int { return int(uint16(c.Immediate(strings.IndexByte(c.roles, 'k')))) }

// data returns the operands that are computed with.
func (c *call) data() (all []val.Value) {
	for i, role := range c.roles {
		if strings.ContainsRune("FGIJAen", role) {
			all = append(all, c.Args[i])
		}
	}
	return all
}

func (c *call) at(v val.Value, i int) val.Lane {
	c.require(0 <= i && i < len(v))
	return v[i]
}

// across returns lane i of each operand that is computed with. A scalar serves every lane.
func (c *call) across(i int) (x []val.Lane) {
	for _, v := range c.data() {
		x = append(x, c.at(v, i*val.Btoi(len(v) > 1)))
	}
	return x
}

// fill returns the result whose lane i is at(i).
func (c *call) fill(at func(i int) val.Lane) val.Value {
	return c.Fill(c.In.Type, func(t *ir.Type, i int) val.Lane {
		c.Lane, c.Varies, c.Operands = i, nil, nil
		x := at(i)
		c.require(x.Type.Equal(t))
		return x
	})
}

// passed applies the fast-math flags to a lane that is only passed on.
func (c *call) passed(x val.Lane) val.Lane {
	c.Varies, c.Operands = nil, []val.Lane{x}
	return c.PoisonIf(c.UnderNSZ(x, 0), c.BreaksFlags(x))
}

// moved is fill for lanes that are only passed on.
func (c *call) moved(at func(i int) val.Lane) val.Value { return c.Flagged(c.fill(at)) }

// apply computes a lane. Poison spreads from its operands, and nnan and ninf apply.
func (c *call) apply(f scalar, x ...val.Lane) val.Lane {
	c.Varies, c.Operands, c.plain = nil, x, val.Origin{}
	if !slices.ContainsFunc(x, func(operand val.Lane) bool { return operand.Marks()&core.Undefs != 0 }) {
		c.Varies = c.B.False // whatever undef the call's other operands hold
	}
	result := c.Checked(f(c, x), x)
	if c.plain.Term == result.Term {
		return c.Trace(c.Site, result, c.plain.Op, c.plain.Operands)
	}
	return result
}

// choose is select on a lane of i1.
func (c *call) choose(cond, x, y val.Lane) val.Lane {
	c.require(x.Type.Equal(y.Type))
	return c.PoisonIf(c.Choose(cond.Term, x, y), cond.Poison)
}

// derived returns an integer that is poison where one of the lanes is.
func (c *call) derived(n *smt.Term, from ...val.Lane) val.Lane {
	return c.PoisonIf(c.Integer(n), c.AnyPoison(from))
}

// active returns bit i of the call's mask, which is a vector of i1 or an integer.
func (c *call) active(i int) val.Lane {
	mask := c.operand("mg")
	switch {
	case mask == nil:
		return c.Integer(c.B.True)
	case mask[0].Term.Width() == 1:
		return c.at(mask, i)
	}
	c.require(i < mask[0].Term.Width())
	return c.derived(c.B.Bit(mask[0].Term, i), mask[0])
}

// idle returns lane i of the result where the mask is off.
func (c *call) idle(i int) val.Lane {
	switch {
	case c.operand("s") != nil:
		return c.operand("s")[i]
	case c.operand("g") == nil:
		return c.Zero(c.element())
	case c.says("u") && c.Has(ir.NNaN|ir.NInf): // undef may be what the flags rule out
		return c.Poison(c.element())
	case c.says("u"):
		return c.PoisonIf(c.Arbitrary(c.element(), c.Key.With(i, -4), true, nil, nil), c.AnyPoison(c.across(i)))
	}
	return c.at(c.data()[0], i)
}

// masked returns lane i of a result under bit `bit` of the call's mask.
func (c *call) masked(i, bit int, compute func() val.Lane) val.Lane {
	on, tag := c.active(bit), c.Tag()
	idle := func() val.Lane { return c.passed(c.idle(i)) }
	switch on.Term {
	case c.B.True:
		return c.PoisonIf(c.under(tag.With(1), compute), on.Poison)
	case c.B.False:
		return c.PoisonIf(c.under(tag.With(0), idle), on.Poison)
	}
	return c.choose(on, c.under(tag.With(1), compute), c.under(tag.With(0), idle))
}

// under gives the choices of a part their own keys, which stay the same in a replay that skips others.
func (c *call) under(k core.Key, part func() val.Lane) val.Lane {
	defer func(k core.Key, tags int) { c.Key, c.Tags = k, tags }(c.Key, c.Tags)
	c.Key, c.Tags = k, 0
	return part()
}

// whereActive returns the operands of lane i as they are where its mask is on. So the rewrite flags
// see through a chain of operations under one mask.
func (c *call) whereActive(i int) []val.Lane {
	operands, on := c.across(i), c.active(i).Term
	for j, x := range operands {
		o := x.Origin()
		if o == nil || o.Cond != on {
			continue
		}
		if chosen := c.Choose(on, o.Operands[0], o.Operands[1]); chosen.Term == x.Term && chosen.NaN == x.NaN && chosen.Encoding == x.Encoding {
			operands[j] = o.Operands[0]
			operands[j].Poison = x.Poison
		}
	}
	return operands
}

// each applies a scalar to every lane under the mask. A result's lanes beyond its operands' are zero.
func each(f scalar) operation {
	return func(c *call) val.Value {
		return c.fill(func(i int) val.Lane {
			if first := c.data()[0]; i >= len(first) && len(first) > 1 {
				return c.Zero(c.element())
			}
			return c.masked(i, i, func() val.Lane { return c.apply(f, c.whereActive(i)...) })
		})
	}
}

// lookup returns the lane of a table at an index, or else otherwise.
func (c *call) lookup(table val.Value, index, otherwise val.Lane) val.Lane {
	b, n, result := c.B, c.B.ZExt(index.Term, max(index.Term.Width(), 16)), otherwise
	for i, x := range slices.Backward(table) {
		result = c.choose(c.Integer(b.Eq(n, b.Int(int64(i), n.Width()))), x, result)
	}
	return c.PoisonIf(result, index.Poison)
}

// tree combines lanes in a balanced tree of neighbours. Their number is a power of two.
func (c *call) tree(f scalar, x val.Value) val.Lane {
	if len(x) == 1 {
		return x[0]
	}
	return c.apply(f, c.tree(f, x[:len(x)/2]), c.tree(f, x[len(x)/2:]))
}

// An argument is an operand of a call that stands in for another.
type argument struct {
	*ir.Value
	lanes val.Value
	attrs ir.Attrs
	param *ir.Param
}

// argument returns operand i as it is.
func (c *call) argument(i int) argument {
	a := argument{c.In.Args[i], c.Args[i], c.In.Call.ArgAttrs[i], nil}
	if params := c.In.Call.Callee.Func.Params; i < len(params) {
		a.param = params[i]
	}
	return a
}

func (c *call) arguments() (all []argument) {
	for i := range c.Args {
		all = append(all, c.argument(i))
	}
	return all
}

// made returns an operand that the text does not have.
func made(t *ir.Type, lanes ...val.Lane) argument {
	return argument{Value: &ir.Value{Kind: ir.Poison, Type: t}, lanes: lanes}
}

// as returns the site of a call to another intrinsic, with this one's attributes and flags.
func (c *call) as(name string, result *ir.Type, args ...argument) *core.Site {
	var lanes []val.Value
	for _, a := range args {
		lanes = append(lanes, a.lanes)
	}
	return c.As(lanes, func(in *ir.Instr) {
		site, callee, function := *in.Call, *in.Call.Callee, *in.Call.Callee.Func
		in.Type, in.Args, in.Call, site.ArgAttrs, site.Callee, callee.Func = result, nil, &site, nil, &callee, &function
		callee.Name, function.Name, function.Params, site.Type = name, name, nil, &ir.Type{Kind: ir.FuncType, Elem: result}
		for _, a := range args {
			if a.param == nil {
				a.param = &ir.Param{Value: ir.Value{Type: a.Type}}
			}
			in.Args, site.ArgAttrs, function.Params = append(in.Args, a.Value), append(site.ArgAttrs, a.attrs), append(function.Params, a.param)
		}
	})
}

// generic runs one of LLVM's own intrinsics in place of this one.
func (c *call) generic(name string, args ...argument) val.Value {
	return core.Described(name).Run(c.as(name, c.In.Type, args...))
}

// maskOf returns the vector of i1 with a lane for each of t's.
func (c *call) maskOf(t *ir.Type, bit func(i int) val.Lane) argument {
	c.require(t.Kind == ir.VectorType)
	mask := ir.VectorOf(t.Len, ir.IntOf(1))
	mask.Scalable = t.Scalable
	return made(mask, c.Fill(mask, func(_ *ir.Type, i int) val.Lane { return bit(i) })...)
}

// load reads the lanes whose bit is set. The others are idle.
func (c *call) load(pointer argument, bit func(i int) val.Lane, idle func(*ir.Type) val.Lane) val.Value {
	name := "llvm.masked.load"
	if pointer.Type.Kind == ir.VectorType {
		name = "llvm.masked.gather"
	}
	return c.generic(name, pointer, c.maskOf(c.In.Type, bit), made(c.In.Type, c.fill(func(int) val.Lane { return idle(c.element()) })...))
}

// store writes the lanes whose bit is set.
func (c *call) store(data, pointer argument, bit func(i int) val.Lane) val.Value {
	name := "llvm.masked.store"
	if pointer.Type.Kind == ir.VectorType {
		name = "llvm.masked.scatter"
	}
	return c.generic(name, data, pointer, c.maskOf(data.Type, bit))
}
