package loops

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// everyLoop yields the loops and all that they hold.
func everyLoop(loops []*semantics.Loop) iter.Seq[*semantics.Loop] {
	return func(yield func(*semantics.Loop) bool) {
		for work := slices.Clone(loops); len(work) > 0 && yield(work[0]); {
			work = append(work[1:], work[0].Inner...)
		}
	}
}

// instructions yields those of a loop, which may be nil.
func instructions(l *semantics.Loop) iter.Seq[*ir.Instr] {
	return func(yield func(*ir.Instr) bool) {
		for i := 0; l != nil && i < len(l.Blocks); i++ {
			for _, in := range l.Blocks[i].Instrs {
				if !yield(in) {
					return
				}
			}
		}
	}
}

func lanesIn(t *ir.Type) int {
	if t.Kind == ir.VectorType {
		return t.Len
	}
	return 1
}

// carriesExtremum reports whether a phi of a loop goes into a minimum or maximum that passes NaNs by.
func carriesExtremum(l *semantics.Loop) bool {
	for in := range instructions(l) {
		if in.Call != nil && slices.Contains([]string{"llvm.minnum", "llvm.maxnum", "llvm.minimumnum", "llvm.maximumnum"}, semantics.IntrinsicName(in.Call.Callee.Name)) &&
			slices.ContainsFunc(in.Args, func(v *ir.Value) bool { return slices.Contains(l.Phis(), v.Def) }) {
			return true
		}
	}
	return false
}

// sizeOf counts the lanes of the instructions of a function, and of those that it calls.
func sizeOf(f *ir.Function) (size int) {
	callees, _ := f.Dependencies()
	for _, g := range append(callees, f) {
		for in := range g.Instructions() {
			size += lanesIn(in.Type)
		}
	}
	return size
}

// widestIn returns the most lanes that a value in a loop has.
func widestIn(l *semantics.Loop) (most int) {
	for in := range instructions(l) {
		most = max(most, lanesIn(in.Type))
	}
	return most
}

// risksIn counts the instructions of a loop that may be undefined. One that was hoisted is excused by the
// source's first iteration.
func risksIn(l *semantics.Loop) (n int) {
	for in := range instructions(l) {
		if in.Op == "load" || in.Call != nil || slices.Contains([]string{"sdiv", "udiv", "srem", "urem"}, in.Op) {
			n += lanesIn(in.Type)
		}
	}
	return n
}

// sameExits reports whether both loops or neither may leave from where they go round again.
func sameExits(x, y *semantics.Loop) bool {
	leavesAtEnd := func(l *semantics.Loop) bool {
		return slices.ContainsFunc(l.Blocks, func(block *ir.Block) bool {
			leaves := slices.ContainsFunc(block.Succs(), func(next *ir.Block) bool { return !slices.Contains(l.Blocks, next) })
			return leaves && slices.ContainsFunc(block.Succs(), func(next *ir.Block) bool {
				return next == l.Blocks[0] || len(next.Instrs) == 1 && slices.Equal(next.Succs(), l.Blocks[:1])
			})
		})
	}
	return leavesAtEnd(x) == leavesAtEnd(y)
}

// workIn counts the lanes that an iteration loads, stores or computes in floating point.
func workIn(l *semantics.Loop, vscale int) float64 {
	work := 0
	for in := range instructions(l) {
		t := in.Type
		switch {
		case in.Op == "store":
			t = in.Args[0].Type
		case in.Call != nil && len(in.Args) > 0:
			t = in.Args[0].Type
		case in.Op != "load" && (in.Op[0] != 'f' || in.Op == "freeze"):
			continue
		}
		if work += lanesIn(t); t.Scalable {
			work += lanesIn(t) * (vscale - 1)
		}
	}
	return float64(max(work, 1))
}

// traitsOf lists what a loop does, in words that vectorizing and unrolling leave alone.
func traitsOf(l *semantics.Loop) map[string]bool {
	traits := map[string]bool{}
	for in := range instructions(l) {
		if isNamed(in.Name) {
			traits["%"+strings.TrimRight(in.Name, ".0123456789")] = true
		}
		switch {
		case in.Op == "load" || in.Op == "store":
			traits[in.Op+rootOf(in.Args[len(in.Args)-1])] = true
		case transferOf(in) != "":
			traits["store"+rootOf(in.Args[0])] = true
		case in.Call != nil:
			traits[semantics.IntrinsicName(in.Call.Callee.Name)] = true
		case in.Op[0] == 'f' || strings.HasSuffix(in.Op, "fp"):
			traits[in.Op+in.Pred+in.Type.Scalar().String()] = true
		}
		for _, arg := range in.Args {
			if arg.Kind == ir.Splat {
				arg = arg.Elems[0]
			}
			if arg.Kind == ir.Scalar && arg.Type.Kind == ir.FloatType {
				traits[arg.Bits.String()] = true
			}
		}
	}
	return traits
}

// rootOf names the argument or global that a pointer seems to be based on.
func rootOf(pointer *ir.Value) string {
	const depth = 8
	for i := 0; i < depth && pointer.Def != nil && (pointer.Def.Op == "getelementptr" || pointer.Def.Op == "phi"); i++ {
		args := pointer.Def.Args
		pointer = args[0]
		if last := args[len(args)-1]; last.Type.Kind == ir.PointerType && (last.Def == nil || pointer.Def != nil && last.ID < pointer.ID) {
			pointer = last
		}
	}
	switch {
	case pointer.Def != nil:
		return ""
	case pointer.Kind == ir.Local:
		return fmt.Sprint(pointer.ID)
	}
	return pointer.Name
}

// likeness scores how likely a loop of the target is to come from one of the source.
func likeness(source, target *semantics.Loop, from, to map[string]bool) float64 {
	shared := 0
	for trait := range to {
		if from[trait] {
			shared++
		}
	}
	score := float64(2*shared+1) / float64(len(from)+len(to)+1)
	if name := source.Blocks[0].Name; name == target.Blocks[0].Name && isNamed(name) {
		score += 0.5
	}
	return score - 0.1*math.Abs(float64(len(source.Inner)-len(target.Inner)))/float64(1+len(source.Inner)+len(target.Inner))
}

// origins gives for each loop of the target the index of the source's that it seems to come from.
// They mostly keep their order.
func origins(sources, targets []*semantics.Loop) []int {
	const again, skip, back = 0.15, 0.15, 0.4
	type path struct {
		score   float64
		choices []int
	}
	var traits []map[string]bool
	for _, l := range sources {
		traits = append(traits, traitsOf(l))
	}
	best := []path{{choices: []int{-1}}}
	for _, target := range targets {
		next, wanted := make([]path, len(sources)), traitsOf(target)
		for i, source := range sources {
			next[i].score = math.Inf(-1)
			for _, p := range best {
				switch move := i - p.choices[len(p.choices)-1]; {
				case move == 0:
					p.score -= again
				case move < 0:
					p.score -= back
				case move > 1:
					p.score -= skip
				}
				if p.score > next[i].score {
					next[i] = p
				}
			}
			next[i] = path{next[i].score + likeness(source, target, traits[i], wanted), append(slices.Clip(next[i].choices), i)}
		}
		best = next
	}
	return slices.MaxFunc(best, func(x, y path) int { return cmp.Compare(x.score, y.score) }).choices[1:]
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
