package filecheck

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

var (
	errMaySkip          = errors.New("the directive may skip part of the function")
	errPartialSignature = errors.New("the signature is shown only in part")
)

// A draft is the text of a target, with what the checks leave for its source to supply.
type draft struct {
	source  *ir.Function
	listing *listing
	lines   []draftLine
	// hasSignature is set where the checks show the parameters and the function's attributes.
	hasSignature bool
	// hasHeading is set where they show the whole line, with what it tells the linker.
	hasHeading bool
	scope      *scope
	defs       definitions
}

// A draftLine is IR in which locals still await their names.
type draftLine struct {
	origin int
	parts  []any // strings and *local
	// hidesAttrs is set where an attribute group without a definition was left out.
	hidesAttrs bool
}

// newDraft writes out a listing as a function, one line for each directive.
func newDraft(source *ir.Function, l *listing, defs definitions) (*draft, error) {
	d := &draft{source: source, listing: l, scope: newScope(source, defs.types), defs: defs}
	if len(l.body) == 0 {
		return nil, lineError{l.label.line, errors.New("no CHECK-NEXT line follows")}
	}
	if first := l.body[0]; first.suffix != "NEXT" && first.pattern != source.Blocks[0].Name+":" {
		return nil, lineError{first.line, errMaySkip}
	}
	if err := d.addHeader(); err != nil {
		return nil, err
	}
	for _, directive := range l.body {
		if d.skipsDebugRecord(directive) {
			continue
		}
		if err := d.add(directive.line, directive.pattern); err != nil {
			return nil, err
		}
	}
	entry, err := d.scope.resolve(d.hasSignature, isBlockLabel(l.body[0].pattern), defs.generated)
	if entry != "" {
		d.lines = slices.Insert(d.lines, 1, draftLine{origin: l.label.line, parts: []any{entry + ":"}})
	}
	d.lines = append(d.lines, draftLine{origin: l.body[len(l.body)-1].line, parts: []any{"}"}})
	return d, err
}

// addHeader takes from the source what the label leaves out.
func (d *draft) addHeader() error {
	src, label, before, after := d.source, d.listing.label, d.listing.before, d.listing.after
	written, name := d.defs.written(src.Name), asLiteral(refOf(src.Name))
	switch {
	case strings.HasPrefix(before, "define ") && !strings.Contains(before, "{{"):
		d.hasHeading = strings.HasSuffix(after, "{")
	case before == "" || before == "define {{.*}}" || shows(before+name, written...):
		before = fmt.Sprintln("define", src.Linkage, src.CallConv, src.RetAttrs, src.Ret)
	case strings.Contains(before, "{{"):
		return lineError{label.line, errPartialSignature}
	default:
		before = "define " + before
	}
	before = strings.TrimSpace(before) + " "
	closed := strings.HasSuffix(after, "{")
	d.hasSignature = strings.HasPrefix(after, "(") && strings.Count(after, "(") == strings.Count(after, ")") && !strings.Contains(after, "{{.")
	switch {
	case d.hasSignature && strings.Contains(after, "#"):
		return d.add(label.line, before+name+strings.TrimSuffix(after, "{")+" {")
	case d.hasSignature:
		err := d.add(label.line, before+name+strings.TrimSuffix(after, "{")+" "+d.listing.attrs+" {")
		if err == nil && !closed { // the function's attributes may go on
			d.lines[0].hidesAttrs = true
		}
		return err
	case after != "(" && !shows(name+after, written...):
		return lineError{label.line, errPartialSignature}
	}
	var params []string
	for _, param := range src.Params {
		params = append(params, fmt.Sprint(param.Type, " ", param.Attrs, " ", param.Ref()))
	}
	if src.Variadic {
		params = append(params, "...")
	}
	header := fmt.Sprintf("%s%s(%s) %s {", before, refOf(src.Name), strings.Join(params, ", "), functionAttrs(src, d.listing.attrs))
	d.lines = append(d.lines, draftLine{origin: d.listing.label.line, parts: []any{header}})
	return nil
}

// skipsDebugRecord reports whether a line is one, and then keeps only its captures, which later lines may use.
func (d *draft) skipsDebugRecord(record directive) bool {
	if text := strings.TrimPrefix(record.pattern, "tail "); !strings.HasPrefix(text, "#dbg_") && !strings.HasPrefix(text, "call void @llvm.dbg.") {
		return false
	}
	pieces, err := splitPattern(strings.ReplaceAll(record.pattern, "{{.*}}", ""))
	for _, p := range pieces {
		if p.sigil == '%' {
			d.scope.lookUp(p, record.line)
		} else {
			d.defs.node(p.name, record.line)
		}
	}
	return err == nil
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
	switch {
	case p.sigil == '#' || p.sigil == 0 && strings.HasPrefix(p.name, "ATTR") && p.regex == "" && d.scope.bound[p.name] == nil:
		attrs, shown := d.defs.group(p.name, line.origin)
		if shown && len(d.lines) == 0 {
			attrs += " " + d.listing.attrs
		}
		if shown {
			return attrs, d.defs.faults["#"+p.name]
		}
		d.defs.borrow(d.source.Name, "attribute groups")
		if line.hidesAttrs = len(d.lines) > 0 || d.listing.attrs == ""; !line.hidesAttrs {
			attrs = functionAttrs(d.source, d.listing.attrs)
		}
		return attrs, nil
	case p.sigil == '@' && d.defs.symbol(p) != "":
		return d.defs.symbol(p), nil
	case attachmentBefore(p) != "":
		return d.metadata(attachmentBefore(p), p.name, line.origin)
	case p.sigil == '%' || p.sigil == 0:
		if l := d.scope.lookUp(p, line.origin); l != nil && (p.sigil == '%' || p.regex == "" || p.text == "") {
			return l, nil
		}
	}
	return nil, unknownCapture(p.name)
}

func (d *draft) metadata(kind, capture string, line int) (string, error) {
	node, shown := d.defs.node(capture, line)
	switch kind {
	case "noundef", "nonnull", "invariant.load":
		return "!{}", nil
	case "range", "fpmath", "nofpclass", "align", "dereferenceable", "dereferenceable_or_null":
		if shown {
			return node, d.defs.faults["!"+capture]
		}
		d.defs.borrow(d.source.Name, "!"+kind)
		return sourceNode(d.source, kind)
	}
	return d.defs.anyNode(d.source.Name, kind, capture, line), nil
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
