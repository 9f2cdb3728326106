package filecheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
)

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

// sourceCallAttrs returns the attributes of f's calls of the callee, if those that have any agree.
// A new call is as strict as its function.
func sourceCallAttrs(f *ir.Function, callee *ir.Value) (attrs ir.Attrs, err error) {
	calls := false
	for instr := range f.Instructions() {
		if instr.Call == nil || instr.Call.Callee.Name != callee.Name {
			continue
		}
		if calls = true; len(instr.Call.Attrs) == 0 {
			continue
		}
		if attrs != nil && attrs.String() != instr.Call.Attrs.String() {
			return nil, errors.New("the call's attribute group is not shown, and the source's calls have several")
		}
		attrs = instr.Call.Attrs
	}
	if calls && attrs == nil && !strings.HasPrefix(callee.Name, "llvm.") {
		return nil, errors.New("the call gains an attribute group whose content is not shown")
	}
	if strict := f.Attrs.Get("strictfp"); !calls && strict != nil {
		return ir.Attrs{*strict}, nil
	}
	return attrs, nil
}

// declareFrom gives a placeholder declaration the type of a call.
func declareFrom(f *ir.Function, call *ir.CallSite) {
	f.Ret, f.Variadic, f.Params, f.Locals = call.Type.Elem, call.Type.Variadic, nil, len(call.Type.Fields)
	for i, t := range call.Type.Fields {
		f.Params = append(f.Params, &ir.Param{Value: ir.Value{Kind: ir.Local, Type: t, ID: i, Name: fmt.Sprint(i)}})
	}
}

// functionAttrs joins what a "Function Attrs:" line shows, if there is one, with the source's
// attributes that such a line leaves out.
func functionAttrs(source *ir.Function, shown string) string {
	if shown == "" {
		return source.Attrs.String()
	}
	rest := slices.DeleteFunc(slices.Clone(source.Attrs), func(a ir.Attr) bool { return !a.Quoted && a.Name != "align" })
	return shown + " " + rest.String()
}
