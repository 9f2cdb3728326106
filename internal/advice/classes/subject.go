package classes

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
	"fpverify/internal/ir/edit"
	"fpverify/semantics"
)

const returnPlace = "return value"

// A subject is a floating-point scalar or vector inside the result of a function or of a call.
type subject struct {
	place string
	typ   *ir.Type
	path  []int // the indices that extract it
	// after is how many instructions of the first block end in the call; 0 for the return value.
	after int
}

func subjectsOf(f *ir.Function) ([]subject, error) {
	var found []subject
	visited := 0
	var visit func(subject)
	visit = func(s subject) {
		if s.typ.Scalar().Kind == ir.FloatType {
			found = append(found, s)
		}
		for i, member := range s.typ.Members() {
			if visited++; visited > semantics.MaxLanes {
				return
			}
			visit(subject{fmt.Sprintf("%s, member %d", s.place, i), member, append(slices.Clone(s.path), i), s.after})
		}
	}
	if visit(subject{place: returnPlace, typ: f.Ret}); found == nil {
		for i, in := range f.Blocks[0].Instrs {
			if in.Op == "call" {
				visit(subject{place: in.Ref(), typ: in.Type, after: i + 1})
			}
		}
	}
	if visited > semantics.MaxLanes {
		return nil, fmt.Errorf("the results have more than %d members", semantics.MaxLanes)
	}
	return found, nil
}

// isolate returns a copy of f that returns the subject, and promises nothing of it.
// The subject is the last value that a run computes, so that a counterexample shows it.
func (s subject) isolate(f *ir.Function) *ir.Function {
	f = f.Clone()
	if s.after > 0 {
		entry := f.Blocks[0]
		ret := edit.Insert(f, entry.Instrs[s.after], "ret", "ret", &ir.Type{Kind: ir.VoidType}, &entry.Instrs[s.after-1].Value)
		entry.Instrs, f.Blocks = append(entry.Instrs[:s.after], ret), f.Blocks[:1]
		edit.DropAttribute(&f.Attrs, "noreturn") // which the early return would break
	}
	f.Ret, f.RetAttrs = s.typ, nil
	for _, param := range f.Params {
		edit.DropAttribute(&param.Attrs, "returned")
	}
	edit.DropFlags(f, ir.RewriteFlags) // they define no values, and would excuse a mismatch
	for _, block := range f.Blocks {
		if ret := block.Instrs[len(block.Instrs)-1]; ret.Op == "ret" {
			shown := edit.Insert(f, ret, "result", "bitcast", s.typ, ret.Args[0])
			if s.path != nil {
				shown.Op, shown.Indices = "extractvalue", s.path
			}
			ret.Args[0] = &shown.Value
		}
	}
	return f
}
