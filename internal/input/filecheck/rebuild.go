package filecheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// A target is one function on its way from checks to IR.
type target struct {
	// name is unique in the test, since the targets are read as additions to it. That way they
	// have its types, globals and declarations.
	name  string
	draft *draft
	first int // the line at which the draft stands in the extended test
	err   error
}

// extend reads the test with its targets appended. A target that cannot be read gets an error,
// and costs no other.
func extend(file files.File, test *ir.Module, targets []*target) (*ir.Module, error) {
	for {
		text, placeholders := extendedText(file.Text, test, targets)
		parsed, err := ir.Parse(file.Name, text)
		if err == nil {
			for _, t := range targets {
				t.finish(parsed.Module, placeholders)
			}
			return parsed.Module, nil
		}
		syntax, _ := errors.AsType[*ir.Error](err)
		var culprit *target
		for _, t := range targets {
			if t.err == nil && syntax != nil && t.first <= syntax.Pos.Line {
				culprit = t
			}
		}
		if culprit == nil {
			return nil, err
		}
		culprit.fail(syntax)
	}
}

// extendedText also declares the functions that only targets call, with a type to be filled in.
func extendedText(text string, test *ir.Module, targets []*target) (extended string, placeholders map[string]bool) {
	var b strings.Builder
	b.WriteString(text + "\n")
	next := strings.Count(text, "\n") + 2
	placeholders = make(map[string]bool)
	for _, t := range targets {
		if t.err != nil {
			continue
		}
		t.first = next
		next += len(t.draft.lines)
		var declarations []string
		for i, line := range t.draft.lines {
			code := line.String()
			b.WriteString(code + "\n")
			for name, rest := range namesAfter(code, "@") {
				if i > 0 && strings.HasPrefix(rest, "(") && !strings.HasPrefix(name, "llvm.") && test.Function(name) == nil && !placeholders[name] {
					placeholders[name] = true
					declarations = append(declarations, "declare void "+(&ir.Value{Kind: ir.FuncRef, Name: name}).Ref()+"()\n")
				}
			}
		}
		b.WriteString(strings.Join(declarations, ""))
		next += len(declarations)
	}
	return b.String(), placeholders
}

// lineAt returns the draft's line at a line of the extended test.
func (t *target) lineAt(line int) draftLine {
	return t.draft.lines[max(0, min(line-t.first, len(t.draft.lines)-1))]
}

func (t *target) fail(syntax *ir.Error) {
	t.err = lineError{t.lineAt(syntax.Pos.Line).origin, errors.New(syntax.Msg)}
}

// finish gives a target its source's name, what the checks leave out, and the lines of its checks.
func (t *target) finish(m *ir.Module, placeholders map[string]bool) {
	if t.err != nil {
		return
	}
	src, f := m.Function(t.draft.source.Name), pairs.Definition(m, t.name)
	switch {
	case f == nil:
		t.err = lineError{t.draft.listing.label.line, errors.New("cannot read the function")}
		return
	case f.Err != nil:
		t.fail(f.Err)
		return
	}
	f.Name, f.Pos.Line = src.Name, t.draft.listing.label.line
	if t.draft.lines[0].hidesAttrs {
		f.Attrs = src.Attrs
	}
	for instr := range f.Instructions() {
		line := t.lineAt(instr.Pos.Line)
		instr.Pos.Line = line.origin
		if call := instr.Call; call != nil {
			if line.hidesAttrs {
				call.Attrs = slices.Concat(call.Attrs, sourceCallAttrs(src, call.Callee))
			}
			if callee := call.Callee.Func; callee != nil && placeholders[callee.Name] {
				declareFrom(callee, call)
			}
		}
	}
}

func targetName(test *ir.Module, index int) string {
	name := fmt.Sprint("checked.", index)
	for test.Function(name) != nil {
		name += "_"
	}
	return name
}
