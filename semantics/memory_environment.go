package semantics

import (
	"fmt"
	"slices"

	"fpverify/smt"
)

// environment is the world beyond the arguments: objects, and what is known about them.
type environment struct {
	*survey
	// Impossible holds in no real environment, such as one where two objects overlap.
	Impossible *smt.Term
	// Doubtful holds where the model allows more than LLVM does, so that a mismatch proves nothing.
	Doubtful *smt.Term

	doubts      *smt.Term
	objects     []*object
	placed      []Lane // one pointer into each object whose address has been used
	mortals     int
	pureCallees []string // the unknown functions that write nothing, as the source calls them
	shown       map[*smt.Term]bool
}

func (w *World) startEnvironment() {
	w.Impossible, w.Doubtful, w.doubts = w.B.False, w.B.False, w.B.False
	for _, g := range w.globals {
		w.global(g)
		w.doubt(w.B.Truth(w.isRemoved(g.Global)), "a global that the target's module no longer has")
	}
	if w.reorders {
		w.provided("no other thread runs")
	}
}

// Excuse holds where the environment is one in which the runs need not agree.
func (w *World) Excuse() *smt.Term { return w.B.Or(w.Impossible, w.doubts) }

// provided notes what every proof of the pair rests on.
func (w *World) provided(proviso string) {
	if !slices.Contains(w.Provisos, proviso) {
		w.Provisos = append(w.Provisos, proviso)
	}
}

// given states a fact about every real environment.
func (w *World) given(fact *smt.Term) { w.Impossible = w.B.Or(w.Impossible, w.B.Not(fact)) }

// doubt keeps a mismatch from being a counterexample where cond holds. A proof gains nothing by it.
func (w *World) doubt(cond *smt.Term, what string) {
	if cond != w.B.False {
		w.Doubtful, w.doubts = w.B.Or(w.Doubtful, cond), w.B.Or(w.doubts, w.B.And(cond, w.unmodelled(what)))
	}
}

// unmodelled returns a condition that is the same for both runs, and of which nothing is known.
func (w *World) unmodelled(what string, args ...*smt.Term) *smt.Term {
	return w.apply(smt.Function{Name: what, Result: smt.Bool, Marks: Input | Approximate}, args...)
}

// number returns a constant that stands for a text, which is too long for the name of a function.
func (w *World) number(text string) *smt.Term {
	if !slices.Contains(w.texts, text) {
		w.texts = append(w.texts, text)
	}
	return w.B.Int(int64(slices.Index(w.texts, text)), 32)
}

// unknown returns a part of the environment that may be anything.
func (w *World) unknown(name string, s smt.Sort, args ...*smt.Term) *smt.Term {
	return w.apply(smt.Function{Name: name, Result: s}, args...)
}

// show adds a setting about a term, once, to the reports of the runs that get here.
func (s *site) show(about *smt.Term, describe func(*smt.Evaluation) (name, value string)) {
	reached := s.reached
	if s.shown == nil {
		s.shown = map[*smt.Term]bool{}
	}
	if s.shown[about] && !about.IsConst() {
		return
	}
	s.shown[about] = true
	s.Settings = append(s.Settings, Setting{func(e *smt.Evaluation) (string, string) {
		if !e.Holds(reached) {
			return "", ""
		}
		return describe(e)
	}})
}

// spell returns a lane's value in a model.
func (w *World) spell(e *smt.Evaluation, x Lane) string {
	switch {
	case e.Holds(x.Poison):
		return "poison"
	case x.Object != nil:
		return w.spellPlace(e, x.Object, x.Term)
	case x.IsFloat() && !e.Holds(w.B.IsNaN(x.Term)):
		return fmt.Sprintf("%s %s (%#x)", x.Type, x.Term.Format().Shortest(e.Of(x.Term).Bits), e.Of(w.Encode(x)).Big())
	}
	return fmt.Sprintf("%s %#x", x.Type, e.Of(w.Encode(x)).Big())
}

func (w *World) spellPlace(e *smt.Evaluation, object, offset *smt.Term) string {
	return fmt.Sprintf("%s%+d", w.ObjectName(e.Of(object)), e.Of(offset).Signed(offset.Width()))
}
