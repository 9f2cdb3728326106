package suggest

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/report/display"
	"fpverify/semantics"
)

// promiseFlags are those that can be dropped from any instruction.
const promiseFlags = ir.FastMath | ir.NUW | ir.NSW | ir.Exact | ir.Disjoint | ir.NNeg | ir.SameSign

const (
	specialClasses = ir.AllClasses &^ uint64(softfloat.NegNormal|softfloat.PosNormal)
	returnPlace    = "the return value"
)

// takesFlags reports whether fast-math flags may be added to an instruction. On sitofp and uitofp
// they may not, as LLVM 22 would reject the result.
func takesFlags(in *ir.Instr) bool {
	switch in.Op {
	case "fneg", "fadd", "fsub", "fmul", "fdiv", "frem", "fcmp", "fpext", "fptrunc":
		return true
	case "select", "phi", "call":
		return in.Type.TakesFastMath()
	}
	return false
}

// droppedPromises lists the flags and attributes that the target could do without.
func (r rewrite) droppedPromises() []edit {
	edits := droppedAttributes(returnPlace, r.target, func(f *ir.Function) *ir.Attrs { return &f.RetAttrs })
	for i, param := range r.target.Params {
		edits = append(edits, droppedAttributes(param.Ref(), r.target, func(f *ir.Function) *ir.Attrs { return &f.Params[i].Attrs })...)
	}
	for in := range pairs.Instructions(r.target) {
		place := display.Place(in)
		drop := &action{
			func(bits uint64) string { return fmt.Sprintf("drop %s from %s in the target", ir.Flags(bits), place) },
			func(r rewrite, bits uint64) { counterpart(r.target, in).Flags &^= ir.Flags(bits) },
		}
		edits = append(edits, drop.forEach(uint64(in.Flags&promiseFlags))...)
		if in.Call == nil {
			continue
		}
		edits = append(edits, droppedAttributes(place, r.target, func(f *ir.Function) *ir.Attrs { return &counterpart(f, in).Call.RetAttrs })...)
		for i := range in.Args {
			edits = append(edits, droppedAttributes(fmt.Sprintf("argument %d of %s", i+1, place), r.target,
				func(f *ir.Function) *ir.Attrs { return &counterpart(f, in).Call.ArgAttrs[i] })...)
		}
	}
	return edits
}

func droppedAttributes(place string, target *ir.Function, in func(*ir.Function) *ir.Attrs) (edits []edit) {
	for _, a := range *in(target) {
		switch a.Name {
		case "nofpclass":
			drop := &action{
				func(bits uint64) string {
					return fmt.Sprintf("drop %s from the nofpclass of %s in the target", ir.ClassNames(bits), place)
				},
				func(r rewrite, bits uint64) {
					attrs := in(r.target)
					*attrs = attrs.WithExcluded(attrs.Excluded() &^ bits)
				},
			}
			edits = append(edits, drop.forEach(a.Int)...)
		case "noundef", "range":
			edits = append(edits, simple(fmt.Sprintf("drop %s from %s in the target", a.Name, place), func(r rewrite) {
				attrs := in(r.target)
				*attrs = slices.DeleteFunc(*attrs, func(other ir.Attr) bool { return other.Name == a.Name })
			}))
		}
	}
	return edits
}

// requiredFlags lists those of the flags that the source could gain, from its last instruction
// back: that is the one which a fold starts from.
func (r rewrite) requiredFlags(flags ir.Flags) (edits []edit) {
	for _, in := range slices.Backward(slices.Collect(pairs.Instructions(r.source))) {
		if takesFlags(in) {
			require := &action{
				func(bits uint64) string {
					return fmt.Sprintf("require %s on %s in the source", ir.Flags(bits), display.Place(in))
				},
				func(r rewrite, bits uint64) { counterpart(r.source, in).Flags |= ir.Flags(bits) },
			}
			edits = append(edits, require.forEach(uint64(flags&^in.Flags))...)
		}
	}
	return edits
}

// requiredClasses lists those of the classes that each argument could be known not to have.
func (r rewrite) requiredClasses(classes uint64) (edits []edit) {
	for i, param := range r.source.Params {
		if param.Type.TakesFastMath() {
			require := &action{
				func(bits uint64) string {
					return fmt.Sprintf("require nofpclass(%s) of %s", ir.ClassNames(bits), param.Ref())
				},
				func(r rewrite, bits uint64) {
					for _, p := range []*ir.Param{r.source.Params[i], r.target.Params[i]} {
						p.Attrs = p.Attrs.WithExcluded(p.Attrs.Excluded() | bits)
					}
				},
			}
			edits = append(edits, require.forEach(classes&^param.Attrs.Excluded())...)
		}
	}
	return edits
}

// denormalModes lists the modes that the rewrite could be kept to. They exclude each other.
func (r rewrite) denormalModes() (edits []edit) {
	modes := []string{"preserve-sign,preserve-sign", "positive-zero,positive-zero"}
	if semantics.MayFlush(r.source) {
		modes = slices.Insert(modes, 0, "ieee,ieee")
	}
	for _, mode := range modes {
		attr := ir.Attr{Name: "denormal-fp-math", Quoted: true, Text: mode}
		edits = append(edits, simple("require "+attr.String(), func(r rewrite) {
			for _, f := range []*ir.Function{r.source, r.target} {
				f.Attrs = append(slices.DeleteFunc(f.Attrs, func(a ir.Attr) bool { return strings.HasPrefix(a.Name, "denormal") }), attr)
			}
		}))
	}
	return edits
}

// freezes lists the target's values that could be frozen for all their uses.
func (r rewrite) freezes() (edits []edit) {
	seen := make(map[int]bool)
	for in := range pairs.Instructions(r.target) {
		for _, v := range in.Args {
			kind := v.Type.Scalar().Kind
			if v.Kind != ir.Local || seen[v.ID] || kind != ir.FloatType && kind != ir.IntType || v.Def != nil && v.Def.Op == "invoke" {
				continue
			}
			seen[v.ID] = true
			edits = append(edits, simple("freeze "+v.Ref()+" in the target", func(r rewrite) { freeze(r.target, v.ID) }))
		}
	}
	return edits
}

func freeze(f *ir.Function, id int) {
	var value *ir.Value
	var uses []**ir.Value
	for in := range pairs.Instructions(f) {
		for i, v := range in.Args {
			if v.Kind == ir.Local && v.ID == id {
				value, uses = v, append(uses, &in.Args[i])
			}
		}
	}
	block, at := f.Blocks[0], 0
	for _, b := range f.Blocks {
		if i := slices.Index(b.Instrs, value.Def); i >= 0 {
			block, at = b, i+1
		}
	}
	for block.Instrs[at].Op == "phi" {
		at++
	}
	frozen := f.Insert(block, at, "fr."+value.Name, "freeze", value.Type, value)
	for _, use := range uses {
		*use = &frozen.Value
	}
}
