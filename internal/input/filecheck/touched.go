package filecheck

import (
	"slices"
	"strings"
	"sync"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
)

// Touched returns the pairs of a test that its earlier version did not have in the same form.
// What a function refers to counts as part of it.
func (r Reader) Touched(before, after files.File) pairs.Set {
	old, set := make(map[string]bool), r.Pairs(after)
	keyBefore, keyAfter := keysIn(before), keysIn(after)
	for _, pair := range r.Pairs(before).Pairs {
		old[keyBefore(pair)] = true
	}
	set.Pairs = slices.DeleteFunc(set.Pairs, func(pair pairs.Pair) bool { return old[keyAfter(pair)] })
	return set
}

// keysIn falls back on the text of a function that could not be rebuilt, with the comments
// around it, since its Problem holds line numbers that any edit may shift.
func keysIn(file files.File) func(pairs.Pair) string {
	split := sync.OnceValue(func() []string { return strings.Split(file.Text, "\n") })
	return func(pair pairs.Pair) string {
		if pair.Problem == "" {
			pair.Assumes = []string{withoutNumbers(strings.Join(pair.Assumes, "\n"))}
			return pair.Key()
		}
		lines := split()
		first, last := pair.Line-1, pair.Line-1
		for first > 0 && strings.HasPrefix(lines[first-1], ";") {
			first--
		}
		for last < len(lines)-1 && !strings.HasPrefix(lines[last], "}") && !strings.HasPrefix(lines[last+1], "define ") {
			last++
		}
		for last < len(lines)-1 && strings.HasPrefix(lines[last+1], ";") {
			last++
		}
		return withoutNumbers(pair.Problem) + strings.Join(lines[first:last+1], "\n")
	}
}

func withoutNumbers(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return -1
		}
		return r
	}, text)
}
