package loops

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/semantics"
)

// A loop that only fills or copies an array becomes memset or memcpy. To keep in step with it, the
// target's call becomes a loop again: of the same call, on one element at a time. That loop is undefined
// wherever the call is, and otherwise writes the same bytes.

// withoutIdioms returns the target, with a loop for each call that seems to replace one of the source's.
func withoutIdioms(source, target *ir.Function) *ir.Function {
	expanded, lacksLoops := target, countLoops(source) > countLoops(target)
	for in := range target.Instructions() {
		size := elementOf(in, source, target)
		if size == 0 || !lacksLoops && emptiedLoopAfter(target, in) == nil {
			continue
		}
		if expanded == target {
			expanded = target.Clone()
		}
		call := edit.Counterpart(expanded, in)
		if e := (&expansion{expanded, call, call, size}); lacksLoops {
			e.intoNewLoop()
		} else {
			e.intoEmptiedLoop()
		}
		edit.Remove(expanded, call)
	}
	return expanded
}

// emptiedLoopAfter returns the block of a loop that only counts, if runs enter it only straight from a call.
// Such a loop is left behind until a later pass deletes it.
func emptiedLoopAfter(f *ir.Function, call *ir.Instr) *ir.Block {
	from := f.Blocks[slices.IndexFunc(f.Blocks, func(b *ir.Block) bool { return slices.Contains(b.Instrs, call) })]
	if len(from.Succs()) != 1 {
		return nil
	}
	loop := from.Succs()[0]
	entries, next := loop.Instrs[0].Targets, loop.Succs()
	if loop == from || loop.Instrs[0].Op != "phi" || len(entries) != 2 || len(next) != 2 || (next[0] == loop) == (next[1] == loop) {
		return nil
	}
	counting := strings.Fields("br phi add sub mul shl and or icmp trunc zext sext getelementptr")
	passed := slices.Concat(from.Instrs[slices.Index(from.Instrs, call)+1:], loop.Instrs)
	if slices.ContainsFunc(passed, func(in *ir.Instr) bool { return !slices.Contains(counting, in.Op) }) {
		return nil
	}
	return loop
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
		kind == "llvm.memcpy" && !areApart(call.Args[0], call.Args[1], source, target):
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

// An expansion does the work of a call in elements of some size.
type expansion struct {
	f *ir.Function
	// at is the instruction before which new ones go.
	call, at *ir.Instr
	size     int64
}

func (e *expansion) intoNewLoop() {
	skip := e.insert("br", edit.Void, e.promiseAndTest())
	e.requireWholeElements()
	enter := e.insert("br", edit.Void)
	done := e.insert("phi", e.length().Type)
	again := e.insert("br", edit.Void, e.transferNext(done))
	first, body, rest := edit.SplitAfter(e.f, skip), edit.SplitAfter(e.f, enter), edit.SplitAfter(e.f, again)
	skip.Targets, enter.Targets, again.Targets = []*ir.Block{first, rest}, []*ir.Block{body}, []*ir.Block{body, rest}
	done.Targets = []*ir.Block{first, body}
}

// intoEmptiedLoop makes it undefined for that loop to have more or fewer iterations than there are elements.
func (e *expansion) intoEmptiedLoop() {
	body := emptiedLoopAfter(e.f, e.call)
	e.assume(e.promiseAndTest())
	e.requireWholeElements()
	e.at = body.Instrs[0]
	done := e.insert("phi", e.length().Type)
	if done.Targets = slices.Clone(e.at.Targets); done.Targets[0] == body {
		slices.Reverse(done.Targets)
	}
	e.at = body.Instrs[len(body.Instrs)-1]
	agrees := "eq"
	if e.at.Targets[0] != body {
		agrees = "ne"
	}
	e.assume(e.compare(agrees, e.transferNext(done), e.at.Args[0]))
}

// promiseAndTest keeps what the attributes promise of the whole, and returns whether there are any bytes.
func (e *expansion) promiseAndTest() *ir.Value {
	e.transfer(0, func(i int, _ *ir.Attrs) *ir.Value { return e.call.Args[i] })
	return e.compare("ne", e.length(), e.number(0))
}

// requireWholeElements also requires defined pointers, as a call on some bytes does.
func (e *expansion) requireWholeElements() {
	e.transfer(0, func(i int, attrs *ir.Attrs) *ir.Value {
		*attrs = append(*attrs, ir.Attr{Name: "noundef"})
		return e.call.Args[i]
	})
	e.assume(e.compare("eq", &e.insert("urem", e.length().Type, e.length(), e.number(e.size)).Value, e.number(0)))
}

// transferNext does one element, lets a phi count the bytes that are done, and returns whether any are left.
func (e *expansion) transferNext(done *ir.Instr) *ir.Value {
	offset := &done.Value
	if done.Type.Bits < 64 { // a length is unsigned, and an index signed
		offset = &e.insert("zext", ir.IntOf(64), offset).Value
	}
	e.transfer(e.size, func(i int, attrs *ir.Attrs) *ir.Value {
		edit.DropAttribute(attrs, "dereferenceable")
		if align := attrs.Get("align"); align != nil {
			align.Int = min(align.Int, uint64(e.size&-e.size))
		}
		element := e.insert("getelementptr", e.call.Args[i].Type, e.call.Args[i], offset)
		element.Elem = ir.IntOf(8)
		return &element.Value
	})
	next := &e.insert("add", done.Type, &done.Value, e.number(e.size)).Value
	done.Args = []*ir.Value{e.number(0), next}
	return e.compare("ne", next, e.length())
}

// transfer repeats the call on that many bytes, with other pointers.
func (e *expansion) transfer(bytes int64, pointer func(i int, attrs *ir.Attrs) *ir.Value) {
	args, own := slices.Clone(e.call.Args), *e.call.Call
	args[2], own.ArgAttrs = e.number(bytes), slices.Clone(own.ArgAttrs)
	for i := 0; i < 2 && args[i].Type.Kind == ir.PointerType; i++ {
		own.ArgAttrs[i] = slices.Clone(own.ArgAttrs[i])
		args[i] = pointer(i, &own.ArgAttrs[i])
	}
	in := e.insert("call", e.call.Type, args...)
	in.Call, in.Flags, in.Metadata = &own, e.call.Flags, e.call.Metadata
}

func (e *expansion) length() *ir.Value { return e.call.Args[2] }

func (e *expansion) number(n int64) *ir.Value { return edit.Int(e.length().Type, n) }

func (e *expansion) insert(op string, t *ir.Type, args ...*ir.Value) *ir.Instr {
	return edit.Insert(e.f, e.at, "element", op, t, args...)
}

func (e *expansion) compare(predicate string, x, y *ir.Value) *ir.Value {
	test := e.insert("icmp", ir.IntOf(1), x, y)
	test.Pred = predicate
	return &test.Value
}

func (e *expansion) assume(cond *ir.Value) {
	edit.CallIntrinsic(e.f, e.at, "", "assume", edit.Void, cond)
}
