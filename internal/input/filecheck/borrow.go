package filecheck

import (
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

// sourceCallAttrs returns the attributes of f's first call of the callee. A new call is as strict
// as its function.
func sourceCallAttrs(f *ir.Function, callee *ir.Value) ir.Attrs {
	for instr := range f.Instructions() {
		if instr.Call != nil && instr.Call.Callee.Name == callee.Name {
			return instr.Call.Attrs
		}
	}
	if strict := f.Attrs.Get("strictfp"); strict != nil {
		return ir.Attrs{*strict}
	}
	return nil
}

// callsBare reports whether f calls a function that is no intrinsic, and never with attributes. There is
// then no group to borrow.
func callsBare(f *ir.Function, callee *ir.Value) (calls bool) {
	for instr := range f.Instructions() {
		if instr.Call != nil && instr.Call.Callee.Name == callee.Name {
			if len(instr.Call.Attrs) > 0 {
				return false
			}
			calls = true
		}
	}
	return calls && !strings.HasPrefix(callee.Name, "llvm.")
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
