package loops

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"fpverify/internal/budget"
	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
)

// No unrolling and no run gets to where a number wraps, or to the end of an endless loop. Only the text
// can say that the two sides agree there.

// An operation is what an instruction does to each lane, whatever its variable operands are.
type operation struct {
	*ir.Instr
	// kind leaves out its signedness and the ranges that it promises, which form has.
	kind, form string
	// narrows is set if it cuts a number short, or promises a range.
	narrows bool
}

// keptBy reports whether t is the same operation, with no more flags.
func (s operation) keptBy(t operation) bool {
	return s.kind == t.kind && s.form == t.form && t.Flags&^s.Flags == 0
}

func operationsOf(f *ir.Function) (all []operation) {
	signless := strings.NewReplacer("sext", "zext", "sitofp", "uitofp", "ashr", "lshr", "sdiv", "udiv", "srem", "urem", "icmp s", "icmp u")
	for _, g := range withCallees(f) {
		for _, in := range liveIn(g) {
			name, attrs := in.Op+" "+in.Pred, ir.Attrs(nil)
			if in.Op == "ret" {
				attrs = g.RetAttrs
			} else if in.Call != nil {
				name, attrs = semantics.IntrinsicName(in.Call.Callee.Name), slices.Concat(append(slices.Clip(in.Call.ArgAttrs), in.Call.RetAttrs)...)
			}
			ranges := rangesOf(in, attrs)
			op := operation{in, signless.Replace(name) + in.Type.Scalar().String(), name + ranges, in.Op == "trunc" || ranges != ""}
			for _, arg := range in.Args {
				if c := constantOf(arg); c != nil && in.Op != "store" && in.Op != "ret" {
					op.kind += " " + c.Ref()
				} else if arg.Type != nil {
					op.kind += " " + arg.Type.Scalar().String()
				}
			}
			if !slices.Contains(strings.Fields("phi br switch select freeze alloca extractelement insertelement shufflevector"), in.Op) {
				all = append(all, op)
			}
		}
	}
	return all
}

// liveIn lists the instructions that act or may be undefined, and all that those use.
func liveIn(f *ir.Function) []*ir.Instr {
	all, isLive := slices.Collect(f.Instructions()), map[*ir.Instr]bool{}
	work := slices.DeleteFunc(slices.Clone(all), func(in *ir.Instr) bool {
		return in.Type.Kind != ir.VoidType && in.Call == nil &&
			!slices.Contains(strings.Fields("load atomicrmw cmpxchg udiv sdiv urem srem"), in.Op)
	})
	for ; len(work) > 0; work = work[1:] {
		if in := work[0]; in != nil && !isLive[in] {
			isLive[in] = true
			for _, arg := range in.Args {
				work = append(work, arg.Def)
			}
		}
	}
	return slices.DeleteFunc(all, func(in *ir.Instr) bool { return !isLive[in] })
}

func rangesOf(in *ir.Instr, attrs ir.Attrs) (text string) {
	for _, a := range attrs {
		if a.Name == "range" || a.Name == "nofpclass" {
			text += fmt.Sprint(" ", a.Lo, a.Hi, a.Int)
		}
	}
	for _, m := range in.Metadata {
		for i := 0; m.Name == "range" && i < len(m.Args); i++ {
			text += fmt.Sprint(" ", m.Args[i].Bits)
		}
	}
	return text
}

// constantOf returns the number that all lanes of an operand are, or nil.
func constantOf(v *ir.Value) *ir.Value {
	if v.Kind == ir.Splat {
		v = v.Elems[0]
	}
	if v.Kind != ir.Scalar {
		return nil
	}
	return v
}

// reachesFar reports whether an operation has a constant past the counts that are run, or shifts by as much.
// A factor is no such limit.
func (s operation) reachesFar() bool {
	return s.Op != "mul" && slices.ContainsFunc(s.Args, func(v *ir.Value) bool {
		c := constantOf(v)
		if c == nil || c.Type.Kind != ir.IntType {
			return false
		}
		size := new(big.Int).Set(c.Bits)
		if size.Bit(c.Type.Bits-1) == 1 {
			size.Sub(new(big.Int).Lsh(big.NewInt(1), uint(c.Type.Bits)), size)
		}
		return size.Cmp(big.NewInt(budget.SampledCount)) > 0 || strings.Contains(s.Op, "sh") && size.Int64() >= int64(bits.Len(budget.SampledCount))
	})
}

