package filecheck

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// definitions hold what the test and its checks show outside functions, by capture.
type definitions struct {
	groups map[string]string // the attributes, without braces
	nodes  map[string]string // metadata that refers to no other
	types  map[string]string // named types, which are captured like values
}

func readDefinitions(text string, directives []directive) definitions {
	defs := definitions{map[string]string{}, map[string]string{}, map[string]string{}}
	for line := range strings.Lines(text) {
		if ref, _, ok := strings.Cut(line, " = type "); ok && strings.HasPrefix(ref, "%") {
			name, _ := cutName(ref[1:])
			defs.types[captureName(name)] = ref
		}
	}
	for _, d := range directives {
		if d.suffix == "NOT" || !isModuleLevel(d.pattern) {
			continue
		}
		pieces, err := splitPattern(d.pattern)
		if err != nil || len(pieces) != 2 || !strings.HasSuffix(pieces[1].text, "}") {
			continue
		}
		content := pieces[1].text
		if attrs, ok := strings.CutPrefix(content, " = {"); ok && pieces[0].text == "attributes " {
			defs.groups[pieces[0].name] = strings.TrimSpace(strings.TrimSuffix(attrs, "}"))
		} else if node, ok := strings.CutPrefix(content, " = !{"); ok && !strings.Contains(node, "!") {
			defs.nodes[pieces[0].name] = "!{" + node
		}
	}
	return defs
}

// sourceNode returns the metadata of that kind in f, if it is the same wherever it occurs.
func sourceNode(f *ir.Function, kind string) (string, error) {
	var nodes []string
	for instr := range f.Instructions() {
		for _, attachment := range instr.Metadata {
			if attachment.Name != kind {
				continue
			}
			operands := make([]string, len(attachment.Args))
			for i, arg := range attachment.Args {
				operands[i] = arg.Type.String() + " " + arg.Ref()
			}
			nodes = append(nodes, "!{"+strings.Join(operands, ", ")+"}")
		}
	}
	if nodes = slices.Compact(nodes); len(nodes) != 1 {
		return "", fmt.Errorf("the content of !%s is not shown", kind)
	}
	return nodes[0], nil
}

// sourceCallAttrs returns the attributes of f's first call of the callee. A new call is as strict
// as its function.
func sourceCallAttrs(f *ir.Function, callee *ir.Value) ir.Attrs {
	for instr := range f.Instructions() {
		if instr.Call != nil && instr.Call.Callee.Func == callee.Func {
			return instr.Call.Attrs
		}
	}
	if strict := f.Attrs.Get("strictfp"); strict != nil {
		return ir.Attrs{*strict}
	}
	return nil
}

// declareFrom gives a placeholder declaration the type of a call.
func declareFrom(f *ir.Function, call *ir.CallSite) {
	f.Ret, f.Variadic, f.Params, f.Locals = call.Type.Elem, call.Type.Variadic, nil, len(call.Type.Fields)
	for i, t := range call.Type.Fields {
		f.Params = append(f.Params, &ir.Param{Value: ir.Value{Kind: ir.Local, Type: t, ID: i, Name: fmt.Sprint(i)}})
	}
}
