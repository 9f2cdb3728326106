package filecheck

import (
	"errors"
	"slices"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// A target is one function on its way from checks to IR.
type target struct {
	source *ir.Function
	draft  *draft
	text   ir.Amendment
	err    error
}

// rebuild returns the test with each function, global variable and declaration as the checks show
// it. One that cannot be read gets an error and stays as it was, so it costs no other.
func rebuild(file files.File, defs definitions, targets []*target) (*ir.Module, error) {
	want := make(map[string]bool)
	for _, t := range targets {
		want[t.source.Name] = true
	}
	for {
		amendments, placeholders := amendmentsOf(defs, targets)
		m, err := ir.ParseAmended(file.Name, file.Text+"\n"+defs.numbered, amendments, func(name string) bool { return want[name] })
		if err != nil {
			return nil, errors.New("the checks' metadata cannot be read: " + pairs.Brief(err))
		}
		if noteFailures(m, defs, targets) {
			continue
		}
		for _, t := range targets {
			if t.err == nil {
				t.finish(m.Function(t.source.Name), placeholders)
			}
		}
		return m, nil
	}
}

// amendmentsOf also declares the functions that only targets call, with a type to be filled in.
func amendmentsOf(defs definitions, targets []*target) (list []*ir.Amendment, placeholders map[string]bool) {
	shown := make(map[string]bool)
	for _, e := range defs.entities {
		if defs.faults["@"+e.name] == nil {
			list, shown[e.name] = append(list, &e.Amendment), true
		}
	}
	placeholders = make(map[string]bool)
	for _, t := range targets {
		if t.err != nil {
			continue
		}
		lines := make([]string, len(t.draft.lines))
		for i, line := range t.draft.lines {
			lines[i] = line.String()
			for name, rest := range namesAfter(lines[i], "@") {
				if strings.HasPrefix(rest, "(") && !strings.HasPrefix(name, "llvm.") && !defs.test.Has(name) && !shown[name] && !placeholders[name] {
					placeholders[name], list = true, append(list, &ir.Amendment{Text: "declare void " + refOf(name) + "()"})
				}
			}
		}
		t.text.Text, list = strings.Join(lines, "\n"), append(list, &t.text)
	}
	return list, placeholders
}

// noteFailures reports whether an amendment failed, and gives each that did its error.
func noteFailures(m *ir.Module, defs definitions, targets []*target) (failed bool) {
	for _, e := range defs.entities {
		if e.Err != nil && defs.faults["@"+e.name] == nil {
			defs.faults["@"+e.name], failed = lineError{e.line, errors.New(e.Err.Msg)}, true
		}
	}
	for _, t := range targets {
		if t.err != nil {
			continue
		}
		syntax := t.text.Err
		if f := m.Function(t.source.Name); syntax == nil && (f == nil || f.Pos.Line != t.text.Line) {
			t.err = lineError{t.draft.listing.label.line, errors.New("cannot read the function")}
		} else if syntax == nil {
			syntax = f.Err
		}
		if syntax != nil {
			t.err = lineError{t.lineAt(syntax.Pos.Line).origin, errors.New(syntax.Msg)}
		}
		failed = failed || t.err != nil
	}
	return failed
}

// lineAt returns the draft's line at a line of the amended test.
func (t *target) lineAt(line int) draftLine {
	return t.draft.lines[max(0, min(line-t.text.Line, len(t.draft.lines)-1))]
}

// finish gives a target what the checks leave out, and the lines of its checks.
func (t *target) finish(f *ir.Function, placeholders map[string]bool) {
	f.Pos.Line = t.draft.listing.label.line
	if !t.draft.hasHeading {
		f.Linking = slices.Concat(f.Linking, t.source.Linking)
	}
	if t.draft.lines[0].hidesAttrs {
		rest := slices.DeleteFunc(slices.Clone(t.source.Attrs), func(a ir.Attr) bool { return f.Attrs.Has(a.Name) })
		f.Attrs = slices.Concat(f.Attrs, rest)
	}
	for instr := range f.Instructions() {
		line := t.lineAt(instr.Pos.Line)
		instr.Pos.Line = line.origin
		if call := instr.Call; call != nil {
			if line.hidesAttrs {
				attrs, err := sourceCallAttrs(t.source, call.Callee)
				if call.Attrs = slices.Concat(call.Attrs, attrs); t.err == nil && err != nil {
					t.err = lineError{line.origin, err}
				}
			}
			if callee := call.Callee.Func; callee != nil && placeholders[callee.Name] {
				declareFrom(callee, call)
			}
		}
	}
}
