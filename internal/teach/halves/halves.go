// Package halves cuts function definitions out of IR text. It keeps all else as it was written, and
// works on text that does not parse, so that a mistake is reported where its author will look.
package halves

import (
	"slices"
	"strings"
)

// A Definition is a function's lines.
type Definition struct {
	// Name is as written, without "@" and quotes.
	Name string
	// Offsets in the text: of the comments just above it, of its first line, and past its last.
	comments, start, end int
}

// Definitions finds the functions that begin on a line of their own, in order.
func Definitions(text string) (all []Definition) {
	offset, comments, depth, open := 0, 0, 0, false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if strings.HasPrefix(trimmed, "define ") {
			all, depth, open = append(all, Definition{nameIn(trimmed), comments, offset, offset}), 0, true
		}
		if offset += len(line); open || !strings.HasPrefix(trimmed, ";") {
			comments = offset
		}
		if open {
			code := codeOf(trimmed)
			depth += strings.Count(code, "{") - strings.Count(code, "}")
			all[len(all)-1].end, open = offset, depth > 0 || !strings.HasSuffix(code, "}")
		}
	}
	return all
}

func nameIn(header string) string {
	_, name, _ := strings.Cut(header, "@")
	if quoted, ok := strings.CutPrefix(name, `"`); ok {
		name, _, _ = strings.Cut(quoted, `"`)
		return name
	}
	name, _, _ = strings.Cut(name, "(")
	return strings.TrimSpace(name)
}

// codeOf returns a line without its strings and its comment.
func codeOf(line string) (code string) {
	for i, piece := range strings.Split(line, `"`) {
		if i%2 == 0 {
			before, _, commented := strings.Cut(piece, ";")
			if code += before; commented {
				break
			}
		}
	}
	return strings.TrimSpace(code)
}

// Without returns the text less the definitions that drop picks, and the comments just above them.
func Without(text string, drop func(Definition) bool) string {
	for _, d := range slices.Backward(Definitions(text)) {
		if drop(d) {
			text = text[:d.comments] + text[d.end:]
		}
	}
	var kept []string
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		if strings.TrimSpace(line) != "" || len(kept) > 0 && strings.TrimSpace(kept[len(kept)-1]) != "" {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n") + "\n"
}

// Replace returns the text with another definition in place of the one of that name, if it has one.
func Replace(text, name, definition string) (_ string, ok bool) {
	for _, d := range Definitions(text) {
		if d.Name == name {
			return text[:d.start] + strings.TrimSpace(definition) + "\n" + text[d.end:], true
		}
	}
	return text, false
}
