package ir

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// String returns the function as LLVM 22 writes it, with its attributes in place of groups.
// A function without blocks comes out as a declaration.
func (f *Function) String() string { return f.print((*Instr).String) }

func (f *Function) print(spell func(*Instr) string) string {
	return f.printBelow(f.heading(len(f.Blocks) > 0), spell)
}

func (f *Function) printBelow(heading string, spell func(*Instr) string) string {
	if len(f.Blocks) == 0 {
		return heading + "\n"
	}
	var b strings.Builder
	b.WriteString(heading + " {\n")
	for i, block := range f.Blocks {
		if i > 0 {
			b.WriteByte('\n')
		}
		if i > 0 || block.Name != f.firstFreeNumber() {
			b.WriteString(quoteName(block.Name) + ":\n")
		}
		for _, in := range block.Instrs {
			b.WriteString("  " + spell(in) + "\n")
		}
	}
	return b.String() + "}\n"
}

// firstFreeNumber is the name that an entry block without a label gets.
func (f *Function) firstFreeNumber() string {
	for _, param := range slices.Backward(f.Params) {
		if n, err := strconv.Atoi(param.Name); err == nil && isNumber(param.Name) {
			return strconv.Itoa(n + 1)
		}
	}
	return "0"
}

// Heading returns the first line of the function, without a brace.
func (f *Function) Heading() string { return f.heading(f.IsDefinition()) }

func (f *Function) heading(define bool) string { return f.linkedHeading(define, "", "") }

// linkedHeading has more words after the linkage, and after the parameters.
func (f *Function) linkedHeading(define bool, visibility, unnamed string) string {
	keyword, linkage, attrs := "define", f.Linkage, f.Attrs
	if !define {
		keyword = "declare"
		attrs = slices.DeleteFunc(slices.Clone(attrs), func(a Attr) bool { return a.Name == "personality" })
		if linkage != "extern_weak" {
			linkage = ""
		}
	}
	params := mapSlice(f.Params, func(param *Param) string {
		if !define {
			return words(param.Type.String(), param.Attrs.String())
		}
		return words(param.Type.String(), param.Attrs.String(), param.Ref())
	})
	return words(keyword, linkage, visibility, f.CallConv, f.RetAttrs.String(), f.Ret.String(),
		"@"+quoteName(f.Name)+"("+joinParams(params, f.Variadic)+")", unnamed, strings.TrimSpace(addrSpaceSuffix(f.AddrSpace)), attrs.String())
}

// String returns the global variable's definition or declaration.
func (g *Global) String() string { return g.withVisibility("") }

func (g *Global) withVisibility(visibility string) string {
	linkage, keyword, init := g.Linkage, "global", ""
	if g.Init != nil {
		init = g.Init.Ref()
	} else if linkage == "" {
		linkage = "external"
	}
	if g.Constant {
		keyword = "constant"
	}
	if g.Attrs.Has("externally_initialized") {
		keyword = "externally_initialized " + keyword
	}
	attrs := slices.DeleteFunc(slices.Clone(g.Attrs), func(a Attr) bool { return a.Name == "externally_initialized" })
	text := words("@"+quoteName(g.Name), "=", linkage, visibility, attrs.String(), strings.TrimSpace(addrSpaceSuffix(g.AddrSpace)), keyword, g.Type.String(), init)
	if g.Section != "" {
		text += ", section " + g.Section
	}
	if g.Align != 0 {
		text += ", align " + strconv.Itoa(g.Align)
	}
	return text
}

// String returns the module as text that LLVM 22 reads. It leaves out what the reader does not
// keep: debug information, other opaque metadata, and what concerns only the linker.
func (m *Module) String() string {
	c := newClosure(m)
	for _, g := range m.Globals {
		c.add(reference{tGlobal, g.Name}, g.Pos, g.String()+"\n")
	}
	for _, f := range m.Functions {
		if !f.implicit {
			c.add(reference{tGlobal, f.Name}, f.Pos, f.String())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.symbols)) {
		if m.symbols[name].alias != "" {
			c.need(reference{tGlobal, name})
		}
	}
	c.complete()
	return c.text()
}

