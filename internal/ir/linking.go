package ir

import (
	"slices"
	"strings"
)

// described begins each word of Linking that stands elsewhere than in the symbol's own line.
const described = "the "

// link gives each symbol what the rest of the module tells the linker about it.
func (p *parser) link() {
	for _, g := range p.module.Globals {
		isLocal := func(word string) bool { return word == "dso_local" || word == "hidden" || word == "protected" }
		g.Interposable = p.module.Interposes && g.Linkage == "" && !slices.ContainsFunc(g.Linking, isLocal)
		g.Linking = append(g.Linking, p.selectionKind(g.Name, g.Linking)...)
		for _, id := range g.groups {
			for _, a := range p.groups[id] {
				g.Linking = append(g.Linking, described+"attribute "+a.String())
			}
		}
	}
	for _, f := range p.module.Functions {
		if f.Linking = append(f.Linking, p.selectionKind(f.Name, f.Linking)...); p.asm != nil && f.IsDefinition() {
			f.Linking = append(f.Linking, p.asmWord())
		}
	}
}

// selectionKind says how the linker picks among the copies of a symbol's comdat, unless it takes any.
func (p *parser) selectionKind(name string, linking []string) []string {
	for _, word := range linking {
		if !strings.HasPrefix(word, "comdat") {
			continue
		}
		if _, named, ok := strings.Cut(word, "("); ok {
			l := newLexer(named)
			l.next()
			name = l.text
		}
		if kind := p.comdats[name]; kind != "" && kind != "any" {
			return []string{described + "selection kind " + kind}
		}
	}
	return nil
}

// asmWord joins the lines of "module asm", which may define any symbol that a function uses.
func (p *parser) asmWord() string {
	if !strings.HasPrefix(p.asm[0], described) {
		p.asm = []string{described + "module asm " + strings.Join(p.asm, " ")}
	}
	return p.asm[0]
}
