package hunt

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/hunt/generate"
	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/semantics"
)

// Settings say how a pair is checked.
type Settings struct {
	// Formats stand in for half, float and double, and give their widths to i16, i32 and i64.
	Formats        []softfloat.Format `json:",omitempty"`
	NaN            semantics.NaNModel `json:",omitempty"`
	NSZResults     bool               `json:",omitempty"`
	MayFlushInputs bool               `json:",omitempty"`
	UndefInputs    bool               `json:",omitempty"`
	NoPoisonInputs bool               `json:",omitempty"`
	NoShortcuts    bool               `json:",omitempty"`
	CasesOnly      bool               `json:",omitempty"`
}

// A Pair is a module that defines @src and a module that defines @tgt.
type Pair struct {
	Settings
	Source, Target string
}

const (
	settingsMark = "; settings: "
	targetMark   = "; target:\n"
	// repeatMark hides a declaration that the target repeats, so that fpverify reads the text as one module.
	repeatMark = "; again: "
)

// String returns the text that ReadPair reads.
func (p Pair) String() string {
	settings, _ := json.Marshal(p.Settings) // plain data cannot fail
	text := fmt.Sprint(settingsMark, string(settings), "\n", p.Source, targetMark)
	for line := range strings.Lines(p.Target) {
		if at := strings.IndexByte(line, '@'); at == 0 || strings.HasPrefix(line, "declare ") && !strings.Contains(line, "@llvm.") {
			if name := line[at : at+strings.IndexAny(line[at:], "( ")]; strings.Contains(p.Source, name) {
				text += repeatMark
			}
		} else if strings.HasPrefix(line, "declare ") {
			text += repeatMark // an intrinsic needs no declaration
		}
		text += line
	}
	return text
}

// ReadPair reads a pair as a hunt prints it.
func ReadPair(text string) (p Pair, err error) {
	_, text, hasSettings := strings.Cut(text, settingsMark)
	settings, text, _ := strings.Cut(text, "\n")
	var hasTarget bool
	if p.Source, p.Target, hasTarget = strings.Cut(text, targetMark); !hasSettings || !hasTarget {
		return p, fmt.Errorf("a pair needs the lines %q and %q", settingsMark+"{}", strings.TrimSpace(targetMark))
	}
	p.Target = strings.ReplaceAll(p.Target, repeatMark, "")
	return p, json.Unmarshal([]byte(settings), &p.Settings)
}

var stoodFor = [...]ir.FloatKind{ir.Half, ir.Float, ir.Double}

func (s Settings) formats() map[ir.FloatKind]softfloat.Format {
	if s.Formats == nil {
		return nil
	}
	formats := map[ir.FloatKind]softfloat.Format{}
	for i, f := range s.Formats[:min(len(s.Formats), len(stoodFor))] {
		formats[stoodFor[i]] = f
	}
	return formats
}

// functions reads both sides, in the pair's formats.
func (p Pair) functions() (src, tgt *ir.Function, err error) {
	if src, err = definition(p.Source, "src"); err != nil {
		return nil, nil, err
	}
	if tgt, err = definition(p.Target, "tgt"); err != nil {
		return nil, nil, err
	}
	if !src.Signature().Equal(tgt.Signature()) {
		return nil, nil, errors.New("the source and the target differ in type")
	}
	if p.Formats != nil {
		src, tgt = shrinker(p.formats()).function(src), shrinker(p.formats()).function(tgt)
	}
	return src, tgt, nil
}

func definition(text, name string) (*ir.Function, error) { return edit.Read(name, text, name) }

// edited returns the module of a function with a change, which need not be well-formed.
func edited(f *ir.Function, change func(*ir.Function)) string {
	f = f.Clone()
	change(f)
	return edit.Text(f)
}

// standalone returns a module with the function under another name.
func standalone(f *ir.Function, name string) string {
	return strings.ReplaceAll(f.Standalone(), "@"+f.Name+"(", "@"+name+"(")
}

// A shrinker moves a function into small formats, in which it is no longer LLVM IR.
type shrinker map[ir.FloatKind]softfloat.Format

func (s shrinker) function(f *ir.Function) *ir.Function {
	f = f.Clone()
	edit.Retyping{Scalar: s.scalar, Constant: s.constant}.Apply(f)
	return f
}

func (s shrinker) scalar(t *ir.Type) *ir.Type {
	for kind, f := range s {
		if t.Kind == ir.IntType && ir.FloatOf(kind).Bits == t.Bits {
			return ir.IntOf(f.Width())
		}
	}
	return t
}

func (s shrinker) constant(v *ir.Value, to *ir.Type) *ir.Value {
	bits := v.Bits
	if to.Kind == ir.IntType {
		bits = new(big.Int).And(bits, softfloat.Mask(to.Bits).Big())
	} else if f, shrinks := s[to.Float]; shrinks {
		bits = generate.Recode(f, realFormat(to.Float), softfloat.BitsOf(bits)).Big()
	}
	return &ir.Value{Kind: ir.Scalar, Type: to, Bits: bits}
}

func realFormat(kind ir.FloatKind) softfloat.Format {
	return [...]softfloat.Format{softfloat.Half, softfloat.BFloat, softfloat.Single, softfloat.Double, softfloat.Quad, softfloat.X87}[kind]
}
