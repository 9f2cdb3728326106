package pairs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fpverify/internal/ir"
)

// Same reports whether two functions differ at most in names and in how opt spells things.
func Same(a, b *ir.Function) bool {
	return a.Locals == b.Locals && len(a.Blocks) == len(b.Blocks) && canonical(a) == canonical(b)
}

// Key is equal for two pairs of one function that pose the same question.
func (p Pair) Key() string {
	if p.Problem != "" {
		return p.Name + "\n" + p.Problem
	}
	m := p.Source.Module
	return fmt.Sprintln(p.Name, m.Triple, m.Layout.Text, canonical(p.Source), canonical(p.Target))
}

func canonical(f *ir.Function) string {
	f = f.Clone()
	f.Name = "f"
	f.Attrs, f.RetAttrs = sorted(f.Attrs), sorted(f.RetAttrs)
	for _, param := range f.Params {
		param.Name, param.Attrs = "v"+strconv.Itoa(param.ID), sorted(param.Attrs)
	}
	for _, block := range f.Blocks {
		block.Name = "b" + strconv.Itoa(block.Index)
	}
	for instr := range f.Instructions() {
		instr.Name = "v" + strconv.Itoa(instr.ID)
		instr.Align = cmp.Or(instr.Align, impliedAlign(instr, f.Module.Layout))
		if call := instr.Call; call != nil {
			call.Attrs, call.RetAttrs = sorted(call.Attrs), sorted(call.RetAttrs)
			for i, attrs := range call.ArgAttrs {
				call.ArgAttrs[i] = sorted(attrs)
			}
		}
	}
	return f.String()
}

func sorted(attrs ir.Attrs) ir.Attrs {
	return slices.SortedFunc(slices.Values(attrs), func(a, b ir.Attr) int { return cmp.Compare(a.Name, b.Name) })
}

func impliedAlign(instr *ir.Instr, layout *ir.Layout) int {
	switch instr.Op {
	case "load":
		return layout.Align(instr.Type)
	case "store":
		return layout.Align(instr.Args[0].Type)
	case "alloca":
		return layout.Align(instr.Elem)
	}
	return 0
}
