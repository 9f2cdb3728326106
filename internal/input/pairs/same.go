package pairs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/ir"
)

// Same reports whether two functions differ at most in names, in the order of blocks and of a
// phi's entries, and in how opt spells things.
func Same(a, b *ir.Function) bool {
	return a.Locals == b.Locals && len(a.Blocks) == len(b.Blocks) && Canonical(a) == Canonical(b)
}

// Key is equal for two pairs of one function that pose the same question.
func (p Pair) Key() string {
	if p.Problem != "" {
		return p.Name + "\n" + p.Problem
	}
	m := p.Source.Module
	key := fmt.Sprintln(p.Name, m.Triple, m.Layout.Text, p.Assumes)
	for _, f := range []*ir.Function{p.Source, p.Target} {
		around := strings.Replace(f.Standalone(), f.String(), "", 1) // all that a report needs to pose it again
		key += Whole(f) + around
	}
	return key
}

// Whole spells f and its Context, with what the linker is told of each symbol.
func Whole(f *ir.Function) string {
	text := fmt.Sprintln(Canonical(f), f.Linking, Context(f))
	functions, globals := f.Dependencies()
	for _, g := range functions {
		text += fmt.Sprintln(g.Linking)
	}
	for _, g := range globals {
		text += fmt.Sprintln(g.Linking)
	}
	return text
}

// Context spells the functions and global variables that f refers to, as Canonical spells f.
func Context(f *ir.Function) string {
	var text strings.Builder
	functions, globals := f.Dependencies()
	for _, callee := range functions {
		if !strings.HasPrefix(callee.Name, "llvm.") {
			text.WriteString(callee.Name + "\n" + Canonical(callee))
			continue
		}
		// opt fills in an intrinsic's other attributes as it reads a module.
		text.WriteString(ir.ClassNames(callee.RetAttrs.Excluded()))
		for _, param := range callee.Params {
			text.WriteString("," + ir.ClassNames(param.Attrs.Excluded()))
		}
	}
	for _, g := range globals {
		text.WriteString(contents(g) + "\n")
	}
	return text.String()
}

// Canonical spells a function in a way that is equal for those that are the Same.
func Canonical(f *ir.Function) string {
	f = f.Clone()
	f.Name = "f"
	f.Attrs, f.RetAttrs = sorted(f.Attrs), sorted(f.RetAttrs)
	for _, param := range f.Params {
		param.Name, param.Attrs = "a"+strconv.Itoa(param.ID), sorted(param.Attrs)
	}
	orderBlocks(f)
	metadata := metadataText{numbers: map[*ir.Node]int{}}
	metadata.add("", f.Metadata)
	n := 0
	for instr := range f.Instructions() {
		instr.Name, n = "v"+strconv.Itoa(n), n+1
		instr.Align = cmp.Or(instr.Align, impliedAlign(instr, f.Module.Layout))
		if instr.Op == "phi" {
			orderEntries(instr)
		}
		if call := instr.Call; call != nil {
			call.Attrs, call.RetAttrs = sorted(call.Attrs), sorted(call.RetAttrs)
			for i, attrs := range call.ArgAttrs {
				call.ArgAttrs[i] = sorted(attrs)
			}
		}
		metadata.add(instr.Name, instr.Metadata)
	}
	return f.String() + metadata.String()
}

// orderBlocks puts the blocks in the order in which a search from the entry finds them, and names
// them after their place.
func orderBlocks(f *ir.Function) {
	if len(f.Blocks) == 0 {
		return
	}
	order, seen := make([]*ir.Block, 0, len(f.Blocks)), make(map[*ir.Block]bool, len(f.Blocks))
	add := func(blocks ...*ir.Block) {
		for _, block := range blocks {
			if !seen[block] {
				seen[block], order = true, append(order, block)
			}
		}
	}
	add(f.Blocks[0])
	for i := 0; i < len(order); i++ {
		add(order[i].Instrs[len(order[i].Instrs)-1].Targets...)
	}
	add(f.Blocks...)
	for i, block := range order {
		block.Index, block.Name = i, "b"+strconv.Itoa(i)
	}
	f.Blocks = order
}

func orderEntries(phi *ir.Instr) {
	from := make(map[*ir.Block]*ir.Value, len(phi.Args))
	for i, block := range phi.Targets {
		from[block] = phi.Args[i]
	}
	slices.SortFunc(phi.Targets, func(a, b *ir.Block) int { return a.Index - b.Index })
	for i, block := range phi.Targets {
		phi.Args[i] = from[block]
	}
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

// Changed reports whether a pass altered a function, or a global variable or declaration that it
// goes on using. A callee with a body does not count, since it makes a pair of its own.
func Changed(before, after *ir.Function) bool {
	if !Same(before, after) {
		return true
	}
	oldCallees, oldGlobals := before.Dependencies()
	newCallees, newGlobals := after.Dependencies()
	return !slices.EqualFunc(oldGlobals, newGlobals, func(g, h *ir.Global) bool { return contents(g) == contents(h) }) ||
		!slices.EqualFunc(oldCallees, newCallees, func(f, g *ir.Function) bool {
			return f.IsDefinition() || strings.HasPrefix(f.Name, "llvm.") || Same(f, g)
		})
}

// contents spells a global variable without what concerns only its address.
func contents(g *ir.Global) string {
	bare := *g
	bare.Attrs = slices.DeleteFunc(slices.Clone(g.Attrs), func(a ir.Attr) bool { return strings.HasSuffix(a.Name, "unnamed_addr") })
	return bare.String()
}
