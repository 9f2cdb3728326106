package ir

import (
	"slices"
	"strconv"
	"strings"
)

// PairText returns two functions as "define … => define …", with all that a verdict on them
// depends on, so that Parse gives an equivalent pair. A callee that differs becomes a pair too.
func PairText(source, target *Function) string {
	nodes := newNodePrinter(source.Module, target.Module)
	sides := [2]*closure{newClosure(source.Module), newClosure(target.Module)}
	var texts [2]string
	for i, f := range []*Function{source, target} {
		c := sides[i]
		c.spell, texts[i] = nodes.spell, f.print(nodes.spell)
		c.add(reference{tGlobal, f.Name}, f.Pos, texts[i])
		c.complete()
		c.entities = c.entities[1:]
		c.sort()
	}
	above, below := source.Module.targetLines(), target.Module.targetLines()
	if slices.Equal(above, below) {
		below = nil
	}
	inTarget := make(map[reference]string)
	for _, e := range sides[1].entities {
		inTarget[e.reference] = e.text
	}
	isDefinition := func(text string) bool { return strings.HasPrefix(text, "define ") }
	for _, e := range sides[0].entities {
		switch other := inTarget[e.reference]; {
		case other == "" || other == e.text || e.sigil != tGlobal:
		case isDefinition(e.text) && isDefinition(other):
			e.text += "=>\n" + other
		case !isDefinition(other):
			below = append(below, other)
		}
		above = append(above, e.text)
	}
	for _, e := range sides[1].entities {
		if !sides[0].seen[e.reference] {
			above = append(above, e.text)
		}
	}
	return strings.Join(slices.Concat(above, nodes.lines, []string{texts[0], "=>\n"}, below, texts[1:]), "")
}

// A nodePrinter writes the opaque metadata that bears on behaviour, under numbers of its own.
type nodePrinter struct {
	numbers map[*Node]string
	unique  map[string]string // the numbers of nodes that are not distinct, by their text
	next    int
	lines   []string
}

func newNodePrinter(modules ...*Module) *nodePrinter {
	p := &nodePrinter{numbers: map[*Node]string{}, unique: map[string]string{}}
	for _, m := range modules {
		for name := range m.nodes { // an operand may name one of these
			if n, err := strconv.Atoi(name); err == nil {
				p.next = max(p.next, n+1)
			}
		}
	}
	return p
}

func (p *nodePrinter) spell(in *Instr) string {
	text := in.String()
	for _, a := range in.Metadata {
		if a.Opaque && hasWord("tbaa alias.scope noalias llvm.loop", a.Name) {
			text += ", !" + a.Name + " " + p.ref(a.Node())
		}
	}
	return text
}

func (p *nodePrinter) ref(n *Node) string {
	switch {
	case strings.HasPrefix(n.text, "!DI"):
		return "!{}"
	case !n.IsTuple():
		return n.text
	case p.numbers[n] != "":
		return p.numbers[n]
	}
	number := "!" + strconv.Itoa(p.next)
	p.next, p.numbers[n] = p.next+1, number
	text := "!{" + strings.Join(mapSlice(n.operands, p.ref), ", ") + "}"
	if n.distinct {
		text = "distinct " + text
	} else if same := p.unique[text]; same != "" {
		p.numbers[n] = same
		return same
	}
	p.unique[text], p.lines = number, append(p.lines, number+" = "+text+"\n")
	return number
}
