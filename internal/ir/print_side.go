package ir

import "strings"

// SideText is Together for functions of one module, with the metadata that PairText keeps.
func SideText(functions ...*Function) string { return sideText(functions, false) }

// LinkedText is SideText with what the linker is told, and the metadata of symbols.
func LinkedText(functions ...*Function) string { return sideText(functions, true) }

func sideText(functions []*Function, linked bool) string {
	m := functions[0].Module
	nodes, c := newNodePrinter(m), newClosure(m)
	if c.function = func(f *Function) string { return f.print(nodes.spell) }; linked {
		c.function, c.global = nodes.function, nodes.global
	}
	for _, f := range functions {
		c.add(reference{tGlobal, f.Name}, f.Pos, c.function(f))
	}
	c.complete()
	return strings.TrimSpace(c.text()+"\n"+strings.Join(nodes.lines, "")) + "\n"
}
