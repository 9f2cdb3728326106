package display

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes text safe as one line of a terminal or a document: control characters, invisible
// marks and broken UTF-8 become LLVM's escapes, such as \1B. Tabs stay. What a CI runner would take
// for a command is escaped too.
func Line(text string) string {
	text = strings.ReplaceAll(escape(text, `\%02X`), "##[", `#\23[`)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, ":", `\3A`, 1)
	}
	return text
}

// Lines is Line for text whose line ends are meant.
func Lines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}

func unprintable(r rune) bool { return r == utf8.RuneError || r != '\t' && !unicode.IsGraphic(r) }

func escape(text, byteFormat string) string {
	if !strings.ContainsFunc(text, unprintable) {
		return text
	}
	var safe []byte
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if unprintable(r) {
			for i := range size {
				safe = fmt.Appendf(safe, byteFormat, text[i])
			}
		} else {
			safe = append(safe, text[:size]...)
		}
		text = text[size:]
	}
	return string(safe)
}

// Command joins words into a line that a POSIX shell splits into the same words, unless one
// ends in a newline.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellQuote(word)
	}
	return strings.Join(quoted, " ")
}

func shellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%"
	switch {
	case word != "" && strings.Trim(word, plain) == "":
		return word
	case strings.ContainsFunc(word, unprintable) || strings.Contains(word, "##["):
		format := strings.NewReplacer(`\`, `\\`, "%", "%%", "'", `\047`, "#", `\043`, "-", `\055`).Replace(word)
		return `"$(printf '` + escape(format, `\%03o`) + `')"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
