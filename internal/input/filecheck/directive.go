package filecheck

import (
	"slices"
	"strings"
)

// A directive is one line for FileCheck.
type directive struct {
	line    int
	prefix  string
	suffix  string // "LABEL", "NEXT", …, or "" for a plain one
	pattern string
}

// readDirectives returns the directives that have one of the prefixes, in file order.
func readDirectives(text string, prefixes []string) []directive {
	var list []directive
	number := 0
	for line := range strings.Lines(text) {
		number++
		_, comment, _ := strings.Cut(line, ";")
		head, pattern, ok := strings.Cut(strings.TrimLeft(comment, "; \t"), ":")
		if !ok {
			continue
		}
		d := directive{line: number, prefix: head, pattern: strings.Join(strings.Fields(pattern), " ")}
		if !slices.Contains(prefixes, head) {
			d.prefix, d.suffix = cutSuffix(head)
		}
		if slices.Contains(prefixes, d.prefix) {
			list = append(list, d)
		}
	}
	return list
}

func cutSuffix(head string) (prefix, suffix string) {
	if prefix, _, ok := strings.Cut(head, "-COUNT-"); ok {
		return prefix, "COUNT"
	}
	for _, suffix := range []string{"NEXT", "LABEL", "SAME", "EMPTY", "NOT", "DAG"} {
		if prefix, ok := strings.CutSuffix(head, "-"+suffix); ok {
			return prefix, suffix
		}
	}
	return head, ""
}

// A listing is the part of a function that the checks show without a gap.
type listing struct {
	// header is the line of the label, with the CHECK-SAME lines joined to it, split at the name.
	label         directive
	before, after string
	body          []directive
	// gap is the directive that ends the unbroken lines early, if there is one.
	gap *directive
}

// readListings returns the listing of each function that has a label, by name.
func readListings(directives []directive) map[string]*listing {
	listings := make(map[string]*listing)
	var open *listing
	for _, d := range directives {
		before, name, after, isHeader := splitHeader(d)
		switch {
		case isHeader && listings[name] == nil:
			open = &listing{label: d, before: before, after: after}
			listings[name] = open
		case open == nil:
		case d.suffix == "SAME" && len(open.body) == 0:
			open.after += d.pattern
		case d.suffix == "EMPTY":
		case d.suffix == "NEXT" && d.pattern != "}", (d.suffix == "" || d.suffix == "LABEL") && isBlockLabel(d.pattern):
			open.body = append(open.body, d)
		default:
			if !isHeader && d.suffix != "NEXT" && !isModuleLevel(d.pattern) {
				open.gap = &d
			}
			open = nil
		}
	}
	return listings
}

// splitHeader finds the function's name in "@f(" or "define … @f(…".
func splitHeader(d directive) (before, name, after string, ok bool) {
	pattern := strings.Replace(d.pattern, "{{[^@]+}}", "{{.*}}", 1)
	before, rest, ok := strings.Cut(pattern, "@")
	if !ok || d.suffix != "LABEL" && d.suffix != "" {
		return "", "", "", false
	}
	name, after = cutName(rest)
	isCode := d.suffix == "" && !strings.HasPrefix(before, "define") && (before != "" || !strings.HasPrefix(after, "("))
	return before, name, after, name != "" && !isCode
}

// isBlockLabel knows "entry:", "[[ENTRY]]:" and "[[ENTRY:.*:]]".
func isBlockLabel(pattern string) bool {
	name, rest := cutName(pattern)
	return name != "" && rest == ":" ||
		strings.HasPrefix(pattern, "[[") && !strings.Contains(pattern, " ") &&
			(strings.HasSuffix(pattern, ":") || strings.HasSuffix(pattern, ":]]"))
}

func isModuleLevel(pattern string) bool {
	return pattern == "{{.*}}" || strings.Contains(pattern, "Function Attrs:") || strings.HasPrefix(pattern, "attributes ") ||
		strings.Contains(pattern, " = !") || strings.Contains(pattern, " = distinct !")
}
