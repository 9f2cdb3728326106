package loops

import (
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/semantics"
)

// A loop that only fills or copies an array becomes memset or memcpy. To keep in step with it, the
// target's call becomes a loop again: of the same call, on one element at a time. That loop is undefined
// wherever the call is, and otherwise writes the same bytes.

// withoutIdioms returns the target, with a loop for each call that seems to replace one of the source's.
func withoutIdioms(source, target *ir.Function) *ir.Function {
	expanded := target
	for in := range target.Instructions() {
		if size := elementOf(in, source, target); size > 0 {
			if expanded == target {
				expanded = target.Clone()
			}
			expand(expanded, edit.Counterpart(expanded, in), size)
		}
	}
	return expanded
}

// transferOf returns "llvm.memset" or "llvm.memcpy" for a call of either, and else "".
func transferOf(in *ir.Instr) string {
	if in.Op == "call" && in.Call.Callee.Func != nil && len(in.Args) == 4 {
		if name := semantics.IntrinsicName(in.Call.Callee.Name); name == "llvm.memset" || name == "llvm.memcpy" {
			return name
		}
	}
	return ""
}

// elementOf returns the bytes that the loop which a call seems to replace stores in an iteration, or 0.
func elementOf(call *ir.Instr, source, target *ir.Function) int64 {
	switch kind := transferOf(call); {
	case kind == "" || len(call.Call.Bundles) > 0 || call.Args[2].Type.Bits < 32 || len(call.Call.ArgAttrs[2]) > 0,
		kind == "llvm.memcpy" && !areApart(call.Args[0], call.Args[1], source, target),
		countLoops(source) <= countLoops(target):
		return 0
	}
	root := rootOf(call.Args[0])
	for in := range source.Instructions() {
		if transferOf(in) == transferOf(call) && rootOf(in.Args[0]) == root {
			return 0
		}
	}
	for l := range everyLoop(semantics.LoopsOf(source)) {
		for in := range instructions(l) {
			if in.Op == "store" && len(l.Inner) == 0 && rootOf(in.Args[1]) == root && keepsItsBits(in.Args[0].Type) {
				return int64(source.Module.Layout.StoreSize(in.Args[0].Type))
			}
		}
	}
	return 0
}

func countLoops(f *ir.Function) int { return len(slices.Collect(everyLoop(semantics.LoopsOf(f)))) }

// areApart reports whether a write through one pointer cannot meet a read through another in a defined
// run. The copies of single elements would not notice that the whole ranges overlap.
func areApart(x, y *ir.Value, source, target *ir.Function) bool {
	base := func(v *ir.Value) *ir.Value {
		for seen := 0; v.Def != nil && v.Def.Op == "getelementptr" && seen < target.Locals; seen++ {
			v = v.Def.Args[0]
		}
		return v
	}
	parameter := func(v *ir.Value) int {
		return slices.IndexFunc(target.Params, func(p *ir.Param) bool { return &p.Value == v })
	}
	isRestricted := func(v *ir.Value) bool {
		i := parameter(v)
		return i >= 0 && source.Params[i].Attrs.Has("noalias") && target.Params[i].Attrs.Has("noalias")
	}
	isWhole := func(v *ir.Value) bool { return v.Kind == ir.GlobalRef && v.Global != nil && v.Global.Init != nil }
	isRoot := func(v *ir.Value) bool { return isWhole(v) || parameter(v) >= 0 }
	x, y = base(x), base(y)
	return isRoot(x) && isRoot(y) && x.Ref() != y.Ref() && (isRestricted(x) || isRestricted(y) || isWhole(x) && isWhole(y))
}

// expand puts a loop over elements of that size in the place of a call.
func expand(f *ir.Function, call *ir.Instr, size int64) {
	length, site := call.Args[2], call.Call
	number := func(n int64) *ir.Value { return edit.Int(length.Type, n) }
	insert := func(op string, t *ir.Type, args ...*ir.Value) *ir.Instr {
		return edit.Insert(f, call, "element", op, t, args...)
	}
	compare := func(predicate string, x, y *ir.Value) *ir.Value {
		test := insert("icmp", ir.IntOf(1), x, y)
		test.Pred = predicate
		return &test.Value
	}
	transfer := func(bytes int64, operand func(i int, attrs *ir.Attrs) *ir.Value) {
		args, own := []*ir.Value{call.Args[0], call.Args[1], number(bytes), call.Args[3]}, *site
		own.ArgAttrs = slices.Clone(site.ArgAttrs)
		for i := 0; i < 2 && args[i].Type.Kind == ir.PointerType; i++ {
			own.ArgAttrs[i] = slices.Clone(own.ArgAttrs[i])
			args[i] = operand(i, &own.ArgAttrs[i])
		}
		in := insert("call", call.Type, args...)
		in.Call, in.Flags, in.Metadata = &own, call.Flags, call.Metadata
	}

	// Calls on no bytes keep what the attributes promise of the whole.
	transfer(0, func(i int, _ *ir.Attrs) *ir.Value { return call.Args[i] })
	skip := insert("br", edit.Void, compare("ne", length, number(0)))
	transfer(0, func(i int, attrs *ir.Attrs) *ir.Value {
		*attrs = append(*attrs, ir.Attr{Name: "noundef"})
		return call.Args[i]
	})
	edit.CallIntrinsic(f, call, "", "assume", edit.Void, compare("eq", &insert("urem", length.Type, length, number(size)).Value, number(0)))
	enter := insert("br", edit.Void)
	done := insert("phi", length.Type)
	offset := &done.Value
	if length.Type.Bits < 64 { // a length is unsigned, and an index signed
		offset = &insert("zext", ir.IntOf(64), offset).Value
	}
	transfer(size, func(i int, attrs *ir.Attrs) *ir.Value {
		edit.DropAttribute(attrs, "dereferenceable")
		if align := attrs.Get("align"); align != nil {
			align.Int = min(align.Int, uint64(size&-size))
		}
		element := insert("getelementptr", call.Args[i].Type, call.Args[i], offset)
		element.Elem = ir.IntOf(8)
		return &element.Value
	})
	next := &insert("add", length.Type, &done.Value, number(size)).Value
	again := insert("br", edit.Void, compare("ne", next, length))

	first, body, rest := edit.SplitAfter(f, skip), edit.SplitAfter(f, enter), edit.SplitAfter(f, again)
	skip.Targets, enter.Targets, again.Targets = []*ir.Block{first, rest}, []*ir.Block{body}, []*ir.Block{body, rest}
	done.Args, done.Targets = []*ir.Value{number(0), next}, []*ir.Block{first, body}
	edit.Remove(f, call)
}
