package lesson

import (
	"fmt"
	"strings"

	"fpverify/internal/input/fence"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A block is a line of prose, or a whole code fence.
type block struct {
	line           int
	text           string
	language, code string // of a fence
}

// split finds the fences at the left margin. The page renders the rest of the Markdown.
func split(data []byte) (blocks []block, err error) {
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	text, at, number := strings.ReplaceAll(string(data), "\r\n", "\n"), 0, 1
	prose := func(end int) {
		for line := range strings.Lines(text[at:end]) {
			blocks, number = append(blocks, block{line: number, text: line}), number+1
		}
	}
	for f := range fence.All(text) {
		switch {
		case f.Margin != "":
			continue
		case !f.Closed:
			return nil, fmt.Errorf("the code block of line %d is never closed", f.Line)
		}
		prose(f.Start)
		blocks = append(blocks, block{f.Line, text[f.Start:f.End], f.Language, f.Code})
		at, number = f.End, number+strings.Count(text[f.Start:f.End], "\n")
	}
	prose(len(text))
	return blocks, nil
}

// A Transcript is a command and what it prints. A line of "…" stands for any lines.
type Transcript struct {
	Line    int
	Command string
	Output  []string
}

func transcripts(b block) (all []Transcript) {
	for i, line := range strings.Split(strings.TrimSuffix(b.code, "\n"), "\n") {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			all = append(all, Transcript{Line: b.line + 1 + i, Command: command})
		} else if len(all) > 0 {
			all[len(all)-1].Output = append(all[len(all)-1].Output, line)
		}
	}
	return all
}

// Matches reports whether a command's output is what the transcript shows.
func (t Transcript) Matches(output string) bool {
	return matches(t.Output, strings.Split(strings.TrimSuffix(output, "\n"), "\n"))
}

func matches(shown, lines []string) bool {
	switch {
	case len(shown) == 0:
		return len(lines) == 0
	case strings.TrimSpace(shown[0]) == "…":
		return matches(shown[1:], lines) || len(lines) > 0 && matches(shown, lines[1:])
	}
	return len(lines) > 0 && shown[0] == lines[0] && matches(shown[1:], lines[1:])
}
