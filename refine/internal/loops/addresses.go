package loops

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// A loop may carry a pointer as an integer. A leap would forget its object, so the conversion moves to the
// edges into the phi, as InstCombine moves it. It depends on its operand alone.

// addressesOf gives the type of pointer for each phi of a loop's header that is only converted to one.
func addressesOf(f *ir.Function) map[*ir.Instr]*ir.Type {
	types := map[*ir.Instr]*ir.Type{}
	for in := range f.Instructions() {
		if in.Op == "inttoptr" && in.Args[0].Def != nil && in.Args[0].Def.Op == "phi" {
			types[in.Args[0].Def] = in.Type
		}
	}
	if len(types) == 0 {
		return nil
	}
	for in := range f.Instructions() {
		used := in.Args
		for i := 0; in.Call != nil && i < len(in.Call.Bundles); i++ {
			used = slices.Concat(used, in.Call.Bundles[i].Args)
		}
		for _, v := range used {
			if t := types[v.Def]; t != nil && (in.Op != "inttoptr" || !in.Type.Equal(t) || len(in.Metadata) > 0) {
				delete(types, v.Def)
			}
		}
	}
	carried := map[*ir.Instr]*ir.Type{}
	for l := range everyLoop(semantics.LoopsOf(f)) {
		for _, phi := range l.Phis() {
			// The result of an invoke is not there before the end of its block.
			if types[phi] != nil && !slices.ContainsFunc(phi.Args, func(v *ir.Value) bool { return v.Def != nil && v.Def.Op != "phi" && len(v.Def.Targets) > 0 }) {
				carried[phi] = types[phi]
			}
		}
	}
	return carried
}

func carryAsPointers(f *ir.Function, types map[*ir.Instr]*ir.Type) {
	p := &promotion{replaced: map[*ir.Value]*ir.Value{}}
	var phis []*ir.Instr
	for _, block := range f.Blocks {
		block.Instrs = slices.DeleteFunc(block.Instrs, func(in *ir.Instr) bool {
			if types[in] != nil {
				phis = append(phis, in)
			} else if in.Op == "inttoptr" && types[in.Args[0].Def] != nil {
				p.replaced[&in.Value] = in.Args[0]
			}
			return p.replaced[&in.Value] != nil
		})
	}
	for _, phi := range phis {
		phi.Type = types[phi]
		for i, from := range phi.Targets {
			cast := &ir.Instr{Value: ir.Value{Type: phi.Type, ID: f.Locals}, Pos: phi.Pos, Op: "inttoptr", Args: []*ir.Value{phi.Args[i]}}
			cast.Def, phi.Args[i], from.Instrs = cast, &cast.Value, slices.Insert(from.Instrs, len(from.Instrs)-1, cast)
			f.Locals++
		}
	}
	p.replaceIn(f)
}
