// Package budget holds the limits on the prover's effort. They count work, not time, so the same
// pair takes the same steps on any machine. Only a check's deadline reads a clock.
package budget

// A Pass limits one round of the steps that run in process.
type Pass struct {
	// Rounds of lemmas, and SAT conflicts in each.
	Rounds, Conflicts int
	// Guesses are the rounds, in all passes so far, that may find no decisive lemma.
	Guesses int
	// Samples of a goal with TypicalGoal operations. A larger goal gets fewer.
	Samples int
	// Enumeration counts operations on machine words.
	Enumeration uint64
}

// These passes come before the solver, whose start costs as much as hundreds of typical proofs.
var (
	Quick  = Pass{Rounds: 12, Conflicts: 500, Guesses: 3, Samples: 300, Enumeration: 2e6}
	Middle = Pass{Rounds: 24, Conflicts: 1000, Guesses: 3}
	Long   = Pass{Rounds: 48, Conflicts: 20_000, Guesses: 12, Samples: 20_000, Enumeration: 60e6}
)

// Deciding one goal.
const (
	TypicalGoal  = 100
	LeastSamples = 20
	// SkeletonTerms is the size of a pair from which a goal is first tried by its logic alone.
	SkeletonTerms = 600
	// SkeletonConflicts limit that attempt, and SkeletonLifts the choices whose arms it compares.
	SkeletonConflicts, SkeletonLifts = 2000, 4000
	// RelatedOperations of one kind are compared pair by pair.
	RelatedOperations = 12
	// Equalities between floats are tried as cases of one goal.
	Equalities = 4
	// EnumeratedBits is room for a float and a few conditions.
	EnumeratedBits = 36
	// Enumeration is the most word operations for which trying every input beats waiting for a solver.
	Enumeration = 1e12
	// SolverWork limits a query that is not the last resort, in the units of Z3's rlimit.
	SolverWork = 10e6
	// WordsPerSolverWork gives the solver about a quarter of the time that an enumeration would take.
	WordsPerSolverWork = 1000
)

// Deciding one pair.
const (
	// Instances of the source's choices are tried for one group of obligations.
	Instances = 300
	// QuickInstances is their limit for a large pair whose SAT work is rationed.
	QuickInstances = 6
	// Candidates are the terms that are tried in the place of one choice.
	Candidates = 40
	// InlinedCallees is the size up to which changed callees with loops are first run as part of their caller.
	InlinedCallees = 60
	// Inversions are the operations that are undone to aim an undef at the target's value.
	Inversions = 200
)

// Finding what the rewrite flags allow.
const (
	// PlainlyTried is the most instructions of a target that is first tried without "no-nans-fp-math" and its kin.
	PlainlyTried = 16
	// PlainTerms is the largest encoding whose plain proof comes before the search for rewritings.
	PlainTerms = 2000
	// InnerResults is the most floats of a target in which inner operations are sought.
	InnerResults = 64
	// SelectCases are the ways in which the selects of one expression are taken.
	SelectCases = 40
	// Rewritings are offered to one operation in one case.
	Rewritings = 4
	// TermProducts are formed for the normal forms of one expression and its candidates.
	TermProducts = 60_000
	// SignPasses reread an expression with what it has shown of signs.
	SignPasses = 8
	// ZeroedAtoms of an expression are each tried at zero, beside ordinary values of the others.
	ZeroedAtoms = 8
	// AuditedIterations of a loop are run to compare the flags of the two sides.
	AuditedIterations = 2
	// The proof that both sides have a flag on the same values may make VouchingGrowth times the terms of the
	// plain proof and VouchingTerms more, and take VouchingTicks.
	VouchingGrowth, VouchingTerms, VouchingTicks = 3, 2000, 4_000_000
)

// Showing a counterexample.
const (
	// Examples are sampled where a mismatch involves an approximate function.
	Examples = 16
	// Simplifying and Tidying count the operations that are evaluated to make inputs, and the
	// environment, easy to read.
	Simplifying, Tidying = 3_000_000, 100_000
)

// Linear integer reasoning.
const (
	// LinearWork counts the literals that are set, and the rows that are pivoted, under one set of facts.
	LinearWork = 3_000_000
	// LinearQuestion is the work that one question may take, beside its conflicts and branches.
	LinearQuestion, LinearConflicts, LinearBranches = 250_000, 1000, 80
)

// Proofs about rounding, in multiplications of numbers. Ten million take about half a second.
const (
	// RoundingTurn is spent on a region before others get their turn, and RoundingProbe on one guess.
	RoundingTurn, RoundingProbe = 50_000, 200_000
	// RoundingRegion limits the evaluation of the goal in one region. RoundingSolve limits the first
	// search for an integer point in it, and doubles with each further one.
	RoundingRegion, RoundingSolve = 20_000_000, 300_000
	// RoundingTurns run side by side, and RoundingRegions may wait for theirs.
	RoundingTurns, RoundingRegions = 16, 5_000
	// RoundingTerms is the size of the largest goal that is tried.
	RoundingTerms = 2_000
	// SolverWorkBeforeCases limits the solver where a proof by cases waits to go on.
	SolverWorkBeforeCases = 5 * SolverWork
)

// A Stage lets a proof about rounding go on until it has had that much Work in all, if its goal has
// no more Operations that round. The cases multiply with each of those.
type Stage struct{ Work, Operations int }

