package files

import (
	"slices"
	"strings"
)

// unfence keeps the IR in a Markdown text's code fences, and blanks every other line, so that
// positions stay true. Text without fences is returned as it is.
//
// Fences are found here because a Markdown library's tables add a third to the start-up time.
func unfence(text string) string {
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return text
	}
	lines := strings.Split(text, "\n")
	kept := make([]string, len(lines))
	fenced := false
	for i := 0; i < len(lines); i++ {
		margin, marker, language := fenceAt(lines[i])
		if marker == "" {
			continue
		}
		fenced = true
		first := i + 1
		for i = first; i < len(lines) && !closes(lines[i], marker); i++ {
			kept[i] = unquote(lines[i], strings.Count(margin, ">"))
		}
		if !isIR(language, kept[first:i]) {
			clear(kept[first:i])
		}
	}
	if !fenced {
		return text
	}
	return strings.Join(kept, "\n")
}

// fenceAt splits a fence line, which may be indented or quoted. The marker is "" on other lines.
func fenceAt(line string) (margin, marker, language string) {
	rest := strings.TrimLeft(line, " \t>")
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return "", "", ""
	}
	info := strings.TrimLeft(rest, rest[:1])
	if strings.Contains(info, "`") {
		return "", "", "" // code within a line
	}
	language, _, _ = strings.Cut(strings.ToLower(strings.TrimSpace(info)), " ")
	return line[:len(line)-len(rest)], rest[:len(rest)-len(info)], language
}

func closes(line, opening string) bool {
	_, marker, language := fenceAt(line)
	return language == "" && strings.HasPrefix(marker, opening)
}

// unquote blanks the marks of a block quote of that depth.
func unquote(line string, depth int) string {
	margin := len(line) - len(strings.TrimLeft(line, " \t>"))
	return strings.Replace(line[:margin], ">", " ", depth) + line[margin:]
}

// isIR tells IR from the commands, C++ and output that a review also quotes.
func isIR(language string, lines []string) bool {
	switch language {
	case "llvm", "ll", "llvm-ir", "ir":
		return true
	case "diff", "patch":
		return false
	}
	return slices.ContainsFunc(lines, func(line string) bool {
		word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		return word == "define" || word == "declare" || word == "attributes" || word == "target"
	})
}