// mayDifferFarOut names an operation that may part the two sides only after many iterations, or returns nil.
// With as many loops on each side any difference counts, since a simulation would have proved a harmless
// one. Else the target's loops may count in a new way, but must do the source's work with its operations.
func mayDifferFarOut(p proof.Pair) error {
	sources, targets := operationsOf(p.Source), operationsOf(p.Target)
	inStep, repeated := len(loopsIn(p.Source)) == len(loopsIn(p.Target)), repeatedIn(p.Target)
	for _, t := range targets {
		isNew := !slices.ContainsFunc(sources, func(s operation) bool { return s.keptBy(t) })
		works := repeated[t.Instr] && t.Op != "add" && t.Op != "icmp" && t.Op != "getelementptr"
		if isNew && (inStep || works || t.narrows || t.reachesFar()) || slices.ContainsFunc(sources, func(s operation) bool { return s.kind == t.kind && !s.keptBy(t) }) {
			return fmt.Errorf("the target's operation at line %d may not be the source's", t.Pos.Line)
		}
	}
	for _, s := range sources {
		if (inStep || s.reachesFar()) && !slices.ContainsFunc(targets, s.keptBy) {
			return fmt.Errorf("the target lacks the source's operation at line %d", s.Pos.Line)
		}
	}
	return nil
}

// repeatedIn returns the instructions of a function's loops.
func repeatedIn(f *ir.Function) map[*ir.Instr]bool {
	repeated := map[*ir.Instr]bool{}
	for _, l := range loopsIn(f) {
		for in := range instructions(l) {
			repeated[in] = true
		}
	}
	return repeated
}

func loopsIn(f *ir.Function) []*semantics.Loop {
	return slices.Collect(everyLoop(semantics.LoopsOf(f)))
}

// mayNeverEnd returns a loop of the source that neither a promise nor a counter brings to an end, or nil.
func mayNeverEnd(e *proof.Encoding) *semantics.Loop {
	for _, l := range loopsIn(e.Source) {
		if progressOf(l, semantics.Source, l.MustProgress, e.Src.HasEvents()) != mustEnd && !countsToAnEnd(l) {
			return l
		}
	}
	return nil
}

// countsToAnEnd reports whether each iteration tests a counter that must not wrap, or one that takes every
// value and so comes to its limit.
func countsToAnEnd(l *semantics.Loop) bool {
	latches := slices.DeleteFunc(slices.Clone(l.Blocks), func(b *ir.Block) bool { return !slices.Contains(b.Succs(), l.Blocks[0]) })
	if len(latches) != 1 {
		return false
	}
	inside := slices.Collect(instructions(l))
	return slices.ContainsFunc([]*ir.Block{l.Blocks[0], latches[0]}, func(block *ir.Block) bool {
		branch := block.Instrs[len(block.Instrs)-1]
		if branch.Op != "br" || len(branch.Args) == 0 || branch.Args[0].Def == nil || branch.Args[0].Def.Op != "icmp" {
			return false
		}
		test, ifEqual := branch.Args[0].Def, branch.Targets[1]
		if slices.Contains([]string{"eq", "ule", "uge", "sle", "sge"}, test.Pred) {
			ifEqual = branch.Targets[0]
		}
		for i, x := range test.Args {
			step, by := stepBehind(l, latches[0], x)
			meetsLimit := by != nil && by.Bits.Bit(0) == 1 && step.Op != "getelementptr" && !slices.Contains(inside, test.Args[1-i].Def) && !slices.Contains(l.Blocks, ifEqual)
			if meetsLimit || by != nil && by.Bits.Sign() != 0 && step.Flags&(ir.NSW|ir.NUW|ir.InBounds) != 0 {
				return true
			}
		}
		return false
	})
}

// stepBehind returns the instruction that adds a constant to a counter of the loop, and that constant, if x
// is the counter before or after the step, or its low bits.
func stepBehind(l *semantics.Loop, latch *ir.Block, x *ir.Value) (step *ir.Instr, by *ir.Value) {
	if x.Def != nil && x.Def.Op == "trunc" {
		x = x.Def.Args[0]
	}
	for _, phi := range l.Phis() {
		next := phi.Args[slices.Index(phi.Targets, latch)].Def
		if next != nil && (x.Def == phi || x.Def == next) && slices.Contains([]string{"add", "sub", "getelementptr"}, next.Op) &&
			len(next.Args) == 2 && next.Args[0].Def == phi && next.Args[1].Kind == ir.Scalar {
			return next, next.Args[1]
		}
	}
	return nil, nil
}
