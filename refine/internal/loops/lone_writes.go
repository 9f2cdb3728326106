package loops

import "fpverify/refine/internal/proof"

// A store that only the target makes changes no memory, or else the simulation would have failed. But it
// may be in a race.

// loneWriteAssumptions returns what a simulation that holds must assume, unless it rules such stores out.
func (s *simulation) loneWriteAssumptions() []string {
	var goals []goal
	for _, alone := range s.LoneWrites() {
		goals = append(goals, goal{Obligation: proof.Obligation{Holds: s.b.Not(alone)}, where: alone})
	}
	if goals == nil {
		return nil
	}
	for _, from := range append([]*head{nil}, s.heads...) {
		g := s.newSegment(from)
		if whole := g.trialOf(goals); len(whole.goals) > 0 && len(g.proveInEach(whole, g.endings())) > 0 {
			return []string{"no other thread uses bytes that only the target writes"}
		}
	}
	return nil
}
