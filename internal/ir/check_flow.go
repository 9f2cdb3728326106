package ir

import "slices"

// checkFlow checks the edges of a function, and that each definition dominates its uses.
func (p *parser) checkFlow(f *Function) {
	entry := f.Blocks[0].Instrs
	if len(f.Blocks) == 1 && len(p.early) == 0 && len(f.Blocks[0].Succs()) == 0 && !slices.ContainsFunc(entry, (*Instr).mustLead) {
		return // straight code in which every use follows its definition
	}
	n := len(f.Blocks)
	g := flow{parser: p, tree: f.Dominators(), preds: make([][]*Block, n), entries: make([]int, n), edges: make([]phiEdge, n)}
	for _, b := range f.Blocks {
		last := b.Instrs[len(b.Instrs)-1]
		for _, s := range last.Targets {
			if s.Index == 0 {
				p.failAt(last.Pos, "the entry block cannot be the target of a branch")
			}
			if g.preds[s.Index] = append(g.preds[s.Index], b); !g.tree.Dominates(s, b) {
				g.entries[s.Index]++
			}
		}
	}
	for _, b := range f.Blocks {
		for i, in := range b.Instrs {
			if in.mustLead() && i > 0 && b.Instrs[i-1].Op != "phi" {
				p.failAt(in.Pos, "%s must come at the start of its block", in.Op)
			}
			if in.Op == "phi" {
				g.checkPhi(b, in)
			} else {
				g.checkUses(b, in)
			}
		}
	}
}

func (in *Instr) mustLead() bool {
	switch in.Op {
	case "phi", "landingpad", "catchpad", "cleanuppad", "catchswitch":
		return true
	}
	return false
}

type flow struct {
	*parser
	tree    *DomTree
	preds   [][]*Block // one for each edge
	entries []int      // how many edges lead to a block from those that it does not dominate
	edges   []phiEdge  // by predecessor; all zero between two phis
}

type phiEdge struct {
	unmatched int
	value     *Value
}

func (g *flow) checkPhi(b *Block, in *Instr) {
	preds := g.preds[b.Index]
	for _, from := range preds {
		g.edges[from.Index].unmatched++
	}
	for i, from := range in.Targets {
		edge, v := &g.edges[from.Index], in.Args[i]
		if edge.unmatched--; edge.unmatched < 0 {
			g.failAt(in.Pos, "phi has more entries for '%%%s' than there are edges from it", from.Name)
		}
		if edge.value != nil && edge.value != v && !sameConstant(edge.value, v) {
			g.failAt(in.Pos, "phi has different values for '%%%s'", from.Name)
		}
		edge.value = v
		if def := v.Def; v.Kind == Local && def != nil && !g.reaches(def, from) && (g.blockOf[def.ID] != from || def.Targets[0] != b) {
			g.failAt(in.Pos, "'%%%s' is not defined on every path through '%%%s'", v.Name, from.Name)
		}
	}
	for _, from := range preds {
		if g.edges[from.Index].unmatched > 0 {
			g.failAt(in.Pos, "phi lacks an entry for an edge from '%%%s'", from.Name)
		}
		g.edges[from.Index].value = nil
	}
}

// sameConstant compares two values of one type, however their aggregates are written.
func sameConstant(v, w *Value) bool {
	if v.Kind == Local || w.Kind == Local {
		return false
	}
	if len(v.Elems) < len(w.Elems) {
		v, w = w, v
	}
	if len(v.Elems) == 0 {
		return v.Ref() == w.Ref()
	}
	for i, elem := range v.Elems {
		other := &Value{Kind: w.Kind, Type: elem.Type}
		switch {
		case len(w.Elems) > 0:
			other = w.Elems[i%len(w.Elems)]
		case w.Kind == Zero && elem.Kind == Scalar && elem.Bits.Sign() == 0:
			continue
		case w.Kind == Expr:
			return false
		}
		if !sameConstant(elem, other) {
			return false
		}
	}
	return true
}

func (g *flow) checkUses(b *Block, in *Instr) {
	check := func(uses ...*Value) {
		for _, v := range uses {
			if v.Kind != Local || v.Def == nil || !g.tree.Reachable(b) {
				continue
			}
			if g.blockOf[v.ID] == b && v.ID >= in.ID || !g.reaches(v.Def, b) {
				g.failAt(in.Pos, "'%%%s' is not defined on every path to this use", v.Name)
			}
		}
	}
	check(in.Args...)
	if in.Call != nil {
		check(in.Call.Callee)
		for _, bundle := range in.Call.Bundles {
			check(bundle.Args...)
		}
	}
	if in.Op == "invoke" {
		handler := in.Targets[1].Instrs
		if first := handler[slices.IndexFunc(handler, func(in *Instr) bool { return in.Op != "phi" })]; !first.mustLead() {
			g.failAt(in.Pos, "invoke must unwind to a block that handles exceptions")
		}
	}
}

// reaches reports whether def has its result at the end of b, by whichever path.
// An invoke has one only beyond the edge to its first target.
func (g *flow) reaches(def *Instr, b *Block) bool {
	home := g.blockOf[def.ID]
	if def.Op != "invoke" || !g.tree.Reachable(b) {
		return g.tree.Dominates(home, b)
	}
	normal := def.Targets[0]
	return g.tree.Dominates(home, b) && g.tree.Dominates(normal, b) && g.entries[normal.Index] == 1
}
