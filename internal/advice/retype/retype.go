// Package retype restates a rewrite at other floating-point types.
package retype

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
)

// maxKinds bounds the types of one pair, and so the number of its variants.
const maxKinds = 3

// A substitution gives each floating-point type of a pair, from the narrowest, a replacement.
type substitution struct{ from, to []ir.FloatKind }

func (s substitution) String() string {
	if len(s.to) == 1 {
		return s.to[0].String()
	}
	parts := make([]string, len(s.to))
	for i, kind := range s.to {
		parts[i] = kind.String() + " for " + s.from[i].String()
	}
	return strings.Join(parts, ", ")
}

// Expand puts the variants of each pair after it. A pair warns of those that cannot be written.
func Expand(list []pairs.Pair) (all []pairs.Pair) {
	for _, pair := range list {
		var others []pairs.Pair
		if pair.Problem == "" && pair.Target != nil {
			var warnings []string
			others, warnings = variants(pair)
			pair.Warnings = slices.Concat(pair.Warnings, warnings)
		}
		all = append(append(all, pair), others...)
	}
	return all
}

func variants(pair pairs.Pair) (others []pairs.Pair, warnings []string) {
	from := kindsIn(pair.Source, pair.Target)
	if len(from) > maxKinds {
		return nil, []string{fmt.Sprintf("not tried at other types: the pair has more than %d floating-point types", maxKinds)}
	}
	if err := checkNames(from, pair.Source, pair.Target); err != nil {
		return nil, []string{"not tried at other types: " + err.Error()}
	}
	var causes []string
	skipped := make(map[string][]string)
	for _, to := range sameOrder(from) {
		s := substitution{from, to}
		if slices.Equal(from, to) {
			continue
		}
		variant, err := s.pair(pair)
		if err == nil {
			others = append(others, variant)
			continue
		}
		if skipped[err.Error()] == nil {
			causes = append(causes, err.Error())
		}
		skipped[err.Error()] = append(skipped[err.Error()], s.String())
	}
	for _, cause := range causes {
		warnings = append(warnings, "not tried at "+strings.Join(skipped[cause], "; ")+": "+cause)
	}
	return others, warnings
}

func (s substitution) pair(original pairs.Pair) (pair pairs.Pair, err error) {
	pair = pairs.Pair{Name: original.Name, File: original.File, Line: original.Line, Variant: s.String(), Derived: true}
	pair.Assumes, pair.Guessed = original.Assumes, original.Guessed
	if original.Variant != "" {
		pair.Variant = original.Variant + ", " + pair.Variant
	}
	pair.Source, pair.Target, err = s.functions(original.Source, original.Target)
	return pair, err
}

func width(kind ir.FloatKind) int { return ir.FloatOf(kind).Bits }

// kindsIn returns the floating-point types of the functions, from the narrowest.
func kindsIn(functions ...*ir.Function) (kinds []ir.FloatKind) {
	var note func(*ir.Type)
	note = func(t *ir.Type) {
		if t == nil {
			return
		}
		if t.Kind == ir.FloatType && !slices.Contains(kinds, t.Float) {
			kinds = append(kinds, t.Float)
		}
		note(t.Elem)
		for _, field := range t.Fields {
			note(field)
		}
	}
	for _, f := range functions {
		note(f.Signature())
		for in := range f.Instructions() {
			note(in.Type)
			for _, arg := range in.Args {
				note(arg.Type)
			}
		}
	}
	slices.SortStableFunc(kinds, func(a, b ir.FloatKind) int { return width(a) - width(b) })
	return kinds
}

// sameOrder returns each list of distinct types whose widths rise, or are equal, as those of kinds.
// The casts between them then stay well-formed.
func sameOrder(kinds []ir.FloatKind) (lists [][]ir.FloatKind) {
	last := len(kinds) - 1
	if last < 0 {
		return [][]ir.FloatKind{nil}
	}
	for _, list := range sameOrder(kinds[:last]) {
		for _, kind := range ir.FloatKinds {
			if last > 0 {
				was, is := width(kinds[last])-width(kinds[last-1]), width(kind)-width(list[last-1])
				if is < 0 || (is == 0) != (was == 0) || slices.Contains(list, kind) {
					continue
				}
			}
			lists = append(lists, append(slices.Clone(list), kind))
		}
	}
	return lists
}
