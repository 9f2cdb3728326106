package budget

// The SAT ticks after which each Pass gives way to a proof by cases. A million take some 30 ms.
const QuickPatience, MiddlePatience, LongPatience, LongestPatience = 300_000, 2_000_000, 2_500_000, 15_000_000

// First comes before Quick. Most proofs end within its rounds, and most faults show in its samples.
var First = Pass{Rounds: 2, Conflicts: 500, Guesses: 3, Samples: 120}
