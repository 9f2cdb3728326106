package ir

import (
	"strconv"
	"strings"
)

// An Origin is a line of the program that the IR was compiled from. The zero Origin is unknown.
type Origin struct {
	File string
	Line int
}

// String returns "file:line", or "".
func (o Origin) String() string {
	if o.Line == 0 {
		return ""
	}
	return o.File + ":" + strconv.Itoa(o.Line)
}

// Origin returns where debug information places the function.
func (f *Function) Origin() Origin {
	if f.Module == nil {
		return Origin{}
	}
	return originOf(f.Module.nodes, f.debug)
}

// Origin returns where debug information places the instruction.
func (in *Instr) Origin() Origin {
	if in.location == nil {
		return Origin{}
	}
	return originOf(in.location.graph.numbered, in.location.text)
}

// originOf reads a location, which has its file from its scope, or a subprogram.
func originOf(nodes map[string]*node, location string) Origin {
	field := func(text, name string) string {
		if n := nodes[strings.TrimPrefix(text, "!")]; n != nil {
			text = n.text
		}
		l := newLexer(text)
		for l.next(); l.kind != tEOF; l.next() {
			if l.kind == tLabel && l.text == name {
				l.next()
				return l.text
			}
		}
		return ""
	}
	file := field(location, "file")
	if file == "" {
		file = field(field(location, "scope"), "file")
	}
	line, err := strconv.Atoi(field(location, "line"))
	if file = field(file, "filename"); err != nil || line <= 0 || file == "" {
		return Origin{}
	}
	return Origin{file, line}
}

// UseOrigins moves each position to its line of the source program, for IR that the user never saw.
func (m *Module) UseOrigins() {
	for _, f := range m.Functions {
		own := f.Origin()
		if own.Line == 0 {
			continue
		}
		f.Pos.Line = own.Line
		for in := range f.Instructions() {
			if at := in.Origin(); at.File == own.File {
				in.Pos.Line = at.Line
			} else {
				in.Pos.Line = own.Line
			}
		}
	}
}
