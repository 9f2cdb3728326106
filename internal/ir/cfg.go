package ir

import "slices"

// Succs returns the block's successors in written order, one for each edge.
func (b *Block) Succs() []*Block { return b.Instrs[len(b.Instrs)-1].Targets }

// ReversePostorder returns the reachable blocks, each before its successors but for back edges.
func (f *Function) ReversePostorder() []*Block {
	order := make([]*Block, 0, len(f.Blocks))
	if len(f.Blocks) > 0 {
		walkDepthFirst(len(f.Blocks), f.Blocks[0], (*Block).Succs, func(_, _ *Block) {},
			func(b *Block) { order = append(order, b) })
	}
	slices.Reverse(order)
	return order
}

// walkDepthFirst visits each block that root reaches once. It keeps its own stack, since a chain
// of blocks may be long, and takes the last successor first, so that reverse postorder is the
// written order where it can be.
func walkDepthFirst(blocks int, root *Block, next func(*Block) []*Block, enter func(b, from *Block), leave func(*Block)) {
	type frame struct {
		block *Block
		left  []*Block
	}
	seen := make([]bool, blocks)
	seen[root.Index] = true
	enter(root, nil)
	for stack := []frame{{root, next(root)}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.left) == 0 {
			leave(top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		b := top.left[len(top.left)-1]
		top.left = top.left[:len(top.left)-1]
		if !seen[b.Index] {
			seen[b.Index] = true
			enter(b, top.block)
			stack = append(stack, frame{b, next(b)})
		}
	}
}

// A DomTree is a function's dominator tree. Its slices are indexed by Block.Index.
type DomTree struct {
	idom []*Block
	// A block dominates those whose interval in a walk of the tree lies within its own.
	enter, leave []int
}

// Dominates reports whether every path from the entry to b passes through a. So a block
// dominates itself, and every block dominates an unreachable one.
func (d *DomTree) Dominates(a, b *Block) bool {
	return !d.Reachable(b) || d.enter[a.Index] <= d.enter[b.Index] && d.leave[b.Index] <= d.leave[a.Index]
}

// Reachable reports whether some path leads from the entry to b.
func (d *DomTree) Reachable(b *Block) bool { return d.enter[b.Index] != 0 }

// Idom returns b's immediate dominator, or nil for the entry and for unreachable blocks.
func (d *DomTree) Idom(b *Block) *Block { return d.idom[b.Index] }

// Dominators computes the dominator tree of a definition.
func (f *Function) Dominators() *DomTree {
	n := len(f.Blocks)
	d := &DomTree{idom: make([]*Block, n), enter: make([]int, n), leave: make([]int, n)}
	if n == 0 {
		return d
	}
	children := make([][]*Block, n)
	blocks, idom := immediateDominators(f)
	for v := 1; v < len(blocks); v++ {
		b, parent := blocks[v], blocks[idom[v]]
		d.idom[b.Index] = parent
		children[parent.Index] = append(children[parent.Index], b)
	}
	clock := 0
	walkDepthFirst(n, f.Blocks[0], func(b *Block) []*Block { return children[b.Index] },
		func(b, _ *Block) { clock++; d.enter[b.Index] = clock },
		func(b *Block) { clock++; d.leave[b.Index] = clock })
	return d
}

// immediateDominators is the algorithm of Lengauer and Tarjan, which no shape of graph makes
// quadratic. It returns the reachable blocks in preorder, and for each its dominator's place there.
func immediateDominators(f *Function) (blocks []*Block, idom []int) {
	type node struct {
		parent, semi   int
		ancestor, best int // the forest of finished nodes, and the least semi on the way up
		preds, bucket  []int
	}
	nodes := make([]node, 0, len(f.Blocks))
	number := make([]int, len(f.Blocks))
	walkDepthFirst(len(f.Blocks), f.Blocks[0], (*Block).Succs, func(b, from *Block) {
		v := len(nodes)
		number[b.Index], blocks, nodes = v, append(blocks, b), append(nodes, node{semi: v, ancestor: -1, best: v})
		if from != nil {
			nodes[v].parent = number[from.Index]
		}
	}, func(*Block) {})
	for v, b := range blocks {
		for _, s := range b.Succs() {
			nodes[number[s.Index]].preds = append(nodes[number[s.Index]].preds, v)
		}
	}
	var path []int
	leastSemi := func(v int) int {
		path = path[:0]
		for u := v; nodes[u].ancestor >= 0 && nodes[nodes[u].ancestor].ancestor >= 0; u = nodes[u].ancestor {
			path = append(path, u)
		}
		for _, u := range slices.Backward(path) {
			up := &nodes[nodes[u].ancestor]
			if nodes[up.best].semi < nodes[nodes[u].best].semi {
				nodes[u].best = up.best
			}
			nodes[u].ancestor = up.ancestor
		}
		return nodes[v].best
	}
	idom = make([]int, len(nodes))
	for w := len(nodes) - 1; w > 0; w-- {
		n := &nodes[w]
		for _, v := range n.preds {
			n.semi = min(n.semi, nodes[leastSemi(v)].semi)
		}
		nodes[n.semi].bucket = append(nodes[n.semi].bucket, w)
		n.ancestor = n.parent
		for _, v := range nodes[n.parent].bucket {
			idom[v] = n.parent
			if u := leastSemi(v); nodes[u].semi < nodes[v].semi {
				idom[v] = u
			}
		}
		nodes[n.parent].bucket = nil
	}
	for w := 1; w < len(nodes); w++ {
		if idom[w] != nodes[w].semi {
			idom[w] = idom[idom[w]]
		}
	}
	return blocks, idom
}
