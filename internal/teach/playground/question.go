package playground

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/teach/explain"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/semantics"
)

// The limits on each editor's text, which bound the memory of a check and the size of its picture.
const (
	maxInstructions = 200
	maxLanes        = 16
	maxBits         = 128
	// maxTerms bounds both sides together, with their loops unrolled and their calls inlined.
	maxTerms = 100_000
)

// A question is what the page holds: two texts, the pickers, and perhaps inputs.
type question struct {
	Source   string `json:"source"`
	Target   string `json:"target"`
	NaN      string `json:"nan"`
	Denormal string `json:"denormal"`
	// Inputs has a constant for each lane of each argument.
	Inputs []string `json:"inputs"`
}

// A mistake is in what the user typed. Line is 0 if it has no place; Column counts as editors do.
type mistake struct {
	Side    string `json:"side"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

type mistakes []mistake

func (m mistakes) Error() string {
	if m[0].Line == 0 {
		return m[0].Message
	}
	return fmt.Sprintf("line %d of the %s: %s", m[0].Line, m[0].Side, m[0].Message)
}

func mistaken(format string, args ...any) error {
	return mistakes{{Message: fmt.Sprintf(format, args...)}}
}

// A rewrite is a question that has been read.
type rewrite struct {
	source, target *ir.Function
	nan            semantics.NaNModel
}

func (q question) read() (r rewrite, err error) {
	if r.nan = semantics.NaNModel(q.NaN); q.NaN != "" && !slices.Contains(semantics.NaNModels, r.nan) {
		return r, mistaken("there is no NaN model %q", q.NaN)
	}
	if q.Denormal != "" && !slices.Contains(explain.DenormalModes(), q.Denormal) {
		return r, mistaken("there is no denormal mode %q", q.Denormal)
	}
	var inSource, inTarget mistakes
	r.source, inSource = readSide("source", "src", q.Source)
	r.target, inTarget = readSide("target", "tgt", q.Target)
	if all := slices.Concat(inSource, inTarget); len(all) > 0 {
		return r, all
	}
	explain.SetDenormalMode(r.source.Module, q.Denormal)
	explain.SetDenormalMode(r.target.Module, q.Denormal)
	return r, nil
}

// readSide returns the function with the usual name, or else the last one; others are its callees.
func readSide(side, usualName, text string) (f *ir.Function, found mistakes) {
	note := func(pos ir.Pos, message string) { found = append(found, locate(side, text, pos, message)) }
	decoded, err := files.Decode([]byte(text))
	var file *ir.File
	if err == nil {
		file, err = ir.Parse(side, decoded)
	}
	if fault, ok := errors.AsType[*ir.Error](err); ok {
		note(fault.Pos, fault.Msg)
		return nil, found
	} else if err != nil {
		note(ir.Pos{}, err.Error())
		return nil, found
	}
	for _, fault := range file.Errors {
		note(fault.Pos, fault.Msg)
	}
	defined := pairs.Definitions(file.Module)
	switch pos, excess := overLimit(defined); {
	case len(found) > 0:
	case file.Target != nil:
		note(ir.Pos{}, `the `+side+` holds "=>": put each side into its own editor`)
	case len(defined) == 0:
		note(ir.Pos{}, "the "+side+" defines no function")
	case excess != "":
		note(pos, "the playground takes "+excess+"; use the command line for more")
	default:
		if f = pairs.Definition(file.Module, usualName); f == nil {
			f = defined[len(defined)-1]
		}
	}
	return f, found
}

func locate(side, text string, pos ir.Pos, message string) mistake {
	m := mistake{Side: side, Line: pos.Line, Message: message}
	if lines := strings.Split(text, "\n"); pos.Line > 0 && pos.Line <= len(lines) {
		line := lines[pos.Line-1]
		m.Column = len(utf16.Encode([]rune(line[:min(max(pos.Col-1, 0), len(line))])))
	}
	return m
}

// overLimit names the first limit that the functions pass, and where.
func overLimit(functions []*ir.Function) (ir.Pos, string) {
	tooWide := fmt.Sprintf("values of at most %d lanes, of %d bits each", maxLanes, maxBits)
	count := 0
	for _, f := range functions {
		if lanes(f.Ret) > maxLanes || slices.ContainsFunc(f.Params, func(p *ir.Param) bool { return lanes(p.Type) > maxLanes }) {
			return f.Pos, tooWide
		}
		for in := range f.Instructions() {
			if count++; count > maxInstructions {
				return in.Pos, fmt.Sprintf("at most %d instructions on each side", maxInstructions)
			}
			if lanes(in.Type) > maxLanes || slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return lanes(v.Type) > maxLanes }) {
				return in.Pos, tooWide
			}
		}
	}
	return ir.Pos{}, ""
}

// lanes counts the scalars of a type, up to just past the limit. One that is too wide is past it.
func lanes(t *ir.Type) (n int) {
	switch {
	case t.Bits > maxBits:
		return maxLanes + 1
	case t.Kind == ir.VectorType || t.Kind == ir.ArrayType:
		n = min(t.Len, maxLanes+1) * lanes(t.Elem)
	case t.Kind == ir.StructType:
		for _, field := range t.Fields {
			n += lanes(field)
		}
	}
	return min(max(n, 1), maxLanes+1)
}

// arguments fills each lane of each parameter with the constant that text returns for it.
// Pointers stay open.
func (r rewrite) arguments(text func(param *ir.Param, lane *ir.Type) string) ([]verdict.Value, error) {
	values := []verdict.Value{}
	for _, p := range r.source.Params {
		shape, err := explain.Constant(p.Type, 1, "poison")
		if err != nil {
			return nil, mistaken("%s: %v", p, err)
		}
		value := verdict.Value{Type: p.Type}
		for _, lane := range shape.Scalars() {
			constant := verdict.AnyObject
			if lane.Type.Kind != ir.PointerType {
				constant = text(p, lane.Type)
			}
			if lane, err = explain.Constant(lane.Type, 1, constant); err != nil {
				return nil, mistaken("%s: %v", p, err)
			} else if lane.Undef {
				return nil, mistaken("%s: an argument is some bits or poison, but not undef", p)
			}
			value.Elems = append(value.Elems, lane)
		}
		if shape.Elems == nil && len(value.Elems) == 1 {
			value = value.Elems[0]
		}
		values = append(values, value)
	}
	return values, nil
}

// given reads the inputs of a question.
func (r rewrite) given(texts []string) ([]verdict.Value, error) {
	taken := 0
	values, err := r.arguments(func(*ir.Param, *ir.Type) string {
		if taken++; taken > len(texts) {
			return "poison"
		}
		return texts[taken-1]
	})
	if err == nil && taken != len(texts) {
		err = mistaken("the function takes %d values, not %d", taken, len(texts))
	}
	return values, err
}

// check asks the verifier: about these inputs, or with nil about all.
func (r rewrite) check(ctx context.Context, opts verdict.Options, inputs []verdict.Value) verdict.Result {
	opts.NaN, opts.Inputs = r.nan, inputs
	return refine.Pair(ctx, r.source, r.target, opts)
}
