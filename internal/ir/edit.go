package ir

import "slices"

// AllClasses is the nofpclass mask that excludes every value.
const AllClasses uint64 = 1023

// Excluded returns the mask of the nofpclass attribute, or 0 if there is none.
func (as Attrs) Excluded() uint64 {
	if a := as.Get("nofpclass"); a != nil {
		return a.Int
	}
	return 0
}

// WithExcluded returns the attributes with that nofpclass mask, or for mask 0 without nofpclass.
func (as Attrs) WithExcluded(mask uint64) Attrs {
	as = slices.DeleteFunc(slices.Clone(as), func(a Attr) bool { return a.Name == "nofpclass" })
	if mask != 0 {
		as = append(as, Attr{Name: "nofpclass", Int: mask})
	}
	return as
}

// Insert puts a new instruction before the one at an index of a block, and gives it that one's
// position. Its name gets a suffix if it is taken.
func (f *Function) Insert(block *Block, index int, name, op string, t *Type, args ...*Value) *Instr {
	for f.hasLocal(name) {
		name += ".1"
	}
	in := &Instr{Value: Value{Kind: Local, Type: t, Name: name, ID: f.Locals}, Pos: block.Instrs[index].Pos, Op: op, Args: args}
	in.Def = in
	f.Locals++
	block.Instrs = slices.Insert(block.Instrs, index, in)
	return in
}

func (f *Function) hasLocal(name string) bool {
	return slices.ContainsFunc(f.Params, func(p *Param) bool { return p.Name == name }) ||
		slices.ContainsFunc(f.Blocks, func(b *Block) bool {
			return b.Name == name || slices.ContainsFunc(b.Instrs, func(in *Instr) bool { return in.Name == name })
		})
}
