package filecheck

import (
	"slices"
	"strings"

	"fpverify/internal/input/pairs"
)

// A directive is one line for FileCheck.
type directive struct {
	line   int
	prefix string
	suffix string // "LABEL", "NEXT", …, or "" for a plain one
	// pattern has single spaces, as FileCheck compares them; spaced has those that were written.
	pattern, spaced string
}

// readDirectives returns the directives that have one of the prefixes, in file order.
//
// As in FileCheck, a directive may follow any text, a line has at most one, and a comment prefix
// ends the search in its line.
func readDirectives(text string, prefixes, comments []string) []directive {
	var list []directive
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.Contains(line, prefix) }) {
			continue
		}
		for word, rest := nextWord(line); word != ""; word, rest = nextWord(rest) {
			if strings.HasPrefix(rest, ":") && slices.Contains(comments, word) {
				break
			}
			if d, ok := directiveAt(word, rest, prefixes); ok {
				d.line = number
				list = append(list, d)
				break
			}
		}
	}
	return list
}

func nextWord(text string) (word, rest string) {
	inWord := func(r rune) bool { return r < 0x80 && r != '.' && r != '$' && isNameByte(byte(r)) }
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !inWord(r) })
	rest = strings.TrimLeftFunc(text, inWord)
	return text[:len(text)-len(rest)], rest
}

func directiveAt(word, rest string, prefixes []string) (d directive, ok bool) {
	if d.prefix = word; !slices.Contains(prefixes, word) {
		d.prefix, d.suffix = cutSuffix(word)
	}
	modifiers, rest, ok := strings.Cut(rest, ":")
	if !ok || !slices.Contains(prefixes, d.prefix) {
		return d, false
	}
	d.spaced = strings.TrimSpace(rest)
	if modifiers != "" {
		list, opened := strings.CutPrefix(modifiers, "{")
		list, closed := strings.CutSuffix(list, "}")
		if !opened || !closed || slices.ContainsFunc(strings.Split(list, ","), func(m string) bool { return strings.TrimSpace(m) != "LITERAL" }) {
			return d, false
		}
		d.spaced = asLiteral(d.spaced)
	}
	d.pattern = strings.Join(strings.Fields(d.spaced), " ")
	return d, true
}

func cutSuffix(head string) (prefix, suffix string) {
	if prefix, count, ok := strings.Cut(head, "-COUNT-"); ok && pairs.IsNumber(count) {
		return prefix, "COUNT"
	}
	for _, suffix := range []string{"NEXT", "LABEL", "SAME", "EMPTY", "NOT", "DAG"} {
		if prefix, ok := strings.CutSuffix(head, "-"+suffix); ok {
			return prefix, suffix
		}
	}
	return head, ""
}
