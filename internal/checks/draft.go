package checks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// A lineError is a fault in the directive on that line of the test.
type lineError struct {
	line int
	err  error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }

// A draft is the text of a target, with what the checks leave for its source to supply.
type draft struct {
	source  *ir.Function
	listing *listing
	lines   []draftLine
	// What the header shows: the result, and the parameters with the function's attributes.
	hasResult, hasSignature bool
	// borrowed names what was taken from the source for want of a definition.
	borrowed []string
	scope    *scope
	defs     definitions
}

// A draftLine is IR in which locals still await their names.
type draftLine struct {
	origin int
	parts  []any // strings and *local
	// hidesAttrs is set where an attribute group without a definition was left out.
	hidesAttrs bool
}

// newDraft writes out a listing as a function of that name, one line for each directive.
func newDraft(source *ir.Function, l *listing, defs definitions, name string) (*draft, error) {
	d := &draft{source: source, listing: l, scope: newScope(source), defs: defs}
	if len(l.body) == 0 {
		return nil, lineError{l.label.line, errors.New("no CHECK-NEXT line follows")}
	}
	if err := d.add(l.label.line, d.header(name)); err != nil {
		return nil, err
	}
	for _, directive := range l.body {
		if strings.HasPrefix(directive.pattern, "#dbg_") || strings.Contains(directive.pattern, "call void @llvm.dbg.") {
			continue
		}
		if err := d.add(directive.line, directive.pattern); err != nil {
			return nil, err
		}
	}
	entry, err := d.scope.resolve(d.hasSignature, isBlockLabel(l.body[0].pattern))
	if entry != "" {
		d.lines = slices.Insert(d.lines, 1, draftLine{origin: l.label.line, parts: []any{entry + ":"}})
	}
	d.lines = append(d.lines, draftLine{origin: l.body[len(l.body)-1].line, parts: []any{"}"}})
	return d, err
}

func (d *draft) header(name string) string {
	before, after := d.listing.before, d.listing.after
	d.hasResult = strings.HasPrefix(before, "define ") && !strings.Contains(before, "{{")
	d.hasSignature = strings.HasPrefix(after, "(") && strings.HasSuffix(after, "{")
	if !d.hasResult {
		before = "define " + d.source.Ret.String() + " "
	}
	if !d.hasSignature {
		var params []string
		for _, param := range d.source.Params {
			params = append(params, param.Type.String()+" "+param.Ref())
		}
		if d.source.Variadic {
			params = append(params, "...")
		}
		after = "(" + strings.Join(params, ", ") + ") {"
	}
	return before + "@" + name + after
}

func (d *draft) add(origin int, pattern string) error {
	pieces, err := splitPattern(pattern)
	if err != nil {
		return lineError{origin, err}
	}
	line, isLabel := draftLine{origin: origin}, len(d.lines) > 0 && isBlockLabel(pattern)
	if isLabel && len(pieces) == 1 {
		d.scope.addLabel(strings.TrimSuffix(pattern, ":"))
	}
	for i, p := range pieces {
		d.scope.reserve(p.text)
		line.parts = append(line.parts, p.text)
		if i == len(pieces)-1 {
			break
		}
		part, err := d.capture(p, &line)
		if err != nil {
			return lineError{origin, err}
		}
		if l, ok := part.(*local); ok {
			next := pieces[i+1].text
			l.defined = l.defined || len(d.lines) == 0 || isLabel || i == 0 && p.text == "" && strings.HasPrefix(next, " = ")
			l.isBlock = l.isBlock || strings.HasSuffix(p.text, "label ") || p.text != "" && strings.HasPrefix(next, " ]")
			if isLabel {
				line.parts = []any{blockLabel{l}}
				break
			}
		}
		line.parts = append(line.parts, part)
	}
	d.lines = append(d.lines, line)
	return nil
}

// capture returns the *local or the text that a capture stands for.
func (d *draft) capture(p piece, line *draftLine) (any, error) {
	words := strings.Fields(p.text)
	switch {
	case p.sigil == '#' || p.sigil == 0 && strings.HasPrefix(p.name, "ATTR") && p.regex == "" && d.scope.bound[p.name] == nil:
		attrs, shown := d.defs.groups[p.name]
		if !shown {
			line.hidesAttrs = true
			d.borrow("attribute groups")
		}
		return attrs, nil
	case p.sigil != '%' && len(words) > 0 && strings.HasPrefix(words[len(words)-1], "!"):
		return d.metadata(words[len(words)-1][1:], p.name)
	case p.sigil == '%' || p.sigil == 0:
		if l := d.scope.lookUp(p, line.origin); l != nil && (p.sigil == '%' || p.regex == "" || p.text == "") {
			return l, nil
		}
	}
	return nil, fmt.Errorf("nothing shows what [[%s]] is", p.name)
}

func (d *draft) metadata(kind, capture string) (string, error) {
	if node, shown := d.defs.nodes[capture]; shown && holdsValues(kind) {
		return node, nil
	}
	if !holdsValues(kind) {
		return "!{}", nil
	}
	d.borrow("!" + kind)
	return sourceNode(d.source, kind)
}

func (d *draft) borrow(what string) {
	if !slices.Contains(d.borrowed, what) {
		d.borrowed = append(d.borrowed, what)
	}
}

type blockLabel struct{ *local }

func (l blockLabel) String() string { return l.ref[1:] + ":" }
func (l *local) String() string     { return l.ref }

func (l draftLine) String() string {
	var text strings.Builder
	for _, part := range l.parts {
		_, _ = fmt.Fprint(&text, part)
	}
	return text.String()
}
