// Package pairs finds the source and target functions that are to be compared.
package pairs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// A Pair is a source and a target, or a function that cannot be compared and the reason.
type Pair struct {
	// Name, File and Line are the source's, or the target's where there is no source.
	Name string
	File string
	Line int
	// Variant tells apart the pairs of one function, as with several RUN lines.
	Variant        string
	Source, Target *ir.Function
	// TargetFile is "" for a target that was made, not read.
	TargetFile string
	// Options are the flags with which `fpverify eval` reads the files as they were read for this pair.
	Options []string
	// Derived marks a pair that was made from the one in File, and differs from it.
	Derived bool
	// Partnerless marks a function that the other side lacks.
	Partnerless bool
	// Problem says why there is nothing to verify; Source or Target may then be nil.
	Problem string
	// Warnings and Notes are about how the pair was found. They join those of its result.
	Warnings, Notes []string
	// Assumes names what had to be guessed of the text, which makes a proof conditional.
	Assumes []string
	Guessed Guesses
	// History, if not nil, returns the function after each pass that changed it. The last is Target.
	History func(context.Context) ([]Version, error)
	// Pass names the pass that made the target, where only one ran.
	Pass string
	// Baseline is what an unpatched opt makes of the source, or nil.
	Baseline *ir.Function
}

// A Version is a function as a pass left it.
type Version struct {
	Pass     string
	Function *ir.Function
	// InCallee is set if the pass changed only what the function refers to.
	InCallee bool
}

// Of returns the pair of two functions. One with a malformed body gives a Problem.
func Of(src, tgt *ir.Function) Pair {
	pair := Pair{Name: src.Name, File: src.Module.File, Line: src.Pos.Line, Source: src, Target: tgt}
	for _, f := range []*ir.Function{tgt, src} {
		if f.Err != nil {
			pair.Problem = "malformed IR: " + Brief(f.Err)
		}
	}
	if src.Module.FromAlive2 && (hasOpaqueFloatCall(src) || hasOpaqueFloatCall(tgt)) {
		pair.Warnings = []string{"Alive2 prints no fast-math flag of a call but nnan, so the original may have others; give its IR instead"}
	}
	return pair
}

// OfPass is Of for a target that a pass made.
func OfPass(src, tgt *ir.Function) Pair {
	pair := Of(src, tgt)
	if IsLocal(src) {
		pair.Notes = []string{"@" + src.Name + " is checked for all arguments, though an interprocedural pass may rely on its callers"}
	}
	return pair
}

// Unpaired returns the stand-in for a function that has nothing to be compared with.
func Unpaired(f *ir.Function, problem string) Pair {
	return Pair{Name: f.Name, File: f.Module.File, Line: f.Pos.Line, Problem: problem}
}

// Brief returns the first line of an error, without the quoted IR and the caret.
func Brief(err error) string {
	first, _, _ := strings.Cut(err.Error(), "\n")
	return first
}

// A Set holds the pairs of one input, in file order, and what went wrong on the way.
type Set struct {
	Pairs    []Pair
	Errors   []error
	Warnings []string
}

// Failed returns the set of an input that could not be read.
func Failed(err error) Set { return Set{Errors: []error{err}} }

// Warn adds a warning.
func (s *Set) Warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

// SetOptions gives each pair the options.
func (s *Set) SetOptions(options []string) {
	for i := range s.Pairs {
		s.Pairs[i].Options = options
	}
}

// Assume gives each pair the assumptions of a file.
func (s *Set) Assume(file files.File) {
	for _, assumption := range files.Assumptions(file.Text) {
		for i, pair := range s.Pairs {
			if !slices.Contains(pair.Assumes, assumption) {
				s.Pairs[i].Assumes = append(slices.Clip(pair.Assumes), assumption)
			}
		}
	}
}

// Merge adds another set, without the errors and warnings that s already has.
func (s *Set) Merge(other Set) {
	s.Pairs = append(s.Pairs, other.Pairs...)
	for _, err := range other.Errors {
		if !slices.ContainsFunc(s.Errors, func(known error) bool { return known.Error() == err.Error() }) {
			s.Errors = append(s.Errors, err)
		}
	}
	for _, warning := range other.Warnings {
		if !slices.Contains(s.Warnings, warning) {
			s.Warnings = append(s.Warnings, warning)
		}
	}
}

// Tidy puts the pairs of several RUN lines in file order, and drops those that repeat another.
func (s *Set) Tidy() {
	slices.SortStableFunc(s.Pairs, func(a, b Pair) int { return a.Line - b.Line })
	seen := make(map[string]bool)
	s.Pairs = slices.DeleteFunc(s.Pairs, func(pair Pair) bool {
		if pair.Variant == "" {
			return false
		}
		key := pair.Key()
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

// Parse reads a file, and keeps its errors. It returns nil if nothing of the file can be used.
// Functions that are not wanted may lack their bodies.
func (s *Set) Parse(file files.File, want func(name string) bool) *ir.File {
	parsed, err := ir.ParseOnly(file.Name, file.Text, want)
	if err != nil {
		s.Errors = append(s.Errors, err)
		return nil
	}
	for _, err := range parsed.Errors {
		s.Errors = append(s.Errors, err)
	}
	if file.Compiled {
		parsed.Module.UseOrigins()
	}
	return parsed
}

// A Filter names the functions to check. The empty filter takes all.
type Filter []string

// Takes reports whether the function is to be checked.
func (f Filter) Takes(name string) bool {
	return len(f) == 0 || slices.Contains(f, name) || slices.Contains(f, Unmangled(name))
}

// Decide returns what check says of the pair, with all that was noted when the pair was found.
func (p Pair) Decide(ctx context.Context, check func(ctx context.Context, src, tgt *ir.Function) verdict.Result) verdict.Result {
	if p.Problem != "" {
		return verdict.Result{Verdict: verdict.Unsupported, Reason: p.Problem}
	}
	r := check(ctx, p.Source, p.Target)
	if r.Verdict == verdict.Invalid {
		fails := func(target *ir.Function) bool { return check(ctx, p.Source, target).Verdict == verdict.Invalid }
		if guess := p.guessBehind(r, fails); guess != "" {
			r = verdict.Result{
				Source: r.Source, Target: r.Target, Verdict: verdict.Unknown, NaN: r.NaN, Elapsed: r.Elapsed,
				Reason: "the mismatch may rest on " + guess + ", which the checks leave out: " + r.Reason,
			}
		}
	}
	return p.Qualify(r)
}

// Qualify adds to a result all that was noted when the pair was found.
func (p Pair) Qualify(r verdict.Result) verdict.Result {
	r.Warnings, r.Notes = slices.Concat(p.Warnings, r.Warnings), slices.Concat(r.Notes, p.Notes)
	if r = r.Assuming(p.Assumes...); !r.Verdict.Holds() && len(p.Assumes) > 0 {
		r.Notes = append(r.Notes, "the pair was read on the assumption that "+strings.Join(p.Assumes, ", and that "))
	}
	return r
}
