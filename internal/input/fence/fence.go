// Package fence finds the code fences of a Markdown text. It does without a Markdown library, whose
// tables would add a third to the start-up time of every command.
package fence

import (
	"iter"
	"strings"
)

// A Fence is a block of code, which may stand in lists and block quotes.
type Fence struct {
	// Line is that of the opening marker, and counts from 1.
	Line int
	// Start and End are the offsets of the fence's lines, both markers included.
	Start, End int
	// Margin is what stands before the opening marker. Language is the first word after it, in lower case.
	Margin, Language string
	// Code has spaces in place of the marks of block quotes, so that columns stay true.
	Code   string
	Closed bool
}

// All yields the fences of a text with "\n" for every line end.
func All(text string) iter.Seq[Fence] {
	return func(yield func(Fence) bool) {
		var open Fence
		var opening string
		at, number, code := 0, 0, 0
		for line := range strings.Lines(text) {
			number++
			margin, marker, language := markerAt(line)
			switch {
			case marker == "":
			case opening == "":
				open, opening, code = Fence{Line: number, Start: at, Margin: margin, Language: language}, marker, at+len(line)
			case language == "" && strings.HasPrefix(marker, opening) && strings.Trim(margin, " \t>") == "":
				open.End, open.Code, open.Closed, opening = at+len(line), unquote(text[code:at], open.Margin), true, ""
				if !yield(open) {
					return
				}
			}
			at += len(line)
		}
		if opening != "" {
			open.End, open.Code = len(text), unquote(text[code:], open.Margin)
			yield(open)
		}
	}
}

// markerAt splits a line that opens or closes a fence. The marker is "" on other lines.
func markerAt(line string) (margin, marker, language string) {
	if len(line) < len("```") {
		return "", "", ""
	}
	rest := afterMargin(line)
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

// afterMargin passes indentation, and the marks of block quotes and list items.
func afterMargin(line string) string {
	for {
		line = strings.TrimLeft(line, " \t>")
		marks, rest := "-+*", strings.TrimLeft(line, "0123456789")
		if rest != line {
			marks = ".)"
		}
		if len(rest) < 2 || strings.IndexByte(marks, rest[0]) < 0 || rest[1] != ' ' && rest[1] != '\t' {
			return line
		}
		line = rest[1:]
	}
}

func unquote(code, margin string) string {
	depth := strings.Count(margin, ">")
	if depth == 0 {
		return code
	}
	var text strings.Builder
	for line := range strings.Lines(code) {
		marks := len(line) - len(strings.TrimLeft(line, " \t>"))
		text.WriteString(strings.Replace(line[:marks], ">", " ", depth))
		text.WriteString(line[marks:])
	}
	return text.String()
}
