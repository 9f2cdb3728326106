package hunt

import (
	"slices"
	"strings"
)

// Mutation, reduction and the laws edit text, and leave it to the parser to reject what makes no sense.

const punctuation = " ,()<>[]{}\n"

// tokens splits text into words and single marks, so that joining them gives it back.
func tokens(text string) (list []string) {
	for text != "" {
		end := max(strings.IndexAny(text+" ", punctuation), 1)
		list, text = append(list, text[:end]), text[end:]
	}
	return list
}

// mapTokens applies a function to each token.
func mapTokens(text string, change func(string) string) string {
	var b strings.Builder
	for _, token := range tokens(text) {
		b.WriteString(change(token))
	}
	return b.String()
}

func isLocal(token string) bool { return token[0] == '%' }

// locals returns each local name in the text, once.
func locals(text string) []string {
	names := slices.DeleteFunc(tokens(text), func(token string) bool { return !isLocal(token) })
	slices.Sort(names)
	return slices.Compact(names)
}

// assigned returns the name that a line defines, or "".
func assigned(line string) string {
	if name, _, found := strings.Cut(line, " = "); found && strings.HasPrefix(name, "  %") {
		return name[2:]
	}
	return ""
}

// around cuts a module into the definition of a function, and what comes before and after it.
func around(text, function string) (before, definition, after string) {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "define ") && strings.Contains(line, "@"+function+"(") {
			start := strings.Index(text, line)
			end := start + strings.Index(text[start:], "\n}") + 1
			return text[:start], text[start:end], text[end:]
		}
	}
	return text, "", ""
}
