package ir

import (
	"slices"
	"strings"
)

// A span is the place of a symbol's definition in the text of its module.
type span struct {
	symbol     *symbol
	start, end int
}

// An Excerpt is the text of a module, cut down to one function and what it refers to. Unlike
// Standalone, it keeps all metadata and all that concerns the linker, so a pass sees what it saw.
type Excerpt struct {
	Text string
	// Size counts the bytes of the functions and variables in Text.
	Size int
	// Definitions names the functions in Text that have a body.
	Definitions []string
	// Shared holds the functions and variables with local linkage that the rest of the module uses too.
	Shared []*Value
}

// Text returns the module as it was read.
func (m *Module) Text() string { return m.text }

// AllFunctions is Functions with no body skipped. If some were, they come from a second reading of the text.
func (m *Module) AllFunctions() []*Function {
	m.reread.Do(func() {
		m.whole = m.Functions
		if slices.ContainsFunc(m.Functions, func(f *Function) bool { return f.Skipped }) {
			if file, err := Parse(m.File, m.text); err == nil && file.Module != nil {
				m.whole = file.Module.Functions
			}
		}
	})
	return m.whole
}

// Excerpt returns the part of its module that a function needs. Skipped bodies count too.
func (f *Function) Excerpt() Excerpt {
	m := f.Module
	kept := make(map[*symbol]bool)
	for _, s := range m.reach(f.Name) {
		kept[s] = true
	}
	var e Excerpt
	var text strings.Builder
	from := 0
	for _, at := range m.spans {
		if kept[at.symbol] {
			e.Size += at.end - at.start
			if callee := at.symbol.Func; callee != nil && callee.IsDefinition() {
				e.Definitions = append(e.Definitions, callee.Name)
			}
			continue
		}
		text.WriteString(m.text[from:at.start])
		from = at.end
		for _, used := range m.uses[at.symbol] {
			if kept[used] && used.isLocal() && !slices.Contains(e.Shared, &used.Value) {
				e.Shared = append(e.Shared, &used.Value)
			}
		}
	}
	e.Text = text.String() + m.text[from:]
	return e
}

// isLocal leaves out constants, which no other user can change.
func (s *symbol) isLocal() bool {
	linkage := ""
	switch {
	case s.Func != nil:
		linkage = s.Func.Linkage
	case s.Global != nil && !s.Global.Constant:
		linkage = s.Global.Linkage
	}
	return linkage == "internal" || linkage == "private"
}

// Mentions counts the places in the module's functions, variables and aliases that name a symbol,
// other than its definition.
func (m *Module) Mentions(name string) int {
	m.indexed.Do(m.index)
	return m.mentions[m.symbols[name]] - 1
}

// reach returns a symbol and all that it refers to, directly or not.
func (m *Module) reach(name string) []*symbol {
	m.indexed.Do(m.index)
	list := []*symbol{m.symbols[name]}
	seen := map[*symbol]bool{list[0]: true}
	for i := 0; i < len(list); i++ {
		for _, used := range m.uses[list[i]] {
			if !seen[used] {
				seen[used], list = true, append(list, used)
			}
		}
	}
	return list
}

func (m *Module) index() {
	m.uses = make(map[*symbol][]*symbol, len(m.spans))
	m.mentions = make(map[*symbol]int, len(m.spans))
	for _, at := range m.spans {
		l := newLexer(m.text[at.start:at.end])
		for l.next(); l.kind != tEOF; l.next() {
			if l.kind != tGlobal {
				continue
			}
			if used := m.symbols[l.text]; used != nil {
				m.uses[at.symbol] = append(m.uses[at.symbol], used)
				m.mentions[used]++
			}
		}
	}
}

// Dependencies returns the other functions and the global variables that f refers to, directly or
// not, in the order of their first use. Unlike Excerpt, it follows edits.
func (f *Function) Dependencies() (functions []*Function, globals []*Global) {
	seen := map[any]bool{f: true}
	var visit func(*Value)
	walk := func(in *Instr) {
		if in.Call != nil {
			visit(in.Call.Callee)
			for _, bundle := range in.Call.Bundles {
				for _, arg := range bundle.Args {
					visit(arg)
				}
			}
		}
		for _, arg := range in.Args {
			visit(arg)
		}
	}
	visit = func(v *Value) {
		switch {
		case v == nil:
		case v.Kind == Expr:
			walk(v.Def)
		case v.Func != nil && !seen[v.Func]:
			seen[v.Func], functions = true, append(functions, v.Func)
		case v.Global != nil && !seen[v.Global]:
			seen[v.Global], globals = true, append(globals, v.Global)
			visit(v.Global.Init)
		default:
			for _, elem := range v.Elems {
				visit(elem)
			}
		}
	}
	for in := range f.Instructions() {
		walk(in)
	}
	for i := 0; i < len(functions); i++ {
		for in := range functions[i].Instructions() {
			walk(in)
		}
	}
	return functions, globals
}
