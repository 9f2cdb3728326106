package intrinsics

import (
	"fmt"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/memory"
	"fpverify/semantics/internal/nanrule"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// The threads of a wave run the same function on their own inputs. So a value in another thread is
// this thread's term, with each input replaced by that thread's.

const (
	inThread   = "a value in another thread of the wave"
	threadBits = 6
)

func amdWave() []row {
	return []row{
		{"readfirstlane", "A:A", acrossThreads((*call).firstThread)},
		{"permlane64", "A:A", acrossThreads(func(c *call) val.Lane {
			// What it reads depends on whether that thread is active.
			other := smt.Function{Name: "the thread in the other half of the wave", Result: smt.BitVec(threadBits), Marks: core.Input | core.Approximate}
			return c.Integer(c.Apply(other, c.activeThreads()))
		})},
		{"readlane", "A:An", acrossThreads(func(c *call) val.Lane {
			index := c.inThread(c.firstThread().Term, c.Args[1])[0]
			// The thread that it names may not be active.
			named := smt.Function{Name: inThread + core.Detail + "named", Result: smt.BitVec(threadBits), Marks: core.Input | core.Approximate}
			return c.derived(c.Apply(named, c.activeThreads(), c.B.Extract(c.B.ZExt(index.Term, 64), 0, threadBits)), index)
		})},
	}
}

func acrossThreads(thread func(c *call) val.Lane) operation {
	return func(c *call) val.Value {
		if c.Repeats || c.Caller != nil {
			return c.opaque(c.Site)
		}
		// What is uniform, and what the other thread's undefined behaviour rules out, is not known.
		c.Doubt(c.Reached, inThread)
		c.Distrust(c.B.And(c.Reached, c.B.Truth(c.NoLongerConvergent() != nil)), "a function that is no longer convergent")
		// Even a uniform value may be lacking in a thread that is not active.
		isNew := c.Side == core.Target && c.name != "readfirstlane" && c.callsIn(c.Fn) > c.callsIn(c.Source)
		c.Distrust(c.B.And(c.Reached, c.B.Truth(isNew)), "a new read of a thread that may not be active")
		c.Breaks("nosync", c.Unmodelled("whether the threads of a wave synchronize"))
		t := thread(c)
		v := c.inThread(t.Term, c.Args[0])
		return c.moved(func(i int) val.Lane { return c.PoisonIf(v[i], t.Poison) })
	}
}

// callsIn counts the calls of this intrinsic in a function, at any type.
func (c *call) callsIn(f *ir.Function) (n int) {
	for in := range f.Instructions() {
		n += val.Btoi(scan.IntrinsicName(scan.CalleeName(in)) == "llvm.amdgcn."+c.name)
	}
	return n
}

// activeThreads stands for those that are active here. They depend on the branches taken, and on the
// calls so far, which may have switched some off.
func (c *call) activeThreads() *smt.Term {
	return c.TextNumber(fmt.Sprint("threads ", c.Reached.ID, " ", memory.At(c.Site).Position.ID))
}

func (c *call) firstThread() val.Lane {
	f := smt.Function{Name: inThread + core.Detail + "first", Result: smt.BitVec(threadBits), Marks: core.Input | core.Approximate}
	return c.Integer(c.Apply(f, c.activeThreads()))
}

func (c *call) inThread(thread *smt.Term, v val.Value) val.Value {
	b, chooses := c.B, false
	// A variable or an unknown function is known by its term, which both runs share. What was read
	// from a thread changes only as that thread's number does.
	other := b.Substitute(^smt.Marks(0), func(t *smt.Term) *smt.Term {
		switch {
		case t.Op != smt.OpVar && t.Op != smt.OpApply, t.Op == smt.OpApply && strings.HasPrefix(t.Func.Name, inThread):
			return nil
		case t == nanrule.ExtraPayload(c.World):
			return t
		case t.Op == smt.OpVar && c.ChoiceOf(t) != nil:
			chooses = true
			return t
		case t.Op == smt.OpApply && strings.HasPrefix(t.Func.Name, "whether "):
			return t
		}
		return c.Apply(smt.Function{Name: fmt.Sprint(inThread, core.Detail, t.ID, t.Sort), Result: t.Sort, Marks: core.Input | core.Approximate}, thread)
	})
	result := make(val.Value, len(v))
	for i, x := range v {
		result[i] = x.Map(other.Of)
	}
	if chooses {
		c.Distrust(b.And(c.Reached, b.Not(c.Supposing("the threads of a wave choose alike where LLVM leaves a choice"))), inThread)
	}
	return result
}
