package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// definitions hold what the test and its checks show outside functions.
type definitions struct {
	test      *ir.Module
	lines     map[int]string // those on which a function or global variable begins
	shared    []string       // those that define types and comdats
	generated bool           // by update_test_checks.py

	// These are by capture.
	groups  map[string]string // the attributes, without braces
	nodes   map[string]string // the number of a metadata node
	types   map[string]string // named types, which are captured like values
	symbols map[string]string // the test's global variables and functions

	numbered string // the definitions of the nodes
	entities []*entity
	// bindings is that of the outline; tied holds the groups and nodes that a copied line uses.
	bindings map[string]int
	tied     map[string]bool
	ledger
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
		test: test, lines: map[int]string{}, generated: isGenerated(text),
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
			defs.types[captureName(name)], defs.shared = ref, append(defs.shared, line)
		} else if strings.HasPrefix(line, "$") {
			defs.shared = append(defs.shared, line)
		}
	}
	for _, g := range test.Globals {
		capture := captureName(g.Name)
		if pairs.IsNumber(g.Name) {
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

// with adds what the checks of one RUN line show. The source is the test as that line configures it.
func (defs definitions) with(o outline, source *ir.Module) definitions {
	defs.groups, defs.nodes, defs.ledger = map[string]string{}, map[string]string{}, newLedger()
	defs.bindings, defs.tied = o.bindings, map[string]bool{}
	nodes, seen := make(map[string]directive), make(map[string]bool)
	var symbols []entityCheck
	for _, c := range o.outside {
		subject, content := c.subject()
		switch {
		case subject == "@":
			symbols = append(symbols, c)
		case subject == everything:
			defs.compareShared(c.directive, source)
		case seen[subject] || c.line < o.bindings[subject[1:]]:
			defs.passOver(everything, c.line)
		case subject[0] == '#':
			defs.addGroup(subject[1:], content, c.line)
		default:
			c.pattern = content
			nodes[subject[1:]] = c.directive
		}
		seen[subject] = true
	}
	defs.addNodes(nodes)
	for _, c := range symbols {
		defs.addEntity(c, seen)
	}
	return defs
}

// subject returns the group or node that a check defines, with its content; or else "@" or everything.
func (c entityCheck) subject() (subject, content string) {
	head, content, _ := strings.Cut(c.pattern, " = ")
	pieces, _ := splitPattern(head)
	switch {
	case strings.HasPrefix(head, "declare") || strings.Contains(head, "@"):
		return "@", content
	case len(pieces) != 2 || pieces[1].text != "" || strings.HasPrefix(content, "type "):
	case pieces[0].text == "attributes ":
		return "#" + pieces[0].name, content
	case pieces[0].text == "" && (strings.HasPrefix(content, "!") || strings.HasPrefix(content, "distinct !")):
		return "!" + pieces[0].name, content
	}
	return everything, content
}

// compareShared holds a directive about no one symbol to the test's types, comdats and target.
func (defs *definitions) compareShared(d directive, source *ir.Module) {
	known := append(slices.Clip(defs.shared), fmt.Sprintf("target triple = %q", source.Triple), fmt.Sprintf("target datalayout = %q", source.Layout.Text))
	switch {
	case shows(d.pattern, known...):
		if hidesText(d.pattern, known) {
			defs.doubt(everything, "what line %d hides is as in the test", d.line)
		}
	case strings.HasPrefix(d.pattern, "target ") || strings.Contains(d.pattern, " = type "):
		defs.faults[everything] = cmp.Or[error](defs.faults[everything], lineError{d.line, errors.New("the test has no such type or target, and a change there is not read")})
	default:
		defs.passOver(everything, d.line)
	}
}

// group returns the attributes that a capture on that line stands for, if the checks show them.
func (defs definitions) group(capture string, line int) (attrs string, shown bool) {
	if attrs, shown = defs.groups[capture]; !shown || line < defs.bindings[capture] {
		return "", false
	}
	defs.tied["#"+capture] = true
	return attrs, true
}

// node is group for metadata.
func (defs definitions) node(capture string, line int) (number string, shown bool) {
	if number, shown = defs.nodes[capture]; !shown || line < defs.bindings[capture] {
		return "", false
	}
	defs.tied["!"+capture] = true
	return number, true
}

// enterUntied enters the groups and nodes that no copied line uses. They may belong to anything.
func (defs definitions) enterUntied(o outline) {
	for _, c := range o.outside {
		if subject, _ := c.subject(); len(subject) > 1 && !defs.tied[subject] {
			defs.passOver(everything, c.line)
		}
	}
}

func (defs *definitions) addGroup(capture, content string, line int) {
	attrs, opened := strings.CutPrefix(content, "{")
	attrs, closed := strings.CutSuffix(attrs, "}")
	switch {
	case opened && closed && !strings.Contains(attrs, "{{") && !strings.Contains(attrs, "[["):
		defs.groups[capture] = strings.TrimSpace(attrs)
	default:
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
	users := make(map[string][]string)
	for _, capture := range captures {
		d, number := nodes[capture], defs.nodes[capture]
		pieces, err := splitPattern(d.pattern)
		var text string
		for _, p := range pieces {
			if text += p.text; p.name == capture {
				text += number
			} else if p.name != "" {
				operand, shown := defs.node(p.name, d.line)
				if text, users[p.name] = text+operand, append(users[p.name], capture); !shown {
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
	// A node is no better known than its operands.
	for work := slices.Clone(captures); len(work) > 0; work = work[1:] {
		for _, user := range users[work[0]] {
			if fault := defs.faults["!"+work[0]]; fault != nil && defs.faults["!"+user] == nil {
				defs.faults["!"+user], work = fault, append(work, user)
			}
		}
	}
}

// addEntity copies a global variable or a declaration, unless the test already has what it shows.
func (defs *definitions) addEntity(c entityCheck, seen map[string]bool) {
	name := defs.nameIn(c.pattern)
	subject := "@" + name
	switch {
	case name == "":
		defs.passOver(everything, c.line)
	case seen[subject]:
		defs.faults[subject] = lineError{c.line, fmt.Errorf("%s is shown twice", subject)}
	case c.attrs != "" || !shows(c.pattern, defs.written(name)...):
		if text, err := defs.spell(c, name); err != nil {
			defs.faults[subject] = lineError{c.line, err}
		} else {
			defs.entities = append(defs.entities, &entity{name, c.line, ir.Amendment{Text: text}})
		}
	case hidesText(c.pattern, defs.written(name)):
		defs.doubt(subject, "what line %d hides of %s is as in the test", c.line, subject)
	}
	seen[subject] = true
}

// nameIn returns the symbol that a line outside functions is about, or "" if it is not spelled out.
func (defs definitions) nameIn(pattern string) string {
	before, rest, _ := strings.Cut(pattern, "@")
	name, rest := cutName(rest)
	if name != "" && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "[[") || strings.Count(before, "[[") > strings.Count(before, "]]")) {
		name = ""
	}
	head, _, _ := strings.Cut(pattern, " = ")
	if pieces, _ := splitPattern(head); name == "" && len(pieces) == 2 && pieces[0].text+pieces[1].text == "" {
		name, _ = cutName(strings.TrimPrefix(defs.symbol(pieces[0]), "@"))
	}
	return name
}

// symbol returns the global variable that a capture is named after, or "".
func (defs definitions) symbol(p piece) string {
	if ref := defs.symbols[p.name]; p.sigil != '%' && ref != "" && admits(p.regex, ref) {
		return ref
	}
	return ""
}

// spell writes a check out as IR.
func (defs definitions) spell(c entityCheck, name string) (text string, err error) {
	declared := cmp.Or(defs.test.Function(name), &ir.Function{})
	pieces, err := splitPattern(c.spaced)
	hasGroup := false
	for _, p := range pieces {
		text += p.text
		switch kind := attachmentBefore(p); {
		case p.name == "":
		case p.sigil == '#':
			group, shown := defs.group(p.name, c.line)
			if !shown {
				group = functionAttrs(declared, c.attrs)
				defs.borrow(name, "attribute groups")
			}
			text, hasGroup, err = text+group, true, cmp.Or(err, defs.faults["#"+p.name])
		case kind != "":
			text += defs.anyNode(name, kind, p.name, c.line)
		case defs.symbol(p) != "":
			text += defs.symbol(p)
		case defs.types[p.name] != "" && admits(p.regex, defs.types[p.name]):
			text += defs.types[p.name]
		default:
			err = unknownCapture(p.name)
		}
	}
	if strings.HasPrefix(text, "declare") && !hasGroup {
		text += " " + functionAttrs(declared, c.attrs) // the line may go on
	}
	return text + " " + c.attrs, err
}

// attachmentBefore returns the kind of metadata that a capture is the node of, or "".
func attachmentBefore(p piece) string {
	words := strings.Fields(p.text)
	if p.sigil == '%' || len(words) == 0 || words[len(words)-1][0] != '!' {
		return ""
	}
	return words[len(words)-1][1:]
}

// anyNode returns the node of a symbol's attachment, or a stand-in if only its presence is known.
func (defs definitions) anyNode(owner, kind, capture string, line int) string {
	if node, shown := defs.node(capture, line); shown && defs.faults["!"+capture] == nil {
		return node
	}
	if !ir.IsNote(kind) {
		defs.doubt("@"+owner, "the content of !%s, which the checks do not show, has no bearing", kind)
	}
	return `!{!"opaque"}`
}

func (l ledger) borrow(owner, what string) {
	l.doubt("@"+owner, "the target has the source's %s", what)
}

// written returns the line on which the test has a symbol, as it stands and as LLVM spells it.
func (defs definitions) written(name string) []string {
	if f := defs.test.Function(name); f != nil && !f.IsImplicit() {
		return []string{defs.lines[f.Pos.Line], f.Heading()}
	}
	if g := defs.test.Global(name); g != nil {
		return []string{defs.lines[g.Pos.Line], g.String()}
	}
	return nil
}
