package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/ir"
)

// definitions hold what the test and its checks show outside functions.
type definitions struct {
	test      *ir.Module
	lines     map[int]string // those on which a function or global variable begins
	generated bool           // by update_test_checks.py

	// These are by capture.
	groups  map[string]string // the attributes, without braces
	nodes   map[string]string // the number of a metadata node
	types   map[string]string // named types, which are captured like values
	symbols map[string]string // the test's global variables and functions

	numbered string // the definitions of the nodes
	entities []*entity
	// faults says why a group ("#"), node ("!") or symbol ("@") that the checks show cannot be read.
	faults map[string]error
}

// An entity is a global variable or a declaration, as the checks show it.
type entity struct {
	name string
	line int
	ir.Amendment
}

// readTest returns the definitions that all RUN lines share.
func readTest(text string, test *ir.Module) definitions {
	defs := definitions{
		test: test, lines: map[int]string{}, generated: strings.Contains(text, "update_test_checks.py"),
		types: map[string]string{}, symbols: map[string]string{},
	}
	for _, f := range test.Functions {
		defs.lines[f.Pos.Line] = ""
	}
	for _, g := range test.Globals {
		defs.lines[g.Pos.Line] = ""
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; len(line) == 1 {
			continue
		}
		if _, begins := defs.lines[number]; begins {
			defs.lines[number] = line
		}
		if ref, _, ok := strings.Cut(line, " = type "); ok && strings.HasPrefix(ref, "%") {
			name, _ := cutName(ref[1:])
			defs.types[captureName(name)] = ref
		}
	}
	for _, g := range test.Globals {
		capture := captureName(g.Name)
		if isNumber(g.Name) {
			continue // opt numbers these afresh
		}
		if _, twice := defs.symbols[capture]; twice {
			defs.symbols[capture] = ""
		} else {
			defs.symbols[capture] = refOf(g.Name)
		}
	}
	return defs
}

func refOf(name string) string { return (&ir.Value{Kind: ir.GlobalRef, Name: name}).Ref() }

// with adds what the checks of one RUN line show.
func (defs definitions) with(checks []entityCheck) definitions {
	defs.groups, defs.nodes, defs.faults = map[string]string{}, map[string]string{}, map[string]error{}
	nodes := make(map[string]directive)
	var symbols []entityCheck
	for _, c := range checks {
		head, content, _ := strings.Cut(c.pattern, " = ")
		pieces, _ := splitPattern(head)
		switch {
		case strings.HasPrefix(head, "declare") || strings.Contains(head, "@"):
			symbols = append(symbols, c)
		case len(pieces) != 2: // a comdat, or named metadata
		case pieces[0].text == "attributes ":
			defs.addGroup(pieces[0].name, content, c.line)
		default:
			c.pattern = content
			nodes[pieces[0].name] = c.directive
		}
	}
	defs.addNodes(nodes)
	for _, c := range symbols {
		defs.addEntity(c)
	}
	return defs
}

func (defs *definitions) addGroup(capture, content string, line int) {
	attrs, opened := strings.CutPrefix(content, "{")
	attrs, closed := strings.CutSuffix(attrs, "}")
	switch {
	case opened && closed && !strings.Contains(attrs, "{{") && !strings.Contains(attrs, "[["):
		defs.groups[capture] = strings.TrimSpace(attrs)
	case !showsOnly(content, "{ }"):
		defs.groups[capture], defs.faults["#"+capture] = "", fmt.Errorf("its attributes are shown only in part, on line %d", line)
	}
}

// firstNode lies above the numbers that a test gives to its own nodes.
const firstNode = 1 << 30

// addNodes gives the nodes numbers of their own.
func (defs *definitions) addNodes(nodes map[string]directive) {
	captures := slices.Sorted(maps.Keys(nodes))
	for i, capture := range captures {
		defs.nodes[capture] = "!" + strconv.Itoa(firstNode+i)
	}
	var numbered strings.Builder
	for _, capture := range captures {
		d, number := nodes[capture], defs.nodes[capture]
		pieces, err := splitPattern(d.pattern)
		var text string
		for _, p := range pieces {
			if text += p.text; p.name != "" {
				if text += defs.nodes[p.name]; defs.nodes[p.name] == "" {
					err = unknownCapture(p.name)
				}
			}
		}
		if err == nil && !strings.HasSuffix(text, "}") {
			err = errors.New("it is no tuple")
		}
		if err != nil {
			text, defs.faults["!"+capture] = `distinct !{!"opaque"}`, fmt.Errorf("its metadata on line %d cannot be read: %w", d.line, err)
		}
		numbered.WriteString(number + " = " + text + "\n")
	}
	defs.numbered = numbered.String()
}

// addEntity reads a global variable or a declaration, unless it shows only parts of the test's own.
func (defs *definitions) addEntity(c entityCheck) {
	_, rest, _ := strings.Cut(c.pattern, "@")
	name, _ := cutName(rest)
	if _, capture, found := strings.Cut(c.pattern, "[["); name == "" && found {
		capture, _ = cutName(capture)
		name, _ = cutName(strings.TrimPrefix(defs.symbols[capture], "@"))
	}
	declared := defs.test.Function(name)
	pieces, err := splitPattern(c.spaced)
	showsGroup := slices.ContainsFunc(pieces, func(p piece) bool { _, shown := defs.groups[p.name]; return p.sigil == '#' && shown })
	if name == "" || strings.HasPrefix(name, "llvm.") || c.attrs == "" && !showsGroup && showsOnly(c.pattern, defs.written(name)) {
		return
	}
	var text string
	for _, p := range pieces {
		text += p.text
		switch group, shown := defs.groups[p.name]; {
		case p.name == "":
		case p.sigil == '#' && shown:
			text, err = text+group, cmp.Or(err, defs.faults["#"+p.name])
		case p.sigil == '#':
			text += functionAttrs(cmp.Or(declared, &ir.Function{}), c.attrs)
		case p.sigil == '!' || strings.HasPrefix(p.text[strings.LastIndexByte(strings.TrimSpace(p.text), ' ')+1:], "!"):
			text += "!{}"
		case defs.symbols[p.name] != "" && p.sigil != '%':
			text += defs.symbols[p.name]
		case defs.types[p.name] != "":
			text += defs.types[p.name]
		default:
			err = unknownCapture(p.name)
		}
	}
	if strings.HasPrefix(text, "declare") && !strings.Contains(c.pattern, "#") {
		text += " " + functionAttrs(cmp.Or(declared, &ir.Function{}), c.attrs) // the line may go on
	}
	if err != nil {
		defs.faults["@"+name] = lineError{c.line, err}
		return
	}
	defs.entities = append(defs.entities, &entity{name, c.line, ir.Amendment{Text: text}})
}

// written returns the line on which the test has a symbol, or "".
func (defs definitions) written(name string) string {
	if f := defs.test.Function(name); f != nil {
		return defs.lines[f.Pos.Line]
	}
	if g := defs.test.Global(name); g != nil {
		return defs.lines[g.Pos.Line]
	}
	return ""
}

// faultFor returns why something that f refers to cannot be read, or nil.
func (defs definitions) faultFor(f *ir.Function) error {
	if len(defs.faults) == 0 {
		return nil
	}
	callees, globals := f.Dependencies()
	for _, callee := range callees {
		if err := defs.faults["@"+callee.Name]; err != nil {
			return err
		}
	}
	for _, g := range globals {
		if err := defs.faults["@"+g.Name]; err != nil {
			return err
		}
	}
	return nil
}
