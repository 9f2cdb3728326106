package ir

import (
	"strconv"
	"strings"
	"sync"
)

// A Node is a metadata operand: a tuple, a string or a constant. Its methods accept nil, which
// stands for an operand that is missing.
type Node struct {
	text     string
	distinct bool
	operands []*Node
}

// IsNote reports whether no verdict depends on metadata of that kind. Passes rewrite it all the time.
func IsNote(kind string) bool { return hasWord("dbg DIAssignID prof annotation srcloc", kind) }

// Node returns the attachment's node. Within a module, nodes that LLVM would unique are one pointer
// if they are spelled alike, and each distinct node is its own.
func (a Attachment) Node() *Node {
	if a.graph == nil {
		return &Node{}
	}
	a.graph.Lock()
	defer a.graph.Unlock()
	return a.graph.read(a.text, 0)
}

// Node returns the node that a metadata argument of a call names, if the module has attachments.
func (m *Module) Node(argument *Value) *Node {
	return Attachment{text: argument.text, graph: m.graph}.Node()
}

// A nodeGraph holds the nodes of a module that have been asked for.
type nodeGraph struct {
	sync.Mutex
	numbered map[string]*node
	nodes    map[string]*Node
}

func (g *nodeGraph) read(text string, depth int) *Node {
	key := text
	if named := g.numbered[strings.TrimPrefix(text, "!")]; named != nil {
		if text = named.text; !strings.HasPrefix(text, "distinct") {
			key = text
		}
	}
	if n := g.nodes[key]; n != nil {
		return n
	}
	n := &Node{text: strings.TrimSpace(strings.TrimPrefix(text, "distinct")), distinct: strings.HasPrefix(text, "distinct")}
	if g.nodes == nil {
		g.nodes = map[string]*Node{}
	}
	if g.nodes[key] = n; n.IsTuple() && depth < MaxNesting {
		for _, operand := range splitOperands(n.text[2 : len(n.text)-1]) {
			n.operands = append(n.operands, g.read(operand, depth+1))
		}
	}
	return n
}

// splitOperands splits a list at the commas outside brackets and strings.
func splitOperands(list string) (operands []string) {
	depth, quoted, start := 0, false, 0
	for i, c := range list + "," {
		switch {
		case c == '"':
			quoted = !quoted
		case quoted:
		case strings.ContainsRune("({[<", c):
			depth++
		case strings.ContainsRune(")}]>", c):
			depth--
		case c == ',' && depth == 0:
			if operand := strings.TrimSpace(list[start:i]); operand != "" {
				operands = append(operands, operand)
			}
			start = i + 1
		}
	}
	return operands
}

// IsTuple reports whether the node is a list of operands.
func (n *Node) IsTuple() bool { return n != nil && strings.HasPrefix(n.text, "!{") }

// Operands returns those of a tuple.
func (n *Node) Operands() []*Node {
	if n == nil {
		return nil
	}
	return n.operands
}

// Operand returns a tuple's operand i, or nil.
func (n *Node) Operand(i int) *Node {
	if i >= len(n.Operands()) {
		return nil
	}
	return n.operands[i]
}

// Int returns the value of an integer constant, and 0 for any other node.
func (n *Node) Int() uint64 {
	if n == nil {
		return 0
	}
	_, digits, _ := strings.Cut(n.text, " ")
	value, _ := strconv.ParseUint(digits, 10, 64)
	return value
}

// Spelling returns the node's text with its references written out, a few levels deep, so that it
// does not depend on how a file numbers its nodes.
func (n *Node) Spelling() string { return n.spelling(4) }

func (n *Node) spelling(depth int) string {
	if n == nil {
		return "null"
	}
	if !n.IsTuple() {
		return n.text
	}
	var parts []string
	for _, operand := range n.operands {
		if depth > 0 {
			parts = append(parts, operand.spelling(depth-1))
		}
	}
	return "!{" + strings.Join(parts, ", ") + "}"
}
