package memory

import (
	"fmt"
	"slices"

	"fpverify/internal/fault"
	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/core"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// Metadata such as !tbaa, and the attribute noalias, promise that some accesses do not overlap, unless
// both only read. To break the promise is undefined behaviour.

// tags are the metadata of an access. Its scopes mean something only in the call that it is made in.
type tags struct {
	aliasNodes
	frame *core.Frame
}

func (s *Site) tagsHere() tags {
	t := tags{aliasNodes: aliasNodesOf(s.In)}
	if t.scope != nil || t.noalias != nil {
		t.frame = s.Frame
	}
	return t
}

// surelyApart reports whether it is undefined for two accesses to overlap, if one of them writes.
func (w *Objects) surelyApart(x, y tags) bool {
	name := w.keptApartBy(x.aliasNodes, y.aliasNodes)
	return name == "tbaa" || name != "" && x.frame == y.frame && !w.restartsScopes(x.frame)
}

// restartsScopes reports whether a frame may declare a scope anew.
func (w *Objects) restartsScopes(f *core.Frame) bool { return f.Repeats && w.declaresScopes }

// A declaration starts some alias scopes anew, where when holds.
type declaration struct {
	scopes *ir.Node
	when   *smt.Term
}

// DeclareScopes runs llvm.experimental.noalias.scope.decl.
func (s *Site) DeclareScopes() val.Value {
	for _, list := range s.In.Args {
		s.declarations = append(s.declarations, declaration{s.Fn.Module.Node(list), s.Reached})
	}
	return nil
}

// scopesLast is outsideScopes for the scopes that have not started anew since an access.
func (s *Site) scopesLast(since *Access, scopes, excluded *ir.Node) *smt.Term {
	b, some := s.B, s.B.False
	for _, scope := range scopes.Operands() {
		all := b.True
		for _, other := range scopes.Operands() {
			if other.Operand(1) != scope.Operand(1) {
				continue
			}
			all = b.And(all, b.Truth(slices.Contains(excluded.Operands(), other)))
			for i := since.declarations; i < len(s.declarations) && all != b.False; i++ {
				if d := s.declarations[i]; slices.Contains(d.scopes.Operands(), other) {
					all = b.And(all, b.Not(d.when))
				}
			}
		}
		some = b.Or(some, all)
	}
	return some
}

// A scope is a noalias parameter of a function under way, as one access stands to it.
type scope struct {
	frame          *core.Frame
	param          int
	based, perhaps bool
}

// keepAliasPromises holds an access to its metadata, and to noalias.
func (s *Site) keepAliasPromises(a *Access) {
	b := s.B
	a.declarations = len(s.declarations)
	s.keepInvariants(*a)
	for _, name := range []string{"noalias.addrspace", "invariant.group"} {
		if node := metadataOf(s.In, name); node != nil {
			broken := s.Unmodelled("metadata !"+name, s.TextNumber(node.Spelling()), a.at.Object, s.Offset(a.at), a.Bytes, s.Position, s.writesUpTo(a))
			s.Fault(b.And(a.When, broken), fault.BrokenMetadata, name)
		}
	}
	_, calls := s.callsApart()
	for _, call := range calls {
		broken := s.Unmodelled("metadata !noalias between an access and a call", s.TextNumber(call), a.at.Object, s.Offset(a.at), a.Bytes, b.Truth(a.Mode == attr.Writes))
		s.Fault(b.And(a.When, broken), fault.BrokenMetadata, "noalias")
	}
	s.eachFrame(a.Operand, func(f *core.Frame, r roots) {
		s.noteDyingWrite(f, r, a)
		for _, i := range activationOf(f).noalias {
			based := slices.Contains(r.params, i)
			a.scopes = append(a.scopes, scope{f, i, based, based && r.count() > 1})
		}
	})
	if a.aliasNodes == (aliasNodes{}) && a.scopes == nil {
		return
	}
	for _, way := range s.regionsOf(a.at.Object) {
		for _, i := range s.promising[way.key] {
			if earlier := &s.Accesses[i]; (a.Mode|earlier.Mode)&attr.Writes != 0 {
				s.keepApart(earlier, a)
			}
		}
		s.promising[way.key] = append(s.promising[way.key], len(s.Accesses))
	}
}

// writesUpTo counts the writes that may have hit the object of an access, itself included.
func (s *Site) writesUpTo(a *Access) *smt.Term {
	var n int64
	for _, earlier := range append(slices.Clip(s.Accesses), *a) {
		if earlier.Mode == attr.Writes && s.SameObject(earlier.at.Object, a.at.Object) != s.B.False {
			n++
		}
	}
	return s.bytes(n)
}

// ShowsItsAccesses reports whether a call is to an intrinsic whose accesses, if any, are modelled.
func ShowsItsAccesses(in *ir.Instr) bool {
	name := scan.CalleeName(in)
	d := core.Described(scan.IntrinsicName(name))
	return scan.IsIntrinsic(name) && (!scan.HasPointerArgument(in) || scan.AccessesLanes(in) || d != nil && d.Run != nil)
}

// callsApart names the calls that scopes keep the instruction apart from, and whose own accesses are not known.
// If it is such a call, it has a name too. Scopes have none that is alike on both sides.
func (s *Site) callsApart() (own string, others []string) {
	nodes := aliasNodesOf(s.In)
	if nodes.scope == nil && nodes.noalias == nil {
		return "", nil
	}
	earlier := map[string]int{}
	for in := range s.Fn.Instructions() {
		if other := aliasNodesOf(in); in.Call != nil && (other.scope != nil || other.noalias != nil) && !ShowsItsAccesses(in) {
			callee := scan.CalleeName(in)
			earlier[callee]++
			name := fmt.Sprint(callee, " ", earlier[callee], " in ", functionName(s.Frame))
			if in == s.Current.In {
				own = name
			}
			if s.keptApartBy(nodes, other) == "noalias" {
				others = append(others, name)
			}
		}
	}
	return own, others
}

// SetScopesAside lets a call break its scopes. The condition ties its name to what it is given.
func (s *Site) SetScopesAside() {
	own, others := s.callsApart()
	for _, other := range append(others, "") {
		if own != "" {
			s.Fault(s.CallBreaks("metadata !noalias on a call", s.TextNumber(own), s.TextNumber(other)), fault.BrokenMetadata, "noalias")
		}
	}
}

func (s *Site) keepApart(earlier, a *Access) {
	b := s.B
	forbid := func(cond *smt.Term, kind fault.Kind, name string) {
		s.eachOverlap(earlier, a, func(overlap *smt.Term) { s.undefined(b.And(earlier.When, a.When, overlap, cond), kind, name) })
	}
	switch name := s.keptApartBy(earlier.aliasNodes, a.aliasNodes); {
	case earlier.Instr == a.Instr && earlier.key == a.key: // metadata keeps no instruction apart from itself
	case s.surelyApart(earlier.tags, a.tags):
		forbid(b.True, fault.Overlap, name)
	case name != "" && earlier.frame == a.frame:
		inLoops := b.Truth(len(s.loopsRound(earlier.fn, earlier.Instr))+len(s.loopsRound(a.fn, a.Instr)) > 0)
		forbid(s.Unmodelled("alias scopes in loops", inLoops, b.Or(s.scopesLast(earlier, earlier.scope, a.noalias), s.scopesLast(earlier, a.scope, earlier.noalias)), a.at.Object, s.Offset(a.at)), fault.Overlap, name)
	}
	for _, x := range earlier.scopes {
		for _, y := range a.scopes {
			switch {
			case x.frame != y.frame || x.param != y.param:
			case x.perhaps || y.perhaps:
				forbid(s.frameBreaks(x.frame, "whether an access is based on a noalias argument", limitingAliases, s.bytes(int64(x.param))), fault.BrokenAttribute, "noalias")
			case x.based != y.based:
				forbid(b.True, fault.BrokenAttribute, "noalias")
			}
		}
	}
}

// eachOverlap visits the ways in which two accesses may share a granule. Those of small ones are the
// conditions that a load has with a store.
func (w *Objects) eachOverlap(x, y *Access, visit func(*smt.Term)) {
	const small = 64
	same := w.SameObject(x.at.Object, y.at.Object)
	m, isSmall := smallSize(x.Bytes)
	n, isSmallToo := smallSize(y.Bytes)
	switch grain := min(int64(x.align), int64(y.align), m&-m, n&-n); {
	case same == w.B.False || x.Bytes.IsZero() || y.Bytes.IsZero():
	case !isSmall || !isSmallToo || m+n > small*grain:
		visit(w.B.Or(w.covers(x.at, x.Bytes, y.at), w.covers(y.at, y.Bytes, x.at)))
	default:
		liesAt := w.equals(w.distance(x.at, y.at))
		for d := grain - n; d < m; d += grain {
			visit(w.B.And(same, liesAt(d)))
		}
	}
}

// doubtNoalias sets noalias aside where unknown code or another thread runs, of whose accesses nothing is known.
func (s *Site) doubtNoalias() {
	for f := s.Frame; f != nil; f = f.Caller {
		for _, i := range activationOf(f).noalias {
			s.undefined(s.frameBreaks(f, "attribute noalias beside a call", limitingAliases, s.bytes(int64(i))), fault.BrokenAttribute, "noalias")
		}
	}
}
