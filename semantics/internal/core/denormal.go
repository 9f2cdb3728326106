package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/unsupported"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A flushing says whether subnormals become zero, and whether that zero is positive.
type flushing struct {
	Active, positive *smt.Term
	isDynamic        bool
}

type denormalMode struct{ Output, Input flushing }

// modeNames holds the output and input modes of most types, and then of float, with no hyphens.
type modeNames [2][2]string

func (m modeNames) String() string {
	text := m[0][0] + "|" + m[0][1]
	if m[1] != m[0] {
		text += ", float: " + m[1][0] + "|" + m[1][1]
	}
	return text
}

func DenormalNames(f *ir.Function) modeNames {
	var general, float string
	if a := f.Attrs.Get("denormal-fp-math"); a != nil {
		general = a.Text
	}
	if a := f.Attrs.Get("denormal-fp-math-f32"); a != nil {
		float = cmp.Or(a.Text, "ieee")
	}
	if a := f.Attrs.Get("denormal_fpenv"); a != nil {
		general, float, _ = strings.Cut(strings.Join(strings.Fields(a.Text), ""), "float:")
		general = strings.TrimSuffix(general, ",")
	}
	split := func(text string) [2]string {
		output, input, _ := strings.Cut(strings.ReplaceAll(strings.ReplaceAll(text, "-", ""), "|", ","), ",")
		output = cmp.Or(output, "ieee")
		return [2]string{output, cmp.Or(input, output)}
	}
	return modeNames{split(general), split(cmp.Or(float, general))}
}

// setsFloatMode reports whether float has a mode of its own, which if dynamic is set on its own too.
func setsFloatMode(f *ir.Function) bool {
	a := f.Attrs.Get("denormal_fpenv")
	return f.Attrs.Has("denormal-fp-math-f32") || a != nil && strings.Contains(a.Text, "float")
}

// standsApart reports whether a type does not follow the general mode.
func (w *World) standsApart(t *ir.Type) bool { return t.Float == ir.Float && w.floatHasOwnMode }

func (w *World) startDenormals() {
	if a := w.Source.Attrs; a.Has("denormal_fpenv") && (a.Has("denormal-fp-math") || a.Has("denormal-fp-math-f32")) {
		panic(&unsupported.Error{What: "denormal modes in both spellings", File: w.Source.Module.File, Pos: w.Source.Pos})
	}
	names := DenormalNames(w.Source)
	w.floatHasOwnMode = setsFloatMode(w.Source)
	for i, pair := range names {
		w.denormals[i] = denormalMode{
			Output: w.flushing(pair[0], denormalKey.With(i, 0)),
			Input:  w.flushing(pair[1], denormalKey.With(i, 1)),
		}
	}
}

func (w *World) flushing(name string, k Key) flushing {
	b := w.B
	switch name {
	case "ieee", "preservesign", "positivezero":
		return flushing{b.Truth(name != "ieee"), b.Truth(name == "positivezero"), false}
	case "dynamic":
		return flushing{w.Variable(k.With(0), smt.Bool, Input), w.Variable(k.With(1), smt.Bool, Input), true}
	}
	panic(&unsupported.Error{What: fmt.Sprintf("denormal mode %q", name), File: w.Source.Module.File, Pos: w.Source.Pos})
}

// DenormalMode returns the mode of a type. Reports show a dynamic one once it has been asked for.
func (w *World) DenormalMode(t *ir.Type) denormalMode {
	i := val.Btoi(w.standsApart(t))
	mode := w.denormals[i]
	for j, f := range [...]flushing{mode.Output, mode.Input} {
		kind := OutputMode + SettingKind(2*i+j)
		if f.isDynamic && !slices.ContainsFunc(w.Settings, func(s Setting) bool { return s.Kind == kind }) {
			w.Settings = append(w.Settings, Setting{Kind: kind, When: w.B.True, Value: val.Value{w.Integer(f.Active), w.Integer(f.positive)}})
		}
	}
	if (mode.Output.isDynamic || mode.Input.isDynamic) && i == 0 && t.Float != w.leadingType() {
		mode = denormalMode{w.deviating(mode.Output, t, 0), w.deviating(mode.Input, t, 1)}
	}
	return mode
}

// leadingType is the first type of the general mode that the pair uses. Its dynamic mode is the one that reports show.
func (w *World) leadingType() ir.FloatKind {
	type leader struct{ *ir.Type }
	first := Part[leader](&w.WorldParts)
	isLeader := func(v *ir.Value) bool {
		if t := v.Type.Scalar(); first.Type == nil && t.Kind == ir.FloatType && !w.standsApart(t) {
			first.Type = t
		}
		return first.Type != nil
	}
	if first.Type == nil && !slices.ContainsFunc(w.Pair, func(f *ir.Function) bool {
		return scan.Reaches(f, func(in *ir.Instr) bool { return slices.ContainsFunc(in.Args, isLeader) || isLeader(&in.Value) })
	}) {
		first.Type = ir.FloatOf(ir.Double)
	}
	return first.Float
}

// deviating gives a type a dynamic mode of its own: AMDGPU has one for float, AArch64 for half, and the x87
// never flushes. The function does not say so, and a counterexample must do without it.
func (w *World) deviating(f flushing, t *ir.Type, part int) flushing {
	if !f.isDynamic {
		return f
	}
	b, k := w.B, denormalKey.With(2+int(t.Float), part)
	active, positive := w.Variable(k.With(0), smt.Bool, Input), w.Variable(k.With(1), smt.Bool, Input)
	w.Doubt(b.Or(active, positive), "whether "+t.Float.String()+" has the dynamic denormal mode of "+w.leadingType().String())
	return flushing{b.Ite(active, b.Not(f.Active), f.Active), b.Ite(positive, b.Not(f.positive), f.positive), true}
}

// Flush makes a subnormal x zero where the mode is active, if it must or else if it chooses to.
// operand is its position, or -1 for a result.
func (s *Site) Flush(x *smt.Term, mode flushing, must bool, operand int) *smt.Term {
	b, tag := s.B, s.Tag()
	if mode.Active == b.False {
		return x
	}
	flushed := b.And(mode.Active, b.Is(x, smt.Subnormal))
	if !must && flushed != b.False {
		possible := b.And(s.Reached, flushed)
		c := Choice{Kind: Flush, Index: operand, Subject: smt.Unsigned(x)}
		flushed = b.And(flushed, s.Decide(tag, c, smt.Bool, func(v *smt.Term) *smt.Term { return b.And(possible, v) }))
	}
	magnitude := b.Ite(flushed, b.Zero(x.Sort), smt.Unsigned(x))
	return b.WithSign(magnitude, b.And(b.Sign(x), b.Not(b.And(flushed, mode.positive))))
}

// MayFlush reports whether a function has a denormal mode other than ieee.
func MayFlush(f *ir.Function) bool {
	ieee := [2]string{"ieee", "ieee"}
	return DenormalNames(f) != modeNames{ieee, ieee}
}
