package ir

import (
	"slices"
	"strconv"
	"strings"
)

// omission begins a line that says what a pair's text lacks. The reader refuses such a text.
const omission = "omitted"

// PairText returns two functions as "define … => define …", with all that a verdict on them
// depends on, so that Parse gives an equivalent pair. A callee that differs becomes a pair too.
// Where the notation cannot hold a difference, a line says so, and Parse gives an error.
func PairText(source, target *Function) string {
	nodes := newNodePrinter(source.Module, target.Module)
	sides := [2]*closure{newClosure(source.Module), newClosure(target.Module)}
	var texts [2]string
	for i, f := range []*Function{source, target} {
		c := sides[i]
		c.function, c.global, texts[i] = nodes.function, nodes.global, nodes.function(f)
		c.add(reference{tGlobal, f.Name}, f.Pos, texts[i])
		c.complete()
	}
	completeBoth(sides)
	omitted := omissionFrom(source, target, sides)
	for _, c := range sides {
		c.entities = c.entities[1:]
		c.sort()
	}
	above, below := source.Module.targetLines(), target.Module.targetLines()
	if slices.Equal(above, below) {
		below = nil
	} else { // the target may lack a line that the source has
		below = []string{"target datalayout = " + quote(target.Module.Layout.Text) + "\n", "target triple = " + quote(target.Module.Triple) + "\n"}
	}
	inTarget := make(map[reference]string)
	for _, e := range sides[1].entities {
		inTarget[e.reference] = e.text
	}
	for _, e := range sides[0].entities {
		switch other := inTarget[e.reference]; {
		case other == "" || other == e.text:
		case isDefinition(e.text) && isDefinition(other):
			e.text += "=>\n" + other
		case e.sigil == tGlobal && !isDefinition(other):
			below = append(below, other)
		default:
			omitted = "the target's version of " + map[tokenKind]string{tGlobal: "@", tLocal: "%", tMeta: "!"}[e.sigil] + e.name
		}
		above = append(above, e.text)
	}
	for _, e := range sides[1].entities {
		if !sides[0].seen[e.reference] {
			above = append(above, e.text)
		}
	}
	if omitted != "" {
		above = slices.Insert(above, 0, omission+" "+quote(omitted)+"\n")
	}
	if source.Module.Interposes {
		nodes.lines = append(nodes.lines, "!llvm.module.flags = !{"+nodes.ref(&Node{text: "!{", operands: interposition})+"}\n")
	}
	return strings.Join(slices.Concat(above, nodes.lines, []string{texts[0], "=>\n"}, below, texts[1:]), "")
}

var interposition = []*Node{{text: "i32 1"}, {text: `!"SemanticInterposition"`}, {text: "i32 1"}}

func isDefinition(text string) bool { return strings.HasPrefix(text, "define ") }

// completeBoth gives each side its own version of the symbols that only the other side uses.
func completeBoth(sides [2]*closure) {
	for size := 0; size < len(sides[0].entities)+len(sides[1].entities); {
		size = len(sides[0].entities) + len(sides[1].entities)
		for i, c := range sides {
			for _, e := range sides[1-i].entities[1:] {
				if f := c.module.functions[e.name]; e.sigil == tGlobal && f != nil && f.implicit && !c.seen[e.reference] {
					c.add(e.reference, f.Pos, f.String())
				} else if e.sigil == tGlobal && (f == nil || !f.Skipped) {
					c.need(e.reference)
				}
			}
			c.complete()
		}
	}
}

// omissionFrom names something that bears on the pair and that no printer writes, or is "".
func omissionFrom(source, target *Function, sides [2]*closure) string {
	if source.Module.Interposes != target.Module.Interposes {
		return "the target's module flags"
	}
	if !slices.Equal(unprintable(source.Linking), unprintable(target.Linking)) {
		return "what the linker is told of the target"
	}
	for _, e := range slices.Concat(sides[0].entities, sides[1].entities) {
		from, to := source.Module.symbols[e.name], target.Module.symbols[e.name]
		if e.sigil == tGlobal && from != nil && to != nil && !slices.Equal(unprintable(from.linking()), unprintable(to.linking())) {
			return "what the linker is told of the target's @" + e.name
		}
	}
	return ""
}

func (s *symbol) linking() []string {
	switch {
	case s.Func != nil:
		return s.Func.Linking
	case s.Global != nil:
		return s.Global.Linking
	}
	return nil
}

func unprintable(linking []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(linking), func(word string) bool { return !strings.HasPrefix(word, described) }))))
}

// splitLinking parts the words that follow the linkage from those that end the line.
func splitLinking(linking []string) (visibility string, placement []string) {
	for _, word := range linking {
		if hasWord("dso_local hidden protected dllimport dllexport", word) {
			visibility = words(visibility, word)
		} else if !strings.HasPrefix(word, described) {
			placement = append(placement, word)
		}
	}
	return visibility, placement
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
	return strings.Join(append([]string{in.String()}, p.attachments(in.Metadata)...), ", ")
}

func (p *nodePrinter) attachments(list []Attachment) (texts []string) {
	for _, a := range list {
		if (a.Opaque || !all(a.Name, isNameByte)) && !IsNote(a.Name) {
			name := strings.NewReplacer(`"`, "", " ", `\20`).Replace(quote(a.Name))
			texts = append(texts, "!"+name+" "+p.ref(a.Node()))
		}
	}
	return texts
}

// function is Function.String with the metadata, and with what concerns the linker.
func (p *nodePrinter) function(f *Function) string {
	visibility, placement := splitLinking(f.Linking)
	heading := words(f.linkedHeading(len(f.Blocks) > 0, visibility, f.Unnamed), words(placement...))
	metadata := words(p.attachments(f.Metadata)...)
	if rest, declares := strings.CutPrefix(heading, "declare "); declares {
		return words("declare", metadata, rest) + "\n"
	}
	return f.printBelow(words(heading, metadata), p.spell)
}

func (p *nodePrinter) global(g *Global) string {
	visibility, placement := splitLinking(g.Linking)
	return strings.Join(slices.Concat([]string{g.withVisibility(visibility)}, placement, p.attachments(g.Metadata)), ", ")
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