// Standalone returns a module that holds the function and all that it refers to, directly or not.
func (f *Function) Standalone() string { return Together(f) }

// Together is Standalone for several functions, which may come from different modules.
// Of two things with one name, the first is taken. The target is that of the last module.
func Together(functions ...*Function) string {
	c := newClosure(nil)
	for _, f := range functions {
		if name := (reference{tGlobal, f.Name}); !c.seen[name] {
			c.add(name, f.Pos, f.String())
		}
	}
	for _, f := range functions {
		if f.Module != nil && f.Module != c.module {
			c.module = f.Module
			c.complete()
		}
	}
	return c.text()
}

// A closure gathers printed entities, and then those that their text names.
type closure struct {
	module   *Module
	seen     map[reference]bool
	entities []entity
	function func(*Function) string
	global   func(*Global) string
}

type reference struct {
	sigil tokenKind
	name  string
}

type entity struct {
	reference
	pos  Pos
	text string
}

func newClosure(m *Module) *closure {
	if m == nil {
		m = &Module{}
	}
	return &closure{module: m, seen: map[reference]bool{}, function: (*Function).String, global: (*Global).String}
}

func (c *closure) add(r reference, pos Pos, text string) {
	c.seen[r], c.entities = true, append(c.entities, entity{r, pos, text})
}

func (c *closure) need(r reference) {
	if c.seen[r] {
		return
	}
	switch m := c.module; r.sigil {
	case tLocal: // a value may share a type's name, which then comes along for nothing
		if t := m.types[r.name]; t != nil && t.Kind == StructType && t.Name == r.name {
			c.add(r, Pos{}, t.String()+" = type "+t.structBody()+"\n")
		} else if t != nil && t.Name == opaqueStruct(r.name).Name {
			c.add(r, Pos{}, t.Name+" = type opaque\n")
		}
	case tMeta:
		if n := m.nodes[r.name]; n != nil {
			c.add(r, Pos{}, "!"+r.name+" = "+n.text+"\n")
		}
	case tGlobal:
		switch s := m.symbols[r.name]; {
		case s == nil:
		case s.Func != nil:
			c.add(r, s.pos, c.function(s.Func))
		case s.Global != nil:
			c.add(r, s.pos, c.global(s.Global)+"\n")
		default:
			c.add(r, s.pos, s.alias+"\n")
		}
	}
}

// complete adds all that the entities name and the module has.
func (c *closure) complete() {
	for i := 0; i < len(c.entities); i++ {
		l := newLexer(c.entities[i].text)
		for l.next(); l.kind != tEOF; l.next() {
			c.need(reference{l.kind, l.text})
		}
	}
}

// sort puts types first and metadata last. Globals and functions keep their order in the file,
// because numbered names must rise.
func (c *closure) sort() {
	slices.SortStableFunc(c.entities, func(a, b entity) int {
		switch {
		case a.sigil != b.sigil:
			return int(a.sigil) - int(b.sigil)
		case a.pos.Line != b.pos.Line:
			return a.pos.Line - b.pos.Line
		case a.pos.Col != b.pos.Col:
			return a.pos.Col - b.pos.Col
		case len(a.name) != len(b.name):
			return len(a.name) - len(b.name)
		}
		return strings.Compare(a.name, b.name)
	})
}

func (c *closure) text() string {
	c.sort()
	parts := c.module.targetLines()
	for _, e := range c.entities {
		parts = append(parts, e.text)
	}
	if c.module.Interposes {
		parts = append(parts, interposing)
	}
	return strings.Join(parts, "\n")
}

// interposing numbers its node above those of any module.
const interposing = "!llvm.module.flags = !{!999999999}\n!999999999 = !{i32 1, !\"SemanticInterposition\", i32 1}\n"

func (m *Module) targetLines() (lines []string) {
	if m.Layout != nil && m.Layout.Written {
		lines = append(lines, "target datalayout = "+quote(m.Layout.Text)+"\n")
	}
	if m.Triple != "" {
		lines = append(lines, "target triple = "+quote(m.Triple)+"\n")
	}
	return lines
}
