package suggest

import (
	"fmt"
	"slices"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/internal/report/display"
	"fpverify/semantics"
)

// promiseFlags are those that can be dropped from any instruction.
const promiseFlags = ir.FastMath | ir.NUW | ir.NSW | ir.Exact | ir.Disjoint | ir.NNeg | ir.SameSign

const (
	specialClasses = ir.AllClasses &^ uint64(softfloat.NegNormal|softfloat.PosNormal)
	returnPlace    = "the return value"
)

// droppedPromises lists the flags and attributes that the target could do without.
func (r rewrite) droppedPromises() []change {
	changes := droppedAttributes(returnPlace, r.target, func(f *ir.Function) *ir.Attrs { return &f.RetAttrs })
	for i, param := range r.target.Params {
		changes = append(changes, droppedAttributes(param.Ref(), r.target, func(f *ir.Function) *ir.Attrs { return &f.Params[i].Attrs })...)
	}
	for in := range r.target.Instructions() {
		place := display.Place(in)
		drop := &action{
			func(bits uint64) string { return fmt.Sprintf("drop %s from %s in the target", ir.Flags(bits), place) },
			func(r rewrite, bits uint64) { edit.Counterpart(r.target, in).Flags &^= ir.Flags(bits) },
		}
		changes = append(changes, drop.forEach(uint64(in.Flags&promiseFlags))...)
		if in.Call == nil {
			continue
		}
		changes = append(changes, droppedAttributes(place, r.target, func(f *ir.Function) *ir.Attrs { return &edit.Counterpart(f, in).Call.RetAttrs })...)
		for i := range in.Args {
			changes = append(changes, droppedAttributes(fmt.Sprintf("argument %d of %s", i+1, place), r.target,
				func(f *ir.Function) *ir.Attrs { return &edit.Counterpart(f, in).Call.ArgAttrs[i] })...)
		}
	}
	return changes
}

func droppedAttributes(place string, target *ir.Function, in func(*ir.Function) *ir.Attrs) (changes []change) {
	for _, a := range *in(target) {
		switch a.Name {
		case "nofpclass":
			drop := &action{
				func(bits uint64) string {
					return fmt.Sprintf("drop %s from the nofpclass of %s in the target", ir.ClassNames(bits), place)
				},
				func(r rewrite, bits uint64) { edit.Exclude(in(r.target), in(r.target).Excluded()&^bits) },
			}
			changes = append(changes, drop.forEach(a.Int)...)
		case "noundef", "range":
			changes = append(changes, simple(fmt.Sprintf("drop %s from %s in the target", a.Name, place), func(r rewrite) {
				edit.DropAttribute(in(r.target), a.Name)
			}))
		}
	}
	return changes
}

// requiredFlags lists those of the flags that the source could gain, from its last instruction
// back: that is the one which a fold starts from.
func (r rewrite) requiredFlags(flags ir.Flags) (changes []change) {
	for _, in := range slices.Backward(slices.Collect(r.source.Instructions())) {
		if edit.TakesFlags(in) {
			require := &action{
				func(bits uint64) string {
					return fmt.Sprintf("require %s on %s in the source", ir.Flags(bits), display.Place(in))
				},
				func(r rewrite, bits uint64) { edit.Counterpart(r.source, in).Flags |= ir.Flags(bits) },
			}
			changes = append(changes, require.forEach(uint64(flags&^in.Flags))...)
		}
	}
	return changes
}

// requiredClasses lists those of the classes that each argument could be known not to have.
func (r rewrite) requiredClasses(classes uint64) (changes []change) {
	for i, param := range r.source.Params {
		if param.Type.TakesFastMath() {
			require := &action{
				func(bits uint64) string {
					return fmt.Sprintf("require nofpclass(%s) of %s", ir.ClassNames(bits), param.Ref())
				},
				func(r rewrite, bits uint64) {
					for _, p := range []*ir.Param{r.source.Params[i], r.target.Params[i]} {
						edit.Exclude(&p.Attrs, p.Attrs.Excluded()|bits)
					}
				},
			}
			changes = append(changes, require.forEach(classes&^param.Attrs.Excluded())...)
		}
	}
	return changes
}

// denormalModes lists the modes that the rewrite could be kept to. They exclude each other.
func (r rewrite) denormalModes() (changes []change) {
	modes := []string{"preserve-sign,preserve-sign", "positive-zero,positive-zero"}
	if semantics.MayFlush(r.source) {
		modes = slices.Insert(modes, 0, "ieee,ieee")
	}
	for _, mode := range modes {
		changes = append(changes, simple(fmt.Sprintf(`require "denormal-fp-math"=%q`, mode), func(r rewrite) {
			edit.SetDenormalMode(r.source, mode)
			edit.SetDenormalMode(r.target, mode)
		}))
	}
	return changes
}

// freezes lists the target's values that could be frozen for all their uses.
func (r rewrite) freezes() (changes []change) {
	seen := make(map[int]bool)
	for in := range r.target.Instructions() {
		for _, v := range in.Args {
			kind := v.Type.Scalar().Kind
			if v.Kind != ir.Local || seen[v.ID] || kind != ir.FloatType && kind != ir.IntType || v.Def != nil && v.Def.Op == "invoke" {
				continue
			}
			seen[v.ID] = true
			changes = append(changes, simple("freeze "+v.Ref()+" in the target", func(r rewrite) { freeze(r.target, v.Name) }))
		}
	}
	return changes
}

func freeze(f *ir.Function, name string) {
	v := edit.Local(f, name)
	edit.Replace(f, v, &edit.Insert(f, edit.After(f, v), "fr."+name, "freeze", v.Type, v).Value)
}
