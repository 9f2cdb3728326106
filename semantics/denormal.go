package semantics

import (
	"cmp"
	"fmt"
	"strings"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// A flushing says whether subnormals become zero, and whether that zero is positive.
type flushing struct{ active, positive *smt.Term }

type denormalMode struct{ output, input flushing }

// modeNames holds the output and input modes of most types, and then of float, with no hyphens.
type modeNames [2][2]string

func (m modeNames) String() string {
	text := m[0][0] + "|" + m[0][1]
	if m[1] != m[0] {
		text += ", float: " + m[1][0] + "|" + m[1][1]
	}
	return text
}

func denormalNames(f *ir.Function) modeNames {
	var general, float string
	if a := f.Attrs.Get("denormal-fp-math"); a != nil {
		general = a.Text
	}
	if a := f.Attrs.Get("denormal-fp-math-f32"); a != nil {
		float = a.Text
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

func (w *World) startDenormals() {
	names := denormalNames(w.source)
	for i, pair := range names {
		if i > 0 && !setsFloatMode(w.source) {
			w.denormals[i] = w.denormals[0]
			continue
		}
		of := []string{"", " of float"}[i]
		w.denormals[i] = denormalMode{
			output: w.flushing(pair[0], denormalKey.with(i, 0), "denormal output mode", of),
			input:  w.flushing(pair[1], denormalKey.with(i, 1), "denormal input mode", of),
		}
	}
}

func (w *World) flushing(name string, k key, what, of string) flushing {
	b := w.B
	switch name {
	case "ieee", "preservesign", "positivezero":
		return flushing{b.Truth(name != "ieee"), b.Truth(name == "positivezero")}
	case "dynamic":
		f := flushing{w.variable(k.with(0), smt.Bool, Input), w.variable(k.with(1), smt.Bool, Input)}
		w.Settings = append(w.Settings, Setting{func(e *smt.Evaluation) (string, string) {
			switch {
			case !e.Holds(f.active):
				return what + of, "ieee"
			case e.Holds(f.positive):
				return what + of, "positive-zero"
			}
			return what + of, "preserve-sign"
		}})
		return f
	}
	panic(&Unsupported{fmt.Sprintf("denormal mode %q", name), w.source.Module.File, w.source.Pos})
}

func (w *World) denormalMode(t *ir.Type) denormalMode {
	if t.Float == ir.Float {
		return w.denormals[1]
	}
	return w.denormals[0]
}

// flush makes a subnormal x zero where the mode is active, if it must or else if it chooses to.
// operand is its position, or -1 for a result.
func (s *site) flush(x *smt.Term, mode flushing, must bool, operand int) *smt.Term {
	b, tag := s.B, s.tag()
	if mode.active == b.False {
		return x
	}
	flushed := b.And(mode.active, b.Is(x, smt.Subnormal))
	if !must && flushed != b.False {
		possible := b.And(s.reached, flushed)
		c := Choice{Kind: Flush, Index: operand, Subject: smt.Unsigned(x)}
		flushed = b.And(flushed, s.decide(tag, c, smt.Bool, func(v *smt.Term) *smt.Term { return b.And(possible, v) }))
	}
	magnitude := b.Ite(flushed, b.Zero(x.Sort), smt.Unsigned(x))
	return b.WithSign(magnitude, b.And(b.Sign(x), b.Not(b.And(flushed, mode.positive))))
}

// MayFlush reports whether a function has a denormal mode other than ieee.
func MayFlush(f *ir.Function) bool {
	ieee := [2]string{"ieee", "ieee"}
	return denormalNames(f) != modeNames{ieee, ieee}
}
