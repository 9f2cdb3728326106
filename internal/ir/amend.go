package ir

import (
	"slices"
	"strings"
)

// A redefinition says what becomes of a second definition of a symbol.
type redefinition uint8

const (
	refuse redefinition = iota
	keepFirst
	keepLast
)

// An Amendment is one more function, global variable or metadata node for a module.
type Amendment struct {
	Text string
	// Line is where ParseAmended put the text, and Err what it found wrong outside a function's body.
	Line int
	Err  *Error
}

// ParseAmended reads a module, and then amendments, as if they stood below it. Each replaces what
// has its name, and a faulty one costs no other.
func ParseAmended(name, text string, amendments []*Amendment, want func(function string) bool) (*Module, error) {
	var whole strings.Builder
	whole.WriteString(text + "\n")
	base := section{end: whole.Len(), line: 1}
	parts, line := make([]section, len(amendments)), strings.Count(text, "\n")+2
	for i, a := range amendments {
		start := whole.Len()
		whole.WriteString(a.Text + "\n")
		parts[i], a.Line = section{start, whole.Len(), line}, line
		line += strings.Count(a.Text, "\n") + 1
	}
	p := newParser(name, whole.String())
	p.enter(base)
	if err := try(p.topLevel); err != nil {
		return nil, err
	}
	p.again = keepLast
	for i, a := range amendments {
		p.enter(parts[i])
		p.depth, a.Err = 0, try(func() {
			p.next()
			if p.entity(); p.kind != tEOF {
				p.expected("the end of the line")
			}
			if p.latest != nil && p.latest.Func != nil {
				p.checkHeader(p.latest.Func)
			}
		})
	}
	p.dropReplaced()
	p.link()
	p.readBodies(want)
	return p.module, nil
}

// dropReplaced takes the definitions that lost their name out of the module's lists.
func (p *parser) dropReplaced() {
	if !p.replaced {
		return
	}
	m := p.module
	m.Functions = slices.DeleteFunc(m.Functions, func(f *Function) bool { return !f.implicit && m.symbols[f.Name].Func != f })
	m.Globals = slices.DeleteFunc(m.Globals, func(g *Global) bool { return m.symbols[g.Name].Global != g })
	clear(m.functions)
	for _, f := range m.Functions {
		m.functions[f.Name] = f
	}
}
