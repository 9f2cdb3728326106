package loops

import (
	"math"
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

// Alias metadata is a promise about every two accesses of a run, and the encoding shows only those of
// one iteration. So a promise of the target must be the source's, or else be proved of any two
// iterations.

const scopesPerRun = "alias scopes that a run-time check guards hold for one run of their loop"

// aliasGoals returns the goals that keep the target's alias metadata true between iterations.
func (s *simulation) aliasGoals() (goals []goal) {
	heritage := s.newHeritage()
	accesses := heritage.accesses[semantics.Target]
	// narrowest has, for an access that inherits promises, the least size of those that it is kept apart from.
	narrowest := map[int]int{}
	inherit := func(i int, other semantics.Access) {
		size := 0
		if other.Bytes.IsConst() {
			size = other.Bytes.Value.Small(1 << 20)
		}
		if old, known := narrowest[i]; !known || size < old {
			narrowest[i] = size
		}
	}
	others := map[*head]*smt.Substitution{}
	for i, x := range accesses {
		home := s.homeOf(i)
		for j := 0; j < len(accesses) && x.Promises; j++ {
			y := accesses[j]
			// Two accesses outside loops meet in the encoding. In one loop either may be the other one.
			if home == nil || !y.Promises || j < i && s.homeOf(j) != nil || !x.Writes && !y.Writes || s.SameObject(x.Object, y.Object) == s.b.False {
				continue
			}
			switch promise := heritage.promiseOf(x, y); {
			case promise == mayOverlap:
			case promise == inherited:
				inherit(i, y)
				inherit(j, x)
			case j < home.arrival(semantics.Target, entering).Accesses:
				goals = append(goals, s.apart(x, y, x.When, y.When))
			default:
				outermost, known := s.spanOf(home, heritage.keptApartBy(x, y))
				if others[outermost] == nil {
					others[outermost] = s.otherIteration(outermost)
				}
				other := others[outermost].Of
				moved := semantics.Access{Object: other(x.Object), Offset: other(x.Offset), Bytes: other(x.Bytes)}
				goals = append(goals, s.apart(y, moved, y.When, other(s.b.And(known, x.When))))
			}
		}
	}
	for i, x := range accesses {
		if size, inherits := narrowest[i]; inherits {
			goals = append(goals, heritage.goalsFor(x, size)...)
		}
	}
	return goals
}

// spanOf returns the outermost loop over whose iterations a promise in a loop must hold, and the invariants
// from there inwards. LLVM gives the scopes of a checked inner loop no declaration, but means them for one run.
func (s *simulation) spanOf(home *head, promise string) (outermost *head, known *smt.Term) {
	isChecked := home.parent != nil && promise != "tbaa" && promise != "attribute" && s.comparesPointers()
	if isChecked && !slices.Contains(s.assumes, scopesPerRun) {
		s.assumes = append(slices.Clip(s.assumes), scopesPerRun)
	}
	known = s.b.True
	for h := home; h != nil && (h == home || !isChecked); h = h.parent {
		outermost, known, h.keepsApart = h, s.b.And(known, s.invariant(h)), true
	}
	return outermost, known
}

// homeOf returns the innermost head in whose iteration the target makes an access, or nil.
func (s *simulation) homeOf(access int) *head {
	for _, h := range slices.Backward(s.heads) {
		if h.arrival(semantics.Target, entering).Accesses <= access && access < h.arrival(semantics.Target, repeating).Accesses {
			return h
		}
	}
	return nil
}

func (s *simulation) apart(x, y semantics.Access, where, also *smt.Term) goal {
	return goal{Obligation: proof.Obligation{Holds: s.b.Not(s.b.And(where, also, s.Overlap(x, y)))}, where: where}
}

// otherIteration returns the substitution that gives all that varies in a loop other values.
func (s *simulation) otherIteration(h *head) (other *smt.Substitution) {
	events := h.hasEvents(semantics.Source) || h.hasEvents(semantics.Target)
	other = s.b.Substitute(^smt.Marks(0), func(v *smt.Term) *smt.Term {
		switch {
		case !s.owner[v].within(h) && (v.Op != smt.OpApply || !events || v.ID < h.Inside.ID), v == h.Inside:
			return nil
		case s.definitions[v] != nil:
			return other.Of(s.definitions[v])
		}
		return s.b.Var(v.Sort, semantics.Input)
	})
	return other
}

// A tag is a set of alias metadata, on an instruction of the function itself or of a callee.
type tag struct {
	types, scopes, excluded *ir.Node
	own                     bool
	restrictions            string
}

// A heritage says which of the source's promises the target's may stand for.
type heritage struct {
	*simulation
	accesses [2][]semantics.Access
	own      map[*ir.Instr]bool
	// examples has an instruction for each tag, and ancestors the source's tags for each of the target's.
	examples  map[tag]semantics.Access
	ancestors map[tag][]tag
	verdicts  map[[2]tag]promise
}

// A promise is what the metadata of two accesses says of them.
type promise uint8

const (
	mayOverlap promise = iota + 1
	inherited
	gained
)

func (s *simulation) newHeritage() *heritage {
	h := &heritage{
		simulation: s, accesses: [2][]semantics.Access{s.Src.Accesses(0, math.MaxInt), s.Tgt.Accesses(0, math.MaxInt)},
		own: map[*ir.Instr]bool{}, examples: map[tag]semantics.Access{}, ancestors: map[tag][]tag{}, verdicts: map[[2]tag]promise{},
	}
	var all [2][]tag
	for side, f := range []*ir.Function{s.Source, s.Target} {
		for in := range f.Instructions() {
			h.own[in] = true
		}
		for _, a := range h.accesses[side] {
			if a.Promises && !slices.Contains(all[side], h.tagOf(a)) {
				all[side], h.examples[h.tagOf(a)] = append(all[side], h.tagOf(a)), a
			}
		}
	}
	for _, t := range all[semantics.Target] {
		h.ancestors[t] = slices.DeleteFunc(slices.Clone(all[semantics.Source]), func(old tag) bool { return !t.mayComeFrom(old) })
		// Scopes have no names, so those that a pass has kept are told apart by their order.
		isUnlike := func(other tag) bool { return !other.mayComeFrom(t) || !t.mayComeFrom(other) }
		old, fresh := slices.DeleteFunc(slices.Clone(all[semantics.Source]), isUnlike), slices.DeleteFunc(slices.Clone(all[semantics.Target]), isUnlike)
		if (t.scopes != nil || t.excluded != nil) && len(old) == len(fresh) {
			h.ancestors[t] = old[slices.Index(fresh, t):][:1]
		}
	}
	return h
}

func (h *heritage) tagOf(a semantics.Access) tag {
	return tag{nodeOf(a.Instr, "tbaa"), nodeOf(a.Instr, "alias.scope"), nodeOf(a.Instr, "noalias"), h.own[a.Instr], strings.Join(a.Restrictions, ",")}
}

// keptApartBy names the metadata or attribute by which two accesses may be held not to overlap, or returns "".
func (h *heritage) keptApartBy(x, y semantics.Access) string {
	if name := h.KeptApartBy(x.Instr, y.Instr); name != "" {
		return name
	}
	for _, first := range x.Restrictions {
		for _, second := range y.Restrictions {
			if last := len(first) - 1; first[:last] == second[:len(second)-1] && (first != second || first[last] == '?') {
				return "attribute"
			}
		}
	}
	return ""
}

func nodeOf(in *ir.Instr, name string) *ir.Node {
	if i := slices.IndexFunc(in.Metadata, func(m ir.Attachment) bool { return m.Name == name }); i >= 0 {
		return in.Metadata[i].Node()
	}
	return nil
}

// mayComeFrom proposes a tag of the source: the same type, or a field of it, and the same scopes.
func (t tag) mayComeFrom(old tag) bool {
	isScalar := t.types.Operand(0) == t.types.Operand(1)
	return t.restrictions == old.restrictions && (t.types == nil || t.types.Spelling() == old.types.Spelling() || isScalar && t.types.Operand(1).Spelling() == old.types.Operand(1).Spelling()) &&
		(old.scopes == nil && old.excluded == nil || t.scopes.Spelling() == old.scopes.Spelling() && t.excluded.Spelling() == old.excluded.Spelling())
}

// promiseOf says whether the metadata keeps two accesses of the target apart, and whether it does any
// two accesses of the source that they may come from.
func (h *heritage) promiseOf(x, y semantics.Access) promise {
	pair := [2]tag{h.tagOf(x), h.tagOf(y)}
	if h.verdicts[pair] != 0 {
		return h.verdicts[pair]
	}
	verdict := inherited
	if len(h.ancestors[pair[0]]) == 0 || len(h.ancestors[pair[1]]) == 0 {
		verdict = gained
	}
	for _, first := range h.ancestors[pair[0]] {
		for _, second := range h.ancestors[pair[1]] {
			name := h.keptApartBy(h.examples[first], h.examples[second])
			if name == "" || name != "tbaa" && (first.own != pair[0].own || second.own != pair[1].own || !h.declaresAlike()) {
				verdict = gained
			}
		}
	}
	if h.keptApartBy(x, y) == "" {
		verdict = mayOverlap
	}
	h.verdicts[pair] = verdict
	return verdict
}

// declaresAlike reports whether the two sides start scopes anew in the same loops, or in none.
func (h *heritage) declaresAlike() bool {
	return !slices.ContainsFunc(h.heads, func(at *head) bool {
		sourceAll, sourceLeading := declarationsIn(at.Loops[semantics.Source])
		targetAll, targetLeading := declarationsIn(at.Loops[semantics.Target])
		return sourceAll*at.ratio() != targetAll || sourceLeading*at.ratio() != targetLeading
	})
}

// declarationsIn counts the declarations of scopes in a loop, and those of them that come before each access
// that names their scope. Any other lets one instance of the scope reach into the next iteration.
func declarationsIn(l *semantics.Loop) (all, leading int) {
	var dominators *ir.DomTree
	for _, block := range l.Blocks {
		for i, in := range block.Instrs {
			if in.Call == nil || in.Call.Callee.Name != "llvm.experimental.noalias.scope.decl" || len(in.Args) != 1 {
				continue
			}
			if all++; dominators == nil {
				dominators = l.Function.Dominators()
			}
			scope := l.Function.Module.Node(in.Args[0]).Operand(0)
			names := func(access *ir.Instr) bool {
				return slices.Contains(nodeOf(access, "alias.scope").Operands(), scope) || slices.Contains(nodeOf(access, "noalias").Operands(), scope)
			}
			escapes := func(other *ir.Block) bool {
				return other != block && !dominators.Dominates(block, other) && slices.ContainsFunc(other.Instrs, names)
			}
			if !slices.ContainsFunc(block.Instrs[:i], names) && !slices.ContainsFunc(l.Blocks, escapes) {
				leading++
			}
		}
	}
	return all, leading
}

// goalsFor returns the goals that the source too accesses each piece of an access, under a tag that
// the target's comes from. A load may have gaps in which the narrowest store that it avoids would not fit.
func (h *heritage) goalsFor(x semantics.Access, narrowest int) (goals []goal) {
	b, size, ancestors := h.b, x.Bytes, h.ancestors[h.tagOf(x)]
	candidates := slices.DeleteFunc(slices.Clone(h.accesses[semantics.Source]), func(a semantics.Access) bool {
		return !a.Promises || x.Writes && !a.Writes || h.SameObject(a.Object, x.Object) == b.False || !slices.Contains(ancestors, h.tagOf(a))
	})
	if slices.ContainsFunc(candidates, func(a semantics.Access) bool {
		return a.When == x.When && a.Object == x.Object && a.Offset == x.Offset && a.Bytes == x.Bytes
	}) {
		return nil
	}
	const mostPieces, widestGap = 256, 3
	pieces := 1
	for _, a := range candidates {
		whole, part := x.Bytes.Value.Small(1<<20), a.Bytes.Value.Small(1<<20)
		if x.Bytes.IsConst() && a.Bytes.IsConst() && whole < 1<<20 && part > 0 && whole%part == 0 && whole/part > pieces && whole/part <= mostPieces {
			size, pieces = a.Bytes, whole/part
		}
	}
	gap := 0
	if !x.Writes && pieces > 1 {
		gap = min(max(narrowest-1, 0)/size.Value.Small(1<<20), widestGap)
	}
	found := map[int]*smt.Term{}
	for i := -gap; i < pieces+gap; i++ {
		offset := b.Add(x.Offset, b.Mul(size, b.Int(int64(i), size.Width())))
		found[i] = b.False
		for _, a := range candidates {
			holds := b.And(b.ULessEq(size, a.Bytes), b.ULessEq(b.Sub(offset, a.Offset), b.Sub(a.Bytes, size)))
			if a.Bytes == size {
				holds = b.Eq(offset, a.Offset)
			}
			found[i] = b.Or(found[i], b.And(a.When, h.SameObject(a.Object, x.Object), holds))
		}
	}
	for i := range pieces {
		covered := found[i]
		for left := i - gap; left < i; left++ {
			for right := i + 1; right-left-1 <= gap; right++ {
				covered = b.Or(covered, b.And(found[left], found[right]))
			}
		}
		goals = append(goals, goal{Obligation: proof.Obligation{Holds: b.Implies(x.When, covered)}, where: x.When})
	}
	return goals
}
