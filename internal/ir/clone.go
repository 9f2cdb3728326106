package ir

import (
	"math/big"
	"slices"
)

// Clone returns a copy whose blocks, instructions, attributes and constants can be edited freely.
// It shares types, and still refers to the module's globals and functions, the original included.
func (f *Function) Clone() *Function {
	g := *f
	g.RetAttrs, g.Attrs = f.RetAttrs.clone(), f.Attrs.clone()
	c := cloner{values: map[*Value]*Value{}, blocks: map[*Block]*Block{}}
	g.Params = mapSlice(f.Params, func(param *Param) *Param {
		fresh := &Param{param.Value, param.Attrs.clone()}
		c.values[&param.Value] = &fresh.Value
		return fresh
	})
	g.Blocks = mapSlice(f.Blocks, func(b *Block) *Block {
		c.blocks[b] = &Block{Name: b.Name, Index: b.Index, Instrs: mapSlice(b.Instrs, c.shell)}
		return c.blocks[b]
	})
	for _, b := range g.Blocks {
		for _, in := range b.Instrs {
			c.fill(in)
		}
	}
	return &g
}

type cloner struct {
	values map[*Value]*Value
	blocks map[*Block]*Block
}

// shell copies an instruction that still shares all it points to; fill then copies that.
func (c cloner) shell(in *Instr) *Instr {
	fresh := *in
	fresh.Def, c.values[&in.Value] = &fresh, &fresh.Value
	return &fresh
}

func (c cloner) fill(in *Instr) {
	in.Args, in.Indices = mapSlice(in.Args, c.value), slices.Clone(in.Indices)
	in.Targets = mapSlice(in.Targets, func(b *Block) *Block { return c.blocks[b] })
	in.Metadata = mapSlice(in.Metadata, func(a Attachment) Attachment {
		a.Args = mapSlice(a.Args, c.value)
		return a
	})
	if in.Call != nil {
		call := *in.Call
		call.Callee, call.RetAttrs, call.Attrs = c.value(call.Callee), call.RetAttrs.clone(), call.Attrs.clone()
		call.ArgAttrs = mapSlice(call.ArgAttrs, Attrs.clone)
		call.Bundles = mapSlice(call.Bundles, func(b Bundle) Bundle { return Bundle{b.Tag, mapSlice(b.Args, c.value)} })
		in.Call = &call
	}
}

func (c cloner) value(v *Value) *Value {
	switch v.Kind {
	case Local:
		return c.values[v]
	case Expr:
		in := c.shell(v.Def)
		c.fill(in)
		return &in.Value
	}
	fresh := *v
	fresh.Bits, fresh.Elems = cloneInt(v.Bits), mapSlice(v.Elems, c.value)
	return &fresh
}

func (as Attrs) clone() Attrs {
	return mapSlice(as, func(a Attr) Attr {
		a.Lo, a.Hi = cloneInt(a.Lo), cloneInt(a.Hi)
		return a
	})
}

func cloneInt(n *big.Int) *big.Int {
	if n == nil {
		return nil
	}
	return new(big.Int).Set(n)
}
