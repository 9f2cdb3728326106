package refine

import (
	"fpverify/refine/internal/concrete"
	"fpverify/refine/internal/fastmath"
	"fpverify/refine/internal/loops"
	"fpverify/refine/internal/match"
	"fpverify/refine/internal/proof"
)

// strategy decides a pair. Each tactic settles its task, or calls on the rows below it.
var strategy = proof.Strategy{
	// Split the task into cases.
	{Name: "interface", Run: sameInterface},
	{Name: "nan-models", Run: underEachNaNModel},
	{Name: "races", Run: withRacingLoads},
	{Name: "unwritten-bytes", Run: loops.TestingUnwritten},
	{Name: "callees", Run: withCalleesApart},
	{Name: "fast-math-attributes", Run: fastmath.UnderAttributes},
	{Name: "quiet-calls", Run: withQuietCalls},
	{Name: "first-runs", Run: concrete.FirstRuns},
	{Name: "gained-flags", Run: fastmath.CheckGrants},
	{Name: "vscale", Run: loops.AtEachVscale},
	{Name: "assumptions", Run: withAssumptionsIfNeeded},

	// Qualify what the rows below prove.
	{Name: "remarks", Run: withRemarks},
	{Name: "speculation", Run: checkSpeculation},
	{Name: "provisos", Run: withProvisos},

	// Prove or refute.
	{Name: "simulation", Run: loops.BySimulation},
	{Name: "concrete-runs", Run: concrete.MoreRuns},
	{Name: "wider-simulation", Run: loops.ByWiderSimulation},
	{Name: "loop-bounds", Run: loops.WithinBounds},
	{Name: "few-iterations", Run: loops.InFewIterations},
	{Name: "shared-noalias", Run: withSharedNoalias},
	{Name: "matching", Run: match.Prove},
	{Name: "licences", Run: fastmath.UnderLicences},
	{Name: "undef-twice", Run: observingUndefTwice},
	{Name: "direct", Run: directly},
}