// The stages, in order.
var (
	RoundingQuick   = Stage{Work: 2e6, Operations: 40}
	RoundingLimited = Stage{Work: 20e6, Operations: 24}
	RoundingLong    = Stage{Work: 160e6, Operations: 24}
	RoundingFull    = Stage{Work: 10e9, Operations: 40}
)

// Fuzzing. Few mutants need more, and those would take most of the time.
const (
	// MutantTerms, and MutantTermsPerValue for each of a mutant's values, limit its terms.
	MutantTerms, MutantTermsPerValue = 2500, 100
	// MutantTicks of the SAT solver take a few milliseconds.
	MutantTicks = 100_000
	// MutantExamples stands for Examples where ticks are limited.
	MutantExamples = 3
)

// Proving loops by simulation.
const (
	// Ratio is the most iterations of the source that one of the target may stand for.
	Ratio = 128
	// LinearCases is how many tests a goal may be split on, one within another.
	LinearCases = 2
	// GuessRounds drop the guesses that failed, beside two rounds for each loop.
	GuessRounds = 10
	// SimulationTicks of the SAT solver and SimulationWork of the linear prover go to one search, for each
	// second of the pair's limit and each lane that the two functions compute, from a quarter of SimulationLanes to all.
	// The rest of the time is for refuting and unrolling.
	SimulationTicks, SimulationWork, SimulationLanes = 6000, 4000, 350
	// TicksPerTerm stand for the work of making a circuit.
	TicksPerTerm = 100
)

// Shares multiply SimulationWork and SimulationTicks for a search, and the ticks for one of its attempts.
type Shares struct{ Work, Ticks, AttemptTicks int }

// The searches before and after concrete runs.
var (
	FirstSimulation = Shares{Work: 1, Ticks: 2, AttemptTicks: 1}
	WiderSimulation = Shares{Work: 4, Ticks: 7, AttemptTicks: 3}
)

// Matching the values of two functions.
const (
	// MatchedInstructions is the size of a pair from which matching pays. An access counts as four.
	MatchedInstructions = 30
	// FormulaInstructions is the size from which plain arithmetic is matched with more than the quick steps.
	FormulaInstructions = 120
	// MatchCandidates are tried for one lane, and FailedMatches end the search in a function.
	MatchCandidates, FailedMatches = 2, 40
	// MatchTicks of the SAT solver go to one match, and as many as for MatchedGoals to what then remains.
	MatchTicks, MatchedGoals = 500_000, 8
	// RefutedGoals is the same for the search for a counterexample with the arguments apart.
	RefutedGoals = 32
	// OpenMatches, which the quick steps leave unsettled, end it too.
	OpenMatches = 5
	// LongMatches may fail with more than the quick steps.
	LongMatches = 1
	// ShallowTerms is the size of a goal from which its deep terms are first cut off.
	ShallowTerms = 150
)

// Shallow limits the attempt on a goal whose deep terms are cut off.
var Shallow = Pass{Rounds: 3, Conflicts: 2000}

// Running and unrolling loops.
const (
	// FirstRunSteps are executed in concrete runs before any proof is tried, MoreRunSteps once the first
	// has failed, and SweepSteps before a bounded one. Each run costs StepsOfAStart more.
	FirstRunSteps, MoreRunSteps, SweepSteps, StepsOfAStart = 6000, 16_000, 400_000, 50
	// LargeForRuns is the number of accesses from which straight code is run first. Four lanes count as one.
	// A search for a derivation is slow sooner.
	LargeForRuns, LicensedForRuns = 100, 12
	// SampledSteps limits one side of one such run.
	SampledSteps = 160_000
	// A sweep tries each count up to EveryCount, and some up to SampledCount. Long runs go up to LongCount.
	EveryCount, SampledCount, LongCount = 70, 5000, 1 << 25
	// LongRun counts the operations of one side in a run of millions of iterations.
	// ScoutingRun does so where the loops have been shortened. Such a run costs as much as StepsOfALongRun.
	LongRun, ScoutingRun, StepsOfALongRun = 1_000_000_000, 2_000_000, 500
	// FollowedHints are mismatches of shortened loops for which the real ones are run.
	FollowedHints = 2
	// LongRunBytes limits what one side of a long run writes.
	LongRunBytes = 16 << 20
	// ExplainedCount is the greatest for which a run that keeps each value is tried before a long one.
	ExplainedCount = 1000
	// UnwrittenTicks and UnwrittenTerms limit the search for a run in which an unwritten byte makes a difference.
	UnwrittenTicks, UnwrittenTerms = 2_000_000, 50_000
	// RaisedUnroll and RaisedVscale limit the bounds that a pair's own constants lead to.
	RaisedUnroll, RaisedVscale = 32, 16
	// Each vscale past the bound may take RaisedVscaleTicks and RaisedVscaleTerms, or with a loop RaisedVscaleLoopTerms.
	RaisedVscaleTicks, RaisedVscaleTerms, RaisedVscaleLoopTerms = 5_000_000, 400_000, 100_000
)

// Advice.
const (
	// AdviceTicks of the SAT solver go to each of the hundreds of guesses at a precondition or a bound.
	AdviceTicks = 100_000
	// FurtherGuesses go to the alternatives beside a precondition's main clause.
	FurtherGuesses = 200
	// FlagConflicts are collected in the search for the fewest rewrite flags.
	FlagConflicts = 16
)

// NoteTerms and NoteTicks limit the work for all the notes on a counterexample. One whose loops take more
// than NotedLoopSteps gets none about rewrite flags.
const NoteTerms, NoteTicks, NotedLoopSteps = 50_000, 5_000_000, 24
