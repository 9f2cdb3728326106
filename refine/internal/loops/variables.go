package loops

import (
	"cmp"
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// Unoptimized code keeps its counters and pointers on the stack. A leap would forget them, and with a
// pointer the object that it leads to. So such variables become phis first, wherever that leaves the
// meaning exactly as it is.

// withoutVariables returns a function that does the same, with its plain variables and those of its
// callees in registers.
func withoutVariables(f *ir.Function) *ir.Function { return promotions{}.of(f) }

// promotions holds the functions that are done, or under way.
type promotions map[*ir.Function]*ir.Function

func (done promotions) of(f *ir.Function) *ir.Function {
	if done[f] != nil {
		return done[f]
	}
	done[f] = f
	changes := len(variablesOf(f)) > 0 || len(addressesOf(f)) > 0
	for in := range f.Instructions() {
		if callee := calleeOf(in); callee != nil && done.of(callee) != callee {
			changes = true
		}
	}
	if !changes {
		return f
	}
	g := f.Clone()
	for in := range g.Instructions() {
		if callee := calleeOf(in); callee != nil {
			in.Call.Callee.Func = done[callee]
		}
	}
	promote(g, variablesOf(g))
	carryAsPointers(g, addressesOf(g))
	done[f] = g
	return g
}

func calleeOf(in *ir.Instr) *ir.Function {
	if in.Call == nil || in.Call.Callee.Func == nil || len(in.Call.Callee.Func.Blocks) == 0 {
		return nil
	}
	return in.Call.Callee.Func
}

func isMarker(in *ir.Instr, kind string) bool {
	return in.Call != nil && in.Call.Callee.Func != nil && strings.HasPrefix(in.Call.Callee.Name, "llvm.lifetime."+kind)
}

// placeOf returns the instruction whose result a load, a store or a lifetime marker is about, or nil.
func placeOf(in *ir.Instr) *ir.Instr {
	if (in.Op == "load" || in.Op == "store" || in.Op == "call" && isMarker(in, "")) && len(in.Args) > 0 {
		return in.Args[len(in.Args)-1].Def
	}
	return nil
}

// variablesOf lists the allocas of the entry block that are only loaded and stored whole, in ways that
// cannot be undefined.
func variablesOf(f *ir.Function) (variables []*ir.Instr) {
	plain, first := map[*ir.Instr]bool{}, map[*ir.Instr]*ir.Instr{}
	for _, in := range f.Blocks[0].Instrs {
		if in.Op == "alloca" && len(in.Args) == 0 && in.Flags == 0 && in.Type.AddrSpace == 0 && keepsItsBits(in.Elem) {
			plain[in], variables = true, append(variables, in)
		}
	}
	if len(variables) == 0 || len(f.ReversePostorder()) != len(f.Blocks) {
		return nil
	}
	for in := range f.Instructions() {
		place := placeOf(in)
		for i, arg := range in.Args {
			if place == nil || i < len(in.Args)-1 {
				delete(plain, arg.Def)
			}
		}
		for i := 0; in.Call != nil && i <= len(in.Call.Bundles); i++ {
			used := []*ir.Value{in.Call.Callee}
			if i < len(in.Call.Bundles) {
				used = in.Call.Bundles[i].Args
			}
			for _, v := range used {
				delete(plain, v.Def)
			}
		}
		if plain[place] && in.Call == nil && first[place] == nil {
			first[place] = in
		}
		if plain[place] && !isPlainUse(in, place, first[place], f.Module.Layout) {
			delete(plain, place)
		}
	}
	return slices.DeleteFunc(variables, func(v *ir.Instr) bool { return !plain[v] || !isUsedAlive(f, v) })
}

// keepsItsBits reports whether a load gives exactly what a store of that type was given.
func keepsItsBits(t *ir.Type) bool {
	return t.Kind == ir.PointerType || (t.Kind == ir.IntType || t.Kind == ir.FloatType) && t.Bits%8 == 0 && t.Bits <= 64
}

// isPlainUse reports whether an access or a marker promises nothing. Accesses with one type tag may overlap.
func isPlainUse(in, variable, first *ir.Instr, layout *ir.Layout) bool {
	if in.Call != nil {
		return in.Flags == 0 && len(in.Metadata) == 0 && !slices.ContainsFunc(in.Call.ArgAttrs, func(a ir.Attrs) bool { return len(a) > 0 }) &&
			!slices.ContainsFunc(in.Call.Attrs, func(a ir.Attr) bool { return a.Name != "nounwind" })
	}
	t := in.Type
	if in.Op == "store" {
		t = in.Args[0].Type
	}
	tag, isAligned := nodeOf(in, "tbaa"), cmp.Or(in.Align, layout.Align(t)) <= cmp.Or(variable.Align, layout.PrefAlign(variable.Elem))
	isConstant := tag != nil && len(tag.Operands()) > 3
	return t.Equal(variable.Elem) && in.Flags == 0 && in.Ordering == "" && isAligned && tag == nodeOf(first, "tbaa") && !isConstant &&
		!slices.ContainsFunc(in.Metadata, func(m ir.Attachment) bool { return m.Name != "tbaa" })
}

// isUsedAlive reports whether no path leads to an access from outside the variable's lifetime.
func isUsedAlive(f *ir.Function, variable *ir.Instr) bool {
	var work [][]*ir.Instr
	seen := map[*ir.Block]bool{}
	for _, block := range f.Blocks {
		for i, in := range block.Instrs {
			if placeOf(in) == variable && isMarker(in, "end") {
				work = append(work, block.Instrs[i:])
			} else if placeOf(in) == variable && isMarker(in, "start") && !seen[f.Blocks[0]] {
				work, seen[f.Blocks[0]] = append(work, f.Blocks[0].Instrs), true
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		rest := work[0]
		if i := slices.IndexFunc(rest, func(in *ir.Instr) bool { return placeOf(in) == variable && !isMarker(in, "end") }); i >= 0 {
			if !isMarker(rest[i], "start") {
				return false
			}
			continue
		}
		for _, next := range rest[len(rest)-1].Targets {
			if !seen[next] {
				seen[next], work = true, append(work, next.Instrs)
			}
		}
	}
	return true
}

// A promotion finds what the loads of variables give, and makes the phis that this takes.
type promotion struct {
	f     *ir.Function
	preds map[*ir.Block][]*ir.Block
	// onEntry and onExit hold a variable's value at the two ends of a block, the second if the block sets it.
	onEntry, onExit map[inBlock]*ir.Value
	replaced        map[*ir.Value]*ir.Value
	phis            []inBlock
}

type inBlock struct {
	in    *ir.Instr
	block *ir.Block
}

func undefOf(variable *ir.Instr) *ir.Value { return &ir.Value{Kind: ir.Undef, Type: variable.Elem} }

func promote(f *ir.Function, variables []*ir.Instr) {
	p := &promotion{f: f, preds: map[*ir.Block][]*ir.Block{}, onEntry: map[inBlock]*ir.Value{}, onExit: map[inBlock]*ir.Value{}, replaced: map[*ir.Value]*ir.Value{}}
	var exposed []inBlock // loads of what an earlier block left
	for _, block := range f.Blocks {
		for _, next := range block.Succs() {
			p.preds[next] = append(p.preds[next], block)
		}
		block.Instrs = slices.DeleteFunc(block.Instrs, func(in *ir.Instr) bool {
			switch at := (inBlock{placeOf(in), block}); {
			case !slices.Contains(variables, at.in):
				return slices.Contains(variables, in)
			case in.Op == "store":
				p.onExit[at] = in.Args[0]
			case in.Op != "load":
				p.onExit[at] = undefOf(at.in)
			case p.onExit[at] != nil:
				p.replaced[&in.Value] = p.onExit[at]
			default:
				exposed = append(exposed, inBlock{in, block})
			}
			return true
		})
	}
	for _, load := range exposed {
		p.replaced[&load.in.Value] = p.entering(inBlock{placeOf(load.in), load.block})
	}
	for p.dropTrivialPhis() {
	}
	for _, phi := range p.phis {
		phi.block.Instrs = slices.Insert(phi.block.Instrs, 0, phi.in)
	}
	p.replaceIn(f)
}

func (p *promotion) replaceIn(f *ir.Function) {
	for in := range f.Instructions() {
		p.resolve(in.Args)
		if in.Call != nil {
			in.Call.Callee = p.resolved(in.Call.Callee)
			for _, bundle := range in.Call.Bundles {
				p.resolve(bundle.Args)
			}
		}
	}
}

func (p *promotion) entering(at inBlock) *ir.Value {
	if len(p.preds[at.block]) == 0 {
		return undefOf(at.in)
	}
	if p.onEntry[at] == nil {
		phi := &ir.Instr{Value: ir.Value{Type: at.in.Elem, Name: at.in.Name, ID: p.f.Locals}, Pos: at.in.Pos, Op: "phi", Targets: p.preds[at.block]}
		phi.Def, p.onEntry[at], p.phis = phi, &phi.Value, append(p.phis, inBlock{phi, at.block})
		p.f.Locals++
		for _, pred := range phi.Targets {
			v := p.onExit[inBlock{at.in, pred}]
			if v == nil {
				v = p.entering(inBlock{at.in, pred})
			}
			phi.Args = append(phi.Args, v)
		}
	}
	return p.onEntry[at]
}

// dropTrivialPhis replaces the phis that have one operand beside themselves, and reports whether there were any.
func (p *promotion) dropTrivialPhis() bool {
	before := len(p.phis)
	p.phis = slices.DeleteFunc(p.phis, func(phi inBlock) bool {
		p.resolve(phi.in.Args)
		others := slices.Compact(slices.DeleteFunc(slices.Clone(phi.in.Args), func(v *ir.Value) bool { return v == &phi.in.Value }))
		if len(others) == 1 {
			p.replaced[&phi.in.Value] = others[0]
		}
		return len(others) == 1
	})
	return len(p.phis) < before
}

func (p *promotion) resolved(v *ir.Value) *ir.Value {
	for p.replaced[v] != nil {
		v = p.replaced[v]
	}
	return v
}

func (p *promotion) resolve(values []*ir.Value) {
	for i, v := range values {
		values[i] = p.resolved(v)
	}
}
