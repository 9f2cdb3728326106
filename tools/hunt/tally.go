package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"fpverify/internal/hunt"
	"fpverify/internal/hunt/generate"
)

// A tally counts findings by label, in all and for each feature.
type tally map[string]map[string]int

const (
	all   = "pairs"
	total = "~" // a label that sorts last
)

func (t tally) add(finding hunt.Finding) {
	for _, label := range []string{finding.Label, total} {
		if t[label] == nil {
			t[label] = map[string]int{}
		}
		t[label][all]++
		for _, feature := range finding.Features {
			t[label][feature]++
		}
	}
}

func (t tally) print(w io.Writer) error {
	columns := slices.DeleteFunc(append([]string{all}, generate.Features...), func(column string) bool { return t[total][column] == 0 })
	var text strings.Builder
	for _, column := range columns {
		fmt.Fprintf(&text, "%12s", column)
	}
	for _, label := range slices.Sorted(maps.Keys(t)) {
		text.WriteString("\n")
		for _, column := range columns {
			fmt.Fprintf(&text, "%12d", t[label][column])
		}
		text.WriteString("  " + strings.Replace(label, total, "in all", 1))
	}
	_, err := fmt.Fprintln(w, text.String())
	return err
}
