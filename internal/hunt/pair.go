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
}

// A Pair is a module that defines @src and a module that defines @tgt.
type Pair struct {
	Settings
	Source, Target string
}

const (
	settingsMark = "; settings: "
	targetMark   = "; target:\n"
)

// String returns the text that ReadPair reads.
func (p Pair) String() string {
	settings, _ := json.Marshal(p.Settings) // plain data cannot fail
	return fmt.Sprint(settingsMark, string(settings), "\n", p.Source, targetMark, p.Target)
}

// ReadPair reads a pair as a hunt prints it.
func ReadPair(text string) (p Pair, err error) {
	_, text, hasSettings := strings.Cut(text, settingsMark)
	settings, text, _ := strings.Cut(text, "\n")
	var hasTarget bool
	if p.Source, p.Target, hasTarget = strings.Cut(text, targetMark); !hasSettings || !hasTarget {
		return p, fmt.Errorf("a pair needs the lines %q and %q", settingsMark+"{}", strings.TrimSpace(targetMark))
	}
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

func definition(text, name string) (*ir.Function, error) {
	file, err := ir.Parse(name, text)
	if err != nil {
		return nil, err
	}
	if len(file.Errors) > 0 {
		return nil, file.Errors[0]
	}
	if f := file.Module.Function(name); f != nil && f.IsDefinition() {
		return f, nil
	}
	return nil, fmt.Errorf("@%s is not defined", name)
}

// standalone returns a module with the function under another name.
func standalone(f *ir.Function, name string) string {
	return strings.ReplaceAll(f.Standalone(), "@"+f.Name+"(", "@"+name+"(")
}

// A shrinker moves a function into small formats, in which it is no longer LLVM IR.
type shrinker map[ir.FloatKind]softfloat.Format

func (s shrinker) function(f *ir.Function) *ir.Function {
	f = f.Clone()
	s.signature(f)
	for _, block := range f.Blocks {
		for _, instr := range block.Instrs {
			instr.Type = s.typeOf(instr.Type)
			args := instr.Args
			hasMask := instr.Call != nil && strings.HasPrefix(instr.Call.Callee.Func.Name, "llvm.is.fpclass")
			if hasMask || instr.Op == "shufflevector" {
				args = args[:len(args)-1]
			}
			for _, arg := range args {
				s.constant(arg)
			}
			if instr.Call != nil && !hasMask {
				instr.Call.Callee.Func = instr.Call.Callee.Func.Clone()
				s.signature(instr.Call.Callee.Func)
				instr.Call.Type = instr.Call.Callee.Func.Signature()
			}
		}
	}
	return f
}

func (s shrinker) signature(f *ir.Function) {
	f.Ret = s.typeOf(f.Ret)
	for _, param := range f.Params {
		param.Type = s.typeOf(param.Type)
	}
}

func (s shrinker) typeOf(t *ir.Type) *ir.Type {
	switch t.Kind {
	case ir.IntType:
		for kind, f := range s {
			if ir.FloatOf(kind).Bits == t.Bits {
				return ir.IntOf(f.Width())
			}
		}
	case ir.VectorType:
		return ir.VectorOf(t.Len, s.typeOf(t.Elem))
	case ir.StructType:
		shrunk := &ir.Type{Kind: ir.StructType}
		for _, field := range t.Fields {
			shrunk.Fields = append(shrunk.Fields, s.typeOf(field))
		}
		return shrunk
	}
	return t
}

func (s shrinker) constant(v *ir.Value) {
	if v.Kind == ir.Local {
		return
	}
	v.Type = s.typeOf(v.Type)
	for _, elem := range v.Elems {
		s.constant(elem)
	}
	if v.Kind != ir.Scalar {
		return
	}
	if v.Type.Kind == ir.IntType {
		v.Bits = new(big.Int).And(v.Bits, softfloat.Mask(v.Type.Bits).Big())
	} else if f, shrinks := s[v.Type.Float]; shrinks {
		v.Bits = generate.Recode(f, realFormat(v.Type.Float), softfloat.BitsOf(v.Bits)).Big()
	}
}

func realFormat(kind ir.FloatKind) softfloat.Format {
	return [...]softfloat.Format{softfloat.Half, softfloat.BFloat, softfloat.Single, softfloat.Double, softfloat.Quad, softfloat.X87}[kind]
}
