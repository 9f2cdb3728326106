package ir

import "strings"

// SideText is Together for functions of one module, with the metadata that PairText keeps.
func SideText(functions ...*Function) string {
	m := functions[0].Module
	nodes, c := newNodePrinter(m), newClosure(m)
	c.function = func(f *Function) string { return f.print(nodes.spell) }
	for _, f := range functions {
		c.add(reference{tGlobal, f.Name}, f.Pos, c.function(f))
	}
	c.complete()
	return strings.TrimSpace(c.text()+"\n"+strings.Join(nodes.lines, "")) + "\n"
}
