// Package edit changes IR functions: for suggestions, other types, mutation and reduction.
// An edit works in place, so callers start from ir.Function.Clone. Reread checks the outcome.
package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/ir"
)

// Counterpart returns the instruction of a clone that stands for in.
func Counterpart(clone *ir.Function, in *ir.Instr) *ir.Instr {
	for candidate := range clone.Instructions() {
		if candidate.ID == in.ID {
			return candidate
		}
	}
	return nil
}

// Locals returns the parameters of f, and then the results of its instructions.
func Locals(f *ir.Function) (values []*ir.Value) {
	for _, param := range f.Params {
		values = append(values, &param.Value)
	}
	for in := range f.Instructions() {
		if in.Type.Kind != ir.VoidType {
			values = append(values, &in.Value)
		}
	}
	return values
}

// Local returns the parameter or result of that name, or nil.
func Local(f *ir.Function, name string) *ir.Value {
	for _, v := range Locals(f) {
		if v.Name == name {
			return v
		}
	}
	return nil
}

// Insert puts a new instruction before another, and gives it that one's position.
// Its name gets a suffix if it is taken.
func Insert(f *ir.Function, before *ir.Instr, name, op string, t *ir.Type, args ...*ir.Value) *ir.Instr {
	if t.Kind != ir.VoidType {
		name = freeName(f, name)
	}
	in := &ir.Instr{Value: ir.Value{Kind: ir.Local, Type: t, Name: name, ID: f.Locals}, Pos: before.Pos, Op: op, Args: args}
	in.Def = in
	f.Locals++
	for _, block := range f.Blocks {
		if i := slices.Index(block.Instrs, before); i >= 0 {
			block.Instrs = slices.Insert(block.Instrs, i, in)
		}
	}
	return in
}

func freeName(f *ir.Function, stem string) string {
	name := stem
	for n := 1; Local(f, name) != nil || slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool { return b.Name == name }); n++ {
		name = stem + "." + strconv.Itoa(n)
	}
	return name
}

// After returns the first instruction before which a local value can be used. The value must not
// be a terminator's.
func After(f *ir.Function, v *ir.Value) *ir.Instr {
	rest := f.Blocks[0].Instrs
	for _, block := range f.Blocks {
		if i := slices.Index(block.Instrs, v.Def); i >= 0 {
			rest = block.Instrs[i+1:]
		}
	}
	return rest[slices.IndexFunc(rest, func(in *ir.Instr) bool { return in.Op != "phi" })]
}

// SplitAfter moves what follows an instruction to a new block, which it returns. The old block is left to
// end in that instruction.
func SplitAfter(f *ir.Function, last *ir.Instr) *ir.Block {
	at := slices.IndexFunc(f.Blocks, func(b *ir.Block) bool { return slices.Contains(b.Instrs, last) })
	old := f.Blocks[at]
	end := slices.Index(old.Instrs, last) + 1
	rest := &ir.Block{Name: freeName(f, "rest"), Instrs: slices.Clone(old.Instrs[end:])}
	old.Instrs, f.Blocks = old.Instrs[:end], slices.Insert(f.Blocks, at+1, rest)
	for i, block := range f.Blocks {
		block.Index = i
		for _, in := range block.Instrs {
			for j, from := range in.Targets {
				if in.Op == "phi" && from == old {
					in.Targets[j] = rest
				}
			}
		}
	}
	return rest
}

// Remove takes an instruction out of f.
func Remove(f *ir.Function, in *ir.Instr) {
	for _, block := range f.Blocks {
		block.Instrs = slices.DeleteFunc(block.Instrs, func(other *ir.Instr) bool { return other == in })
	}
}

// Replace makes each user of a value use another, except for that other itself.
func Replace(f *ir.Function, old, fresh *ir.Value) {
	for in := range f.Instructions() {
		for i, v := range in.Args {
			if v == old && in != fresh.Def {
				in.Args[i] = fresh
			}
		}
	}
}

// TakesFlags reports whether fast-math flags may be added to an instruction. On sitofp and uitofp
// they may not, as LLVM 22 would reject the result.
func TakesFlags(in *ir.Instr) bool {
	switch in.Op {
	case "fneg", "fadd", "fsub", "fmul", "fdiv", "frem", "fcmp", "fpext", "fptrunc":
		return true
	case "select", "phi", "call":
		return in.Type.TakesFastMath()
	}
	return false
}

// DropFlags takes the flags off every instruction.
func DropFlags(f *ir.Function, flags ir.Flags) {
	for in := range f.Instructions() {
		in.Flags &^= flags
	}
}

// DropAttribute removes the attribute of that name.
func DropAttribute(attrs *ir.Attrs, name string) {
	*attrs = slices.DeleteFunc(slices.Clone(*attrs), func(a ir.Attr) bool { return a.Name == name })
}

// Exclude sets the mask of nofpclass, or for mask 0 removes the attribute.
func Exclude(attrs *ir.Attrs, mask uint64) {
	if DropAttribute(attrs, "nofpclass"); mask != 0 {
		*attrs = append(*attrs, ir.Attr{Name: "nofpclass", Int: mask})
	}
}

// IsDenormalMode reports whether an attribute says how subnormals are treated.
func IsDenormalMode(a ir.Attr) bool { return strings.HasPrefix(a.Name, "denormal") }

// SetDenormalMode gives all types of f one mode, such as "preserve-sign,ieee".
func SetDenormalMode(f *ir.Function, mode string) {
	f.Attrs = slices.DeleteFunc(f.Attrs, IsDenormalMode)
	f.Attrs = append(f.Attrs, ir.Attr{Name: "denormal-fp-math", Quoted: true, Text: mode})
}

// Text returns a module with the functions and all that they need, also the declarations that
// edits have brought in.
func Text(functions ...*ir.Function) string {
	all := slices.Clone(functions)
	for _, f := range functions {
		for in := range f.Instructions() {
			if in.Call != nil && in.Call.Callee.Func != nil {
				all = append(all, in.Call.Callee.Func)
			}
		}
	}
	return ir.Together(all...)
}

// Read returns the function of that name from a module without faults.
func Read(file, text, name string) (*ir.Function, error) {
	parsed, err := ir.Parse(file, text)
	if err != nil {
		return nil, err
	}
	if len(parsed.Errors) > 0 {
		return nil, parsed.Errors[0]
	}
	if f := parsed.Module.Function(name); f != nil && f.IsDefinition() {
		return f, nil
	}
	return nil, fmt.Errorf("@%s is not defined", name)
}

// Reread takes an edited function through text, so that the reader checks it.
func Reread(f *ir.Function) (*ir.Function, error) { return Read(f.Module.File, Text(f), f.Name) }
